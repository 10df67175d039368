//! The one-board kernel: it floods one plane of positions for each state of the piece.
//!
//! A position is the lower-left corner of the rectangle around the piece's cells. States are indexed
//! only by constants, so that the planes stay in registers.

use std::hint::black_box;
use std::ops::Range;

use super::answer::{Answer, corner};
use super::judging::Judge;
use super::turns::Around;
use crate::board::{Field, MAX_WIDTH, Piece};
use crate::geometry::{Offset, Shape, bits};
use crate::rules::tables::Tables;
use crate::rules::{Definition, KindId, Spin};
use crate::vector::{Job, Plane};

/// One request for placements.
pub(super) struct Search<'a, 'c> {
    pub field: Field<'a>,
    pub tables: &'a Tables,
    pub kind: KindId,
    /// `None` for a new piece under an open sky.
    pub start: Option<Piece>,
    pub answer: &'a mut Answer<'c>,
}

impl Job for Search<'_, '_> {
    #[inline(always)]
    fn run<P: Plane>(&mut self, token: P::Token) -> bool {
        let Self { field, tables, kind, .. } = *self;
        let definition = field.rules.definition(kind);
        let (height, stack) = (field.grid.height() as u32, field.grid.stack_height());
        if field.grid.width() > P::COLUMNS || tables.span >= P::ROWS {
            return false;
        }

        // A window that is lower than the board is exact but for its top rows. Under an open sky
        // nothing happens in those. Otherwise the search fails if a turn could end there.
        let mut exact = P::ROWS - tables.look_up;
        let mut flood;
        let mut resting_start = None;
        if let Some(start) = self.start {
            exact = exact_rows::<P>(tables, height);
            if stack.max((start.y + 3) as u32) > exact {
                return false;
            }
            flood = Flood::<P>::new(token, field, definition, tables);
            flood.start_at(token, field, start);
            resting_start = field.is_grounded(start).then_some(start);
        } else {
            if stack > exact {
                return false;
            }
            flood = Flood::<P>::new(token, field, definition, tables);
            flood.start_above(token, stack);
            exact = P::ROWS;
        }

        // One shift settles most overhangs, and costs less than a wrong guess at a branch.
        flood.shift();
        if resting_start.is_none() && !(definition.spins.can_spin() && flood.has_spin_places()) {
            flood.spread_until_complete();
            let is_exact = self.start.is_none() || flood.is_under(token, exact);
            if is_exact {
                self.answer.take_planes(token, definition, [flood.by_outline(flood.reached)]);
            }
            return is_exact;
        }

        let turned = flood.spread_by_grade();
        if !flood.is_under(token, exact) {
            return false;
        }
        let [a, b, c, d] = [
            flood.judge(token, field, 0, turned[0], resting_start),
            flood.judge(token, field, 1, turned[1], resting_start),
            flood.judge(token, field, 2, turned[2], resting_start),
            flood.judge(token, field, 3, turned[3], resting_start),
        ];
        let found = [
            flood.by_outline([a[0], b[0], c[0], d[0]]),
            flood.by_outline([a[1], b[1], c[1], d[1]]),
            flood.by_outline([a[2], b[2], c[2], d[2]]),
        ];
        self.answer.take_planes(token, definition, found);
        true
    }
}

/// The rows of a window in which a search that starts from a piece is exact, on a board of `height`.
#[inline(always)]
pub(super) fn exact_rows<P: Plane>(tables: &Tables, height: u32) -> u32 {
    if height <= P::ROWS {
        height + 3
    } else {
        P::ROWS.saturating_sub(tables.look_up + tables.rise)
    }
}

/// Those of `places` at which `shape` would clear three rows.
#[inline(always)]
fn triples<P: Plane>(token: P::Token, field: Field<'_>, shape: Shape, places: P) -> P {
    let mut triples = [0; MAX_WIDTH];
    places.for_each_column(|x, rows| {
        for y in bits(rows) {
            let full =
                field.grid.full_rows_with(shape, x as i8 - shape.left, y as i8 - shape.bottom);
            triples[x] |= u64::from(full.count_ones() == 3) << y;
        }
    });
    P::load(token, &triples)
}

/// The state of one search. Arrays go by the piece's state, and are empty for unused ones.
pub(super) struct Flood<'a, P: Plane> {
    token: P::Token,
    definition: &'a Definition,
    tables: &'a Tables,
    nothing: P,
    filled: P,
    /// The cells of the board that are not filled.
    empty: P,
    /// Where the piece fits.
    pub free: [P; 4],
    pub reached: [P; 4],
}

impl<P: Plane> Around<P> for Flood<'_, P> {
    #[inline(always)]
    fn tables(&self) -> &Tables {
        self.tables
    }

    #[inline(always)]
    fn nothing(&self) -> P {
        self.nothing
    }

    #[inline(always)]
    fn free(&self, state: usize, right: i8) -> P {
        self.free[state].peek(right)
    }

    #[inline(always)]
    fn reached(&self, state: usize, right: i8) -> P {
        self.reached[state].peek(right)
    }

    #[inline(always)]
    fn solid(&self, (right, up): Offset, walls: bool) -> P {
        if walls { !self.empty.peek(right).lift(-up) } else { self.filled.peek(right).lift(-up) }
    }

    #[inline(always)]
    fn within(&self, columns: &Range<usize>, rows: &Range<u32>) -> Option<P> {
        let token = self.token;
        let across = P::left_of(token, columns.end) & !P::left_of(token, columns.start);
        Some(across & P::under(token, rows.end) & !P::under(token, rows.start))
    }
}

impl<P: Plane> Judge<P> for Flood<'_, P> {
    #[inline(always)]
    fn definition(&self) -> &Definition {
        self.definition
    }
}

impl<'a, P: Plane> Flood<'a, P> {
    #[inline(always)]
    pub fn new(
        token: P::Token,
        field: Field<'_>,
        definition: &'a Definition,
        tables: &'a Tables,
    ) -> Self {
        let nothing = P::repeat(token, 0);
        let filled = P::load(token, field.grid.padded_columns());
        let empty = P::left_of(token, field.grid.width()) & !filled;
        let beside = [filled, filled.peek(1), filled.peek(2), filled.peek(3)];
        let first = Self::find_free(token, tables, &beside, 0);
        let free = match (tables.outlines, tables.states) {
            (1, 1) => [first, nothing, nothing, nothing],
            (1, _) => [first; 4],
            (outlines, _) => match (outlines, Self::find_free(token, tables, &beside, 1)) {
                (2, second) => [first, second, first, second],
                (_, second) => [
                    first,
                    second,
                    Self::find_free(token, tables, &beside, 2),
                    Self::find_free(token, tables, &beside, 3),
                ],
            },
        };
        Self { token, definition, tables, nothing, filled, empty, free, reached: [nothing; 4] }
    }

    /// Where the piece fits in `state` if there is no ceiling, given the filled cells of the columns
    /// `beside` each, from its own.
    #[inline(always)]
    fn find_free(token: P::Token, tables: &Tables, beside: &[P; 4], state: usize) -> P {
        let mut free = P::left_of(token, tables.widths[state]);
        let (first, others) = &tables.cells[state];
        for &(x, y) in first {
            free = free & !beside[x as usize % 4].down(y);
        }
        for &(x, y) in others {
            free = free & !beside[0].peek(x as i8).down(y);
        }
        free
    }

    /// Starts from all that is above the `stack`.
    #[inline(always)]
    fn start_above(&mut self, token: P::Token, stack: u32) {
        let sky = !P::under(token, stack);
        for state in 0..4 {
            self.reached[state] = (self.free[state] & sky).fall(self.free[state]);
        }
    }

    /// Adds the ceiling and starts from `start`: under a clear sky, in every state and column.
    #[inline(always)]
    fn start_at(&mut self, token: P::Token, field: Field<'_>, start: Piece) {
        self.add_ceiling(token, field.grid.height() as u32);
        let is_clear = start.is_at_spawn(field.rules)
            && Some(field.grid.stack_height()) <= self.tables.clear_sky;
        let place = corner(token, self.definition, start);
        for state in 0..4 {
            let (shape, free) = (self.definition.shapes[state], self.free[state]);
            let seeds = match start.rotation as usize & (self.tables.states - 1) {
                _ if is_clear => P::row(token, (start.y + shape.bottom) as u32),
                start_state if start_state == state => place,
                _ => self.nothing,
            };
            self.reached[state] = (seeds & free).fall(free);
        }
    }

    #[inline(always)]
    pub fn add_ceiling(&mut self, token: P::Token, height: u32) {
        self.empty = self.empty & P::under(token, height);
        for state in 0..4 {
            let rows = (height + 1).saturating_sub(self.definition.shapes[state].height as u32);
            self.free[state] = self.free[state] & P::under(token, rows);
        }
    }

    /// Whether any resting place, reachable or not, could be a spin.
    #[inline(always)]
    fn has_spin_places(&self) -> bool {
        let any = self.spin_places(0, self.resting(0)).any()
            | self.spin_places(1, self.resting(1)).any()
            | self.spin_places(2, self.resting(2)).any()
            | self.spin_places(3, self.resting(3)).any();
        !any.is_empty()
    }

    /// The ends of moves in `state`, by spin. A `start` that rests counts with its own spin.
    #[inline(always)]
    pub fn judge(
        &self,
        token: P::Token,
        field: Field<'_>,
        state: usize,
        turned: [P; 2],
        start: Option<Piece>,
    ) -> [P; 3] {
        let mut places = self.spin_places(state, self.resting(state));
        if self.definition.spins.corners.as_ref().is_some_and(|corners| corners.no_triples) {
            places =
                places.without(triples(token, field, self.definition.shapes[state], places.any()));
        }
        let [none, mini, full] = self.verdicts(state, places, turned);
        match start.filter(|start| start.rotation as usize & (self.tables.states - 1) == state) {
            None => [none, mini, full],
            Some(start) => match (start.spin, corner(token, self.definition, start)) {
                (Spin::None, place) => [none | place, mini, full],
                (Spin::Mini, place) => [none, mini | place, full],
                (Spin::Full, place) => [none, mini, full | place],
            },
        }
    }

    /// Where the piece fits and cannot fall.
    #[inline(always)]
    pub fn resting(&self, state: usize) -> P {
        self.free[state] & !self.free[state].up(1)
    }

    /// Adds `ends` and all that they fall through, and returns what of them is new.
    #[inline(always)]
    fn reach(&mut self, state: usize, ends: P) -> P {
        let new = ends & self.free[state] & !self.reached[state];
        self.reached[state] = self.reached[state] | new.fall(self.free[state]);
        new
    }

    /// Makes every single shift, and returns whether that reached anything new.
    #[inline(always)]
    fn shift(&mut self) -> bool {
        let mut new = self.nothing;
        for state in 0..4 {
            new = new | self.reach(state, self.reached(state, -1) | self.reached(state, 1));
        }
        !new.is_empty()
    }

    /// Makes every single turn. Returns where they end, and whether any of that is new.
    #[inline(always)]
    fn turn<const GRADED: bool>(&mut self) -> ([[P; 2]; 4], bool) {
        // Or the compiler works out every table's masks before the loop, though most run once.
        self.free = black_box(self.free);
        let turned = [
            self.turned::<0, GRADED>(),
            self.turned::<1, GRADED>(),
            self.turned::<2, GRADED>(),
            self.turned::<3, GRADED>(),
        ];
        let mut new = self.nothing;
        for (state, [plain, special]) in turned.into_iter().enumerate() {
            new = new | self.reach(state, plain | special);
        }
        (turned, !new.is_empty())
    }

    /// Makes moves until every resting place is reached, or nothing more can be.
    #[inline(always)]
    fn spread_until_complete(&mut self) {
        while !self.is_complete() && (self.shift() || self.turn::<false>().1) {}
    }

    /// Makes moves until none reaches anything new, and returns where turns end.
    #[inline(always)]
    fn spread_by_grade(&mut self) -> [[P; 2]; 4] {
        loop {
            while self.shift() {}
            if let (turned, false) = self.turn::<true>() {
                return turned;
            }
        }
    }

    #[inline(always)]
    fn is_complete(&self) -> bool {
        let (all, reached) = (self.by_outline(self.free), self.by_outline(self.reached));
        let mut missing = self.nothing;
        for state in 0..4 {
            missing = missing | all[state] & !reached[state];
        }
        missing.is_empty()
    }

    /// Whether all that has been reached is under row `height`.
    #[inline(always)]
    pub fn is_under(&self, token: P::Token, height: u32) -> bool {
        let [a, b, c, d] = self.reached;
        ((a | b | c | d) & !P::under(token, height)).is_empty()
    }

    /// The resting places among `planes`, each under the first state with its outline.
    #[inline(always)]
    pub fn by_outline(&self, [a, b, c, d]: [P; 4]) -> [P; 4] {
        let nothing = self.nothing;
        match self.tables.outlines {
            1 => [(a | b | c | d) & self.resting(0), nothing, nothing, nothing],
            2 => [(a | c) & self.resting(0), (b | d) & self.resting(1), nothing, nothing],
            _ => {
                [a & self.resting(0), b & self.resting(1), c & self.resting(2), d & self.resting(3)]
            }
        }
    }
}
