//! `Handling`.

use std::hash::{Hash, Hasher};

use minokit::formats::stored::Stored;
use minokit::rules::{Millis, SoftDrop};
use minokit::{Error, ErrorKind};
use pyo3::prelude::*;

use crate::arguments::{Any, flag, number};
use crate::errors::raise;
use crate::reduce::{Reduced, reduce};

#[doc = docstring!("Handling")]
#[pyclass(module = "minokit", frozen, eq, hash)]
#[derive(PartialEq)]
pub struct Handling(pub minokit::Handling);

impl Hash for Handling {
    fn hash<H: Hasher>(&self, state: &mut H) {
        [self.0.das, self.0.arr, self.0.das_cut]
            .map(|time| time.map(|time| time.get().to_bits()))
            .hash(state);
    }
}

getters! { Handling, |handling, py|
    das: handling.0.das.map(Millis::get),
    arr: handling.0.arr.map(Millis::get),
    das_cut: handling.0.das_cut.map(Millis::get),
    soft_drop_factor: match handling.0.soft_drop {
        Some(SoftDrop::Factor(factor)) => Some(factor.get()),
        _ => None,
    },
    soft_drop_interval: match handling.0.soft_drop {
        Some(SoftDrop::Interval(millis)) => Some(millis.get()),
        _ => None,
    },
    das_cancel: handling.0.das_cancel,
    drop_first: handling.0.drop_first,
    safe_lock: handling.0.safe_lock,
}

#[pymethods]
#[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
impl Handling {
    #[new]
    #[pyo3(signature = (
        *, das = None, arr = None, soft_drop_factor = None, soft_drop_interval = None, das_cut = None,
        das_cancel = None, drop_first = None, safe_lock = None
    ))]
    fn new(
        das: Option<&Any<'_>>,
        arr: Option<&Any<'_>>,
        soft_drop_factor: Option<&Any<'_>>,
        soft_drop_interval: Option<&Any<'_>>,
        das_cut: Option<&Any<'_>>,
        das_cancel: Option<&Any<'_>>,
        drop_first: Option<&Any<'_>>,
        safe_lock: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        Self(minokit::Handling::default()).replace(
            das,
            arr,
            soft_drop_factor,
            soft_drop_interval,
            das_cut,
            das_cancel,
            drop_first,
            safe_lock,
        )
    }

    #[doc = docstring!("Handling.replace")]
    #[pyo3(signature = (
        *, das = None, arr = None, soft_drop_factor = None, soft_drop_interval = None, das_cut = None,
        das_cancel = None, drop_first = None, safe_lock = None
    ))]
    fn replace(
        &self,
        das: Option<&Any<'_>>,
        arr: Option<&Any<'_>>,
        soft_drop_factor: Option<&Any<'_>>,
        soft_drop_interval: Option<&Any<'_>>,
        das_cut: Option<&Any<'_>>,
        das_cancel: Option<&Any<'_>>,
        drop_first: Option<&Any<'_>>,
        safe_lock: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        let refuse = |name, error: Error| raise(error.recast(ErrorKind::Invalid).under(name));
        let millis =
            |name, value: &Any<'_>| Millis::new(number(name, value)?).map_err(|e| refuse(name, e));
        let or_old = |name, value: Option<&Any<'_>>, old| {
            value.map_or(Ok(old), |value| millis(name, value).map(Some))
        };
        let switch = |name, value: Option<&Any<'_>>, old| {
            value.map_or(Ok(old), |value| flag(name, value).map(Some))
        };
        Ok(Self(minokit::Handling {
            das: or_old("das", das, self.0.das)?,
            arr: or_old("arr", arr, self.0.arr)?,
            das_cut: or_old("das_cut", das_cut, self.0.das_cut)?,
            das_cancel: switch("das_cancel", das_cancel, self.0.das_cancel)?,
            drop_first: switch("drop_first", drop_first, self.0.drop_first)?,
            safe_lock: switch("safe_lock", safe_lock, self.0.safe_lock)?,
            soft_drop: match (soft_drop_factor, soft_drop_interval) {
                (None, None) => self.0.soft_drop,
                (Some(factor), None) => {
                    let speed = SoftDrop::times_gravity(number("soft_drop_factor", factor)?);
                    Some(speed.map_err(|error| refuse("soft_drop_factor", error))?)
                }
                (None, Some(interval)) => {
                    Some(SoftDrop::Interval(millis("soft_drop_interval", interval)?))
                }
                (Some(_), Some(_)) => {
                    let message = "give soft_drop_factor or soft_drop_interval, not both";
                    return Err(raise(ErrorKind::Invalid.because(message)));
                }
            },
        }))
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let mut given = Vec::new();
        for name in
            "das arr soft_drop_factor soft_drop_interval das_cut das_cancel drop_first safe_lock"
                .split(' ')
        {
            let value = slf.getattr(name)?;
            if !value.is_none() {
                given.push(format!("{name}={}", value.to_string().trim_end_matches(".0")));
            }
        }
        Ok(format!("Handling({})", given.join(", ")))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce(py, "Handling", &self.0.to_bytes(), None)
    }
}
