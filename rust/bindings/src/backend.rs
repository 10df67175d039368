//! Choosing a back end, and timing its kernels: for the tests, the benchmark and `--version`.

use minokit::{Backend, Batch, ErrorKind, Field, Named};
use pyo3::prelude::*;

use crate::arguments::{self, Any};
use crate::board::Board;
use crate::errors::{OrRaise, raise};

#[pyfunction]
pub fn _backend() -> &'static str {
    Backend::current().name()
}

#[pyfunction]
pub fn _backends() -> Vec<&'static str> {
    Backend::available().map(Backend::name).collect()
}

#[pyfunction]
pub fn _set_backend(name: &str) -> PyResult<()> {
    Backend::select(name).or_raise()
}

/// Counts the placements of each kind of `queue` on each board, `times` times over, without coming
/// back to Python. So the benchmark can time the Rust kernels of the very wheel that users get.
#[pyfunction]
pub fn _count_in_rust(
    boards: Vec<Py<Board>>,
    queue: &Any<'_>,
    times: u16,
    batch: bool,
) -> PyResult<u64> {
    let Some(rules) = boards.first().map(|board| board.get().core.rules()) else { return Ok(0) };
    if boards.iter().any(|board| board.get().core.rules() != rules) {
        return Err(raise(ErrorKind::Rules.because("the boards must have the same rules")));
    }
    let kinds = arguments::queue(queue, rules)?;
    let grids: Vec<_> = boards.iter().map(|board| *board.get().core.grid()).collect();
    let mut total = 0;
    for _ in 0..times {
        let grids = std::hint::black_box(&grids);
        if batch {
            let counts = Batch { rules, grids }.count_placements(Backend::current(), &kinds);
            total += counts.into_iter().map(u64::from).sum::<u64>();
        } else {
            for grid in grids {
                total += kinds
                    .iter()
                    .map(|&kind| Field { rules, grid }.count_placements(kind))
                    .sum::<u64>();
            }
        }
    }
    Ok(total)
}
