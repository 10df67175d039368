//! Inputs as calls of `Game`'s methods.

use std::sync::Arc;

use minokit::{Board, ErrorKind, IncomingAttack, Input, Named, Rules, Time};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::Any;
use crate::enums::Enum;
use crate::errors::raise;
use crate::piece::Piece;

/// One call of a method of `Game`: the game's time, the name of the method, and its arguments.
pub type Call<'py> = (f64, Any<'py>, Bound<'py, PyTuple>);

/// The call for each of `inputs`, which come with their numbers and times.
pub fn calls<'py>(
    py: Python<'py>,
    rules: &Arc<Rules>,
    inputs: impl IntoIterator<Item = (usize, Time, Input)>,
) -> PyResult<Vec<Call<'py>>> {
    let empty = Board::new(rules.clone());
    let mut calls = Vec::new();
    let key = |action: minokit::Action| (action.member(py)?,).into_pyobject(py);
    for (number, time, input) in inputs {
        let (name, arguments) = match input {
            Input::Until(until) if until == time => {
                (intern!(py, "advance"), (0,).into_pyobject(py))
            }
            Input::Press(action) => (intern!(py, "press"), key(action)),
            Input::Charge(action) => (intern!(py, "charge"), key(action)),
            Input::Release(action) => (intern!(py, "release"), key(action)),
            Input::Apply(action) => (intern!(py, "apply"), key(action)),
            Input::Drift(action) => (intern!(py, "_drift"), key(action)),
            Input::Place(piece) if empty.field().check_fit(piece).is_ok() => {
                let piece = Piece::new(py, piece.detach(empty.rules()))?;
                (intern!(py, "place"), (piece,).into_pyobject(py))
            }
            Input::AddGarbage(rows, hole) => {
                (intern!(py, "add_garbage"), (rows, hole).into_pyobject(py))
            }
            Input::AddSolidRows(rows) => (intern!(py, "add_solid_rows"), (rows,).into_pyobject(py)),
            Input::Receive(IncomingAttack { rows, hole: None }) => {
                (intern!(py, "receive"), (rows,).into_pyobject(py))
            }
            Input::Receive(IncomingAttack { rows, hole }) => {
                (intern!(py, "receive"), (rows, hole).into_pyobject(py))
            }
            Input::Announce(IncomingAttack { rows, hole }, seen) => {
                (intern!(py, "announce"), (rows, hole, seen).into_pyobject(py))
            }
            Input::Confirm(ticket) => (intern!(py, "confirm"), (ticket,).into_pyobject(py)),
            Input::Subframe(at) => (intern!(py, "_step_to"), (at.get(),).into_pyobject(py)),
            Input::Clock(mode) => (intern!(py, "_set_clock"), (mode.name(),).into_pyobject(py)),
            Input::Forfeit => (intern!(py, "_forfeit"), Ok(PyTuple::empty(py))),
            Input::Until(_) | Input::Place(_) => {
                let message = format!("not a whole replay: input {number} cannot be played");
                return Err(raise(ErrorKind::Parse.because(message)));
            }
        };
        calls.push((time.millis(), name.clone().into_any(), arguments?));
    }
    Ok(calls)
}
