//! `Game` and `Replay`, each of which makes the other. Their methods are in the files beside this.

mod calls;
mod matches;
mod methods;
mod replay;

use std::hash::{Hash, Hasher};

pub use matches::Match;
use pyo3::prelude::*;
use triomphe::Arc;

use crate::errors::OrRaise;
use crate::objects::{InTurn, Spares};
use crate::rules::Rules;

#[doc = docstring!("Game")]
#[pyclass(module = "minokit", frozen)]
pub struct Game(InTurn<Snapshot>);

/// A game as it stands. A clone costs one count of a reference.
#[derive(Clone)]
pub struct Snapshot(Arc<Shared>);

/// What copies of a game share, until one of them changes.
struct Shared {
    core: minokit::Game,
    rules: Py<Rules>,
}

impl Snapshot {
    #[inline]
    fn new(core: minokit::Game, rules: Py<Rules>) -> Self {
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

    /// Whether a copy may be kept after its user has let go of it. A recording may not.
    #[inline(always)]
    fn is_small(&self) -> bool {
        !self.core().is_recording() && self.core().extra_bytes() < 1024
    }

    /// Takes a clone of its own. That needs much stack, so it is kept out of every caller.
    #[inline(never)]
    fn unshare(&mut self, py: Python<'_>) {
        *self = Self::new(self.0.core.clone(), self.0.rules.clone_ref(py));
    }
}

impl From<Snapshot> for Game {
    fn from(snapshot: Snapshot) -> Self {
        Self(InTurn::new(snapshot))
    }
}

impl AsRef<InTurn<Snapshot>> for Game {
    #[inline(always)]
    fn as_ref(&self) -> &InTurn<Snapshot> {
        &self.0
    }
}

impl Game {
    #[inline]
    pub fn wrap(core: minokit::Game, rules: Py<Rules>) -> Self {
        Snapshot::new(core, rules).into()
    }

    /// Does `work` as [`InTurn::with`] does.
    #[inline(always)]
    fn read<T>(slf: &Bound<'_, Self>, work: impl FnOnce(&Snapshot) -> T) -> PyResult<T> {
        Ok(InTurn::with(slf, |game| work(game))?)
    }

    /// A copy, for work that is long or that calls Python.
    #[inline]
    pub fn snapshot(slf: &Bound<'_, Self>) -> PyResult<Snapshot> {
        Self::read(slf, Snapshot::clone)
    }

    /// A copy as an object. One that its user has changed and let go of is filled at once, since a
    /// caller who changed that copy is likely to change this one.
    #[inline(always)]
    fn copied<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, Self>> {
        static SPARES: Spares<Game, 4> = Spares::new();
        let py = slf.py();
        let Some(object) = SPARES.take(py) else {
            let copy = Self::snapshot(slf)?;
            let (is_kept, copy) = (copy.is_small(), Self::from(copy));
            return if is_kept { SPARES.make(py, copy) } else { Bound::new(py, copy) };
        };
        let is_filled = InTurn::with(&object, |spare| {
            InTurn::with(slf, |game| {
                match Arc::get_mut(&mut spare.0).filter(|own| own.rules.is(&game.0.rules)) {
                    _ if !game.is_small() => return false,
                    Some(own) => own.core.clone_from(game.core()),
                    None => spare.0 = game.0.clone(),
                }
                true
            })
        })??;
        if is_filled { Ok(object) } else { Bound::new(py, Self::from(Self::snapshot(slf)?)) }
    }

    /// Changes the game, which is cloned first if a copy still shares it.
    #[inline(always)]
    fn change<T>(
        slf: &Bound<'_, Self>,
        work: impl FnOnce(&mut minokit::Game) -> minokit::Result<T>,
    ) -> PyResult<T> {
        let outcome = InTurn::with(
            slf,
            #[inline(always)]
            |game| {
                if !game.0.is_unique() {
                    game.unshare(slf.py());
                }
                work(&mut Arc::get_mut(&mut game.0).expect("no copy is left").core)
            },
        );
        outcome?.or_raise()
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
