//! Which keys are down, and when a held direction repeats. All times are in frames.

use crate::board::Action;
use crate::game::clock::KeySet;
use crate::game::handling::Speeds;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Keys {
    /// How long left and right have been held, up to DAS.
    pub charges: [f64; 2],
    /// The frames that left and right have each gathered towards their next repeat.
    pub repeats: [f64; 2],
    pub down: KeySet,
    /// Whether right is the direction that charges and repeats.
    pub right_is_active: bool,
    /// Whether the last shift was blocked.
    pub blocked: bool,
    /// The steps for which safe lock still ignores a hard drop.
    pub safe_steps: u8,
}

const DIRECTIONS: [Action; 2] = [Action::Left, Action::Right];

impl Keys {
    /// Notes a press. One that `is_hoisted`, having been down from before, is nearly charged.
    pub fn press(&mut self, speeds: &Speeds, action: Action, is_hoisted: bool) {
        self.down.set(action, true);
        if let Some(side) = DIRECTIONS.iter().position(|&way| way == action) {
            self.right_is_active = side == 1;
            self.charges[side] = if is_hoisted { speeds.das - speeds.das_cut } else { 0.0 };
            self.repeats[side] = speeds.arr;
        }
    }

    pub fn release(&mut self, speeds: &Speeds, das_cancel: bool, action: Action) {
        self.down.set(action, false);
        let Some(side) = DIRECTIONS.iter().position(|&way| way == action) else { return };
        let other = 1 - side;
        self.charges[side] = 0.0;
        if self.down.has(DIRECTIONS[other]) {
            self.right_is_active = other == 1;
        }
        if das_cancel {
            (self.charges[other], self.repeats[other]) = (0.0, speeds.arr);
        }
    }

    /// Whether no key that acts in a step is down.
    #[inline]
    pub fn are_idle(&self) -> bool {
        !self.down.has(DIRECTIONS[usize::from(self.right_is_active)])
            && !self.down.has(Action::SoftDrop)
    }

    /// Lets a step of `length` pass. Returns the direction that repeats in it, and how often.
    #[inline]
    pub fn auto_shift(&mut self, speeds: &Speeds, length: f64) -> Option<(Action, u32)> {
        let side = usize::from(self.right_is_active);
        if !self.down.has(DIRECTIONS[side]) {
            return None;
        }
        let (charge, repeat) = (&mut self.charges[side], &mut self.repeats[side]);
        let spare = (length - (speeds.das - *charge).max(0.0)).max(0.0);
        *charge = speeds.das.min(*charge + length);
        if *charge < speeds.das {
            return None;
        }
        if speeds.arr == 0.0 {
            return Some((DIRECTIONS[side], u32::MAX));
        }
        *repeat += spare;
        if *repeat < speeds.arr {
            return None;
        }
        let count = (*repeat / speeds.arr) as u32;
        *repeat -= speeds.arr * f64::from(count);
        Some((DIRECTIONS[side], count))
    }

    /// After a turn or a spawn, holds back a repeat that was blocked.
    #[inline]
    pub fn cut(&mut self, speeds: &Speeds) {
        if self.blocked && speeds.das_cut != 0.0 {
            self.charges = self.charges.map(|charge| charge.min(speeds.das - speeds.das_cut));
            self.repeats = [speeds.arr; 2];
        }
    }
}
