//! What the bot values. The unit is about one row of attack.

macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident = $default:literal,)+) => {
        /// How much the bot likes each thing; a dislike is negative. The defaults were tuned by
        /// self-play.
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

weights! {
    /// Each row of attack.
    attack = 1.0,
    /// Each row cleared by a clear that is not difficult.
    burn = -0.591,
    /// Each difficult clear.
    difficult = 0.2306,
    /// A perfect clear, besides its attack.
    perfect_clear = 0.7462,
    /// A T that could spin, and clears nothing with a spin.
    wasted_t = -0.4585,
    /// Each row of garbage that enters.
    garbage = -0.2138,
    /// A back-to-back chain that is alive.
    back_to_back = 0.6159,
    /// Each link of that chain, up to ten.
    chain = 0.1138,
    /// Each clear of a combo that is alive, up to ten.
    combo = 0.2408,
    /// A T in hold, if it can spin.
    held_t = 0.1546,
    /// An I in hold.
    held_i = 0.0984,
    /// Each empty cell under a filled one.
    holes = -0.7889,
    /// Each of those that is open from the side.
    overhangs = 0.4486,
    /// Each row with a hole.
    rows_with_holes = -0.3834,
    /// Each filled cell over a column's highest hole, up to four.
    cover = -0.1367,
    /// Each filled cell over a column's lowest hole.
    hole_depth = -0.0626,
    /// Each change between filled and empty along a row.
    row_transitions = -0.7713,
    /// Each row of difference between neighbouring columns, apart from the deepest well.
    bumpiness = -0.0981,
    /// The same, beyond the first two rows of each.
    cliffs = -0.1398,
    /// Each row that an upright piece in the well could clear, up to four.
    well = 0.2893,
    /// Each row of the stack, with the garbage that is coming.
    height = -0.0633,
    /// Each of them above half way to the spawn.
    high = -0.299,
    /// Each of them above three quarters of the way, squared.
    critical = -0.2531,
    /// Each row of the columns under the spawn, above half way.
    high_centre = -0.3205,
    /// A slot for a T-spin double.
    slot = 1.4023,
    /// Its lower row is ready.
    slot_single = 0.6259,
    /// Both its rows are ready.
    slot_double = 1.4174,
    /// A slot for a T-spin triple with two rows ready, or twice that with three.
    slot_triple = 1.7629,
}
