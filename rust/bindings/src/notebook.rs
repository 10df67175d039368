//! How values show themselves in a notebook. `minokit.draw` draws them.

use pyo3::prelude::*;

use crate::arguments::Any;

/// The picture that a notebook shows of `value`.
pub fn svg<'py>(value: &Any<'py>) -> PyResult<Any<'py>> {
    value.py().import("minokit.draw")?.call_method1("svg", (value,))?.call_method0("_repr_svg_")
}
