//! What the training of a network needs to know of one move.

use super::learned::{MOST_FACTS, facts_of, reward};
use super::pace::Pace;
use super::{Bot, Plan};
use crate::cancel::Cancel;
use crate::error::{ErrorKind, Result};
use crate::game::{Game, TapRate};
use crate::geometry::STANDARD_WIDTH;
use crate::position::Stem;

/// A position as a network sees it, and what a search made of it.
pub struct Lesson {
    /// The facts of the position, and of its mirror image.
    pub facts: [[u16; MOST_FACTS]; 2],
    /// The bot's best few plans.
    pub plans: Vec<Plan>,
    /// What the first move of the first plan earns towards the bot's goal.
    pub reward: f32,
}

impl Bot<'_> {
    /// The lesson of `game`, whose player may be held to a `rate`. Refused unless it has a move on a
    /// standard board.
    pub fn study(
        &self,
        game: &Game,
        rate: Option<TapRate>,
        cancel: &mut Cancel<'_>,
    ) -> Result<Lesson> {
        let position = game.known_position();
        let mut plans = match rate {
            Some(rate) => self.analyse_in_time(game, rate, cancel)?.plans,
            None => self.analyse(&position, cancel)?.plans,
        };
        plans.truncate(8);
        if plans.is_empty() || game.rules().width() != STANDARD_WIDTH {
            return Err(
                ErrorKind::Invalid.because("a lesson needs a move on a board of ten columns")
            );
        }
        let pace = rate.and_then(|rate| Pace::of(game, rate));
        let facts = [facts_of(&position, pace), facts_of(&position.mirror()?, pace)];
        let (mut scratch, root) = (position.bare(), Stem::root(0, position, None));
        let child = root.child(0, &mut scratch, plans[0].moves[0], false, false);
        Ok(Lesson { facts, plans, reward: child.feature(reward(self.goal)).unwrap_or(0.0) })
    }
}
