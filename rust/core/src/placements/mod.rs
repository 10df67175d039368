//! Every way in which a piece can come to rest.
//!
//! Two kernels find them with vector instructions: `single` on one board, and `lanes` on many at
//! once. The search in `plain` tries one move at a time, and is their reference.

mod answer;
mod judging;
mod lanes;
mod path;
mod perft;
mod plain;
mod set;
mod single;
mod turns;
mod visited;

use answer::Answer;
pub use lanes::Fields;
pub use perft::MAX_DEPTH;
pub use set::Placements;

use crate::board::{Field, Piece};
use crate::rules::{KindId, Rules, Spin};
use crate::vector::Backend;

/// Where a search for placements starts.
#[derive(Clone, Copy, Debug)]
pub enum Start {
    /// From a new piece of this kind. If its spawn is blocked, there are none.
    New(KindId),
    /// From this piece, which must fit.
    At(Piece),
}

impl Start {
    #[inline]
    fn kind(self) -> KindId {
        match self {
            Self::New(kind) | Self::At(Piece { kind, .. }) => kind,
        }
    }

    #[inline(always)]
    fn is_new(self, rules: &Rules) -> bool {
        if let Self::At(piece) = self { piece.is_at_spawn(rules) } else { true }
    }
}

impl From<KindId> for Start {
    fn from(kind: KindId) -> Self {
        Self::New(kind)
    }
}

impl From<Piece> for Start {
    fn from(piece: Piece) -> Self {
        Self::At(piece)
    }
}

impl Field<'_> {
    /// The placements that can be reached from `start` by those single shifts, single-row drops and
    /// turns that the rules' `moves` allow.
    #[inline(always)]
    pub fn placements(self, start: impl Into<Start>) -> Placements {
        self.placements_on(Backend::current(), start)
    }

    /// [`Field::placements`] on a chosen back end. One that the CPU lacks runs as portable code.
    #[inline(always)]
    pub fn placements_on(self, backend: Backend, start: impl Into<Start>) -> Placements {
        let start = start.into();
        let mut placements = Placements::new(self.rules, start.kind());
        self.search(backend, start, &mut Answer::Set(&mut placements));
        placements
    }

    /// What `read` makes of the [`Field::placements`]. It saves moving their set, which is large.
    #[inline(always)]
    pub fn with_placements<R>(
        self,
        start: impl Into<Start>,
        read: impl FnOnce(&Placements) -> R,
    ) -> R {
        let start = start.into();
        let mut placements = Placements::new(self.rules, start.kind());
        self.search(Backend::current(), start, &mut Answer::Set(&mut placements));
        read(&placements)
    }

    /// The number of [`Field::placements`], without making their set.
    #[inline]
    pub fn count_placements(self, start: impl Into<Start>) -> u64 {
        self.count_placements_on(Backend::current(), start)
    }

    #[inline]
    fn count_placements_on(self, backend: Backend, start: impl Into<Start>) -> u64 {
        let mut answer = Answer::Count(0);
        self.search(backend, start.into(), &mut answer);
        if let Answer::Count(count) = answer { count } else { unreachable!("it was asked") }
    }

    /// Whether `piece` is one of the [`Field::placements`] from `start`. It tests one bit of the
    /// kernel's result, without making the set.
    #[inline(always)]
    pub fn is_placement(self, start: impl Into<Start>, piece: Piece) -> bool {
        let start = start.into();
        start.kind() == piece.kind
            && (self.is_plain_drop(start, piece) || self.search_for(start, piece))
    }

    /// Whether `start` is a new piece that can turn and shift above the stack, so that it has a
    /// straight drop in every rotation and column.
    #[inline(always)]
    pub(crate) fn has_clear_sky(self, start: impl Into<Start>) -> bool {
        let start = start.into();
        start.is_new(self.rules)
            && Some(self.grid.stack_height()) <= self.rules.tables(start.kind()).clear_sky
    }

    /// Whether a new piece can turn and shift above the stack, and then fall straight to `piece`.
    /// Most placements are like that, and need no search.
    #[inline(always)]
    fn is_plain_drop(self, start: Start, piece: Piece) -> bool {
        let (rules, grid) = (self.rules, self.grid);
        self.has_clear_sky(start)
            && piece.spin == Spin::None
            && piece.y < rules.definition(piece.kind).spawn.1
            && grid.is_open_landing(piece.shape(rules), piece.x, piece.y)
    }

    #[inline(never)]
    fn search_for(self, start: Start, piece: Piece) -> bool {
        let mut answer = Answer::Contains(piece, false);
        if self.fits(piece) {
            self.search(Backend::current(), start, &mut answer);
        }
        matches!(answer, Answer::Contains(_, true))
    }

    #[inline(always)]
    fn search(self, backend: Backend, start: Start, answer: &mut Answer<'_>) {
        let (rules, kind) = (self.rules, start.kind());
        let (definition, tables) = (rules.definition(kind), rules.tables(kind));
        let is_open = start.is_new(rules) && Some(self.grid.stack_height()) <= tables.open_sky;
        if !(is_open
            && backend.run(&mut single::FromAbove { field: self, definition, tables, answer }))
        {
            self.search_from_piece(backend, start, answer);
        }
    }

    #[inline(never)]
    fn search_from_piece(self, backend: Backend, start: Start, answer: &mut Answer<'_>) {
        let start = match start {
            Start::New(kind) => self.spawn(kind),
            Start::At(piece) => Some(piece),
        };
        if let Some(start) = start
            && !backend.run(&mut single::FromPiece { field: self, start, answer })
        {
            let mut found = Placements::new(self.rules, start.kind);
            plain::placements(self, start, &mut found);
            answer.take_set(found);
        }
    }
}
