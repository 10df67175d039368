//! The plain search: try every single move from every position reached.
//! It is the reference for the kernel, and serves the kinds that the kernel cannot.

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
    let mut pending = vec![start];
    while let Some(piece) = pending.pop() {
        if field.is_grounded(piece) {
            found.insert(piece);
        }
        let moves = SINGLE_MOVES.into_iter().filter_map(|action| field.moved(piece, action));
        pending.extend(moves.filter(|&next| seen.insert(field.rules, next)));
    }
}
