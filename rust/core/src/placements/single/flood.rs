//! The planes of a search on one board, and the moves that spread through them.

use std::hint::black_box;

use crate::board::{Field, Piece};
use crate::geometry::Offset;
use crate::placements::turns::{Around, with_common};
use crate::rules::Definition;
use crate::rules::pruning::Purpose;
use crate::rules::tables::{Halves, Tables};
use crate::vector::Plane;

/// The state of one search. Arrays go by the piece's state, and are empty for unused ones.
pub(super) struct Flood<'a, P: Plane> {
    pub token: P::Token,
    pub field: Field<'a>,
    pub definition: &'a Definition,
    pub tables: &'a Tables,
    /// The row of the board at which the window begins.
    pub base: u32,
    /// The piece that the search starts from, if it rests. It counts with its own spin.
    pub resting_start: Option<Piece>,
    filled: P,
    /// The cells of the board that are not filled.
    empty: P,
    /// Where the piece fits.
    pub free: [P; 4],
    pub reached: [P; 4],
}

/// Where the piece fits in each state, among `filled` cells and with no ceiling.
#[inline(always)]
pub(super) fn find_free<P: Plane>(token: P::Token, tables: &Tables, filled: P) -> [P; 4] {
    let (nothing, beside) =
        (P::repeat(token, 0), [filled, filled.peek(1), filled.peek(2), filled.peek(3)]);
    let first = free_in(token, tables, &beside, 0);
    match (tables.outlines, tables.states) {
        (1, 1) => [first, nothing, nothing, nothing],
        (1, _) => [first; 4],
        (outlines, _) => match (outlines, free_in(token, tables, &beside, 1)) {
            (2, second) => [first, second, first, second],
            (_, second) => [
                first,
                second,
                free_in(token, tables, &beside, 2),
                free_in(token, tables, &beside, 3),
            ],
        },
    }
}

/// Where the piece fits in one `state`, given the filled cells of the columns `beside` each
/// position, starting with its own.
#[inline(always)]
fn free_in<P: Plane>(token: P::Token, tables: &Tables, beside: &[P; 4], state: usize) -> P {
    let mut free = P::left_of(token, tables.widths[state]);
    let (first, others) = &tables.cells[state];
    for &(x, y) in first {
        free = free & !beside[x as usize % 4].down(y);
    }
    for &(x, y) in others {
        let column = if x < 4 { beside[x as usize] } else { beside[3].peek(1) };
        free = free & !column.down(y);
    }
    free
}

impl<P: Plane> Around<P> for Flood<'_, P> {
    #[inline(always)]
    fn tables(&self) -> &Tables {
        self.tables
    }

    #[inline(always)]
    fn nothing(&self) -> P {
        P::repeat(self.token, 0)
    }

    #[inline(always)]
    fn free(&self, outline: usize, right: i8) -> P {
        self.free[outline].peek(right)
    }

    #[inline(always)]
    fn reached(&self, state: usize, right: i8) -> P {
        self.reached[state].peek(right)
    }

    #[inline(always)]
    fn solid(&self, (right, up): Offset, walls: bool) -> P {
        if walls { !self.empty.peek(right).lift(-up) } else { self.filled.peek(right).lift(-up) }
    }
}

impl<'a, P: Plane> Flood<'a, P> {
    /// A search that has reached nothing yet, in a window whose `filled` cells begin at row `base`.
    #[inline(always)]
    pub fn new(
        token: P::Token,
        field: Field<'a>,
        definition: &'a Definition,
        tables: &'a Tables,
        (filled, base): (P, u32),
        free: [P; 4],
    ) -> Self {
        let empty = P::left_of(token, field.grid.width()) & !filled;
        let (reached, resting_start) = ([P::repeat(token, 0); 4], None);
        Self { token, field, definition, tables, base, resting_start, filled, empty, free, reached }
    }

    #[inline(always)]
    pub fn add_ceiling(&mut self) {
        let (token, height) = (self.token, self.field.grid.height() as u32);
        self.empty = self.empty & P::under(token, height);
        for state in 0..4 {
            let rows = (height + 1).saturating_sub(self.definition.shapes[state].height as u32);
            self.free[state] = self.free[state] & P::under(token, rows);
        }
    }

    /// Whether spins depend on just how a place was reached.
    #[inline(always)]
    pub fn needs_exact_turns(&self) -> bool {
        self.definition.spins.corners.is_some() || self.resting_start.is_some()
    }

    /// Where the piece fits and cannot fall.
    #[inline(always)]
    pub fn resting(&self, state: usize) -> P {
        self.free[state] & !self.free[state].up(1)
    }

    /// Adds `ends` and all that they fall through, and returns what of them is new.
    #[inline(always)]
    pub fn reach(&mut self, state: usize, ends: P) -> P {
        let new = ends & self.free[state] & !self.reached[state];
        self.reached[state] = self.reached[state] | new.fall(self.free[state]);
        new
    }

    /// Makes moves until all that matters is reached, or nothing more can be.
    #[inline(never)]
    pub fn spread(&mut self) {
        P::enter(
            self.token,
            #[inline(always)]
            || {
                while !self.is_complete() && (self.shift() || self.turn()) {}
            },
        );
    }

    /// Makes every single shift, and returns whether that reached anything new.
    #[inline(always)]
    fn shift(&mut self) -> bool {
        let mut new = self.nothing();
        for state in 0..4 {
            new = new | self.reach(state, self.reached(state, -1) | self.reached(state, 1));
        }
        !new.is_empty()
    }

    /// Makes every single turn, and returns whether that reached anything new.
    #[inline(always)]
    fn turn(&mut self) -> bool {
        // Without this, the compiler works out every table's masks before the loop, though most
        // loops run once.
        self.free = black_box(self.free);
        let (mut ends, has_quarters) = with_common!(P, self.tables,
            KIND => ([
                self.common_reach::<KIND, 0>(),
                self.common_reach::<KIND, 1>(),
                self.common_reach::<KIND, 2>(),
                self.common_reach::<KIND, 3>(),
            ], true),
            _ => ([self.nothing(); 4], false)
        );
        if !has_quarters || self.tables.halves == Halves::Table {
            let turned = self.by_tables(Purpose::Reach, !has_quarters);
            for state in 0..4 {
                ends[state] = ends[state] | turned[state][0] | turned[state][1];
            }
        }
        let mut new = self.nothing();
        for (state, ends) in ends.into_iter().enumerate() {
            new = new | self.reach(state, ends);
        }
        !new.is_empty()
    }

    #[inline(always)]
    fn is_complete(&self) -> bool {
        let (all, reached) = match self.needs_exact_turns() {
            true => (self.free, self.reached),
            false => (self.by_outline(self.free), self.by_outline(self.reached)),
        };
        let mut missing = self.nothing();
        for state in 0..4 {
            missing = missing | all[state] & !reached[state];
        }
        missing.is_empty()
    }

    /// Whether none of `places` has been reached.
    #[inline(always)]
    pub fn keeps_out_of(&self, places: P) -> bool {
        let [a, b, c, d] = self.reached;
        ((a | b | c | d) & places).is_empty()
    }

    /// The resting places among `planes`, each under the first state with its outline.
    #[inline(always)]
    pub fn by_outline(&self, [a, b, c, d]: [P; 4]) -> [P; 4] {
        let nothing = self.nothing();
        match self.tables.outlines {
            1 => [(a | b | c | d) & self.resting(0), nothing, nothing, nothing],
            2 => [(a | c) & self.resting(0), (b | d) & self.resting(1), nothing, nothing],
            _ => {
                [a & self.resting(0), b & self.resting(1), c & self.resting(2), d & self.resting(3)]
            }
        }
    }
}
