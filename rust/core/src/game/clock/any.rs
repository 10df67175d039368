//! The clock that a game's rules choose.

use serde_json::Value;

use super::{Clock, KeySet, TimedInput, Timers};
use crate::board::{Field, Moved, Piece};
use crate::error::Result;
use crate::game::handling::FullHandling;
use crate::game::play::Listener;
use crate::game::state::State;
use crate::rules::clocks::with_clocks;
use crate::rules::{ClockSystem, Rules};
use crate::time::Time;

macro_rules! any_clock {
    ($($(#[$doc:meta])* $type:ident in $folder:ident = $name:literal, $($key:ident: $value:expr),+;)+) => {
        #[derive(Clone, Copy, Debug)]
        #[repr(u8)] // The tag comes first, and not among fields that are seldom read.
        pub(crate) enum AnyClock {
            $($type(super::$folder::$type)),+
        }

        impl AnyClock {
            /// A clock that reads `time`, with no key down.
            #[inline]
            pub fn new(rules: &Rules, handling: FullHandling, time: Time) -> Self {
                match rules.options().timing.clock {
                    $(ClockSystem::$type => Self::$type(super::$folder::$type::new(rules, handling, time))),+
                }
            }
        }

        /// Makes `$call` on whichever clock `$any` holds.
        macro_rules! whichever {
            ($any:expr, $clock:ident => $call:expr) => {
                match $any { $(AnyClock::$type($clock) => $call),+ }
            };
        }
    };
}
with_clocks!(any_clock);

/// Implements methods that take `&self`, and then those that take `&mut self`, by [`whichever`].
macro_rules! forward {
    (
        $(fn $read:ident($($a:ident: $a_type:ty),*) -> $read_output:ty;)+
        $(mut fn $change:ident($($b:ident: $b_type:ty),*) $(-> $output:ty)?;)+
    ) => {
        $(
            #[inline(always)]
            fn $read(&self, $($a: $a_type),*) -> $read_output {
                whichever!(self, clock => clock.$read($($a),*))
            }
        )+
        $(
            #[inline(always)]
            fn $change(&mut self, $($b: $b_type),*) $(-> $output)? {
                whichever!(self, clock => clock.$change($($b),*))
            }
        )+
    };
}

impl Clock for AnyClock {
    forward! {
        fn handling() -> FullHandling;
        fn time() -> Time;
        fn now() -> Time;
        fn garbage_ready(rules: &Rules) -> Time;
        fn lock_progress(rules: &Rules) -> f64;
        fn timers(rules: &Rules, gravity: f64) -> Timers;
        fn keys_down() -> KeySet;
        fn store() -> Value;
        fn is_sound(rules: &Rules) -> bool;
        mut fn restore(stored: &Value) -> serde_json::Result<()>;
        mut fn coast(state: &mut State, time: Time) -> bool;
        mut fn on_start(state: &State);
        mut fn on_spawn(rules: &Rules, piece: Piece);
        mut fn on_steer(field: Field<'_>, before: Piece, moved: Moved);
        mut fn on_drop(before: Piece, piece: Piece);
        mut fn on_lift(rows: i8);
        mut fn on_lock();
    }

    #[inline(always)]
    fn run(
        &mut self,
        state: &mut State,
        input: TimedInput,
        listener: &mut impl Listener,
    ) -> Result<()> {
        whichever!(self, clock => clock.run(state, input, listener))
    }
}
