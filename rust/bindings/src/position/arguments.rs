//! The arguments of `Position` that are lists.

use minokit::formats::text::MAX_QUEUE;
use minokit::rules::split_queue;
use minokit::{IncomingAttack, KindId, Rules, WaitingAttack};
use pyo3::prelude::*;
use pyo3::types::{PyFrozenSet, PySet, PyString};

use crate::arguments::{Any, in_range, limited_items, number, text};
use crate::errors::{OrRaise, wrong_type};

/// The kind that the argument `name` gives. An error names the argument.
pub fn kind(rules: &Rules, name: &str, given: &str) -> PyResult<KindId> {
    rules.kind_named(given).map_err(|error| error.under(name)).or_raise()
}

/// A string of kinds, or any collection of them.
pub fn bag(rules: &Rules, value: &Any<'_>) -> PyResult<Vec<KindId>> {
    if let Ok(names) = value.cast::<PyString>() {
        let names = split_queue(names.to_str()?).take(MAX_QUEUE);
        return names.map(|name| kind(rules, "bag", name)).collect();
    }
    let items = limited_items("bag", "a str or a collection of kinds", value, MAX_QUEUE)?;
    let kinds = items.iter().map(|item| kind(rules, "bag", text("each kind of bag", item)?));
    let mut kinds = kinds.collect::<PyResult<Vec<_>>>()?;
    // The order of a set of strings changes from one run to the next.
    if value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>() {
        kinds.sort_unstable();
    }
    Ok(kinds)
}

/// A number of rows, or a list of attacks, each of which is `rows`, `(rows, hole)` or `(rows, hole, delay)`.
pub fn incoming(rules: &Rules, value: &Any<'_>) -> PyResult<Vec<WaitingAttack>> {
    const WANTED: &str = "a number of rows, a pair (rows, hole), or (rows, hole, delay)";
    let waiting = |name: &str, rows: &Any<'_>, hole, delay| {
        let rows = in_range(name, rows, 0..=IncomingAttack::MAX_ROWS)?;
        Ok(WaitingAttack { attack: IncomingAttack { rows, hole }, delay })
    };
    if value.is_instance_of::<PyString>() || value.try_iter().is_err() {
        return Ok(vec![waiting("incoming", value, None, 0.0)?]);
    }
    let attack = |(index, item): (usize, &Any<'_>)| {
        let name = format!("incoming[{index}]");
        let Ok(parts) = item.try_iter() else { return waiting(&name, item, None, 0.0) };
        let (rows, hole, delay) = match &parts.take(4).collect::<PyResult<Vec<_>>>()?[..] {
            [rows, hole] => (rows.clone(), hole.clone(), 0.0),
            [rows, hole, delay] => {
                (rows.clone(), hole.clone(), number(&format!("the delay of {name}"), delay)?)
            }
            _ => return Err(wrong_type(&name, WANTED, item)),
        };
        let column =
            |hole| in_range(&format!("the hole of {name}"), hole, 0..=rules.width() as u8 - 1);
        let hole = Some(&hole).filter(|hole| !hole.is_none()).map(column).transpose()?;
        waiting(&format!("the rows of {name}"), &rows, hole, delay)
    };
    let items = limited_items("incoming", "a number or a list of attacks", value, MAX_QUEUE)?;
    items.iter().enumerate().map(attack).collect()
}
