//! The native half of the solver in `minokit.search`, which checks the numbers first.

use minokit::search::{Effort, Progress, Puzzle};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arguments::{self, Any, instance};
use crate::board::Board;
use crate::errors::{interruptibly, with_progress};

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
