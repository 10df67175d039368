//! A whole game, played turn by turn or in real time. It never reads the system's clock.

mod attacks;
pub(crate) mod clock;
pub(crate) mod dealer;
mod edition;
mod event;
mod finesse;
pub(crate) mod garbage;
mod handling;
mod matches;
mod moves;
mod overflow;
pub(crate) mod play;
mod random;
mod real_time;
mod recorder;
mod replay;
mod scripted;
mod setup;
pub(crate) mod state;
mod taps;
mod turn_based;
pub(crate) mod versus;

use std::sync::Arc;

use clock::{AnyClock, Clock};
pub(crate) use edition::Edition;
pub use event::{Change, Event};
pub(crate) use finesse::Presses;
pub use handling::{FullHandling, Handling};
pub use matches::{Match, Pace};
pub use moves::Move;
pub(crate) use overflow::Overflow;
pub use random::Seed;
pub(crate) use random::Stream;
pub(crate) use recorder::Recorder;
pub use replay::{Input, Replay, Subframe};
pub use setup::{Origin, Setup};
pub use state::ClockMode;
use state::State;
pub use taps::TapRate;

use crate::board::{Board, Cell, Field, Piece};
use crate::error::Result;
use crate::position::{BarePosition, Lock, Position, attack_multiplier, surge};
use crate::rules::{KindId, Rules};
use crate::time::Time;

/// A position with its hidden future, its score, its colours, a clock and perhaps a recording.
/// A clone is independent, and has the same future.
///
/// ```
/// use minokit::{Action, Game, Rules, Setup, Time};
///
/// let mut game = Game::new(Setup::new(Rules::preset("tetrio")?.clone(), 42_u64.into()));
/// game.place(game.placements(false)[0])?;
/// game.press(Action::Left)?;
/// let events = game.advance(Time::from_millis(500.0)?)?;
/// assert_eq!((game.bare_position().pieces(), events.len()), (1, 3));
/// # Ok::<(), minokit::Error>(())
/// ```
#[derive(Debug)]
#[repr(C)] // What every move reads is in few cache lines.
pub struct Game {
    pub(crate) clock: AnyClock,
    pub(crate) recorder: Option<Box<Recorder>>,
    pub(crate) state: State,
    pub(crate) seed: Seed,
}

impl Clone for Game {
    /// What may allocate comes first, so that the large plain parts are copied only once.
    #[inline]
    fn clone(&self) -> Self {
        let recorder = self.recorder.clone();
        Self { state: self.state.clone(), recorder, seed: self.seed, clock: self.clock }
    }

    /// It uses the memory that it has.
    #[inline]
    fn clone_from(&mut self, Self { seed, clock, recorder, state }: &Self) {
        self.state.clone_from(state);
        self.recorder.clone_from(recorder);
        (self.seed, self.clock) = (*seed, *clock);
    }
}

impl Game {
    /// Starts a game, with its first piece in play.
    pub fn new(Setup { origin, seed, handling, edition, is_scripted }: Setup) -> Self {
        let clock = AnyClock::new(origin.rules(), handling, origin.time());
        let mut state = match origin {
            Origin::Board { board, queue, held } => {
                let mut state = State::new(&board, seed, queue, held);
                state.deal_cheese(!is_scripted);
                state
            }
            Origin::Position(start) => {
                let ready = edition.ignores_delays.then(|| clock.garbage_ready(start.rules()));
                State::at(&start, seed, ready)
            }
        };
        state.edition = edition;
        if is_scripted {
            state.clock_mode = ClockMode::Scripted;
        }
        let mut game = Self { seed, clock, recorder: None, state };
        game.begin();
        game
    }

    /// Starts a game that keeps a [`Replay`] of itself.
    pub fn recorded(setup: Setup) -> Self {
        let replay = Replay { setup: setup.clone(), inputs: Vec::new() };
        Self { recorder: Some(Recorder::new(replay).into()), ..Self::new(setup) }
    }

    /// A copy in which all that the player sees is the same, and what is hidden is drawn anew from
    /// `seed`. It does not record, since no replay could give it.
    pub fn reseeded(&self, seed: Seed) -> Self {
        let mut state = self.state.clone();
        state.dealer.reseed(&state.rules, seed.redrawn());
        state.garbage.reseed(&state.rules, seed.redrawn());
        state.edition = Edition::default();
        if state.clock_mode == ClockMode::Scripted {
            state.clock_mode = ClockMode::Running;
        }
        Self { seed, clock: self.clock, recorder: None, state }
    }

    /// Starts again on an empty board, with the same rules and handling and no recording.
    pub(crate) fn restart(&mut self, seed: Seed) {
        self.state.restart(seed);
        self.clock = AnyClock::new(self.rules(), self.handling(), Time::ZERO);
        (self.seed, self.recorder) = (seed, None);
        self.begin();
    }

    fn begin(&mut self) {
        match self.piece() {
            Some(piece) => self.clock.on_spawn(&self.state.rules, piece),
            None if self.is_over() => {}
            None => {
                let kind = self.state.dealer.deal(&self.state.rules);
                self.spawn(kind, &mut ());
            }
        }
        self.clock.on_start(&self.state);
    }

    /// The rules.
    #[inline]
    pub fn rules(&self) -> &Arc<Rules> {
        &self.state.rules
    }

    /// Where the game stands, with its counts of lines, combo and so on.
    #[inline]
    pub fn bare_position(&self) -> &BarePosition {
        &self.state.position
    }

    /// All that the player knows, and nothing hidden; `None` between pieces and once over.
    pub fn position(&self) -> Option<Position> {
        self.piece()?;
        Some(self.state.known(self.state.position, &self.state.dealer, self.clock.now()))
    }

    /// [`Game::position`], or else one that has no moves. Between pieces, it has no queue either.
    pub fn known_position(&self) -> Position {
        let known = self.state.known(self.state.position, &self.state.dealer, self.clock.now());
        if self.piece().is_some() || self.is_over() { known } else { known.without_queue() }
    }

    /// A copy of the board, without the piece in play.
    pub fn board(&self) -> Board {
        self.state.board()
    }

    /// Gives its cells the colours of `board`, which no replay records. Refused unless that has the
    /// same rules and filled cells.
    pub fn paint(&mut self, board: Board) -> crate::Result<()> {
        if board.rules() != self.rules() || !board.grid().rows().eq(self.board().grid().rows()) {
            let message = "the board must have the game's rules, and the same cells filled";
            return Err(crate::ErrorKind::Invalid.because(message));
        }
        self.state.colours = board.into_colours();
        Ok(())
    }

    /// The board without its colours, for moving pieces.
    #[inline]
    pub fn field(&self) -> Field<'_> {
        self.state.field()
    }

    /// The cells of the stack, row after row, and perhaps empty ones above it.
    #[inline]
    pub(crate) fn cells(&self) -> &[Cell] {
        self.state.colours.cells()
    }

    /// Whether it keeps a [`Replay`] of itself.
    #[inline]
    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    /// The seed.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The player's settings.
    pub fn handling(&self) -> FullHandling {
        self.clock.handling()
    }

    /// The piece in play; `None` between pieces and once over.
    #[inline]
    pub fn piece(&self) -> Option<Piece> {
        self.state.piece()
    }

    /// The piece in play as a hard drop would lock it.
    pub fn ghost(&self) -> Option<Piece> {
        self.piece().map(|piece| self.field().dropped(piece))
    }

    /// The share of its lock delay that the piece in play has used, from 0 to 1.
    pub fn lock_progress(&self) -> f64 {
        self.piece().map_or(0.0, |_| self.clock.lock_progress(self.rules()))
    }

    /// Whether holding would work now.
    #[inline]
    pub fn can_hold(&self) -> bool {
        self.bare_position().can_hold(self.rules()) && self.piece().is_some()
    }

    /// The kinds to come, as far as the player sees them.
    #[inline]
    pub fn previews(&self) -> &[KindId] {
        self.state.dealer.previews(self.rules())
    }

    /// The points so far.
    #[inline]
    pub fn score(&self) -> u64 {
        self.state.score
    }

    /// The rows of attack so far, before cancelling.
    pub fn attack(&self) -> u64 {
        self.state.attack
    }

    /// The rows that the back-to-back chain has charged, and would send if it were broken now.
    pub fn surge(&self) -> u64 {
        surge(self.rules(), self.attack_multiplier(), self.bare_position().back_to_back())
    }

    /// What attacks are multiplied by now.
    #[inline]
    pub(crate) fn attack_multiplier(&self) -> f64 {
        attack_multiplier(self.rules(), self.clock.now())
    }

    /// What the last piece to lock did.
    #[inline]
    pub fn last_lock(&self) -> Option<Lock> {
        self.state.last_lock
    }

    /// The time played. It stops when the game ends.
    pub fn time(&self) -> Time {
        self.clock.time()
    }

    /// Whether the game has ended.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.bare_position().is_over()
    }

    /// The game so far, if it is being recorded. Refused if memory cannot hold it.
    pub fn replay(&self) -> Result<Option<Replay>> {
        self.recorder.as_deref().map(Recorder::replay).transpose()
    }

    /// The most memory that a copy takes for its waiting attacks and its recording.
    #[inline]
    pub fn extra_bytes(&self) -> usize {
        let attacks = self.state.garbage.attacks.len() * size_of::<garbage::Queued>();
        attacks + self.recorder.as_ref().map_or(0, |_| Recorder::BYTES)
    }

    #[inline]
    fn record(&mut self, input: Input) {
        if let Some(recorder) = &mut self.recorder {
            recorder.record(input);
        }
    }
}
