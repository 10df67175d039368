//! Pieces on a board, and the inputs that move them.

use std::hash::{Hash, Hasher};

use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{MAX_BOX, Offset, Rotation, Shape, Turn};
use crate::named::{Named, named};
use crate::rules::{Kind, KindId, Rules, Spin};

named! {
    /// One input.
    Action, "action" {
        /// One column left.
        Left = "LEFT",
        /// One column right.
        Right = "RIGHT",
        /// One row down.
        SoftDrop = "SOFT_DROP",
        /// Down to the ground, and lock.
        HardDrop = "HARD_DROP",
        /// A clockwise turn.
        RotateCw = "ROTATE_CW",
        /// A counter-clockwise turn.
        RotateCcw = "ROTATE_CCW",
        /// A 180° turn.
        Rotate180 = "ROTATE_180",
        /// Swap with the held piece.
        Hold = "HOLD",
        /// As far left as it goes.
        DasLeft = "DAS_LEFT",
        /// As far right as it goes.
        DasRight = "DAS_RIGHT",
        /// Down to the ground, without locking.
        SonicDrop = "SONIC_DROP",
    }
}

impl Action {
    /// The turn that this input makes, if it is one.
    pub fn turn(self) -> Option<Turn> {
        match self {
            Self::RotateCw => Some(Turn::Clockwise),
            Self::RotateCcw => Some(Turn::CounterClockwise),
            Self::Rotate180 => Some(Turn::Half),
            _ => None,
        }
    }
}

/// A piece under known rules. Placements sort by spin, then rotation, x and y.
///
/// ```
/// use minokit::{Action, Board, Rotation, Rules};
///
/// let rules = Rules::preset("guideline")?;
/// let board = Board::new(rules.clone());
/// let t = board.field().spawn(rules.kind_named("T")?).unwrap();
/// let turned = board.field().moved(t, Action::RotateCw).unwrap();
/// assert_eq!((turned.x, turned.y, turned.rotation), (4, 20, Rotation::Right));
/// # Ok::<(), minokit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(align(8))] // One word, which is copied whole.
pub struct Piece {
    /// Its kind.
    pub kind: KindId,
    /// How it would be judged if it locked here.
    pub spin: Spin,
    /// Its state.
    pub rotation: Rotation,
    /// The column of its box's centre, rounded down.
    pub x: i8,
    /// The row of its box's centre, rounded down.
    pub y: i8,
}

impl Piece {
    /// Its cells, relative to `x` and `y`.
    #[inline(always)]
    pub fn shape(self, rules: &Rules) -> Shape {
        rules.definition(self.kind).shape(self.rotation)
    }

    /// The number of rows from the floor up to its highest cell.
    #[inline(always)]
    pub(crate) fn top(self, rules: &Rules) -> u32 {
        let shape = self.shape(rules);
        (self.y + shape.bottom + shape.height) as u32
    }

    /// Whether it has a cell above the visible rows, under rules in which it then clears nothing
    /// and ends the game.
    #[inline(always)]
    pub(crate) fn sticks_out(self, rules: &Rules) -> bool {
        let options = rules.options();
        options.top.partial_lock_out && self.top(rules) > options.visible_rows.get()
    }

    /// Whether it stands as a new piece does.
    #[inline]
    pub(crate) fn is_at_spawn(self, rules: &Rules) -> bool {
        (self.x, self.y) == rules.definition(self.kind).spawn && self.rotation == Rotation::Spawn
    }

    /// Among the placements of one kind, state and column, a drop stands for the one that is least in this.
    #[inline]
    pub(crate) fn rank_in_column(self) -> (i8, Spin) {
        (-self.y, self.spin)
    }

    /// The piece on the mirror image of its cells, in the first state that can cover them. Refused if
    /// there is no such kind or state.
    pub fn mirror(self, rules: &Rules) -> Result<Self> {
        let (shape, kind) = (self.shape(rules), rules.mirrored(self.kind)?);
        let outline = (0..shape.width as usize).fold(0, |all, x| all << MAX_BOX | shape.column(x));
        let mut states = Rotation::ALL.iter().zip(rules.definition(kind).shapes);
        let Some((&rotation, image)) = states.find(|(_, image)| image.outline() == outline as u32)
        else {
            let message = format!("{} has no mirror image", self.detach(rules));
            return Err(ErrorKind::Invalid.because(message));
        };
        let left = rules.width() as i8 - (self.x + shape.left + shape.width);
        let y = self.y + shape.bottom - image.bottom;
        Ok(Self { kind, spin: self.spin, rotation, x: left - image.left, y })
    }

    /// The same cells and spin, in the first state that can cover them.
    #[inline]
    pub fn canonical(self, rules: &Rules) -> Self {
        let definition = rules.definition(self.kind);
        let rotation = definition.canonical[self.rotation as usize];
        if rotation == self.rotation {
            return self;
        }
        let (given, first) = (definition.shape(self.rotation), definition.shape(rotation));
        let (x, y) = (self.x + given.left - first.left, self.y + given.bottom - first.bottom);
        Self { rotation, x, y, ..self }
    }

    /// The piece in a form that needs no rules.
    #[inline]
    pub fn detach(self, rules: &Rules) -> DetachedPiece {
        let Self { kind, spin, rotation, x, y } = self;
        DetachedPiece {
            kind: rules.definition(kind).kind,
            spin,
            rotation,
            x,
            y,
            shape: self.shape(rules),
        }
    }
}

/// A piece that carries its name and cells, so it means the same beside any board.
/// It compares by kind, cells, rotation and spin.
#[derive(Clone, Copy, Debug)]
pub struct DetachedPiece {
    /// Its name.
    pub kind: Kind,
    /// How it would be judged if it locked here.
    pub spin: Spin,
    /// Its state.
    pub rotation: Rotation,
    /// The column of its box's centre, rounded down.
    pub x: i8,
    /// The row of its box's centre, rounded down.
    pub y: i8,
    /// Its cells, relative to `x` and `y`.
    pub shape: Shape,
}

impl DetachedPiece {
    /// Its cells, sorted.
    pub fn cells(&self) -> impl Iterator<Item = Offset> + use<> {
        let (x, y) = (self.x, self.y);
        self.shape.cells().map(move |(dx, dy)| (x.saturating_add(dx), y.saturating_add(dy)))
    }

    /// The lower-left corner of the rectangle around its cells.
    #[inline]
    pub fn corner(&self) -> Offset {
        (self.x + self.shape.left, self.y + self.shape.bottom)
    }

    /// The piece of `rules` with this kind, cells and spin, in the same state if that has the same
    /// outline there.
    #[inline(always)]
    pub fn under(&self, rules: &Rules) -> Option<Piece> {
        let kind = rules.find(self.kind)?;
        let definition = rules.definition(kind);
        let alike = |&state: &Rotation| definition.shape(state).outline() == self.shape.outline();
        let rotation = match alike(&self.rotation) {
            true => self.rotation,
            false => Rotation::ALL.iter().copied().find(alike)?,
        };
        let (shape, (left, bottom)) = (definition.shape(rotation), self.corner());
        let (x, y) = (left - shape.left, bottom - shape.bottom);
        Some(Piece { kind, spin: self.spin, rotation, x, y })
    }

    /// [`DetachedPiece::under`], with an error if `rules` have no such piece.
    #[inline(always)]
    pub fn attach(&self, rules: &Rules) -> Result<Piece> {
        self.under(rules).ok_or_else(|| self.foreign_error())
    }

    #[cold]
    fn foreign_error(&self) -> Error {
        ErrorKind::IllegalMove.because(format!("{self} is not a piece of this board's rules"))
    }

    fn identity(&self) -> (Kind, Spin, Rotation, Offset, u32) {
        (self.kind, self.spin, self.rotation, self.corner(), self.shape.outline())
    }
}

impl PartialEq for DetachedPiece {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for DetachedPiece {}

impl Hash for DetachedPiece {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl std::fmt::Display for DetachedPiece {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} on {:?}", self.kind, self.cells().collect::<Vec<_>>())
    }
}
