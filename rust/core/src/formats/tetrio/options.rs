//! A game's options, as its file has them.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{damaged, not_modelled};
use crate::error::{Error, Result};
use crate::game::Seed;
use crate::rules::{Int, Real, Span};

/// The options that are objects of further ones. Those are known as `handling.das` and so on.
const GROUPS: [&str; 2] = ["handling", "objective"];

/// Options that have had two names, with the older second. Some files give both.
const RENAMED: [(&str, &str); 4] = [
    ("objective_type", "objective.type"),
    ("objective_count", "objective.count"),
    ("levelgbase", "gbase"),
    ("levelgspeed", "gspeed"),
];

/// Reading an option marks it as known. One that is null counts as absent.
pub(super) struct GameOptions<'a>(BTreeMap<String, (&'a RawValue, bool)>);

impl<'a> GameOptions<'a> {
    pub fn parse(json: &'a RawValue) -> Result<Self> {
        let entries = |name: &str, json: &'a RawValue| {
            serde_json::from_str::<BTreeMap<String, Option<&RawValue>>>(json.get())
                .map(|all| all.into_iter().filter_map(|(name, value)| Some((name, value?))))
                .map_err(|_| damaged(format!("a game's \"{name}\" is not an object")))
        };
        let mut options = BTreeMap::new();
        for (name, value) in entries("options", json)? {
            if GROUPS.contains(&&*name) {
                let inner = entries(&name, value)?;
                options.extend(inner.map(|(key, value)| (format!("{name}.{key}"), (value, false))));
            } else {
                options.insert(name, (value, false));
            }
        }
        for (name, older) in RENAMED {
            let value = |name| Value::deserialize(options.get(name)?.0).ok();
            let are_equal = |(new, old): (Value, Value)| {
                new == old || new.as_f64().is_some_and(|new| old.as_f64() == Some(new))
            };
            if value(name).zip(value(older)).is_some_and(are_equal) {
                options.remove(older);
            }
        }
        Ok(Self(options))
    }

    /// What the file calls the option `name`.
    fn name_in_file<'n>(&self, name: &'n str) -> &'n str {
        let renamed = RENAMED.iter().find(|names| names.0 == name && !self.0.contains_key(name));
        renamed.map_or(name, |names| names.1)
    }

    /// The names that have not been read.
    pub fn unread(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|(_, (_, is_read))| !is_read).map(|(name, _)| &**name)
    }

    /// The value of `name`, if it is given. One of another type is not modelled.
    pub fn get<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>> {
        let name = self.name_in_file(name);
        let Some((value, is_read)) = self.0.get_mut(name) else { return Ok(None) };
        *is_read = true;
        T::deserialize(*value).map(Some).map_err(|_| self.refusal(name))
    }

    /// The value of an option that every game has. Refused if it is absent.
    pub fn required<T: DeserializeOwned>(&mut self, name: &str) -> Result<T> {
        self.get(name)?.ok_or_else(|| damaged(format!("a game has no option \"{name}\"")))
    }

    pub fn text(&mut self, name: &str) -> Result<Option<String>> {
        self.get(name)
    }

    pub fn flag(&mut self, name: &str, default: bool) -> Result<bool> {
        Ok(self.get(name)?.unwrap_or(default))
    }

    /// A number. The game writes `false` for one that is switched off.
    pub fn number(&mut self, name: &str, default: f64) -> Result<f64> {
        match self.get::<bool>(name) {
            Ok(Some(false)) => Ok(0.0),
            _ => Ok(self.get(name)?.unwrap_or(default)),
        }
    }

    pub fn real<const MIN: u32, const MAX: u32>(
        &mut self,
        name: &str,
        default: f64,
    ) -> Result<Real<MIN, MAX>> {
        Real::new(self.number(name, default)?).map_err(|_| self.refusal(name))
    }

    pub fn whole<const MIN: u32, const MAX: u32>(
        &mut self,
        name: &str,
        default: u32,
    ) -> Result<Int<MIN, MAX>> {
        let number =
            Some(self.number(name, default.into())?).filter(|number| number.fract() == 0.0);
        number.and_then(|number| Int::new(number as i64).ok()).ok_or_else(|| self.refusal(name))
    }

    pub fn frames(&mut self, name: &str, default: u32) -> Result<Span> {
        Ok(Span::Frames(self.whole(name, default)?, Int::default()))
    }

    /// What goes with the option's value among `choices`, the first of which is the default.
    pub fn choice<T: Copy>(&mut self, name: &str, choices: &[(&str, T)]) -> Result<T> {
        let Some(given) = self.text(name)? else { return Ok(choices[0].1) };
        let choice = choices.iter().find(|choice| choice.0 == given);
        choice.map(|choice| choice.1).ok_or_else(|| self.refusal(name))
    }

    pub fn seed(&mut self) -> Result<Seed> {
        let seed: f64 = self.required("seed")?;
        let is_exact = seed.fract() == 0.0 && seed.abs() <= 2_f64.powi(53);
        is_exact.then(|| (seed as i64).into()).ok_or_else(|| self.refusal("seed"))
    }

    /// Says that the value of `name` is not modelled.
    pub fn refusal(&self, name: &str) -> Error {
        let name = self.name_in_file(name);
        let value = self.0.get(name).map_or("null", |(value, _)| value.get());
        let shown: String = value.chars().filter(|char| !char.is_control()).take(40).collect();
        let rest = if value.chars().nth(40).is_some() { "..." } else { "" };
        not_modelled(&format!("the option {name} = {shown}{rest}"))
    }
}
