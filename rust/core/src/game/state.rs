//! All of a game that changes, apart from its board.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::dealer::Dealer;
use super::event::Lock;
use super::falling::Falling;
use super::handling::Handling;
use super::incoming::Incoming;
use super::keys::Keys;
use super::random::Seed;
use super::tally::Tally;
use crate::board::Board;
use crate::piece::Piece;
use crate::rules::{KindId, Rules};
use crate::time::Time;

/// Where a game stands.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Phase {
    Falling(Falling),
    /// Between pieces, with this long to go.
    Waiting(Time),
    Over,
}

/// Pickles store this under its field names, and those of the types in it: a new field needs a
/// `#[serde(default)]`, and any other change a new version of the format.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[repr(C)] // What every move reads comes first, in few cache lines.
pub(crate) struct State {
    pub(super) phase: Phase,
    pub(super) dealer: Arc<Dealer>,
    pub(super) held: Option<KindId>,
    /// Whether the piece in play came by holding.
    pub(super) has_held: bool,
    pub(super) tally: Tally,
    pub(super) keys: Keys,
    pub(super) incoming: Incoming,
    pub(super) last_lock: Option<Lock>,
    /// The sum of the time passed in.
    pub(super) clock: Time,
    /// The time that the timers have reached: within [`Time::SLACK`] of `clock` between calls.
    pub(super) now: Time,
}

impl State {
    /// That of a game whose first piece is still to come.
    pub(super) fn new(
        rules: &Rules,
        seed: Seed,
        handling: &Handling,
        dealer: Arc<Dealer>,
        held: Option<KindId>,
    ) -> Self {
        Self {
            phase: Phase::Over,
            dealer,
            held,
            has_held: false,
            tally: Tally::new(rules.options()),
            incoming: Incoming::new(rules, seed),
            last_lock: None,
            keys: Keys::new(handling),
            clock: Time::ZERO,
            now: Time::ZERO,
        }
    }

    #[inline]
    pub(super) fn falling(&self) -> Option<&Falling> {
        match &self.phase {
            Phase::Falling(falling) => Some(falling),
            _ => None,
        }
    }

    /// Whether a state read from outside can be played on `board` with no panic.
    pub(super) fn is_valid(&self, board: &Board) -> bool {
        let rules = board.rules();
        let empty = Board::new(rules.clone());
        let fits = |board: &Board, piece: Piece| rules.has(piece.kind) && board.fits(piece);
        self.dealer.is_valid(rules)
            && self.incoming.is_valid(rules)
            && self.held.is_none_or(|kind| rules.has(kind))
            && self.falling().is_none_or(|falling| fits(board, falling.piece))
            && self.last_lock.is_none_or(|lock| fits(&empty, lock.piece))
            && (Time::ZERO..=Time::MAX).contains(&self.clock)
            && (self.clock..=self.clock + Time::SLACK).contains(&self.now)
    }
}
