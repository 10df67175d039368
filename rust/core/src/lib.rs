//! An exact and fast engine for falling-block games.
//!
//! | To | Use |
//! | --- | --- |
//! | choose or define the rules | [`Rules`] |
//! | move one piece, or find where it can go | [`Board`], [`Field`] and [`Placements`] |
//! | search, with hold, attack and garbage | [`Position`] and [`BarePosition`] |
//! | search many positions at a time, and measure them | [`Positions`] and [`Feature`] |
//! | play, turn by turn or in real time | [`Game`], [`Match`] and [`Replay`] |
//! | ask the bot or the perfect-clear solver | [`search`] |
//! | step many games into arrays | [`batch`] |
//!
//! ```
//! use minokit::{Board, Rules, Spin};
//!
//! let rules = Rules::preset("guideline")?;
//! let board = Board::from_text("XX......../X...XXXXXX/XX.XXXXXXX", rules.clone())?;
//! let field = board.field();
//! let placements = field.placements(rules.kind_named("T")?);
//! assert!(placements.iter().any(|t| t.spin == Spin::Full && field.lines_cleared(t) == 2));
//! # Ok::<(), minokit::Error>(())
//! ```
//!
//! Each layer uses only those to its left:
//!
//! ```text
//! rules → board → placements, features → position → game → search, batch → formats
//! ```

pub mod batch;
mod board;
mod cancel;
mod error;
mod features;
pub mod formats;
mod game;
mod geometry;
mod memory;
mod named;
mod placements;
mod pool;
mod position;
pub mod rules;
pub mod search;
mod time;
mod vector;

pub use board::{Action, Board, Cell, DetachedPiece, Explanation, Field, Grid, Piece};
pub use cancel::Cancel;
pub use error::{Error, ErrorKind, Result, counted, quoted};
pub use features::Feature;
pub use game::{
    Change, ClockMode, Event, FullHandling, Game, Handling, Input, Match, Move, Origin, Pace,
    Replay, Seed, Setup, Subframe, TapRate,
};
pub use geometry::{Offset, Rotation, Shape, Turn};
pub use memory::check_room;
pub use named::Named;
pub use placements::{Fields, MAX_DEPTH, Placements, Start};
pub use position::{
    BarePosition, Children, Count, IncomingAttack, Lock, Position, PositionParts, Positions,
    Reason, Upcoming, WaitingAttack,
};
pub use rules::{Kind, KindId, Rules, Spin};
pub use time::Time;
pub use vector::Backend;
