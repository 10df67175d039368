//! Text as people paste it from chats and editors.

use std::borrow::Cow;
use std::fmt::Display;

use crate::error::{Error, ErrorKind, Result, quoted};

/// The most bytes of any text that is read, apart from a replay.
pub const MAX_TEXT: usize = 16 << 20;

/// The most pieces in a queue.
pub const MAX_QUEUE: usize = 1_000_000;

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

/// Languages that are named after a code fence, and that would pass for cells or pieces.
const LANGUAGES: [&str; 3] = ["txt", "js", "ts"];

/// Refuses a text of more than `most` bytes.
pub fn check_length(bytes: usize, most: usize) -> Result<()> {
    if bytes <= most {
        return Ok(());
    }
    let message = format!("the text is longer than the limit of {} MiB", most >> 20);
    Err(ErrorKind::Parse.because(message))
}

/// `text` without a byte-order mark. Refused if it is too long.
pub(super) fn clean(text: &str) -> Result<&str> {
    check_length(text.len(), MAX_TEXT)?;
    Ok(text.trim_start_matches('\u{feff}'))
}

/// `text` as it was typed, before an editor, an East Asian keyboard or a chat app changed it.
pub(super) fn as_typed(text: &str) -> Result<Cow<'_, str>> {
    let mut text = Cow::from(clean(text)?);
    if !text.is_ascii() {
        let plain = |c: char| match c {
            '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
            '\u{a0}' | '\u{3000}' => ' ',
            '‘' | '’' => '\'',
            '“' | '”' => '"',
            _ => c,
        };
        text = text.replace('…', "...").chars().map(plain).collect();
    }
    if text.contains("_square:") {
        for (name, square) in SQUARE_NAMES {
            let short = text.replace(&format!(":{name}_square:"), square);
            text = short.replace(&format!(":large_{name}_square:"), square).into();
        }
    }
    Ok(text)
}

/// Whether `c` shows nothing: white space, or one of the marks that sites and chat apps slip in.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}'
        )
}

/// The lines of `text`, whatever ends them.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}

/// The number, from 1, of the line of `text` that has the byte at `offset`.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    lines(&text[..offset]).count()
}

/// Says what is wrong with the line numbered `line`.
pub(super) fn at_line(line: usize, message: impl Display) -> Error {
    ErrorKind::Parse.because(format!("line {line}: {message}"))
}

/// The lines of `text` that are not blank, each with its number and without what frames it in a
/// chat. If there is a code fence, they are those inside it, and none outside it may be `is_data`.
pub(super) fn pasted_lines(
    text: &str,
    is_data: impl Fn(&str) -> bool,
) -> Result<impl Iterator<Item = (usize, &str)> + Clone> {
    let mark = if text.contains("```") { "```" } else { "~~~" };
    let is_mark = |c: char| mark.starts_with(c);
    // A longer run of marks is one fence.
    let mut fences = text.match_indices(mark).map(|(offset, _)| offset);
    let mut next = || fences.find(|&offset| !text[..offset].ends_with(is_mark));
    let bare_lines = move |start: usize, end: usize| {
        let bare = lines(&text[start..end]).map(move |line| {
            let is_frame = |c: char| is_blank(c) || is_mark(c) || c == '`';
            line.trim_start_matches(|c| is_frame(c) || c == '>').trim_end_matches(is_frame)
        });
        (line_at(text, start)..).zip(bare).filter(|(_, line)| !line.is_empty())
    };
    let (open, close) = match (next(), next(), next()) {
        (_, _, Some(third)) => {
            let message = "a second block of code begins; give only one";
            return Err(at_line(line_at(text, third), message));
        }
        (Some(open), Some(close), _) => (open, close),
        _ => return Ok(bare_lines(0, text.len())),
    };
    let mut outside = bare_lines(0, open).chain(bare_lines(close, text.len()));
    if let Some((number, line)) = outside.find(|(_, line)| is_data(line)) {
        let advice = "move it inside, or leave it out";
        return Err(at_line(
            number,
            format!("{} is outside the block of code; {advice}", quoted(line)),
        ));
    }
    let first = lines(&text[open..]).next().unwrap_or_default();
    let has_language = LANGUAGES.contains(&first.trim_start_matches(is_mark).trim_end());
    Ok(bare_lines(if has_language { open + first.len() } else { open }, close))
}
