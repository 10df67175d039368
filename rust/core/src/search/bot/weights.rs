//! What the bot values. The unit is about one row of attack.

macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident,)+) => {
        /// How much the bot likes each thing; a dislike is negative.
        #[derive(Clone, Copy, Debug, Default)]
        pub struct Weights {
            $($(#[$doc])* pub $name: f32,)+
        }

        impl Weights {
            /// The names of the fields, in order.
            pub const NAMES: &[&str] = &[$(stringify!($name)),+];

            /// The weights with `values`, in that order. Any that are lacking are 0.
            pub fn new(values: impl IntoIterator<Item = f32>) -> Self {
                let mut values = values.into_iter();
                Self { $($name: values.next().unwrap_or_default()),+ }
            }
        }
    };
}

weights! {
    /// Each row of attack.
    attack,
    /// Each row cleared by a clear that is not difficult.
    burn,
    /// Each difficult clear.
    difficult,
    /// A perfect clear, besides its attack.
    perfect_clear,
    /// A T that could spin, and clears nothing with a spin.
    wasted_t,
    /// Each row of garbage that enters.
    garbage,
    /// A back-to-back chain that is alive.
    back_to_back,
    /// Each link of that chain, up to ten.
    chain,
    /// Each clear of a combo that is alive, up to ten.
    combo,
    /// A T in reserve, if it can spin.
    held_t,
    /// An I in reserve.
    held_i,
    /// Each empty cell under a filled one.
    holes,
    /// Each of those that is open from the side.
    overhangs,
    /// Each row with a hole.
    rows_with_holes,
    /// Each filled cell over a column's highest hole, up to four.
    cover,
    /// Each filled cell over a column's lowest hole.
    hole_depth,
    /// Each change between filled and empty along a row.
    row_transitions,
    /// Each row of difference between neighbouring columns, apart from the deepest well.
    bumpiness,
    /// The same, beyond the first two rows of each.
    cliffs,
    /// Each row that an upright piece in the well could clear, up to four.
    well,
    /// Each row of the stack, with the garbage that is coming.
    height,
    /// Each of them above half way to the spawn.
    high,
    /// Each of them above three quarters of the way, squared.
    critical,
    /// Each row of the columns under the spawn, above half way.
    high_centre,
    /// A slot for a T-spin double.
    slot,
    /// Its lower row is ready.
    slot_single,
    /// Both its rows are ready.
    slot_double,
    /// A slot for a T-spin triple with two rows ready, or twice that with three.
    slot_triple,
}
