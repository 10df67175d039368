//! The one-board kernel for a piece that cannot stop part of the way down: it either keeps its
//! height until a hard drop, or is always on the ground.

use super::answer::{Answer, corner};
use super::single::{Flood, exact_rows};
use super::turns::Around;
use crate::board::{Field, Piece};
use crate::rules::MoveSet;
use crate::vector::{Job, Plane};

/// One request for placements.
pub(super) struct Search<'a, 'c> {
    pub field: Field<'a>,
    pub start: Piece,
    pub answer: &'a mut Answer<'c>,
}

impl Job for Search<'_, '_> {
    #[inline(always)]
    fn run<P: Plane>(&mut self, token: P::Token) -> bool {
        let Self { field, start, .. } = *self;
        let (definition, tables) =
            (field.rules.definition(start.kind), field.rules.tables(start.kind));
        let height = field.grid.height() as u32;
        let exact = exact_rows::<P>(tables, height);
        // Few pieces start in the lowest 16 rows, which are not worth another copy of this code.
        if P::ROWS < 32
            || field.grid.width() > P::COLUMNS
            || tables.span >= P::ROWS
            || field.grid.stack_height().max((start.y + 3) as u32) > exact
        {
            return false;
        }

        let mut flood = Flood::<P>::new(token, field, definition, tables);
        flood.add_ceiling(token, height);
        let (nothing, falls) = (flood.nothing(), definition.moves == MoveSet::TwentyG);
        // Where the piece has been just after its start or a move, before any fall.
        let mut arrived = [nothing; 4];
        arrived[start.rotation as usize & (tables.states - 1)] = corner(token, definition, start);
        let mut turned = [[nothing; 2]; 4];
        while shift_to_the_end(&mut flood, &mut arrived, falls) {
            turned = [
                flood.turned::<0, true>(),
                flood.turned::<1, true>(),
                flood.turned::<2, true>(),
                flood.turned::<3, true>(),
            ];
            for state in 0..4 {
                arrived[state] = arrived[state] | turned[state][0] | turned[state][1];
            }
        }
        if !flood.is_under(token, exact) {
            return false;
        }

        let (resting_start, mut spins) =
            (field.is_grounded(start).then_some(start), [[nothing; 4]; 3]);
        for state in 0..4 {
            let free = flood.free[state];
            let fallen = ((arrived[state] & free).down(1) & free).fall(free);
            let [none, mini, full] = flood.judge(token, field, state, turned[state], resting_start);
            (spins[0][state], spins[1][state], spins[2][state]) = (none | fallen, mini, full);
        }
        let [none, mini, full] = spins;
        let found = [flood.by_outline(none), flood.by_outline(mini), flood.by_outline(full)];
        self.answer.take_planes(token, definition, found);
        true
    }
}

/// Reaches the places at which the piece has `arrived`, or under them if it `falls`, and all to which
/// it can shift from there. Returns whether any was new.
#[inline(always)]
fn shift_to_the_end<P: Plane>(flood: &mut Flood<'_, P>, arrived: &mut [P; 4], falls: bool) -> bool {
    let mut has_grown = false;
    loop {
        let mut new = flood.nothing();
        for (state, arrived) in arrived.iter_mut().enumerate() {
            let free = flood.free[state];
            let ends = *arrived & free;
            let reached = if falls { ends.fall(free) & flood.resting(state) } else { ends };
            new = new | reached & !flood.reached[state];
            flood.reached[state] = reached;
            *arrived = ends | reached.peek(-1) | reached.peek(1);
        }
        // A shift that adds no resting place leads to nothing further.
        if new.is_empty() {
            return has_grown;
        }
        has_grown = true;
    }
}
