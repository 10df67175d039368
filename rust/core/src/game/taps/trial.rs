//! A copy of a game on which keys are tried, and which can be wound back cheaply.

use std::rc::Rc;

use crate::board::{Action, Field, Piece};
use crate::error::{ErrorKind, Result};
use crate::game::clock::{AnyClock, Clock, TimedInput};
use crate::game::play::Listener;
use crate::game::state::State;
use crate::game::{Change, Event, Game};
use crate::time::Time;

/// Nothing later than this many frames from now is tried.
pub(super) const LAST_FRAME: u32 = 36_000;

/// A moment that a trial can go back to.
#[derive(Clone)]
pub(super) struct Moment {
    /// The frames since the trial began.
    pub frame: u32,
    pub piece: Piece,
    /// The rows of garbage that have risen in that time.
    pub risen: i8,
    pub clock: AnyClock,
    /// The rest of the game's state, which only a hold or rising garbage changes.
    state: Rc<State>,
}

/// Why a trial cannot go on: this piece has locked, or else the game or the time has run out. The
/// piece is where it would be had no garbage risen.
#[derive(Clone, Copy)]
pub(super) struct Stop(pub Option<Piece>);

pub(super) type Outcome = std::result::Result<(), Stop>;

pub(super) struct Trial {
    pub now: Moment,
    state: State,
    watch: Watch,
    /// The time of frame 0, and the same moment on the game's own frames if it is that close to one.
    start: (Time, Time),
}

#[derive(Default)]
struct Watch {
    /// Whether the state differs from that of the moment by more than its piece.
    has_changed: bool,
    risen: i8,
    stop: Option<Stop>,
}

impl Listener for Watch {
    #[inline]
    fn on_event(&mut self, event: Event) {
        match event.change {
            Change::Move(_) | Change::Rotate(_) => return,
            Change::Garbage(rows) => self.risen = self.risen.saturating_add(rows as i8),
            Change::Over => _ = self.stop.get_or_insert(Stop(None)),
            _ => {}
        }
        self.has_changed = true;
    }

    fn before_lock(&mut self, _: &State, piece: Piece, _: Time) {
        self.stop.get_or_insert(Stop(Some(Piece { y: piece.y - self.risen, ..piece })));
    }

    #[inline]
    fn after_step(&mut self) -> Result<()> {
        if self.stop.is_some() { Err(ErrorKind::Invalid.because("")) } else { Ok(()) }
    }
}

impl Trial {
    /// A trial that begins where `game` stands, with `piece` in play.
    pub fn new(game: &Game, piece: Piece) -> Self {
        let (time, state) = (game.time(), Rc::new(game.state.clone()));
        let aligned = time.aligned(game.rules().frame());
        Self {
            now: Moment { frame: 0, piece, risen: 0, clock: game.clock, state },
            state: game.state.clone(),
            watch: Watch::default(),
            start: (time, if (aligned - time).is_due() { aligned } else { time }),
        }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn field(&self) -> Field<'_> {
        self.state.field()
    }

    pub fn time_of(&self, frame: u32) -> Time {
        match frame {
            0 => self.start.0,
            _ => self.start.1 + self.state.rules.frame().times(frame.into()),
        }
    }

    /// The present moment, to come back to.
    pub fn save(&mut self) -> Moment {
        if std::mem::take(&mut self.watch.has_changed) {
            self.now.state = Rc::new(self.state.clone());
        }
        self.now.clone()
    }

    pub fn go_back(&mut self, moment: &Moment) {
        if self.watch.has_changed || !Rc::ptr_eq(&self.now.state, &moment.state) {
            self.state.clone_from(&moment.state);
        }
        self.state.position.move_piece(moment.piece);
        self.now.clone_from(moment);
        self.watch = Watch { risen: moment.risen, ..Watch::default() };
    }

    pub fn press(&mut self, key: Action) -> Outcome {
        self.play(TimedInput::Press(key))
    }

    pub fn release(&mut self, key: Action) -> Outcome {
        self.play(TimedInput::Release(key))
    }

    /// Lets time pass until `frame`, unless that has come.
    pub fn wait_until(&mut self, frame: u32) -> Outcome {
        if frame > self.now.frame {
            self.now.frame = frame.min(LAST_FRAME);
            self.play(TimedInput::Until(self.time_of(self.now.frame)))?;
        }
        if frame < LAST_FRAME && self.time_of(frame) < Time::MAX { Ok(()) } else { Err(Stop(None)) }
    }

    #[inline(never)]
    fn play(&mut self, input: TimedInput) -> Outcome {
        // The only error is the watch's own.
        _ = self.now.clock.run(&mut self.state, input, &mut self.watch);
        if let Some(stop) = self.watch.stop {
            return Err(stop);
        }
        (self.now.piece, self.now.risen) =
            (self.state.piece().ok_or(Stop(None))?, self.watch.risen);
        Ok(())
    }
}
