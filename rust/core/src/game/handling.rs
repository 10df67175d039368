//! A player's settings.

use serde::{Deserialize, Serialize};

use crate::error::{ErrorKind, Result};
use crate::rules::{Factor, Millis, Rules, SoftDrop};
use crate::time::Time;

/// How held keys repeat, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handling {
    /// From a press to the first repeat.
    pub das: Millis,
    /// Between repeats; zero goes as far as it can.
    pub arr: Millis,
    /// The speed of a held soft drop.
    pub soft_drop: SoftDrop<Millis>,
    /// After a turn or a spawn, how long a blocked repeat waits before it resumes.
    pub das_cut: Millis,
}

impl Handling {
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
        }
    }

    /// These settings with the given ones changed. An infinite `factor` is an `interval` of zero.
    /// Refuses a value out of range, and a factor together with an interval.
    pub fn replace(
        mut self,
        [das, arr, das_cut]: [Option<f64>; 3],
        factor: Option<f64>,
        interval: Option<f64>,
    ) -> Result<Self> {
        let millis =
            |name, value| Millis::new(value).map_err(|e| e.recast(ErrorKind::Value).under(name));
        for (name, value, setting) in [
            ("das", das, &mut self.das),
            ("arr", arr, &mut self.arr),
            ("das_cut", das_cut, &mut self.das_cut),
        ] {
            if let Some(value) = value {
                *setting = millis(name, value)?;
            }
        }
        self.soft_drop = match (factor, interval) {
            (None, None) => self.soft_drop,
            (Some(f64::INFINITY), None) => SoftDrop::Interval(Millis::default()),
            (Some(factor), None) => SoftDrop::Factor(
                Factor::new(factor)
                    .map_err(|e| e.recast(ErrorKind::Value).under("soft_drop_factor"))?,
            ),
            (None, Some(interval)) => SoftDrop::Interval(millis("soft_drop_interval", interval)?),
            (Some(_), Some(_)) => {
                return Err(ErrorKind::Value
                    .because("give soft_drop_factor or soft_drop_interval, not both"));
            }
        };
        Ok(self)
    }

    /// The time for each row of a held soft drop, when gravity takes `gravity` for one.
    /// With no gravity, a factor applies to one row a second.
    pub(super) fn soft_drop_interval(&self, gravity: Option<Time>) -> Time {
        match self.soft_drop {
            SoftDrop::Factor(factor) => gravity.unwrap_or(Time::SECOND).divided(factor.get()),
            SoftDrop::Interval(millis) => millis.time(),
        }
    }
}
