//! The places that a T could be spun into.

use super::stacks::Stacks;
use super::word::{LANES, Word};

impl<W: Word> Stacks<W> {
    /// Works out `slots`, unless they are known.
    #[inline(always)]
    pub(super) fn find_slots(&mut self) {
        if self.slots.is_some() {
            return;
        }
        let (mut doubles, mut triples) = ([W::ZERO; LANES], [W::ZERO; LANES]);
        for (columns, spans) in self.with_neighbours() {
            for n in 0..LANES {
                let (left, column, right) = (columns[1][n], columns[2][n], columns[3][n]);
                // In a double, the T points down into a notch, under a roof on one side and the sky
                // on the other.
                let notch = !(left | right) & (left & right & !spans[2][n]) << 1;
                doubles[n] =
                    doubles[n] | notch & (left >> 1 & !spans[3][n] | right >> 1 & !spans[1][n]);
                // In a triple, the T stands in a shaft, under a roof.
                let shaft = !(column << 1 | column | column >> 1 | column >> 2) & column >> 3;
                let to_right = kicks_in(left, right, spans[3][n] | spans[4][n]);
                let to_left = kicks_in(right, left, spans[1][n] | spans[0][n]);
                triples[n] = triples[n] | shaft & (to_right | to_left);
            }
        }
        self.slots = Some([doubles, triples]);
    }
}

/// The rows in which an upright T could point into the column `ahead` with a wall `behind` it, and be
/// kicked in from a ledge over that column. `spans` are those of the two columns ahead.
#[inline(always)]
fn kicks_in<W: Word>(behind: W, ahead: W, spans: W) -> W {
    ahead << 1 & !ahead & ahead >> 1 & !(spans >> 2) & behind >> 1 & behind >> 2
}
