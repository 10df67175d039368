//! A page in the engine's terms, and its way to and from a sheet.

use std::sync::Arc;

use super::comment::Comment;
use super::sheet::{Cells, GREY, HEIGHT, KINDS, Mino, Sheet, WIDTH};
use crate::board::{Board, Cell, DetachedPiece};
use crate::error::{ErrorKind, Result};
use crate::rules::{MAX_KINDS, Rules, Spin};

/// What a page does on the way to the next, and how it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Flags {
    /// Whether the piece locks and full rows clear. If not, `rise` and `mirror` do nothing.
    pub lock: bool,
    /// Whether the garbage row then rises into the board.
    pub rise: bool,
    /// Whether the board is then mirrored.
    pub mirror: bool,
    /// Whether editors use the Guideline's colours. A fumen stores only the first page's.
    pub colour: bool,
}

impl Default for Flags {
    fn default() -> Self {
        Self { lock: true, rise: false, mirror: false, colour: true }
    }
}

/// One page. It compares by all but its piece's spin, which no fumen holds.
#[derive(Clone, Debug)]
pub struct Page {
    /// The board, before the piece locks.
    pub board: Arc<Board>,
    /// A piece of the board's rules. It is on the board, and may cover filled cells.
    pub piece: Option<DetachedPiece>,
    /// The comment.
    pub comment: Comment,
    /// The row under the floor, as a board of one row; `None` if it is empty.
    pub garbage_row: Option<Arc<Board>>,
    /// The flags.
    pub flags: Flags,
}

impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        let plain =
            |page: &Self| page.piece.map(|piece| DetachedPiece { spin: Spin::None, ..piece });
        (plain(self), self.flags, &self.board, &self.garbage_row, &self.comment)
            == (plain(other), other.flags, &other.board, &other.garbage_row, &other.comment)
    }
}

impl Page {
    /// A page with nothing but `board`.
    pub fn new(board: Arc<Board>) -> Self {
        Self {
            board,
            piece: None,
            comment: Comment::default(),
            garbage_row: None,
            flags: Flags::default(),
        }
    }

    /// The same page with `piece`. Refused if an empty board of its rules could not hold that.
    pub fn with_piece(self, piece: Option<DetachedPiece>) -> Result<Self> {
        let rules = self.board.rules();
        let piece =
            piece.map(|piece| Board::new(rules.clone()).field().attach(&piece)).transpose()?;
        Ok(Self { piece: piece.map(|piece| piece.detach(rules)), ..self })
    }

    /// The same page with `row`, a board of its rules, as its garbage row. Refused if that is higher.
    pub fn with_garbage_row(self, row: Board) -> Result<Self> {
        match row.grid().stack_height() {
            rows @ 2.. => {
                Err(ErrorKind::Parse.because(format!("garbage_row must be one row, not {rows}")))
            }
            rows => Ok(Self { garbage_row: (rows == 1).then(|| row.into()), ..self }),
        }
    }

    /// The garbage row as board text.
    pub fn garbage_text(&self) -> String {
        let empty = || ".".repeat(self.board.grid().width());
        self.garbage_row.as_ref().map_or_else(empty, |row| row.to_string())
    }

    pub(super) fn sheet(&self) -> Result<Sheet> {
        let refuse = |message: String| ErrorKind::Invalid.because(message);
        let (width, rows) = (self.board.grid().width(), self.board.grid().stack_height() as usize);
        if width != WIDTH {
            return Err(refuse(format!(
                "a fumen is {WIDTH} columns wide, and this board is {width}"
            )));
        }
        if rows > HEIGHT {
            return Err(refuse(format!(
                "a fumen has {HEIGHT} rows, and this stack is {rows} high"
            )));
        }
        let mino = self.piece.map(|piece| match Mino::of(&piece) {
            Some(mino) if mino.is_on_the_field() => Ok(mino),
            Some(_) => {
                Err(refuse(format!("a fumen has {HEIGHT} rows, and the {piece} is above them")))
            }
            None => Err(refuse(format!(
                "a fumen's falling piece is one of the seven tetrominoes, not the {piece}; \
                 lock it into the board, where it becomes grey"
            ))),
        });
        let mut values = [GREY; MAX_KINDS];
        for (id, definition) in self.board.rules().kinds().take(KINDS.len()) {
            let name = definition.kind.as_str();
            values[id.index()] =
                (1..).zip(KINDS).find(|kind| kind.1 == name).map_or(GREY, |kind| kind.0);
        }
        let value = |cell: Cell| match cell.kind() {
            Some(id) => values[id.index()],
            None if cell == Cell::EMPTY => 0,
            None => GREY,
        };
        let mut cells = Cells::default();
        let garbage = self.garbage_row.iter().flat_map(|row| (0..).zip(row.rows()));
        for (y, row) in garbage.chain((1..).zip(self.board.rows())) {
            cells[y] = std::array::from_fn(|x| value(row[x]));
        }
        Ok(Sheet {
            cells,
            mino: mino.transpose()?,
            comment: self.comment.clone(),
            flags: self.flags,
        })
    }
}

/// Makes pages under one set of rules. Those that follow with the same cells share their board.
pub(super) struct Palette<'a> {
    rules: &'a Arc<Rules>,
    /// What each cell value stands for.
    cells: [Cell; GREY as usize + 1],
    last: Option<(Cells, Arc<Board>)>,
}

impl<'a> Palette<'a> {
    pub fn new(rules: &'a Arc<Rules>) -> Result<Self> {
        let width = rules.options().width.get();
        if width as usize != WIDTH {
            let message =
                format!("a fumen is {WIDTH} columns wide, and the rules' width is {width}");
            return Err(ErrorKind::Rules.because(message));
        }
        let mut cells = [Cell::GARBAGE; GREY as usize + 1];
        cells[0] = Cell::EMPTY;
        for (cell, name) in cells[1..].iter_mut().zip(KINDS) {
            *cell = rules.kind_named(name).map(Cell::mino)?;
        }
        Ok(Self { rules, cells, last: None })
    }

    pub fn page(&mut self, sheet: &Sheet) -> Result<Page> {
        let rules = self.rules;
        let refuse = |message: String| ErrorKind::Rules.because(message);
        let board = match &self.last {
            Some((cells, board)) if cells[1..] == sheet.cells[1..] => board.clone(),
            _ => {
                let rows = sheet.cells[1..]
                    .iter()
                    .rposition(|row| *row != [0; WIDTH])
                    .map_or(0, |y| y + 1);
                let height = rules.options().height.get();
                if rows > height as usize {
                    return Err(refuse(format!(
                        "the stack is {rows} high, and the rules' height is {height}"
                    )));
                }
                self.last.insert((sheet.cells, self.board(&sheet.cells[1..=rows]))).1.clone()
            }
        };
        let piece = sheet.mino.map(|Mino { piece, .. }| {
            let attached = piece.under(rules).filter(|_| {
                (piece.corner().1 + piece.shape.height) as usize <= board.grid().height()
            });
            let attached =
                attached.ok_or_else(|| refuse(format!("the rules cannot hold the {piece}")))?;
            let judged =
                board.field().fits(attached).then(|| board.field().judged(attached, None).piece);
            Ok(judged.unwrap_or(attached).detach(rules))
        });
        Ok(Page {
            piece: piece.transpose()?,
            board,
            comment: sheet.comment.clone(),
            garbage_row: (sheet.cells[0] != [0; WIDTH]).then(|| self.board(&sheet.cells[..1])),
            flags: sheet.flags,
        })
    }

    fn board(&self, rows: &[[u8; WIDTH]]) -> Arc<Board> {
        let cells = rows.as_flattened().iter().map(|&value| self.cells[usize::from(value)]);
        Board::from_cells(self.rules.clone(), &cells.collect::<Vec<_>>()).into()
    }
}
