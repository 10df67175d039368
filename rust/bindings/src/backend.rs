//! Choosing a back end: for the tests, the benchmark and `--version`.

use minokit::{Backend, Named};
use pyo3::prelude::*;

use crate::errors::OrRaise;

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
