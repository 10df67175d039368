//! Where a search of one move at a time has already been.

use crate::board::{MAX_WIDTH, Piece};
use crate::rules::Rules;

/// One bit for each spin, state and position on the largest board.
pub(super) struct Visited([[[u64; MAX_WIDTH]; 4]; 3]);

impl Visited {
    pub fn new() -> Self {
        Self([[[0; MAX_WIDTH]; 4]; 3])
    }

    /// Adds `piece`, which must be on the board, and returns whether it was new.
    #[inline]
    pub fn insert(&mut self, rules: &Rules, piece: Piece) -> bool {
        let shape = piece.shape(rules);
        let columns = &mut self.0[piece.spin as usize][piece.rotation as usize];
        let (word, bit) =
            (&mut columns[(piece.x + shape.left) as usize], 1 << (piece.y + shape.bottom));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }
}
