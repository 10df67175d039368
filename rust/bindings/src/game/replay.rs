//! The methods of `Replay`.

use minokit::{Action, Move, Time};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::calls::{Call, calls};
use super::{Game, Replay};
use crate::arguments::{self, Any, number};
use crate::board::Board;
use crate::enums::Enum;
use crate::errors::{OrRaise, interruptibly};
use crate::event::{Event, Lock};
use crate::handling::Handling;
use crate::position::Position;
use crate::reduce::{Reduced, reduce};
use crate::rules::Rules;

impl Replay {
    fn rules_object(&self, py: Python<'_>) -> PyResult<Py<Rules>> {
        Rules::wrap(py, self.0.setup.origin.rules().clone())
    }
}

getters! { Replay, |replay, py|
    rules: replay.rules_object(py)?,
    seed: i128::from(replay.0.setup.seed),
    handling: Handling(replay.0.setup.handling.into()),
    duration: replay.0.duration().millis(),
}

#[pymethods]
impl Replay {
    #[doc = docstring!("Replay.from_json")]
    #[staticmethod]
    fn from_json(text: &Any<'_>) -> PyResult<Self> {
        let (py, text) = (text.py(), arguments::text("text", text)?);
        py.detach(|| minokit::Replay::from_json(text)).map(Self).or_raise()
    }

    #[doc = docstring!("Replay.to_json")]
    fn to_json(&self) -> PyResult<String> {
        self.0.to_json().or_raise()
    }

    #[doc = docstring!("Replay.play")]
    #[pyo3(signature = (*, until = None))]
    fn play(&self, py: Python<'_>, until: Option<&Any<'_>>) -> PyResult<Game> {
        let until =
            until.map(|ms| Time::from_millis(number("until", ms)?).or_raise()).transpose()?;
        let core = interruptibly(py, |cancel| self.0.play(until, cancel))?;
        Ok(Game::wrap(core, self.rules_object(py)?))
    }

    #[doc = docstring!("Replay.start")]
    fn start(&self, py: Python<'_>) -> PyResult<Game> {
        Ok(Game::wrap(minokit::Game::new(self.0.setup.clone()), self.rules_object(py)?))
    }

    #[doc = docstring!("Replay.inputs")]
    fn inputs<'py>(&self, py: Python<'py>) -> PyResult<Vec<Call<'py>>> {
        calls(py, self.0.setup.origin.rules(), self.0.timed_inputs())
    }

    #[doc = docstring!("Replay.events")]
    fn events(&self, py: Python<'_>) -> PyResult<Vec<Event>> {
        let (events, rules) =
            (interruptibly(py, |cancel| self.0.events(cancel))?, self.0.setup.origin.rules());
        Ok(events.into_iter().map(|event| Event::new(rules, event)).collect())
    }

    /// The fields of each `minokit.Move`, but for the piece.
    #[expect(clippy::type_complexity, reason = "it is unpacked at once")]
    fn _moves<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<Vec<(Position, Board, Lock, f64, bool, Option<Bound<'py, PyTuple>>)>> {
        let rules = self.rules_object(py)?;
        let members = |keys: Vec<Action>| {
            let members: PyResult<Vec<_>> = keys.into_iter().map(|key| key.member(py)).collect();
            PyTuple::new(py, members?)
        };
        let convert = |Move { position, board, lock, time, is_finesse_fault, keys }| {
            let lock = Lock::new(position.rules(), lock);
            let position = Position { core: position, last_lock: None, rules: rules.clone_ref(py) };
            let board = Board { core: board, rules: rules.clone_ref(py) };
            let keys = keys.map(members).transpose()?;
            Ok((position, board, lock, time.millis(), is_finesse_fault, keys))
        };
        interruptibly(py, |cancel| self.0.moves(cancel))?.into_iter().map(convert).collect()
    }

    /// The game's position just before each of `times`, which are in order.
    fn _positions_before(&self, py: Python<'_>, times: Vec<f64>) -> PyResult<Vec<Position>> {
        let rules = self.rules_object(py)?;
        let times = times
            .into_iter()
            .map(Time::from_millis)
            .collect::<minokit::Result<Vec<_>>>()
            .or_raise()?;
        let found = interruptibly(py, |cancel| self.0.positions_before(&times, cancel))?;
        let wrap = |core| Position { core, last_lock: None, rules: rules.clone_ref(py) };
        Ok(found.into_iter().map(wrap).collect())
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let rules = self.rules_object(py)?.get().expression(py)?;
        Ok(format!(
            "<Replay {rules} seed={} duration={}>",
            i128::from(self.0.setup.seed),
            self.0.duration().millis()
        ))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce(py, "Replay", &self.0.to_bytes().or_raise()?, None)
    }
}

copies_as_itself!(Replay);
