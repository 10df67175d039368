//! What keys and steps do to the game under TETR.IO's clock.

use super::Tetrio;
use crate::board::{Action, Piece};
use crate::game::clock::{Clock, KeySet, columns_of, spawn_time};
use crate::game::play::{Listener, Play};
use crate::game::state::{LockTiming, State};
use crate::geometry::Rotation;
use crate::rules::{GarbageEntry, KindId, SoftDrop};
use crate::time::Time;

/// A game and its clock, borrowed for one call.
pub(super) struct Run<'a, L> {
    pub clock: &'a mut Tetrio,
    pub play: Play<'a, L>,
}

impl<'a, L: Listener> Run<'a, L> {
    pub fn new(clock: &'a mut Tetrio, state: &'a mut State, listener: &'a mut L) -> Self {
        Self { play: Play { state, listener, time: clock.time }, clock }
    }

    /// Acts on a key that has gone down.
    pub fn act(&mut self, action: Action) {
        let Some(piece) = self.play.state.piece() else { return };
        let has_hard_drop = self.play.state.rules.options().controls.hard_drop;
        match (action, columns_of(action)) {
            (_, Some((way, columns))) => self.shift(way, columns),
            (Action::Hold, _) => _ = self.hold(piece),
            (Action::HardDrop, _) if has_hard_drop && self.clock.keys.safe_steps == 0 => {
                let landed = self.play.state.hard_drop(piece);
                self.lock(landed);
            }
            (Action::SonicDrop, _) if has_hard_drop => _ = self.sink(piece, f64::INFINITY, true),
            (Action::HardDrop | Action::SonicDrop | Action::SoftDrop, _) => {}
            _ => self.turn(piece, action),
        }
    }

    /// Shifts the piece in play by up to so many `columns`, one at a time.
    #[inline]
    pub fn shift(&mut self, way: Action, columns: u32) {
        for _ in 0..columns {
            let Some(piece) = self.play.state.piece() else { return };
            self.clock.keys.blocked = self.play.step(piece, way).is_none();
            if self.clock.keys.blocked {
                return;
            }
            self.clock.falling.count_move();
            self.slam();
            self.clock.falling.restart_timer(&self.play.state.rules);
        }
    }

    /// Sinks `piece`, the one in play, by `distance`. Returns whether the ground stopped it.
    #[inline]
    pub fn sink(&mut self, piece: Piece, distance: f64, is_soft_drop: bool) -> bool {
        let field = self.play.state.field();
        let is_grounded = field.is_grounded(piece);
        if !is_grounded && self.clock.falling.drift(field.rules, distance) {
            return false;
        }
        let room = if is_grounded { 0 } else { field.room_below(piece) };
        let (rows, is_stopped) = self.clock.falling.sink(field.rules, distance, room);
        self.play.lower(piece, rows, is_soft_drop);
        is_stopped
    }

    /// The rows that gravity gives in this frame.
    #[inline(always)]
    pub fn gravity(&mut self) -> f64 {
        self.clock.gravity(&self.play.state.rules, self.play.state.position.level())
    }

    /// Locks `piece`, and brings the next one unless the rules have a delay.
    pub fn lock(&mut self, piece: Piece) {
        let rising = self.play.state.garbage.rising_rows();
        let lock = self.play.lock(piece, LockTiming { now: self.clock.time, is_real_time: true });
        let (state, start) = (&*self.play.state, self.clock.frame_start(&self.play.state.rules));
        let (rules, garbage) = (&*state.rules, &state.rules.options().garbage);
        let frame_that_reaches =
            |time: Time| time.aligned(rules.frame()).whole(rules.frame()).saturating_sub(1);
        if garbage.entry == GarbageEntry::Continuous
            && (lock.lines > 0 || state.garbage.rising_rows() > rising)
        {
            let pause = if lock.lines > 0 { garbage.clear_pause } else { garbage.row_delay };
            self.clock.rise_frame =
                self.clock.rise_frame.max(frame_that_reaches(start + rules.time(pause)));
        }
        let spawn = spawn_time(rules, self.play.time, piece, lock.lines);
        if !(spawn - self.play.time).is_due() {
            self.clock.spawn_frame = frame_that_reaches(spawn);
        } else if !state.position.is_over() {
            self.next_piece();
        }
    }

    /// Brings in the next piece of the queue. An initial hold comes only once that has spawned.
    pub fn next_piece(&mut self) {
        let kind = self.play.state.next_kind();
        self.spawn(kind, self.clock.keys.down);
    }

    /// Makes the drops that come with a spawn, if they are still to be made.
    #[inline]
    pub fn finish_spawn(&mut self) {
        if std::mem::take(&mut self.clock.falling.owes_drop) {
            if self.play.state.rules.options().timing.spawn_drop
                && let Some(piece) = self.play.state.piece()
            {
                self.sink(piece, 1.0, false);
            }
            self.slam();
        }
    }

    fn turn(&mut self, piece: Piece, action: Action) {
        if let Some(moved) = self.play.step(piece, action) {
            self.clock.on_steer(self.play.state.field(), piece, moved);
        }
    }

    fn hold(&mut self, piece: Piece) -> bool {
        self.play.hold(piece).map(|kind| self.spawn(kind, KeySet::default())).is_some()
    }

    /// Brings in a piece of `kind`, which the keys that are `down` may hold at once.
    fn spawn(&mut self, kind: KindId, down: KeySet) {
        let Some(piece) = self.play.spawn(kind, None) else { return };
        self.clock.on_spawn(&self.play.state.rules, piece);
        if let Some(kind) = self.play.initial_hold(piece, down) {
            return self.spawn(kind, KeySet::default());
        }
        // The held turns add up to one, which may kick.
        let turns = self.clock.keys.down.initial_turns(&self.play.state.rules, kind);
        match turns.fold(Rotation::Spawn, Rotation::turned) {
            Rotation::Spawn => {}
            Rotation::Right => self.turn(piece, Action::RotateCw),
            Rotation::Reverse => self.turn(piece, Action::Rotate180),
            Rotation::Left => self.turn(piece, Action::RotateCcw),
        }
        self.finish_spawn();
    }

    /// Puts the piece on the ground at once, if it falls so fast that it may not skip a gap.
    fn slam(&mut self) {
        let gravity = self.gravity();
        let (options, Tetrio { handling, keys, .. }) =
            (self.play.state.rules.options(), &*self.clock);
        let rows = f64::from(options.visible_rows.get());
        let is_heavy = options.timing.gravity_first && gravity >= rows;
        let is_soft_drop = keys.down.has(Action::SoftDrop);
        let speed = match handling.soft_drop {
            SoftDrop::Factor(factor) => gravity * factor.get(),
            SoftDrop::Interval(_) => self.clock.soft_drop_rows(),
        };
        if (is_heavy || (is_soft_drop && handling.drop_first && speed >= rows))
            && let Some(piece) = self.play.state.piece()
        {
            self.sink(piece, f64::INFINITY, is_soft_drop);
        }
    }
}
