//! The native half of `minokit.load` and `minokit.tetrio`.

use minokit::formats::stored;
use minokit::formats::tetrio::{self, Recording};
use pyo3::prelude::*;

use crate::errors::interruptibly;
use crate::game::Replay;

/// The fields of `minokit.tetrio.Recording`, in order.
type Fields = ((usize, usize, String, Replay, Option<String>), Vec<String>, String);

/// Each game in the `text` of a file, which is TETR.IO's or else minokit's.
#[pyfunction]
pub fn _recordings(py: Python<'_>, text: &str, is_tetrio: bool) -> PyResult<Vec<Fields>> {
    let fields = |Recording { round, player, name, statistics, reason, replay, differences }| {
        ((round, player, name, Replay(replay), reason), differences, statistics)
    };
    let read = if is_tetrio { tetrio::read } else { stored::recordings };
    Ok(interruptibly(py, |cancel| read(text, cancel))?.into_iter().map(fields).collect())
}
