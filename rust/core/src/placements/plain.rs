//! The plain search: try every single move from every position reached.
//! It is the reference for the kernels.

use super::set::Placements;
use super::visited::Visited;
use crate::board::{Action, Field, Piece};

const SINGLE_MOVES: [Action; 6] = [
    Action::Left,
    Action::Right,
    Action::SoftDrop,
    Action::RotateCw,
    Action::RotateCcw,
    Action::Rotate180,
];

/// Adds the placements that `start` can reach to `found`.
pub(super) fn placements(field: Field<'_>, start: Piece, found: &mut Placements) {
    let mut seen = Visited::new();
    seen.insert(field.rules, start);
    let (mut pending, set) = (vec![start], field.rules.definition(start.kind).moves);
    while let Some(piece) = pending.pop() {
        found.insert(field.dropped(piece));
        let allowed = SINGLE_MOVES.into_iter().filter(|&action| field.allows(set, piece, action));
        let moves = allowed.filter_map(|action| field.moved(piece, action));
        pending.extend(moves.filter(|&next| seen.insert(field.rules, next)));
    }
}
