//! The usual measures of a board after a placement, after Dellacherie, and Thiery and Scherrer.
//!
//! Each is worked out for many boards at once, in plain loops that the compiler turns into vectors.

use super::stacks::{LANES, Lanes, Pieces, Stacks, Word, scatter};
use crate::board::Grid;
use crate::named::named;
use crate::rules::Rules;

named! {
    /// A measure. Walls and the floor count as filled.
    Feature, "feature" {
        /// The mean of the piece's lowest and highest row.
        LandingHeight = "landing_height",
        /// The rows cleared, times the piece's cells in the rows that it filled.
        ErodedCells = "eroded_cells",
        /// Changes between filled and empty along the visible rows, and any higher ones of the stack.
        RowTransitions = "row_transitions",
        /// Changes between filled and empty up each column.
        ColumnTransitions = "column_transitions",
        /// Empty cells under a filled one.
        Holes = "holes",
        /// 1 + 2 + … + d, for each run of d empty cells with both neighbours filled.
        Wells = "wells",
        /// For each hole, the filled cells above it.
        HoleDepth = "hole_depth",
        /// The rows that have a hole.
        RowsWithHoles = "rows_with_holes",
        /// The differences between the heights of neighbours.
        Bumpiness = "bumpiness",
        /// The sum of the heights.
        TotalHeight = "total_height",
        /// The height of the highest column.
        MaxHeight = "max_height",
        /// 1 + 2 + … + d for each well, which begins at an empty cell with both neighbours filled
        /// and goes down d cells to the next filled one.
        DeepWells = "deep_wells",
        /// The filled cells that have a hole under them.
        CellsOverHoles = "cells_over_holes",
        /// How many of −2 to 2 are the difference between the heights of some neighbours.
        Diversity = "diversity",
    }
}

/// Adds a value to each lane of a sum, perhaps once for each item of an iterator.
macro_rules! add {
    ($sum:ident[$lane:ident] += $value:expr) => {
        for $lane in 0..LANES {
            $sum[$lane] = $sum[$lane].plus($value);
        }
    };
    (for $item:pat in $items:expr, $sum:ident[$lane:ident] += $value:expr) => {
        for $item in $items {
            add!($sum[$lane] += $value);
        }
    };
}

impl<W: Word> Stacks<W> {
    /// Each column between its neighbours, of which one may be a wall as high as the stack.
    #[inline(always)]
    fn with_neighbours(&self) -> impl Iterator<Item = [&Lanes<W>; 3]> {
        let beside = |x: usize| self.columns.get(x).unwrap_or(&self.stack);
        self.columns
            .iter()
            .enumerate()
            .map(move |(x, column)| [beside(x.wrapping_sub(1)), column, beside(x + 1)])
    }

    /// One feature of each board, which must have been surveyed. The landing height is doubled.
    #[inline(always)]
    fn measure(&self, feature: Feature, pieces: &Pieces) -> Lanes<W> {
        let (mut sum, mut any) = ([W::ZERO; LANES], [W::ZERO; LANES]);
        let Self { columns, under_top, heights, stack, rows, visible, .. } = self;
        let (with_tops, steps) = (columns.iter().zip(under_top), heights.iter().zip(&heights[1..]));
        match feature {
            Feature::LandingHeight => {
                add!(sum[n] += W::of((2 * pieces.bottom[n] + pieces.height[n] - 1).into()))
            }
            Feature::ErodedCells => add!(sum[n] += W::of(pieces.eroded[n].into())),
            Feature::RowTransitions => {
                add!(for [left, own, _] in self.with_neighbours(), sum[n] += (left[n] ^ own[n]).ones());
                add!(for last in columns.last().into_iter(), sum[n] += (last[n] ^ stack[n]).ones());
                // Each empty row that a player sees has a change at either wall.
                add!(sum[n] += stack[n].ones().max(*visible).minus(stack[n].ones()) << 1);
            }
            Feature::ColumnTransitions => {
                add!(for own in columns, sum[n] += ((own[n] ^ (own[n] << 1 | W::ONE)) & *rows).ones());
            }
            Feature::Holes => add!(for (own, top) in with_tops, sum[n] += (top[n] ^ own[n]).ones()),
            Feature::Wells => {
                for [left, own, right] in self.with_neighbours() {
                    add!(any[n] += !own[n] & left[n] & right[n]);
                    while has_any(&any) {
                        add!(sum[n] += any[n].ones());
                        any.iter_mut().for_each(|well| *well = *well & *well >> 1);
                    }
                }
            }
            Feature::HoleDepth => {
                for (own, top) in with_tops {
                    add!(any[n] += top[n] ^ own[n]);
                    while has_any(&any) {
                        add!(sum[n] += (own[n] & !(any[n] ^ any[n].minus(W::ONE))).ones());
                        any.iter_mut().for_each(|holes| *holes = *holes & holes.minus(W::ONE));
                    }
                }
            }
            Feature::RowsWithHoles => {
                add!(for (own, top) in with_tops, any[n] += (top[n] ^ own[n]) & !any[n]);
                add!(sum[n] += any[n].ones());
            }
            Feature::Bumpiness => {
                add!(for (a, b) in steps, sum[n] += a[n].max(b[n]).minus(a[n].min(b[n])))
            }
            Feature::TotalHeight => add!(for height in heights, sum[n] += height[n]),
            Feature::MaxHeight => add!(sum[n] += stack[n].ones()),
            Feature::DeepWells => {
                for [left, own, right] in self.with_neighbours() {
                    add!(any[n] += !own[n] & left[n] & right[n]);
                    while has_any(&any) {
                        add!(sum[n] += take_well(own[n], &mut any[n]));
                    }
                }
            }
            Feature::CellsOverHoles => {
                add!(for own in columns, sum[n] += (own[n] & own[n].plus(W::ONE)).ones())
            }
            Feature::Diversity => {
                add!(for (a, b) in steps, any[n] += step_bit(a[n], b[n]) & !any[n]);
                add!(sum[n] += (any[n] & W::of(0b11111)).ones());
            }
        }
        sum
    }
}

/// Takes the highest well of a `column` off its empty cells that are `walled` in, and returns its share
/// in [`Feature::DeepWells`].
#[inline(always)]
fn take_well<W: Word>(column: W, walled: &mut W) -> W {
    let from_the_top = walled.filled_down();
    let under = (column & from_the_top).filled_down();
    let depth = (from_the_top ^ under).ones();
    *walled = *walled & under;
    (depth * depth.plus(W::ONE)) >> 1
}

/// One of five bits for a step in height from −2 to 2, and the sixth for any other.
#[inline(always)]
fn step_bit<W: Word>(left: W, right: W) -> W {
    W::ONE << right.plus(W::of(2)).minus(left).min(W::of(5)).get() as u32
}

#[inline(always)]
fn has_any<W: Word>(lanes: &Lanes<W>) -> bool {
    lanes.iter().fold(W::ZERO, |all, &word| all | word) != W::ZERO
}

/// Turns the features of many boards into a row for each board.
pub(super) struct FeatureRows {
    wanted: Vec<Feature>,
    /// The rows as whole numbers of two bytes, and what each of those stands for.
    counts: Vec<[u8; 2]>,
    units: Vec<f32>,
}

impl FeatureRows {
    pub fn new(wanted: &[Feature]) -> Self {
        let units: Vec<_> = wanted
            .iter()
            .map(|&feature| if feature == Feature::LandingHeight { 0.5 } else { 1.0 })
            .collect();
        Self {
            wanted: wanted.into(),
            counts: vec![[0; 2]; LANES * wanted.len() + 4],
            units: units.repeat(LANES),
        }
    }

    /// Writes the features of the first boards of `stacks` into `table`, which has a row for each.
    #[inline(always)]
    pub fn write<W: Word>(&mut self, stacks: &Stacks<W>, pieces: &Pieces, table: &mut [f32]) {
        // Four features are stored at once. Any that spill into the next row are overwritten later.
        for (group, features) in self.wanted.chunks(4).enumerate().rev() {
            let mut words = [0_u64; LANES];
            for (place, &feature) in features.iter().enumerate() {
                let counts = stacks.measure(feature, pieces);
                for lane in 0..LANES {
                    words[lane] |= counts[lane].get() << (16 * place);
                }
            }
            let bytes = self.counts.as_flattened_mut();
            scatter(&words, &mut bytes[8 * group..], 2 * self.wanted.len());
        }
        for ((value, &count), unit) in table.iter_mut().zip(&self.counts).zip(&self.units) {
            *value = f32::from(u16::from_le_bytes(count)) * unit;
        }
    }
}

/// Writes the `features` of each of `grids` into `table`. Features that describe a piece are 0.
pub fn measure_boards(rules: &Rules, grids: &[Grid], features: &[Feature], table: &mut [f32]) {
    let (mut stacks, mut rows) = (Stacks::<u64>::new(rules), FeatureRows::new(features));
    for (grids, table) in grids.chunks(LANES).zip(table.chunks_mut(LANES * features.len().max(1))) {
        for (lane, grid) in grids.iter().enumerate() {
            stacks
                .columns
                .iter_mut()
                .zip(grid.columns())
                .for_each(|(column, &word)| column[lane] = word);
        }
        stacks.survey();
        rows.write(&stacks, &Pieces::default(), table);
    }
}
