//! Cells and their colours, pieces, and how one piece moves and spins.
//!
//! A [`Grid`] says which cells are filled. A [`Field`] is a grid with borrowed rules, which is all
//! that moving a piece needs. A [`Board`] owns its rules, a grid and the colour of each cell.

mod coloured;
mod colours;
mod explanation;
mod grid;
mod lock;
mod movement;
mod piece;
mod spins;

pub use coloured::Board;
pub use colours::Cell;
pub(crate) use colours::Colours;
pub use explanation::Explanation;
pub(crate) use grid::{Gap, PackedGrid};
pub use grid::{Grid, MAX_WIDTH};
pub(crate) use lock::Cleared;
pub use movement::Field;
pub(crate) use movement::Moved;
pub use piece::{Action, DetachedPiece, Piece};
