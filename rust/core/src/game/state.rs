//! All of a game but its clock: a position with its hidden future, its score and its colours.

use std::sync::Arc;

use super::dealer::Dealer;
use super::garbage::GarbageQueue;
use super::random::Seed;
use crate::board::{Action, Board, Colours, Field, Grid, Moved, Piece};
use crate::geometry::{Turn, bits};
use crate::position::{IncomingAttack, Lock, Phase, PlayerView, Position, Supply};
use crate::rules::{Grade, KindId, Rules, ScoreSystem};
use crate::time::Time;

/// What a lock needs to know of time.
pub(crate) trait LockTiming {
    /// What an attack is multiplied by now.
    fn attack_multiplier(&self, rules: &Rules) -> f64;

    /// Whether an attack that was to be `ready` at that moment may enter now.
    fn admits(&self, ready: Time) -> bool;

    /// Notes that `rows` of garbage are entering.
    fn on_garbage(&mut self, rows: u32);
}

/// Its methods are the steps of a turn, which turn-based play and each clock call in their own time.
#[derive(Debug)]
#[repr(C)] // What every move reads comes first, in few cache lines.
pub(crate) struct State {
    pub rules: Arc<Rules>,
    pub score: u64,
    /// The rows that the piece in play has been soft-dropped, where they score at its lock.
    pub soft_rows: u32,
    /// The grade of that piece's last move, if it was a turn.
    pub turned: Option<Grade>,
    pub colours: Colours,
    pub position: Position,
    pub dealer: Dealer,
    pub garbage: GarbageQueue,
    pub last_lock: Option<Lock>,
}

impl Clone for State {
    /// What may allocate comes first, so that the position is copied only once.
    #[inline(always)]
    fn clone(&self) -> Self {
        let (colours, dealer, garbage) =
            (self.colours.clone(), self.dealer.clone(), self.garbage.clone());
        Self { colours, dealer, garbage, rules: self.rules.clone(), ..*self }
    }
}

impl State {
    /// That of a new game on `board`, whose first piece is still to come.
    pub fn new(board: &Board, seed: Seed, queue: Arc<[KindId]>, held: Option<KindId>) -> Self {
        let rules = board.rules();
        Self {
            rules: rules.clone(),
            score: 0,
            soft_rows: 0,
            turned: None,
            position: Position::on_board(board, held),
            colours: board.colours().clone(),
            dealer: Dealer::new(rules, seed, queue),
            garbage: GarbageQueue::new(rules, seed),
            last_lock: None,
        }
    }

    /// That of a game that stands where `view` does. What the view does not know comes from `seed`,
    /// and its attacks may enter at the time `ready`.
    pub fn at(view: &PlayerView, seed: Seed, ready: Time) -> Self {
        let (rules, mut board, mut position) = (view.rules(), view.board(), view.position());
        let mut garbage = GarbageQueue::new(rules, seed.redrawn());
        // Unknown rows that touch may have come from one attack, so they get one hole.
        let unknown = board.grid().full_rows() & !position.grid.full_rows();
        let mut hole = 0;
        for y in bits(unknown) {
            if unknown << 1 >> y & 1 == 0 {
                hole = garbage.draw_column(rules);
            }
            board.set(hole.into(), y as i32, Default::default()).expect("it is on the board");
        }
        position.grid = *board.grid();
        view.upcoming().attacks().for_each(|attack| garbage.push(attack, ready));
        Self {
            position,
            dealer: Dealer::continuing(view, seed.redrawn()),
            garbage,
            ..Self::new(&board, seed, Arc::default(), None)
        }
    }

    /// Becomes that of a new game on an empty board, in the memory that it has.
    pub fn restart(&mut self, seed: Seed) {
        let rules = &*self.rules;
        self.position = Position::on_grid(rules, Grid::new(rules), None);
        self.colours.clear();
        self.dealer = Dealer::without_queue(rules, seed);
        self.garbage = GarbageQueue::new(rules, seed);
        (self.score, self.last_lock) = (0, None);
    }

    /// The board, without the piece in play.
    pub fn board(&self) -> Board {
        Board::from_parts(self.rules.clone(), &self.position.grid, self.colours.clone())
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
        (self.position.player.phase, self.turned) = (Phase::Falling(moved.piece), moved.turned);
        Some(moved)
    }

    /// Scores `rows` of soft drop: at once, or at the lock if the score system counts them then.
    #[inline(always)]
    pub fn score_soft_drop(&mut self, rows: u32) {
        let score = &self.rules.options().score;
        if score.system == ScoreSystem::Guideline {
            self.earn(u64::from(rows) * u64::from(score.soft_drop.get()));
        } else {
            self.soft_rows = self.soft_rows.saturating_add(rows);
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

    /// Puts a new piece in play, or else ends the game.
    #[inline(always)]
    pub fn spawn(&mut self, kind: KindId, initial_turn: Option<Turn>) -> Option<Piece> {
        (self.turned, self.soft_rows) = (None, 0);
        self.position.spawn(&self.rules, kind, initial_turn)
    }

    /// Locks `piece`, which must fit, in place of the one in play.
    #[inline(always)]
    pub fn lock(&mut self, piece: Piece, timing: impl LockTiming) -> Lock {
        let Self { rules, position, colours, garbage, soft_rows, .. } = self;
        let mut supply = GameSupply { rules, garbage, colours, timing };
        let lock = position.lock(rules, piece, *soft_rows, &mut supply);
        let score = self.earn(lock.score);
        *self.last_lock.insert(Lock { score, ..lock })
    }

    /// Queues `attack`, which may enter at the time `ready`.
    pub fn receive(&mut self, attack: IncomingAttack, ready: Time) {
        self.garbage.push(attack, ready);
        self.position.player.incoming += u64::from(attack.rows);
    }

    /// Pushes `garbage` in at once, and lifts the piece in play if it must.
    pub fn raise(&mut self, garbage: IncomingAttack) {
        self.position.raise(&self.rules, garbage, self.turned, Some(&mut self.colours));
    }

    /// Adds `points`, and returns those that fitted under the rules' limit.
    #[inline(always)]
    fn earn(&mut self, points: u64) -> u64 {
        let limit = Some(self.rules.options().score.limit.get().into()).filter(|&limit| limit > 0);
        let earned = points.min(limit.unwrap_or(u64::MAX).saturating_sub(self.score));
        self.score += earned;
        earned
    }
}

struct GameSupply<'a, T> {
    rules: &'a Rules,
    garbage: &'a mut GarbageQueue,
    colours: &'a mut Colours,
    timing: T,
}

impl<T: LockTiming> Supply for GameSupply<'_, T> {
    fn take_garbage(&mut self, most: u32) -> Option<IncomingAttack> {
        let garbage = self.garbage.take(self.rules, most, |ready| self.timing.admits(ready))?;
        self.timing.on_garbage(garbage.rows);
        Some(garbage)
    }

    fn cancel_garbage(&mut self, rows: u64) {
        self.garbage.remove(self.rules, rows);
    }

    fn attack_multiplier(&self) -> f64 {
        self.timing.attack_multiplier(self.rules)
    }

    #[inline]
    fn colours(&mut self) -> Option<&mut Colours> {
        Some(self.colours)
    }
}
