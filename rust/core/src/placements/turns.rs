//! Which turns arrive at a vector of positions. Both kernels use this.
//!
//! A turn arrives by its third test if the position that the test comes from has been reached, and
//! its first and second tests from there do not fit. So each way to arrive is a few reads at fixed
//! distances, and nothing is written. The distances are constants for the usual pieces, and come from
//! the rules' [`Arrivals`] for any other.

use std::ops::Range;

use crate::geometry::{Offset, Turn};
use crate::rules::arrivals::{Arrivals, Read, Test};
use crate::rules::common::{COMMON, COMMON_T, SPECIAL_TEST};
use crate::rules::gates::GatedTest;
use crate::rules::pruning::Purpose;
use crate::rules::tables::{Halves, Tables, source};
use crate::vector::Columns;

/// What a search knows of the surroundings of some positions: a column of them, or a whole plane.
pub(super) trait Around<V: Columns> {
    fn tables(&self) -> &Tables;
    fn nothing(&self) -> V;
    /// At each position, whether the piece fits with this `outline`, that many columns to the `right`.
    fn free(&self, outline: usize, right: i8) -> V;
    /// At each position, whether the piece has been reached in `state`, that many columns to the
    /// `right`.
    fn reached(&self, state: usize, right: i8) -> V;
    /// At each position, whether the cell at `offset` is filled. Cells off the board count as
    /// filled if `walls`.
    fn solid(&self, offset: Offset, walls: bool) -> V;

    /// Where a shift or a fall from a reached position ends, if the piece fits there.
    #[inline(always)]
    fn slid(&self, state: usize) -> V {
        self.reached(state, -1) | self.reached(state, 1) | self.reached(state, 0).down(1)
    }

    /// [`Purpose::Reach`] in the state `TO` for entry `KIND` of [`COMMON`], by the turns that it holds.
    #[inline(always)]
    fn common_reach<const KIND: usize, const TO: usize>(&self) -> V {
        self.by_constants::<KIND, TO, false>()[0]
    }

    /// [`Purpose::Exact`] for the common T: by plain tests, and by special ones.
    #[inline(always)]
    fn common_t_ends<const TO: usize>(&self) -> [V; 2] {
        self.by_constants::<COMMON_T, TO, true>()
    }

    #[inline(always)]
    fn by_constants<const KIND: usize, const TO: usize, const EXACT: bool>(&self) -> [V; 2] {
        let mut ends = [self.nothing(); 2];
        // Written out, so that no loop is left, and a test that was pruned is never compiled.
        macro_rules! tests {
            ($turn:expr, $($index:literal)+) => {$(
                if const { checks(KIND, TO, $turn, EXACT, $index).is_some() } {
                    let is_special = EXACT
                        && $index == SPECIAL_TEST
                        && self.tables().is_special[TO][$turn as usize];
                    let found = self.by_test(
                        const { (source(TO, $turn), TO % COMMON[KIND].outlines) },
                        const { COMMON[KIND].turns[TO][$turn as usize].steps },
                        $index,
                        const { checks(KIND, TO, $turn, EXACT, $index) },
                    );
                    match is_special {
                        true => ends[1] = ends[1] | found,
                        false => ends[0] = ends[0] | found,
                    }
                }
            )+};
        }
        tests!(Turn::Clockwise, 0 1 2 3 4);
        tests!(Turn::CounterClockwise, 0 1 2 3 4);
        if self.tables().halves == Halves::Common {
            tests!(Turn::Half, 0 1 2 3 4 5);
        }
        ends
    }

    /// Where a turn `from` a state arrives by the test numbered `index` among its `steps`.
    #[inline(always)]
    fn by_test(
        &self,
        (from, outline): (usize, usize),
        steps: [Offset; 6],
        index: usize,
        checks: Option<u16>,
    ) -> V {
        let (right, rise) = steps[index];
        let mut ends = self.reached(from, -right).lift(rise);
        for (earlier, &(x, y)) in steps[..index].iter().enumerate() {
            if checks.unwrap_or(0) >> earlier & 1 == 1 {
                ends = ends & !self.free(outline, x - right).lift(rise - y);
            }
        }
        ends
    }
}

const fn checks(kind: usize, to: usize, turn: Turn, is_exact: bool, index: usize) -> Option<u16> {
    let purpose = if is_exact { Purpose::Exact } else { Purpose::Reach };
    COMMON[kind].turns[to][turn as usize].checks[purpose as usize][index]
}

/// Evaluates `$common` with the constant `$kind` as the index of the `$tables`' entry in [`COMMON`], or
/// else `$other`.
macro_rules! with_common {
    ($vector:ty, $tables:expr, $kind:ident => $common:expr, _ => $other:expr) => {
        with_common!(@ $vector, $tables, $kind, $common, $other, 0 1 2 3 4 5 6)
    };
    (@ $vector:ty, $tables:expr, $kind:ident, $common:expr, $other:expr, $($index:literal)+) => {
        'chosen: {
            if <$vector>::HAS_CONSTANTS {
                match $tables.common {
                    $(Some($index) => {
                        const $kind: usize = $index;
                        break 'chosen ($common);
                    })+
                    _ => {}
                }
            }
            $other
        }
    };
}
pub(super) use with_common;

/// Surroundings that lie in memory, as [`Arrivals`] expect them.
pub(super) trait InSlots<V: Columns>: Around<V> {
    fn slot(&self, index: usize) -> V;
    /// The positions in those `columns` and `rows`; `None` if it is sure that there are none.
    fn within(&self, columns: &Range<usize>, rows: &Range<u32>) -> Option<V>;

    /// Where `arrivals` end in the state `to`, if the piece fits there: by plain tests and by special ones.
    #[inline(always)]
    fn by_table(&self, to: usize, Arrivals { tests, gated }: &Arrivals) -> [V; 2] {
        let mut ends = [self.by_tests(&tests[0]), self.by_tests(&tests[1])];
        for (from, test) in gated {
            let found = self.by_gated(*from, to & (self.tables().outlines - 1), test);
            match test.is_special {
                true => ends[1] = ends[1] | found,
                false => ends[0] = ends[0] | found,
            }
        }
        ends
    }

    #[inline(always)]
    fn by_tests(&self, tests: &[Test]) -> V {
        let mut all = self.nothing();
        for Test { source, unless } in tests {
            let mut ends = self.read(source);
            for read in unless {
                ends = ends & !self.read(read);
            }
            all = all | ends;
        }
        all
    }

    #[inline(always)]
    fn read(&self, read: &Read) -> V {
        self.slot(read.slot as usize).up(read.up).down(read.down)
    }

    #[inline(always)]
    fn by_gated(&self, from: usize, outline: usize, test: &GatedTest) -> V {
        let Some(inside) = self.within(&test.columns, &test.rows) else { return self.nothing() };
        let mut ends = inside & self.reached(from, -test.step.0).lift(test.step.1);
        for &(right, up) in &test.earlier {
            ends = ends & !self.free(outline, right).lift(-up);
        }
        let mut barred = self.nothing();
        for &(cell, is_central) in &test.centre_cells {
            let solid = self.solid(cell, true);
            barred = if is_central { barred | solid } else { barred & !solid };
        }
        ends & !barred
    }
}
