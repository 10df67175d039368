//! A kind, restated for the kernels.
//!
//! A kernel locates a piece by the lower-left corner of the rectangle around its cells, so every
//! position is on the board, and states with one outline share their positions.

use std::array::from_fn;

use super::choices::MoveSet;
use super::common::{HALVES, QUARTERS, SPECIAL_TEST};
use super::definition::Definition;
use super::gates::{GatedTest, gated_tests};
use super::spin::Grade;
use super::turning::Turning;
use crate::geometry::{Offset, Rotation, Shape, Turn};
use crate::named::Named;

/// The most columns that the many-board kernel takes.
pub(crate) const LANE_WIDTH: usize = 16;

/// A cell of a piece: its column and its row, from the corner.
pub(crate) type Cell = (u32, u32);

/// One turn into a state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entry {
    /// The move of the corner that each test makes.
    pub steps: Vec<Offset>,
    /// One bit for each test whose grade is not plain.
    pub special: u16,
    /// If there are any, these are its tests, and `steps` only says how far they go.
    pub gated: Vec<GatedTest>,
}

/// The kernels' tables for one kind. Arrays of four go by state.
#[derive(Clone, Debug)]
pub(crate) struct Tables {
    /// The states in use: four, or one for a piece that turning never moves.
    pub states: usize,
    /// The number of different outlines: 1, 2 or 4. The states repeat them in order.
    pub outlines: usize,
    /// The cells from the corner: four of the first four columns, which may repeat, and any others.
    pub cells: [([Cell; 4], Vec<Cell>); 4],
    /// The number of columns in which the piece is between the walls; 0 for a state not in use.
    pub widths: [usize; 4],
    /// The turns that arrive in a state, by [`Turn`].
    pub entries: [[Entry; 3]; 4],
    /// The grade of the special tests.
    pub special: Grade,
    /// The table of [`QUARTERS`] that equals the quarter turns.
    pub common_quarters: Option<usize>,
    /// Whether [`HALVES`] equals the 180° turns.
    pub common_halves: bool,
    /// No turn moves the corner up by more rows than this.
    pub rise: u32,
    /// Whether a turn arrives at a position, or it is a spin, depends on nothing that is more than
    /// this many rows above it.
    pub look_up: u32,
    /// Or on anything more than this many rows either way.
    pub span: u32,
    /// Up to this stack height a new piece can turn where it spawns, and shift to every column.
    pub clear_sky: Option<u32>,
    /// Up to this one, it can also reach every place from which a turn could enter the stack, and
    /// no turn from there meets the ceiling. So a search may take all above the stack as reached.
    pub open_sky: Option<u32>,
    /// For each column, those to which a shift or a turn from it could lead. In both, number
    /// `LANE_WIDTH × state + x` is column `x`.
    pub leads_to: [u64; 4 * LANE_WIDTH],
}

impl Tables {
    pub(super) fn compile(definition: &Definition, size @ (width, height): Offset) -> Self {
        let shapes = &definition.shapes;
        let states = if shapes.iter().all(|shape| shape == &shapes[0]) { 1 } else { 4 };
        let entries: [[Entry; 3]; 4] = from_fn(|to| {
            Turn::ALL.map(|turn| {
                if states == 1 { Entry::default() } else { entry(definition, to, turn, size) }
            })
        });
        let rise = entries
            .as_flattened()
            .iter()
            .flat_map(|entry| &entry.steps)
            .fold(0, |most, step| step.1.max(most));
        // The rows that a turn from a state can go down; at least two, so that a new piece can fall.
        let plunge = |from: usize| {
            let to = |turn| Rotation::ALL[from].turned(turn) as usize;
            let steps = Turn::ALL.iter().flat_map(|&turn| &entries[to(turn)][turn as usize].steps);
            steps.fold(2, |most, step| (-step.1).max(most))
        };
        let look = |way: i8| {
            entries.as_flattened().iter().map(|entry| reach(entry, way)).fold(3, u32::max)
        };

        let (x, y) = definition.spawn;
        // A piece that keeps to the floor or the ceiling would turn into another row there.
        let rows = match definition.turning {
            Turning::Edges { .. } => 1..height - 1,
            _ => i8::MIN..height,
        };
        let turns_at_spawn = shapes.iter().all(|shape| {
            shape.cells().all(|(dx, dy)| (0..width).contains(&(x + dx)) && rows.contains(&(y + dy)))
        });
        let sky = |row: &dyn Fn(usize) -> i8| {
            u32::try_from((0..4).map(row).min()?).ok().filter(|_| turns_at_spawn)
        };
        let highest =
            |Shape { bottom, height: rows, .. }| (y + bottom).min(height - rows - rise.max(3));
        let has = |to: usize, turn: Turn, steps: &[Offset]| {
            let entry = &entries[to][turn as usize];
            entry.gated.is_empty()
                && entry.steps == steps
                && entry.special & !(1 << SPECIAL_TEST) == 0
        };
        Self {
            states,
            outlines: definition.canonical[3] as usize + 1,
            cells: shapes.map(cells),
            widths: from_fn(|state| match state < states {
                true => (width + 1 - shapes[state].width).max(0) as usize,
                false => 0,
            }),
            special: definition.spins.special_grade(),
            common_quarters: QUARTERS.iter().position(|table| {
                (0..4).all(|to| {
                    has(to, Turn::Clockwise, &table[to][0])
                        && has(to, Turn::CounterClockwise, &table[to][1])
                })
            }),
            common_halves: (0..4).all(|to| has(to, Turn::Half, &HALVES[to])),
            rise: rise as u32,
            look_up: look(1),
            span: look(1).max(look(-1)),
            clear_sky: sky(&|state| y + shapes[state].bottom)
                .filter(|_| definition.moves != MoveSet::TwentyG),
            open_sky: sky(&|state| highest(shapes[state]) + 1 - plunge(state))
                .filter(|_| definition.moves == MoveSet::All),
            leads_to: leads_to(&entries),
            entries,
        }
    }
}

/// The state from which `turn` arrives in the state `to`.
#[inline(always)]
pub(crate) fn source(to: usize, turn: Turn) -> usize {
    (to + 3 - turn as usize) % 4
}

fn entry(definition: &Definition, to: usize, turn: Turn, size: Offset) -> Entry {
    let from = Rotation::ALL[source(to, turn)];
    let (before, after) = (definition.shape(from), definition.shapes[to]);
    let gated = gated_tests(definition, from, turn, size);
    if !gated.is_empty() {
        return Entry { steps: gated.iter().map(|test| test.step).collect(), special: 0, gated };
    }
    let mut entry = Entry::default();
    for (index, &(dx, dy)) in definition.tests(from, turn).iter().enumerate() {
        entry.steps.push((dx + after.left - before.left, dy + after.bottom - before.bottom));
        entry.special |=
            u16::from(definition.spins.grade(turn, index, (dx, dy)) != Grade::Plain) << index;
    }
    entry
}

/// The most rows from the end of a turn at which it began or tried an earlier test: upward if `way`
/// is 1, and downward if it is −1.
fn reach(entry: &Entry, way: i8) -> u32 {
    let rows = |test: &GatedTest| {
        let cells = test.centre_cells.iter().map(|(cell, _)| cell).chain(&test.earlier);
        cells.fold((-way * test.step.1).max(0), |most, cell| most.max(way * cell.1))
    };
    if let Some(most) = entry.gated.iter().map(rows).max() {
        return most as u32;
    }
    let (mut farthest, mut most) = (0, 0);
    for &(_, rise) in &entry.steps {
        farthest = (way * rise).max(farthest);
        most = most.max(farthest - way * rise);
    }
    most as u32
}

fn cells(shape: Shape) -> ([Cell; 4], Vec<Cell>) {
    let cells: Vec<_> =
        shape.cells().map(|(x, y)| ((x - shape.left) as u32, (y - shape.bottom) as u32)).collect();
    let first = cells.iter().take(4).filter(|cell| cell.0 < 4).count();
    (from_fn(|index| cells[index % first]), cells[first..].to_vec())
}

fn leads_to(entries: &[[Entry; 3]; 4]) -> [u64; 4 * LANE_WIDTH] {
    let mut leads_to = [0; 4 * LANE_WIDTH];
    for (to, entries) in entries.iter().enumerate() {
        let turns = Turn::ALL.iter().zip(entries).flat_map(|(&turn, entry)| {
            entry.steps.iter().map(move |step| (source(to, turn), step.0))
        });
        for (from, right) in turns.chain([(to, -1), (to, 1)]) {
            for x in 0..LANE_WIDTH {
                if let Some(end @ ..LANE_WIDTH) = x.checked_add_signed(right.into()) {
                    leads_to[from * LANE_WIDTH + x] |= 1 << (to * LANE_WIDTH + end);
                }
            }
        }
    }
    leads_to
}
