//! The words that hold one column, or one count, for each of many boards.

use std::ops::{BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr};

/// The boards that are worked on together.
pub(crate) const LANES: usize = 64;
pub(crate) type Lanes<W> = [W; LANES];

/// A column of cells with the floor in its lowest bit, or a count. Sums and differences wrap.
pub(super) trait Word:
    Copy
    + Ord
    + Not<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const ZERO: Self;
    const ONE: Self;
    fn of(word: u64) -> Self;
    fn get(self) -> u64;
    fn ones(self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;

    /// By how much it is more than `other`, or 0.
    #[inline(always)]
    fn beyond(self, other: Self) -> Self {
        self.max(other).minus(other)
    }

    #[inline(always)]
    fn distance(self, other: Self) -> Self {
        self.max(other).minus(self.min(other))
    }

    /// All bits if it equals `other`, and otherwise none.
    #[inline(always)]
    fn same(self, other: Self) -> Self {
        (self ^ other).any().minus(Self::ONE)
    }

    /// The bits of `set` where it has a bit, and elsewhere those of `clear`.
    #[inline(always)]
    fn pick(self, set: Self, clear: Self) -> Self {
        self & set | !self & clear
    }

    /// 1 if any bit is set.
    #[inline(always)]
    fn any(self) -> Self {
        self.min(Self::ONE)
    }

    /// The column with every cell filled from its highest one down.
    #[inline(always)]
    fn filled_down(mut self) -> Self {
        for step in 0..(8 * size_of::<Self>()).ilog2() {
            self = self | self >> (1 << step);
        }
        self
    }
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const ZERO: Self = 0;
            const ONE: Self = 1;
            #[inline(always)]
            fn of(word: u64) -> Self { word as Self }
            #[inline(always)]
            fn get(self) -> u64 { self.into() }
            #[inline(always)]
            fn ones(self) -> Self { self.count_ones() as Self }
            #[inline(always)]
            fn plus(self, other: Self) -> Self { self.wrapping_add(other) }
            #[inline(always)]
            fn minus(self, other: Self) -> Self { self.wrapping_sub(other) }
        }
    )*};
}
words!(u16, u32, u64);
