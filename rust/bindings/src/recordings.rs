//! The native half of `minokit.load`, `minokit.tetrio` and `minokit.jstris`.

use minokit::formats::{Recording, jstris, stored, tetrio};
use minokit::{ErrorKind, Named, Seed, quoted};
use pyo3::prelude::*;

use crate::arguments::{self, Any};
use crate::errors::{interruptibly, raise};
use crate::game::Replay;

/// The first fields of `minokit.tetrio.Recording`, and then its differences, statistics, mode and date.
type Fields =
    ((usize, usize, String, Replay, Text), Vec<String>, String, Option<&'static str>, Text);
type Text = Option<String>;

/// Each game in the `text` of a file, whose `source` is `"tetrio"`, `"jstris"` or `"minokit"`.
#[pyfunction]
pub fn _recordings(py: Python<'_>, text: &str, source: &str) -> PyResult<Vec<Fields>> {
    let fields =
        |Recording { round, player, name, mode, date, statistics, reason, replay, differences }| {
            (
                (round, player, name, Replay(replay), reason),
                differences,
                statistics,
                mode.map(Named::name),
                date,
            )
        };
    let read = match source {
        "tetrio" => tetrio::read,
        "jstris" => jstris::read,
        _ => stored::recordings,
    };
    Ok(interruptibly(py, |cancel| read(text, cancel))?.into_iter().map(fields).collect())
}

/// The seed that stands for `text`.
#[pyfunction]
pub fn _seed_of_text(text: &Any<'_>) -> PyResult<i128> {
    let text = arguments::text("text", text)?;
    Seed::of_text(text).map(Into::into).ok_or_else(|| {
        raise(ErrorKind::Invalid.because(format!(
            "text must have from 1 to {} visible ASCII characters, not {}",
            Seed::MAX_TEXT,
            quoted(text)
        )))
    })
}
