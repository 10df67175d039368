//! How boards, games and placements are numbered in arrays. Trained agents depend on all of it.

use std::sync::Arc;

use crate::board::{Board, Cell, Grid, Piece};
use crate::error::{ErrorKind, Result};
use crate::game::Game;
use crate::geometry::Rotation;
use crate::named::Named;
use crate::rules::{Rules, Spin, SpinRule};

/// What the numbers of a game's state are.
pub const STATE: [&str; 6] = ["rotation", "can_hold", "combo", "back_to_back", "incoming", "level"];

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
        let spins = if options.spin == SpinRule::None { 1 } else { 3 };
        Self {
            width,
            rows: height
                .min((options.spawn_row.get() + 4).max(options.visible_rows.get()) as usize),
            pieces: 2 + options.previews.get() as usize,
            actions: [1 + usize::from(options.hold), spins, 4, width, height],
        }
    }

    /// The number of actions in the space of placements.
    #[inline]
    pub fn action_count(&self) -> usize {
        self.actions.iter().product()
    }

    /// The action that plays `placement`. It rises in the order of [`Game::placements`].
    #[inline]
    pub fn action(&self, rules: &Rules, placement: Piece, holds: bool) -> usize {
        let shape = placement.shape(rules);
        let (left, bottom) =
            ((placement.x + shape.left) as usize, (placement.y + shape.bottom) as usize);
        let digits =
            [holds.into(), placement.spin as usize, placement.rotation as usize, left, bottom];
        digits.iter().zip(self.actions).fold(0, |sum, (digit, side)| sum * side + digit)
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

    /// The placement of `game` that `action` plays, if there is one. The reverse of
    /// [`Layout::action`].
    #[inline]
    pub(super) fn placement(&self, game: &Game, action: usize) -> Option<Piece> {
        let mut rest = action as u32;
        let mut digit = |axis: usize| {
            let side = self.actions[axis] as u32;
            let digit = rest % side;
            rest /= side;
            digit as usize
        };
        let (bottom, left, rotation, spin) = (digit(4), digit(3), digit(2), digit(1));
        let (start, field) = (game.playable()[rest as usize]?, game.field());
        let (rotation, spin) = (Rotation::ALL[rotation], Spin::ALL[spin]);
        let shape = field.rules.definition(start.kind).shape(rotation);
        let (x, y) = (left as i8 - shape.left, bottom as i8 - shape.bottom);
        let piece = Piece { kind: start.kind, spin, rotation, x, y };
        let is_listed = field.rules.definition(start.kind).canonical[rotation as usize] == rotation;
        (is_listed && field.is_placement(start, piece)).then_some(piece)
    }
}
