//! The longest combo.

use rustc_hash::FxHashMap;

use super::frame::with_headroom;
use super::refusal;
use crate::board::{Board, Field, Grid, PackedGrid, Piece};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::rules::{KindId, Rules};

/// The longest queue, which bounds the recursion, and the most positions that are remembered.
const MAX_LENGTH: usize = 200;
const MAX_KNOWN: usize = 7 << 16;

/// The most placements in a row that each clear a row, from the first piece of `queue` on. They lock
/// in turn on `board`, once that has lost its full rows.
pub fn ren(
    board: &Board,
    queue: &[KindId],
    hold: bool,
    cancel: &mut Cancel<'_>,
) -> Result<Vec<Piece>> {
    if queue.len() > MAX_LENGTH {
        return Err(refusal(format!("ren takes at most {MAX_LENGTH} pieces, not {}", queue.len())));
    }
    let rules = &*with_headroom(board.rules(), board.grid().stack_height() as usize + 5)?;
    let mut grid = board.without_full_rows().grid().under(rules);
    let hold = hold && rules.options().hold;
    let mut search = Search { rules, board, queue, hold, known: FxHashMap::default() };
    let (mut first, mut moves) = (queue.first().copied(), Vec::new());
    while let (_, Some((piece, other))) = search.best(&grid, moves.len(), first, cancel)? {
        grid.lock(board.rules(), piece, 0);
        moves.push(piece);
        first = other;
    }
    Ok(moves)
}

/// The length of the longest combo from somewhere, and its first piece with the first kind left after that.
type Best = (usize, Option<(Piece, Option<KindId>)>);

struct Search<'a> {
    /// The board's rules with room above the stack, under which pieces move.
    rules: &'a Rules,
    /// The board. Pieces lock under its own rules, and within its height.
    board: &'a Board,
    queue: &'a [KindId],
    hold: bool,
    known: FxHashMap<(PackedGrid, u8, Option<KindId>), Best>,
}

impl Search<'_> {
    /// The longest combo on `grid` after so many pieces have been `played`, where `first` is the first that has not.
    fn best(
        &mut self,
        grid: &Grid,
        played: usize,
        first: Option<KindId>,
        cancel: &mut Cancel<'_>,
    ) -> Result<Best> {
        let key = (PackedGrid::new(grid), played as u8, first);
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        cancel.tick()?;
        let (second, mut best) = (self.queue.get(played + 1).copied(), (0, None));
        for (kind, other) in
            [(first, second), (second.filter(|_| self.hold && second != first), first)]
        {
            let Some(kind) = kind else { continue };
            for piece in (Field { rules: self.rules, grid }).placements(kind).to_vec() {
                let mut after = *grid;
                if played + best.0 < self.queue.len()
                    && piece.top(self.rules) as usize <= self.board.grid().height()
                    && after.lock(self.board.rules(), piece, 0).lines > 0
                {
                    let length = 1 + self.best(&after, played + 1, other, cancel)?.0;
                    best = if length > best.0 { (length, Some((piece, other))) } else { best };
                }
            }
        }
        if self.known.len() >= MAX_KNOWN {
            self.known.clear();
        }
        self.known.insert(key, best);
        Ok(best)
    }
}
