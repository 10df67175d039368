//! How boards and games are numbered in arrays. Trained agents depend on all of it.

use std::sync::Arc;

use crate::board::{Board, Cell, Grid};
use crate::error::{ErrorKind, Result};
use crate::rules::{Rules, SpinRule};

/// What the numbers of a game's state are.
pub const STATE: [&str; 6] = ["rotation", "can_hold", "combo", "back_to_back", "incoming", "level"];

/// How many waiting attacks a player is shown one by one.
pub const ATTACKS: usize = 8;

/// The sizes of the arrays under one set of rules. A board is whole rows from the bottom.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// Columns.
    pub width: usize,
    /// The rows of an observation: enough for a piece that turns where it spawns.
    pub rows: usize,
    /// The pieces of an observation: the one in play, the held one and the previews.
    pub pieces: usize,
    /// The sides of the space of placements: hold, spin, rotation, left column and bottom row.
    pub actions: [usize; 5],
}

/// Arrays to write observations into, one game after another. The first three are left out
/// if they are empty, and so is the mask.
#[derive(Default)]
pub struct Views<'a> {
    /// 0 for an empty cell, 1 for a filled one and 2 for the falling piece.
    pub board: &'a mut [u8],
    /// Numbered as [`Cell::number`] does.
    pub pieces: &'a mut [u8],
    /// The numbers of [`STATE`], each at most 255.
    pub state: &'a mut [u8],
    /// 1 for each action that is a placement.
    pub mask: &'a mut [u8],
}

/// Takes the first `length` items off `slice`, or none if it is empty.
pub(super) fn take<'a, T>(slice: &mut &'a mut [T], length: usize) -> &'a mut [T] {
    slice.split_off_mut(..length).unwrap_or_default()
}

impl<'a> Views<'a> {
    /// Takes the parts of the first `count` games off each array.
    #[inline]
    pub(super) fn take(&mut self, layout: &Layout, count: usize) -> Self {
        Self {
            board: take(&mut self.board, count * layout.rows * layout.width),
            pieces: take(&mut self.pieces, count * layout.pieces),
            state: take(&mut self.state, count * STATE.len()),
            mask: take(&mut self.mask, count * layout.action_count()),
        }
    }
}

impl Layout {
    /// The layout under `rules`.
    pub fn of(rules: &Rules) -> Self {
        let options = rules.options();
        let (width, height) = (options.width.get() as usize, options.height.get() as usize);
        let only_drops = rules.only_drops();
        let spins = if options.spin == SpinRule::None || only_drops { 1 } else { 3 };
        Self {
            width,
            rows: height
                .min((options.spawn_row.get() + 4).max(options.visible_rows.get()) as usize),
            pieces: 2 + options.previews.get() as usize,
            actions: [
                1 + usize::from(options.hold),
                spins,
                4,
                width,
                if only_drops { 1 } else { height },
            ],
        }
    }

    /// The board whose cells have `numbers`: whole rows, no more than the rules' height.
    pub fn board(rules: Arc<Rules>, numbers: &[u8]) -> Result<Board> {
        let refuse =
            |number| ErrorKind::Invalid.because(format!("no kind has the number {number}"));
        let cells = numbers
            .iter()
            .map(|&number| Cell::from_number(&rules, number).ok_or_else(|| refuse(number)));
        let cells = cells.collect::<Result<Vec<_>>>()?;
        Ok(Board::from_cells(rules, &cells))
    }

    /// The occupancy of `numbers`, which are as for [`Layout::board`].
    pub fn grid(rules: &Rules, numbers: &[u8]) -> Grid {
        let (width, height) = (rules.options().width.get(), rules.options().height.get());
        let column = |x| {
            let cells = numbers.iter().skip(x).step_by(width as usize).zip(0..height);
            cells.fold(0, |word, (&number, y)| word | u64::from(number != 0) << y)
        };
        Grid::new(rules).with_columns((0..width as usize).map(column))
    }
}
