//! Vectors of columns, and the choice of the instructions that compute on them.
//!
//! All that touches a register is `#[inline(always)]`, so that it is compiled with the caller's
//! instruction set. For the same reason the kernels' hot functions have no closures.

mod backend;
mod portable;
mod prefetch;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod simd;

use std::ops::{BitAnd, BitOr, Not};

pub use backend::Backend;
pub(crate) use backend::{Job, LanesJob};
pub(crate) use prefetch::{LINE, prefetch};

use crate::board::MAX_WIDTH;
use crate::geometry::low_bits;

/// Columns of cells, one to a lane, each with the floor in its highest bit. So a vertical move is a
/// shift, and a fall of any length is one addition. Every move fills with zeros.
pub(crate) trait Columns:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    /// Proof that the CPU has the instructions.
    type Token: Copy;
    /// The height of a column.
    const ROWS: u32;
    /// Whether the kernels are worth a copy for each of the usual pieces. They are not on arrays, nor
    /// on tall planes that take several registers and are seldom used.
    const HAS_CONSTANTS: bool;

    /// Runs `work`, which must be `#[inline(always)]`, in a function that has the instructions.
    fn enter<R>(token: Self::Token, work: impl FnOnce() -> R) -> R;
    /// The low bits of `word` in every lane.
    fn repeat(token: Self::Token, word: u64) -> Self;
    /// Moved up by `rows`, which is less than the height.
    fn up(self, rows: u32) -> Self;
    /// Moved down by `rows`, which is less than the height.
    fn down(self, rows: u32) -> Self;
    /// The wrapping sum, lane by lane.
    fn add(self, other: Self) -> Self;
    fn is_empty(self) -> bool;

    /// The rows under row `height`, which may be beyond the top.
    #[inline(always)]
    fn under(token: Self::Token, height: u32) -> Self {
        Self::repeat(token, !low_bits(Self::ROWS.saturating_sub(height)))
    }

    /// One row, which may be beyond the top.
    #[inline(always)]
    fn row(token: Self::Token, row: u32) -> Self {
        Self::repeat(token, (1_u64 << (Self::ROWS - 1)).unbounded_shr(row))
    }

    /// These cells, which must be among `free`, and all that they can fall through within it.
    #[inline(always)]
    fn fall(self, free: Self) -> Self {
        // The carry from each cell runs down through the free cells under it, and clears them.
        self | free & !free.add(self)
    }

    /// Moved up by `rows`, or down if that is negative.
    #[inline(always)]
    fn lift(self, rows: i8) -> Self {
        self.up(rows.max(0) as u32).down((-rows).max(0) as u32)
    }
}

/// The columns of one board: a window on its lower-left corner. A sideways move is a shuffle.
pub(crate) trait Plane: Columns {
    /// The window's width.
    const COLUMNS: usize;
    /// One column.
    type Word: Copy + Default;

    /// The window's part of `columns` from row `base` up. Their words have row 0 in their lowest bit.
    fn load(token: Self::Token, columns: &[u64; MAX_WIDTH], base: u32) -> Self;
    /// The plane that is stored at the start of `words`.
    fn read(token: Self::Token, words: &[Self::Word]) -> Self;
    fn store(self, words: &mut [Self::Word]);
    /// The cells left of column `width`, which is at most one more than the window's.
    fn left_of(token: Self::Token, width: usize) -> Self;
    /// Calls `visit` with the number and the word of each column that is not empty, row 0 lowest.
    fn for_each_column(self, visit: impl FnMut(usize, u64));
    /// The words of the first 16 columns, moved up by `base` and cut to 32 rows with row 0 lowest,
    /// and one bit for each of them that is not empty.
    fn narrow_words(self, base: u32) -> ([u32; 16], u32);
    /// At each cell, the one that many columns to its `right`.
    fn peek(self, right: i8) -> Self;
    /// The whole of each row that is not empty.
    fn whole_rows(self) -> Self;
    /// The number of cells in all of `planes`.
    fn count<const N: usize>(planes: [Self; N]) -> u32;
}

/// One column of many boards. A set of lanes is a number with one bit for each.
pub(crate) trait Lanes: Columns {
    /// The number of lanes, at most 32.
    const COUNT: usize;

    /// Every cell of `lanes`.
    fn whole(token: Self::Token, lanes: u32) -> Self;
    /// The lanes that are not empty.
    fn occupied(self) -> u32;
    fn lane(&self, index: usize) -> u32;
    /// Puts the low bits of `word` in one lane.
    fn set_lane(&mut self, index: usize, word: u32);
    /// Each lane's bits in the opposite order.
    fn flip(self) -> Self;
    /// The number of cells in each lane.
    fn counts(self) -> Self;
    /// The sum of the lanes, if a lane could hold it.
    fn sum(self) -> u32;
}
