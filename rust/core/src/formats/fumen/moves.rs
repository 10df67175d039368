//! Games and solutions as pages.

use std::sync::Arc;

use super::{Page, check_count};
use crate::board::{Board, Cell, DetachedPiece};
use crate::cancel::Cancel;
use crate::error::{ErrorKind, Result};
use crate::game::Replay;
use crate::geometry::bits;

/// One page for each of `pieces`, locked in turn on `board`, or one of the board if there are none.
pub fn pages_of_moves(board: &Board, pieces: &[DetachedPiece]) -> Result<Vec<Page>> {
    check_count(pieces.len())?;
    let (mut pages, mut before) = (Vec::new(), Arc::new(board.clone()));
    for (piece, number) in pieces.iter().zip(1..) {
        let piece = before
            .field()
            .attach(piece)
            .map_err(|error| error.at(format_args!("move {number}")))?;
        let after = before.place(piece).into();
        let page = Page::new(std::mem::replace(&mut before, after));
        pages.push(Page { piece: Some(piece.detach(board.rules())), ..page });
    }
    if pages.is_empty() {
        pages.push(Page::new(before));
    }
    Ok(pages)
}

/// The first board of some [`pages_of_moves`], with each piece where it would be if no row cleared.
pub fn overlay(pages: &[Page]) -> Result<Board> {
    let mut whole = Board::clone(&pages[0].board);
    // For each row of the board as it stands, the row of `whole` that it came from.
    let height = whole.grid().height() as i32;
    let (mut rows, mut above) = ((0..height).collect::<Vec<_>>(), height..);
    for (board, detached) in pages.iter().filter_map(|page| Some((&page.board, page.piece?))) {
        let piece = board.field().attach(&detached)?;
        for (x, y) in detached.cells() {
            let drawn = whole.set(x.into(), rows[y as usize], Cell::mino(piece.kind));
            drawn.map_err(|_| {
                ErrorKind::Invalid
                    .because("without their clears, the moves are higher than the board")
            })?;
        }
        // The rows that an avalanche fills are the lowest.
        let full = board.grid().full_rows_with(detached.shape, piece.x, piece.y);
        let fallen = (full.count_ones()..board.field().lines_cleared(piece)).map(|_| 0);
        for row in bits(full).zip(0..).map(|(row, gone)| row - gone).chain(fallen) {
            rows.remove(row as usize);
            rows.extend(above.next());
        }
    }
    Ok(whole)
}

impl Replay {
    /// One page for each piece that locks, or one of the board if none does.
    pub fn pages(&self, cancel: &mut Cancel<'_>) -> Result<Vec<Page>> {
        let mut pages = Vec::new();
        let game = self.for_each_lock(cancel, |board, piece| {
            let piece = Some(piece.detach(board.rules()));
            pages.push(Page { piece, ..Page::new(board.into()) });
            check_count(pages.len())
        })?;
        if pages.is_empty() {
            pages.push(Page::new(game.board().into()));
        }
        Ok(pages)
    }
}
