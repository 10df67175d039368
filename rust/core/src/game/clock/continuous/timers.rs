//! The timers. Time jumps from one to the next, so its cost goes by what happens.
//!
//! Which timer is next depends only on the game's state, never on how far the caller asked to go.
//! That is why time can be cut into calls in any way.

use super::Continuous;
use super::actions::Run;
use super::stall::Stall;
use crate::board::Action;
use crate::error::Result;
use crate::game::clock::TimedInput;
use crate::game::play::Listener;
use crate::game::state::State;
use crate::rules::{KeyStyle, LockMode};
use crate::time::Time;

/// Something that time alone makes happen. Those that are due together fire in this order.
#[derive(Clone, Copy, Debug)]
pub(super) enum Timer {
    Spawn,
    SpawnDrop,
    Shift(Action),
    /// One step down, of a fall that takes this long for each row.
    Fall(Time),
    /// The same step for a piece on the ground, under Jstris's way of locking.
    BlockedFall,
    Lock,
    /// The lock delay runs out with the piece in the air.
    Lapse,
    /// The piece has had all its time, and is hard-dropped.
    Drop,
}

/// The speed at which a piece falls.
#[derive(Clone, Copy)]
pub(super) struct Speed {
    /// The time for one row.
    pub interval: Time,
    /// Whether the piece falls only on whole frames.
    on_frames: bool,
}

impl Continuous {
    /// The speed of gravity, if there is any.
    #[inline(always)]
    pub(super) fn gravity(&self, state: &State) -> Option<Speed> {
        let (rules, timing) = (&state.rules, &state.rules.options().timing);
        let (mut interval, on_frames) = rules.fall(state.position.level())?;
        if timing.ramp.get() > 0.0 && !interval.is_due() {
            // The speed is that of the moment at which this row began.
            let ramped = self.now - self.falling.fallen - rules.time(timing.ramp_after);
            if !ramped.is_due() {
                let frame = rules.frame().exact_millis();
                let rows =
                    frame / interval.exact_millis() + timing.ramp.get() * ramped.millis() / 1000.0;
                interval = Time::saturating(frame / rows);
            }
        }
        Some(Speed { interval, on_frames })
    }

    /// Whether the piece would cross the visible rows within a frame.
    pub(super) fn falls_at_once(&self, state: &State) -> bool {
        let rows = state.rules.options().visible_rows.get().into();
        let Some((Timer::Fall(interval), _)) = self.next_fall(state) else { return false };
        (interval.times(rows) - state.rules.frame()).is_due()
    }

    /// The timer that fires next, and the time until it does.
    #[inline(always)]
    fn next_timer(&self, state: &State) -> Option<(Timer, Time)> {
        let Some(piece) = state.piece() else {
            return (!state.position.is_over()).then_some((Timer::Spawn, self.until_spawn));
        };
        if self.falling.owes_drop {
            return Some((Timer::SpawnDrop, Time::ZERO));
        }
        let (field, keys) = (state.field(), &self.keys);
        let options = field.rules.options();
        let shift = keys.shifting(true).filter(|&way| field.moved(piece, way).is_some());
        let shift = shift.map(|way| (Timer::Shift(way), keys.until_repeat()));
        let is_grounded = field.is_grounded(piece);
        let down = if is_grounded && keys.dropping && options.controls.soft_drop_locks {
            Some((Timer::Lock, self.after_steering(Time::ZERO)))
        } else if let Some(stall) = &self.stall {
            stall.next_timer(field.rules, self.now, is_grounded, self.next_fall(state))
        } else if !is_grounded {
            self.next_fall(state)
        } else if options.timing.lock == LockMode::Gravity {
            self.next_fall(state).map(|(_, wait)| (Timer::Lock, wait))
        } else {
            self.falling.until_lock(field.rules).map(|wait| (Timer::Lock, wait))
        };
        match (shift, down) {
            (Some(shift), Some(down)) if (shift.1 - down.1.max(Time::ZERO)).is_due() => Some(shift),
            _ => down.or(shift),
        }
    }

    #[inline(always)]
    fn next_fall(&self, state: &State) -> Option<(Timer, Time)> {
        let gravity = self.gravity(state);
        let soft_drop = || self.handling.soft_drop_interval(gravity.map(|speed| speed.interval));
        let Speed { interval, on_frames } = match (gravity, self.keys.dropping.then(soft_drop)) {
            (Some(gravity), Some(soft)) if gravity.interval < soft => gravity,
            (_, Some(soft)) => Speed { interval: soft, on_frames: false },
            (gravity, None) => gravity?,
        };
        let (now, wait) = (self.now, interval - self.falling.fallen);
        let wait = if on_frames { (now + wait).aligned(state.rules.frame()) - now } else { wait };
        Some((Timer::Fall(interval), self.after_steering(wait)))
    }

    /// A `wait` for a fall, which comes no sooner than the end of a frame that keys have steered in.
    #[inline(always)]
    fn after_steering(&self, wait: Time) -> Time {
        self.steered.map_or(wait, |steered| wait.max(steered.end - self.now))
    }

    /// Lets `time` pass, in which no timer fires.
    #[inline(always)]
    fn elapse(&mut self, state: &State, time: Time) {
        let (field, piece) = (state.field(), state.piece());
        if let Some(way) = self.keys.shifting(piece.is_some()) {
            let can_move = piece.is_some_and(|piece| field.moved(piece, way).is_some());
            self.keys.charge(field.rules, &self.handling, time, can_move);
        }
        match piece {
            Some(piece) => {
                self.falling.wait(field.rules.options().timing.lock, field.is_grounded(piece), time)
            }
            None => self.until_spawn -= time,
        }
        self.now += time;
    }
}

impl<L: Listener> Run<'_, L> {
    /// Plays `input`, and the timers that are due before and after it.
    pub fn perform(&mut self, input: TimedInput) -> Result<()> {
        let time = self.clock.time;
        match input {
            TimedInput::Until(until) => return self.run_until(until),
            TimedInput::Subframe(_) => return Ok(()),
            TimedInput::Press(action) => {
                self.run_until(time)?;
                self.press(action);
                self.listener.after_step()?;
            }
            TimedInput::Charge(action) => {
                self.run_until(time)?;
                self.charge(action);
            }
            TimedInput::Release(action) => {
                self.release(action);
                // A piece that has met no press and no time yet stays where it spawned.
                if self.state.piece().is_some() && self.clock.falling.owes_drop {
                    return Ok(());
                }
            }
        }
        self.run_until(time)
    }

    /// See [`Clock::coast`](crate::game::clock::Clock::coast).
    #[inline(always)]
    pub fn coast(&mut self, time: Time) -> bool {
        let (keys, until) = (&self.clock.keys, self.clock.time + time);
        let is_calm = !keys.dropping && keys.shifting(true).is_none() && until <= Time::MAX;
        let Some(mut piece) = self.state.piece().filter(|_| is_calm) else { return false };
        if std::mem::take(&mut self.clock.falling.owes_drop) {
            piece = self.fall(piece, Action::SoftDrop, false).unwrap_or(piece);
        }
        let (clock, field) = (&mut *self.clock, self.state.field());
        let (passed, mode) =
            ((until - clock.now).max(Time::ZERO), field.rules.options().timing.lock);
        let is_grounded = field.is_grounded(piece);
        let is_cut_short = if is_grounded {
            mode.falls_on_the_ground()
                || clock
                    .falling
                    .until_lock(field.rules)
                    .is_some_and(|wait| (wait - passed).is_due())
        } else {
            // To wait for a whole frame can bring a fall forward, but by no more than the slack.
            let left = |speed: Speed| speed.interval - clock.falling.fallen - passed - Time::SLACK;
            let limit = |stall: Stall| stall.next_timer(field.rules, until, false, None);
            clock.gravity(self.state).is_some_and(|speed| left(speed).is_due())
                || mode == LockMode::Jstris
                    && clock.stall.and_then(limit).is_some_and(|(_, wait)| wait.is_due())
        };
        if !is_cut_short {
            clock.falling.wait(mode, is_grounded, passed);
            (clock.now, clock.time) = (clock.now + passed, until);
        }
        !is_cut_short
    }

    /// Fires every timer that is due by `until`, and moves the clock there unless the game ends first.
    fn run_until(&mut self, until: Time) -> Result<()> {
        while let Some((timer, wait)) = self.clock.next_timer(self.state) {
            if !(self.clock.now + wait - until).is_due() {
                break;
            }
            self.clock.elapse(self.state, wait.max(Time::ZERO));
            self.fire(timer);
            self.listener.after_step()?;
        }
        if self.state.position.is_over() {
            self.clock.time = self.clock.now.min(Time::MAX);
        } else {
            self.clock.elapse(self.state, (until - self.clock.now).max(Time::ZERO));
            self.clock.time = until;
        }
        Ok(())
    }

    fn fire(&mut self, timer: Timer) {
        let Some(piece) = self.state.piece() else { return self.next_piece() };
        let Continuous { keys, handling, falling, stall, steered, now, .. } = &mut *self.clock;
        let controls = &self.state.rules.options().controls;
        // TGM scores a soft drop by the frames in which it acts, and not by its rows.
        let counts_frames = controls.style == KeyStyle::Tgm;
        match timer {
            Timer::Spawn => unreachable!("there is a piece"),
            Timer::SpawnDrop => {
                falling.owes_drop = false;
                self.fall(piece, Action::SoftDrop, false);
            }
            Timer::Shift(way) => {
                keys.repeat(handling);
                steered.take_if(|steered| (steered.end - *now).is_due());
                let action = match way {
                    _ if !handling.arr.time().is_due() => way,
                    Action::Left => Action::DasLeft,
                    _ => Action::DasRight,
                };
                self.steer(piece, action);
            }
            Timer::Fall(interval) => {
                // An instant fall that has waited for the end of its frame gains no time by that.
                let has_waited = steered.take().is_some() && interval.is_due();
                let waited = if has_waited { falling.fallen } else { Time::ZERO };
                // What is left over counts towards the next row, so that fractions of a frame add up.
                falling.fallen =
                    if interval.is_due() { Time::ZERO } else { falling.fallen - interval };
                let action = if interval.is_due() { Action::SonicDrop } else { Action::SoftDrop };
                let is_soft_drop =
                    keys.dropping && !(counts_frames && (interval - falling.fallen).is_due());
                self.fall(piece, action, is_soft_drop);
                self.clock.falling.rested += waited;
            }
            Timer::BlockedFall => {
                falling.fallen = Time::ZERO;
                stall.iter_mut().for_each(|stall| stall.block(*now));
            }
            Timer::Lock => {
                if counts_frames && keys.dropping && controls.soft_drop_locks {
                    self.state.score_soft_drop(1);
                }
                self.lock_by_itself(piece);
            }
            Timer::Lapse => stall.iter_mut().for_each(Stall::lapse),
            Timer::Drop => {
                let landed = self.state.hard_drop(piece);
                self.lock_by_itself(landed);
            }
        }
    }
}
