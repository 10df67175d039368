//! A whole game, played turn by turn or in real time. It never reads a clock.

mod attack;
mod chain;
mod dealer;
mod event;
mod falling;
mod handling;
mod incoming;
mod keys;
mod play;
mod random;
mod real_time;
mod replay;
mod state;
mod tally;
mod timers;

use std::sync::Arc;

pub use chain::Chain;
pub use event::{Change, Event, Lock};
pub use handling::Handling;
use play::{Play, spawn_place};
pub use random::Seed;
pub(crate) use random::Stream;
pub use replay::{Input, Replay, Setup};
use state::Phase;
pub(crate) use state::State;

use crate::board::Board;
use crate::error::{ErrorKind, Result};
use crate::named::Named;
use crate::piece::{Action, Piece};
use crate::rules::KindId;
use crate::time::Time;
use crate::vector::Backend;

/// The most rows that one call may add or queue.
const MAX_GARBAGE: i64 = 1_000_000_000;

/// A game. A clone is independent, and has the same future. The two share their board and the pieces
/// to come until a lock or a hold changes those, so a clone allocates nothing.
#[derive(Clone, Debug)]
#[repr(C)] // As for `State`.
pub struct Game {
    board: Arc<Board>,
    replay: Option<Box<Replay>>,
    state: State,
    seed: Seed,
    handling: Handling,
}

impl Game {
    /// Starts a game, with its first piece in play.
    pub fn new(Setup { board, seed, handling, queue, held }: Setup) -> Self {
        let dealer = dealer::Dealer::new(board.rules(), seed, queue).into();
        let state = State::new(board.rules(), seed, &handling, dealer, held);
        let mut game = Self { board: board.into(), seed, handling, state, replay: None };
        game.begin();
        game
    }

    /// Starts again on an empty board, with the same rules and handling and no recording.
    pub(crate) fn restart(&mut self, seed: Seed) {
        Arc::make_mut(&mut self.board).empty();
        let rules = self.board.rules();
        Arc::make_mut(&mut self.state.dealer).restart(rules, seed);
        self.state = State::new(rules, seed, &self.handling, self.state.dealer.clone(), None);
        (self.seed, self.replay) = (seed, None);
        self.begin();
    }

    fn begin(&mut self) {
        let mut play = self.turn_based();
        play.next_piece();
        play.delay_first_fall();
    }

    /// Starts a game that keeps a [`Replay`] of itself.
    pub fn recorded(setup: Setup) -> Self {
        let replay = Replay { setup: setup.clone(), inputs: Vec::new() };
        Self { replay: Some(Box::new(replay)), ..Self::new(setup) }
    }

    /// The board, without the piece in play.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The seed.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The player's settings.
    pub fn handling(&self) -> Handling {
        self.handling
    }

    /// The piece in play; `None` between pieces and once over.
    #[inline]
    pub fn piece(&self) -> Option<Piece> {
        self.state.falling().map(|falling| falling.piece)
    }

    /// That piece as a hard drop would lock it.
    pub fn ghost(&self) -> Option<Piece> {
        self.piece().map(|piece| self.board.field().dropped(piece))
    }

    /// The share of its lock delay that this piece has used, from 0 to 1.
    pub fn lock_progress(&self) -> f64 {
        self.state.falling().map_or(0.0, |falling| falling.lock_progress(self.board.field()))
    }

    /// The kind in hold.
    pub fn held(&self) -> Option<KindId> {
        self.state.held
    }

    /// Whether holding would work now.
    pub fn can_hold(&self) -> bool {
        self.board.rules().options().hold && !self.state.has_held && self.piece().is_some()
    }

    /// The kinds to come, as far as the player sees them.
    pub fn previews(&self) -> impl ExactSizeIterator<Item = KindId> {
        self.state.dealer.previews(self.board.rules())
    }

    /// The kinds left in the bag after the previews, sorted; `None` if they do not come from bags.
    pub fn bag(&self) -> Option<Vec<KindId>> {
        self.state.dealer.bag(self.board.rules())
    }

    /// The points so far.
    pub fn score(&self) -> u64 {
        self.state.tally.score
    }

    /// The rows cleared so far.
    pub fn lines(&self) -> u64 {
        self.state.tally.lines
    }

    /// The pieces locked so far.
    pub fn pieces(&self) -> u64 {
        self.state.tally.pieces
    }

    /// The level.
    pub fn level(&self) -> u32 {
        self.state.tally.level
    }

    /// Clears in a row; 0 for none.
    pub fn combo(&self) -> u32 {
        self.state.tally.combo
    }

    /// Difficult clears in a row; 0 for none.
    pub fn back_to_back(&self) -> u32 {
        self.state.tally.back_to_back
    }

    /// Rows of garbage that wait to enter.
    pub fn incoming(&self) -> u64 {
        self.state.incoming.rows()
    }

    /// What the last piece to lock did.
    pub fn last_lock(&self) -> Option<Lock> {
        self.state.last_lock
    }

    /// The time played. It stops when the game ends.
    pub fn time(&self) -> Time {
        self.state.clock
    }

    /// Whether the game has ended.
    #[inline]
    pub fn is_over(&self) -> bool {
        matches!(self.state.phase, Phase::Over)
    }

    /// The game so far, if it is being recorded.
    pub fn replay(&self) -> Option<&Replay> {
        self.replay.as_deref()
    }

    /// Applies one input with no time passing, and returns whether it did anything.
    #[inline(always)]
    pub fn apply(&mut self, action: Action) -> bool {
        let acted = self.turn_based().act(action);
        if acted {
            self.record(Input::Apply(action));
        }
        acted
    }

    /// The placements of the piece in play, from where it is. With `hold`, those of the piece that
    /// holding would bring follow, if it is of another kind.
    pub fn placements(&self, hold: bool) -> Vec<Piece> {
        let mut placements = Vec::with_capacity(128);
        for start in self.starts(hold) {
            self.board.field().generate(Backend::current(), start.into(), Some(&mut placements));
        }
        placements
    }

    /// The piece in play and, with `hold`, the one that holding would bring if it is of another kind.
    pub(crate) fn starts(&self, hold: bool) -> impl Iterator<Item = Piece> + Clone + use<> {
        [self.piece(), self.piece_after_hold().filter(|_| hold)].into_iter().flatten()
    }

    /// Locks `placement`, which must fit, holding first if its kind is not the one in play.
    /// Refused if it cannot be reached with its spin.
    pub fn place(&mut self, placement: Piece) -> Result<Lock> {
        let (field, rules) = (self.board.field(), self.board.rules());
        let refuse = |reason: String| {
            ErrorKind::IllegalMove
                .because(format!("cannot place {}: {reason}", placement.detach(rules)))
        };
        if self.piece().is_none() {
            let reason =
                if self.is_over() { "the game is over" } else { "the next piece has not spawned" };
            return Err(refuse(reason.into()));
        }
        let start = self.starts(true);
        let Some(start) = start.clone().find(|start| start.kind == placement.kind) else {
            let kinds: Vec<_> =
                start.map(|start| rules.definition(start.kind).kind.to_string()).collect();
            return Err(refuse(format!("only {} can be played now", kinds.join(" or "))));
        };
        if field.placements(start).binary_search(&placement.canonical(rules)).is_err() {
            return Err(refuse(format!(
                "no inputs lock it there with the spin {}",
                placement.spin.name()
            )));
        }
        Ok(self.place_unchecked(placement))
    }

    /// [`Game::place`] for one of [`Game::placements`].
    pub(crate) fn place_unchecked(&mut self, placement: Piece) -> Lock {
        self.record(Input::Place(placement));
        let other = self.piece().filter(|piece| piece.kind != placement.kind);
        let mut play = self.turn_based();
        other.map(|piece| play.hold(piece));
        play.lock(placement)
    }

    /// Pushes `rows` of garbage in at once, with a gap in column `hole`, and lifts the piece if it
    /// must. Refuses numbers out of range.
    pub fn add_garbage(&mut self, rows: i64, hole: i64) -> Result<()> {
        let rows = in_range("rows", rows, MAX_GARBAGE)?;
        let hole = in_range("hole", hole, self.board.grid().width() as i64 - 1)?;
        if rows > 0 && !self.is_over() {
            self.record(Input::AddGarbage(rows, hole as u8));
            self.turn_based().add_garbage(rows, hole as usize);
        }
        Ok(())
    }

    /// Queues an attack of `rows`, which clears can cancel. Refuses a number out of range.
    pub fn receive(&mut self, rows: i64) -> Result<()> {
        let rows = in_range("rows", rows, MAX_GARBAGE)?;
        if rows > 0 && !self.is_over() {
            self.record(Input::Receive(rows));
            let rules = self.board.rules();
            self.state
                .incoming
                .push(rows, self.state.now + rules.time(rules.options().garbage.delay));
        }
        Ok(())
    }

    /// What a pickle stores besides the public parts.
    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    /// A game from its stored parts; `None` if they do not make one.
    pub(crate) fn restore(
        board: Board,
        seed: Seed,
        handling: Handling,
        state: State,
        replay: Option<Replay>,
    ) -> Option<Self> {
        state.is_valid(&board).then(|| Self {
            board: board.into(),
            seed,
            handling,
            state,
            replay: replay.map(Box::new),
        })
    }

    /// The piece that holding would bring, if that is allowed, can spawn and is of another kind.
    fn piece_after_hold(&self) -> Option<Piece> {
        let kind = self.state.held.unwrap_or_else(|| self.state.dealer.peek());
        let differs = self.can_hold() && self.piece()?.kind != kind;
        differs.then(|| spawn_place(self.board.field(), &self.state, kind))?
    }

    #[inline]
    fn turn_based(&mut self) -> Play<'_> {
        Play {
            board: &mut self.board,
            state: &mut self.state,
            handling: &self.handling,
            events: None,
        }
    }

    #[inline]
    fn record(&mut self, input: Input) {
        if let Some(replay) = &mut self.replay {
            replay.record(input);
        }
    }
}

fn in_range(name: &str, value: i64, most: i64) -> Result<u32> {
    match value {
        0.. if value <= most => Ok(value as u32),
        _ => Err(ErrorKind::Value.because(format!("{name} must be from 0 to {most}, not {value}"))),
    }
}
