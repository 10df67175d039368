//! Many boards side by side, in words that are as short as their stacks allow.

use std::ops::{BitAnd, BitOr, BitXor, Mul, Not, Range, Shl, Shr};

use crate::board::{Grid, Piece};
use crate::geometry::{MAX_BOX, Shape, low_bits};
use crate::rules::Rules;

/// The boards that are worked on together.
pub(super) const LANES: usize = 64;
pub(super) type Lanes<W> = [W; LANES];

/// A column of cells with the floor in its lowest bit, or a count. Sums and differences wrap.
pub(super) trait Word:
    Copy
    + Ord
    + Not<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const ZERO: Self;
    const ONE: Self;
    fn of(word: u64) -> Self;
    fn get(self) -> u64;
    fn ones(self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;

    /// The column with every cell filled from its highest one down.
    #[inline(always)]
    fn filled_down(mut self) -> Self {
        for step in 0..(8 * size_of::<Self>()).ilog2() {
            self = self | self >> (1 << step);
        }
        self
    }
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const ZERO: Self = 0;
            const ONE: Self = 1;
            #[inline(always)]
            fn of(word: u64) -> Self { word as Self }
            #[inline(always)]
            fn get(self) -> u64 { self.into() }
            #[inline(always)]
            fn ones(self) -> Self { self.count_ones() as Self }
            #[inline(always)]
            fn plus(self, other: Self) -> Self { self.wrapping_add(other) }
            #[inline(always)]
            fn minus(self, other: Self) -> Self { self.wrapping_sub(other) }
        }
    )*};
}
words!(u16, u32, u64);

const BOX: u32 = MAX_BOX as u32;

/// One piece in each lane, by the corner of its cells.
pub(super) struct Pieces {
    /// The [`Shape::outline`] of each piece.
    cells: Lanes<u32>,
    pub left: Lanes<u8>,
    pub bottom: Lanes<u8>,
    pub height: Lanes<u8>,
    /// The rows that each piece clears, times its cells in the rows that it filled.
    pub eroded: Lanes<u16>,
}

impl Default for Pieces {
    /// Single cells on the floor, whose features are 0.
    fn default() -> Self {
        Self {
            cells: [1; LANES],
            left: [0; LANES],
            bottom: [0; LANES],
            height: [1; LANES],
            eroded: [0; LANES],
        }
    }
}

impl Pieces {
    #[inline(always)]
    pub fn put(&mut self, lane: usize, piece: &Piece, shape: Shape) {
        (self.cells[lane], self.height[lane]) = (shape.outline(), shape.height as u8);
        (self.left[lane], self.bottom[lane]) =
            ((piece.x + shape.left) as u8, (piece.y + shape.bottom) as u8);
    }

    /// The number of one piece's cells that are in some `rows`.
    #[inline(always)]
    pub fn cells_in(&self, lane: usize, rows: u64) -> u32 {
        let own = (rows >> self.bottom[lane] & low_bits(BOX)) as u32;
        (0..BOX).map(|x| (self.cells[lane] >> (BOX * x) & own).count_ones()).sum()
    }
}

/// One board in each lane. Unless a word has 64 bits, no stack may reach its top bit.
pub(super) struct Stacks<W> {
    pub columns: Vec<Lanes<W>>,
    /// For each column, the cells up to its highest, and their number.
    pub under_top: Vec<Lanes<W>>,
    pub heights: Vec<Lanes<W>>,
    /// The rows up to the highest of the whole stack.
    pub stack: Lanes<W>,
    /// All the rows of a board, and the number of those that are visible.
    pub rows: W,
    pub visible: W,
    rows_of_heights: Vec<u8>,
}

impl<W: Word> Stacks<W> {
    pub fn new(rules: &Rules) -> Self {
        let (blank, options) = (vec![[W::ZERO; LANES]; rules.width()], rules.options());
        let (rows, visible) =
            (W::of(low_bits(options.height.get())), W::of(options.visible_rows.get().into()));
        Self {
            under_top: blank.clone(),
            heights: blank.clone(),
            columns: blank,
            stack: [W::ZERO; LANES],
            rows,
            visible,
            rows_of_heights: vec![0; LANES * rules.width() + 8],
        }
    }

    /// Puts `grid` in some `lanes`.
    #[inline(always)]
    pub fn put(&mut self, lanes: Range<usize>, grid: &Grid) {
        let mut chosen = [W::ZERO; LANES];
        for (lane, chosen) in (0_u8..).zip(&mut chosen) {
            *chosen = if lane.wrapping_sub(lanes.start as u8) < lanes.len() as u8 {
                !W::ZERO
            } else {
                W::ZERO
            };
        }
        for (column, &word) in self.columns.iter_mut().zip(grid.columns()) {
            for lane in 0..LANES {
                column[lane] = column[lane] & !chosen[lane] | W::of(word) & chosen[lane];
            }
        }
    }

    /// Adds to the board in each lane the piece in that lane of `pieces`.
    #[inline(always)]
    pub fn add(&mut self, pieces: &Pieces) {
        for (x, column) in (0_u8..).zip(&mut self.columns) {
            for (lane, word) in column.iter_mut().enumerate() {
                let place = u32::from(x.wrapping_sub(pieces.left[lane]).min(BOX as u8));
                let cells = pieces.cells[lane] >> (BOX * place) & low_bits(BOX) as u32;
                let bottom = u32::from(pieces.bottom[lane]) % (8 * size_of::<W>() as u32);
                *word = *word | W::of(cells.into()) << bottom;
            }
        }
    }

    /// The rows of each board that are full.
    #[inline(always)]
    pub fn full_rows(&self) -> Lanes<W> {
        let mut full = [!W::ZERO; LANES];
        for column in &self.columns {
            for lane in 0..LANES {
                full[lane] = full[lane] & column[lane];
            }
        }
        full
    }

    /// Works out the heights and the rest of what follows from the columns.
    #[inline(always)]
    pub fn survey(&mut self) {
        let mut stack = [W::ZERO; LANES];
        for ((column, under_top), heights) in
            self.columns.iter().zip(&mut self.under_top).zip(&mut self.heights)
        {
            let (mut under, mut counts) = (*column, [W::ZERO; LANES]);
            for lane in 0..LANES {
                under[lane] = under[lane].filled_down();
                (counts[lane], stack[lane]) = (under[lane].ones(), stack[lane] | under[lane]);
            }
            (*under_top, *heights) = (under, counts);
        }
        self.stack = stack;
    }

    /// Writes the heights of the first boards into `table`, which has a row for each.
    #[inline(always)]
    pub fn write_heights(&mut self, table: &mut [u8]) {
        // Eight heights are stored at once. Any that spill into the next row are overwritten later.
        for (group, columns) in self.heights.chunks(8).enumerate().rev() {
            let mut words = [0_u64; LANES];
            for (place, heights) in columns.iter().enumerate() {
                for lane in 0..LANES {
                    words[lane] |= heights[lane].get() << (8 * place);
                }
            }
            scatter(&words, &mut self.rows_of_heights[8 * group..], self.heights.len());
        }
        table.copy_from_slice(&self.rows_of_heights[..table.len()]);
    }
}

/// Stores `words` in turn, each so many bytes after the last.
#[inline(never)]
pub(super) fn scatter(words: &Lanes<u64>, bytes: &mut [u8], stride: usize) {
    for (lane, word) in words.iter().enumerate() {
        let start = lane * usize::from(stride as u8);
        bytes[start..start + 8].copy_from_slice(&word.to_le_bytes());
    }
}
