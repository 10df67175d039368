//! The core's enums as the `IntEnum`s that the Python package defines.

use minokit::{Action, ErrorKind, Named, Rotation, Spin};
use pyo3::exceptions::PyImportError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyType};

use crate::arguments::{Any, integer};
use crate::errors::{raise, wrong_type};

type Members = PyOnceLock<Vec<Py<PyAny>>>;

/// An enum that Python has too, with the same members in the same order.
pub trait Enum: Named + PartialEq {
    const CLASS: &str;

    fn cache() -> &'static Members;

    /// Python's member for this variant.
    fn member(self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        let index = Self::ALL.iter().take_while(|&&variant| variant != self).count();
        let missing = || PyImportError::new_err("minokit has not been imported whole");
        Ok(Self::cache().get(py).ok_or_else(missing)?[index].clone_ref(py))
    }

    /// The variant for a member or a plain integer.
    #[inline]
    fn from_python(name: &str, value: &Any<'_>) -> PyResult<Self> {
        let members = Self::cache().get(value.py()).map_or(&[][..], Vec::as_slice);
        match members.iter().zip(Self::ALL).find(|(member, _)| member.is(value)) {
            Some((_, &variant)) => Ok(variant),
            None => from_integer(name, value),
        }
    }
}

/// Takes the members of Python's three classes.
#[pyfunction]
pub fn _use_enums(action: &Any<'_>, rotation: &Any<'_>, spin: &Any<'_>) -> PyResult<()> {
    fn take<T: Enum>(class: &Any<'_>) -> PyResult<()> {
        let members = T::ALL.iter().map(|variant| Ok(class.getattr(variant.name())?.unbind()));
        T::cache().get_or_try_init(class.py(), || members.collect()).map(drop)
    }
    take::<Action>(action).and(take::<Rotation>(rotation)).and(take::<Spin>(spin))
}

#[cold]
fn from_integer<T: Enum>(name: &str, value: &Any<'_>) -> PyResult<T> {
    static ENUM: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let py = value.py();
    let is_integer = value.is_exact_instance_of::<pyo3::types::PyInt>()
        || !(value.is_instance_of::<PyBool>()
            || value.is_instance(ENUM.import(py, "enum", "Enum")?)?
            || !value.hasattr("__index__")?);
    if !is_integer {
        return Err(wrong_type(name, &format!("a member of {} or an int", T::CLASS), value));
    }
    let number: i64 = integer(name, value, ErrorKind::Invalid)?;
    usize::try_from(number).ok().and_then(|index| T::ALL.get(index).copied()).ok_or_else(|| {
        let valid: Vec<_> =
            (0..).zip(T::ALL).map(|(n, variant)| format!("{n} ({})", variant.name())).collect();
        let message = format!("unknown {} {number}; choose from {}", T::WHAT, valid.join(", "));
        raise(ErrorKind::Invalid.because(message))
    })
}

macro_rules! enums {
    ($($type:ident)+) => {$(
        impl Enum for $type {
            const CLASS: &str = stringify!($type);

            #[inline]
            fn cache() -> &'static Members {
                static MEMBERS: Members = PyOnceLock::new();
                &MEMBERS
            }
        }
    )+};
}
enums!(Action Rotation Spin);
