//! Rows on lines of their own, with whatever is drawn or written around them.

use super::alphabet::{Alphabet, has_emoji_name, is_empty};
use super::frames::{Line, STROKES, stroke, without_rulers};
use super::{Row, Typed};
use crate::error::Result;
use crate::formats::fumen;
use crate::formats::text::{at_line, is_blank, pasted_lines};

/// Reads `text`, or enough of it to show that it has more rows than the board.
pub(super) fn read(text: &str, alphabet: Alphabet<'_>) -> Result<Typed> {
    let all = pasted_lines(text, |line| alphabet.has_row(line))?;
    let uses_hash = all.clone().any(|(_, text)| text.contains('#') && alphabet.is_row(text));
    let has_number = all.clone().any(|(_, text)| text.split('#').next().and_then(number).is_some());
    let drops_rows = has_number && !uses_hash;
    let all = all
        .map(|(line, text)| (line, without_comment(text, alphabet, drops_rows)))
        .filter(|(_, text)| !text.is_empty())
        .flat_map(|(line, text)| {
            let count = if is_label(text, alphabet) { 1 } else { usize::MAX };
            let parts = text.splitn(count, '/').map(str::trim);
            parts.filter(|text| !text.is_empty()).map(move |text| (line, text))
        });
    let is_title = |&(_, text): &Line<'_>| {
        is_label(text, alphabet) || alphabet.is_prose(text) || is_column_numbers(text, alphabet)
    };
    // A short line of empty cells may be what is left of a row, unless rows write those otherwise.
    let uses = |mark| all.clone().any(|(_, text)| text.contains(mark) && alphabet.is_row(text));
    let has_rows = all.clone().any(|(_, text)| alphabet.is_row(text));
    let doubtful: Vec<_> =
        STROKES.chars().filter(|&c| is_empty(c) && (!has_rows || uses(c))).collect();
    let drawn = |text: &str| {
        let is_short = alphabet.symbols(text).len() < alphabet.width;
        stroke(text, alphabet).filter(|stroke| !(is_short && doubtful.contains(stroke)))
    };
    let mut rest = all.clone().skip_while(is_title).peekable();
    let next = rest.clone().nth(1).map(|(_, text)| text);
    let lines = rest.peek().and_then(|(_, text)| lines_to_clear(text, next));
    let mut rows: Vec<_> = rest
        .skip(lines.is_some().into())
        .skip_while(|line| is_title(line) || drawn(line.1).is_some())
        .take(2 * alphabet.height() + 4)
        .collect();
    if rows.is_empty() && lines.is_none() && !has_rows {
        // Words with no board under them are a mistake, and an empty frame is not.
        let words = pasted_lines(text, |_| false)?.filter(|line| drawn(line.1).is_none());
        rows.extend(words.last());
    }
    let rows = without_rulers(&rows, alphabet, drawn)?.into_iter().map(|(line, text)| {
        // In solution-finder's files, a space within a row is an empty cell.
        let has_blank_cells = lines.is_some() && text.chars().count() == alphabet.width;
        let text = if has_blank_cells { &text.replace(' ', "_") } else { text };
        Row { line, symbols: alphabet.symbols(text) }
    });
    let rows: Vec<_> = rows.collect();
    if lines.is_some() {
        check_dots(text, &rows)?;
    }
    Ok(Typed { rows, comment: lines.unwrap_or_default().into(), may_have_title: true })
}

/// Whether `text` is a title by the colon at its end.
fn is_label(text: &str, alphabet: Alphabet<'_>) -> bool {
    let Some(label) = text.strip_suffix(':') else { return false };
    // The colon may follow a row, or stand in it for a cell.
    let is_row = alphabet.is_row(label) || alphabet.is_row(&text.replace(':', "."));
    let is_word = label.chars().all(|c| c.is_alphabetic() && c != 'X');
    !label.ends_with(':') && !has_emoji_name(text) && (is_word || !is_row)
}

/// `text` without a comment. A `#` may be garbage too, so what follows it must be understood.
/// Only a file of solution-finder's, in which it is never garbage, `drops_rows` that follow one.
fn without_comment<'a>(text: &'a str, alphabet: Alphabet<'_>, drops_rows: bool) -> &'a str {
    let Some((data, comment)) = text.split_once('#') else { return text };
    let is_set_off = data.is_empty() || data.ends_with(is_blank) || alphabet.is_row(data);
    let is_old_row = drops_rows && !comment.contains('#') && alphabet.is_row(comment);
    let is_remark =
        (drops_rows && comment.is_empty()) || alphabet.is_prose(text[data.len()..].trim());
    let is_comment = is_old_row || is_remark || fumen::is_in(comment);
    if is_set_off && is_comment && !alphabet.is_row(text) { data.trim_end() } else { text }
}

/// Whether `text` numbers the columns, from 0 or from 1.
fn is_column_numbers(text: &str, alphabet: Alphabet<'_>) -> bool {
    let digits: String = alphabet.symbols(text).into_iter().collect();
    let from = |first: usize| {
        (first..first + alphabet.width).map(|x| (x % 10).to_string()).collect::<String>()
    };
    (digits == from(0) || digits == from(1)) && !alphabet.is_row(text)
}

/// The digits of `text`, if it is a number that is too short to be a row.
fn number(text: &str) -> Option<&str> {
    let digits = text.trim_end_matches(|c| c == ',' || is_blank(c));
    (digits.len() <= 2 && digits.parse::<u8>().is_ok()).then_some(digits)
}

/// The number with which solution-finder's files begin, if `text` is one and the `next` line follows.
fn lines_to_clear<'a>(text: &'a str, next: Option<&str>) -> Option<&'a str> {
    // A spreadsheet drops the zeros with which a row of digits begins.
    let is_binary = |text: &str| text.chars().all(|c| "01, ".contains(c));
    number(text).filter(|digits| !(is_binary(digits) && next.is_some_and(is_binary)))
}

/// Refuses dots beside underscores in a file of solution-finder's, where a dot is a filled cell.
fn check_dots(text: &str, rows: &[Row]) -> Result<()> {
    let with = |symbol| rows.iter().find(|row| row.symbols.contains(&symbol));
    match with('.').filter(|_| with('_').is_some() && text.contains('.')) {
        Some(row) => Err(at_line(
            row.line,
            "a dot is empty here, but filled for solution-finder; write _ or X in its place",
        )),
        None => Ok(()),
    }
}
