//! Many boards side by side.

use crate::board::{Grid, MAX_WIDTH};
use crate::geometry::low_bits;
use crate::rules::tables::Cell;
use crate::vector::Lanes;

/// Some rows of up to `L::COUNT` boards of one size, each in a lane of its own.
pub(in crate::placements) struct Boards<L> {
    /// The columns. They are empty beyond the right wall, and there are so many that a read beside
    /// any column needs no check.
    pub columns: [L; MAX_WIDTH + 8],
    /// The lanes that hold a board. The others may hold anything.
    pub lanes: u32,
    /// The lanes whose lowest row is not their board's lowest. Those boards are under an open sky.
    pub raised: u32,
    /// Any one board of the size that all these have.
    model: Grid,
}

impl<L: Lanes> Boards<L> {
    pub fn new(token: L::Token, model: Grid) -> Self {
        Self { columns: [L::repeat(token, 0); MAX_WIDTH + 8], lanes: 0, raised: 0, model }
    }

    #[inline(always)]
    pub fn width(&self) -> usize {
        self.model.width().min(MAX_WIDTH)
    }

    #[inline(always)]
    pub fn columns(&self) -> &[L] {
        &self.columns[..self.width()]
    }

    /// So many columns, beginning that far to the `right`.
    #[inline(always)]
    pub fn beside(&self, right: u32, count: usize) -> &[L] {
        &self.columns[right as usize % 8..][..count]
    }

    /// For each column, the corners from which any of `cells` is filled.
    #[cold]
    pub fn merged<'a>(
        &self,
        token: L::Token,
        cells: impl Iterator<Item = &'a Cell>,
    ) -> [L; MAX_WIDTH] {
        let mut merged = [L::repeat(token, 0); MAX_WIDTH];
        L::enter(
            token,
            #[inline(always)]
            || {
                for &(dx, dy) in cells {
                    for (merged, column) in merged.iter_mut().zip(self.beside(dx, self.width())) {
                        *merged = *merged | column.down(dy);
                    }
                }
            },
        );
        merged
    }

    #[inline(always)]
    pub fn height(&self) -> u32 {
        self.model.height() as u32
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.lanes.count_ones() as usize == L::COUNT
    }

    /// Replaces the boards with the `chosen` ones of `grids`, each from its base row up. They must
    /// all have lanes, and be no higher than one from there.
    #[inline(always)]
    pub fn load(&mut self, grids: &[Grid], chosen: &[(usize, u32)]) {
        (self.lanes, self.raised) = (low_bits(chosen.len() as u32) as u32, 0);
        for (lane, &(index, base)) in chosen.iter().enumerate() {
            self.raised |= u32::from(base > 0) << lane;
            for (column, &word) in self.columns.iter_mut().zip(grids[index].columns()) {
                column.set_lane(lane, (word >> base) as u32);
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
