//! The names of pieces.

use std::fmt;

use crate::error::{ErrorKind, Result, quoted};

const MAX_NAME: usize = 8;

/// The name of a kind of piece: one capital letter and up to seven digits, such as `T` or `I3`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind([u8; MAX_NAME]);

impl Kind {
    /// The name of a garbage cell, which no piece may have.
    pub const GARBAGE: Self = Self(*b"X\0\0\0\0\0\0\0");

    /// The kinds that have features of their own.
    pub(crate) const T: Self = Self(*b"T\0\0\0\0\0\0\0");
    pub(crate) const I: Self = Self(*b"I\0\0\0\0\0\0\0");

    /// Reads a name, in either letter case.
    pub fn from_name(name: &str) -> Result<Self> {
        match name.as_bytes() {
            [letter, digits @ ..]
                if letter.is_ascii_alphabetic()
                    && digits.len() < MAX_NAME
                    && digits.iter().all(u8::is_ascii_digit) =>
            {
                let mut bytes = [0; MAX_NAME];
                bytes[0] = letter.to_ascii_uppercase();
                bytes[1..=digits.len()].copy_from_slice(digits);
                Ok(Self(bytes))
            }
            _ => Err(ErrorKind::Invalid.because(format!(
                "{} is not a kind: write one letter and up to seven digits, such as \"T\" or \"I3\"",
                quoted(name)
            ))),
        }
    }

    /// The name as text.
    pub fn as_str(&self) -> &str {
        let length = self.0.iter().position(|&byte| byte == 0).unwrap_or(MAX_NAME);
        std::str::from_utf8(&self.0[..length]).expect("a name is ASCII")
    }

    /// The name's letter.
    #[inline]
    pub fn letter(self) -> char {
        self.0[0].into()
    }
}

/// Cuts a queue such as `"TIL3O"` or `"T, I, L3"` into names. They are not checked.
pub fn split_queue(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        let first = rest.chars().next()?.len_utf8();
        let digits = rest[first..].bytes().take_while(u8::is_ascii_digit).count();
        let name;
        (name, rest) = rest.split_at(first + digits);
        Some(name)
    })
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A kind's place in one [`Rules`](super::Rules): the built-in kinds, then the user's by name.
/// Stored games hold these numbers, so that order is part of their format.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
)]
pub struct KindId(pub(crate) u8);

impl KindId {
    /// Its place among [`Rules::kinds`](super::Rules::kinds).
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}
