//! Patterns of queues, as solution-finder writes them: `T,[SZ],[^T],*p4,[IJL]p2,*!`.
//!
//! Alternatives stand on lines of their own, or have `;` between them.

use super::text::{MAX_QUEUE, as_typed, is_blank, lines};
use crate::cancel::Cancel;
use crate::error::{Error, ErrorKind, Result};
use crate::rules::{KindId, Rules, split_queue};
use crate::search::{Alternatives, Draw, MAX_QUEUES, Pattern};

/// What may stand around an alternative.
const QUOTES: [char; 3] = ['\'', '"', '`'];

/// A reader of one alternative.
struct Reader<'a> {
    rules: &'a Rules,
    /// The number of the alternative's line, if the pattern has several.
    line: Option<usize>,
    /// The text of the alternative's line, up to the end of the alternative.
    text: &'a str,
    rest: &'a str,
    /// Whether brackets only mark the held piece and the one in play, as in `#Q=[S](Z)I*`.
    is_quiz: bool,
}

impl<'a> Reader<'a> {
    /// A reader of the alternative that is in `line` from `start` to `end`.
    fn new(
        rules: &'a Rules,
        number: Option<usize>,
        line: &'a str,
        start: usize,
        end: usize,
    ) -> Self {
        let is_frame = |c| is_blank(c) || QUOTES.contains(&c);
        let rest = line[start..end].trim_start_matches(is_frame);
        let quiz = rest.strip_prefix("#Q=");
        let rest = quiz.unwrap_or(rest);
        let start = end - rest.len();
        let rest = rest.split('#').next().unwrap_or_default().trim_end_matches(is_frame);
        let text = &line[..start + rest.len()];
        Self { rules, line: number, text, rest, is_quiz: quiz.is_some() }
    }

    /// An error at the start of `rest`, which ends the alternative.
    fn refuse(&self, rest: &str, reason: impl std::fmt::Display) -> Error {
        let place = self.text[..self.text.len() - rest.len()].chars().count() + 1;
        let line = self.line.map_or(String::new(), |line| format!("line {line}, "));
        ErrorKind::Parse.because(format!("{line}character {place} of the pattern: {reason}"))
    }

    /// Skips white space, and commas too if `commas`. Returns what is left.
    fn skip(&mut self, commas: bool) -> &'a str {
        let is_skipped =
            |c| is_blank(c) || (commas && c == ',') || (self.is_quiz && "[]()".contains(c));
        self.rest = self.rest.trim_start_matches(is_skipped);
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

    /// The draws of the alternative. `total` counts its queues with those of the ones before, up to `most`.
    fn draws(&mut self, total: &mut u64, most: u64) -> Result<Vec<Draw>> {
        let (whole, mut draws, mut ways) = (self.rest, Vec::new(), 1_u64);
        while !self.skip(true).is_empty() {
            let start = self.rest;
            let draw = self.draw()?;
            ways = ways.saturating_mul(draw.ways());
            draws.push(draw);
            if total.saturating_add(ways) > most {
                return Err(self.refuse(start, format!("this makes more than {most} queues")));
            }
            if draws.len() > MAX_QUEUE {
                return Err(self.refuse(start, format!("a pattern has at most {MAX_QUEUE} pieces")));
            }
        }
        if draws.len() == 1 && whole.ends_with(']') && whole.trim_start_matches(',').contains(',') {
            let advice = "leave out the brackets for a queue, or the commas for a choice";
            return Err(self.refuse(whole, format!("this looks like a list; {advice}")));
        }
        *total = total.saturating_add(if draws.is_empty() { 0 } else { ways });
        Ok(draws)
    }
}

/// Where the alternatives of `line` start and end. In a file, a comment takes the rest of its line.
fn alternatives(line: &str, is_file: bool) -> impl Iterator<Item = (usize, usize)> {
    let mut marks = line.match_indices('#').map(|(offset, _)| offset);
    let comment = marks.find(|&offset| is_file && !line[offset..].starts_with("#Q="));
    line[..comment.unwrap_or(line.len())].split(';').scan(0, |next, text| {
        let start = std::mem::replace(next, *next + text.len() + 1);
        Some((start, start + text.len()))
    })
}

impl Rules {
    /// Reads a pattern. The error names the character at fault, counted from 1.
    pub fn parse_pattern(&self, text: &str, cancel: &mut Cancel<'_>) -> Result<Pattern> {
        Pattern::new(self.read_alternatives(text, MAX_QUEUES)?, cancel)
    }

    /// Reads a pattern without listing it, and so with no limit on the number of its queues.
    pub fn parse_alternatives(&self, text: &str) -> Result<Alternatives> {
        self.read_alternatives(text, u64::MAX)
    }

    fn read_alternatives(&self, text: &str, most: u64) -> Result<Alternatives> {
        let text = as_typed(text)?;
        let is_file = lines(&text).nth(1).is_some();
        let (mut all, mut total, mut pieces, mut first_length) = (Vec::new(), 0, 0, None);
        let is_fence = |line: &str| matches!(line.trim(), "```" | "```text" | "```txt");
        for (line, number) in lines(&text).zip(1..).filter(|(line, _)| !is_fence(line)) {
            // A spreadsheet in some languages saves semicolons in place of commas.
            let (could_be_cells, before) = (is_file && !line.contains(','), all.len());
            for (start, end) in alternatives(line, is_file) {
                let mut reader = Reader::new(self, is_file.then_some(number), line, start, end);
                let whole = reader.rest;
                let draws = reader.draws(&mut total, most)?;
                let length: usize = draws.iter().map(|draw| draw.count).sum();
                if length == 0 {
                    continue;
                }
                if could_be_cells && all.len() > before {
                    let advice =
                        "write commas between pieces, and each alternative on a line of its own";
                    return Err(
                        reader.refuse(whole, format!("the ; before this is unclear; {advice}"))
                    );
                }
                let first = *first_length.get_or_insert(length);
                if length != first {
                    let message = format!(
                        "this alternative's length is {length}, and the first one's {first}"
                    );
                    return Err(reader.refuse(whole, message));
                }
                pieces += length;
                if pieces > MAX_QUEUE {
                    return Err(
                        reader.refuse(whole, format!("a pattern has at most {MAX_QUEUE} pieces"))
                    );
                }
                all.push(draws);
            }
        }
        if all.is_empty() {
            let message = "character 1 of the pattern: a kind, * or [ must come here";
            return Err(ErrorKind::Parse.because(message));
        }
        Ok(Alternatives(all))
    }
}
