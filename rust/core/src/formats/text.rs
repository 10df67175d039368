//! Boards and queues as text, and text as editors save it.

use std::fmt::{self, Write};
use std::sync::Arc;

use crate::board::{Board, Cell};
use crate::error::{ErrorKind, Result};
use crate::rules::{KindId, Rules, split_queue};

/// The most bytes of any text or file that is read.
pub const MAX_TEXT: usize = 16 << 20;

/// The most pieces in a queue.
pub const MAX_QUEUE: usize = 1_000_000;

pub(super) fn check_length(bytes: usize) -> Result<()> {
    match bytes {
        0..=MAX_TEXT => Ok(()),
        _ => Err(ErrorKind::Parse.because("the text is longer than the limit of 16 MiB")),
    }
}

/// `text` without a byte-order mark. Refused if it is too long.
pub(super) fn clean(text: &str) -> Result<&str> {
    check_length(text.len())?;
    Ok(text.trim_start_matches('\u{feff}'))
}

/// The text of a file in UTF-8, or in UTF-16 of either byte order. Bytes that are neither, as in a
/// comment saved in a Windows code page, become U+FFFD, which no name or number can contain.
/// A blank file is refused: it is what a failed save leaves.
pub fn decode(bytes: &[u8]) -> Result<String> {
    check_length(bytes.len())?;
    let text = decode_any(bytes);
    match text.trim_start_matches('\u{feff}').trim() {
        "" => Err(ErrorKind::Parse.because("the file is empty")),
        _ => Ok(text),
    }
}

fn decode_any(bytes: &[u8]) -> String {
    let unit: fn([u8; 2]) -> u16 = match bytes {
        [0xff, 0xfe, ..] | [1..=0xff, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=0xff, ..] => u16::from_be_bytes,
        _ => return String::from_utf8_lossy(bytes).into_owned(),
    };
    let (pairs, odd) = bytes.as_chunks();
    let cut = odd.iter().map(|_| 0xfffd);
    String::from_utf16_lossy(&pairs.iter().copied().map(unit).chain(cut).collect::<Vec<_>>())
}

impl Rules {
    /// Reads a queue such as `"TIL3O"`. The error names the piece at fault.
    pub fn parse_queue(&self, text: &str) -> Result<Vec<KindId>> {
        self.queue_of(split_queue(clean(text)?)).map_err(|error| error.recast(ErrorKind::Parse))
    }

    /// The kinds called `names`, of which there may be [`MAX_QUEUE`].
    pub fn queue_of(
        &self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Vec<KindId>> {
        let kind = |(name, number): (_, usize)| match number {
            ..=MAX_QUEUE => self
                .kind_named(AsRef::as_ref(&name))
                .map_err(|error| error.at(format_args!("piece {number} of the queue"))),
            _ => Err(ErrorKind::Value.because(format!("a queue has at most {MAX_QUEUE} pieces"))),
        };
        names.into_iter().zip(1..).map(kind).collect()
    }
}

impl Board {
    /// Reads rows, top first, each on its own line or after a `/`. Blank lines and the space
    /// around a row are ignored. The error names the row, counted from the top.
    pub fn from_text(text: &str, rules: Arc<Rules>) -> Result<Self> {
        let mut board = Self::new(rules);
        let (width, height) = (board.grid().width(), board.grid().height());
        let refuse = |message: String| ErrorKind::Parse.because(message);
        let rows =
            clean(text)?.split(['\n', '\r', '/']).map(str::trim).filter(|row| !row.is_empty());
        let count = rows.clone().count();
        if count > height {
            let first = height + 1;
            return Err(refuse(format!(
                "row {first} is one too many: the text has {count} rows, but the rules' height is {height}"
            )));
        }
        for (row, number) in rows.zip(1..) {
            let length = row.chars().count();
            if length != width {
                return Err(refuse(format!(
                    "row {number} has {length} cells, but the rules' width is {width}"
                )));
            }
            for (symbol, x) in row.chars().zip(0..) {
                let cell = board.cell_with_symbol(symbol).ok_or_else(|| {
                    let valid: String =
                        board.rules().kinds().map(|(_, kind)| kind.symbol).collect();
                    refuse(format!(
                        "row {number}, column {}: unknown cell {symbol:?}; \
                         write . for empty, X for garbage, or one of {valid}",
                        x + 1
                    ))
                })?;
                board.set(x, (count - number) as i64, cell)?;
            }
        }
        Ok(board)
    }

    fn cell_with_symbol(&self, symbol: char) -> Option<Cell> {
        match symbol.to_ascii_uppercase() {
            '.' => Some(Cell::Empty),
            'X' => Some(Cell::Garbage),
            symbol => self
                .rules()
                .kinds()
                .find(|(_, kind)| kind.symbol == symbol)
                .map(|(id, _)| Cell::Mino(id)),
        }
    }
}

/// The rows up to the highest filled cell, top first; one empty row for an empty board.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.grid().stack_height() == 0 {
            return f.write_str(&".".repeat(self.grid().width()));
        }
        for (index, row) in self.rows().rev().enumerate() {
            if index > 0 {
                f.write_char('\n')?;
            }
            for &cell in row {
                f.write_char(match cell {
                    Cell::Empty => '.',
                    Cell::Garbage => 'X',
                    Cell::Mino(id) => self.rules().definition(id).symbol,
                })?;
            }
        }
        Ok(())
    }
}
