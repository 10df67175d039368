//! Spin rules, compiled into the tests that apply to one kind.

use super::choices::SpinRule;
use crate::geometry::{Offset, Shape, Turn};
use crate::named::named;

named! {
    /// How a lock is judged.
    Spin, "spin" {
        /// No spin.
        None = "NONE",
        /// A mini spin.
        Mini = "MINI",
        /// A full spin.
        Full = "FULL",
    }
}

named! {
    /// What the test at which a turn succeeded means for the corner rule.
    Grade, "grade" {
        /// Corners are judged as they stand.
        Plain = "plain",
        /// A mini by corners becomes full.
        Upgrade = "upgrade",
        /// Corners do not count.
        Barred = "barred",
    }
}

#[derive(Clone, Copy, Debug)]
enum KickRule {
    Ignored,
    BarsCorners,
    FifthTestUpgrades,
    DeepKickUpgrades,
}

/// The three-corner test of a T.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corners {
    /// For each state, the corners from the piece's centre. The two front ones come first.
    pub cells: [[Offset; 4]; 4],
    /// For each state, the way that the stem points.
    pub stems: [Offset; 4],
    /// Whether cells off the board count as filled.
    pub walls: bool,
    /// Whether a missing front corner makes the spin a mini.
    pub minis: bool,
    /// Whether clearing three rows voids the spin.
    pub no_triples: bool,
    kicks: KickRule,
}

/// The tests by which one kind can spin: corners first, then immobility.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SpinTests {
    pub corners: Option<Corners>,
    /// What being immobile earns.
    pub immobile: Spin,
    /// Whether an immobile piece earns its spin only after a turn.
    pub needs_turn: bool,
}

impl SpinRule {
    /// Whether the rule looks at how the piece last moved. A rule that does not gives no points for
    /// a spin that clears nothing.
    pub(crate) fn needs_turn(self) -> bool {
        !matches!(self, Self::Immobile | Self::ImmobileT)
    }
}

impl SpinTests {
    pub fn compile(rule: SpinRule, kick_upgrades: bool, name: &str, shapes: &[Shape; 4]) -> Self {
        use SpinRule::*;
        let t_corners = shapes.iter().map(|&shape| corners_of(shape)).collect::<Option<Vec<_>>>();
        let t_corners =
            t_corners.and_then(|cells| <[_; 4]>::try_from(cells).ok()).filter(|_| name == "T");
        let is_t = t_corners.is_some();
        let corners =
            t_corners.filter(|_| !matches!(rule, None | Immobile | ImmobileT)).map(|cells| {
                Corners {
                    cells,
                    stems: cells.map(|[front, _, back, _]| {
                        ((front.0 - back.0) / 2, (front.1 - back.1) / 2)
                    }),
                    walls: rule != ThreeCornerNoWall,
                    minis: !matches!(
                        rule,
                        ThreeCorner | ThreeCornerNoWall | ThreeCornerNoKick | Zone
                    ),
                    no_triples: rule == Zone,
                    kicks: match rule {
                        ThreeCornerNoKick => KickRule::BarsCorners,
                        _ if !kick_upgrades => KickRule::Ignored,
                        Guideline => KickRule::FifthTestUpgrades,
                        TSpins | TSpinsPlus | All | AllPlus | AllMini | AllMiniPlus => {
                            KickRule::DeepKickUpgrades
                        }
                        _ => KickRule::Ignored,
                    },
                }
            });
        let immobile = match (rule, is_t) {
            (Immobile, _) | (ImmobileT, true) | (All | AllPlus, false) => Spin::Full,
            (TSpinsPlus | AllPlus | AllMiniPlus | UltraStack, true) => Spin::Mini,
            (AllMini | AllMiniPlus, false) => Spin::Mini,
            (UltraStack, false) if shapes[0].cells().count() < 4 => Spin::Mini,
            (UltraStack, false) => Spin::Full,
            _ => Spin::None,
        };
        Self { corners, immobile, needs_turn: rule.needs_turn() }
    }

    /// Whether the kind can spin at all.
    #[inline]
    pub fn can_spin(&self) -> bool {
        self.corners.is_some() || self.immobile != Spin::None
    }

    /// The one grade besides plain that its turns can have.
    pub fn special_grade(&self) -> Grade {
        match self.corners.map(|corners| corners.kicks) {
            Some(KickRule::BarsCorners) => Grade::Barred,
            _ => Grade::Upgrade,
        }
    }

    /// The grade of a `turn` that succeeded at the test numbered `index` from 0, moving by `kick`.
    /// Its table's own `upgrades` replace those of a rule that has any.
    pub fn grade(&self, turn: Turn, index: usize, kick: Offset, upgrades: Option<u16>) -> Grade {
        let quarter = turn != Turn::Half;
        match self.corners.map(|corners| corners.kicks) {
            Some(KickRule::FifthTestUpgrades | KickRule::DeepKickUpgrades)
                if upgrades.is_some() =>
            {
                if upgrades.is_some_and(|marks| marks >> index & 1 == 1) {
                    Grade::Upgrade
                } else {
                    Grade::Plain
                }
            }
            Some(KickRule::BarsCorners) if kick != (0, 0) => Grade::Barred,
            Some(KickRule::FifthTestUpgrades) if quarter && index == 4 => Grade::Upgrade,
            Some(KickRule::DeepKickUpgrades) if quarter && matches!(kick, (-1 | 1, -2)) => {
                Grade::Upgrade
            }
            _ => Grade::Plain,
        }
    }
}

/// The cells diagonal to a T's middle, front ones first; `None` if `shape` is no T.
/// Some systems move the middle off the centre of the box, so it is found from the cells.
fn corners_of(shape: Shape) -> Option<[Offset; 4]> {
    let has = |cell: Offset| shape.cells().any(|filled| filled == cell);
    let sides = [(0, 1), (1, 0), (0, -1), (-1, 0)];
    let arms = |(x, y): Offset| sides.into_iter().filter(move |(dx, dy)| has((x + dx, y + dy)));
    let (x, y) = shape.cells().find(|&cell| arms(cell).count() == 3)?;
    let (sx, sy) = arms((x, y)).find(|(dx, dy)| !has((x - dx, y - dy)))?;
    let corner =
        |(ahead, aside): Offset| (x + ahead * sx + aside * sy, y + ahead * sy + aside * sx);
    (shape.cells().count() == 4).then(|| [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(corner))
}
