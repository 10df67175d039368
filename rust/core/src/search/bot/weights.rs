//! What the bot values. The unit is about one row of attack, or a quarter of the points for
//! clearing four rows at once.

use crate::features::Feature::{self, *};
use crate::rules::{Amounts, Kind, Rules, ScoreSystem};

/// One thing that the bot counts.
#[derive(Clone, Copy, Debug)]
pub struct Weight {
    /// The name that users set it by.
    pub name: &'static str,
    /// What it counts.
    pub feature: Feature,
    /// Its default where the bot plays for attack. These were tuned by self-play.
    pub for_attack: f64,
    /// Its default where the bot plays for score.
    pub for_score: f64,
}

const fn weight(name: &'static str, feature: Feature, for_attack: f64, for_score: f64) -> Weight {
    Weight { name, feature, for_attack, for_score }
}

/// Every weight, in order.
pub const WEIGHTS: [Weight; 33] = [
    weight("attack", Attack, 1.0, 0.0),
    weight("burn", Burn, -0.591, -0.528),
    weight("difficult", Difficult, 0.2306, 0.0),
    weight("perfect_clear", PerfectClear, 0.7462, 0.0),
    weight("wasted_t", WastedT, -0.4585, -0.4585),
    weight("garbage", Garbage, -0.2138, -0.2138),
    weight("back_to_back", BackToBack, 0.6159, 0.0),
    weight("chain", Chain, 0.1138, 0.0),
    weight("combo", Combo, 0.2408, 0.0),
    weight("held_t", HeldT, 0.1546, 0.1546),
    weight("held_i", HeldI, 0.0984, 0.0984),
    weight("holes", Holes, -0.7889, -0.86),
    weight("overhangs", Overhangs, 0.4486, 0.473),
    weight("rows_with_holes", RowsWithHoles, -0.3834, -2.222),
    weight("cover", Cover, -0.1367, -0.075),
    weight("hole_depth", CellsOverHoles, -0.0626, -0.094),
    weight("row_transitions", StackTransitions, -0.7713, -0.233),
    weight("bumpiness", BumpinessWithoutWell, -0.0981, -0.016),
    weight("cliffs", Cliffs, -0.1398, -0.383),
    weight("well", Well, 0.2893, 0.553),
    weight("height", Height, -0.0633, 0.148),
    weight("high", High, -0.299, -0.282),
    weight("critical", Critical, -0.2531, -0.262),
    weight("high_centre", HighCentre, -0.3205, -0.43),
    weight("slot", Slot, 1.4023, 1.4023),
    weight("slot_single", SlotSingle, 0.6259, 0.6259),
    weight("slot_double", SlotDouble, 1.4174, 1.4174),
    weight("slot_triple", SlotTriple, 1.7629, 1.7629),
    weight("points", Points, 0.0, 1.0),
    weight("well_ready", WellReady, 0.0, 0.801),
    weight("right_column", RightColumn, 0.0, -0.696),
    weight("overreach", Overreach, 0.0, -0.253),
    weight("cut_off", CutOff, -0.1, -0.485),
];

/// How much the bot likes each of the [`WEIGHTS`]; a dislike is negative. By default it plays for attack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights([f32; WEIGHTS.len()]);

impl Default for Weights {
    fn default() -> Self {
        Self(WEIGHTS.map(|weight| weight.for_attack as f32))
    }
}

impl Weights {
    /// The defaults under `rules`. They are for score where no clear attacks, and where the score is
    /// that of a classic game, whose table of attacks is only there to allow matches.
    pub fn under(rules: &Rules) -> Self {
        let (attack, system) = (&rules.options().attack, rules.options().score.system);
        let tables = [&attack.clears, &attack.minis, &attack.spins];
        let sends = tables.iter().any(|table| (1..=5).any(|lines| table.continued(lines) > 0))
            && attack.multiplier.get() + attack.ramp.get() > 0.0;
        if sends && !matches!(system, ScoreSystem::Nes | ScoreSystem::Tgm) {
            return Self::default();
        }
        // If four rows at once are worth no more than one by one, all that counts is to stay alive.
        let points = &rules.options().score.clears;
        let only_survives = points.continued(4) <= points.continued(1).saturating_mul(4);
        Self(WEIGHTS.map(|weight| match weight.feature {
            Burn | Points | Well | WellReady | RightColumn | Overhangs if only_survives => 0.0,
            _ => weight.for_score as f32,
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
