//! The value of a stack's shape, for many boards at once.
//!
//! Each loop over the lanes is plain arithmetic with no branch, which the compiler turns into vector
//! instructions. Keep it so: one call or early exit in such a loop makes the bot several times slower.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::node::{Context, LOSS};
use crate::board::{Grid, MAX_WIDTH};
use crate::geometry::{Shape, low_bits};

pub(super) const LANES: usize = 16;

/// The columns of wall on each side.
const WALL: usize = 2;

/// A column, with row 0 in its lowest bit.
pub(super) trait Word:
    Copy
    + PartialEq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const NONE: Self;
    fn of(word: u64) -> Self;
    fn count(self) -> i32;
    /// The number of rows up to the highest set one.
    fn height(self) -> i32;
    /// The rows up to the highest set one, as bits.
    fn span(self) -> Self;
    /// The rows from the lowest set one up.
    fn upward(self) -> Self;
}

macro_rules! words {
    ($($type:ty)+) => {$(
        impl Word for $type {
            const NONE: Self = 0;

            #[inline(always)]
            fn of(word: u64) -> Self {
                word as Self
            }

            #[inline(always)]
            fn count(self) -> i32 {
                self.count_ones() as i32
            }

            #[inline(always)]
            fn height(self) -> i32 {
                (Self::BITS - self.leading_zeros()) as i32
            }

            #[inline(always)]
            fn span(self) -> Self {
                Self::MAX.unbounded_shr(self.leading_zeros())
            }

            #[inline(always)]
            fn upward(self) -> Self {
                self | self.wrapping_neg()
            }
        }
    )+};
}
words!(u32 u64);

/// One board in each lane, between walls.
#[repr(align(64))]
pub(super) struct Block<W> {
    columns: [[W; LANES]; MAX_WIDTH + 2 * WALL],
    /// For each column, the rows up to its highest cell.
    spans: [[W; LANES]; MAX_WIDTH + 2 * WALL],
    width: usize,
}

/// Runs `body` for each lane.
macro_rules! each {
    ($lane:ident, $body:block) => {
        for $lane in 0..LANES $body
    };
}

impl<W: Word> Block<W> {
    pub fn new(width: usize) -> Self {
        let walls = [[!W::NONE; LANES]; MAX_WIDTH + 2 * WALL];
        Self { columns: walls, spans: walls, width: width.min(MAX_WIDTH) }
    }

    /// Puts `grid` in every lane.
    #[inline(always)]
    pub fn fill(&mut self, grid: &Grid) {
        for (lanes, &column) in self.columns[WALL..].iter_mut().zip(grid.columns()) {
            *lanes = [W::of(column); LANES];
        }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, grid: &Grid) {
        for (lanes, &column) in self.columns[WALL..].iter_mut().zip(grid.columns()) {
            lanes[lane] = W::of(column);
        }
    }

    /// Adds a piece, centred on (x, y), to the board in one lane.
    #[inline(always)]
    pub fn add(&mut self, lane: usize, shape: Shape, x: i8, y: i8) {
        let (left, bottom) = ((x + shape.left) as usize, y + shape.bottom);
        for (index, lanes) in
            self.columns[WALL + left..][..shape.width as usize].iter_mut().enumerate()
        {
            lanes[lane] = lanes[lane] | W::of(shape.column(index) << bottom);
        }
    }

    /// The full rows of each lane, above the lowest `unknown_rows`.
    #[inline(always)]
    pub fn full_rows(&self, unknown_rows: u32) -> [W; LANES] {
        let mut full = [W::of(!low_bits(unknown_rows)); LANES];
        for column in &self.columns[WALL..][..self.width] {
            each!(i, { full[i] = full[i] & column[i] });
        }
        full
    }

    /// Adds each lane's value to `values`. Each has some rows of garbage `incoming`.
    #[inline(always)]
    pub fn appraise(
        &mut self,
        context: &Context<'_>,
        incoming: &[i32; LANES],
        values: &mut [f32; LANES],
    ) {
        let (weights, inside) = (context.weights, WALL..WALL + self.width.min(MAX_WIDTH));
        // `gaps[n]` has the rows with more than n empty cells.
        let (mut gaps, mut stack, mut centre) =
            ([[W::NONE; LANES]; 4], [W::NONE; LANES], [W::NONE; LANES]);
        let (mut lowest, mut well_x) = ([i32::MAX; LANES], [0; LANES]);
        for x in inside.clone() {
            let is_central =
                W::of(if (2 * (x - WALL) + 1).abs_diff(self.width) <= 4 { u64::MAX } else { 0 });
            each!(i, {
                let (column, height) = (self.columns[x][i], self.columns[x][i].height());
                self.spans[x][i] = column.span();
                gaps[3][i] = gaps[3][i] | gaps[2][i] & !column;
                gaps[2][i] = gaps[2][i] | gaps[1][i] & !column;
                gaps[1][i] = gaps[1][i] | gaps[0][i] & !column;
                gaps[0][i] = gaps[0][i] | !column;
                (stack[i], centre[i]) = (stack[i] | column, centre[i] | column & is_central);
                well_x[i] = if height < lowest[i] { x as i32 } else { well_x[i] };
                lowest[i] = lowest[i].min(height);
            });
        }

        let [mut holes, mut overhangs, mut cover, mut depth, mut across, mut bumps, mut cliffs] =
            [[0; LANES]; 7];
        let (mut holed, mut open, mut last) = ([W::NONE; LANES], [W::NONE; LANES], [-1; LANES]);
        for x in inside.clone() {
            let (columns, spans) = (&self.columns[x - 2..=x + 2], &self.spans[x - 2..=x + 2]);
            each!(i, {
                let (column, height) = (columns[2][i], columns[2][i].height());
                let covered = spans[2][i] & !column;
                let from_a_side = !(spans[0][i] | spans[1][i]) | !(spans[3][i] | spans[4][i]);
                holes[i] += covered.count();
                overhangs[i] += (covered & from_a_side).count();
                cover[i] += if covered == W::NONE { 0 } else { (height - covered.height()).min(4) };
                depth[i] += (column & covered.upward()).count();
                across[i] += ((column ^ columns[1][i]) & stack[i].span()).count();
                (holed[i], open[i]) = (holed[i] | covered, open[i] | !spans[2][i]);
                let is_well = well_x[i] == x as i32;
                let step = if is_well | (last[i] < 0) { 0 } else { (height - last[i]).abs() };
                (bumps[i], cliffs[i]) = (bumps[i] + step, cliffs[i] + (step - 2).max(0));
                last[i] = if is_well { last[i] } else { height };
            });
        }

        let ceiling = context.rules.options().spawn_row.get() as i32;
        each!(i, {
            let (height, middle) = (stack[i].height() + incoming[i], centre[i].height());
            let wall = (!self.columns[inside.end - 1][i] & stack[i].span()).count();
            let critical = (height - 3 * ceiling / 4).max(0);
            values[i] += weights.holes * holes[i] as f32
                + weights.overhangs * overhangs[i] as f32
                + weights.rows_with_holes * holed[i].count() as f32
                + weights.cover * cover[i] as f32
                + weights.hole_depth * depth[i] as f32
                + weights.row_transitions * (across[i] + wall) as f32
                + weights.bumpiness * bumps[i] as f32
                + weights.cliffs * cliffs[i] as f32
                + weights.well * (open[i] & !gaps[1][i]).count().min(4) as f32
                + weights.well_ready * f32::from((open[i] & !gaps[1][i]).count() >= 4)
                + weights.right_column * (stack[i].height() - wall) as f32
                + weights.height * height as f32
                + weights.high * (height - ceiling / 2).max(0) as f32
                + weights.critical * (critical * critical) as f32
                + weights.high_centre * (middle - ceiling / 2).max(0) as f32
                + if middle > ceiling { LOSS / 10.0 } else { 0.0 };
        });
        if let Some((_, clearances)) = &context.pace {
            self.appraise_reach(context, clearances, values);
        }
        if context.t.is_some() {
            self.appraise_slots(context, &gaps, values);
        }
    }

    /// Adds the cost of standing in the way of later pieces, which can pass these heights.
    #[inline(always)]
    fn appraise_reach(
        &self,
        context: &Context<'_>,
        clearances: &[i32; MAX_WIDTH],
        values: &mut [f32; LANES],
    ) {
        /// The rows under a clearance from which a stack counts as near it.
        const MARGIN: i32 = 3;
        let (weights, middle) = (context.weights, self.width / 2);
        for (way, count) in [(-1, middle), (1, self.width - 1 - middle)] {
            let (mut excess, mut peak, mut depth) = ([-MARGIN; LANES], [0; LANES], [0; LANES]);
            for step in 0..=count as isize {
                let x = middle.wrapping_add_signed(way * step) % MAX_WIDTH;
                each!(i, {
                    let height = self.columns[WALL + x][i].height();
                    depth[i] += if excess[i] > 0 { (peak[i] - height).max(0) } else { 0 };
                    (excess[i], peak[i]) =
                        (excess[i].max(height - clearances[x]), peak[i].max(height));
                });
            }
            each!(i, {
                values[i] += weights.overreach * (excess[i] + MARGIN) as f32
                    + weights.cut_off * depth[i] as f32;
            });
        }
    }

    /// Adds the value of the T-spins that are set up.
    #[inline(always)]
    fn appraise_slots(
        &self,
        context: &Context<'_>,
        gaps: &[[W; LANES]; 4],
        values: &mut [f32; LANES],
    ) {
        // The slots for doubles and for triples, each as the rows in which a T's middle would be.
        let (mut doubles, mut triples) = ([W::NONE; LANES], [W::NONE; LANES]);
        for x in WALL..WALL + self.width.min(MAX_WIDTH) {
            let (columns, spans) = (&self.columns[x - 2..=x + 2], &self.spans[x - 2..=x + 2]);
            each!(i, {
                let (left, column, right) = (columns[1][i], columns[2][i], columns[3][i]);
                // In a double, the T points down into a notch, under a roof on one side and the sky
                // on the other.
                let notch = !(left | right) & (left & right & !spans[2][i]) << 1;
                doubles[i] =
                    doubles[i] | notch & (left >> 1 & !spans[3][i] | right >> 1 & !spans[1][i]);
                // In a triple, the T stands against a wall, under a roof, and is kicked in from a
                // ledge beside it.
                let shaft = !(column << 1 | column | column >> 1 | column >> 2) & column >> 3;
                let to_right = right << 1
                    & !right
                    & right >> 1
                    & !((spans[3][i] | spans[4][i]) >> 2)
                    & left >> 1
                    & left >> 2;
                let to_left = left << 1
                    & !left
                    & left >> 1
                    & !((spans[1][i] | spans[0][i]) >> 2)
                    & right >> 1
                    & right >> 2;
                triples[i] = triples[i] | shaft & (to_right | to_left);
            });
        }
        let weights = context.weights;
        each!(i, {
            let (one, two, three) = (!gaps[1][i], !gaps[2][i], !gaps[3][i]);
            let has = |rows: W| f32::from(rows != W::NONE);
            let (single, triple) = (doubles[i] & one << 1, triples[i] & one << 1 & two);
            values[i] += weights.slot * has(doubles[i])
                + weights.slot_single * has(single)
                + weights.slot_double * has(single & three)
                + weights.slot_triple * (has(triple) + has(triple & one >> 1));
        });
    }
}
