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
pub(crate) struct Slot {
    pub game: Game,
    pub episode: Episode,
    /// The game's placements, if `is_listed`.
    pub placements: Vec<Piece>,
    pub is_listed: bool,
}

/// One game's move.
#[derive(Clone, Copy)]
pub(super) enum Move {
    /// An input or none, and then the time that passes.
    Key(Option<Action>, Time),
    /// An action in the space of placements, which must have been listed.
    Place(usize),
}

impl Slot {
    pub fn new(game: Game) -> Self {
        Self { episode: Self::episode(game.seed()), game, placements: Vec::new(), is_listed: false }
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

    /// `events` is room to work in.
    #[inline]
    pub(super) fn step(
        &mut self,
        own: Move,
        layout: &Layout,
        schedule: &Schedule,
        events: &mut Vec<Event>,
    ) -> Outcome {
        if self.episode.has_ended && schedule.restarts {
            self.restart(None);
            return self.standing();
        }
        let (game, mut outcome) = (&mut self.game, Outcome::default());
        let (pieces, score) = (game.pieces(), game.score());
        outcome.moved = match own {
            Move::Key(action, _) => action.is_some_and(|action| game.apply(action)),
            Move::Place(action) => {
                let found = self
                    .placements
                    .binary_search_by_key(&action, |&own| layout.action_in(game, own));
                found.map(|index| game.place_unchecked(self.placements[index])).is_ok()
            }
        };
        if game.pieces() > pieces {
            game.last_lock().inspect(|lock| outcome.count(lock));
        }
        self.is_listed &= !outcome.moved;
        if let Move::Key(_, time) = own
            && time > Time::ZERO
        {
            game.pass(time, events);
            self.is_listed = false;
            for event in events.drain(..) {
                if let Change::Lock(lock) = &event.change {
                    outcome.count(lock);
                }
            }
        }
        if schedule.garbage > 0.0 {
            for _ in pieces..game.pieces() {
                let [chance, rows] = [1 << 30, 4].map(|bound| self.episode.attacks.below(bound));
                if (chance as f64) < schedule.garbage / 2.5 * f64::from(1 << 30) {
                    game.receive(1 + rows as i64).expect("the rows are in range");
                }
            }
        }
        self.episode.steps = self.episode.steps.saturating_add(1);
        (outcome.score, outcome.totals) = (game.score() - score, [game.lines(), game.score()]);
        (outcome.over, outcome.truncated) =
            (game.is_over(), (1..=self.episode.steps).contains(&schedule.limit));
        self.episode.has_ended = outcome.over || outcome.truncated;
        outcome
    }
}
