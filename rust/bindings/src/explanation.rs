//! `Explanation`.

use minokit::formats::stored::Stored;
use minokit::{DetachedPiece, Named};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::enums::Enum;
use crate::piece::{Piece, describe};
use crate::reduce::{Reduced, reduce};

#[doc = docstring!("Explanation")]
#[pyclass(module = "minokit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Explanation(pub minokit::Explanation<DetachedPiece>);

getters! { Explanation, |turn, py|
    kicks: PyTuple::new(py, &turn.0.kicks)?,
    fitted: turn.0.fitted.map(|(index, _)| index),
    piece: turn.0.fitted.map(|(_, piece)| Piece::new(py, piece)).transpose()?,
    corners: PyTuple::new(py, &turn.0.corners)?,
    filled_corners: PyTuple::new(py, &turn.0.filled_corners)?,
    blocked: PyTuple::new(py, &turn.0.blocked)?,
}

#[pymethods]
impl Explanation {
    #[doc = docstring!("Explanation.tests")]
    #[getter]
    fn tests<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let tests = self.0.tests.iter().map(|cells| PyTuple::new(py, cells));
        PyTuple::new(py, tests.collect::<PyResult<Vec<_>>>()?)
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
