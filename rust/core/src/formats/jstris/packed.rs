//! A replay as the site gives it: packed by lz-string, in the form that is safe in a URL.

use super::{MAX_BYTES, cut_short, damaged, foreign};
use crate::error::{ErrorKind, Result};
use crate::formats::text::{is_blank, lines};
use crate::memory::check_room;

/// What the `{"` that begins the JSON is packed to.
const START: &str = "N4Ig";

/// The character of each value of six bits.
const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-";

/// The JSON that `text` stands for. It may have been wrapped, and may have been through a URL.
pub(super) fn unpack(text: &str) -> Result<String> {
    if !text.starts_with(START) {
        return Err(foreign(format!("it is neither JSON nor packed text, which begins {START}")));
    }
    // A space stands for a `+`. One at the edge of a line may also be no part of the text.
    unpack_lines(lines(text)).or_else(|error| match text.contains(['\n', '\r']) {
        true => unpack_lines(lines(text).map(|line| line.trim_matches(is_blank))),
        false => Err(error),
    })
}

fn unpack_lines<'a>(lines: impl Iterator<Item = &'a str>) -> Result<String> {
    let text = lines.collect::<String>().replace("%2B", "+").replace(' ', "+");
    // The crate would pass over any other character.
    let value = |symbol: char| {
        let value = ALPHABET.iter().position(|&known| char::from(known) == symbol);
        value
            .map(|value| value as u8)
            .ok_or_else(|| damaged(format!("packed text has no {symbol:?}")))
    };
    let values = text.chars().map(value).collect::<Result<Vec<_>>>()?;
    check_room(unpacked_length(&values)? + values.len(), 24, "characters")?;
    // It also reads one character ahead.
    let unpacked = lz_str::decompress_from_encoded_uri_component(&(text + "A"));
    let json = unpacked.and_then(|codes| String::from_utf16(&codes).ok());
    json.ok_or_else(|| damaged("it does not unpack to text"))
}

/// The number of characters that some packed `values` stand for. That can grow with the square of
/// their count, and the crate has no limit, so this first follows only the length of each word.
fn unpacked_length(values: &[u8]) -> Result<usize> {
    let mut bits = values.iter().flat_map(|value| (0..6).rev().map(move |bit| value >> bit & 1));
    let mut number = |width: u32| {
        (0..width).try_fold(0, |number, place| Some(number | usize::from(bits.next()?) << place))
    };
    // The first three codes stand for a new character of 8 or 16 bits, and for the end.
    let (mut words, mut last, mut total) = (vec![0; 3], 0, 0);
    loop {
        let length = match number(words.len().ilog2() + 1).ok_or_else(cut_short)? {
            code @ (0 | 1) => {
                number(8 << code).ok_or_else(cut_short)?;
                words.push(1);
                1
            }
            2 => break,
            code if code == words.len() => last + 1,
            code => *words.get(code).ok_or_else(|| damaged("its packed text has been changed"))?,
        };
        if last > 0 {
            words.push(last + 1);
        }
        (last, total) = (length, total + length);
        if total > MAX_BYTES {
            let limit = MAX_BYTES >> 20;
            let message = format!("the replay unpacks to more than the limit of {limit} MiB");
            return Err(ErrorKind::Parse.because(message));
        }
    }
    match bits.all(|bit| bit == 0) {
        true => Ok(total),
        false => Err(damaged("more text follows its end; a file can hold only one replay")),
    }
}
