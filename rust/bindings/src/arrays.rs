//! Boards and their placements as NumPy's arrays. `minokit.batch` checks their types and shapes first.

use minokit::batch::{Afterstates, Layout, STATE, Table};
use minokit::{Cell, ErrorKind, Feature, Grid, KindId, Named, check_room};
use numpy::{
    Element, PyArrayDyn, PyArrayMethods, PyReadonlyArray1, PyReadonlyArrayDyn,
    PyUntypedArrayMethods,
};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;

use crate::arguments::{Any, instance};
use crate::board::Board;
use crate::errors::{OrRaise, interruptibly, raise};
use crate::positions::Positions;
use crate::rules::Rules;

pub type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// An array from NumPy's own `zeros` or `empty`, which raise if there is no memory.
pub fn made_by<'py, T: Element>(
    py: Python<'py>,
    function: &str,
    shape: &[usize],
) -> PyResult<Array<'py, T>> {
    Ok(py.import("numpy")?.call_method1(function, (shape, numpy::dtype::<T>(py)))?.cast_into()?)
}

pub fn features_named(names: &[String]) -> PyResult<Vec<Feature>> {
    names.iter().map(|name| Feature::from_name(name).or_raise()).collect()
}

/// `indices` among so many things, which are called `what`. A negative one counts from the end.
pub fn indices_among(indices: &[i64], count: usize, what: &str) -> PyResult<Vec<usize>> {
    check_room(indices.len(), size_of::<usize>(), "indices").or_raise()?;
    let (count, mut checked) = (count as i64, Vec::with_capacity(indices.len()));
    for (place, &index) in indices.iter().enumerate() {
        if !(-count..count).contains(&index) {
            let range = format!("the {what} are numbered from 0 to {}", count - 1);
            let range = if count > 0 { range } else { format!("there are no {what}") };
            return Err(PyIndexError::new_err(format!("indices[{place}] is {index}, and {range}")));
        }
        checked.push((if index < 0 { index + count } else { index }) as usize);
    }
    Ok(checked)
}

/// The arrays of the [`Table`] of what has been `found`.
pub fn tabulate<'py>(
    py: Python<'py>,
    found: &Afterstates,
    rows: usize,
    wanted: &[Feature],
    width: usize,
) -> PyResult<[Any<'py>; 7]> {
    let count = found.count();
    check_room(count, 72 + (rows + 1) * width + 4 * wanted.len(), "placements").or_raise()?;
    let parents = made_by::<i64>(py, "empty", &[count])?;
    let (moves, actions) =
        (made_by::<i8>(py, "empty", &[count, 8])?, made_by::<i64>(py, "empty", &[count])?);
    let (boards, heights) = (
        made_by::<u8>(py, "empty", &[count, rows, width])?,
        made_by::<u8>(py, "empty", &[count, width])?,
    );
    let (features, outcomes) = (
        made_by::<f32>(py, "empty", &[count, wanted.len()])?,
        made_by::<i64>(py, "zeros", &[count, 6])?,
    );
    {
        let mut borrows = (
            moves.readwrite(),
            actions.readwrite(),
            boards.readwrite(),
            heights.readwrite(),
            features.readwrite(),
            outcomes.readwrite(),
            parents.readwrite(),
        );
        let table = Table {
            parents: borrows.6.as_slice_mut()?,
            moves: borrows.0.as_slice_mut()?.as_chunks_mut().0,
            actions: borrows.1.as_slice_mut()?,
            boards: borrows.2.as_slice_mut()?,
            rows,
            heights: borrows.3.as_slice_mut()?,
            features: borrows.4.as_slice_mut()?,
            wanted,
            outcomes: borrows.5.as_slice_mut()?.as_chunks_mut().0,
        };
        interruptibly(py, |cancel| found.write(table, cancel))?;
    }
    Ok([
        parents.into_any(),
        moves.into_any(),
        actions.into_any(),
        boards.into_any(),
        heights.into_any(),
        features.into_any(),
        outcomes.into_any(),
    ])
}

/// The cells of each of `boards`, which is a list of boards under the rules that are `given`, or an
/// array of whole boards.
fn grids_of(boards: &Any<'_>, given: &std::sync::Arc<minokit::Rules>) -> PyResult<Vec<Grid>> {
    let rules = &**given;
    check_room(boards.len()?, size_of::<Grid>(), "boards").or_raise()?;
    Ok(match boards.extract::<PyReadonlyArrayDyn<'_, u8>>() {
        Ok(array) => {
            let (numbers, size) =
                (array.as_slice()?, array.shape().iter().skip(1).product::<usize>());
            (0..boards.len()?)
                .map(|index| Layout::grid(rules, &numbers[index * size..][..size]))
                .collect()
        }
        Err(_) => {
            let grid = |(index, board): (usize, PyResult<Any<'_>>)| {
                let board = board?;
                let Board { core, .. } = board
                    .cast_exact::<Board>()
                    .or_else(|_| instance(&format!("boards[{index}]"), &board))?
                    .get();
                let other = || {
                    raise(
                        ErrorKind::Rules
                            .because(format!("boards[{index}] has other rules than the rest")),
                    )
                };
                (core.rules() == given || core.rules().corrected() == given.corrected())
                    .then(|| *core.grid())
                    .ok_or_else(other)
            };
            boards.try_iter()?.enumerate().map(grid).collect::<PyResult<_>>()?
        }
    })
}

/// The positions at the starts of games on `boards`, with no piece.
#[pyfunction]
pub fn _boards(boards: &Any<'_>, rules: Py<Rules>) -> PyResult<Positions> {
    let core = &rules.get().core;
    let all =
        minokit::Positions::on_grids(core.clone(), &grids_of(boards, core)?, &[]).or_raise()?;
    Ok(Positions { core: all.into(), rules })
}

#[pyfunction]
pub fn _afterstates<'py>(
    boards: &Any<'py>,
    kinds: PyReadonlyArray1<'py, u8>,
    rules: &Bound<'py, Rules>,
    rows: usize,
    names: Vec<String>,
    threads: usize,
) -> PyResult<[Any<'py>; 7]> {
    let (py, rules, wanted) = (boards.py(), &rules.get().core, features_named(&names)?);
    let grids = grids_of(boards, rules)?;
    let kind = |&number: &u8| match Cell::from_number(rules, number).and_then(Cell::kind) {
        Some(kind) => Ok(kind),
        None => Err(PyValueError::new_err(format!("no kind has the number {number}"))),
    };
    let kinds = kinds.as_slice()?.iter().map(kind).collect::<PyResult<Vec<KindId>>>()?;
    let found = interruptibly(py, |cancel| {
        let mut parents = minokit::Positions::on_grids(rules.clone(), &grids, &kinds)?;
        parents.threads = threads;
        Afterstates::new(&parents, cancel)
    })?;
    tabulate(py, &found, rows, &wanted, rules.options().width.get() as usize)
}

/// The rows and pieces of an observation, the sides of the space of placements, the kinds' names,
/// and the names of the state's numbers and of the features.
#[pyfunction]
pub fn _layout<'py>(rules: &Bound<'py, Rules>) -> PyResult<Any<'py>> {
    let Layout { rows, pieces, actions, .. } = Layout::of(&rules.get().core);
    let kinds: Vec<_> = rules.get().core.kinds().map(|(kind, _)| rules.get().name(kind)).collect();
    let features: Vec<_> = Feature::ALL.iter().map(|feature| feature.name()).collect();
    (rows, pieces, actions, kinds, STATE, features).into_bound_py_any(rules.py())
}

/// The numbers of the cells, in whole rows up to the highest one that is not empty.
#[pyfunction]
pub fn _numbers_of(board: &Bound<'_, Board>) -> Vec<u8> {
    board.get().core.cells().iter().copied().map(Cell::number).collect()
}

#[pyfunction]
pub fn _board_of(numbers: &[u8], rules: Py<Rules>) -> PyResult<Board> {
    Ok(Board { core: Layout::board(rules.get().core.clone(), numbers).or_raise()?, rules })
}

/// Does the one part of loading NumPy's C interface that runs Python code, and so can meet a Ctrl-C.
/// Left to the first use of an array, that would be a panic.
#[pyfunction]
pub fn _load_numpy(py: Python<'_>) -> PyResult<()> {
    numpy::get_array_module(py).map(drop)
}

#[pyfunction]
pub fn _check_room(count: usize, size: usize, what: &str) -> PyResult<()> {
    check_room(count, size, what).or_raise()
}
