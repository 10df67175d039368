//! A small neural network whose inputs are facts that either hold or do not.
//!
//! Its large sums are of whole numbers, and the rest are made in one order, so every CPU gets the same
//! value.

use std::array::from_fn;

use super::facts::{FACTS, MOST_FACTS};

/// The sizes of the two hidden layers.
const FIRST: usize = 64;
const SECOND: usize = 16;

/// The length of a network's file. It has, for each fact, a signed byte for each unit of the first
/// layer. Then come little-endian 32-bit floats: the weights from each of those units to the second
/// layer, that layer's biases, its weights to the value, and the value's bias.
pub(super) const BYTES: usize = FACTS * FIRST + 4 * ((FIRST + 2) * SECOND + 1);

/// The largest weight between the layers. No sum of those can then overflow.
const MOST_STEPS: f32 = (i32::MAX as usize / (FIRST * MOST_FACTS * 128)) as f32;

/// What the facts that hold have added to the first layer.
pub(super) type Sums = [i16; FIRST];

pub(super) struct Network<'a> {
    facts: &'a [[u8; FIRST]; FACTS],
    /// For each unit of the second layer, its weights from the first as multiples of `step`.
    between: [[i16; FIRST]; SECOND],
    step: f32,
    biases: [f32; SECOND],
    last: [f32; SECOND],
    bias: f32,
}

impl<'a> Network<'a> {
    /// The network in a `file`, if that has the right length.
    pub fn new(file: &'a [u8]) -> Option<Self> {
        let (facts, rest) = (file.len() == BYTES).then(|| file.split_at(FACTS * FIRST))?;
        let float = |index: usize| f32::from_le_bytes(rest.as_chunks().0[index]);
        let row = |row: usize| from_fn(|unit| float(row * SECOND + unit));
        let largest =
            (0..FIRST * SECOND).fold(f32::MIN_POSITIVE, |most, n| most.max(float(n).abs()));
        let step = largest / MOST_STEPS;
        Some(Self {
            facts: facts.as_chunks().0.first_chunk()?,
            between: from_fn(|to| from_fn(|from| (float(from * SECOND + to) / step) as i16)),
            step,
            biases: row(FIRST),
            last: row(FIRST + 1),
            bias: float((FIRST + 2) * SECOND),
        })
    }

    #[inline(always)]
    pub fn add(&self, fact: usize, sums: &mut Sums) {
        let weights = &self.facts[fact];
        for unit in 0..FIRST {
            sums[unit] += i16::from(weights[unit] as i8);
        }
    }

    #[inline(always)]
    pub fn value(&self, sums: &Sums) -> f32 {
        let (mut first, mut second) = (*sums, [0; SECOND]);
        for unit in &mut first {
            *unit = (*unit).max(0);
        }
        for (sum, weights) in second.iter_mut().zip(&self.between) {
            for unit in 0..FIRST {
                *sum += i32::from(first[unit]) * i32::from(weights[unit]);
            }
        }
        let mut value = self.bias;
        for (unit, sum) in second.into_iter().enumerate() {
            let sum = sum as f32 * self.step + self.biases[unit];
            value += if sum > 0.0 { sum } else { 0.0 } * self.last[unit];
        }
        value
    }
}
