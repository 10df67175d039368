//! The usual kick tables as constants, on which the kernels are several times faster.
//!
//! They are only a short cut: a kind uses one if the tests of its own rules turn out to equal it.
//! A step is the move of the piece's corner that one test makes.

use super::systems::{QuarterKicks, SRS, SRS_I, SRS_PLUS_I, TETRIO_HALF};
use crate::geometry::Offset;

/// The only test whose grade may be other than plain.
pub(crate) const SPECIAL_TEST: usize = 4;

/// The corner of each state from the centre of its box: for J, L, S, T and Z, and for I.
const CORNERS: [Offset; 4] = [(-1, 0), (0, -1), (-1, -1), (-1, -1)];
const I_CORNERS: [Offset; 4] = [(-1, 1), (1, -1), (-1, 0), (0, -1)];

/// For each table and the state arrived in: the steps of a clockwise and a counter-clockwise turn.
pub(crate) const QUARTERS: [[[[Offset; 5]; 2]; 4]; 3] =
    [quarters(&SRS, CORNERS), quarters(&SRS_I, I_CORNERS), quarters(&SRS_PLUS_I, I_CORNERS)];

/// For the state arrived in: the steps of a 180° turn.
pub(crate) const HALVES: [[Offset; 6]; 4] = [half(0), half(1), half(2), half(3)];

const fn quarters(kicks: &QuarterKicks, corners: [Offset; 4]) -> [[[Offset; 5]; 2]; 4] {
    let mut table = [[[(0, 0); 5]; 2]; 4];
    let mut to = 0;
    while to < 4 {
        let (before, after) = ((to + 3) % 4, (to + 1) % 4);
        table[to] = [
            steps(&kicks[before][0], corners[before], corners[to]),
            steps(&kicks[after][1], corners[after], corners[to]),
        ];
        to += 1;
    }
    table
}

const fn half(to: usize) -> [Offset; 6] {
    steps(&TETRIO_HALF[to ^ 2], CORNERS[to ^ 2], CORNERS[to])
}

/// The steps at (0, 0) and then at each of `kicks`.
const fn steps<const N: usize>(kicks: &[Offset], from: Offset, to: Offset) -> [Offset; N] {
    let mut steps = [(to.0 - from.0, to.1 - from.1); N];
    let mut index = 1;
    while index < N {
        steps[index] = (steps[0].0 + kicks[index - 1].0, steps[0].1 + kicks[index - 1].1);
        index += 1;
    }
    steps
}

#[cfg(test)]
mod tests {
    use crate::Rules;

    #[test]
    fn the_modern_presets_run_on_constants() {
        for (preset, i_table, halves) in [("guideline", 1, false), ("tetrio", 2, true)] {
            let rules = Rules::preset(preset).unwrap();
            let common = |name| {
                let tables = rules.tables(rules.kind_named(name).unwrap());
                (tables.common_quarters, tables.common_halves)
            };
            assert_eq!(["J", "L", "S", "T", "Z"].map(common), [(Some(0), halves); 5]);
            assert_eq!(common("I"), (Some(i_table), false));
        }
    }
}
