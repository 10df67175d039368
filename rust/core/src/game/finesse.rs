//! Finesse: whether a piece was steered with the fewest presses.

use super::Game;
use crate::board::{Action, Field, Piece};
use crate::rules::MoveSet;

/// The keys that the fewest presses are counted in. A half turn costs two, as not every player has a
/// key for it.
const FINESSE_KEYS: [Action; 6] = [
    Action::Left,
    Action::Right,
    Action::DasLeft,
    Action::DasRight,
    Action::RotateCw,
    Action::RotateCcw,
];

/// How often a shift or a turn has been pressed while the piece has been in play, whether or not it
/// moved the piece. A key that was already down when the piece spawned is free.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Presses(pub u16);

impl Presses {
    /// Counts a press of `key`, if it is a shift or a turn.
    #[inline(always)]
    pub fn count(&mut self, key: Action) {
        let steers =
            !matches!(key, Action::SoftDrop | Action::SonicDrop | Action::HardDrop | Action::Hold);
        self.0 = self.0.saturating_add(steers.into());
    }

    /// Whether fewer presses could have taken a new piece to where `piece` locks on `field`.
    pub fn are_too_many(self, field: Field<'_>, piece: Piece) -> bool {
        let fewer = usize::from(self.0).checked_sub(1);
        fewer.is_some_and(|most| field.finesse_within(piece, most).is_some())
    }
}

impl Game {
    /// Whether a hard drop now would be a finesse fault.
    pub fn is_finesse_fault(&self) -> bool {
        self.ghost().is_some_and(|ghost| self.state.presses.are_too_many(self.field(), ghost))
    }
}

impl Field<'_> {
    /// The fewest presses that take a new piece to `goal`, without the hard drop. A player who
    /// uses more has made a finesse fault. `None` if the piece has to be tucked or twisted in, where
    /// finesse does not apply. `goal` must fit.
    pub fn finesse(self, goal: Piece) -> Option<usize> {
        self.finesse_keys(goal).map(|keys| keys.len())
    }

    /// The presses that [`Field::finesse`] counts.
    pub fn finesse_keys(self, goal: Piece) -> Option<Vec<Action>> {
        self.finesse_within(goal, usize::MAX)
    }

    fn finesse_within(self, goal: Piece, most: usize) -> Option<Vec<Action>> {
        let start = self.spawn(goal.kind)?;
        let mut path = self.shortest_path(start, goal, (&FINESSE_KEYS, MoveSet::All), most)?;
        path.pop();
        Some(path)
    }
}
