//! Two games that attack each other.

use super::Game;
use crate::board::Piece;
use crate::error::Result;
use crate::position::{IncomingAttack, Lock};

/// Two games, in which both players place a piece at the same moment and then receive each other's
/// attack.
///
/// ```
/// use minokit::{Game, Match, Rules, Setup};
///
/// let game = Game::new(Setup::new(Rules::preset("tetrio")?.clone(), 1_u64.into()));
/// let mut duel = Match::new([game.clone(), game]);
/// while !duel.is_over() {
///     let [first, second] = duel.games().each_ref().map(|game| game.placements(false));
///     let lowest = first.into_iter().min_by_key(|piece| piece.y).unwrap();
///     let highest = second.into_iter().max_by_key(|piece| piece.y).unwrap();
///     duel.place([lowest, highest])?;
/// }
/// assert_eq!(duel.winner(), Some(0));
/// # Ok::<(), minokit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match {
    games: [Game; 2],
}

impl Game {
    /// Queues the rows that an opponent has `sent`.
    pub(crate) fn take_attack(&mut self, sent: u64) {
        self.receive(sent.min(IncomingAttack::MAX_ROWS.into()) as u32, None)
            .expect("the rows are in range");
    }
}

impl Match {
    /// A match between `games`, from where they stand.
    pub fn new(games: [Game; 2]) -> Self {
        Self { games }
    }

    /// The two games.
    pub fn games(&self) -> &[Game; 2] {
        &self.games
    }

    /// Whether either game has ended.
    pub fn is_over(&self) -> bool {
        self.games.iter().any(Game::is_over)
    }

    /// The index of the game that goes on after the other has ended.
    pub fn winner(&self) -> Option<usize> {
        self.games.iter().position(|game| !game.is_over()).filter(|_| self.is_over())
    }

    /// Plays one placement in each game, and exchanges their attacks. If either is refused, neither
    /// is played.
    pub fn place(&mut self, placements: [Piece; 2]) -> Result<[Lock; 2]> {
        self.games
            .iter()
            .zip(placements)
            .try_for_each(|(game, piece)| game.check_placement(piece))?;
        let locks = [0, 1].map(|side| self.games[side].place_unchecked(placements[side]));
        for (game, lock) in self.games.iter_mut().rev().zip(&locks) {
            game.take_attack(lock.sent);
        }
        Ok(locks)
    }
}
