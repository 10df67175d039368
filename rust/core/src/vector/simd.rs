//! Vectors in registers.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u8x64, u16x16, u16x32, u32x8, u32x16};

use super::{Columns, Lanes, Plane};
use crate::board::MAX_WIDTH;
use crate::geometry::low_bits;

/// The numbers 0 to 63, between runs of indices that are out of range and so select zero.
/// A slice of it shuffles a vector sideways.
static BYTE_INDICES: [u8; 192] = {
    let mut indices = [64; 192];
    let mut index = 0;
    while index < 64 {
        indices[64 + index] = index as u8;
        index += 1;
    }
    indices
};

macro_rules! plane {
    ($vector:ident, $word:ty, $bytes:ident) => {
        impl<S: Simd> Plane for $vector<S> {
            const COLUMNS: usize = 16;

            #[inline(always)]
            fn load(simd: S, columns: &[u64; MAX_WIDTH]) -> Self {
                Self::from_fn(simd, |x| columns[x] as $word).reverse_bits()
            }

            #[inline(always)]
            fn rectangle(simd: S, width: usize, height: u32) -> Self {
                let column = !(low_bits(Self::ROWS.saturating_sub(height)) as $word);
                let inside = Self::from_fn(simd, |x| x as $word).simd_lt(width as $word);
                inside.select(Self::splat(simd, column), Self::splat(simd, 0))
            }

            #[inline(always)]
            fn for_each_column(self, mut visit: impl FnMut(usize, u64)) {
                for (x, word) in self.reverse_bits().to_array().into_iter().enumerate() {
                    visit(x, word.into());
                }
            }

            #[inline(always)]
            fn right(self, columns: i32) -> Self {
                let start = (64 - columns * size_of::<$word>() as i32) as usize % 128;
                let indices = &BYTE_INDICES[start..][..size_of::<[$word; 16]>()];
                self.swizzle_dyn_precise($bytes::from_slice(self.simd, indices))
            }

            #[inline(always)]
            fn count([a, b, c, d]: [Self; 4]) -> u32 {
                (a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones())
                    .reduce_sum()
                    .into()
            }
        }
    };
}

plane!(u16x16, u16, u8x32);
plane!(u32x16, u32, u8x64);

macro_rules! lanes {
    ($vector:ident, $word:ty) => {
        impl<S: Simd> Columns for $vector<S> {
            type Token = S;
            const ROWS: u32 = <$word>::BITS;

            #[inline(always)]
            fn up(self, rows: u32) -> Self {
                self >> rows
            }

            #[inline(always)]
            fn down(self, rows: u32) -> Self {
                self << rows
            }

            #[inline(always)]
            fn add(self, other: Self) -> Self {
                self + other
            }

            #[inline(always)]
            fn is_empty(self) -> bool {
                self.simd_eq(0).all_true()
            }
        }

        impl<S: Simd> Lanes for $vector<S> {
            const COUNT: usize = <Self as SimdBase<S>>::LEN;

            #[inline(always)]
            fn enter<R>(simd: S, work: impl FnOnce() -> R) -> R {
                simd.vectorize(work)
            }

            #[inline(always)]
            fn repeat(simd: S, word: u32) -> Self {
                Self::splat(simd, word as $word)
            }

            #[inline(always)]
            fn whole(simd: S, lanes: u32) -> Self {
                <Self as SimdBase<S>>::Mask::from_bitmask(simd, lanes.into()).to_vector().bitcast()
            }

            #[inline(always)]
            fn occupied(self) -> u32 {
                self.simd_ne(0).to_bitmask() as u32
            }

            #[inline(always)]
            fn lane(&self, index: usize) -> u32 {
                self.as_array()[index % Self::COUNT].into()
            }

            #[inline(always)]
            fn set_lane(&mut self, index: usize, word: u32) {
                self.as_mut_array()[index % Self::COUNT] = word as $word;
            }

            #[inline(always)]
            fn flip(self) -> Self {
                self.reverse_bits()
            }

            #[inline(always)]
            fn counts(self) -> Self {
                self.count_ones()
            }

            #[inline(always)]
            fn sum(self) -> u32 {
                self.reduce_sum().into()
            }
        }
    };
}

lanes!(u16x16, u16);
lanes!(u16x32, u16);
lanes!(u32x8, u32);
lanes!(u32x16, u32);
