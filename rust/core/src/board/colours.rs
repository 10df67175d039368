//! The colour of each cell. A [`Grid`] decides what clears, and the colours follow it.

use super::grid::{Gap, Grid};
use super::lock::Cleared;
use super::piece::Piece;
use crate::error::Result;
use crate::geometry::{bits, low_bits};
use crate::rules::{Kind, KindId, Rules};

/// What is in a cell: nothing, garbage, or a mino of a locked piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell(u8);

impl Cell {
    /// Nothing.
    pub const EMPTY: Self = Self(0);
    /// Garbage.
    pub const GARBAGE: Self = Self(1);

    /// A mino of a piece of `kind`.
    #[inline]
    pub fn mino(kind: KindId) -> Self {
        Self(2 + kind.0)
    }

    /// The filled cell called `name`, which is `X` for garbage or else a kind of `rules`.
    pub fn named(rules: &Rules, name: &str) -> Result<Self> {
        if name.eq_ignore_ascii_case(Kind::GARBAGE.as_str()) {
            return Ok(Self::GARBAGE);
        }
        rules.kind_named(name).map(Self::mino)
    }

    /// The cell with this [number](Self::number), if `rules` have one.
    pub fn from_number(rules: &Rules, number: u8) -> Option<Self> {
        Some(Self(number)).filter(|cell| cell.kind().is_none_or(|kind| rules.has(kind)))
    }

    /// The kind of piece that it came from, if it is a mino.
    #[inline]
    pub fn kind(self) -> Option<KindId> {
        self.0.checked_sub(2).map(KindId)
    }

    /// Its number in arrays: 0 if it is empty, 1 for garbage, and then the kinds in order.
    #[inline]
    pub fn number(self) -> u8 {
        self.0
    }

    /// Its character in board text.
    pub fn symbol(self, rules: &Rules) -> char {
        match self.kind() {
            Some(kind) => rules.definition(kind).symbol,
            None if self == Self::EMPTY => '.',
            None => 'X',
        }
    }
}

/// There are always this many cells, which cover a standard board up to above its spawn. So a lock
/// seldom has to allocate, and an observation is a copy of constant length.
const LEAST_CELLS: usize = 256;

/// The cells of a board, row after row from the bottom. Those beyond the end are empty.
#[derive(Debug)]
pub(crate) struct Colours(Vec<Cell>);

impl Clone for Colours {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        match (<&mut [_; LEAST_CELLS]>::try_from(&mut self.0[..]), source.0[..].try_into()) {
            // A move of constant length needs no call.
            (Ok(own), Ok(cells)) => *own = cells,
            _ => self.0.clone_from(&source.0),
        }
    }
}

impl Default for Colours {
    #[inline]
    fn default() -> Self {
        Self([Cell::EMPTY; LEAST_CELLS].to_vec())
    }
}

impl Colours {
    pub fn from_cells(cells: &[Cell]) -> Self {
        let mut colours = Self::default();
        colours.first(cells.len()).copy_from_slice(cells);
        colours
    }

    /// Colours for a `grid` that has none: garbage in the `garbage_rows`, and elsewhere minos of
    /// the first kind.
    pub fn painted(grid: &Grid, garbage_rows: u64) -> Self {
        let (mut colours, width) = (Self::default(), grid.width());
        let cells = colours.first(grid.stack_height() as usize * width);
        // A stack has fewer empty cells than filled ones.
        cells.fill(Cell::GARBAGE);
        let stack = low_bits(grid.stack_height());
        for y in bits(stack & !garbage_rows & !low_bits(grid.solid_rows())) {
            cells[y as usize * width..][..width].fill(Cell::mino(KindId(0)));
        }
        for (x, &column) in grid.columns().iter().enumerate() {
            bits(stack & !column).for_each(|y| cells[y as usize * width + x] = Cell::EMPTY);
        }
        colours
    }

    /// The cells of the whole stack, and perhaps empty ones above it.
    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    /// The first `count` cells, to be changed.
    #[inline(always)]
    pub fn first(&mut self, count: usize) -> &mut [Cell] {
        if self.0.len() < count {
            self.grow(count);
        }
        &mut self.0[..count]
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        self.0.resize(count, Cell::EMPTY);
    }

    /// Empties every cell.
    pub fn clear(&mut self) {
        self.0.fill(Cell::EMPTY);
    }

    /// The rows that hold any garbage, as bits.
    pub fn garbage_rows(&self, width: usize) -> u64 {
        let rows = self.0.chunks(width).zip(0..u64::BITS);
        rows.fold(0, |all, (row, y)| all | u64::from(row.contains(&Cell::GARBAGE)) << y)
    }

    /// Follows a grid on which `piece` has locked and `cleared` some rows. Returns whether any of
    /// them held garbage.
    #[inline(always)]
    pub fn lock(&mut self, rules: &Rules, piece: Piece, cleared: Cleared) -> bool {
        let (definition, width) = (rules.definition(piece.kind), rules.width());
        let cells = self.first(piece.top(rules) as usize * width);
        let centre = isize::from(piece.y) * width as isize + isize::from(piece.x);
        for &offset in definition.offsets(piece.rotation) {
            cells[(centre + isize::from(offset)) as usize] = Cell::mino(piece.kind);
        }
        if let Some(kept) = cleared.kept_rows {
            self.cut(usize::from(kept) * width);
        }
        cleared.lines > 0 && self.follow_clear(width, cleared)
    }

    /// Follows a grid under which `rows` of garbage have entered.
    pub fn raise(&mut self, grid: &Grid, rows: u32, gap: Gap) {
        let (width, floor) = (grid.width(), if gap == Gap::None { 0 } else { grid.solid_rows() });
        let cells = &mut self.first(grid.stack_height() as usize * width)[floor as usize * width..];
        let entering = cells.len().min((rows as usize).saturating_mul(width));
        cells.rotate_right(entering);
        for row in cells[..entering].chunks_mut(width) {
            row.fill(Cell::GARBAGE);
            if let Gap::At(hole) = gap {
                row[usize::from(hole)] = Cell::EMPTY;
            }
        }
        self.cut(grid.stack_height() as usize * width);
    }

    /// Empties all but the first `count` cells.
    fn cut(&mut self, count: usize) {
        self.0.get_mut(count..).unwrap_or_default().fill(Cell::EMPTY);
    }

    /// Follows a grid that has `cleared` some rows, and returns whether any of them held garbage.
    pub fn follow_clear(&mut self, width: usize, cleared: Cleared) -> bool {
        let Cleared { rows, lines, avalanche_floor, fixed_row, .. } = cleared;
        if let Some(row) = fixed_row {
            return self.follow_clear_under(usize::from(row), width, cleared);
        }
        let held_garbage = self.remove_rows(width, rows);
        let Some(floor) = avalanche_floor else { return held_garbage };
        let top = u64::BITS - rows.leading_zeros() - rows.count_ones();
        self.settle(width, floor.into(), top as usize);
        held_garbage | self.remove_rows(width, low_bits(lines - rows.count_ones()) << floor)
    }

    /// [`Colours::follow_clear`] under the fixed cells, which begin in `row`.
    #[cold]
    fn follow_clear_under(&mut self, row: usize, width: usize, cleared: Cleared) -> bool {
        let fixed = self.0[(row + usize::from(cleared.lost_row.is_some())) * width..].to_vec();
        self.cut(row * width);
        let held_garbage = self.follow_clear(width, Cleared { fixed_row: None, ..cleared });
        self.0[row * width..][..fixed.len()].copy_from_slice(&fixed);
        held_garbage
    }

    /// Removes `rows`, and returns whether any held garbage.
    fn remove_rows(&mut self, width: usize, rows: u64) -> bool {
        let (cells, mut held_garbage) = (&mut self.0[..], false);
        let last_row = cells.len() - width;
        for (gone, row) in bits(rows).enumerate() {
            let start = (row as usize - gone) * width;
            held_garbage |= cells[start..start + width].contains(&Cell::GARBAGE);
            cells.copy_within(start + width.., start);
            cells[last_row..].fill(Cell::EMPTY);
        }
        held_garbage
    }

    /// Lets the cells from row `floor` up to row `top` fall down their columns.
    fn settle(&mut self, width: usize, floor: usize, top: usize) {
        for x in 0..width {
            let mut landed = floor;
            for y in floor..top {
                if self.0[y * width + x] != Cell::EMPTY {
                    self.0.swap(landed * width + x, y * width + x);
                    landed += 1;
                }
            }
        }
    }
}
