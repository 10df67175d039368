//! What a player sees of a game or of a position, as bytes.

use super::layout::{ATTACKS, Layout, STATE, Views};
use crate::board::{Cell, PackedGrid, Piece};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::game::Game;
use crate::geometry::{bits, low_bits};
use crate::pool::share_until;
use crate::position::{BarePosition, Part, Positions};
use crate::rules::{KindId, Rules};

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
        let pieces = &mut pieces[index * self.pieces..][..self.pieces];
        Self::write_pieces(game.bare_position(), game.previews(), pieces);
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
    pub(super) fn paint_piece(rules: &Rules, game: &Game, board: &mut [u8]) {
        if let Some(piece) = game.piece() {
            paint(rules, piece, FALLING, board);
        }
    }

    /// Writes the piece in play, the held one and the previews.
    #[inline]
    fn write_pieces(position: &BarePosition, previews: &[KindId], pieces: &mut [u8]) {
        let number = |kind: Option<KindId>| kind.map_or(Cell::EMPTY, Cell::mino).number();
        pieces[0] = number(position.piece().map(|piece| piece.kind));
        pieces[1] = number(position.held());
        for (byte, &kind) in pieces[2..].iter_mut().zip(previews) {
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
    pub(super) fn state(rules: &Rules, position: &BarePosition) -> [u8; STATE.len()] {
        let byte = |number: u64| number.min(255) as u8;
        [
            position.piece().map_or(0, |piece| piece.rotation as u8),
            (position.can_hold(rules) && position.piece().is_some()).into(),
            byte(position.combo().into()),
            byte(position.back_to_back().into()),
            byte(position.incoming()),
            byte(position.level().into()),
        ]
    }
}

impl Positions {
    /// Writes what a player sees of each position, but for the falling piece. There is no mask.
    pub fn observe(&self, mut views: Views<'_>, cancel: &mut Cancel<'_>) -> Result<()> {
        let (rules, layout) = (&**self.rules(), Layout::of(self.rules()));
        let shares = self.parts.iter().map(|part| (part, views.take(&layout, part.len())));
        share_until(self.threads, shares, cancel, |(part, views)| {
            write_boards(rules, part, views.board);
            let states = views.state.as_chunks_mut::<{ STATE.len() }>().0;
            for (stem, run) in part.runs(0..part.len()) {
                let (position, size) = (stem.without_cells(), layout.pieces);
                let pieces = &mut views.pieces[run.start * size..run.end * size];
                pieces[..size].fill(0);
                Layout::write_pieces(
                    &position,
                    stem.position.upcoming().queue(),
                    &mut pieces[..size],
                );
                repeat_start(pieces, size);
                states[run].fill(Layout::state(rules, &position));
            }
        })
    }
}

/// Writes the lowest rows of each board of `part`, with 1 for a filled cell. Each has an equal share of
/// `boards`.
pub(super) fn write_boards(rules: &Rules, part: &Part, boards: &mut [u8]) {
    let (width, size) = (rules.width(), boards.len() / part.len().max(1));
    if size == 0 {
        return;
    }
    // An open stem's siblings are mostly next to each other, with a few others between them.
    let (mut shared, mut shared_board) = (None, vec![0; size]);
    for (stem, run) in part.runs(0..part.len()) {
        let (grid, boards) = (stem.position.cells(), &mut boards[run.start * size..run.end * size]);
        if !stem.is_open {
            draw(grid, width, &mut boards[..size]);
            repeat_start(boards, size);
            continue;
        }
        if shared.replace(grid) != Some(grid) {
            draw(grid, width, &mut shared_board);
        }
        for (board, &piece) in boards.chunks_exact_mut(size).zip(&part.pieces[run]) {
            board.copy_from_slice(&shared_board);
            paint(rules, stem.left_out(piece).unwrap_or(piece), 1, board);
        }
    }
}

/// Fills `board` with the lowest rows of `grid`.
fn draw(grid: &PackedGrid, width: usize, board: &mut [u8]) {
    board.fill(0);
    for x in 0..width {
        for y in bits(grid.column(x) & low_bits((board.len() / width) as u32)) {
            board[y as usize * width + x] = 1;
        }
    }
}

/// Gives those cells of `piece` that are on `board` a `value`.
#[inline(always)]
fn paint(rules: &Rules, piece: Piece, value: u8, board: &mut [u8]) {
    let centre = isize::from(piece.y) * rules.width() as isize + isize::from(piece.x);
    let mut paint = |offset: i8| {
        if let Some(cell) = board.get_mut((centre + isize::from(offset)) as usize) {
            *cell = value;
        }
    };
    match *rules.definition(piece.kind).offsets(piece.rotation) {
        [a, b, c, d] => [a, b, c, d].into_iter().for_each(paint),
        ref offsets => offsets.iter().for_each(|&offset| paint(offset)),
    }
}

/// Fills `bytes` with copies of their first `size`.
fn repeat_start(bytes: &mut [u8], mut size: usize) {
    while size < bytes.len() {
        bytes.copy_within(..size.min(bytes.len() - size), size);
        size *= 2;
    }
}

/// Writes 1 for each filled cell, with one vector instruction.
#[inline(always)]
fn write_filled<const N: usize>(bytes: &mut [u8; N], cells: &[Cell; N]) {
    for index in 0..N {
        bytes[index] = cells[index].number().min(1);
    }
}
