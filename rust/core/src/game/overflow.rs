//! The NES's memory between the bottom of its field and the rows above the top.
//!
//! The field is the first 200 of 256 bytes, and the two rows above it wrap round to the last 20. The
//! top-row fault moves all 256 on by a row, so the cells that it takes from the bottom pass through
//! the 36 in between, and come out in the highest row. A player cannot see those 36, so a game has
//! them and a position does not.

use super::state::State;
use crate::board::Cell;
use crate::geometry::{STANDARD_WIDTH, bits, low_bits};

const FIELD_ROWS: u32 = 20;
const HEIGHT: usize = 22;
const BYTES: u32 = 256 - (STANDARD_WIDTH * HEIGHT) as u32;

/// Which of those bytes are filled, from the first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overflow(pub u64);

impl State {
    /// Follows a top-row fault that has taken the `bottom` row, if the board is the console's.
    #[cold]
    pub(super) fn follow_clear_fault(&mut self, bottom: u16) {
        let (grid, rows) = (self.position.grid(), self.rules.clearing_rows());
        if (grid.width(), grid.height(), rows) != (STANDARD_WIDTH, HEIGHT, FIELD_ROWS) {
            return;
        }
        let moved = (self.overflow.0 & low_bits(BYTES)) << STANDARD_WIDTH | u64::from(bottom);
        self.overflow.0 = moved & low_bits(BYTES);
        for x in bits(moved >> BYTES).map(|x| x as usize) {
            self.position.fill_cell(x, HEIGHT - 1);
            self.colours.first(HEIGHT * STANDARD_WIDTH)[(HEIGHT - 1) * STANDARD_WIDTH + x] =
                Cell::mino(self.rules.dealt()[0]);
        }
    }
}
