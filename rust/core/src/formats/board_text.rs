//! Boards as text: written in one form, and read in all those that people type.

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::sync::Arc;

use super::text::{is_blank, pasted_lines};
use crate::board::{Board, Cell};
use crate::error::{Error, ErrorKind, Result};
use crate::rules::Rules;

const EMPTY: &str = "._-0·□⬛";
const GARBAGE: &str = "XG#1■█🟫";
const WALLS: &str = "|│┃║¦";
const FLOORS: &str = "-_=‾¯─━═—";
const CORNERS: &str = "+\\'*└┘┌┐╚╝╔╗╰╯╭╮┗┛┏┓┴┬";
const BLACK: char = '⬛';
const WHITE: char = '⬜';
const BLUE: char = '🟦';

/// The square emoji that stand for one kind each.
pub(super) const SQUARES: [(char, &str); 5] =
    [('🟥', "Z"), ('🟧', "L"), ('🟨', "O"), ('🟩', "S"), ('🟪', "T")];

/// What chat apps leave of the squares in copied text, as in `:red_square:`.
const SQUARE_NAMES: [(&str, &str); 9] = [
    ("red", "🟥"),
    ("orange", "🟧"),
    ("yellow", "🟨"),
    ("green", "🟩"),
    ("blue", "🟦"),
    ("purple", "🟪"),
    ("brown", "🟫"),
    ("black_large", "⬛"),
    ("white_large", "⬜"),
];

/// The text of what may be a row.
#[derive(Clone, Copy)]
struct Row<'a> {
    line: usize,
    text: &'a str,
}

impl Row<'_> {
    /// One character for each cell. Between walls that are `width` apart, a space is an empty cell.
    fn symbols(self, width: usize) -> impl Iterator<Item = char> + Clone {
        let is_wall = |c| WALLS.contains(c);
        let inside = self.text.strip_prefix(is_wall).and_then(|text| text.strip_suffix(is_wall));
        let spaces_count = inside.is_some_and(|text| {
            text.trim().is_empty() || text.chars().take(width + 1).count() == width
        });
        let is_cell = move |&c: &char| !(is_blank(c) || is_wall(c) || c == ',');
        let blanks = if inside.is_some_and(|text| text.trim().is_empty()) { width } else { 0 };
        let shown = self.text.chars().map(move |c| if c == ' ' && spaces_count { '.' } else { c });
        shown.filter(move |c| blanks == 0 && is_cell(c)).chain(std::iter::repeat_n('.', blanks))
    }

    /// The stroke of a floor or a ceiling, if it could be one.
    fn stroke(self) -> Option<char> {
        let mut strokes = self
            .text
            .chars()
            .filter(|&c| !(is_blank(c) || WALLS.contains(c) || CORNERS.contains(c)));
        let first = strokes.next().filter(|&c| FLOORS.contains(c))?;
        strokes.all(|c| c == first).then_some(first)
    }

    fn refuse(self, message: String) -> Error {
        ErrorKind::Parse.because(format!("line {}: {message}", self.line))
    }
}

struct Reader<'a> {
    rules: &'a Rules,
    width: usize,
    /// Whether a white square is filled, as it is beside any other way to write an empty cell.
    is_white_filled: bool,
}

impl Reader<'_> {
    fn cell(&self, symbol: char) -> Option<Cell> {
        let named = |name| self.rules.kind_named(name).ok().map(Cell::mino);
        match symbol.to_ascii_uppercase() {
            WHITE if self.is_white_filled => Some(Cell::GARBAGE),
            symbol if symbol == WHITE || EMPTY.contains(symbol) => Some(Cell::EMPTY),
            symbol if GARBAGE.contains(symbol) => Some(Cell::GARBAGE),
            BLUE => named("J"),
            symbol => match SQUARES.iter().find(|square| square.0 == symbol) {
                Some((_, name)) => named(name),
                None => {
                    let mut kinds = self.rules.kinds();
                    kinds.find(|(_, kind)| kind.symbol == symbol).map(|(id, _)| Cell::mino(id))
                }
            },
        }
    }

    fn is_row(&self, row: Row<'_>) -> bool {
        let symbols = row.symbols(self.width).take(self.width + 1);
        symbols.clone().count() == self.width && symbols.into_iter().all(|c| self.cell(c).is_some())
    }

    /// Whether a line above the board is words, and not a row with a slip in it.
    fn is_title(&self, row: Row<'_>) -> bool {
        if self.is_row(row) {
            return false;
        }
        let symbols: Vec<char> = row.symbols(self.width).take(1000).collect();
        let count = |test: &dyn Fn(char) -> bool| symbols.iter().filter(|&&c| test(c)).count();
        let unknown = count(&|c| self.cell(c).is_none());
        let marks = count(&|c| c == 'X' || (!c.is_ascii_alphabetic() && self.cell(c).is_some()));
        let has_words = row.text.contains(' ') && row.text.split(' ').any(|word| word.len() > 2);
        let is_near = symbols.len().abs_diff(self.width) <= 2 && !has_words;
        let repeats = symbols.windows(3).any(|run| run[0] == run[1] && run[1] == run[2]);
        let is_row_like = match unknown {
            0 => is_near || repeats || 2 * marks > symbols.len(),
            1 if is_near => true,
            _ => symbols.len() >= 6 && 2 * marks >= symbols.len(),
        };
        row.text.ends_with(':') || row.stroke().is_some() || symbols.is_empty() || !is_row_like
    }

    /// Whether the `last` line is a floor under the rows `above`.
    fn is_floor(&self, last: Row<'_>, above: &[Row<'_>]) -> Result<bool> {
        let Some(stroke) = last.stroke() else { return Ok(false) };
        let symbols = || above.iter().flat_map(|row| row.symbols(self.width));
        let is_empty = |c| self.cell(c) == Some(Cell::EMPTY);
        let has_walls = |row: &Row<'_>| row.text.starts_with(|c| WALLS.contains(c));
        let is_like_them = above.iter().all(|row| has_walls(row) == has_walls(&last));
        if self.is_row(last) && is_like_them && symbols().any(|c| c == stroke) {
            return symbols().all(is_empty).then_some(false).ok_or_else(|| {
                last.refuse(format!(
                    "this could be the floor or an empty row, since {stroke:?} is also an empty \
                     cell; leave out a floor, or write an empty row with dots"
                ))
            });
        }
        Ok(true)
    }

    fn check(&self, row: Row<'_>, number: usize) -> Result<()> {
        let (symbols, width) = (row.symbols(self.width), self.width);
        let hint = if number == 1 { "; if it is a title, end it with a colon" } else { "" };
        let length = symbols.clone().count();
        if length != width {
            return Err(row.refuse(format!(
                "row {number} has {length} cells, but the rules' width is {width}{hint}"
            )));
        }
        let Some((symbol, column)) = symbols.zip(1..).find(|(c, _)| self.cell(*c).is_none()) else {
            return Ok(());
        };
        let valid: String = self.rules.kinds().map(|(_, kind)| kind.symbol).collect();
        Err(row.refuse(format!(
            "row {number}, column {column}: unknown cell {symbol:?}; \
             write . for empty, X for garbage, or one of {valid}{hint}"
        )))
    }

    /// The rows of `lines`, top first, without a title or a floor.
    fn rows<'t>(
        &self,
        lines: impl Iterator<Item = (usize, &'t str)> + Clone,
    ) -> Result<Vec<Row<'t>>> {
        let height = self.rules.options().height.get() as usize;
        let all = lines.flat_map(|(line, text)| {
            let parts = text.splitn(if text.ends_with(':') { 1 } else { usize::MAX }, '/');
            parts.map(str::trim).filter(|text| !text.is_empty()).map(move |text| Row { line, text })
        });
        let mut rows: Vec<_> =
            all.clone().skip_while(|&row| self.is_title(row)).take(height + 2).collect();
        if rows.is_empty() {
            // Words with no board under them are a mistake, and an empty frame is not.
            rows.extend(all.filter(|row| row.stroke().is_none()).last());
        }
        if let Some((&last, above)) = rows.split_last()
            && self.is_floor(last, above)?
        {
            rows.pop();
        }
        for (&row, number) in rows.iter().zip(1..) {
            self.check(row, number)?;
            if number > height {
                let message =
                    format!("row {number} is one too many: the rules' height is {height}");
                return Err(row.refuse(message));
            }
        }
        Ok(rows)
    }
}

/// `text` with the squares in place of their names.
pub(super) fn with_squares(text: &str) -> Cow<'_, str> {
    if !text.contains("_square:") {
        return text.into();
    }
    let replace = |text: String, (name, square): &(&str, &str)| {
        text.replace(&format!(":{name}_square:"), square)
            .replace(&format!(":large_{name}_square:"), square)
    };
    SQUARE_NAMES.iter().fold(text.into(), replace).into()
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

impl Board {
    /// Reads rows, top first, each on its own line or after a `/`, as they are typed in chats and
    /// wikis. The error names the line, and the row counted from the top.
    pub fn from_text(text: &str, rules: Arc<Rules>) -> Result<Self> {
        super::text::check_length(text.len())?;
        let (text, width) = (with_squares(text), rules.options().width.get() as usize);
        let mut reader = Reader { rules: &rules, width, is_white_filled: false };
        let rows = reader.rows(pasted_lines(&text)?)?;
        let symbols: Vec<char> = rows.iter().rev().flat_map(|row| row.symbols(width)).collect();
        reader.is_white_filled = symbols.iter().any(|&c| EMPTY.contains(c));
        if symbols.contains(&BLACK) && rows[0].symbols(width).all(|c| c == WHITE) {
            return Err(rows[0].refuse(format!(
                "either {BLACK} or {WHITE} could be empty; use {BLACK} for empty cells, or only {WHITE}"
            )));
        }
        let cell = |(index, &symbol): (usize, &char)| {
            let is_bar = symbol == BLUE && is_in_a_bar(&symbols, width, index);
            let bar = is_bar.then(|| rules.kind_named("I").ok()).flatten().map(Cell::mino);
            bar.or(reader.cell(symbol)).expect("the rows were checked")
        };
        let cells: Vec<_> = symbols.iter().enumerate().map(cell).collect();
        Ok(Self::from_cells(rules, &cells))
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
