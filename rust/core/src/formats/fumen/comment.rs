//! Comments: their escaping, and the quizzes that change from page to page.

use std::fmt::{self, Write};
use std::sync::Arc;

/// A page's comment. The pages of a quiz share one text, so a long one costs each of them nothing.
#[derive(Clone, Debug, Default)]
pub struct Comment {
    /// The held and the current piece of a quiz that is under way. Its queue begins `text`.
    quiz: Option<[Option<char>; 2]>,
    text: Arc<str>,
    /// How many bytes of `text` the quiz has used up.
    start: usize,
    /// Whether the rest of `text` is known to be no quiz.
    is_plain: bool,
}

impl From<&str> for Comment {
    fn from(text: &str) -> Self {
        if text.is_empty() {
            Self::default()
        } else {
            Self { text: text.into(), ..Self::default() }
        }
    }
}

impl fmt::Display for Comment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some([held, current]) = self.quiz {
            f.write_str("#Q=[")?;
            held.map_or(Ok(()), |letter| f.write_char(letter))?;
            f.write_str("](")?;
            current.map_or(Ok(()), |letter| f.write_char(letter))?;
            f.write_char(')')?;
        }
        f.write_str(self.rest())
    }
}

impl PartialEq for Comment {
    fn eq(&self, other: &Self) -> bool {
        match self.quiz.is_some() == other.quiz.is_some() {
            true => self.quiz == other.quiz && self.rest() == other.rest(),
            false => self.to_string() == other.to_string(),
        }
    }
}

impl Comment {
    fn rest(&self) -> &str {
        &self.text[self.start..]
    }

    /// The held piece and the pieces to play, if it is a quiz.
    pub fn quiz(&self) -> Option<(Option<char>, impl Iterator<Item = char>)> {
        let mut quiz = self.clone();
        let [held, current] = quiz.begin_quiz()?;
        Some((held, current.into_iter().chain(std::iter::from_fn(move || quiz.take()))))
    }

    /// Whether every reader derives the next page's comment from this one as we do. They differ
    /// over quizzes that are malformed, spaced out or followed by more text.
    pub(super) fn is_portable(&self) -> bool {
        let is_queue = |text: &str| text.bytes().all(|byte| b"IJLOSTZ".contains(&byte));
        match self.quiz {
            Some(_) => is_queue(self.rest()),
            None if !self.rest().starts_with("#Q=") => true,
            None => {
                let mut quiz = self.clone();
                quiz.begin_quiz().is_some_and(|[_, current]| current.is_some())
                    && quiz == *self
                    && quiz.is_portable()
            }
        }
    }

    /// Becomes the next page's comment, after a page that `locked` a piece or none.
    pub(super) fn advance(&mut self, locked: Option<char>) {
        let Some([mut held, mut current]) = self.begin_quiz() else {
            self.is_plain = true;
            return;
        };
        let first = self.rest().chars().next();
        if locked.is_some() {
            if locked == current {
                current = self.take();
            } else if locked == held {
                (held, current) = (current, self.take());
            } else if locked == first && (held.is_none() || current.is_none()) {
                self.take();
                (held, current) = (held.or(current), self.take());
            }
        }
        let current = current.or_else(|| held.take()).or_else(|| self.take());
        self.quiz = current.map(|_| [held, current]);
        if current.is_none() {
            self.start += usize::from(self.rest().starts_with(';'));
        }
    }

    /// Takes the first piece of a quiz's queue.
    fn take(&mut self) -> Option<char> {
        let first = self.rest().chars().next().filter(|&c| c != ';')?;
        self.start += 1;
        Some(first)
    }

    /// Reads the text as a quiz if it is one, and returns the held and the current piece.
    fn begin_quiz(&mut self) -> Option<[Option<char>; 2]> {
        if self.quiz.is_none() && !self.is_plain {
            let rest = self.rest().strip_prefix("#Q=")?;
            let (quiz, tail) = rest.split_at(rest.find(';').unwrap_or(rest.len()));
            let mut chars = quiz
                .chars()
                .filter(|c| !c.is_whitespace())
                .map(|c| c.to_ascii_uppercase())
                .peekable();
            let is_piece = |c: &char| "IJLOSTZ".contains(*c);
            let mut slot = |open: char, close: char| {
                chars.next_if_eq(&open)?;
                let piece = chars.next_if(is_piece);
                chars.next_if_eq(&close).map(|_| piece)
            };
            let head = [slot('[', ']')?, slot('(', ')')?];
            let queue: String = chars.map(|c| is_piece(&c).then_some(c)).collect::<Option<_>>()?;
            *self = Self { quiz: Some(head), text: (queue + tail).into(), ..Self::default() };
        }
        self.quiz
    }
}

/// `text` as JavaScript's `escape` gives it.
pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for unit in text.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii_alphanumeric() || b"@*_+-./".contains(&byte) => {
                escaped.write_char(byte.into())
            }
            Ok(byte) => write!(escaped, "%{byte:02X}"),
            Err(_) => write!(escaped, "%u{unit:04X}"),
        }
        .expect("a string takes any text");
    }
    escaped
}

/// The reverse of [`escape`]. Half of a character, as a comment that was cut may end in, is U+FFFD.
pub(super) fn unescape(mut escaped: &[u8]) -> String {
    let hex = |digits: &[u8]| {
        digits
            .iter()
            .try_fold(0, |sum, &digit| Some(16 * sum + char::from(digit).to_digit(16)? as u16))
    };
    let mut units = Vec::with_capacity(escaped.len());
    while let Some(&first) = escaped.first() {
        let escape = match escaped {
            [b'%', b'u', rest @ ..] => rest.get(..4).and_then(hex).map(|unit| (unit, 6)),
            [b'%', rest @ ..] => rest.get(..2).and_then(hex).map(|unit| (unit, 3)),
            _ => None,
        };
        let (unit, length) = escape.unwrap_or((first.into(), 1));
        units.push(unit);
        escaped = &escaped[length..];
    }
    String::from_utf16_lossy(&units)
}
