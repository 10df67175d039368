//! The rules of a turn: spawn, clutch, hold, lock, chain, attack, cancelling, garbage and top-out.
//!
//! Each is written here once. Nothing here knows of time: a clock decides when to call each step.

use super::attack::attacks;
use super::hold::Hold;
use super::lock::Lock;
use super::supply::{IncomingAttack, Supply};
use super::tally::{Clear, Tally};
use super::{Phase, Position};
use crate::board::{Cleared, Colours, Piece};
use crate::geometry::{Rotation, Turn, low_bits};
use crate::rules::{Grade, KindId, Rules, Spin};

impl Position {
    /// Where a new piece of `kind` would appear; `None` if it is blocked. Under `clutch`, a piece
    /// that follows a clear takes the first free height.
    #[inline(always)]
    pub(crate) fn spawn_place(&self, rules: &Rules, kind: KindId) -> Option<Piece> {
        match self.field(rules).spawn(kind) {
            None if rules.options().clutch && self.player.tally.combo > 0 => {
                self.clutch(rules, kind)
            }
            usual => usual,
        }
    }

    #[cold]
    fn clutch(&self, rules: &Rules, kind: KindId) -> Option<Piece> {
        let field = self.field(rules);
        (1..field.grid.height() as i8).find_map(|lift| field.appear(kind, Rotation::Spawn, lift))
    }

    /// Puts a new piece of `kind` in play, with its `initial_turn` made if it fits that way.
    /// If it is blocked, the game is over.
    #[inline(always)]
    pub(crate) fn spawn(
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
        self.player.phase = piece.map_or(Phase::Over, Phase::Falling);
        piece
    }

    /// Counts the start of a turn, before its piece spawns.
    #[inline]
    pub(crate) fn begin_turn(&mut self, rules: &Rules) {
        self.player.tally.count_entry(rules.options());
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
        self.player.hold.swap(rules, kind, deal)
    }

    /// Locks `piece`, which must fit, and lets in any garbage that this allows. Afterwards no piece
    /// is in play. `soft_rows` are rows of soft drop that score at the lock.
    #[inline(always)]
    pub(crate) fn lock(
        &mut self,
        rules: &Rules,
        piece: Piece,
        soft_rows: u32,
        supply: &mut impl Supply,
    ) -> Lock {
        let (options, before) = (rules.options(), self.player.tally);
        let clear = self.clear_rows(rules, piece, supply.colours());
        self.player.tally.count_lock(options, clear);
        let is_plain = clear.lines == 0 && piece.spin == Spin::None && soft_rows == 0;
        let [score, attack, sent] = match is_plain && !rules.rewards_every_lock() {
            true => [0; 3],
            false => self.reward(rules, clear, &before, soft_rows, supply),
        };
        let tally = self.player.tally;
        (self.player.hold, self.player.phase) = (Hold::new(rules, self.held()), Phase::Waiting);

        let locks_out =
            (clear.lines == 0 || options.top.lock_out_on_clear) && is_hidden(rules, piece);
        let has_won = tally.has_reached_goal(options);
        if clear.lines == 0
            && self.player.incoming > 0
            && !has_won
            && (!locks_out || options.top.garbage_before_lock_out)
        {
            self.admit_garbage(rules, supply);
        }
        if has_won || locks_out {
            self.player.phase = Phase::Over;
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
        }
    }

    /// Whether locking `piece` is sure to let no garbage in, and not to top out. If it also clears
    /// nothing and is no spin, all such pieces of one kind differ only in the cells that they fill,
    /// so a search need not play each one.
    #[inline(always)]
    pub(crate) fn is_quiet(&self, rules: &Rules, piece: Piece) -> bool {
        let shape = piece.shape(rules);
        let stack = self.grid.stack_height().max((piece.y + shape.bottom + shape.height) as u32);
        self.player.incoming == 0 && stack <= rules.spawn_floor() && !is_hidden(rules, piece)
    }

    /// A number of rows within which every piece that clears nothing and is no spin lets in the same
    /// garbage, and has the same effect on the next spawn.
    #[inline(always)]
    pub(crate) fn quiet_rows(&self, rules: &Rules) -> u32 {
        let entering = self.player.incoming.min(u64::BITS.into()) as u32;
        let under_the_spawn = rules.spawn_floor().saturating_sub(entering);
        let rows = under_the_spawn.min(rules.options().visible_rows.get()).min(rules.open_rows());
        if self.grid.stack_height() <= under_the_spawn { rows } else { 0 }
    }

    /// Pushes `garbage` in at once. A piece in play is lifted to the first height at which it fits,
    /// and judged there by the grade of its last move if that `turned` it. The game is over if the
    /// piece goes through the ceiling, or a cell does where the rules forbid that.
    pub(crate) fn raise(
        &mut self,
        rules: &Rules,
        garbage: IncomingAttack,
        turned: Option<Grade>,
        colours: Option<&mut Colours>,
    ) {
        let IncomingAttack { rows, hole } = garbage;
        let overflows = self.grid.raise(rows, hole);
        if let Some(colours) = colours {
            colours.raise(&self.grid, rows, hole);
        }
        if tracks_garbage(rules) {
            let raised = self.player.garbage_rows.unbounded_shl(rows) | low_bits(rows);
            self.player.garbage_rows = raised & low_bits(self.grid.stack_height());
        }
        let field = self.field(rules);
        let is_buried = rows as usize > field.grid.height();
        self.player.phase = match self.player.phase {
            _ if overflows && (rules.options().top.push_out || is_buried) => Phase::Over,
            Phase::Falling(piece) => (piece.y..field.grid.height() as i8 + 2)
                .map(|y| Piece { y, ..piece })
                .find(|&lifted| field.fits(lifted))
                .map_or(Phase::Over, |lifted| Phase::Falling(field.judged(lifted, turned).piece)),
            unchanged => unchanged,
        };
    }

    /// Adds `piece` to the stack and clears the rows that are full.
    #[inline(always)]
    fn clear_rows(&mut self, rules: &Rules, piece: Piece, colours: Option<&mut Colours>) -> Clear {
        let shape = piece.shape(rules);
        let (cleared, garbage) = if sticks_out(rules, piece) {
            self.grid.fill(shape, piece.x, piece.y);
            colours
                .into_iter()
                .for_each(|colours| _ = colours.lock(rules, piece, Cleared::default()));
            (Cleared::default(), false)
        } else if (piece.y + shape.bottom + shape.height) as u32 > rules.open_rows() {
            self.clear_at_the_top(rules, piece, colours)
        } else if self.player.garbage_rows != 0 && rules.avalanches_on(piece.spin) {
            self.clear_with_avalanche(rules, piece, colours)
        } else {
            let cleared = self.grid.lock(rules, piece);
            if let Some(colours) = colours {
                colours.lock(rules, piece, cleared);
            }
            let garbage = self.player.garbage_rows & cleared.rows != 0;
            Cleared::remove(cleared.rows, std::slice::from_mut(&mut self.player.garbage_rows));
            (cleared, garbage)
        };
        let perfect = cleared.lines > 0 && self.grid.stack_height() == 0;
        Clear { lines: cleared.lines, spin: piece.spin, perfect, garbage }
    }

    /// An avalanche moves cells between rows, so only colours can say where the garbage goes. With
    /// none, every cell of a row that holds garbage counts as garbage. Also returns whether any went.
    #[cold]
    fn clear_with_avalanche(
        &mut self,
        rules: &Rules,
        piece: Piece,
        colours: Option<&mut Colours>,
    ) -> (Cleared, bool) {
        let mut painted = Colours::painted(&self.grid, self.player.garbage_rows);
        let (colours, cleared) = (colours.unwrap_or(&mut painted), self.grid.lock(rules, piece));
        let held_garbage = colours.lock(rules, piece, cleared);
        self.player.garbage_rows = garbage_rows(rules, colours);
        (cleared, held_garbage)
    }

    /// Locks a `piece` that reaches the top row, under rules that have the NES's ways there. Also
    /// returns whether any garbage went.
    #[cold]
    fn clear_at_the_top(
        &mut self,
        rules: &Rules,
        piece: Piece,
        colours: Option<&mut Colours>,
    ) -> (Cleared, bool) {
        let (top, top_row) = (&rules.options().top, rules.open_rows());
        let mut painted = Colours::painted(&self.grid, self.player.garbage_rows);
        let colours = colours.unwrap_or(&mut painted);
        self.grid.fill(piece.shape(rules), piece.x, piece.y);
        colours.lock(rules, piece, Cleared::default());
        if !top.keeps_cells {
            self.grid.cut(top_row + 1);
            colours.cut(&self.grid);
        }
        let full = self.grid.full_rows();
        let cleared = if top.clear_fault && top_row >= 3 && full >> top_row & 1 == 1 {
            // The console looks at four rows from the top down. Instead of removing the first, it
            // moves the whole field down, so it meets that row again and never sees the fourth.
            self.grid.remove(full & !low_bits(top_row - 2) | 1)
        } else {
            self.grid.clear(rules, piece.spin)
        };
        let held_garbage = cleared.lines > 0 && colours.follow_clear(rules.width(), cleared);
        self.player.garbage_rows = garbage_rows(rules, colours);
        (cleared, held_garbage && tracks_garbage(rules))
    }

    /// The points, the attack and the rows sent for a `clear` that the tally has counted since it
    /// stood at `before`. The attack cancels garbage.
    #[inline(never)]
    fn reward(
        &mut self,
        rules: &Rules,
        clear: Clear,
        before: &Tally,
        soft_rows: u32,
        supply: &mut impl Supply,
    ) -> [u64; 3] {
        let (options, tally) = (rules.options(), self.player.tally);
        let (mut attack, mut sent) = (0_u64, 0_u64);
        let parts = attacks(rules, supply.attack_multiplier(), clear, &tally, before.back_to_back);
        for part in parts.into_iter().filter(|&part| part > 0) {
            attack = attack.saturating_add(part);
            sent = sent.saturating_add(self.cancel(part, before.is_opener(options), supply));
        }
        [tally.points(options, clear, before.level, soft_rows), attack, sent]
    }

    /// Cancels waiting garbage with `attack`, and returns what is left to send. In the opener, a
    /// player who has sent no more than is waiting cancels twice as much.
    fn cancel(&mut self, attack: u64, is_opener: bool, supply: &mut impl Supply) -> u64 {
        let player = &mut self.player;
        let is_double = is_opener && player.incoming - supply.rising_rows() >= player.sent;
        let cancelled = player.incoming.min(attack.saturating_mul(1 + u64::from(is_double)));
        let sent = attack.saturating_sub(player.incoming);
        supply.cancel_garbage(cancelled, sent);
        player.incoming -= cancelled;
        player.sent = player.sent.saturating_add(sent);
        sent
    }

    /// Lets in the garbage that is ready, up to the rules' cap.
    #[inline(never)]
    fn admit_garbage(&mut self, rules: &Rules, supply: &mut impl Supply) {
        let cap = rules.options().garbage.cap.get();
        let mut room = if cap == 0 { u32::MAX } else { cap };
        let mut entered = 0_u32;
        while room > 0
            && !self.is_over()
            && let Some(garbage) = supply.take_garbage(rules, room)
        {
            room -= garbage.rows;
            self.player.incoming -= u64::from(garbage.rows);
            self.raise(rules, garbage, None, supply.colours());
            entered = entered.saturating_add(garbage.rows);
            if entered as usize > self.grid.height() {
                self.player.phase = Phase::Over;
            }
        }
    }
}

/// Whether `piece` has a cell above the visible rows, under rules in which it then clears nothing.
#[inline(always)]
fn sticks_out(rules: &Rules, piece: Piece) -> bool {
    let (options, shape) = (rules.options(), piece.shape(rules));
    options.top.partial_lock_out
        && (piece.y + shape.bottom + shape.height) as u32 > options.visible_rows.get()
}

/// Whether `piece` is so far above the visible rows that the rules have a lock out for it.
#[inline(always)]
fn is_hidden(rules: &Rules, piece: Piece) -> bool {
    let options = rules.options();
    options.lock_out && (piece.y + piece.shape(rules).bottom) as u32 >= options.visible_rows.get()
        || sticks_out(rules, piece)
}

/// Whether it matters which rows hold garbage. Where it does not, a position forgets them, so that
/// positions with the same cells are equal.
pub(super) fn tracks_garbage(rules: &Rules) -> bool {
    rules.options().attack.garbage_bonus.get() > 0
}

/// The rows of `colours` that a position remembers as holding garbage.
pub(super) fn garbage_rows(rules: &Rules, colours: &Colours) -> u64 {
    if tracks_garbage(rules) { colours.garbage_rows(rules.width()) } else { 0 }
}
