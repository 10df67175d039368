//! The whole numbers that each of many positions has.

use super::Positions;
use super::stem::Stem;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::named::named;
use crate::position::Reason;

named! {
    /// A whole number that a position in a search has.
    Count, "count" {
        /// The rows that the last move cleared.
        LastLines = "last.lines",
        /// The attack of the last move.
        LastAttack = "last.attack",
        /// The rows that the last move sent.
        LastSent = "last.sent",
        /// The points of the last move.
        LastScore = "last.score",
        /// The rows cleared since the search's first position.
        TotalLines = "totals.lines",
        /// The attack since the search's first position.
        TotalAttack = "totals.attack",
        /// The rows sent since the search's first position.
        TotalSent = "totals.sent",
        /// The points since the search's first position.
        TotalScore = "totals.score",
        /// The index of the position that the last move was played in, or −1 if there is none.
        Parent = "parent",
        /// The index of the search's first position, among those that started together.
        Root = "root",
        /// 1 if the game has ended.
        Over = "over",
        /// 1 if it has ended at the rules' goal.
        Won = "won",
        /// Clears in a row.
        Combo = "combo",
        /// Difficult clears in a row.
        BackToBack = "back_to_back",
        /// See [`Position::surge`](crate::Position::surge).
        Surge = "surge",
        /// The rows of garbage that wait.
        Incoming = "incoming",
    }
}

impl Stem {
    #[inline]
    pub fn count(&self, count: Count) -> i64 {
        use Count::*;
        let (status, amount) = (&self.position.status, count as usize % 4);
        let value = match count {
            LastLines | LastAttack | LastSent | LastScore => {
                self.lock.map_or(0, |lock| lock.amounts()[amount])
            }
            TotalLines | TotalAttack | TotalSent | TotalScore => self.history.totals[amount],
            Parent => return self.descent.map_or(-1, |descent| descent.parent as i64),
            Root => self.history.root as u64,
            Over => self.position.is_over().into(),
            Won => (self.position.reason() == Some(Reason::Goal)).into(),
            Combo => status.tally.combo.into(),
            BackToBack => status.tally.back_to_back.into(),
            Surge => self.position.surge(),
            Incoming => status.incoming,
        };
        value.try_into().unwrap_or(i64::MAX)
    }
}

impl Positions {
    /// Writes one `count` for each position.
    pub fn write_counts(
        &self,
        count: Count,
        out: &mut [i64],
        cancel: &mut Cancel<'_>,
    ) -> Result<()> {
        self.write(out, cancel, |part, out| {
            let of_stems: Vec<_> = part.stems.iter().map(|stem| stem.count(count)).collect();
            out.iter_mut().zip(&part.stem_of).for_each(|(to, &stem)| *to = of_stems[stem as usize]);
        })
    }
}
