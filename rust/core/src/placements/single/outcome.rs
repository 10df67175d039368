//! Sorting the placements of a finished search on one board by spin.

use super::flood::Flood;
use crate::board::MAX_WIDTH;
use crate::geometry::bits;
use crate::placements::answer::{Answer, corner};
use crate::placements::judging::{Judge, SpinPlaces};
use crate::placements::turns::Around;
use crate::rules::common::COMMON_T;
use crate::rules::pruning::Purpose;
use crate::rules::tables::Halves;
use crate::rules::{Definition, Spin};
use crate::vector::Plane;

impl<P: Plane> Judge<P> for Flood<'_, P> {
    #[inline(always)]
    fn definition(&self) -> &Definition {
        self.definition
    }
}

impl<P: Plane> Flood<'_, P> {
    /// Gives `answer` the places to rest that have been reached, or to which the piece has `fallen`.
    #[inline(never)]
    pub fn answer(&self, fallen: &[P; 4], answer: &mut Answer<'_>) {
        P::enter(
            self.token,
            #[inline(always)]
            || {
                let Self { token, definition, base, reached: [a, b, c, d], .. } = *self;
                let all =
                    self.by_outline([a | fallen[0], b | fallen[1], c | fallen[2], d | fallen[3]]);
                let found = match definition.spins.immobile {
                    _ if self.needs_exact_turns() => self.by_last_move(fallen),
                    Spin::None => return answer.take_planes(token, definition, all, base),
                    spin => self.by_mobility(all, spin),
                };
                let [[a, b, c, d], [e, f, g, h], [i, j, k, l]] = found;
                answer.take_planes(token, definition, [a, b, c, d, e, f, g, h, i, j, k, l], base);
            },
        );
    }

    /// `all` the placements by spin, when those that are immobile earn this `spin`. Only a turn can
    /// have led to one of them.
    #[inline(always)]
    fn by_mobility(&self, mut all: [P; 4], spin: Spin) -> [[P; 4]; 3] {
        let (nothing, mut spun) = ([self.nothing(); 4], all);
        for outline in 0..4 {
            spun[outline] = self.immobile(outline, all[outline]);
            all[outline] = all[outline] & !spun[outline];
        }
        if spin == Spin::Mini { [all, spun, nothing] } else { [all, nothing, spun] }
    }

    /// The placements by spin, from the ends of every move.
    #[inline(always)]
    fn by_last_move(&self, fallen: &[P; 4]) -> [[P; 4]; 3] {
        let mut places = [self.places(0), self.places(1), self.places(2), self.places(3)];
        if self.definition.spins.corners.as_ref().is_some_and(|corners| corners.no_triples) {
            for (state, places) in places.iter_mut().enumerate() {
                *places = places.without(self.triples(state, places.any()));
            }
        }
        let (turned, mut spins) = (self.exact_turns(), [[self.nothing(); 4]; 3]);
        for state in 0..4 {
            let [none, mini, full] = self.verdicts(state, places[state], turned[state]);
            (spins[0][state], spins[1][state], spins[2][state]) =
                (none | fallen[state], mini, full);
        }
        if let Some(start) = self.resting_start {
            let plane =
                &mut spins[start.spin as usize][start.rotation as usize & (self.tables.states - 1)];
            *plane = *plane | corner(self.token, self.definition, start);
        }
        [self.by_outline(spins[0]), self.by_outline(spins[1]), self.by_outline(spins[2])]
    }

    #[inline(always)]
    fn places(&self, state: usize) -> SpinPlaces<P> {
        self.spin_places(state, self.resting(state))
    }

    /// Where turns end in each state, by plain tests and by special ones.
    #[inline(always)]
    fn exact_turns(&self) -> [[P; 2]; 4] {
        if P::HAS_CONSTANTS
            && self.tables.common == Some(COMMON_T as u8)
            && self.tables.halves != Halves::Table
        {
            let (a, b) = (self.common_t_ends::<0>(), self.common_t_ends::<1>());
            return [a, b, self.common_t_ends::<2>(), self.common_t_ends::<3>()];
        }
        let mut ends = self.by_tables(Purpose::Exact, true);
        if self.tables.states == 1 {
            ends[0][0] = self.reached[0];
        }
        ends
    }

    /// The `places` at which the piece would clear three rows in `state`.
    #[inline(never)]
    fn triples(&self, state: usize, places: P) -> P {
        let (shape, mut triples) = (self.definition.shapes[state], [0; MAX_WIDTH]);
        places.for_each_column(|x, rows| {
            for y in bits(rows << self.base) {
                let (x, y, column) =
                    (x as i8 - shape.left, y as i8 - shape.bottom, &mut triples[x]);
                let full = self.field.grid.full_rows_with(shape, x, y);
                *column |= u64::from(full.count_ones() == 3) << (y + shape.bottom);
            }
        });
        P::load(self.token, &triples, self.base)
    }
}
