//! The clock that a game's rules choose.

use super::continuous::Continuous;
use super::nes::Nes;
use super::tetrio::Tetrio;
use super::{Clock, KeySet, TimedInput, Timers};
use crate::board::{Field, Moved, Piece};
use crate::error::Result;
use crate::game::handling::Handling;
use crate::game::play::Listener;
use crate::game::state::State;
use crate::rules::{ClockSystem, Rules};
use crate::time::Time;

#[derive(Clone, Copy, Debug)]
pub(crate) enum AnyClock {
    Continuous(Continuous),
    Tetrio(Tetrio),
    Nes(Nes),
}

impl AnyClock {
    /// A clock that reads `time`, with no key down.
    #[inline]
    pub fn new(rules: &Rules, handling: Handling, time: Time) -> Self {
        match rules.options().timing.clock {
            ClockSystem::Continuous => Self::Continuous(Continuous::new(handling, time)),
            ClockSystem::Tetrio => Self::Tetrio(Tetrio::new(rules, handling, time)),
            ClockSystem::Nes => Self::Nes(Nes::new(rules, handling, time)),
        }
    }
}

macro_rules! whichever {
    ($any:expr, $clock:ident => $call:expr) => {
        match $any {
            AnyClock::Continuous($clock) => $call,
            AnyClock::Tetrio($clock) => $call,
            AnyClock::Nes($clock) => $call,
        }
    };
}

impl Clock for AnyClock {
    #[inline(always)]
    fn handling(&self) -> Handling {
        whichever!(self, clock => clock.handling())
    }

    #[inline(always)]
    fn time(&self) -> Time {
        whichever!(self, clock => clock.time())
    }

    #[inline(always)]
    fn now(&self) -> Time {
        whichever!(self, clock => clock.now())
    }

    #[inline(always)]
    fn garbage_ready(&self, rules: &Rules) -> Time {
        whichever!(self, clock => clock.garbage_ready(rules))
    }

    #[inline(always)]
    fn lock_progress(&self, rules: &Rules) -> f64 {
        whichever!(self, clock => clock.lock_progress(rules))
    }

    #[inline(always)]
    fn timers(&self, rules: &Rules, gravity: f64) -> Timers {
        whichever!(self, clock => clock.timers(rules, gravity))
    }

    fn keys_down(&self) -> KeySet {
        whichever!(self, clock => clock.keys_down())
    }

    #[inline(always)]
    fn run(
        &mut self,
        state: &mut State,
        input: TimedInput,
        listener: &mut impl Listener,
    ) -> Result<()> {
        whichever!(self, clock => clock.run(state, input, listener))
    }

    #[inline(always)]
    fn on_start(&mut self, state: &State) {
        whichever!(self, clock => clock.on_start(state))
    }

    #[inline(always)]
    fn on_spawn(&mut self, rules: &Rules, piece: Piece) {
        whichever!(self, clock => clock.on_spawn(rules, piece))
    }

    #[inline(always)]
    fn on_steer(&mut self, field: Field<'_>, before: Piece, moved: Moved) {
        whichever!(self, clock => clock.on_steer(field, before, moved))
    }

    #[inline(always)]
    fn on_drop(&mut self, before: Piece, piece: Piece) {
        whichever!(self, clock => clock.on_drop(before, piece))
    }

    #[inline(always)]
    fn on_lift(&mut self, rows: i8) {
        whichever!(self, clock => clock.on_lift(rows))
    }

    #[inline(always)]
    fn on_lock(&mut self, rules: &Rules) {
        whichever!(self, clock => clock.on_lock(rules))
    }
}
