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
use crate::pool::in_order;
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
    /// What it values, unless it has a `network` that suits the rules. They then choose the moves
    /// that the network sees, and have a small say in their values.
    pub weights: Weights,
    /// The file of a network that has learned the value of positions for the goal.
    pub network: Option<&'a [u8]>,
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
        Self { goal, weights, network, evaluation: None, budget: Budget::default(), threads: 1 }
    }

    /// Ranks the placements of `position`. Fails only if `cancel` fires, or the evaluation fails.
    pub fn analyse(&self, position: &Position, cancel: &mut Cancel<'_>) -> Result<Analysis> {
        self.rank(position, position.placements(), cancel)
    }

    /// [`Bot::analyse`] in a match, at the moment when the piece locks. It expects to go on at the pace
    /// that it has had so far, so it knows after which move each waiting attack can enter.
    pub fn analyse_in_match(
        &self,
        position: &Position,
        cancel: &mut Cancel<'_>,
    ) -> Result<Analysis> {
        let (time, pieces) = (position.time(), position.bare().pieces());
        if !position.has_delays() || time == Time::ZERO || pieces == 0 {
            return self.analyse(position, cancel);
        }
        let steps = Steps { pace: None, interval: Some(time.scaled(1, pieces)) };
        self.search(&position.after(Time::ZERO)?, position.placements(), steps, cancel)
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
        self.search(&position, game.placements_in_time(true, rate), steps, cancel)
    }

    /// Ranks `first_moves`, each of which must be of a kind that `position` can play, and fit.
    pub(crate) fn rank(
        &self,
        position: &Position,
        first_moves: Vec<Piece>,
        cancel: &mut Cancel<'_>,
    ) -> Result<Analysis> {
        self.search(position, first_moves, Steps::default(), cancel)
    }

    fn search(
        &self,
        position: &Position,
        first_moves: Vec<Piece>,
        steps: Steps,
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
            search.run(rules, self, cancel)?;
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
        in_order(positions.threads, positions.len(), cancel, |index, cancel| {
            let mut own;
            let search = match searches.get(index) {
                Some(ended) => ended,
                None => {
                    own = start(index);
                    own.run(positions.rules(), &Bot { threads: 1, ..*self }, cancel)?;
                    &own
                }
            };
            Ok(summary(&positions.get(index).0, search.first_moves(), search.analysis()))
        })
    }
}
