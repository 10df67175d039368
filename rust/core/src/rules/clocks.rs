//! The list of clocks.

use super::choices::{KeyStyle, LockMode};
use crate::named::named;

/// Gives the list of clocks to the macro `$then`. Each entry has the clock's type, which is in the
/// folder of `game/clock` that follows it, and its name in rules files. `manner` is the only way of
/// locking and style of keys that it supports, and `rising_garbage` is whether it can let garbage
/// rise row by row.
macro_rules! with_clocks {
    ($then:ident) => {
        $then! {
            /// Exact durations, which need not fall on frames.
            Continuous in continuous = "continuous", manner: None, rising_garbage: false;
            /// TETR.IO's frames and subframes, with a height that has a fraction.
            Tetrio in tetrio = "tetrio",
                manner: Some((LockMode::Extended, KeyStyle::Modern)), rising_garbage: true;
            /// The NES's frames, each of which reads the keys once.
            Nes in nes = "nes",
                manner: Some((LockMode::Gravity, KeyStyle::Nes)), rising_garbage: false;
        }
    };
}
pub(crate) use with_clocks;

macro_rules! clock_system {
    ($(
        #[$doc:meta]
        $type:ident in $folder:ident = $name:literal, manner: $manner:expr, rising_garbage: $rises:expr;
    )+) => {
        named! {
            /// How time is kept in real-time play.
            ClockSystem, "clock" { $(#[$doc] $type = $name,)+ }
        }

        impl ClockSystem {
            /// The clock's only way of locking and style of keys, if it is a particular game's
            /// clock.
            pub fn manner(self) -> Option<(LockMode, KeyStyle)> {
                match self { $(Self::$type => $manner),+ }
            }

            pub(crate) fn has_rising_garbage(self) -> bool {
                match self { $(Self::$type => $rises),+ }
            }
        }
    };
}
with_clocks!(clock_system);
