//! The spin rules, for the batch kernel.

use super::Sink;
use super::kernel::Flood;
use crate::geometry::bits;
use crate::placements::judging::{SpinPlaces, by_corners};
use crate::rules::Spin;
use crate::rules::arrivals::LANE_WIDTH;
use crate::vector::Lanes;

impl<L: Lanes> Flood<'_, L> {
    /// Gives `sink` the placements of a finished search on some `lanes`, by spin. Returns those lanes
    /// but for the rare ones that are left to the one-board kernel: where the `start` in column `left`
    /// could be a spin, or a spin could depend on the rows that it clears.
    #[inline(always)]
    pub(super) fn judge(
        &self,
        mut lanes: u32,
        (start, left): (L, usize),
        sink: &mut impl Sink<L>,
    ) -> u32 {
        let outlines = self.tables.outlines.min(4);
        let no_triples = self.definition.spins.corners.is_some_and(|corners| corners.no_triples);
        let mut spins = 0_u64;
        for state in 0..outlines {
            for x in 0..self.widths[state] {
                let places = self.spin_places(state, x);
                let any = places.three_corners | places.immobile;
                spins |= u64::from(!any.is_empty()) << (state * LANE_WIDTH + x);
                if no_triples {
                    lanes &= !any.occupied();
                } else if (state, x) == (0, left) {
                    lanes &= !(any & start).occupied();
                }
            }
        }

        let kept = L::whole(self.token, lanes);
        let mut later = Vec::with_capacity(spins.count_ones() as usize);
        for state in 0..outlines {
            for x in 0..self.widths[state] {
                let mut rows = self.resting(state, x) & kept;
                if spins >> (state * LANE_WIDTH + x) & 1 == 1 {
                    let [none, mini, full] = self.verdicts(state, x);
                    later.push([mini & rows, full & rows]);
                    rows = rows & none;
                }
                sink.add(Spin::None, state, x, rows);
            }
        }
        for (index, spin) in [Spin::Mini, Spin::Full].into_iter().enumerate() {
            for (column, rows) in bits(spins).zip(&later) {
                sink.add(
                    spin,
                    column as usize / LANE_WIDTH,
                    column as usize % LANE_WIDTH,
                    rows[index],
                );
            }
        }
        lanes
    }

    /// The ends of moves in one column, by spin, in any state with the outline of `first`.
    #[inline(always)]
    fn verdicts(&self, first: usize, x: usize) -> [L; 3] {
        let places = self.spin_places(first, x);
        let mut all = [L::repeat(self.token, 0); 3];
        all[Spin::None as usize] = !(places.three_corners | places.immobile);
        for state in (first..self.tables.states.len()).step_by(self.tables.outlines) {
            let beside = self.reached_beside(state, x, -1) | self.reached_beside(state, x, 1);
            let unturned = beside | self.reached(state, x).down(1);
            let [none, mini, full] = places.sort(
                self.definition.spins.immobile,
                self.turned_by_grade(state, x),
                unturned,
            );
            all = [all[0] | none, all[1] | mini, all[2] | full];
        }
        all
    }

    /// The resting places reached in one column that pass each spin test.
    #[inline(always)]
    fn spin_places(&self, state: usize, x: usize) -> SpinPlaces<L> {
        let (nothing, resting) = (L::repeat(self.token, 0), self.resting(state, x));
        let mut places = SpinPlaces { three_corners: nothing, full: nothing, immobile: nothing };
        if let Some(corners) = &self.definition.spins.corners {
            let (shape, rows) =
                (self.definition.shapes[state], L::under(self.token, self.boards.height()));
            let mut solid = [nothing; 4];
            for (corner, (dx, dy)) in solid.iter_mut().zip(corners.cells[state]) {
                let beside = x.wrapping_add_signed((dx - shape.left).into());
                let (filled, empty) = match self.boards.columns[..self.boards.width()].get(beside) {
                    Some(&filled) => (filled, rows & !filled),
                    None => (nothing, nothing),
                };
                let rise = shape.bottom - dy;
                *corner = if corners.walls { !empty.lift(rise) } else { filled.lift(rise) };
            }
            (places.three_corners, places.full) = by_corners(corners, solid, resting);
        }
        if self.definition.spins.immobile != Spin::None {
            let beside = self.free_beside(state, x, -1) | self.free_beside(state, x, 1);
            places.immobile = resting & !(beside | self.free(state, x).down(1));
        }
        places
    }
}
