//! What one piece did when it locked.

use super::attack::in_order;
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
    /// If it sends several attacks, the rows of `attack` that are a surge and a perfect clear's.
    pub(crate) bonuses: [u32; 2],
}

impl<P> Lock<P> {
    /// The record of a `piece` that did nothing but lock.
    pub fn of(piece: P) -> Self {
        let (lines, score, attack, sent, combo, back_to_back, perfect_clear, bonuses) =
            Default::default();
        Self { piece, lines, score, attack, sent, combo, back_to_back, perfect_clear, bonuses }
    }

    /// The same record, with its piece in another form.
    pub fn map<Q>(self, convert: impl FnOnce(P) -> Q) -> Lock<Q> {
        Lock {
            piece: convert(self.piece),
            lines: self.lines,
            score: self.score,
            attack: self.attack,
            sent: self.sent,
            combo: self.combo,
            back_to_back: self.back_to_back,
            perfect_clear: self.perfect_clear,
            bonuses: self.bonuses,
        }
    }

    /// Its lines, attack, rows sent and score.
    #[inline]
    pub(crate) fn amounts(&self) -> [u64; 4] {
        [self.lines.into(), self.attack, self.sent, self.score]
    }

    /// The rows of each separate attack that it sends, in order. They add up to `sent`.
    pub fn attacks(&self) -> impl Iterator<Item = u64> + use<P> {
        let [surge, perfect] = self.bonuses.map(u64::from);
        // Cancelling uses up the earliest attacks first.
        let mut cancelled = self.attack.saturating_sub(self.sent);
        let parts = in_order(surge, self.attack.saturating_sub(surge + perfect), perfect);
        parts.into_iter().filter_map(move |rows| {
            let left = rows.saturating_sub(cancelled);
            cancelled = cancelled.saturating_sub(rows);
            (left > 0).then_some(left)
        })
    }
}
