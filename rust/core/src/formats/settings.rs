//! Options to and from a tree of plain values, as in a TOML file.
//!
//! Serde does the conversion. What is here lets a user give only some options, in either letter
//! case, and tells them of a mistake in plain words.

pub use toml::{Table, Value};

use crate::error::{Error, ErrorKind, Result, unknown};
use crate::rules::{KickTable, Kind, MAX_ENTRIES, Options};

/// The keys of an entry of `kinds`.
const KIND_KEYS: [&str; 5] = ["size", "cells", "symbol", "kicks", "moves"];

/// Serde's names for types, and those of a rules file.
const TYPE_NAMES: [(&str, &str); 6] = [
    ("i64", "a whole number"),
    ("f64", "a number"),
    ("a boolean", "true or false"),
    ("a sequence", "a list"),
    ("sequence", "a list"),
    ("map", "a table"),
];

impl Options {
    pub(super) fn to_table(&self) -> Table {
        Table::try_from(self).expect("every option has a plain value")
    }

    /// These options with `changes` read over them. An error names the key at fault, and is of the
    /// kind `WrongType` for a value of the wrong type.
    pub(super) fn with_changes(&self, changes: Table) -> Result<Self> {
        let mut table = self.to_table();
        merge(&mut table, changes)?;
        serde_path_to_error::deserialize(Value::Table(table)).map_err(|error| {
            let keys = error.path().iter().filter_map(|segment| match segment {
                serde_path_to_error::Segment::Map { key } => Some(key),
                _ => None,
            });
            keys.rev().fold(reworded(error.inner().message()), Error::under)
        })
    }
}

/// One of serde's messages as an error of ours.
fn reworded(message: &str) -> Error {
    let types = message.strip_prefix("invalid type: ").and_then(|it| it.rsplit_once(", expected "));
    let Some((given, wanted)) = types else { return ErrorKind::Rules.because(message) };
    let ours = |name| TYPE_NAMES.iter().find(|names| names.0 == name).map(|names| names.1);
    let given = match given.split_once(' ') {
        Some(("string", text)) => format!("the string {text:.42}"),
        _ => ours(given).or(given.split('`').nth(1)).unwrap_or(given).into(),
    };
    ErrorKind::WrongType
        .because(format!("expected {}, not {given}", ours(wanted).unwrap_or(wanted)))
}

/// Puts `changes` into `table`. A section keeps the keys that they leave out, and an entry of
/// `kinds` or `kicks` is replaced whole.
fn merge(table: &mut Table, changes: Table) -> Result<()> {
    for (key, change) in respelled(changes, among(table.keys().cloned().collect()))? {
        let merged = match (key.as_str(), &mut table[&key], change) {
            ("kinds", Value::Table(kinds), Value::Table(more)) => {
                let spell = |name: &str| Ok(Kind::from_name(name)?.to_string());
                extend(kinds, more, spell, KIND_KEYS.map(String::from).into())
            }
            ("kicks", Value::Table(tables), Value::Table(more)) => {
                let turns = KickTable::turns().map(|(key, ..)| key).collect();
                extend(tables, more, |name| Ok(name.to_ascii_lowercase()), turns)
            }
            (_, Value::Table(section), Value::Table(changes)) => merge(section, changes),
            (_, Value::Table(_), _) => Err(ErrorKind::WrongType.because("expected a table")),
            (_, old, new) => {
                *old = new;
                Ok(())
            }
        };
        merged.map_err(|error| error.under(key))?;
    }
    Ok(())
}

/// Adds `more` entries, whose names the user chooses and whose keys are among `keys`.
fn extend(
    entries: &mut Table,
    more: Table,
    spell: fn(&str) -> Result<String>,
    keys: Vec<String>,
) -> Result<()> {
    for (name, entry) in respelled(more, spell)? {
        let entry = match entry {
            Value::Table(entry) => respelled(entry, among(keys.clone())),
            _ => Err(ErrorKind::WrongType.because("expected a table")),
        };
        entries.insert(name.clone(), entry.map_err(|error| error.under(name))?.into());
    }
    check_count(entries.len())
}

/// Spells a key as one of `keys` does.
fn among(keys: Vec<String>) -> impl Fn(&str) -> Result<String> {
    move |key| {
        let known = keys.iter().find(|known| known.eq_ignore_ascii_case(key));
        known.cloned().ok_or_else(|| ErrorKind::Rules.because(unknown("option", key, &keys)))
    }
}

/// `table` with each key as `spell` gives it.
fn respelled(table: Table, spell: impl Fn(&str) -> Result<String>) -> Result<Table> {
    check_count(table.len())?;
    let mut spelled = Table::new();
    for (key, value) in table {
        let count = check_count(value.as_array().map_or(0, Vec::len));
        let added = count.and(spell(&key)).and_then(|name| match spelled.insert(name, value) {
            Some(_) => Err(ErrorKind::Rules.because("is given twice")),
            None => Ok(()),
        });
        added.map_err(|error| error.recast(ErrorKind::Rules).under(key))?;
    }
    Ok(spelled)
}

fn check_count(entries: usize) -> Result<()> {
    if entries <= MAX_ENTRIES {
        return Ok(());
    }
    Err(ErrorKind::Rules.because(format!("has {entries} entries; the limit is {MAX_ENTRIES}")))
}
