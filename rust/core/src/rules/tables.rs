//! A kind's turns, restated for the kernels.
//!
//! A kernel locates a piece by the lower-left corner of the rectangle around its cells, so every
//! position is on the board, and states with one outline share their positions.

use super::arrivals::Arrivals;
use super::definition::{Definition, Turning};
use super::spin::Grade;
use crate::geometry::{Offset, Rotation, Shape, Turn};
use crate::named::Named;

/// One test of a turn, as a move of the corner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Test {
    pub right: i32,
    /// At most one of `up` and `down` is not zero.
    pub up: u32,
    pub down: u32,
    pub grade: Grade,
}

impl Test {
    /// The move, as an offset.
    pub fn step(&self) -> Offset {
        (self.right as i8, self.up as i8 - self.down as i8)
    }
}

/// One turn: the state that it leads to, and its tests in order.
#[derive(Clone, Debug)]
pub(crate) struct Route {
    pub to: usize,
    pub tests: Vec<Test>,
}

/// One state of a kind.
#[derive(Clone, Debug)]
pub(crate) struct State {
    /// From the corner.
    pub cells: Vec<(u8, u8)>,
    pub routes: Vec<Route>,
}

/// The kernel's tables for one kind.
#[derive(Clone, Debug)]
pub(crate) struct Tables {
    /// Four, or one for a piece that turning never moves.
    pub states: Vec<State>,
    /// The number of different outlines: 1, 2 or 4. The states repeat them in order.
    pub outlines: usize,
    /// No turn or spin test reaches more than this many rows above the corner.
    pub rise: u32,
    /// No turn moves the corner down by more rows than this. It is at least 3, so that a spin
    /// test on top of the stack also stays within that many rows.
    pub plunge: u32,
    /// Up to this stack height the sky is open: from its spawn the piece can reach every state
    /// and column in the `plunge` rows over the stack, and no turn from there meets the ceiling.
    /// Those are all the places from which it can enter the stack.
    pub open_sky: Option<u32>,
    /// For each state in use, the number of columns in which the piece is between the walls.
    pub widths: [usize; 4],
    /// `None` if the batch kernel cannot take the kind.
    pub arrivals: Option<Arrivals>,
}

impl Tables {
    /// `None` if the kind's kicks depend on more than which positions are free.
    pub(super) fn compile(definition: &Definition, (width, height): Offset) -> Option<Self> {
        if definition.turning != Turning::Table {
            return None;
        }
        let shapes = &definition.shapes;
        let count = if shapes.iter().all(|shape| shape == &shapes[0]) { 1 } else { 4 };
        let states: Vec<_> =
            Rotation::ALL[..count].iter().map(|&from| state(definition, from, count)).collect();
        let tests = || states.iter().flat_map(|state| &state.routes).flat_map(|route| &route.tests);
        let rise = tests().map(|test| test.up).fold(3, u32::max);
        let plunge = tests().map(|test| test.down).fold(3, u32::max);

        let (x, y) = definition.spawn;
        let turns_at_spawn = shapes.iter().all(|shape| {
            shape.cells().all(|(dx, dy)| (0..width).contains(&(x + dx)) && y + dy < height)
        });
        let highest_row = |shape: &Shape| {
            i32::from(y + shape.bottom).min(i32::from(height - shape.height) - rise as i32)
        };
        let stack = shapes.iter().map(highest_row).min()? + 1 - plunge as i32;
        let open_sky = u32::try_from(stack).ok().filter(|_| turns_at_spawn);
        let outlines = definition.canonical[3] as usize + 1;
        let between_walls = |state: usize| (width + 1 - shapes[state].width).max(0) as usize;
        let widths =
            std::array::from_fn(|state| if state < count { between_walls(state) } else { 0 });
        let arrivals = Arrivals::compile(&states, width as usize);
        Some(Self { states, outlines, rise, plunge, open_sky, widths, arrivals })
    }
}

fn state(definition: &Definition, from: Rotation, count: usize) -> State {
    let before = definition.shape(from);
    let route = |turn| {
        let after = definition.shape(from.turned(turn));
        let tests = definition.tests(from, turn).iter().enumerate().map(|(index, &kick)| {
            let dy = i32::from(kick.1 + after.bottom - before.bottom);
            Test {
                right: (kick.0 + after.left - before.left).into(),
                up: dy.max(0) as u32,
                down: (-dy).max(0) as u32,
                grade: definition.spins.grade(turn, index, kick),
            }
        });
        Route { to: from.turned(turn) as usize % count, tests: tests.collect() }
    };
    State {
        cells: before
            .cells()
            .map(|(x, y)| ((x - before.left) as u8, (y - before.bottom) as u8))
            .collect(),
        routes: Turn::ALL.into_iter().map(route).filter(|route| !route.tests.is_empty()).collect(),
    }
}
