//! The rules of a turn: spawn, clutch, hold, lock, chain, attack, cancelling, garbage and top-out.
//!
//! Each is written here once. Nothing here knows of time: a clock decides when to call each step.

use super::attack::{attacks, in_order};
use super::tally::Clear;
use super::{BarePosition, Hold, IncomingAttack, Lock, Phase, Reason, Tally};
use crate::board::{Board, Cleared, Colours, Gap, Grid, Piece};
use crate::geometry::{Rotation, Turn, low_bits};
use crate::rules::{Grade, KindId, Rules, Spin};

/// The things outside a position that a lock uses or changes. A game has its queue of garbage, its
/// clock and its colours. A search has only what is known, in an [`Upcoming`](super::Upcoming).
pub(crate) trait LockContext {
    /// Takes up to `most` rows of the oldest attack, if it may enter now. `most` is at least 1.
    fn take_garbage(&mut self, rules: &Rules, most: u32) -> Option<IncomingAttack>;

    /// Drops `rows` of the garbage that waits, oldest first. There are at least that many. The
    /// attack that cancelled them goes on to the opponent with `sent` rows.
    fn cancel_garbage(&mut self, rows: u64, sent: u64);

    /// The rows of the waiting garbage that are already on their way in, one by one.
    fn rising_rows(&self) -> u64 {
        0
    }

    /// What an attack is multiplied by now.
    fn attack_multiplier(&self) -> f64;

    /// Hears that a piece has joined the stack, and what that cleared.
    #[inline(always)]
    fn on_lock(&mut self, _: Piece, _: &mut Cleared) {}

    /// Hears that garbage has entered, and sees the grid afterwards.
    #[inline(always)]
    fn on_garbage(&mut self, _: &Grid, _: IncomingAttack) {}
}

impl BarePosition {
    /// Where a new piece of `kind` would appear; `None` if it is blocked. Under `clutch`, a piece
    /// that follows a clear takes the first free height.
    #[inline(always)]
    pub(crate) fn spawn_place(&self, rules: &Rules, kind: KindId) -> Option<Piece> {
        match self.field(rules).spawn(kind) {
            None if rules.options().clutch && self.status.tally.combo > 0 => {
                self.field(rules).lifted(kind, self.grid.height() as i8)
            }
            usual => usual,
        }
    }

    /// Puts a new piece of `kind` in play, with its `initial_turn` made if it fits that way.
    /// If it is blocked, no piece is in play, and the caller says when that is a [`Reason::BlockOut`].
    #[inline(always)]
    pub(crate) fn try_spawn(
        &mut self,
        rules: &Rules,
        kind: KindId,
        initial_turn: Option<Turn>,
    ) -> Option<Piece> {
        let turned = |turn| self.field(rules).appear(kind, Rotation::Spawn.turned(turn), 0);
        let piece = match initial_turn.and_then(turned) {
            None => self.spawn_place(rules, kind),
            turned => turned,
        };
        self.status.phase = piece.map_or(Phase::Waiting, Phase::Falling);
        piece
    }

    /// Puts a new piece of `kind` in play, or else ends the game.
    #[inline(always)]
    pub(super) fn spawn(&mut self, rules: &Rules, kind: KindId) {
        if self.try_spawn(rules, kind, None).is_none() {
            self.end(Some(Reason::BlockOut));
        }
    }

    /// Makes `piece`, which must fit, the one in play.
    #[inline(always)]
    pub(crate) fn move_piece(&mut self, piece: Piece) {
        self.status.phase = Phase::Falling(piece);
    }

    /// Ends the game.
    #[inline]
    pub(crate) fn end(&mut self, reason: Option<Reason>) {
        self.status.phase = Phase::Over(reason);
    }

    /// Fills the cell at (x, y), while no piece is in play. Nothing clears.
    pub(crate) fn fill_cell(&mut self, x: usize, y: usize) {
        self.grid.set(x, y, true);
    }

    /// Counts `rows` more of garbage as waiting.
    pub(crate) fn receive(&mut self, rows: u32) {
        self.status.incoming += u64::from(rows);
    }

    /// The position with a new piece of `kind` in play and with this `hold`, as they were when the turn
    /// began; `None` if garbage has covered the spawn since.
    pub(crate) fn at_turn_start(mut self, rules: &Rules, kind: KindId, hold: Hold) -> Option<Self> {
        self.status.hold = hold;
        self.try_spawn(rules, kind, None).map(|_| self)
    }

    /// The position with the cells of `board`, which are its own but for the holes of the unknown rows.
    pub(crate) fn with_holes_of(self, board: &Board) -> Self {
        Self { grid: *board.grid(), ..self }
    }

    /// The position as if its last piece had cleared a row, which is what a clutch asks.
    #[inline]
    pub(crate) fn after_a_clear(mut self) -> Self {
        self.status.tally.combo = 1;
        self
    }

    /// Counts the start of a turn, before its piece spawns.
    #[inline]
    pub(crate) fn begin_turn(&mut self, rules: &Rules) {
        self.status.tally.count_entry(rules.options());
    }

    /// Puts a piece of `kind` into hold, and returns the kind that is to spawn in its place. If the
    /// hold is empty, that is the one that `deal` takes from the queue. `None` if it cannot be done.
    #[inline]
    pub(crate) fn hold(
        &mut self,
        rules: &Rules,
        kind: KindId,
        deal: impl FnOnce() -> Option<KindId>,
    ) -> Option<KindId> {
        self.status.hold.swap(rules, kind, deal)
    }

    /// Locks `piece`, which must fit, and lets in any garbage that this allows. Afterwards no piece
    /// is in play. `soft_rows` are rows of soft drop that score at the lock.
    #[inline(always)]
    pub(crate) fn lock(
        &mut self,
        rules: &Rules,
        piece: Piece,
        soft_rows: u32,
        context: &mut impl LockContext,
    ) -> Lock {
        let (options, before) = (rules.options(), self.status.tally);
        let mut cleared = self.grid.lock(rules, piece, self.status.garbage_rows);
        context.on_lock(piece, &mut cleared);
        self.status.garbage_rows = cleared.garbage_rows;
        let Cleared { lines, held_garbage: garbage, .. } = cleared;
        let perfect = lines > 0 && self.grid.stack_height() == self.grid.solid_rows();
        let clear = Clear { lines, spin: piece.spin, perfect, garbage };
        self.status.tally.count_lock(options, clear);
        let is_plain = clear.lines == 0 && piece.spin == Spin::None && soft_rows == 0;
        let ([score, attack, sent], bonuses) = match is_plain && !rules.rewards_every_lock() {
            true => ([0; 3], [0; 2]),
            false => self.reward(rules, clear, &before, soft_rows, context),
        };
        let tally = self.status.tally;
        (self.status.hold, self.status.phase) = (Hold::new(rules, self.held()), Phase::Waiting);

        let locks_out =
            (clear.lines == 0 || options.top.lock_out_on_clear) && is_hidden(rules, piece);
        let has_dug_through =
            garbage && rules.has_cheese() && self.status.garbage_rows | self.status.incoming == 0;
        let has_won = has_dug_through || tally.has_reached_goal(options);
        if self.status.incoming > 0
            && !has_won
            && (!locks_out || options.top.garbage_before_lock_out)
        {
            self.admit_garbage(rules, self.garbage_room(rules, clear.lines > 0), context);
        }
        if has_won || locks_out {
            self.end(Some(if has_won { Reason::Goal } else { Reason::LockOut }));
        }
        Lock {
            piece,
            lines: clear.lines,
            score,
            attack,
            sent,
            combo: tally.combo,
            back_to_back: tally.back_to_back,
            perfect_clear: clear.perfect,
            bonuses,
        }
    }

    /// The most rows of garbage that may enter after a piece, which perhaps `has_cleared` some. Cheese
    /// tops the board up.
    #[inline(always)]
    pub(crate) fn garbage_room(&self, rules: &Rules, has_cleared: bool) -> u32 {
        let (garbage, on_board) = (&rules.options().garbage, self.status.garbage_rows.count_ones());
        match (rules.has_cheese(), has_cleared) {
            (true, true) => garbage.cheese_after_clear.get().saturating_sub(on_board),
            (true, false) => garbage.cheese_height.get().saturating_sub(on_board),
            (false, true) => 0,
            (false, false) => Some(garbage.cap.get()).filter(|&cap| cap > 0).unwrap_or(u32::MAX),
        }
    }

    /// Whether locking `piece` is sure to let no garbage in, and not to top out.
    #[inline(always)]
    pub(crate) fn is_quiet(&self, rules: &Rules, piece: Piece) -> bool {
        let stack = self.grid.stack_height().max(piece.top(rules));
        self.status.incoming == 0 && stack <= rules.spawn_floor() && !is_hidden(rules, piece)
    }

    /// A number of rows within which all pieces of one kind that fill no row and are no spin differ
    /// only in their cells. They let in the same garbage, and stay clear of the next spawn.
    #[inline(always)]
    pub(crate) fn quiet_rows(&self, rules: &Rules) -> u32 {
        let options = rules.options();
        let most = self.garbage_room(rules, false).min(u64::BITS);
        let entering = self.status.incoming.min(most.into()) as u32;
        // A new piece that rests on the stack might be judged a spin.
        let under_the_spawn = rules.spawn_floor().saturating_sub(entering + 1);
        let rows = under_the_spawn.min(options.visible_rows.get()).min(rules.ordinary_rows());
        let is_settled = self.grid.stack_height() <= under_the_spawn && self.grid.full_rows() == 0;
        if is_settled { rows } else { 0 }
    }

    /// Pushes `rows` of garbage in at once. A piece in play is lifted to the first height at which it
    /// fits, and judged there by the grade of its last move if that `turned` it. The game is over if the
    /// piece goes through the ceiling, or a cell does where the rules forbid that.
    pub(crate) fn raise(&mut self, rules: &Rules, rows: u32, gap: Gap, turned: Option<Grade>) {
        let overflows = self.grid.raise(rows, gap);
        if !rules.options().top.keeps_pushed_cells {
            self.grid.keep_rows(rules.top_row() + 1);
        }
        if tracks_garbage(rules) {
            let added = if gap == Gap::None { 0 } else { low_bits(rows) };
            let added = added.unbounded_shl(self.grid.solid_rows());
            let raised = self.status.garbage_rows.unbounded_shl(rows) | added;
            self.status.garbage_rows = raised & low_bits(self.grid.stack_height());
        }
        let field = self.field(rules);
        let (is_buried, over) =
            (rows as usize > field.grid.height(), Phase::Over(Some(Reason::Garbage)));
        self.status.phase = match self.status.phase {
            _ if overflows && (rules.options().top.push_out || is_buried) => over,
            Phase::Falling(piece) => (piece.y..field.grid.height() as i8 + 2)
                .map(|y| Piece { y, ..piece })
                .find(|&lifted| field.fits(lifted))
                .map_or(over, |lifted| Phase::Falling(field.judged(lifted, turned).piece)),
            unchanged => unchanged,
        };
    }

    /// Pushes in `garbage` that has been waiting. A piece in play keeps its spin as it is lifted.
    pub(crate) fn admit(&mut self, rules: &Rules, garbage: IncomingAttack) {
        let before = self.piece();
        self.status.incoming -= u64::from(garbage.rows);
        self.raise(rules, garbage.rows, garbage.hole.into(), None);
        if let (Some(before), Phase::Falling(after)) = (before, &mut self.status.phase) {
            after.spin = before.spin;
        }
    }

    /// The points, the attack and the rows sent for a `clear` that the tally has counted since it
    /// stood at `before`, and then its [`Lock::bonuses`]. The attack cancels garbage.
    #[inline(never)]
    fn reward(
        &mut self,
        rules: &Rules,
        clear: Clear,
        before: &Tally,
        soft_rows: u32,
        context: &mut impl LockContext,
    ) -> ([u64; 3], [u32; 2]) {
        let (options, tally) = (rules.options(), self.status.tally);
        let (mut attack, mut sent, mut parts_sent) = (0_u64, 0_u64, 0);
        let [surge, own, perfect] =
            attacks(rules, context.attack_multiplier(), clear, &tally, before.back_to_back);
        for part in in_order(surge, own, perfect).into_iter().filter(|&part| part > 0) {
            attack = attack.saturating_add(part);
            sent =
                sent.saturating_add(self.cancel(rules, part, before.is_opener(options), context));
            parts_sent += u8::from(sent > 0);
        }
        let bonuses = if parts_sent > 1 { [surge, perfect] } else { [0; 2] };
        let points = tally.points(options, clear, before.level, soft_rows);
        ([points, attack, sent], bonuses.map(|rows| rows.try_into().unwrap_or(u32::MAX)))
    }

    /// Cancels waiting garbage with `attack`, and returns what is left to send. In the opener, a
    /// player who has sent no more than is waiting cancels twice as much. Cheese cannot be cancelled.
    fn cancel(
        &mut self,
        rules: &Rules,
        attack: u64,
        is_opener: bool,
        context: &mut impl LockContext,
    ) -> u64 {
        let status = &mut self.status;
        let is_double = is_opener && status.incoming - context.rising_rows() >= status.sent;
        let waiting = if rules.has_cheese() { 0 } else { status.incoming };
        let cancelled = waiting.min(attack.saturating_mul(1 + u64::from(is_double)));
        let sent = attack.saturating_sub(waiting);
        context.cancel_garbage(cancelled, sent);
        status.incoming -= cancelled;
        status.sent = status.sent.saturating_add(sent);
        sent
    }

    /// Lets in the garbage that is ready, as far as there is `room`.
    #[inline(never)]
    fn admit_garbage(&mut self, rules: &Rules, mut room: u32, context: &mut impl LockContext) {
        let mut entered = 0_u32;
        while room > 0
            && !self.is_over()
            && let Some(garbage) = context.take_garbage(rules, room)
        {
            room -= garbage.rows;
            self.admit(rules, garbage);
            context.on_garbage(&self.grid, garbage);
            entered = entered.saturating_add(garbage.rows);
            if entered as usize > self.grid.height() {
                self.end(Some(Reason::Garbage));
            }
        }
    }
}

/// Whether `piece` is so far above the visible rows that the rules have a lock out for it.
#[inline(always)]
fn is_hidden(rules: &Rules, piece: Piece) -> bool {
    let options = rules.options();
    options.lock_out && (piece.y + piece.shape(rules).bottom) as u32 >= options.visible_rows.get()
        || piece.sticks_out(rules)
}

/// Whether it matters which rows hold garbage. Where it does not, a position forgets them, so that
/// positions with the same cells are equal.
pub(super) fn tracks_garbage(rules: &Rules) -> bool {
    rules.options().attack.garbage_bonus.get() > 0 || rules.has_cheese()
}

/// The rows of `colours` that a position remembers as holding garbage, above so many `solid` ones.
pub(crate) fn garbage_rows(rules: &Rules, colours: &Colours, solid: u32) -> u64 {
    if tracks_garbage(rules) { colours.garbage_rows(rules.width()) & !low_bits(solid) } else { 0 }
}
