//! One kind of piece, compiled from the options: its states, tests, spawn and spins.

use std::array::from_fn;

use super::choices::{HalfTurn, MoveSet, RotationSystem};
use super::kick_table::Tests;
use super::kind::Kind;
use super::options::{CustomKind, Options};
use super::spin::SpinTests;
use super::systems::{self, Base};
use super::turning::Turning;
use crate::error::{Error, ErrorKind, Result, unknown};
use crate::geometry::{Offset, Rotation, STANDARD_WIDTH, Shape, Turn};
use crate::named::Named;

/// All that the engine knows of one kind.
#[derive(Clone, Debug)]
pub struct Definition {
    /// Its name.
    pub kind: Kind,
    /// Its character in board text.
    pub symbol: char,
    pub(crate) size: i8,
    pub(crate) shapes: [Shape; 4],
    /// For each state, a byte for each row from the lowest up: its cells, or 255 above the piece.
    pub(crate) row_counts: [u64; 4],
    /// For each state, the first one with the same outline.
    pub(crate) canonical: [Rotation; 4],
    /// The centre of its box at spawn.
    pub(crate) spawn: Offset,
    /// The most rows by which it rises if that place is blocked.
    pub(crate) spawn_lift: i8,
    pub(crate) turning: Turning,
    pub(crate) moves: MoveSet,
    pub(crate) spins: SpinTests,
    /// For each state, `width × y + x` of each cell from the centre, and how many there are.
    offsets: [([i8; 25], u8); 4],
    /// For each state, its columns of cells, after as many empty ones as a standard board has.
    padded_columns: [[u64; 2 * STANDARD_WIDTH]; 4],
    tests: [[Tests; 3]; 4],
}

impl Definition {
    /// Whether, in some state, it has an empty row between its cells.
    pub(crate) fn has_empty_row(&self) -> bool {
        let rows =
            |shape: &Shape| (0..shape.width as usize).fold(0, |rows, x| rows | shape.column(x));
        self.shapes.iter().any(|shape| rows(shape).count_ones() < shape.height as u32)
    }

    /// Compiles `kind`, from its built-in `base` if it has one. The symbol is left blank if
    /// neither that nor the options give one.
    pub(super) fn compile(options: &Options, kind: Kind, base: Option<&Base>) -> Result<Self> {
        let unchanged = CustomKind::default();
        let custom = options.kinds.get(&kind).unwrap_or(&unchanged);
        let (size, shapes) = shapes(options.rotation, custom, base)?;
        let first_alike = |shape: Shape| {
            Rotation::ALL
                [shapes.iter().take_while(|earlier| earlier.outline() != shape.outline()).count()]
        };
        let definition = Self {
            kind,
            symbol: custom.symbol.or(base.map(|base| base.symbol)).unwrap_or(' '),
            size,
            row_counts: shapes.map(row_counts),
            shapes,
            canonical: shapes.map(first_alike),
            offsets: shapes.map(|shape| {
                let mut offsets = shape.cells().map(|(x, y)| options.width.get() as i8 * y + x);
                (std::array::from_fn(|_| offsets.next().unwrap_or(0)), shape.cells().count() as u8)
            }),
            padded_columns: shapes.map(|shape| {
                let index =
                    |x: usize| x.checked_sub(STANDARD_WIDTH).filter(|&n| n < shape.width as usize);
                from_fn(|x| index(x).map_or(0, |index| shape.column(index)))
            }),
            spawn: spawn(options, size, shapes[0]),
            spawn_lift: options.top.spawn_lift.get() as i8,
            turning: turning(options, kind, custom),
            moves: custom.moves.unwrap_or(options.moves),
            spins: SpinTests::compile(options.spin, options.kick_upgrades, kind.as_str(), &shapes),
            tests: tests(options, kind, custom).map_err(|error| error.under("kicks"))?,
        };
        // The kernels never turn such a piece.
        if shapes.iter().all(|shape| shape == &shapes[0]) && !definition.turns_in_place() {
            let message =
                "a piece that looks the same in every state must have [0, 0] as its first test";
            return Err(ErrorKind::Rules.because(message).under("kicks"));
        }
        Ok(definition)
    }

    /// Its cells in one state.
    #[inline]
    pub fn shape(&self, rotation: Rotation) -> Shape {
        self.shapes[rotation as usize]
    }

    /// The cells that it has in each column of a standard board, from its lowest row up, when the
    /// first of them is column `left`.
    #[inline(always)]
    pub(crate) fn standard_columns(
        &self,
        rotation: Rotation,
        left: usize,
    ) -> &[u64; STANDARD_WIDTH] {
        let columns = &self.padded_columns[rotation as usize][STANDARD_WIDTH - left..];
        columns.first_chunk().expect("there are enough")
    }

    /// The lowest row that it covers as it spawns.
    pub(super) fn spawn_row(&self) -> u32 {
        (self.spawn.1 + self.shapes[0].bottom).max(0) as u32
    }

    /// How far its cells are from its centre, among a board's cells row after row.
    #[inline]
    pub(crate) fn offsets(&self, rotation: Rotation) -> &[i8] {
        let (offsets, count) = &self.offsets[rotation as usize];
        &offsets[..usize::from(*count)]
    }

    /// The tests of one turn, in order.
    #[inline]
    pub fn tests(&self, from: Rotation, turn: Turn) -> &[Offset] {
        &self.tests[from as usize][turn as usize].kicks
    }

    /// The tests of one turn that its table marks as upgrading a mini, as bits, if it marks any.
    #[inline]
    pub(crate) fn upgrades(&self, from: Rotation, turn: Turn) -> Option<u16> {
        self.tests[from as usize][turn as usize].upgrades
    }

    /// Whether every turn is first tried where the piece stands.
    pub(crate) fn turns_in_place(&self) -> bool {
        self.tests
            .as_flattened()
            .iter()
            .all(|tests| tests.kicks.first().is_none_or(|&kick| kick == (0, 0)))
    }
}

fn shapes(
    system: RotationSystem,
    custom: &CustomKind,
    base: Option<&Base>,
) -> Result<(i8, [Shape; 4])> {
    let refuse = |message: &str| ErrorKind::Rules.because(message);
    let (size, cells, states) = match (custom.size, &custom.cells, base) {
        (None, None, Some(base)) => (base.size, base.cells, systems::states(system, base.name)),
        (Some(size), Some(cells), _) => (size.get() as i8, &cells[..], systems::TRUE_TURNS),
        (_, None, _) => return Err(refuse("needs `cells`, a list of [x, y] in its box")),
        (None, _, _) => return Err(refuse("needs `size`, the side of its box")),
    };
    check_cells(cells, size).map_err(|error| error.under("cells"))?;
    let generate = |(turns, lift)| Shape::generate(cells, size, turns, lift);
    Ok((size, states.map(|state| generate(state).expect("the cells lie in their box"))))
}

fn check_cells(cells: &[Offset], size: i8) -> Result<()> {
    let refuse = |message: String| -> Result<()> { Err(ErrorKind::Rules.because(message)) };
    if cells.is_empty() {
        return refuse("needs at least one cell".into());
    }
    for (index, &(x, y)) in cells.iter().enumerate() {
        if !(0..size).contains(&x) || !(0..size).contains(&y) {
            let last = size - 1;
            return refuse(format!(
                "[{x}, {y}] is outside the {size}×{size} box; x and y run from 0 to {last}"
            ));
        }
        if cells[..index].contains(&(x, y)) {
            return refuse(format!("[{x}, {y}] is listed twice"));
        }
    }
    Ok(())
}

fn spawn(options: &Options, size: i8, shape: Shape) -> Offset {
    use RotationSystem::*;
    let (spare, row) = (options.width.get() as i8 - size, options.spawn_row.get() as i8);
    let box_left = (spare + i8::from(options.rotation == Nes)).div_euclid(2);
    let lowest = match options.rotation {
        Srs | SrsPlus | Simple => row,
        Nes | GameBoy | Ars | Dtet => row + 2 - shape.height,
    };
    (box_left + (size - 1) / 2, lowest - shape.bottom)
}

fn turning(options: &Options, kind: Kind, custom: &CustomKind) -> Turning {
    if custom.kicks.as_ref().is_some_and(|name| options.kicks.contains_key(name)) {
        return Turning::Table;
    }
    match (options.rotation, kind.as_str()) {
        (RotationSystem::Ars, "J" | "L" | "T") => Turning::CentreColumn,
        (RotationSystem::Simple, _) => Turning::Edges {
            floor_retry: options.floor_retry.as_ref().is_none_or(|kinds| kinds.contains(&kind)),
        },
        _ => Turning::Table,
    }
}

fn tests(options: &Options, kind: Kind, custom: &CustomKind) -> Result<[[Tests; 3]; 4]> {
    let table = custom.kicks.as_ref().and_then(|name| options.kicks.get(name));
    let lender = match &custom.kicks {
        Some(name) if table.is_none() => lender(options, name)?,
        _ => kind.as_str(),
    };
    Ok(from_fn(|from| {
        Turn::ALL.map(|turn| {
            let allowed = turn != Turn::Half || options.half_turn != HalfTurn::None;
            match table.map(|table| &table.0[from][turn as usize]) {
                Some(tests) if allowed && !tests.kicks.is_empty() => tests.clone(),
                _ => {
                    let system = (options.rotation, options.half_turn);
                    Tests {
                        kicks: systems::tests(system, lender, Rotation::ALL[from], turn),
                        upgrades: None,
                    }
                }
            }
        })
    }))
}

/// The built-in kind called `name`, whose tests another kind borrows.
fn lender(options: &Options, name: &str) -> std::result::Result<&'static str, Error> {
    let built_in = || systems::bases(options.rotation).iter().map(|base| base.name);
    built_in().find(|kind| kind.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let valid = options.kicks.keys().cloned().chain(built_in().map(String::from));
        ErrorKind::Rules.because(unknown("kick table", name, valid))
    })
}

/// See [`Definition::row_counts`].
fn row_counts(shape: Shape) -> u64 {
    let cells = |y: i8| shape.cells().filter(|cell| cell.1 - shape.bottom == y).count() as u8;
    u64::from_le_bytes(from_fn(|y| if y < shape.height as usize { cells(y as i8) } else { 255 }))
}
