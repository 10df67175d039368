//! The native half of `minokit.tetrio`.

use minokit::formats::tetrio::{self, Recording};
use pyo3::prelude::*;

use crate::errors::interruptibly;
use crate::game::Replay;

/// The fields of `minokit.tetrio.Recording`, in order.
type Fields = ((usize, usize, String, Replay, Option<String>), Vec<String>, String);

/// Each game in the `text` of a file.
#[pyfunction]
pub fn _recordings(py: Python<'_>, text: &str) -> PyResult<Vec<Fields>> {
    let fields = |Recording { round, player, name, statistics, reason, replay, differences }| {
        ((round, player, name, Replay(replay), reason), differences, statistics)
    };
    Ok(interruptibly(py, |cancel| tetrio::read(text, cancel))?.into_iter().map(fields).collect())
}
