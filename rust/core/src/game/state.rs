//! All of a game but its clock: a position with its hidden future, its score and its colours.

use std::sync::Arc;

use super::dealer::Dealer;
use super::edition::Edition;
use super::finesse::Presses;
use super::garbage::{GarbageQueue, Queued, Stage};
use super::overflow::Overflow;
use super::random::Seed;
use crate::board::{Action, Board, Cleared, Colours, Field, Gap, Grid, Moved, Piece};
use crate::geometry::Turn;
use crate::named::named;
use crate::position::{
    BarePosition, IncomingAttack, Lock, LockContext, Position, WaitingAttack, attack_multiplier,
    garbage_rows,
};
use crate::rules::{GarbageEntry, Grade, KindId, Rules, ScoreSystem};
use crate::time::Time;

named! {
    /// What time does to a game.
    ClockMode, "clock mode" {
        /// Nothing: the clock has never run, so a confirmed attack is ready at once.
        Stopped = "stopped",
        /// It moves the piece, and makes attacks ready.
        Running = "running",
        /// It makes attacks ready and ramps them, but the piece waits for its player.
        Paced = "paced",
        /// It only passes. The game follows another's recording, which has every fall, every repeat
        /// and every row of garbage, so a key acts once and nothing enters by itself.
        Scripted = "scripted",
    }
}

/// When a piece locks.
#[derive(Clone, Copy)]
pub(crate) struct LockTiming {
    /// The time that attacks are multiplied by, and that garbage waits for.
    pub now: Time,
    /// Whether the clock locks it. If not, the garbage that it lets in enters at once, under any rules.
    pub is_real_time: bool,
}

/// Rows that a lock moves between the players.
#[derive(Clone, Copy)]
pub(crate) enum Traffic {
    /// Garbage with one hole has entered the board.
    Entered(u32),
    /// One of the lock's attacks goes to the opponent with this many rows.
    Sent(u64),
}

/// A game without its clock. Its methods are the steps of a turn, which turn-based play and each
/// clock call in their own time.
#[derive(Debug)]
#[repr(C)] // What every move reads comes first, in few cache lines.
pub(crate) struct State {
    pub rules: Arc<Rules>,
    pub score: u64,
    /// The rows that the piece in play has been soft-dropped, where they score at its lock.
    pub soft_rows: u32,
    /// The grade of the last move of the piece in play, if that move was a turn.
    pub turned: Option<Grade>,
    pub presses: Presses,
    pub edition: Edition,
    pub clock_mode: ClockMode,
    pub colours: Colours,
    pub position: BarePosition,
    pub dealer: Dealer,
    pub garbage: GarbageQueue,
    pub last_lock: Option<Lock>,
    /// The rows of attack so far, before cancelling.
    pub attack: u64,
    pub overflow: Overflow,
}

impl Clone for State {
    /// What may allocate comes first, so that the position is copied only once.
    #[inline(always)]
    fn clone(&self) -> Self {
        let (colours, dealer, garbage) =
            (self.colours.clone(), self.dealer.clone(), self.garbage.clone());
        Self { colours, dealer, garbage, rules: self.rules.clone(), ..*self }
    }

    /// It uses the memory that it has.
    #[inline(always)]
    fn clone_from(&mut self, source: &Self) {
        let Self { rules, colours, position, dealer, garbage, last_lock, .. } = source;
        if !Arc::ptr_eq(&self.rules, rules) {
            self.rules = rules.clone();
        }
        self.colours.clone_from(colours);
        self.position.copy_from(position);
        self.last_lock = *last_lock;
        self.dealer.clone_from(dealer);
        self.garbage.clone_from(garbage);
        let Self {
            rules: _,
            colours: _,
            position: _,
            dealer: _,
            garbage: _,
            last_lock: _,
            score,
            soft_rows,
            turned,
            presses,
            edition,
            clock_mode,
            attack,
            overflow,
        } = *source;
        (self.score, self.soft_rows, self.turned, self.presses) =
            (score, soft_rows, turned, presses);
        (self.edition, self.clock_mode, self.attack) = (edition, clock_mode, attack);
        self.overflow = overflow;
    }
}

impl State {
    /// The state of a new game on `board`, whose first piece is still to come.
    pub fn new(board: &Board, seed: Seed, queue: Arc<[KindId]>, held: Option<KindId>) -> Self {
        let (rules, mut board) = (board.rules(), board.clone());
        let mut garbage = GarbageQueue::new(rules, seed);
        garbage.draw_unknown_holes(&mut board);
        let board = board.with_unknown_rows(0).expect("every stack has that many");
        Self {
            rules: rules.clone(),
            score: 0,
            soft_rows: 0,
            turned: None,
            presses: Presses::default(),
            edition: Edition::default(),
            clock_mode: ClockMode::Stopped,
            position: BarePosition::on_board(&board, held),
            colours: board.into_colours(),
            dealer: Dealer::new(rules, seed, queue),
            garbage,
            last_lock: None,
            attack: 0,
            overflow: Overflow::default(),
        }
    }

    /// The state of a game that stands at `start`. What that position does not know comes from `seed`,
    /// and its attacks are `ready` at that time if one is given.
    pub fn at(start: &Position, seed: Seed, ready: Option<Time>) -> Self {
        let mut state = Self::new(&start.board(), seed.redrawn(), Arc::default(), None);
        state.position = start.bare().with_holes_of(&state.board());
        if state.position.is_over() {
            // Positions that are equal may have ended in different ways.
            state.position.end(None);
        }
        (state.dealer, state.attack) =
            (Dealer::continuing(start, seed.redrawn()), state.position.sent());
        for waiting in start.upcoming().attacks() {
            let own = waiting.left().map(|left| start.time() + left);
            state.garbage.tickets += u64::from(own.is_none());
            state
                .garbage
                .push(waiting.attack, ready.or(own).map_or(Stage::Announced, Stage::Ready));
            if own > Some(start.time()) {
                // A position with a delay that is under way comes from a clock that has run.
                state.clock_mode = ClockMode::Running;
            }
        }
        state
    }

    /// Becomes the state of a new game on an empty board, in the memory that it has.
    pub fn restart(&mut self, seed: Seed) {
        let rules = &*self.rules;
        self.position = BarePosition::on_grid(rules, Grid::new(rules), None);
        self.colours.clear();
        self.dealer = Dealer::without_queue(rules, seed);
        self.garbage = GarbageQueue::new(rules, seed);
        (self.score, self.attack, self.last_lock, self.edition) = (0, 0, None, Edition::default());
        (self.clock_mode, self.overflow) = (ClockMode::Stopped, Overflow::default());
        self.deal_cheese(true);
    }

    /// The attacks that wait at the time `now`, oldest first.
    pub fn waiting(&self, now: Time) -> impl ExactSizeIterator<Item = WaitingAttack> {
        let now = (self.clock_mode != ClockMode::Stopped).then_some(now);
        self.garbage.attacks.iter().map(move |queued| queued.waiting(now))
    }

    /// A bare `position` of this game with what its player knows: the waiting attacks, and what
    /// `dealer` shows.
    pub fn known(&self, position: BarePosition, dealer: &Dealer, now: Time) -> Position {
        let attacks = self.waiting(now).collect();
        let (queue, bag) = (dealer.previews(&self.rules).into(), dealer.bag(&self.rules));
        Position::of(self.rules.clone(), position, queue, attacks, bag, now.min(Time::MAX))
    }

    /// The board, without the piece in play.
    pub fn board(&self) -> Board {
        Board::from_parts(self.rules.clone(), self.position.grid(), self.colours.clone())
    }

    #[inline(always)]
    pub fn field(&self) -> Field<'_> {
        self.position.field(&self.rules)
    }

    #[inline(always)]
    pub fn piece(&self) -> Option<Piece> {
        self.position.piece()
    }

    /// Moves `piece`, the one in play, by a shift, a turn or a drop that does not lock.
    #[inline(always)]
    pub fn step(&mut self, piece: Piece, action: Action) -> Option<Moved> {
        let moved = self.field().step(piece, action)?;
        self.make(moved);
        Some(moved)
    }

    /// Takes the piece in play to where it has `moved`.
    #[inline(always)]
    pub fn make(&mut self, moved: Moved) {
        self.position.move_piece(moved.piece);
        self.turned = moved.turned;
    }

    /// Scores `rows` of soft drop: at once, or at the lock if the score system counts them then.
    #[inline(always)]
    pub fn score_soft_drop(&mut self, rows: u32) {
        let score = &self.rules.options().score;
        if score.system.scores_drops_at_once() {
            self.earn(u64::from(rows) * u64::from(score.soft_drop.get()));
        } else {
            self.soft_rows = self.soft_rows.saturating_add(rows);
        }
    }

    /// Notes that a soft drop has ended before the lock. The NES scores only one that lasts.
    pub fn break_soft_drop(&mut self) {
        if self.rules.options().score.system == ScoreSystem::Nes {
            self.soft_rows = 0;
        }
    }

    /// Scores a hard drop of `piece`, and returns it as it lands, ready to be locked.
    #[inline(always)]
    pub fn hard_drop(&mut self, piece: Piece) -> Piece {
        let landed = self.field().dropped(piece);
        let points = u64::from(self.rules.options().score.hard_drop.get());
        self.earn(points * (piece.y - landed.y) as u64);
        landed
    }

    /// `piece`, which keys have steered, as its lock reports it: in the state that placements have.
    #[inline(always)]
    pub fn as_listed(&self, piece: Piece) -> Piece {
        if self.edition.reports_turned_piece { piece } else { piece.canonical(&self.rules) }
    }

    /// Begins the next turn, and returns the kind that is to spawn.
    #[inline(always)]
    pub fn next_kind(&mut self) -> KindId {
        self.position.begin_turn(&self.rules);
        self.dealer.deal(&self.rules)
    }

    /// Puts a piece of `kind` into hold if that is allowed, and returns the kind that is to spawn.
    #[inline(always)]
    pub fn hold(&mut self, kind: KindId) -> Option<KindId> {
        self.position.hold(&self.rules, kind, || Some(self.dealer.deal(&self.rules)))
    }

    /// Puts a new piece in play, if it has room.
    #[inline(always)]
    pub fn try_spawn(&mut self, kind: KindId, initial_turn: Option<Turn>) -> Option<Piece> {
        (self.turned, self.soft_rows, self.presses) = (None, 0, Presses::default());
        self.position.try_spawn(&self.rules, kind, initial_turn)
    }

    /// Locks `piece`, which must fit, in place of the one in play.
    #[inline(always)]
    pub fn lock(&mut self, piece: Piece, timing: LockTiming, tell: impl FnMut(Traffic)) -> Lock {
        let drop_points = if self.soft_rows > 0 { self.take_faulty_drop_points() } else { 0 };
        let (edition, clock_mode) = (self.edition, self.clock_mode);
        let Self { rules, position, colours, garbage, soft_rows, .. } = self;
        let mut context = GameContext {
            rules,
            garbage,
            colours,
            edition,
            clock_mode,
            timing,
            tell,
            lost_row: None,
        };
        let lock = position.lock(rules, piece, *soft_rows, &mut context);
        if let Some(row) = context.lost_row {
            self.follow_clear_fault(row);
        }
        let score = self.earn(lock.score.saturating_add(drop_points));
        self.attack = self.attack.saturating_add(lock.attack);
        let lock = Lock { score, ..lock };
        self.last_lock = Some(lock);
        lock
    }

    /// Queues `attack`, if it has rows.
    pub fn receive(&mut self, attack: IncomingAttack, stage: Stage) {
        if attack.rows > 0 {
            self.garbage.push(attack, stage);
            self.position.receive(attack.rows);
        }
    }

    /// Queues the cheese of a new game, and lets in its first rows if it `enters` by itself.
    pub fn deal_cheese(&mut self, enters: bool) {
        let rows = self.rules.options().garbage.cheese.get();
        self.receive(IncomingAttack { rows, hole: None }, Stage::Ready(Time::ZERO));
        let room = if enters { self.position.garbage_room(&self.rules, false) } else { 0 };
        for _ in 0..rows.min(room) {
            self.raise_next_row();
        }
    }

    /// Pushes in the next row of the garbage that is rising. The piece in play keeps its spin.
    pub fn raise_next_row(&mut self) {
        let Some(row) = self.garbage.take(&self.rules, 1, |_| true) else { return };
        self.position.admit(&self.rules, row);
        self.colours.raise(self.position.grid(), row.rows, row.hole.into());
    }

    /// Pushes `rows` of garbage in at once, and lifts the piece in play if it must. Under a scripted
    /// clock, that is how the cheese that waits enters.
    pub fn raise(&mut self, rows: u32, gap: Gap) {
        let is_awaited = self.clock_mode == ClockMode::Scripted
            && self.rules.has_cheese()
            && self.position.incoming() >= rows.into();
        match gap {
            Gap::At(hole) if is_awaited => {
                self.garbage.cancel(&self.rules, rows.into());
                self.garbage.drawn_hole = Some(hole);
                self.position.admit(&self.rules, IncomingAttack { rows, hole: Some(hole) });
            }
            _ => self.position.raise(&self.rules, rows, gap, self.turned),
        }
        self.colours.raise(self.position.grid(), rows, gap);
    }

    /// Under `decimal_fault`, takes the soft-dropped rows and returns what they earn. The NES adds
    /// them to the score's last two digits as if those were hexadecimal.
    #[cold]
    fn take_faulty_drop_points(&mut self) -> u64 {
        let score = &self.rules.options().score;
        if !score.decimal_fault || score.system != ScoreSystem::Nes {
            return 0;
        }
        let rows = u64::from(std::mem::take(&mut self.soft_rows));
        let digits = self.score % 100;
        let sum = digits / 10 * 16 + digits % 10 + rows * u64::from(score.soft_drop.get());
        let read = sum / 16 * 10 + sum % 16;
        (if read < 100 { read } else { read - read % 10 }) - digits
    }

    /// Adds `points`, and returns those that fitted under the rules' limit.
    #[inline(always)]
    fn earn(&mut self, points: u64) -> u64 {
        let earned = self.within_limit(points);
        self.score += earned;
        earned
    }

    /// How many of `points` would fit under the rules' limit.
    #[inline(always)]
    pub fn within_limit(&self, points: u64) -> u64 {
        let limit = Some(self.rules.options().score.limit.get().into()).filter(|&limit| limit > 0);
        points.min(limit.unwrap_or(u64::MAX).saturating_sub(self.score))
    }
}

struct GameContext<'a, F> {
    rules: &'a Rules,
    garbage: &'a mut GarbageQueue,
    colours: &'a mut Colours,
    edition: Edition,
    clock_mode: ClockMode,
    timing: LockTiming,
    tell: F,
    /// See [`Cleared::lost_row`].
    lost_row: Option<u16>,
}

impl<F: FnMut(Traffic)> LockContext for GameContext<'_, F> {
    fn take_garbage(&mut self, _: &Rules, most: u32) -> Option<IncomingAttack> {
        if self.clock_mode == ClockMode::Scripted {
            return None;
        }
        let LockTiming { now, is_real_time } = self.timing;
        let is_continuous = self.rules.options().garbage.entry == GarbageEntry::Continuous;
        if is_real_time && is_continuous && !self.rules.has_cheese() {
            self.garbage.start_rising(self.rules, most, now);
            return None;
        }
        let takes_any =
            self.edition.ignores_delays && !is_real_time && self.clock_mode != ClockMode::Paced;
        let now = (is_real_time || self.clock_mode != ClockMode::Stopped).then_some(now);
        let is_ready = |queued: &Queued| takes_any || queued.is_ready(now);
        let garbage = self.garbage.take(self.rules, most, is_ready)?;
        (self.tell)(Traffic::Entered(garbage.rows));
        Some(garbage)
    }

    fn cancel_garbage(&mut self, rows: u64, sent: u64) {
        self.garbage.cancel(self.rules, rows);
        if sent > 0 {
            (self.tell)(Traffic::Sent(sent));
        }
    }

    fn rising_rows(&self) -> u64 {
        self.garbage.rising_rows()
    }

    fn attack_multiplier(&self) -> f64 {
        attack_multiplier(self.rules, self.timing.now)
    }

    #[inline(always)]
    fn on_lock(&mut self, piece: Piece, cleared: &mut Cleared) {
        let held_garbage = self.colours.lock(self.rules, piece, *cleared);
        self.lost_row = cleared.lost_row;
        if cleared.avalanche_floor.is_some() && self.edition.garbage_by_colour {
            cleared.held_garbage = held_garbage;
            cleared.garbage_rows = garbage_rows(self.rules, self.colours, 0);
        }
    }

    fn on_garbage(&mut self, grid: &Grid, garbage: IncomingAttack) {
        self.colours.raise(grid, garbage.rows, garbage.hole.into());
    }
}
