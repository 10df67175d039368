//! The many-board kernel: it floods the positions of one kind on many boards at once.
//!
//! A position is the lower-left corner of the rectangle around the piece's cells. A vector holds one
//! column of positions in one state, for every board. So a sideways move is an index and a vertical
//! one a shift that all lanes share, and rules that are data cost little.
//!
//! Shifts and falls come first, and reach nearly everything. Then, only for the columns in which
//! some board has a position left, the kernel asks which turns could arrive there.

use super::boards::Boards;
use super::flood::{Flood, column_set};
use super::outcome::{Found, Sink};
use crate::geometry::low_bits;
use crate::rules::arrivals::{SLOTS, free_slot, reached_slot};
use crate::rules::{KindId, MoveSet, Rules};
use crate::vector::Lanes;

/// The kernel's working memory.
pub(in crate::placements) struct Kernel<L: Lanes> {
    pub token: L::Token,
    slots: Box<[L; SLOTS]>,
    /// For each state, the columns that the last search wrote to.
    widths: [usize; 4],
}

impl<L: Lanes> Kernel<L> {
    pub fn new(token: L::Token) -> Self {
        let slots = vec![L::repeat(token, 0); SLOTS].try_into().ok().expect("it has that length");
        Self { token, slots, widths: [0; 4] }
    }

    /// Finds the placements of a new piece of `kind` on `boards`, each with `room` rows of the lane
    /// from its corner up, and fills any `list` with them. Returns their number in each lane, and the
    /// lanes that it declined and found none for: those that need more rows, or whose spins depend on
    /// more than this kernel knows.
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
        if tables.span >= L::ROWS {
            return (L::repeat(token, 0), boards.lanes);
        }
        L::enter(
            token,
            #[inline(always)]
            move || {
                if self.widths != tables.widths {
                    for (state, written) in self.widths.iter_mut().enumerate() {
                        for x in tables.widths[state]..*written {
                            self.slots[free_slot(state, 0) + x] = L::repeat(token, 0);
                            self.slots[reached_slot(state, 0) + x] = L::repeat(token, 0);
                        }
                        *written = tables.widths[state];
                    }
                }
                let (slots, rows) = (&mut *self.slots, L::repeat(token, 0));
                let mut flood = Flood { token, definition, tables, boards, slots, rows };
                let mut sink = Sink { counts: L::repeat(token, 0), list };
                let answered = flood.search(room, &mut sink);
                (sink.counts, boards.lanes & !answered)
            },
        )
    }
}

impl<L: Lanes> Flood<'_, L> {
    /// Gives `sink` the placements on the boards, and returns the lanes that it answered for.
    #[inline(always)]
    fn search(&mut self, room: u32, sink: &mut Sink<'_, L>) -> u32 {
        let Self { token, tables, boards, .. } = *self;
        let mut stack = L::repeat(token, 0);
        for &column in boards.columns() {
            stack = stack | column;
        }

        // A lane that is lower than the board is exact but for its top rows. Under an open sky nothing
        // happens in those.
        let is_whole = boards.height() <= L::ROWS;
        let held = if is_whole { L::ROWS } else { L::ROWS - tables.look_up.max(room) };
        let open_sky = boards.lanes & self.lanes_within(stack, tables.open_sky.min(Some(held)));
        let mut lanes = match boards.lanes == open_sky {
            true => self.search_from_above(open_sky),
            false => self.search_from_spawn(stack, open_sky, held),
        };
        if boards.raised & lanes != 0 {
            // A move from the lowest rows of a lane that has moved up could leave it.
            lanes &= !(boards.raised & (self.rows & L::under(token, tables.plunge)).occupied());
        }
        if lanes == 0 { 0 } else { self.sort_by_spin(lanes, sink) }
    }

    /// Floods `lanes`, which are under an open sky, and returns them. The ceiling plays no part.
    #[inline(always)]
    fn search_from_above(&mut self, lanes: u32) -> u32 {
        let (tables, mut open) = (self.tables, [0; 4]);
        let (inside, top) = (L::whole(self.token, lanes), L::row(self.token, L::ROWS - 1));
        for (outline, open) in open.iter_mut().enumerate().take(tables.outlines) {
            *open = self.sweep(outline, inside, top);
        }
        for state in tables.outlines..tables.states.min(4) {
            let first = state & (tables.outlines - 1);
            self.copy_reached(first, state);
            open[state] = open[first];
        }
        // Holes that lie deeper than any turn goes from what is reached are left alone, until that changes.
        let (open, mut tried) = (column_set(open), 0);
        while tried != open {
            // A kick can jump over rows, so those that are reached need not touch.
            let mut near = self.rows;
            for _ in 0..tables.plunge {
                near = near | near.down(1);
            }
            let columns = match (!near & L::under(self.token, 1)).is_empty() {
                true => open,
                false => tried | self.open_in(near, open & !tried),
            };
            if columns == tried {
                break;
            }
            self.spread(columns);
            tried = columns;
        }
        lanes
    }

    /// Floods every lane that it can, and returns those. Some are not under an `open_sky`, and so
    /// start at the spawn. They are declined if a turn could end above the `held` rows.
    #[inline(never)]
    fn search_from_spawn(&mut self, stack: L, open_sky: u32, held: u32) -> u32 {
        L::enter(
            self.token,
            #[inline(always)]
            || {
                let Self { token, definition, tables, boards, .. } = *self;
                let is_whole = boards.height() <= L::ROWS;
                let exact = if is_whole { held } else { held.saturating_sub(tables.rise) };
                let ((x, y), shape) = (definition.spawn, definition.shapes[0]);
                let (left, bottom) = ((x + shape.left) as usize, y + shape.bottom);
                let can_start =
                    left < tables.widths[0] && bottom >= 0 && (is_whole || y + 3 <= exact as i8);
                let from_spawn =
                    if can_start { boards.lanes & !open_sky & !boards.raised } else { 0 };
                let mut lanes = open_sky | from_spawn;
                if lanes == 0 {
                    return 0;
                }

                let (sky, is_free) = (L::whole(token, open_sky), definition.moves == MoveSet::All);
                let clear_sky =
                    L::whole(token, from_spawn & self.lanes_within(stack, tables.clear_sky));
                let mut open = [0; 4];
                for (state, columns) in open.iter_mut().enumerate().take(tables.states) {
                    let inside = self.inside(state);
                    let spawn_row = L::row(token, (y + definition.shapes[state].bottom) as u32);
                    let seeds = inside & !inside.down(1) & sky | spawn_row & clear_sky;
                    *columns = self.sweep(state, inside & L::whole(token, lanes), seeds);
                    if !is_free {
                        *columns = low_bits(tables.widths[state] as u32) as u32;
                        self.keep_reached(state, seeds);
                    }
                }
                if from_spawn != 0 {
                    lanes &= !self.start_at(left, L::row(token, bottom as u32) & !sky).occupied();
                }
                let open = column_set(open);
                if is_free {
                    self.spread(open)
                } else {
                    self.spread_restricted(open)
                }
                if !is_whole {
                    lanes &= !(self.rows & !L::under(token, exact) & !sky).occupied();
                }
                lanes
            },
        )
    }

    /// The rows in which the piece is under the ceiling in `state`.
    #[inline(always)]
    fn inside(&self, state: usize) -> L {
        let height = self.definition.shapes[state].height as u32;
        L::under(self.token, (self.boards.height() + 1).saturating_sub(height))
    }

    /// The lanes whose `stack`, all their columns in one, is no higher than `height`.
    #[inline(always)]
    fn lanes_within(&self, stack: L, height: Option<u32>) -> u32 {
        match height {
            Some(height) => !(stack & !L::under(self.token, height)).occupied(),
            None => 0,
        }
    }
}
