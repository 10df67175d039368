//! Judging one piece's spin.

use crate::board::Grid;
use crate::piece::Piece;
use crate::rules::{Corners, Grade, Rules, Spin};

/// How `piece` would be judged if it locked where it is. `turned` is the grade of its last move,
/// if that was a turn.
#[inline(always)]
pub(crate) fn judge(rules: &Rules, grid: &Grid, piece: Piece, turned: Option<Grade>) -> Spin {
    // Most moves are in the open, where no cell next to any box is filled or above the ceiling.
    let y = i32::from(piece.y);
    let is_in_the_open = y - 3 >= grid.stack_height() as i32 && y + 3 < grid.height() as i32;
    if is_in_the_open { Spin::None } else { judge_closely(rules, grid, piece, turned) }
}

fn judge_closely(rules: &Rules, grid: &Grid, piece: Piece, turned: Option<Grade>) -> Spin {
    let definition = rules.definition(piece.kind);
    let (tests, shape) = (&definition.spins, definition.shape(piece.rotation));
    if let (Some(corners), Some(grade)) = (&tests.corners, turned) {
        let spin = by_corners(corners, grid, piece, grade);
        let is_triple = || grid.full_rows_with(shape, piece.x, piece.y).count_ones() == 3;
        if spin != Spin::None && !(corners.no_triples && is_triple()) {
            return spin;
        }
    }
    let can_move = |(dx, dy): (i8, i8)| grid.fits(shape, piece.x + dx, piece.y + dy);
    let counts = tests.immobile != Spin::None && (turned.is_some() || !tests.needs_turn);
    if counts && ![(-1, 0), (1, 0), (0, 1)].into_iter().any(can_move) {
        return tests.immobile;
    }
    Spin::None
}

fn by_corners(corners: &Corners, grid: &Grid, piece: Piece, grade: Grade) -> Spin {
    let filled = corners.cells[piece.rotation as usize].map(|(dx, dy)| {
        grid.get((piece.x + dx).into(), (piece.y + dy).into()).unwrap_or(corners.walls)
    });
    if grade == Grade::Barred || filled.into_iter().filter(|&corner| corner).count() < 3 {
        Spin::None
    } else if !corners.minis || grade == Grade::Upgrade || (filled[0] && filled[1]) {
        Spin::Full
    } else {
        Spin::Mini
    }
}
