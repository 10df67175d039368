//! The features of many positions.

use std::ops::Range;

use super::Positions;
use super::part::Part;
use super::stem::MOST_ROWS;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::features::{Block, Feature, LANES, Meter};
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
        for range in part.blocks() {
            if needs_boards {
                part.load(rules, range.clone(), &mut block, &mut meter);
            }
            if let Some(heights) = heights.split_off_mut(..range.len() * rules.width()) {
                meter.write_heights(heights);
            }
            let table = table.split_off_mut(..range.len() * size).expect("each has a row");
            for (column, &feature) in wanted.iter().enumerate() {
                let mut values = [0.0; LANES];
                match feature.is_of_shape() {
                    true => meter.add(&[(feature, 1.0)], &mut values),
                    false => part.write_feature(rules, feature, range.clone(), &mut values),
                }
                for (row, value) in table.chunks_exact_mut(size).zip(values) {
                    row[column] = value;
                }
            }
        }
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
            block.put(lanes.clone(), &position.grid, position.status.incoming.min(MOST_ROWS) as u8);
            if stem.is_open {
                let definition = rules.definition(self.pieces[run.start].kind);
                for (lane, &piece) in lanes.zip(&self.pieces[run]) {
                    let cells = stem.left_out(piece).unwrap_or(piece);
                    block.add(lane, cells, definition.shape(piece.rotation));
                }
            }
        }
        meter.load(block);
    }

    /// Writes a `feature` that is not of the shape, for the positions in `range`.
    fn write_feature(&self, rules: &Rules, feature: Feature, range: Range<usize>, out: &mut [f32]) {
        for (stem, run) in self.runs(range.clone()) {
            let values = &mut out[run.start - range.start..][..run.len()];
            if let Some(value) = stem.feature(feature) {
                values.fill(value);
            } else if stem.descent.is_some() {
                debug_assert_eq!(feature, Feature::LandingHeight);
                for (value, piece) in values.iter_mut().zip(&self.pieces[run]) {
                    let shape = piece.shape(rules);
                    let bottom = i32::from(piece.y + shape.bottom);
                    *value = 0.5 * (2 * bottom + i32::from(shape.height) - 1) as f32;
                }
            }
        }
    }
}
