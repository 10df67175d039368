//! What a caller wants of a search for placements.

use super::set::Placements;
use crate::board::Piece;
use crate::rules::Definition;
use crate::vector::Plane;

/// A question, and the place for its answer. It is an enum and not a generic parameter, since each
/// copy of a kernel is large.
pub(super) enum Answer<'a> {
    /// How many placements are there?
    Count(u64),
    /// Is this piece, which fits, one of the placements?
    Contains(Piece, bool),
    /// Which are the placements? The set starts empty.
    Set(&'a mut Placements),
}

impl Answer<'_> {
    /// Answers from a kernel's first `N` planes of corners, which go by spin and then by rotation.
    /// Their windows begin at row `base`.
    #[inline(always)]
    pub fn take_planes<P: Plane, const N: usize>(
        &mut self,
        token: P::Token,
        definition: &Definition,
        planes: [P; N],
        base: u32,
    ) {
        match self {
            Self::Count(count) => *count = P::count(planes).into(),
            Self::Contains(piece, is_found) => {
                let rotation = definition.canonical[piece.rotation as usize];
                if let Some(&plane) = planes.get(4 * piece.spin as usize + rotation as usize) {
                    let seen = Piece { y: piece.y - base as i8, ..*piece };
                    *is_found = !(plane & corner(token, definition, seen)).is_empty();
                }
            }
            Self::Set(set) => set.fill(planes, base),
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

/// A plane with only the lower-left corner of the cells of `piece`, if that is in the window.
#[inline(always)]
pub(super) fn corner<P: Plane>(token: P::Token, definition: &Definition, piece: Piece) -> P {
    let shape = definition.shape(piece.rotation);
    let (left, bottom) = ((piece.x + shape.left) as usize, (piece.y + shape.bottom) as u32);
    P::left_of(token, left + 1) & !P::left_of(token, left) & P::row(token, bottom)
}
