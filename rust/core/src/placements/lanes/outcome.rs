//! Sorting the placements of a finished search on many boards by spin.

use super::flood::{At, Flood};
use crate::board::MAX_WIDTH;
use crate::geometry::bits;
use crate::placements::judging::Judge;
use crate::placements::turns::Around;
use crate::rules::common::COMMON_T;
use crate::rules::tables::Halves;
use crate::rules::{Corners, Definition, MoveSet, Spin};
use crate::vector::Lanes;

/// Placements with one spin and state in one column.
pub(in crate::placements) struct Found<L> {
    pub spin: Spin,
    pub state: usize,
    /// The column of their corners.
    pub x: usize,
    pub rows: L,
}

/// Counts the placements in each lane, and may list them. Those of a kind that can spin come in no order.
pub(super) struct Sink<'a, L> {
    pub counts: L,
    pub list: Option<&'a mut Vec<Found<L>>>,
}

impl<L: Lanes> Sink<'_, L> {
    #[inline(always)]
    fn add(&mut self, spin: Spin, state: usize, x: usize, rows: L) {
        self.counts = self.counts.add(rows.counts());
        if let Some(list) = &mut self.list
            && !rows.is_empty()
        {
            list.push(Found { spin, state, x, rows });
        }
    }
}

impl<L: Lanes> Judge<L> for At<'_, '_, L> {
    #[inline(always)]
    fn definition(&self) -> &Definition {
        self.flood.definition
    }
}

impl<L: Lanes> Flood<'_, L> {
    /// Gives `sink` the placements on some `lanes`. Returns those lanes, but for any on which a spin
    /// could depend on the rows that it clears.
    #[inline(always)]
    pub fn sort_by_spin(&mut self, lanes: u32, sink: &mut Sink<'_, L>) -> u32 {
        let Self { token, definition, tables, .. } = *self;
        if let Some(corners) = &definition.spins.corners {
            return self.sort_by_corners(corners, lanes, sink);
        }
        if definition.moves == MoveSet::HardDrop || tables.states > 2 * tables.outlines {
            self.land();
        }
        let (kept, spin) = (L::whole(token, lanes), definition.spins.immobile);
        for outline in 0..tables.outlines.min(4) {
            let free = self.free(outline);
            let twin = (outline + tables.outlines) & (tables.states - 1);
            let (first, second) =
                (&self.reached(outline)[..free.len()], &self.reached(twin)[..free.len()]);
            if sink.list.is_none() {
                // Whether it is immobile or not, each place is one placement.
                for x in 0..free.len() {
                    sink.counts =
                        sink.counts.add(((first[x] | second[x]) & !free[x].up(1)).counts());
                }
                continue;
            }
            for x in 0..free.len() {
                let mut rows = (first[x] | second[x]) & !free[x].up(1) & kept;
                if spin != Spin::None {
                    let spun = self.at(x).immobile(outline, rows);
                    sink.add(spin, outline, x, spun);
                    rows = rows & !spun;
                }
                sink.add(Spin::None, outline, x, rows);
            }
        }
        sink.counts = sink.counts & kept;
        lanes
    }

    /// Adds all that the piece falls through, under the first state with each outline.
    #[inline(always)]
    fn land(&mut self) {
        for state in 0..self.tables.states.min(4) {
            let outline = state & (self.tables.outlines - 1);
            for x in 0..self.reached(state).len() {
                let at = self.at(x);
                let fallen = at.reached(state, 0).fall(at.free(outline, 0));
                self.set_reached(outline, x, at.reached(outline, 0) | fallen);
            }
        }
    }

    /// [`Flood::sort_by_spin`] for a T, whose four states all have outlines of their own.
    #[inline(never)]
    fn sort_by_corners(&self, corners: &Corners, lanes: u32, sink: &mut Sink<'_, L>) -> u32 {
        L::enter(
            self.token,
            #[inline(always)]
            || {
                let mut cornered = [L::repeat(self.token, 0); MAX_WIDTH + 1];
                let mut any = cornered[0];
                for (x, cells) in cornered.iter_mut().enumerate().take(self.boards.width()) {
                    *cells = self.at(x).cornered_cells(corners);
                    any = any | *cells & !self.boards.columns[x];
                }
                let lanes = if corners.no_triples { lanes & !any.occupied() } else { lanes };
                let kept = L::whole(self.token, lanes);
                for state in 0..4 {
                    // The T's middle, from its corner.
                    let stem = corners.stems[state];
                    let (right, up) = (usize::from(stem != (1, 0)), u32::from(stem != (0, 1)));
                    let (free, mut suspects) = (self.free(state), 0_u32);
                    let (reached, cornered) =
                        (&self.reached(state)[..free.len()], &cornered[right..]);
                    let mut doubtful = [kept; MAX_WIDTH];
                    for x in 0..free.len() {
                        let rows = reached[x].fall(free[x]) & !free[x].up(1) & kept;
                        doubtful[x] = rows & cornered[x].down(up);
                        if self.definition.spins.immobile != Spin::None {
                            doubtful[x] = doubtful[x] | self.at(x).immobile(state, rows);
                        }
                        suspects |= u32::from(!doubtful[x].is_empty()) << x;
                        sink.add(Spin::None, state, x, rows & !doubtful[x]);
                    }
                    for x in bits(suspects.into()).map(|x| x as usize % MAX_WIDTH) {
                        let [none, mini, full] = self.verdicts(state, x, doubtful[x]);
                        sink.add(Spin::None, state, x, none & doubtful[x]);
                        sink.add(Spin::Mini, state, x, mini & doubtful[x]);
                        sink.add(Spin::Full, state, x, full & doubtful[x]);
                    }
                }
                lanes
            },
        )
    }

    /// The ends of a T's moves at the `resting` places of one column, by spin.
    #[inline(always)]
    fn verdicts(&self, state: usize, x: usize, resting: L) -> [L; 3] {
        let (at, tables) = (self.at(x), self.tables);
        let is_common = tables.common == Some(COMMON_T as u8) && tables.halves != Halves::Table;
        let turned = match state {
            0 if L::HAS_CONSTANTS && is_common => at.common_t_ends::<0>(),
            1 if L::HAS_CONSTANTS && is_common => at.common_t_ends::<1>(),
            2 if L::HAS_CONSTANTS && is_common => at.common_t_ends::<2>(),
            3 if L::HAS_CONSTANTS && is_common => at.common_t_ends::<3>(),
            _ => at.exact_turns(state),
        };
        let [mut none, mini, full] = at.verdicts(state, at.spin_places(state, resting), turned);
        if self.definition.moves != MoveSet::All {
            // The T also ends with no spin where it falls after any move, or after its spawn.
            let (free, ((spawn_x, y), shape)) =
                (at.free(state, 0), (self.definition.spawn, self.definition.shapes[0]));
            let mut arrived = turned[0] | turned[1] | at.reached(state, -1) | at.reached(state, 1);
            if state == 0 && x as i8 == spawn_x + shape.left {
                arrived = arrived | L::row(self.token, (y + shape.bottom) as u32);
            }
            none = none | ((arrived & free).down(1) & free).fall(free);
        }
        [none, mini, full]
    }
}
