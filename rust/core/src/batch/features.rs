//! The usual measures of a board after a placement, after Dellacherie, and Thiery and Scherrer.
//!
//! Each is worked out for many boards at once, in plain loops that the compiler turns into vectors.

use super::stacks::{LANES, Lanes, Stacks, Word};
use crate::named::named;

named! {
    /// A measure. Walls and the floor count as filled.
    Feature, "feature" {
        /// The mean of the piece's lowest and highest row.
        #[default]
        LandingHeight = "landing_height",
        /// The rows cleared, times the piece's cells in the rows that it filled.
        ErodedCells = "eroded_cells",
        /// Changes between filled and empty along the visible rows, and any higher ones of the stack.
        RowTransitions = "row_transitions",
        /// The same up each column.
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
        /// The highest.
        MaxHeight = "max_height",
        /// 1 + 2 + … + d for each column, whose highest empty cell with both neighbours filled is the
        /// top of d empty ones.
        TopWells = "top_wells",
        /// The filled cells that have a hole under them.
        CellsOverHoles = "cells_over_holes",
        /// How many of −2 to 2 are the difference between the heights of some neighbours.
        Diversity = "diversity",
    }
}

/// Adds a value to each lane of a sum.
macro_rules! add {
    ($sum:ident[$lane:ident] += $value:expr) => {
        for $lane in 0..LANES {
            $sum[$lane] = $sum[$lane].plus($value);
        }
    };
}

impl<W: Word> Stacks<W> {
    /// One feature of each board, which is 0 if it is of the piece. They must have been `surveyed`.
    #[inline(always)]
    pub(super) fn measure(&self, feature: Feature) -> Lanes<W> {
        let (mut sum, mut any) = ([W::ZERO; LANES], [W::ZERO; LANES]);
        let (width, wall) = (self.columns.len(), &self.stack);
        for (x, column) in self.columns.iter().enumerate() {
            let (under, height) = (&self.under_top[x], &self.heights[x]);
            let left = if x == 0 { wall } else { &self.columns[x - 1] };
            let right = self.columns.get(x + 1).unwrap_or(wall);
            let next_height = &self.heights[(x + 1).min(width - 1)];
            match feature {
                Feature::LandingHeight | Feature::ErodedCells | Feature::MaxHeight => {}
                Feature::RowTransitions => add!(sum[n] += (left[n] ^ column[n]).ones()),
                Feature::ColumnTransitions => {
                    add!(sum[n] += ((column[n] ^ (column[n] << 1 | W::ONE)) & self.rows).ones())
                }
                Feature::Holes => add!(sum[n] += (under[n] & !column[n]).ones()),
                Feature::Wells => {
                    add!(any[n] += !column[n] & left[n] & right[n]);
                    while has_any(&any) {
                        add!(sum[n] += any[n].ones());
                        any.iter_mut().for_each(|well| *well = *well & *well >> 1);
                    }
                }
                Feature::HoleDepth => {
                    add!(any[n] += under[n] & !column[n]);
                    while has_any(&any) {
                        add!(sum[n] += (column[n] & !(any[n] ^ any[n].minus(W::ONE))).ones());
                        any.iter_mut().for_each(|holes| *holes = *holes & holes.minus(W::ONE));
                    }
                }
                Feature::RowsWithHoles => add!(any[n] += under[n] & !column[n] & !any[n]),
                Feature::Bumpiness => {
                    add!(
                        sum[n] +=
                            height[n].max(next_height[n]).minus(height[n].min(next_height[n]))
                    )
                }
                Feature::TotalHeight => add!(sum[n] += height[n]),
                Feature::TopWells => add!(
                    sum[n] += {
                        let from_the_top = (!column[n] & left[n] & right[n]).filled_down();
                        let depth =
                            (from_the_top & !(column[n] & from_the_top).filled_down()).ones();
                        (depth * depth.plus(W::ONE)) >> 1
                    }
                ),
                Feature::CellsOverHoles => {
                    add!(sum[n] += (column[n] & column[n].plus(W::ONE)).ones())
                }
                Feature::Diversity if x + 1 == width => {}
                Feature::Diversity => add!(
                    any[n] += {
                        let step = next_height[n].plus(W::of(2)).minus(height[n]).min(W::of(5));
                        W::ONE << step.get() as u32 & W::of(0b11111) & !any[n]
                    }
                ),
            }
        }
        let last = &self.columns[width - 1];
        match feature {
            // Each empty row that a player sees has a change at either wall.
            Feature::RowTransitions => add!(
                sum[n] += (last[n] ^ wall[n])
                    .ones()
                    .plus(self.visible.max(wall[n].ones()).minus(wall[n].ones()) << 1)
            ),
            Feature::RowsWithHoles | Feature::Diversity => add!(sum[n] += any[n].ones()),
            Feature::MaxHeight => add!(sum[n] += wall[n].ones()),
            _ => {}
        }
        sum
    }
}

#[inline(always)]
fn has_any<W: Word>(lanes: &Lanes<W>) -> bool {
    lanes.iter().fold(W::ZERO, |all, &word| all | word) != W::ZERO
}
