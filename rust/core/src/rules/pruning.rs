//! Which parts of a kick table a search can leave out.
//!
//! If a piece arrives by some test, the cells that it left and those that it covers are empty. That
//! alone can show that an earlier test would have fitted, or that there is another way to the same
//! place. All here is `const`, so that the built-in tables are pruned by the same code as a user's.

use crate::geometry::{MAX_BOX, Offset, Shape};

/// What a search wants to know of turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Only places that can be reached, and all of them once shifts and drops have been added.
    Reach,
    /// Exactly where each turn ends.
    Exact,
}

/// A turn between two `shapes`, whose tests move the piece's corner by `steps`.
#[derive(Clone, Copy)]
pub(super) struct Kicks<'a> {
    pub shapes: [Shape; 2],
    pub steps: &'a [Offset],
}

/// A piece: 0 before the turn or 1 after it, and its corner from where it began.
type Place = (usize, Offset);

impl Kicks<'_> {
    /// The earlier tests, as bits, that must be seen to fail before test `index` counts; `None` if
    /// that test can be left out.
    pub const fn checks(self, index: usize, purpose: Purpose) -> Option<u16> {
        let (start, end) = ((0, (0, 0)), (1, self.steps[index]));
        let only_reach = matches!(purpose, Purpose::Reach);
        if only_reach && index > 0 && self.leads(start, end.1, &[start, end]) {
            return None;
        }
        let (mut checks, mut earlier) = (0, 0);
        while earlier < index {
            let other = (1, self.steps[earlier]);
            if self.fits(other, &[start, end]) {
                return None;
            }
            // If the earlier test wins but the piece can go on from there, it comes here either way.
            if !(only_reach && self.leads(other, end.1, &[start, end, other])) {
                checks |= 1 << earlier;
            }
            earlier += 1;
        }
        Some(checks)
    }

    /// Whether shifts, drops and the first test take a piece to `end`, within the cells of `empty`.
    const fn leads(self, (state, (x, y)): Place, end: Offset, empty: &[Place]) -> bool {
        let step = if state == 0 { self.steps[0] } else { (0, 0) };
        let (across, down) = (end.0 - x - step.0, y + step.1 - end.1);
        down >= 0
            && self.fits((state, (x, y)), empty)
            && ((state == 1 && across == 0 && down == 0)
                || (across != 0 && self.leads((state, (x + across.signum(), y)), end, empty))
                || (down > 0 && self.leads((state, (x, y - 1)), end, empty))
                || (state == 0 && self.leads((1, (x + step.0, y + step.1)), end, empty)))
    }

    /// Whether every cell of a piece is among those of the pieces in `empty`.
    const fn fits(self, (state, (x, y)): Place, empty: &[Place]) -> bool {
        let mut cells = self.shapes[state].outline();
        while cells != 0 {
            let bit = cells.trailing_zeros() as i8;
            let (x, y, mut rest) = (x + bit / MAX_BOX, y + bit % MAX_BOX, empty);
            loop {
                let [(state, corner), others @ ..] = rest else { return false };
                if self.shapes[*state].covers((x - corner.0, y - corner.1)) {
                    break;
                }
                rest = others;
            }
            cells &= cells - 1;
        }
        true
    }
}
