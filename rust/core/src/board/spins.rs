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
    // Most moves are in the open, where no cell next to any box is filled or above the ceiling.
    let y = i32::from(piece.y);
    let is_in_the_open = y - 3 >= grid.stack_height() as i32 && y + 3 < grid.height() as i32;
    if is_in_the_open {
        return Spin::None;
    }
    judge_by(&rules.definition(piece.kind).spins, piece.shape(rules), grid, piece, turned)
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
