//! The steps of a turn, each with the events that report it. Turn-based play and every clock are
//! made of these.

use super::clock::KeySet;
use super::event::{Change, Event};
use super::state::{LockTiming, State, Traffic};
use crate::board::{Action, Moved, Piece};
use crate::error::Result;
use crate::geometry::{Rotation, Turn};
use crate::position::{Lock, Reason};
use crate::rules::{KindId, Spin};
use crate::time::Time;

/// Hears what happens in a game. By default it ignores everything. Every clock is compiled again for
/// each type that implements this, so those should be few and not generic.
pub(crate) trait Listener {
    /// False if it ignores events, so that none need be kept for it.
    const HEARS_EVENTS: bool = true;

    /// Whether the event of a lock should tell of a finesse fault, which takes a search to find.
    #[inline(always)]
    fn minds_finesse(&self) -> bool {
        false
    }

    #[inline(always)]
    fn on_event(&mut self, _: Event) {}

    /// Sees the game just before `piece` locks at the time `now`.
    #[inline(always)]
    fn before_lock(&mut self, _: &State, _piece: Piece, _now: Time) {}

    /// A lock sends an attack of `rows`, which may be one of several.
    #[inline(always)]
    fn on_attack(&mut self, _rows: u64) {}

    /// A clock has made a step, in which at most two pieces lock. An error stops it.
    #[inline(always)]
    fn after_step(&mut self) -> Result<()> {
        Ok(())
    }
}

/// Hears nothing.
impl Listener for () {
    const HEARS_EVENTS: bool = false;
}

/// A game's state and who listens to it, at one moment.
pub(super) struct Play<'a, L> {
    pub state: &'a mut State,
    pub listener: &'a mut L,
    /// The time that events are given.
    pub time: Time,
}

impl<L: Listener> Play<'_, L> {
    /// Moves `piece`, the one in play, by a shift, a turn or a drop that does not lock.
    #[inline(always)]
    pub fn step(&mut self, piece: Piece, action: Action) -> Option<Moved> {
        let moved = self.state.step(piece, action)?;
        self.report(match moved.turned {
            Some(_) => Change::Rotate(moved.piece),
            None => Change::Move(moved.piece),
        });
        Some(moved)
    }

    /// Lowers `piece`, the one in play, by `rows`, for which it has room. A soft drop scores.
    #[inline]
    pub fn lower(&mut self, piece: Piece, rows: u32, is_soft_drop: bool) {
        if rows == 0 {
            return;
        }
        let lower = self.state.field().judged(Piece { y: piece.y - rows as i8, ..piece }, None);
        self.state.make(lower);
        if is_soft_drop {
            self.state.score_soft_drop(rows);
        }
        self.report(Change::Move(lower.piece));
    }

    /// Locks `piece`, which must fit, in place of the one in play.
    #[inline(always)]
    pub fn lock(&mut self, piece: Piece, timing: LockTiming) -> Lock {
        let piece = if timing.is_real_time { self.state.as_listed(piece) } else { piece };
        let is_finesse_fault = self.listener.minds_finesse()
            && self.state.presses.are_too_many(self.state.field(), piece);
        self.listener.before_lock(self.state, piece, timing.now);
        let mut entered = Vec::new();
        let lock = self.state.lock(piece, timing, |traffic| match traffic {
            Traffic::Entered(rows) if L::HEARS_EVENTS => entered.push(rows),
            Traffic::Entered(_) => {}
            Traffic::Sent(rows) => self.listener.on_attack(rows),
        });
        self.listener.on_event(Event {
            time: self.time,
            change: Change::Lock(lock),
            is_finesse_fault,
        });
        entered.into_iter().for_each(|rows| self.report(Change::Garbage(rows)));
        self.report_if_over();
        lock
    }

    /// Puts `piece` into hold if that is allowed, and returns the kind that is to spawn.
    #[inline(always)]
    pub fn hold(&mut self, piece: Piece) -> Option<KindId> {
        let kind = self.state.hold(piece.kind)?;
        self.report(Change::Hold(piece));
        Some(kind)
    }

    /// Holds `piece`, which begins a turn, if the rules have an initial hold and its key is among
    /// those that are `down`. Returns the kind that is then to spawn.
    pub fn initial_hold(&mut self, piece: Piece, down: KeySet) -> Option<KindId> {
        let is_wanted = self.state.rules.options().controls.initial_hold && down.has(Action::Hold);
        if is_wanted { self.hold(piece) } else { None }
    }

    /// Begins the next turn, and returns the kind that is to spawn after any initial hold.
    pub fn next_kind(&mut self, down: KeySet) -> KindId {
        let kind = self.state.next_kind();
        self.initial_hold(self.at_spawn(kind), down).unwrap_or(kind)
    }

    /// Puts a new piece in play, or else ends the game.
    #[inline(always)]
    pub fn spawn(&mut self, kind: KindId, initial_turn: Option<Turn>) -> Option<Piece> {
        let piece = self.state.try_spawn(kind, initial_turn);
        match piece {
            Some(piece) => self.report(Change::Spawn(piece)),
            None => self.block_out(),
        }
        piece
    }

    /// Ends the game, since a new piece has found no room.
    pub fn block_out(&mut self) {
        self.state.position.end(Some(Reason::BlockOut));
        self.report(Change::Over);
    }

    /// A new piece of `kind` where an empty board would have it. It may not fit.
    pub fn at_spawn(&self, kind: KindId) -> Piece {
        let (x, y) = self.state.rules.definition(kind).spawn;
        Piece { kind, spin: Spin::None, rotation: Rotation::Spawn, x, y }
    }

    #[inline(always)]
    pub fn report_if_over(&mut self) {
        if self.state.position.is_over() {
            self.report(Change::Over);
        }
    }

    #[inline(always)]
    pub fn report(&mut self, change: Change) {
        self.listener.on_event(Event { time: self.time, change, is_finesse_fault: false });
    }
}
