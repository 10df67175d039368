//! Turns on one board by tables that are read at run time. The planes go to memory, where a move by
//! any number of columns is only another address.

use std::ops::Range;

use super::flood::Flood;
use crate::geometry::Offset;
use crate::placements::turns::{Around, InSlots};
use crate::rules::arrivals::{SEEN, SLOTS, free_slot, reached_slot};
use crate::rules::pruning::Purpose;
use crate::rules::tables::Tables;
use crate::vector::Plane;

struct SlotPlanes<'a, 'f, P: Plane> {
    flood: &'a Flood<'f, P>,
    slots: &'a [P::Word; SLOTS],
}

impl<P: Plane> Around<P> for SlotPlanes<'_, '_, P> {
    #[inline(always)]
    fn tables(&self) -> &Tables {
        self.flood.tables
    }

    #[inline(always)]
    fn nothing(&self) -> P {
        self.flood.nothing()
    }

    #[inline(always)]
    fn free(&self, outline: usize, right: i8) -> P {
        self.slot(free_slot(outline, right))
    }

    #[inline(always)]
    fn reached(&self, state: usize, right: i8) -> P {
        self.slot(reached_slot(state, right))
    }

    #[inline(always)]
    fn solid(&self, offset: Offset, walls: bool) -> P {
        self.flood.solid(offset, walls)
    }
}

impl<P: Plane> InSlots<P> for SlotPlanes<'_, '_, P> {
    #[inline(always)]
    fn slot(&self, index: usize) -> P {
        P::read(self.flood.token, &self.slots[index % SEEN..])
    }

    #[inline(always)]
    fn within(&self, columns: &Range<usize>, rows: &Range<u32>) -> Option<P> {
        let token = self.flood.token;
        let across = P::left_of(token, columns.end) & !P::left_of(token, columns.start);
        Some(across & P::under(token, rows.end) & !P::under(token, rows.start))
    }
}

impl<P: Plane> Flood<'_, P> {
    /// Where turns end in each state, if the piece fits there: by plain tests and by special ones.
    /// They are the 180° turns, and perhaps the quarter turns too.
    #[inline(never)]
    pub fn by_tables(&self, purpose: Purpose, with_quarters: bool) -> [[P; 2]; 4] {
        P::enter(
            self.token,
            #[inline(always)]
            || {
                let mut slots = [P::Word::default(); SLOTS];
                for state in 0..4 {
                    self.free[state].store(&mut slots[free_slot(state, 0)..]);
                    self.reached[state].store(&mut slots[reached_slot(state, 0)..]);
                }
                let (planes, mut all) =
                    (SlotPlanes { flood: self, slots: &slots }, [[self.nothing(); 2]; 4]);
                for (state, ends) in all.iter_mut().enumerate().take(self.tables.states) {
                    if purpose == Purpose::Reach
                        && (self.free[state] & !self.reached[state]).is_empty()
                    {
                        continue;
                    }
                    let both = &self.tables.arrivals[purpose as usize][state];
                    for arrivals in &both[usize::from(!with_quarters)..] {
                        let [plain, special] = planes.by_table(state, arrivals);
                        *ends = [ends[0] | plain, ends[1] | special];
                    }
                }
                all
            },
        )
    }
}
