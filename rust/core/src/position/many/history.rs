//! What the moves since a search's first position have done.

use super::stem::MOST_ROWS;
use crate::features::Feature;
use crate::position::{Lock, Position};
use crate::rules::{Kind, Rules, Spin};

/// Each move counts this much less than the one before, so that a search does not put things off.
pub(crate) const DISCOUNT: f32 = 0.96;

/// The sums over the moves that led to a position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct History {
    /// The index of the first position, among those that started together.
    pub root: usize,
    /// The sums of the locks' [amounts](Lock::amounts).
    pub totals: [u64; 4],
    /// The features from [`Feature::Attack`] on.
    pub earned: [f32; 8],
    /// What the next move's share in `earned` is multiplied by.
    pub discount: f32,
    /// What one point adds to [`Feature::Points`].
    pub point: f32,
}

impl History {
    /// No moves yet, from `position`.
    pub fn new(root: usize, position: &Position) -> Self {
        let point = 4.0 / position.points_for(4).max(1) as f32;
        Self { root, totals: [0; 4], earned: [0.0; 8], discount: 1.0, point }
    }

    /// The sums after one more `lock`, at which some rows of garbage `entered`, and some were `dug`.
    #[inline(always)]
    pub fn after(mut self, rules: &Rules, lock: &Lock, entered: u32, dug: u32) -> Self {
        let is_spin = lock.lines > 0 && lock.piece.spin != Spin::None;
        let is_difficult = is_spin || lock.lines >= 4;
        let shares = [
            lock.attack.min(MOST_ROWS) as f32,
            (self.point * lock.score as f32).min(MOST_ROWS as f32),
            u64::from(entered).min(MOST_ROWS) as f32,
            is_difficult.into(),
            if is_difficult { 0.0 } else { lock.lines as f32 },
            lock.perfect_clear.into(),
            (!is_spin && rules.definition(lock.piece.kind).kind == Kind::T).into(),
            dug as f32,
        ];
        for (sum, share) in self.earned.iter_mut().zip(shares) {
            *sum += self.discount * share;
        }
        for (sum, amount) in self.totals.iter_mut().zip(lock.amounts()) {
            *sum = sum.saturating_add(amount);
        }
        self.discount *= DISCOUNT;
        self
    }

    /// The value of `feature`, if it is one of these sums.
    #[inline]
    pub fn earned(&self, feature: Feature) -> Option<f32> {
        self.earned.get((feature as usize).checked_sub(Feature::Attack as usize)?).copied()
    }
}
