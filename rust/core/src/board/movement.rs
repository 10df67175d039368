//! Spawning, shifting, dropping and turning one piece.

use super::grid::Grid;
use super::piece::{Action, DetachedPiece, Piece};
use super::spins::judge;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{MAX_BOX, Offset, Rotation, Shape, Turn};
use crate::named::Named;
use crate::rules::turning::{Turning, centre_column_cells, edge_tests};
use crate::rules::{Grade, KindId, MoveSet, Rules, Spin};

/// Filled cells under borrowed rules: all that moving a piece needs.
///
/// ```
/// use minokit::{Action, Board, Rules};
///
/// let rules = Rules::preset("guideline")?;
/// let board = Board::new(rules.clone());
/// let field = board.field();
/// let corner = field.piece_on(rules.kind_named("O")?, &[(0, 0), (0, 1), (1, 0), (1, 1)], None)?;
/// assert!(field.is_grounded(corner));
/// assert_eq!(field.moved(corner, Action::Left), None);
/// # Ok::<(), minokit::Error>(())
/// ```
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

/// The methods that make pieces, each of which fits.
impl Field<'_> {
    /// Whether `piece` is on the board and covers no filled cell.
    #[inline(always)]
    pub fn fits(self, piece: Piece) -> bool {
        self.grid.fits(piece.shape(self.rules), piece.x, piece.y)
    }

    /// A piece centred on (x, y), judged as not turned unless it claims a `spin`.
    /// Refused if it does not fit.
    pub fn piece(
        self,
        kind: KindId,
        (x, y): (i32, i32),
        rotation: Rotation,
        spin: Option<Spin>,
    ) -> Result<Piece> {
        let narrow = |value: i32| value.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
        let piece = Piece { kind, spin: Spin::None, rotation, x: narrow(x), y: narrow(y) };
        if !self.fits(piece) {
            let (name, state) = (self.rules.definition(kind).kind, rotation.name());
            return Err(self.misfit(piece, format!("{name} at ({x}, {y}) in rotation {state}")));
        }
        Ok(spin.map_or_else(|| self.judged(piece, None).piece, |spin| Piece { spin, ..piece }))
    }

    /// The piece that covers `cells`, in the first rotation that can. It is judged as for
    /// [`Field::piece`]. Refused if the kind has no such shape, or the piece does not fit.
    pub fn piece_on(self, kind: KindId, cells: &[(i32, i32)], spin: Option<Spin>) -> Result<Piece> {
        let (definition, mut cells) = (self.rules.definition(kind), cells.to_vec());
        cells.sort_unstable();
        let centre_in = |&rotation: &Rotation| {
            let offsets = definition.shape(rotation).cells();
            let (&(x, y), (dx, dy)) = (cells.first()?, offsets.clone().next()?);
            let (x, y) = (x.saturating_sub(dx.into()), y.saturating_sub(dy.into()));
            let covered =
                offsets.map(|(dx, dy)| (x.saturating_add(dx.into()), y.saturating_add(dy.into())));
            covered.eq(cells.iter().copied()).then_some(((x, y), rotation))
        };
        let Some((centre, rotation)) = Rotation::ALL.iter().find_map(centre_in) else {
            cells.truncate(MAX_BOX.pow(2) as usize);
            let message = format!("no {} covers exactly the cells {cells:?}", definition.kind);
            return Err(ErrorKind::IllegalMove.because(message));
        };
        self.piece(kind, centre, rotation, spin)
    }

    /// `detached` [under](DetachedPiece::under) these rules. Refused if they have no such piece or
    /// it does not fit.
    #[inline]
    pub fn attach(self, detached: &DetachedPiece) -> Result<Piece> {
        let piece = detached.attach(self.rules)?;
        self.check_fit(piece).map(|()| piece)
    }

    /// Refuses a `piece` that is not of these rules, or does not fit.
    #[inline]
    pub fn check_fit(self, piece: Piece) -> Result<()> {
        match self.rules.has(piece.kind) {
            true if self.fits(piece) => Ok(()),
            true => Err(self.misfit(piece, piece.detach(self.rules).to_string())),
            false => Err(ErrorKind::IllegalMove.because("the piece is not of this board's rules")),
        }
    }

    #[cold]
    fn misfit(self, piece: Piece, name: String) -> Error {
        let filled = piece
            .shape(self.rules)
            .cells()
            .map(|(dx, dy)| {
                (i32::from(piece.x) + i32::from(dx), i32::from(piece.y) + i32::from(dy))
            })
            .find(|&(x, y)| self.grid.get(x, y) == Some(true));
        ErrorKind::IllegalMove.because(match filled {
            Some((x, y)) => format!("{name} does not fit: ({x}, {y}) is filled"),
            None => format!("{name} does not fit on the board: {}", self.grid.extent()),
        })
    }
}

/// The methods that move pieces. Every piece passed to them must fit.
impl<'a> Field<'a> {
    /// A new piece of `kind`, or `None` if its place is blocked and it may not rise out of it.
    #[inline(always)]
    pub fn spawn(self, kind: KindId) -> Option<Piece> {
        match self.appear(kind, Rotation::Spawn, 0) {
            None => self.lifted(kind, self.rules.definition(kind).spawn_lift),
            usual => usual,
        }
    }

    /// A new piece of `kind` at the first free height above its place, by at `most` so many rows.
    #[cold]
    pub(crate) fn lifted(self, kind: KindId, most: i8) -> Option<Piece> {
        (1..=most).find_map(|lift| self.appear(kind, Rotation::Spawn, lift))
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

    /// How many rows `piece` can fall.
    #[inline(always)]
    pub(crate) fn room_below(self, piece: Piece) -> u32 {
        self.grid.room_below(piece.shape(self.rules), piece.x, piece.y)
    }

    /// How many rows `piece` would clear if it locked where it is.
    pub fn lines_cleared(self, piece: Piece) -> u32 {
        { *self.grid }.lock(self.rules, piece, 0).lines
    }

    /// A new piece in state `rotation`, `lift` rows above its usual place, if it fits.
    #[inline(always)]
    pub(crate) fn appear(self, kind: KindId, rotation: Rotation, lift: i8) -> Option<Piece> {
        let (x, y) = self.rules.definition(kind).spawn;
        let piece = Piece { kind, spin: Spin::None, rotation, x, y: y.checked_add(lift)? };
        if self.fits(piece) { Some(self.judged(piece, None).piece) } else { None }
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
                let rows = self.room_below(piece) as i8;
                if rows > 0 {
                    Some(self.judged(Piece { y: piece.y - rows, ..piece }, None))
                } else {
                    None
                }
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
        if steps > 0 { Some(self.judged(Piece { x, y, ..piece }, None)) } else { None }
    }

    #[inline(always)]
    pub(crate) fn turn(self, piece: Piece, turn: Turn) -> Option<Moved> {
        let definition = self.rules.definition(piece.kind);
        let rotation = piece.rotation.turned(turn);
        let (shape, mut computed) = (definition.shape(rotation), Default::default());
        let tests = self.kicks(piece, turn, &mut computed);
        for (index, &(dx, dy)) in tests.iter().enumerate() {
            let turned = Piece { rotation, x: piece.x + dx, y: piece.y + dy, ..piece };
            if self.grid.fits(shape, turned.x, turned.y) {
                let grade = definition.spins.grade(
                    turn,
                    index,
                    (dx, dy),
                    definition.upgrades(piece.rotation, turn),
                );
                return Some(self.judged(turned, Some(grade)));
            }
        }
        None
    }

    /// The tests of a `turn` from where `piece` is. Tests that no table holds are put in
    /// `computed`.
    #[inline(always)]
    pub(crate) fn kicks<'t>(
        self,
        piece: Piece,
        turn: Turn,
        computed: &'t mut [Offset; 2],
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
                let shapes = [definition.shape(piece.rotation), shape];
                let size = (self.grid.width() as i8, self.grid.height() as i8);
                let (tests, count) = edge_tests(shapes, (piece.x, piece.y), size, floor_retry);
                *computed = tests;
                &computed[..count]
            }
        }
    }

    /// Whether `action` is among the `moves` that `piece` may make on its way to a placement.
    #[inline]
    pub(crate) fn allows(self, moves: MoveSet, piece: Piece, action: Action) -> bool {
        let is_drop = matches!(action, Action::SoftDrop | Action::SonicDrop);
        match moves {
            MoveSet::All => true,
            MoveSet::HardDrop => !is_drop,
            // A held direction would carry it over a gap.
            MoveSet::TwentyG if matches!(action, Action::DasLeft | Action::DasRight) => false,
            MoveSet::TwentyG => is_drop || self.is_grounded(piece),
        }
    }

    fn is_centre_blocked(self, piece: Piece, turned: Shape) -> bool {
        let is_blocked = |&(dx, dy): &Offset| {
            self.grid.get((piece.x + dx).into(), (piece.y + dy).into()).unwrap_or(true)
        };
        matches!(centre_column_cells(piece.rotation, turned).find(is_blocked), Some((0, _)))
    }
}
