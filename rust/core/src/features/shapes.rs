//! How each feature of a stack's shape is counted.

use super::Feature;
use super::meter::Scale;
use super::stacks::{Stacks, WALL};
use super::word::{LANES, Lanes, Word};

/// The rows under a clearance from which a stack counts as near it.
const MARGIN: u64 = 3;

impl<W: Word> Stacks<W> {
    /// One `feature` of each board. It must be [of the shape](Feature::is_of_shape).
    #[inline(always)]
    pub(super) fn count(&mut self, feature: Feature, scale: &Scale) -> Lanes<W> {
        use Feature::*;
        let is_of_slots = matches!(feature, Slot | SlotSingle | SlotDouble | SlotTriple);
        if is_of_slots {
            self.find_slots();
        }
        if is_of_slots || matches!(feature, Well | WellReady) {
            self.find_gaps();
        }
        let (mut sum, mut any) = ([W::ZERO; LANES], [W::ZERO; LANES]);
        let (Self { heights, stack, .. }, columns) = (&*self, self.inside());
        let (with_spans, steps) =
            (columns.iter().zip(&self.spans[WALL..]), heights.iter().zip(&heights[1..]));
        let (spawn, four) = (scale.spawn_row, W::of(4));
        match feature {
            RowTransitions | StackTransitions => {
                for pair in self.columns[WALL - 1..][..columns.len() + 2].windows(2) {
                    each!(sum[n] += ((pair[0][n] ^ pair[1][n]) & stack[n]).ones());
                }
                if feature == RowTransitions {
                    // Each empty row that a player sees has a change at either wall.
                    each!(sum[n] += W::of(scale.visible_rows).beyond(stack[n].ones()) << 1);
                }
            }
            ColumnTransitions => {
                for own in columns {
                    each!(sum[n] += ((own[n] ^ (own[n] << 1 | W::ONE)) & W::of(scale.rows)).ones());
                }
            }
            Holes => {
                for (own, span) in with_spans {
                    each!(sum[n] += (span[n] ^ own[n]).ones());
                }
            }
            Wells => {
                for (near, _) in self.with_neighbours() {
                    each!(any[n] = near[1][n] & !near[2][n] & near[3][n]);
                    while has_any(&any) {
                        each!(sum[n] += any[n].ones());
                        each!(any[n] = any[n] & any[n] >> 1);
                    }
                }
            }
            DeepWells => {
                for (near, _) in self.with_neighbours() {
                    each!(any[n] = near[1][n] & !near[2][n] & near[3][n]);
                    while has_any(&any) {
                        each!(sum[n] += take_well(near[2][n], &mut any[n]));
                    }
                }
            }
            HoleDepth => {
                for (own, span) in with_spans {
                    each!(any[n] = span[n] ^ own[n]);
                    while has_any(&any) {
                        each!(sum[n] += (own[n] & !(any[n] ^ any[n].minus(W::ONE))).ones());
                        each!(any[n] = any[n] & any[n].minus(W::ONE));
                    }
                }
            }
            RowsWithHoles => {
                for (own, span) in with_spans {
                    each!(any[n] = any[n] | (span[n] ^ own[n]));
                }
                each!(sum[n] = any[n].ones());
            }
            CellsOverHoles => {
                for own in columns {
                    each!(sum[n] += (own[n] & own[n].plus(W::ONE)).ones());
                }
            }
            Overhangs => {
                for (near, spans) in self.with_neighbours() {
                    each!(any[n] = (spans[0][n] | spans[1][n]) & (spans[3][n] | spans[4][n]));
                    each!(sum[n] += ((spans[2][n] ^ near[2][n]) & !any[n]).ones());
                }
            }
            Cover => {
                for (own, span) in with_spans {
                    each!(sum[n] += cover(span[n] ^ own[n], span[n]));
                }
            }
            Bumpiness => {
                for (left, right) in steps {
                    each!(sum[n] += left[n].distance(right[n]));
                }
            }
            Diversity => {
                for (left, right) in steps {
                    each!(any[n] = any[n] | step_bit(left[n], right[n]));
                }
                each!(sum[n] = (any[n] & W::of(0b11111)).ones());
            }
            BumpinessWithoutWell | Cliffs => {
                sum = self.steps_without_well(W::of(if feature == Cliffs { 2 } else { 0 }));
            }
            TotalHeight => {
                for height in heights {
                    each!(sum[n] += height[n]);
                }
            }
            MaxHeight => each!(sum[n] = stack[n].ones()),
            Height | High | Critical => {
                let free = W::of(match feature {
                    High => spawn / 2,
                    Critical => 3 * spawn / 4,
                    _ => 0,
                });
                each!(sum[n] = stack[n].ones().plus(W::of(self.incoming[n].into())).beyond(free));
                if feature == Critical {
                    each!(sum[n] = sum[n] * sum[n]);
                }
            }
            HighCentre | CentreAtSpawn => {
                let first = (heights.len() - 4) / 2;
                for height in &heights[first..heights.len() - first] {
                    each!(any[n] = any[n].max(height[n]));
                }
                match feature {
                    HighCentre => each!(sum[n] = any[n].beyond(W::of(spawn / 2))),
                    _ => each!(sum[n] = any[n].beyond(W::of(spawn)).any()),
                }
            }
            RightColumn => each!(sum[n] = columns[columns.len() - 1][n].ones()),
            Well | WellReady => {
                let [wide, ..] = self.gaps.as_ref().expect("they have been found");
                for (_, span) in with_spans {
                    each!(any[n] = any[n] | !span[n]);
                }
                each!(sum[n] = (any[n] & !wide[n]).ones().min(four));
                if feature == WellReady {
                    each!(sum[n] = sum[n] >> 2);
                }
            }
            Slot | SlotSingle | SlotDouble | SlotTriple => sum = self.ready_slots(feature),
            Overreach | CutOff => {
                if let Some(clearances) = &scale.clearances {
                    sum = self.out_of_reach(clearances)[usize::from(feature == CutOff)];
                }
            }
            _ => unreachable!("{feature:?} is not of the shape"),
        }
        sum
    }

    /// What the steps in height have beyond `free` rows, if the first lowest column were not there.
    #[inline(always)]
    fn steps_without_well(&self, free: W) -> Lanes<W> {
        let (heights, mut sum) = (&self.heights, [W::ZERO; LANES]);
        // Once the well has been passed, `lowest` is a height that no column has.
        let (mut lowest, mut last) = (heights[0], heights[0]);
        for height in heights {
            each!(lowest[n] = lowest[n].min(height[n]));
        }
        each!(last[n] = last[n].same(lowest[n]).pick(heights[1][n], last[n]));
        for height in heights {
            let (mut is_well, before) = ([W::ZERO; LANES], last);
            each!(is_well[n] = height[n].same(lowest[n]));
            each!(last[n] = is_well[n].pick(last[n], height[n]));
            each!(lowest[n] = lowest[n] | is_well[n]);
            each!(sum[n] += last[n].distance(before[n]).beyond(free));
        }
        sum
    }

    /// One of the features of T-slots, once the slots and the gaps have been found.
    #[inline(always)]
    fn ready_slots(&self, feature: Feature) -> Lanes<W> {
        let (Some([doubles, triples]), Some([two, three, four])) = (&self.slots, &self.gaps) else {
            unreachable!("they have been found")
        };
        let mut rows = if feature == Feature::SlotTriple { *triples } else { *doubles };
        if feature != Feature::Slot {
            each!(rows[n] = rows[n] & !two[n] << 1);
        }
        match feature {
            Feature::SlotDouble => each!(rows[n] = (rows[n] & !four[n]).any()),
            Feature::SlotTriple => {
                each!(rows[n] = rows[n] & !three[n]);
                each!(rows[n] = rows[n].any().plus((rows[n] & !two[n] >> 1).any()));
            }
            _ => each!(rows[n] = rows[n].any()),
        }
        rows
    }

    /// [`Feature::Overreach`] and [`Feature::CutOff`], for pieces that can pass these heights.
    #[inline(always)]
    fn out_of_reach(&self, clearances: &[u8]) -> [Lanes<W>; 2] {
        let (width, margin) = (self.heights.len(), W::of(MARGIN));
        let (mut overreach, mut depth) = ([W::ZERO; LANES], [W::ZERO; LANES]);
        for (way, count) in [(-1, width / 2), (1, width - 1 - width / 2)] {
            let (mut excess, mut peak) = ([W::ZERO; LANES], [W::ZERO; LANES]);
            for step in 0..=count as isize {
                let x = (width / 2).wrapping_add_signed(way * step);
                let (height, clearance) = (&self.heights[x], W::of(clearances[x].into()));
                each!(peak[n] = peak[n].max(height[n]));
                each!(depth[n] += peak[n].minus(height[n]) * excess[n].beyond(margin).any());
                each!(excess[n] = excess[n].max(height[n].plus(margin).beyond(clearance)));
            }
            each!(overreach[n] += excess[n]);
        }
        [overreach, depth]
    }
}

/// A column's share in [`Feature::Cover`], given its `holes` and its `span`.
#[inline(always)]
fn cover<W: Word>(holes: W, span: W) -> W {
    // The highest hole is under n cells or more if it is within the span that is n rows lower.
    let is_under = |cells: u32| W::of((holes <= span >> cells).into());
    holes.any() * W::ONE.plus(is_under(2)).plus(is_under(3)).plus(is_under(4))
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
