//! The spin rules, for the one-board kernel.

use super::Flood;
use crate::board::MAX_WIDTH;
use crate::geometry::{Shape, bits};
use crate::movement::Field;
use crate::placements::judging::{SpinPlaces, by_corners};
use crate::rules::Definition;
use crate::rules::Spin;
use crate::vector::Plane;

/// For each state, the resting places that could be spins, reachable or not.
#[inline(always)]
pub(super) fn spin_places<P: Plane>(
    token: P::Token,
    field: Field<'_>,
    definition: &Definition,
    flood: &Flood<'_, P>,
    filled: P,
) -> [SpinPlaces<P>; 4] {
    let nothing = flood.nothing;
    let mut places = [SpinPlaces { three_corners: nothing, full: nothing, immobile: nothing }; 4];
    if let Some(corners) = &definition.spins.corners {
        let empty = P::rectangle(token, field.grid.width(), field.grid.height() as u32) & !filled;
        for (state, places) in places.iter_mut().enumerate() {
            let (shape, mut resting) = (definition.shapes[state], flood.resting[state]);
            let mut solid = [filled; 4];
            for (corner, (x, y)) in solid.iter_mut().zip(corners.cells[state]) {
                let (dx, dy) = (x - shape.left, y - shape.bottom);
                *corner = if corners.walls { !empty.peek(dx, dy) } else { filled.peek(dx, dy) };
            }
            if corners.no_triples {
                resting =
                    resting & !triples(token, field, shape, by_corners(corners, solid, resting).0);
            }
            (places.three_corners, places.full) = by_corners(corners, solid, resting);
        }
    }
    if definition.spins.immobile != Spin::None {
        for (state, places) in places.iter_mut().enumerate() {
            let free = flood.free[state];
            places.immobile =
                flood.resting[state] & !(free.right(1) | free.right(-1) | free.down(1));
        }
    }
    places
}

/// Those of `places` at which `shape` would clear three rows.
#[inline(always)]
fn triples<P: Plane>(token: P::Token, field: Field<'_>, shape: Shape, places: P) -> P {
    let mut triples = [0; MAX_WIDTH];
    places.for_each_column(|x, rows| {
        for y in bits(rows) {
            let full =
                field.grid.full_rows_with(shape, x as i8 - shape.left, y as i8 - shape.bottom);
            triples[x] |= u64::from(full.count_ones() == 3) << y;
        }
    });
    P::load(token, &triples)
}
