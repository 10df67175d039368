//! The cells that would have to be filled for a piece to get somewhere, or to spin there.

use rustc_hash::FxHashSet;

use crate::board::{Field, Piece};
use crate::geometry::{Offset, Rotation, Turn};
use crate::named::Named;
use crate::rules::turning::Turning;
use crate::rules::{Grade, MoveSet, Spin};

fn cells(field: Field<'_>, piece: Piece) -> impl Iterator<Item = Offset> {
    piece.detach(field.rules).cells()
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

/// If `piece` is not hemmed in enough to be a spin, cells of which one must be filled.
pub(super) fn for_a_spin(field: Field<'_>, piece: Piece) -> Option<Vec<Offset>> {
    if field.judged(piece, Some(Grade::Plain)).piece.spin != Spin::None {
        return None;
    }
    let spins = &field.rules.definition(piece.kind).spins;
    let at = |(dx, dy): Offset| (piece.x + dx, piece.y + dy);
    let corners =
        spins.corners.iter().flat_map(|corners| corners.cells[piece.rotation as usize]).map(at);
    let escapes = [(0, 1), (-1, 0), (1, 0)].map(at).map(|(x, y)| Piece { x, y, ..piece });
    let escape =
        escapes.into_iter().find(|&moved| spins.immobile != Spin::None && field.fits(moved));
    Some(corners.chain(escape.into_iter().flat_map(|moved| cells(field, moved))).collect())
}

/// For a `piece` that cannot be reached, or not `by_a_turn`: cells of which one must be filled, or
/// `None` if any might do. A block can only help by making an earlier test of some turn fail.
pub(super) fn for_a_route(field: Field<'_>, piece: Piece, by_a_turn: bool) -> Option<Vec<Offset>> {
    match field.rules.definition(piece.kind).moves {
        MoveSet::All => {}
        MoveSet::HardDrop => return Some(Vec::new()),
        MoveSet::TwentyG => return None,
    }
    // The search goes backward, as if any test could be chosen, until it is out in the open.
    let is_in_the_open =
        |piece: Piece| cells(field, piece).all(|(x, y)| field.grid.columns()[x as usize] >> y == 0);
    let mut pending: Vec<_> = in_each_state(field, piece).map(|piece| (piece, by_a_turn)).collect();
    let (mut seen, mut helpers, mut has_way_out) = (FxHashSet::default(), Vec::new(), false);
    while let Some((end, only_turns)) = pending.pop() {
        let mut sources = Vec::new();
        for turn in Turn::ALL {
            for source in turn_sources(field, end, turn) {
                let real =
                    field.turn(source, turn).map(|moved| Piece { spin: Spin::None, ..moved.piece });
                if real != Some(end) {
                    // The first test's cells decide whether ARS may kick at all.
                    let first = Piece { rotation: end.rotation, ..source };
                    helpers.extend(
                        real.into_iter().chain([first]).flat_map(|piece| cells(field, piece)),
                    );
                }
                sources.push(source);
            }
        }
        let slides =
            [(0, 1), (-1, 0), (1, 0)].map(|(dx, dy)| Piece { x: end.x + dx, y: end.y + dy, ..end });
        sources.extend(slides.into_iter().filter(|&source| !only_turns && field.fits(source)));
        for source in sources {
            if is_in_the_open(source) {
                has_way_out = true;
            } else if seen.insert(source) {
                pending.push((source, false));
            }
        }
    }
    Some(if has_way_out { helpers } else { Vec::new() })
}

/// The pieces that fit, and from which some test of `turn` leads to `end`.
fn turn_sources(field: Field<'_>, end: Piece, turn: Turn) -> Vec<Piece> {
    let definition = field.rules.definition(end.kind);
    let rotation =
        *Rotation::ALL.iter().find(|from| from.turned(turn) == end.rotation).expect("one does");
    let source = |(dx, dy): Offset| Piece { rotation, x: end.x - dx, y: end.y - dy, ..end };
    if turn == Turn::Half || !matches!(definition.turning, Turning::Edges { .. }) {
        let tests = definition.tests(rotation, turn).iter();
        return tests.map(|&kick| source(kick)).filter(|&piece| field.fits(piece)).collect();
    }
    let near = (-4..=4).flat_map(|dx| (-4..=5).map(move |dy| (dx, dy)));
    let is_test = |&kick: &Offset| {
        field.fits(source(kick))
            && field.kicks(source(kick), turn, &mut Default::default()).contains(&kick)
    };
    near.filter(is_test).map(source).collect()
}
