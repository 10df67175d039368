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
        #[default]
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
    pub fn from_cells(cells: &[Offset]) -> Option<Self> {
        let reach = -(MAX_BOX / 2)..=MAX_BOX / 2;
        if !cells.iter().all(|(x, y)| reach.contains(x) && reach.contains(y)) {
            return None;
        }
        let (xs, ys) = (cells.iter().map(|cell| cell.0), cells.iter().map(|cell| cell.1));
        let (left, bottom) = (xs.clone().min()?, ys.clone().min()?);
        let mask =
            cells.iter().fold(0, |mask, (x, y)| mask | 1 << (MAX_BOX * (x - left) + y - bottom));
        Some(Self {
            mask,
            left,
            bottom,
            width: xs.max()? - left + 1,
            height: ys.max()? - bottom + 1,
        })
    }

    /// The shape of `cells` in a box of side `size` after `turns` clockwise turns, moved up by
    /// `lift`. `None` as for [`Shape::from_cells`].
    pub fn generate(cells: &[Offset], size: i8, turns: u8, lift: i8) -> Option<Self> {
        let centre = (size - 1) / 2;
        let turned = cells.iter().map(|&cell| {
            let (x, y) = (0..turns).fold(cell, |(x, y), _| (y, size - 1 - x));
            (x - centre, y - centre + lift)
        });
        Self::from_cells(&turned.collect::<Vec<_>>())
    }

    /// The cells of the `index`th column from the left, as bits from the lowest row up.
    #[inline]
    pub fn column(self, index: usize) -> u64 {
        u64::from(self.mask >> (MAX_BOX as usize * index)) & ((1 << MAX_BOX) - 1)
    }

    /// The cells relative to the centre, sorted.
    pub fn cells(self) -> impl Iterator<Item = Offset> + Clone {
        bits(self.mask.into())
            .map(move |bit| (self.left + bit as i8 / MAX_BOX, self.bottom + bit as i8 % MAX_BOX))
    }

    /// A number that two shapes share exactly when one is the other, moved.
    pub fn outline(self) -> u32 {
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
