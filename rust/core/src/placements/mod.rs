//! Every way in which a piece can come to rest.

mod batch;
mod judging;
mod path;
mod perft;
mod plain;
mod set;
mod single;

pub use batch::Batch;
pub use perft::MAX_DEPTH;

use crate::geometry::{Rotation, bits};
use crate::movement::Field;
use crate::named::Named;
use crate::piece::Piece;
use crate::rules::{Definition, KindId, Spin};
use crate::vector::{Backend, Plane};

/// Receives placements in order.
trait Collector {
    /// Takes the placements with one `spin`, as a plane of corners for each state.
    fn add<P: Plane>(&mut self, definition: &Definition, kind: KindId, spin: Spin, planes: [P; 4]);
    /// Takes all the placements, from the plain search.
    fn add_all(&mut self, placements: Vec<Piece>);
}

impl Collector for Vec<Piece> {
    #[inline(always)]
    fn add<P: Plane>(&mut self, definition: &Definition, kind: KindId, spin: Spin, planes: [P; 4]) {
        for (&rotation, plane) in Rotation::ALL.iter().zip(planes) {
            if plane.is_empty() {
                continue;
            }
            let shape = definition.shape(rotation);
            plane.for_each_column(|left, rows| {
                for bottom in bits(rows) {
                    let (x, y) = (left as i8 - shape.left, bottom as i8 - shape.bottom);
                    self.push(Piece { kind, spin, rotation, x, y });
                }
            });
        }
    }

    fn add_all(&mut self, placements: Vec<Piece>) {
        self.extend(placements);
    }
}

impl Collector for u64 {
    #[inline(always)]
    fn add<P: Plane>(&mut self, _: &Definition, _: KindId, _: Spin, planes: [P; 4]) {
        *self += u64::from(P::count(planes));
    }

    fn add_all(&mut self, placements: Vec<Piece>) {
        *self += placements.len() as u64;
    }
}

impl Field<'_> {
    /// The placements that `start`, which must fit, can reach by single shifts, single-row drops
    /// and turns. They are sorted by spin, rotation, x and y, and each is in the first state that
    /// can cover its cells.
    pub fn placements(self, start: Piece) -> Vec<Piece> {
        self.placements_on(Backend::current(), start)
    }

    /// [`Field::placements`] on a chosen back end. One that the CPU lacks runs as portable code.
    pub fn placements_on(self, backend: Backend, start: Piece) -> Vec<Piece> {
        let mut placements = Vec::with_capacity(64);
        self.generate(backend, start, &mut placements);
        placements
    }

    /// The number of [`Field::placements`], without making them.
    pub fn count_placements(self, start: Piece) -> u64 {
        let mut count = 0;
        self.generate(Backend::current(), start, &mut count);
        count
    }

    #[inline]
    fn generate(self, backend: Backend, start: Piece, collector: &mut impl Collector) {
        match self.rules.tables(start.kind) {
            Some(tables) if backend != Backend::Plain => {
                let stack_height = self.grid.stack_height();
                backend.run(&mut single::Search {
                    field: self,
                    tables,
                    start,
                    stack_height,
                    collector,
                });
            }
            _ => collector.add_all(plain::placements(self, start)),
        }
    }
}
