//! What a placement would do.

use super::{Lock, Position, Upcoming};
use crate::board::Piece;
use crate::rules::Rules;

/// The results of a placement that has not been played.
#[derive(Clone, Copy)]
pub(crate) struct Forecast {
    pub lock: Lock,
    /// The rows of garbage that enter.
    pub entering: u32,
    pub is_over: bool,
}

impl Position {
    /// The forecast for one of its placements. It becomes the position after that.
    #[inline(always)]
    pub(crate) fn forecast(
        &mut self,
        rules: &Rules,
        piece: Piece,
        mut upcoming: Upcoming<'_>,
    ) -> Forecast {
        let lock = self.play_unchecked(rules, piece, &mut upcoming);
        Forecast { lock, entering: upcoming.entered(), is_over: self.is_over() }
    }
}
