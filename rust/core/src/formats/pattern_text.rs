//! Patterns of queues, as solution-finder writes them: `T,[SZ],[^T],*p4,[IJL]p2,*!`.

use super::text::{MAX_QUEUE, clean, is_blank};
use crate::error::{Error, ErrorKind, Result};
use crate::rules::{KindId, Rules, split_queue};
use crate::search::{Draw, MAX_QUEUES, Pattern};

struct Reader<'a> {
    rules: &'a Rules,
    text: &'a str,
    rest: &'a str,
}

impl<'a> Reader<'a> {
    /// An error at the start of `rest`, which ends the text.
    fn refuse(&self, rest: &str, reason: impl std::fmt::Display) -> Error {
        let place = self.text[..self.text.len() - rest.len()].chars().count() + 1;
        ErrorKind::Parse.because(format!("character {place} of the pattern: {reason}"))
    }

    /// Skips white space, and commas too if `commas`. Returns what is left.
    fn skip(&mut self, commas: bool) -> &'a str {
        self.rest = self.rest.trim_start_matches(|c| is_blank(c) || (commas && c == ','));
        self.rest
    }

    fn take(&mut self, mark: char) -> bool {
        self.skip(false).strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn kind(&mut self) -> Result<KindId> {
        let name = split_queue(self.rest).next().unwrap_or_default();
        let kind = self.rules.kind_named(name).map_err(|error| self.refuse(self.rest, error))?;
        self.rest = &self.rest[name.len()..];
        Ok(kind)
    }

    /// The different kinds that are dealt, but for those `excluded`.
    fn dealt(&self, excluded: &[KindId]) -> Vec<KindId> {
        let all = self.rules.kinds().map(|(kind, _)| kind);
        all.filter(|kind| self.rules.dealt().contains(kind) && !excluded.contains(kind)).collect()
    }

    /// The kinds after a `[`, which is at `start`.
    fn choice(&mut self, start: &str) -> Result<Vec<KindId>> {
        let (is_inverted, mut kinds) = (self.take('^'), Vec::new());
        while !self.skip(true).starts_with(']') {
            let place = self.rest;
            if place.is_empty() {
                return Err(self.refuse(start, "this [ is never closed"));
            }
            match self.kind()? {
                kind if kinds.contains(&kind) => {
                    return Err(self.refuse(place, "this kind is in the brackets twice"));
                }
                kind => kinds.push(kind),
            }
        }
        self.take(']');
        let kinds = if is_inverted { self.dealt(&kinds) } else { kinds };
        if kinds.is_empty() {
            Err(self.refuse(start, "these brackets leave no kind to choose"))
        } else {
            Ok(kinds)
        }
    }

    fn draw(&mut self) -> Result<Draw> {
        let start = self.rest;
        let kinds = match () {
            () if self.take('*') => self.dealt(&[]),
            () if self.take('[') => self.choice(start)?,
            () => return Ok(Draw { kinds: vec![self.kind()?], count: 1 }),
        };
        if self.take('!') {
            return Ok(Draw { count: kinds.len(), kinds });
        }
        // A capital P is a count too, unless the rules have a kind of that name.
        let word = split_queue(self.rest)
            .next()
            .filter(|_| self.rest.starts_with(['p', 'P']))
            .unwrap_or_default();
        if word.is_empty() || (word.starts_with('P') && self.rules.kind_named(word).is_ok()) {
            return Ok(Draw { kinds, count: 1 });
        }
        let count = word[1..].parse().ok().filter(|count| (1..=kinds.len()).contains(count));
        let count = count.ok_or_else(|| {
            self.refuse(self.rest, format_args!("p needs a number from 1 to {}", kinds.len()))
        })?;
        self.rest = &self.rest[word.len()..];
        Ok(Draw { kinds, count })
    }
}

impl Rules {
    /// Reads a pattern. The error names the character at fault, counted from 1.
    pub fn parse_pattern(&self, text: &str) -> Result<Pattern> {
        let text = clean(text)?;
        let mut reader = Reader { rules: self, text, rest: text };
        let mut pattern = Pattern { draws: Vec::new(), total: 1 };
        loop {
            let start = reader.skip(false);
            if start.is_empty() || start.starts_with(',') {
                return Err(reader.refuse(start, "a kind, * or [ must come here"));
            }
            let draw = reader.draw()?;
            pattern.total = pattern.total.saturating_mul(draw.ways());
            pattern.draws.push(draw);
            if pattern.total > MAX_QUEUES {
                return Err(
                    reader.refuse(start, format_args!("this makes more than {MAX_QUEUES} queues"))
                );
            }
            if pattern.draws.len() > MAX_QUEUE {
                return Err(
                    reader.refuse(start, format_args!("a queue has at most {MAX_QUEUE} pieces"))
                );
            }
            if !reader.take(',') && reader.rest.is_empty() {
                return Ok(pattern);
            }
        }
    }
}
