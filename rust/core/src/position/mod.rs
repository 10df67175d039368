//! Where a game stands, and the rules of a turn.
//!
//! A [`BarePosition`] is the small value that is stepped. It holds nothing that is hidden and nothing
//! of unbounded size: the pieces and the garbage to come stay outside it, in an [`Upcoming`]. A
//! [`Position`] owns both, and its rules. Other modules change them only by the steps in `turn`.

mod attack;
mod bare;
mod children;
mod hold;
mod lock;
mod many;
mod parts;
mod tally;
mod timed;
mod turn;
mod upcoming;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(crate) use attack::{attack_multiplier, surge};
pub use bare::{BarePosition, Reason};
pub(crate) use bare::{Phase, Status};
pub use children::Children;
pub(crate) use hold::Hold;
pub use lock::Lock;
pub use many::{Count, Positions};
pub(crate) use many::{DISCOUNT, Descent, History, Home, PARENTS, Part, Stem};
pub use parts::PositionParts;
pub(crate) use tally::Tally;
use turn::tracks_garbage;
pub(crate) use turn::{LockContext, garbage_rows};
pub use upcoming::{IncomingAttack, Upcoming, WaitingAttack};

use crate::board::{Board, Colours, Grid, PackedGrid, Piece};
use crate::error::Result;
use crate::rules::{KindId, Rules};
use crate::time::Time;

/// All that a player knows, and nothing hidden: a [`BarePosition`] with its rules, its queue, the
/// attacks that wait and what is left in the bag. Playing it gives a new one, and is cheap, since
/// those lists are shared.
///
/// Two are equal if every line of play does the same in both, points aside. So different orders of
/// moves that lead to one position meet in a hash table.
///
/// ```
/// use minokit::{Board, Position, PositionParts, Rules};
///
/// let rules = Rules::preset("guideline")?;
/// let board = Board::from_text("XX......../X...XXXXXX/XX.XXXXXXX", rules.clone())?;
/// let parts = PositionParts::new(board, rules.parse_queue("TI")?);
/// let position = Position::from_parts(PositionParts { back_to_back: 1, ..parts })?;
/// let (after, lock) = position.children(None)?.iter().max_by_key(|(_, lock)| lock.attack).unwrap();
/// assert_eq!((lock.attack, after.bare().back_to_back()), (5, 2));
/// # Ok::<(), minokit::Error>(())
/// ```
#[derive(Debug)]
pub struct Position {
    known: Arc<Known>,
    status: Status,
    grid: PackedGrid,
    /// How many of the known pieces and attacks are still to come, counted from the end.
    pieces_left: u32,
    attacks_left: u32,
    /// The rows of the oldest waiting attack that have already entered or been cancelled.
    spent: u32,
    /// The rows that have entered from behind an attack that is not confirmed.
    overtaken: u32,
}

/// What a position shares with all those that follow from it.
#[derive(Clone, Debug)]
struct Known {
    rules: Arc<Rules>,
    queue: Arc<[KindId]>,
    attacks: Vec<WaitingAttack>,
    bag: Option<Vec<KindId>>,
    time: Time,
    multiplier: f64,
}

impl Clone for Position {
    #[inline]
    fn clone(&self) -> Self {
        Self { known: self.known.clone(), grid: self.grid.clone(), ..*self }
    }

    #[inline(always)]
    fn clone_from(&mut self, source: &Self) {
        self.take_from(source, &source.upcoming());
        (self.status, self.grid) = (source.status, source.grid.clone());
    }
}

impl Position {
    /// The start of a game on `board`. `queue` begins with the piece in play, and may be empty.
    pub fn new(board: Board, queue: Vec<KindId>) -> Result<Self> {
        Self::from_parts(PositionParts::new(board, queue))
    }

    /// Checks `parts`. An error names the part at fault.
    pub fn from_parts(parts: PositionParts) -> Result<Self> {
        let position = parts.position()?;
        let PositionParts { board, queue, incoming, bag, time, .. } = parts;
        let queue = &queue[usize::from(position.piece().is_some())..];
        let attacks = incoming.into_iter().filter(|waiting| waiting.attack.rows > 0);
        // A delay is rounded as those of a game are.
        let attacks = attacks.map(|waiting| waiting.after(Time::ZERO)).collect();
        Ok(Self::of(board.rules().clone(), position, queue.into(), attacks, bag, time))
    }

    /// A valid bare `position` with what is known, in which `queue` follows the piece in play.
    pub(crate) fn of(
        rules: Arc<Rules>,
        mut position: BarePosition,
        queue: Arc<[KindId]>,
        attacks: Vec<WaitingAttack>,
        bag: Option<Vec<KindId>>,
        time: Time,
    ) -> Self {
        // A piece that has moved, but has the same placements as before, counts as at its spawn.
        let field = position.field(&rules);
        if let Some(piece) = position.piece()
            && let Some(new) = position.spawn_place(&rules, piece.kind)
            && new != piece
            && field.placements(new) == field.placements(piece)
        {
            position.status.phase = Phase::Falling(new);
        }
        let (pieces_left, attacks_left) = (queue.len() as u32, attacks.len() as u32);
        let multiplier = attack_multiplier(&rules, time);
        Self {
            known: Arc::new(Known { rules, queue, attacks, bag, time, multiplier }),
            status: position.status,
            grid: PackedGrid::new(&position.grid),
            pieces_left,
            attacks_left,
            spent: 0,
            overtaken: 0,
        }
    }

    /// The start of a game on an empty board, in which no piece is known.
    fn blank(rules: Arc<Rules>) -> Self {
        let position = BarePosition::on_grid(&rules, Grid::new(&rules), None);
        Self::of(rules, position, [].into(), Vec::new(), None, Time::ZERO)
    }

    /// A [blank](Position::blank) position's game on another `grid`, with perhaps a piece in play.
    fn on_grid(&self, grid: &Grid, kind: Option<KindId>) -> Self {
        let mut position = BarePosition { status: self.status, grid: *grid };
        kind.into_iter().for_each(|kind| position.spawn(self.rules(), kind));
        self.advanced_to(&position, &self.upcoming())
    }

    /// The position if nothing were known of the pieces after the one in play.
    pub(crate) fn without_queue(self) -> Self {
        Self {
            known: Arc::new(Known { bag: None, ..Known::clone(&self.known) }),
            pieces_left: 0,
            ..self
        }
    }

    /// The position if these `kinds` were known to follow its queue, and to leave `bag`.
    pub(crate) fn dealt(&self, kinds: &[KindId], bag: Option<Vec<KindId>>) -> Self {
        let Known { rules, attacks, time, multiplier, .. } = &*self.known;
        let (mut position, mut later) = (self.bare(), kinds);
        if self.status.phase == Phase::Waiting
            && let Some(&next) = later.split_off_first()
        {
            position.spawn(rules, next);
        }
        let queue: Arc<[_]> = self.upcoming().queue.iter().chain(later).copied().collect();
        let (pieces_left, rules, attacks) = (queue.len() as u32, rules.clone(), attacks.clone());
        let known = Known { rules, queue, attacks, bag, time: *time, multiplier: *multiplier };
        let (status, grid) = (position.status, self.grid.clone());
        Self { known: Arc::new(known), status, grid, pieces_left, ..*self }
    }

    /// An equal position that shares no memory with this one. `rules` must equal its own.
    pub fn moved_to(&self, rules: Arc<Rules>) -> Self {
        debug_assert_eq!(&rules, self.rules());
        let known =
            Known { rules, queue: self.known.queue[..].into(), ..Known::clone(&self.known) };
        Self { known: Arc::new(known), ..self.clone() }
    }

    /// The parts that give this position again.
    pub fn to_parts(&self) -> PositionParts {
        let (position, Status { hold, tally, sent, .. }) = (self.bare(), self.status);
        PositionParts {
            board: self.board(),
            queue: self.queue().collect(),
            held: hold.held,
            can_hold: hold.is_ready,
            combo: tally.combo,
            back_to_back: tally.back_to_back,
            incoming: self.upcoming().attacks().collect(),
            bag: self.known.bag.clone(),
            piece: self.moved_piece(),
            pieces: Some(tally.pieces),
            sent,
            lines: tally.lines,
            level: Some(tally.level),
            combo_surplus: tally.combo_surplus,
            time: self.known.time,
            is_over: position.is_over(),
        }
    }

    /// The rules.
    #[inline]
    pub fn rules(&self) -> &Arc<Rules> {
        &self.known.rules
    }

    /// The bare position, for a search that steps it with [`Position::upcoming`].
    #[inline(always)]
    pub fn bare(&self) -> BarePosition {
        let mut position = BarePosition { status: self.status, grid: Grid::BLANK };
        self.grid.unpack_into(&mut position.grid);
        position
    }

    /// The pieces and the garbage that are known to come.
    #[inline(always)]
    pub fn upcoming(&self) -> Upcoming<'_> {
        let Known { queue, attacks, multiplier, .. } = &*self.known;
        Upcoming {
            queue: &queue[queue.len() - self.pieces_left as usize..],
            attacks: &attacks[attacks.len() - self.attacks_left as usize..],
            spent: self.spent,
            overtaken: self.overtaken,
            multiplier: *multiplier,
            ..Upcoming::NOTHING
        }
    }

    /// The cells as a board. A position has no colours, so they are all garbage. The exception is
    /// under rules that reward clearing garbage: there, rows that hold none have the first kind's.
    pub fn board(&self) -> Board {
        let (rules, grid) = (self.rules(), self.bare().grid);
        let garbage = if tracks_garbage(rules) { self.status.garbage_rows } else { u64::MAX };
        Board::from_parts(rules.clone(), &grid, Colours::painted(&grid, garbage))
    }

    /// The known pieces, starting with the one in play.
    pub fn queue(&self) -> impl Iterator<Item = KindId> {
        let in_play = self.status.phase.piece().map(|piece| piece.kind);
        in_play.into_iter().chain(self.upcoming().queue.iter().copied())
    }

    /// The piece in play, if it has gone where it has other placements than from its spawn.
    pub fn moved_piece(&self) -> Option<Piece> {
        let position = self.bare();
        position
            .piece()
            .filter(|&piece| position.spawn_place(self.rules(), piece.kind) != Some(piece))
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

    /// All of the position but its cells and what is to come.
    #[inline]
    pub(crate) fn status(&self) -> &Status {
        &self.status
    }

    /// The cells.
    #[inline]
    pub(crate) fn cells(&self) -> &PackedGrid {
        &self.grid
    }

    /// False if this turn has used the hold.
    pub fn is_hold_ready(&self) -> bool {
        self.status.hold.is_ready
    }

    /// See [`PositionParts::combo_surplus`].
    pub fn combo_surplus(&self) -> u32 {
        self.status.tally.combo_surplus
    }

    /// The kinds left in the bag after the queue, if they are known.
    pub fn bag(&self) -> Option<&[KindId]> {
        self.known.bag.as_deref()
    }

    /// The time played.
    pub fn time(&self) -> Time {
        self.known.time
    }

    /// The rows that the back-to-back chain has charged, and would send if it were broken now.
    #[inline]
    pub fn surge(&self) -> u64 {
        surge(self.rules(), self.known.multiplier, self.status.tally.back_to_back)
    }

    /// The points for clearing so many `lines` now, with no spin, combo or chain.
    pub fn points_for(&self, lines: u32) -> u64 {
        self.status.tally.points_for(self.rules(), lines)
    }

    /// The position with left and right exchanged, in which every kind is its
    /// [mirror image](Rules::mirrored). Refused if a kind has none.
    pub fn mirror(&self) -> Result<Self> {
        Self::from_parts(self.to_parts().mirror()?)
    }

    /// The placements of the piece in play, and then those of the piece that holding would bring.
    pub fn placements(&self) -> Vec<Piece> {
        self.bare().placements(self.rules(), &self.upcoming())
    }

    /// The position after one of the [`Position::placements`], and what that piece did.
    /// Any other piece is refused. No time passes, and every confirmed attack counts as ready.
    #[inline(always)]
    pub fn play(&self, piece: Piece) -> Result<(Self, Lock)> {
        let mut child = self.clone();
        self.play_into(piece, &mut child).map(|lock| (child, lock))
    }

    /// [`Position::play`], which writes the position over a `target` that is no longer needed.
    #[inline(always)]
    pub fn play_into(&self, piece: Piece, target: &mut Self) -> Result<Lock> {
        // It is unpacked in place, since a move of what has just been written stalls the CPU.
        let mut position = BarePosition { status: self.status, grid: Grid::BLANK };
        self.grid.unpack_into(&mut position.grid);
        let mut upcoming = self.upcoming();
        position.check_placement(self.rules(), piece, upcoming.queue.first().copied())?;
        let lock = position.play_unchecked(self.rules(), piece, &mut upcoming);
        target.take_from(self, &upcoming);
        (target.status, target.grid) = (position.status, PackedGrid::new(&position.grid));
        Ok(lock)
    }

    /// [`Position::play`] for a move that another engine has judged. It does not ask whether
    /// `piece` can get there, and refuses it only if it does not fit or its kind cannot be played.
    pub fn play_unchecked(&self, piece: Piece) -> Result<(Self, Lock)> {
        self.bare().check_kind_and_fit(
            self.rules(),
            piece,
            self.upcoming().queue.first().copied(),
        )?;
        let (child, lock, _) = self.tried(&mut self.bare(), piece, false, false);
        Ok((child, lock))
    }

    /// Takes what `source` knows, of which this much is still `upcoming`.
    #[inline(always)]
    fn take_from(&mut self, source: &Self, upcoming: &Upcoming<'_>) {
        // To count a reference is an atomic operation, which costs more than all the rest.
        if !Arc::ptr_eq(&self.known, &source.known) {
            self.known = source.known.clone();
        }
        (self.pieces_left, self.attacks_left) =
            (upcoming.queue.len() as u32, upcoming.attacks.len() as u32);
        (self.spent, self.overtaken) = (upcoming.spent, upcoming.overtaken);
    }

    #[inline(always)]
    fn advanced_to(&self, position: &BarePosition, upcoming: &Upcoming<'_>) -> Self {
        Self {
            known: self.known.clone(),
            status: position.status,
            grid: PackedGrid::new(&position.grid),
            pieces_left: upcoming.queue.len() as u32,
            attacks_left: upcoming.attacks.len() as u32,
            spent: upcoming.spent,
            overtaken: upcoming.overtaken,
        }
    }

    /// The position's status, without the counts that can change nothing but points.
    fn essentials(&self) -> Status {
        let (rules, mut status) = (&**self.rules(), self.status);
        status.hold.is_ready = status.hold.is_allowed(rules);
        status.tally = status.tally.essentials(rules.options());
        if let Phase::Over(reason) = &mut status.phase {
            *reason = None;
        }
        if !status.tally.is_opener(rules.options()) {
            status.sent = 0;
        }
        status
    }

    fn sorted_bag(&self) -> Option<Vec<KindId>> {
        let mut bag = self.known.bag.clone()?;
        bag.sort_unstable();
        Some(bag)
    }

    /// Whether the two would be equal if they had the same cells.
    fn is_alike(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.upcoming(), other.upcoming());
        self.rules() == other.rules()
            && self.essentials() == other.essentials()
            && (ours.queue, ours.multiplier) == (theirs.queue, theirs.multiplier)
            && ours.attacks().eq(theirs.attacks())
            && (self.bag() == other.bag() || self.sorted_bag() == other.sorted_bag())
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid && self.is_alike(other)
    }
}

/// Neither the multiplier nor a delay is ever NaN.
impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // A queue may be very long, and its start tells nearly all positions apart.
        let queue = self.upcoming().queue;
        (&self.grid, self.essentials(), queue.len(), &queue[..queue.len().min(16)]).hash(state);
    }
}
