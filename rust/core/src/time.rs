//! Exact time.

use std::fmt;
use std::ops::{Add, AddAssign, Sub, SubAssign};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, ErrorKind, Result, quoted};

const DECIMALS: usize = 15;
const TICKS_PER_MILLI: i128 = 10_i128.pow(DECIMALS as u32);

/// A moment or a duration, in whole units of 10⁻¹⁵ ms. That is finer than the rounding in the
/// floats that callers pass, so sums of frames and of fractional milliseconds do not drift.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Time(i128);

impl Time {
    /// No time.
    pub const ZERO: Self = Self(0);
    /// One second.
    pub const SECOND: Self = Self(1000 * TICKS_PER_MILLI);
    /// Moments this close (half a nanosecond) count as the same, so that three steps of
    /// `1000.0 / 3.0` ms reach an event that is due after a second.
    pub const SLACK: Self = Self(TICKS_PER_MILLI / 2_000_000);
    /// The end of a game's clock: 10¹⁸ ms.
    pub const MAX: Self = Self(10_i128.pow(18) * TICKS_PER_MILLI);

    /// `millis` milliseconds. Refuses NaN and anything outside 0 to [`Time::MAX`].
    pub fn from_millis(millis: f64) -> Result<Self> {
        if !(0.0..=1e18).contains(&millis) {
            let message = format!("time must be from 0 to 1e18 milliseconds, not {millis:?}");
            return Err(ErrorKind::Invalid.because(message));
        }
        Ok(Self::saturating(millis))
    }

    /// `millis` milliseconds, brought into range.
    pub(crate) fn saturating(millis: f64) -> Self {
        let millis = millis.clamp(0.0, 1e18);
        // These are `fract` and `round` by way of 64 bits, which the baseline CPU does with no call.
        let whole = millis as i64;
        let ticks = (millis - whole as f64) * TICKS_PER_MILLI as f64;
        let rounded = ticks as i64 + i64::from(ticks - (ticks as i64) as f64 >= 0.5);
        Self(i128::from(whole) * TICKS_PER_MILLI + i128::from(rounded))
    }

    /// In milliseconds, rounded to 10⁻⁹ so that 0.1 + 0.2 reads as 0.3.
    pub fn millis(self) -> f64 {
        match (self.0 + 500_000).div_euclid(1_000_000) {
            // A float cannot hold this many steps exactly, and to round twice would miss the
            // nearest value.
            steps if steps.abs() >> f64::MANTISSA_DIGITS > 0 => self.exact_millis(),
            steps => steps as f64 / 1e9,
        }
    }

    /// In milliseconds, as closely as a float can hold it.
    pub(crate) fn exact_millis(self) -> f64 {
        (self.0 / TICKS_PER_MILLI) as f64
            + (self.0 % TICKS_PER_MILLI) as f64 / TICKS_PER_MILLI as f64
    }

    /// This duration times `numerator / denominator`.
    pub(crate) fn scaled(self, numerator: u64, denominator: u64) -> Self {
        Self(self.0 * i128::from(numerator) / i128::from(denominator))
    }

    /// This duration divided by `divisor`, which is at least 1 and read to six decimals.
    pub(crate) fn divided(self, divisor: f64) -> Self {
        self.scaled(1_000_000, (divisor * 1e6).round() as u64)
    }

    /// This duration `count` times over.
    pub(crate) fn times(self, count: u64) -> Self {
        Self(self.0 * i128::from(count))
    }

    /// How many whole `period`s have passed at this moment; 0 if it is negative.
    pub(crate) fn whole(self, period: Self) -> u64 {
        let ticks = (self.0 + Self::SLACK.0).max(0);
        match (u64::try_from(ticks), u64::try_from(period.0)) {
            // This division is several times faster.
            (Ok(ticks), Ok(period)) => ticks / period,
            _ => (ticks / period.0).try_into().unwrap_or(u64::MAX),
        }
    }

    /// This duration in frames that last `frame`, to nine decimals. So a number of frames that was
    /// given in milliseconds comes back as the very same float.
    pub(crate) fn in_frames(self, frame: Self) -> f64 {
        (self.exact_millis() / frame.exact_millis() * 1e9).round() / 1e9
    }

    /// This duration in frames that last `frame`, quickly and to about six decimals.
    #[inline]
    pub(crate) fn roughly_in(self, frame: Self) -> f64 {
        (self.0 >> 24) as i64 as f64 / (frame.0 >> 24) as i64 as f64
    }

    /// Whether a countdown with this much left has run out.
    pub(crate) fn is_due(self) -> bool {
        self <= Self::SLACK
    }

    /// The first multiple of `period` that is not before this moment.
    pub(crate) fn aligned(self, period: Self) -> Self {
        Self((self.0 - Self::SLACK.0 + period.0 - 1).div_euclid(period.0) * period.0)
    }

    /// A countdown that has run out, wound on by whole `period`s until it has not.
    pub(crate) fn rewound(self, period: Self) -> Self {
        Self(self.0 + ((Self::SLACK.0 - self.0) / period.0 + 1) * period.0)
    }
}

impl Add for Time {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Time {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl AddAssign for Time {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl SubAssign for Time {
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

/// Exact decimal milliseconds, the form in which time is stored.
impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, ticks) = (if self.0 < 0 { "-" } else { "" }, self.0.abs());
        let text =
            format!("{sign}{}.{:0DECIMALS$}", ticks / TICKS_PER_MILLI, ticks % TICKS_PER_MILLI);
        f.write_str(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

/// Reads what `Display` writes.
impl FromStr for Time {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let limit = 2 * Self::MAX.0;
        format!("{whole}{fraction:0<DECIMALS$}")
            .parse()
            .ok()
            .filter(|ticks| fraction.len() <= DECIMALS && (-limit..=limit).contains(ticks))
            .map(Self)
            .ok_or_else(|| ErrorKind::Parse.because(format!("{} is not a time", quoted(text))))
    }
}

impl From<Time> for String {
    fn from(time: Time) -> Self {
        time.to_string()
    }
}

impl TryFrom<String> for Time {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_reads_back_equal() {
        for time in [Time::ZERO, Time(-1), Time(1), Time::SECOND, Time::MAX, Time(-Time::MAX.0)] {
            assert_eq!(time.to_string().parse(), Ok(time));
        }
        assert_eq!(Time::saturating(100.5).to_string(), "100.5");
        assert!("1e3".parse::<Time>().is_err());
    }

    #[test]
    fn alignment_forgives_float_noise() {
        let frame = Time::SECOND.divided(60.0);
        assert_eq!((frame + Time(9)).aligned(frame), frame);
        assert_eq!((frame + Time::saturating(0.001)).aligned(frame), frame + frame);
    }
}
