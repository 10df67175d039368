//! The native half of `minokit.search`, which checks the numbers first.

use std::time::Duration;

use minokit::search::{Analysis, Bot, Budget, Effort, Progress, Puzzle, Weights};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::arguments::{self, Any, instance};
use crate::board::Board;
use crate::errors::{OrRaise, interruptibly, with_progress};
use crate::game::Game;
use crate::piece::Piece;
use crate::position::Position;

/// The weights that differ from the defaults, the budget of nodes or of milliseconds if there is
/// one, and the threads.
pub type Settings = (Vec<(String, f32)>, Option<u64>, Option<f64>, usize);

pub fn bot(rules: &minokit::Rules, (weights, nodes, ms, threads): Settings) -> PyResult<Bot> {
    let time = ms.map(|ms| Duration::try_from_secs_f64(ms / 1000.0)).transpose();
    let time = time.map_err(|error| PyValueError::new_err(error.to_string()))?;
    let budget = time.map(Budget::Time).or(nodes.map(Budget::Nodes)).unwrap_or_default();
    let mut bot = Bot { budget, threads, weights: Weights::under(rules) };
    for (name, value) in weights {
        let unknown = || PyValueError::new_err(format!("unknown weight {name:?}"));
        *bot.weights.get_mut(&name).ok_or_else(unknown)? = value;
    }
    Ok(bot)
}

/// A game that stands at the position, and the taps a second to which its player is held.
type Limit<'py> = Option<(Bound<'py, Game>, Any<'py>)>;

fn analyse(
    position: &Bound<'_, Position>,
    settings: Settings,
    limit: Limit<'_>,
) -> PyResult<Analysis> {
    let (py, core) = (position.py(), &position.get().core);
    let bot = bot(core.rules(), settings)?;
    let Some((game, taps)) = limit else {
        return interruptibly(py, |cancel| bot.analyse(core, cancel));
    };
    let game = Game::snapshot(&game)?;
    let (rate, game) = (game.read_taps(&taps)?, game.core());
    interruptibly(py, |cancel| bot.analyse_in_time(game, rate, cancel))
}

/// The placements, best first.
#[pyfunction]
pub fn _suggest<'py>(
    position: &Bound<'py, Position>,
    settings: Settings,
    limit: Limit<'py>,
) -> PyResult<Bound<'py, PyList>> {
    let plans = analyse(position, settings, limit)?.plans;
    position.get().rules.get().list(position.py(), plans.iter().map(|plan| plan.moves[0]))
}

/// The value and the moves of each plan, best first, with the number of moves that were tried.
#[pyfunction]
pub fn _analyse<'py>(
    position: &Bound<'py, Position>,
    settings: Settings,
    limit: Limit<'py>,
) -> PyResult<Vec<(f32, Bound<'py, PyTuple>, u64)>> {
    let (Analysis { plans, nodes }, rules) =
        (analyse(position, settings, limit)?, position.get().rules.get());
    let moves =
        |moves: Vec<_>| Ok::<_, PyErr>(rules.list(position.py(), moves.into_iter())?.to_tuple());
    plans.into_iter().map(|plan| Ok((plan.value, moves(plan.moves)?, nodes))).collect()
}

/// The bot's move, and what `played` loses beside it.
#[pyfunction]
pub fn _judge(
    position: &Bound<'_, Position>,
    played: &Bound<'_, Piece>,
    settings: Settings,
) -> PyResult<(Piece, f32)> {
    let core = &position.get().core;
    let bot = bot(core.rules(), settings)?;
    let played = played.get().core.attach(core.rules()).or_raise()?;
    let verdict = interruptibly(position.py(), |cancel| bot.judge(core, played, cancel))?;
    Ok((Piece::new(position.py(), verdict.best.detach(core.rules()))?, verdict.loss))
}

#[pyfunction]
pub fn _default_weights(for_score: bool) -> Vec<(&'static str, f64)> {
    if for_score { Weights::SCORE_DEFAULTS } else { Weights::DEFAULTS }.to_vec()
}

/// The solutions of one queue. `tick` is called now and then during the search.
#[pyfunction]
pub fn _perfect_clears<'py>(
    board: &Any<'py>,
    queue: &Any<'py>,
    lines: usize,
    hold: bool,
    most: usize,
    tick: Option<Py<PyAny>>,
) -> PyResult<Vec<Bound<'py, PyList>>> {
    let (py, Board { core, rules }) = (board.py(), instance::<Board>("board", board)?.get());
    let (puzzle, queue) =
        (Puzzle { field: core.field(), lines, hold }, arguments::queue(queue, core.rules())?);
    let report = |py: Python<'_>| tick.iter().try_for_each(|tick| tick.call0(py).map(drop));
    let found = with_progress(py, report, |cancel| puzzle.solutions(&queue, most, cancel))?;
    found
        .into_iter()
        .map(|moves| py.check_signals().and_then(|()| rules.get().list(py, moves.into_iter())))
        .collect()
}

/// The number of queues that are solved, and the number of all queues. `progress` is told how many
/// have been searched, and of how many.
#[pyfunction]
pub fn _perfect_clear_rate(
    board: &Any<'_>,
    pattern: &Any<'_>,
    lines: usize,
    hold: bool,
    threads: usize,
    progress: Option<Py<PyAny>>,
) -> PyResult<(u64, u64)> {
    let (py, core) = (board.py(), &instance::<Board>("board", board)?.get().core);
    let text = arguments::text("pattern", pattern)?;
    let pattern = interruptibly(py, |cancel| core.rules().parse_pattern(text, cancel))?;
    let (puzzle, done, total) =
        (Puzzle { field: core.field(), lines, hold }, &Progress::default(), pattern.total());
    let tell = |py: Python<'_>, share: f64| {
        let counts = ((share * total as f64) as u64, total);
        progress.iter().try_for_each(|callback| callback.call1(py, counts).map(drop))
    };
    let solved = with_progress(
        py,
        |py| tell(py, done.share()),
        |cancel| {
            puzzle.rate(core.rules(), &pattern, &mut Effort { threads, progress: done, cancel })
        },
    )?;
    tell(py, 1.0).map(|()| (solved, total))
}

/// Why there can be no solution for `pieces`, which are a pattern or a queue, if counting shows that.
#[pyfunction]
pub fn _obstacle(
    board: &Bound<'_, Board>,
    pieces: &str,
    is_pattern: bool,
    lines: usize,
    hold: bool,
) -> PyResult<Option<String>> {
    let core = &board.get().core;
    let (puzzle, rules) = (Puzzle { field: core.field(), lines, hold }, core.rules());
    interruptibly(board.py(), |cancel| match is_pattern {
        true => puzzle.pattern_obstacle(&rules.parse_pattern(pieces, cancel)?),
        false => puzzle.obstacle(&rules.parse_queue(pieces)?),
    })
}
