//! What one piece did when it locked.

use crate::board::Piece;

/// What one piece did when it locked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lock<P = Piece> {
    /// The piece, with its spin.
    pub piece: P,
    /// Rows cleared.
    pub lines: u32,
    /// Points earned by locking. Those that a drop earns row by row are not among them.
    pub score: u64,
    /// Rows of attack before cancelling, with any perfect-clear bonus and surge.
    pub attack: u64,
    /// Rows of attack left after cancelling.
    pub sent: u64,
    /// Clears in a row, this one included; 0 if it cleared nothing.
    pub combo: u32,
    /// Difficult clears in a row, after this lock.
    pub back_to_back: u32,
    /// Whether its clear left the board empty.
    pub perfect_clear: bool,
}

impl<P> Lock<P> {
    /// The same record, with its piece in another form.
    pub fn map<Q>(self, convert: impl FnOnce(P) -> Q) -> Lock<Q> {
        let Self { piece, lines, score, attack, sent, combo, back_to_back, perfect_clear } = self;
        Lock {
            piece: convert(piece),
            lines,
            score,
            attack,
            sent,
            combo,
            back_to_back,
            perfect_clear,
        }
    }
}
