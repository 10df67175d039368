//! Finding a fumen's digits in whatever text it was pasted with.

use super::DIGITS;
use crate::error::{ErrorKind, Result, quoted};
use crate::formats::text::{MAX_TEXT, check_length, is_blank};
use crate::memory::check_room;

/// What a [`Token`] holds for a character outside ASCII, and for one that no text should have.
const FOREIGN: u8 = 0x80;
const BROKEN: u8 = 0;

/// Each byte's value as a digit, or 64 if it is none.
const VALUES: [u8; 256] = {
    let (mut values, mut value) = ([64; 256], 0);
    while value < 64 {
        values[DIGITS[value] as usize] = value as u8;
        value += 1;
    }
    values
};

/// What stood between a character and the one before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    None,
    Mark,
    Space,
    Line,
}

/// A character that is neither blank nor a `?`, after percent-decoding.
#[derive(Clone, Copy)]
struct Token {
    byte: u8,
    gap: Gap,
    /// The number of characters before it.
    offset: u32,
}

impl Token {
    fn is_digit(&self) -> bool {
        VALUES[usize::from(self.byte)] < 64
    }
}

fn check_size(text: &str) -> Result<()> {
    check_length(text.len(), MAX_TEXT)?;
    check_room(text.len(), size_of::<Token>(), "characters")
}

fn tokens(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::with_capacity(text.len());
    let mut gap = Gap::None;
    for (mut c, mut offset) in text.chars().zip(0..) {
        // A link inside a link is encoded twice, so what one escape gives may end another.
        while let [.., Token { byte: b'%', gap: before, offset: start }, high] = tokens[..]
            && let (Some(high), Some(low)) = (char::from(high.byte).to_digit(16), c.to_digit(16))
        {
            (c, gap, offset) = (char::from((16 * high + low) as u8), before, start);
            tokens.truncate(tokens.len() - 2);
        }
        let byte = match c {
            '?' => Err(Gap::Mark),
            '\n' | '\r' => Err(Gap::Line),
            // The margin of a quoted mail.
            '>' if gap == Gap::Line => Err(Gap::Line),
            '!'..='~' => Ok(c as u8),
            _ if is_blank(c) => Err(Gap::Space),
            '\0'..='\x7f' | char::REPLACEMENT_CHARACTER => Ok(BROKEN),
            _ => Ok(FOREIGN),
        };
        match byte {
            Ok(byte) => {
                tokens.push(Token { byte, gap: std::mem::replace(&mut gap, Gap::None), offset })
            }
            Err(wider) => gap = gap.max(wider),
        }
    }
    tokens
}

/// The version, if `tokens` begin with a prefix such as `v115@`.
fn version(tokens: &[Token]) -> Option<u8> {
    match tokens.first_chunk()?.map(|token| token.byte) {
        [
            b'v' | b'm' | b'd' | b'V' | b'M' | b'D',
            b'1',
            tens @ b'0'..=b'9',
            ones @ b'0'..=b'9',
            b'@',
        ] => Some(100 + 10 * (tens - b'0') + (ones - b'0')),
        _ => None,
    }
}

/// Each prefix among `tokens`: its version, the index after it, and whether it is in a comment.
/// That runs to the end of the line, from a `#` that begins the line or stands alone.
fn prefixes(tokens: &[Token]) -> impl Iterator<Item = (u8, usize, bool)> {
    let mut is_in_a_comment = false;
    tokens.windows(5).zip(5..).filter_map(move |(five, end)| {
        let (begins_a_line, gap_after) = (end == 5 || five[0].gap == Gap::Line, five[1].gap);
        let is_alone = five[0].gap == Gap::Space && gap_after == Gap::Space;
        // A link that is wrapped may go on with `#?`.
        let is_a_mark =
            five[0].byte == b'#' && (is_alone || (begins_a_line && gap_after != Gap::Mark));
        is_in_a_comment = is_a_mark || (is_in_a_comment && !begins_a_line);
        Some((version(five)?, end, is_in_a_comment))
    })
}

pub(super) fn has_prefix(text: &str, counts_comments: bool) -> bool {
    check_size(text).is_ok()
        && prefixes(&tokens(text)).any(|(.., is_in_a_comment)| counts_comments || !is_in_a_comment)
}

/// The digits after a prefix. They may run on into the words of a sentence: where the fumen ends
/// is for the reader to find, with [`Digits::may_end`].
pub(super) struct Digits<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    start: usize,
    /// The number of digits, up to the next prefix or the first character that is no digit.
    pub count: usize,
    /// The rows of the field, with the garbage row.
    pub rows: usize,
}

impl<'a> Digits<'a> {
    pub fn find(text: &'a str) -> Result<Self> {
        check_size(text)?;
        let refuse = |message: String| Err(ErrorKind::Parse.because(message));
        let tokens = tokens(text);
        let prefix = prefixes(&tokens).min_by_key(|&(.., is_in_a_comment)| is_in_a_comment);
        let (rows, start) = match prefix {
            Some((115, start, _)) => (24, start),
            Some((110, start, _)) => (22, start),
            Some((version, ..)) => {
                return refuse(format!(
                    "the fumen has version {version}; only 115 and 110 are read"
                ));
            }
            None => {
                return refuse(format!(
                    "there is no fumen in {}: one begins with v115@",
                    quoted(text)
                ));
            }
        };
        let mut count = tokens[start..].iter().take_while(|token| token.is_digit()).count();
        if count >= 4 && version(&tokens[start + count - 4..]).is_some() {
            count -= 4;
        }
        Ok(Self { text, tokens, start, count, rows })
    }

    /// The number that `length` digits from `index` on make, if there are that many.
    #[inline]
    pub fn number(&self, index: usize, length: usize) -> Option<usize> {
        let tokens = self.tokens[self.start..][..self.count].get(index..index + length)?;
        Some(
            tokens
                .iter()
                .rev()
                .fold(0, |sum, token| 64 * sum + usize::from(VALUES[usize::from(token.byte)])),
        )
    }

    /// The offset in the text of the digit at `index`, or of what follows the last one.
    pub fn offset(&self, index: usize) -> usize {
        match self.tokens.get(self.start + index) {
            Some(token) => token.offset as usize,
            None => self.text.trim_end().chars().count(),
        }
    }

    /// The character that ends the digits, if one stands right after them.
    pub fn intruder(&self) -> Option<char> {
        let token =
            self.tokens.get(self.start + self.count).filter(|token| token.gap < Gap::Space)?;
        self.text.chars().nth(token.offset as usize)
    }

    /// Whether what comes from `index` on is something else, and not more of a damaged fumen.
    pub fn may_end(&self, index: usize) -> bool {
        let rest = &self.tokens[self.start + index..];
        let Some(next) = rest.first().filter(|_| version(rest).is_none()) else { return true };
        // Writers put a mark after the first 42 digits, and then after every 47.
        let is_wrapped = next.gap == Gap::Line || index % 47 == 42;
        match (next.byte, next.gap) {
            (BROKEN, _) => false,
            (_, Gap::None | Gap::Mark) if next.is_digit() => false,
            _ if next.is_digit() => !is_data(rest, if is_wrapped { 3 } else { 20 }),
            (_, Gap::Space | Gap::Line) => true,
            (b'&' | b'#' | b',' | b'|' | b'"' | b'\'' | b'<' | b'>' | b')' | b']', _) => true,
            _ => rest.get(1).is_none_or(|after| after.gap >= Gap::Space) || !is_data(&rest[1..], 3),
        }
    }
}

/// Whether `tokens` begin with at least `least` digits that are no word and no number.
fn is_data(tokens: &[Token], least: usize) -> bool {
    let is_joined = |&(index, token): &(usize, &Token)| {
        token.is_digit() && (index == 0 || token.gap < Gap::Space)
    };
    let word: Vec<u8> = tokens
        .iter()
        .take(40)
        .enumerate()
        .take_while(is_joined)
        .map(|(_, token)| token.byte)
        .collect();
    let is_plain = |part: &[u8]| {
        let tail = part.get(1..).unwrap_or_default();
        let is_one_case =
            !tail.iter().any(u8::is_ascii_uppercase) || !part.iter().any(u8::is_ascii_lowercase);
        // Runs of A are how a fumen writes pages with nothing on them.
        is_one_case && part.len() < 16 && !part.windows(3).any(|run| run == b"AAA")
    };
    word.len() >= least && !word.split(|&byte| byte == b'/').all(is_plain)
}
