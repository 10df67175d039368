//! Recorded games. A game is a pure function of its setup and its inputs, so those are all that is kept.

use super::Game;
use super::clock::{Listener, TimedInput};
use super::event::Event;
use super::setup::Setup;
use super::state::State;
use crate::board::{Action, Board, Piece};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::time::Time;

/// One call that changed a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// Time ran on to this moment.
    Until(Time),
    /// [`Game::press`].
    Press(Action),
    /// [`Game::charge`].
    Charge(Action),
    /// [`Game::release`].
    Release(Action),
    /// [`Game::apply`].
    Apply(Action),
    /// [`Game::place`].
    Place(Piece),
    /// [`Game::add_garbage`], with its rows and hole.
    AddGarbage(u32, u8),
    /// [`Game::receive`].
    Receive(u32),
}

/// A recorded game.
///
/// ```
/// use minokit::{Action, Cancel, Game, Replay, Rules, Setup};
///
/// let mut game = Game::recorded(Setup::new(Rules::preset("nes")?.clone(), 7_u64.into()));
/// game.apply(Action::HardDrop);
/// let replay = Replay::from_json(&game.replay().unwrap().to_json()?)?;
/// assert_eq!(replay.play(None, &mut Cancel::never())?.board(), game.board());
/// # Ok::<(), minokit::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    /// What it started from.
    pub setup: Setup,
    /// What was done to it, in order.
    pub inputs: Vec<Input>,
}

impl Replay {
    /// The game's time at its end.
    pub fn duration(&self) -> Time {
        let time = |input: &Input| if let Input::Until(time) = input { Some(*time) } else { None };
        self.inputs.iter().rev().find_map(time).unwrap_or(self.setup.origin.time())
    }

    /// Each input, after its number from 1 and the time at which it came. Time that only passes is left out, since a caller
    /// advances to the next input anyway. An `Until` that is too short for a caller to notice stays:
    /// even no time at all fires the timers that are due.
    pub fn timed_inputs(&self) -> impl Iterator<Item = (usize, Time, Input)> {
        let mut now = self.setup.origin.time();
        self.inputs.iter().zip(1..).filter_map(move |(&input, number)| match input {
            Input::Until(time) if time >= now => {
                let step = time.millis() - std::mem::replace(&mut now, time).millis();
                (step < 2.0 * Time::SLACK.millis()).then_some((number, time, input))
            }
            _ => Some((number, now, input)),
        })
    }

    /// The game as it stood at `until`, or at the end, still recording. Fails if an input cannot
    /// be played or `cancel` fires.
    pub fn play(&self, until: Option<Time>, cancel: &mut Cancel<'_>) -> Result<Game> {
        self.watch(until, Watcher(&mut |_| cancel.tick()))
    }

    /// Gives `take` each piece that locks, with the board before it does, and returns the game at
    /// its end. Fails as [`Replay::play`] does, or if `take` does.
    pub(crate) fn for_each_lock(
        &self,
        cancel: &mut Cancel<'_>,
        mut take: impl FnMut(Board, Piece) -> Result<()>,
    ) -> Result<Game> {
        let start = Game::new(self.setup.clone());
        let (mut before, mut pieces) = (start.board(), start.position().pieces());
        let mut after_step = |state: &State| {
            let before = std::mem::replace(&mut before, state.board());
            if let Some(lock) = state.last_lock.filter(|_| state.position.pieces() > pieces) {
                pieces = state.position.pieces();
                take(before, lock.piece)?;
            }
            cancel.tick()
        };
        self.watch(None, Watcher(&mut after_step))
    }

    fn watch(&self, until: Option<Time>, mut watcher: Watcher<'_>) -> Result<Game> {
        let mut game = Game::recorded(self.setup.clone());
        for (&input, number) in self.inputs.iter().zip(1_u64..) {
            match (input, until) {
                (Input::Until(time), Some(until)) if !(time - until).is_due() => {
                    let last = Input::Until(until.max(game.time()));
                    watcher.perform(&mut game, last)?;
                    break;
                }
                _ => watcher
                    .perform(&mut game, input)
                    .map_err(|error| error.at(format_args!("input {number}")))?,
            }
        }
        Ok(game)
    }

    pub(super) fn record(&mut self, input: Input) {
        match (self.inputs.last_mut(), input) {
            (Some(last @ Input::Until(_)), Input::Until(_)) => *last = input,
            _ => self.inputs.push(input),
        }
    }
}

/// Sees a replay's game after every step, and keeps no events, so a replay may cause any number.
struct Watcher<'a>(&'a mut dyn FnMut(&State) -> Result<()>);

impl Listener for Watcher<'_> {
    fn on_event(&mut self, _: Event) {}

    fn after_step(&mut self, state: &State) -> Result<()> {
        self.0(state)
    }
}

impl Watcher<'_> {
    fn perform(&mut self, game: &mut Game, input: Input) -> Result<()> {
        match input {
            Input::Apply(action) => _ = game.apply(action),
            Input::Place(piece) => _ = game.place(piece)?,
            Input::AddGarbage(rows, hole) => game.add_garbage(rows, hole)?,
            Input::Receive(rows) => game.receive(rows)?,
            Input::Until(time) => game.run(TimedInput::Until(time), self)?,
            Input::Press(action) => game.run(TimedInput::Press(action), self)?,
            Input::Charge(action) => game.run(TimedInput::Charge(action), self)?,
            Input::Release(action) => game.run(TimedInput::Release(action), self)?,
        }
        self.after_step(&game.state)
    }
}
