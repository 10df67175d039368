//! The small value that games, batches, the bot and the solver all step.

use super::{Hold, Lock, Tally, Upcoming, turn};
use crate::board::{Board, Field, Grid, Piece};
use crate::error::{Error, ErrorKind, Result};
use crate::named::{Named, named};
use crate::rules::{KindId, Rules};

/// A [`Position`](super::Position) without its rules and what is to come: only the cells, the piece
/// in play, the hold, and the counts that attacks and levels depend on. It has no pointer, so a search
/// copies it freely. Every method must be given the rules that it was made under.
///
/// ```
/// use minokit::{Board, Position, Rules};
///
/// let rules = Rules::preset("guideline")?;
/// let board = Board::from_text("XXXXXX..../XXXXXX....", rules.clone())?;
/// let start = Position::new(board, rules.parse_queue("OO")?)?;
/// let (mut position, mut upcoming) = (start.bare(), start.upcoming());
///
/// let mut attack = 0;
/// while let Some(&piece) = position.placements(rules, &upcoming).iter().min_by_key(|o| (o.y, o.x)) {
///     attack += position.play(rules, piece, &mut upcoming)?.attack;
/// }
/// assert_eq!((position.grid().stack_height(), attack), (0, 11));
/// # Ok::<(), minokit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)] // The piece in play is next to the first columns in memory.
pub struct BarePosition {
    pub(super) status: Status,
    pub(super) grid: Grid,
}

/// All of a position but its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub(crate) struct Status {
    /// The rows that hold garbage, as bits, under rules that reward clearing it or have cheese.
    pub garbage_rows: u64,
    /// The rows sent so far, after cancelling.
    pub sent: u64,
    /// The rows of garbage that wait.
    pub incoming: u64,
    pub tally: Tally,
    pub hold: Hold,
    pub phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    /// This piece is in play.
    Falling(Piece),
    /// The next piece has not spawned yet, or is not known.
    Waiting,
    /// The game has ended, for this reason if that is known.
    Over(Option<Reason>),
}

named! {
    /// Why a game ended.
    Reason, "reason" {
        /// The level or the lines reached the rules' goal, or the last row of cheese was cleared.
        Goal = "goal",
        /// A new piece had no room to spawn.
        BlockOut = "block-out",
        /// A piece locked above the visible rows.
        LockOut = "lock-out",
        /// Garbage pushed the stack or the piece through the ceiling.
        Garbage = "garbage",
        /// The player gave up a match.
        Forfeit = "forfeit",
    }
}

impl Phase {
    #[inline]
    pub(super) fn piece(self) -> Option<Piece> {
        if let Self::Falling(piece) = self { Some(piece) } else { None }
    }

    #[inline]
    pub(super) fn is_over(&self) -> bool {
        matches!(self, Self::Over(_))
    }

    #[inline]
    pub(super) fn reason(self) -> Option<Reason> {
        if let Self::Over(reason) = self { reason } else { None }
    }
}

impl BarePosition {
    /// The position of a new game on `grid`, before its first piece. No row counts as garbage.
    #[inline]
    pub(crate) fn on_grid(rules: &Rules, grid: Grid, held: Option<KindId>) -> Self {
        let status = Status {
            garbage_rows: 0,
            sent: 0,
            incoming: 0,
            tally: Tally::new(rules.options()),
            hold: Hold::new(rules, held),
            phase: Phase::Waiting,
        };
        Self { status, grid }
    }

    /// The position of a new game on `board`, before its first piece.
    pub(crate) fn on_board(board: &Board, held: Option<KindId>) -> Self {
        let mut position = Self::on_grid(board.rules(), *board.grid(), held);
        position.status.garbage_rows =
            turn::garbage_rows(board.rules(), board.colours(), board.grid().solid_rows());
        position
    }

    /// A position that was stored as its `grid` and its [status](BarePosition::status).
    pub(crate) fn restored(grid: Grid, status: Status) -> Self {
        Self { status, grid }
    }

    /// Becomes equal to `source`, as [`Grid::copy_from`] does.
    #[inline(always)]
    pub(crate) fn copy_from(&mut self, Self { status, grid }: &Self) {
        self.status = *status;
        self.grid.copy_from(grid);
    }

    /// All of the position but its cells.
    pub(crate) fn status(&self) -> Status {
        self.status
    }

    /// Which cells are filled.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The position's cells with their `rules`, for moving pieces.
    #[inline]
    pub fn field<'a>(&'a self, rules: &'a Rules) -> Field<'a> {
        Field { rules, grid: &self.grid }
    }

    /// The piece in play; `None` between pieces, when the queue has run out, and once over.
    #[inline]
    pub fn piece(&self) -> Option<Piece> {
        self.status.phase.piece()
    }

    /// The kind in hold.
    #[inline]
    pub fn held(&self) -> Option<KindId> {
        self.status.hold.held
    }

    /// Whether the rules have a hold that this turn has not used.
    #[inline]
    pub fn can_hold(&self, rules: &Rules) -> bool {
        self.status.hold.is_allowed(rules)
    }

    /// Clears in a row; 0 for none.
    #[inline]
    pub fn combo(&self) -> u32 {
        self.status.tally.combo
    }

    /// Difficult clears in a row; 0 for none.
    #[inline]
    pub fn back_to_back(&self) -> u32 {
        self.status.tally.back_to_back
    }

    /// The rows of garbage that wait to enter.
    #[inline]
    pub fn incoming(&self) -> u64 {
        self.status.incoming
    }

    /// The rows sent so far, after cancelling.
    pub fn sent(&self) -> u64 {
        self.status.sent
    }

    /// The pieces locked so far.
    #[inline]
    pub fn pieces(&self) -> u64 {
        self.status.tally.pieces
    }

    /// The rows cleared so far.
    #[inline]
    pub fn lines(&self) -> u64 {
        self.status.tally.lines
    }

    /// The level.
    #[inline]
    pub fn level(&self) -> u32 {
        self.status.tally.level
    }

    /// Whether the game has ended.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.status.phase.is_over()
    }

    /// Why the game has ended, if it has and that is known.
    #[inline]
    pub fn reason(&self) -> Option<Reason> {
        self.status.phase.reason()
    }

    /// The piece in play, and the one that holding would bring if that is of another kind and can
    /// spawn. `next` is the first piece of the queue, if it is known.
    #[inline(always)]
    pub fn playable(&self, rules: &Rules, next: Option<KindId>) -> [Option<Piece>; 2] {
        [self.piece(), self.piece_after_hold(rules, next)]
    }

    /// The placements of the piece in play, and then those of the piece that holding would bring.
    pub fn placements(&self, rules: &Rules, upcoming: &Upcoming<'_>) -> Vec<Piece> {
        let mut placements = Vec::with_capacity(128);
        self.list_placements(rules, upcoming.queue.first().copied(), &mut placements);
        placements
    }

    /// Plays one of the [`BarePosition::placements`], holding first if it must, and spawns the next
    /// piece if that is known. Any other piece is refused, and nothing changes.
    #[inline(always)]
    pub fn play(
        &mut self,
        rules: &Rules,
        piece: Piece,
        upcoming: &mut Upcoming<'_>,
    ) -> Result<Lock> {
        self.check_placement(rules, piece, upcoming.queue.first().copied())?;
        Ok(self.play_unchecked(rules, piece, upcoming))
    }

    /// [`BarePosition::play`] that trusts the caller: `piece` must fit, and be of a kind that can be
    /// played. Otherwise it may panic, or give a position that no game could reach.
    #[inline(always)]
    pub fn play_unchecked(
        &mut self,
        rules: &Rules,
        piece: Piece,
        upcoming: &mut Upcoming<'_>,
    ) -> Lock {
        if let Some(in_play) = self.piece().filter(|in_play| in_play.kind != piece.kind) {
            self.hold(rules, in_play.kind, || upcoming.queue.split_off_first().copied());
        }
        upcoming.entered = 0;
        let lock = self.lock(rules, piece, 0, upcoming);
        if !self.is_over() {
            self.begin_turn(rules);
            // A piece that is blocked stays at the front of the queue.
            if let [next, later @ ..] = upcoming.queue {
                self.spawn(rules, *next);
                if !self.is_over() {
                    upcoming.queue = later;
                }
            }
        }
        lock
    }

    /// Adds the placements of each [playable](BarePosition::playable) piece to `list`.
    #[inline(always)]
    pub(crate) fn list_placements(
        &self,
        rules: &Rules,
        next: Option<KindId>,
        list: &mut Vec<Piece>,
    ) {
        for start in self.playable(rules, next).into_iter().flatten() {
            self.field(rules).with_placements(
                start,
                #[inline(always)]
                |found| found.append_to(list),
            );
        }
    }

    /// Refuses a `piece` that is not a placement of a [playable](BarePosition::playable) piece.
    #[inline(always)]
    pub(crate) fn check_placement(
        &self,
        rules: &Rules,
        piece: Piece,
        next: Option<KindId>,
    ) -> Result<()> {
        match self.playable_of_kind(rules, piece.kind, next) {
            Some(start) if self.field(rules).is_placement(start, piece) => Ok(()),
            _ => Err(self.refusal(rules, piece, next)),
        }
    }

    /// Refuses a `piece` that does not fit, or is not of a [playable](BarePosition::playable) kind.
    pub(crate) fn check_kind_and_fit(
        &self,
        rules: &Rules,
        piece: Piece,
        next: Option<KindId>,
    ) -> Result<()> {
        match self.playable_of_kind(rules, piece.kind, next) {
            Some(_) => self.field(rules).check_fit(piece),
            None => Err(self.refusal(rules, piece, next)),
        }
    }

    #[inline(always)]
    fn playable_of_kind(&self, rules: &Rules, kind: KindId, next: Option<KindId>) -> Option<Piece> {
        match self.piece() {
            Some(in_play) if in_play.kind == kind => Some(in_play),
            _ => self.piece_after_hold(rules, next).filter(|start| start.kind == kind),
        }
    }

    /// Says why `piece` cannot be played.
    #[cold]
    fn refusal(&self, rules: &Rules, piece: Piece, next: Option<KindId>) -> Error {
        if let Err(misfit) = self.field(rules).check_fit(piece) {
            return misfit;
        }
        let starts = self.playable(rules, next).into_iter().flatten();
        let kinds: Vec<_> = starts.map(|start| start.detach(rules).kind.to_string()).collect();
        let reason = match self.status.phase {
            Phase::Falling(_) if self.playable_of_kind(rules, piece.kind, next).is_some() => {
                &format!("no inputs lock it there with the spin {}", piece.spin.name())
            }
            Phase::Falling(_) => &format!("only {} can be played now", kinds.join(" or ")),
            Phase::Waiting => "no piece is in play, as the next piece has not spawned",
            Phase::Over(_) => "the game is over",
        };
        ErrorKind::IllegalMove.because(format!("cannot place {}: {reason}", piece.detach(rules)))
    }

    #[inline(always)]
    fn piece_after_hold(&self, rules: &Rules, next: Option<KindId>) -> Option<Piece> {
        let in_play = self.piece()?.kind;
        let kind = { self.status.hold }.swap(rules, in_play, || next)?;
        if kind == in_play { None } else { self.spawn_place(rules, kind) }
    }
}

// Searches copy both kinds of position at every move.
const _: () = assert!(size_of::<BarePosition>() <= 336 && size_of::<super::Position>() <= 192);
