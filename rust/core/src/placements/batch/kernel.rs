//! The batch kernel: it floods the positions of one kind on many boards at once.
//!
//! A position is the lower-left corner of the rectangle around the piece's cells. A vector holds one
//! column of positions in one state, for every board. So a sideways move is an index and a vertical
//! one a shift that all lanes share, and rules that are data cost little.
//!
//! Shifts and falls come first, and reach nearly everything. Then, only for the columns in which
//! some board has a position left, the kernel asks which turns could arrive there.

use super::Sink;
use super::boards::Boards;
use crate::geometry::bits;
use crate::rules::arrivals::{Arrivals, LANE_WIDTH};
use crate::rules::tables::Tables;
use crate::rules::{Definition, KindId, Rules, Spin};
use crate::vector::Lanes;

/// The kernel's memory is a row of slots, each one column of positions. It has eight planes: where
/// each outline fits, and where each state has been reached. Empty slots lie on both sides of each,
/// so that no read needs a check against the walls.
const SLOTS: usize = (2 * 8 + 1) * LANE_WIDTH;

/// The first plane of positions reached.
const REACHED: usize = 4;

/// The slot `right` columns from column `x`, for up to 16 columns either way.
#[inline(always)]
fn slot(plane: usize, x: usize, right: i8) -> usize {
    (2 * (plane % 8) * LANE_WIDTH + x % LANE_WIDTH) + LANE_WIDTH.wrapping_add_signed(right.into())
}

/// The kernel's working memory.
pub(in crate::placements) struct Kernel<L: Lanes> {
    pub token: L::Token,
    slots: Box<[L; SLOTS]>,
    /// For each state, the columns that the last search wrote to.
    widths: [usize; 4],
}

/// One search. Sets of columns are as in [`Arrivals`].
pub(super) struct Flood<'a, L: Lanes> {
    pub token: L::Token,
    pub definition: &'a Definition,
    pub tables: &'a Tables,
    pub arrivals: &'a Arrivals,
    pub boards: &'a Boards<L>,
    /// For each state, the number of columns in which the piece is between the walls.
    pub widths: [usize; 4],
    /// `state & outline_mask` is the first state with the same outline.
    pub outline_mask: usize,
    /// Whether the kind has turns that are not constants.
    pub has_other_turns: bool,
    slots: &'a mut [L; SLOTS],
}

impl<L: Lanes> Kernel<L> {
    pub fn new(token: L::Token) -> Self {
        Self { token, slots: Box::new([L::repeat(token, 0); SLOTS]), widths: [0; 4] }
    }

    /// Gives `sink` the placements of a new piece of `kind` on `boards`, in order, each with `room`
    /// rows of the lane above its corner. Returns it, and the lanes that it declined and gave none
    /// for: those that need more rows, or a rule that this kernel lacks.
    #[inline(never)]
    pub fn search<S: Sink<L>>(
        &mut self,
        rules: &Rules,
        kind: KindId,
        boards: &Boards<L>,
        room: u32,
        mut sink: S,
    ) -> (S, u32) {
        let Some(tables @ Tables { arrivals: Some(arrivals), .. }) = rules.tables(kind) else {
            return (sink, boards.lanes);
        };
        let (token, definition) = (self.token, rules.definition(kind));
        L::enter(
            token,
            #[inline(always)]
            move || {
                for (state, written) in self.widths.iter_mut().enumerate() {
                    for x in tables.widths[state]..*written {
                        self.slots[slot(state, x, 0)] = L::repeat(token, 0);
                        self.slots[slot(REACHED + state, x, 0)] = L::repeat(token, 0);
                    }
                    *written = tables.widths[state];
                }
                let (widths, outline_mask, slots) =
                    (tables.widths, tables.outlines - 1, &mut *self.slots);
                let mut flood = Flood {
                    token,
                    definition,
                    tables,
                    arrivals,
                    boards,
                    widths,
                    outline_mask,
                    has_other_turns: arrivals.entries[0].iter().any(|entry| !entry.is_common),
                    slots,
                };
                let answered = flood.run(room, &mut sink);
                (sink, boards.lanes & !answered)
            },
        )
    }
}

impl<L: Lanes> Flood<'_, L> {
    /// Where the piece fits in column `x`.
    #[inline(always)]
    pub fn free(&self, state: usize, x: usize) -> L {
        self.free_beside(state, x, 0)
    }

    #[inline(always)]
    pub fn free_beside(&self, state: usize, x: usize, right: i8) -> L {
        self.slots[slot(state & self.outline_mask, x, right)]
    }

    #[inline(always)]
    pub fn reached(&self, state: usize, x: usize) -> L {
        self.reached_beside(state, x, 0)
    }

    #[inline(always)]
    pub fn reached_beside(&self, state: usize, x: usize, right: i8) -> L {
        self.slots[slot(REACHED + state, x, right)]
    }

    #[inline(always)]
    fn set_reached(&mut self, state: usize, x: usize, rows: L) {
        self.slots[slot(REACHED + state, x, 0)] = rows;
    }

    /// Returns the lanes that it answered for.
    #[inline(always)]
    fn run(&mut self, room: u32, sink: &mut impl Sink<L>) -> u32 {
        let Self { token, definition, tables, arrivals, boards, .. } = *self;
        let mut stack = L::repeat(token, 0);
        for x in 0..boards.width() {
            stack = stack | boards.columns[x];
        }

        // Under an open sky a search starts from the whole top row, and needs no more rows over the
        // stack than a read or a corner looks up. Otherwise it starts from the spawn, and is exact
        // while no turn from what it has reached ends in those top rows.
        let held = L::ROWS.saturating_sub(arrivals.lift.max(room).max(2));
        let from_sky = match tables.open_sky {
            Some(open) if held > 0 => {
                boards.lanes & !(stack & !L::under(token, open.min(held))).occupied()
            }
            _ => 0,
        };
        let exact = if boards.height() <= held { held } else { held.saturating_sub(tables.rise) };
        let (shape, (x, y)) = (definition.shapes[0], definition.spawn);
        let (left, bottom) = ((x + shape.left) as usize, (y + shape.bottom) as u32);
        let from_spawn =
            if bottom < exact && left < self.widths[0] { boards.lanes & !from_sky } else { 0 };
        let mut lanes = from_sky | from_spawn;
        if lanes == 0 {
            return 0;
        }

        let (live, sky) = (L::whole(token, lanes), L::whole(token, from_sky));
        let (mut start, mut open) = (L::repeat(token, 0), 0);
        for state in 0..tables.states.len().min(4) {
            let first = state & self.outline_mask;
            let rows = (boards.height() + 1).saturating_sub(definition.shapes[state].height as u32);
            let inside = L::under(token, rows) & live;
            if state == first {
                self.find_free(state, inside);
            } else if from_spawn == 0 {
                for x in 0..self.widths[state] {
                    self.set_reached(state, x, self.reached(first, x));
                }
                open |= (open >> (first * LANE_WIDTH) & 0xffff) << (state * LANE_WIDTH);
                continue;
            }
            let mut seeds = (inside & !inside.down(1) & sky, L::repeat(token, 0), LANE_WIDTH);
            if state == 0 && from_spawn != 0 {
                start = L::repeat(token, 1 << (L::ROWS - 1 - bottom)) & !sky & self.free(0, left);
                (seeds.1, seeds.2) = (start, left);
            }
            open |= self.sweep(state, seeds) << (state * LANE_WIDTH);
        }
        self.spread(open);

        if from_spawn != 0 {
            let mut any = L::repeat(token, 0);
            for state in 0..4 {
                for x in 0..self.widths[state] {
                    any = any | self.reached(state, x);
                }
            }
            lanes &= !(any & !L::under(token, exact) & !sky).occupied();
        }
        if definition.spins.can_spin() {
            return self.judge(lanes, (start, left), sink);
        }
        let kept = L::whole(token, lanes);
        for state in 0..tables.outlines.min(4) {
            for x in 0..self.widths[state] {
                sink.add(Spin::None, state, x, self.resting(state, x) & kept);
            }
        }
        lanes
    }

    /// Works out where among the rows `inside` the piece fits in `state`.
    #[inline(always)]
    fn find_free(&mut self, state: usize, inside: L) {
        // Four cells at a time, which is all of most pieces.
        for (index, cells) in self.tables.states[state].cells.chunks(4).enumerate() {
            let last = cells.len() - 1;
            let cells = [cells[0], cells[1.min(last)], cells[2.min(last)], cells[last]];
            for x in 0..self.widths[state] {
                let mut free = if index == 0 { inside } else { self.free(state, x) };
                for (dx, dy) in cells {
                    free = free
                        & !self.boards.columns[(x + usize::from(dx)) % LANE_WIDTH].down(dy.into());
                }
                self.slots[slot(state, x, 0)] = free;
            }
        }
    }

    /// Starts `state` from a `row` in every column and a `start` in column `left`, and shifts and
    /// falls to the right and back. Returns the columns that have positions left.
    #[inline(always)]
    fn sweep(&mut self, state: usize, (row, start, left): (L, L, usize)) -> u64 {
        let mut beside = L::repeat(self.token, 0);
        for x in 0..self.widths[state] {
            let free = self.free(state, x);
            beside = (if x == left { row | start } else { row } | beside & free).fall(free);
            self.set_reached(state, x, beside);
        }
        let mut open = 0;
        for x in (0..self.widths[state]).rev() {
            let free = self.free(state, x);
            beside = (self.reached(state, x) | beside & free).fall(free);
            self.set_reached(state, x, beside);
            open = open << 1 | u64::from(!(free & !beside).is_empty());
        }
        open
    }

    /// Makes every move into the `open` columns, until none reaches anything new.
    #[inline(always)]
    fn spread(&mut self, mut open: u64) {
        let mut pending = open;
        while pending != 0 {
            // A round does not wait for its own results, so its columns overlap in the CPU.
            let mut next = 0;
            for column in bits(pending) {
                let (state, x) = (column as usize / LANE_WIDTH % 4, column as usize % LANE_WIDTH);
                let turned = self.turned(state, x);
                let (free, before) = (self.free(state, x), self.reached(state, x));
                let beside = self.reached_beside(state, x, -1) | self.reached_beside(state, x, 1);
                let reached = (before | (turned | beside) & free).fall(free);
                self.set_reached(state, x, reached);

                let has_grown = (-i64::from((reached & !before).occupied()) >> 63) as u64;
                next = next & !(1 << column)
                    | has_grown & self.arrivals.leads_to[column as usize % 64];
                open &= !(u64::from((free & !reached).is_empty()) << column);
            }
            pending = next & open;
        }
    }

    /// The resting places reached in one column, by any state with the outline of `first`.
    #[inline(always)]
    pub fn resting(&self, first: usize, x: usize) -> L {
        let reached = match (self.tables.outlines, self.tables.states.len()) {
            (2, _) => self.reached(first, x) | self.reached(first + 2, x),
            (1, 4) => {
                self.reached(0, x) | self.reached(1, x) | self.reached(2, x) | self.reached(3, x)
            }
            _ => self.reached(first, x),
        };
        reached & !self.free(first, x).up(1)
    }
}
