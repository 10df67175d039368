//! Users' files. Python opens them, so that paths and errors behave as Python's do.

use minokit::formats::text::{MAX_TEXT, decode};
use minokit::{ErrorKind, Result};
use pyo3::prelude::*;

use crate::arguments::Any;
use crate::errors::OrRaise;

/// Parses the text of the file at `path`. A mistake in it is of the `sort` given, and names the file.
pub fn read<T: Send>(path: &Any<'_>, sort: ErrorKind, parse: fn(&str) -> Result<T>) -> PyResult<T> {
    let files = path.py().import("minokit._files")?;
    let (name, bytes): (Any<'_>, Any<'_>) =
        files.call_method1("read", (path, MAX_TEXT + 1))?.extract()?;
    let bytes: &[u8] = bytes.extract()?;
    let parsed = path.py().detach(|| decode(bytes).and_then(|text| parse(&text)));
    parsed.map_err(|error| error.recast(sort).at(name)).or_raise()
}

pub fn write(path: &Any<'_>, text: &str) -> PyResult<()> {
    path.py().import("minokit._files")?.call_method1("write", (path, text.as_bytes())).map(drop)
}

/// The text of a file's bytes, in any of the encodings that editors save.
#[pyfunction]
pub fn _text_of(bytes: &[u8]) -> PyResult<String> {
    decode(bytes).or_raise()
}
