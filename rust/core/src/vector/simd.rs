//! Planes in vector registers.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u8x64, u16x16, u32x16};

use super::Plane;
use crate::board::MAX_WIDTH;
use crate::geometry::low_bits;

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
                // An index that wraps below zero is out of range too, and so gives zero.
                let distance = (columns * size_of::<$word>() as i32) as u8;
                self.swizzle_dyn_precise($bytes::from_fn(self.simd, |byte| byte as u8) - distance)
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
            fn count(self) -> u32 {
                self.count_ones().reduce_sum().into()
            }
        }
    };
}

plane!(u16x16, u16, u8x32);
plane!(u32x16, u32, u8x64);
