//! A beam search over the known pieces.

mod beam;
mod best;
mod budget;
mod evaluated;
mod pace;
mod plans;
mod verdict;
mod weighed;
mod weights;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use beam::Search;
pub use budget::Budget;
pub use evaluated::Evaluate;
use evaluated::run_together;
use pace::Pace;
pub use plans::Plan;
pub use verdict::Verdict;
pub use weights::{WEIGHTS, Weight, Weights};

use crate::board::Piece;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::game::{Game, TapRate};
use crate::memory::check_room;
use crate::pool::on_threads;
use crate::position::{Position, Positions};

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
pub struct Bot<'a> {
    /// What it values.
    pub weights: Weights,
    /// If there is one, what values its moves in place of the weights.
    pub evaluation: Option<&'a dyn Evaluate>,
    /// How much it may search.
    pub budget: Budget,
    /// The most threads that it uses.
    pub threads: usize,
}

impl Default for Bot<'_> {
    fn default() -> Self {
        Self {
            weights: Weights::default(),
            evaluation: None,
            budget: Budget::default(),
            threads: 1,
        }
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

impl Bot<'_> {
    /// Ranks the placements of `position`. Fails only if `cancel` fires, or the evaluation fails.
    pub fn analyse(&self, position: &Position, cancel: &mut Cancel<'_>) -> Result<Analysis> {
        self.rank(position, position.placements(), None, cancel)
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
        self.rank(&position, game.placements_in_time(true, rate), pace, cancel)
    }

    /// Ranks `first_moves`, each of which must be of a kind that `position` can play, and fit.
    pub(crate) fn rank(
        &self,
        position: &Position,
        first_moves: Vec<Piece>,
        pace: Option<Pace>,
        cancel: &mut Cancel<'_>,
    ) -> Result<Analysis> {
        let rules = position.rules();
        let mut search = Search::new(self, (0, position.clone()), first_moves, pace);
        if let Some(evaluation) = self.evaluation {
            let mut model = Positions::new(rules.clone());
            (model.threads, model.clearances) =
                (self.threads, pace.map(|pace| pace.clearances(rules)));
            run_together(std::slice::from_mut(&mut search), &model, evaluation, cancel)?;
        } else {
            search.run(rules, &self.weights, self.threads, cancel)?;
        }
        Ok(search.analysis())
    }

    /// Ranks the `first_moves` of each of `positions`, on their threads, and returns the `summary` of
    /// each position, its first moves and its analysis. An evaluation sees the leaves of all at once.
    pub(crate) fn rank_all<T: Send>(
        &self,
        positions: &Positions,
        first_moves: impl Sync + Fn(&Position) -> Vec<Piece>,
        summary: impl Sync + Fn(&Position, &[Piece], Analysis) -> T,
        cancel: &mut Cancel<'_>,
    ) -> Result<Vec<T>> {
        let start = |index| {
            let (position, _) = positions.get(index);
            let moves = first_moves(&position);
            Search::new(self, (index, position), moves, None)
        };
        let mut searches = Vec::new();
        if let Some(evaluation) = self.evaluation {
            check_room(positions.len(), self.budget.bytes(), "searches")?;
            for index in 0..positions.len() {
                cancel.tick()?;
                searches.push(start(index));
            }
            run_together(&mut searches, positions, evaluation, cancel)?;
        }
        let taken = AtomicUsize::new(0);
        let shares = on_threads(positions.threads.min(positions.len()), cancel, |cancel| {
            let mut found = Vec::new();
            while let index = taken.fetch_add(1, Relaxed)
                && index < positions.len()
            {
                cancel.check()?;
                let mut own;
                let search = match searches.get(index) {
                    Some(ended) => ended,
                    None => {
                        own = start(index);
                        own.run(positions.rules(), &self.weights, 1, cancel)?;
                        &own
                    }
                };
                let (position, _) = positions.get(index);
                found.push((index, summary(&position, search.first_moves(), search.analysis())));
            }
            Ok(found)
        })?;
        let mut found: Vec<_> = shares.into_iter().flatten().collect();
        found.sort_unstable_by_key(|(index, _)| *index);
        Ok(found.into_iter().map(|(_, summary)| summary).collect())
    }
}
