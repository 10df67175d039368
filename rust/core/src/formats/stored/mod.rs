//! Values as bytes that every later release reads: a version byte, JSON, and a CRC-32 of both.
//!
//! What is stored is not what runs. Each version has plain types of its own, in `v1` and `v2`, and
//! the other files here convert them. A value that has rules is stored without them, so that many
//! boards can share one copy.
//!
//! ```
//! use minokit::formats::stored::{Stored, StoredUnderRules};
//! use minokit::{Game, Rules, Setup};
//! use std::sync::Arc;
//!
//! let game = Game::new(Setup::new(Rules::preset("tgm")?.clone(), 3_u64.into()));
//! let (rules, bytes) = (game.rules().to_bytes(), game.to_bytes());
//! let twin = Game::from_bytes(&bytes, &Arc::<Rules>::from_bytes(&rules)?)?;
//! assert_eq!(twin.view(), game.view());
//! # Ok::<(), minokit::Error>(())
//! ```

mod clocks;
mod games;
mod replay_file;
mod setups;
mod v1;
mod v2;
mod values;

use std::sync::{Arc, Mutex};

pub use replay_file::MAX_REPLAY;
use serde::Serialize;
use serde::de::DeserializeOwned;
use values::Store;

use super::fumen::Page;
use crate::batch::Games;
use crate::board::{Board, DetachedPiece, Explanation};
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Event, Game, Handling};
use crate::position::{Lock, PlayerView};
use crate::rules::Rules;

/// A value that is stored by itself.
pub trait Stored: Sized {
    /// The bytes to store.
    fn to_bytes(&self) -> Vec<u8>;

    /// Reads those bytes. Refuses any that are cut, damaged or from a later release.
    fn from_bytes(bytes: &[u8]) -> Result<Self>;
}

/// A value whose rules are stored apart from it.
pub trait StoredUnderRules: Sized {
    /// The bytes to store.
    fn to_bytes(&self) -> Vec<u8>;

    /// Reads those bytes. Refuses any that are cut, damaged, from a later release or of other rules.
    fn from_bytes(bytes: &[u8], rules: &Arc<Rules>) -> Result<Self>;
}

fn damaged(reason: impl std::fmt::Display) -> Error {
    ErrorKind::Parse.because(format!("the stored value is damaged: {reason}"))
}

/// Says that `what` is from a later release.
fn too_new(what: &str, version: u64, newest: u8) -> Error {
    ErrorKind::Parse.because(format!(
        "{what} has version {version}, but this minokit reads only up to {newest}; upgrade it"
    ))
}

fn write(version: u8, value: &impl Serialize) -> Vec<u8> {
    let mut bytes = vec![version];
    serde_json::to_writer(&mut bytes, value).expect("every stored type can be written as JSON");
    let checksum = crc32fast::hash(&bytes);
    bytes.extend(checksum.to_le_bytes());
    bytes
}

/// Reads a value that is of the type `T` in the `newest` version.
fn read<T: DeserializeOwned>(newest: u8, bytes: &[u8]) -> Result<T> {
    match bytes.split_last_chunk() {
        Some((body, checksum)) if crc32fast::hash(body).to_le_bytes() == *checksum => match *body {
            [version, ..] if version > newest => Err(too_new("the value", version.into(), newest)),
            [version, ref json @ ..] if version == newest => {
                serde_json::from_slice(json).map_err(damaged)
            }
            _ => Err(damaged("it has no version that this type was stored in")),
        },
        _ => Err(damaged("its checksum is wrong")),
    }
}

/// Reads a value of the type `New` in version 2, or of the type `Old` in version 1.
fn read_either<Old: DeserializeOwned + Into<New>, New: DeserializeOwned>(
    bytes: &[u8],
) -> Result<New> {
    if bytes.first() == Some(&1) { read::<Old>(1, bytes).map(Into::into) } else { read(2, bytes) }
}

macro_rules! stored_in_version_1 {
    ($($type:ty),+) => {$(
        impl Stored for $type {
            fn to_bytes(&self) -> Vec<u8> {
                write(1, &self.store())
            }

            fn from_bytes(bytes: &[u8]) -> Result<Self> {
                Self::restore(read(1, bytes)?).map_err(damaged)
            }
        }
    )+};
}

stored_in_version_1!(
    DetachedPiece,
    Lock<DetachedPiece>,
    Event<DetachedPiece>,
    Explanation<DetachedPiece>
);

impl Stored for Handling {
    fn to_bytes(&self) -> Vec<u8> {
        write(2, &self.store())
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::restore(read_either::<v1::Handling, _>(bytes)?).map_err(damaged)
    }
}

/// Every option is stored, so a later fix to a preset cannot change them.
impl Stored for Arc<Rules> {
    fn to_bytes(&self) -> Vec<u8> {
        write(1, &self.to_toml())
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        // A worker process is sent the same rules with every task, and compiling them costs far more
        // than the rest. The lock is only tried, so neither a thread nor a `fork` can make this wait.
        static LAST: Mutex<Option<(Vec<u8>, Arc<Rules>)>> = Mutex::new(None);
        let mut last = LAST.try_lock().ok();
        if let Some(Some((last_bytes, rules))) = last.as_deref()
            && last_bytes == bytes
        {
            return Ok(rules.clone());
        }
        let rules = Self::new(Rules::from_toml(&read::<String>(1, bytes)?).map_err(damaged)?);
        if let Some(last) = &mut last {
            **last = Some((bytes.to_vec(), rules.clone()));
        }
        Ok(rules)
    }
}

impl StoredUnderRules for Board {
    fn to_bytes(&self) -> Vec<u8> {
        write(1, &values::store_board(self))
    }

    fn from_bytes(bytes: &[u8], rules: &Arc<Rules>) -> Result<Self> {
        values::restore_board(rules, &read::<v1::Board>(1, bytes)?).map_err(damaged)
    }
}

impl StoredUnderRules for Page {
    fn to_bytes(&self) -> Vec<u8> {
        write(1, &values::store_page(self))
    }

    fn from_bytes(bytes: &[u8], rules: &Arc<Rules>) -> Result<Self> {
        values::restore_page(rules, read(1, bytes)?).map_err(damaged)
    }
}

/// A view, with the lock that led to it if there was one.
impl StoredUnderRules for (PlayerView, Option<Lock>) {
    fn to_bytes(&self) -> Vec<u8> {
        write(2, &(setups::store_view(&self.0), self.1.as_ref().map(Store::store)))
    }

    fn from_bytes(bytes: &[u8], rules: &Arc<Rules>) -> Result<Self> {
        let (position, lock): v2::PlayedPosition = read(2, bytes)?;
        let lock = lock.map(|lock| games::restore_lock(rules, lock)).transpose();
        Ok((setups::restore_view(rules, position).map_err(damaged)?, lock.map_err(damaged)?))
    }
}

impl StoredUnderRules for Game {
    fn to_bytes(&self) -> Vec<u8> {
        write(2, &games::store_game(self))
    }

    fn from_bytes(bytes: &[u8], rules: &Arc<Rules>) -> Result<Self> {
        games::restore_game(rules, read_either::<v1::Game, _>(bytes)?).map_err(damaged)
    }
}

impl StoredUnderRules for Games {
    fn to_bytes(&self) -> Vec<u8> {
        write(2, &games::store_games(self))
    }

    fn from_bytes(bytes: &[u8], rules: &Arc<Rules>) -> Result<Self> {
        crate::memory::check_room(bytes.len(), 6, "bytes of stored games")?;
        games::restore_games(rules, read_either::<v1::Games, _>(bytes)?).map_err(damaged)
    }
}
