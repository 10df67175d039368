//! Real-time play. Time jumps from one timer to the next, so its cost goes by what happens.
//!
//! Which timer is next depends only on the game's state, never on how far the caller asked to go.
//! That is why time can be cut into calls in any way.

use super::falling::Falling;
use super::play::Play;
use super::state::Phase;
use crate::error::Result;
use crate::piece::Action;
use crate::rules::{LockMode, ScoreSystem, Span};
use crate::time::Time;

/// Something that time alone makes happen. Those that are due together fire in this order.
#[derive(Clone, Copy, Debug)]
enum Timer {
    Spawn,
    SpawnDrop,
    Shift(Action),
    /// One step down, of a fall that takes this long for each row.
    Fall(Time),
    Lock,
}

impl Play<'_> {
    /// Notes that a key went down, and acts on it.
    pub fn press(&mut self, action: Action) {
        let has_piece = self.state.falling().is_some();
        let acts = self.state.keys.press(self.board.rules(), self.handling, action, has_piece);
        self.forget_broken_soft_drop();
        if !acts || self.act(action) {
            return;
        }
        let rules = self.board.rules();
        match (action, self.state.falling()) {
            (Action::Left | Action::Right, _) => self.state.keys.block(rules),
            (Action::SoftDrop, Some(falling))
                if rules.options().timing.lock == LockMode::Gravity =>
            {
                self.lock(falling.piece);
            }
            _ => {}
        }
    }

    /// Notes that a key has long been down.
    pub fn charge(&mut self, action: Action) {
        let has_piece = self.state.falling().is_some();
        self.state.keys.press_charged(self.board.rules(), self.handling, action, has_piece);
        self.forget_broken_soft_drop();
    }

    /// Notes that a key came up.
    pub fn release(&mut self, action: Action) {
        self.state.keys.release(action);
        self.forget_broken_soft_drop();
    }

    /// Fires every timer that is due by `until`, and moves the clock there unless the game ends
    /// first. After each timer, `check` is given the play and may stop it.
    pub fn run(
        &mut self,
        until: Time,
        check: &mut impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        while let Some((timer, wait)) = self.next_timer() {
            if !(self.state.now + wait - until).is_due() {
                break;
            }
            self.elapse(wait.max(Time::ZERO));
            self.fire(timer);
            check(self)?;
        }
        if matches!(self.state.phase, Phase::Over) {
            self.state.clock = self.state.now.min(Time::MAX);
        } else {
            self.elapse((until - self.state.now).max(Time::ZERO));
            self.state.clock = until;
        }
        Ok(())
    }

    /// Holds back the gravity of a game's first piece.
    pub fn delay_first_fall(&mut self) {
        let rules = self.board.rules();
        let least = rules.time(rules.options().timing.first_fall);
        let gravity = self.state.falling().and_then(|falling| self.gravity(falling));
        if let (Some((interval, _)), Phase::Falling(falling)) = (gravity, &mut self.state.phase) {
            falling.fallen = (interval - least).min(Time::ZERO);
        }
    }

    /// The time that gravity takes for one row, and whether it acts only on whole frames.
    fn gravity(&self, falling: &Falling) -> Option<(Time, bool)> {
        let rules = self.board.rules();
        let timing = &rules.options().timing;
        let span = timing.gravity.at(self.state.tally.level)?;
        let mut interval = rules.time(span);
        if timing.ramp.get() > 0.0 && !interval.is_due() {
            // The speed is that of the moment at which this row began.
            let ramped = self.state.now - falling.fallen - rules.time(timing.ramp_after);
            if !ramped.is_due() {
                let frame = rules.frame().exact_millis();
                let rows =
                    frame / interval.exact_millis() + timing.ramp.get() * ramped.millis() / 1000.0;
                interval = Time::saturating(frame / rows);
            }
        }
        Some((interval, matches!(span, Span::Frames(..))))
    }

    /// The timer that fires next, and the time until it does.
    fn next_timer(&self) -> Option<(Timer, Time)> {
        let falling = match &self.state.phase {
            Phase::Falling(falling) if falling.owes_drop => {
                return Some((Timer::SpawnDrop, Time::ZERO));
            }
            Phase::Falling(falling) => falling,
            Phase::Waiting(wait) => return Some((Timer::Spawn, *wait)),
            Phase::Over => return None,
        };
        let (field, keys) = (self.board.field(), &self.state.keys);
        let options = field.rules.options();
        let shift = keys
            .shifting(field.rules, true)
            .filter(|&way| field.moved(falling.piece, way).is_some());
        let shift = shift.map(|way| (Timer::Shift(way), keys.until_repeat(field.rules)));
        let down = if !field.is_grounded(falling.piece) {
            self.next_fall(falling)
        } else if keys.dropping && options.controls.soft_drop_locks {
            Some((Timer::Lock, Time::ZERO))
        } else if options.timing.lock == LockMode::Gravity {
            self.next_fall(falling).map(|(_, wait)| (Timer::Lock, wait))
        } else {
            falling.until_lock(field).map(|wait| (Timer::Lock, wait))
        };
        match (shift, down) {
            (Some(shift), Some(down)) if (shift.1 - down.1.max(Time::ZERO)).is_due() => Some(shift),
            _ => down.or(shift),
        }
    }

    fn next_fall(&self, falling: &Falling) -> Option<(Timer, Time)> {
        let gravity = self.gravity(falling);
        let soft = self
            .state
            .keys
            .dropping
            .then(|| self.handling.soft_drop_interval(gravity.map(|g| g.0)));
        let (interval, on_frames) = match (gravity, soft) {
            (Some(gravity), Some(soft)) if gravity.0 < soft => gravity,
            (_, Some(soft)) => (soft, false),
            (gravity, None) => gravity?,
        };
        let (now, wait) = (self.state.now, interval - falling.fallen);
        let wait =
            if on_frames { (now + wait).aligned(self.board.rules().frame()) - now } else { wait };
        Some((Timer::Fall(interval), wait))
    }

    fn fire(&mut self, timer: Timer) {
        let Phase::Falling(falling) = &mut self.state.phase else { return self.next_piece() };
        match timer {
            Timer::Spawn => unreachable!("there is a piece"),
            Timer::SpawnDrop => {
                falling.owes_drop = false;
                self.fall(Action::SoftDrop, false);
            }
            Timer::Shift(way) => {
                self.state.keys.repeat(self.board.rules(), self.handling);
                self.steer(match way {
                    _ if !self.handling.arr.time().is_due() => way,
                    Action::Left => Action::DasLeft,
                    _ => Action::DasRight,
                });
            }
            Timer::Fall(interval) => {
                // What is left over counts towards the next row, so that fractions of a frame add up.
                falling.fallen =
                    if interval.is_due() { Time::ZERO } else { falling.fallen - interval };
                let action = if interval.is_due() { Action::SonicDrop } else { Action::SoftDrop };
                self.fall(action, self.state.keys.dropping);
            }
            Timer::Lock => {
                let piece = falling.piece;
                self.lock(piece);
            }
        }
    }

    /// Lets `time` pass, in which no timer fires.
    fn elapse(&mut self, time: Time) {
        let (field, state) = (self.board.field(), &mut *self.state);
        let piece = state.falling().map(|falling| falling.piece);
        if let Some(way) = state.keys.shifting(field.rules, piece.is_some()) {
            let can_move = piece.is_some_and(|piece| field.moved(piece, way).is_some());
            state.keys.charge(field.rules, self.handling, time, can_move);
        }
        match &mut state.phase {
            Phase::Falling(falling) => falling.wait(field, time),
            Phase::Waiting(wait) => *wait -= time,
            Phase::Over => {}
        }
        state.now += time;
    }

    /// The NES scores only a soft drop that is held until the lock.
    fn forget_broken_soft_drop(&mut self) {
        let is_nes = self.board.rules().options().score.system == ScoreSystem::Nes;
        if let (true, Phase::Falling(falling)) =
            (is_nes && !self.state.keys.dropping, &mut self.state.phase)
        {
            falling.soft_rows = 0;
        }
    }
}
