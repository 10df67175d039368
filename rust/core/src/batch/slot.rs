//! One game of a batch, and the episode that it is in.

use serde::{Deserialize, Serialize};

use super::layout::Layout;
use crate::game::{Change, Event, Game, Lock, Seed, Stream};
use crate::piece::{Action, Piece};
use crate::time::Time;

/// These set the streams of attacks and of later seeds apart from the game's own.
const ATTACKS: u64 = u64::from_be_bytes(*b"attacks!");
const SEEDS: u64 = u64::from_be_bytes(*b"episodes");

/// What makes games into the episodes of an environment.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Schedule {
    /// The mean rows received for each piece that locks, in attacks of one to four: up to 2.5.
    pub garbage: f64,
    /// The step on which an episode is cut short; 0 for none.
    pub limit: u64,
    /// Whether the step after an episode's end starts the next, and ignores its action.
    pub restarts: bool,
}

/// What one step did to one game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome {
    /// Whether the action did anything.
    pub moved: bool,
    /// Whether the game has ended.
    pub over: bool,
    /// Whether the episode has reached its limit of steps.
    pub truncated: bool,
    /// Rows cleared.
    pub lines: u32,
    /// Points earned.
    pub score: u64,
    /// Rows of attack, before cancelling.
    pub attack: u64,
    /// Rows of attack, after it.
    pub sent: u64,
    /// The game's lines and score so far.
    pub totals: [u64; 2],
}

impl Outcome {
    fn count(&mut self, lock: &Lock) {
        self.lines += lock.lines;
        self.attack = self.attack.saturating_add(lock.attack);
        self.sent = self.sent.saturating_add(lock.sent);
    }
}

/// Pickles store this under its field names.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Episode {
    steps: u64,
    has_ended: bool,
    attacks: Stream,
}

#[derive(Clone, Debug)]
#[repr(C, align(64))] // What every step reads comes first, in few cache lines.
pub(crate) struct Slot {
    pub episode: Episode,
    pub is_listed: bool,
    /// Whether garbage was waiting when the game was last seen.
    pub has_garbage: bool,
    pub game: Game,
    /// The game's placements, if `is_listed`.
    pub placements: Vec<Piece>,
}

/// One game's move.
#[derive(Clone, Copy)]
pub(super) enum Move {
    /// An input, or none.
    Key(Option<Action>),
    /// An action in the space of placements, which must have been listed.
    Place(usize),
}

/// What the games of one step share.
pub(super) struct Step<'a> {
    pub layout: &'a Layout,
    pub schedule: Schedule,
    /// What passes after each move.
    pub time: Time,
    /// Room to work in.
    pub events: Vec<Event>,
}

impl Slot {
    pub fn new(game: Game) -> Self {
        Self {
            episode: Self::episode(game.seed()),
            game,
            placements: Vec::new(),
            is_listed: false,
            has_garbage: false,
        }
    }

    fn episode(seed: Seed) -> Episode {
        Episode { steps: 0, has_ended: false, attacks: Stream::split_mix(seed, ATTACKS) }
    }

    /// Starts again on an empty board. With no `seed`, the next one follows from the last.
    pub fn restart(&mut self, seed: Option<Seed>) {
        let seed = seed.unwrap_or_else(|| self.game.seed().following(SEEDS));
        self.game.restart(seed);
        (self.episode, self.is_listed) = (Self::episode(seed), false);
    }

    /// The outcome of a step that did nothing.
    pub fn standing(&self) -> Outcome {
        let totals = [self.game.lines(), self.game.score()];
        Outcome { over: self.game.is_over(), totals, ..Outcome::default() }
    }

    /// Plays one step, and keeps `sight` up to date.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        own: Move,
        step: &mut Step<'_>,
        sight: &mut [u8],
        outcome: &mut Outcome,
    ) {
        if self.episode.has_ended && step.schedule.restarts {
            self.restart(None);
            self.look(step.layout, sight);
            *outcome = self.standing();
            return;
        }
        let (game, layout) = (&mut self.game, step.layout);
        let (pieces, score, had_piece) = (game.pieces(), game.score(), game.piece().is_some());
        let moved = match own {
            Move::Key(action) => action.is_some_and(|action| game.apply(action)),
            Move::Place(action) => {
                let found = self
                    .placements
                    .binary_search_by_key(&action, |&own| layout.action_in(game, own));
                found.map(|index| game.place_unchecked(self.placements[index])).is_ok()
            }
        };
        *outcome = Outcome { moved, ..Outcome::default() };
        let mut has_changed = moved && matches!(own, Move::Key(Some(Action::Hold)));
        if game.pieces() > pieces {
            has_changed = true;
            outcome.count(&game.last_lock().expect("a piece has locked"));
        }
        if step.time > Time::ZERO {
            game.pass(step.time, &mut step.events);
            for event in step.events.drain(..) {
                if let Change::Lock(lock) = &event.change {
                    outcome.count(lock);
                }
            }
            has_changed |= game.pieces() > pieces || !had_piece || game.is_over();
        }
        self.is_listed &= !moved && step.time == Time::ZERO;
        if has_changed {
            self.follow(pieces, outcome.lines, step, sight);
        }
        let (game, episode) = (&self.game, &mut self.episode);
        episode.steps = episode.steps.saturating_add(1);
        (outcome.score, outcome.totals) = (game.score() - score, [game.lines(), game.score()]);
        outcome.over = game.is_over();
        outcome.truncated = (1..=episode.steps).contains(&step.schedule.limit);
        episode.has_ended = outcome.over || outcome.truncated;
    }

    /// A number of no meaning, for which the memory that a move needs is read.
    #[inline(always)]
    pub(super) fn touch(&self) -> u64 {
        let (game, columns) = (&self.game, self.game.board().grid().padded_columns());
        let board = game.board().cells().len() as u64 ^ columns[4] ^ columns[9];
        self.episode.steps ^ game.score() ^ u64::from(game.is_over()) ^ board
    }

    /// Makes `sight` afresh.
    pub(super) fn look(&mut self, layout: &Layout, sight: &mut [u8]) {
        layout.see_board(&self.game, sight);
        layout.see_pieces(&self.game, sight);
        self.has_garbage = self.game.incoming() > 0;
    }

    /// Sends the attacks for the pieces after the first `pieces`, and brings `sight` up to date.
    fn follow(&mut self, pieces: u64, lines: u32, step: &Step<'_>, sight: &mut [u8]) {
        let game = &mut self.game;
        match (game.pieces() - pieces, game.last_lock()) {
            (0, _) => {}
            (1, Some(lock)) if lines == 0 && !self.has_garbage => {
                step.layout.see_lock(game.board().rules(), lock.piece, sight);
            }
            _ => step.layout.see_board(game, sight),
        }
        for _ in (pieces..game.pieces()).filter(|_| step.schedule.garbage > 0.0) {
            let [chance, rows] = [1 << 30, 4].map(|bound| self.episode.attacks.below(bound));
            if (chance as f64) < step.schedule.garbage / 2.5 * f64::from(1 << 30) {
                game.receive(1 + rows as i64).expect("the rows are in range");
            }
        }
        self.has_garbage = game.incoming() > 0;
        step.layout.see_pieces(game, sight);
    }
}
