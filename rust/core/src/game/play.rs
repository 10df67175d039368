//! What inputs do to a game: moves, holds, locks, garbage and spawns. Timers are in `timers`.

use std::sync::Arc;

use super::attack::attacks;
use super::event::{Change, Event, Lock};
use super::falling::Falling;
use super::handling::Handling;
use super::state::{Phase, State};
use super::tally::Clear;
use crate::board::Board;
use crate::geometry::Rotation;
use crate::movement::Field;
use crate::piece::{Action, Piece};
use crate::rules::{KindId, ScoreSystem, Spin};
use crate::time::Time;

/// A game, borrowed for one call.
pub(super) struct Play<'a> {
    pub board: &'a mut Arc<Board>,
    pub state: &'a mut State,
    pub handling: &'a Handling,
    /// Where real-time play reports. Turn-based play has none, skips delays and ignores held keys.
    pub events: Option<&'a mut Vec<Event>>,
}

/// Where a new piece of `kind` appears, unturned, in a game in `state`; `None` is a block out.
#[inline(always)]
pub(super) fn spawn_place(field: Field<'_>, state: &State, kind: KindId) -> Option<Piece> {
    if field.rules.options().clutch && state.tally.combo > 0 {
        return (0..field.grid.height() as i8)
            .find_map(|lift| field.appear(kind, Rotation::Spawn, lift));
    }
    field.appear(kind, Rotation::Spawn, 0)
}

impl Play<'_> {
    /// Applies one input, and returns whether it did anything.
    #[inline(always)]
    pub fn act(&mut self, action: Action) -> bool {
        let Some(&Falling { piece, .. }) = self.state.falling() else { return false };
        match action {
            Action::Hold => self.hold(piece),
            Action::HardDrop => {
                let (rules, landed) = (self.board.rules(), self.board.field().dropped(piece));
                let points = u64::from(rules.options().score.hard_drop.get());
                self.state.tally.earn(rules.options(), points * (piece.y - landed.y) as u64);
                self.lock(landed);
                true
            }
            Action::SoftDrop | Action::SonicDrop => {
                let has_fallen = self.fall(action, true);
                if let (true, Phase::Falling(falling)) = (has_fallen, &mut self.state.phase) {
                    falling.fallen = Time::ZERO;
                }
                has_fallen
            }
            _ => self.steer(action),
        }
    }

    /// Shifts or turns the piece, and returns whether it could.
    #[inline(always)]
    pub fn steer(&mut self, action: Action) -> bool {
        let (field, Phase::Falling(falling)) = (self.board.field(), &mut self.state.phase) else {
            return false;
        };
        let Some(moved) = field.step(falling.piece, action) else { return false };
        falling.steer(field, moved);
        if moved.turned.is_some() {
            self.state.keys.cut(self.handling);
            self.report(Change::Rotate(moved.piece));
        } else {
            self.report(Change::Move(moved.piece));
        }
        true
    }

    /// Lowers the piece as `action` would, and returns whether it could. A `soft` drop scores.
    #[inline(always)]
    pub fn fall(&mut self, action: Action, soft: bool) -> bool {
        let (field, Phase::Falling(falling)) = (self.board.field(), &mut self.state.phase) else {
            return false;
        };
        let Some(moved) = field.step(falling.piece, action) else { return false };
        let (options, rows) = (field.rules.options(), (falling.piece.y - moved.piece.y) as u32);
        falling.go(moved);
        if soft && options.score.system == ScoreSystem::Guideline {
            self.state
                .tally
                .earn(options, u64::from(rows) * u64::from(options.score.soft_drop.get()));
        } else if soft {
            falling.soft_rows = falling.soft_rows.saturating_add(rows);
        }
        self.report(Change::Move(moved.piece));
        true
    }

    /// Puts `piece`, the one in play, into hold, and returns whether it could.
    pub fn hold(&mut self, piece: Piece) -> bool {
        if !self.board.rules().options().hold || self.state.has_held {
            return false;
        }
        self.report(Change::Hold(piece));
        self.state.has_held = true;
        let swapped = self.state.held.replace(piece.kind);
        let kind = swapped
            .unwrap_or_else(|| Arc::make_mut(&mut self.state.dealer).deal(self.board.rules()));
        self.spawn(kind);
        true
    }

    /// Locks `piece`, which must fit, in place of the one in play, and goes on to the next.
    #[inline(always)]
    pub fn lock(&mut self, piece: Piece) -> Lock {
        let cleared = Arc::make_mut(self.board).lock(piece);
        let (rules, state) = (&**self.board.rules(), &mut *self.state);
        let options = rules.options();
        let perfect = cleared.lines > 0 && self.board.grid().stack_height() == 0;
        let clear =
            Clear { lines: cleared.lines, spin: piece.spin, perfect, garbage: cleared.garbage };

        let opener = state.tally.pieces < options.garbage.opener.get().into();
        let chain_before = state.tally.back_to_back;
        let soft_rows = state.falling().map_or(0, |falling| falling.soft_rows);
        let score = state.tally.count_lock(options, clear, soft_rows);
        let (mut attack, mut sent) = (0_u64, 0_u64);
        for part in
            attacks(rules, state.now, clear, &state.tally, chain_before).into_iter().flatten()
        {
            attack = attack.saturating_add(part);
            sent = sent.saturating_add(state.incoming.cancel(rules, part, opener));
        }
        let lock = Lock {
            piece,
            lines: clear.lines,
            score,
            attack,
            sent,
            combo: state.tally.combo,
            back_to_back: state.tally.back_to_back,
            perfect_clear: perfect,
        };
        state.last_lock = Some(lock);
        state.has_held = false;
        state.keys.end_piece(rules);

        let is_hidden = (piece.y + piece.shape(rules).bottom) as u32 >= options.visible_rows.get();
        let ends = (options.lock_out && is_hidden && clear.lines == 0)
            || state.tally.has_reached_goal(options);
        self.report(Change::Lock(lock));
        if ends || (clear.lines == 0 && !self.admit_garbage()) {
            self.end();
        } else {
            match self
                .events
                .is_some()
                .then(|| self.delay_after(piece, clear.lines))
                .filter(|delay| !delay.is_due())
            {
                Some(delay) => self.state.phase = Phase::Waiting(delay),
                None => self.next_piece(),
            }
        }
        lock
    }

    /// Brings in the next piece of the queue.
    pub fn next_piece(&mut self) {
        let (rules, state) = (self.board.rules(), &mut *self.state);
        let options = rules.options();
        if state.tally.pieces > 0 {
            state.tally.count_entry(options);
        }
        let kind = Arc::make_mut(&mut state.dealer).deal(rules);
        let is_held = self.events.is_some()
            && options.controls.initial_hold
            && state.keys.is_down(Action::Hold);
        // The held piece never enters the board, so it is reported where an empty one would have it.
        let (x, y) = rules.definition(kind).spawn;
        if !(is_held
            && self.hold(Piece { kind, spin: Spin::None, rotation: Rotation::Spawn, x, y }))
        {
            self.spawn(kind);
        }
    }

    /// Pushes garbage in at once, and lifts the piece if it must.
    pub fn add_garbage(&mut self, rows: u32, hole: usize) {
        let overflows = Arc::make_mut(self.board).raise(rows.into(), hole);
        let field = self.board.field();
        if let (false, Phase::Falling(falling)) = (overflows, &mut self.state.phase) {
            let heights = falling.piece.y..field.grid.height() as i8 + 2;
            let Some(piece) =
                heights.map(|y| Piece { y, ..falling.piece }).find(|&piece| self.board.fits(piece))
            else {
                return self.end();
            };
            falling.lowest = falling.lowest.saturating_add(piece.y - falling.piece.y);
            falling.go(field.judged(piece, falling.turned));
        } else if overflows {
            self.end();
        }
    }

    fn spawn(&mut self, kind: KindId) {
        let (field, state) = (self.board.field(), &mut *self.state);
        let turns = self.events.is_some() && field.rules.options().controls.initial_turn;
        let turned = [Action::RotateCw, Action::RotateCcw, Action::Rotate180]
            .into_iter()
            .filter(|&action| turns && state.keys.is_down(action))
            .filter_map(Action::turn)
            .find(|&turn| !field.rules.definition(kind).tests(Rotation::Spawn, turn).is_empty())
            .and_then(|turn| field.appear(kind, Rotation::Spawn.turned(turn), 0));
        let Some(piece) = turned.or_else(|| spawn_place(field, state, kind)) else {
            return self.end();
        };
        state.phase = Phase::Falling(Falling::new(field, piece));
        state.keys.cut(self.handling);
        self.report(Change::Spawn(piece));
    }

    /// Lets in the garbage that is ready, and returns whether the board could hold it.
    #[inline]
    fn admit_garbage(&mut self) -> bool {
        if self.state.incoming.is_empty() {
            return true;
        }
        let cap = self.board.rules().options().garbage.cap.get();
        let mut room = if cap == 0 { u32::MAX } else { cap };
        let now = self.events.is_some().then_some(self.state.now);
        while let Some((rows, hole)) = self.state.incoming.take(self.board.rules(), now, room) {
            room -= rows;
            self.report(Change::Garbage(rows));
            if Arc::make_mut(self.board).raise(rows.into(), hole) {
                return false;
            }
        }
        true
    }

    /// The time from the lock of `piece`, which cleared `lines`, to the next piece.
    fn delay_after(&self, piece: Piece, lines: u32) -> Time {
        let (rules, now) = (self.board.rules(), self.state.now);
        let timing = &rules.options().timing;
        // A box of side 2 has no centre cell, and the NES counts its upper row.
        let row = piece.y + i8::from(rules.definition(piece.kind).size == 2);
        let entry = rules.time(timing.entry_delay.at(row.max(0) as u32));
        if lines == 0 {
            return entry;
        }
        let (end, period) = (now + rules.time(timing.clear_delay), rules.time(timing.clear_align));
        entry + if period.is_due() { end } else { end.aligned(period) } - now
    }

    fn end(&mut self) {
        self.state.phase = Phase::Over;
        self.report(Change::Over);
    }

    #[inline(always)]
    fn report(&mut self, change: Change) {
        if let Some(events) = &mut self.events {
            events.push(Event { time: self.state.now, change });
        }
    }
}
