//! The native half of `minokit.finder`, which checks the boards and the numbers first.

mod build;

use minokit::search::finder::{self, Build, Choices, Demand, Filling, Mode, Question, WantedSpin};
use minokit::search::{Effort, Pattern, Progress, QueueSet};
use minokit::{Cancel, ErrorKind, Named, Spin};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyTuple};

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

/// A spin as Python gives it: the fewest rows, whether a mini will do, and the kinds if only some may.
type PythonSpin<'py> = (u32, bool, Option<Any<'py>>);

/// A demand as Python gives it: a mode and any spin that every piece of its kinds must make, or else
/// no mode and the spin that the last piece must make.
type PythonDemand<'py> = (Option<String>, Option<PythonSpin<'py>>);

fn wanted_spin(
    rules: &minokit::Rules,
    (lines, minis, kinds): &PythonSpin<'_>,
) -> PyResult<WantedSpin> {
    let kinds = kinds.as_ref().map(|kinds| arguments::queue(kinds, rules)).transpose()?;
    let kinds =
        kinds.map_or(u32::MAX, |all| all.iter().fold(0, |set, kind| set | 1 << kind.index()));
    Ok(WantedSpin { lines: *lines, least: if *minis { Spin::Mini } else { Spin::Full }, kinds })
}

fn demand(rules: &minokit::Rules, (mode, spin): &PythonDemand<'_>) -> PyResult<Demand> {
    let spin = spin.as_ref().map(|spin| wanted_spin(rules, spin)).transpose()?;
    Ok(match (mode.as_deref().map(Mode::from_name).transpose().or_raise()?, spin) {
        (Some(mode), Some(spin)) => Demand::AlwaysSpins(mode, spin),
        (None, Some(spin)) => Demand::EndsInSpin(spin),
        (mode, None) => Demand::Mode(mode.unwrap_or(Mode::Normal)),
    })
}

fn read_builds<'a>(
    builds: &'a [(Bound<'_, Board>, Any<'_>)],
) -> PyResult<Vec<(&'a minokit::Board, Build)>> {
    if builds.is_empty() {
        return Err(raise(ErrorKind::Invalid.because("there are no builds")));
    }
    builds
        .iter()
        .map(|(board, pieces)| Ok((&board.get().core, read_build(board.get(), pieces)?)))
        .collect()
}

/// The queues, cut to a `length`, with a space after each if they can be listed; and their number.
#[pyfunction]
pub fn _queues(
    pattern: &str,
    rules: &Bound<'_, Rules>,
    length: Option<usize>,
) -> PyResult<(Option<String>, u64)> {
    let (py, rules) = (rules.py(), &rules.get().core);
    interruptibly(py, |cancel| {
        let pattern = cut(rules, pattern, length, cancel)?;
        Ok((pattern.listed(rules, None, cancel)?, pattern.total()))
    })
}

fn cut(
    rules: &minokit::Rules,
    pattern: &str,
    length: Option<usize>,
    cancel: &mut Cancel<'_>,
) -> minokit::Result<Pattern> {
    match length {
        Some(length) => rules.parse_alternatives(pattern)?.cut(length.max(1)).queues(cancel),
        None => rules.parse_pattern(pattern, cancel),
    }
}

/// For each alternative of `pattern`, the kinds and the count of each of its draws.
#[pyfunction]
#[expect(clippy::type_complexity, reason = "it is unpacked at once")]
pub fn _draws(pattern: &str, rules: &Rules) -> PyResult<Vec<Vec<(Vec<String>, usize)>>> {
    let name = |&kind: &_| rules.core.definition(kind).kind.to_string();
    let written = rules.core.parse_alternatives(pattern).or_raise()?;
    let draws = |own: &Vec<minokit::search::Draw>| {
        own.iter().map(|draw| (draw.kinds.iter().map(name).collect(), draw.count)).collect()
    };
    Ok(written.draws().iter().map(draws).collect())
}

/// The length to which `percent` and `path` cut the queues.
#[pyfunction]
pub fn _cut_length(asked: Asked<'_>, lines: usize) -> PyResult<usize> {
    ask(&asked, (1, None), |question, effort| {
        Ok(question.queues_to_fill(lines, effort.cancel)?.queue(0, usize::MAX).len())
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

/// The places of the solutions that are worth choosing from, given the `sets` of queues that they cover.
/// If it `wants_problem`, also a greedy choice among those, and for each queue a line with the numbers
/// of those that cover it.
#[pyfunction]
pub fn _choices(
    py: Python<'_>,
    sets: Vec<Bound<'_, PyBytes>>,
    wants_problem: bool,
) -> PyResult<(Vec<usize>, Vec<usize>, String)> {
    let words = sets.iter().map(|set| set.as_bytes().len() / 8).min().unwrap_or(0);
    let read = |set: &Bound<'_, PyBytes>| {
        set.as_bytes().as_chunks().0[..words].iter().copied().map(u64::from_le_bytes).collect()
    };
    let sets = sets.iter().map(read).collect();
    interruptibly(py, |cancel| {
        let (choices, mut text) = (Choices::new(sets, cancel)?, String::new());
        if !wants_problem {
            return Ok((choices.solutions, Vec::new(), text));
        }
        for demand in choices.demands(cancel)? {
            text.extend(demand.iter().map(|number| format!("{number} ")));
            text.push('\n');
        }
        let greedy = choices.greedy(cancel)?;
        Ok((choices.solutions, greedy, text))
    })
}

/// The number of queues once they are cut to a `length`, those that each build covers, those that any
/// does and those that all do. If it `wants_sets`, also each build's queues, with a bit for each.
#[pyfunction]
#[expect(clippy::type_complexity, reason = "it is unpacked at once")]
pub fn _cover<'py>(
    py: Python<'py>,
    builds: Vec<(Bound<'_, Board>, Any<'_>)>,
    queues: (String, Option<usize>, bool),
    asked: PythonDemand<'_>,
    wants_sets: bool,
    running: Running,
) -> PyResult<((u64, Vec<u64>, u64, u64), Vec<Bound<'py, PyBytes>>)> {
    let ((pattern, length, hold), builds) = (queues, read_builds(&builds)?);
    let rules = builds[0].0.rules();
    let demand = demand(rules, &asked)?;
    let (total, found) = run(py, running, |effort| {
        let pattern = cut(rules, &pattern, length, effort.cancel)?;
        let found = finder::cover(&builds, (&pattern, hold), (demand, wants_sets), effort)?;
        Ok((pattern.total(), found))
    })?;
    let bytes = |set: QueueSet| {
        PyBytes::new(
            py,
            &set.into_words().into_iter().flat_map(u64::to_le_bytes).collect::<Vec<_>>(),
        )
    };
    Ok(((total, found.covered, found.any, found.all), found.sets.into_iter().map(bytes).collect()))
}

/// For each build, the number of orders in which its pieces can be played. If it `wants_kinds`, also
/// the different orders of their kinds, with a space after each.
#[pyfunction]
pub fn _orders(
    py: Python<'_>,
    builds: Vec<(Bound<'_, Board>, Any<'_>)>,
    asked: PythonDemand<'_>,
    wants_kinds: bool,
) -> PyResult<Vec<(u64, String)>> {
    const MOST_BYTES: usize = 200_000_000;
    let builds = read_builds(&builds)?;
    let (demand, mut bytes) = (demand(builds[0].0.rules(), &asked)?, 0);
    interruptibly(py, |cancel| {
        let mut found = Vec::new();
        for (board, build) in &builds {
            let mut text = String::new();
            let mut take = |kinds: &[_]| {
                text.extend(kinds.iter().map(|&kind| board.rules().definition(kind).kind.as_str()));
                text.push(' ');
                bytes += kinds.len() + 1;
                let too_many = "the solutions can be played in too many orders to list";
                (bytes <= MOST_BYTES)
                    .then_some(())
                    .ok_or_else(|| ErrorKind::Invalid.because(too_many))
            };
            let count = build.orders((board, demand), wants_kinds.then_some(&mut take), cancel)?;
            found.push((count, text));
        }
        Ok(found)
    })
}

#[pyfunction]
pub fn _setup<'py>(
    asked: Asked<'py>,
    fill: &Board,
    margin: &Board,
    filling: (bool, Option<usize>, bool),
    running: Running,
) -> PyResult<Builds<'py>> {
    let (combination, pieces, in_full) = filling;
    let areas = [fill.core.grid(), margin.core.grid()];
    Writer::new(&asked.0).all(&ask(&asked, running, |question, effort| {
        question.setup(areas, Filling { combination, pieces, in_full }, effort)
    })?)
}

#[pyfunction]
pub fn _spin<'py>(
    asked: Asked<'py>,
    spin: PythonSpin<'_>,
    rows: (usize, u64),
    running: Running,
) -> PyResult<Builds<'py>> {
    let wanted = wanted_spin(asked.0.get().core.rules(), &spin)?;
    Writer::new(&asked.0)
        .all(&ask(&asked, running, |question, effort| question.spin(wanted, rows, effort))?)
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
