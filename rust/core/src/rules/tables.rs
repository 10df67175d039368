//! A kind, restated for the kernels.
//!
//! A kernel locates a piece by the lower-left corner of the rectangle around its cells, so every
//! position is on the board, and states with one outline share their positions.

use std::array::from_fn;

use super::arrivals::Arrivals;
use super::choices::MoveSet;
use super::common::{COMMON, Common, SPECIAL_TEST};
use super::definition::Definition;
use super::gates::{GatedTest, gated_tests};
use super::pruning::{Kicks, Purpose};
use super::spin::Grade;
use super::turning::Turning;
use crate::board::MAX_WIDTH;
use crate::geometry::{Offset, Rotation, Shape, Turn};
use crate::named::Named;

/// A set of columns of positions. Bit `MAX_WIDTH × state + x` is column `x`.
pub(crate) type ColumnSet = u128;

/// A cell of a piece: its column and its row, from the corner.
pub(crate) type Cell = (u32, u32);

/// One turn into a state.
#[derive(Clone, Debug, Default)]
struct Entry {
    /// The move of the corner that each test makes.
    steps: Vec<Offset>,
    /// One bit for each test whose grade is not plain.
    special: u16,
    /// The turn's gated tests. If there are any, `steps` only says how far they go.
    gated: Vec<GatedTest>,
}

/// Where the tests of a kind's 180° turns are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halves {
    None,
    /// In the kind's entry of [`COMMON`], as well as in its [`Arrivals`].
    Common,
    Table,
}

/// The kernels' tables for one kind. Arrays of four go by state.
#[derive(Clone, Debug)]
pub(crate) struct Tables {
    /// The states in use: four, or one for a piece that turning never moves.
    pub states: usize,
    /// The number of different outlines: 1, 2 or 4. The states repeat them in order.
    pub outlines: usize,
    /// The cells from the corner: four of the first four columns, which may repeat, and any others.
    /// If there are no others, the very first is in the lowest row.
    pub cells: [([Cell; 4], Vec<Cell>); 4],
    /// The number of columns in which the piece is between the walls; 0 for a state not in use.
    pub widths: [usize; 4],
    /// By [`Purpose`] and the state arrived in: the quarter turns, and the 180° turns.
    pub arrivals: [[[Arrivals; 2]; 4]; 2],
    /// The grade of the special tests.
    pub special: Grade,
    /// The entry of [`COMMON`] with the same shapes and quarter turns.
    pub common: Option<u8>,
    pub halves: Halves,
    /// By state and [`Turn`], whether [`SPECIAL_TEST`] is special.
    pub is_special: [[bool; 3]; 4],
    /// No turn moves the corner up by more rows than this.
    pub rise: u32,
    /// No turn moves the corner down by more rows than this, which is at least 1.
    pub plunge: u32,
    /// Whether a turn arrives at a position, or it is a spin, depends on nothing that is more than
    /// this many rows above it.
    pub look_up: u32,
    /// Whether a turn arrives at a position, or it is a spin, depends on nothing that is more than
    /// this many rows above or below it.
    pub span: u32,
    /// Up to this stack height a new piece can turn where it spawns, and shift to every column.
    pub clear_sky: Option<u32>,
    /// Up to this stack height a new piece can also reach every place from which a turn could enter
    /// the stack, and no turn from there meets the ceiling. So a search may take all above the
    /// stack as reached.
    pub open_sky: Option<u32>,
    /// For each column of a [`ColumnSet`], those to which a turn from it could lead.
    pub turns_to: Box<[ColumnSet; 4 * MAX_WIDTH]>,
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
        let rises =
            || entries.as_flattened().iter().flat_map(|entry| &entry.steps).map(|step| step.1);
        let rise = rises().fold(0, i8::max);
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
        let turns_at_spawn = definition.turns_in_place()
            && shapes.iter().all(|shape| {
                shape
                    .cells()
                    .all(|(dx, dy)| (0..width).contains(&(x + dx)) && rows.contains(&(y + dy)))
            });
        let sky = |row: &dyn Fn(usize) -> i8| {
            u32::try_from((0..4).map(row).min()?).ok().filter(|_| turns_at_spawn)
        };
        let highest =
            |Shape { bottom, height: rows, .. }| (y + bottom).min(height - rows - rise.max(3));
        let outlines = definition.canonical[3] as usize + 1;
        let has = |common: &Common, turn: Turn| {
            (0..4).all(|to| {
                let (entry, usual) = (&entries[to][turn as usize], common.turns[to][turn as usize]);
                entry.gated.is_empty()
                    && entry.steps == usual.steps[..usual.count]
                    && entry.special & !(1 << SPECIAL_TEST) == 0
            })
        };
        let common = COMMON.iter().position(|common| {
            common.shapes == *shapes
                && has(common, Turn::Clockwise)
                && has(common, Turn::CounterClockwise)
        });
        Self {
            states,
            outlines,
            cells: shapes.map(cells),
            widths: from_fn(|state| match state < states {
                true => (width + 1 - shapes[state].width).max(0) as usize,
                false => 0,
            }),
            special: definition.spins.special_grade(),
            arrivals: [Purpose::Reach, Purpose::Exact]
                .map(|purpose| from_fn(|to| arrivals(definition, &entries[to], to, purpose))),
            common: common.map(|index| index as u8),
            halves: match common {
                _ if entries[0][Turn::Half as usize].steps.is_empty() => Halves::None,
                Some(index) if has(&COMMON[index], Turn::Half) => Halves::Common,
                _ => Halves::Table,
            },
            is_special: from_fn(|to| entries[to].each_ref().map(|entry| entry.special != 0)),
            rise: rise as u32,
            plunge: -rises().fold(-1, i8::min) as u32,
            look_up: look(1),
            span: look(1).max(look(-1)),
            clear_sky: sky(&|state| y + shapes[state].bottom)
                .filter(|_| definition.moves != MoveSet::TwentyG),
            open_sky: sky(&|state| highest(shapes[state]) + 1 - plunge(state))
                .filter(|_| definition.moves == MoveSet::All),
            turns_to: turns_to(&entries),
        }
    }
}

/// The state from which `turn` arrives in the state `to`.
#[inline(always)]
pub(crate) const fn source(to: usize, turn: Turn) -> usize {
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
        let grade = definition.spins.grade(turn, index, (dx, dy), definition.upgrades(from, turn));
        entry.special |= u16::from(grade != Grade::Plain) << index;
    }
    entry
}

/// The quarter turns among the `entries` into the state `to`, and the 180° turns.
fn arrivals(
    definition: &Definition,
    entries: &[Entry; 3],
    to: usize,
    purpose: Purpose,
) -> [Arrivals; 2] {
    let mut both = <[Arrivals; 2]>::default();
    for (turn, Entry { steps, special, gated }) in Turn::ALL.into_iter().zip(entries) {
        let (arrivals, from) = (&mut both[usize::from(turn == Turn::Half)], source(to, turn));
        if gated.is_empty() {
            let kicks = Kicks { shapes: [from, to].map(|state| definition.shapes[state]), steps };
            arrivals.add(kicks, (from, definition.canonical[to] as usize), *special, purpose);
        }
        arrivals.gated.extend(gated.iter().map(|test| (from, test.clone())));
    }
    both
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
    let mut cells: Vec<_> =
        shape.cells().map(|(x, y)| ((x - shape.left) as u32, (y - shape.bottom) as u32)).collect();
    cells.sort_by_key(|&(x, y)| (x >= 4, y));
    let first = cells.iter().take(4).filter(|cell| cell.0 < 4).count();
    (from_fn(|index| cells[index % first]), cells[first..].to_vec())
}

fn turns_to(entries: &[[Entry; 3]; 4]) -> Box<[ColumnSet; 4 * MAX_WIDTH]> {
    let mut turns_to = Box::new([0; 4 * MAX_WIDTH]);
    for (to, entries) in entries.iter().enumerate() {
        let turns = Turn::ALL.iter().zip(entries).flat_map(|(&turn, entry)| {
            entry.steps.iter().map(move |step| (source(to, turn), step.0))
        });
        for (from, right) in turns {
            for x in 0..MAX_WIDTH {
                if let Some(end @ ..MAX_WIDTH) = x.checked_add_signed(right.into()) {
                    turns_to[from * MAX_WIDTH + x] |= 1 << (to * MAX_WIDTH + end);
                }
            }
        }
    }
    turns_to
}
