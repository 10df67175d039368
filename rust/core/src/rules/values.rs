//! The small types that options are made of. Each can hold only a valid value.

use serde::{Deserialize, Serialize};

use crate::error::{Error, ErrorKind, Result};
use crate::time::Time;

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct Int<const MIN: u32, const MAX: u32>(u32);

/// A count of points, lines or levels.
pub type Count = Int<0, 1_000_000_000>;

impl<const MIN: u32, const MAX: u32> Int<MIN, MAX> {
    /// Checks the range.
    pub fn new(value: i64) -> Result<Self> {
        u32::try_from(value).ok().filter(|value| (MIN..=MAX).contains(value)).map(Self).ok_or_else(
            || ErrorKind::Rules.because(format!("must be from {MIN} to {MAX}, not {value}")),
        )
    }

    /// The nearest value in range.
    pub fn clamped(value: i64) -> Self {
        Self(value.clamp(MIN.into(), MAX.into()) as u32)
    }

    /// The number.
    pub fn get(self) -> u32 {
        self.0
    }
}

impl<const MIN: u32, const MAX: u32> TryFrom<i64> for Int<MIN, MAX> {
    type Error = Error;

    fn try_from(value: i64) -> Result<Self> {
        Self::new(value)
    }
}

impl<const MIN: u32, const MAX: u32> Default for Int<MIN, MAX> {
    fn default() -> Self {
        Self(MIN)
    }
}

/// A real number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Real<const MIN: u32, const MAX: u32>(f64);

impl<const MIN: u32, const MAX: u32> Real<MIN, MAX> {
    /// Checks the range.
    pub fn new(value: f64) -> Result<Self> {
        if !(f64::from(MIN)..=f64::from(MAX)).contains(&value) {
            let message = format!("must be from {MIN} to {MAX}, not {value:?}");
            return Err(ErrorKind::Rules.because(message));
        }
        Ok(Self(value.abs()))
    }

    /// The nearest value in range to one that is not NaN.
    pub(crate) fn clamped(value: f64) -> Self {
        Self(value.clamp(MIN.into(), MAX.into()))
    }

    /// The number.
    pub fn get(self) -> f64 {
        self.0
    }
}

impl<const MIN: u32, const MAX: u32> TryFrom<f64> for Real<MIN, MAX> {
    type Error = Error;

    fn try_from(value: f64) -> Result<Self> {
        Self::new(value)
    }
}

impl<const MIN: u32, const MAX: u32> Default for Real<MIN, MAX> {
    fn default() -> Self {
        Self(MIN.into())
    }
}

/// A duration in milliseconds.
pub type Millis = Real<0, 1_000_000_000>;

impl Millis {
    /// The same duration, as an integer.
    pub fn time(self) -> Time {
        Time::saturating(self.0)
    }
}

/// How many times faster than gravity a soft drop is.
pub type Factor = Real<1, 1_000_000_000>;

/// A duration, as the rules give it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Span {
    /// Milliseconds.
    Millis(Millis),
    /// A fraction of frames: numerator and denominator.
    Frames(Int<0, 1_000_000>, Int<1, 1_000_000>),
}

impl Span {
    /// How long it lasts when a frame lasts `frame`.
    pub fn time(self, frame: Time) -> Time {
        match self {
            Self::Millis(millis) => millis.time(),
            Self::Frames(frames, divisor) => {
                frame.scaled(frames.get().into(), divisor.get().into())
            }
        }
    }
}

impl Default for Span {
    fn default() -> Self {
        Self::Millis(Millis::default())
    }
}

/// The speed at which a piece falls by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Gravity {
    /// The piece never falls by itself, even where gravity ramps up.
    #[default]
    Never,
    /// This long for each row; zero is instant.
    Row(Span),
    /// This many rows each frame, which players call G.
    Speed(Real<0, 1_000_000_000>),
}

impl Gravity {
    /// The time for one row when a frame lasts `frame`, if the piece falls at all.
    #[inline(always)]
    pub fn interval(self, frame: Time) -> Option<Time> {
        match self {
            Self::Never => None,
            Self::Row(span) => Some(span.time(frame)),
            Self::Speed(rows) => Some(Millis::clamped(frame.exact_millis() / rows.get()).time()),
        }
    }
}

/// A value that changes in steps with a level or a row.
#[derive(Clone, Debug, PartialEq)]
pub struct Steps<T>(Vec<(Count, T)>);

impl<T: Copy> Steps<T> {
    /// Checks that there is a step, and that the thresholds rise.
    pub fn new(steps: Vec<(Count, T)>) -> Result<Self> {
        if steps.is_empty() || !steps.is_sorted_by(|a, b| a.0 < b.0) {
            let message = "needs one or more [from, value] steps, with `from` rising";
            return Err(ErrorKind::Rules.because(message));
        }
        Ok(Self(steps))
    }

    /// The same value everywhere.
    pub fn constant(value: T) -> Self {
        Self(vec![(Count::default(), value)])
    }

    /// The value of the last step that starts by `position`; before them all, the first.
    pub fn at(&self, position: u32) -> T {
        self.0[self.0.partition_point(|step| step.0.get() <= position).saturating_sub(1)].1
    }

    /// The same steps, with each value converted.
    pub(crate) fn map<U>(&self, convert: impl Fn(T) -> U) -> Steps<U> {
        Steps(self.0.iter().map(|&(from, value)| (from, convert(value))).collect())
    }

    /// The steps, in order.
    pub fn as_slice(&self) -> &[(Count, T)] {
        &self.0
    }
}

impl<T: Copy + Default> Default for Steps<T> {
    fn default() -> Self {
        Self::constant(T::default())
    }
}

/// Amounts looked up by a number of lines or a combo count, from 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Amounts(pub Vec<Count>);

impl Amounts {
    /// The entry at `index`; past the end, the last one.
    pub fn held(&self, index: u32) -> u64 {
        self.0.get(index as usize).or(self.0.last()).map_or(0, |amount| amount.get().into())
    }

    /// The entry at `index`; past the end, the table goes on rising by its last step.
    pub fn continued(&self, index: u32) -> u64 {
        let last = self.0.len().saturating_sub(1) as u32;
        let step = self.held(last).saturating_sub(self.held(last.saturating_sub(1)));
        self.held(index) + step * u64::from(index.saturating_sub(last))
    }
}
