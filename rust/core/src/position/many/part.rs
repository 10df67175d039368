//! The positions that one thread has in hand, and how their children are made.

use std::ops::Range;

use super::stem::Stem;
use crate::board::{Grid, Piece};
use crate::error::Result;
use crate::geometry::Rotation;
use crate::position::{BarePosition, Lock};
use crate::rules::{KindId, Spin};

/// Stands for the last piece of a position that has none.
const NO_PIECE: Piece =
    Piece { kind: KindId(0), spin: Spin::None, rotation: Rotation::Spawn, x: 0, y: 0 };

/// One in each byte.
const BYTES: u64 = u64::MAX / 255;

/// Some positions, each of which is a stem and the piece that led to it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Part {
    pub stems: Vec<Stem>,
    pub stem_of: Vec<u32>,
    pub pieces: Vec<Piece>,
}

impl Part {
    /// Room for the children of so many `parents` on a board of `width`, in a usual game.
    pub fn for_children(parents: usize, width: usize) -> Self {
        let (stems, children) = (6 * parents, 6 * width * parents);
        Self {
            stems: Vec::with_capacity(stems),
            stem_of: Vec::with_capacity(children),
            pieces: Vec::with_capacity(children),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.stem_of.len()
    }

    pub fn clear(&mut self) {
        self.stems.clear();
        self.stem_of.clear();
        self.pieces.clear();
    }

    /// The stem and the last piece of one position.
    #[inline(always)]
    pub fn get(&self, index: usize) -> (&Stem, Piece) {
        (&self.stems[self.stem_of[index] as usize], self.pieces[index])
    }

    /// Each stretch of neighbours within `range` that have one stem.
    #[inline(always)]
    pub fn runs(&self, range: Range<usize>) -> impl Iterator<Item = (&Stem, Range<usize>)> {
        let mut start = range.start;
        self.stem_of[range].chunk_by(u32::eq).map(move |run| {
            start += run.len();
            (&self.stems[run[0] as usize], start - run.len()..start)
        })
    }

    /// Adds the position of a `stem` that is not open.
    pub fn push(&mut self, stem: Stem) {
        self.stem_of.push(self.stems.len() as u32);
        self.pieces.push(stem.lock.map_or(NO_PIECE, |lock| lock.piece));
        self.stems.push(stem);
    }

    /// Adds the children of a `parent` that is not open, and has this `index`. `list` is given its
    /// position and the next kind, and must add to a list the moves that are to be played.
    #[inline(always)]
    pub fn push_children(
        &mut self,
        (index, parent): (usize, &Stem),
        heeds_delays: bool,
        list: impl FnOnce(&BarePosition, Option<KindId>, &mut Vec<Piece>),
    ) {
        let (rules, first) = (&**parent.position.rules(), self.pieces.len());
        let mut scratch = parent.position.bare();
        list(&scratch, parent.position.upcoming().queue.first().copied(), &mut self.pieces);
        let quiet_rows = scratch.quiet_rows(rules);
        let gaps = gaps(&scratch.grid, quiet_rows);
        self.stem_of.resize(self.pieces.len(), 0);
        let mut done = first;
        for pieces in self.pieces[first..].chunk_by(|one, next| one.kind == next.kind) {
            let (definition, mut open) = (rules.definition(pieces[0].kind), None);
            for (stem, &piece) in self.stem_of[done..].iter_mut().zip(pieces) {
                let state = piece.rotation as usize;
                let shape = &definition.shapes[state];
                let bottom = (piece.y + shape.bottom) as usize % u64::BITS as usize;
                let gaps = u64::from_le_bytes(*gaps[bottom..].first_chunk().expect("it has room"));
                let is_quiet = piece.spin == Spin::None
                    && bottom as u32 + shape.height as u32 <= quiet_rows
                    && !has_zero_byte(gaps ^ definition.row_counts[state]);
                *stem = match open {
                    Some(open) if is_quiet => open,
                    _ => {
                        let new = self.stems.len() as u32;
                        push_child(
                            &mut self.stems,
                            (index, parent),
                            &mut scratch,
                            (piece, heeds_delays, is_quiet),
                        );
                        open = if is_quiet { Some(new) } else { open };
                        new
                    }
                };
            }
            if rules.only_drops() && !pieces.is_sorted_by(|one, next| column(one) < column(next)) {
                for (stem, piece) in self.stem_of[done..].iter_mut().zip(pieces) {
                    let outranks = |other: &Piece| other.rank_in_column() < piece.rank_in_column();
                    if pieces.iter().any(|other| column(other) == column(piece) && outranks(other))
                    {
                        let mut own = self.stems[*stem as usize].closed(*piece);
                        own.descent.iter_mut().for_each(|descent| descent.holds = None);
                        *stem = self.stems.len() as u32;
                        self.stems.push(own);
                    }
                }
            }
            done += pieces.len();
        }
    }

    /// The same positions, each with a stem of its own.
    pub fn closed(&self) -> Self {
        let mut closed = Self::default();
        (0..self.len())
            .map(|index| self.get(index))
            .for_each(|(stem, piece)| closed.push(stem.closed(piece)));
        closed
    }

    /// These positions with left and right exchanged. Refused if a kind has no mirror image.
    pub fn mirror(&self) -> Result<Self> {
        let stem = |stem: &Stem| {
            let (rules, mut position) = (stem.position.rules(), stem.position.mirror()?);
            if stem.position.is_over() {
                position.status.phase = stem.position.status.phase;
            }
            let lock = stem.lock.map(|lock| Ok(Lock { piece: lock.piece.mirror(rules)?, ..lock }));
            Ok(Stem { position, lock: lock.transpose()?, ..*stem })
        };
        let piece = |index| match self.get(index) {
            (stem, piece) if stem.lock.is_some() => piece.mirror(stem.position.rules()),
            _ => Ok(NO_PIECE),
        };
        Ok(Self {
            stems: self.stems.iter().map(stem).collect::<Result<_>>()?,
            stem_of: self.stem_of.clone(),
            pieces: (0..self.len()).map(piece).collect::<Result<_>>()?,
        })
    }
}

/// All that an action says of a piece, where pieces can only be dropped.
#[inline]
fn column(piece: &Piece) -> (u8, i8) {
    (piece.rotation as u8, piece.x)
}

/// Plays one move. It is kept out of the loop over all the moves, which is then small.
#[inline(never)]
fn push_child(
    stems: &mut Vec<Stem>,
    (index, parent): (usize, &Stem),
    scratch: &mut BarePosition,
    (piece, heeds_delays, is_open): (Piece, bool, bool),
) {
    stems.push(parent.child(index, scratch, piece, heeds_delays, is_open));
}

/// The number of empty cells in each row of `grid` that a piece within its lowest `rows` could fill.
/// The other rows count as empty.
#[inline(always)]
fn gaps(grid: &Grid, rows: u32) -> [u8; u64::BITS as usize + 8] {
    let mut gaps = [grid.width() as u8; _];
    let groups = grid.stack_height().min(rows).div_ceil(8) as usize;
    for (group, eight) in gaps.as_chunks_mut::<8>().0[..groups].iter_mut().enumerate() {
        let filled: u64 =
            grid.columns().iter().map(|word| spread((word >> (8 * group)) as u8)).sum();
        *eight = (u64::from_le_bytes(*eight) - filled).to_le_bytes();
    }
    gaps
}

/// Each bit of `bits` as a byte, with the lowest first.
#[inline(always)]
fn spread(bits: u8) -> u64 {
    // The product has bit n at the top of byte 7 − n, and no two of its terms meet there.
    (u64::from(bits).wrapping_mul(0x8040_2010_0804_0201) >> 7 & BYTES).swap_bytes()
}

#[inline(always)]
fn has_zero_byte(word: u64) -> bool {
    word.wrapping_sub(BYTES) & !word & BYTES << 7 != 0
}
