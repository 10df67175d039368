//! The calls of real-time play, which go to the game's clock.

use super::Game;
use super::clock::{AnyClock, Clock, TimedInput};
use super::event::{Change, Event};
use super::play::Listener;
use super::replay::{Input, Subframe};
use super::state::ClockMode;
use crate::board::Action;
use crate::error::{Error, ErrorKind, Result};
use crate::position::Lock;
use crate::time::Time;

/// The most events that one call may cause. Under some rules a game left alone never ends.
pub(super) const MAX_EVENTS: usize = 1_000_000;
const MAX_BATCH_EVENTS: usize = 10_000;

/// How many steps a clock may make for each event that is allowed. A step is at most a frame.
const STEPS_PER_EVENT: usize = 20;

/// Refuses a call that would cause more than `limit` events.
pub(super) fn too_many_events(limit: usize) -> Error {
    ErrorKind::Invalid.because(format!(
        "this call would cause more than {limit} events; \
         pass time in smaller steps, or give the rules a delay"
    ))
}

/// Hands each event to `take`, and stops the clock once there have been more than `limit`.
struct Limited<'a> {
    take: &'a mut dyn FnMut(Event),
    events: usize,
    steps: usize,
    limit: usize,
    minds_finesse: bool,
}

impl<'a> Limited<'a> {
    fn new(limit: usize, take: &'a mut dyn FnMut(Event)) -> Self {
        Self { take, events: 0, steps: 0, limit, minds_finesse: false }
    }
}

impl Listener for Limited<'_> {
    fn on_event(&mut self, event: Event) {
        self.events += 1;
        (self.take)(event);
    }

    fn minds_finesse(&self) -> bool {
        self.minds_finesse
    }

    fn after_step(&mut self) -> Result<()> {
        self.steps += 1;
        let steps = self.limit * STEPS_PER_EVENT;
        if self.events > self.limit {
            return Err(too_many_events(self.limit));
        }
        if self.steps > steps {
            return Err(ErrorKind::Invalid.because(format!(
                "this call would play more than {steps} frames; pass time in smaller steps"
            )));
        }
        Ok(())
    }
}

/// The calls of real-time play. Each returns the events that it caused, and does nothing once the
/// game is over. Each is refused if it would cause more than a million events, or have to play
/// twenty million frames one by one.
impl Game {
    /// A key goes down. Every press acts, even of a key that was not released.
    pub fn press(&mut self, action: Action) -> Result<Vec<Event>> {
        self.events_of(TimedInput::Press(action))
    }

    /// A key counts as having long been down: a direction repeats at once, and nothing else is
    /// done as for a new press.
    pub fn charge(&mut self, action: Action) -> Result<Vec<Event>> {
        self.events_of(TimedInput::Charge(action))
    }

    /// A key comes up.
    pub fn release(&mut self, action: Action) -> Result<Vec<Event>> {
        self.events_of(TimedInput::Release(action))
    }

    /// Under TETR.IO's clock, makes the step up to `subframe`, for a key that comes exactly then and
    /// not on a tenth of the frame.
    pub fn step_to(&mut self, subframe: Subframe) -> Result<Vec<Event>> {
        self.events_of(TimedInput::Subframe(subframe))
    }

    /// `time` passes. Refused if the clock would pass [`Time::MAX`].
    pub fn advance(&mut self, time: Time) -> Result<Vec<Event>> {
        self.events_of(TimedInput::Until(self.time() + time))
    }

    /// Sets what time does to the game from now on, as a [`Match`](super::Match) does for its players.
    pub fn set_clock(&mut self, mode: ClockMode) {
        if mode != self.state.clock_mode && !self.is_over() {
            self.record(Input::Clock(mode));
            self.state.clock_mode = mode;
        }
    }

    /// Lets `time` pass if it can quickly tell that the piece in play then does not move or lock, and
    /// returns whether it did. If not, the caller must [advance](Game::advance_or_end) by that time.
    #[inline(always)]
    pub(crate) fn coast(&mut self, time: Time) -> bool {
        let is_plain = self.recorder.is_none() && self.state.clock_mode == ClockMode::Running;
        is_plain && self.clock.coast(&mut self.state, time)
    }

    /// [`Game::advance`] for a batch, in which a step cannot fail: where that would be refused, or
    /// pieces lock without end, the game ends. It tells `on_lock` of each piece that locks.
    pub(crate) fn advance_or_end(&mut self, time: Time, mut on_lock: impl FnMut(&Lock)) {
        let mut take = |event: Event| {
            if let Change::Lock(lock) = &event.change {
                on_lock(lock);
            }
        };
        let mut listener = Limited::new(MAX_BATCH_EVENTS, &mut take);
        if self.run(TimedInput::Until(self.time() + time), &mut listener).is_err() {
            self.state.position.end(None);
        }
    }

    /// Plays and records `input`. If `listener` stops it, the game is left part of the way through.
    #[inline]
    pub(crate) fn run(&mut self, input: TimedInput, listener: &mut impl Listener) -> Result<()> {
        if self.is_over() {
            return Ok(());
        }
        let time = self.time();
        if let TimedInput::Until(until) = input
            && !(time..=Time::MAX).contains(&until)
        {
            let message = format!("the clock can go on from {time} to 1e18 ms, not to {until}");
            return Err(ErrorKind::Invalid.because(message));
        }
        if let TimedInput::Press(key) = input {
            self.state.presses.count(key);
        }
        self.state.clock_mode = self.state.clock_mode.max(ClockMode::Running);
        match (input, self.state.clock_mode) {
            (TimedInput::Until(until), ClockMode::Paced | ClockMode::Scripted) => {
                self.skip_to(until)
            }
            (TimedInput::Press(key), ClockMode::Scripted) => self.press_once(key, listener),
            (_, ClockMode::Scripted) => {}
            _ => self.clock.run(&mut self.state, input, listener)?,
        }
        self.record(match input {
            // A game that ends stops its clock, and its replay stops there too.
            TimedInput::Until(_) => Input::Until(self.time()),
            TimedInput::Press(action) => Input::Press(action),
            TimedInput::Charge(action) => Input::Charge(action),
            TimedInput::Release(action) => Input::Release(action),
            TimedInput::Subframe(subframe) => Input::Subframe(subframe),
        });
        Ok(())
    }

    /// Moves the clock to `time` with no timer fired. The piece's timers start again, and keys come up.
    fn skip_to(&mut self, time: Time) {
        self.clock = AnyClock::new(self.rules(), self.handling(), time);
        if let Some(piece) = self.piece() {
            self.clock.on_spawn(&self.state.rules, piece);
        }
    }

    fn events_of(&mut self, input: TimedInput) -> Result<Vec<Event>> {
        let (before, mut events) = ((self.clock, self.state.clone()), Vec::new());
        let mut take = |event| events.push(event);
        let mut listener = Limited { minds_finesse: true, ..Limited::new(MAX_EVENTS, &mut take) };
        self.run(input, &mut listener).inspect_err(|_| (self.clock, self.state) = before)?;
        Ok(events)
    }
}
