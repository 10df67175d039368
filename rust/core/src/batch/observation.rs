//! What a player sees of a game, as bytes.

use super::layout::{ATTACKS, Layout, STATE};
use crate::board::Cell;
use crate::game::Game;
use crate::rules::KindId;

/// The value of the falling piece's cells.
const FALLING: u8 = 2;

impl Layout {
    /// The bytes of one game's board.
    #[inline(always)]
    pub(super) fn cells(&self) -> usize {
        self.rows * self.width
    }

    /// Writes what only a lock or a hold changes, for the game at `index` of `stacks` and `pieces`.
    #[inline(always)]
    pub(super) fn write_turn(
        &self,
        game: &Game,
        index: usize,
        stacks: &mut [u8],
        pieces: &mut [u8],
    ) {
        Self::write_stack(game, &mut stacks[index * self.cells()..][..self.cells()]);
        Self::write_pieces(game, &mut pieces[index * self.pieces..][..self.pieces]);
    }

    /// Writes the board of `game`, without its falling piece.
    #[inline(always)]
    fn write_stack(game: &Game, board: &mut [u8]) {
        let cells = game.cells();
        let (stack, sky) = board.split_at_mut(cells.len().min(board.len()));
        let cells = &cells[..stack.len()];
        for (bytes, cells) in stack.as_chunks_mut().0.iter_mut().zip(cells.as_chunks().0) {
            write_filled::<32>(bytes, cells);
        }
        // The last two parts may overlap those before. No board has fewer than 16 cells.
        for end in [stack.len().saturating_sub(16).max(16), stack.len()] {
            write_filled::<16>(
                stack[..end].last_chunk_mut().expect("it is long enough"),
                cells[..end].last_chunk().expect("it is long enough"),
            );
        }
        if !sky.is_empty() {
            sky.fill(0);
        }
    }

    /// Adds the falling piece of `game` to its `board`.
    #[inline(always)]
    pub(super) fn paint_piece(&self, game: &Game, board: &mut [u8]) {
        let Some(piece) = game.piece() else { return };
        let centre = isize::from(piece.y) * self.width as isize + isize::from(piece.x);
        let mut paint = |offset: i8| {
            if let Some(cell) = board.get_mut((centre + isize::from(offset)) as usize) {
                *cell = FALLING;
            }
        };
        match *game.rules().definition(piece.kind).offsets(piece.rotation) {
            [a, b, c, d] => [a, b, c, d].into_iter().for_each(paint),
            ref offsets => offsets.iter().for_each(|&offset| paint(offset)),
        }
    }

    /// Writes the piece in play, the held one and the previews.
    #[inline]
    fn write_pieces(game: &Game, pieces: &mut [u8]) {
        let number = |kind: Option<KindId>| kind.map_or(Cell::EMPTY, Cell::mino).number();
        pieces[0] = number(game.piece().map(|piece| piece.kind));
        pieces[1] = number(game.bare_position().held());
        for (byte, &kind) in pieces[2..].iter_mut().zip(game.previews()) {
            *byte = number(Some(kind));
        }
    }

    /// The rows of each attack that waits for `game`, up to 255. The last number has all the rest.
    pub fn attacks(game: &Game) -> [u8; ATTACKS] {
        let mut rows = [0_u8; ATTACKS];
        for (place, waiting) in game.attacks().enumerate() {
            let sum = &mut rows[place.min(ATTACKS - 1)];
            *sum = sum.saturating_add(waiting.attack.rows.min(255) as u8);
        }
        rows
    }

    /// The numbers of [`STATE`].
    #[inline(always)]
    pub(super) fn state(game: &Game) -> [u8; STATE.len()] {
        let (position, byte) = (game.bare_position(), |number: u64| number.min(255) as u8);
        [
            game.piece().map_or(0, |piece| piece.rotation as u8),
            game.can_hold().into(),
            byte(position.combo().into()),
            byte(position.back_to_back().into()),
            byte(position.incoming()),
            byte(position.level().into()),
        ]
    }
}

/// Writes 1 for each filled cell, with one vector instruction.
#[inline(always)]
fn write_filled<const N: usize>(bytes: &mut [u8; N], cells: &[Cell; N]) {
    for index in 0..N {
        bytes[index] = cells[index].number().min(1);
    }
}
