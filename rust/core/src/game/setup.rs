//! What a game starts from.

use std::sync::Arc;

use super::handling::Handling;
use super::random::Seed;
use crate::board::Board;
use crate::position::PlayerView;
use crate::rules::{KindId, Rules};
use crate::time::Time;

/// All that a game starts from.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    /// Where it stands at first, and with that its rules.
    pub origin: Origin,
    /// The seed of the pieces and of the holes in garbage.
    pub seed: Seed,
    /// The player's settings.
    pub handling: Handling,
}

/// Where a game stands at first.
#[derive(Clone, Debug)]
pub enum Origin {
    /// At its beginning.
    Board {
        /// The board, with its colours.
        board: Box<Board>,
        /// Kinds of the board's rules, dealt before the randomizer's.
        queue: Arc<[KindId]>,
        /// A kind of the board's rules that starts in hold.
        held: Option<KindId>,
    },
    /// In mid-play. What the view does not know comes from the seed: first the rest of its bag.
    Position(PlayerView),
}

impl Setup {
    /// A new game on an empty board, with the handling that `rules` give.
    pub fn new(rules: Arc<Rules>, seed: Seed) -> Self {
        let board = Box::new(Board::new(rules));
        Self::at(Origin::Board { board, queue: Arc::default(), held: None }, seed)
    }

    /// A game from `origin`, with the handling that its rules give.
    pub fn at(origin: Origin, seed: Seed) -> Self {
        Self { handling: Handling::of(origin.rules()), origin, seed }
    }
}

impl Origin {
    /// The rules.
    pub fn rules(&self) -> &Arc<Rules> {
        match self {
            Self::Board { board, .. } => board.rules(),
            Self::Position(view) => view.rules(),
        }
    }

    /// What the game's clock reads at first.
    pub fn time(&self) -> Time {
        if let Self::Position(view) = self { view.time() } else { Time::ZERO }
    }
}

/// Views that are equal may still earn different points, so this compares all their parts.
impl PartialEq for Origin {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Position(ours), Self::Position(theirs)) => ours.to_parts() == theirs.to_parts(),
            (Self::Board { board, queue, held }, Self::Board { board: b, queue: q, held: h }) => {
                (board, queue, held) == (b, q, h)
            }
            _ => false,
        }
    }
}
