//! The calls of real-time play.

use std::sync::Arc;

use super::event::Event;
use super::play::Play;
use super::replay::Input;
use super::{Game, Phase, State};
use crate::board::Board;
use crate::error::{ErrorKind, Result};
use crate::piece::Action;
use crate::time::Time;

/// The most events that one call may cause. Under some rules a game left alone never ends.
const MAX_EVENTS: usize = 1_000_000;
const MAX_BATCH_EVENTS: usize = 10_000;

/// Each returns the events that it caused, and does nothing once the game is over. Each is refused
/// if it would cause more than a million events.
impl Game {
    /// A key goes down. Every press acts, even of a key that was not released.
    pub fn press(&mut self, action: Action) -> Result<Vec<Event>> {
        self.report(Input::Press(action))
    }

    /// A key counts as having long been down: a direction repeats at once, and nothing else is
    /// done as for a new press.
    pub fn charge(&mut self, action: Action) -> Result<Vec<Event>> {
        self.report(Input::Charge(action))
    }

    /// A key comes up.
    pub fn release(&mut self, action: Action) -> Result<Vec<Event>> {
        self.report(Input::Release(action))
    }

    /// `time` passes. Refused if the clock would pass [`Time::MAX`].
    pub fn advance(&mut self, time: Time) -> Result<Vec<Event>> {
        self.report(Input::Until(self.state.clock + time))
    }

    /// [`Game::advance`] for a batch, in which a step cannot fail: where that would be refused, or
    /// pieces lock without end, the game ends. It adds its events to `events`.
    pub(crate) fn pass(&mut self, time: Time, events: &mut Vec<Event>) {
        let check = |play: &mut Play<'_>| match play.events.as_deref().map(Vec::len) {
            None | Some(0..=MAX_BATCH_EVENTS) => Ok(()),
            _ => Err(ErrorKind::Value.because("too many events")),
        };
        if self.run(Input::Until(self.state.clock + time), events, check).is_err() {
            (self.state.phase, self.state.now) = (Phase::Over, self.state.clock);
        }
    }

    /// Plays any `input` of a replay, however many events it causes. `watch` sees the game after
    /// every step, in which at most one piece locks, and may stop it.
    pub(super) fn perform(
        &mut self,
        input: Input,
        watch: &mut dyn FnMut(&Arc<Board>, &State) -> Result<()>,
    ) -> Result<()> {
        match input {
            Input::Apply(action) => drop(self.apply(action)),
            Input::Place(piece) if self.board.rules().has(piece.kind) && self.board.fits(piece) => {
                self.place(piece)?;
            }
            Input::Place(_) => return Err(ErrorKind::IllegalMove.because("the piece does not fit")),
            Input::AddGarbage(rows, hole) => self.add_garbage(rows.into(), hole.into())?,
            Input::Receive(rows) => self.receive(rows.into())?,
            Input::Until(_) | Input::Press(_) | Input::Charge(_) | Input::Release(_) => {
                self.run(input, &mut Vec::new(), |play| {
                    play.events.iter_mut().for_each(|events| events.clear());
                    watch(play.board, play.state)
                })?;
            }
        }
        watch(&self.board, &self.state)
    }

    fn report(&mut self, input: Input) -> Result<Vec<Event>> {
        let before = (self.board.clone(), self.state.clone());
        let mut events = Vec::new();
        let outcome =
            self.run(input, &mut events, |play| match play.events.as_deref().map(Vec::len) {
                None | Some(0..=MAX_EVENTS) => Ok(()),
                _ => Err(ErrorKind::Value.because(format!(
                    "this call would cause more than {MAX_EVENTS} events; \
                 pass time in smaller steps, or give the rules a delay"
                ))),
            });
        outcome.inspect_err(|_| (self.board, self.state) = before)?;
        Ok(events)
    }

    /// Plays a real-time `input`. After each timer and press, `check` may stop it.
    fn run(
        &mut self,
        input: Input,
        events: &mut Vec<Event>,
        mut check: impl FnMut(&mut Play<'_>) -> Result<()>,
    ) -> Result<()> {
        if self.is_over() {
            return Ok(());
        }
        let clock = self.state.clock;
        let mut play = Play { events: Some(events), ..self.turn_based() };
        match input {
            Input::Until(until) if !(clock..=Time::MAX).contains(&until) => {
                let message =
                    format!("the clock can go on from {clock} to 1e18 ms, not to {until}");
                return Err(ErrorKind::Value.because(message));
            }
            Input::Until(until) => play.run(until, &mut check)?,
            Input::Press(action) => {
                play.run(clock, &mut check)?;
                play.press(action);
                check(&mut play)?;
                play.run(clock, &mut check)?;
            }
            Input::Charge(action) => {
                play.run(clock, &mut check)?;
                play.charge(action);
                play.run(clock, &mut check)?;
            }
            Input::Release(action) => {
                play.release(action);
                // A piece that has met no press and no time yet stays where it spawned.
                if play.state.falling().is_none_or(|falling| !falling.owes_drop) {
                    play.run(clock, &mut check)?;
                }
            }
            _ => unreachable!("turn-based inputs are not timed"),
        }
        // A game that ends stops its clock, and its replay stops there too.
        self.record(if let Input::Until(_) = input {
            Input::Until(self.state.clock)
        } else {
            input
        });
        Ok(())
    }
}
