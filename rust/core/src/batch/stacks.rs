//! Many boards side by side, in words that are as short as their stacks allow.

use std::ops::{BitAnd, BitOr, BitXor, Mul, Not, Range, Shl, Shr};

use super::features::Feature;
use crate::board::Grid;
use crate::geometry::low_bits;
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

    /// Its highest cell, and all under that.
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

    /// Works out what follows from the columns.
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

    /// Writes the `features` of the first boards into `table`, which has a row for each. Those of
    /// the piece are left as they are.
    #[inline(always)]
    pub fn write_features(&self, features: &[Feature], table: &mut [f32]) {
        for (place, &feature) in features.iter().enumerate() {
            if !matches!(feature, Feature::LandingHeight | Feature::ErodedCells) {
                let (counts, mut values) = (self.measure(feature), [0.0; LANES]);
                for lane in 0..LANES {
                    values[lane] = counts[lane].get() as i32 as f32;
                }
                for (row, value) in table.chunks_exact_mut(features.len()).zip(values) {
                    row[place] = value;
                }
            }
        }
    }
}

/// Writes the `features` of each of `grids` into a `table` of zeros.
pub fn measure_boards(rules: &Rules, grids: &[Grid], features: &[Feature], table: &mut [f32]) {
    let mut stacks = Stacks::<u64>::new(rules);
    for (grids, table) in grids.chunks(LANES).zip(table.chunks_mut(LANES * features.len().max(1))) {
        for (lane, grid) in grids.iter().enumerate() {
            stacks
                .columns
                .iter_mut()
                .zip(grid.columns())
                .for_each(|(column, &word)| column[lane] = word);
        }
        stacks.survey();
        stacks.write_features(features, table);
    }
}
