//! The options that the simulation does not read.

use serde_json::Value;

use super::named;
use super::options::GameOptions;
use crate::error::Result;

/// Options for which only these words are modelled.
const WORDS: [(&str, &[&str]); 7] = [
    ("kickset", &["SRS+"]),
    ("bagtype", &["7-bag", "7bag"]),
    ("combotable", &["multiplier"]),
    ("garbageblocking", &["combo blocking"]),
    ("garbagetargetbonus", &["none"]),
    ("roundmode", &["down"]),
    ("survivalmode", &["none"]),
];

/// Options for which only this number is modelled.
const NUMBERS: [(&str, f64); 5] = [
    ("boardwidth", 10.0),
    ("boardbuffer", 20.0),
    ("garbageholesize", 1.0),
    ("receivemultiplier", 1.0),
    ("cancelmultiplier", 1.0),
];

/// Options that must be on.
const ON: [&str; 3] = ["allclears", "allow_harddrop", "display_hold"];

/// Options that must be 0, false or empty.
const OFF: &str = "are lineclear_are map score stock infinite_stock infinite_hold infinite_movement \
    infinitemovement room_handling can_undo inverted usebombs shielded garbagefavor garbagephase \
    garbagequeue garbagecapincrease garbageabsolutecap garbageattackcap messiness_nosame \
    messiness_center messiness_timeout b2bextras allclear_charges new_payback masterlevels zenlevels \
    zenith void_holes tutorial constants_overrides";

/// Options that change no game, or that do so only along with one that is refused. A `*` stands for
/// any ending.
const HARMLESS: &str = "absolute_lines anchorseed bgmnoreset boardskin can_retry countdown* \
    display_* forfeit_time fromretry fullinterval fulloffset gameid ghostskin latency* \
    manual_allowed minoskin mission* neverstopbgm noextrawidth nosound objective_time \
    objective.time onfail onfinish oninteraction physical precountdown presets prestart pro pro_* \
    retryisclear room_handling_* seed_random slot_* song stride survival_* topoutisclear username \
    x_resulttype zoominto";

/// Refuses the first option in the lists above that has a value which is not modelled.
pub(super) fn refuse_any(options: &mut GameOptions<'_>) -> Result<()> {
    let mut require = |name: &str, is_modelled: &dyn Fn(Value) -> bool| {
        let is_modelled = options.get(name)?.is_none_or(is_modelled);
        if is_modelled { Ok(()) } else { Err(options.refusal(name)) }
    };
    for (name, words) in WORDS {
        require(name, &|value| words.iter().any(|word| value == *word))?;
    }
    for (name, number) in NUMBERS {
        require(name, &|value| value.as_f64() == Some(number))?;
    }
    for name in ON {
        require(name, &|value| value == true)?;
    }
    OFF.split(' ').try_for_each(|name| require(name, &is_off))
}

fn is_off(value: Value) -> bool {
    match value {
        Value::Null => true,
        Value::Bool(is_on) => !is_on,
        Value::Number(number) => number.as_f64() == Some(0.0),
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(entries) => entries.is_empty(),
    }
}

/// Names the first option that has not been read, and is not known to be harmless.
pub(super) fn first_unknown(options: &GameOptions<'_>) -> Option<String> {
    let is_harmless = |name: &str| {
        HARMLESS.split(' ').any(|known| {
            known.strip_suffix('*').map_or(name == known, |start| name.starts_with(start))
        })
    };
    options.unread().find(|name| !is_harmless(name)).map(|name| named("option", name))
}
