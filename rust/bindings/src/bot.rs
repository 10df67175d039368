//! The native half of the bot in `minokit.search`, which checks the numbers first.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use minokit::search::{Analysis, Bot, Budget, Evaluate, FACTS, Goal, MOST_FACTS, WEIGHTS};
use minokit::{Cancel, ErrorKind, Named};
use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyList, PyTuple};

use crate::arguments::Any;
use crate::errors::{OrRaise, interruptibly};
use crate::game::Game;
use crate::piece::Piece;
use crate::position::Position;
use crate::positions::Positions;
use crate::rules::Rules;

/// The bot's settings, as `minokit.search` has checked them.
#[derive(FromPyObject)]
pub struct Settings {
    goal: Option<String>,
    /// The weights that differ from the goal's. If any list is given, the goal's network is not used.
    weights: Option<Vec<(String, f32)>>,
    nodes: Option<u64>,
    ms: Option<f64>,
    threads: usize,
    evaluate: Option<Py<PyAny>>,
    /// The file of a network that is being trained.
    network: Option<PyBackedBytes>,
}

/// A Python function that is given `_Positions`, and returns an array of `float64`.
#[derive(Debug)]
struct Evaluation<'a> {
    function: &'a Py<PyAny>,
    rules: &'a Py<Rules>,
    /// What it raised, which ended the search.
    raised: OnceLock<PyErr>,
}

impl Evaluate for Evaluation<'_> {
    fn evaluate(&self, leaves: &Arc<minokit::Positions>) -> minokit::Result<Vec<f64>> {
        let call = |py: Python<'_>| {
            let rules = self.rules.clone_ref(py);
            let values =
                self.function.bind(py).call1((Positions { core: leaves.clone(), rules },))?;
            Ok(values.extract::<PyReadonlyArray1<'_, f64>>()?.as_slice()?.to_vec())
        };
        let values = Python::try_attach(call)
            .and_then(|outcome: PyResult<_>| outcome.map_err(|error| self.raised.set(error)).ok());
        values.ok_or_else(|| ErrorKind::Cancelled.because("the evaluation was stopped"))
    }
}

/// The bot with these `settings`, but for any function that evaluates and any network of their own.
pub fn bot(rules: &minokit::Rules, settings: &Settings) -> PyResult<Bot<'static>> {
    let Settings { goal, weights, nodes, ms, threads, .. } = settings;
    let time = ms.map(|ms| Duration::try_from_secs_f64(ms / 1000.0)).transpose();
    let time = time.map_err(|error| PyValueError::new_err(error.to_string()))?;
    let budget = time.map(Budget::Time).or(nodes.map(Budget::Nodes)).unwrap_or_default();
    let goal = goal.as_deref().map_or(Ok(Goal::under(rules)), Goal::from_name).or_raise()?;
    let mut bot = Bot { budget, threads: *threads, ..Bot::playing_for(goal) };
    bot.network.take_if(|_| weights.is_some());
    for (name, value) in weights.iter().flatten() {
        let unknown = || PyValueError::new_err(format!("unknown weight {name:?}"));
        *bot.weights.get_mut(name).ok_or_else(unknown)? = *value;
    }
    Ok(bot)
}

/// Runs `work` with the bot that has these `settings`, as [`interruptibly`] does.
pub fn with_bot<T: Send>(
    rules: &Bound<'_, Rules>,
    settings: Settings,
    work: impl Send + FnOnce(&Bot<'_>, &mut Cancel<'_>) -> minokit::Result<T>,
) -> PyResult<T> {
    let (py, rules) = (rules.py(), rules.as_unbound());
    let evaluation = settings.evaluate.as_ref().map(|function| Evaluation {
        function,
        rules,
        raised: OnceLock::new(),
    });
    let mut bot = bot(&rules.get().core, &settings)?;
    bot.evaluation = evaluation.as_ref().map(|own| own as _);
    bot.network = settings.network.as_deref().or(bot.network);
    let outcome = interruptibly(py, |cancel| work(&bot, cancel));
    evaluation.and_then(|own| own.raised.into_inner()).map_or(outcome, Err)
}

/// A game that stands at the position, and the taps a second to which its player is held.
type Limit<'py> = Option<(Bound<'py, Game>, Any<'py>)>;

fn analyse(
    position: &Bound<'_, Position>,
    settings: Settings,
    limit: Limit<'_>,
    is_in_match: bool,
) -> PyResult<Analysis> {
    let (core, rules) = (&position.get().core, position.get().rules.bind(position.py()));
    let Some((game, taps)) = limit else {
        return with_bot(rules, settings, |bot, cancel| match is_in_match {
            true => bot.analyse_in_match(core, cancel),
            false => bot.analyse(core, cancel),
        });
    };
    let game = Game::snapshot(&game)?;
    let (rate, game) = (game.read_taps(&taps)?, game.core());
    with_bot(rules, settings, |bot, cancel| bot.analyse_in_time(game, rate, cancel))
}

/// The placements, best first.
#[pyfunction]
pub fn _suggest<'py>(
    position: &Bound<'py, Position>,
    settings: Settings,
    limit: Limit<'py>,
) -> PyResult<Bound<'py, PyList>> {
    let plans = analyse(position, settings, limit, false)?.plans;
    position.get().rules.get().list(position.py(), plans.iter().map(|plan| plan.moves[0]))
}

/// The value and the moves of each plan, best first, with the number of moves that were tried.
#[pyfunction]
pub fn _analyse<'py>(
    position: &Bound<'py, Position>,
    settings: Settings,
    limit: Limit<'py>,
    is_in_match: bool,
) -> PyResult<Vec<(f64, Bound<'py, PyTuple>, u64)>> {
    let (Analysis { plans, nodes }, rules) =
        (analyse(position, settings, limit, is_in_match)?, position.get().rules.get());
    let moves =
        |moves: Vec<_>| Ok::<_, PyErr>(rules.list(position.py(), moves.into_iter())?.to_tuple());
    plans.into_iter().map(|plan| Ok((plan.value, moves(plan.moves)?, nodes))).collect()
}

/// For each of `moves`, whose positions have these `rules`: the bot's line, its line from the move
/// that was played, and what that move loses.
#[pyfunction]
#[expect(clippy::type_complexity, reason = "it is unpacked at once")]
pub fn _judge<'py>(
    rules: &Bound<'py, Rules>,
    moves: Vec<(Bound<'py, Position>, Bound<'py, Piece>)>,
    settings: Settings,
) -> PyResult<Vec<(Bound<'py, PyTuple>, Bound<'py, PyTuple>, f64)>> {
    let (mut played, own) = (Vec::new(), rules.get());
    for (position, piece) in &moves {
        if *position.get().core.rules() != own.core {
            return Err(PyValueError::new_err("a position has other rules"));
        }
        played.push((position.get().core.clone(), piece.get().core.attach(&own.core).or_raise()?));
    }
    let verdicts = with_bot(rules, settings, |bot, cancel| bot.judge(&played, cancel))?;
    let line = |moves: Vec<_>| Ok::<_, PyErr>(own.list(rules.py(), moves.into_iter())?.to_tuple());
    verdicts.into_iter().map(|one| Ok((line(one.best)?, line(one.played)?, one.loss))).collect()
}

/// The goal that follows from `rules`.
#[pyfunction]
pub fn _goal(rules: &Bound<'_, Rules>) -> &'static str {
    Goal::under(&rules.get().core).name()
}

/// For training a network: the facts of a game's position and of its mirror image, as 16-bit numbers;
/// the bot's best few moves; the value of the first; and what that move earns.
#[pyfunction]
pub fn _study<'py>(
    game: &Bound<'py, Game>,
    settings: Settings,
    taps: Option<Any<'py>>,
) -> PyResult<(Bound<'py, PyBytes>, Bound<'py, PyList>, f64, f32)> {
    let (py, game) = (game.py(), Game::snapshot(game)?);
    let (rate, core) = (taps.map(|taps| game.read_taps(&taps)).transpose()?, game.core());
    let rules = game.rules_object();
    let lesson = with_bot(rules.bind(py), settings, |bot, cancel| bot.study(core, rate, cancel))?;
    let facts = lesson.facts.as_flattened().iter().flat_map(|fact| fact.to_le_bytes());
    let moves = rules.get().list(py, lesson.plans.iter().map(|plan| plan.moves[0]))?;
    Ok((PyBytes::new(py, &facts.collect::<Vec<_>>()), moves, lesson.plans[0].value, lesson.reward))
}

/// For training a network: the number of facts, the most that hold at once, and the file of the
/// network for `goal`.
#[pyfunction]
pub fn _network(goal: &str) -> PyResult<(usize, usize, Option<&'static [u8]>)> {
    Ok((FACTS, MOST_FACTS, Goal::from_name(goal).or_raise()?.network()))
}

/// The name of each weight, the feature that it counts, and its defaults for a match, for score and
/// for digging.
#[pyfunction]
pub fn _weights() -> Vec<(&'static str, &'static str, [f64; 3])> {
    WEIGHTS.iter().map(|one| (one.name, one.feature.name(), one.defaults)).collect()
}
