//! Builds as users have them.

use tinyvec::TinyVec;

use super::collections::{Collections, MAX_PIECES, counts_of};
use super::frame::{Area, Frame, Part, check_rows_touch};
use super::orders::{Demand, Mode, Orders};
use super::refusal;
use crate::board::{Board, MAX_WIDTH, Piece};
use crate::cancel::Cancel;
use crate::error::{ErrorKind, Result};
use crate::geometry::{MAX_BOX, Rotation, Shape, bits};
use crate::named::Named;
use crate::rules::{KindId, Rules};

/// Is given the kinds of a build, in one order in which they can be played.
type TakeOrder<'a> = &'a mut dyn FnMut(&[KindId]) -> Result<()>;

/// A piece of a build.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BuildPiece {
    /// Its kind.
    pub kind: KindId,
    /// Its cells, sorted, on the board with no row removed. Rows that clear before it may split it.
    pub cells: TinyVec<[(u8, u8); 8]>,
}

/// Pieces that are drawn on a board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Build(pub Vec<BuildPiece>);

impl BuildPiece {
    /// Its rotation and its left column, and its rows; `None` if its cells have no shape of its kind.
    fn place(&self, rules: &Rules) -> Option<((KindId, Rotation, usize), u64)> {
        let rows = self.cells.iter().fold(0_u64, |rows, cell| rows | 1 << cell.1);
        let left = self.cells.iter().map(|cell| cell.0).min()?;
        if rows.count_ones() > MAX_BOX as u32
            || self.cells.iter().any(|cell| cell.0 - left >= MAX_BOX as u8)
        {
            return None;
        }
        let closed_up = |&(x, y): &(u8, u8)| {
            ((x - left) as i8 - 2, (rows & !(u64::MAX << y)).count_ones() as i8 - 2)
        };
        let outline =
            Shape::from_cells(&self.cells.iter().map(closed_up).collect::<Vec<_>>())?.outline();
        let definition = rules.definition(self.kind);
        let rotation =
            *Rotation::ALL.iter().find(|&&state| definition.shape(state).outline() == outline)?;
        Some(((self.kind, rotation, left.into()), rows))
    }
}

impl Build {
    /// The build of the `parts` that have these `numbers`.
    pub(super) fn of_parts(frame: &Frame, parts: &[Part], numbers: &[u32]) -> Self {
        let piece =
            |part: &Part| BuildPiece { kind: part.kind, cells: frame.places(part.cells).collect() };
        Self(numbers.iter().map(|&number| piece(&parts[number as usize])).collect())
    }

    /// The build that `pieces` make if they lock in turn on `board`. Each stands on the board from
    /// which all the rows that are full by then have been removed, the first board's included.
    pub fn from_moves(board: &Board, pieces: &[Piece]) -> Result<Self> {
        let (mut drawn, mut build) = (*board.grid(), Self::default());
        for (piece, number) in pieces.iter().zip(1..) {
            let rows: Vec<_> = bits(!drawn.full_rows()).collect();
            let mut cells = TinyVec::new();
            for (x, y) in piece.detach(board.rules()).cells() {
                let row = rows.get(y as usize).map_or(-1, |&row| row as i32);
                if drawn.get(x.into(), row) != Some(false) {
                    let kind = board.rules().definition(piece.kind).kind;
                    let message = format!("piece {number}, the {kind}, has no room at ({x}, {y})");
                    return Err(ErrorKind::IllegalMove.because(message));
                }
                drawn.set(x as usize, row as usize, true);
                cells.push((x as u8, row as u8));
            }
            build.0.push(BuildPiece { kind: piece.kind, cells });
        }
        Ok(build)
    }

    /// Its reflection, in which each piece has its own kind if that has the shape, or else the first that does.
    pub fn mirror(&self, rules: &Rules) -> Result<Self> {
        let mirrored = |piece: &BuildPiece| {
            let mut cells: TinyVec<_> =
                piece.cells.iter().map(|&(x, y)| (rules.width() as u8 - 1 - x, y)).collect();
            cells.sort_unstable();
            Ok(BuildPiece { kind: rules.mirrored(piece.kind)?, cells })
        };
        self.0.iter().map(mirrored).collect::<Result<_>>().map(Self)
    }

    /// Refuses pieces that are off `board`, overlap, or do not have their kind's shape.
    pub fn check(&self, board: &Board) -> Result<()> {
        self.area(board).map(drop)
    }

    /// The cells of its pieces.
    fn area(&self, board: &Board) -> Result<Area> {
        let mut area = [0; MAX_WIDTH];
        if self.0.len() > MAX_PIECES {
            return Err(refusal(format!(
                "a build has at most {MAX_PIECES} pieces, not {}",
                self.0.len()
            )));
        }
        for piece in &self.0 {
            check_rows_touch(board.rules(), piece.kind)?;
            let refuse = |fault: &str| {
                let kind = board.rules().definition(piece.kind).kind;
                Err(refusal(format!("the {kind} on {:?} {fault}", &piece.cells[..])))
            };
            for &(x, y) in &piece.cells {
                match board.grid().get(x.into(), y.into()) {
                    None => return refuse("is off the board"),
                    Some(false) if area[usize::from(x)] >> y & 1 == 0 => {
                        area[usize::from(x)] |= 1 << y
                    }
                    Some(_) => return refuse("covers a filled cell"),
                }
            }
            if piece.place(board.rules()).is_none() {
                return refuse("does not have that kind's shape");
            }
        }
        Ok(area)
    }

    /// The build's frame on `board`, and its parts there. The parts are `None` if one is split by a
    /// row that never clears.
    pub(super) fn framed(&self, board: &Board) -> Result<(Frame, Option<Vec<Part>>)> {
        let rules = board.rules();
        let frame = Frame::new(rules, board.grid(), self.area(board)?)?;
        let part = |piece: &BuildPiece| {
            piece.place(rules).and_then(|(place, rows)| frame.part(place, rows))
        };
        let parts = self.0.iter().map(part).collect();
        Ok((frame, parts))
    }

    /// The number of orders in which its pieces can be played on `board`, as `demand` asks. Each
    /// different order of their kinds is given to `take`, if there is one.
    pub fn orders(
        &self,
        (board, demand): (&Board, Demand),
        take: Option<TakeOrder<'_>>,
        cancel: &mut Cancel<'_>,
    ) -> Result<u64> {
        let (frame, Some(parts)) = self.framed(board)? else { return Ok(0) };
        let kinds = counts_of(parts.iter().map(|part| part.kind));
        let collections = Collections::within(&frame.rules, [kinds], cancel)?;
        let mut orders = Orders::new(&frame, &parts, &collections, demand);
        let numbers: Vec<_> = (0..parts.len() as u32).collect();
        if !orders.find(&numbers, |_| true, cancel)? {
            return Ok(0);
        }
        if let Some(take) = take {
            let mut each = |kinds: &[KindId]| cancel.tick().and(take(kinds));
            orders.list(&numbers, (&mut Vec::new(), &[0]), &mut each)?;
        }
        Ok(orders.count())
    }

    /// Its pieces as they lock in turn on `board`, once that has lost its full rows, and whether they
    /// can be played. They then have their best spins, and keep the build's order as far as they can.
    /// Refused if no order makes each split piece whole.
    pub fn moves(&self, board: &Board, cancel: &mut Cancel<'_>) -> Result<(Vec<Piece>, bool)> {
        let split = || {
            refusal("a piece of this build is split by a row that cannot clear before it".into())
        };
        let (frame, parts) = self.framed(board)?;
        let (parts, mut order) =
            (parts.ok_or_else(split)?, (0..self.0.len() as u32).collect::<Vec<_>>());
        let kinds = counts_of(parts.iter().map(|part| part.kind));
        let collections = Collections::within(&frame.rules, [kinds], cancel)?;
        let mut orders = Orders::new(&frame, &parts, &collections, Demand::Mode(Mode::Normal));
        let can_be_played = orders.find(&order, |_| true, cancel)?;
        if can_be_played {
            order = orders.one_order(&order);
        }
        let (mut stage, mut moves) = (frame.start(), Vec::new());
        while !order.is_empty() {
            let next = order
                .iter()
                .position(|&n| parts[n as usize].skipped & !stage.full == 0)
                .ok_or_else(split)?;
            let part = &parts[order.remove(next) as usize];
            let spin =
                can_be_played.then(|| frame.best_spin(stage, part)).flatten().unwrap_or_default();
            moves.push(Piece { spin, ..frame.piece(stage, part) });
            stage = frame.after(stage, part);
        }
        Ok((moves, can_be_played))
    }
}
