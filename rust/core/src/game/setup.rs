//! What a game starts from.

use std::sync::Arc;

use super::edition::Edition;
use super::handling::{FullHandling, Handling};
use super::random::Seed;
use crate::board::Board;
use crate::position::Position;
use crate::rules::{KindId, Rules};
use crate::time::Time;

/// All that a game starts from.
#[derive(Clone, Debug)]
pub struct Setup {
    /// Where it stands at first, and with that its rules.
    pub origin: Origin,
    /// The seed of the pieces and of the holes in garbage.
    pub seed: Seed,
    /// The player's settings.
    pub handling: FullHandling,
    pub(crate) edition: Edition,
    /// Whether the game begins with its clock [scripted](super::ClockMode::Scripted).
    pub(crate) is_scripted: bool,
}

/// Where a game stands at first.
#[derive(Clone, Debug)]
pub enum Origin {
    /// At its beginning.
    Board {
        /// The board, with its colours. The seed draws the holes of its unknown rows.
        board: Box<Board>,
        /// Kinds of the board's rules, dealt before the randomizer's.
        queue: Arc<[KindId]>,
        /// A kind of the board's rules that starts in hold.
        held: Option<KindId>,
    },
    /// In mid-play. What the position does not know comes from the seed: first the rest of its bag.
    Position(Position),
}

impl Setup {
    /// A new game on an empty board, with the handling that `rules` give.
    pub fn new(rules: Arc<Rules>, seed: Seed) -> Self {
        let board = Box::new(Board::new(rules));
        Self::at(Origin::Board { board, queue: Arc::default(), held: None }, seed)
    }

    /// A game from `origin`, with the handling that its rules give.
    pub fn at(origin: Origin, seed: Seed) -> Self {
        Self {
            handling: Handling::default().under(origin.rules()),
            origin,
            seed,
            edition: Edition::default(),
            is_scripted: false,
        }
    }
}

/// A stored replay equals a new recording of the same game, so the edition is not compared.
impl PartialEq for Setup {
    fn eq(&self, other: &Self) -> bool {
        (&self.origin, self.seed, self.handling) == (&other.origin, other.seed, other.handling)
            && self.is_scripted == other.is_scripted
    }
}

impl Origin {
    /// The rules.
    pub fn rules(&self) -> &Arc<Rules> {
        match self {
            Self::Board { board, .. } => board.rules(),
            Self::Position(position) => position.rules(),
        }
    }

    /// What the game's clock reads at first.
    pub fn time(&self) -> Time {
        if let Self::Position(position) = self { position.time() } else { Time::ZERO }
    }
}

/// Positions that are equal may still earn different points, so this compares all their parts.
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
