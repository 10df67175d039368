//! An exact and fast engine for falling-block games. It knows nothing of Python.
//!
//! Each layer uses only those to its left, and [`formats`] stands beside them:
//!
//! ```text
//! geometry → rules → board, movement, spins → placements → game → search, batch
//! ```
//!
//! ```
//! use minokit::{Board, Rules, Spin};
//!
//! let rules = Rules::preset("guideline")?;
//! let board = Board::from_text("XX......../X...XXXXXX/XX.XXXXXXX", rules.clone())?;
//! let start = board.field().spawn(rules.kind_named("T")?).unwrap();
//! let placements = board.field().placements(start);
//! assert!(placements.iter().any(|&t| t.spin == Spin::Full && board.lines_cleared(t) == 2));
//! # Ok::<(), minokit::Error>(())
//! ```

pub mod batch;
mod board;
mod cancel;
mod error;
mod explanation;
pub mod formats;
mod game;
mod geometry;
mod memory;
mod movement;
mod named;
mod piece;
mod placements;
mod pool;
pub mod rules;
pub mod search;
mod spins;
mod time;
mod vector;

pub use board::{Board, Cell, Grid};
pub use cancel::Cancel;
pub use error::{Error, ErrorKind, Result, quoted};
pub use explanation::Explanation;
pub use game::{Chain, Change, Event, Game, Handling, Input, Lock, Replay, Seed, Setup};
pub use geometry::{Offset, Rotation, Shape, Turn};
pub use memory::check_room;
pub use movement::Field;
pub use named::Named;
pub use piece::{Action, DetachedPiece, Piece};
pub use placements::{Batch, MAX_DEPTH, Start};
pub use rules::{Kind, KindId, Rules, Spin};
pub use time::Time;
pub use vector::Backend;
