//! TETR.IO's clock. Time passes in *steps*: one up to each key's tenth of a frame, and one to the
//! end of each frame. A piece's height has a fraction.
//!
//! Rounding errors are part of that game. Every sum here is of doubles, in the game's order and with
//! no tolerance, and no two steps can be merged.

mod actions;
mod falling;
mod keys;
mod steps;

use actions::Run;
use falling::Falling;
use keys::Keys;

use super::{Clock, KeySet, MAX_FRAMES, TimedInput, Timers};
use crate::board::{Field, Moved, Piece};
use crate::error::Result;
use crate::game::handling::{FullHandling, Speeds};
use crate::game::play::Listener;
use crate::game::state::State;
use crate::rules::Rules;
use crate::time::Time;

#[derive(Clone, Copy, Debug)]
#[repr(C)] // What every move touches comes last, next to the game's state in memory.
pub(crate) struct Tetrio {
    handling: FullHandling,
    speeds: Speeds,
    /// The last gravity that was worked out, after the level and the frame that it is for.
    known_gravity: Option<(u32, u64, f64)>,
    /// The number of the frame that is under way, from 0.
    frame: u64,
    /// How much of the present frame the steps have covered, from 0 to 1.
    subframe: f64,
    /// The first frame at whose end the next piece may spawn, while none is in play.
    spawn_frame: u64,
    /// The first frame at whose end a row of continuous garbage may rise.
    rise_frame: u64,
    /// The sum of the time passed in. While a frame's last step runs, it is that frame's start.
    time: Time,
    keys: Keys,
    /// The timers of the piece in play, while there is one.
    falling: Falling,
}

impl Tetrio {
    /// A clock that reads `time`, with no key down.
    pub fn new(rules: &Rules, handling: FullHandling, time: Time) -> Self {
        Self {
            handling,
            speeds: handling.in_frames(rules),
            known_gravity: None,
            frame: time.whole(rules.frame()),
            subframe: 0.0,
            spawn_frame: 0,
            rise_frame: 0,
            time,
            keys: Keys::default(),
            falling: Falling::default(),
        }
    }

    /// The rows a frame of a soft drop that is not a multiple of gravity. An instant one has 400.
    fn soft_drop_rows(&self) -> f64 {
        self.speeds.soft_drop.recip().min(400.0)
    }

    /// The tenth of its frame that the time is in, as a subframe.
    pub fn subframe_of_time(&self, rules: &Rules) -> f64 {
        let passed = self.time + Time::SLACK - self.frame_start(rules);
        passed.times(10).whole(rules.frame()).min(9) as f64 / 10.0
    }

    /// The rows that gravity gives in this frame at `level`.
    #[inline(always)]
    fn gravity(&mut self, rules: &Rules, level: u32) -> f64 {
        let (timings, frame) = (rules.frame_timings(), self.frame);
        let rows = match self.known_gravity {
            _ if frame < self.falling.first_frame => return 0.0,
            Some((known, then, rows)) if (known, then) == (level, frame) => return rows,
            Some((known, then, rows)) if (known, then + 1) == (level, frame) => {
                Some(timings.gravity_ramp.after(rows, then))
            }
            _ => timings.gravity(level, frame),
        };
        self.known_gravity = rows.map(|rows| (level, frame, rows));
        rows.unwrap_or(0.0)
    }

    fn frame_start(&self, rules: &Rules) -> Time {
        rules.frame().times(self.frame)
    }
}

impl Clock for Tetrio {
    stored_as! {
        subframe: subframe,
        spawn_frame: spawn_frame,
        rise_frame: rise_frame,
        down: keys.down,
        charges: keys.charges,
        repeats: keys.repeats,
        right_is_active: keys.right_is_active,
        blocked: keys.blocked,
        safe_steps: keys.safe_steps,
        depth: falling.depth,
        timer: falling.timer,
        first_frame: falling.first_frame,
        lowest: falling.lowest,
        resets: falling.resets,
        turns: falling.turns,
        recent_turns: falling.recent_turns,
        owes_drop: falling.owes_drop,
    }

    fn is_sound(&self, _: &Rules) -> bool {
        let mut timers =
            self.keys.charges.iter().chain(&self.keys.repeats).chain([&self.falling.timer]);
        // No board is anywhere near a thousand rows deep.
        (0.0..1.0).contains(&self.subframe)
            && self.falling.depth.abs() < 1000.0
            && timers.all(|frames| frames.abs() < MAX_FRAMES)
    }

    fn handling(&self) -> FullHandling {
        self.handling
    }

    #[inline]
    fn time(&self) -> Time {
        self.time
    }

    /// The delay counts from the start of this frame.
    fn garbage_ready(&self, rules: &Rules) -> Time {
        self.frame_start(rules) + rules.time(rules.options().garbage.delay)
    }

    fn lock_progress(&self, rules: &Rules) -> f64 {
        let delay = rules.frame_timings().lock_delay.filter(|&delay| delay > 0.0);
        delay.map_or(0.0, |delay| (self.falling.timer / delay).clamp(0.0, 1.0))
    }

    fn timers(&self, _: &Rules, gravity: f64) -> Timers {
        let Falling { timer, first_frame, lowest, resets, owes_drop, .. } = self.falling;
        let wait = first_frame.saturating_sub(self.frame) as f64;
        Timers {
            until_fall: self.falling.left_of_row() / gravity + wait,
            rested: timer as f32,
            resets,
            lowest: -lowest,
            owes_drop,
            ..Timers::default()
        }
    }

    fn keys_down(&self) -> KeySet {
        self.keys.down
    }

    fn run(
        &mut self,
        state: &mut State,
        input: TimedInput,
        listener: &mut impl Listener,
    ) -> Result<()> {
        Run::new(self, state, listener).perform(input)
    }

    /// Holds back the gravity of a game's first piece.
    fn on_start(&mut self, state: &State) {
        if state.position.pieces() == 0 {
            self.falling.first_frame = self.frame + state.rules.frame_timings().first_fall;
        }
    }

    #[inline(always)]
    fn on_spawn(&mut self, rules: &Rules, piece: Piece) {
        self.keys.cut(&self.speeds);
        self.keys.blocked = false;
        self.falling = Falling::new(rules, piece);
    }

    #[inline]
    fn on_steer(&mut self, field: Field<'_>, before: Piece, moved: Moved) {
        if moved.turned.is_some() {
            self.falling.turn(field.rules, before, moved.piece);
            self.keys.cut(&self.speeds);
        } else {
            self.keys.blocked = false;
            self.falling.count_move();
        }
        self.falling.restart_timer(field.rules);
    }

    #[inline]
    fn on_drop(&mut self, before: Piece, piece: Piece) {
        self.falling.reach(self.falling.depth + f64::from(before.y - piece.y));
    }

    fn on_lift(&mut self, rows: i8) {
        self.falling.depth -= f64::from(rows);
    }
}
