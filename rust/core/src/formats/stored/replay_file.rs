//! Replays as JSON.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::setups::{restore_replay, store_replay};
use super::{too_new, v1, v2};
use crate::error::{Error, ErrorKind, Result};
use crate::formats::text::{check_length, clean};
use crate::game::Replay;
use crate::rules::Rules;

const FORMAT: &str = "minokit-replay";

/// The newest version of the replay format.
const VERSION: u8 = 2;

/// What every version starts with.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct File<G> {
    format: String,
    version: u64,
    checksum: u32,
    rules: String,
    game: G,
}

impl<G> File<G> {
    /// A CRC-32 of the rules, and of the JSON of the game without its white space.
    fn checksum_with(&self, game: &str) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(self.rules.as_bytes());
        game.split_ascii_whitespace().for_each(|word| hasher.update(word.as_bytes()));
        hasher.finalize()
    }

    fn check(&self, game: &str) -> Result<()> {
        if self.checksum == self.checksum_with(game) {
            return Ok(());
        }
        Err(damaged("its checksum is wrong, so it has been changed"))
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
        let (rules, game) = (self.setup.origin.rules().to_toml(), store_replay(self));
        let mut file =
            File { format: FORMAT.into(), version: VERSION.into(), checksum: 0, rules, game };
        file.checksum = file.checksum_with(&json(&file.game));
        let text = json(&file) + "\n";
        check_length(text.len())
            .map_err(|error| error.recast(ErrorKind::Invalid).at("cannot write the replay"))?;
        Ok(text)
    }

    /// Reads a replay file. Refuses one that is cut, damaged or from a later release.
    pub fn from_json(text: &str) -> Result<Self> {
        let text = clean(text)?;
        let (rules, game) = match serde_json::from_str(text).map_err(damaged)? {
            Header { format, .. } if format != FORMAT => {
                return Err(damaged(format!("its format is not {FORMAT:?}")));
            }
            // Version 1 sums the game's text as it stands in the file.
            Header { version: 1, .. } => {
                let file: File<&RawValue> = serde_json::from_str(text).map_err(damaged)?;
                file.check(file.game.get())?;
                let game: v1::Replay = serde_json::from_str(file.game.get()).map_err(damaged)?;
                (file.rules, game.into())
            }
            // Version 2 sums the game as it would be written again, so any tool may rewrite the file.
            Header { version: 2, .. } => {
                let file: File<v2::Replay> = serde_json::from_str(text).map_err(damaged)?;
                file.check(&json(&file.game))?;
                (file.rules, file.game)
            }
            Header { version: 0, .. } => return Err(damaged("its version is 0")),
            Header { version, .. } => return Err(too_new("the replay", version, VERSION)),
        };
        let rules = Arc::new(Rules::from_toml(&rules).map_err(damaged)?);
        restore_replay(&rules, game).map_err(damaged)
    }
}
