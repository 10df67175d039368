//! Ways of keeping time.
//!
//! A clock owns the keys and the timers. It decides when the piece moves, locks and spawns, and
//! does each by calling the game's [`State`]. Nothing in that state or in the position asks whether
//! play is in real time.

pub(crate) mod continuous;

use super::event::Event;
use super::state::State;
use crate::board::{Action, Field, Moved, Piece};
use crate::error::Result;
use crate::rules::Rules;
use crate::time::Time;

/// One call of real-time play.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TimedInput {
    /// Time runs on to this moment, which is not in the past.
    Until(Time),
    Press(Action),
    /// The key counts as having long been down.
    Charge(Action),
    Release(Action),
}

/// Hears what happens while a clock runs.
pub(crate) trait Listener {
    fn on_event(&mut self, event: Event);

    /// Sees the game after each step, in which at most one piece locks. An error stops the clock.
    fn after_step(&mut self, state: &State) -> Result<()>;
}

/// All that a game asks of its clock.
pub(crate) trait Clock {
    /// The sum of the time that has been passed in. It stops when the game ends.
    fn time(&self) -> Time;

    /// The moment that the timers have reached, which attacks go by.
    fn now(&self) -> Time;

    /// When an attack that is received now may enter.
    fn garbage_ready(&self, rules: &Rules) -> Time;

    /// What an attack is multiplied by now.
    fn attack_multiplier(&self, rules: &Rules) -> f64;

    /// The share of its lock delay that the piece in play has used, from 0 to 1.
    fn lock_progress(&self, rules: &Rules) -> f64;

    /// Plays `input` on a game that is not over.
    fn run(
        &mut self,
        state: &mut State,
        input: TimedInput,
        listener: &mut impl Listener,
    ) -> Result<()>;

    // Turn-based calls may be mixed with real time. They tell the clock what they did by these
    // methods, so that its timers go on from there.

    /// The game has begun, with its first piece in play.
    fn on_start(&mut self, state: &State);

    /// `piece` has spawned.
    fn on_spawn(&mut self, rules: &Rules, piece: Piece);

    /// The piece has shifted or turned away from where it was `before`.
    fn on_steer(&mut self, field: Field<'_>, before: Piece, moved: Moved);

    /// The player has dropped the piece to here, without locking it.
    fn on_drop(&mut self, piece: Piece);

    /// Garbage has lifted the piece by `rows`.
    fn on_lift(&mut self, rows: i8);

    /// The piece has locked.
    fn on_lock(&mut self, rules: &Rules);
}
