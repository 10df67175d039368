//! Queues as people type them.

use super::text::{MAX_QUEUE, SQUARES, as_typed, is_blank, pasted_lines};
use crate::error::{ErrorKind, Result, quoted};
use crate::rules::{Kind, KindId, Rules, split_queue};

/// What may stand between pieces, besides white space.
const SEPARATORS: &str = ",;-/|>→、'\"";

/// Words of a title that happen to be made of the pieces' letters.
const WORDS: [&str; 10] = ["is", "it", "its", "list", "lost", "slot", "so", "still", "to", "too"];

/// The names in one line of a queue. They are not checked.
fn names(line: &str) -> impl Iterator<Item = &str> {
    // Brackets with no commas are a choice in a pattern, which a queue must not be mistaken for.
    let list = line.strip_prefix(['[', '(']).and_then(|rest| rest.strip_suffix([']', ')']));
    let line = list.filter(|list| list.contains([',', '\'', '"'])).unwrap_or(line);
    line.split(|c| is_blank(c) || SEPARATORS.contains(c)).flat_map(split_queue).map(|name| {
        SQUARES.iter().find(|square| name.chars().eq([square.0])).map_or(name, |square| square.1)
    })
}

impl Rules {
    /// Reads a queue such as `"TIL3O"` or `"next: t, i, l3"`. The error names the line and the piece.
    pub fn parse_queue(&self, text: &str) -> Result<Vec<KindId>> {
        let text = as_typed(text)?;
        let others = |text: &str| names(text).filter(|name| !self.is_kind(name)).count();
        let mut lines = pasted_lines(&text, |line| others(line) == 0)?.peekable();
        let has_lines = lines.clone().nth(1).is_some();
        // A title has several characters that are no pieces, where a slip has one.
        lines.next_if(|(_, line)| {
            has_lines && !line.contains(':') && others(line) > 1 && self.is_prose(line)
        });
        let mut queue = Vec::new();
        for (number, line) in lines {
            let mut read = || {
                let line = match line.split_once(':') {
                    Some((label, rest))
                        if queue.is_empty() && others(label) > 0 && self.is_prose(label) =>
                    {
                        rest
                    }
                    Some((label, _)) => {
                        let message = "could be a label or a held piece; give one list of pieces";
                        return Err(
                            ErrorKind::Parse.because(format!("{} {message}", quoted(label)))
                        );
                    }
                    None => line,
                };
                names(line).try_for_each(|name| self.extend_queue(&mut queue, name))
            };
            read().map_err(|error| match has_lines {
                true => error.recast(ErrorKind::Parse).at(format_args!("line {number}")),
                false => error.recast(ErrorKind::Parse),
            })?;
        }
        Ok(queue)
    }

    fn is_kind(&self, name: &str) -> bool {
        Kind::from_name(name).is_ok_and(|kind| self.find(kind).is_some())
    }

    /// Whether `text` is plain prose, which is all that may be skipped: it has words, and none of
    /// them is pieces, even with a slip or two.
    fn is_prose(&self, text: &str) -> bool {
        let is_pieces = |word: &str| {
            let word = word.trim_matches(|c: char| c.is_ascii_punctuation());
            let is_kind = |name: &&str| *name == "🟦" || self.is_kind(name);
            let (kinds, all) = (names(word).filter(is_kind).count(), names(word).count());
            match word.contains(char::is_lowercase) {
                true => {
                    kinds + usize::from(all > 5) >= all && !WORDS.contains(&&*word.to_lowercase())
                }
                false => 2 * kinds > all,
            }
        };
        let mut words = text.split(|c| is_blank(c) || "()[]=".contains(c));
        text.contains(char::is_alphabetic) && !words.any(is_pieces)
    }

    /// The kinds called `names`, of which there may be [`MAX_QUEUE`].
    pub fn queue_of(
        &self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Vec<KindId>> {
        let mut queue = Vec::new();
        names.into_iter().try_for_each(|name| self.extend_queue(&mut queue, name.as_ref()))?;
        Ok(queue)
    }

    fn extend_queue(&self, queue: &mut Vec<KindId>, name: &str) -> Result<()> {
        let kind = match name {
            _ if queue.len() == MAX_QUEUE => {
                return Err(
                    ErrorKind::Invalid.because(format!("a queue has at most {MAX_QUEUE} pieces"))
                );
            }
            "🟦" => Err(ErrorKind::Invalid.because("🟦 could be I or J; write its letter")),
            _ => self.kind_named(name),
        };
        queue.push(kind.map_err(|e| e.at(format_args!("piece {} of the queue", queue.len() + 1)))?);
        Ok(())
    }
}
