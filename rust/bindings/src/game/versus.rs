//! The match that `minokit match` plays.

use pyo3::prelude::*;

use super::Game;
use crate::arguments::Any;
use crate::errors::OrRaise;
use crate::event::Lock;
use crate::piece::Piece;
use crate::rules::Rules;

#[pyclass(module = "minokit._native", name = "_Match")]
pub struct Match {
    core: minokit::Match,
    rules: Py<Rules>,
}

#[pymethods]
impl Match {
    /// A match in which both players start with a copy of `game`.
    #[new]
    fn new(game: &Bound<'_, Game>) -> PyResult<Self> {
        let (py, game) = (game.py(), Game::snapshot(game)?);
        let core = minokit::Match::new([game.core().clone(), game.core().clone()]);
        Ok(Self { core, rules: game.rules_object().clone_ref(py) })
    }

    /// Copies of the two games.
    fn games(&self, py: Python<'_>) -> [Game; 2] {
        self.core.games().clone().map(|game| Game::wrap(game, self.rules.clone_ref(py)))
    }

    fn place(&mut self, first: &Any<'_>, second: &Any<'_>) -> PyResult<[Lock; 2]> {
        let [one, other] = self.core.games().each_ref().map(minokit::Game::field);
        let placements = [Piece::on(one, "first", first)?, Piece::on(other, "second", second)?];
        let locks = self.core.place(placements).or_raise()?;
        Ok(locks.map(|lock| Lock::new(&self.rules.get().core, lock)))
    }

    #[getter]
    fn over(&self) -> bool {
        self.core.is_over()
    }

    #[getter]
    fn winner(&self) -> Option<usize> {
        self.core.winner()
    }
}
