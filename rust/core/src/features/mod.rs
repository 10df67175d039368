//! Features: the numbers by which the bot, and a user's own evaluation, judge a position.
//!
//! Those of the stack's shape are worked out here, for many boards at once. Each loop over the lanes
//! is plain arithmetic with no branch, which the compiler turns into vector instructions. Keep it so:
//! one call or early exit in such a loop makes every search several times slower.

/// Sets each lane of `$lanes` to a value, or adds a value to it.
macro_rules! each {
    ($lanes:ident[$lane:ident] = $value:expr) => {
        for $lane in 0..LANES {
            $lanes[$lane] = $value;
        }
    };
    ($lanes:ident[$lane:ident] += $value:expr) => {
        each!($lanes[$lane] = $lanes[$lane].plus($value))
    };
}

mod meter;
mod shapes;
mod slots;
mod stacks;
mod word;

pub(crate) use meter::{Clearances, Meter};
pub(crate) use stacks::Block;
pub(crate) use word::LANES;

use crate::named::named;

named! {
    /// A measure of a position, or of the moves that led to it. Walls and the floor count as filled.
    /// The first eleven are after Dellacherie, and Thiery and Scherrer.
    Feature, "feature" {
        /// The mean of the last piece's lowest and highest row.
        LandingHeight = "landing_height",
        /// The rows that the last piece cleared, times its cells in the rows that it filled.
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
        /// The holes that are higher than the next two columns on one side.
        Overhangs = "overhangs",
        /// The filled cells over each column's highest hole, up to four in a column.
        Cover = "cover",
        /// Changes between filled and empty along the rows of the stack.
        StackTransitions = "stack_transitions",
        /// The differences between the heights of neighbours, if the first of the lowest columns
        /// were not there.
        BumpinessWithoutWell = "bumpiness_without_well",
        /// What each of the differences of [`Feature::BumpinessWithoutWell`] has beyond two rows.
        Cliffs = "cliffs",
        /// The rows that lack only one cell, which is open to the sky, up to four.
        Well = "well",
        /// 1 if [`Feature::Well`] is four.
        WellReady = "well_ready",
        /// The filled cells of the last column, which the classic games leave open.
        RightColumn = "right_column",
        /// The height of the stack, with up to 100 rows of the garbage that waits, unless that is cheese.
        Height = "height",
        /// The rows of [`Feature::Height`] that are more than half way to the spawn.
        High = "high",
        /// The rows of [`Feature::Height`] that are more than three quarters of the way, squared.
        Critical = "critical",
        /// The rows of the middle columns that are more than half way to the spawn.
        HighCentre = "high_centre",
        /// 1 if a middle column reaches the row of the spawn.
        CentreAtSpawn = "centre_at_spawn",
        /// 1 if there is a slot for a T-spin double.
        Slot = "slot",
        /// 1 if there is a slot for a T-spin double whose lower row is ready.
        SlotSingle = "slot_single",
        /// 1 if there is a slot for a T-spin double with both its rows ready.
        SlotDouble = "slot_double",
        /// 1 if there is a slot for a T-spin triple with two rows ready, or 2 with three.
        SlotTriple = "slot_triple",
        /// The rows by which the stack, on either side, nears the height that a tapped piece can pass.
        Overreach = "overreach",
        /// The depth of the columns behind a stack that a tapped piece cannot pass.
        CutOff = "cut_off",
        /// 1 if a T is in hold, or is in play and can go into an empty hold.
        HeldT = "held_t",
        /// 1 if an I is in hold, or is in play and can go into an empty hold.
        HeldI = "held_i",
        /// 1 if a back-to-back chain is alive.
        BackToBack = "back_to_back",
        /// The length of the back-to-back chain, up to ten.
        Chain = "chain",
        /// The clears of the combo, up to ten.
        Combo = "combo",
        /// The rows of attack of the moves since the search's first position. In this sum and in all
        /// those below, each move counts a little less than the one before.
        Attack = "attack",
        /// The moves' points, in quarters of what four rows at once earned at the first position.
        Points = "points",
        /// The rows of garbage that the moves let in.
        Garbage = "garbage",
        /// The moves that cleared four rows, or cleared with a spin.
        Difficult = "difficult",
        /// The rows that the moves cleared in any other way.
        Burn = "burn",
        /// The moves' perfect clears.
        PerfectClear = "perfect_clear",
        /// The moves that played a T and cleared nothing with a spin.
        WastedT = "wasted_t",
        /// The rows of garbage that the moves cleared. Under rules that do not tell garbage from other
        /// rows, every row counts.
        Dug = "dug",
    }
}

impl Feature {
    /// Whether it measures the stack, and so is one of those that a [`Meter`] works out.
    #[inline]
    pub(crate) fn is_of_shape(self) -> bool {
        (Self::RowTransitions..=Self::CutOff).contains(&self)
    }
}
