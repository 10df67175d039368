//! Small values, to and from their stored types.

use std::sync::Arc;

use super::{v1, v3};
use crate::board::{Action, Board, Cell, DetachedPiece, Explanation, Piece};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::formats::fumen::{Flags, Page};
use crate::game::{Change, Event, Handling, Seed, Stream};
use crate::geometry::{Rotation, Shape};
use crate::named::Named;
use crate::position::Lock;
use crate::rules::{
    Factor, Grade, Kind, KindId, Millis, Rules, SoftDrop, Spin, SpinRule, split_queue,
};

/// A value that has a stored type. Restoring checks all that the value's own type promises.
pub(super) trait Store: Sized {
    type Stored;

    fn store(&self) -> Self::Stored;
    fn restore(stored: Self::Stored) -> Result<Self>;
}

pub(super) fn invalid(message: impl Into<String>) -> Error {
    ErrorKind::Parse.because(message)
}

/// Converts both ways between an enum and the stored one of the same name.
macro_rules! same_variants {
    ($($type:ident { $($variant:ident $(($($field:ident),+))?),+ })+) => {$(
        impl From<$type> for v1::$type {
            fn from(value: $type) -> Self {
                match value { $($type::$variant $(($($field),+))? => Self::$variant $(($($field),+))?),+ }
            }
        }

        impl From<v1::$type> for $type {
            fn from(value: v1::$type) -> Self {
                match value { $(v1::$type::$variant $(($($field),+))? => Self::$variant $(($($field),+))?),+ }
            }
        }
    )+};
}

same_variants! {
    Action {
        Left, Right, SoftDrop, HardDrop, RotateCw, RotateCcw, Rotate180, Hold, DasLeft, DasRight,
        SonicDrop
    }
    Rotation { Spawn, Right, Reverse, Left }
    Spin { None, Mini, Full }
    Grade { Plain, Upgrade, Barred }
    Stream { SplitMix(state), ParkMiller(state), Alea(carry, state) }
}

pub(super) fn restore_seed(number: i128) -> Result<Seed> {
    Seed::new(number).ok_or_else(|| invalid(format!("the seed {number} has over 64 bits")))
}

pub(super) fn store_kinds(rules: &Rules, kinds: &[KindId]) -> String {
    kinds.iter().map(|&id| rules.definition(id).kind.as_str()).collect()
}

pub(super) fn restore_kinds(rules: &Rules, names: &str) -> Result<Vec<KindId>> {
    rules.queue_of(split_queue(names))
}

pub(super) fn store_board(board: &Board) -> v1::Board {
    let text = |row: &[Cell]| row.iter().map(|cell| cell.symbol(board.rules())).collect();
    let mut rows: Vec<String> = board.rows().map(text).collect();
    match board.grid().unknown_rows() as usize {
        0 if rows.is_empty() => rows.push(".".repeat(board.grid().width())),
        0 => {}
        unknown => rows.insert(unknown, v3::ABOVE_UNKNOWN_ROWS.into()),
    }
    if let solid @ 1.. = board.grid().solid_rows() as usize {
        rows.insert(solid, v3::ABOVE_SOLID_ROWS.into());
    }
    rows.reverse();
    rows.join("\n")
}

/// Reads exactly what [`store_board`] writes, so the reader of typed boards is free to change.
pub(super) fn restore_board(rules: &Arc<Rules>, text: &str) -> Result<Board> {
    let all = || (0..).map_while(|number| Cell::from_number(rules, number));
    let cell = |symbol| all().find(|cell| cell.symbol(rules) == symbol);
    let mut cells = Vec::new();
    let is_mark = |row: &str| [v3::ABOVE_UNKNOWN_ROWS, v3::ABOVE_SOLID_ROWS].contains(&row);
    for (y, row) in (0..).zip(text.rsplit('\n').filter(|row| !is_mark(row))) {
        let is_on_the_board = y < rules.options().height.get() && row.len() == rules.width();
        let read = is_on_the_board.then(|| row.chars().map(cell).collect::<Option<Vec<_>>>());
        let refuse = || invalid(format!("row {y} of its board, {}, does not fit", quoted(row)));
        cells.extend(read.flatten().ok_or_else(refuse)?);
    }
    let rows_under = |mark| {
        let place = text.rsplit('\n').position(|row| row == mark).unwrap_or(0);
        text.rsplit('\n').take(place).filter(|row| !is_mark(row)).count() as u32
    };
    Board::from_cells(rules.clone(), &cells)
        .with_solid_rows(rows_under(v3::ABOVE_SOLID_ROWS))?
        .with_unknown_rows(rows_under(v3::ABOVE_UNKNOWN_ROWS))
}

/// The caller checks that a restored piece is of its rules and fits their board.
impl Store for Piece {
    type Stored = v1::Piece;

    fn store(&self) -> v1::Piece {
        let Self { kind, spin, rotation, x, y } = *self;
        v1::Piece { kind: kind.0, spin: spin.into(), rotation: rotation.into(), x, y }
    }

    fn restore(v1::Piece { kind, spin, rotation, x, y }: v1::Piece) -> Result<Self> {
        Ok(Self { kind: KindId(kind), spin: spin.into(), rotation: rotation.into(), x, y })
    }
}

impl Store for DetachedPiece {
    type Stored = v1::DetachedPiece;

    fn store(&self) -> v1::DetachedPiece {
        let Self { kind, spin, rotation, x, y, shape } = *self;
        let cells = shape.cells().collect();
        v1::DetachedPiece(kind.to_string(), x, y, rotation.into(), spin.into(), cells)
    }

    fn restore(v1::DetachedPiece(kind, x, y, rotation, spin, cells): Self::Stored) -> Result<Self> {
        let is_near_a_board = [x, y].iter().all(|place| (-8..72).contains(place));
        let shape = Shape::from_cells(&cells).filter(|_| is_near_a_board);
        let shape = shape.ok_or_else(|| invalid("no piece has such cells"))?;
        let (kind, spin, rotation) = (Kind::from_name(&kind)?, spin.into(), rotation.into());
        Ok(Self { kind, spin, rotation, x, y, shape })
    }
}

impl<P: Store> Store for Lock<P> {
    type Stored = v1::Lock<P::Stored>;

    fn store(&self) -> Self::Stored {
        let Self { lines, score, attack, sent, combo, back_to_back, perfect_clear, .. } = *self;
        let (piece, bonuses) = (self.piece.store(), self.bonuses);
        v1::Lock { piece, lines, score, attack, sent, combo, back_to_back, perfect_clear, bonuses }
    }

    fn restore(stored: Self::Stored) -> Result<Self> {
        let v1::Lock { lines, score, attack, sent, combo, back_to_back, perfect_clear, .. } =
            stored;
        let (piece, bonuses) = (P::restore(stored.piece)?, stored.bonuses);
        Ok(Self { piece, lines, score, attack, sent, combo, back_to_back, perfect_clear, bonuses })
    }
}

impl Store for Event<DetachedPiece> {
    type Stored = v3::Event;

    fn store(&self) -> v3::Event {
        let change = match &self.change {
            Change::Spawn(piece) => v1::Change::Spawn(piece.store()),
            Change::Move(piece) => v1::Change::Move(piece.store()),
            Change::Rotate(piece) => v1::Change::Rotate(piece.store()),
            Change::Hold(piece) => v1::Change::Hold(piece.store()),
            Change::Lock(lock) => v1::Change::Lock(lock.store()),
            Change::Garbage(rows) => v1::Change::Garbage(*rows),
            Change::Over => v1::Change::Over,
        };
        (v1::Event { time: self.time.to_string(), change }, self.is_finesse_fault)
    }

    fn restore((v1::Event { time, change }, is_finesse_fault): v3::Event) -> Result<Self> {
        let change = match change {
            v1::Change::Spawn(piece) => Change::Spawn(Store::restore(piece)?),
            v1::Change::Move(piece) => Change::Move(Store::restore(piece)?),
            v1::Change::Rotate(piece) => Change::Rotate(Store::restore(piece)?),
            v1::Change::Hold(piece) => Change::Hold(Store::restore(piece)?),
            v1::Change::Lock(lock) => Change::Lock(Store::restore(lock)?),
            v1::Change::Garbage(rows) => Change::Garbage(rows),
            v1::Change::Over => Change::Over,
        };
        Ok(Self { time: time.parse()?, change, is_finesse_fault })
    }
}

impl Store for Explanation<DetachedPiece> {
    type Stored = v1::Explanation;

    fn store(&self) -> v1::Explanation {
        let Self { kicks, tests, fitted, corners, filled_corners, blocked, spins } = self.clone();
        let fitted = fitted.map(|(index, piece)| (index, piece.store()));
        let spins =
            spins.into_iter().map(|(rule, spin)| (rule.name().into(), spin.into())).collect();
        v1::Explanation { kicks, tests, fitted, corners, filled_corners, blocked, spins }
    }

    fn restore(stored: v1::Explanation) -> Result<Self> {
        let v1::Explanation { kicks, tests, fitted, corners, filled_corners, blocked, spins } =
            stored;
        let fitted =
            fitted.map(|(index, piece)| Ok((index, Store::restore(piece)?))).transpose()?;
        let verdict =
            |(rule, spin): (String, v1::Spin)| Ok((SpinRule::from_name(&rule)?, spin.into()));
        let spins = spins.into_iter().map(verdict).collect::<Result<_>>()?;
        Ok(Self { kicks, tests, fitted, corners, filled_corners, blocked, spins })
    }
}

impl Store for Handling {
    type Stored = v3::Handling;

    fn store(&self) -> v3::Handling {
        let soft_drop = self.soft_drop.map(|speed| match speed {
            SoftDrop::Factor(factor) => v1::SoftDrop::Factor(factor.get()),
            SoftDrop::Interval(millis) => v1::SoftDrop::Interval(millis.get()),
        });
        let [das, arr, das_cut] =
            [self.das, self.arr, self.das_cut].map(|time| time.map(Millis::get));
        let Self { das_cancel, drop_first, safe_lock, .. } = *self;
        v3::Handling { das, arr, soft_drop, das_cut, das_cancel, drop_first, safe_lock }
    }

    fn restore(stored: v3::Handling) -> Result<Self> {
        let v3::Handling { das, arr, soft_drop, das_cut, das_cancel, drop_first, safe_lock } =
            stored;
        let soft_drop = soft_drop.map(|speed| match speed {
            v1::SoftDrop::Factor(factor) => Factor::new(factor).map(SoftDrop::Factor),
            v1::SoftDrop::Interval(millis) => Millis::new(millis).map(SoftDrop::Interval),
        });
        let [das, arr, das_cut] = [das, arr, das_cut].map(|time| time.map(Millis::new).transpose());
        let (das, arr, das_cut, soft_drop) = (das?, arr?, das_cut?, soft_drop.transpose()?);
        Ok(Self { das, arr, soft_drop, das_cut, das_cancel, drop_first, safe_lock })
    }
}

pub(super) fn store_page(page: &Page) -> v1::Page {
    let (Flags { lock, rise, mirror, colour }, rules) = (page.flags, page.board.rules());
    v1::Page {
        board: store_board(&page.board),
        piece: page.piece.as_ref().map(Store::store),
        comment: page.comment.to_string(),
        garbage_row: store_board(page.garbage_row.as_deref().unwrap_or(&Board::new(rules.clone()))),
        flags: v1::Flags { lock, rise, mirror, colour },
    }
}

pub(super) fn restore_page(rules: &Arc<Rules>, stored: v1::Page) -> Result<Page> {
    let v1::Flags { lock, rise, mirror, colour } = stored.flags;
    let page = Page {
        comment: stored.comment.as_str().into(),
        flags: Flags { lock, rise, mirror, colour },
        ..Page::new(restore_board(rules, &stored.board)?.into())
    };
    page.with_piece(stored.piece.map(Store::restore).transpose()?)?
        .with_garbage_row(restore_board(rules, &stored.garbage_row)?)
}
