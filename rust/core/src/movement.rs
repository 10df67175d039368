//! Spawning, shifting, dropping and turning one piece.

use crate::board::{Board, Grid};
use crate::geometry::{Offset, Rotation, Shape, Turn};
use crate::piece::{Action, Piece};
use crate::rules::{Grade, KindId, Rules, Spin, Turning};
use crate::spins::judge;

/// Occupancy under borrowed rules: all that moving a piece needs.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    /// The rules.
    pub rules: &'a Rules,
    /// The filled cells, on a grid of the rules' size.
    pub grid: &'a Grid,
}

/// A piece after a successful move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moved {
    pub piece: Piece,
    /// The move's grade, if it was a turn.
    pub turned: Option<Grade>,
}

impl Board {
    /// The board without its colours, for moving pieces.
    #[inline]
    pub fn field(&self) -> Field<'_> {
        Field { rules: self.rules(), grid: self.grid() }
    }
}

/// Every piece passed to these methods must fit.
impl<'a> Field<'a> {
    /// A new piece of `kind`, or `None` if its place is blocked.
    #[inline]
    pub fn spawn(self, kind: KindId) -> Option<Piece> {
        self.appear(kind, Rotation::Spawn, 0)
    }

    /// `piece` after `action`; `None` if it cannot move, and for hold and hard drop.
    #[inline]
    pub fn moved(self, piece: Piece, action: Action) -> Option<Piece> {
        self.step(piece, action).map(|moved| moved.piece)
    }

    /// `piece` as a hard drop would lock it. A drop of no rows keeps its spin.
    #[inline(always)]
    pub fn dropped(self, piece: Piece) -> Piece {
        self.step(piece, Action::SonicDrop).map_or(piece, |moved| moved.piece)
    }

    /// Whether `piece` rests on something.
    #[inline(always)]
    pub fn is_grounded(self, piece: Piece) -> bool {
        !self.grid.fits(piece.shape(self.rules), piece.x, piece.y - 1)
    }

    /// A new piece in state `rotation`, `lift` rows above its usual place, if it fits.
    #[inline(always)]
    pub(crate) fn appear(self, kind: KindId, rotation: Rotation, lift: i8) -> Option<Piece> {
        let (x, y) = self.rules.definition(kind).spawn;
        let piece = Piece { kind, spin: Spin::None, rotation, x, y: y.checked_add(lift)? };
        self.grid.fits(piece.shape(self.rules), x, piece.y).then(|| self.judged(piece, None).piece)
    }

    #[inline(always)]
    pub(crate) fn step(self, piece: Piece, action: Action) -> Option<Moved> {
        match action {
            Action::Left => self.slide(piece, (-1, 0), 1),
            Action::Right => self.slide(piece, (1, 0), 1),
            Action::SoftDrop => self.slide(piece, (0, -1), 1),
            Action::DasLeft => self.slide(piece, (-1, 0), i8::MAX),
            Action::DasRight => self.slide(piece, (1, 0), i8::MAX),
            Action::SonicDrop => {
                let rows = self.grid.room_below(piece.shape(self.rules), piece.x, piece.y) as i8;
                (rows > 0).then(|| self.judged(Piece { y: piece.y - rows, ..piece }, None))
            }
            _ => self.turn(piece, action.turn()?),
        }
    }

    /// `piece` with its spin judged here.
    #[inline(always)]
    pub(crate) fn judged(self, piece: Piece, turned: Option<Grade>) -> Moved {
        Moved {
            piece: Piece { spin: judge(self.rules, self.grid, piece, turned), ..piece },
            turned,
        }
    }

    #[inline(always)]
    fn slide(self, piece: Piece, (dx, dy): Offset, limit: i8) -> Option<Moved> {
        let shape = piece.shape(self.rules);
        let (mut x, mut y, mut steps) = (piece.x, piece.y, 0);
        while steps < limit && self.grid.fits(shape, x + dx, y + dy) {
            (x, y, steps) = (x + dx, y + dy, steps + 1);
        }
        (steps > 0).then(|| self.judged(Piece { x, y, ..piece }, None))
    }

    #[inline(always)]
    pub(crate) fn turn(self, piece: Piece, turn: Turn) -> Option<Moved> {
        let definition = self.rules.definition(piece.kind);
        let rotation = piece.rotation.turned(turn);
        let (shape, mut room) = (definition.shape(rotation), Default::default());
        let tests = self.kicks(piece, turn, &mut room);
        let index =
            tests.iter().position(|(dx, dy)| self.grid.fits(shape, piece.x + dx, piece.y + dy))?;
        let (dx, dy) = tests[index];
        let turned = Piece { rotation, x: piece.x + dx, y: piece.y + dy, ..piece };
        Some(self.judged(turned, Some(definition.spins.grade(turn, index, (dx, dy)))))
    }

    /// The tests of a `turn` from where `piece` is. Those that no table holds are put in `room`.
    #[inline(always)]
    pub(crate) fn kicks<'t>(
        self,
        piece: Piece,
        turn: Turn,
        room: &'t mut [Offset; 2],
    ) -> &'t [Offset]
    where
        'a: 't,
    {
        let definition = self.rules.definition(piece.kind);
        let shape = definition.shape(piece.rotation.turned(turn));
        let table = definition.tests(piece.rotation, turn);
        match definition.turning {
            _ if turn == Turn::Half => table,
            Turning::CentreColumn if self.is_centre_blocked(piece, shape) => &[(0, 0)],
            Turning::Table | Turning::CentreColumn => table,
            Turning::Edges { floor_retry } => {
                let before = definition.shape(piece.rotation);
                let (dx, dy) = self.realignment(piece, before, shape);
                *room = [(dx, dy), (dx, dy + 1)];
                let retries = floor_retry && piece.y + before.bottom == 0;
                &room[..1 + usize::from(retries)]
            }
        }
    }

    /// Arika's rule: a flat piece may not kick if, in reading order, the first cell in the way of
    /// its `turned` shape is in the centre column.
    fn is_centre_blocked(self, piece: Piece, turned: Shape) -> bool {
        let is_blocked = |&(dx, dy): &Offset| {
            self.grid.get((piece.x + dx).into(), (piece.y + dy).into()).unwrap_or(true)
        };
        let first = turned.cells().filter(is_blocked).min_by_key(|&(dx, dy)| (-dy, dx));
        matches!(piece.rotation, Rotation::Spawn | Rotation::Reverse)
            && matches!(first, Some((0, _)))
    }

    /// The shift that makes `after` touch the edges that `before` touches.
    /// Of two opposite edges, the left one and the floor win.
    fn realignment(self, piece: Piece, before: Shape, after: Shape) -> Offset {
        let along =
            |centre: i8, limit: usize, (low, length): Offset, (new_low, new_length): Offset| {
                if centre + low == 0 {
                    low - new_low
                } else if centre + low + length == limit as i8 {
                    low + length - new_low - new_length
                } else {
                    0
                }
            };
        (
            along(
                piece.x,
                self.grid.width(),
                (before.left, before.width),
                (after.left, after.width),
            ),
            along(
                piece.y,
                self.grid.height(),
                (before.bottom, before.height),
                (after.bottom, after.height),
            ),
        )
    }
}
