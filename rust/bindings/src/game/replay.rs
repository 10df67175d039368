//! The methods of `Replay`.

use minokit::formats::stored::MAX_REPLAY;
use minokit::{ErrorKind, Time};
use pyo3::prelude::*;

use super::calls::{Call, calls};
use super::{Game, Replay};
use crate::arguments::{self, Any, number};
use crate::errors::{OrRaise, interruptibly};
use crate::event::Event;
use crate::files;
use crate::handling::Handling;
use crate::reduce::{Reduced, reduce};
use crate::rules::Rules;

#[pymethods]
impl Replay {
    #[doc = docstring!("Replay.load")]
    #[staticmethod]
    fn load(path: &Any<'_>) -> PyResult<Self> {
        files::read(path, MAX_REPLAY, ErrorKind::Parse, minokit::Replay::from_json).map(Self)
    }

    #[doc = docstring!("Replay.save")]
    fn save(&self, path: &Any<'_>) -> PyResult<()> {
        files::write(path, &self.to_json()?)
    }

    #[doc = docstring!("Replay.from_json")]
    #[staticmethod]
    fn from_json(text: &Any<'_>) -> PyResult<Self> {
        minokit::Replay::from_json(arguments::text("text", text)?).map(Self).or_raise()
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
        Ok(Game::wrap(core, self.rules(py)?))
    }

    #[doc = docstring!("Replay.start")]
    fn start(&self, py: Python<'_>) -> PyResult<Game> {
        Ok(Game::wrap(minokit::Game::new(self.0.setup.clone()), self.rules(py)?))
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

    #[doc = docstring!("Replay.rules")]
    #[getter]
    pub(crate) fn rules(&self, py: Python<'_>) -> PyResult<Py<Rules>> {
        Rules::wrap(py, self.0.setup.origin.rules().clone())
    }

    #[doc = docstring!("Replay.seed")]
    #[getter]
    fn seed(&self) -> i128 {
        self.0.setup.seed.into()
    }

    #[doc = docstring!("Replay.handling")]
    #[getter]
    fn handling(&self) -> Handling {
        Handling(self.0.setup.handling)
    }

    #[doc = docstring!("Replay.duration")]
    #[getter]
    fn duration(&self) -> f64 {
        self.0.duration().millis()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let rules = self.rules(py)?.get().expression(py)?;
        Ok(format!("<Replay {rules} seed={} duration={}>", self.seed(), self.duration()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce(py, "Replay", &self.0.to_bytes().or_raise()?, None)
    }

    fn __copy__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(slf: Py<Self>, _memo: &Any<'_>) -> Py<Self> {
        slf
    }
}
