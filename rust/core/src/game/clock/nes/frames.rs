//! What happens in a frame.

use super::Nes;
use super::keys::Buttons;
use crate::board::{Action, Piece};
use crate::error::Result;
use crate::game::clock::key_set::TURN_KEYS;
use crate::game::clock::{Clock, clear_end, columns_of, entry_delay};
use crate::game::event::Change;
use crate::game::handling::FullHandling;
use crate::game::play::{Listener, Play};
use crate::game::state::LockTiming;
use crate::rules::{KindId, SoftDrop};
use crate::time::Time;

/// A game and its clock, borrowed for one call.
pub(super) struct Run<'a, L> {
    pub clock: &'a mut Nes,
    pub play: Play<'a, L>,
}

impl<L: Listener> Run<'_, L> {
    /// Plays every frame that is due by `until`, and moves the clock there unless the game ends.
    pub fn run_until(&mut self, until: Time) -> Result<()> {
        let length = self.play.state.rules.frame();
        let last = until.whole(length);
        while self.clock.frame < last {
            self.skip(self.idle_frames().min(last - self.clock.frame - 1));
            self.clock.frame += 1;
            self.clock.time = length.times(self.clock.frame).min(Time::MAX);
            self.play.time = self.clock.time;
            self.play_frame();
            self.play.listener.after_step()?;
            if self.play.state.position.is_over() {
                return Ok(());
            }
        }
        self.clock.time = until;
        Ok(())
    }

    /// The number of coming frames in which nothing can happen but that timers count.
    fn idle_frames(&self) -> u64 {
        let (Nes { keys, falling, .. }, state) = (&*self.clock, &*self.play.state);
        if !keys.are_steady() {
            return 0;
        }
        let Some(piece) = self.piece() else {
            return self.clock.spawn_frame.saturating_sub(self.clock.frame + 1);
        };
        let is_stuck = |way| {
            keys.blocked && keys.until_repeat == 1.0 && state.field().moved(piece, way).is_none()
        };
        let shifts = !keys.down.has(Action::SoftDrop)
            && keys.down.direction().is_some_and(|way| !is_stuck(way));
        match self.gravity() {
            _ if shifts || falling.soft_drop.is_some() || falling.owes_drop => 0,
            Some(_) if state.rules.frame_timings().gravity_ramp.step > 0.0 => 0,
            Some(gravity) => falling.idle_frames(gravity),
            None => u64::MAX,
        }
    }

    /// Counts `frames` in which the piece does not move.
    fn skip(&mut self, frames: u64) {
        let (has_piece, falling) = (self.piece().is_some(), &mut self.clock.falling);
        self.clock.frame += frames;
        if has_piece {
            falling.frames = falling.frames.saturating_add(frames);
            falling.wait = falling.wait.saturating_sub(frames);
        }
    }

    fn play_frame(&mut self) {
        let Nes { keys, speeds, handling, .. } = &mut *self.clock;
        let buttons @ Buttons { held, new } = keys.poll(speeds, handling.das_cancel);
        if self.piece().is_none() {
            if self.clock.frame >= self.clock.spawn_frame {
                self.next_piece();
            }
            return;
        }
        if new.has(Action::Hold)
            && let Some(kind) = self.play.state.piece().and_then(|piece| self.play.hold(piece))
        {
            return self.spawn(kind);
        }
        self.clock.falling.frames = self.clock.falling.frames.saturating_add(1);
        if std::mem::take(&mut self.clock.falling.owes_drop) {
            self.lower(1, false);
        }
        if let Some(way) = held.direction().filter(|_| !held.has(Action::SoftDrop)) {
            let columns = self.clock.keys.columns(&self.clock.speeds, new.direction().is_some());
            if columns > 0 {
                let is_blocked = !self.shift(way, columns);
                self.clock.keys.end_shift(is_blocked);
            }
        }
        let slides = [Action::DasLeft, Action::DasRight].into_iter().filter(|&key| new.has(key));
        slides.filter_map(columns_of).for_each(|(way, columns)| _ = self.shift(way, columns));
        if let Some(turn) = TURN_KEYS.into_iter().find(|&key| new.has(key))
            && self.step(turn)
        {
            self.clock.keys.cut(&self.clock.speeds);
        }
        self.drop(buttons);
    }

    /// The last part of a frame, in which the piece may fall or lock.
    fn drop(&mut self, Buttons { held, new }: Buttons) {
        let has_hard_drop = self.play.state.rules.options().controls.hard_drop;
        if has_hard_drop && new.has(Action::SonicDrop) && self.lower(u32::MAX, true) {
            return self.clock.falling.restart();
        }
        if has_hard_drop && new.has(Action::HardDrop) && self.clock.frame >= self.clock.safe_frame {
            let landed = self.play.state.piece().map(|piece| self.play.state.hard_drop(piece));
            return self.lock(landed);
        }
        let (gravity, interval) = (self.gravity(), self.soft_drop_interval());
        let falling = &mut self.clock.falling;
        if falling.wait > 0 && !new.has(Action::SoftDrop) {
            falling.wait -= 1;
            return;
        }
        falling.wait = 0;
        let mut rows = 0;
        if !held.has(Action::SoftDrop) || held.direction().is_some() {
            if falling.soft_drop.take().is_some() {
                self.play.state.break_soft_drop();
            }
        } else if new.has(Action::SoftDrop) {
            falling.soft_drop = Some(0.0);
        } else {
            rows = falling.soft_drop_rows(interval);
        }
        let is_soft_step = rows > 0;
        rows = rows.max(gravity.map_or(0, |gravity| falling.gravity_rows(gravity)));
        if is_soft_step {
            falling.restart();
        }
        let is_dropping = falling.soft_drop.is_some();
        let lands = |run: &Self| {
            let state = &*run.play.state;
            is_dropping
                && state.rules.options().controls.soft_drop_locks
                && state.piece().is_some_and(|piece| state.field().is_grounded(piece))
        };
        if (rows > 0 && !self.lower(rows, is_soft_step)) || lands(self) {
            // The console scores one less than the soft steps, among which it counts a blocked one.
            let soft_rows = &mut self.play.state.soft_rows;
            *soft_rows = soft_rows.saturating_sub(u32::from(is_dropping && !is_soft_step));
            if self.clock.handling.safe_lock {
                self.clock.safe_frame = self.clock.frame + u64::from(FullHandling::SAFE_FRAMES);
            }
            self.lock(self.play.state.piece());
        }
    }

    /// The piece that the keys act on.
    fn piece(&self) -> Option<Piece> {
        self.play.state.piece().or(self.clock.buried.map(|kind| self.play.at_spawn(kind)))
    }

    /// The rows a frame that the piece falls by itself.
    fn gravity(&self) -> Option<f64> {
        let state = &*self.play.state;
        let gravity = state.rules.frame_timings().gravity(state.position.level(), self.clock.frame);
        gravity.filter(|&rows| rows > 0.0)
    }

    /// The frames for each row of a soft drop. With no gravity, a factor is of one row a second.
    fn soft_drop_interval(&self) -> f64 {
        let second = self.play.state.rules.options().timing.frame_rate.get();
        match self.clock.handling.soft_drop {
            SoftDrop::Factor(factor) => self.gravity().map_or(second, f64::recip) / factor.get(),
            SoftDrop::Interval(_) => self.clock.speeds.soft_drop,
        }
    }

    /// Shifts by so many `columns`, and returns whether nothing was in the way.
    fn shift(&mut self, way: Action, columns: u32) -> bool {
        let rows = f64::from(self.play.state.rules.options().visible_rows.get());
        let drops_first =
            self.clock.handling.drop_first && self.gravity().is_some_and(|gravity| gravity >= rows);
        (0..columns).all(|_| {
            if drops_first && self.lower(u32::MAX, false) {
                self.clock.falling.restart();
            }
            self.step(way)
        })
    }

    /// Moves the piece once, and returns whether it could. A buried piece that can is then in play.
    fn step(&mut self, action: Action) -> bool {
        let Some(piece) = self.piece() else { return false };
        if self.play.state.piece().is_some() {
            return self.play.step(piece, action).is_some();
        }
        let Some(moved) = self.play.state.step(piece, action) else { return false };
        self.clock.buried = None;
        self.play.report(Change::Spawn(moved.piece));
        true
    }

    /// Lowers the piece by up to `rows`, and returns whether it moved at all.
    fn lower(&mut self, rows: u32, is_soft_drop: bool) -> bool {
        let Some(piece) = self.play.state.piece() else { return self.step(Action::SoftDrop) };
        let rows = rows.min(self.play.state.field().room_below(piece));
        self.play.lower(piece, rows, is_soft_drop);
        rows > 0
    }

    /// Locks `piece`, and starts the delay before the next one. With none, the one that locks is
    /// buried, which ends the game.
    fn lock(&mut self, piece: Option<Piece>) {
        let Some(piece) = piece else {
            self.clock.buried = None;
            return self.play.block_out();
        };
        let now = self.clock.time;
        let lock = self.play.lock(piece, LockTiming { now, is_real_time: true });
        // The console's delay comes before its wait for the frames on which a clear is animated.
        let rules = &self.play.state.rules;
        let entry = now + entry_delay(rules, piece);
        let spawn = if lock.lines > 0 { clear_end(rules, entry) } else { entry };
        self.clock.spawn_frame = spawn.aligned(rules.frame()).whole(rules.frame());
        if self.clock.spawn_frame <= self.clock.frame && !self.play.state.position.is_over() {
            self.next_piece();
        }
    }

    fn next_piece(&mut self) {
        let kind = self.play.next_kind(self.clock.keys.read);
        self.spawn(kind);
    }

    fn spawn(&mut self, kind: KindId) {
        let initial_turn = self.clock.keys.read.initial_turns(&self.play.state.rules, kind).next();
        let piece = self.play.state.try_spawn(kind, initial_turn);
        self.clock.on_spawn(&self.play.state.rules, piece.unwrap_or(self.play.at_spawn(kind)));
        match piece {
            Some(piece) => self.play.report(Change::Spawn(piece)),
            None => self.clock.buried = Some(kind),
        }
    }
}
