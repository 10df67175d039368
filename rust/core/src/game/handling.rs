//! A player's settings.

use crate::rules::{Millis, Rules, SoftDrop};
use crate::time::Time;

/// How a player wants held keys to act. What is left out comes from the rules of each game.
/// [`FullHandling`] explains the settings.
///
/// ```
/// use minokit::rules::Millis;
/// use minokit::{Handling, Rules};
///
/// let instant = Handling { arr: Some(Millis::new(0.0)?), ..Handling::default() };
/// assert_eq!(instant.under(Rules::preset("guideline")?).das.get(), 167.0);
/// # Ok::<(), minokit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "they are the fields of `FullHandling`")]
pub struct Handling {
    pub das: Option<Millis>,
    pub arr: Option<Millis>,
    pub soft_drop: Option<SoftDrop<Millis>>,
    pub das_cut: Option<Millis>,
    pub das_cancel: Option<bool>,
    pub drop_first: Option<bool>,
    pub safe_lock: Option<bool>,
}

/// Every setting for held keys. Times are in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FullHandling {
    /// The time from a press to the first repeat.
    pub das: Millis,
    /// The time between repeats. At zero, the piece goes as far as it can at once.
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

/// The times of a [`FullHandling`] as numbers of frames, for a clock that counts those.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Speeds {
    pub das: f64,
    pub arr: f64,
    pub das_cut: f64,
    /// The frames for each row of a soft drop that is not a multiple of gravity.
    pub soft_drop: f64,
}

impl Handling {
    /// These settings, with those that are left out as `rules` have them.
    pub fn under(self, rules: &Rules) -> FullHandling {
        let millis = |span| Millis::clamped(rules.time(span).exact_millis());
        let controls = &rules.options().controls;
        FullHandling {
            das: self.das.unwrap_or(millis(controls.das)),
            arr: self.arr.unwrap_or(millis(controls.arr)),
            soft_drop: self.soft_drop.unwrap_or(match controls.soft_drop {
                SoftDrop::Factor(factor) => SoftDrop::Factor(factor),
                SoftDrop::Interval(span) => SoftDrop::Interval(millis(span)),
            }),
            das_cut: self.das_cut.unwrap_or_default(),
            das_cancel: self.das_cancel.unwrap_or_default(),
            drop_first: self.drop_first.unwrap_or(controls.drop_first),
            safe_lock: self.safe_lock.unwrap_or(controls.safe_lock),
        }
    }
}

impl From<FullHandling> for Handling {
    fn from(full: FullHandling) -> Self {
        Self {
            das: Some(full.das),
            arr: Some(full.arr),
            soft_drop: Some(full.soft_drop),
            das_cut: Some(full.das_cut),
            das_cancel: Some(full.das_cancel),
            drop_first: Some(full.drop_first),
            safe_lock: Some(full.safe_lock),
        }
    }
}

impl FullHandling {
    /// The frames for which `safe_lock` lasts.
    pub(crate) const SAFE_FRAMES: u8 = 7;

    pub(crate) fn in_frames(&self, rules: &Rules) -> Speeds {
        let soft_drop = self.soft_drop_interval(None).in_frames(rules.frame());
        let [das, arr, das_cut] =
            [self.das, self.arr, self.das_cut].map(|millis| millis.time().in_frames(rules.frame()));
        Speeds { das, arr, das_cut, soft_drop }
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
