//! The one-board kernel: it floods one plane of positions for each state of the piece.
//!
//! A position is the lower-left corner of the rectangle around the piece's cells. States are indexed
//! only by constants, so that the planes stay in registers.

mod flood;
mod outcome;
mod restricted;
mod table_turns;

use flood::{Flood, find_free};

use super::answer::{Answer, corner};
use super::turns::with_common;
use crate::board::{Field, Piece};
use crate::geometry::Shape;
use crate::rules::common::COMMON;
use crate::rules::tables::Tables;
use crate::rules::{Definition, MoveSet};
use crate::vector::{Job, Plane};

/// A search for a new piece under an open sky, which starts from all that is above the stack.
pub(super) struct FromAbove<'a, 'c> {
    pub field: Field<'a>,
    pub definition: &'a Definition,
    pub tables: &'a Tables,
    pub answer: &'a mut Answer<'c>,
}

impl Job for FromAbove<'_, '_> {
    #[inline(always)]
    fn run<P: Plane>(&mut self, token: P::Token) -> bool {
        let (grid, tables) = (self.field.grid, self.tables);
        // The window moves up to the top of the stack, since what is far under that is seldom in reach.
        let base = (grid.stack_height() + tables.look_up).saturating_sub(P::ROWS);
        if grid.width() > P::COLUMNS
            || tables.span >= P::ROWS
            || base > 32_u32.saturating_sub(P::ROWS)
        {
            return false;
        }
        let filled = P::load(token, grid.padded_columns(), base);
        let sky = !P::under(token, grid.stack_height() - base);
        let free = with_common!(P, tables,
            KIND => common_free(token, filled, grid.width(), const { COMMON[KIND].shapes }),
            _ => find_free(token, tables, filled)
        );
        let window = Window { token, base, filled, sky, free };
        match tables.outlines {
            1 => self.search::<P, 1>(window),
            2 => self.search::<P, 2>(window),
            _ => self.search::<P, 4>(window),
        }
    }
}

/// The rows of a board from `base` up.
struct Window<P: Plane> {
    token: P::Token,
    base: u32,
    filled: P,
    sky: P,
    /// Where the piece fits in each state.
    free: [P; 4],
}

impl FromAbove<'_, '_> {
    /// The search for a piece with `N` outlines. Most placements need no more than a fall and one
    /// shift.
    #[inline(always)]
    fn search<P: Plane, const N: usize>(&mut self, window: Window<P>) -> bool {
        let (Self { field, definition, tables, .. }, Window { token, base, filled, sky, free }) =
            (&*self, window);
        // A move from the lowest rows of a window that has moved up could leave it.
        let doubtful = P::under(token, if base > 0 { tables.plunge } else { 0 });
        let nothing = P::repeat(token, 0);
        let (mut reached, mut resting) = ([nothing; N], [nothing; N]);
        let (mut any, mut left) = (nothing, nothing);
        for outline in 0..N {
            let free = free[outline];
            let fallen = (free & sky).fall(free);
            reached[outline] = (fallen | (fallen.peek(-1) | fallen.peek(1)) & free).fall(free);
            resting[outline] = reached[outline] & !free.up(1);
            (any, left) = (any | reached[outline], left | free & !reached[outline]);
        }
        // Holes that lie deeper than any turn goes cannot be entered.
        let rows = any.whole_rows();
        let unsettled = left & (rows | rows.down(tables.plunge)) | any & doubtful;
        // A piece that slid or fell into place is never immobile.
        if unsettled.is_empty() && (N < 4 || definition.spins.corners.is_none()) {
            self.answer.take_planes(token, definition, resting, base);
            return true;
        }

        let mut flood = Flood::new(token, *field, definition, tables, (filled, base), free);
        for state in 0..4 {
            flood.reached[state] = reached[state % N] & free[state];
        }
        if !unsettled.is_empty() {
            flood.spread();
            if !flood.keeps_out_of(doubtful) {
                return false;
            }
        }
        flood.answer(&[nothing; 4], self.answer);
        true
    }
}

/// [`find_free`] for constant `shapes`, on a board of this `width`.
#[inline(always)]
fn common_free<P: Plane>(token: P::Token, filled: P, width: usize, shapes: [Shape; 4]) -> [P; 4] {
    let beside = [filled, filled.peek(1), filled.peek(2), filled.peek(3)];
    let mut free = [filled; 4];
    for (free, shape) in free.iter_mut().zip(shapes) {
        *free =
            P::left_of(token, width + 1 - shape.width as usize) & !blocked(token, &beside, shape);
    }
    free
}

/// Where a `shape` of up to four columns and rows meets the cells of the columns `beside` its corner.
#[inline(always)]
fn blocked<P: Plane>(token: P::Token, beside: &[P; 4], shape: Shape) -> P {
    let mut blocked = P::repeat(token, 0);
    for (x, &column) in beside.iter().enumerate() {
        for y in 0..4 {
            if shape.column(x) >> y & 1 == 1 {
                blocked = blocked | column.down(y);
            }
        }
    }
    blocked
}

/// A search from one piece.
pub(super) struct FromPiece<'a, 'c> {
    pub field: Field<'a>,
    pub start: Piece,
    pub answer: &'a mut Answer<'c>,
}

impl Job for FromPiece<'_, '_> {
    #[inline(always)]
    fn run<P: Plane>(&mut self, token: P::Token) -> bool {
        // Few pieces start in the lowest 16 rows, which are not worth another copy of this code.
        if const { P::ROWS < 32 } {
            return false;
        }
        let Self { field: field @ Field { rules, grid }, start, .. } = *self;
        let (definition, tables) = (rules.definition(start.kind), rules.tables(start.kind));
        // A window that is lower than the board is exact but for its top rows.
        let exact = match grid.height() as u32 {
            height if height <= P::ROWS => height + 3,
            _ => P::ROWS.saturating_sub(tables.look_up + tables.rise),
        };
        if grid.width() > P::COLUMNS
            || tables.span >= P::ROWS
            || grid.stack_height().max((start.y + 3) as u32) > exact
        {
            return false;
        }

        let filled = P::load(token, grid.padded_columns(), 0);
        let free = find_free(token, tables, filled);
        let mut flood = Flood::new(token, field, definition, tables, (filled, 0), free);
        flood.add_ceiling();
        flood.resting_start = field.is_grounded(start).then_some(start);
        let mut seeds = [P::repeat(token, 0); 4];
        if start.is_at_spawn(rules) && Some(grid.stack_height()) <= tables.clear_sky {
            for (seeds, shape) in seeds.iter_mut().zip(definition.shapes) {
                *seeds = P::row(token, (start.y + shape.bottom) as u32);
            }
        } else {
            seeds[start.rotation as usize & (tables.states - 1)] = corner(token, definition, start);
        }

        let mut fallen = [P::repeat(token, 0); 4];
        if definition.moves == MoveSet::All {
            for (state, seeds) in seeds.into_iter().enumerate() {
                flood.reach(state, seeds);
            }
            flood.spread();
        } else {
            fallen = flood.spread_restricted(seeds);
        }
        let is_exact = flood.keeps_out_of(!P::under(token, exact));
        if is_exact {
            flood.answer(&fallen, self.answer);
        }
        is_exact
    }
}
