//! Bit planes, and the choice of the instructions that compute on them.

mod backend;
mod portable;
#[cfg(target_arch = "x86_64")]
mod simd;

use std::ops::{BitAnd, BitOr, Not};

pub use backend::Backend;
pub(crate) use backend::Job;

use crate::board::MAX_WIDTH;

/// One bit for each cell of a window on the lower-left corner of a board.
///
/// Each column is one lane, with the floor in its highest bit. So a vertical move is a shift, a
/// sideways move is a shuffle, and a fall of any length is one addition. Every move fills with
/// zeros. Implementations are `#[inline(always)]` throughout, so that they are compiled with the
/// caller's instruction set.
pub(crate) trait Plane:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    /// Proof that the CPU has the instructions.
    type Token: Copy;
    /// The window's width.
    const COLUMNS: usize;
    /// The window's height.
    const ROWS: u32;

    /// The window's part of `columns`, whose words have row 0 in their lowest bit.
    fn load(token: Self::Token, columns: &[u64; MAX_WIDTH]) -> Self;
    /// The cells left of column `width` and below row `height`; either may exceed the window.
    fn rectangle(token: Self::Token, width: usize, height: u32) -> Self;
    /// Calls `visit` with each column's number and its word, row 0 lowest.
    fn for_each_column(self, visit: impl FnMut(usize, u64));
    /// Moved right by `columns`, which is from −15 to 15.
    fn right(self, columns: i32) -> Self;
    /// Moved up by `rows`, which is under 16.
    fn up(self, rows: u32) -> Self;
    /// Moved down by `rows`, which is under 16.
    fn down(self, rows: u32) -> Self;
    /// The wrapping sum, lane by lane.
    fn add(self, other: Self) -> Self;
    fn is_empty(self) -> bool;
    /// The number of cells in all of `planes`.
    fn count(planes: [Self; 4]) -> u32;

    /// These cells, which must be among `free`, and all that they can fall through within it.
    #[inline(always)]
    fn fall(self, free: Self) -> Self {
        // The carry from each cell runs down through the free cells under it, and clears them.
        self | free & !free.add(self)
    }

    /// At each cell, the bit that lies `dx` to its right and `dy` above it.
    #[inline(always)]
    fn peek(self, dx: i8, dy: i8) -> Self {
        self.right((-dx).into()).down(dy.max(0) as u32).up((-dy).max(0) as u32)
    }
}
