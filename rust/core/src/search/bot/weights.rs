//! What the bot values. The unit is about one row of attack, or a quarter of the points for
//! clearing four rows at once.

use crate::rules::{Rules, ScoreSystem};

macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident = $default:literal / $for_score:literal,)+) => {
        /// How much the bot likes each thing; a dislike is negative. The defaults are for
        /// attack, and were tuned by self-play.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Weights {
            $($(#[$doc])* pub $name: f32,)+
        }

        impl Default for Weights {
            fn default() -> Self {
                Self { $($name: $default),+ }
            }
        }

        impl Weights {
            /// The name and the default of each weight, in order.
            pub const DEFAULTS: &[(&str, f64)] = &[$((stringify!($name), $default)),+];

            /// The name of each weight and its default where the bot plays for score, in order.
            pub const SCORE_DEFAULTS: &[(&str, f64)] = &[$((stringify!($name), $for_score)),+];

            const FOR_SCORE: Self = Self { $($name: $for_score),+ };

            /// The weight called `name`.
            pub fn get_mut(&mut self, name: &str) -> Option<&mut f32> {
                match name {
                    $(stringify!($name) => Some(&mut self.$name),)+
                    _ => None,
                }
            }
        }
    };
}

// Each weight has its default for attack, and then its default for score.
weights! {
    /// Each row of attack.
    attack = 1.0 / 0.0,
    /// Each row cleared by a clear that is not difficult.
    burn = -0.591 / -0.528,
    /// Each difficult clear.
    difficult = 0.2306 / 0.0,
    /// A perfect clear, besides its attack.
    perfect_clear = 0.7462 / 0.0,
    /// A T that could spin, and clears nothing with a spin.
    wasted_t = -0.4585 / -0.4585,
    /// Each row of garbage that enters.
    garbage = -0.2138 / -0.2138,
    /// A back-to-back chain that is alive.
    back_to_back = 0.6159 / 0.0,
    /// Each link of a back-to-back chain that is alive, up to ten.
    chain = 0.1138 / 0.0,
    /// Each clear of a combo that is alive, up to ten.
    combo = 0.2408 / 0.0,
    /// A T in hold, if it can spin.
    held_t = 0.1546 / 0.1546,
    /// An I in hold.
    held_i = 0.0984 / 0.0984,
    /// Each empty cell under a filled one.
    holes = -0.7889 / -0.86,
    /// Each hole that is open from the side.
    overhangs = 0.4486 / 0.473,
    /// Each row with a hole.
    rows_with_holes = -0.3834 / -2.222,
    /// Each filled cell over a column's highest hole, up to four.
    cover = -0.1367 / -0.075,
    /// Each filled cell over a column's lowest hole. A batch measures this as
    /// [`CellsOverHoles`](crate::batch::Feature::CellsOverHoles).
    hole_depth = -0.0626 / -0.094,
    /// Each change between filled and empty along a row.
    row_transitions = -0.7713 / -0.233,
    /// Each row of difference between neighbouring columns, apart from the deepest well.
    bumpiness = -0.0981 / -0.016,
    /// Each row of difference between neighbouring columns, beyond the first two.
    cliffs = -0.1398 / -0.383,
    /// Each row that an upright piece in the well could clear, up to four.
    well = 0.2893 / 0.553,
    /// Each row of the stack, with the garbage that is coming.
    height = -0.0633 / 0.148,
    /// Each row of the stack that is more than half way to the spawn.
    high = -0.299 / -0.282,
    /// The rows of the stack that are more than three quarters of the way to the spawn, squared.
    critical = -0.2531 / -0.262,
    /// Each row of the columns under the spawn, above half way.
    high_centre = -0.3205 / -0.43,
    /// A slot for a T-spin double.
    slot = 1.4023 / 1.4023,
    /// A slot for a T-spin double whose lower row is ready.
    slot_single = 0.6259 / 0.6259,
    /// A slot for a T-spin double with both its rows ready.
    slot_double = 1.4174 / 1.4174,
    /// A slot for a T-spin triple with two rows ready, or twice that with three.
    slot_triple = 1.7629 / 1.7629,
    /// Points, in quarters of what clearing four rows at once earns at that level.
    points = 0.0 / 1.0,
    /// A well in which an upright piece would clear four rows.
    well_ready = 0.0 / 0.801,
    /// Each filled cell of the last column, which the classic games leave open.
    right_column = 0.0 / -0.696,
    /// Each row by which the stack, on either side, nears the height that a tapped piece can pass.
    overreach = 0.0 / -0.253,
    /// Each row of depth of the columns behind a stack that a tapped piece cannot pass.
    cut_off = -0.1 / -0.485,
}

impl Weights {
    /// The defaults under `rules`. They are for score where no clear attacks, and where the score is
    /// that of a classic game, whose table of attacks is only there to allow matches.
    pub fn under(rules: &Rules) -> Self {
        let (attack, system) = (&rules.options().attack, rules.options().score.system);
        let tables = [&attack.clears, &attack.minis, &attack.spins];
        let sends = tables.iter().any(|table| (1..=5).any(|lines| table.continued(lines) > 0))
            && attack.multiplier.get() + attack.ramp.get() > 0.0;
        let is_classic = matches!(system, ScoreSystem::Nes | ScoreSystem::Tgm);
        let points = &rules.options().score.clears;
        match sends && !is_classic {
            true => Self::default(),
            // If four rows at once are worth no more than one by one, all that counts is to stay alive.
            false if points.continued(4) <= points.continued(1).saturating_mul(4) => Self {
                burn: 0.0,
                points: 0.0,
                well: 0.0,
                well_ready: 0.0,
                right_column: 0.0,
                overhangs: 0.0,
                ..Self::FOR_SCORE
            },
            false => Self::FOR_SCORE,
        }
    }
}
