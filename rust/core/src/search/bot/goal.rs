//! What the bot plays for.

use crate::named::named;
use crate::rules::{Rules, ScoreSystem};

named! {
    /// What the bot plays for.
    Goal, "goal" {
        /// To win a match.
        Versus = "versus",
        /// To clear garbage with few pieces.
        Dig = "dig",
        /// Points.
        Score = "score",
        /// Only to stay alive.
        Survive = "survive",
    }
}

impl Goal {
    /// The goal that follows from `rules`. A classic game is played for score, since its table of
    /// attacks is only there to allow matches.
    pub fn under(rules: &Rules) -> Self {
        let (attack, score) = (&rules.options().attack, &rules.options().score);
        let tables = [&attack.clears, &attack.minis, &attack.spins];
        let sends = tables.iter().any(|table| (1..=5).any(|lines| table.continued(lines) > 0))
            && attack.multiplier.get() + attack.ramp.get() > 0.0;
        if rules.has_cheese() {
            Self::Dig
        } else if sends && !matches!(score.system, ScoreSystem::Nes | ScoreSystem::Tgm) {
            Self::Versus
        } else if score.clears.continued(4) > score.clears.continued(1).saturating_mul(4) {
            Self::Score
        } else {
            Self::Survive
        }
    }
}
