//! What a position draws on as it is played: the pieces and the garbage that are to come.

use super::turn::LockContext;
use crate::error::{ErrorKind, Result};
use crate::rules::{KindId, Rules};
use crate::time::Time;

/// One attack on a player.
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

/// An attack that waits to enter the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WaitingAttack {
    /// Its rows and their hole.
    pub attack: IncomingAttack,
    /// The milliseconds until it may enter: 0 if it is ready, and infinity until it is confirmed.
    pub delay: f64,
}

impl WaitingAttack {
    /// `attack` with so much time `left` before it may enter, if it is confirmed.
    pub(crate) fn new(attack: IncomingAttack, left: Option<Time>) -> Self {
        let millis = |left: Time| if left.is_due() { 0.0 } else { left.millis() };
        Self { attack, delay: left.map_or(f64::INFINITY, millis) }
    }

    /// The time before it may enter, if it is confirmed.
    pub(crate) fn left(self) -> Option<Time> {
        self.delay.is_finite().then(|| Time::saturating(self.delay))
    }

    /// The attack once `time` has passed.
    pub(super) fn after(self, time: Time) -> Self {
        Self::new(self.attack, self.left().map(|left| left - time))
    }

    /// Refuses what [`IncomingAttack::check`] does, and a delay that is out of range.
    pub(super) fn check(self, rules: &Rules) -> Result<()> {
        if !(0.0..=1e18).contains(&self.delay) && self.delay != f64::INFINITY {
            let message =
                format!("delay must be from 0 to 1e18, or infinity, not {:?}", self.delay);
            return Err(ErrorKind::Invalid.because(message));
        }
        self.attack.check(rules)
    }
}

/// The pieces and the garbage that are known to come. Playing a [`BarePosition`](super::BarePosition)
/// moves it on, so a search copies the two together.
#[derive(Clone, Copy, Debug)]
pub struct Upcoming<'a> {
    pub(super) queue: &'a [KindId],
    pub(super) attacks: &'a [WaitingAttack],
    /// The rows of the first of `attacks` that have already entered or been cancelled.
    pub(super) spent: u32,
    /// The rows that have entered from behind the first of `attacks`, while that one is not ready.
    /// They are the oldest rows of the attacks that are ready.
    pub(super) overtaken: u32,
    pub(super) multiplier: f64,
    /// The rows of garbage that the last move let in.
    pub(super) entered: u32,
    /// Whether an attack is ready only if its delay is over. If not, every confirmed one is.
    pub(super) heeds_delays: bool,
}

impl<'a> Upcoming<'a> {
    /// No pieces and no garbage.
    pub const NOTHING: Self = Self {
        queue: &[],
        attacks: &[],
        spent: 0,
        overtaken: 0,
        multiplier: 1.0,
        entered: 0,
        heeds_delays: false,
    };

    /// The pieces after the one in play.
    #[inline]
    pub fn queue(&self) -> &'a [KindId] {
        self.queue
    }

    /// The attacks that wait, oldest first.
    pub fn attacks(&self) -> impl Iterator<Item = WaitingAttack> + use<'a> {
        let mut rest = *self;
        self.attacks.iter().copied().filter_map(move |mut waiting| {
            waiting.attack.rows -= std::mem::take(&mut rest.spent);
            if rest.is_ready(&waiting) {
                let gone = waiting.attack.rows.min(rest.overtaken);
                (waiting.attack.rows, rest.overtaken) =
                    (waiting.attack.rows - gone, rest.overtaken - gone);
            }
            (waiting.attack.rows > 0).then_some(waiting)
        })
    }

    fn is_ready(&self, waiting: &WaitingAttack) -> bool {
        if self.heeds_delays { waiting.delay == 0.0 } else { waiting.delay.is_finite() }
    }

    /// Removes up to `most` rows of the oldest attack, and returns how many that is.
    fn remove_oldest(&mut self, most: u32) -> Option<u32> {
        let (oldest, later) = self.attacks.split_first()?;
        let rows = (oldest.attack.rows - self.spent).min(most);
        self.spent += rows;
        if self.spent == oldest.attack.rows {
            (self.attacks, self.spent) = (later, 0);
        }
        Some(rows)
    }
}

impl LockContext for Upcoming<'_> {
    fn take_garbage(&mut self, rules: &Rules, most: u32) -> Option<IncomingAttack> {
        let ready = self.attacks().find(|waiting| self.is_ready(waiting))?.attack;
        let rows = ready.rows.min(rules.options().garbage.rows_at_once(most));
        if self.is_ready(&self.attacks[0]) {
            self.remove_oldest(rows);
        } else {
            self.overtaken = self.overtaken.saturating_add(rows);
        }
        self.entered = self.entered.saturating_add(rows);
        Some(IncomingAttack { rows, ..ready })
    }

    fn cancel_garbage(&mut self, mut rows: u64, _: u64) {
        while rows > 0
            && let Some(cancelled) = self.remove_oldest(rows.try_into().unwrap_or(u32::MAX))
        {
            rows -= u64::from(cancelled);
            // The rows that had overtaken the cancelled attack may now be the oldest.
            while self.overtaken > 0 && self.attacks.first().is_some_and(|a| self.is_ready(a)) {
                self.overtaken -= self.remove_oldest(self.overtaken).unwrap_or(0);
            }
        }
    }

    #[inline]
    fn attack_multiplier(&self) -> f64 {
        self.multiplier
    }
}
