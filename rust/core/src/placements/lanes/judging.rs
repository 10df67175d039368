//! Sorting the many-board kernel's placements by spin.

use super::kernel::{At, Flood, Sink};
use crate::geometry::bits;
use crate::placements::judging::Judge;
use crate::placements::turns::Around;
use crate::rules::tables::LANE_WIDTH;
use crate::rules::{Definition, Spin};
use crate::vector::Lanes;

impl<L: Lanes> Judge<L> for At<'_, '_, L> {
    #[inline(always)]
    fn definition(&self) -> &Definition {
        self.flood.definition
    }
}

impl<L: Lanes> Flood<'_, L> {
    /// Gives `sink` the placements of a finished search on some `lanes`, by spin. Returns those lanes,
    /// but for any on which a spin could depend on the rows that it clears.
    #[inline(always)]
    pub(super) fn judge(
        &self,
        mut lanes: u32,
        sink: &mut Sink<'_, L>,
        later: &mut Vec<[L; 2]>,
    ) -> u32 {
        let outlines = self.tables.outlines.min(4);
        let no_triples = self.definition.spins.corners.is_some_and(|corners| corners.no_triples);
        let mut spins = 0_u64;
        for state in 0..outlines {
            let mut columns = L::repeat(self.token, 0);
            for x in (0..self.tables.widths[state].min(LANE_WIDTH)).rev() {
                let at = self.at(x);
                columns = columns.push_differs(
                    at.spin_places(state, self.resting(state, x)).any(),
                    at.nothing(),
                );
            }
            if no_triples {
                lanes &= !columns.occupied();
            }
            spins |= u64::from(columns.union()) << (state * LANE_WIDTH);
        }

        let kept = L::whole(self.token, lanes);
        later.clear();
        for state in 0..outlines {
            for x in 0..self.tables.widths[state].min(LANE_WIDTH) {
                let mut rows = self.resting(state, x) & kept;
                if spins >> (state * LANE_WIDTH + x) & 1 == 1 {
                    let [none, mini, full] = self.verdicts(state, x, rows);
                    later.push([mini & rows, full & rows]);
                    rows = rows & none;
                }
                sink.add(Spin::None, state, x, rows);
            }
        }
        for (index, spin) in [Spin::Mini, Spin::Full].into_iter().enumerate() {
            for (column, rows) in bits(spins).zip(&*later) {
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

    /// The ends of moves at the `resting` places of one column, by spin, in any state with the
    /// outline of `first`.
    #[inline(always)]
    fn verdicts(&self, first: usize, x: usize, resting: L) -> [L; 3] {
        let at = self.at(x);
        let places = at.spin_places(first, resting);
        let mut all = [at.nothing(); 3];
        for state in (first..self.tables.states).step_by(self.tables.outlines) {
            let [none, mini, full] = at.verdicts(state, places, at.turned_into::<true>(state));
            all = [all[0] | none, all[1] | mini, all[2] | full];
        }
        all
    }
}
