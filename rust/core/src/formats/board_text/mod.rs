//! Boards as text: written in one form, and read in all those that people type.

mod alphabet;
mod frames;
mod markup;
mod plain;

use std::fmt::{self, Write};
use std::sync::Arc;

use alphabet::{Alphabet, BLACK, BLUE, WHITE, is_empty};

use super::fumen::Page;
use super::text::{as_typed, at_line, lines, pasted_lines};
use crate::board::{Board, Cell};
use crate::error::{ErrorKind, Result, counted};
use crate::rules::Rules;

/// The most lines that are not empty, each of which takes some work to tell from a row.
const MAX_LINES: usize = 100_000;

/// One character for each cell of a row, and the number of the line that it was on.
struct Row {
    line: usize,
    symbols: Vec<char>,
}

/// The rows and the comment that a text holds. The rows have not been checked.
#[derive(Default)]
struct Typed {
    /// The rows, top first.
    rows: Vec<Row>,
    /// What else it says, as a fumen's comment would say it.
    comment: String,
    may_have_title: bool,
}

impl Typed {
    fn read(text: &str, alphabet: Alphabet<'_>) -> Result<Self> {
        let parts = lines(text).flat_map(|line| line.split('/'));
        if parts.filter(|part| !part.is_empty()).nth(MAX_LINES).is_some() {
            return Err(
                ErrorKind::Parse.because(format!("a board's text has at most {MAX_LINES} lines"))
            );
        }
        if let Some(diagram) = markup::read_wiki(text, alphabet)? {
            return Ok(diagram);
        }
        let mut lines = pasted_lines(text, |line| alphabet.has_row(line))?
            .skip_while(|(_, line)| alphabet.is_prose(line));
        if let (Some((number, line)), None) = (lines.next(), lines.next())
            && let Some(map) = markup::read_map(number, line, alphabet)?
        {
            return Ok(map);
        }
        plain::read(text, alphabet)
    }

    fn check(&self, alphabet: Alphabet<'_>) -> Result<()> {
        let (width, height) = (alphabet.width, alphabet.height());
        for (Row { line, symbols }, number) in self.rows.iter().zip(1..) {
            let is_first = number == 1 && self.may_have_title;
            let hint = if is_first { "; if it is a title, end it with a colon" } else { "" };
            let unknown = symbols.iter().zip(1..).find(|(c, _)| alphabet.cell(**c).is_none());
            let message = if symbols.len() != width {
                let length = counted(symbols.len(), "cell");
                format!("row {number} has {length}, but the rules' width is {width}{hint}")
            } else if let Some((symbol, column)) = unknown {
                let valid: String = alphabet.rules.kinds().map(|(_, kind)| kind.symbol).collect();
                format!(
                    "row {number}, column {column}: unknown cell {symbol:?}; \
                     write . for empty, X for garbage, or one of {valid}{hint}"
                )
            } else if number > height {
                format!("row {number} is one too many: the rules' height is {height}")
            } else {
                continue;
            };
            return Err(at_line(*line, message));
        }
        Ok(())
    }

    /// The cells, bottom row first.
    fn cells(&self, alphabet: Alphabet<'_>) -> Result<Vec<Cell>> {
        self.check(alphabet)?;
        let symbols: Vec<char> =
            self.rows.iter().rev().flat_map(|row| row.symbols.clone()).collect();
        if symbols.contains(&BLACK) && self.rows[0].symbols.iter().all(|&c| c == WHITE) {
            let advice = format!("use {BLACK} for empty cells, or only {WHITE}");
            let message = format!("either {BLACK} or {WHITE} could be empty; {advice}");
            return Err(at_line(self.rows[0].line, message));
        }
        let is_white_filled = symbols.iter().any(|&c| is_empty(c));
        let cell = |(index, &symbol): (usize, &char)| {
            let by_its_neighbours = match symbol {
                WHITE if is_white_filled => Some(Cell::GARBAGE),
                BLUE if is_in_a_bar(&symbols, alphabet.width, index) => {
                    alphabet.rules.kind_named("I").ok().map(Cell::mino)
                }
                _ => None,
            };
            by_its_neighbours.or(alphabet.cell(symbol)).expect("the rows were checked")
        };
        Ok(symbols.iter().enumerate().map(cell).collect())
    }
}

/// Whether the blue square at `index` is one of four in a line, and so an I rather than a J.
fn is_in_a_bar(symbols: &[char], width: usize, index: usize) -> bool {
    let (x, y) = (index % width, index / width);
    let is_bar =
        |start: usize, step: usize| (0..4).all(|n| symbols.get(start + n * step) == Some(&BLUE));
    (0..4).any(|back| {
        (back <= x && x - back + 4 <= width && is_bar(index - back, 1))
            || (back <= y && is_bar(index - back * width, width))
    })
}

fn read(text: &str, rules: Arc<Rules>) -> Result<(Board, String)> {
    let alphabet = Alphabet { rules: &rules, width: rules.width() };
    let typed = Typed::read(&as_typed(text)?, alphabet)?;
    let cells = typed.cells(alphabet)?;
    Ok((Board::from_cells(rules, &cells), typed.comment))
}

impl Board {
    /// Reads rows, top first, each on its own line or after a `/`, as they are typed in chats and
    /// wikis. The error names the line, and the row counted from the top.
    pub fn from_text(text: &str, rules: Arc<Rules>) -> Result<Self> {
        read(text, rules).map(|(board, _)| board)
    }
}

impl Page {
    /// [`Board::from_text`], with the rest of the text as a comment: the number of rows to clear
    /// in a file of solution-finder's, or the pieces of a TETR.IO map as a quiz.
    pub fn from_text(text: &str, rules: Arc<Rules>) -> Result<Self> {
        let (board, comment) = read(text, rules)?;
        Ok(Self { comment: comment.as_str().into(), ..Self::new(board.into()) })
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
                f.write_char(cell.symbol(self.rules()))?;
            }
        }
        Ok(())
    }
}
