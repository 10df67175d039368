//! Pickling. Every pickle names `_unpickle` and one of its tags, so neither can ever change.

use minokit::formats::pickle::{load, load_board, load_game, load_games, load_page, load_rules};
use minokit::{ErrorKind, quoted};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyTuple};

use crate::arguments::Any;
use crate::batch::Games;
use crate::board::Board;
use crate::errors::{OrRaise, raise};
use crate::event::{Event, Lock};
use crate::explanation::Explanation;
use crate::fumen::Page;
use crate::game::Game;
use crate::handling::Handling;
use crate::piece::Piece;
use crate::replay::Replay;
use crate::rules::Rules;

/// What `__reduce__` returns.
pub type Reduced<'py> = PyResult<Bound<'py, PyTuple>>;

/// How to rebuild the value of class `tag` from its `payload` and its `rules`, if it has any.
pub fn reduce<'py>(
    py: Python<'py>,
    tag: &str,
    payload: &[u8],
    rules: Option<&Py<Rules>>,
) -> Reduced<'py> {
    static UNPICKLE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let unpickle = UNPICKLE.import(py, "minokit._native", "_unpickle")?;
    (unpickle, (tag, PyBytes::new(py, payload), rules)).into_pyobject(py)
}

#[pyfunction]
pub fn _unpickle(
    py: Python<'_>,
    tag: Any<'_>,
    payload: Any<'_>,
    rules: Any<'_>,
) -> PyResult<Py<PyAny>> {
    let damaged =
        |what: &str| raise(ErrorKind::Parse.because(format!("the pickle is damaged: {what}")));
    let (Ok(tag), Ok(payload)) = (tag.extract::<&str>(), payload.extract::<&[u8]>()) else {
        return Err(damaged("it has no payload"));
    };
    match (tag, rules.cast_into::<Rules>().ok().map(Bound::unbind)) {
        ("Rules", _) => Rules::wrap(py, load_rules(payload).or_raise()?)?.into_py_any(py),
        ("Handling", _) => Handling(load(payload).or_raise()?).into_py_any(py),
        ("Piece", _) => Piece::new(py, load(payload).or_raise()?)?.into_py_any(py),
        ("Lock", _) => Lock(load(payload).or_raise()?).into_py_any(py),
        ("Event", _) => Event(load(payload).or_raise()?).into_py_any(py),
        ("Explanation", _) => Explanation(load(payload).or_raise()?).into_py_any(py),
        ("Replay", _) => {
            let text: String = load(payload).or_raise()?;
            Replay(minokit::Replay::from_json(&text).or_raise()?).into_py_any(py)
        }
        ("Board", Some(rules)) => {
            let core = load_board(payload, rules.get().core.clone()).or_raise()?;
            Board { core, rules }.into_py_any(py)
        }
        ("Page", Some(rules)) => {
            let core = load_page(payload, rules.get().core.clone()).or_raise()?;
            Page { core, rules }.into_py_any(py)
        }
        ("Games", Some(rules)) => {
            let core = load_games(payload, &rules.get().core).or_raise()?;
            Games { core, rules }.into_py_any(py)
        }
        ("Game", Some(rules)) => {
            let core = load_game(payload, rules.get().core.clone()).or_raise()?;
            Game::wrap(core, rules).into_py_any(py)
        }
        _ => Err(damaged(&format!("{} cannot be made from it", quoted(tag)))),
    }
}
