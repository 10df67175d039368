//! The usual pieces and kick tables as constants, on which the kernels are faster.
//!
//! They are only a short cut: a kind uses one if its own shapes and tests turn out to equal it.
//! A step is the move of the piece's corner that one test makes.

use super::pruning::{Kicks, Purpose};
use super::systems::{BASES, Base, QuarterKicks, SRS, SRS_I, SRS_PLUS_I, TETRIO_HALF};
use super::tables::source;
use crate::geometry::{Offset, Shape, Turn};

/// The only test whose grade may be other than plain.
pub(crate) const SPECIAL_TEST: usize = 4;

/// The most tests of one turn.
const TESTS: usize = 6;

/// A kind under SRS or SRS+, with TETR.IO's 180° turns.
pub(crate) struct Common {
    pub shapes: [Shape; 4],
    /// The number of different outlines.
    pub outlines: usize,
    /// The turns, indexed by the state arrived in and by [`Turn`].
    pub turns: [[CommonTurn; 3]; 4],
}

#[derive(Clone, Copy)]
pub(crate) struct CommonTurn {
    pub steps: [Offset; TESTS],
    pub count: usize,
    /// For each [`Purpose`], the [`Kicks::checks`] of each test.
    pub checks: [[Option<u16>; TESTS]; 2],
}

/// The index of the T in [`COMMON`].
pub(crate) const COMMON_T: usize = 0;

/// T, J, L, S and Z; and I under SRS and under SRS+.
pub(crate) const COMMON: [Common; 7] = {
    let [i, j, l, _, s, t, z, ..] = &BASES;
    [
        Common::new(t, &SRS, 5),
        Common::new(j, &SRS, 5),
        Common::new(l, &SRS, 5),
        Common::new(s, &SRS, 5),
        Common::new(z, &SRS, 5),
        Common::new(i, &SRS_I, 1),
        Common::new(i, &SRS_PLUS_I, 1),
    ]
};

impl Common {
    /// `base` with the kicks of `quarters`, and so many of TETR.IO's for 180° turns.
    const fn new(base: &Base, quarters: &QuarterKicks, half_kicks: usize) -> Self {
        let blank = CommonTurn { steps: [(0, 0); TESTS], count: 0, checks: [[None; TESTS]; 2] };
        let shapes = [shape(base, 0), shape(base, 1), shape(base, 2), shape(base, 3)];
        let (mut turns, mut index) = ([[blank; 3]; 4], 0);
        while index < 12 {
            let (to, turn) = (index / 3, Turn::ALL[index % 3]);
            let from = source(to, turn);
            let kicks: &[Offset] = match turn {
                Turn::Clockwise => &quarters[from][0],
                Turn::CounterClockwise => &quarters[from][1],
                Turn::Half => TETRIO_HALF[from].split_at(half_kicks).0,
            };
            turns[to][turn as usize].fill([shapes[from], shapes[to]], kicks);
            index += 1;
        }
        let outlines = if shapes[0].outline() == shapes[2].outline() { 2 } else { 4 };
        Self { shapes, outlines, turns }
    }
}

impl CommonTurn {
    /// Takes the tests at (0, 0) and then at each of `kicks`.
    const fn fill(&mut self, shapes @ [from, to]: [Shape; 2], kicks: &[Offset]) {
        while self.count <= kicks.len() {
            let index = self.count;
            let (x, y) = if index == 0 { (0, 0) } else { kicks[index - 1] };
            self.steps[index] = (x + to.left - from.left, y + to.bottom - from.bottom);
            let kicks = Kicks { shapes, steps: &self.steps };
            self.checks[Purpose::Reach as usize][index] = kicks.checks(index, Purpose::Reach);
            self.checks[Purpose::Exact as usize][index] = kicks.checks(index, Purpose::Exact);
            self.count += 1;
        }
    }
}

const fn shape(base: &Base, turns: u8) -> Shape {
    Shape::generate(base.cells, base.size, turns, 0).expect("the cells lie in their box")
}

#[cfg(test)]
mod tests {
    use crate::Rules;
    use crate::rules::tables::Halves;

    #[test]
    fn the_modern_presets_run_on_constants() {
        for (preset, i, halves) in [("guideline", 5, Halves::None), ("tetrio", 6, Halves::Common)] {
            let rules = Rules::preset(preset).unwrap();
            for (name, common) in [("T", 0), ("J", 1), ("L", 2), ("S", 3), ("Z", 4), ("I", i)] {
                let tables = rules.tables(rules.kind_named(name).unwrap());
                assert_eq!((tables.common, tables.halves), (Some(common), halves));
            }
        }
    }
}
