//! Every way in which a piece can come to rest.

mod batch;
mod judging;
mod path;
mod perft;
mod plain;
mod set;
mod single;
mod turns;

pub use batch::Batch;
pub(crate) use batch::list_each;
pub use perft::MAX_DEPTH;

use crate::geometry::{Rotation, bits};
use crate::movement::Field;
use crate::named::Named;
use crate::piece::Piece;
use crate::rules::{Definition, KindId, Spin};
use crate::vector::{Backend, Plane};

/// Where a search for placements starts.
#[derive(Clone, Copy, Debug)]
pub enum Start {
    /// From a new piece of this kind. If its spawn is blocked, there are none.
    New(KindId),
    /// From this piece, which must fit.
    At(Piece),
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

/// Counts placements, and may list them. It is not generic, since each copy of a kernel is large.
struct Collector<'a> {
    count: u64,
    list: Option<&'a mut Vec<Piece>>,
}

impl Collector<'_> {
    /// Takes them all, as planes of corners by state, for each of the first `N` spins.
    #[inline(always)]
    fn add<P: Plane, const N: usize>(
        &mut self,
        definition: &Definition,
        kind: KindId,
        planes: [[P; 4]; N],
    ) {
        self.count = P::count(planes).into();
        let Some(list) = &mut self.list else { return };
        list.reserve(self.count as usize);
        for (&spin, planes) in Spin::ALL.iter().zip(planes) {
            for (&rotation, plane) in Rotation::ALL.iter().zip(planes) {
                let shape = definition.shape(rotation);
                plane.for_each_column(|left, rows| {
                    for bottom in bits(rows) {
                        let (x, y) = (left as i8 - shape.left, bottom as i8 - shape.bottom);
                        list.push(Piece { kind, spin, rotation, x, y });
                    }
                });
            }
        }
    }
}

impl Field<'_> {
    /// The placements that can be reached from `start` by single shifts, single-row drops and
    /// turns. They are sorted by spin, rotation, x and y, and each is in the first state that can
    /// cover its cells.
    #[inline]
    pub fn placements(self, start: impl Into<Start>) -> Vec<Piece> {
        self.placements_on(Backend::current(), start)
    }

    /// [`Field::placements`] on a chosen back end. One that the CPU lacks runs as portable code.
    #[inline]
    pub fn placements_on(self, backend: Backend, start: impl Into<Start>) -> Vec<Piece> {
        let mut placements = Vec::new();
        self.generate(backend, start.into(), Some(&mut placements));
        placements
    }

    /// The number of [`Field::placements`], without making them.
    #[inline]
    pub fn count_placements(self, start: impl Into<Start>) -> u64 {
        self.generate(Backend::current(), start.into(), None)
    }

    /// Counts the placements, and adds them to the `list`, if there is one.
    #[inline(never)]
    pub(crate) fn generate(
        self,
        backend: Backend,
        start: Start,
        list: Option<&mut Vec<Piece>>,
    ) -> u64 {
        let (kind, is_new) = match start {
            Start::New(kind) => (kind, true),
            Start::At(piece) => (piece.kind, piece.is_at_spawn(self.rules)),
        };
        let piece = || if let Start::At(piece) = start { Some(piece) } else { self.spawn(kind) };
        let mut collector = Collector { count: 0, list };
        if let Some(tables) = self.rules.tables(kind).filter(|_| backend != Backend::Plain) {
            let is_open = is_new && Some(self.grid.stack_height()) <= tables.open_sky;
            let start = if is_open { None } else { piece() };
            let mut search = single::Search { field: self, tables, kind, start, collector };
            if (!is_open && start.is_none()) || backend.run(&mut search) {
                return search.collector.count;
            }
            collector = search.collector;
        }
        let found = piece().map(|start| plain::placements(self, start)).unwrap_or_default();
        if let Some(list) = collector.list {
            list.extend(&found);
        }
        found.len() as u64
    }
}
