//! The Python module `minokit._native`. It converts and calls, and decides nothing.

#![expect(clippy::doc_lazy_continuation, reason = "the docstrings hold doctests, not Markdown")]

/// The docstring that the stub file gives `name`.
macro_rules! docstring {
    ($name:literal) => {
        include_str!(concat!(env!("OUT_DIR"), "/docstrings/", $name))
    };
}

mod arguments;
mod arrays;
mod backend;
mod batch;
mod board;
mod enums;
mod errors;
mod event;
mod explanation;
mod files;
mod fumen;
mod game;
mod handling;
mod notebook;
mod options;
mod pickle;
mod piece;
mod replay;
mod rules;
mod search;

use pyo3::prelude::*;

#[pymodule(gil_used = true)]
mod _native {
    use minokit::Backend;
    use pyo3::prelude::*;

    use crate::errors::OrRaise;
    #[pymodule_export]
    use crate::{
        arrays::{_afterstates, _board_of, _check_room, _layout, _numbers_of},
        backend::{_backend, _backends, _count_in_rust, _set_backend},
        batch::Games,
        board::Board,
        event::{Event, Lock},
        explanation::Explanation,
        files::_text_of,
        fumen::{_decode, _encode, _has_fumen, _overlay, _pages_of_moves, _pages_of_replay, Page},
        game::Game,
        handling::Handling,
        pickle::_unpickle,
        piece::Piece,
        replay::Replay,
        rules::{_queue, Rules},
        search::{
            _bag, _chain_after, _pattern, _perfect_clear_rate, _perfect_clears, _suggest,
            _weight_names,
        },
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        Backend::select_from_environment().or_raise()?;
        module.add("_VERSION", env!("CARGO_PKG_VERSION"))
    }
}
