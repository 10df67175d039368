//! The calls of real-time play, which go to the game's clock.

use super::Game;
use super::clock::{Clock, Listener, TimedInput};
use super::event::{Change, Event};
use super::replay::Input;
use super::state::State;
use crate::board::Action;
use crate::error::{ErrorKind, Result};
use crate::position::{Lock, Phase};
use crate::time::Time;

/// The most events that one call may cause. Under some rules a game left alone never ends.
const MAX_EVENTS: usize = 1_000_000;
const MAX_BATCH_EVENTS: usize = 10_000;

/// Hands each event to `take`, and stops the clock once there have been more than `limit`.
struct Limited<F> {
    take: F,
    count: usize,
    limit: usize,
}

impl<F: FnMut(Event)> Listener for Limited<F> {
    fn on_event(&mut self, event: Event) {
        self.count += 1;
        (self.take)(event);
    }

    fn after_step(&mut self, _: &State) -> Result<()> {
        if self.count <= self.limit {
            return Ok(());
        }
        Err(ErrorKind::Invalid.because(format!(
            "this call would cause more than {} events; \
             pass time in smaller steps, or give the rules a delay",
            self.limit
        )))
    }
}

/// Each returns the events that it caused, and does nothing once the game is over. Each is refused
/// if it would cause more than a million events.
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

    /// `time` passes. Refused if the clock would pass [`Time::MAX`].
    pub fn advance(&mut self, time: Time) -> Result<Vec<Event>> {
        self.events_of(TimedInput::Until(self.time() + time))
    }

    /// [`Game::advance`] for a batch, in which a step cannot fail: where that would be refused, or
    /// pieces lock without end, the game ends. It tells `on_lock` of each piece that locks.
    pub(crate) fn advance_or_end(&mut self, time: Time, mut on_lock: impl FnMut(&Lock)) {
        let take = |event: Event| {
            if let Change::Lock(lock) = &event.change {
                on_lock(lock);
            }
        };
        let mut listener = Limited { take, count: 0, limit: MAX_BATCH_EVENTS };
        if self.run(TimedInput::Until(self.time() + time), &mut listener).is_err() {
            self.state.position.player.phase = Phase::Over;
        }
    }

    /// Plays and records `input`. If `listener` stops it, the game is left part of the way through.
    pub(super) fn run(&mut self, input: TimedInput, listener: &mut impl Listener) -> Result<()> {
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
        self.clock.run(&mut self.state, input, listener)?;
        self.record(match input {
            // A game that ends stops its clock, and its replay stops there too.
            TimedInput::Until(_) => Input::Until(self.time()),
            TimedInput::Press(action) => Input::Press(action),
            TimedInput::Charge(action) => Input::Charge(action),
            TimedInput::Release(action) => Input::Release(action),
        });
        Ok(())
    }

    fn events_of(&mut self, input: TimedInput) -> Result<Vec<Event>> {
        let (before, mut events) = ((self.clock, self.state.clone()), Vec::new());
        let mut listener =
            Limited { take: |event| events.push(event), count: 0, limit: MAX_EVENTS };
        self.run(input, &mut listener).inspect_err(|_| (self.clock, self.state) = before)?;
        Ok(events)
    }
}
