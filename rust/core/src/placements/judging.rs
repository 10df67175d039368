//! The spin rules, applied to a vector of positions. Both kernels use this.

use super::turns::Around;
use crate::geometry::Offset;
use crate::rules::{Corners, Definition, Grade, Spin};
use crate::vector::Columns;

/// The resting places that pass each spin test.
#[derive(Clone, Copy)]
pub(super) struct SpinPlaces<V> {
    three_corners: V,
    /// The places with three corners that are full spins with no help from a kick.
    full: V,
    immobile: V,
}

/// What a search knows of the board around some positions.
pub(super) trait Judge<V: Columns>: Around<V> {
    fn definition(&self) -> &Definition;

    #[inline(always)]
    fn all_solid(&self, [a, b, c, d]: [Offset; 4], walls: bool) -> [V; 4] {
        [self.solid(a, walls), self.solid(b, walls), self.solid(c, walls), self.solid(d, walls)]
    }

    /// Where the piece could neither shift nor move up, among some `places` of an `outline`.
    #[inline(always)]
    fn immobile(&self, outline: usize, places: V) -> V {
        places & !(self.free(outline, -1) | self.free(outline, 1) | self.free(outline, 0).down(1))
    }

    /// The cells that have three solid corners, as the middle of a T needs.
    #[inline(always)]
    fn cornered_cells(&self, corners: &Corners) -> V {
        three_of(self.all_solid([(-1, 1), (1, 1), (-1, -1), (1, -1)], corners.walls))
    }

    /// The `resting` places of an `outline` that could be spins.
    #[inline(always)]
    fn spin_places(&self, outline: usize, resting: V) -> SpinPlaces<V> {
        let (definition, nothing) = (self.definition(), self.nothing());
        let mut places = SpinPlaces { three_corners: nothing, full: nothing, immobile: nothing };
        if let Some(corners) = &definition.spins.corners {
            // The T's corners as offsets from the corner of its rectangle, by the way that its stem
            // points. The front ones come first.
            let solid @ [front_a, front_b, ..] = match corners.stems[outline] {
                (0, 1) => self.all_solid([(0, 1), (2, 1), (0, -1), (2, -1)], corners.walls),
                (1, 0) => self.all_solid([(1, 2), (1, 0), (-1, 2), (-1, 0)], corners.walls),
                (0, _) => self.all_solid([(0, 0), (2, 0), (0, 2), (2, 2)], corners.walls),
                _ => self.all_solid([(0, 2), (0, 0), (2, 2), (2, 0)], corners.walls),
            };
            let (three, front) = (resting & three_of(solid), front_a & front_b);
            (places.three_corners, places.full) =
                (three, if corners.minis { three & front } else { three });
        }
        if definition.spins.immobile != Spin::None {
            places.immobile = self.immobile(outline, resting);
        }
        places
    }

    /// The ends of all moves in `state`, by spin, given where turns end by plain and special tests.
    #[inline(always)]
    fn verdicts(&self, state: usize, places: SpinPlaces<V>, [plain, special]: [V; 2]) -> [V; 3] {
        let SpinPlaces { three_corners, full, immobile } = places;
        let (upgraded, barred) = match self.tables().special {
            Grade::Upgrade => (special, self.nothing()),
            _ => (self.nothing(), special),
        };
        let others = barred | (plain | upgraded) & !three_corners;
        // A piece that slid or fell into place could go back, so it is never immobile.
        let none = others & !immobile | self.slid(state);
        let (mini, full) = (plain & three_corners & !full, upgraded & three_corners | plain & full);
        match self.definition().spins.immobile {
            Spin::Full => [none, mini, full | others & immobile],
            _ => [none, mini | others & immobile, full],
        }
    }
}

#[inline(always)]
fn three_of<V: Columns>([a, b, c, d]: [V; 4]) -> V {
    a & b & (c | d) | c & d & (a | b)
}

impl<V: Columns> SpinPlaces<V> {
    #[inline(always)]
    pub fn any(self) -> V {
        self.three_corners | self.immobile
    }

    /// These spin places, with no corners counted at `places`.
    #[inline(always)]
    pub fn without(self, places: V) -> Self {
        Self { three_corners: self.three_corners & !places, full: self.full & !places, ..self }
    }
}
