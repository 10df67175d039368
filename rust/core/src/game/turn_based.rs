//! The calls of turn-based play. They take no time, skip every delay and ignore held keys.

use super::Game;
use super::clock::Clock;
use super::replay::Input;
use super::state::LockTiming;
use crate::board::{Action, Piece};
use crate::error::Result;
use crate::position::{IncomingAttack, Lock};
use crate::rules::{KindId, Rules};
use crate::time::Time;

/// A lock for which all the garbage that waits is ready.
struct ImmediateLock<'a, C>(&'a C);

impl<C: Clock> LockTiming for ImmediateLock<'_, C> {
    fn attack_multiplier(&self, rules: &Rules) -> f64 {
        self.0.attack_multiplier(rules)
    }

    fn admits(&self, _: Time) -> bool {
        true
    }

    fn on_garbage(&mut self, _: u32) {}
}

impl Game {
    /// Applies one input with no time passing, and returns whether it did anything.
    #[inline(always)]
    pub fn apply(&mut self, action: Action) -> bool {
        let Some(piece) = self.piece() else { return false };
        let acted = self.act(piece, action);
        if acted {
            self.record(Input::Apply(action));
        }
        acted
    }

    /// The placements of the piece in play, from where it is. With `hold`, those of the piece that
    /// holding would bring follow, if it is of another kind.
    pub fn placements(&self, hold: bool) -> Vec<Piece> {
        let mut placements = Vec::with_capacity(128);
        for start in self.playable().into_iter().take(1 + usize::from(hold)).flatten() {
            placements.extend(self.field().placements(start).iter());
        }
        placements
    }

    /// Locks `placement`, holding first if its kind is not the one in play. Refused if it cannot be
    /// reached with its spin.
    #[inline]
    pub fn place(&mut self, placement: Piece) -> Result<Lock> {
        self.check_placement(placement)?;
        Ok(self.place_unchecked(placement))
    }

    /// Refuses a `placement` that [`Game::place`] would.
    #[inline(always)]
    pub fn check_placement(&self, placement: Piece) -> Result<()> {
        self.position().check_placement(self.rules(), placement, Some(self.state.dealer.peek()))
    }

    /// Pushes `rows` of garbage in at once, with a gap in column `hole`, and lifts the piece if it
    /// must. Refuses a hole off the board, and more than [`IncomingAttack::MAX_ROWS`].
    pub fn add_garbage(&mut self, rows: u32, hole: u8) -> Result<()> {
        let garbage = IncomingAttack { rows, hole: Some(hole) };
        garbage.check(self.rules())?;
        if rows > 0 && !self.is_over() {
            self.record(Input::AddGarbage(rows, hole));
            let before = self.piece();
            self.state.raise(garbage);
            if let (Some(before), Some(after)) = (before, self.piece()) {
                self.clock.on_lift(after.y - before.y);
            }
        }
        Ok(())
    }

    /// Queues an attack of `rows`, which clears can cancel. Refuses more than
    /// [`IncomingAttack::MAX_ROWS`].
    pub fn receive(&mut self, rows: u32) -> Result<()> {
        let attack = IncomingAttack { rows, hole: None };
        attack.check(self.rules())?;
        if rows > 0 && !self.is_over() {
            self.record(Input::Receive(rows));
            self.state.receive(attack, self.clock.garbage_ready(self.rules()));
        }
        Ok(())
    }

    /// The piece in play, and the one that holding would bring if that is of another kind.
    #[inline]
    pub(crate) fn playable(&self) -> [Option<Piece>; 2] {
        self.position().playable(self.rules(), Some(self.state.dealer.peek()))
    }

    /// [`Game::place`] for one of [`Game::placements`].
    #[inline(always)]
    pub(crate) fn place_unchecked(&mut self, placement: Piece) -> Lock {
        self.record(Input::Place(placement));
        if let Some(other) = self.piece().filter(|piece| piece.kind != placement.kind) {
            self.hold(other);
        }
        self.lock(placement)
    }

    /// Brings in the next piece of the queue.
    #[inline(always)]
    fn next_piece(&mut self) {
        let kind = self.state.next_kind();
        self.spawn(kind);
    }

    #[inline(always)]
    pub(super) fn spawn(&mut self, kind: KindId) {
        if let Some(piece) = self.state.spawn(kind, None) {
            self.clock.on_spawn(&self.state.rules, piece);
        }
    }

    #[inline(always)]
    fn act(&mut self, piece: Piece, action: Action) -> bool {
        match action {
            Action::Hold => return self.hold(piece),
            Action::HardDrop => {
                let landed = self.state.hard_drop(piece);
                self.lock(landed);
            }
            Action::SoftDrop | Action::SonicDrop => {
                let Some(moved) = self.state.step(piece, action) else { return false };
                self.state.score_soft_drop((piece.y - moved.piece.y) as u32);
                self.clock.on_drop(moved.piece);
            }
            _ => {
                let Some(moved) = self.state.step(piece, action) else { return false };
                self.clock.on_steer(self.state.field(), piece, moved);
            }
        }
        true
    }

    #[inline(always)]
    fn hold(&mut self, piece: Piece) -> bool {
        let Some(kind) = self.state.hold(piece.kind) else { return false };
        self.spawn(kind);
        true
    }

    #[inline(always)]
    fn lock(&mut self, piece: Piece) -> Lock {
        let lock = self.state.lock(piece, ImmediateLock(&self.clock));
        self.clock.on_lock(&self.state.rules);
        if !self.is_over() {
            self.next_piece();
        }
        lock
    }
}
