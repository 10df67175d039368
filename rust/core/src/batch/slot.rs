//! One game of a batch, and the episode that it is in.

use std::mem::offset_of;

use super::layout::Layout;
use crate::board::{Action, MAX_WIDTH};
use crate::cancel::Cancel;
use crate::game::state::State;
use crate::game::{Game, Seed, Stream, versus};
use crate::geometry::STANDARD_WIDTH;
use crate::named::named;
use crate::position::Lock;
use crate::search::Bot;
use crate::time::Time;
use crate::vector::{LINE, prefetch};

/// Salts that set the streams of attacks, of later seeds and of opponents apart from the game's
/// own.
const ATTACKS: u64 = u64::from_be_bytes(*b"attacks!");
const SEEDS: u64 = u64::from_be_bytes(*b"episodes");
const OPPONENTS: u64 = u64::from_be_bytes(*b"opponent");

/// What makes games into the episodes of an environment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Schedule {
    /// The mean rows received for each piece that locks, in attacks of one to four: up to 2.5.
    pub garbage: f64,
    /// The step on which an episode is cut short; 0 for none.
    pub limit: u64,
    /// Whether the step after an episode's end starts the next. Either way it ignores its action.
    pub restarts: bool,
    /// What plays the opponents, in a batch that has any.
    pub bot: Option<Bot<'static>>,
}

/// What one step did to one game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome {
    /// Whether the action did anything.
    pub moved: bool,
    /// Whether the game has ended, or its opponent's has.
    pub over: bool,
    /// 1 if this step won against the opponent, and −1 if it lost.
    pub win: i8,
    /// Whether the episode has reached its limit of steps.
    pub truncated: bool,
    /// Rows cleared.
    pub lines: u32,
    /// Points earned.
    pub score: u64,
    /// Rows of attack, before cancelling.
    pub attack: u64,
    /// Rows of attack that were left to send after cancelling.
    pub sent: u64,
    /// The game's lines and score so far.
    pub totals: [u64; 2],
}

named! {
    /// What an environment rewards.
    Reward, "reward" {
        /// Rows cleared.
        Lines = "lines",
        /// Points earned.
        Score = "score",
        /// Rows of attack, before cancelling.
        Attack = "attack",
        /// 1 for a win, and −1 for a loss.
        Win = "win",
    }
}

impl Outcome {
    /// The amount of `reward` that the step earns.
    #[inline]
    pub fn earns(&self, reward: Reward) -> f64 {
        match reward {
            Reward::Lines => self.lines.into(),
            Reward::Score => self.score as f64,
            Reward::Attack => self.attack as f64,
            Reward::Win => self.win.into(),
        }
    }

    fn count(&mut self, lock: &Lock) {
        self.lines += lock.lines;
        if lock.attack > 0 {
            self.attack = self.attack.saturating_add(lock.attack);
            self.sent = self.sent.saturating_add(lock.sent);
        }
    }
}

/// How far a game's episode has got.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Episode {
    pub steps: u64,
    pub has_ended: bool,
    /// The stream that the episode's random attacks come from.
    pub attacks: Stream,
}

#[derive(Debug)]
#[repr(C, align(64))] // What a step reads is then in few cache lines.
pub(crate) struct Slot {
    pub episode: Episode,
    /// The opponent's game, in which the bot places a piece for each that the player does.
    pub opponent: Option<Box<Game>>,
    pub game: Game,
    _spacing: Spacing,
}

/// A step reads the same few cache lines of each slot. If slots were an even number of lines apart,
/// those would compete for a fraction of the cache.
type Spacing = [u8; LINE];

/// Where the parts of its game are in a slot.
const STATE: usize = offset_of!(Slot, game.state);
const DEALER: usize = offset_of!(Slot, game.state.dealer);

impl Clone for Slot {
    #[inline]
    fn clone(&self) -> Self {
        Self { opponent: self.opponent.clone(), game: self.game.clone(), ..*self }
    }

    /// It uses the memory that it has.
    #[inline]
    fn clone_from(&mut self, Self { episode, opponent, game, _spacing }: &Self) {
        self.game.clone_from(game);
        self.opponent.clone_from(opponent);
        self.episode = *episode;
    }
}

/// One game's move.
#[derive(Clone, Copy)]
pub(super) enum Move {
    /// A key, or none, after which this much time passes.
    Key(Option<Action>, Time),
    /// An action in the space of placements.
    Place(usize),
    /// An index into the list of the placements that are possible.
    Choose(usize),
}

impl Episode {
    fn new(seed: Seed) -> Self {
        Self { steps: 0, has_ended: false, attacks: Stream::split_mix(seed, ATTACKS) }
    }
}

impl Slot {
    pub fn new(game: Game) -> Self {
        Self { episode: Episode::new(game.seed()), opponent: None, game, _spacing: [0; _] }
    }

    /// Starts again on an empty board. With no `seed`, the next one follows from the last.
    pub fn restart(&mut self, seed: Option<Seed>) {
        let seed = seed.unwrap_or_else(|| self.game.seed().following(SEEDS));
        self.game.restart(seed);
        self.episode = Episode::new(seed);
        self.opponent.iter_mut().for_each(|opponent| opponent.restart(seed.following(OPPONENTS)));
    }

    /// A copy in which what is hidden is drawn anew from `seed`.
    pub fn reseeded(&self, seed: Seed) -> Self {
        let opponent =
            self.opponent.as_ref().map(|game| game.reseeded(seed.following(OPPONENTS)).into());
        let episode = Episode { attacks: Episode::new(seed).attacks, ..self.episode };
        Self { episode, opponent, game: self.game.reseeded(seed), ..*self }
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        versus::is_over([&self.game, self.opponent.as_deref().unwrap_or(&self.game)])
    }

    /// The outcome of a step that did nothing.
    #[inline(always)]
    pub fn unchanged(&self) -> Outcome {
        let totals = [self.game.bare_position().lines(), self.game.score()];
        Outcome { over: self.is_over(), totals, ..Outcome::default() }
    }

    /// Plays one step. Returns whether the stack, the hold or the queue may have changed.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        next: Move,
        layout: &Layout,
        schedule: &Schedule,
        outcome: &mut Outcome,
    ) -> bool {
        if self.episode.has_ended {
            if schedule.restarts {
                self.restart(None);
            }
            *outcome = self.unchanged();
            return schedule.restarts;
        }
        let game = &mut self.game;
        let (locked_before, score_before) = (game.bare_position().pieces(), game.score());
        let moved = match next {
            Move::Key(Some(action), _) => game.apply(action),
            Move::Key(None, _) => false,
            Move::Place(number) | Move::Choose(number) => {
                let piece = match next {
                    Move::Place(_) => layout.placement(game, number),
                    _ => layout.placements(game).get(number).copied(),
                };
                if let Some(piece) = piece {
                    game.place_unchecked(piece);
                }
                piece.is_some()
            }
        };
        *outcome = Outcome { moved, ..Outcome::default() };
        let mut has_changed = moved && matches!(next, Move::Key(Some(Action::Hold), _));
        let mut locks = Vec::new();
        let mut count = |lock: &Lock| {
            outcome.count(lock);
            if schedule.bot.is_some() {
                locks.push(*lock);
            }
        };
        if game.bare_position().pieces() > locked_before {
            has_changed = true;
            count(&game.last_lock().expect("a piece has locked"));
        }
        if let Move::Key(_, time) = next
            && time > Time::ZERO
            && !game.coast(time)
        {
            // A piece that only falls changes nothing that is kept of an observation.
            let turn = |game: &Game| {
                let position = game.bare_position();
                (
                    position.pieces(),
                    position.incoming(),
                    position.held(),
                    game.piece().is_some(),
                    game.is_over(),
                )
            };
            let before = turn(game);
            game.advance_or_end(time, count);
            has_changed |= turn(game) != before;
        }
        if has_changed && let Some(bot) = &schedule.bot {
            outcome.win = self.let_opponent_play(bot, layout, &locks);
        }
        if has_changed && schedule.garbage > 0.0 {
            self.receive_attacks(locked_before, schedule.garbage);
        }
        outcome.over = self.is_over();
        let (game, episode) = (&self.game, &mut self.episode);
        episode.steps = episode.steps.saturating_add(1);
        outcome.score = game.score() - score_before;
        outcome.totals = [game.bare_position().lines(), game.score()];
        outcome.truncated = (1..=episode.steps).contains(&schedule.limit);
        episode.has_ended = outcome.over || outcome.truncated;
        has_changed
    }

    /// Asks for the memory that every step needs, in the slot that is so many places `later` in the batch.
    #[inline(always)]
    pub(super) fn prefetch(&self, later: usize) {
        const COLUMNS_END: usize = DEALER - 8 * (MAX_WIDTH - STANDARD_WIDTH);
        let start = later * size_of::<Self>();
        prefetch(self, start..start + LINE);
        // A clock has its busiest fields last.
        prefetch(self, start + STATE - 2 * LINE..start + COLUMNS_END);
    }

    /// Asks for the rest of the memory that a lock or a hold needs.
    #[inline(always)]
    pub(super) fn prefetch_turn(&self) {
        prefetch(self, DEALER..STATE + size_of::<State>());
        prefetch(self.game.cells(), 0..4 * LINE);
    }

    /// Lets the opponent place a piece at the moment of each of the player's `locks`. Returns
    /// [`Outcome::win`].
    #[cold]
    fn let_opponent_play(&mut self, bot: &Bot<'_>, layout: &Layout, locks: &[Lock]) -> i8 {
        let Some(opponent) = self.opponent.as_deref_mut().filter(|game| !game.is_over()) else {
            return 0;
        };
        for &lock in locks {
            let choice = opponent.position().and_then(|position| {
                let found = bot.rank(&position, layout.placements(opponent), &mut Cancel::never());
                Some(found.ok()?.plans.first()?.moves[0])
            });
            let answer = choice.map(|piece| opponent.place_unchecked(piece));
            versus::exchange([&mut self.game, opponent], [&[lock], answer.as_slice()]);
        }
        versus::winner([&self.game, opponent]).map_or(0, |winner| [1, -1][winner])
    }

    /// Attacks the game at random, with `mean_rows` for each piece after the first `locked_before`.
    fn receive_attacks(&mut self, locked_before: u64, mean_rows: f64) {
        for _ in locked_before..self.game.bare_position().pieces() {
            let [chance, rows] = [1 << 30, 4].map(|bound| self.episode.attacks.below(bound));
            if (chance as f64) < mean_rows / 2.5 * f64::from(1 << 30) {
                self.game.receive(1 + rows as u32, None).expect("the rows are in range");
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slots_are_an_odd_number_of_cache_lines_apart() {
        assert_eq!(size_of::<Slot>() / LINE % 2, 1, "change the length of `Spacing`");
    }
}
