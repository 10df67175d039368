//! The continuous clock, whose timers are exact durations that need not fall on frames.

mod actions;
mod falling;
mod frame_order;
mod keys;
mod stall;
mod styles;
mod timers;

use actions::Run;
use falling::Falling;
use frame_order::SteeredFrame;
use keys::Keys;
use stall::Stall;

use super::{Clock, KeySet, TimedInput, Timers};
use crate::board::{Field, Moved, Piece};
use crate::error::Result;
use crate::game::handling::FullHandling;
use crate::game::play::Listener;
use crate::game::state::State;
use crate::rules::{KeyStyle, LockMode, Options, Rules};
use crate::time::Time;

#[derive(Clone, Copy, Debug)]
#[repr(C)] // What every move touches comes last, next to the game's state in memory.
pub(crate) struct Continuous {
    handling: FullHandling,
    /// Under safe lock, the moment from which a hard drop works again.
    safe_until: Time,
    /// The time until the next piece spawns, while none is in play.
    until_spawn: Time,
    /// The timers of the piece in play under [`LockMode::Jstris`].
    stall: Option<Stall>,
    /// Under [`KeyStyle::Tgm`], the last frame in which a key steered the piece in play.
    steered: Option<SteeredFrame>,
    keys: Keys,
    /// The sum of the time passed in.
    time: Time,
    /// The time that the timers have reached: within [`Time::SLACK`] of `time` between calls.
    now: Time,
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
            stall: None,
            steered: None,
            keys,
            falling,
        }
    }

    /// How much of its lock delay the piece in play has used.
    fn rested(&self) -> Time {
        self.stall.map_or(self.falling.rested, |stall| stall.rested(self.now).unwrap_or(Time::ZERO))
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
        stall: stall,
        steered: steered,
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
        let delay = rules.options().timing.lock_delay.map(|span| rules.time(span));
        let delay = delay.filter(|delay| !delay.is_due());
        delay.map_or(0.0, |delay| (self.rested().millis() / delay.millis()).clamp(0.0, 1.0))
    }

    fn timers(&self, rules: &Rules, gravity: f64) -> Timers {
        let Falling { fallen, lowest, resets, owes_drop, .. } = self.falling;
        // Under Jstris's lock no moves are counted, but a delay that has not begun is worth more.
        let resets = self.stall.map_or(resets, |stall| stall.rested(self.now).map(|_| 0));
        Timers {
            until_fall: gravity.recip() - fallen.roughly_in(rules.frame()),
            rested: self.rested().roughly_in(rules.frame()) as f32,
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
        let Options { timing, controls, .. } = rules.options();
        if timing.lock == LockMode::Jstris {
            self.stall = Some(Stall::new(self.now));
        }
        if controls.style == KeyStyle::Tgm {
            self.steered = None;
        }
        self.keys.cut(&self.handling);
    }

    #[inline(always)]
    fn on_steer(&mut self, field: Field<'_>, before: Piece, moved: Moved) {
        self.falling.steer(field, before, moved.piece);
        let Options { timing, controls, .. } = field.rules.options();
        if moved.turned.is_some() {
            self.keys.cut(&self.handling);
        }
        if timing.lock == LockMode::Jstris
            && let Some(stall) = &mut self.stall
        {
            stall.restart(self.now, moved.turned.is_some());
        }
        match (controls.style, &mut self.steered) {
            (KeyStyle::Jstris, _) if moved.piece.y > before.y => self.falling.fallen = Time::ZERO,
            (KeyStyle::Tgm, Some(steered)) => steered.shift = None,
            _ => {}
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
