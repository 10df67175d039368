//! The spin rules, applied to whole planes of positions.

use super::kernel::{Flood, any_state};
use crate::board::MAX_WIDTH;
use crate::geometry::{Shape, bits};
use crate::movement::Field;
use crate::rules::{Corners, Grade, KindId, Spin};
use crate::vector::Plane;

/// The resting places of one kind that pass each spin test, by state.
pub(super) struct Judge<P> {
    three_corners: [P; 4],
    /// Those of them that are full with no help from a kick.
    full: [P; 4],
    immobile: [P; 4],
    immobile_spin: Spin,
    finds_spins: bool,
}

impl<P: Plane> Judge<P> {
    /// A judge that sees no spin anywhere.
    #[inline(always)]
    pub fn blind(nothing: P) -> Self {
        let none = [nothing; 4];
        Self {
            three_corners: none,
            full: none,
            immobile: none,
            immobile_spin: Spin::None,
            finds_spins: false,
        }
    }

    #[inline(always)]
    pub fn new(
        token: P::Token,
        field: Field<'_>,
        kind: KindId,
        flood: &Flood<'_, P>,
        filled: P,
    ) -> Self {
        let definition = field.rules.definition(kind);
        let mut judge =
            Self { immobile_spin: definition.spins.immobile, ..Self::blind(flood.nothing) };
        if let Some(corners) = &definition.spins.corners {
            for state in 0..4 {
                let resting = flood.resting[state];
                (judge.three_corners[state], judge.full[state]) = by_corners(
                    token,
                    field,
                    corners,
                    state,
                    definition.shapes[state],
                    filled,
                    resting,
                );
            }
            judge.finds_spins = !any_state(judge.three_corners).is_empty();
        }
        if judge.immobile_spin != Spin::None {
            for state in 0..4 {
                let free = flood.free[state];
                let mobile = free.right(1) | free.right(-1) | free.down(1);
                judge.immobile[state] = flood.resting[state] & !mobile;
            }
            judge.finds_spins |= !any_state(judge.immobile).is_empty();
        }
        judge
    }

    /// Whether any resting place, reachable or not, could be a spin.
    #[inline(always)]
    pub fn finds_spins(&self) -> bool {
        self.finds_spins
    }

    /// Adds the end of every move to `found`, by spin and state, given all that a search `reached`
    /// and where it `turned`, by grade.
    #[inline(always)]
    pub fn sort(&self, reached: [P; 4], turned: &[[P; 4]; 3], found: &mut [[P; 4]; 3]) {
        for state in 0..4 {
            // A piece that slid or fell into place could go back, so it is never immobile.
            let reached = reached[state];
            let slid = reached.right(1) | reached.right(-1) | reached.down(1);

            let upgraded = turned[Grade::Upgrade as usize][state];
            let plain = turned[Grade::Plain as usize][state];
            let (three, full) = (self.three_corners[state], self.full[state]);
            let others = turned[Grade::Barred as usize][state] | (plain | upgraded) & !three;
            for (spin, places) in [
                (Spin::Full, upgraded & three | plain & full),
                (Spin::Mini, plain & three & !full),
                (self.immobile_spin, others & self.immobile[state]),
                (Spin::None, others & !self.immobile[state] | slid),
            ] {
                found[spin as usize][state] = found[spin as usize][state] | places;
            }
        }
    }
}

/// Those of the `resting` places of a T that have three corners, and those that are full spins.
#[inline(always)]
fn by_corners<P: Plane>(
    token: P::Token,
    field: Field<'_>,
    corners: &Corners,
    state: usize,
    shape: Shape,
    filled: P,
    resting: P,
) -> (P, P) {
    let empty = P::rectangle(token, field.grid.width(), field.grid.height() as u32) & !filled;
    let mut solid = [filled; 4];
    for (corner, (x, y)) in solid.iter_mut().zip(corners.cells[state]) {
        let (dx, dy) = (x - shape.left, y - shape.bottom);
        *corner = if corners.walls { !empty.peek(dx, dy) } else { filled.peek(dx, dy) };
    }
    let [front_a, front_b, back_a, back_b] = solid;
    let front = front_a & front_b;
    let mut three = resting & (front & (back_a | back_b) | back_a & back_b & (front_a | front_b));
    if corners.no_triples {
        let mut triples = [0; MAX_WIDTH];
        three.for_each_column(|x, rows| {
            for y in bits(rows) {
                let full =
                    field.grid.full_rows_with(shape, x as i8 - shape.left, y as i8 - shape.bottom);
                triples[x] |= u64::from(full.count_ones() == 3) << y;
            }
        });
        three = three & !P::load(token, &triples);
    }
    (three, if corners.minis { three & front } else { three })
}
