//! `Game` and `Replay`, each of which makes the other. Their methods are in the files beside this.

mod calls;
mod methods;
mod replay;
mod versus;

use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use triomphe::Arc;
pub use versus::Match;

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

    /// The game, to be changed. It is cloned first if a copy still shares it.
    #[inline]
    fn core_mut(&mut self, py: Python<'_>) -> &mut minokit::Game {
        if !self.0.is_unique() {
            *self = Self::wrap(self.0.core.clone(), self.0.rules.clone_ref(py));
        }
        &mut Arc::get_mut(&mut self.0).expect("no copy is left").core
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
