//! `Game` and `Replay`, each of which makes the other. Their methods are in the files beside this.

mod calls;
mod matches;
mod methods;
mod replay;

use std::hash::{Hash, Hasher};

pub use matches::Match;
use pyo3::prelude::*;
use pyo3::sync::critical_section::with_critical_section;
use triomphe::Arc;

use crate::errors::OrRaise;
use crate::objects::Spares;
use crate::rules::Rules;

#[doc = docstring!("Game")]
#[pyclass(module = "minokit")]
pub struct Game(Arc<Shared>);

/// What copies of a game share, until one of them changes.
struct Shared {
    core: minokit::Game,
    rules: Py<Rules>,
}

impl Game {
    #[inline]
    pub fn wrap(core: minokit::Game, rules: Py<Rules>) -> Self {
        Self(Arc::new(Shared { core, rules }))
    }

    #[inline]
    pub fn core(&self) -> &minokit::Game {
        &self.0.core
    }

    #[inline]
    pub fn rules_object(&self) -> &Py<Rules> {
        &self.0.rules
    }

    /// Does `work` once no other thread is using the game. Every use of a game goes through this.
    ///
    /// `work` must run no Python code and make no Python object, since either can give another
    /// thread its turn. Where there is an interpreter lock, the critical section costs nothing.
    #[inline(always)]
    fn in_turn<T>(slf: &Bound<'_, Self>, work: impl FnOnce(&mut Self) -> T) -> PyResult<T> {
        // An exclusive borrow takes one atomic operation, and a shared one two.
        with_critical_section(slf, || Ok(work(&mut *slf.try_borrow_mut()?)))
    }

    #[inline(always)]
    fn read<T>(slf: &Bound<'_, Self>, work: impl FnOnce(&Self) -> T) -> PyResult<T> {
        Self::in_turn(slf, |game| work(game))
    }

    /// A copy, for work that is long or that calls Python.
    #[inline]
    pub fn snapshot(slf: &Bound<'_, Self>) -> PyResult<Self> {
        Self::read(slf, |game| Self(game.0.clone()))
    }

    /// A copy as an object. One that its user has changed and let go of is filled at once, since a
    /// caller who changed that copy is likely to change this one.
    #[inline(always)]
    fn copied<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, Self>> {
        static SPARES: Spares<Game, 4> = Spares::new();
        let py = slf.py();
        let Some(object) = SPARES.take(py) else {
            let copy = Self::snapshot(slf)?;
            return if copy.is_small() { SPARES.make(py, copy) } else { Bound::new(py, copy) };
        };
        let mut spare = object.try_borrow_mut()?;
        let is_filled = Self::read(slf, |game| {
            match Arc::get_mut(&mut spare.0).filter(|own| own.rules.is(&game.0.rules)) {
                _ if !game.is_small() => return false,
                Some(own) => own.core.clone_from(game.core()),
                None => spare.0 = game.0.clone(),
            }
            true
        })?;
        drop(spare);
        if is_filled { Ok(object) } else { Bound::new(py, Self::snapshot(slf)?) }
    }

    /// Whether a copy may be kept after its user has let go of it. A recording may not.
    #[inline(always)]
    fn is_small(&self) -> bool {
        !self.core().is_recording() && self.core().extra_bytes() < 1024
    }

    /// Changes the game, which is cloned first if a copy still shares it.
    #[inline(always)]
    fn change<T>(
        slf: &Bound<'_, Self>,
        work: impl FnOnce(&mut minokit::Game) -> minokit::Result<T>,
    ) -> PyResult<T> {
        let outcome = Self::in_turn(slf, |game| {
            if !game.0.is_unique() {
                game.unshare(slf.py());
            }
            work(&mut Arc::get_mut(&mut game.0).expect("no copy is left").core)
        });
        outcome?.or_raise()
    }

    /// Takes a clone of its own. That needs much stack, so it is kept out of every caller.
    #[inline(never)]
    fn unshare(&mut self, py: Python<'_>) {
        *self = Self::wrap(self.0.core.clone(), self.0.rules.clone_ref(py));
    }
}

#[doc = docstring!("Replay")]
#[pyclass(module = "minokit", frozen, eq, hash)]
#[derive(PartialEq)]
pub struct Replay(pub minokit::Replay);

impl Hash for Replay {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.0.setup.seed, self.0.inputs.len()).hash(state);
    }
}
