//! Options to and from a tree of plain values, as in a TOML file.

use std::collections::BTreeMap;

pub use toml::{Table, Value};

use crate::error::{Error, ErrorKind, Result, quoted, unknown};
use crate::geometry::{Offset, Rotation, Turn};
use crate::named::Named;
use crate::rules::*;

/// The most entries that a list among the options may have.
const MAX_ENTRIES: usize = 1024;

/// Something that can be set from a plain value, and written as one.
pub trait Setting: Sized {
    /// Reads `value`. An error names the key at fault, and is of the kind `WrongType` for a value of
    /// the wrong type.
    fn read(value: &Value) -> Result<Self>;

    /// The value that reads back equal.
    fn write(&self) -> Value;

    /// Reads `value` over this one. A table keeps the entries that `value` leaves out.
    fn overlay(&mut self, value: &Value) -> Result<()> {
        *self = Self::read(value)?;
        Ok(())
    }
}

fn expected<T>(wanted: &str, value: &Value) -> Result<T> {
    let given = match value {
        Value::String(text) => format!("the string {}", quoted(text)),
        Value::Array(_) => "a list".into(),
        Value::Table(_) => "a table".into(),
        _ => value.to_string(),
    };
    Err(ErrorKind::WrongType.because(format!("expected {wanted}, not {given}")))
}

fn refuse<T>(message: impl Into<String>) -> Result<T> {
    Err(ErrorKind::Rules.because(message))
}

fn as_rules_error(error: Error) -> Error {
    error.recast(ErrorKind::Rules)
}

fn is_word(value: &Value, word: &str) -> bool {
    value.as_str().is_some_and(|text| text.eq_ignore_ascii_case(word))
}

/// Calls `set` with each entry of the table `value` and its key as `keys` spells it. With no
/// `keys`, any key will do.
fn read_table(
    value: &Value,
    keys: Option<&[&str]>,
    mut set: impl FnMut(&str, &Value) -> Result<()>,
) -> Result<()> {
    let Some(table) = value.as_table() else { return expected("a table", value) };
    if table.len() > MAX_ENTRIES {
        return refuse(format!("has {} entries; the limit is {MAX_ENTRIES}", table.len()));
    }
    for (index, (key, entry)) in table.iter().enumerate() {
        let known =
            keys.map(|keys| keys.iter().find(|known| known.eq_ignore_ascii_case(key)).ok_or(keys));
        match known {
            _ if table.keys().take(index).any(|other| other.eq_ignore_ascii_case(key)) => {
                refuse("is given twice")
            }
            Some(Err(keys)) => refuse(unknown("option", key, keys)),
            Some(Ok(known)) => set(known, entry),
            None => set(key, entry),
        }
        .map_err(|error| error.under(key))?;
    }
    Ok(())
}

fn read_list<T>(value: &Value, wanted: &str, read: impl Fn(&Value) -> Result<T>) -> Result<Vec<T>> {
    let Some(entries) = value.as_array() else { return expected(wanted, value) };
    if entries.len() > MAX_ENTRIES {
        return refuse(format!("has {} entries; the limit is {MAX_ENTRIES}", entries.len()));
    }
    entries.iter().map(read).collect()
}

fn write_list<T: Setting>(entries: &[T]) -> Value {
    Value::Array(entries.iter().map(T::write).collect())
}

impl Setting for bool {
    fn read(value: &Value) -> Result<Self> {
        value.as_bool().map_or_else(|| expected("true or false", value), Ok)
    }

    fn write(&self) -> Value {
        Value::Boolean(*self)
    }
}

impl<const MIN: u32, const MAX: u32> Setting for Int<MIN, MAX> {
    fn read(value: &Value) -> Result<Self> {
        value.as_integer().map_or_else(|| expected("a whole number", value), Self::new)
    }

    fn write(&self) -> Value {
        Value::Integer(self.get().into())
    }
}

impl<const MIN: u32, const MAX: u32> Setting for Real<MIN, MAX> {
    fn read(value: &Value) -> Result<Self> {
        let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
        number.map_or_else(|| expected("a number", value), Self::new)
    }

    fn write(&self) -> Value {
        let number = self.get();
        if number.fract() == 0.0 { Value::Integer(number as i64) } else { Value::Float(number) }
    }
}

impl<T: Named> Setting for T {
    fn read(value: &Value) -> Result<Self> {
        let Some(name) = value.as_str() else {
            return expected(&format!("the name of a {}", T::WHAT), value);
        };
        T::from_name(name).map_err(as_rules_error)
    }

    fn write(&self) -> Value {
        self.name().into()
    }
}

impl Setting for Kind {
    fn read(value: &Value) -> Result<Self> {
        let Some(name) = value.as_str() else { return expected("a kind, such as \"T\"", value) };
        Self::from_name(name).map_err(as_rules_error)
    }

    fn write(&self) -> Value {
        self.as_str().into()
    }
}

impl Setting for Vec<Kind> {
    fn read(value: &Value) -> Result<Self> {
        match value.as_str() {
            Some(text) => {
                Self::read(&split_queue(text).take(MAX_ENTRIES + 1).collect::<Vec<_>>().into())
            }
            None => read_list(value, "a list of kinds, or a string such as \"TIL3O\"", Kind::read),
        }
    }

    fn write(&self) -> Value {
        write_list(self)
    }
}

/// Implements [`Setting`] for an `Option` whose `None` is written as a word.
macro_rules! or_word {
    ($type:ty, $word:literal) => {
        impl Setting for Option<$type> {
            fn read(value: &Value) -> Result<Self> {
                if is_word(value, $word) { Ok(None) } else { <$type>::read(value).map(Some) }
            }

            fn write(&self) -> Value {
                self.as_ref().map_or($word.into(), <$type>::write)
            }
        }
    };
}
or_word!(Vec<Kind>, "all");
or_word!(Span, "never");

impl Setting for Span {
    fn read(value: &Value) -> Result<Self> {
        const WANTED: &str = "milliseconds, or frames such as \"30f\" or \"256/6f\"";
        let text = match value {
            Value::Integer(_) | Value::Float(_) => return Millis::read(value).map(Self::Millis),
            Value::String(text) => text,
            _ => return expected(WANTED, value),
        };
        let numbers = text.strip_suffix(['f', 'F']).and_then(|fraction| {
            let (frames, divisor) = fraction.split_once('/').unwrap_or((fraction, "1"));
            frames.trim().parse().ok().zip(divisor.trim().parse().ok())
        });
        match numbers {
            Some((frames, divisor)) => Ok(Self::Frames(Int::new(frames)?, Int::new(divisor)?)),
            None => refuse(format!("expected {WANTED}, not {}", quoted(text))),
        }
    }

    fn write(&self) -> Value {
        match self {
            Self::Millis(millis) => millis.write(),
            Self::Frames(frames, divisor) if divisor.get() == 1 => {
                format!("{}f", frames.get()).into()
            }
            Self::Frames(frames, divisor) => format!("{}/{}f", frames.get(), divisor.get()).into(),
        }
    }
}

impl Setting for SoftDrop<Span> {
    fn read(value: &Value) -> Result<Self> {
        let factor =
            value.as_str().and_then(|text| text.strip_suffix(['x', 'X'])?.trim().parse().ok());
        match factor {
            Some(factor) => Factor::new(factor).map(Self::Factor),
            None => Span::read(value).map(Self::Interval),
        }
    }

    fn write(&self) -> Value {
        match self {
            Self::Factor(factor) => format!("{}x", factor.get()).into(),
            Self::Interval(span) => span.write(),
        }
    }
}

impl<T: Setting + Copy> Setting for Steps<T> {
    fn read(value: &Value) -> Result<Self> {
        if !value.is_array() {
            return T::read(value).map(Self::constant);
        }
        Self::new(read_list(value, "steps", |step| match step.as_array().map(Vec::as_slice) {
            Some([from, value]) => Ok((Count::read(from)?, T::read(value)?)),
            _ => expected("a step, written [from, value]", step),
        })?)
    }

    fn write(&self) -> Value {
        let step = |(from, value): &(Count, T)| Value::Array(vec![from.write(), value.write()]);
        match self.as_slice() {
            [(from, value)] if from.get() == 0 => value.write(),
            steps => Value::Array(steps.iter().map(step).collect()),
        }
    }
}

impl Setting for Amounts {
    fn read(value: &Value) -> Result<Self> {
        read_list(value, "a list of whole numbers", Count::read).map(Self)
    }

    fn write(&self) -> Value {
        write_list(&self.0)
    }
}

impl Setting for ComboAttack {
    fn read(value: &Value) -> Result<Self> {
        match value {
            _ if is_word(value, "multiplier") => Ok(Self::Multiplier),
            Value::Array(_) => Amounts::read(value).map(Self::Table),
            _ => expected("a list of whole numbers, or \"multiplier\"", value),
        }
    }

    fn write(&self) -> Value {
        match self {
            Self::Multiplier => "multiplier".into(),
            Self::Table(amounts) => amounts.write(),
        }
    }
}

impl Setting for Vec<Offset> {
    fn read(value: &Value) -> Result<Self> {
        read_list(value, "a list of [x, y]", |pair| match pair.as_array().map(Vec::as_slice) {
            Some(&[Value::Integer(x), Value::Integer(y)]) => match (x.try_into(), y.try_into()) {
                (Ok(x), Ok(y)) => Ok((x, y)),
                _ => refuse(format!("[{x}, {y}] is out of range")),
            },
            _ => expected("[x, y], two whole numbers", pair),
        })
    }

    fn write(&self) -> Value {
        self.iter().map(|&(x, y)| vec![x, y]).collect::<Vec<_>>().into()
    }
}

impl Setting for CustomKind {
    fn read(value: &Value) -> Result<Self> {
        let mut kind = Self::default();
        read_table(value, Some(&["size", "cells", "symbol", "kicks"]), |key, value| {
            match (key, value.as_str()) {
                ("size", _) => kind.size = Some(Int::read(value)?),
                ("cells", _) => kind.cells = Some(Vec::read(value)?),
                (_, None) => return expected("a string", value),
                ("kicks", Some(name)) => kind.kicks = Some(name.to_ascii_lowercase()),
                (_, Some(symbol)) => match symbol.parse::<char>() {
                    Ok(symbol) => kind.symbol = Some(symbol.to_ascii_uppercase()),
                    Err(_) => {
                        return refuse(format!("must be one character, not {}", quoted(symbol)));
                    }
                },
            }
            Ok(())
        })?;
        Ok(kind)
    }

    fn write(&self) -> Value {
        let entries = [
            ("size", self.size.as_ref().map(Int::write)),
            ("cells", self.cells.as_ref().map(Vec::write)),
            ("symbol", self.symbol.map(|symbol| symbol.to_string().into())),
            ("kicks", self.kicks.clone().map(Value::String)),
        ];
        Value::Table(
            entries.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect(),
        )
    }
}

/// Each turn, with its key in a kick table.
fn turns() -> impl Iterator<Item = (String, usize, Turn)> {
    let key = |from: Rotation, turn| format!("{}-{}", from.letter(), from.turned(turn).letter());
    Rotation::ALL
        .iter()
        .flat_map(move |&from| Turn::ALL.map(|turn| (key(from, turn), from as usize, turn)))
}

/// The tests of one turn. Published tables often leave out the first, so it is supplied.
fn read_tests(value: &Value) -> Result<Vec<Offset>> {
    let mut tests = Vec::<Offset>::read(value)?;
    if tests.first() != Some(&(0, 0)) {
        tests.insert(0, (0, 0));
    }
    let reach = -MAX_KICK..=MAX_KICK;
    if let Some((x, y)) = tests.iter().find(|(x, y)| !reach.contains(x) || !reach.contains(y)) {
        return refuse(format!("[{x}, {y}] moves a piece by more than {MAX_KICK} cells"));
    }
    if tests[1..].contains(&(0, 0)) {
        return refuse("[0, 0] can only be the first test");
    }
    if tests.len() > MAX_TESTS {
        return refuse(format!("has {} tests with [0, 0]; the limit is {MAX_TESTS}", tests.len()));
    }
    Ok(tests)
}

impl Setting for KickTable {
    fn read(value: &Value) -> Result<Self> {
        let turns: Vec<_> = turns().collect();
        let keys: Vec<_> = turns.iter().map(|(key, ..)| key.as_str()).collect();
        let mut table = Self::default();
        read_table(value, Some(&keys), |given, value| {
            for (_, from, turn) in turns.iter().filter(|(key, ..)| key == given) {
                table.0[*from][*turn as usize] = read_tests(value)?;
            }
            Ok(())
        })?;
        let has_halves = table.0.iter().any(|tests| !tests[Turn::Half as usize].is_empty());
        for (key, from, turn) in turns {
            if table.0[from][turn as usize].is_empty() && (turn != Turn::Half || has_halves) {
                return refuse(format!(
                    "the turn {key} is missing; a table has all eight quarter turns, \
                     and all four 180° turns or none"
                ));
            }
        }
        Ok(table)
    }

    fn write(&self) -> Value {
        let entries = turns().map(|(key, from, turn)| (key, &self.0[from][turn as usize]));
        Value::Table(
            entries
                .filter(|entry| !entry.1.is_empty())
                .map(|(key, tests)| (key, tests.write()))
                .collect(),
        )
    }
}

/// Implements [`Setting`] for a table whose keys the user chooses. An overlay replaces whole entries.
macro_rules! catalogue {
    ($key:ty, $entry:ty, $read_key:expr) => {
        impl Setting for BTreeMap<$key, $entry> {
            fn read(value: &Value) -> Result<Self> {
                let mut entries = Self::new();
                entries.overlay(value)?;
                Ok(entries)
            }

            fn write(&self) -> Value {
                Value::Table(
                    self.iter().map(|(key, entry)| (key.to_string(), entry.write())).collect(),
                )
            }

            fn overlay(&mut self, value: &Value) -> Result<()> {
                read_table(value, None, |key, entry| {
                    self.insert($read_key(key).map_err(as_rules_error)?, <$entry>::read(entry)?);
                    Ok(())
                })?;
                match self.len() {
                    0..=MAX_ENTRIES => Ok(()),
                    count => refuse(format!("has {count} entries; the limit is {MAX_ENTRIES}")),
                }
            }
        }
    };
}
catalogue!(Kind, CustomKind, Kind::from_name);
catalogue!(String, KickTable, |name: &str| Ok(name.to_ascii_lowercase()));

/// Implements [`Setting`] for a struct whose fields are the keys of a table.
macro_rules! section {
    ($type:ident: $($field:ident)+) => {
        impl Setting for $type {
            fn read(value: &Value) -> Result<Self> {
                let mut section = Self::default();
                section.overlay(value)?;
                Ok(section)
            }

            fn write(&self) -> Value {
                // Naming every field here makes the compiler notice one that is left out.
                let Self { $($field),+ } = self;
                Value::Table(Table::from_iter([$((stringify!($field).into(), $field.write())),+]))
            }

            fn overlay(&mut self, value: &Value) -> Result<()> {
                read_table(value, Some(&[$(stringify!($field)),+]), |key, value| match key {
                    $(stringify!($field) => self.$field.overlay(value),)+
                    _ => unreachable!("only listed keys are passed"),
                })
            }
        }
    };
}
section!(Options: rotation half_turn floor_retry spin avalanche width height spawn_row visible_rows
    pieces randomizer previews hold lock_out clutch timing controls levels score attack garbage
    kinds kicks);
section!(Timing: frame_rate gravity ramp ramp_after first_fall spawn_drop lock lock_delay
    lock_resets entry_delay clear_delay clear_align);
section!(Controls: das arr soft_drop style hard_drop soft_drop_locks initial_turn initial_hold);
section!(Levels: system start lines goal);
section!(Score: system clears minis spins perfect_clears back_to_back combo soft_drop hard_drop limit);
section!(Attack: clears minis spins combo back_to_back chaining surge_at surge_base perfect_clear
    perfect_clear_chain garbage_bonus ramp ramp_after);
section!(Garbage: delay cap opener);
