//! The questions that people ask of openers and perfect clears.
//!
//! All but `ren` are about *builds*: sets of pieces that are drawn on a board from which no row is
//! ever removed. A search first finds sets of pieces that fit together, and then asks in which orders
//! each can be played, for hundreds of queues at a time.
//!
//! ```
//! use minokit::search::finder::Question;
//! use minokit::search::{Effort, Progress};
//! use minokit::{Board, Cancel, Rules};
//!
//! let rules = Rules::preset("guideline")?;
//! let board = Board::from_text("XXXXXX..../XXXXXX....", rules.clone())?;
//! let question = Question { board: &board, pattern: &rules.parse_alternatives("L,*p2")?, hold: true };
//! let mut effort = Effort { threads: 1, progress: &Progress::default(), cancel: &mut Cancel::never() };
//! let (pattern, solved) = question.percent(2, &mut effort)?;
//! assert_eq!((solved.count(), pattern.total()), (12, 42));
//! # Ok::<(), minokit::Error>(())
//! ```

mod build;
mod choices;
mod clears;
mod collections;
mod completions;
mod cover;
mod frame;
mod helpers;
mod orders;
mod path;
mod picture;
mod queues;
mod ren;
mod setup;
mod spin;
mod tilings;

pub use build::{Build, BuildPiece};
pub use choices::Choices;
pub(super) use clears::solve;
pub use cover::{Coverage, cover};
pub(super) use frame::has_headroom;
pub use orders::{Demand, Mode, WantedSpin};
pub use path::Paths;
pub use ren::ren;
pub use setup::Filling;

use super::Alternatives;
use crate::board::Board;
use crate::error::{Error, ErrorKind};
use crate::rules::{KindId, Rules};

/// The most builds that an answer may have.
pub const MAX_BUILDS: usize = 200_000;

/// A board, and the pieces that may come.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    /// The board. Its rules decide how pieces move and spin.
    pub board: &'a Board,
    /// The queues.
    pub pattern: &'a Alternatives,
    /// Whether hold may be used, if the rules have it.
    pub hold: bool,
}

impl Question<'_> {
    fn holds(self) -> bool {
        self.hold && self.board.rules().options().hold
    }
}

fn cells_of(rules: &Rules, kind: KindId) -> usize {
    rules.definition(kind).shapes[0].outline().count_ones() as usize
}

fn refusal(message: String) -> Error {
    ErrorKind::Invalid.because(message)
}

fn too_many_builds(advice: &str) -> Error {
    refusal(format!("there are more than {MAX_BUILDS} solutions; {advice}"))
}
