//! The bit-parallel generator: it floods one plane of positions for each state of the piece.
//!
//! A position is the lower-left corner of the rectangle around the piece's cells. There are no
//! closures in the hot functions, because a closure that is not inlined loses the vector
//! instructions.

use super::Collector;
use super::judging::Judge;
use crate::board::MAX_WIDTH;
use crate::geometry::Rotation;
use crate::movement::Field;
use crate::named::Named;
use crate::piece::Piece;
use crate::rules::tables::{Route, Tables};
use crate::rules::{Definition, Spin};
use crate::vector::{Job, Plane};

/// One request for placements.
pub(super) struct Search<'a, C> {
    pub field: Field<'a>,
    pub tables: &'a Tables,
    pub start: Piece,
    pub stack_height: u32,
    pub collector: &'a mut C,
}

impl<C: Collector> Job for Search<'_, C> {
    #[inline(always)]
    fn run<P: Plane>(&mut self, token: P::Token) -> bool {
        let Self { field, tables, start, stack_height, .. } = *self;
        let definition = field.rules.definition(start.kind);
        let height = field.grid.height() as u32;

        // Under an open sky the search starts everywhere above the stack at once, and needs no more
        // rows than a turn can plunge. Otherwise it starts from the piece, in a window that holds
        // the whole board or else has rows to spare, so that no test looks past its top.
        let from_sky = tables.open_sky.is_some_and(|limit| stack_height <= limit)
            && (start.x, start.y) == definition.spawn
            && start.rotation == Rotation::Spawn;
        let exact_rows = if height <= P::ROWS { P::ROWS } else { P::ROWS - tables.rise };
        let shape = definition.shape(start.rotation);
        let (left, bottom) = ((start.x + shape.left) as usize, (start.y + shape.bottom) as u32);
        let holds = match from_sky {
            true => stack_height + tables.plunge <= P::ROWS,
            false => stack_height.max(bottom + 1) <= exact_rows,
        };
        if !holds || field.grid.width() > P::COLUMNS {
            return false;
        }

        let filled = P::load(token, field.grid.padded_columns());
        let mut flood = Flood::new(token, field, definition, tables, filled, from_sky);
        let judge = Judge::new(token, field, start.kind, &flood, filled);
        let mut found = [[flood.nothing; 4]; 3];
        if from_sky && !judge.finds_spins() {
            flood.spread::<false>();
            found[Spin::None as usize] = flood.reached;
        } else {
            if !from_sky {
                let mut cell = [0; MAX_WIDTH];
                cell[left] = 1 << bottom;
                let state = start.rotation as usize % tables.states.len();
                flood.reached[state] = P::load(token, &cell);
                found[start.spin as usize][state] = flood.reached[state];
            }
            flood.spread::<true>();
            let outside = !P::rectangle(token, P::COLUMNS, exact_rows);
            if !from_sky && !(any_state(flood.reached) & outside).is_empty() {
                return false;
            }
            judge.sort(&flood, &mut found);
        }

        let spins = if from_sky && !judge.finds_spins() { &Spin::ALL[..1] } else { Spin::ALL };
        for &spin in spins {
            let resting = flood.resting_by_outline(found[spin as usize]);
            self.collector.add(definition, start.kind, spin, resting);
        }
        true
    }
}

#[inline(always)]
pub(super) fn any_state<P: Plane>(planes: [P; 4]) -> P {
    planes[0] | planes[1] | planes[2] | planes[3]
}

/// The state of one search. Arrays go by the piece's state, and are empty for unused ones.
pub(super) struct Flood<'a, P> {
    pub tables: &'a Tables,
    canonical: [Rotation; 4],
    pub nothing: P,
    /// Where the piece fits.
    pub free: [P; 4],
    /// The columns in which it also fits above the window; none unless the sky is open.
    sky: [P; 4],
    /// Where it fits and cannot fall.
    pub resting: [P; 4],
    pub reached: [P; 4],
    /// Where a turn has ended, by the turn's grade.
    pub turned: [[P; 4]; 3],
}

impl<'a, P: Plane> Flood<'a, P> {
    #[inline(always)]
    fn new(
        token: P::Token,
        field: Field<'_>,
        definition: &Definition,
        tables: &'a Tables,
        filled: P,
        from_sky: bool,
    ) -> Self {
        let nothing = P::rectangle(token, 0, 0);
        let none = [nothing; 4];
        let mut flood = Self {
            tables,
            canonical: definition.canonical,
            nothing,
            free: none,
            sky: none,
            resting: none,
            reached: none,
            turned: [none; 3],
        };
        for (index, state) in tables.states.iter().enumerate().take(4) {
            let shape = definition.shapes[index];
            let columns = (field.grid.width() + 1).saturating_sub(shape.width as usize);
            let rows = (field.grid.height() as u32 + 1).saturating_sub(shape.height as u32);
            let inside = P::rectangle(token, columns, if from_sky { P::ROWS } else { rows });
            let mut free = inside;
            for &(x, y) in &state.cells {
                free = free & !filled.right((-x).into()).down(y as u32);
            }
            flood.free[index] = free;
            flood.resting[index] = free & !free.up(1);
            if from_sky {
                flood.sky[index] = inside;
                flood.reached[index] = (inside & !inside.down(1)).fall(free);
            }
        }
        flood
    }

    /// Grows `reached` by every move. With `SPINS` it runs to the end and records each turn;
    /// without, it stops as soon as every resting place is reached.
    #[inline(always)]
    fn spread<const SPINS: bool>(&mut self) {
        if !SPINS && self.is_complete() {
            return;
        }
        for state in 0..4 {
            self.slide(state);
        }
        let mut turned_from = [self.nothing; 4];
        loop {
            let mut grew = false;
            for (from, state) in self.tables.states.iter().enumerate().take(4) {
                if !SPINS && self.is_complete() {
                    return;
                }
                let fresh = self.reached[from] & !turned_from[from];
                if fresh.is_empty() {
                    continue;
                }
                turned_from[from] = self.reached[from];
                for route in &state.routes {
                    grew |= self.turn::<SPINS>(fresh, route);
                }
            }
            if !grew {
                return;
            }
        }
    }

    /// Adds all that shifts and falls reach in one state.
    #[inline(always)]
    fn slide(&mut self, state: usize) {
        let free = self.free[state];
        let mut reached = self.reached[state].fall(free);
        loop {
            let beside = (reached.right(1) | reached.right(-1)) & free & !reached;
            if beside.is_empty() {
                break;
            }
            reached = reached | beside.fall(free);
        }
        self.reached[state] = reached;
    }

    /// Makes one turn from all of `sources`, and returns whether that reached anything new.
    #[inline(always)]
    fn turn<const SPINS: bool>(&mut self, mut sources: P, route: &Route) -> bool {
        let to = route.to % 4;
        let (free, sky) = (self.free[to], self.sky[to]);
        let unreached = free & !self.reached[to];
        if !SPINS && unreached.is_empty() {
            return false;
        }
        let mut arrived = self.nothing;
        for test in &route.tests {
            let landed = sources.right(test.right).up(test.up).down(test.down) & free;
            arrived = arrived | landed;
            if SPINS {
                let turned = &mut self.turned[test.grade as usize][to];
                *turned = *turned | landed;
            }
            let fits = free.down(test.up).up(test.down) | sky & !sky.down(test.up);
            sources = sources & !fits.right(-test.right);
        }
        if (arrived & unreached).is_empty() {
            return false;
        }
        self.reached[to] = self.reached[to] | arrived;
        self.slide(to);
        true
    }

    #[inline(always)]
    fn is_complete(&self) -> bool {
        let mut missing = self.nothing;
        let reached = self.resting_by_outline(self.reached);
        for state in 0..4 {
            missing = missing | self.resting[state] & !reached[self.canonical[state] as usize];
        }
        missing.is_empty()
    }

    /// The resting places among `planes`, each under the first state with its outline.
    #[inline(always)]
    fn resting_by_outline(&self, planes: [P; 4]) -> [P; 4] {
        let mut merged = [self.nothing; 4];
        for state in 0..4 {
            let first = self.canonical[state] as usize;
            merged[first] = merged[first] | planes[state] & self.resting[state];
        }
        merged
    }
}
