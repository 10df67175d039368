//! Replays as JSON.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::past::{edition_of, version_of};
use super::setups::{restore_replay, store_replay};
use super::{ITEM_BYTES, VERSION, read, too_new, v1, v2, write};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::text::check_length;
use crate::game::Replay;
use crate::memory::check_room;
use crate::rules::Rules;

const FORMAT: &str = "minokit-replay";

/// The most bytes of a replay file: over 90 hours of play at 15 keys a second.
pub const MAX_REPLAY: usize = 512 << 20;

/// What every version starts with. A tool may have made a whole number a fraction.
#[derive(Deserialize)]
pub(super) struct Header {
    pub format: String,
    pub version: f64,
}

#[derive(Serialize, Deserialize)]
struct File<G, Number = f64> {
    format: String,
    version: Number,
    checksum: Number,
    rules: String,
    game: G,
}

/// A CRC-32 of some texts, end to end. From version 3 it covers the version, which chooses the edition.
fn checksum<'a>(version: u8, rules: &str, game: impl IntoIterator<Item = &'a str>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    if version >= 3 {
        hasher.update(&[version]);
    }
    hasher.update(rules.as_bytes());
    game.into_iter().for_each(|part| hasher.update(part.as_bytes()));
    hasher.finalize()
}

impl<G> File<G> {
    fn has_checksum_of<'a>(&self, game: impl IntoIterator<Item = &'a str>) -> bool {
        self.checksum == f64::from(checksum(self.version as u8, &self.rules, game))
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a replay is JSON")
}

fn damaged(reason: impl std::fmt::Display) -> Error {
    ErrorKind::Parse.because(format!("not a whole replay: {reason}"))
}

impl Replay {
    /// The text of a replay file. Refused if it would be too long to read back.
    pub fn to_json(&self) -> Result<String> {
        let text = self.to_text()?;
        check_length(text.len(), MAX_REPLAY)
            .map_err(|error| error.recast(ErrorKind::Invalid).at("cannot write the replay"))?;
        Ok(text)
    }

    /// Reads a replay file. Refuses one that is cut, damaged or from a later release.
    pub fn from_json(text: &str) -> Result<Self> {
        check_length(text.len(), MAX_REPLAY)?;
        Self::from_text(text.trim_start_matches('\u{feff}')).map_err(|error| {
            let message = if super::matches::is_match(text) {
                "it is a match of two games, which minokit.load reads"
            } else if !text.contains(FORMAT) && text.contains("\"events\"") {
                "not a minokit replay; if it is TETR.IO's, tetrio.load reads it"
            } else if !text.contains(FORMAT)
                && (text.contains("softDropId") || text.starts_with("N4Ig"))
            {
                "not a minokit replay; if it is Jstris's, jstris.load reads it"
            } else {
                return error;
            };
            ErrorKind::Parse.because(message)
        })
    }

    /// The bytes to store. Unlike a file, they have no limit.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(write(&self.to_text()?))
    }

    /// Reads what [`Replay::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_text(&read::<String>(bytes)?)
    }

    fn to_text(&self) -> Result<String> {
        check_room(self.inputs.len(), ITEM_BYTES, "inputs")?;
        let (rules, game) = (self.setup.origin.rules().to_toml(), json(&store_replay(self)));
        let version = version_of(self.setup.edition);
        let (version, checksum) = (version.into(), checksum(version, &rules, [&*game]));
        let game = RawValue::from_string(game).expect("it is JSON");
        Ok(json(&File { format: FORMAT.into(), version, checksum, rules, game }) + "\n")
    }

    fn from_text(text: &str) -> Result<Self> {
        let Header { format, version } = serde_json::from_str(text).map_err(damaged)?;
        if format != FORMAT {
            return Err(damaged(format!("its format is not {FORMAT:?}")));
        }
        check_room(text.bytes().filter(|&byte| byte == b',').count(), ITEM_BYTES, "inputs")?;
        // The sum is of the game as minokit writes it, so a tool may have rewritten the file.
        let (is_unchanged, rules, game) = if version == 1.0 {
            let file: File<&RawValue> = serde_json::from_str(text).map_err(damaged)?;
            let game: v1::Replay = serde_json::from_str(file.game.get()).map_err(damaged)?;
            // The first release summed the text as it stands, and may have written numbers otherwise.
            let is_unchanged = file.has_checksum_of(file.game.get().split_ascii_whitespace())
                || file.has_checksum_of([&*json(&game)]);
            (is_unchanged, file.rules, game.into())
        } else if (2..=VERSION).any(|known| version == f64::from(known)) {
            let file: File<v2::Replay> = serde_json::from_str(text).map_err(damaged)?;
            (file.has_checksum_of([&*json(&file.game)]), file.rules, file.game)
        } else if version > f64::from(VERSION) {
            return Err(too_new("the replay", version as u64));
        } else {
            return Err(damaged(format!("its version is {version}")));
        };
        if !is_unchanged {
            let cause =
                if version == 1.0 { ", perhaps by a tool that rounded its seed" } else { "" };
            return Err(damaged(format!("its checksum is wrong, so it has been changed{cause}")));
        }
        let rules = Arc::new(Rules::from_toml(&rules).map_err(damaged)?);
        restore_replay(&rules, game, edition_of(version as u8)).map_err(damaged)
    }
}
