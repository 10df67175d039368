//! The cells that would have to be filled for a piece to get somewhere, or to spin there.

use super::frame::Area;
use crate::board::{Field, MAX_WIDTH, Piece};
use crate::geometry::{Offset, Rotation, Turn};
use crate::named::Named;
use crate::rules::turning::Turning;
use crate::rules::{Grade, MoveSet, Spin};

const NOWHERE: Area = [0; MAX_WIDTH];

/// Each column of the board that `piece` has cells in, with those cells. It need not fit.
#[inline(always)]
fn columns(field: Field<'_>, piece: Piece) -> impl Iterator<Item = (usize, u64)> {
    let shape = piece.shape(field.rules);
    let (left, bottom) = (piece.x + shape.left, i32::from(piece.y + shape.bottom));
    (0..shape.width as usize).filter_map(move |dx| {
        let x = (left as usize).wrapping_add(dx);
        let cells = shape.column(dx).unbounded_shl(bottom.max(0) as u32);
        (x < MAX_WIDTH).then_some((x, cells >> (-bottom).clamp(0, 63)))
    })
}

#[inline(always)]
fn mark(area: &mut Area, field: Field<'_>, piece: Piece) {
    columns(field, piece).for_each(|(x, cells)| area[x] |= cells);
}

/// `piece` in each state that covers its cells.
fn in_each_state(field: Field<'_>, piece: Piece) -> impl Iterator<Item = Piece> {
    let (definition, own) = (field.rules.definition(piece.kind), piece.shape(field.rules));
    Rotation::ALL.iter().filter_map(move |&rotation| {
        let shape = definition.shape(rotation);
        let (x, y) = (piece.x + own.left - shape.left, piece.y + own.bottom - shape.bottom);
        (shape.outline() == own.outline()).then_some(Piece { rotation, x, y, ..piece })
    })
}

/// If `piece` is not hemmed in enough for the `least` spin, cells of which one must be filled.
pub(super) fn for_a_spin(field: Field<'_>, piece: Piece, least: Spin) -> Option<Area> {
    if field.judged(piece, Some(Grade::Plain)).piece.spin >= least {
        return None;
    }
    let spins = &field.rules.definition(piece.kind).spins;
    let at = |(dx, dy): Offset| (piece.x + dx, piece.y + dy);
    let corners =
        spins.corners.iter().flat_map(|corners| corners.cells[piece.rotation as usize]).map(at);
    let escapes = [(0, 1), (-1, 0), (1, 0)].map(at).map(|(x, y)| Piece { x, y, ..piece });
    let escape =
        escapes.into_iter().find(|&moved| spins.immobile != Spin::None && field.fits(moved));
    let mut area = NOWHERE;
    for (x, y) in corners.filter(|&(x, y)| (x as usize) < MAX_WIDTH && (0..64).contains(&y)) {
        area[x as usize] |= 1 << y;
    }
    escape.into_iter().for_each(|moved| mark(&mut area, field, moved));
    Some(area)
}

/// For a `piece` that cannot be reached, or not `by_a_turn`: cells of which one must be filled, or
/// `None` if any might do. A block can only help by making an earlier test of some turn fail.
#[inline(always)]
pub(super) fn for_a_route(field: Field<'_>, piece: Piece, by_a_turn: bool) -> Option<Area> {
    match field.rules.definition(piece.kind).moves {
        MoveSet::All => {}
        MoveSet::HardDrop => return Some(NOWHERE),
        MoveSet::TwentyG => return None,
    }
    // The search goes backward, as if any test could be chosen, until it is out in the open.
    let mut pending = Vec::with_capacity(32);
    pending.extend(in_each_state(field, piece).map(|piece| (piece, by_a_turn)));
    let (mut seen, mut helpers, mut has_way_out) = ([NOWHERE; 4], NOWHERE, false);
    let mut sources = Vec::with_capacity(32);
    while let Some((end, only_turns)) = pending.pop() {
        for turn in Turn::ALL {
            let first_new = sources.len();
            add_turn_sources(field, end, turn, &mut sources);
            for &source in &sources[first_new..] {
                let real =
                    field.turn(source, turn).map(|moved| Piece { spin: Spin::None, ..moved.piece });
                if real != Some(end) {
                    // The first test's cells decide whether ARS may kick at all.
                    mark(&mut helpers, field, Piece { rotation: end.rotation, ..source });
                    real.into_iter().for_each(|real| mark(&mut helpers, field, real));
                }
            }
        }
        for (dx, dy) in [(0, 1), (-1, 0), (1, 0)] {
            let source = Piece { x: end.x + dx, y: end.y + dy, ..end };
            if !only_turns && field.fits(source) {
                sources.push(source);
            }
        }
        for source in sources.drain(..) {
            let shape = source.shape(field.rules);
            let known = &mut seen[source.rotation as usize][(source.x + shape.left) as usize];
            let row = 1 << (source.y + shape.bottom);
            if *known & row == 0 {
                *known |= row;
                let is_in_the_open = columns(field, source).all(|(x, cells)| {
                    field.grid.columns()[x] & (cells | cells.wrapping_neg()) == 0
                });
                has_way_out |= is_in_the_open;
                pending.extend((!is_in_the_open).then_some((source, false)));
            }
        }
    }
    Some(if has_way_out { helpers } else { NOWHERE })
}

/// Adds to `sources` the pieces that fit, and from which some test of `turn` leads to `end`.
#[inline(always)]
fn add_turn_sources(field: Field<'_>, end: Piece, turn: Turn, sources: &mut Vec<Piece>) {
    let definition = field.rules.definition(end.kind);
    let rotation = end.rotation.turned(turn).turned(turn).turned(turn);
    let source = |(dx, dy): Offset| Piece { rotation, x: end.x - dx, y: end.y - dy, ..end };
    if turn == Turn::Half || !matches!(definition.turning, Turning::Edges { .. }) {
        for &kick in definition.tests(rotation, turn) {
            if field.fits(source(kick)) {
                sources.push(source(kick));
            }
        }
        return;
    }
    let near = (-4..=4).flat_map(|dx| (-4..=5).map(move |dy| (dx, dy)));
    let is_test = |&kick: &Offset| {
        field.fits(source(kick))
            && field.kicks(source(kick), turn, &mut Default::default()).contains(&kick)
    };
    sources.extend(near.filter(is_test).map(source));
}
