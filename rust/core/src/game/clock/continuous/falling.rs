//! The timers of the piece in play.

use crate::board::{Field, Piece};
use crate::rules::{LockMode, Rules};
use crate::time::Time;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Falling {
    /// The time that the piece has gathered towards its next row.
    pub fallen: Time,
    /// Time on the ground since the lock delay last restarted.
    pub rested: Time,
    /// The lowest `y` that the piece has had.
    pub lowest: i8,
    /// The piece's moves since it first touched the ground at its lowest height; `None` until it
    /// has.
    pub resets: Option<u32>,
    /// Whether the drop of one row after spawning is still to come.
    pub owes_drop: bool,
}

impl Falling {
    #[inline(always)]
    pub fn new(rules: &Rules, piece: Piece) -> Self {
        Self { lowest: piece.y, owes_drop: rules.options().timing.spawn_drop, ..Self::default() }
    }

    /// Follows a shift or a turn from `before` to `after`.
    #[inline(always)]
    pub fn steer(&mut self, field: Field<'_>, before: Piece, after: Piece) {
        let mode = field.rules.options().timing.lock;
        let is_grounded = field.is_grounded(before);
        if is_grounded && !mode.falls_on_the_ground() {
            self.fallen = Time::ZERO;
        }
        let resets = self.resets.unwrap_or(0).saturating_add(1);
        self.resets = (is_grounded | self.resets.is_some()).then_some(resets);
        if mode != LockMode::Classic {
            self.rested = Time::ZERO;
        }
        self.reach(after);
    }

    /// Follows any move to `piece`. A new lowest row restarts the lock delay and its count.
    #[inline(always)]
    pub fn reach(&mut self, piece: Piece) {
        if piece.y < self.lowest {
            (self.lowest, self.resets, self.rested) = (piece.y, None, Time::ZERO);
        }
    }

    /// Lets `time` pass in which the piece does not move.
    #[inline(always)]
    pub fn wait(&mut self, mode: LockMode, is_grounded: bool, time: Time) {
        if !is_grounded || mode.falls_on_the_ground() {
            self.fallen += time;
        } else {
            self.fallen = Time::ZERO;
            self.rested += time;
        }
    }

    /// The time until the lock delay of a piece on the ground runs out, if it ever does.
    #[inline]
    pub fn until_lock(&self, rules: &Rules) -> Option<Time> {
        let timing = &rules.options().timing;
        let delay = rules.time(timing.lock_delay?);
        let is_spent =
            timing.lock == LockMode::Extended && self.resets >= Some(timing.lock_resets.get());
        Some(if is_spent { Time::ZERO } else { delay - self.rested })
    }
}
