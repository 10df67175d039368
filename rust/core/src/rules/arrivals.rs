//! A kind's turns, restated for the batch kernel: for each state, the turns that arrive in it.

use super::systems::{QuarterKicks, SRS, SRS_I, SRS_PLUS_I, TETRIO_HALF};
use super::tables::{State, Test};
use crate::geometry::Offset;

/// The most columns that the batch kernel takes.
pub(crate) const LANE_WIDTH: usize = 16;

/// One turn into a state.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub from: usize,
    pub tests: Vec<Test>,
    /// The same tests, as moves of the corner.
    pub steps: Vec<Offset>,
    /// Whether it is among the turns that the kernel has as constants.
    pub is_common: bool,
}

/// The batch kernel's tables for one kind. In a set of columns, bit `16 × state + x` is column `x`.
#[derive(Clone, Debug)]
pub(crate) struct Arrivals {
    pub entries: [Vec<Entry>; 4],
    /// The table of [`COMMON_QUARTERS`] that equals the kind's quarter turns.
    pub quarters: Option<usize>,
    /// Whether [`COMMON_HALVES`] equals its 180° turns.
    pub halves: bool,
    /// The greatest [`lift`] of its turns.
    pub lift: u32,
    /// For each column, those to which a shift or turn from it could lead.
    pub leads_to: [u64; 4 * LANE_WIDTH],
}

impl Arrivals {
    /// `None` if the board is too wide, or the tests span more rows than a shift can.
    pub(super) fn compile(states: &[State], width: usize) -> Option<Self> {
        let has = |to: usize, turns: usize, wanted: &[Offset]| {
            let mut routes = states.get((to + turns) % 4).into_iter().flat_map(|from| &from.routes);
            routes.any(|route| {
                route.to == to && route.tests.iter().map(Test::step).eq(wanted.iter().copied())
            })
        };
        let quarters = COMMON_QUARTERS.iter().position(|table| {
            (0..4).all(|to| has(to, 3, &table[to][0]) && has(to, 1, &table[to][1]))
        });
        let halves = (0..4).all(|to| has(to, 2, &COMMON_HALVES[to]));
        let mut arrivals = Self {
            entries: Default::default(),
            quarters,
            halves,
            lift: 0,
            leads_to: [0; 4 * LANE_WIDTH],
        };
        for (from, state) in states.iter().enumerate() {
            for route in &state.routes {
                let steps: Vec<_> = route.tests.iter().map(Test::step).collect();
                if width > LANE_WIDTH || lift(&steps) + depth(&steps) > 15 {
                    return None;
                }
                arrivals.lift = arrivals.lift.max(lift(&steps) as u32);
                steps.iter().for_each(|&(right, _)| arrivals.link(from, route.to, right));
                let is_common = if from ^ route.to == 2 { halves } else { quarters.is_some() };
                arrivals.entries[route.to].push(Entry {
                    from,
                    tests: route.tests.clone(),
                    steps,
                    is_common,
                });
            }
            arrivals.link(from, from, -1);
            arrivals.link(from, from, 1);
        }
        Some(arrivals)
    }

    fn link(&mut self, from: usize, to: usize, right: i8) {
        for x in 0..LANE_WIDTH {
            if let Some(end @ ..LANE_WIDTH) = x.checked_add_signed(right.into()) {
                self.leads_to[from * LANE_WIDTH + x] |= 1 << (to * LANE_WIDTH + end);
            }
        }
    }
}

/// The most rows above the end of a turn at which it began, or tried an earlier test.
#[inline(always)]
pub(crate) fn lift(steps: &[Offset]) -> i8 {
    let (mut highest, mut most) = (0, 0);
    for &(_, rise) in steps {
        highest = rise.max(highest);
        most = most.max(highest - rise);
    }
    most
}

/// The same, below it.
fn depth(steps: &[Offset]) -> i8 {
    lift(&steps.iter().map(|&(right, rise)| (right, -rise)).collect::<Vec<_>>())
}

// The kernel is several times faster on tests that are constants, so it has the usual tables built in.
// Rules use one only if their own tests turn out to equal it.

/// The corner of each state from the centre of its box: for J, L, S, T and Z, and for I.
const CORNERS: [Offset; 4] = [(-1, 0), (0, -1), (-1, -1), (-1, -1)];
const I_CORNERS: [Offset; 4] = [(-1, 1), (1, -1), (-1, 0), (0, -1)];

/// By the state arrived in: the steps of the clockwise and the counter-clockwise turn.
pub(crate) const COMMON_QUARTERS: [[[[Offset; 5]; 2]; 4]; 3] =
    [quarters(&SRS, CORNERS), quarters(&SRS_I, I_CORNERS), quarters(&SRS_PLUS_I, I_CORNERS)];

/// By the state arrived in.
pub(crate) const COMMON_HALVES: [[Offset; 6]; 4] = [half(0), half(1), half(2), half(3)];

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

/// The moves of the corner at (0, 0) and then at each of `kicks`.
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
            for (name, expected) in ["J", "L", "S", "T", "Z"]
                .map(|name| (name, (Some(0), halves)))
                .into_iter()
                .chain([("I", (Some(i_table), false))])
            {
                let tables = rules.tables(rules.kind_named(name).unwrap()).unwrap();
                let arrivals = tables.arrivals.as_ref().unwrap();
                assert_eq!((arrivals.quarters, arrivals.halves), expected, "{preset} {name}");
            }
        }
    }
}
