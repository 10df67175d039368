//! Fumen, the text in which players share positions. It reads versions 115 and 110, and writes 115.
//!
//! A [`Page`] is in the engine's terms and can hold any board. A `Sheet` is the same in the
//! format's own terms, which is what the reader and the writer work on.

mod comment;
mod link;
mod moves;
mod page;
mod reader;
mod sheet;
mod writer;

use std::sync::Arc;

pub use comment::Comment;
pub use moves::{overlay, pages_of_moves};
use page::Palette;
pub use page::{Flags, Page};
use reader::Fumen;
use writer::Writer;

use crate::board::Board;
use crate::error::{ErrorKind, Result};
use crate::rules::Rules;

/// The most pages that are read or written.
pub const MAX_PAGES: usize = 100_000;

/// The digits of base 64. Numbers are written with the least significant first.
const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Refuses a count of pages that is over the limit.
fn check_count(pages: usize) -> Result<()> {
    match pages {
        ..=MAX_PAGES => Ok(()),
        _ => Err(ErrorKind::Invalid.because(format!("a fumen has at most {MAX_PAGES} pages"))),
    }
}

/// Whether `text` has the prefix of a fumen anywhere in it.
pub(super) fn is_in(text: &str) -> bool {
    link::has_prefix(text, true)
}

/// Whether `text` is meant as a fumen: it has one, and not only in a comment beside a typed board.
pub fn is_meant(text: &str, rules: &Arc<Rules>) -> bool {
    let is_typed_board = || {
        let mut lines = super::text::lines(text).map(str::trim);
        lines.any(|line| {
            !is_in(line) && !line.is_empty() && Board::from_text(line, rules.clone()).is_ok()
        })
    };
    link::has_prefix(text, false) || (is_in(text) && !is_typed_board())
}

/// The first `most` pages of the first fumen in `text`, of which all is checked. One in a `#`
/// comment counts only if there is no other. The error names the page, and the offset in characters
/// from the start of `text`.
pub fn decode(text: &str, rules: &Arc<Rules>, most: usize) -> Result<Vec<Page>> {
    let fumen = Fumen::find(text)?;
    let mut palette = Palette::new(rules)?;
    let mut pages = Vec::with_capacity(fumen.pages().min(most));
    fumen.read(most, |sheet| {
        let page = palette.page(sheet).map_err(|e| e.at(format_args!("page {}", pages.len() + 1)));
        page.map(|page| pages.push(page))
    })?;
    Ok(pages)
}

/// The fumen of `pages`. The error names the page that it cannot hold, and why.
pub fn encode<'a>(pages: impl IntoIterator<Item = &'a Page>) -> Result<String> {
    let mut writer = Writer::default();
    for (page, number) in pages.into_iter().zip(1..) {
        check_count(number)?;
        let written = page.sheet().and_then(|sheet| writer.push(sheet));
        written.map_err(|error| error.at(format_args!("page {number}")))?;
    }
    writer.finish()
}
