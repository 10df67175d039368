//! A board: its rules, its filled cells and their colours.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::colours::{Cell, Colours};
use super::grid::{Grid, MAX_WIDTH};
use super::movement::Field;
use super::piece::Piece;
use crate::error::{ErrorKind, Result};
use crate::geometry::{bits, low_bits};
use crate::rules::{Kind, Rules};

/// A board. It compares by its rules, the colour of each cell and its
/// [unknown](Grid::unknown_rows) and [solid](Grid::solid_rows) rows.
///
/// ```
/// use minokit::{Board, Rules};
///
/// let rules = Rules::preset("guideline")?;
/// let board = Board::from_text("XXX....XXX", rules.clone())?;
/// let field = board.field();
/// let bar = field.dropped(field.spawn(rules.kind_named("I")?).unwrap());
/// assert_eq!(field.lines_cleared(bar), 1);
/// assert_eq!(board.place(bar), Board::new(rules.clone()));
/// # Ok::<(), minokit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    rules: Arc<Rules>,
    grid: Grid,
    colours: Colours,
}

impl Board {
    /// An empty board.
    pub fn new(rules: Arc<Rules>) -> Self {
        Self { grid: Grid::new(&rules), rules, colours: Colours::default() }
    }

    /// A board of garbage from its `rows`, bottom first, in which bit x is column x. Refuses a
    /// filled cell that is off the board.
    pub fn from_rows(rules: Arc<Rules>, rows: &[u64]) -> Result<Self> {
        let mut board = Self::new(rules);
        for (y, &row) in (0..).zip(rows) {
            for x in bits(row) {
                let placed = board.set(x as i32, y, Cell::GARBAGE);
                placed.map_err(|e| e.recast(ErrorKind::Invalid).at(format_args!("rows[{y}]")))?;
            }
        }
        Ok(board)
    }

    /// A board of `cells`: whole rows from the bottom, no more than the rules' height.
    pub(crate) fn from_cells(rules: Arc<Rules>, cells: &[Cell]) -> Self {
        let mut columns = [0; MAX_WIDTH];
        for (y, row) in cells.chunks(rules.width()).enumerate() {
            for (column, &cell) in columns.iter_mut().zip(row) {
                *column |= u64::from(cell != Cell::EMPTY) << y;
            }
        }
        let grid = Grid::new(&rules).with_columns(columns.into_iter());
        Self { rules, grid, colours: Colours::from_cells(cells) }
    }

    /// A board from a `grid` and `colours` that have the same cells filled.
    #[inline]
    pub(crate) fn from_parts(rules: Arc<Rules>, grid: &Grid, colours: Colours) -> Self {
        Self { rules, grid: *grid, colours }
    }

    /// This board with its lowest `rows` as unknown rows, which never clear. Its solid rows stay
    /// among them. Refused if the stack is lower.
    pub fn with_unknown_rows(mut self, rows: u32) -> Result<Self> {
        let stack = self.grid.stack_height();
        if rows > stack {
            let message = format!("must be at most the stack's {stack}, not {rows}");
            return Err(ErrorKind::Invalid.because(message).under("unknown_rows"));
        }
        self.grid.unknown_rows = self.grid.solid_rows.max(rows as u8);
        Ok(self)
    }

    /// This board with its lowest `rows` as solid rows. Refused unless they are full.
    pub fn with_solid_rows(mut self, rows: u32) -> Result<Self> {
        let full = self.grid.columns().iter().map(|column| column.trailing_ones()).min();
        if let Some(full) = full.filter(|&full| rows > full) {
            let message = format!("must be at most the {full} full rows on the floor, not {rows}");
            return Err(ErrorKind::Invalid.because(message).under("solid_rows"));
        }
        let unknown = Some(self.grid.unknown_rows()).filter(|&all| all > self.grid.solid_rows());
        self.grid.solid_rows = rows as u8;
        self.with_unknown_rows(unknown.unwrap_or(0))
    }

    /// Its rules.
    #[inline]
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// Which of its cells are filled.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The board without its colours, for moving pieces and finding their placements.
    #[inline]
    pub fn field(&self) -> Field<'_> {
        Field { rules: &self.rules, grid: &self.grid }
    }

    pub(crate) fn colours(&self) -> &Colours {
        &self.colours
    }

    pub(crate) fn into_colours(self) -> Colours {
        self.colours
    }

    /// Its rows from the bottom, up to the highest one that is not empty.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[Cell]> {
        self.cells().chunks(self.grid.width())
    }

    /// The cells of [`Board::rows`], one row after another.
    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.colours.cells()[..self.grid.stack_height() as usize * self.grid.width()]
    }

    /// The cell at (x, y), or an error off the board.
    pub fn get(&self, x: i32, y: i32) -> Result<Cell> {
        Ok(self.cells().get(self.index_of(x, y)?).copied().unwrap_or_default())
    }

    /// Puts `cell`, which must be of the board's rules, at (x, y), or gives an error off the board.
    /// Nothing clears. If that gives the highest unknown row a hole, the row is known from then on.
    /// A solid row that gets a hole is solid no longer, and nor are those above it.
    pub fn set(&mut self, x: i32, y: i32, cell: Cell) -> Result<()> {
        let index = self.index_of(x, y)?;
        self.colours.first((y as usize + 1) * self.grid.width())[index] = cell;
        self.grid.set(x as usize, y as usize, cell != Cell::EMPTY);
        if cell == Cell::EMPTY && (y as u32) < self.grid.unknown_rows() {
            let holeless = self.holeless_rows();
            self.grid.unknown_rows = (u64::BITS - holeless.leading_zeros()) as u8;
            self.grid.solid_rows = self.grid.solid_rows.min(y as u8);
        }
        Ok(())
    }

    /// The unknown rows that have no hole, as bits.
    pub(crate) fn holeless_rows(&self) -> u64 {
        let unknown = low_bits(self.grid.unknown_rows());
        self.grid.columns().iter().fold(unknown, |rows, column| rows & column)
    }

    /// The same cells under `rules`, but for `changes`: places, each with the cell of `rules` that
    /// goes there. Nothing clears. Refuses to lose any other cell or its colour.
    pub fn replace(&self, rules: Arc<Rules>, changes: &[((i32, i32), Cell)]) -> Result<Self> {
        let mut board = self.clone();
        if rules != self.rules {
            for &((x, y), _) in changes {
                // A place that is only on the new board has nothing to give up.
                board.set(x, y, Cell::EMPTY).ok();
            }
            board = board.with_rules(rules)?;
        }
        for &((x, y), cell) in changes {
            let is_left_behind = cell == Cell::EMPTY && self.get(x, y).is_ok();
            board.set(x, y, cell).or_else(|e| if is_left_behind { Ok(()) } else { Err(e) })?;
        }
        Ok(board)
    }

    /// The board after `piece`, which must fit, locks where it is.
    pub fn place(&self, piece: Piece) -> Self {
        let mut board = self.clone();
        let cleared = board.grid.lock(&self.rules, piece, 0);
        board.colours.lock(&self.rules, piece, cleared);
        board
    }

    /// The board once its full rows have cleared.
    pub fn without_full_rows(&self) -> Self {
        let mut board = self.clone();
        let cleared = board.grid.remove(self.grid.full_rows(), 0);
        board.colours.follow_clear(self.grid.width(), cleared);
        board
    }

    /// The board with left and right exchanged, on which each mino has the colour of its kind's
    /// [mirror image](Rules::mirrored).
    pub fn mirror(&self) -> Self {
        let mirrored = |&cell: &Cell| {
            cell.kind().and_then(|kind| self.rules.mirrored(kind).ok()).map_or(cell, Cell::mino)
        };
        let cells: Vec<_> = self.rows().flat_map(|row| row.iter().rev()).map(mirrored).collect();
        Self::from_cells(self.rules.clone(), &cells).sealed_as(self)
    }

    /// This board with the unknown and solid rows of `other`.
    fn sealed_as(mut self, other: &Self) -> Self {
        self.grid.unknown_rows = other.grid.unknown_rows;
        self.grid.solid_rows = other.grid.solid_rows;
        self
    }

    /// The same cells under other rules. Refuses to lose a cell or its colour.
    fn with_rules(&self, rules: Arc<Rules>) -> Result<Self> {
        let mut board = Self::new(rules.clone());
        for (y, row) in (0..).zip(self.rows()) {
            for (x, cell) in (0..).zip(row).filter(|(_, cell)| **cell != Cell::EMPTY) {
                let name = cell.kind().map_or(Kind::GARBAGE, |id| self.rules.definition(id).kind);
                let placed =
                    Cell::named(&rules, name.as_str()).and_then(|new| board.set(x, y, new));
                placed.map_err(|error| {
                    let place = format!("the new rules cannot hold the {name} at ({x}, {y})");
                    error.recast(ErrorKind::Rules).at(place)
                })?;
            }
        }
        Ok(board.sealed_as(self))
    }

    fn index_of(&self, x: i32, y: i32) -> Result<usize> {
        match self.grid.get(x, y) {
            Some(_) => Ok(y as usize * self.grid.width() + x as usize),
            None => Err(ErrorKind::OffBoard
                .because(format!("({x}, {y}) is off the board: {}", self.grid.extent()))),
        }
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules
            && self.cells() == other.cells()
            && self.grid.unknown_rows == other.grid.unknown_rows
            && self.grid.solid_rows == other.grid.solid_rows
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.grid.columns().hash(state);
    }
}
