//! The Python module `minokit._native`. It converts and calls, decides nothing, and imports nothing
//! from the Python package.

#![expect(clippy::doc_lazy_continuation, reason = "the docstrings hold doctests, not Markdown")]

#[macro_use]
mod macros;

mod arguments;
mod arrays;
mod backend;
mod batch;
mod board;
mod bot;
mod enums;
mod errors;
mod event;
mod explanation;
mod finder;
mod fumen;
mod game;
mod handling;
mod objects;
mod options;
mod piece;
mod position;
mod positions;
mod recordings;
mod reduce;
mod rules;
mod solver;
mod twins;
mod unpickle;

use pyo3::prelude::*;

#[pymodule(gil_used = false)]
mod _native {
    use minokit::Backend;
    use pyo3::prelude::*;

    use crate::errors::OrRaise;
    #[pymodule_export]
    use crate::{
        arrays::{
            _afterstates, _board_of, _boards, _check_room, _layout, _load_numpy, _numbers_of,
        },
        backend::{_backend, _backends, _set_backend},
        batch::{_seeds, Games},
        board::Board,
        bot::{_analyse, _goal, _judge, _network, _study, _suggest, _weights},
        enums::_use_enums,
        errors::{IllegalMoveError, ParseError, RulesError},
        event::{Event, Lock},
        explanation::Explanation,
        finder::{
            _build_of_moves, _build_pages, _checked_build, _choices, _cover, _cut_length, _cuts,
            _draws, _mirrored_build, _orders, _path, _percent, _queues, _ren, _setup, _spin,
        },
        fumen::{
            _decode, _encode, _is_fumen, _overlay, _page_of, _pages_of_moves, _pages_of_replay,
            Page,
        },
        game::{Game, Match, Replay},
        handling::Handling,
        piece::Piece,
        position::Position,
        positions::Positions,
        recordings::{_recordings, _seed_of_text},
        rules::{_queue, Rules},
        solver::{_obstacle, _perfect_clear_rate, _perfect_clears},
        unpickle::_unpickle,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        Backend::select_from_environment().or_raise()?;
        crate::reduce::remember_unpickle(module)?;
        // The Python package adds these methods.
        let docstrings = [
            docstring!("Rules.load"),
            docstring!("Replay.load"),
            docstring!("Replay.save"),
            docstring!("Replay.moves"),
            docstring!("Match.save"),
        ];
        module.add("_DOCSTRINGS", docstrings)?;
        module.add("_ATTACKS", minokit::batch::ATTACKS)?;
        module.add("_MAX_TEXT", minokit::formats::text::MAX_TEXT)?;
        module.add("_MAX_REPLAY", minokit::formats::stored::MAX_REPLAY)?;
        module.add("_MAX_TETRIO", minokit::formats::tetrio::MAX_BYTES)?;
        module.add("_VERSION", env!("CARGO_PKG_VERSION"))
    }
}
