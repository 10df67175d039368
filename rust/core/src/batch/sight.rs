//! What a player sees of a game, kept as bytes. Most steps move only the piece, and change none of it.

use super::layout::{Layout, STATE, Views};
use crate::board::Cell;
use crate::game::Game;
use crate::piece::Piece;
use crate::rules::{KindId, Rules};

/// The value of the falling piece's cells.
const FALLING: u8 = 2;

impl Layout {
    /// The bytes of one game's sight: its board without the falling piece, its pieces and its state.
    #[inline]
    pub(super) fn sight_size(&self) -> usize {
        self.rows * self.width + self.pieces + STATE.len()
    }

    /// Brings `sight` up to date with the board of `game`.
    pub(super) fn see_board(&self, game: &Game, sight: &mut [u8]) {
        let (board, cells) = (&mut sight[..self.rows * self.width], game.board().cells());
        let (stack, sky) = board.split_at_mut(cells.len().min(board.len()));
        stack
            .iter_mut()
            .zip(cells)
            .for_each(|(own, cell)| *own = u8::from(!matches!(cell, Cell::Empty)));
        sky.fill(0);
    }

    /// Does so for a board that has only gained `piece`.
    #[inline]
    pub(super) fn see_lock(&self, rules: &Rules, piece: Piece, sight: &mut [u8]) {
        self.paint(rules, piece, 1, &mut sight[..self.rows * self.width]);
    }

    /// Brings the rest of `sight` up to date, but for the rotation.
    #[inline]
    pub(super) fn see_pieces(&self, game: &Game, sight: &mut [u8]) {
        let number = |kind: Option<KindId>| kind.map_or(0, |kind| Self::number(Cell::Mino(kind)));
        let (pieces, state) = sight[self.rows * self.width..].split_at_mut(self.pieces);
        (pieces[0], pieces[1]) =
            (number(game.piece().map(|piece| piece.kind)), number(game.held()));
        pieces[2..]
            .iter_mut()
            .zip(game.previews())
            .for_each(|(own, kind)| *own = number(Some(kind)));
        let (combo, chain) = (game.combo().into(), game.back_to_back().into());
        let numbers =
            [0, game.can_hold().into(), combo, chain, game.incoming(), game.level().into()];
        state
            .iter_mut()
            .zip(numbers)
            .for_each(|(own, number): (_, u64)| *own = number.min(255) as u8);
    }

    /// Writes one game's observation, from its `sight` and its `piece`.
    #[inline(always)]
    pub(super) fn observe(
        &self,
        rules: &Rules,
        sight: &[u8],
        piece: Option<Piece>,
        views: &mut Views<'_>,
        index: usize,
    ) {
        let (board, rest) = sight.split_at(self.rows * self.width);
        let (pieces, state) = rest.split_at(self.pieces);
        let view = &mut views.board[index * board.len()..][..board.len()];
        view.copy_from_slice(board);
        if let Some(piece) = piece {
            self.paint(rules, piece, FALLING, view);
        }
        copy_few(pieces, &mut views.pieces[index * pieces.len()..][..pieces.len()]);
        let view = &mut views.state.as_chunks_mut::<{ STATE.len() }>().0[index];
        view.copy_from_slice(&state[..STATE.len()]);
        view[0] = piece.map_or(0, |piece| piece.rotation as u8);
    }

    #[inline(always)]
    fn paint(&self, rules: &Rules, piece: Piece, value: u8, board: &mut [u8]) {
        let centre = isize::from(piece.y) * self.width as isize + isize::from(piece.x);
        let mut put = |offset: i8| {
            if let Some(cell) = board.get_mut((centre + isize::from(offset)) as usize) {
                *cell = value;
            }
        };
        match *rules.definition(piece.kind).offsets(piece.rotation) {
            [a, b, c, d] => [a, b, c, d].into_iter().for_each(put),
            ref offsets => offsets.iter().for_each(|&offset| put(offset)),
        }
    }
}

/// `copy_from_slice` with no call for the usual number of pieces.
#[inline(always)]
fn copy_few(from: &[u8], to: &mut [u8]) {
    match from.len() {
        length @ 4..=8 => {
            to[..4].copy_from_slice(&from[..4]);
            to[length - 4..length].copy_from_slice(&from[length - 4..]);
        }
        _ => to.copy_from_slice(from),
    }
}
