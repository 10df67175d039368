//! The options of `Rules`, between Python's values and the core's.

use minokit::ErrorKind;
use minokit::formats::settings::{Table, Value};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{
    PyBool, PyByteArray, PyBytes, PyDict, PyMapping, PyMappingProxy, PySequence, PyString, PyTuple,
};

use crate::arguments::{Any, integer, number, text};
use crate::errors::{raise, wrong_type};

/// No option is nested deeper, or has more values in all. A list may contain itself.
const MAX_DEPTH: usize = 8;
const MAX_VALUES: usize = 1_000_000;

/// Keyword arguments as a table.
pub fn from_python(options: &Bound<'_, PyDict>) -> PyResult<Table> {
    Reader { budget: MAX_VALUES }.table("", options.as_mapping(), 0)
}

struct Reader {
    budget: usize,
}

impl Reader {
    fn table(&mut self, path: &str, map: &Bound<'_, PyMapping>, depth: usize) -> PyResult<Table> {
        let entry = |key: PyResult<Any<'_>>| {
            let key = key?;
            let name = text(&format!("each key of {}", path.trim_end_matches('.')), &key)?;
            let value =
                self.value(&format!("{path}{name:.40}"), &map.get_item(&key)?, depth + 1)?;
            Ok((name.to_owned(), value))
        };
        map.try_iter()?.map(entry).collect()
    }

    fn value(&mut self, path: &str, value: &Any<'_>, depth: usize) -> PyResult<Value> {
        let string = value.cast::<PyString>().ok().map(|string| string.to_str()).transpose()?;
        self.budget = self.budget.saturating_sub(1 + string.map_or(0, str::len));
        if self.budget == 0 || depth > MAX_DEPTH {
            let message = format!("{path}: is larger or nested deeper than any option can be");
            return Err(raise(ErrorKind::Rules.because(message)));
        }
        let is_bytes = value.is_instance_of::<PyBytes>() || value.is_instance_of::<PyByteArray>();
        Ok(if let Some(string) = string {
            string.into()
        } else if let Ok(flag) = value.cast::<PyBool>() {
            flag.is_true().into()
        } else if let Ok(map) = value.cast::<PyMapping>() {
            self.table(&format!("{path}."), map, depth)?.into()
        } else if value.cast::<PySequence>().is_ok() && !is_bytes {
            let items = value.try_iter()?.map(|item| self.value(path, &item?, depth + 1));
            Value::Array(items.collect::<PyResult<_>>()?)
        } else if value.hasattr("__index__")? {
            Value::Integer(integer(path, value, ErrorKind::Rules)?)
        } else if value.hasattr("__float__")? {
            number(path, value)?.into()
        } else {
            return Err(wrong_type(path, "a str, number, bool, sequence or mapping", value));
        })
    }
}

/// `value` with tuples for its lists and, if `read_only`, read-only mappings for its tables.
pub fn to_python<'py>(py: Python<'py>, value: &Value, read_only: bool) -> PyResult<Any<'py>> {
    match value {
        Value::String(text) => text.into_bound_py_any(py),
        Value::Integer(number) => number.into_bound_py_any(py),
        Value::Float(number) => number.into_bound_py_any(py),
        Value::Boolean(flag) => flag.into_bound_py_any(py),
        Value::Datetime(moment) => moment.to_string().into_bound_py_any(py),
        Value::Array(items) => {
            let items = items.iter().map(|item| to_python(py, item, read_only));
            Ok(PyTuple::new(py, items.collect::<PyResult<Vec<_>>>()?)?.into_any())
        }
        Value::Table(table) => {
            let dict = PyDict::new(py);
            for (key, entry) in table {
                dict.set_item(key, to_python(py, entry, read_only)?)?;
            }
            let proxy = read_only.then(|| PyMappingProxy::new(py, dict.as_mapping()).into_any());
            Ok(proxy.unwrap_or(dict.into_any()))
        }
    }
}
