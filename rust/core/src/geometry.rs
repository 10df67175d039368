//! Offsets, rotations and shapes. x grows to the right and y upward.

use crate::named::{Named, named};

/// The side of the largest box that a piece may have.
pub const MAX_BOX: i8 = 5;

/// The columns of a standard board, for which some work has a quicker way.
pub const STANDARD_WIDTH: usize = 10;

/// A displacement, or a cell of a box: (x, y).
pub type Offset = (i8, i8);

named! {
    /// One of a piece's four states, each a clockwise turn from the one before.
    Rotation, "rotation" {
        /// State 0.
        Spawn = "SPAWN",
        /// State R.
        Right = "RIGHT",
        /// State 2.
        Reverse = "REVERSE",
        /// State L.
        Left = "LEFT",
    }
}

impl Rotation {
    /// The state after `turn`.
    pub fn turned(self, turn: Turn) -> Self {
        Self::ALL[(self as usize + turn as usize + 1) % 4]
    }

    /// The state's name in kick tables.
    pub fn letter(self) -> char {
        ['0', 'R', '2', 'L'][self as usize]
    }
}

/// A way to turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// A quarter turn clockwise.
    Clockwise,
    /// A 180° turn: one move, with tests of its own.
    Half,
    /// A quarter turn counter-clockwise.
    CounterClockwise,
}

impl Turn {
    /// Every turn, in order.
    pub const ALL: [Self; 3] = [Self::Clockwise, Self::Half, Self::CounterClockwise];
}

/// The cells of a piece in one state, relative to the centre of its box (rounded down).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// Bit `5x + y` is the cell (x, y) of the smallest rectangle around the cells.
    mask: u32,
    /// The leftmost column, from the centre.
    pub left: i8,
    /// The lowest row, from the centre.
    pub bottom: i8,
    /// The number of columns spanned.
    pub width: i8,
    /// The number of rows spanned.
    pub height: i8,
}

impl Shape {
    /// The shape of `cells`, which are relative to the centre.
    /// `None` if there are none, or one lies outside the largest box.
    pub const fn from_cells(cells: &[Offset]) -> Option<Self> {
        // Bit `5x + y` is the cell (x, y) of the largest box.
        let (mut mask, mut columns, mut rows, mut rest) = (0_u32, 0_u8, 0_u8, cells);
        while let [(x, y), others @ ..] = rest {
            let (x, y) = (x.saturating_add(MAX_BOX / 2), y.saturating_add(MAX_BOX / 2));
            if x < 0 || y < 0 || x >= MAX_BOX || y >= MAX_BOX {
                return None;
            }
            mask |= 1 << (MAX_BOX * x + y);
            (columns, rows, rest) = (columns | 1 << x, rows | 1 << y, others);
        }
        if mask == 0 {
            return None;
        }
        let (left, bottom) = (columns.trailing_zeros() as i8, rows.trailing_zeros() as i8);
        Some(Self {
            mask: mask >> (MAX_BOX * left + bottom),
            left: left - MAX_BOX / 2,
            bottom: bottom - MAX_BOX / 2,
            width: columns.ilog2() as i8 + 1 - left,
            height: rows.ilog2() as i8 + 1 - bottom,
        })
    }

    /// The shape of `cells`, which lie in a box of side `size`, after `turns` clockwise turns, moved
    /// up by `lift`. `None` as for [`Shape::from_cells`].
    pub const fn generate(cells: &[Offset], size: i8, turns: u8, lift: i8) -> Option<Self> {
        let (centre, mut turned, mut index) =
            ((size - 1) / 2, [(0, 0); MAX_BOX.pow(2) as usize], 0);
        while index < cells.len() {
            let ((x, y), last) = (cells[index], size - 1);
            let (x, y) =
                [(x, y), (y, last - x), (last - x, last - y), (last - y, x)][turns as usize % 4];
            turned[index] = (x - centre, y - centre + lift);
            index += 1;
        }
        Self::from_cells(turned.split_at(index).0)
    }

    /// Whether it has the cell (x, y) of the smallest rectangle around its cells.
    pub(crate) const fn covers(self, (x, y): Offset) -> bool {
        x >= 0 && y >= 0 && x < MAX_BOX && y < MAX_BOX && self.mask >> (MAX_BOX * x + y) & 1 == 1
    }

    /// The cells of the `index`th column from the left, as bits from the lowest row up.
    #[inline]
    pub const fn column(self, index: usize) -> u64 {
        (self.mask >> (MAX_BOX as usize * index)) as u64 & ((1 << MAX_BOX) - 1)
    }

    /// The cells relative to the centre, sorted.
    pub fn cells(self) -> impl Iterator<Item = Offset> + Clone {
        bits(self.mask.into())
            .map(move |bit| (self.left + bit as i8 / MAX_BOX, self.bottom + bit as i8 % MAX_BOX))
    }

    /// A number that two shapes share exactly when one is the other, moved.
    #[inline]
    pub const fn outline(self) -> u32 {
        self.mask
    }
}

/// The positions of the set bits of `word`, lowest first.
#[inline]
pub(crate) fn bits(mut word: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(lowest)
    })
}

/// A word with its lowest `count` bits set, for any `count` from 0 to 64.
#[inline]
pub(crate) fn low_bits(count: u32) -> u64 {
    !u64::MAX.unbounded_shl(count)
}
