//! Planes in vector registers.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u8x64, u16x16, u32x16};

use super::Plane;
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
            type Token = S;
            const COLUMNS: usize = 16;
            const ROWS: u32 = <$word>::BITS;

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
