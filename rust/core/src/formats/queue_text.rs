//! Queues as people type them.

use super::board_text::{SQUARES, with_squares};
use super::text::{MAX_QUEUE, check_length, is_blank, pasted_lines};
use crate::error::{ErrorKind, Result, quoted};
use crate::rules::{Kind, KindId, Rules, split_queue};

/// What may stand between pieces, besides white space.
const SEPARATORS: &str = ",;-/|>→、'\"";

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
        let is_kind =
            |name: &str| Kind::from_name(name).is_ok_and(|kind| self.find(kind).is_some());
        check_length(text.len())?;
        let text = with_squares(text);
        let mut lines = pasted_lines(&text)?.peekable();
        let has_lines = lines.clone().nth(1).is_some();
        // A title has several characters that are no pieces, where a slip has one.
        lines.next_if(|(_, line)| {
            has_lines
                && !line.contains(':')
                && names(line).filter(|name| !is_kind(name)).nth(1).is_some()
        });
        let mut queue = Vec::new();
        for (number, line) in lines {
            let mut read = || {
                let line = match line.split_once(':') {
                    Some((label, rest)) if queue.is_empty() && !names(label).all(is_kind) => rest,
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
