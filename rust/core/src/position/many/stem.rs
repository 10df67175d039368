//! What some children of one position have in common.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::history::History;
use crate::board::{Grid, PackedGrid, Piece};
use crate::features::Feature;
use crate::geometry::low_bits;
use crate::position::{BarePosition, Lock, Position, tracks_garbage};
use crate::rules::{Kind, KindId};

/// No count of attack, of points or of garbage goes into a feature as more than this.
pub(super) const MOST_ROWS: u64 = 100;

/// A position in a search, with the way that led to it.
///
/// Most moves of one kind differ only in the cells that they fill. Their positions share one *open*
/// stem, which leaves those cells out, so only one of them is ever played.
#[derive(Clone, Debug)]
pub(crate) struct Stem {
    pub position: Position,
    pub is_open: bool,
    /// What the last piece did. In an open stem, its piece is only one of those that share it.
    pub lock: Option<Lock>,
    /// How it came from its parent, if it has one.
    pub descent: Option<Descent>,
    pub history: History,
}

/// What a move did that its [`Lock`] does not tell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Descent {
    /// The index of the position that it was played in.
    pub parent: usize,
    /// Whether it used the hold; `None` if it has no action, as a higher move in its column has that.
    pub holds: Option<bool>,
    /// The rows of garbage that it let in.
    pub entered: u32,
    /// The rows by which the cells of its piece have been lifted, if they are left out.
    pub(super) lift: i8,
    /// Its [`Feature::ErodedCells`].
    pub eroded: u32,
}

impl Descent {
    #[inline(always)]
    pub fn new(parent: usize, holds: Option<bool>, entered: u32, eroded: u32) -> Self {
        Self { parent, holds, entered, lift: entered as i8, eroded }
    }
}

impl Stem {
    /// The first position of a search, which has this `index` among those that start together.
    pub fn root(index: usize, position: Position, lock: Option<Lock>) -> Self {
        let history = History::new(index, &position);
        Self { position, is_open: false, lock, descent: None, history }
    }

    /// The stem after `piece`, which is played as by [`Position::tried`]. This one must not be open,
    /// and is number `parent` of its batch.
    #[inline(always)]
    pub fn child(
        &self,
        parent: usize,
        scratch: &mut BarePosition,
        piece: Piece,
        heeds_delays: bool,
        is_open: bool,
    ) -> Self {
        let (position, lock, entered) = self.position.tried(scratch, piece, heeds_delays, is_open);
        let holds = self.position.status.phase.piece().is_some_and(|own| own.kind != piece.kind);
        let eroded = if lock.lines == 0 { 0 } else { lock.lines * self.cells_in_full_rows(piece) };
        let dug = match lock.lines > 0 && tracks_garbage(position.rules()) {
            true => (self.position.status.garbage_rows.count_ones().saturating_add(entered))
                .saturating_sub(position.status.garbage_rows.count_ones())
                .min(lock.lines),
            false => lock.lines,
        };
        let history = self.history.after(position.rules(), &lock, entered, dug);
        let descent = Some(Descent::new(parent, Some(holds), entered, eroded));
        Self { position, is_open, lock: Some(lock), descent, history }
    }

    /// The cells that `piece` would have in the rows that it fills.
    fn cells_in_full_rows(&self, piece: Piece) -> u32 {
        let shape = piece.shape(self.position.rules());
        let mut grid = self.position.grid.clone();
        grid.fill(&self.position.grid, self.position.rules(), piece);
        let full =
            (0..self.position.rules().width()).fold(u64::MAX, |full, x| full & grid.column(x));
        let own = full >> (piece.y + shape.bottom) & low_bits(shape.height as u32);
        (0..shape.width as usize).map(|x| (shape.column(x) & own).count_ones()).sum()
    }

    /// Where the cells of `piece` are, if this stem leaves them out. Garbage may have lifted them.
    #[inline(always)]
    pub fn left_out(&self, piece: Piece) -> Option<Piece> {
        let lift = self.descent.map_or(0, |descent| descent.lift);
        self.is_open.then(|| Piece { y: piece.y + lift, ..piece })
    }

    /// Gives it the `grid` that it had before any garbage entered, which then counts as still waiting.
    /// The stem is then fit only to be measured.
    pub fn keep_garbage_out(&mut self, grid: &Grid) {
        self.position.grid = PackedGrid::new(grid);
        if let Some(descent) = &mut self.descent {
            descent.lift = 0;
            self.position.status.incoming += u64::from(descent.entered);
        }
    }

    /// The stem of the one position that `piece` led to.
    #[inline]
    pub fn closed(&self, piece: Piece) -> Self {
        let (known, grid) = (self.position.known.clone(), self.cells(piece));
        let lock = self.lock.map(|lock| Lock { piece, ..lock });
        Self { position: Position { known, grid, ..self.position }, is_open: false, lock, ..*self }
    }

    /// The cells of the one position that `piece` led to.
    #[inline]
    pub fn cells(&self, piece: Piece) -> PackedGrid {
        let mut grid = self.position.grid.clone();
        if let Some(cells) = self.left_out(piece) {
            grid.fill(&self.position.grid, self.position.rules(), cells);
        }
        grid
    }

    /// The position's counts, hold and piece in play, on a grid that is blank.
    #[inline(always)]
    pub fn without_cells(&self) -> BarePosition {
        BarePosition { status: self.position.status, grid: Grid::BLANK }
    }

    /// A number that stems of one search and one depth share if they are nearly transpositions.
    pub fn likeness(&self) -> u64 {
        let Position { grid, status, .. } = &self.position;
        let counts = (status.tally.combo, status.tally.back_to_back, status.incoming);
        FxBuildHasher.hash_one((grid, status.hold.held, counts))
    }

    /// The value of `feature`, if that is the same for all the positions of a stem.
    #[inline]
    pub fn feature(&self, feature: Feature) -> Option<f32> {
        let tally = &self.position.status.tally;
        Some(match feature {
            Feature::ErodedCells => self.descent.map_or(0.0, |descent| descent.eroded as f32),
            Feature::HeldT => self.keeps(Kind::T).into(),
            Feature::HeldI => self.keeps(Kind::I).into(),
            Feature::BackToBack => (tally.back_to_back > 0).into(),
            Feature::Chain => tally.back_to_back.min(10) as f32,
            Feature::Combo => tally.combo.min(10) as f32,
            _ => return self.history.earned(feature),
        })
    }

    /// Whether a piece of `kind` is in hold, or can be kept there at no cost while the hold is empty.
    #[inline]
    fn keeps(&self, kind: Kind) -> bool {
        let (rules, status) = (self.position.rules(), &self.position.status);
        let in_play = status.phase.piece().filter(|_| status.hold.is_allowed(rules));
        let kept: Option<KindId> = status.hold.held.or(in_play.map(|piece| piece.kind));
        kept.is_some_and(|kept| rules.definition(kept).kind == kind)
    }
}
