//! The native half of `minokit.finder`, which checks the boards and the numbers first.

mod build;

use minokit::search::finder::{self, Mode, Question};
use minokit::search::{Effort, Pattern, Progress, QueueSet};
use minokit::{Cancel, ErrorKind, Named};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

pub use build::{_build_of_moves, _build_pages, _checked_build, _cuts, _mirrored_build};
use build::{Writer, read_build};

use crate::arguments::{self, Any};
use crate::board::Board;
use crate::errors::{OrRaise, interruptibly, raise, with_progress};
use crate::rules::Rules;

/// How a search is run: the number of threads, and a function that is told the share that is done.
type Running = (usize, Option<Py<PyAny>>);

/// A question to the finder: a board, a pattern, and whether hold may be used.
type Asked<'py> = (Bound<'py, Board>, String, bool);

/// A rate: the number of solved queues, that of all queues, and the failed queues if they can be
/// listed.
type Rate = (u64, u64, Option<String>);

type Builds<'py> = Vec<Bound<'py, PyTuple>>;

/// Runs a search without the interpreter lock.
fn run<T: Send>(
    py: Python<'_>,
    (threads, callback): Running,
    search: impl Send + FnOnce(&mut Effort<'_, '_>) -> minokit::Result<T>,
) -> PyResult<T> {
    let progress = &Progress::default();
    let tell = |py: Python<'_>, share: f64| {
        callback.iter().try_for_each(|callback| callback.call1(py, (share,)).map(drop))
    };
    let found = with_progress(
        py,
        |py| tell(py, progress.share()),
        |cancel| search(&mut Effort { threads, progress, cancel }),
    )?;
    tell(py, 1.0).map(|()| found)
}

fn ask<T: Send>(
    (board, pattern, hold): &Asked<'_>,
    running: Running,
    search: impl Send + FnOnce(Question<'_>, &mut Effort<'_, '_>) -> minokit::Result<T>,
) -> PyResult<T> {
    let (py, board) = (board.py(), &board.get().core);
    run(py, running, |effort| {
        search(
            Question { board, pattern: &board.rules().parse_alternatives(pattern)?, hold: *hold },
            effort,
        )
    })
}

fn rate(
    rules: &minokit::Rules,
    pattern: &Pattern,
    solved: &QueueSet,
    cancel: &mut Cancel<'_>,
) -> minokit::Result<Rate> {
    Ok((solved.count(), pattern.total(), pattern.listed(rules, Some(solved), cancel)?))
}

/// The queues with a space after each, if they can be listed, and their number.
#[pyfunction]
pub fn _queues(pattern: &str, rules: &Bound<'_, Rules>) -> PyResult<(Option<String>, u64)> {
    let (py, rules) = (rules.py(), &rules.get().core);
    interruptibly(py, |cancel| {
        let pattern = rules.parse_pattern(pattern, cancel)?;
        Ok((pattern.listed(rules, None, cancel)?, pattern.total()))
    })
}

#[pyfunction]
pub fn _percent(asked: Asked<'_>, lines: usize, running: Running) -> PyResult<Rate> {
    ask(&asked, running, |question, effort| {
        let (pattern, solved) = question.percent(lines, effort)?;
        rate(question.board.rules(), &pattern, &solved, effort.cancel)
    })
}

/// The rate, the solutions, the queues that each covers, and the saves.
#[pyfunction]
#[expect(clippy::type_complexity, reason = "it is unpacked at once")]
pub fn _path<'py>(
    asked: Asked<'py>,
    lines: usize,
    running: Running,
) -> PyResult<(Rate, Builds<'py>, Vec<u64>, Vec<(String, u64)>)> {
    let (rate, paths) = ask(&asked, running, |question, effort| {
        let paths = question.path(lines, effort)?;
        Ok((rate(question.board.rules(), &paths.pattern, &paths.solved, effort.cancel)?, paths))
    })?;
    let (solutions, covered): (Vec<_>, _) = paths.solutions.into_iter().unzip();
    let rules = asked.0.get().core.rules();
    let saves =
        paths.saves.iter().map(|&(kind, queues)| (rules.definition(kind).kind.to_string(), queues));
    Ok((rate, Writer::new(&asked.0).all(&solutions)?, covered, saves.collect()))
}

/// The places of the solutions that are worth choosing from. If it `wants_problem`, also a greedy
/// choice among those, and for each queue a line with the numbers of those that cover it.
#[pyfunction]
pub fn _choices(
    asked: Asked<'_>,
    lines: usize,
    solutions: Vec<Any<'_>>,
    wants_problem: bool,
    running: Running,
) -> PyResult<(Vec<usize>, Vec<usize>, String)> {
    let solutions = solutions
        .iter()
        .map(|pieces| read_build(asked.0.get(), pieces))
        .collect::<PyResult<_>>()?;
    ask(&asked, running, |question, effort| {
        let (choices, mut text) = (question.choices(lines, solutions, effort)?, String::new());
        if !wants_problem {
            return Ok((choices.solutions, Vec::new(), text));
        }
        for demand in choices.demands(effort.cancel)? {
            text.extend(demand.iter().map(|number| format!("{number} ")));
            text.push('\n');
        }
        let greedy = choices.greedy(effort.cancel)?;
        Ok((choices.solutions, greedy, text))
    })
}

/// The number of queues, those that each build covers, those that any does and those that all do.
#[pyfunction]
pub fn _cover(
    builds: Vec<(Bound<'_, Board>, Any<'_>)>,
    pattern: &str,
    hold: bool,
    mode: &str,
    running: Running,
) -> PyResult<(u64, Vec<u64>, u64, u64)> {
    let (first, _) =
        builds.first().ok_or_else(|| raise(ErrorKind::Invalid.because("there are no builds")))?;
    let (py, rules, mode) =
        (first.py(), first.get().core.rules(), Mode::from_name(mode).or_raise()?);
    let builds = builds
        .iter()
        .map(|(board, pieces)| Ok((&board.get().core, read_build(board.get(), pieces)?)));
    let builds = builds.collect::<PyResult<Vec<_>>>()?;
    run(py, running, |effort| {
        let pattern = rules.parse_pattern(pattern, effort.cancel)?;
        let coverage = finder::cover(&builds, (&pattern, hold), mode, effort)?;
        Ok((pattern.total(), coverage.covered, coverage.any, coverage.all))
    })
}

#[pyfunction]
pub fn _setup<'py>(
    asked: Asked<'py>,
    fill: &Board,
    margin: &Board,
    combination: bool,
    running: Running,
) -> PyResult<Builds<'py>> {
    let areas = [fill.core.grid(), margin.core.grid()];
    Writer::new(&asked.0)
        .all(&ask(&asked, running, |question, effort| question.setup(areas, combination, effort))?)
}

#[pyfunction]
pub fn _spin(
    asked: Asked<'_>,
    lines: u32,
    height: usize,
    running: Running,
) -> PyResult<Builds<'_>> {
    Writer::new(&asked.0)
        .all(&ask(&asked, running, |question, effort| question.spin(lines, height, effort))?)
}

/// The board without its full rows, and the placements that lock on that.
#[pyfunction]
pub fn _ren<'py>(
    board: &Bound<'py, Board>,
    queue: &Any<'py>,
    hold: bool,
    running: Running,
) -> PyResult<(Board, Bound<'py, PyList>)> {
    let (py, Board { core, rules }) = (board.py(), board.get());
    let queue = arguments::queue(queue, core.rules())?;
    let moves = run(py, running, |effort| finder::ren(core, &queue, hold, effort.cancel))?;
    let cleared = Board { core: core.without_full_rows(), rules: rules.clone_ref(py) };
    Ok((cleared, rules.get().list(py, moves.into_iter())?))
}
