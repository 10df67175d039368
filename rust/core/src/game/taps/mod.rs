//! The placements that a player can reach in time, and the keys for each.
//!
//! In one *tap* a player presses a shift, a turn, both in that order, or one other key. Taps come on
//! frames, in a pattern that keeps to the rate and may pause for any number of frames. The search in
//! `search` tries them on the game's own clock, so it holds no rule of time itself.

mod search;
mod trial;
mod visits;

use search::Search;

use super::{Game, Input};
use crate::board::Piece;
use crate::error::{ErrorKind, Result, counted};
use crate::rules::Rules;
use crate::time::Time;

/// How fast a player taps.
#[derive(Clone, Copy, Debug)]
pub struct TapRate {
    each_second: f64,
}

impl TapRate {
    /// So many taps `each_second`. Refused unless that is above zero and at most the frame rate.
    pub fn new(rules: &Rules, each_second: f64) -> Result<Self> {
        let most = rules.options().timing.frame_rate.get();
        if each_second > 0.0 && each_second <= most {
            return Ok(Self { each_second });
        }
        Err(ErrorKind::Invalid.because(format!(
            "taps must be above 0 and at most the frame rate of {most} a second, not {each_second}"
        )))
    }

    /// The frames from one tap to the next, on average.
    pub(crate) fn interval(self, rules: &Rules) -> f64 {
        (rules.options().timing.frame_rate.get() / self.each_second).max(1.0)
    }
}

impl Game {
    /// The [`Game::placements`] that can be reached from now by tapping at `rate`, under the
    /// game's gravity and lock rules.
    ///
    /// ```
    /// use std::sync::Arc;
    ///
    /// use minokit::{Game, Rules, Setup, TapRate};
    ///
    /// let rules = Arc::new(Rules::from_toml("preset = 'nes'\nlevels.start = 29\ntiming.first_fall = 0")?);
    /// let game = Game::new(Setup::new(rules.clone(), 0_u64.into()));
    /// let count = |rate| TapRate::new(&rules, rate).map(|rate| game.placements_in_time(false, rate).len());
    /// assert!(count(6.0)? < count(30.0)?);
    /// # Ok::<(), minokit::Error>(())
    /// ```
    pub fn placements_in_time(&self, hold: bool, rate: TapRate) -> Vec<Piece> {
        let mut placements = self.placements(hold);
        if !placements.is_empty() {
            let search = Search::run(self, rate, &placements);
            placements.retain(|piece| search.has_found(*piece));
        }
        placements
    }

    /// Presses and releases at `rate` that lock `placement`, each with its time. The piece has locked
    /// once the last has been made. Refused unless it is one of the [`Game::placements_in_time`].
    pub fn schedule(&self, placement: Piece, rate: TapRate) -> Result<Vec<(Time, Input)>> {
        self.check_placement(placement)?;
        let target = placement.canonical(self.rules());
        // A search for every placement tries more ways to lock, and one may end on another's place.
        let by = |targets: &[Piece]| Search::run(self, rate, targets).inputs(target);
        by(&[target]).or_else(|| by(&self.placements(true))).ok_or_else(|| {
            ErrorKind::IllegalMove.because(format!(
                "{} cannot be reached in time at {} a second",
                placement.detach(self.rules()),
                counted(rate.each_second, "tap")
            ))
        })
    }
}
