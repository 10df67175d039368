//! Which keys are down, and when a held direction repeats.

use super::styles::{Style, style_of};
use crate::board::Action;
use crate::game::clock::KeySet;
use crate::game::handling::FullHandling;
use crate::rules::Rules;
use crate::time::Time;

/// The state of the keys.
#[derive(Clone, Copy, Debug)]
#[repr(C)] // The flags, which every spawn reads, come last.
pub(super) struct Keys {
    style: &'static dyn Style,
    /// For each of the style's charges, the time until its direction next repeats.
    pub waits: [Time; 2],
    pub down: KeySet,
    /// Whether right was pressed later than left.
    pub right_is_later: bool,
    /// Whether the last shift was blocked.
    pub blocked: bool,
    /// Whether a held soft drop is at work.
    pub dropping: bool,
}

impl Keys {
    pub fn new(rules: &Rules, handling: &FullHandling) -> Self {
        Self {
            style: style_of(rules),
            down: KeySet::default(),
            right_is_later: false,
            waits: [handling.das.time(); 2],
            blocked: false,
            dropping: false,
        }
    }

    /// Notes a press, and returns whether it acts on the piece.
    pub fn press(
        &mut self,
        rules: &Rules,
        handling: &FullHandling,
        action: Action,
        has_piece: bool,
    ) -> bool {
        self.down.set(action, true);
        match action {
            Action::Left | Action::Right => {
                self.right_is_later = action == Action::Right;
                self.dropping &= self.style.soft_drop_lasts();
                if self.shifting(has_piece).is_none() {
                    return false;
                }
                *self.wait() = handling.das.time();
                self.blocked = false;
                has_piece
            }
            Action::SoftDrop => {
                self.dropping = self.style.can_soft_drop(self.down, has_piece);
                self.dropping && has_piece
            }
            Action::HardDrop | Action::SonicDrop => has_piece && rules.options().controls.hard_drop,
            _ => has_piece,
        }
    }

    /// Notes a press so long ago that, if it is of a direction, a repeat is due.
    pub fn press_charged(
        &mut self,
        rules: &Rules,
        handling: &FullHandling,
        action: Action,
        has_piece: bool,
    ) {
        self.press(rules, handling, action, has_piece);
        if matches!(action, Action::Left | Action::Right) {
            *self.wait() = Time::ZERO;
        }
    }

    pub fn release(&mut self, handling: &FullHandling, action: Action) {
        self.down.set(action, false);
        self.dropping &= action != Action::SoftDrop;
        if handling.das_cancel && matches!(action, Action::Left | Action::Right) {
            self.waits = [handling.das.time(); 2];
        }
    }

    /// Notes a lock.
    #[inline]
    pub fn end_piece(&mut self) {
        self.dropping = self.dropping && self.style.soft_drop_lasts();
    }

    /// The direction that is charging or repeating.
    #[inline]
    pub fn shifting(&self, has_piece: bool) -> Option<Action> {
        self.direction().filter(|_| self.style.can_shift(self.down, has_piece))
    }

    /// The time until the held direction next repeats.
    pub fn until_repeat(&self) -> Time {
        self.waits[self.slot()]
    }

    /// Puts off the next repeat to the end of its `frame`.
    pub fn align(&mut self, now: Time, frame: Time) {
        *self.wait() = (now + self.until_repeat()).aligned(frame) - now;
    }

    /// Notes that the held direction has repeated.
    pub fn repeat(&mut self, handling: &FullHandling) {
        *self.wait() += handling.arr.time();
        self.blocked = false;
    }

    /// Notes that the shift of a new press was blocked.
    pub fn block(&mut self, rules: &Rules) {
        self.blocked = true;
        if let Some(wait) = self.style.retry(rules) {
            *self.wait() = wait;
        }
    }

    /// After a turn or a spawn, holds back a repeat that was blocked.
    #[inline(always)]
    pub fn cut(&mut self, handling: &FullHandling) {
        if self.blocked {
            self.waits = self.waits.map(|wait| wait.max(handling.das_cut.time()));
        }
    }

    /// Lets `time` pass while a direction is held. If the piece cannot move, the repeats that fall
    /// due are skipped all at once, so a key held against a wall costs nothing.
    pub fn charge(&mut self, rules: &Rules, handling: &FullHandling, time: Time, can_move: bool) {
        let period = self.style.retry(rules).unwrap_or(handling.arr.time());
        let wait = self.until_repeat() - time;
        let is_skipped = !can_move && wait.is_due();
        self.blocked |= is_skipped;
        *self.wait() = match is_skipped {
            false => wait,
            true if period.is_due() => Time::ZERO,
            true => wait.rewound(period),
        };
    }

    fn direction(&self) -> Option<Action> {
        let (left, right) = (Action::Left, Action::Right);
        let order = if self.right_is_later { [right, left] } else { [left, right] };
        order.into_iter().find(|&action| self.down.has(action))
    }

    fn slot(&self) -> usize {
        self.direction().map_or(0, |way| self.style.charge_of(way))
    }

    fn wait(&mut self) -> &mut Time {
        &mut self.waits[self.slot()]
    }
}
