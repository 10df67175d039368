//! Frames, and the steps that they are made of.

use super::actions::Run;
use crate::board::Action;
use crate::error::Result;
use crate::game::clock::{Clock, TimedInput};
use crate::game::event::Change;
use crate::game::handling::FullHandling;
use crate::game::play::Listener;
use crate::rules::SoftDrop;
use crate::time::Time;

/// A call that has this many frames to go looks for ones that it can skip.
const MANY_FRAMES: u64 = 600;

impl<L: Listener> Run<'_, L> {
    /// Plays `input`. Even a key that does nothing makes a step.
    pub fn perform(&mut self, input: TimedInput) -> Result<()> {
        self.finish_spawn();
        let subframe = match input {
            TimedInput::Until(until) => return self.run_until(until),
            TimedInput::Subframe(subframe) => subframe.get(),
            _ => self.clock.subframe_of_time(&self.play.state.rules),
        };
        if subframe > self.clock.subframe {
            let length = subframe - std::mem::replace(&mut self.clock.subframe, subframe);
            self.step(length);
        }
        let (keys, speeds) = (&mut self.clock.keys, &self.clock.speeds);
        match input {
            TimedInput::Until(_) | TimedInput::Subframe(_) => {}
            TimedInput::Release(key) => keys.release(speeds, self.clock.handling.das_cancel, key),
            TimedInput::Press(key) => {
                keys.press(speeds, key, false);
                self.act(key);
            }
            TimedInput::Charge(key) => {
                keys.press(speeds, key, true);
                if matches!(key, Action::Left | Action::Right) {
                    self.shift(key, 1);
                }
            }
        }
        self.play.listener.after_step()
    }

    /// Finishes every frame that ends by `until`, and moves the clock there unless the game ends.
    fn run_until(&mut self, until: Time) -> Result<()> {
        let last = until.whole(self.play.state.rules.frame());
        while self.clock.frame < last {
            if last - self.clock.frame < MANY_FRAMES {
                self.coast(last);
            }
            if self.clock.frame == last {
                break;
            }
            if last - self.clock.frame < MANY_FRAMES || self.clock.subframe > 0.0 {
                self.finish_frame();
            } else {
                self.finish_frame_and_skip(last);
            }
            self.clock.time = self.clock.frame_start(&self.play.state.rules).min(Time::MAX);
            self.play.listener.after_step()?;
            if self.play.state.position.is_over() {
                return Ok(());
            }
        }
        self.clock.time = until;
        Ok(())
    }

    /// Finishes the frames before `last` in which the piece only drifts within its row.
    #[inline]
    fn coast(&mut self, last: u64) {
        let (clock, state) = (&mut *self.clock, &*self.play.state);
        let is_calm = clock.keys.are_idle()
            && clock.keys.safe_steps == 0
            && clock.falling.excess_turns(&state.rules) == 0
            && state.garbage.rising_rows() == 0
            && state.piece().is_some_and(|piece| !state.field().is_grounded(piece));
        while is_calm && clock.frame < last {
            let gravity = clock.gravity(&state.rules, state.position.level());
            if !clock.falling.drift(&state.rules, gravity * (1.0 - clock.subframe)) {
                return;
            }
            (clock.frame, clock.subframe) = (clock.frame + 1, 0.0);
        }
    }

    #[inline]
    fn finish_frame(&mut self) {
        let (rules, frame) = (&self.play.state.rules, self.clock.frame);
        self.clock.time = self.clock.frame_start(rules);
        self.play.time = self.clock.time + rules.frame();
        self.step(1.0 - self.clock.subframe);
        let state = &*self.play.state;
        if frame >= self.clock.rise_frame
            && state.garbage.rising_rows() > 0
            && !state.position.is_over()
        {
            self.raise_row();
        }
        let position = &self.play.state.position;
        if position.piece().is_none() && !position.is_over() && frame >= self.clock.spawn_frame {
            self.next_piece();
        }
        (self.clock.frame, self.clock.subframe) = (frame + 1, 0.0);
    }

    /// Finishes a frame. If that changes nothing, skips those before `last` that would be like it.
    #[cold]
    fn finish_frame_and_skip(&mut self, last: u64) {
        let snapshot = |run: &Self| (run.clock.keys, run.clock.falling, run.play.state.position);
        let (before, gravity, frame) = (snapshot(self), self.gravity(), self.clock.frame);
        self.finish_frame();
        if snapshot(self) != before {
            return;
        }
        let (state, clock) = (&*self.play.state, &*self.clock);
        let (timings, piece) = (state.rules.frame_timings(), state.piece());
        let feels_ramp = timings.gravity_ramp.step > 0.0
            && timings.gravity(state.position.level(), 0).is_some()
            && piece.is_some_and(|piece| gravity == 0.0 || !state.field().is_grounded(piece));
        let changes = [
            (feels_ramp, timings.gravity_ramp.start),
            (frame < clock.falling.first_frame, clock.falling.first_frame),
            (piece.is_none(), clock.spawn_frame),
            (state.garbage.rising_rows() > 0, clock.rise_frame),
        ];
        let next = changes.into_iter().filter(|change| change.0).map(|change| change.1);
        self.clock.frame = next.fold(last, u64::min).max(frame + 1);
    }

    /// One step of `length` frames: auto-shift, and then falling.
    #[inline]
    fn step(&mut self, length: f64) {
        let keys = &mut self.clock.keys;
        keys.safe_steps = keys.safe_steps.saturating_sub(1);
        if let Some((way, columns)) = keys.auto_shift(&self.clock.speeds, length) {
            self.shift(way, columns);
        }
        let Some(piece) = self.play.state.piece() else { return };
        let gravity = self.gravity() * length;
        let (is_soft_drop, field) =
            (self.clock.keys.down.has(Action::SoftDrop), self.play.state.field());
        let falling = &self.clock.falling;
        let mut distance = match self.clock.handling.soft_drop {
            _ if falling.is_spent(field.rules) && field.is_grounded(piece) => 20.0,
            _ if !is_soft_drop => gravity,
            // The least distance is the same however short the step is.
            SoftDrop::Factor(factor) => (gravity * factor.get()).max(0.05 * factor.get()),
            SoftDrop::Interval(_) => gravity.max(self.clock.soft_drop_rows() * length),
        };
        distance += 0.5 * length * f64::from(falling.excess_turns(field.rules));
        if self.sink(piece, distance, is_soft_drop) {
            self.rest(length, is_soft_drop);
        }
    }

    /// Counts `length` frames on the ground, and locks the piece if its time is up.
    fn rest(&mut self, length: f64, is_soft_drop: bool) {
        let (rules, falling) = (&self.play.state.rules, &mut self.clock.falling);
        let mut locks = is_soft_drop && rules.options().controls.soft_drop_locks;
        if let Some(delay) = rules.frame_timings().lock_delay {
            falling.timer += length;
            locks |= falling.timer > delay || falling.is_spent(rules);
        }
        if locks && let Some(piece) = self.play.state.piece() {
            if self.clock.handling.safe_lock {
                self.clock.keys.safe_steps = FullHandling::SAFE_FRAMES;
            }
            self.lock(piece);
        }
    }

    /// Lets in one row of continuous garbage.
    fn raise_row(&mut self) {
        let (before, state) = (self.play.state.piece(), &mut *self.play.state);
        state.raise_next_row();
        if let (Some(before), Some(after)) = (before, state.piece()) {
            self.clock.on_lift(after.y - before.y);
        }
        let (frame, delay) = (state.rules.frame(), state.rules.options().garbage.row_delay);
        self.clock.rise_frame = self.clock.frame + delay.time(frame).aligned(frame).whole(frame);
        self.play.report(Change::Garbage(1));
        self.play.report_if_over();
    }
}
