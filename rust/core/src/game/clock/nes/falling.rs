//! The timers of the piece in play. On the console every speed is a whole number of frames for each
//! row. Other speeds carry their fractions over, so they are right on average.

/// Less than this much of a frame or a row is a rounding error.
const NOISE: f64 = 1e-6;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Falling {
    /// The frames since the piece spawned or last fell.
    pub frames: u64,
    /// The part of a frame that its last fall left over.
    pub spare: f64,
    /// The frames for which the piece still hangs, if it is a game's first.
    pub wait: u64,
    /// The frames that a soft drop has gathered towards its next step, while there is one.
    pub soft_drop: Option<f64>,
    /// Whether the drop of one row after spawning is still to come.
    pub owes_drop: bool,
}

impl Falling {
    /// Notes that the piece has moved down.
    #[inline]
    pub fn restart(&mut self) {
        (self.frames, self.spare) = (0, 0.0);
    }

    /// The rows that a `gravity` of so many rows a frame takes in this frame.
    pub fn gravity_rows(&mut self, gravity: f64) -> u32 {
        let frames = self.frames as f64 + self.spare;
        let rows = (frames * gravity + NOISE).floor().min(gravity.ceil());
        if rows >= 1.0 {
            let spare = frames - rows / gravity;
            let is_fraction = (NOISE..1.0 - NOISE).contains(&spare);
            (self.frames, self.spare) = (0, if is_fraction { spare } else { 0.0 });
        }
        rows as u32
    }

    /// The number of coming frames in which `gravity` is sure to take no row.
    pub fn idle_frames(&self, gravity: f64) -> u64 {
        let frames = ((1.0 - 2.0 * NOISE) / gravity) as u64;
        frames.saturating_sub(self.frames.saturating_add(2)).max(self.wait)
    }

    /// Counts a frame of a soft drop that takes `interval` frames for each row, and returns its rows.
    pub fn soft_drop_rows(&mut self, interval: f64) -> u32 {
        let Some(frames) = &mut self.soft_drop else { return 0 };
        if interval < NOISE {
            return u32::MAX;
        }
        let rows = ((*frames + 1.0 + NOISE) / interval).floor();
        *frames += 1.0 - rows * interval;
        rows as u32
    }
}
