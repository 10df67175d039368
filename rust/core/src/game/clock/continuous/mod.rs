//! The continuous clock, whose timers are exact durations that need not fall on frames.

mod actions;
mod falling;
mod keys;
mod styles;
mod timers;

use actions::Run;
use falling::Falling;
use keys::Keys;

use super::{Clock, KeySet, TimedInput, Timers};
use crate::board::{Field, Moved, Piece};
use crate::error::Result;
use crate::game::handling::FullHandling;
use crate::game::play::Listener;
use crate::game::state::State;
use crate::rules::Rules;
use crate::time::Time;

#[derive(Clone, Copy, Debug)]
#[repr(C)] // What every move touches comes last, next to the game's state in memory.
pub(crate) struct Continuous {
    handling: FullHandling,
    /// The sum of the time passed in.
    time: Time,
    /// Under safe lock, the moment from which a hard drop works again.
    safe_until: Time,
    /// The time until the next piece spawns, while none is in play.
    until_spawn: Time,
    /// The time that the timers have reached: within [`Time::SLACK`] of `time` between calls.
    now: Time,
    keys: Keys,
    /// The timers of the piece in play, while there is one.
    falling: Falling,
}

impl Continuous {
    /// A clock that reads `time`, with no key down.
    #[inline]
    pub fn new(rules: &Rules, handling: FullHandling, time: Time) -> Self {
        let (keys, falling) = (Keys::new(rules, &handling), Falling::default());
        Self {
            handling,
            time,
            now: time,
            safe_until: Time::ZERO,
            until_spawn: Time::ZERO,
            keys,
            falling,
        }
    }
}

impl Clock for Continuous {
    stored_as! {
        now: now,
        safe_until: safe_until,
        until_spawn: until_spawn,
        down: keys.down,
        right_is_later: keys.right_is_later,
        waits: keys.waits,
        blocked: keys.blocked,
        dropping: keys.dropping,
        fallen: falling.fallen,
        rested: falling.rested,
        lowest: falling.lowest,
        resets: falling.resets,
        owes_drop: falling.owes_drop,
    }

    fn is_sound(&self, _: &Rules) -> bool {
        (self.time..=self.time + Time::SLACK).contains(&self.now)
    }

    fn handling(&self) -> FullHandling {
        self.handling
    }

    #[inline]
    fn time(&self) -> Time {
        self.time
    }

    #[inline]
    fn now(&self) -> Time {
        self.now
    }

    fn lock_progress(&self, rules: &Rules) -> f64 {
        self.falling.lock_progress(rules)
    }

    fn timers(&self, rules: &Rules, gravity: f64) -> Timers {
        let Falling { fallen, rested, lowest, resets, owes_drop } = self.falling;
        Timers {
            until_fall: gravity.recip() - fallen.roughly_in(rules.frame()),
            rested: rested.roughly_in(rules.frame()) as f32,
            resets: resets.map_or(0, |resets| resets.saturating_add(1)),
            lowest: lowest.into(),
            owes_drop,
            ..Timers::default()
        }
    }

    fn keys_down(&self) -> KeySet {
        self.keys.down
    }

    fn run(
        &mut self,
        state: &mut State,
        input: TimedInput,
        listener: &mut impl Listener,
    ) -> Result<()> {
        Run { clock: self, state, listener }.perform(input).inspect_err(|_| self.now = self.time)
    }

    #[inline(always)]
    fn coast(&mut self, state: &mut State, time: Time) -> bool {
        Run { clock: self, state, listener: &mut () }.coast(time)
    }

    /// Holds back the gravity of a game's first piece.
    #[inline]
    fn on_start(&mut self, state: &State) {
        let least = state.rules.time(state.rules.options().timing.first_fall);
        if least > Time::ZERO
            && state.position.pieces() == 0
            && let Some(gravity) = self.gravity(state)
        {
            self.falling.fallen = (gravity.interval - least).min(Time::ZERO);
        }
    }

    #[inline(always)]
    fn on_spawn(&mut self, rules: &Rules, piece: Piece) {
        self.falling = Falling::new(rules, piece);
        self.keys.cut(&self.handling);
    }

    #[inline(always)]
    fn on_steer(&mut self, field: Field<'_>, before: Piece, moved: Moved) {
        self.falling.steer(field, before, moved.piece);
        if moved.turned.is_some() {
            self.keys.cut(&self.handling);
        }
    }

    #[inline(always)]
    fn on_drop(&mut self, _: Piece, piece: Piece) {
        self.falling.reach(piece);
        self.falling.fallen = Time::ZERO;
    }

    fn on_lift(&mut self, rows: i8) {
        self.falling.lowest = self.falling.lowest.saturating_add(rows);
    }

    #[inline]
    fn on_lock(&mut self) {
        self.keys.end_piece();
    }
}
