//! The NES's clock. Each frame reads the keys once, and then shifts, turns and drops the piece. A
//! key that changes between two frames acts on the next one.

mod falling;
mod frames;
mod keys;

use falling::Falling;
use frames::Run;
use keys::Keys;

use super::{Clock, KeySet, MAX_FRAMES, TimedInput, Timers};
use crate::board::{Field, Moved, Piece};
use crate::error::Result;
use crate::game::handling::{FullHandling, Speeds};
use crate::game::play::{Listener, Play};
use crate::game::state::State;
use crate::rules::{KindId, Rules};
use crate::time::Time;

#[derive(Clone, Copy, Debug)]
#[repr(C)] // What every move touches comes last, next to the game's state in memory.
pub(crate) struct Nes {
    handling: FullHandling,
    speeds: Speeds,
    /// The frames that have been played. Frame n is played when the time reaches n frames.
    frame: u64,
    /// The frame in which the next piece spawns, while none is in play.
    spawn_frame: u64,
    /// The first frame in which safe lock allows a hard drop.
    safe_frame: u64,
    /// The kind of a piece that has spawned into the stack. It comes into play if a move frees it
    /// before it locks.
    buried: Option<KindId>,
    /// The sum of the time passed in.
    time: Time,
    keys: Keys,
    /// The timers of the piece in play, while there is one.
    falling: Falling,
}

impl Nes {
    /// A clock that reads `time`, with no key down.
    pub fn new(rules: &Rules, handling: FullHandling, time: Time) -> Self {
        let speeds = handling.in_frames(rules);
        Self {
            handling,
            speeds,
            frame: time.whole(rules.frame()),
            spawn_frame: 0,
            safe_frame: 0,
            buried: None,
            time,
            keys: Keys::new(&speeds),
            falling: Falling::default(),
        }
    }
}

impl Clock for Nes {
    stored_as! {
        spawn_frame: spawn_frame,
        safe_frame: safe_frame,
        buried: buried,
        down: keys.down,
        tapped: keys.tapped,
        read: keys.read,
        until_repeat: keys.until_repeat,
        blocked: keys.blocked,
        frames: falling.frames,
        spare: falling.spare,
        wait: falling.wait,
        soft_drop: falling.soft_drop,
        owes_drop: falling.owes_drop,
    }

    fn is_sound(&self, rules: &Rules) -> bool {
        let timers =
            [self.keys.until_repeat, self.falling.spare, self.falling.soft_drop.unwrap_or(0.0)];
        timers.iter().all(|frames| frames.abs() < MAX_FRAMES)
            && self.buried.is_none_or(|kind| rules.has(kind))
    }

    fn handling(&self) -> FullHandling {
        self.handling
    }

    #[inline]
    fn time(&self) -> Time {
        self.time
    }

    fn lock_progress(&self, _: &Rules) -> f64 {
        0.0
    }

    fn timers(&self, _: &Rules, gravity: f64) -> Timers {
        let Falling { frames, spare, wait, owes_drop, .. } = self.falling;
        Timers {
            until_fall: (gravity.recip() - frames as f64 - spare).max(wait as f64),
            owes_drop,
            stale_keys: KeySet(self.keys.read.0 | self.keys.tapped.0),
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
        match input {
            TimedInput::Until(until) => {
                let play = Play { state, listener, time: self.time };
                return Run { clock: self, play }.run_until(until);
            }
            TimedInput::Press(key) => self.keys.press(key),
            TimedInput::Charge(key) => self.keys.press_charged(key),
            TimedInput::Release(key) => self.keys.down.set(key, false),
            TimedInput::Subframe(_) => {}
        }
        Ok(())
    }

    /// Holds back the fall of a game's first piece.
    fn on_start(&mut self, state: &State) {
        if state.position.pieces() == 0 {
            self.falling.wait = state.rules.frame_timings().first_fall;
        }
    }

    #[inline(always)]
    fn on_spawn(&mut self, rules: &Rules, _: Piece) {
        self.falling =
            Falling { owes_drop: rules.options().timing.spawn_drop, ..Falling::default() };
        self.keys.cut(&self.speeds);
    }

    #[inline]
    fn on_steer(&mut self, _: Field<'_>, _: Piece, moved: Moved) {
        if moved.turned.is_some() {
            self.keys.cut(&self.speeds);
        }
    }

    #[inline]
    fn on_drop(&mut self, _: Piece, _: Piece) {
        self.falling.restart();
    }
}
