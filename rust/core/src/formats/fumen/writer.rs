//! From sheets to text.

use super::DIGITS;
use super::comment::escape;
use super::sheet::{Cells, GREY, HEIGHT, Sheet, WIDTH};
use crate::error::{ErrorKind, Result};
use crate::formats::text::MAX_TEXT;

const PREFIX: &str = "v115@";
const SIZE: usize = WIDTH * (HEIGHT + 1);
const MAX_COMMENT: usize = 4095;
/// The characters between two `?` marks.
const LINE: usize = 47;

#[derive(Default)]
pub(super) struct Writer {
    /// The values of the digits so far.
    digits: Vec<u8>,
    /// What a reader would show next if the page stored no change.
    expected: Sheet,
    /// Whether other readers might expect another comment.
    is_comment_unsure: bool,
    /// Where the count of unchanged pages is, if the last page was one.
    repeats: Option<usize>,
}

impl Writer {
    pub fn push(&mut self, sheet: Sheet) -> Result<()> {
        let is_first = self.digits.is_empty();
        self.put_field(&sheet.cells);
        let has_comment = self.is_comment_unsure || sheet.comment != self.expected.comment;
        let piece = sheet.mino.map_or(0, |mino| {
            let (x, y) = mino.anchor();
            let place = (HEIGHT - 1 - y as usize) * WIDTH + x as usize;
            usize::from(mino.value) + 8 * mino.state() + 32 * place
        });
        let flags = sheet.flags;
        let bits = [!flags.lock, has_comment, flags.colour && is_first, flags.mirror, flags.rise];
        self.put(
            3,
            piece + 32 * SIZE * bits.iter().fold(0, |sum, &bit| 2 * sum + usize::from(bit)),
        );
        if has_comment {
            self.put_comment(&sheet.comment.to_string())?;
            self.is_comment_unsure = !sheet.comment.is_portable();
        }
        // A comment that is left out keeps its quiz's state, which need not be read again.
        let comment =
            if has_comment { sheet.comment } else { std::mem::take(&mut self.expected.comment) };
        self.expected = Sheet { comment, ..sheet };
        self.expected.turn(HEIGHT + 1);
        if PREFIX.len() + self.digits.len() * (LINE + 1) / LINE >= MAX_TEXT {
            return Err(
                ErrorKind::Invalid.because("the fumen would be longer than the limit of 16 MiB")
            );
        }
        Ok(())
    }

    pub fn finish(self) -> Result<String> {
        if self.digits.is_empty() {
            return Err(ErrorKind::Invalid.because("a fumen needs at least one page"));
        }
        let mut text =
            String::with_capacity(PREFIX.len() + self.digits.len() * (LINE + 1) / LINE + 1);
        text.push_str(PREFIX);
        for (digit, column) in self.digits.into_iter().zip(PREFIX.len()..) {
            if column % LINE == 0 {
                text.push('?');
            }
            text.push(DIGITS[usize::from(digit)].into());
        }
        Ok(text)
    }

    fn put(&mut self, length: usize, number: usize) {
        self.digits.extend((0..length).map(|place| (number >> (6 * place) & 63) as u8));
    }

    fn put_field(&mut self, cells: &Cells) {
        let is_same = *cells == self.expected.cells;
        if let Some(count) = self.repeats.filter(|&count| is_same && self.digits[count] < 63) {
            self.digits[count] += 1;
            return;
        }
        let mut changes = [[0; WIDTH]; HEIGHT + 1];
        for ((changes, row), base) in changes.iter_mut().rev().zip(cells).zip(&self.expected.cells)
        {
            *changes = std::array::from_fn(|x| row[x] + GREY - base[x]);
        }
        for run in changes.as_flattened().chunk_by(u8::eq) {
            self.put(2, usize::from(run[0]) * SIZE + run.len() - 1);
        }
        self.repeats = is_same.then_some(self.digits.len());
        self.put(is_same.into(), 0);
    }

    fn put_comment(&mut self, text: &str) -> Result<()> {
        let escaped = escape(text);
        if escaped.len() > MAX_COMMENT {
            return Err(ErrorKind::Invalid.because(format!(
                "the comment takes {} characters once escaped, and a fumen holds {MAX_COMMENT}",
                escaped.len()
            )));
        }
        self.put(2, escaped.len());
        for group in escaped.as_bytes().chunks(4) {
            self.put(
                5,
                group.iter().rev().fold(0, |sum, byte| 96 * sum + usize::from(byte - b' ')),
            );
        }
        Ok(())
    }
}
