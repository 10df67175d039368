//! The writing half of pickling. `unpickle` reads what this writes.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyTuple};

/// What `__reduce__` returns.
pub type Reduced<'py> = PyResult<Bound<'py, PyTuple>>;

static UNPICKLE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();

/// Notes the function of `module` that pickles call.
pub fn remember_unpickle(module: &Bound<'_, PyModule>) -> PyResult<()> {
    UNPICKLE
        .get_or_try_init(module.py(), || module.getattr("_unpickle").map(Bound::unbind))
        .map(drop)
}

/// How to rebuild the value of class `tag` from its `payload` and its `rules`, if it has any.
pub fn reduce<'py>(
    py: Python<'py>,
    tag: &str,
    payload: &[u8],
    rules: Option<&Py<PyAny>>,
) -> Reduced<'py> {
    (UNPICKLE.get(py), (tag, PyBytes::new(py, payload), rules)).into_pyobject(py)
}
