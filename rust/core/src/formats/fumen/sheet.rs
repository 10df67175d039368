//! A page in the format's own terms, and how it leads to the next.

use std::sync::LazyLock;

use super::comment::Comment;
use super::page::Flags;
use crate::board::{DetachedPiece, Piece};
use crate::geometry::{Offset, Rotation};
use crate::rules::{KindId, Rules, Spin};

pub const WIDTH: usize = 10;
/// The rows above the garbage row.
pub const HEIGHT: usize = 23;
pub const GREY: u8 = 8;

/// The kinds that the cell values 1 to 7 stand for.
pub const KINDS: [&str; 7] = ["I", "L", "O", "Z", "T", "J", "S"];

/// The states that the numbers 0 to 3 stand for.
const STATES: [Rotation; 4] = [Rotation::Reverse, Rotation::Right, Rotation::Spawn, Rotation::Left];

/// Cell values by rows from the bottom. The first is the garbage row.
pub type Cells = [[u8; WIDTH]; HEIGHT + 1];

/// Rules whose shapes are SRS's, and their numbers for [`KINDS`].
static SRS: LazyLock<(&Rules, [KindId; 7])> = LazyLock::new(|| {
    let rules = &Rules::presets()[0].1;
    (rules, KINDS.map(|name| rules.kind_named(name).expect("every system has the seven")))
});

/// A tetromino in one of SRS's states.
#[derive(Clone, Copy)]
pub struct Mino {
    /// The value of its cells.
    pub value: u8,
    pub piece: DetachedPiece,
}

impl Mino {
    /// The piece whose anchor is at (x, y).
    pub fn at(value: u8, state: usize, (x, y): Offset) -> Self {
        let (kind, rotation) = (SRS.1[usize::from(value) - 1], STATES[state]);
        let piece = Piece { kind, spin: Spin::None, rotation, x: 0, y: 0 }.detach(SRS.0);
        let (dx, dy) = Self { value, piece }.anchor();
        Self { value, piece: DetachedPiece { x: x - dx, y: y - dy, ..piece } }
    }

    /// `piece` as a fumen's tetromino; `None` if it is not one of the seven.
    pub fn of(piece: &DetachedPiece) -> Option<Self> {
        let piece = piece.under(SRS.0)?;
        let index = SRS.1.iter().position(|&kind| kind == piece.kind)?;
        Some(Self { value: index as u8 + 1, piece: piece.detach(SRS.0) })
    }

    pub fn state(&self) -> usize {
        STATES.iter().take_while(|&&state| state != self.piece.rotation).count()
    }

    /// The cell by which a fumen places it. For I, O, S and Z it depends only on the cells covered.
    pub fn anchor(&self) -> Offset {
        let is_flat = self.piece.shape.width >= self.piece.shape.height;
        let (dx, dy) = match (KINDS[usize::from(self.value) - 1], is_flat) {
            ("I", true) => (1, 0),
            ("I", false) => (0, 2),
            ("O", _) | ("Z", false) => (0, 1),
            ("S" | "Z", _) => (1, 1),
            _ => return (self.piece.x, self.piece.y),
        };
        let (left, bottom) = self.piece.corner();
        (left + dx, bottom + dy)
    }

    pub fn is_on_the_field(&self) -> bool {
        let (shape, (left, bottom)) = (self.piece.shape, self.piece.corner());
        left >= 0
            && bottom >= 0
            && left + shape.width <= WIDTH as i8
            && bottom + shape.height <= HEIGHT as i8
    }
}

/// One page. Its piece is on the field.
#[derive(Clone, Default)]
pub struct Sheet {
    pub cells: Cells,
    pub mino: Option<Mino>,
    pub comment: Comment,
    pub flags: Flags,
}

impl Sheet {
    /// Becomes what the next page shows unless it stores a change, on a field of `rows` rows with
    /// the garbage row.
    pub fn turn(&mut self, rows: usize) {
        let mino = self.mino.take().filter(|_| self.flags.lock);
        self.comment.advance(mino.map(|mino| mino.piece.kind.letter()));
        if !self.flags.lock {
            return;
        }
        if let Some(Mino { value, piece }) = mino {
            piece.cells().for_each(|(x, y)| self.cells[y as usize + 1][x as usize] = value);
        }
        for y in (1..=HEIGHT).rev() {
            if self.cells[y].iter().all(|&value| value != 0) {
                self.cells.copy_within(y + 1.., y);
                self.cells[HEIGHT] = [0; WIDTH];
            }
        }
        if self.flags.rise {
            self.cells.copy_within(..rows - 1, 1);
            self.cells[0] = [0; WIDTH];
        }
        if self.flags.mirror {
            self.cells[1..].iter_mut().for_each(|row| row.reverse());
        }
    }
}
