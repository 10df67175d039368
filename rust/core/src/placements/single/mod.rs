//! The one-board kernel: it floods one plane of positions for each state of the piece.
//!
//! A position is the lower-left corner of the rectangle around the piece's cells.

mod judging;

use super::Collector;
use crate::board::MAX_WIDTH;
use crate::geometry::{Rotation, low_bits};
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
        if from_sky && !definition.spins.can_spin() {
            return self.finish_without_spins(&mut flood);
        }
        let places = judging::spin_places(token, field, definition, &flood, filled);
        let mut any = flood.nothing;
        for places in places {
            any = any | places.three_corners | places.immobile;
        }
        if from_sky && any.is_empty() {
            return self.finish_without_spins(&mut flood);
        }

        let mut found = [[flood.nothing; 4]; 3];
        if !from_sky {
            let mut cell = [0; MAX_WIDTH];
            cell[left] = 1 << bottom;
            let state = start.rotation as usize % tables.states.len();
            flood.reached[state] = P::load(token, &cell);
            found[start.spin as usize][state] = flood.reached[state];
        }
        let turned = flood.spread::<true>();
        let outside = !P::rectangle(token, P::COLUMNS, exact_rows);
        if !from_sky && !(any_state(flood.reached) & outside).is_empty() {
            return false;
        }
        for (state, places) in places.into_iter().enumerate() {
            let reached = flood.reached[state];
            let slid = reached.right(1) | reached.right(-1) | reached.down(1);
            let turned = [turned[0][state], turned[1][state], turned[2][state]];
            for (all, verdict) in
                found.iter_mut().zip(places.sort(definition.spins.immobile, turned, slid))
            {
                all[state] = all[state] | verdict;
            }
        }
        for &spin in Spin::ALL {
            self.collector.add(
                definition,
                start.kind,
                spin,
                flood.by_outline(found[spin as usize]),
            );
        }
        true
    }
}

impl<C: Collector> Search<'_, C> {
    #[inline(always)]
    fn finish_without_spins<P: Plane>(&mut self, flood: &mut Flood<'_, P>) -> bool {
        let kind = self.start.kind;
        flood.spread::<false>();
        let found = flood.by_outline(flood.reached);
        self.collector.add(self.field.rules.definition(kind), kind, Spin::None, found);
        true
    }
}

#[inline(always)]
pub(super) fn any_state<P: Plane>(planes: [P; 4]) -> P {
    planes[0] | planes[1] | planes[2] | planes[3]
}

/// The state of one search. Arrays go by the piece's state, and are empty for unused ones.
pub(super) struct Flood<'a, P> {
    tables: &'a Tables,
    pub nothing: P,
    /// Where the piece fits.
    pub free: [P; 4],
    /// The columns in which it also fits above the window; none unless the sky is open.
    sky: [P; 4],
    /// Where it fits and cannot fall.
    pub resting: [P; 4],
    reached: [P; 4],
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
        let (mut free, mut sky) = (none, none);
        let beside =
            [filled, filled.right(-1), filled.right(-2), filled.right(-3), filled.right(-4)];
        for (index, state) in tables.states.iter().enumerate().take(tables.outlines.min(4)) {
            let shape = definition.shapes[index];
            let columns = (field.grid.width() + 1).saturating_sub(shape.width as usize);
            let rows = (field.grid.height() as u32 + 1).saturating_sub(shape.height as u32);
            let inside = P::rectangle(token, columns, if from_sky { P::ROWS } else { rows });
            let mut blocked = nothing;
            for &(x, y) in &state.cells {
                blocked = blocked | beside[usize::from(x)].down(y.into());
            }
            free[index] = inside & !blocked;
            sky[index] = if from_sky { inside } else { nothing };
        }
        for state in tables.outlines..tables.states.len().min(4) {
            (free[state], sky[state]) =
                (free[state - tables.outlines], sky[state - tables.outlines]);
        }
        let (mut resting, mut reached) = (none, none);
        for state in 0..4 {
            resting[state] = free[state] & !free[state].up(1);
            reached[state] = (sky[state] & !sky[state].down(1)).fall(free[state]);
        }
        Self { tables, nothing, free, sky, resting, reached }
    }

    /// Grows `reached` by every move. With `SPINS` it runs to the end and returns where turns have
    /// ended, by their grade; without, it stops as soon as every resting place is reached.
    #[inline(always)]
    fn spread<const SPINS: bool>(&mut self) -> [[P; 4]; 3] {
        let mut turned = [[self.nothing; 4]; 3];
        for state in 0..4 {
            self.slide(state);
        }
        if !SPINS && self.is_complete() {
            return turned;
        }
        let mut turned_from = [self.nothing; 4];
        // One bit for each state that has positions from which no turn has been tried.
        let mut pending = low_bits(self.tables.states.len() as u32);
        while pending != 0 {
            let from = pending.trailing_zeros() as usize % 4;
            pending &= pending - 1;
            let fresh = self.reached[from] & !turned_from[from];
            turned_from[from] = self.reached[from];
            for route in &self.tables.states[from].routes {
                if self.turn::<SPINS>(fresh, route, &mut turned) {
                    if !SPINS && self.is_complete() {
                        return turned;
                    }
                    pending |= 1 << route.to;
                }
            }
        }
        turned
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
    fn turn<const SPINS: bool>(
        &mut self,
        mut sources: P,
        route: &Route,
        turned: &mut [[P; 4]; 3],
    ) -> bool {
        let to = route.to % 4;
        let (free, sky) = (self.free[to], self.sky[to]);
        let unreached = free & !self.reached[to];
        if !SPINS {
            // Most turns can reach nothing new whichever test they take, and that is cheaper to see.
            if unreached.is_empty() {
                return false;
            }
            let mut in_range = self.nothing;
            for test in &route.tests {
                in_range = in_range | sources.right(test.right).up(test.up).down(test.down);
            }
            if (in_range & unreached).is_empty() {
                return false;
            }
        }
        let mut arrived = self.nothing;
        for test in &route.tests {
            let landed = sources.right(test.right).up(test.up).down(test.down) & free;
            arrived = arrived | landed;
            if SPINS {
                let turned = &mut turned[test.grade as usize][to];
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
        let (resting, reached) = (self.by_outline(self.resting), self.by_outline(self.reached));
        let mut missing = self.nothing;
        for state in 0..4 {
            missing = missing | resting[state] & !reached[state];
        }
        missing.is_empty()
    }

    /// The resting places among `planes`, each under the first state with its outline.
    #[inline(always)]
    fn by_outline(&self, planes: [P; 4]) -> [P; 4] {
        let ([a, b, c, d], resting, nothing) = (planes, self.resting, self.nothing);
        match self.tables.outlines {
            1 => [(a | b | c | d) & resting[0], nothing, nothing, nothing],
            2 => [(a | c) & resting[0], (b | d) & resting[1], nothing, nothing],
            _ => [a & resting[0], b & resting[1], c & resting[2], d & resting[3]],
        }
    }
}
