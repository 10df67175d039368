//! The spin rules, applied to whole vectors of positions. Both kernels use them.

use crate::rules::{Corners, Grade, Spin};
use crate::vector::Columns;

/// The resting places that pass each spin test.
#[derive(Clone, Copy)]
pub(super) struct SpinPlaces<V> {
    pub three_corners: V,
    /// Those of them that are full with no help from a kick.
    pub full: V,
    pub immobile: V,
}

impl<V: Columns> SpinPlaces<V> {
    /// The ends of moves by their spin, given those of turns by their grade, those of other moves,
    /// and what being immobile earns. A piece that slid or fell could go back, so is never immobile.
    #[inline(always)]
    pub fn sort(self, if_immobile: Spin, turned: [V; 3], unturned: V) -> [V; 3] {
        let Self { three_corners, full, immobile } = self;
        let (plain, upgraded) = (turned[Grade::Plain as usize], turned[Grade::Upgrade as usize]);
        let others = turned[Grade::Barred as usize] | (plain | upgraded) & !three_corners;
        let none = others & !immobile | unturned;
        let (mini, full) = (plain & three_corners & !full, upgraded & three_corners | plain & full);
        match if_immobile {
            Spin::Full => [none, mini, full | others & immobile],
            _ => [none, mini | others & immobile, full],
        }
    }
}

/// Those of the `resting` places of a T that have three corners, and those that are full spins,
/// given the places at which each corner is `solid`.
#[inline(always)]
pub(super) fn by_corners<V: Columns>(corners: &Corners, solid: [V; 4], resting: V) -> (V, V) {
    let [front_a, front_b, back_a, back_b] = solid;
    let front = front_a & front_b;
    let three = resting & (front & (back_a | back_b) | back_a & back_b & (front_a | front_b));
    (three, if corners.minis { three & front } else { three })
}
