//! The characters that people write for cells, and how a row of them differs from prose.

use crate::board::Cell;
use crate::formats::text::{SQUARES, is_blank};
use crate::rules::Rules;

const EMPTY: &str = "._-0·・･□⬛";
const GARBAGE: &str = "XG#1■█🟫";
const WALLS: &str = "|│┃║¦";
pub(super) const BLACK: char = '⬛';
pub(super) const WHITE: char = '⬜';
pub(super) const BLUE: char = '🟦';

pub(super) fn is_wall(c: char) -> bool {
    WALLS.contains(c)
}

/// What stands before the first wall of `line`, between that and the last, and after the last.
fn around_walls(line: &str) -> Option<[&str; 3]> {
    let (before, rest) = line.split_once(is_wall)?;
    rest.rsplit_once(is_wall).map(|(inside, after)| [before, inside, after])
}

/// Whether `symbol` always stands for an empty cell.
pub(super) fn is_empty(symbol: char) -> bool {
    EMPTY.contains(symbol)
}

/// How the rows of a board under some rules may be written.
#[derive(Clone, Copy)]
pub(super) struct Alphabet<'a> {
    pub rules: &'a Rules,
    pub width: usize,
}

impl Alphabet<'_> {
    pub fn height(self) -> usize {
        self.rules.options().height.get() as usize
    }

    /// What `symbol` stands for. The other cells decide about the white and the blue square.
    pub fn cell(self, symbol: char) -> Option<Cell> {
        let named = |name| self.rules.kind_named(name).ok().map(Cell::mino);
        match symbol.to_ascii_uppercase() {
            symbol if symbol == WHITE || is_empty(symbol) => Some(Cell::EMPTY),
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

    /// One character for each cell of `line`. A blank is an empty cell only where walls show its place.
    pub fn symbols(self, line: &str) -> Vec<char> {
        let is_symbol = |&c: &char| !(is_blank(c) || is_wall(c) || c == ',');
        let Some([before, inside, after]) = around_walls(line) else {
            return line.chars().filter(is_symbol).collect();
        };
        let is_walled = before.is_empty() && after.is_empty();
        let inside: Vec<char> = if inside.split(is_wall).count() == self.width {
            let cell = |text| if str::trim(text).is_empty() { "." } else { text };
            inside.split(is_wall).map(cell).flat_map(str::chars).filter(is_symbol).collect()
        } else if is_walled && inside.trim().is_empty() {
            vec!['.'; self.width]
        } else if inside.chars().count() == self.width {
            inside.replace(' ', ".").chars().filter(is_symbol).collect()
        } else {
            inside.chars().filter(is_symbol).collect()
        };
        before.chars().chain(inside).chain(after.chars()).filter(is_symbol).collect()
    }

    pub fn is_row(self, line: &str) -> bool {
        let symbols = self.symbols(line);
        symbols.len() == self.width && symbols.iter().all(|&c| self.cell(c).is_some())
    }

    /// Whether `line` is a row, or has one among its words.
    pub fn has_row(self, line: &str) -> bool {
        let mut runs = line.split(|c| self.cell(c).is_none());
        let walled = around_walls(line)
            .map(|[before, _, after]| &line[before.len()..line.len() - after.len()]);
        self.is_row(line)
            || walled.is_some_and(|row| self.is_row(row))
            || runs.any(|run| run.chars().count() >= self.width)
    }

    /// Whether `line` is plain prose, which is all that may be skipped. Prose has many different
    /// letters that are no cells. A row, whatever has been done to it, has X's and repeats instead.
    pub fn is_prose(self, line: &str) -> bool {
        // Markdown's marks for a heading and for bold type are not part of what is said.
        let heading = line.trim_start_matches('#').strip_prefix(' ');
        let symbols = self.symbols(heading.unwrap_or(line).trim_matches(['*', '=']));
        let is_foreign = |c: &&char| c.is_alphabetic() && self.cell(**c).is_none();
        let letters: rustc_hash::FxHashSet<_> = symbols.iter().filter(is_foreign).collect();
        let is_row_sign =
            |&(index, &c): &(usize, &char)| c == 'X' || symbols[..index].ends_with(&[c]);
        let row_signs = symbols.iter().enumerate().filter(is_row_sign).count();
        // Set-ups are named after three pieces, as LST is.
        let is_name = line.len() == 3 && line.chars().all(|c| c.is_ascii_alphabetic());
        letters.len() + usize::from(is_name) > row_signs
            && !has_emoji_name(line)
            && !self.has_row(line)
    }
}

/// Whether `line` has something like `:black_circle:`, which was a picture before it was copied.
pub(super) fn has_emoji_name(line: &str) -> bool {
    let between_colons = line.split_once(':').and_then(|(_, rest)| rest.rsplit_once(':'));
    let is_name = |text: &str| text.contains(char::is_alphabetic) && !text.contains([' ', '/']);
    between_colons.is_some_and(|(names, _)| names.split(':').any(is_name))
}
