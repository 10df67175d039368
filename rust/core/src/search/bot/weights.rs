//! What the bot values. The unit is about one row of attack, a quarter of the points for
//! clearing four rows at once, or one row of garbage that is dug out.

use super::Goal;
use crate::features::Feature::{self, *};
use crate::rules::{Amounts, Kind, Rules};

/// One thing that the bot counts.
#[derive(Clone, Copy, Debug)]
pub struct Weight {
    /// The name that users set it by.
    pub name: &'static str,
    /// What it counts.
    pub feature: Feature,
    /// Its defaults where the bot plays to win a match, for score and to dig.
    pub defaults: [f64; 3],
}

const fn weight(name: &'static str, feature: Feature, defaults: [f64; 3]) -> Weight {
    Weight { name, feature, defaults }
}

/// Every weight, in order.
pub const WEIGHTS: [Weight; 34] = [
    weight("attack", Attack, [1.0, 0.0, 0.0]),
    weight("burn", Burn, [-0.591, -0.528, 0.0]),
    weight("difficult", Difficult, [0.2306, 0.0, 0.0]),
    weight("perfect_clear", PerfectClear, [0.7462, 0.0, 0.0]),
    weight("wasted_t", WastedT, [-0.4585, -0.4585, 0.0]),
    weight("garbage", Garbage, [-0.2138, -0.2138, 0.0]),
    weight("back_to_back", BackToBack, [0.6159, 0.0, 0.0]),
    weight("chain", Chain, [0.1138, 0.0, 0.0]),
    weight("combo", Combo, [0.2408, 0.0, 0.0]),
    weight("held_t", HeldT, [0.1546, 0.1546, 0.0]),
    weight("held_i", HeldI, [0.0984, 0.0984, 0.0]),
    weight("holes", Holes, [-0.7889, -0.86, -0.2]),
    weight("overhangs", Overhangs, [0.4486, 0.473, 0.08]),
    weight("rows_with_holes", RowsWithHoles, [-0.3834, -2.222, -0.1]),
    weight("cover", Cover, [-0.1367, -0.075, -0.06]),
    weight("hole_depth", CellsOverHoles, [-0.0626, -0.094, -0.03]),
    weight("row_transitions", StackTransitions, [-0.7713, -0.233, -0.08]),
    weight("bumpiness", BumpinessWithoutWell, [-0.0981, -0.016, -0.015]),
    weight("cliffs", Cliffs, [-0.1398, -0.383, -0.03]),
    weight("well", Well, [0.2893, 0.553, 0.1]),
    weight("height", Height, [-0.0633, 0.148, -0.02]),
    weight("high", High, [-0.299, -0.282, -0.05]),
    weight("critical", Critical, [-0.2531, -0.262, -0.1]),
    weight("high_centre", HighCentre, [-0.3205, -0.43, -0.05]),
    weight("slot", Slot, [1.4023, 1.4023, 0.0]),
    weight("slot_single", SlotSingle, [0.6259, 0.6259, 0.0]),
    weight("slot_double", SlotDouble, [1.4174, 1.4174, 0.0]),
    weight("slot_triple", SlotTriple, [1.7629, 1.7629, 0.0]),
    weight("points", Points, [0.0, 1.0, 0.0]),
    weight("well_ready", WellReady, [0.0, 0.801, 0.0]),
    weight("right_column", RightColumn, [0.0, -0.696, 0.0]),
    weight("overreach", Overreach, [0.0, -0.253, 0.0]),
    weight("cut_off", CutOff, [-0.1, -0.485, -0.1]),
    weight("dug", Dug, [0.0, 0.0, 1.0]),
];

/// How much the bot likes each of the [`WEIGHTS`]; a dislike is negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights([f32; WEIGHTS.len()]);

impl Weights {
    /// The defaults for `goal`. Those for survival are those for score, without the well.
    pub fn of(goal: Goal) -> Self {
        Self(WEIGHTS.map(|Weight { feature, defaults: [versus, score, dig], .. }| {
            match (goal, feature) {
                (Goal::Versus, _) => versus as f32,
                (Goal::Dig, _) => dig as f32,
                (Goal::Survive, Burn | Points | Well | WellReady | RightColumn | Overhangs) => 0.0,
                _ => score as f32,
            }
        }))
    }

    /// The weight called `name`.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut f32> {
        Some(&mut self.0[WEIGHTS.iter().position(|weight| weight.name == name)?])
    }

    /// The features that count under `rules`, with their weights. Those of the T count only if it is
    /// dealt, and its spins earn what the bot plays for.
    pub(super) fn terms(&self, rules: &Rules) -> impl Iterator<Item = (Feature, f32)> {
        let all = WEIGHTS.iter().map(|weight| weight.feature).zip(self.0);
        let all = all.filter(|&(_, weight)| weight != 0.0);
        let pays = |wanted: Feature, spins: &Amounts, clears: &Amounts| {
            spins.continued(2) > clears.continued(2) && all.clone().any(|term| term.0 == wanted)
        };
        let dealt = |kind| {
            rules.dealt().iter().map(|&id| rules.definition(id)).find(|dealt| dealt.kind == kind)
        };
        let (attack, score) = (&rules.options().attack, &rules.options().score);
        let has_t = dealt(Kind::T).is_some_and(|t| t.spins.can_spin())
            && (pays(Attack, &attack.spins, &attack.clears)
                || pays(Points, &score.spins, &score.clears));
        let has_i = dealt(Kind::I).is_some();
        all.filter(move |(feature, _)| match feature {
            WastedT | HeldT | Slot | SlotSingle | SlotDouble | SlotTriple => has_t,
            HeldI => has_i,
            _ => true,
        })
    }
}
