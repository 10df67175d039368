//! Which turns arrive at a vector of positions. Both kernels use this.
//!
//! A turn arrives by its third test if the position that the test comes from has been reached, and
//! its first and second tests from there do not fit. So each way to arrive is a few reads at fixed
//! distances, and nothing is written.

use std::ops::Range;

use crate::geometry::{Offset, Turn};
use crate::rules::common::{HALVES, QUARTERS, SPECIAL_TEST};
use crate::rules::gates::GatedTest;
use crate::rules::tables::{Entry, Tables, source};
use crate::vector::Columns;

/// What a search knows of the surroundings of some positions: a column of them, or a whole plane.
pub(super) trait Around<V: Columns> {
    fn tables(&self) -> &Tables;
    fn nothing(&self) -> V;
    /// At each position, whether the piece fits in `state`, that many columns to the `right`.
    fn free(&self, state: usize, right: i8) -> V;
    /// The same, for whether it has been there.
    fn reached(&self, state: usize, right: i8) -> V;
    /// At each position, whether the cell at `offset` is filled. Those off the board are if `walls`.
    fn solid(&self, offset: Offset, walls: bool) -> V;
    /// The positions in those `columns` and `rows`; `None` if it is sure that there are none.
    fn within(&self, columns: &Range<usize>, rows: &Range<u32>) -> Option<V>;

    /// Where a turn from a reached position ends in the state `TO`, if the piece fits there: by plain
    /// tests and by special ones. Unless `GRADED`, they all count as plain.
    #[inline(always)]
    fn turned<const TO: usize, const GRADED: bool>(&self) -> [V; 2] {
        use Turn::{Clockwise, CounterClockwise, Half};
        let (tables, mut ends) = (self.tables(), [self.nothing(); 2]);
        match tables.common_quarters.filter(|_| V::IS_REGISTER) {
            Some(0) => self.by_quarters::<GRADED>(TO, const { QUARTERS[0][TO] }, &mut ends),
            Some(1) if !GRADED => {
                self.by_quarters::<GRADED>(TO, const { QUARTERS[1][TO] }, &mut ends)
            }
            Some(2) if !GRADED => {
                self.by_quarters::<GRADED>(TO, const { QUARTERS[2][TO] }, &mut ends)
            }
            _ => {
                self.by_table::<GRADED>(TO, Clockwise, &mut ends);
                self.by_table::<GRADED>(TO, CounterClockwise, &mut ends);
            }
        }
        match tables.common_halves && V::IS_REGISTER {
            true => self.by_constants::<GRADED, 6>(TO, Half, const { HALVES[TO] }, &mut ends),
            false => self.by_table::<GRADED>(TO, Half, &mut ends),
        }
        if GRADED && tables.states == 1 {
            ends[0] = self.reached(TO, 0);
        }
        ends
    }

    /// Where a shift or a fall from a reached position ends, if the piece fits there.
    #[inline(always)]
    fn slid(&self, state: usize) -> V {
        self.reached(state, -1) | self.reached(state, 1) | self.reached(state, 0).down(1)
    }

    #[inline(always)]
    fn by_table<const GRADED: bool>(&self, to: usize, turn: Turn, ends: &mut [V; 2]) {
        let Entry { steps, gated, .. } = &self.tables().entries[to][turn as usize];
        let is_gated = turn != Turn::Half && !gated.is_empty();
        if is_gated {
            match V::IS_REGISTER {
                true => self.by_gated(to, turn, gated, ends),
                false => self.by_gated_in_one_copy(to, turn, gated, ends),
            }
        }
        for index in 0..if is_gated { 0 } else { steps.len() } {
            match V::IS_REGISTER {
                true => self.by_test::<GRADED>(to, turn, steps, index, ends),
                false => self.by_test_in_one_copy(to, turn, steps, index, ends),
            }
        }
        if !GRADED {
            ends[0] = ends[0] | ends[1];
        }
    }

    /// Arrays make long code, and need no special instructions.
    #[inline(never)]
    fn by_test_in_one_copy(
        &self,
        to: usize,
        turn: Turn,
        steps: &[Offset],
        index: usize,
        ends: &mut [V; 2],
    ) {
        self.by_test::<true>(to, turn, steps, index, ends);
    }

    /// Adds where `turn` arrives by its gated `tests`.
    #[inline(always)]
    fn by_gated(&self, to: usize, turn: Turn, tests: &[GatedTest], [plain, special]: &mut [V; 2]) {
        for test in tests {
            let Some(inside) = self.within(&test.columns, &test.rows) else { continue };
            let mut ends = inside & self.reached(source(to, turn), -test.step.0).lift(test.step.1);
            for &(right, up) in &test.earlier {
                ends = ends & !self.free(to, right).lift(-up);
            }
            let mut barred = self.nothing();
            for &(cell, is_central) in &test.centre_cells {
                let solid = self.solid(cell, true);
                barred = if is_central { barred | solid } else { barred & !solid };
            }
            match test.is_special {
                true => *special = *special | ends & !barred,
                false => *plain = *plain | ends & !barred,
            }
        }
    }

    #[inline(never)]
    fn by_gated_in_one_copy(&self, to: usize, turn: Turn, tests: &[GatedTest], ends: &mut [V; 2]) {
        self.by_gated(to, turn, tests, ends);
    }

    #[inline(always)]
    fn by_quarters<const GRADED: bool>(
        &self,
        to: usize,
        steps: [[Offset; 5]; 2],
        ends: &mut [V; 2],
    ) {
        self.by_constants::<GRADED, 5>(to, Turn::Clockwise, steps[0], ends);
        self.by_constants::<GRADED, 5>(to, Turn::CounterClockwise, steps[1], ends);
    }

    /// [`Around::by_table`] for five or six constant `steps`, written out so that no loop is left.
    #[inline(always)]
    fn by_constants<const GRADED: bool, const N: usize>(
        &self,
        to: usize,
        turn: Turn,
        steps: [Offset; N],
        ends: &mut [V; 2],
    ) {
        self.by_test::<false>(to, turn, &steps, 0, ends);
        self.by_test::<false>(to, turn, &steps, 1, ends);
        self.by_test::<false>(to, turn, &steps, 2, ends);
        self.by_test::<false>(to, turn, &steps, 3, ends);
        self.by_test::<GRADED>(to, turn, &steps, SPECIAL_TEST, ends);
        if N > 5 {
            self.by_test::<false>(to, turn, &steps, 5, ends);
        }
    }

    /// Adds where `turn` arrives by the test numbered `index` among its `steps`.
    #[inline(always)]
    fn by_test<const GRADED: bool>(
        &self,
        to: usize,
        turn: Turn,
        steps: &[Offset],
        index: usize,
        [plain, special]: &mut [V; 2],
    ) {
        let (right, rise) = steps[index];
        let mut ends = self.reached(source(to, turn), -right).lift(rise);
        for &(earlier_right, earlier_rise) in &steps[..index] {
            ends = ends & !self.free(to, earlier_right - right).lift(rise - earlier_rise);
        }
        match GRADED && self.tables().entries[to][turn as usize].special >> index & 1 == 1 {
            true => *special = *special | ends,
            false => *plain = *plain | ends,
        }
    }
}
