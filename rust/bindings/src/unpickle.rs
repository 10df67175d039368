//! The reading half of pickling. Every pickle names `_unpickle` and one of its tags, so neither can
//! ever change.

use minokit::batch::Journal;
use minokit::formats::stored::{Stored, StoredUnderRules};
use minokit::{Error, ErrorKind, quoted};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::arguments::Any;
use crate::batch::Games;
use crate::board::Board;
use crate::errors::raise;
use crate::event::{Event, Lock};
use crate::explanation::Explanation;
use crate::fumen::Page;
use crate::game::{Game, Match, Replay};
use crate::handling::Handling;
use crate::piece::Piece;
use crate::position::Position;
use crate::positions::Positions;
use crate::rules::Rules;

fn unreadable(error: Error) -> PyErr {
    raise(error.at("cannot read the pickle"))
}

fn read<T: Stored>(payload: &[u8]) -> PyResult<T> {
    T::from_bytes(payload).map_err(unreadable)
}

fn read_under<T: StoredUnderRules>(payload: &[u8], rules: &Py<Rules>) -> PyResult<T> {
    T::from_bytes(payload, &rules.get().core).map_err(unreadable)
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
    if let ("Match", Ok(rules)) = (tag, rules.extract::<[Py<Rules>; 2]>()) {
        let core = minokit::Match::from_bytes(payload, rules.each_ref().map(|own| &own.get().core));
        return Match::wrap(core.map_err(unreadable)?, rules).into_py_any(py);
    }
    match (tag, rules.cast_into::<Rules>().ok().map(Bound::unbind)) {
        ("Rules", _) => Rules::wrap(py, read(payload)?)?.into_py_any(py),
        ("Handling", _) => Handling(read(payload)?).into_py_any(py),
        ("Piece", _) => Piece::new(py, read(payload)?)?.into_py_any(py),
        ("Lock", _) => Lock(read(payload)?).into_py_any(py),
        ("Event", _) => Event(read(payload)?).into_py_any(py),
        ("Explanation", _) => Explanation(read(payload)?).into_py_any(py),
        ("Replay", _) => {
            Replay(minokit::Replay::from_bytes(payload).map_err(unreadable)?).into_py_any(py)
        }
        ("Board", Some(rules)) => {
            Board { core: read_under(payload, &rules)?, rules }.into_py_any(py)
        }
        ("Page", Some(rules)) => Page { core: read_under(payload, &rules)?, rules }.into_py_any(py),
        ("Games", Some(rules)) => {
            Games { journal: Journal::new(read_under(payload, &rules)?), rules }.into_py_any(py)
        }
        ("Game", Some(rules)) => Game::wrap(read_under(payload, &rules)?, rules).into_py_any(py),
        ("Position", Some(rules)) => {
            let (core, last_lock) = read_under(payload, &rules)?;
            Position { core, last_lock, rules }.into_py_any(py)
        }
        ("Positions", Some(rules)) => {
            Positions { core: read_under::<minokit::Positions>(payload, &rules)?.into(), rules }
                .into_py_any(py)
        }
        _ => Err(damaged(&format!("{} cannot be made from it", quoted(tag)))),
    }
}
