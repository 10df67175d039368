//! The columns of a search on many boards, and the moves that spread through them.

use std::ops::Range;

use super::boards::Boards;
use crate::board::MAX_WIDTH;
use crate::geometry::{Offset, bits};
use crate::placements::turns::{Around, InSlots, with_common};
use crate::rules::arrivals::{Arrivals, SEEN, SLOTS, free_slot, reached_slot};
use crate::rules::common::COMMON;
use crate::rules::pruning::Purpose;
use crate::rules::tables::{ColumnSet, Halves, Tables};
use crate::rules::{Definition, MoveSet};
use crate::vector::Lanes;

/// One search for the placements of a kind on many boards.
pub(super) struct Flood<'a, L: Lanes> {
    pub token: L::Token,
    pub definition: &'a Definition,
    pub tables: &'a Tables,
    pub boards: &'a Boards<L>,
    pub slots: &'a mut [L; SLOTS],
    /// The rows that have been reached in any state and column.
    pub rows: L,
}

/// The search, as seen from one column.
pub(super) struct At<'a, 'f, L: Lanes> {
    pub flood: &'a Flood<'f, L>,
    x: usize,
    slots: &'a [L; SEEN],
}

impl<L: Lanes> Around<L> for At<'_, '_, L> {
    #[inline(always)]
    fn tables(&self) -> &Tables {
        self.flood.tables
    }

    #[inline(always)]
    fn nothing(&self) -> L {
        L::repeat(self.flood.token, 0)
    }

    #[inline(always)]
    fn free(&self, outline: usize, right: i8) -> L {
        self.slots[free_slot(outline, right)]
    }

    #[inline(always)]
    fn reached(&self, state: usize, right: i8) -> L {
        self.slots[reached_slot(state, right)]
    }

    #[inline(always)]
    fn solid(&self, (right, up): Offset, walls: bool) -> L {
        let Flood { token, boards, .. } = *self.flood;
        match boards.columns().get(self.x.wrapping_add_signed(right.into())) {
            Some(&filled) if walls => !(L::under(token, boards.height()) & !filled).lift(-up),
            Some(&filled) => filled.lift(-up),
            None => L::repeat(token, if walls { u64::MAX } else { 0 }),
        }
    }
}

impl<L: Lanes> InSlots<L> for At<'_, '_, L> {
    #[inline(always)]
    fn slot(&self, index: usize) -> L {
        self.slots[index % SEEN]
    }

    #[inline(always)]
    fn within(&self, columns: &Range<usize>, rows: &Range<u32>) -> Option<L> {
        if !columns.contains(&self.x) || rows.start >= L::ROWS {
            return None;
        }
        Some(L::under(self.flood.token, rows.end) & !L::under(self.flood.token, rows.start))
    }
}

impl<L: Lanes> At<'_, '_, L> {
    /// Where `arrivals` end in a `state`, by any test.
    #[inline(always)]
    fn by_any_test(&self, state: usize, arrivals: &Arrivals) -> L {
        let [plain, special] = self.by_table(state, arrivals);
        plain | special
    }

    /// [`Purpose::Exact`] in a `state`, by the rules' tables.
    #[inline(always)]
    pub fn exact_turns(&self, state: usize) -> [L; 2] {
        let [quarters, halves] = &self.tables().arrivals[Purpose::Exact as usize][state];
        let [plain, special] = self.by_table(state, quarters);
        [plain | self.by_tests(&halves.tests[0]), special | self.by_tests(&halves.tests[1])]
    }
}

impl<'f, L: Lanes> Flood<'f, L> {
    #[inline(always)]
    pub fn at(&self, x: usize) -> At<'_, 'f, L> {
        let slots = self.slots[x % MAX_WIDTH..].first_chunk().expect("there are enough");
        At { flood: self, x, slots }
    }

    /// The columns of the positions at which an `outline` fits.
    #[inline(always)]
    pub fn free(&self, outline: usize) -> &[L] {
        &self.slots[free_slot(outline, 0)..][..self.tables.widths[outline].min(MAX_WIDTH)]
    }

    /// The columns of the positions that have been reached in a `state`.
    #[inline(always)]
    pub fn reached(&self, state: usize) -> &[L] {
        &self.slots[reached_slot(state, 0)..][..self.tables.widths[state].min(MAX_WIDTH)]
    }

    #[inline(always)]
    pub fn set_reached(&mut self, state: usize, x: usize, rows: L) {
        self.slots[reached_slot(state, 0) + x % MAX_WIDTH] = rows;
    }

    #[inline(always)]
    pub fn copy_reached(&mut self, from: usize, to: usize) {
        for x in 0..self.reached(from).len() {
            self.set_reached(to, x, self.at(x).reached(from, 0));
        }
    }

    /// Forgets all that has been reached in `state` outside `rows`.
    #[inline(always)]
    pub fn keep_reached(&mut self, state: usize, rows: L) {
        for x in 0..self.reached(state).len() {
            self.set_reached(state, x, self.at(x).reached(state, 0) & rows);
        }
    }

    /// Which of `columns` have positions left to reach in `rows`.
    #[inline(always)]
    pub fn open_in(&self, rows: L, columns: ColumnSet) -> ColumnSet {
        let mut open = [0; 4];
        for (state, open) in open.iter_mut().enumerate() {
            let outline = state & (self.tables.outlines - 1);
            for x in bits(((columns >> (state * MAX_WIDTH)) as u32).into()) {
                let at = self.at(x as usize);
                *open |=
                    u32::from(!(at.free(outline, 0) & rows & !at.reached(state, 0)).is_empty())
                        << x;
            }
        }
        column_set(open)
    }

    /// Starts a piece at its spawn, a `row` of column `x`. Returns that place in the lanes that are
    /// to be declined: a piece that rests there has a spin of its own, and one that is blocked may
    /// spawn higher.
    #[inline(always)]
    pub fn start_at(&mut self, x: usize, row: L) -> L {
        let (free, reached) = (self.at(x).free(0, 0), self.at(x).reached(0, 0));
        let start = self.settled(row & free, free);
        self.set_reached(0, x, reached | start);
        self.rows = self.rows | start;
        let resting = row & free & !free.up(1);
        if self.definition.spawn_lift > 0 { resting | row & !free } else { resting }
    }

    /// The places from which a piece can move on once it is at `places`, which are `free`.
    #[inline(always)]
    fn settled(&self, places: L, free: L) -> L {
        match self.definition.moves {
            MoveSet::All => places.fall(free),
            MoveSet::HardDrop => places,
            MoveSet::TwentyG => places.fall(free) & !free.up(1),
        }
    }

    /// Works out where among the rows `inside` the piece fits in `state`. Then, from
    /// `seeds` in every column, it shifts and falls to the right and back. Returns the columns that
    /// have positions left.
    #[inline(always)]
    pub fn sweep(&mut self, state: usize, inside: L, seeds: L) -> u32 {
        let Self { token, tables, boards, .. } = *self;
        let (width, &([a, b, c, d], ref others)) =
            (self.reached(state).len(), &tables.cells[state]);
        let (low, high) = self.slots.split_at_mut(reached_slot(0, 0));
        let free = &mut low[free_slot(state & (tables.outlines - 1), 0)..][..width];
        let reached = &mut high[reached_slot(state, 0) - reached_slot(0, 0)..][..width];
        let mut beside = L::repeat(token, 0);
        let mut first = boards.beside(a.0, width);
        let merged;
        if !others.is_empty() {
            merged = boards.merged(token, others.iter().chain([&a]));
            first = &merged[..width];
        }
        let columns =
            (boards.beside(b.0, width), boards.beside(c.0, width), boards.beside(d.0, width));
        for x in 0..width {
            let upper = columns.0[x].down(b.1) | columns.1[x].down(c.1) | columns.2[x].down(d.1);
            let here = inside & !(first[x] | upper);
            beside = ((seeds | beside) & here).fall(here);
            (free[x], reached[x]) = (here, beside);
        }
        let (mut open, mut rows) = (0, self.rows);
        for x in (0..width).rev() {
            beside = (reached[x] | beside & free[x]).fall(free[x]);
            (reached[x], rows) = (beside, rows | beside);
            open = 2 * open + u32::from(!(free[x] & !beside).is_empty());
        }
        self.rows = rows;
        open
    }

    /// Makes every move into the `open` columns, until none reaches anything new.
    #[inline(never)]
    pub fn spread(&mut self, mut open: ColumnSet) {
        L::enter(
            self.token,
            #[inline(always)]
            || {
                let mut pending = open;
                while pending & open != 0 {
                    self.spread_in::<0>(&mut open, &mut pending);
                    self.spread_in::<1>(&mut open, &mut pending);
                    self.spread_in::<2>(&mut open, &mut pending);
                    self.spread_in::<3>(&mut open, &mut pending);
                }
            },
        );
    }

    /// Makes every single move into those columns of a state that are `open` and `pending`. It does not
    /// wait for its own results, so that its columns overlap in the CPU.
    #[inline(always)]
    fn spread_in<const STATE: usize>(&mut self, open: &mut ColumnSet, pending: &mut ColumnSet) {
        let (shift, outline) = (STATE * MAX_WIDTH, STATE & (self.tables.outlines - 1));
        let (columns, mut grown) = (((*open & *pending) >> shift) as u32, 0_u32);
        let [quarters, halves] = &self.tables.arrivals[Purpose::Reach as usize][STATE];
        let each = bits(columns.into()).map(|x| x as usize % MAX_WIDTH);
        if columns == 0 {
            return;
        }
        *pending &= !(ColumnSet::from(columns) << shift);
        let needs_halves = with_common!(L, self.tables,
            KIND => {
                for x in each.clone() {
                    let ends = self.at(x).common_reach::<KIND, STATE>();
                    grown |= self.enter_column(STATE, const { STATE % COMMON[KIND].outlines }, x, ends);
                }
                self.tables.halves == Halves::Table
            },
            _ => {
                for x in each.clone() {
                    let at = self.at(x);
                    let ends = at.by_any_test(STATE, quarters) | at.by_tests(&halves.tests[0]);
                    grown |= self.enter_column(STATE, outline, x, ends);
                }
                false
            }
        );
        if needs_halves {
            for x in each {
                let ends = self.at(x).by_tests(&halves.tests[0]);
                grown |= self.enter_column(STATE, outline, x, ends);
            }
            *pending |= ColumnSet::from(grown << 1) << shift;
        }
        // A column that came later has already seen what grew on its left.
        *pending |= ColumnSet::from(grown >> 1 | grown << 1 & !columns) << shift;
        for x in bits(grown.into()).map(|x| x as usize % MAX_WIDTH) {
            let is_full = (self.at(x).free(outline, 0) & !self.at(x).reached(STATE, 0)).is_empty();
            *open &= !(ColumnSet::from(u32::from(is_full) << x) << shift);
            *pending |= self.tables.turns_to[shift + x];
            self.rows = self.rows | self.at(x).reached(STATE, 0);
        }
    }

    /// Reaches the `ends` of turns in column `x`, those of shifts into it, and all that they fall
    /// through. Returns the column's bit if any of that is new.
    #[inline(always)]
    fn enter_column(&mut self, state: usize, outline: usize, x: usize, ends: L) -> u32 {
        let at = self.at(x);
        let (free, before) = (at.free(outline, 0), at.reached(state, 0));
        let new = (ends | at.reached(state, -1) | at.reached(state, 1)) & free & !before;
        self.set_reached(state, x, before | new.fall(free));
        u32::from(!new.is_empty()) << x
    }

    /// [`Flood::spread`] for a piece that either keeps its height until a hard drop, or is always on
    /// the ground.
    #[inline(always)]
    pub fn spread_restricted(&mut self, all: ColumnSet) {
        let mut pending = all;
        while pending != 0 {
            let column = pending.trailing_zeros() as usize;
            let (state, x) = (column / MAX_WIDTH, column % MAX_WIDTH);
            let (at, bit) = (self.at(x), pending & pending.wrapping_neg());
            let [plain, special] = at.exact_turns(state);
            let ends = plain | special | at.reached(state, -1) | at.reached(state, 1);
            let (free, before) =
                (at.free(state & (self.tables.outlines - 1), 0), at.reached(state, 0));
            let new = self.settled(ends & free, free) & !before;
            pending &= !bit;
            if !new.is_empty() {
                self.set_reached(state, x, before | new);
                self.rows = self.rows | new;
                pending |= (self.tables.turns_to[column] | bit >> 1 | bit << 1) & all;
            }
        }
    }
}

/// The set of some `columns` in each state.
#[inline(always)]
pub(super) fn column_set(columns: [u32; 4]) -> ColumnSet {
    columns.into_iter().rfold(0, |set, columns| set << MAX_WIDTH | ColumnSet::from(columns))
}
