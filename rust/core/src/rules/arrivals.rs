//! Any kick table, compiled into reads from a kernel's memory.
//!
//! That memory is a row of slots, each one column of positions. It has eight planes: where each
//! outline fits, and where each state has been reached. Empty slots lie on both sides of each, so
//! that no read needs a check against the walls.

use super::gates::GatedTest;
use super::kick_table::MAX_KICK;
use super::pruning::{Kicks, Purpose};
use crate::board::MAX_WIDTH;
use crate::geometry::{Offset, bits};

/// The empty slots beside a plane: the farthest that two tests of a turn can be apart.
const GAP: usize = 2 * MAX_KICK as usize;

/// The number of slots. One column sees the `SEEN` slots that begin at its index.
pub(crate) const SLOTS: usize = SEEN + MAX_WIDTH;
pub(crate) const SEEN: usize = (8 * (GAP + MAX_WIDTH) + GAP).next_power_of_two();

/// The slot of the positions at which an `outline` fits, that many columns to the `right`.
#[inline(always)]
pub(crate) const fn free_slot(outline: usize, right: i8) -> usize {
    (outline % 4 * (GAP + MAX_WIDTH) + GAP).wrapping_add_signed(right as isize) % SEEN
}

/// The slot of the positions that have been reached in a `state`, that many columns to the `right`.
#[inline(always)]
pub(crate) const fn reached_slot(state: usize, right: i8) -> usize {
    (4 * (GAP + MAX_WIDTH) + free_slot(state, right)) % SEEN
}

/// A slot, moved up and then down by so many rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Read {
    pub slot: u32,
    pub up: u32,
    pub down: u32,
}

/// One test of a turn. A piece arrives by it if it has reached the `source`, and fits at none of
/// the places in `unless`.
#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub source: Read,
    pub unless: Box<[Read]>,
}

/// The ways in which some turns arrive in one state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Arrivals {
    /// The plain tests, and the special ones.
    pub tests: [Vec<Test>; 2],
    /// The tests that only some positions may make, each with the state that it comes from.
    pub gated: Vec<(usize, GatedTest)>,
}

impl Arrivals {
    /// Adds the tests of `kicks`, which go `from` a state to one with this `outline`. `special` has
    /// a bit for each test whose grade is not plain.
    pub(super) fn add(
        &mut self,
        kicks: Kicks<'_>,
        (from, outline): (usize, usize),
        special: u16,
        purpose: Purpose,
    ) {
        for (index, &(right, up)) in kicks.steps.iter().enumerate() {
            let Some(checks) = kicks.checks(index, purpose) else { continue };
            let read = |slot: fn(usize, i8) -> usize, plane, (x, y): Offset| Read {
                slot: slot(plane, x - right) as u32,
                up: (up - y).max(0) as u32,
                down: (y - up).max(0) as u32,
            };
            let earlier = bits(checks.into()).map(|earlier| kicks.steps[earlier as usize]);
            let is_special = purpose == Purpose::Exact && special >> index & 1 == 1;
            self.tests[usize::from(is_special)].push(Test {
                source: read(reached_slot, from, (0, 0)),
                unless: earlier.map(|step| read(free_slot, outline, step)).collect(),
            });
        }
    }
}
