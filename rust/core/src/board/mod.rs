//! A board: its rules, its filled cells and their colours.

mod grid;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use grid::{Grid, MAX_WIDTH};

use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Rotation, bits};
use crate::named::Named;
use crate::piece::{DetachedPiece, Piece};
use crate::rules::{Kind, KindId, Rules, Spin};
use crate::spins;

/// What is in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// Nothing.
    Empty,
    /// Garbage.
    Garbage,
    /// A mino of a locked piece.
    Mino(KindId),
}

/// What a lock cleared.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cleared {
    pub lines: u32,
    /// Whether a cleared row held garbage.
    pub garbage: bool,
}

/// A board. It compares by its rules and the colour of each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C)] // All that a move reads comes first.
pub struct Board {
    rules: Arc<Rules>,
    /// Whole rows from the bottom, up to the highest one that is not empty.
    cells: Vec<Cell>,
    grid: Grid,
}

impl Board {
    /// An empty board.
    pub fn new(rules: Arc<Rules>) -> Self {
        let grid = Grid::new(rules.options().width.get(), rules.options().height.get());
        Self { rules, grid, cells: Vec::new() }
    }

    /// An empty board that needs no more memory until its stack is over `rows` high.
    pub(crate) fn with_room(rules: Arc<Rules>, rows: usize) -> Self {
        let cells = Vec::with_capacity(rows * rules.options().width.get() as usize);
        Self { cells, ..Self::new(rules) }
    }

    /// A board of `cells`: whole rows from the bottom, no more than the rules' height.
    pub(crate) fn from_cells(rules: Arc<Rules>, cells: Vec<Cell>) -> Self {
        let mut board = Self { cells, ..Self::new(rules) };
        let mut columns = [0; MAX_WIDTH];
        for (y, row) in board.rows().enumerate() {
            for (column, &cell) in columns.iter_mut().zip(row) {
                *column |= u64::from(cell != Cell::Empty) << y;
            }
        }
        board.grid = board.grid.with_columns(columns.into_iter());
        board.trim();
        board
    }

    /// Its rules.
    #[inline]
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// Its occupancy.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Its rows from the bottom, up to the highest one that is not empty.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[Cell]> {
        self.cells.chunks(self.grid.width())
    }

    /// The cells of those rows, one row after another.
    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Takes every cell off, and keeps the room that they had.
    pub(crate) fn empty(&mut self) {
        self.grid = Grid::new(self.grid.width() as u32, self.grid.height() as u32);
        self.cells.clear();
    }

    /// The cell at (x, y), or an error off the board.
    pub fn get(&self, x: i64, y: i64) -> Result<Cell> {
        let (x, y) = self.locate(x, y)?;
        Ok(self.cells.get(y * self.grid.width() + x).copied().unwrap_or(Cell::Empty))
    }

    /// Puts `cell` at (x, y), or gives an error off the board. Nothing clears.
    pub fn set(&mut self, x: i64, y: i64, cell: Cell) -> Result<()> {
        let (x, y) = self.locate(x, y)?;
        self.put(x, y, cell);
        self.trim();
        Ok(())
    }

    /// The name of what is in `cell`; `None` if it is empty.
    fn name_of(&self, cell: Cell) -> Option<Kind> {
        match cell {
            Cell::Empty => None,
            Cell::Garbage => Some(Kind::GARBAGE),
            Cell::Mino(id) => Some(self.rules.definition(id).kind),
        }
    }

    /// The filled cell called `name`: `X` or a kind.
    fn cell_named(&self, name: &str) -> Result<Cell> {
        if name.eq_ignore_ascii_case(Kind::GARBAGE.as_str()) {
            return Ok(Cell::Garbage);
        }
        self.rules.kind_named(name).map(Cell::Mino)
    }

    /// The same cells under `rules`, but for `changes`: places, each with the name of what goes
    /// there or `None`. Nothing clears. Refuses to lose any other cell or its colour.
    pub fn replace(
        &self,
        rules: Arc<Rules>,
        changes: &[((i64, i64), Option<String>)],
    ) -> Result<Self> {
        let mut board = if rules == self.rules {
            self.clone()
        } else {
            let mut kept = self.clone();
            for &((x, y), _) in changes {
                // A place that is only on the new board has nothing to give up.
                kept.set(x, y, Cell::Empty).ok();
            }
            kept.with_rules(rules)?
        };
        for ((x, y), name) in changes {
            match name {
                Some(name) => board.set(*x, *y, board.cell_named(name)?)?,
                None => board
                    .set(*x, *y, Cell::Empty)
                    .or_else(|e| self.get(*x, *y).map(drop).or(Err(e)))?,
            }
        }
        Ok(board)
    }

    /// Whether `piece` is on the board and covers no filled cell.
    #[inline]
    pub fn fits(&self, piece: Piece) -> bool {
        self.grid.fits(piece.shape(&self.rules), piece.x, piece.y)
    }

    /// A piece centred on (x, y), judged as not turned unless it claims a `spin`.
    /// Refused if it does not fit.
    pub fn piece(
        &self,
        kind: KindId,
        (x, y): (i64, i64),
        rotation: Rotation,
        spin: Option<Spin>,
    ) -> Result<Piece> {
        let narrow = |value: i64| value.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
        let mut piece = Piece { kind, spin: Spin::None, rotation, x: narrow(x), y: narrow(y) };
        if !self.fits(piece) {
            let (name, state) = (self.rules.definition(kind).kind, rotation.name());
            return Err(self.misfit(piece, format!("{name} at ({x}, {y}) in rotation {state}")));
        }
        piece.spin = spin.unwrap_or_else(|| spins::judge(&self.rules, &self.grid, piece, None));
        Ok(piece)
    }

    /// `detached` [under](DetachedPiece::under) this board's rules. Refused if they have no such
    /// piece or it does not fit.
    #[inline]
    pub fn attach(&self, detached: &DetachedPiece) -> Result<Piece> {
        match detached.under(&self.rules) {
            Some(piece) if self.fits(piece) => Ok(piece),
            Some(piece) => Err(self.misfit(piece, detached.to_string())),
            None => Err(ErrorKind::IllegalMove
                .because(format!("{detached} is not a piece of this board's rules"))),
        }
    }

    /// How many rows `piece`, which must fit, would clear.
    pub fn lines_cleared(&self, piece: Piece) -> u32 {
        lock_on(&self.rules, &mut { self.grid }, piece)
    }

    /// The board after `piece`, which must fit, locks where it is.
    pub fn place(&self, piece: Piece) -> Self {
        let mut board = self.clone();
        board.lock(piece);
        board
    }

    pub(crate) fn lock(&mut self, piece: Piece) -> Cleared {
        let (definition, width) = (self.rules.definition(piece.kind), self.grid.width());
        self.grid.fill(definition.shape(piece.rotation), piece.x, piece.y);
        self.cells.resize(self.grid.stack_height() as usize * width, Cell::Empty);
        let centre = isize::from(piece.y) * width as isize + isize::from(piece.x);
        for &offset in definition.offsets(piece.rotation) {
            self.cells[(centre + isize::from(offset)) as usize] = Cell::Mino(piece.kind);
        }
        let mut cleared = Cleared { lines: 0, garbage: false };
        let full = self.grid.full_rows();
        if full != 0 {
            cleared.garbage = self.remove_rows(full);
            let avalanche = starts_avalanche(&self.rules, piece);
            cleared.lines = self.grid.clear(avalanche);
            if avalanche {
                self.settle((u64::BITS - full.leading_zeros() - full.count_ones()) as usize);
                let filled = cleared.lines - full.count_ones();
                cleared.garbage |= self.remove_rows(crate::geometry::low_bits(filled));
            }
            self.trim();
        }
        cleared
    }

    /// Pushes `rows` of garbage in from below, with a gap in column `hole`.
    /// Returns whether that pushed cells through the ceiling.
    pub(crate) fn raise(&mut self, rows: u64, hole: usize) -> bool {
        let (width, height) = (self.grid.width(), self.grid.height());
        let overflows = rows.saturating_add(self.grid.stack_height().into()) > height as u64;
        let row = (0..width).map(|x| if x == hole { Cell::Empty } else { Cell::Garbage });
        self.cells.splice(..0, row.cycle().take(rows.min(height as u64) as usize * width));
        self.cells.truncate(width * height);
        for index in 0..self.cells.len() {
            self.grid.set(index % width, index / width, self.cells[index] != Cell::Empty);
        }
        self.trim();
        overflows
    }

    /// The same cells under other rules. Refuses to lose a cell or its colour.
    fn with_rules(&self, rules: Arc<Rules>) -> Result<Self> {
        let mut board = Self::new(rules);
        for (y, row) in (0..).zip(self.rows()) {
            for (x, &cell) in (0..).zip(row) {
                let Some(kind) = self.name_of(cell) else { continue };
                board.cell_named(kind.as_str()).and_then(|cell| board.set(x, y, cell)).map_err(
                    |error| {
                        let place = format!("the new rules cannot hold the {kind} at ({x}, {y})");
                        error.recast(ErrorKind::Rules).at(place)
                    },
                )?;
            }
        }
        Ok(board)
    }

    fn locate(&self, x: i64, y: i64) -> Result<(usize, usize)> {
        let (width, height) = (self.grid.width() as i64, self.grid.height() as i64);
        if (0..width).contains(&x) && (0..height).contains(&y) {
            return Ok((x as usize, y as usize));
        }
        Err(ErrorKind::Index.because(format!("({x}, {y}) is off the board: {}", self.extent())))
    }

    fn extent(&self) -> String {
        let (right, top) = (self.grid.width() - 1, self.grid.height() - 1);
        format!("x runs from 0 to {right} and y from 0 to {top}")
    }

    #[cold]
    fn misfit(&self, piece: Piece, name: String) -> Error {
        let filled = piece
            .shape(&self.rules)
            .cells()
            .map(|(dx, dy)| {
                (i32::from(piece.x) + i32::from(dx), i32::from(piece.y) + i32::from(dy))
            })
            .find(|&(x, y)| self.grid.get(x, y) == Some(true));
        ErrorKind::IllegalMove.because(match filled {
            Some((x, y)) => format!("{name} does not fit: ({x}, {y}) is filled"),
            None => format!("{name} does not fit on the board: {}", self.extent()),
        })
    }

    fn put(&mut self, x: usize, y: usize, cell: Cell) {
        let width = self.grid.width();
        self.cells.resize(self.cells.len().max((y + 1) * width), Cell::Empty);
        self.cells[y * width + x] = cell;
        self.grid.set(x, y, cell != Cell::Empty);
    }

    fn trim(&mut self) {
        self.cells.truncate(self.grid.stack_height() as usize * self.grid.width());
    }

    /// Removes the colours of `rows`, and returns whether any was garbage.
    fn remove_rows(&mut self, rows: u64) -> bool {
        let width = self.grid.width();
        let mut garbage = false;
        for (gone, row) in bits(rows).enumerate() {
            let start = (row as usize - gone) * width;
            garbage |= self.cells.drain(start..start + width).any(|cell| cell == Cell::Garbage);
        }
        garbage
    }

    /// Lets the colours of the lowest `rows` rows fall down their columns.
    fn settle(&mut self, rows: usize) {
        let width = self.grid.width();
        for x in 0..width {
            let mut landed = 0;
            for y in 0..rows {
                if self.cells[y * width + x] != Cell::Empty {
                    self.cells.swap(landed * width + x, y * width + x);
                    landed += 1;
                }
            }
        }
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.grid.key().hash(state);
    }
}

fn starts_avalanche(rules: &Rules, piece: Piece) -> bool {
    rules.options().avalanche && piece.spin != Spin::None
}

/// Locks `piece`, which must fit, on occupancy alone. Returns the number of rows cleared.
#[inline]
pub(crate) fn lock_on(rules: &Rules, grid: &mut Grid, piece: Piece) -> u32 {
    grid.fill(piece.shape(rules), piece.x, piece.y);
    grid.clear(starts_avalanche(rules, piece))
}
