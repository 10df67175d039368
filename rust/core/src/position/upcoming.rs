//! What a position draws on as it is played: the pieces and the garbage that are to come.

use super::turn::LockContext;
use crate::error::{ErrorKind, Result};
use crate::rules::{KindId, Rules};

/// One attack that waits to enter the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IncomingAttack {
    /// Its rows of garbage.
    pub rows: u32,
    /// The column of their hole, if that is known.
    pub hole: Option<u8>,
}

impl IncomingAttack {
    /// The most rows that one attack may have.
    pub const MAX_ROWS: u32 = 1_000_000_000;

    /// Refuses too many rows, and a hole that is off the board.
    pub(crate) fn check(self, rules: &Rules) -> Result<()> {
        let hole = self.hole.map_or(0, u32::from);
        let limits =
            [("rows", self.rows, Self::MAX_ROWS), ("hole", hole, rules.width() as u32 - 1)];
        match limits.into_iter().find(|(_, value, most)| value > most) {
            Some((name, value, most)) => {
                Err(ErrorKind::Invalid
                    .because(format!("{name} must be from 0 to {most}, not {value}")))
            }
            None => Ok(()),
        }
    }
}

/// The pieces and the garbage that are known to come. Playing a [`BarePosition`](super::BarePosition)
/// moves it on, so a search copies the two together.
#[derive(Clone, Copy, Debug)]
pub struct Upcoming<'a> {
    pub(super) queue: &'a [KindId],
    pub(super) attacks: &'a [IncomingAttack],
    /// The rows of the first of `attacks` that have already entered or been cancelled.
    pub(super) spent: u32,
    pub(super) multiplier: f64,
    pub(super) entered: u32,
}

impl<'a> Upcoming<'a> {
    /// No pieces and no garbage.
    pub const NOTHING: Self =
        Self { queue: &[], attacks: &[], spent: 0, multiplier: 1.0, entered: 0 };

    /// A `queue` and some `attacks`, while attacks are multiplied by `multiplier`.
    pub(crate) fn new(queue: &'a [KindId], attacks: &'a [IncomingAttack], multiplier: f64) -> Self {
        Self { queue, attacks, multiplier, ..Self::NOTHING }
    }

    /// The pieces after the one in play.
    #[inline]
    pub fn queue(&self) -> &'a [KindId] {
        self.queue
    }

    /// The attacks that wait, oldest first.
    pub fn attacks(&self) -> impl ExactSizeIterator<Item = IncomingAttack> + use<'a> {
        let mut spent = self.spent;
        let rest = move |&attack: &IncomingAttack| IncomingAttack {
            rows: attack.rows - std::mem::take(&mut spent),
            ..attack
        };
        self.attacks.iter().map(rest)
    }

    /// The rows of garbage that the last move let in.
    #[inline]
    pub fn entered(&self) -> u32 {
        self.entered
    }

    /// Removes up to `most` rows of the oldest attack.
    fn remove(&mut self, most: u32) -> Option<IncomingAttack> {
        let (oldest, later) = self.attacks.split_first()?;
        let rows = (oldest.rows - self.spent).min(most);
        self.spent += rows;
        if self.spent == oldest.rows {
            (self.attacks, self.spent) = (later, 0);
        }
        Some(IncomingAttack { rows, ..*oldest })
    }
}

impl LockContext for Upcoming<'_> {
    fn take_garbage(&mut self, rules: &Rules, most: u32) -> Option<IncomingAttack> {
        self.remove(rules.options().garbage.rows_at_once(most))
            .inspect(|attack| self.entered = self.entered.saturating_add(attack.rows))
    }

    fn cancel_garbage(&mut self, mut rows: u64, _: u64) {
        while rows > 0
            && let Some(attack) = self.remove(rows.try_into().unwrap_or(u32::MAX))
        {
            rows -= u64::from(attack.rows);
        }
    }

    #[inline]
    fn attack_multiplier(&self) -> f64 {
        self.multiplier
    }
}
