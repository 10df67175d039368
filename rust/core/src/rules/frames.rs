//! The rules' timings as numbers of frames, in the floating-point form in which TETR.IO has them.
//!
//! Its rounding errors are part of that game, so these give its very bits: 0.02 for a gravity of
//! `"50f"`, and a ramp that is a long row of additions and not a product.

use super::options::Options;
use super::values::{Gravity, Span, Steps};
use crate::time::Time;

/// The rows a frame that stand for instant gravity.
const INSTANT: f64 = 1e9;

#[derive(Debug)]
pub(crate) struct FrameTimings {
    /// Rows a frame by level, before the ramp; `None` for never.
    gravity: Steps<Option<f64>>,
    pub gravity_ramp: Ramp,
    pub attack_ramp: Ramp,
    /// The lock delay in frames; `None` if a piece never locks that way.
    pub lock_delay: Option<f64>,
    /// The number of frames in which the first piece does not fall.
    pub first_fall: u64,
}

/// A value that grows by `step` at the end of each frame, from the one numbered `start` on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ramp {
    pub start: u64,
    pub step: f64,
}

impl FrameTimings {
    pub fn new(Options { timing, attack, .. }: &Options, frame: Time) -> Self {
        let ramp = |each_second: f64, after: Span| Ramp {
            start: after.time(frame).whole(frame),
            step: each_second / timing.frame_rate.get(),
        };
        let rows = |gravity| match gravity {
            Gravity::Never => None,
            Gravity::Speed(rows) => Some(rows.get()),
            Gravity::Row(Span::Frames(frames, rows)) => {
                Some(f64::from(rows.get()) / f64::from(frames.get()))
            }
            Gravity::Row(span) => Some(1.0 / span.time(frame).in_frames(frame)),
        };
        Self {
            gravity: timing.gravity.map(|gravity| rows(gravity).map(|rows| rows.min(INSTANT))),
            gravity_ramp: ramp(timing.ramp.get(), timing.ramp_after),
            attack_ramp: ramp(attack.ramp.get(), attack.ramp_after),
            lock_delay: timing.lock_delay.map(|span| span.time(frame).in_frames(frame)),
            first_fall: timing.first_fall.time(frame).aligned(frame).whole(frame),
        }
    }

    /// The rows a frame at `level` during the frame numbered `frame`; `None` for never.
    pub fn gravity(&self, level: u32, frame: u64) -> Option<f64> {
        self.gravity.at(level).map(|rows| self.gravity_ramp.grown(rows, frame))
    }
}

impl Ramp {
    /// What `value` becomes at the end of the frame numbered `frame`.
    #[inline]
    pub fn after(self, value: f64, frame: u64) -> f64 {
        if frame >= self.start { value + self.step } else { value }
    }

    /// What `first` has become during the frame numbered `frame`.
    pub fn grown(self, first: f64, frame: u64) -> f64 {
        add_repeatedly(first, self.step, frame.saturating_sub(self.start))
    }
}

/// What `count` additions of `step` make of `sum`, to the bit, in a time that hardly grows with
/// `count`. Neither number may be negative.
fn add_repeatedly(mut sum: f64, step: f64, mut count: u64) -> f64 {
    const MANTISSA: u64 = (1 << 52) - 1;
    while count >= 2 {
        // Between two powers of two, every addition but the first adds the same number of units.
        let (once, twice) = ((sum + step).to_bits(), (sum + step + step).to_bits());
        let (units, last) = (twice - once, sum.to_bits() | MANTISSA);
        let Some(room) = last.saturating_sub(twice).checked_div(units) else {
            return f64::from_bits(twice);
        };
        let skipped = room.min(count - 2);
        (sum, count) = (f64::from_bits(twice + skipped * units), count - 2 - skipped);
    }
    if count == 1 { sum + step } else { sum }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_cut_gives_the_bits_of_a_plain_loop() {
        let tie = 1.5 * f64::EPSILON;
        for (first, step) in [(0.0, 0.1), (0.02, 0.0035 / 60.0), (1.0, 0.008 / 60.0), (1.0, tie)] {
            let mut sum = first;
            for count in 0..100_000 {
                assert_eq!(add_repeatedly(first, step, count), sum, "{count} times {step}");
                sum += step;
            }
        }
        assert_eq!(add_repeatedly(1.0, 1.0, u64::MAX), 2.0_f64.powi(53));
        assert_eq!(add_repeatedly(0.5, 0.0, u64::MAX), 0.5);
    }
}
