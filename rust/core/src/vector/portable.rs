//! Vectors as plain arrays, for any CPU and for boards too large for a register.

use std::ops::{BitAnd, BitOr, Not};

use super::{Columns, Lanes, Plane};
use crate::board::MAX_WIDTH;

/// `N` columns, each one word `T`.
#[derive(Clone, Copy)]
pub(super) struct Words<T, const N: usize>([T; N]);

/// `Self`, with the word at each index. A plain loop compiles faster than a closure, and always inlines.
macro_rules! each {
    ($index:ident => $word:expr) => {{
        let mut words = Self([0; _]);
        for $index in 0..words.0.len() {
            words.0[$index] = $word;
        }
        words
    }};
}

macro_rules! columns {
    ($word:ty, $columns:literal) => {
        impl BitAnd for Words<$word, $columns> {
            type Output = Self;
            #[inline(always)]
            fn bitand(self, other: Self) -> Self {
                each!(x => self.0[x] & other.0[x])
            }
        }

        impl BitOr for Words<$word, $columns> {
            type Output = Self;
            #[inline(always)]
            fn bitor(self, other: Self) -> Self {
                each!(x => self.0[x] | other.0[x])
            }
        }

        impl Not for Words<$word, $columns> {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                each!(x => !self.0[x])
            }
        }

        impl Columns for Words<$word, $columns> {
            type Token = ();
            const ROWS: u32 = <$word>::BITS;
            const HAS_CONSTANTS: bool = false;

            #[inline(always)]
            fn enter<R>((): (), work: impl FnOnce() -> R) -> R {
                work()
            }

            #[inline(always)]
            fn repeat((): (), word: u64) -> Self {
                Self([word as $word; $columns])
            }

            #[inline(always)]
            fn up(self, rows: u32) -> Self {
                each!(x => self.0[x] >> rows)
            }

            #[inline(always)]
            fn down(self, rows: u32) -> Self {
                each!(x => self.0[x] << rows)
            }

            #[inline(always)]
            fn add(self, other: Self) -> Self {
                each!(x => self.0[x].wrapping_add(other.0[x]))
            }

            #[inline(always)]
            fn is_empty(self) -> bool {
                self.0.into_iter().fold(0, |any, word| any | word) == 0
            }
        }
    };
}

columns!(u16, 16);
columns!(u32, 16);
columns!(u64, 32);

macro_rules! plane {
    ($word:ty, $columns:literal) => {
        impl Plane for Words<$word, $columns> {
            const COLUMNS: usize = $columns;
            type Word = $word;

            #[inline(always)]
            fn load((): (), columns: &[u64; MAX_WIDTH], base: u32) -> Self {
                each!(x => ((columns[x] >> base) as $word).reverse_bits())
            }

            #[inline(always)]
            fn read((): (), words: &[$word]) -> Self {
                Self(*words.first_chunk().expect("there are enough"))
            }

            #[inline(always)]
            fn store(self, words: &mut [$word]) {
                words[..$columns].copy_from_slice(&self.0);
            }

            #[inline(always)]
            fn left_of((): (), width: usize) -> Self {
                each!(x => if (x as $word) < width as $word { !0 } else { 0 })
            }

            #[inline(always)]
            fn for_each_column(self, mut visit: impl FnMut(usize, u64)) {
                for (x, word) in self.0.into_iter().enumerate().filter(|column| column.1 != 0) {
                    visit(x, word.reverse_bits().into());
                }
            }

            #[inline(always)]
            fn narrow_words(self, base: u32) -> ([u32; 16], u32) {
                let words = std::array::from_fn(|x| (self.0[x].reverse_bits() as u32) << base);
                (words, words.iter().rfold(0, |all, &word| all << 1 | u32::from(word != 0)))
            }

            #[inline(always)]
            fn peek(self, right: i8) -> Self {
                let padded = [[0; $columns], self.0, [0; $columns]];
                let window = &padded.as_flattened()
                    [($columns + right.clamp(-$columns, $columns)) as usize..][..$columns];
                each!(x => window[x])
            }

            #[inline(always)]
            fn whole_rows(self) -> Self {
 Self([self.0.into_iter().fold(0, BitOr::bitor); $columns])
 }

 #[inline(always)]
            fn count<const N: usize>(planes: [Self; N]) -> u32 {
                planes
                    .iter()
                    .flat_map(|plane| plane.0)
                    .map(<$word>::count_ones)
                    .sum()
            }
        }
    };
}

plane!(u32, 16);
plane!(u64, 32);

macro_rules! lanes {
    ($word:ty) => {
        impl Lanes for Words<$word, 16> {
            const COUNT: usize = 16;

            #[inline(always)]
            fn whole((): (), lanes: u32) -> Self {
                each!(lane => if lanes as $word & 1 << lane == 0 { 0 } else { !0 })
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
                each!(lane => self.0[lane].reverse_bits())
            }

            #[inline(always)]
            fn counts(self) -> Self {
                each!(lane => self.0[lane].count_ones() as $word)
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
