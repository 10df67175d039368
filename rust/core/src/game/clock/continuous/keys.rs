//! Which keys are down, and when a held direction repeats.

use crate::board::Action;
use crate::game::clock::KeySet;
use crate::game::handling::Handling;
use crate::rules::{KeyStyle, Rules};
use crate::time::Time;

/// The state of the keys.
#[derive(Clone, Copy, Debug)]
#[repr(C)] // The flags, which every spawn reads, come last.
pub(crate) struct Keys {
    /// The time until left and right next repeat. The NES style has only the first.
    pub waits: [Time; 2],
    pub down: KeySet,
    /// Whether right was pressed later than left.
    pub right_is_later: bool,
    /// Whether the last shift was blocked.
    pub blocked: bool,
    /// Whether a held soft drop is at work.
    pub dropping: bool,
}

fn is_nes(rules: &Rules) -> bool {
    rules.options().controls.style == KeyStyle::Nes
}

impl Keys {
    pub fn new(handling: &Handling) -> Self {
        Self {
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
        handling: &Handling,
        action: Action,
        has_piece: bool,
    ) -> bool {
        self.down.set(action, true);
        match action {
            Action::Left | Action::Right => {
                self.right_is_later = action == Action::Right;
                self.dropping &= !is_nes(rules);
                if self.shifting(rules, has_piece).is_none() {
                    return false;
                }
                *self.wait(rules) = handling.das.time();
                self.blocked = false;
                has_piece
            }
            Action::SoftDrop => {
                self.dropping = !is_nes(rules) || (has_piece && self.direction().is_none());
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
        handling: &Handling,
        action: Action,
        has_piece: bool,
    ) {
        self.press(rules, handling, action, has_piece);
        if matches!(action, Action::Left | Action::Right) {
            *self.wait(rules) = Time::ZERO;
        }
    }

    pub fn release(&mut self, handling: &Handling, action: Action) {
        self.down.set(action, false);
        self.dropping &= action != Action::SoftDrop;
        if handling.das_cancel && matches!(action, Action::Left | Action::Right) {
            self.waits = [handling.das.time(); 2];
        }
    }

    /// Notes a lock. In the NES style each piece needs its own press of soft drop.
    pub fn end_piece(&mut self, rules: &Rules) {
        self.dropping &= !is_nes(rules);
    }

    /// The direction that is charging or repeating.
    pub fn shifting(&self, rules: &Rules, has_piece: bool) -> Option<Action> {
        let is_frozen = is_nes(rules) && (!has_piece || self.down.has(Action::SoftDrop));
        self.direction().filter(|_| !is_frozen)
    }

    /// The time until the held direction next repeats.
    pub fn until_repeat(&self, rules: &Rules) -> Time {
        self.waits[self.slot(rules)]
    }

    /// Notes that the held direction has repeated.
    pub fn repeat(&mut self, rules: &Rules, handling: &Handling) {
        *self.wait(rules) += handling.arr.time();
        self.blocked = false;
    }

    /// Notes that the shift of a new press was blocked. The NES then charges at once.
    pub fn block(&mut self, rules: &Rules) {
        self.blocked = true;
        if is_nes(rules) {
            *self.wait(rules) = rules.frame();
        }
    }

    /// After a turn or a spawn, holds back a repeat that was blocked.
    #[inline(always)]
    pub fn cut(&mut self, handling: &Handling) {
        if self.blocked {
            self.waits = self.waits.map(|wait| wait.max(handling.das_cut.time()));
        }
    }

    /// Lets `time` pass while a direction is held. If the piece cannot move, the repeats that fall
    /// due are skipped all at once, so a key held against a wall costs nothing.
    pub fn charge(&mut self, rules: &Rules, handling: &Handling, time: Time, can_move: bool) {
        let period = if is_nes(rules) { rules.frame() } else { handling.arr.time() };
        let wait = self.until_repeat(rules) - time;
        let is_skipped = !can_move && wait.is_due();
        self.blocked |= is_skipped;
        *self.wait(rules) = match is_skipped {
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

    fn slot(&self, rules: &Rules) -> usize {
        usize::from(!is_nes(rules) && self.direction() == Some(Action::Right))
    }

    fn wait(&mut self, rules: &Rules) -> &mut Time {
        &mut self.waits[self.slot(rules)]
    }
}
