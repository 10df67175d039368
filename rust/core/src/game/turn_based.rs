//! The calls of turn-based play. They take no time, skip every delay and ignore held keys.

use super::Game;
use super::clock::Clock;
use super::finesse::Presses;
use super::play::{Listener, Play};
use super::replay::Input;
use super::state::LockTiming;
use crate::board::{Action, Piece};
use crate::error::Result;
use crate::position::Lock;
use crate::rules::KindId;

impl Game {
    /// Applies one input with no time passing, and returns whether it did anything.
    #[inline(always)]
    pub fn apply(&mut self, action: Action) -> bool {
        self.apply_for(action, &mut ())
    }

    /// The placements of the piece in play, from where it is. With `hold`, those of the piece that
    /// holding would bring follow, if the player can see it and it is of another kind.
    pub fn placements(&self, hold: bool) -> Vec<Piece> {
        let mut placements = Vec::with_capacity(128);
        for start in self.playable().into_iter().take(1 + usize::from(hold)).flatten() {
            self.field().with_placements(start, |found| found.append_to(&mut placements));
        }
        placements
    }

    /// Locks `placement`, holding first if its kind is not the one in play. Refused if it cannot be
    /// reached with its spin.
    #[inline(always)]
    pub fn place(&mut self, placement: Piece) -> Result<Lock> {
        self.check_placement(placement)?;
        Ok(self.place_unchecked(placement))
    }

    /// Refuses a `placement` that [`Game::place`] would.
    #[inline(always)]
    pub fn check_placement(&self, placement: Piece) -> Result<()> {
        let hidden = self.state.edition.places_hidden_piece.then(|| self.state.dealer.peek());
        let next = self.previews().first().copied().or(hidden);
        self.bare_position().check_placement(self.rules(), placement, next)
    }

    /// The piece in play, and the one that holding would bring if that is seen and of another kind.
    #[inline(always)]
    pub(crate) fn playable(&self) -> [Option<Piece>; 2] {
        self.bare_position().playable(self.rules(), self.previews().first().copied())
    }

    /// [`Game::place`] for one of [`Game::placements`].
    #[inline(always)]
    pub(crate) fn place_unchecked(&mut self, placement: Piece) -> Lock {
        self.place_for(placement, &mut ())
    }

    /// [`Game::apply`], which tells `listener` what happens.
    #[inline(always)]
    pub(super) fn apply_for(&mut self, action: Action, listener: &mut impl Listener) -> bool {
        let Some(piece) = self.piece() else { return false };
        let acted = self.act(piece, action, listener);
        if acted {
            self.state.presses.count(action);
            self.record(Input::Apply(action));
        }
        acted
    }

    /// [`Game::place_unchecked`], which tells `listener` what happens.
    #[inline(always)]
    pub(super) fn place_for(&mut self, placement: Piece, listener: &mut impl Listener) -> Lock {
        self.record(Input::Place(placement));
        self.state.presses = Presses::default();
        if let Some(other) = self.piece().filter(|piece| piece.kind != placement.kind) {
            self.hold(other, listener);
        }
        self.lock(placement, listener)
    }

    #[inline(always)]
    pub(super) fn play<'a, L>(&'a mut self, listener: &'a mut L) -> Play<'a, L> {
        Play { time: self.clock.now(), state: &mut self.state, listener }
    }

    #[inline(always)]
    pub(super) fn spawn(&mut self, kind: KindId, listener: &mut impl Listener) {
        if let Some(piece) = self.play(listener).spawn(kind, None) {
            self.clock.on_spawn(&self.state.rules, piece);
        }
    }

    #[inline(always)]
    pub(super) fn act(
        &mut self,
        piece: Piece,
        action: Action,
        listener: &mut impl Listener,
    ) -> bool {
        match action {
            Action::Hold => return self.hold(piece, listener),
            Action::HardDrop => {
                let landed = self.state.hard_drop(piece);
                self.lock(self.state.as_listed(landed), listener);
            }
            Action::SoftDrop | Action::SonicDrop => {
                let Some(moved) = self.play(listener).step(piece, action) else { return false };
                self.state.score_soft_drop((piece.y - moved.piece.y) as u32);
                self.clock.on_drop(piece, moved.piece);
            }
            _ => {
                let Some(moved) = self.play(listener).step(piece, action) else { return false };
                self.clock.on_steer(self.state.field(), piece, moved);
            }
        }
        true
    }

    #[inline(always)]
    fn hold(&mut self, piece: Piece, listener: &mut impl Listener) -> bool {
        let Some(kind) = self.play(listener).hold(piece) else { return false };
        self.spawn(kind, listener);
        true
    }

    #[inline(always)]
    fn lock(&mut self, piece: Piece, listener: &mut impl Listener) -> Lock {
        let timing = LockTiming { now: self.clock.now(), is_real_time: false };
        let lock = self.play(listener).lock(piece, timing);
        self.clock.on_lock();
        if !self.is_over() {
            let kind = self.state.next_kind();
            self.spawn(kind, listener);
        }
        lock
    }
}
