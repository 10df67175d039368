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
        [self.das(), self.arr(), self.das_cut()].map(f64::to_bits).hash(state);
    }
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
        let default = Self(minokit::Handling::of(&minokit::Rules::presets()[0].1));
        default.replace(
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
        let or_old =
            |name, value: Option<&Any<'_>>, old| value.map_or(Ok(old), |value| millis(name, value));
        let switch =
            |name, value: Option<&Any<'_>>, old| value.map_or(Ok(old), |value| flag(name, value));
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
                    SoftDrop::times_gravity(number("soft_drop_factor", factor)?)
                        .map_err(|error| refuse("soft_drop_factor", error))?
                }
                (None, Some(interval)) => {
                    SoftDrop::Interval(millis("soft_drop_interval", interval)?)
                }
                (Some(_), Some(_)) => {
                    let message = "give soft_drop_factor or soft_drop_interval, not both";
                    return Err(raise(ErrorKind::Invalid.because(message)));
                }
            },
        }))
    }

    #[doc = docstring!("Handling.das")]
    #[getter]
    fn das(&self) -> f64 {
        self.0.das.get()
    }

    #[doc = docstring!("Handling.arr")]
    #[getter]
    fn arr(&self) -> f64 {
        self.0.arr.get()
    }

    #[doc = docstring!("Handling.soft_drop_factor")]
    #[getter]
    fn soft_drop_factor(&self) -> Option<f64> {
        if let SoftDrop::Factor(factor) = self.0.soft_drop { Some(factor.get()) } else { None }
    }

    #[doc = docstring!("Handling.soft_drop_interval")]
    #[getter]
    fn soft_drop_interval(&self) -> Option<f64> {
        if let SoftDrop::Interval(millis) = self.0.soft_drop { Some(millis.get()) } else { None }
    }

    #[doc = docstring!("Handling.das_cut")]
    #[getter]
    fn das_cut(&self) -> f64 {
        self.0.das_cut.get()
    }

    #[doc = docstring!("Handling.das_cancel")]
    #[getter]
    fn das_cancel(&self) -> bool {
        self.0.das_cancel
    }

    #[doc = docstring!("Handling.drop_first")]
    #[getter]
    fn drop_first(&self) -> bool {
        self.0.drop_first
    }

    #[doc = docstring!("Handling.safe_lock")]
    #[getter]
    fn safe_lock(&self) -> bool {
        self.0.safe_lock
    }

    fn __repr__(&self) -> String {
        let soft_drop = match self.0.soft_drop {
            SoftDrop::Factor(factor) => format!("soft_drop_factor={}", factor.get()),
            SoftDrop::Interval(millis) => format!("soft_drop_interval={}", millis.get()),
        };
        let switches = [
            (", das_cancel=True", self.0.das_cancel),
            (", drop_first=True", self.0.drop_first),
            (", safe_lock=True", self.0.safe_lock),
        ];
        let switches = switches.map(|(words, is_on)| if is_on { words } else { "" }).concat();
        format!(
            "Handling(das={}, arr={}, {soft_drop}, das_cut={}{switches})",
            self.das(),
            self.arr(),
            self.das_cut()
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce(py, "Handling", &self.0.to_bytes(), None)
    }
}
