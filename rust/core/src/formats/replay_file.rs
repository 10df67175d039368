//! Replays as JSON.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::text::{check_length, clean};
use crate::board::Board;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Handling, Input, Replay, Seed, Setup};
use crate::rules::{Kind, Rules};

const FORMAT: &str = "minokit-replay";

/// The newest version of the replay format.
const VERSION: u64 = 1;

/// A replay without its rules.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredReplay {
    board: String,
    seed: Seed,
    handling: Handling,
    queue: String,
    held: Option<Kind>,
    inputs: Vec<Input>,
}

/// What every version starts with.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct File<'a> {
    format: String,
    version: u64,
    checksum: u32,
    rules: String,
    #[serde(borrow)]
    game: &'a RawValue,
}

impl File<'_> {
    /// A CRC-32 of the rules and the game. It passes over white space, which editors change.
    fn expected_checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(self.rules.as_bytes());
        self.game.get().split_ascii_whitespace().for_each(|word| hasher.update(word.as_bytes()));
        hasher.finalize()
    }
}

impl StoredReplay {
    pub fn new(replay: &Replay) -> Self {
        let Setup { board, seed, handling, queue, held } = &replay.setup;
        let name = |&id| board.rules().definition(id).kind;
        Self {
            board: board.to_string(),
            seed: *seed,
            handling: *handling,
            queue: queue.iter().map(|id| name(id).to_string()).collect(),
            held: held.as_ref().map(name),
            inputs: replay.inputs.clone(),
        }
    }

    pub fn restore(self, rules: Arc<Rules>) -> Result<Replay> {
        let Self { board, seed, handling, queue, held, inputs } = self;
        let queue = rules.parse_queue(&queue)?.into();
        let held = held.map(|kind| rules.kind_named(kind.as_str())).transpose()?;
        let board = Board::from_text(&board, rules)?;
        Ok(Replay { setup: Setup { board, seed, handling, queue, held }, inputs })
    }
}

fn damaged(reason: impl std::fmt::Display) -> Error {
    ErrorKind::Parse.because(format!("not a whole replay: {reason}"))
}

impl Replay {
    /// The text of a replay file. Refused if it would be too long to read back.
    pub fn to_json(&self) -> Result<String> {
        let game =
            serde_json::value::to_raw_value(&StoredReplay::new(self)).expect("a replay is JSON");
        let rules = self.setup.board.rules().to_toml();
        let mut file =
            File { format: FORMAT.into(), version: VERSION, checksum: 0, rules, game: &game };
        file.checksum = file.expected_checksum();
        let text = serde_json::to_string(&file).expect("a replay is JSON") + "\n";
        check_length(text.len())
            .map_err(|error| error.recast(ErrorKind::Value).at("cannot write the replay"))?;
        Ok(text)
    }

    /// Reads a replay file. Refuses one that is cut, damaged or from a later release.
    pub fn from_json(text: &str) -> Result<Self> {
        let text = clean(text)?;
        match serde_json::from_str(text).map_err(damaged)? {
            Header { format, .. } if format != FORMAT => {
                return Err(damaged(format!("its format is not {FORMAT:?}")));
            }
            Header { version: VERSION, .. } => {}
            Header { version, .. } => {
                return Err(ErrorKind::Parse.because(format!(
                    "the replay has version {version}, but this minokit reads only up to {VERSION}; upgrade it"
                )));
            }
        }
        let file: File<'_> = serde_json::from_str(text).map_err(damaged)?;
        if file.checksum != file.expected_checksum() {
            return Err(damaged("its checksum is wrong, so more than its white space has changed"));
        }
        let rules = Rules::from_toml(&file.rules).map_err(damaged)?;
        let stored: StoredReplay = serde_json::from_str(file.game.get()).map_err(damaged)?;
        stored.restore(Arc::new(rules)).map_err(damaged)
    }
}
