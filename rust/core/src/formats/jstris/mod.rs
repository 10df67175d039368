//! Jstris's replays: a JSON object of settings and actions, or the same packed by lz-string.
//!
//! The actions include every fall, repeat, lock and row of garbage, so a game follows them under a
//! scripted clock. A file holds no result, so only its mode's goal and its length can be checked.

mod actions;
mod packed;
mod settings;
mod simulation;

use serde::Deserialize;
use serde_json::error::Category;
use serde_json::{Map, Value};
use settings::Settings;

use super::recording::{Recording, not_modelled};
use super::text::{check_length, is_blank};
use crate::cancel::Cancel;
use crate::error::{Error, ErrorKind, Result, quoted};

/// The most bytes of a replay's JSON, which is over a million actions. Packed text is held to this
/// both as it is and unpacked.
pub const MAX_BYTES: usize = 4 << 20;

#[derive(Deserialize)]
struct File {
    c: Option<Map<String, Value>>,
    d: Option<String>,
}

/// The one game of a file. A mode, version or rule set that is not modelled is a mistake in the rules.
pub fn read(text: &str, cancel: &mut Cancel<'_>) -> Result<Vec<Recording>> {
    check_length(text.len(), MAX_BYTES)?;
    let text = unfenced(text);
    let file = if text.starts_with('{') { parse(text) } else { parse(&packed::unpack(text)?) }?;
    let Some(given) = file.c else { return Err(foreign("it has no settings under \"c\"")) };
    // The version comes first, since earlier ones keep their actions elsewhere.
    let settings = Settings::read(&given)?;
    let data = file.d.ok_or_else(|| damaged("it has no actions under \"d\""))?;
    let played = simulation::play(&settings, &actions::decode(&data)?, cancel)?;
    // What is unknown may be no more than a skin. It has mattered only if the result is wrong.
    if let Some((difference, name)) =
        played.differences.first().zip(settings::first_unknown(&given))
    {
        let what = format!("the setting {}, and the game differs without it", quoted(name));
        return Err(not_modelled(&format!("{what}: {difference}")));
    }
    Ok(vec![Recording {
        mode: settings.mode,
        statistics: Value::from(given).to_string(),
        ..played
    }])
}

/// `text` without the white space around it, or the code fence in which it was pasted to a chat.
fn unfenced(text: &str) -> &str {
    let text = text.trim_matches(is_blank);
    let Some(fenced) = text.strip_prefix('`') else { return text };
    // The name of a language may follow the opening marks.
    let inner = fenced.trim_matches('`').trim_start_matches(|c: char| c.is_ascii_lowercase());
    inner.trim_matches(is_blank)
}

fn parse(json: &str) -> Result<File> {
    serde_json::from_str(json).map_err(|error| match error.classify() {
        Category::Eof => cut_short(),
        _ => damaged(error),
    })
}

fn cut_short() -> Error {
    damaged("it has been cut short")
}

fn damaged(reason: impl std::fmt::Display) -> Error {
    ErrorKind::Parse.because(format!("not a whole Jstris replay: {reason}"))
}

fn foreign(reason: impl std::fmt::Display) -> Error {
    ErrorKind::Parse.because(format!("not a Jstris replay: {reason}"))
}
