//! `Explanation`.

use minokit::formats::stored::Stored;
use minokit::{DetachedPiece, Named};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::enums::Enum;
use crate::piece::{Piece, describe};
use crate::reduce::{Reduced, reduce};

type Tuple<'py> = PyResult<Bound<'py, PyTuple>>;

#[doc = docstring!("Explanation")]
#[pyclass(module = "minokit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Explanation(pub minokit::Explanation<DetachedPiece>);

#[pymethods]
impl Explanation {
    #[doc = docstring!("Explanation.kicks")]
    #[getter]
    fn kicks<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        PyTuple::new(py, &self.0.kicks)
    }

    #[doc = docstring!("Explanation.tests")]
    #[getter]
    fn tests<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        let tests = self.0.tests.iter().map(|cells| PyTuple::new(py, cells));
        PyTuple::new(py, tests.collect::<PyResult<Vec<_>>>()?)
    }

    #[doc = docstring!("Explanation.fitted")]
    #[getter]
    fn fitted(&self) -> Option<usize> {
        self.0.fitted.map(|(index, _)| index)
    }

    #[doc = docstring!("Explanation.piece")]
    #[getter]
    fn piece(&self, py: Python<'_>) -> PyResult<Option<Piece>> {
        self.0.fitted.map(|(_, piece)| Piece::new(py, piece)).transpose()
    }

    #[doc = docstring!("Explanation.corners")]
    #[getter]
    fn corners<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        PyTuple::new(py, &self.0.corners)
    }

    #[doc = docstring!("Explanation.filled_corners")]
    #[getter]
    fn filled_corners<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        PyTuple::new(py, &self.0.filled_corners)
    }

    #[doc = docstring!("Explanation.blocked")]
    #[getter]
    fn blocked<'py>(&self, py: Python<'py>) -> Tuple<'py> {
        PyTuple::new(py, &self.0.blocked)
    }

    #[doc = docstring!("Explanation.spins")]
    #[getter]
    fn spins<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let spins = PyDict::new(py);
        for (rule, spin) in &self.0.spins {
            spins.set_item(rule.name(), spin.member(py)?)?;
        }
        Ok(spins)
    }

    fn __repr__(&self) -> String {
        match self.0.fitted {
            Some((index, piece)) => format!("<Explanation fitted={index} {}>", describe(&piece)),
            None => "<Explanation fitted=None>".into(),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce(py, "Explanation", &self.0.to_bytes(), None)
    }
}
