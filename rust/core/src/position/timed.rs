//! Moves that take time.

use std::sync::Arc;

use super::{BarePosition, Known, Lock, Position, Upcoming, WaitingAttack, attack_multiplier};
use crate::board::Piece;
use crate::error::{ErrorKind, Result};
use crate::time::Time;

impl Position {
    /// [`Position::play`] for a move that takes `time`. Only the attacks that are ready by then enter.
    pub fn play_in(&self, piece: Piece, time: Time) -> Result<(Self, Lock)> {
        let next = self.upcoming().queue.first().copied();
        self.bare().check_placement(self.rules(), piece, next)?;
        let (child, lock, _) = self.after(time)?.tried(&mut self.bare(), piece, true, false);
        Ok((child, lock))
    }

    /// Whether [`Position::after`] would give any other position.
    #[inline]
    pub(super) fn changes_in(&self, time: Time) -> bool {
        time != Time::ZERO || self.attacks_left > 0
    }

    /// Whether a confirmed attack is not ready yet.
    pub(crate) fn has_delays(&self) -> bool {
        self.upcoming().attacks().any(|waiting| waiting.delay > 0.0 && waiting.delay.is_finite())
    }

    /// The position once `time` has passed, in which the piece has not moved.
    pub(crate) fn after(&self, time: Time) -> Result<Self> {
        let now = self.time() + time;
        if now > Time::MAX {
            return Err(ErrorKind::Invalid.because(format!("the clock ends at 1e18 ms, not {now}")));
        }
        Ok(self.at(now, self.upcoming().attacks().map(|waiting| waiting.after(time)).collect()))
    }

    /// The position at this `time`, with these `attacks`, which have as many rows as its own.
    fn at(&self, time: Time, attacks: Vec<WaitingAttack>) -> Self {
        let Known { rules, queue, bag, .. } = &*self.known;
        let (rules, queue, bag) = (rules.clone(), queue.clone(), bag.clone());
        let (multiplier, attacks_left) = (attack_multiplier(&rules, time), attacks.len() as u32);
        let known = Arc::new(Known { rules, queue, attacks, bag, time, multiplier });
        Self { known, attacks_left, spent: 0, overtaken: 0, grid: self.grid.clone(), ..*self }
    }

    /// The position after `piece`, what it did, and the rows of garbage that entered. It overwrites
    /// `scratch`, which must be of the same rules.
    ///
    /// If it `heeds_delays`, it locks at once, and no rows may have overtaken others in `self`. If it
    /// `leaves_no_cells`, it must lie within the [quiet rows](BarePosition::quiet_rows) and fill none.
    #[inline(always)]
    pub(super) fn tried(
        &self,
        scratch: &mut BarePosition,
        piece: Piece,
        heeds_delays: bool,
        leaves_no_cells: bool,
    ) -> (Self, Lock, u32) {
        let mut upcoming = Upcoming { heeds_delays, ..self.upcoming() };
        scratch.status = self.status;
        self.grid.unpack_into(&mut scratch.grid);
        let lock = scratch.play_unchecked(self.rules(), piece, &mut upcoming);
        if leaves_no_cells {
            let lifted = piece.y + upcoming.entered as i8;
            scratch.grid.erase(piece.shape(self.rules()), piece.x, lifted);
        }
        let mut child = self.advanced_to(scratch, &upcoming);
        if heeds_delays && upcoming.overtaken > 0 {
            // The next move may count other attacks as ready, so those that are left are listed anew.
            child = child.at(self.time(), upcoming.attacks().collect());
        }
        (child, lock, upcoming.entered)
    }
}
