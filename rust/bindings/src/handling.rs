//! `Handling`.

use std::hash::{Hash, Hasher};

use minokit::formats::pickle::dump;
use minokit::rules::SoftDrop;
use pyo3::prelude::*;

use crate::arguments::{Any, number};
use crate::errors::OrRaise;
use crate::pickle::{Reduced, reduce};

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
impl Handling {
    #[new]
    #[pyo3(signature = (
        *, das = None, arr = None, soft_drop_factor = None, soft_drop_interval = None, das_cut = None
    ))]
    fn new(
        das: Option<&Any<'_>>,
        arr: Option<&Any<'_>>,
        soft_drop_factor: Option<&Any<'_>>,
        soft_drop_interval: Option<&Any<'_>>,
        das_cut: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        let default = Self(minokit::Handling::of(&minokit::Rules::presets()[0].1));
        default.replace(das, arr, soft_drop_factor, soft_drop_interval, das_cut)
    }

    #[doc = docstring!("Handling.replace")]
    #[pyo3(signature = (
        *, das = None, arr = None, soft_drop_factor = None, soft_drop_interval = None, das_cut = None
    ))]
    fn replace(
        &self,
        das: Option<&Any<'_>>,
        arr: Option<&Any<'_>>,
        soft_drop_factor: Option<&Any<'_>>,
        soft_drop_interval: Option<&Any<'_>>,
        das_cut: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        let read =
            |name, value: Option<&Any<'_>>| value.map(|value| number(name, value)).transpose();
        let delays = [read("das", das)?, read("arr", arr)?, read("das_cut", das_cut)?];
        let factor = read("soft_drop_factor", soft_drop_factor)?;
        let interval = read("soft_drop_interval", soft_drop_interval)?;
        self.0.replace(delays, factor, interval).map(Self).or_raise()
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

    fn __repr__(&self) -> String {
        let soft_drop = match self.0.soft_drop {
            SoftDrop::Factor(factor) => format!("soft_drop_factor={}", factor.get()),
            SoftDrop::Interval(millis) => format!("soft_drop_interval={}", millis.get()),
        };
        format!(
            "Handling(das={}, arr={}, {soft_drop}, das_cut={})",
            self.das(),
            self.arr(),
            self.das_cut()
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce(py, "Handling", &dump(&self.0), None)
    }
}
