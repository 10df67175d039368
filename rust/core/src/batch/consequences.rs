//! What each placement would do, as far as its player can tell.

use super::afterstates::Parent;
use crate::board::Piece;
use crate::game::Game;
use crate::position::{BarePosition, Lock, Upcoming, WaitingAttack};
use crate::rules::Rules;

/// The results of a placement that has not been played.
#[derive(Clone, Copy)]
pub(super) struct Consequences {
    pub lock: Lock,
    /// The rows of garbage that enter.
    pub entering: u32,
    pub is_over: bool,
}

/// A parent's position and what is known to come, on which its placements are tried.
pub(super) struct Trials<'a> {
    rules: &'a Rules,
    parent: Parent<'a>,
    attacks: Vec<WaitingAttack>,
}

impl<'a> Trials<'a> {
    #[inline]
    pub fn new(rules: &'a Rules, parent: Parent<'a>) -> Self {
        let attacks = match parent {
            Parent::Game(game) if game.bare_position().incoming() > 0 => game.attacks().collect(),
            _ => Vec::new(),
        };
        Self { rules, parent, attacks }
    }

    /// See [`BarePosition::quiet_rows`]. A soft drop that scores at the lock is lost by holding, so
    /// after one there are none.
    #[inline]
    pub fn quiet_rows(&self) -> u32 {
        match self.parent {
            Parent::Game(game) if game.state.soft_rows > 0 => 0,
            Parent::Game(game) => game.bare_position().quiet_rows(self.rules),
            Parent::Board(grid, _) => {
                BarePosition::on_grid(self.rules, *grid, None).quiet_rows(self.rules)
            }
        }
    }

    /// Tries one of the parent's placements. The position after it is put in `after`.
    #[inline(never)]
    pub fn play(&self, piece: Piece, after: &mut BarePosition) -> Consequences {
        let mut upcoming = match self.parent {
            Parent::Game(game) => {
                *after = *game.bare_position();
                Upcoming::now(game.previews(), &self.attacks, game.attack_multiplier())
            }
            Parent::Board(grid, _) => {
                *after = BarePosition::on_grid(self.rules, *grid, None);
                Upcoming::NOTHING
            }
        };
        let mut lock = after.play_unchecked(self.rules, piece, &mut upcoming);
        if let Parent::Game(game) = self.parent {
            lock.score = points_in(game, lock);
        }
        Consequences { lock, entering: upcoming.entered(), is_over: after.is_over() }
    }
}

/// The points of a position's `lock` in its `game`, which also has a score and may have a soft drop.
#[inline]
fn points_in(game: &Game, lock: Lock) -> u64 {
    match game.state.soft_rows {
        0 => game.state.within_limit(lock.score),
        _ => game.clone().place_unchecked(lock.piece).score,
    }
}
