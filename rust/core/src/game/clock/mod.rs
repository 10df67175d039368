//! Ways of keeping time.
//!
//! A clock owns the keys and the timers. It decides when the piece moves, locks and spawns, and
//! does each by calling the game's [`State`]. Nothing in the position asks whether play is in real
//! time. Each clock has a folder here, and an entry in the list in `rules/clocks.rs`.

/// Implements [`Clock::store`] and [`Clock::restore`] from a list of each stored name, and the field
/// of the clock that it holds. Users have these names on disk, so they must never change.
macro_rules! stored_as {
    ($($name:ident: $($field:tt).+,)+) => {
        fn store(&self) -> serde_json::Value {
            serde_json::json!({ $(stringify!($name): self.$($field).+),+ })
        }

        fn restore(&mut self, stored: &serde_json::Value) -> serde_json::Result<()> {
            $(self.$($field).+ = serde::Deserialize::deserialize(&stored[stringify!($name)])?;)+
            Ok(())
        }
    };
}

mod any;
mod continuous;
mod key_set;
mod nes;
mod tetrio;

pub(crate) use any::AnyClock;
pub(crate) use key_set::KeySet;

use super::handling::FullHandling;
use super::play::Listener;
use super::replay::Subframe;
use super::state::State;
use crate::board::{Action, Field, Moved, Piece};
use crate::error::Result;
use crate::rules::Rules;
use crate::time::Time;

/// No stored timer that counts frames can be further from zero than this.
const MAX_FRAMES: f64 = 1e19;

/// One call of real-time play.
#[derive(Clone, Copy, Debug)]
pub(crate) enum TimedInput {
    /// Time runs on to this moment, which is not in the past.
    Until(Time),
    Press(Action),
    /// The key counts as having long been down.
    Charge(Action),
    Release(Action),
    /// The next key comes exactly this far through the frame. Only TETR.IO's clock minds.
    Subframe(Subframe),
}

/// The timers of the piece in play, in a form that compares alike under every clock.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Timers {
    /// The frames until gravity takes it to the next row.
    pub until_fall: f64,
    /// The frames of its lock delay that it has used.
    pub rested: f32,
    /// The lock resets that it has used.
    pub resets: u32,
    /// The lowest row that it has been in, from any fixed row.
    pub lowest: i32,
    /// Whether a drop that comes with its spawn is still to be made.
    pub owes_drop: bool,
    /// Keys that have come up, but that a press in this frame would not find so.
    pub stale_keys: KeySet,
}

/// All that a game asks of its clock.
pub(crate) trait Clock {
    /// The player's settings.
    fn handling(&self) -> FullHandling;

    /// The sum of the time that has been passed in. It stops when the game ends.
    fn time(&self) -> Time;

    /// The moment that the timers have reached, which attacks go by.
    fn now(&self) -> Time {
        self.time()
    }

    /// When an attack that is received or confirmed now may enter the board.
    fn garbage_ready(&self, rules: &Rules) -> Time {
        self.now() + rules.time(rules.options().garbage.delay)
    }

    /// The share of its lock delay that the piece in play has used, from 0 to 1.
    fn lock_progress(&self, rules: &Rules) -> f64;

    /// The timers of the piece in play, under a `gravity` of so many rows a frame, which is not zero.
    fn timers(&self, rules: &Rules, gravity: f64) -> Timers;

    /// The keys that are down.
    fn keys_down(&self) -> KeySet;

    /// A short cut for [`Clock::run`], where `time` passes and the piece in play does not move or lock.
    /// If it returns false, `run` must still pass all that time.
    #[inline(always)]
    fn coast(&mut self, _: &mut State, _time: Time) -> bool {
        false
    }

    /// The clock's keys and timers as a JSON object, for a pickle. The handling and the time are
    /// stored apart.
    fn store(&self) -> serde_json::Value;

    /// Sets a new clock's keys and timers to those that were `stored`.
    fn restore(&mut self, stored: &serde_json::Value) -> serde_json::Result<()>;

    /// Whether the restored keys and timers can be played under `rules` without a panic.
    fn is_sound(&self, rules: &Rules) -> bool;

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

    /// The player has dropped the piece from where it was `before` to here, without locking it.
    fn on_drop(&mut self, before: Piece, piece: Piece);

    /// Garbage has lifted the piece by `rows`.
    fn on_lift(&mut self, _rows: i8) {}

    /// The piece has locked.
    #[inline]
    fn on_lock(&mut self) {}
}

/// The entry delay after the lock of `piece`.
fn entry_delay(rules: &Rules, piece: Piece) -> Time {
    // A box of side 2 has no centre cell, and the NES counts its upper row.
    let row = piece.y + i8::from(rules.definition(piece.kind).size == 2);
    rules.time(rules.options().timing.entry_delay.at(row.max(0) as u32))
}

/// When a clear that begins at `start` ends.
fn clear_end(rules: &Rules, start: Time) -> Time {
    let timing = &rules.options().timing;
    let (end, period) = (start + rules.time(timing.clear_delay), rules.time(timing.clear_align));
    if period.is_due() { end } else { end.aligned(period) }
}

/// When the next piece spawns if `piece` locks `now` and clears `lines`: after the clear, and then
/// the entry delay.
fn spawn_time(rules: &Rules, now: Time, piece: Piece, lines: u32) -> Time {
    entry_delay(rules, piece) + if lines == 0 { now } else { clear_end(rules, now) }
}

/// The single column and the most columns that `action` shifts by, if it is a shift.
fn columns_of(action: Action) -> Option<(Action, u32)> {
    match action {
        Action::Left | Action::Right => Some((action, 1)),
        Action::DasLeft => Some((Action::Left, u32::MAX)),
        Action::DasRight => Some((Action::Right, u32::MAX)),
        _ => None,
    }
}
