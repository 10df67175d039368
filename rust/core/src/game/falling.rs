//! The piece in play, and its timers.

use serde::{Deserialize, Serialize};

use crate::movement::{Field, Moved};
use crate::piece::Piece;
use crate::rules::{Grade, LockMode};
use crate::time::Time;

/// The piece in play.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Falling {
    pub piece: Piece,
    /// The grade of its last move, if that was a turn.
    pub turned: Option<Grade>,
    /// Time gathered towards its next row.
    pub fallen: Time,
    /// Time on the ground since the lock delay last restarted.
    pub rested: Time,
    /// The lowest `y` that it has had.
    pub lowest: i8,
    /// Its moves since it first touched the ground at that height; `None` until it has.
    pub resets: Option<u32>,
    /// Whether the drop of one row after spawning is still to come.
    pub owes_drop: bool,
    /// Rows of soft drop, for the score systems that count them at the lock.
    pub soft_rows: u32,
}

impl Falling {
    pub fn new(field: Field<'_>, piece: Piece) -> Self {
        Self {
            piece,
            turned: None,
            fallen: Time::ZERO,
            rested: Time::ZERO,
            lowest: piece.y,
            resets: None,
            owes_drop: field.rules.options().timing.spawn_drop,
            soft_rows: 0,
        }
    }

    /// Takes a successful shift or turn.
    #[inline(always)]
    pub fn steer(&mut self, field: Field<'_>, moved: Moved) {
        let mode = field.rules.options().timing.lock;
        if field.is_grounded(self.piece) {
            self.resets.get_or_insert(0);
            if mode != LockMode::Gravity {
                self.fallen = Time::ZERO;
            }
        }
        self.resets = self.resets.map(|resets| resets.saturating_add(1));
        if mode != LockMode::Classic {
            self.rested = Time::ZERO;
        }
        self.go(moved);
    }

    /// Takes any move. A new lowest row restarts the lock delay and its count.
    pub fn go(&mut self, Moved { piece, turned }: Moved) {
        (self.piece, self.turned) = (piece, turned);
        if piece.y < self.lowest {
            (self.lowest, self.resets, self.rested) = (piece.y, None, Time::ZERO);
        }
    }

    /// Lets `time` pass with no move.
    pub fn wait(&mut self, field: Field<'_>, time: Time) {
        if !field.is_grounded(self.piece) || field.rules.options().timing.lock == LockMode::Gravity
        {
            self.fallen += time;
        } else {
            self.fallen = Time::ZERO;
            self.rested += time;
        }
    }

    /// The share of its lock delay that it has used; 0 if time will not lock it that way.
    pub fn lock_progress(&self, field: Field<'_>) -> f64 {
        let delay = field.rules.options().timing.lock_delay.map(|span| field.rules.time(span));
        let delay = delay.filter(|delay| !delay.is_due());
        delay.map_or(0.0, |delay| (self.rested.millis() / delay.millis()).clamp(0.0, 1.0))
    }

    /// The time until the lock delay of a piece on the ground runs out, if it ever does.
    pub fn until_lock(&self, field: Field<'_>) -> Option<Time> {
        let timing = &field.rules.options().timing;
        let delay = field.rules.time(timing.lock_delay?);
        let is_spent =
            timing.lock == LockMode::Extended && self.resets >= Some(timing.lock_resets.get());
        Some(if is_spent { Time::ZERO } else { delay - self.rested })
    }
}
