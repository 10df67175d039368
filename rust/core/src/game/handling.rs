//! A player's settings.

use crate::rules::{Millis, Rules, SoftDrop};
use crate::time::Time;

/// How held keys act. Times are in milliseconds.
///
/// ```
/// use minokit::rules::Millis;
/// use minokit::{Handling, Rules};
///
/// let usual = Handling::of(Rules::preset("guideline")?);
/// let instant = Handling { arr: Millis::new(0.0)?, ..usual };
/// assert_eq!(instant.das.get(), 167.0);
/// # Ok::<(), minokit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handling {
    /// From a press to the first repeat.
    pub das: Millis,
    /// Between repeats; zero goes as far as it can.
    pub arr: Millis,
    /// The speed of a held soft drop.
    pub soft_drop: SoftDrop<Millis>,
    /// After a turn or a spawn, how long a blocked repeat waits before it resumes.
    pub das_cut: Millis,
    /// Whether releasing one direction also takes away the other's charge.
    pub das_cancel: bool,
    /// Whether an instant fall acts after each column of a shift, so that a piece jumps no gap.
    pub drop_first: bool,
    /// Whether a hard drop is ignored just after a piece has locked by itself.
    pub safe_lock: bool,
}

impl Handling {
    /// The frames for which `safe_lock` lasts.
    pub(crate) const SAFE_FRAMES: u8 = 7;

    /// The settings that `rules` use when the player gives none.
    pub fn of(rules: &Rules) -> Self {
        let millis = |span| Millis::clamped(rules.time(span).exact_millis());
        let controls = &rules.options().controls;
        Self {
            das: millis(controls.das),
            arr: millis(controls.arr),
            soft_drop: match controls.soft_drop {
                SoftDrop::Factor(factor) => SoftDrop::Factor(factor),
                SoftDrop::Interval(span) => SoftDrop::Interval(millis(span)),
            },
            das_cut: Millis::default(),
            das_cancel: false,
            drop_first: controls.drop_first,
            safe_lock: controls.safe_lock,
        }
    }

    /// The time for each row of a held soft drop, when gravity takes `gravity` for one.
    /// With no gravity, a factor applies to one row a second.
    pub(crate) fn soft_drop_interval(&self, gravity: Option<Time>) -> Time {
        match self.soft_drop {
            SoftDrop::Factor(factor) => gravity.unwrap_or(Time::SECOND).divided(factor.get()),
            SoftDrop::Interval(millis) => millis.time(),
        }
    }
}
