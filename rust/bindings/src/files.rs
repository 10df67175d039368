//! Users' files. Python opens them, so that paths and errors behave as Python's do.

use minokit::{ErrorKind, Result};
use pyo3::prelude::*;

use crate::arguments::Any;
use crate::errors::{OrRaise, ParseError};

/// Parses the text of the file at `path`, which may have `most` bytes. A mistake in it is of the
/// `sort` given, and names the file.
pub fn read<T: Send>(
    path: &Any<'_>,
    most: usize,
    sort: ErrorKind,
    parse: fn(&str) -> Result<T>,
) -> PyResult<T> {
    let py = path.py();
    let name = py.import("os")?.call_method1("fsdecode", (path,))?;
    let parsed = match py.import("minokit._files")?.call_method1("read_text", (&name, most)) {
        Ok(text) => {
            let text: &str = text.extract()?;
            py.detach(|| parse(text))
        }
        Err(error) if error.is_instance_of::<ParseError>(py) => {
            Err(sort.because(error.value(py).to_string()))
        }
        Err(error) => return Err(error),
    };
    parsed.map_err(|error| error.recast(sort).at(name)).or_raise()
}

pub fn write(path: &Any<'_>, text: &str) -> PyResult<()> {
    path.py().import("minokit._files")?.call_method1("write", (path, text.as_bytes())).map(drop)
}
