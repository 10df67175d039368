//! The features of many positions.

use std::ops::Range;

use super::Positions;
use super::part::Part;
use super::stem::{MOST_ROWS, Stem};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::features::{Block, Feature, LANES, Meter};
use crate::geometry::Shape;
use crate::rules::Rules;

impl Positions {
    /// Writes into `table` a row of the `wanted` features for each position.
    pub fn write_features(
        &self,
        wanted: &[Feature],
        table: &mut [f32],
        cancel: &mut Cancel<'_>,
    ) -> Result<()> {
        self.write(table, cancel, |part, table| self.measure(part, wanted, table, &mut []))
    }

    /// Writes into `table` a row of the columns' heights for each position.
    pub fn write_heights(&self, table: &mut [u8], cancel: &mut Cancel<'_>) -> Result<()> {
        self.write(table, cancel, |part, table| self.measure(part, &[], &mut [], table))
    }

    /// Writes the `wanted` features of one of its parts, and the `heights` unless those are empty.
    pub(crate) fn measure(
        &self,
        part: &Part,
        wanted: &[Feature],
        mut table: &mut [f32],
        mut heights: &mut [u8],
    ) {
        let (rules, size) = (&*self.rules, wanted.len());
        let (mut meter, mut block) = (Meter::new(rules, self.clearances), Block::new());
        let needs_boards = !heights.is_empty() || wanted.iter().any(|one| one.is_of_shape());
        let of_stems = |&feature: &Feature| -> Vec<_> {
            // A piece has a landing height only if its stem has a parent.
            let value = |stem: &Stem| match feature {
                Feature::LandingHeight => Some(stem.descent.is_some().into()),
                _ => stem.feature(feature),
            };
            part.stems.iter().map_while(value).collect()
        };
        let middle = |shape: Shape| 0.5 * f32::from(2 * shape.bottom + shape.height - 1);
        let middles: Vec<_> = rules.kinds().map(|(_, kind)| kind.shapes.map(middle)).collect();
        let (of_stems, mut columns): (Vec<_>, _) =
            (wanted.iter().map(of_stems).collect(), vec![[0.0; LANES]; size]);
        for range in part.blocks() {
            if needs_boards {
                part.load(rules, range.clone(), &mut block, &mut meter);
            }
            if let Some(heights) = heights.split_off_mut(..range.len() * rules.width()) {
                meter.write_heights(heights);
            }
            for ((values, &feature), of_stems) in columns.iter_mut().zip(wanted).zip(&of_stems) {
                if feature.is_of_shape() {
                    *values = [0.0; LANES];
                    meter.add(&[(feature, 1.0)], values);
                    continue;
                }
                let stems = &part.stem_of[range.clone()];
                values.iter_mut().zip(stems).for_each(|(to, &stem)| *to = of_stems[stem as usize]);
                if feature == Feature::LandingHeight {
                    for (value, piece) in values.iter_mut().zip(&part.pieces[range.clone()]) {
                        *value *= (f32::from(piece.y)
                            + middles[piece.kind.index()][piece.rotation as usize])
                            .max(0.0);
                    }
                }
            }
            transpose(&columns, table.split_off_mut(..range.len() * size).expect("each has a row"));
        }
    }
}

/// Fills each row of `table` with one lane of all the `columns`.
fn transpose(columns: &[[f32; LANES]], table: &mut [f32]) {
    let (fours, rest) = columns.as_chunks::<4>();
    for (lane, row) in (0..LANES).zip(table.chunks_exact_mut(columns.len().max(1))) {
        let (own_fours, own_rest) = row.as_chunks_mut::<4>();
        for (to, [a, b, c, d]) in own_fours.iter_mut().zip(fours) {
            *to = [a[lane], b[lane], c[lane], d[lane]];
        }
        own_rest.iter_mut().zip(rest).for_each(|(to, column)| *to = column[lane]);
    }
}

impl Part {
    /// Adds to the `values` of its positions each of some `features` of the shape, times its weight.
    pub fn weigh(
        &self,
        rules: &Rules,
        meter: &mut Meter,
        features: &[(Feature, f32)],
        values: &mut Vec<f32>,
    ) {
        values.resize(self.len().next_multiple_of(LANES), 0.0);
        let mut block = Block::new();
        for (range, sums) in self.blocks().zip(values.as_chunks_mut().0) {
            self.load(rules, range, &mut block, meter);
            meter.add(features, sums);
        }
        values.truncate(self.len());
    }

    fn blocks(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.len()).step_by(LANES).map(|start| start..self.len().min(start + LANES))
    }

    /// Gives `meter` the boards of the positions in `range`.
    fn load<'a>(
        &'a self,
        rules: &Rules,
        range: Range<usize>,
        block: &mut Block<'a>,
        meter: &mut Meter,
    ) {
        block.clear();
        for (stem, run) in self.runs(range.clone()) {
            let (position, lanes) =
                (&stem.position, run.start - range.start..run.end - range.start);
            let rising = if rules.has_cheese() { 0 } else { position.status.incoming };
            block.put(lanes.clone(), &position.grid, rising.min(MOST_ROWS) as u8);
            if let (true, Some(descent)) = (stem.is_open, &stem.descent) {
                let shapes = &rules.definition(self.pieces[run.start].kind).shapes;
                block.add(lanes.start, &self.pieces[run], shapes, descent.lift);
            }
        }
        meter.load(block);
    }
}
