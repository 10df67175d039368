//! The native half of `minokit.search`, which checks the numbers first.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use minokit::Chain;
use minokit::search::{Budget, Position, Puzzle, Weights};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arguments::{self, Any, instance};
use crate::board::Board;
use crate::errors::{OrRaise, interruptibly, watchfully};
use crate::game::Game;
use crate::piece::Piece;
use crate::rules::Rules;

/// A board, the held kind, the queue, the combo and the back-to-back count.
type Parts<'py> = (Bound<'py, Board>, Option<Any<'py>>, Any<'py>, u32, u32);

fn position(value: &Any<'_>) -> PyResult<(Position, Py<Rules>)> {
    if let Ok(game) = value.cast::<Game>() {
        return Ok((Position::of(game.try_borrow()?.core()), value.getattr("rules")?.extract()?));
    }
    let (board, held, queue, combo, back_to_back): Parts<'_> = value.extract()?;
    let Board { core, rules } = board.get();
    let held = held.map(|held| rules.get().kind("held", &held)).transpose()?;
    let queue = arguments::queue(&queue, core.rules())?;
    Ok((
        Position::new(core.clone(), held, &queue, combo, back_to_back),
        rules.clone_ref(value.py()),
    ))
}

/// The placements, best first, and the nodes and the depth of the search. With no `ms`, the budget
/// is `nodes`.
#[pyfunction]
pub fn _suggest<'py>(
    game: &Any<'py>,
    weights: Vec<f32>,
    nodes: u64,
    ms: Option<f64>,
    threads: usize,
) -> PyResult<(Bound<'py, PyList>, u64, usize)> {
    let (position, rules) = position(game)?;
    let time = ms.map(|ms| Duration::try_from_secs_f64(ms / 1000.0)).transpose();
    let budget = time
        .map_err(|error| PyValueError::new_err(error.to_string()))?
        .map_or(Budget::Nodes(nodes), Budget::Time);
    let weights = Weights::new(weights);
    let found =
        interruptibly(game.py(), |cancel| position.suggest(&weights, budget, threads, cancel))?;
    Ok((rules.get().list(game.py(), &found.placements)?, found.nodes, found.depth))
}

#[pyfunction]
pub fn _weight_names() -> Vec<&'static str> {
    Weights::NAMES.to_vec()
}

#[pyfunction]
pub fn _perfect_clears<'py>(
    board: &Any<'py>,
    queue: &Any<'py>,
    lines: usize,
    hold: bool,
    most: usize,
) -> PyResult<Vec<Bound<'py, PyList>>> {
    let (py, Board { core, rules }) = (board.py(), instance::<Board>("board", board)?.get());
    let (puzzle, queue) =
        (Puzzle { field: core.field(), lines, hold }, arguments::queue(queue, core.rules())?);
    let found = interruptibly(py, |cancel| puzzle.solutions(&queue, most, cancel))?;
    found
        .into_iter()
        .map(|own| py.check_signals().and_then(|()| rules.get().list(py, &own)))
        .collect()
}

/// The queues that are solved, and all of them. `progress` is told those that are settled, and all.
#[pyfunction]
pub fn _perfect_clear_rate(
    board: &Any<'_>,
    pattern: &Any<'_>,
    lines: usize,
    hold: bool,
    threads: usize,
    progress: Option<Py<PyAny>>,
) -> PyResult<(u64, u64)> {
    let core = &instance::<Board>("board", board)?.get().core;
    let pattern = core.rules().parse_pattern(arguments::text("pattern", pattern)?).or_raise()?;
    let (puzzle, done, total) =
        (Puzzle { field: core.field(), lines, hold }, AtomicU64::new(0), pattern.total());
    let report = |py: Python<'_>| {
        progress.iter().try_for_each(|own| own.call1(py, (done.load(Relaxed), total)).map(drop))
    };
    let solved =
        watchfully(board.py(), report, |cancel| puzzle.rate(&pattern, threads, &done, cancel))?;
    report(board.py())?;
    Ok((solved, total))
}

/// The number of queues of `pattern`.
#[pyfunction]
pub fn _pattern(pattern: &Any<'_>, rules: &Bound<'_, Rules>) -> PyResult<u64> {
    Ok(rules.get().core.parse_pattern(arguments::text("pattern", pattern)?).or_raise()?.total())
}

/// The combo and the back-to-back count once `piece` has locked.
#[pyfunction]
pub fn _chain_after(
    board: &Bound<'_, Board>,
    piece: &Any<'_>,
    combo: u32,
    back_to_back: u32,
) -> PyResult<(u32, u32)> {
    let (board, mut chain) = (&board.get().core, Chain::new(combo, back_to_back));
    let piece = Piece::on(board, "piece", piece)?;
    let is_perfect = board.place(piece).grid().stack_height() == 0;
    chain.lock(board.rules(), board.lines_cleared(piece), piece.spin, is_perfect, false);
    Ok((chain.combo(), chain.back_to_back()))
}

/// The kinds left in the bag after the previews, sorted, as a player who counts them knows.
#[pyfunction]
pub fn _bag(game: PyRef<'_, Game>) -> Option<Vec<String>> {
    let name = |kind| game.core().board().rules().definition(kind).kind.to_string();
    Some(game.core().bag()?.into_iter().map(name).collect())
}
