//! Vectors as plain arrays, for any CPU and for boards too large for a register.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

use super::{Columns, Lanes, Plane};
use crate::board::MAX_WIDTH;
use crate::geometry::low_bits;

/// `N` columns, each one word `T`.
#[derive(Clone, Copy)]
pub(super) struct Words<T, const N: usize>([T; N]);

macro_rules! plane {
    ($word:ty, $columns:literal) => {
        impl BitAnd for Words<$word, $columns> {
            type Output = Self;
            #[inline(always)]
            fn bitand(self, other: Self) -> Self {
                Self(from_fn(|x| self.0[x] & other.0[x]))
            }
        }

        impl BitOr for Words<$word, $columns> {
            type Output = Self;
            #[inline(always)]
            fn bitor(self, other: Self) -> Self {
                Self(from_fn(|x| self.0[x] | other.0[x]))
            }
        }

        impl Not for Words<$word, $columns> {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                Self(from_fn(|x| !self.0[x]))
            }
        }

        impl Columns for Words<$word, $columns> {
            type Token = ();
            const ROWS: u32 = <$word>::BITS;

            #[inline(always)]
            fn up(self, rows: u32) -> Self {
                Self(from_fn(|x| self.0[x] >> rows))
            }

            #[inline(always)]
            fn down(self, rows: u32) -> Self {
                Self(from_fn(|x| self.0[x] << rows))
            }

            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self(from_fn(|x| self.0[x].wrapping_add(other.0[x])))
            }

            #[inline(always)]
            fn is_empty(self) -> bool {
                self.0.into_iter().fold(0, |any, word| any | word) == 0
            }
        }

        impl Plane for Words<$word, $columns> {
            const COLUMNS: usize = $columns;

            #[inline(always)]
            fn load((): (), columns: &[u64; MAX_WIDTH]) -> Self {
                Self(from_fn(|x| (columns[x] as $word).reverse_bits()))
            }

            #[inline(always)]
            fn rectangle((): (), width: usize, height: u32) -> Self {
                let column = !(low_bits(Self::ROWS.saturating_sub(height)) as $word);
                Self(from_fn(|x| if (x as $word) < width as $word { column } else { 0 }))
            }

            #[inline(always)]
            fn for_each_column(self, mut visit: impl FnMut(usize, u64)) {
                for (x, word) in self.0.into_iter().enumerate() {
                    visit(x, word.reverse_bits().into());
                }
            }

            #[inline(always)]
            fn right(self, columns: i32) -> Self {
                let padded = [[0; $columns], self.0, [0; $columns]];
                let window = &padded.as_flattened()[($columns - columns) as usize..][..$columns];
                Self(from_fn(|x| window[x]))
            }

            #[inline(always)]
            fn count(planes: [Self; 4]) -> u32 {
                planes.into_iter().flat_map(|plane| plane.0).map(<$word>::count_ones).sum()
            }
        }
    };
}

plane!(u16, 16);
plane!(u32, 16);
plane!(u64, 32);

macro_rules! lanes {
    ($word:ty) => {
        impl Lanes for Words<$word, 16> {
            const COUNT: usize = 16;

            #[inline(always)]
            fn enter<R>((): (), work: impl FnOnce() -> R) -> R {
                work()
            }

            #[inline(always)]
            fn repeat((): (), word: u32) -> Self {
                Self([word as $word; 16])
            }

            #[inline(always)]
            fn whole((): (), lanes: u32) -> Self {
                Self(from_fn(|lane| if lanes as $word & 1 << lane == 0 { 0 } else { !0 }))
            }

            #[inline(always)]
            fn occupied(self) -> u32 {
                (0..16).fold(0, |lanes, lane| lanes | u32::from(self.0[lane] != 0) << lane)
            }

            #[inline(always)]
            fn lane(&self, index: usize) -> u32 {
                self.0[index % 16].into()
            }

            #[inline(always)]
            fn set_lane(&mut self, index: usize, word: u32) {
                self.0[index % 16] = word as $word;
            }

            #[inline(always)]
            fn flip(self) -> Self {
                Self(from_fn(|lane| self.0[lane].reverse_bits()))
            }

            #[inline(always)]
            fn counts(self) -> Self {
                Self(from_fn(|lane| self.0[lane].count_ones() as $word))
            }

            #[inline(always)]
            fn sum(self) -> u32 {
                self.0.into_iter().map(u32::from).sum()
            }
        }
    };
}

lanes!(u16);
lanes!(u32);
