//! The plain search: try every single move from every position reached.
//! It is the reference for the kernel, and serves the kinds that the kernel cannot.

use super::set::PieceSet;
use crate::movement::Field;
use crate::piece::{Action, Piece};

const SINGLE_MOVES: [Action; 6] = [
    Action::Left,
    Action::Right,
    Action::SoftDrop,
    Action::RotateCw,
    Action::RotateCcw,
    Action::Rotate180,
];

/// The placements that `start` can reach, in order.
pub(super) fn placements(field: Field<'_>, start: Piece) -> Vec<Piece> {
    let mut seen = PieceSet::new();
    seen.insert(field.rules, start);
    let mut pending = vec![start];
    let mut found = Vec::new();
    while let Some(piece) = pending.pop() {
        if field.is_grounded(piece) {
            found.push(piece.canonical(field.rules));
        }
        let moves = SINGLE_MOVES.into_iter().filter_map(|action| field.moved(piece, action));
        pending.extend(moves.filter(|&next| seen.insert(field.rules, next)));
    }
    found.sort_unstable();
    found.dedup();
    found
}
