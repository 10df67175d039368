//! The fewest inputs that lock a piece in a given place.

use super::visited::Visited;
use crate::board::{Action, Field, Piece};
use crate::error::{ErrorKind, Result};
use crate::named::Named;
use crate::rules::MoveSet;

impl Field<'_> {
    /// The shortest list of `actions`, and then a hard drop, that takes `start` (or a new piece)
    /// to lock on the cells of `goal` with its spin, by the rules' `moves`. Of equally short lists it
    /// is the first in the order of `actions`. The error says why there is none. Both pieces must fit.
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
            Some(start) => match self.shortest_path(start, goal, (actions, moves), usize::MAX) {
                Some(path) => return Ok(path),
                None => format!("no inputs lock it there with the spin {}", goal.spin.name()),
            },
        };
        Err(ErrorKind::IllegalMove
            .because(format!("no path to {}: {reason}", goal.detach(self.rules))))
    }

    /// [`Field::path`] by some `actions` under a set of `moves`, with at most `most` before the drop.
    pub(crate) fn shortest_path(
        self,
        start: Piece,
        goal: Piece,
        (actions, moves): (&[Action], MoveSet),
        most: usize,
    ) -> Option<Vec<Action>> {
        let goal = goal.canonical(self.rules);
        let locks_there = |piece: Piece| {
            let above = piece.canonical(self.rules);
            (above.rotation, above.x) == (goal.rotation, goal.x) && self.dropped(above) == goal
        };

        // Breadth first. Each entry is a piece, the entry that it came from, by which input, and
        // after how many in all.
        let mut reached = vec![(start, 0, Action::HardDrop, 0)];
        let mut seen = Visited::new();
        seen.insert(self.rules, start);
        let mut index = 0;
        while !locks_there(reached.get(index)?.0) {
            let (piece, .., inputs) = reached[index];
            for &action in
                actions.iter().filter(|&&action| inputs < most && self.allows(moves, piece, action))
            {
                if let Some(next) =
                    self.moved(piece, action).filter(|&next| seen.insert(self.rules, next))
                {
                    reached.push((next, index, action, inputs + 1));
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
