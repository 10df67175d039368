//! Boards and their placements as NumPy's arrays. `minokit.batch` checks their types and shapes first.

use minokit::batch::{Afterstates, Feature, Layout, STATE, Table, measure_boards};
use minokit::{Cell, ErrorKind, Grid, KindId, Named, check_room};
use numpy::{
    Element, PyArray1, PyArrayDyn, PyArrayMethods, PyReadonlyArray1, PyReadonlyArrayDyn,
    PyUntypedArrayMethods,
};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arguments::{Any, instance};
use crate::board::Board;
use crate::errors::{OrRaise, interruptibly, raise};
use crate::rules::Rules;

pub type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// An array from NumPy's own `zeros` or `empty`, which raise if there is no memory.
fn made_by<'py, T: Element>(
    py: Python<'py>,
    function: &str,
    shape: &[usize],
) -> PyResult<Array<'py, T>> {
    Ok(py.import("numpy")?.call_method1(function, (shape, numpy::dtype::<T>(py)))?.cast_into()?)
}

pub fn features_named(names: &[String]) -> PyResult<Vec<Feature>> {
    names.iter().map(|name| Feature::from_name(name).or_raise()).collect()
}

/// The number of placements on each board, and the arrays of a [`Table`] for `afterstates`.
pub fn tabulate<'py>(
    py: Python<'py>,
    found: &Afterstates<'_>,
    (rows, wanted): (usize, &[Feature]),
    width: usize,
    threads: usize,
) -> PyResult<[Any<'py>; 7]> {
    let count = found.counts().sum();
    check_room(count, 72 + (rows + 1) * width + 4 * wanted.len(), "placements").or_raise()?;
    let (moves, actions) =
        (made_by::<i8>(py, "empty", &[count, 8])?, made_by::<i64>(py, "empty", &[count])?);
    let (boards, heights) = (
        made_by::<u8>(py, "zeros", &[count, rows, width])?,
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
        );
        let table = Table {
            moves: borrows.0.as_slice_mut()?.as_chunks_mut().0,
            actions: borrows.1.as_slice_mut()?,
            boards: borrows.2.as_slice_mut()?,
            rows,
            heights: borrows.3.as_slice_mut()?,
            features: borrows.4.as_slice_mut()?,
            wanted,
            outcomes: borrows.5.as_slice_mut()?.as_chunks_mut().0,
        };
        interruptibly(py, |cancel| found.write(table, threads, cancel))?;
    }
    let counts = PyArray1::from_iter(py, found.counts().map(|count| count as i64)).into_any();
    Ok([
        counts,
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

#[pyfunction]
pub fn _features<'py>(
    boards: &Any<'py>,
    rules: &Bound<'py, Rules>,
    names: Vec<String>,
) -> PyResult<Array<'py, f32>> {
    let (py, rules, wanted) = (boards.py(), &rules.get().core, features_named(&names)?);
    let grids = grids_of(boards, rules)?;
    let table = made_by::<f32>(py, "empty", &[grids.len(), wanted.len()])?;
    let mut borrow = table.readwrite();
    let values = borrow.as_slice_mut()?;
    py.detach(|| measure_boards(rules, &grids, &wanted, values));
    Ok(table.clone())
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
    let found =
        interruptibly(py, |cancel| Afterstates::new(rules, &grids, &kinds, threads, cancel))?;
    tabulate(py, &found, (rows, &wanted), rules.options().width.get() as usize, threads)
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
