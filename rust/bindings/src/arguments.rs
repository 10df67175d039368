//! Plain arguments. Each error names the argument, and no number is too large to get a clear one.

use std::fmt::Display;
use std::ops::RangeInclusive;

use minokit::formats::text::MAX_QUEUE;
use minokit::{ErrorKind, KindId, Seed, Time};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyFrozenSet, PyInt, PyIterator, PySet, PyString};
use pyo3::{PyTypeInfo, intern};

use crate::errors::{OrRaise, raise, wrong_type};

/// Any argument, before it is checked.
pub type Any<'py> = Bound<'py, PyAny>;

/// An instance of one of this module's classes.
#[inline(always)]
pub fn instance<'a, 'py, T: PyTypeInfo>(
    name: &str,
    value: &'a Any<'py>,
) -> PyResult<&'a Bound<'py, T>> {
    value.cast_exact().map_err(|_| not_an_instance::<T>(name, value))
}

#[cold]
fn not_an_instance<T: PyTypeInfo>(name: &str, value: &Any<'_>) -> PyErr {
    match T::type_object(value.py()).name() {
        Ok(class) => wrong_type(name, &format!("a {class}"), value),
        Err(error) => error,
    }
}

#[inline]
pub fn text<'a>(name: &str, value: &'a Any<'_>) -> PyResult<&'a str> {
    value.cast::<PyString>().map_err(|_| wrong_type(name, "a str", value))?.to_str()
}

/// An integer. One too large for `T` is refused as a mistake of the sort `out_of_range`.
#[inline]
pub fn integer<'py, T>(name: &str, value: &Any<'py>, out_of_range: ErrorKind) -> PyResult<T>
where
    T: FromPyObjectOwned<'py>,
{
    let refuse = |error: T::Error| explain(error.into(), name, "an int", value, out_of_range);
    value.extract().map_err(refuse)
}

/// An integer within `range`.
#[inline]
pub fn in_range<T>(name: &str, value: &Any<'_>, range: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    let number: i128 = integer(name, value, ErrorKind::Invalid)?;
    T::try_from(number).ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let message =
            format!("{name} must be from {} to {}, not {number}", range.start(), range.end());
        raise(ErrorKind::Invalid.because(message))
    })
}

pub fn read_seed(name: &str, value: &Any<'_>) -> PyResult<Seed> {
    let number = integer(name, value, ErrorKind::Invalid)?;
    Seed::new(number).ok_or_else(|| {
        let message = format!("a seed must be from -2**63 to 2**64 - 1, not {number}");
        raise(ErrorKind::Invalid.because(message).at(name))
    })
}

pub fn flag(name: &str, value: &Any<'_>) -> PyResult<bool> {
    value.extract().map_err(|error| explain(error, name, "a bool", value, ErrorKind::Invalid))
}

#[inline]
pub fn number(name: &str, value: &Any<'_>) -> PyResult<f64> {
    value.extract().map_err(|error| explain(error, name, "a number", value, ErrorKind::Invalid))
}

/// The argument `ms`.
#[inline]
pub fn duration(ms: &Any<'_>) -> PyResult<Time> {
    Time::from_millis(number("ms", ms)?).map_err(|error| error.at("ms")).or_raise()
}

#[cold]
fn explain(error: PyErr, name: &str, wanted: &str, value: &Any<'_>, sort: ErrorKind) -> PyErr {
    let py = value.py();
    if error.is_instance_of::<PyTypeError>(py) {
        return wrong_type(name, wanted, value);
    }
    if !error.is_instance_of::<PyOverflowError>(py) {
        return error;
    }
    let bits = value.call_method0(intern!(py, "bit_length")).and_then(|bits| bits.extract::<u64>());
    let shown = match bits {
        Ok(..=256) if value.is_instance_of::<PyInt>() => value.to_string(),
        Ok(bits) => format!("a number of {bits} bits"),
        Err(_) => "too large a number".into(),
    };
    raise(sort.because(format!("{name} is out of range: {shown}")))
}

/// The items of an iterable, which may have no end.
pub fn items<'py>(name: &str, wanted: &str, value: &Any<'py>) -> PyResult<Bound<'py, PyIterator>> {
    value.try_iter().map_err(|error| explain(error, name, wanted, value, ErrorKind::Invalid))
}

/// The items of an iterable that may have up to `most`.
pub fn limited_items<'py>(
    name: &str,
    wanted: &str,
    value: &Any<'py>,
    most: usize,
) -> PyResult<Vec<Any<'py>>> {
    let all = items(name, wanted, value)?.take(most + 1).collect::<PyResult<Vec<_>>>()?;
    if all.len() > most {
        return Err(raise(
            ErrorKind::Invalid.because(format!("{name} must end within {most} items")),
        ));
    }
    Ok(all)
}

/// The two items of a tuple, a list or the like.
pub fn pair<'py>(name: &str, wanted: &str, value: &Any<'py>) -> PyResult<[Any<'py>; 2]> {
    if value.is_instance_of::<PyString>() {
        return Err(wrong_type(name, wanted, value));
    }
    let first = items(name, wanted, value)?.take(3).collect::<PyResult<Vec<_>>>()?;
    first.try_into().map_err(|first: Vec<_>| {
        let count = if first.len() > 2 { "more" } else { "fewer" };
        PyTypeError::new_err(format!("{name} must be {wanted}, but it has {count} than two items"))
    })
}

/// A string such as `"TIL3O"`, or kinds in order.
pub fn queue(value: &Any<'_>, rules: &minokit::Rules) -> PyResult<Vec<KindId>> {
    const WANTED: &str = "a str or a sequence of kinds";
    if let Ok(text) = value.cast::<PyString>() {
        return rules.parse_queue(text.to_str()?).or_raise();
    }
    // The order of a set of strings changes from one run to the next.
    if value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>() {
        return Err(wrong_type("queue", WANTED, value));
    }
    let items = items("queue", WANTED, value)?.take(MAX_QUEUE + 1).collect::<PyResult<Vec<_>>>()?;
    let names = items.iter().map(|item| text("each piece of a queue", item));
    rules.queue_of(names.collect::<PyResult<Vec<_>>>()?).or_raise()
}
