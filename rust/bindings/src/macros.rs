//! The attributes and methods that many classes have alike.

/// The docstring that the stub file gives a name, such as `"Board.place"`.
macro_rules! docstring {
    ($($part:expr),+) => {
        include_str!(concat!(env!("OUT_DIR"), "/docstrings/", $($part),+))
    };
}

/// Gives a class read-only attributes. A frozen class computes each from `$this`, its own value.
/// Any other names the function by which `$this` is safely read.
macro_rules! getters {
    ($class:ident, |$this:ident, $py:ident| $($name:ident: $value:expr,)+) => {
        getters!(@methods $class, slf, $py, $($name: { let $this = slf.get(); $value },)+);
    };
    ($class:ident by $read:path, |$this:ident, $py:ident| $($name:ident: $value:expr,)+) => {
        getters!(@methods $class, slf, $py, $($name: $read(slf, |$this| $value)?,)+);
    };
    (@methods $class:ident, $slf:ident, $py:ident, $($name:ident: $value:expr,)+) => {
        #[pymethods]
        impl $class {$(
            #[doc = docstring!(stringify!($class), ".", stringify!($name))]
            #[getter]
            fn $name<'py>($slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
                let $py = $slf.py();
                pyo3::IntoPyObjectExt::into_bound_py_any($value, $py)
            }
        )+}
    };
}

/// Makes a class that never changes its own copy.
macro_rules! copies_as_itself {
    ($class:ident) => {
        #[pymethods]
        impl $class {
            fn __copy__(slf: Py<Self>) -> Py<Self> {
                slf
            }

            #[pyo3(signature = (_memo, /))]
            fn __deepcopy__(slf: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
                slf
            }
        }
    };
}
