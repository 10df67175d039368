//! A game's combo and back-to-back, for a search that plays on from it.

use super::Game;
use super::attack::attacks;
use super::tally::{Clear, Tally};
use crate::rules::{Rules, Spin};
use crate::time::Time;

/// All that the attack of the next lock depends on, besides the lock.
#[derive(Clone, Copy, Debug)]
pub struct Chain {
    combo: u32,
    back_to_back: u32,
    /// Whole seconds played, for rules whose attacks grow.
    seconds: u32,
}

impl Game {
    pub(crate) fn chain(&self) -> Chain {
        Chain {
            seconds: (self.time().millis() / 1000.0) as u32,
            ..Chain::new(self.combo(), self.back_to_back())
        }
    }
}

impl Chain {
    /// That at the start of a game, after some clears and difficult clears in a row.
    pub fn new(combo: u32, back_to_back: u32) -> Self {
        Self { combo, back_to_back, seconds: 0 }
    }

    /// Clears in a row.
    pub fn combo(self) -> u32 {
        self.combo
    }

    /// Difficult clears in a row.
    pub fn back_to_back(self) -> u32 {
        self.back_to_back
    }

    /// Counts a lock as a game would, and returns its attack.
    #[inline]
    pub fn lock(
        &mut self,
        rules: &Rules,
        lines: u32,
        spin: Spin,
        perfect: bool,
        garbage: bool,
    ) -> u64 {
        let (clear, before) = (Clear { lines, spin, perfect, garbage }, self.back_to_back);
        let mut tally = Tally::default();
        (tally.combo, tally.back_to_back) = (self.combo, self.back_to_back);
        tally.count_chain(rules.options(), clear);
        (self.combo, self.back_to_back) = (tally.combo, tally.back_to_back);
        let now = Time::saturating(1000.0 * f64::from(self.seconds));
        attacks(rules, now, clear, &tally, before)
            .into_iter()
            .flatten()
            .fold(0, u64::saturating_add)
    }
}
