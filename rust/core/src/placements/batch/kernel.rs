//! The batch kernel: it floods the positions of one kind on many boards at once.
//!
//! A position is the lower-left corner of the rectangle around the piece's cells. A vector holds one
//! column of positions in one state, for every board. So a sideways move is an index and a vertical
//! one a shift that all lanes share, and rules that are data cost little.
//!
//! Shifts and falls come first, and reach nearly everything. Turns are then tried only towards the
//! columns in which some board still has a position left to reach.

use super::Sink;
use super::boards::Boards;
use crate::geometry::{bits, low_bits};
use crate::rules::tables::{Route, Tables};
use crate::rules::{Definition, KindId, Rules, Spin};
use crate::vector::Lanes;

/// Column numbers wrap at this, so that no test, however long, needs a check against the walls.
pub(super) const RING: usize = 64;

/// One column of positions. Arrays go by the piece's state.
#[derive(Clone, Copy)]
pub(super) struct Column<L> {
    /// Where the piece fits; nowhere, off the board.
    pub free: [L; 4],
    pub reached: [L; 4],
    /// Where turns have ended, by their grade. Grades are told apart only in a search for spins.
    pub turned: [[L; 4]; 3],
    /// The resting places with three corners, and those that are full with no help from a kick.
    pub corners: [[L; 4]; 2],
}

/// The kernel's working memory. A set of columns is a number with one bit for each.
pub(in crate::placements) struct Kernel<L: Lanes> {
    pub token: L::Token,
    pub(super) columns: Box<[Column<L>; RING]>,
    /// For each state, the number of columns in which the piece is between the walls.
    pub(super) widths: [usize; 4],
    /// The columns with positions that are free and not reached.
    open: [u64; 4],
    /// The columns with positions from which no turn has been tried.
    fresh: [u64; 4],
}

impl<L: Lanes> Kernel<L> {
    pub fn new(token: L::Token) -> Self {
        let none = [L::repeat(token, 0); 4];
        let column = Column { free: none, reached: none, turned: [none; 3], corners: [none; 2] };
        let columns = vec![column; RING].try_into().unwrap_or_else(|_| unreachable!("it has RING"));
        Self { token, columns, widths: [0; 4], open: [0; 4], fresh: [0; 4] }
    }

    /// Gives `sink` the placements of a new piece of `kind` on `boards`, in order, with room left in
    /// the window for `above` rows from each. Returns the lanes that it declined, and gave none for:
    /// those that need more rows, or a rule that the kernel lacks.
    #[inline(never)]
    pub fn search(
        &mut self,
        rules: &Rules,
        kind: KindId,
        boards: &Boards<L>,
        above: u32,
        sink: &mut impl Sink<L>,
    ) -> u32 {
        let Some(tables) = rules.tables(kind) else { return boards.lanes };
        L::enter(
            self.token,
            #[inline(always)]
            || self.run(rules.definition(kind), tables, boards, above, sink),
        )
    }

    #[inline(always)]
    fn run(
        &mut self,
        definition: &Definition,
        tables: &Tables,
        boards: &Boards<L>,
        above: u32,
        sink: &mut impl Sink<L>,
    ) -> u32 {
        let token = self.token;
        let mut stack = L::repeat(token, 0);
        for x in 0..boards.width() {
            stack = stack | boards.columns[x];
        }

        // Under an open sky a search starts from the whole top row. Otherwise it starts from the
        // spawn, and is exact while no test from what it has reached looks past the window's top.
        let is_whole = boards.height() <= L::ROWS;
        let lowest = |spare: u32| if is_whole { Some(L::ROWS) } else { L::ROWS.checked_sub(spare) };
        let from_sky = match tables.open_sky.zip(lowest(tables.headroom.max(above))) {
            Some((open, held)) => !(stack & !L::under(token, open.min(held))).occupied(),
            None => 0,
        } & boards.lanes;
        let (shape, (x, y)) = (definition.shapes[0], definition.spawn);
        let (left, bottom) = ((x + shape.left) as usize, (y + shape.bottom) as u32);
        let exact = lowest(tables.rise.max(above)).unwrap_or(0);
        let from_spawn =
            if bottom < exact && left < boards.width() { boards.lanes & !from_sky } else { 0 };
        let mut lanes = from_sky | from_spawn;
        if lanes == 0 {
            return boards.lanes;
        }

        self.find_free(definition, tables, boards, L::whole(token, lanes));
        let states = tables.states.len().min(4);
        let sky = L::whole(token, from_sky);
        let mut start = L::repeat(token, 0);
        for state in 0..states {
            if state >= tables.outlines && from_spawn == 0 {
                self.repeat_state(state, state - tables.outlines);
                continue;
            }
            let rows = (boards.height() + 1).saturating_sub(definition.shapes[state].height as u32);
            let inside = L::under(token, rows);
            self.seed(state, inside & !inside.down(1) & sky);
            if state == 0 && from_spawn != 0 {
                let column = &mut self.columns[left % RING];
                start = L::repeat(token, 1 << (L::ROWS - 1 - bottom)) & !sky & column.free[0];
                column.reached[0] = column.reached[0] | start;
            }
            self.slide::<true>(state);
        }

        let spins = match definition.spins.can_spin() {
            true => self.find_spin_places(definition, tables, boards),
            false => [0; 4],
        };
        if spins == [0; 4] {
            self.spread::<false>(tables, spins);
        } else {
            self.spread::<true>(tables, spins);
            lanes &= !self.lanes_beyond_judging(definition, start, left);
        }
        if from_spawn != 0 && !is_whole {
            let mut any = L::repeat(token, 0);
            for state in 0..states {
                for x in 0..self.widths[state] {
                    any = any | self.columns[x % RING].reached[state];
                }
            }
            lanes &= !(any & !L::under(token, exact) & !sky).occupied();
        }

        let kept = L::whole(token, lanes);
        if spins == [0; 4] {
            for state in 0..tables.outlines.min(4) {
                for x in 0..self.widths[state] {
                    sink.add(Spin::None, state, x, self.resting(tables, state, x) & kept);
                }
            }
        } else {
            self.judge(definition, tables, spins, kept, sink);
        }
        boards.lanes & !lanes
    }

    /// Works out where the piece fits in each state, on the boards that are `live`.
    #[inline(always)]
    fn find_free(&mut self, definition: &Definition, tables: &Tables, boards: &Boards<L>, live: L) {
        let nothing = L::repeat(self.token, 0);
        for (state, own) in tables.states.iter().enumerate().take(4) {
            let shape = definition.shapes[state];
            let width = (boards.width() + 1).saturating_sub(shape.width as usize);
            for x in width..self.widths[state] {
                let column = &mut self.columns[x % RING];
                (column.free[state], column.reached[state]) = (nothing, nothing);
            }
            self.widths[state] = width;
            if state >= tables.outlines {
                for x in 0..width {
                    let free = &mut self.columns[x % RING].free;
                    free[state] = free[(state - tables.outlines) % 4];
                }
                continue;
            }
            let rows = (boards.height() + 1).saturating_sub(shape.height as u32);
            let inside = L::under(self.token, rows) & live;
            // Four cells at a time, which is all of most pieces.
            for (index, cells) in own.cells.chunks(4).enumerate() {
                let cell = |number: usize| cells[number.min(cells.len() - 1)];
                let cells = [cell(0), cell(1), cell(2), cell(3)];
                for x in 0..width {
                    let free = &mut self.columns[x % RING].free[state];
                    let mut blocked = nothing;
                    for (dx, dy) in cells {
                        blocked =
                            blocked | boards.columns[(x + usize::from(dx)) % 32].down(dy.into());
                    }
                    *free = if index == 0 { inside } else { *free } & !blocked;
                }
            }
        }
    }

    #[inline(always)]
    fn seed(&mut self, state: usize, row: L) {
        for x in 0..self.widths[state] {
            self.columns[x % RING].reached[state] = row;
        }
    }

    /// Gives `state` all that has been reached in `twin`, which has the same outline.
    #[inline(always)]
    fn repeat_state(&mut self, state: usize, twin: usize) {
        for x in 0..self.widths[state] {
            let reached = &mut self.columns[x % RING].reached;
            reached[state] = reached[twin % 4];
        }
        (self.open[state], self.fresh[state]) = (self.open[twin % 4], self.fresh[twin % 4]);
    }

    /// Adds all that shifts and falls reach in one state, by sweeps to the right and back.
    #[inline(always)]
    fn slide<const FIRST: bool>(&mut self, state: usize) {
        let (state, nothing) = (state % 4, L::repeat(self.token, 0));
        let width = self.widths[state];
        let mut fresh = if FIRST { low_bits(width as u32) } else { self.fresh[state] };
        loop {
            let mut beside = nothing;
            for x in 0..width {
                let column = &mut self.columns[x % RING];
                let (free, before) = (column.free[state], column.reached[state]);
                beside = (before | beside & free).fall(free);
                column.reached[state] = beside;
                if !FIRST {
                    fresh |= u64::from(!(beside & !before).is_empty()) << x;
                }
            }
            let (mut open, mut missed, mut left_over) = (0, nothing, nothing);
            for x in (0..width).rev() {
                let column = &mut self.columns[x % RING];
                let (free, before) = (column.free[state], column.reached[state]);
                beside = (before | beside & free).fall(free);
                column.reached[state] = beside;
                if !FIRST {
                    fresh |= u64::from(!(beside & !before).is_empty()) << x;
                }
                missed = missed | beside & left_over;
                left_over = free & !beside;
                open = open << 1 | u64::from(!left_over.is_empty());
            }
            if missed.is_empty() {
                (self.open[state], self.fresh[state]) = (open, fresh);
                return;
            }
        }
    }

    /// Grows `reached` by turns, until none reaches anything new. With `SPINS`, it also notes every
    /// turn that ends in the columns of `spins`.
    #[inline(always)]
    fn spread<const SPINS: bool>(&mut self, tables: &Tables, spins: [u64; 4]) {
        let states = tables.states.len().min(4);
        let nothing = L::repeat(self.token, 0);
        let grades = if SPINS { 3 } else { 1 };
        let mut wanted = [0; 4];
        for state in 0..states {
            wanted[state] = self.open[state] | spins[state];
            for x in bits(wanted[state]) {
                for grade in 0..grades {
                    self.columns[x as usize % RING].turned[grade][state] = nothing;
                }
            }
        }
        while wanted != [0; 4] {
            let mut entered = [0; 4];
            for (from, own) in tables.states.iter().enumerate().take(4) {
                let fresh = std::mem::take(&mut self.fresh[from]);
                for route in &own.routes {
                    let to = route.to % 4;
                    let mut near = 0;
                    for right in route.span.0..=route.span.1 {
                        near |= wanted[to].rotate_right(right as u32 % 64);
                    }
                    if fresh & near != 0 {
                        self.turn::<SPINS>(from, route, fresh & near);
                        entered[to] = self.open[to];
                    }
                }
            }
            let mut has_grown = false;
            for state in 0..states {
                let mut fresh = 0;
                for x in bits(entered[state]) {
                    let column = &mut self.columns[x as usize % RING];
                    let mut new = nothing;
                    for grade in 0..grades {
                        new = new | column.turned[grade][state] & !column.reached[state];
                    }
                    column.reached[state] = column.reached[state] | new;
                    fresh |= u64::from(!new.is_empty()) << x;
                }
                if fresh != 0 {
                    self.fresh[state] = fresh;
                    self.slide::<false>(state);
                    wanted[state] = self.open[state] | spins[state];
                    has_grown = true;
                }
            }
            if !has_grown {
                return;
            }
        }
    }

    /// Makes one turn from all that has been reached in some `columns` of the state `from`.
    #[inline(always)]
    fn turn<const SPINS: bool>(&mut self, from: usize, route: &Route, columns: u64) {
        let to = route.to % 4;
        for x in bits(columns) {
            let mut sources = self.columns[x as usize % RING].reached[from];
            for test in &route.tests {
                let column = &mut self.columns[x.wrapping_add_signed(test.right) as usize % RING];
                let free = column.free[to];
                let turned = &mut column.turned[if SPINS { test.grade as usize } else { 0 }][to];
                *turned = *turned | sources.up(test.up).down(test.down) & free;
                sources = sources & !free.down(test.up).up(test.down);
            }
        }
    }

    /// The resting places reached in one column, by any state with the outline of `state`.
    #[inline(always)]
    pub(super) fn resting(&self, tables: &Tables, state: usize, x: usize) -> L {
        let Column { free, reached, .. } = &self.columns[x % RING];
        let state = state % 4;
        let any = match (tables.outlines, tables.states.len()) {
            (2, _) => reached[state] | reached[state ^ 2],
            (1, 4) => reached[0] | reached[1] | reached[2] | reached[3],
            _ => reached[state],
        };
        any & !free[state].up(1)
    }
}
