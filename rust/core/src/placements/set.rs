//! The placements of one piece, as a set of bits.

use std::array::from_fn;

use crate::board::{MAX_WIDTH, Piece};
use crate::geometry::{Offset, Rotation, bits};
use crate::named::Named;
use crate::rules::{Definition, KindId, Rules, Spin};
use crate::vector::Plane;

/// There is one plane for each spin and rotation: number `4 × spin + rotation`.
const PLANES: usize = 12;

/// The columns that are held with no allocation, up to 32 rows each.
const NARROW: usize = 16;

/// The placements of one piece. They stay bits until they are iterated, which gives them sorted by
/// spin, rotation, x and y, each in the first rotation that can cover its cells.
///
/// ```
/// use minokit::{Board, Rules, Spin};
///
/// let rules = Rules::preset("guideline")?;
/// let board = Board::from_text("XX......../X...XXXXXX/XX.XXXXXXX", rules.clone())?;
/// let placements = board.field().placements(rules.kind_named("T")?);
/// let double = placements.iter().find(|&t| board.field().lines_cleared(t) == 2).unwrap();
/// assert!(placements.contains(double));
/// assert_eq!(double.spin, Spin::Full);
/// # Ok::<(), minokit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Placements {
    kind: KindId,
    /// For each rotation, the first one with the same outline, and its corner from its centre.
    rotations: [(Rotation, Offset); 4],
    count: usize,
    /// For each plane, one bit for each column that is not empty.
    occupied: [u32; PLANES],
    /// In a plane, bit y of word x is a piece with the lower-left corner of its cells at (x, y).
    narrow: [[u32; NARROW]; PLANES],
    /// The planes of a search that needed more room. `narrow` is then unused.
    large: Option<Box<[[u64; MAX_WIDTH]; PLANES]>>,
}

impl Placements {
    /// An empty set.
    #[inline(always)]
    pub(super) fn new(rules: &Rules, kind: KindId) -> Self {
        let Definition { shapes, canonical, .. } = rules.definition(kind);
        Self {
            kind,
            rotations: [0, 1, 2, 3].map(|n| (canonical[n], (shapes[n].left, shapes[n].bottom))),
            count: 0,
            occupied: [0; PLANES],
            narrow: [[0; NARROW]; PLANES],
            large: None,
        }
    }

    /// The number of placements.
    #[inline]
    pub fn len(&self) -> usize {
        self.count
    }

    /// Whether there is no placement.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Whether some placement has the kind, the cells and the spin of `piece`.
    pub fn contains(&self, piece: Piece) -> bool {
        let (plane, left, bottom) = self.locate(piece);
        piece.kind == self.kind
            && self.occupied[plane].unbounded_shr(left) & 1 == 1
            && self.word(plane, left as usize).unbounded_shr(bottom) & 1 == 1
    }

    /// The pieces, in order.
    #[inline(always)]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Piece> + Clone {
        let piece =
            Piece { kind: self.kind, spin: Spin::None, rotation: Rotation::Spawn, x: 0, y: 0 };
        let (mut planes, mut plane, mut columns, mut rows) = (self.planes(), 0, 0_u32, 0_u64);
        let (mut piece, mut corner) = (piece, (0, 0));
        (0..self.count).map(
            #[inline(always)]
            move |_| {
                if rows == 0 {
                    if columns == 0 {
                        (plane, planes) = (planes.trailing_zeros() as usize, planes & (planes - 1));
                        (piece.spin, piece.rotation) =
                            (Spin::ALL[plane / 4], Rotation::ALL[plane % 4]);
                        (columns, corner) = (self.occupied[plane], self.rotations[plane % 4].1);
                    }
                    let left = columns.trailing_zeros();
                    columns &= columns - 1;
                    (rows, piece.x) = (self.word(plane, left as usize), left as i8 - corner.0);
                }
                let bottom = rows.trailing_zeros();
                rows &= rows - 1;
                Piece { y: bottom as i8 - corner.1, ..piece }
            },
        )
    }

    /// Adds the pieces to `list`, in order. For a long list this is faster than [`Placements::iter`].
    #[inline(always)]
    pub(crate) fn append_to(&self, list: &mut Vec<Piece>) {
        list.reserve(self.count);
        for plane in bits(self.planes().into()).map(|plane| plane as usize) {
            let (spin, rotation, corner) =
                (Spin::ALL[plane / 4], Rotation::ALL[plane % 4], self.rotations[plane % 4].1);
            let piece = |left: usize, bottom: u32| {
                let (x, y) = (left as i8 - corner.0, bottom as i8 - corner.1);
                Piece { kind: self.kind, spin, rotation, x, y }
            };
            if let Some((bottoms, count)) = self.one_in_each_column(plane) {
                list.extend((0..count).map(|left| piece(left, bottoms[left % NARROW])));
                continue;
            }
            for left in bits(self.occupied[plane].into()).map(|left| left as usize) {
                bits(self.word(plane, left)).for_each(|bottom| list.push(piece(left, bottom)));
            }
        }
    }

    /// The pieces, as a list.
    #[inline]
    pub fn to_vec(&self) -> Vec<Piece> {
        self.iter().collect()
    }

    /// Sets the byte of each placement to 1 in a `mask` of zeros, which goes by spin, rotation, left
    /// column and bottom row, on a board of this size.
    pub(crate) fn expand(&self, (width, height): (usize, usize), mask: &mut [u8]) {
        for (plane, &columns) in self.occupied.iter().enumerate() {
            for left in bits(columns.into()).map(|left| left as usize) {
                let start = (plane * width + left) * height;
                bits(self.word(plane, left)).for_each(|bottom| mask[start + bottom as usize] = 1);
            }
        }
    }

    /// Adds to `list` each place that [`Placements::expand`] would set, counted from `first`.
    #[inline(always)]
    pub(crate) fn append_places(
        &self,
        (width, height): (usize, usize),
        first: usize,
        list: &mut Vec<u32>,
    ) {
        list.reserve(self.count + NARROW);
        for plane in bits(self.planes().into()).map(|plane| plane as usize) {
            let start = |left: usize| (first + (plane * width + left) * height) as u32;
            if let Some((bottoms, count)) = self.one_in_each_column(plane) {
                let end = list.len() + count;
                let (first, height) = (start(0), height as u32);
                list.extend_from_slice(&from_fn::<_, NARROW, _>(|left| {
                    first + left as u32 * height + bottoms[left]
                }));
                list.truncate(end);
                continue;
            }
            for left in bits(self.occupied[plane].into()).map(|left| left as usize) {
                bits(self.word(plane, left)).for_each(|bottom| list.push(start(left) + bottom));
            }
        }
    }

    /// If each of the first columns of `plane` has one placement and the others have none, the rows of
    /// those and their number. Most planes are like that, and need no branch for each column.
    #[inline(always)]
    fn one_in_each_column(&self, plane: usize) -> Option<([u32; NARROW], usize)> {
        let (columns, words) = (self.occupied[plane], &self.narrow[plane]);
        let others = words.iter().fold(0, |all, word| all | word & word.wrapping_sub(1));
        let is_simple = others | columns & columns.wrapping_add(1) == 0 && self.large.is_none();
        // The exponent of a power of two is the place of its bit, and a vector can find that.
        let row = |left: usize| ((words[left] as i32 as f32).to_bits() >> 23).wrapping_add(1) % 32;
        if is_simple { Some((from_fn(row), columns.count_ones() as usize)) } else { None }
    }

    /// [`Placements::expand`] for a `mask` that goes only by rotation and left column.
    pub(crate) fn mark_columns(&self, width: usize, mask: &mut [u8]) {
        for (plane, &columns) in self.occupied.iter().enumerate() {
            bits(columns.into()).for_each(|left| mask[plane % 4 * width + left as usize] = 1);
        }
    }

    /// Adds `piece`, which must be of this kind and on the board.
    pub(super) fn insert(&mut self, piece: Piece) {
        let (plane, left, bottom) = self.locate(piece);
        self.count += usize::from(!self.contains(piece));
        self.add_large(plane, left as usize, 1 << bottom);
    }

    /// Fills an empty set from the first `N` planes, whose windows begin at row `base`.
    #[inline(always)]
    pub(super) fn fill<P: Plane, const N: usize>(&mut self, planes: [P; N], base: u32) {
        self.count = P::count(planes) as usize;
        for (index, &plane) in planes.iter().enumerate() {
            if P::COLUMNS <= NARROW && P::ROWS <= u32::BITS {
                (self.narrow[index], self.occupied[index]) = plane.narrow_words(base);
            } else {
                plane.for_each_column(|left, rows| self.add_large(index, left, rows << base));
            }
        }
    }

    /// One bit for each plane that is not empty.
    #[inline(always)]
    fn planes(&self) -> u32 {
        self.occupied.iter().rfold(0, |planes, &columns| planes << 1 | u32::from(columns != 0))
    }

    fn add_large(&mut self, plane: usize, left: usize, rows: u64) {
        self.large.get_or_insert_with(|| Box::new([[0; MAX_WIDTH]; PLANES]))[plane][left] |= rows;
        self.occupied[plane] |= 1 << left;
    }

    #[inline(always)]
    fn word(&self, plane: usize, left: usize) -> u64 {
        match &self.large {
            None => self.narrow[plane][left % NARROW].into(),
            Some(large) => large[plane][left % MAX_WIDTH],
        }
    }

    /// The plane of `piece` and the corner of its cells. Off the board, that is a huge number.
    fn locate(&self, piece: Piece) -> (usize, u32, u32) {
        let (rotation, (left, bottom)) = self.rotations[piece.rotation as usize];
        let place = |centre: i8, offset: i8| (i32::from(centre) + i32::from(offset)) as u32;
        (4 * piece.spin as usize + rotation as usize, place(piece.x, left), place(piece.y, bottom))
    }
}

impl PartialEq for Placements {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Placements {}
