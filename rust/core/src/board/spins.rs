//! Judging one piece's spin.

use super::grid::Grid;
use super::piece::Piece;
use crate::geometry::{Offset, Shape};
use crate::rules::{Corners, Grade, Rules, Spin, SpinTests};

/// A piece that cannot move any of these ways is immobile.
pub(super) const ESCAPES: [Offset; 3] = [(-1, 0), (1, 0), (0, 1)];

/// How `piece` would be judged if it locked where it is. `turned` is the grade of its last move,
/// if that was a turn.
#[inline(always)]
pub(super) fn judge(rules: &Rules, grid: &Grid, piece: Piece, turned: Option<Grade>) -> Spin {
    // Most moves need no look at the cells: they are no turn, or their kind cannot spin.
    let tests = &rules.definition(piece.kind).spins;
    if (turned.is_none() && tests.needs_turn) || !tests.can_spin() {
        return Spin::None;
    }
    // A piece in the open needs no look at the cells either: no cell next to its box is filled or
    // above the ceiling.
    let y = i32::from(piece.y);
    if y - 3 >= grid.stack_height() as i32 && y + 3 < grid.height() as i32 {
        return Spin::None;
    }
    judge_by(tests, piece.shape(rules), grid, piece, turned)
}

/// [`judge`] by any `tests`, for a `piece` with this `shape`.
pub(super) fn judge_by(
    tests: &SpinTests,
    shape: Shape,
    grid: &Grid,
    piece: Piece,
    turned: Option<Grade>,
) -> Spin {
    if let (Some(corners), Some(grade)) = (&tests.corners, turned) {
        let spin = by_corners(corners, grid, piece, grade);
        let is_triple = || grid.full_rows_with(shape, piece.x, piece.y).count_ones() == 3;
        if spin != Spin::None && !(corners.no_triples && is_triple()) {
            return spin;
        }
    }
    let can_move = |(dx, dy): (i8, i8)| grid.fits(shape, piece.x + dx, piece.y + dy);
    let counts = tests.immobile != Spin::None && (turned.is_some() || !tests.needs_turn);
    if counts && !ESCAPES.into_iter().any(can_move) {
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
