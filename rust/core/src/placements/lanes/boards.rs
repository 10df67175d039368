//! Many boards side by side.

use crate::board::Grid;
use crate::geometry::low_bits;
use crate::rules::tables::LANE_WIDTH;
use crate::vector::Lanes;

/// The lowest rows of up to `L::COUNT` boards of one size, at most [`LANE_WIDTH`] wide, each in a lane of its own.
pub(in crate::placements) struct Boards<L> {
    /// Empty beyond the right wall, and long enough that a read beside any column needs no check.
    pub columns: [L; LANE_WIDTH + 8],
    /// The lanes that hold a board. The others may hold anything.
    pub lanes: u32,
    /// Any board of their size.
    model: Grid,
}

impl<L: Lanes> Boards<L> {
    pub fn new(token: L::Token, model: Grid) -> Self {
        Self { columns: [L::repeat(token, 0); LANE_WIDTH + 8], lanes: 0, model }
    }

    #[inline(always)]
    pub fn width(&self) -> usize {
        self.model.width().min(LANE_WIDTH)
    }

    #[inline(always)]
    pub fn height(&self) -> u32 {
        self.model.height() as u32
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.lanes.count_ones() as usize == L::COUNT
    }

    /// Replaces the boards with some of `grids`, which must all have lanes and be no higher than one.
    #[inline(always)]
    pub fn load(&mut self, grids: &[Grid], indices: &[usize]) {
        self.lanes = low_bits(indices.len() as u32) as u32;
        for (lane, &index) in indices.iter().enumerate() {
            for (column, &word) in self.columns.iter_mut().zip(grids[index].columns()) {
                column.set_lane(lane, word as u32);
            }
        }
        for x in 0..self.width() {
            self.columns[x] = self.columns[x].flip();
        }
    }

    /// Adds `grid`, which must have a lane and be no higher than one.
    #[inline(always)]
    pub fn push(&mut self, grid: &Grid) {
        let lane = self.claim();
        for (column, &word) in self.columns.iter_mut().zip(grid.columns()) {
            column.set_lane(lane, (word as u32).reverse_bits() >> (32 - L::ROWS));
        }
    }

    /// Adds the board in one lane of `others`. It must have a lane.
    #[inline(always)]
    pub fn push_from(&mut self, others: &Self, from: usize) {
        let lane = self.claim();
        for x in 0..self.width() {
            self.columns[x].set_lane(lane, others.columns[x].lane(from));
        }
    }

    /// The board in one lane.
    #[inline(always)]
    pub fn grid(&self, lane: usize) -> Grid {
        let word = |column: &L| (column.lane(lane).reverse_bits() >> (32 - L::ROWS)).into();
        self.model.with_columns(self.columns.iter().map(word))
    }

    #[inline(always)]
    fn claim(&mut self) -> usize {
        let lane = self.lanes.trailing_ones();
        self.lanes |= 1 << lane;
        lane as usize
    }
}
