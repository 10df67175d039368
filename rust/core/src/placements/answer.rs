//! What a caller wants of a search for placements.

use super::set::Placements;
use crate::board::Piece;
use crate::rules::Definition;
use crate::vector::Plane;

/// A question, and the place for its answer. It is an enum and not a generic parameter, since each
/// copy of a kernel is large.
pub(super) enum Answer<'a> {
    /// How many are there?
    Count(u64),
    /// Is this piece, which fits, one of them?
    Contains(Piece, bool),
    /// Which are they? The set starts empty.
    Set(&'a mut Placements),
}

impl Answer<'_> {
    /// Answers from a kernel's planes of corners: four rotations for each of the first `N` spins.
    #[inline(always)]
    pub fn take_planes<P: Plane, const N: usize>(
        &mut self,
        token: P::Token,
        definition: &Definition,
        planes: [[P; 4]; N],
    ) {
        match self {
            Self::Count(count) => *count = P::count(planes).into(),
            Self::Contains(piece, is_found) => {
                if let Some(planes) = planes.get(piece.spin as usize) {
                    let plane = planes[definition.canonical[piece.rotation as usize] as usize];
                    *is_found = !(plane & corner(token, definition, *piece)).is_empty();
                }
            }
            Self::Set(set) => set.fill(planes),
        }
    }

    /// Answers from a whole set.
    pub fn take_set(&mut self, found: Placements) {
        match self {
            Self::Count(count) => *count = found.len() as u64,
            Self::Contains(piece, is_found) => *is_found = found.contains(*piece),
            Self::Set(set) => **set = found,
        }
    }
}

/// A plane with only the lower-left corner of the cells of `piece`.
#[inline(always)]
pub(super) fn corner<P: Plane>(token: P::Token, definition: &Definition, piece: Piece) -> P {
    let shape = definition.shape(piece.rotation);
    let (left, bottom) = ((piece.x + shape.left) as usize, (piece.y + shape.bottom) as u32);
    P::left_of(token, left + 1) & !P::left_of(token, left) & P::row(token, bottom)
}
