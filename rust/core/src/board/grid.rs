//! Which cells are filled.

use std::array::from_fn;

use super::piece::Piece;
use crate::geometry::{MAX_BOX, STANDARD_WIDTH, Shape, bits, low_bits};
use crate::rules::Rules;

/// The most columns that a board may have.
pub const MAX_WIDTH: usize = 32;

/// The empty cell of a row of garbage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gap {
    At(u8),
    /// The row has one, but the player does not know where.
    Unknown,
    /// The row is solid.
    None,
}

impl From<Option<u8>> for Gap {
    #[inline]
    fn from(hole: Option<u8>) -> Self {
        hole.map_or(Self::Unknown, Self::At)
    }
}

/// Which cells are filled: one word for each column, with row 0 in its lowest bit.
///
/// ```
/// use minokit::{Board, Rules};
///
/// let board = Board::from_text("XX......../.X.......X", Rules::preset("guideline")?.clone())?;
/// let grid = board.grid();
/// assert!(grid.heights().eq([2, 2, 0, 0, 0, 0, 0, 0, 0, 1]));
/// assert_eq!((grid.holes(), grid.columns()[0]), (1, 0b10));
/// # Ok::<(), minokit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)] // The sizes share a cache line with the first columns.
pub struct Grid {
    width: u8,
    height: u8,
    /// The number of rows up to the highest filled cell.
    pub(super) stack: u8,
    pub(super) unknown_rows: u8,
    /// At most `unknown_rows`.
    pub(super) solid_rows: u8,
    /// Zero beyond `width`, and above `height`.
    pub(super) columns: [u64; MAX_WIDTH],
}

impl Grid {
    /// A grid of no size, to unpack another into.
    pub(crate) const BLANK: Self = Self {
        width: 0,
        height: 0,
        stack: 0,
        unknown_rows: 0,
        solid_rows: 0,
        columns: [0; MAX_WIDTH],
    };

    /// An empty grid of the size that `rules` give.
    #[inline]
    pub fn new(rules: &Rules) -> Self {
        let (width, height) = (rules.width() as u8, rules.options().height.get() as u8);
        Self { width, height, ..Self::BLANK }
    }

    /// Becomes equal to `source`. Between standard grids, that moves a third of their bytes.
    #[inline(always)]
    pub(crate) fn copy_from(&mut self, source: &Self) {
        if self.width().max(source.width()) > STANDARD_WIDTH {
            return *self = *source;
        }
        let Self { width, height, stack, unknown_rows, solid_rows, ref columns } = *source;
        (self.width, self.height, self.stack) = (width, height, stack);
        (self.unknown_rows, self.solid_rows) = (unknown_rows, solid_rows);
        self.columns[..STANDARD_WIDTH].copy_from_slice(&columns[..STANDARD_WIDTH]);
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height.into()
    }

    /// Every column's word, with zeros beyond the right wall.
    #[inline]
    pub(crate) fn padded_columns(&self) -> &[u64; MAX_WIDTH] {
        &self.columns
    }

    /// The same grid with the words of `columns`, which must be empty above its height.
    #[inline]
    pub(crate) fn with_columns(mut self, columns: impl Iterator<Item = u64>) -> Self {
        let width = self.width();
        self.columns[..width].iter_mut().zip(columns).for_each(|(column, word)| *column = word);
        self.measure_stack();
        self
    }

    /// The word of each column, from the left.
    #[inline]
    pub fn columns(&self) -> &[u64] {
        &self.columns[..self.width()]
    }

    /// The rows from the bottom to the top of the stack. Bit x of each is column x.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = u64> {
        let row = |y| self.columns().iter().rfold(0, |row, column| row << 1 | column >> y & 1);
        (0..self.stack).map(row)
    }

    /// For each column, the number of rows up to its highest filled cell.
    #[inline]
    pub fn heights(&self) -> impl ExactSizeIterator<Item = u32> {
        self.columns().iter().map(|column| u64::BITS - column.leading_zeros())
    }

    /// The number of empty cells that have a filled one somewhere above them.
    pub fn holes(&self) -> u32 {
        let filled = self.columns().iter().map(|column| column.count_ones());
        self.heights().sum::<u32>() - filled.sum::<u32>()
    }

    /// The number of rows, from the floor, that never clear. The highest of them is solid, or is garbage
    /// whose hole is not known. That is kept as a full row, so it seals off those under it.
    #[inline]
    pub fn unknown_rows(&self) -> u32 {
        self.unknown_rows.into()
    }

    /// The number of full rows on the floor that stay for the rest of the game. Garbage enters above
    /// them.
    #[inline]
    pub fn solid_rows(&self) -> u32 {
        self.solid_rows.into()
    }

    /// Empties every row but the lowest `rows`.
    pub(crate) fn keep_rows(&mut self, rows: u32) {
        self.columns.iter_mut().for_each(|column| *column &= low_bits(rows));
        self.measure_stack();
        self.unknown_rows = self.unknown_rows.min(self.stack);
        self.solid_rows = self.solid_rows.min(self.stack);
    }

    /// The same cells on a grid of the size that `rules` give, which must hold them.
    pub(crate) fn under(&self, rules: &Rules) -> Self {
        Self { height: rules.options().height.get() as u8, ..*self }
    }

    /// The range of its coordinates, for a message.
    pub(crate) fn extent(&self) -> String {
        format!("x runs from 0 to {} and y from 0 to {}", self.width - 1, self.height - 1)
    }

    /// Whether (x, y) is filled; `None` off the board.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> Option<bool> {
        let column = self.columns().get(usize::try_from(x).ok()?)?;
        (0..self.height.into()).contains(&y).then(|| column >> y & 1 == 1)
    }

    pub(crate) fn set(&mut self, x: usize, y: usize, filled: bool) {
        self.columns[x] = self.columns[x] & !(1 << y) | u64::from(filled) << y;
        if filled {
            self.stack = self.stack.max(y as u8 + 1);
        } else if y + 1 == usize::from(self.stack) {
            self.measure_stack();
        }
    }

    /// The number of rows up to the highest filled cell.
    #[inline]
    pub fn stack_height(&self) -> u32 {
        self.stack.into()
    }

    #[inline]
    pub(super) fn measure_stack(&mut self) {
        let rows = self.columns().iter().fold(0, |rows, column| rows | column);
        self.stack = (u64::BITS - rows.leading_zeros()) as u8;
    }

    /// The full rows that could clear, as bits.
    #[inline]
    pub fn full_rows(&self) -> u64 {
        let narrow = |rows: u64, column: &u64| Some(rows & column).filter(|&rows| rows != 0);
        self.columns().iter().try_fold(!low_bits(self.unknown_rows()), narrow).unwrap_or(0)
    }

    /// Whether `shape`, centred on (x, y), is on the board and covers no filled cell.
    #[inline(always)]
    pub fn fits(&self, shape: Shape, x: i8, y: i8) -> bool {
        let Some((left, bottom)) = self.corner(shape, x, y) else { return false };
        bottom >= self.stack_height()
            || self.gather(shape, left, |column, cells| column >> bottom & cells) == 0
    }

    /// Whether `shape`, centred on (x, y), is on the board, rests on something, and has no filled
    /// cell in it or anywhere above it. A piece that is dropped from above the stack lands so.
    #[inline(always)]
    pub(crate) fn is_open_landing(&self, shape: Shape, x: i8, y: i8) -> bool {
        let Some((left, bottom)) = self.corner(shape, x, y) else { return false };
        let upward = |cells: u64| cells | cells.wrapping_neg();
        let covered = self.gather(shape, left, |column, cells| column >> bottom & upward(cells));
        // The floor is a filled row under row 0.
        let support = self.gather(shape, left, |column, cells| (column << 1 | 1) >> bottom & cells);
        covered == 0 && support != 0
    }

    /// The lower-left corner of the cells of `shape` at (x, y), if they are all on the board.
    #[inline(always)]
    fn corner(&self, shape: Shape, x: i8, y: i8) -> Option<(usize, u32)> {
        let left = i32::from(x) + i32::from(shape.left);
        let bottom = i32::from(y) + i32::from(shape.bottom);
        let spare_columns = i32::from(self.width) - i32::from(shape.width) - left;
        let spare_rows = i32::from(self.height) - i32::from(shape.height) - bottom;
        (left | bottom | spare_columns | spare_rows >= 0).then_some((left as usize, bottom as u32))
    }

    /// The union of what `test` makes of each column of `shape` and the grid's column there.
    #[inline(always)]
    fn gather(&self, shape: Shape, left: usize, test: impl Fn(u64, u64) -> u64) -> u64 {
        // Columns beyond the shape's have no cells of it, and cost less than a branch.
        let mut all = 0;
        for index in 0..MAX_BOX as usize - 1 {
            all |= test(self.columns[(left + index) % MAX_WIDTH], shape.column(index));
        }
        if shape.width == MAX_BOX {
            all |= test(self.columns[(left + 4) % MAX_WIDTH], shape.column(4));
        }
        all
    }

    /// The rows that `shape` can fall from (x, y), where it must fit.
    #[inline(always)]
    pub(crate) fn room_below(&self, shape: Shape, x: i8, y: i8) -> u32 {
        let (left, bottom) = ((x + shape.left) as usize, (y + shape.bottom) as u32);
        // Bit n of this is set if a cell of the shape with none under it would meet a filled one, with the
        // shape's lowest row in row n. Few shapes have two such cells in a column.
        let blocked = self.gather(shape, left, |column, cells| {
            let leading = cells & !(cells << 1);
            let first = column.unbounded_shr(leading.trailing_zeros());
            bits(leading & leading.wrapping_sub(1)).fold(first, |all, row| all | column >> row)
        });
        bottom - (u64::BITS - (blocked & low_bits(bottom)).leading_zeros())
    }

    /// The row in which the lowest cells of `shape` land if it falls from above the stack, with its
    /// leftmost in column `left`. It has no meaning unless the board is wide enough for that.
    #[inline(always)]
    pub(crate) fn landing_row(&self, shape: Shape, left: usize) -> u32 {
        let mut blocked = 0;
        for index in 0..shape.width as usize {
            let lowest = shape.column(index).trailing_zeros();
            blocked |= self.columns[(left + index) % MAX_WIDTH].unbounded_shr(lowest);
        }
        u64::BITS - blocked.leading_zeros()
    }

    /// Fills the cells of `shape`, centred on (x, y), where it must fit.
    #[inline]
    pub(crate) fn fill(&mut self, shape: Shape, x: i8, y: i8) {
        let (left, bottom) = ((x + shape.left) as usize, y + shape.bottom);
        for index in 0..shape.width as usize {
            self.columns[left + index] |= shape.column(index) << bottom;
        }
        self.stack = self.stack.max((bottom + shape.height) as u8);
    }

    /// Undoes [`Grid::fill`].
    #[inline]
    pub(crate) fn erase(&mut self, shape: Shape, x: i8, y: i8) {
        let (left, bottom) = ((x + shape.left) as usize, y + shape.bottom);
        for index in 0..shape.width as usize {
            self.columns[left + index] &= !(shape.column(index) << bottom);
        }
        self.measure_stack();
    }

    /// The rows that would be full with `shape` filled in at (x, y), where it must fit.
    pub(crate) fn full_rows_with(&self, shape: Shape, x: i8, y: i8) -> u64 {
        let mut after = *self;
        after.fill(shape, x, y);
        after.full_rows()
    }

    /// Pushes `rows` of garbage in from below, but above any solid rows. Returns whether that pushed
    /// cells through the ceiling.
    pub(crate) fn raise(&mut self, rows: u32, gap: Gap) -> bool {
        let (width, height) = (self.width(), u32::from(self.height));
        let overflows = rows.saturating_add(self.stack_height()) > height;
        let (rows, solid) = (rows.min(height), low_bits(self.solid_rows()));
        let entering = low_bits(rows).unbounded_shl(self.solid_rows.into());
        for (x, column) in (0..).zip(&mut self.columns[..width]) {
            let garbage = if gap == Gap::At(x) { 0 } else { entering };
            *column = ((*column & !solid).unbounded_shl(rows) | garbage | solid) & low_bits(height);
        }
        self.measure_stack();
        if !matches!(gap, Gap::At(_)) || self.unknown_rows > self.solid_rows {
            self.unknown_rows = (self.unknown_rows + rows as u8).min(self.stack);
        }
        if gap == Gap::None {
            self.solid_rows = (self.solid_rows + rows as u8).min(self.stack);
        }
        overflows
    }

    /// Bytes that two grids share exactly when they have one size, the same filled cells and the same
    /// unknown and solid rows.
    pub fn key(&self) -> Vec<u8> {
        let length = self.stack_height().div_ceil(8) as usize;
        let columns =
            self.columns().iter().flat_map(|word| word.to_le_bytes().into_iter().take(length));
        let sealed = [self.unknown_rows, self.solid_rows].into_iter().filter(|&rows| rows > 0);
        [self.width, self.height].into_iter().chain(columns).chain(sealed).collect()
    }
}

/// A [`Grid`] that is kept rather than played on. A standard board takes a third of the memory.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PackedGrid {
    sizes: [u8; 5],
    left: [u64; STANDARD_WIDTH],
    right: Option<Box<[u64; MAX_WIDTH - STANDARD_WIDTH]>>,
}

impl PackedGrid {
    #[inline(always)]
    pub fn new(grid: &Grid) -> Self {
        let is_wide = grid.width() > STANDARD_WIDTH;
        Self {
            sizes: [grid.width, grid.height, grid.stack, grid.unknown_rows, grid.solid_rows],
            left: from_fn(|x| grid.columns[x]),
            right: is_wide.then(|| Box::new(from_fn(|x| grid.columns[STANDARD_WIDTH + x]))),
        }
    }

    /// The word of column `x`.
    #[inline(always)]
    pub fn column(&self, x: usize) -> u64 {
        match self.left.get(x) {
            Some(&word) => word,
            None => self.right.as_ref().map_or(0, |right| right[x - STANDARD_WIDTH]),
        }
    }

    /// See [`Grid::stack_height`].
    #[inline(always)]
    pub fn stack_height(&self) -> u32 {
        self.sizes[2].into()
    }

    /// See [`Grid::unknown_rows`].
    pub fn unknown_rows(&self) -> u32 {
        self.sizes[3].into()
    }

    /// Fills the cells of `piece`, which must fit, in this copy of `original`. It reads the original,
    /// since to read what has just been written can stall the CPU.
    #[inline(always)]
    pub fn fill(&mut self, original: &Self, rules: &Rules, piece: Piece) {
        let (definition, shape) = (rules.definition(piece.kind), piece.shape(rules));
        let (left, bottom) = ((piece.x + shape.left) as usize, piece.y + shape.bottom);
        if original.right.is_some() {
            return self.fill_wide(shape, piece);
        }
        let cells = definition.standard_columns(piece.rotation, left);
        self.left = from_fn(|x| original.left[x] | cells[x] << bottom);
        self.sizes[2] = original.sizes[2].max((bottom + shape.height) as u8);
    }

    #[inline(never)]
    fn fill_wide(&mut self, shape: Shape, piece: Piece) {
        let right = self.right.as_deref_mut().into_iter().flatten();
        let columns = self.left.iter_mut().chain(right).skip((piece.x + shape.left) as usize);
        for (index, column) in (0..shape.width as usize).zip(columns) {
            *column |= shape.column(index) << (piece.y + shape.bottom);
        }
        self.sizes[2] = self.sizes[2].max((piece.y + shape.bottom + shape.height) as u8);
    }

    /// Makes `grid`, which must be blank or of the same width, equal to this one.
    #[inline(always)]
    pub fn unpack_into(&self, grid: &mut Grid) {
        [grid.width, grid.height, grid.stack, grid.unknown_rows, grid.solid_rows] = self.sizes;
        grid.columns[..STANDARD_WIDTH].copy_from_slice(&self.left);
        if let Some(right) = &self.right {
            grid.columns[STANDARD_WIDTH..].copy_from_slice(&**right);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_shape_falls_until_it_would_not_fit() {
        let (mut random, mut falls) = (fastrand::Rng::with_seed(0), 0);
        let empty = Grid::new(Rules::preset("guideline").expect("it is a preset"));
        for _ in 0..20_000 {
            let cells: Vec<_> = (0..5).map(|_| (random.i8(-2..3), random.i8(-2..3))).collect();
            let Some(shape) = Shape::from_cells(&cells) else { continue };
            let mut sparse = || random.u64(..1 << 20) & random.u64(..) & random.u64(..);
            let grid = empty.with_columns(std::iter::repeat_with(&mut sparse));
            let (x, y) = (random.i8(0..10), random.i8(0..25));
            let is_free = |y: i8| {
                shape
                    .cells()
                    .all(|(dx, dy)| grid.get((x + dx).into(), (y + dy).into()) == Some(false))
            };
            assert_eq!(grid.fits(shape, x, y), is_free(y));
            if is_free(y) {
                let room = (1..).take_while(|&rows| is_free(y - rows)).count();
                assert_eq!(grid.room_below(shape, x, y) as usize, room);
                falls += 1;
            }
        }
        assert!(falls > 1000);
    }
}
