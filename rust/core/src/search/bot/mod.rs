//! A beam search over the known pieces.

mod beam;
mod budget;
mod expand;
mod node;
mod pace;
mod plans;
mod shape;
mod verdict;
mod weights;

use std::time::Instant;

use beam::{Beam, PART};
pub use budget::Budget;
use budget::Spending;
use expand::{Candidate, Expander};
use node::{Context, LOSS, Node};
use pace::Pace;
pub use plans::Plan;
use plans::Plans;
pub use verdict::Verdict;
pub use weights::Weights;

use crate::board::Piece;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::game::{Game, TapRate};
use crate::position::Position;

/// The bot's settings. By default it has the weights for attack, and tries 100,000 moves on one thread.
///
/// ```
/// use minokit::search::{Bot, Budget};
/// use minokit::{Cancel, Game, Rules, Setup};
///
/// let mut game = Game::new(Setup::new(Rules::preset("tetrio")?.clone(), 0_u64.into()));
/// let bot = Bot { budget: Budget::Nodes(2000), ..Bot::default() };
/// for _ in 0..100 {
///     let analysis = bot.analyse(&game.position().unwrap(), &mut Cancel::never())?;
///     game.place(analysis.plans[0].moves[0])?;
/// }
/// assert!(game.bare_position().lines() > 30);
/// # Ok::<(), minokit::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Bot {
    /// What it values.
    pub weights: Weights,
    /// How much it may search.
    pub budget: Budget,
    /// The most threads that it uses.
    pub threads: usize,
}

impl Default for Bot {
    fn default() -> Self {
        Self { weights: Weights::default(), budget: Budget::default(), threads: 1 }
    }
}

/// What a search found.
#[derive(Clone, Debug, Default)]
pub struct Analysis {
    /// A plan for each of the placements, best first.
    pub plans: Vec<Plan>,
    /// The number of moves that it tried.
    pub nodes: u64,
}

impl Bot {
    /// Ranks the placements of `position`. Fails only if `cancel` fires.
    pub fn analyse(&self, position: &Position, cancel: &mut Cancel<'_>) -> Result<Analysis> {
        self.rank(position, &position.placements(), None, cancel)
    }

    /// Ranks those placements of `game` that can be reached by tapping at `rate`, and plans within that limit.
    pub fn analyse_in_time(
        &self,
        game: &Game,
        rate: TapRate,
        cancel: &mut Cancel<'_>,
    ) -> Result<Analysis> {
        let Some(position) = game.position() else { return Ok(Analysis::default()) };
        let pace = Pace::new(game.rules(), rate, game.bare_position().level(), game.time());
        self.rank(&position, &game.placements_in_time(true, rate), pace, cancel)
    }

    /// Ranks `first_moves`, each of which must be of a kind that `position` can play, and fit.
    pub(crate) fn rank(
        &self,
        position: &Position,
        first_moves: &[Piece],
        pace: Option<Pace>,
        cancel: &mut Cancel<'_>,
    ) -> Result<Analysis> {
        let (rules, threads) = (&**position.rules(), self.threads.max(1));
        if first_moves.is_empty() {
            return Ok(Analysis::default());
        }
        let mut spending =
            Spending::new(self.budget, first_moves.len() as u64, rules.width() as u64, threads);
        let (context, root) = (&Context::new(position, &self.weights, pace), Node::new(position));
        // A line that fills an empty hold uses up one more of the known pieces.
        let fills_hold = rules.options().hold && root.position.held().is_none();
        let known = root.upcoming.queue().len() + usize::from(!fills_hold);
        let depth = spending.depth().min(known).max(1);

        let mut expander = Expander::new(context, first_moves.len());
        expander.expand(0, &root, first_moves);
        let (mut beam, mut candidates) = (Beam { nodes: vec![root] }, expander.best.candidates);
        let mut plans = Plans::new(first_moves);
        while !candidates.is_empty() {
            let began = Instant::now();
            candidates.sort_unstable_by(Candidate::order);
            plans.note_candidates(&candidates);
            let (levels, has_won) = (depth - plans.depth(), candidates[0].value > -LOSS / 2.0);
            let width = spending.width(levels);
            if width == 0 || has_won {
                break;
            }
            let chosen;
            (beam, chosen) = beam.advance(context, &candidates, width, cancel)?;
            plans.note_beam(chosen);
            // Some of the candidates will turn out to be the same position.
            let keep = PART + if levels == 1 { 0 } else { 3 * width / 2 };
            let found =
                beam.expand(context, keep, spending.deadline(began, levels), threads, cancel)?;
            spending.count(began, found.moves, found.positions);
            candidates = found.candidates;
        }
        Ok(Analysis { plans: plans.ranked(), nodes: spending.nodes })
    }
}
