//! Vectors in registers.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u8x64, u16x16, u16x32, u32x8, u32x16};

use super::{Columns, Lanes, Plane};
use crate::board::MAX_WIDTH;
use crate::geometry::bits;

macro_rules! plane {
    ($vector:ident, $word:ty, $bytes:ident) => {
        impl<S: Simd> Plane for $vector<S> {
            const COLUMNS: usize = 16;
            type Word = $word;

            #[inline(always)]
            fn load(simd: S, columns: &[u64; MAX_WIDTH], base: u32) -> Self {
                Self::from_fn(simd, |x| (columns[x] >> base) as $word).reverse_bits()
            }

            #[inline(always)]
            fn read(simd: S, words: &[$word]) -> Self {
                Self::from_slice(simd, &words[..16])
            }

            #[inline(always)]
            fn store(self, words: &mut [$word]) {
                self.store_slice(&mut words[..16]);
            }

            #[inline(always)]
            fn left_of(simd: S, width: usize) -> Self {
                Self::from_fn(simd, |x| x as $word).simd_lt(width as $word).to_vector().bitcast()
            }

            #[inline(always)]
            fn for_each_column(self, mut visit: impl FnMut(usize, u64)) {
                let words = self.reverse_bits().to_array();
                for x in bits(self.occupied().into()) {
                    visit(x as usize, words[x as usize % 16].into());
                }
            }

            #[inline(always)]
            fn narrow_words(self, base: u32) -> ([u32; 16], u32) {
                let (words, mut wide) = (self.reverse_bits().to_array(), [0; 16]);
                for x in 0..16 {
                    wide[x] = u32::from(words[x]) << base;
                }
                (wide, self.occupied())
            }

            #[inline(always)]
            fn peek(self, right: i8) -> Self {
                // Without wide registers, a shuffle by a vector of indices is several instructions.
                let (zero, is_narrow) = (Self::splat(self.simd, 0), size_of::<S::u8s>() < 64);
                match right {
                    0 => return self,
                    1 if is_narrow => return self.slide::<1>(zero),
                    2 if is_narrow => return self.slide::<2>(zero),
                    -1 if is_narrow => return zero.slide::<15>(self),
                    -2 if is_narrow => return zero.slide::<14>(self),
                    _ => {}
                }
                // A byte index that is out of range, either way, selects zero.
                let bytes = right.clamp(-16, 16) * size_of::<$word>() as i8;
                self.swizzle_dyn_precise(
                    $bytes::from_fn(self.simd, |index| index as u8) + bytes as u8,
                )
            }

            #[inline(always)]
            fn whole_rows(self) -> Self {
                Self::splat(self.simd, self.to_array().into_iter().fold(0, std::ops::BitOr::bitor))
            }

            #[inline(always)]
            fn count<const N: usize>(planes: [Self; N]) -> u32 {
                let mut counts = Self::splat(planes[0].simd, 0);
                for plane in planes {
                    counts += plane.count_ones();
                }
                counts.reduce_sum().into()
            }
        }
    };
}

plane!(u16x16, u16, u8x32);
plane!(u32x16, u32, u8x64);

macro_rules! lanes {
    ($vector:ident, $word:ty $(, $halves:ident)?) => {
        impl<S: Simd> Columns for $vector<S> {
            type Token = S;
            const ROWS: u32 = <$word>::BITS;
            const HAS_CONSTANTS: bool =
                !(Self::ROWS == 32 && size_of::<Self>() == 64) || size_of::<S::u8s>() == 64;

            #[inline(always)]
            fn enter<R>(simd: S, work: impl FnOnce() -> R) -> R {
                simd.vectorize(work)
            }

            #[inline(always)]
            fn repeat(simd: S, word: u64) -> Self {
                Self::splat(simd, word as $word)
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
        }

        impl<S: Simd> Lanes for $vector<S> {
            const COUNT: usize = <Self as SimdBase<S>>::LEN;

            #[inline(always)]
            fn whole(simd: S, lanes: u32) -> Self {
                <Self as SimdBase<S>>::Mask::from_bitmask(simd, lanes.into()).to_vector().bitcast()
            }

            #[inline(always)]
            fn occupied(self) -> u32 {
                // AVX2 would gather the bits of both halves with `pext`, which is slow before Zen 3.
                $(if size_of::<S::u8s>() < size_of::<Self>() {
                    let (low, high): ($halves<S>, _) = self.split();
                    return low.occupied() | high.occupied() << (Self::COUNT / 2);
                })?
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
lanes!(u16x32, u16, u16x16);
lanes!(u32x8, u32);
lanes!(u32x16, u32);
