//! The bot: a beam search over the known pieces, and then over some that may follow them.

mod beam;
mod best;
mod budget;
mod evaluated;
mod futures;
mod goal;
mod learned;
mod lesson;
mod pace;
mod plans;
mod steps;
mod valuation;
mod verdict;
mod weighed;
mod weights;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use beam::Search;
pub use budget::Budget;
pub use evaluated::Evaluate;
use evaluated::run_together;
pub use goal::Goal;
pub use learned::{FACTS, MOST_FACTS};
pub use lesson::Lesson;
use pace::Pace;
pub use plans::Plan;
use steps::Steps;
pub use verdict::Verdict;
pub use weights::{WEIGHTS, Weight, Weights};

use crate::board::Piece;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::game::{Game, TapRate};
use crate::memory::check_room;
use crate::pool::on_threads;
use crate::position::{Position, Positions};
use crate::time::Time;

/// The bot's settings. By default it plays to win a match, and tries 100,000 moves on one thread.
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
    /// What it plays for.
    pub goal: Goal,
    /// What it values, unless it has a `network` that suits the rules. They then only choose the moves
    /// that the network sees.
    pub weights: Weights,
    /// The file of a network that has learned the value of positions for the goal.
    pub network: Option<&'a [u8]>,
    /// KNOBS
    pub knobs: [f32; 12],
    /// If there is one, what values its moves in place of both.
    pub evaluation: Option<&'a dyn Evaluate>,
    /// How much it may search.
    pub budget: Budget,
    /// The most threads that it uses.
    pub threads: usize,
}

impl Default for Bot<'_> {
    fn default() -> Self {
        Self::playing_for(Goal::Versus)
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
    /// The bot with the weights and the network for `goal`.
    pub fn playing_for(goal: Goal) -> Self {
        let (weights, network) = (Weights::of(goal), goal.network());
        let knobs = [10.0, 5.0, 2.0, 2.0, 4.0, 20000.0, 0.4, 0.0, 0.0, 1.0, 0.0, 0.0];
        Self {
            goal,
            weights,
            network,
            knobs,
            evaluation: None,
            budget: Budget::default(),
            threads: 1,
        }
    }

    /// Ranks the placements of `position`. Fails only if `cancel` fires, or the evaluation fails.
    pub fn analyse(&self, position: &Position, cancel: &mut Cancel<'_>) -> Result<Analysis> {
        self.rank(position, position.placements(), cancel)
    }

    /// [`Bot::analyse`] in a match against `opponent`, at the moment when the piece locks. It expects
    /// to go on at the pace that it has had so far.
    pub fn analyse_against(
        &self,
        position: &Position,
        opponent: &Position,
        cancel: &mut Cancel<'_>,
    ) -> Result<Analysis> {
        let (time, pieces) = (position.time(), position.bare().pieces());
        let is_timed =
            position.has_delays() && time > Time::ZERO && pieces > 0 && self.knobs[9] > 0.0;
        let steps = Steps { pace: None, interval: is_timed.then(|| time.scaled(1, pieces)) };
        let position = &position.after(Time::ZERO)?;
        self.search(position, position.placements(), steps, Some(opponent), cancel)
    }

    /// Ranks those placements of `game` that can be reached by tapping at `rate`, and plans within that limit.
    pub fn analyse_in_time(
        &self,
        game: &Game,
        rate: TapRate,
        cancel: &mut Cancel<'_>,
    ) -> Result<Analysis> {
        let Some(position) = game.position() else { return Ok(Analysis::default()) };
        let steps = Steps { pace: Pace::of(game, rate), interval: None };
        self.search(&position, game.placements_in_time(true, rate), steps, None, cancel)
    }

    /// Ranks `first_moves`, each of which must be of a kind that `position` can play, and fit.
    pub(crate) fn rank(
        &self,
        position: &Position,
        first_moves: Vec<Piece>,
        cancel: &mut Cancel<'_>,
    ) -> Result<Analysis> {
        self.search(position, first_moves, Steps::default(), None, cancel)
    }

    fn search(
        &self,
        position: &Position,
        first_moves: Vec<Piece>,
        steps: Steps,
        opponent: Option<&Position>,
        cancel: &mut Cancel<'_>,
    ) -> Result<Analysis> {
        let rules = position.rules();
        let mut search = Search::new(self, (0, position.clone()), first_moves, steps);
        if let Some(evaluation) = self.evaluation {
            let mut model = Positions::new(rules.clone());
            (model.threads, model.clearances) =
                (self.threads, steps.pace.map(|pace| pace.clearances(rules)));
            run_together(std::slice::from_mut(&mut search), &model, evaluation, cancel)?;
        } else {
            search.run(rules, self, opponent, cancel)?;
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
            Search::new(self, (index, position), moves, Steps::default())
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
                        own.run(positions.rules(), &Bot { threads: 1, ..*self }, None, cancel)?;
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
