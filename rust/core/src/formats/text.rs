//! Text as editors save it and as people paste it.

use crate::error::{ErrorKind, Result};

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

/// Whether `c` shows nothing: white space, or one of the marks that sites and chat apps slip in.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}'
        )
}

/// The lines of `text`, whatever ends them.
fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}

/// The lines of `text` that are not blank, each with its number and without what frames it in a
/// chat. If there is a code fence, they are those inside it.
pub(super) fn pasted_lines(text: &str) -> Result<impl Iterator<Item = (usize, &str)> + Clone> {
    let text = clean(text)?;
    let line_at = |offset: usize| lines(&text[..offset]).count();
    let mark = if text.contains("```") { "```" } else { "~~~" };
    let is_mark = |c: char| mark.starts_with(c);
    // A longer run of marks is one fence.
    let mut fences = text.match_indices(mark).map(|(offset, _)| offset);
    let mut next = || fences.find(|&offset| !text[..offset].ends_with(is_mark));
    let (start, end) = match (next(), next(), next()) {
        (_, _, Some(third)) => {
            let message = "a second block of code begins; give only one";
            return Err(ErrorKind::Parse.because(format!("line {}: {message}", line_at(third))));
        }
        (Some(open), Some(close), _) => (open, close),
        _ => (0, text.len()),
    };
    let bare = lines(&text[start..end]).map(move |line| {
        let is_frame = |c: char| is_blank(c) || is_mark(c) || c == '`';
        line.trim_start_matches(|c| is_frame(c) || c == '>').trim_end_matches(is_frame)
    });
    Ok((line_at(start)..).zip(bare).filter(|(_, line)| !line.is_empty()))
}
