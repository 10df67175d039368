//! How the values of options are written in files, where serde cannot derive that.

use std::fmt::Display;

use serde::de::{DeserializeOwned, Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use toml::Value;

use super::{
    Amounts, ComboAttack, Count, Factor, Gravity, Int, Kind, Real, SoftDrop, Span, Steps,
    split_queue,
};
use crate::error::quoted;
use crate::geometry::Offset;

/// The most entries that a list or a table among the options may have.
pub(crate) const MAX_ENTRIES: usize = 1024;

/// Implements serde's traits for a type that has several forms, by way of a TOML value.
macro_rules! written_as {
    ($type:ty, |$this:ident| $write:expr, |$value:ident| $read:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $this = self;
                $write.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let $value = Value::deserialize(deserializer)?;
                $read
            }
        }
    };
}

fn read<T: DeserializeOwned, E: Error>(value: Value) -> Result<T, E> {
    value.try_into().map_err(|error| E::custom(error.message()))
}

fn checked<T, E: Error>(result: Result<T, impl Display>) -> Result<T, E> {
    result.map_err(E::custom)
}

fn expected<T, E: Error>(wanted: &str, value: &Value) -> Result<T, E> {
    let text = value.to_string();
    let given = match value {
        Value::String(text) => Unexpected::Str(text),
        Value::Array(_) => Unexpected::Seq,
        Value::Table(_) => Unexpected::Map,
        _ => Unexpected::Other(&text),
    };
    Err(E::invalid_type(given, &wanted))
}

fn is_word(value: &Value, word: &str) -> bool {
    value.as_str().is_some_and(|text| text.eq_ignore_ascii_case(word))
}

fn plain(value: impl Serialize) -> Value {
    Value::try_from(value).expect("every option has a plain value")
}

/// A whole number is written as one.
impl<const MIN: u32, const MAX: u32> Serialize for Real<MIN, MAX> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.get() {
            whole if whole.fract() == 0.0 => serializer.serialize_i64(whole as i64),
            number => serializer.serialize_f64(number),
        }
    }
}

written_as!(Kind, |kind| kind.as_str(), |value| match value.as_str() {
    Some(name) => checked(Self::from_name(name)),
    None => expected("a kind, such as \"T\"", &value),
});

written_as!(
    Span,
    |span| match span {
        Self::Millis(millis) => plain(millis),
        Self::Frames(frames, divisor) if divisor.get() == 1 => format!("{}f", frames.get()).into(),
        Self::Frames(frames, divisor) => format!("{}/{}f", frames.get(), divisor.get()).into(),
    },
    |value| read_span(value)
);

fn read_span<E: Error>(value: Value) -> Result<Span, E> {
    const WANTED: &str = "milliseconds, or frames such as \"30f\" or \"256/6f\"";
    let text = match &value {
        Value::Integer(_) | Value::Float(_) => return read(value).map(Span::Millis),
        Value::String(text) => text,
        _ => return expected(WANTED, &value),
    };
    let numbers = text.strip_suffix(['f', 'F']).and_then(|fraction| {
        let (frames, divisor) = fraction.split_once('/').unwrap_or((fraction, "1"));
        frames.trim().parse().ok().zip(divisor.trim().parse().ok())
    });
    let (frames, divisor) =
        checked(numbers.ok_or(format!("expected {WANTED}, not {}", quoted(text))))?;
    Ok(Span::Frames(checked(Int::new(frames))?, checked(Int::new(divisor))?))
}

written_as!(
    SoftDrop<Span>,
    |speed| match speed {
        Self::Factor(factor) => format!("{}x", factor.get()).into(),
        Self::Interval(span) => plain(span),
    },
    |value| match value.as_str().and_then(|text| text.strip_suffix(['x', 'X'])?.trim().parse().ok())
    {
        Some(factor) => checked(Factor::new(factor)).map(Self::Factor),
        None => read_span(value).map(Self::Interval),
    }
);

written_as!(
    ComboAttack,
    |combo| match combo {
        Self::Multiplier => "multiplier".into(),
        Self::Table(amounts) => plain(amounts),
    },
    |value| match value {
        _ if is_word(&value, "multiplier") => Ok(Self::Multiplier),
        Value::Array(_) => read::<Amounts, _>(value).map(Self::Table),
        _ => expected("a list of whole numbers, or \"multiplier\"", &value),
    }
);

written_as!(Steps<Span>, |steps| write_steps(steps, plain), |value| read_steps(value, read_span));

written_as!(Steps<Gravity>, |steps| write_steps(steps, write_gravity), |value| read_steps(
    value,
    read_gravity
));

written_as!(Steps<Int<1, 1_000_000>>, |steps| write_steps(steps, plain), |value| read_steps(
    value, read
));

fn write_gravity(gravity: Gravity) -> Value {
    match gravity {
        Gravity::Never => write_delay(None),
        Gravity::Row(span) => plain(span),
        Gravity::Speed(rows) => format!("{}G", rows.get()).into(),
    }
}

fn read_gravity<E: Error>(value: Value) -> Result<Gravity, E> {
    match value.as_str().and_then(|text| text.strip_suffix(['g', 'G'])?.trim().parse().ok()) {
        Some(rows) => checked(Real::new(rows)).map(Gravity::Speed),
        None => Ok(read_delay(value)?.map_or(Gravity::Never, Gravity::Row)),
    }
}

fn write_steps<T: Copy>(steps: &Steps<T>, write: fn(T) -> Value) -> Value {
    match steps.as_slice() {
        [(from, value)] if from.get() == 0 => write(*value),
        steps => plain(steps.iter().map(|&(from, value)| (from, write(value))).collect::<Vec<_>>()),
    }
}

fn read_steps<T: Copy, E: Error>(
    value: Value,
    read_one: fn(Value) -> Result<T, E>,
) -> Result<Steps<T>, E> {
    let Value::Array(steps) = value else { return read_one(value).map(Steps::constant) };
    let step = |step: Value| match step.as_array().map(Vec::as_slice) {
        Some([from, value]) => Ok((read::<Count, E>(from.clone())?, read_one(value.clone())?)),
        _ => expected("a step, written [from, value]", &step),
    };
    checked(Steps::new(steps.into_iter().map(step).collect::<Result<_, _>>()?))
}

fn write_delay(delay: Option<Span>) -> Value {
    delay.map_or("never".into(), plain)
}

fn read_delay<E: Error>(value: Value) -> Result<Option<Span>, E> {
    if is_word(&value, "never") { Ok(None) } else { read_span(value).map(Some) }
}

fn read_kinds<E: Error>(value: Value) -> Result<Vec<Kind>, E> {
    match &value {
        Value::String(text) if split_queue(text).nth(MAX_ENTRIES).is_some() => {
            Err(E::custom(format!("has too many entries; the limit is {MAX_ENTRIES}")))
        }
        Value::String(text) => checked(split_queue(text).map(Kind::from_name).collect()),
        Value::Array(_) => read(value),
        _ => expected("a list of kinds, or a string such as \"TIL3O\"", &value),
    }
}

/// Reads kinds from a list or a string.
pub(super) fn kinds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Kind>, D::Error> {
    read_kinds(Value::deserialize(deserializer)?)
}

/// Reads a list of `[x, y]`.
pub(super) fn offsets<'de, D: Deserializer<'de>, T: From<Vec<Offset>>>(
    deserializer: D,
) -> Result<T, D::Error> {
    let offset = |pair: Value| match pair.as_array().map(Vec::as_slice) {
        Some(&[Value::Integer(x), Value::Integer(y)]) => checked(
            x.try_into()
                .ok()
                .zip(y.try_into().ok())
                .ok_or_else(|| format!("[{x}, {y}] is out of range")),
        ),
        _ => expected("[x, y], two whole numbers", &pair),
    };
    Vec::deserialize(deserializer)?
        .into_iter()
        .map(offset)
        .collect::<Result<Vec<_>, _>>()
        .map(T::from)
}

/// Reads a kind's symbol, in either case.
pub(super) fn symbol<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<char>, D::Error> {
    let text = String::deserialize(deserializer)?;
    let symbol =
        text.parse::<char>().map_err(|_| format!("must be one character, not {}", quoted(&text)));
    Ok(Some(checked::<_, D::Error>(symbol)?.to_ascii_uppercase()))
}

/// Reads the name of a kick table, in either case.
pub(super) fn name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    Ok(Some(String::deserialize(deserializer)?.to_ascii_lowercase()))
}

/// Kinds, or `"all"`.
pub(super) mod kinds_or_all {
    use super::*;

    pub fn serialize<S: Serializer>(
        kinds: &Option<Vec<Kind>>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        kinds.as_ref().map_or("all".into(), plain).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<Vec<Kind>>, D::Error> {
        let value = Value::deserialize(deserializer)?;
        if is_word(&value, "all") { Ok(None) } else { read_kinds(value).map(Some) }
    }
}

/// A duration, or `"never"`.
pub(super) mod span_or_never {
    use super::*;

    pub fn serialize<S: Serializer>(
        delay: &Option<Span>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        write_delay(*delay).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<Span>, D::Error> {
        read_delay(Value::deserialize(deserializer)?)
    }
}
