//! The many-board kernel: it floods the positions of one kind on many boards at once.
//!
//! A position is the lower-left corner of the rectangle around the piece's cells. A vector holds one
//! column of positions in one state, for every board. So a sideways move is an index and a vertical
//! one a shift that all lanes share, and rules that are data cost little.
//!
//! Shifts and falls come first, and reach nearly everything. Then, only for the columns in which
//! some board has a position left, the kernel asks which turns could arrive there.

use std::ops::Range;

use super::boards::Boards;
use crate::geometry::{Offset, bits};
use crate::placements::turns::Around;
use crate::rules::tables::{LANE_WIDTH, Tables};
use crate::rules::{Definition, KindId, MoveSet, Rules, Spin};
use crate::vector::Lanes;

/// The kernel's memory is a row of slots, each one column of positions. It has eight planes: where
/// each outline fits, and where each state has been reached. Empty slots lie on both sides of each,
/// so that no read needs a check against the walls.
const SLOTS: usize = (2 * 8 + 1) * LANE_WIDTH;

/// The first plane of positions reached.
const REACHED: usize = 4;

/// The slot `right` columns from column `x`.
#[inline(always)]
fn slot(plane: usize, x: usize, right: i8) -> usize {
    const GAP: i8 = LANE_WIDTH as i8;
    2 * (plane % 8) * LANE_WIDTH + x % LANE_WIDTH + (GAP + right.clamp(-GAP, GAP)) as usize
}

/// The placements with one spin and state in one column.
pub(in crate::placements) struct Found<L> {
    pub spin: Spin,
    pub state: usize,
    /// The column of their corners.
    pub x: usize,
    pub rows: L,
}

/// Counts the placements in each lane, and may list them.
pub(super) struct Sink<'a, L> {
    counts: L,
    list: Option<&'a mut Vec<Found<L>>>,
}

impl<L: Lanes> Sink<'_, L> {
    #[inline(always)]
    pub fn add(&mut self, spin: Spin, state: usize, x: usize, rows: L) {
        self.counts = self.counts.add(rows.counts());
        if let Some(list) = &mut self.list
            && !rows.is_empty()
        {
            list.push(Found { spin, state, x, rows });
        }
    }
}

/// The kernel's working memory.
pub(in crate::placements) struct Kernel<L: Lanes> {
    pub token: L::Token,
    slots: Box<[L; SLOTS]>,
    /// For each state, the columns that the last search wrote to.
    widths: [usize; 4],
    /// The minis and full spins of some columns, while the other placements go first.
    spins: Vec<[L; 2]>,
}

/// One search. In a set of columns, bit `LANE_WIDTH × state + x` is column `x`.
pub(super) struct Flood<'a, L: Lanes> {
    pub token: L::Token,
    pub definition: &'a Definition,
    pub tables: &'a Tables,
    pub boards: &'a Boards<L>,
    /// `state & outline_mask` is the first state with the same outline.
    outline_mask: usize,
    slots: &'a mut [L; SLOTS],
}

/// The search, as seen from one column.
pub(super) struct At<'a, 'f, L: Lanes> {
    pub flood: &'a Flood<'f, L>,
    pub x: usize,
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
    fn free(&self, state: usize, right: i8) -> L {
        self.flood.slots[slot(state & self.flood.outline_mask, self.x, right)]
    }

    #[inline(always)]
    fn reached(&self, state: usize, right: i8) -> L {
        self.flood.slots[slot(REACHED + state, self.x, right)]
    }

    #[inline(always)]
    fn solid(&self, (right, up): Offset, walls: bool) -> L {
        let Flood { token, boards, .. } = *self.flood;
        match boards.columns[..boards.width()].get(self.x.wrapping_add_signed(right.into())) {
            Some(&filled) if walls => !(L::under(token, boards.height()) & !filled).lift(-up),
            Some(&filled) => filled.lift(-up),
            None => L::repeat(token, if walls { u64::MAX } else { 0 }),
        }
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
    /// [`Around::turned`], for a state that is not a constant.
    #[inline(always)]
    pub fn turned_into<const GRADED: bool>(&self, state: usize) -> [L; 2] {
        match state {
            0 => self.turned::<0, GRADED>(),
            1 => self.turned::<1, GRADED>(),
            2 => self.turned::<2, GRADED>(),
            _ => self.turned::<3, GRADED>(),
        }
    }
}

impl<L: Lanes> Kernel<L> {
    pub fn new(token: L::Token) -> Self {
        Self {
            token,
            slots: Box::new([L::repeat(token, 0); SLOTS]),
            widths: [0; 4],
            spins: Vec::new(),
        }
    }

    /// Finds the placements of a new piece of `kind` on `boards`, each with `room` rows of the lane
    /// from its corner up, and fills any `list` with them in order. Returns their number in each
    /// lane, and the lanes that it declined and found none for: those that need more rows, or a rule
    /// that this kernel lacks.
    #[inline(never)]
    pub fn search(
        &mut self,
        rules: &Rules,
        kind: KindId,
        boards: &Boards<L>,
        room: u32,
        mut list: Option<&mut Vec<Found<L>>>,
    ) -> (L, u32) {
        list.iter_mut().for_each(|list| list.clear());
        let (token, definition, tables) = (self.token, rules.definition(kind), rules.tables(kind));
        if tables.span >= L::ROWS || definition.moves != MoveSet::All {
            return (L::repeat(token, 0), boards.lanes);
        }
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
                let (outline_mask, slots) = (tables.outlines - 1, &mut *self.slots);
                let mut flood = Flood { token, definition, tables, boards, outline_mask, slots };
                let mut sink = Sink { counts: L::repeat(token, 0), list };
                let answered = flood.run(room, &mut sink, &mut self.spins);
                (sink.counts, boards.lanes & !answered)
            },
        )
    }
}

impl<'f, L: Lanes> Flood<'f, L> {
    #[inline(always)]
    pub fn at(&self, x: usize) -> At<'_, 'f, L> {
        At { flood: self, x }
    }

    #[inline(always)]
    fn set_reached(&mut self, state: usize, x: usize, rows: L) {
        self.slots[slot(REACHED + state, x, 0)] = rows;
    }

    /// Returns the lanes that it answered for.
    #[inline(always)]
    fn run(&mut self, room: u32, sink: &mut Sink<'_, L>, spins: &mut Vec<[L; 2]>) -> u32 {
        let Self { token, definition, tables, boards, .. } = *self;
        let nothing = L::repeat(token, 0);
        let mut stack = nothing;
        for x in 0..boards.width() {
            stack = stack | boards.columns[x];
        }

        // A lane that is lower than the board is exact but for its top rows. Under an open sky nothing
        // happens in those. Otherwise the lane is declined if a turn could end there.
        let is_whole = boards.height() <= L::ROWS;
        let held = if is_whole { L::ROWS } else { L::ROWS - tables.look_up.max(room) };
        let exact = if is_whole { held } else { held.saturating_sub(tables.rise) };
        let open_sky = boards.lanes & self.lanes_within(stack, tables.open_sky.min(Some(held)));
        let (x, y) = definition.spawn;
        let left = (x + definition.shapes[0].left) as usize;
        let can_start = left < tables.widths[0]
            && y + definition.shapes[0].bottom >= 0
            && (is_whole || y + 3 <= exact as i8);
        let from_spawn = if can_start { boards.lanes & !open_sky } else { 0 };
        let mut lanes = open_sky | from_spawn;
        if lanes == 0 {
            return 0;
        }

        let (live, sky) = (L::whole(token, lanes), L::whole(token, open_sky));
        let clear_sky = if from_spawn == 0 {
            nothing
        } else {
            L::whole(token, from_spawn & self.lanes_within(stack, tables.clear_sky))
        };
        let mut open = 0;
        for state in 0..tables.states.min(4) {
            let (first, shape) = (state & self.outline_mask, definition.shapes[state]);
            let inside =
                L::under(token, (boards.height() + 1).saturating_sub(shape.height as u32)) & live;
            if state != first && from_spawn == 0 {
                for x in 0..tables.widths[state].min(LANE_WIDTH) {
                    self.set_reached(state, x, self.at(x).reached(first, 0));
                }
                open |= (open >> (first * LANE_WIDTH) & 0xffff) << (state * LANE_WIDTH);
                continue;
            }
            let spawn_row = L::row(token, (y + shape.bottom) as u32);
            open |=
                self.sweep(state, inside, inside & !inside.down(1) & sky | spawn_row & clear_sky)
                    << (state * LANE_WIDTH);
        }
        if from_spawn != 0 {
            let (free, reached) = (self.at(left).free(0, 0), self.at(left).reached(0, 0));
            let start = L::row(token, (y + definition.shapes[0].bottom) as u32) & free & !sky;
            self.set_reached(0, left, reached | start.fall(free));
            // A piece that rests where it spawns has a spin of its own.
            lanes &= !(start & !free.up(1)).occupied();
        }
        self.spread(open);

        if from_spawn != 0 && !is_whole {
            let mut any = nothing;
            for state in 0..4 {
                for x in 0..tables.widths[state] {
                    any = any | self.at(x).reached(state, 0);
                }
            }
            lanes &= !(any & !L::under(token, exact) & !sky).occupied();
        }
        if definition.spins.can_spin() {
            return self.judge(lanes, sink, spins);
        }
        let kept = L::whole(token, lanes);
        for state in 0..tables.outlines.min(4) {
            for x in 0..tables.widths[state].min(LANE_WIDTH) {
                sink.add(Spin::None, state, x, self.resting(state, x) & kept);
            }
        }
        lanes
    }

    /// The lanes whose `stack`, all their columns in one, is no higher than `height`.
    #[inline(always)]
    fn lanes_within(&self, stack: L, height: Option<u32>) -> u32 {
        match height {
            Some(height) => !(stack & !L::under(self.token, height)).occupied(),
            None => 0,
        }
    }

    /// Works out where among the rows `inside` the piece fits in `state`. Then, from a `row` in every
    /// column, it shifts and falls to the right and back. Returns the columns that have positions left.
    #[inline(always)]
    fn sweep(&mut self, state: usize, inside: L, row: L) -> u64 {
        let (width, (cells, others)) =
            (self.tables.widths[state].min(LANE_WIDTH), &self.tables.cells[state]);
        let (cells, mut beside) = (*cells, L::repeat(self.token, 0));
        for x in 0..width {
            let mut free = inside;
            for (dx, dy) in cells {
                free = free & !self.boards.columns[x + dx as usize % 8].down(dy);
            }
            for &(dx, dy) in others {
                free = free & !self.boards.columns[x + dx as usize % 8].down(dy);
            }
            self.slots[slot(state & self.outline_mask, x, 0)] = free;
            beside = (row | beside & free).fall(free);
            self.set_reached(state, x, beside);
        }
        let mut open = L::repeat(self.token, 0);
        for x in (0..width).rev() {
            let free = self.at(x).free(state, 0);
            beside = (self.at(x).reached(state, 0) | beside & free).fall(free);
            self.set_reached(state, x, beside);
            open = open.push_differs(free, beside);
        }
        open.union().into()
    }

    /// Makes every move into the `open` columns, until none reaches anything new.
    #[inline(always)]
    fn spread(&mut self, mut open: u64) {
        let mut pending = open;
        while pending != 0 {
            // A round does not wait for its own results, so its columns overlap in the CPU.
            let mut grown = 0;
            for column in bits(pending) {
                let (state, x) = (column as usize / LANE_WIDTH % 4, column as usize % LANE_WIDTH);
                let at = self.at(x);
                let ends = at.turned_into::<false>(state)[0]
                    | at.reached(state, -1)
                    | at.reached(state, 1);
                let (free, before) = (at.free(state, 0), at.reached(state, 0));
                let reached = (before | ends & free).fall(free);
                self.set_reached(state, x, reached);
                grown |= u64::from(!(reached & !before).is_empty()) << column;
            }
            // Columns that came later in the round have already seen what grew.
            let mut next = 0;
            for column in bits(grown) {
                let (state, at) =
                    (column as usize / LANE_WIDTH, self.at(column as usize % LANE_WIDTH));
                open &=
                    !(u64::from((at.free(state, 0) & !at.reached(state, 0)).is_empty()) << column);
                next |=
                    self.tables.leads_to[column as usize % 64] & !(pending & u64::MAX << column);
            }
            pending = next & open;
        }
    }

    /// The resting places reached in one column, by any state with the outline of `first`.
    #[inline(always)]
    pub fn resting(&self, first: usize, x: usize) -> L {
        let at = self.at(x);
        let reached = match (self.tables.outlines, self.tables.states) {
            (2, _) => at.reached(first, 0) | at.reached(first + 2, 0),
            (1, 4) => at.reached(0, 0) | at.reached(1, 0) | at.reached(2, 0) | at.reached(3, 0),
            _ => at.reached(first, 0),
        };
        reached & !at.free(first, 0).up(1)
    }
}
