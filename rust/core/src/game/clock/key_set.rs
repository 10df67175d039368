//! Sets of keys.

use crate::board::Action;
use crate::geometry::{Rotation, Turn};
use crate::rules::{KindId, Rules};

/// The keys that turn a piece, in the order in which they win over each other.
pub(super) const TURN_KEYS: [Action; 3] = [Action::RotateCw, Action::RotateCcw, Action::Rotate180];

/// One bit for each [`Action`], in order.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
pub(crate) struct KeySet(pub u16);

impl KeySet {
    #[inline]
    pub fn has(self, action: Action) -> bool {
        self.0 >> action as u16 & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, action: Action, is_in: bool) {
        self.0 = self.0 & !(1 << action as u16) | u16::from(is_in) << action as u16;
    }

    /// The turns that these keys ask of a new piece of `kind`, if the rules have initial turns.
    pub fn initial_turns(self, rules: &Rules, kind: KindId) -> impl Iterator<Item = Turn> {
        TURN_KEYS
            .into_iter()
            .filter(move |&key| rules.options().controls.initial_turn && self.has(key))
            .filter_map(Action::turn)
            .filter(move |&turn| !rules.definition(kind).tests(Rotation::Spawn, turn).is_empty())
    }
}
