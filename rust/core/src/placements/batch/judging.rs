//! The spin rules, for the batch kernel.

use super::Sink;
use super::boards::Boards;
use super::kernel::{Kernel, RING};
use crate::geometry::bits;
use crate::named::Named;
use crate::placements::judging::{SpinPlaces, by_corners};
use crate::rules::tables::Tables;
use crate::rules::{Definition, Spin};
use crate::vector::Lanes;

impl<L: Lanes> Kernel<L> {
    /// For each state, the columns with a resting place that could be a spin, reachable or not.
    #[inline(always)]
    pub(super) fn find_spin_places(
        &mut self,
        definition: &Definition,
        tables: &Tables,
        boards: &Boards<L>,
    ) -> [u64; 4] {
        let (nothing, rows) = (L::repeat(self.token, 0), L::under(self.token, boards.height()));
        let mut spins = [0; 4];
        for (state, columns) in spins.iter_mut().enumerate().take(tables.states.len()) {
            let shape = definition.shapes[state];
            for x in 0..self.widths[state] {
                let (mut three, mut full) = (nothing, nothing);
                if let Some(corners) = &definition.spins.corners {
                    let mut solid = [nothing; 4];
                    for (corner, (dx, dy)) in solid.iter_mut().zip(corners.cells[state]) {
                        let beside = x.wrapping_add_signed((dx - shape.left).into());
                        let is_inside = beside < boards.width();
                        let filled = if is_inside { boards.columns[beside % 32] } else { nothing };
                        let empty = if is_inside { rows & !filled } else { nothing };
                        let rise = shape.bottom - dy;
                        *corner = if corners.walls { !empty.lift(rise) } else { filled.lift(rise) };
                    }
                    let free = self.columns[x % RING].free[state];
                    (three, full) = by_corners(corners, solid, free & !free.up(1));
                }
                let column = &mut self.columns[x % RING];
                (column.corners[0][state], column.corners[1][state]) = (three, full);
                let any = three | self.immobile(definition, state, x);
                *columns |= u64::from(!any.is_empty()) << x;
            }
        }
        spins
    }

    /// The lanes that only the one-board kernel can judge: where a piece is immobile at its `start`
    /// in column `left`, and where a spin could depend on the rows that it clears.
    #[inline(always)]
    pub(super) fn lanes_beyond_judging(
        &self,
        definition: &Definition,
        start: L,
        left: usize,
    ) -> u32 {
        let mut places = start & self.immobile(definition, 0, left);
        if let Some(corners) = &definition.spins.corners {
            places = places | start & self.columns[left % RING].corners[0][0];
            for state in (0..4).filter(|_| corners.no_triples) {
                for column in &self.columns[..self.widths[state]] {
                    places = places | column.corners[0][state] & column.reached[state];
                }
            }
        }
        places.occupied()
    }

    /// Gives `sink` the placements on the boards that are `kept`, by spin. All the turns that end in
    /// the columns of `spins` have been noted.
    #[inline(always)]
    pub(super) fn judge(
        &mut self,
        definition: &Definition,
        tables: &Tables,
        spins: [u64; 4],
        kept: L,
        sink: &mut impl Sink<L>,
    ) {
        // The verdicts take the place of the turns, by spin instead of grade.
        let mut judged = [0; 4];
        for state in 0..tables.states.len().min(4) {
            let first = state % tables.outlines;
            for x in bits(spins[state]).map(|x| x as usize) {
                let [left, right] = [x.wrapping_sub(1), x + 1].map(|x| x % RING);
                let slid = self.columns[left].reached[state] | self.columns[right].reached[state];
                let immobile = self.immobile(definition, state, x);
                let column = &mut self.columns[x % RING];
                let (reached, free) = (column.reached[state], column.free[state]);
                let places = SpinPlaces {
                    three_corners: column.corners[0][state],
                    full: column.corners[1][state],
                    immobile,
                };
                let turned =
                    [column.turned[0][state], column.turned[1][state], column.turned[2][state]];
                let unturned = slid | reached.down(1) | !(places.three_corners | immobile);
                let verdicts = places.sort(definition.spins.immobile, turned, unturned);
                for (spin, verdict) in verdicts.into_iter().enumerate() {
                    let verdict = verdict & reached & !free.up(1);
                    let all = &mut column.turned[spin][first % 4];
                    *all = if state == first { verdict } else { *all | verdict };
                }
            }
            judged[first % 4] = spins[state];
        }
        for &spin in Spin::ALL {
            for (state, judged) in judged.into_iter().enumerate().take(tables.outlines) {
                let all = crate::geometry::low_bits(self.widths[state] as u32);
                for x in bits(if spin == Spin::None { all } else { judged }).map(|x| x as usize) {
                    let places = match judged >> x & 1 {
                        0 => self.resting(tables, state, x),
                        _ => self.columns[x % RING].turned[spin as usize][state],
                    };
                    sink.add(spin, state, x, places & kept);
                }
            }
        }
    }

    /// The resting places in one column from which the piece cannot move, if that can be a spin.
    #[inline(always)]
    fn immobile(&self, definition: &Definition, state: usize, x: usize) -> L {
        if definition.spins.immobile == Spin::None {
            return L::repeat(self.token, 0);
        }
        let [left, free, right] = [
            self.columns[x.wrapping_sub(1) % RING].free[state],
            self.columns[x % RING].free[state],
            self.columns[(x + 1) % RING].free[state],
        ];
        free & !(left | right | free.down(1) | free.up(1))
    }
}
