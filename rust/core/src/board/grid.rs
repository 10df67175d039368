//! Which cells are filled.

use crate::geometry::{MAX_BOX, Shape, bits, low_bits};

/// The most columns that a board may have.
pub const MAX_WIDTH: usize = 32;

/// Occupancy alone: one word for each column, with row 0 in its lowest bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)] // The sizes share a cache line with the first columns.
pub struct Grid {
    width: u8,
    height: u8,
    /// The number of rows up to the highest filled cell.
    stack: u8,
    /// Zero beyond `width`, and above `height`.
    columns: [u64; MAX_WIDTH],
}

impl Grid {
    pub(crate) fn new(width: u32, height: u32) -> Self {
        Self { columns: [0; MAX_WIDTH], width: width as u8, height: height as u8, stack: 0 }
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
        self.columns[..width].iter_mut().zip(columns).for_each(|(own, word)| *own = word);
        self.measure_stack();
        self
    }

    #[inline]
    pub(crate) fn columns(&self) -> &[u64] {
        &self.columns[..self.width()]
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
    fn measure_stack(&mut self) {
        let rows = self.columns().iter().fold(0, |rows, column| rows | column);
        self.stack = (u64::BITS - rows.leading_zeros()) as u8;
    }

    /// The full rows, as bits.
    #[inline]
    pub fn full_rows(&self) -> u64 {
        let narrow = |rows: u64, column: &u64| Some(rows & column).filter(|&rows| rows != 0);
        self.columns().iter().try_fold(u64::MAX, narrow).unwrap_or(0)
    }

    /// Whether `shape`, centred on (x, y), is on the board and covers no filled cell.
    #[inline(always)]
    pub fn fits(&self, shape: Shape, x: i8, y: i8) -> bool {
        let left = i32::from(x) + i32::from(shape.left);
        let bottom = i32::from(y) + i32::from(shape.bottom);
        left >= 0
            && bottom >= 0
            && left + i32::from(shape.width) <= self.width.into()
            && bottom + i32::from(shape.height) <= self.height.into()
            && (bottom >= self.stack.into() || {
                // Columns beyond the shape's have no cells of it, and cost less than a branch.
                let overlap = |index| {
                    self.columns[(left as usize + index) % MAX_WIDTH] >> bottom
                        & shape.column(index)
                };
                (0..MAX_BOX as usize).fold(0, |all, index| all | overlap(index)) == 0
            })
    }

    /// The rows that `shape` can fall from (x, y), where it must fit.
    #[inline]
    pub(crate) fn room_below(&self, shape: Shape, x: i8, y: i8) -> u32 {
        let bottom = (y + shape.bottom) as u32;
        // Bit n of this is set if the shape would meet a cell with its lowest row in row n.
        let mut blocked = 0;
        for (dx, dy) in shape.cells() {
            blocked |= self.columns[(x + dx) as usize % MAX_WIDTH] >> (dy - shape.bottom);
        }
        bottom - (u64::BITS - (blocked & low_bits(bottom)).leading_zeros())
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

    /// The rows that would be full with `shape` filled in at (x, y), where it must fit.
    pub(crate) fn full_rows_with(&self, shape: Shape, x: i8, y: i8) -> u64 {
        let mut after = *self;
        after.fill(shape, x, y);
        after.full_rows()
    }

    /// Clears the full rows and returns how many there were. With `avalanche`, the cells under the
    /// highest of them first fall down their columns, and the rows that this fills count too.
    #[inline]
    pub(crate) fn clear(&mut self, avalanche: bool) -> u32 {
        let mut full = self.full_rows();
        if full == 0 {
            return 0;
        }
        let width = self.width();
        if avalanche {
            let loose = low_bits(u64::BITS - full.leading_zeros());
            for column in &mut self.columns[..width] {
                *column = *column & !loose | low_bits((*column & loose).count_ones());
            }
            full = self.full_rows();
        }
        for (gone, row) in bits(full).enumerate() {
            let below = low_bits(row - gone as u32);
            for column in &mut self.columns[..width] {
                *column = *column & below | *column >> 1 & !below;
            }
        }
        self.measure_stack();
        full.count_ones()
    }

    /// Bytes that two grids share exactly when they have one size and the same filled cells.
    pub fn key(&self) -> Vec<u8> {
        let length = self.stack_height().div_ceil(8) as usize;
        let columns =
            self.columns().iter().flat_map(|word| word.to_le_bytes().into_iter().take(length));
        [self.width, self.height].into_iter().chain(columns).collect()
    }
}
