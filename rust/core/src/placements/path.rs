//! The fewest inputs that lock a piece in a given place.

use super::visited::Visited;
use crate::board::{Action, Field, Piece};
use crate::error::{ErrorKind, Result};
use crate::named::Named;
use crate::rules::MoveSet;

/// The keys that finesse is counted in. A half turn costs two, as not every player has a key for it.
const FINESSE_KEYS: [Action; 6] = [
    Action::Left,
    Action::Right,
    Action::DasLeft,
    Action::DasRight,
    Action::RotateCw,
    Action::RotateCcw,
];

impl Field<'_> {
    /// The fewest presses that take a new piece to `goal`, without the hard drop. A player who
    /// uses more has made a finesse fault. `None` if the piece has to be tucked or twisted in, where
    /// finesse does not apply. `goal` must fit.
    pub fn finesse(self, goal: Piece) -> Option<usize> {
        let (start, goal) = (self.spawn(goal.kind)?, goal.canonical(self.rules));
        self.shortest_path(start, goal, &FINESSE_KEYS, MoveSet::All).map(|path| path.len() - 1)
    }

    /// The shortest list of `actions`, and then a hard drop, that takes `start` (or a new piece)
    /// to lock on the cells of `goal` with its spin, by the rules' `moves`.
    /// Of equally short lists it is the first in the
    /// order of `actions`. The error says why there is none. Both pieces must fit.
    pub fn path(
        self,
        start: Option<Piece>,
        goal: Piece,
        actions: &[Action],
    ) -> Result<Vec<Action>> {
        let moves = self.rules.definition(goal.kind).moves;
        let reason = match start.or_else(|| self.spawn(goal.kind)) {
            None => "its spawn is blocked".into(),
            Some(start) if start.kind != goal.kind => {
                format!("the start is of another kind, {}", self.rules.definition(start.kind).kind)
            }
            Some(_) if !self.is_grounded(goal) => "it rests on nothing".into(),
            Some(start) => {
                match self.shortest_path(start, goal.canonical(self.rules), actions, moves) {
                    Some(path) => return Ok(path),
                    None => format!("no inputs lock it there with the spin {}", goal.spin.name()),
                }
            }
        };
        Err(ErrorKind::IllegalMove
            .because(format!("no path to {}: {reason}", goal.detach(self.rules))))
    }

    fn shortest_path(
        self,
        start: Piece,
        goal: Piece,
        actions: &[Action],
        moves: MoveSet,
    ) -> Option<Vec<Action>> {
        let locks_there = |piece: Piece| {
            let above = piece.canonical(self.rules);
            (above.rotation, above.x) == (goal.rotation, goal.x) && self.dropped(above) == goal
        };

        // Breadth first. Each entry is a piece, the entry that it came from, and by which input.
        let mut reached = vec![(start, 0, Action::HardDrop)];
        let mut seen = Visited::new();
        seen.insert(self.rules, start);
        let mut index = 0;
        while !locks_there(reached.get(index)?.0) {
            let piece = reached[index].0;
            for &action in actions.iter().filter(|&&action| self.allows(moves, piece, action)) {
                if let Some(next) =
                    self.moved(piece, action).filter(|&next| seen.insert(self.rules, next))
                {
                    reached.push((next, index, action));
                }
            }
            index += 1;
        }

        let mut path = vec![Action::HardDrop];
        while index != 0 {
            path.push(reached[index].2);
            index = reached[index].1;
        }
        path.reverse();
        Some(path)
    }
}
