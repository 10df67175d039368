//! The core's errors as Python's exceptions, and Ctrl-C as the core's cancellation.

use minokit::{Cancel, Error, ErrorKind};
use pyo3::create_exception;
use pyo3::exceptions::{
    PyIndexError, PyKeyboardInterrupt, PyMemoryError, PyTypeError, PyValueError,
};
use pyo3::prelude::*;

create_exception!(minokit, IllegalMoveError, PyValueError, docstring!("IllegalMoveError"));
create_exception!(minokit, ParseError, PyValueError, docstring!("ParseError"));
create_exception!(minokit, RulesError, PyValueError, docstring!("RulesError"));

/// The exception for `error`.
#[cold]
pub fn raise(error: Error) -> PyErr {
    let message = error.to_string();
    match error.kind() {
        ErrorKind::Invalid => PyValueError::new_err(message),
        ErrorKind::WrongType => PyTypeError::new_err(message),
        ErrorKind::Rules => RulesError::new_err(message),
        ErrorKind::Parse => ParseError::new_err(message),
        ErrorKind::IllegalMove => IllegalMoveError::new_err(message),
        ErrorKind::OffBoard => PyIndexError::new_err(message),
        ErrorKind::OutOfMemory => PyMemoryError::new_err(message),
        ErrorKind::Cancelled => PyKeyboardInterrupt::new_err(message),
    }
}

/// A result of the core's, which can become one of Python's.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for minokit::Result<T> {
    #[inline]
    fn or_raise(self) -> PyResult<T> {
        self.map_err(raise)
    }
}

/// Says that the argument `name` must be `wanted`, which `value` is not.
#[cold]
pub fn wrong_type(name: &str, wanted: &str, value: &Bound<'_, PyAny>) -> PyErr {
    match value.get_type().name() {
        Ok(given) => PyTypeError::new_err(format!("{name} must be {wanted}, not {given}")),
        Err(error) => error,
    }
}

/// Runs long `work` without the interpreter lock. An exception from a signal handler stops it.
pub fn interruptibly<T: Send>(
    py: Python<'_>,
    work: impl Send + FnOnce(&mut Cancel<'_>) -> minokit::Result<T>,
) -> PyResult<T> {
    with_progress(py, |_| Ok(()), work)
}

/// [`interruptibly`], with a call of `report` now and then. If that raises, the work stops.
pub fn with_progress<T: Send>(
    py: Python<'_>,
    report: impl Sync + Fn(Python<'_>) -> PyResult<()>,
    work: impl Send + FnOnce(&mut Cancel<'_>) -> minokit::Result<T>,
) -> PyResult<T> {
    let mut raised = None;
    let outcome = py.detach(|| {
        work(&mut Cancel::new(&mut || {
            let signals = Python::try_attach(|py| py.check_signals().and_then(|()| report(py)));
            raised = signals.and_then(Result::err);
            raised.is_some()
        }))
    });
    raised.map_or_else(|| outcome.or_raise(), Err)
}
