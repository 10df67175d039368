//! Recorded games. A game is a pure function of its setup and its inputs, so those are all that is kept.

use super::Game;
use super::clock::TimedInput;
use super::event::Event;
use super::play::Listener;
use super::setup::Setup;
use super::state::{ClockMode, State};
use crate::board::{Action, Board, Piece};
use crate::cancel::Cancel;
use crate::error::{ErrorKind, Result};
use crate::memory::check_room;
use crate::position::IncomingAttack;
use crate::time::Time;

/// How far through a frame a key came, from 0 up to 1. TETR.IO's files have values such as
/// 0.30000000000000004, whose last digit can change a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Subframe(f64);

/// A subframe is never NaN.
impl Eq for Subframe {}

impl Subframe {
    /// Checks the range.
    pub fn new(share: f64) -> Result<Self> {
        let message = || format!("a subframe must be from 0 up to 1, not {share:?}");
        let subframe = (0.0..1.0).contains(&share).then_some(Self(share));
        subframe.ok_or_else(|| ErrorKind::Invalid.because(message()))
    }

    /// The number.
    pub fn get(self) -> f64 {
        self.0
    }
}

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
    /// [`Game::drift`].
    Drift(Action),
    /// [`Game::place`].
    Place(Piece),
    /// [`Game::add_garbage`], with its rows and hole.
    AddGarbage(u32, u8),
    /// [`Game::add_solid_rows`].
    AddSolidRows(u32),
    /// [`Game::receive`].
    Receive(IncomingAttack),
    /// [`Game::announce`], with the rows that the opponent had seen.
    Announce(IncomingAttack, Option<u64>),
    /// [`Game::confirm`].
    Confirm(u64),
    /// [`Game::step_to`].
    Subframe(Subframe),
    /// [`Game::set_clock`].
    Clock(ClockMode),
    /// [`Game::forfeit`].
    Forfeit,
}

/// A recorded game.
///
/// ```
/// use minokit::{Action, Cancel, Game, Replay, Rules, Setup};
///
/// let mut game = Game::recorded(Setup::new(Rules::preset("nes")?.clone(), 7_u64.into()));
/// game.apply(Action::HardDrop);
/// let replay = Replay::from_json(&game.replay()?.unwrap().to_json()?)?;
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

    /// Each input, after its number from 1 and the time at which it came. Time that only passes is
    /// left out, since a caller advances to the next input anyway. An `Until` that is too short for
    /// a caller to notice stays: even no time at all fires the timers that are due.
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
        let mut game = Game::recorded(self.setup.clone());
        self.play_on(&mut game, until, Watcher::new(false, cancel, None))?;
        Ok(game)
    }

    /// All that happens in the game once its first piece is in play. Turn-based calls cause events
    /// here too. Fails as [`Replay::play`] does, or if memory cannot hold them.
    pub fn events(&self, cancel: &mut Cancel<'_>) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        self.watch(true, cancel, |step| {
            let ReplayStep::Event(event) = step else { return Ok(()) };
            events.push(event);
            // A caller needs about as much again to convert them.
            let is_full = events.len() == events.capacity();
            if is_full {
                check_room(events.len(), 8 * size_of::<Event>(), "events")
            } else {
                Ok(())
            }
        })?;
        Ok(events)
    }

    /// Gives `take` each piece that locks, with the board before it does, and returns the game at
    /// its end. Fails as [`Replay::play`] does, or if `take` does.
    pub(crate) fn for_each_lock(
        &self,
        cancel: &mut Cancel<'_>,
        mut take: impl FnMut(Board, Piece) -> Result<()>,
    ) -> Result<Game> {
        self.watch(false, cancel, |step| match step {
            ReplayStep::BeforeLock(state, piece, _) => take(state.board(), piece),
            _ => Ok(()),
        })
    }

    /// Plays the whole game for `see`, and returns it. Fails as [`Replay::play`] does, or if `see`
    /// does. Its events tell of finesse faults only if it `minds_finesse`.
    pub(super) fn watch(
        &self,
        minds_finesse: bool,
        cancel: &mut Cancel<'_>,
        mut see: impl FnMut(ReplayStep<'_>) -> Result<()>,
    ) -> Result<Game> {
        let mut game = Game::new(self.setup.clone());
        self.play_on(&mut game, None, Watcher::new(minds_finesse, cancel, Some(&mut see)))?;
        Ok(game)
    }

    fn play_on(&self, game: &mut Game, until: Option<Time>, mut watcher: Watcher) -> Result<()> {
        for (&input, number) in self.inputs.iter().zip(1_u64..) {
            match (input, until) {
                (Input::Until(time), Some(until)) if !(time - until).is_due() => {
                    return watcher.perform(game, Input::Until(until.max(game.time())));
                }
                _ => watcher
                    .perform(game, input)
                    .map_err(|error| error.at(format_args!("input {number}")))?,
            }
        }
        Ok(())
    }
}

/// Something that a replay shows as it is played.
pub(super) enum ReplayStep<'a> {
    Event(Event),
    /// An input that is about to be made.
    Input(Input),
    /// The game, just before this piece locks at this time.
    BeforeLock(&'a State, Piece, Time),
}

type See<'a> = &'a mut dyn FnMut(ReplayStep<'_>) -> Result<()>;

/// Shows a replay's game to `see`. It keeps no events, so a replay may cause any number.
pub(super) struct Watcher<'a, 'c> {
    cancel: &'a mut Cancel<'c>,
    see: Option<See<'a>>,
    minds_finesse: bool,
    /// The first error of `see`, which stops the game after its step.
    outcome: Result<()>,
}

impl Listener for Watcher<'_, '_> {
    #[inline]
    fn on_event(&mut self, event: Event) {
        self.show(ReplayStep::Event(event));
    }

    fn minds_finesse(&self) -> bool {
        self.minds_finesse
    }

    #[inline]
    fn before_lock(&mut self, state: &State, piece: Piece, now: Time) {
        self.show(ReplayStep::BeforeLock(state, piece, now));
    }

    #[inline]
    fn after_step(&mut self) -> Result<()> {
        if self.outcome.is_ok() { self.cancel.tick() } else { self.outcome.clone() }
    }
}

impl<'a, 'c> Watcher<'a, 'c> {
    pub fn new(minds_finesse: bool, cancel: &'a mut Cancel<'c>, see: Option<See<'a>>) -> Self {
        Self { cancel, see, minds_finesse, outcome: Ok(()) }
    }

    #[inline]
    fn show(&mut self, step: ReplayStep<'_>) {
        if let (Some(see), Ok(())) = (&mut self.see, &self.outcome) {
            self.outcome = see(step);
        }
    }

    pub fn perform(&mut self, game: &mut Game, input: Input) -> Result<()> {
        self.show(ReplayStep::Input(input));
        match input {
            Input::Apply(action) => _ = game.apply_for(action, self),
            Input::Drift(action) => _ = game.drift_for(action, self),
            Input::Place(piece) => {
                game.check_placement(piece)?;
                game.place_for(piece, self);
            }
            Input::AddGarbage(rows, hole) => game.add_garbage_for(rows, Some(hole), self)?,
            Input::AddSolidRows(rows) => game.add_garbage_for(rows, None, self)?,
            Input::Receive(attack) => game.receive(attack.rows, attack.hole)?,
            Input::Announce(attack, seen) => _ = game.announce(attack.rows, attack.hole, seen)?,
            Input::Confirm(ticket) => game.confirm(ticket)?,
            Input::Clock(mode) => game.set_clock(mode),
            Input::Forfeit => game.forfeit_for(self),
            Input::Until(time) => game.run(TimedInput::Until(time), self)?,
            Input::Press(action) => game.run(TimedInput::Press(action), self)?,
            Input::Charge(action) => game.run(TimedInput::Charge(action), self)?,
            Input::Release(action) => game.run(TimedInput::Release(action), self)?,
            Input::Subframe(subframe) => game.run(TimedInput::Subframe(subframe), self)?,
        }
        self.after_step()
    }
}
