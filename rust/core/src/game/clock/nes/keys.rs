//! The controller, and the one counter that both directions repeat by. All times are in frames.

use crate::board::Action;
use crate::game::clock::KeySet;
use crate::game::handling::Speeds;

#[derive(Clone, Copy, Debug)]
pub(super) struct Keys {
    /// The frames that a direction must still be held before it repeats.
    pub until_repeat: f64,
    pub down: KeySet,
    /// The keys that have gone down since the last frame, even if they have come up again.
    pub tapped: KeySet,
    /// The keys that the last frame read as down.
    pub read: KeySet,
    /// Whether the last shift was blocked.
    pub blocked: bool,
}

/// What one frame reads.
#[derive(Clone, Copy)]
pub(super) struct Buttons {
    pub held: KeySet,
    /// The keys that are down, and were up on the frame before.
    pub new: KeySet,
}

impl KeySet {
    /// The direction among these keys. Right wins.
    pub(super) fn direction(self) -> Option<Action> {
        [Action::Right, Action::Left].into_iter().find(|&way| self.has(way))
    }
}

impl Keys {
    pub fn new(speeds: &Speeds) -> Self {
        let none = KeySet::default();
        Self { until_repeat: speeds.das, down: none, tapped: none, read: none, blocked: false }
    }

    /// Notes a press. One that is over before the next frame still counts for that frame.
    pub fn press(&mut self, key: Action) {
        self.down.set(key, true);
        self.tapped.set(key, !self.read.has(key));
    }

    /// Notes a press so long ago that it is not new and, if it is of a direction, a repeat is due.
    pub fn press_charged(&mut self, key: Action) {
        self.down.set(key, true);
        self.read.set(key, true);
        if matches!(key, Action::Left | Action::Right) {
            self.until_repeat = 1.0;
        }
    }

    /// Whether the next frame will read what the last one did.
    pub fn are_steady(&self) -> bool {
        self.down == self.read && self.tapped == KeySet::default()
    }

    /// Reads the controller.
    pub fn poll(&mut self, speeds: &Speeds, das_cancel: bool) -> Buttons {
        let held = KeySet(self.down.0 | std::mem::take(&mut self.tapped).0);
        let before = std::mem::replace(&mut self.read, held);
        if das_cancel && KeySet(before.0 & !held.0).direction().is_some() {
            self.until_repeat = speeds.das;
        }
        Buttons { held, new: KeySet(held.0 & !before.0) }
    }

    /// Counts a frame in which a direction is held, and returns the columns to shift by.
    pub fn columns(&mut self, speeds: &Speeds, is_new: bool) -> u32 {
        if is_new {
            self.until_repeat = speeds.das;
            return 1;
        }
        self.until_repeat -= 1.0;
        if self.until_repeat > 0.0 {
            return 0;
        }
        if speeds.arr == 0.0 {
            self.until_repeat = 0.0;
            return u32::MAX;
        }
        let repeats = (-self.until_repeat / speeds.arr).floor() + 1.0;
        self.until_repeat += repeats * speeds.arr;
        repeats as u32
    }

    /// Notes whether a shift was blocked. A blocked shift is tried again on the next frame.
    pub fn end_shift(&mut self, is_blocked: bool) {
        self.blocked = is_blocked;
        if is_blocked {
            self.until_repeat = 1.0;
        }
    }

    /// After a turn or a spawn, holds back a repeat that was blocked.
    #[inline]
    pub fn cut(&mut self, speeds: &Speeds) {
        if self.blocked {
            self.until_repeat = self.until_repeat.max(speeds.das_cut);
        }
    }
}
