//! The lines that people draw around and between rows: floors, ceilings and the rules of tables.

use super::alphabet::{Alphabet, is_empty, is_wall};
use crate::error::Result;
use crate::formats::text::{at_line, is_blank};

pub(super) const STROKES: &str = "-_=‾¯─━═—–";
const CORNERS: &str = "+'└┘┌┐╚╝╔╗╰╯╭╮┗┛┏┓├┤";
const JUNCTIONS: &str = "+┴┬┼";

/// The text of what may be a row, and the number of its line.
pub(super) type Line<'a> = (usize, &'a str);

/// The character that `text` is drawn with, if it could be a drawn line such as a floor.
pub(super) fn stroke(text: &str, alphabet: Alphabet<'_>) -> Option<char> {
    // A frame is wider than a row, in which a star would be a cell.
    let is_wide = text.chars().count() > alphabet.width;
    let is_corner = |c: char| is_wall(c) || CORNERS.contains(c) || (c == '*' && is_wide);
    let framed = text.strip_prefix(is_corner).and_then(|rest| rest.strip_suffix(is_corner));
    // The slash that ends a floor such as `\____/` has been taken for the end of a row.
    let inside = framed.or(text.strip_prefix('\\').filter(|_| is_wide)).unwrap_or(text);
    let is_ruled = is_ruled(text, alphabet);
    // Markdown marks how a column is aligned with colons.
    let is_joint = |c: char| is_wall(c) || (is_ruled && (JUNCTIONS.contains(c) || c == ':'));
    let mut strokes = inside.chars().filter(|&c| !(is_blank(c) || is_joint(c)));
    let first = strokes.next().filter(|&c| STROKES.contains(c))?;
    strokes.all(|c| c == first).then_some(first)
}

/// Whether `text` has a wall or a junction between every two columns, as a table's rule does.
fn is_ruled(text: &str, alphabet: Alphabet<'_>) -> bool {
    let columns = text.split(|c| is_wall(c) || JUNCTIONS.contains(c));
    columns.filter(|column| !column.is_empty()).count() == alphabet.width
}

/// `lines` without a floor and the rules of a table, which are `drawn`. Any of those that could be
/// an empty row is refused.
pub(super) fn without_rulers<'a>(
    lines: &[Line<'a>],
    alphabet: Alphabet<'_>,
    drawn: impl Fn(&str) -> Option<char>,
) -> Result<Vec<Line<'a>>> {
    let plain_rows = || lines.iter().map(|line| line.1).filter(|text| drawn(text).is_none());
    let mut rows = Vec::new();
    for (index, &(line, text)) in lines.iter().enumerate() {
        let Some(stroke) = drawn(text) else {
            rows.push((line, text));
            continue;
        };
        let is_ruled = is_ruled(text, alphabet);
        let is_like_a_row = alphabet.is_row(text)
            && is_empty(stroke)
            && plain_rows().any(|row| row.contains(stroke))
            && plain_rows().all(|row| row.starts_with(is_wall) == text.starts_with(is_wall));
        let doubt = match (index + 1 == lines.len(), is_like_a_row) {
            (true, true) => "the floor",
            // Markdown has its rule under the first row.
            (false, true) if is_ruled && index == 1 && stroke == '-' => "a table's rule",
            (false, true) => {
                rows.push((line, text));
                continue;
            }
            (false, false) if !is_ruled => "a divider",
            (_, false) => continue,
        };
        let advice = "leave it out, or write an empty row with dots";
        return Err(at_line(line, format!("this could be {doubt} or an empty row; {advice}")));
    }
    Ok(rows)
}
