//! Values as bytes that every later release reads: a version byte, JSON, and a CRC-32 of both.
//!
//! What is stored is not what runs. The plain types of versions 1 to 3 are in `v1` to `v3`, and
//! the other files here convert them. Version 4 only adds to those types. A value that has rules is stored without them, so that many
//! boards can share one copy.
//!
//! ```
//! use minokit::formats::stored::{Stored, StoredUnderRules};
//! use minokit::{Game, Rules, Setup};
//! use std::sync::Arc;
//!
//! let game = Game::new(Setup::new(Rules::preset("tgm")?.clone(), 3_u64.into()));
//! let (rules, bytes) = (game.rules().to_bytes(), game.to_bytes()?);
//! let twin = Game::from_bytes(&bytes, &Arc::<Rules>::from_bytes(&rules)?)?;
//! assert_eq!(twin.position(), game.position());
//! # Ok::<(), minokit::Error>(())
//! ```

mod games;
mod matches;
mod past;
mod positions;
mod replay_file;
mod setups;
mod v1;
mod v2;
mod v3;
mod values;

use std::sync::{Arc, Mutex};

pub use matches::recordings;
pub(super) use past::with_first_generator;
pub use replay_file::MAX_REPLAY;
use serde::Serialize;
use serde::de::DeserializeOwned;
use values::Store;

use super::fumen::Page;
use crate::batch::Games;
use crate::board::{Board, DetachedPiece, Explanation};
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Event, Game, Handling, Recorder};
use crate::memory::check_room;
use crate::position::{Lock, Position, Positions};
use crate::rules::Rules;

/// The newest version of stored values and of replay files.
const VERSION: u8 = 4;

/// About the memory that one input or one waiting attack takes while it is read or written.
const ITEM_BYTES: usize = 128;

/// A value that is stored by itself.
pub trait Stored: Sized {
    /// The bytes to store.
    fn to_bytes(&self) -> Vec<u8>;

    /// Reads what `to_bytes` wrote. Refuses bytes that are cut, damaged or from a later release.
    fn from_bytes(bytes: &[u8]) -> Result<Self>;
}

/// A value whose rules are stored apart from it.
pub trait StoredUnderRules: Sized {
    /// The bytes to store. Refused if memory cannot hold them.
    fn to_bytes(&self) -> Result<Vec<u8>>;

    /// Reads what `to_bytes` wrote. Refuses bytes that are cut, damaged, from a later release or of
    /// other rules.
    fn from_bytes(bytes: &[u8], rules: &Arc<Rules>) -> Result<Self>;
}

fn damaged(reason: impl std::fmt::Display) -> Error {
    ErrorKind::Parse.because(format!("the stored value is damaged: {reason}"))
}

/// Says that `what` is from a later release.
fn too_new(what: &str, version: u64) -> Error {
    ErrorKind::Parse.because(format!(
        "{what} has version {version}, but this minokit reads only up to {VERSION}; upgrade it"
    ))
}

fn write(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = vec![VERSION];
    serde_json::to_writer(&mut bytes, value).expect("every stored type can be written as JSON");
    let checksum = crc32fast::hash(&bytes);
    bytes.extend(checksum.to_le_bytes());
    bytes
}

/// Reads a value of the type `T`, in any version.
fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    match bytes.split_last_chunk() {
        Some((body, checksum)) if crc32fast::hash(body).to_le_bytes() == *checksum => match *body {
            [version, ..] if version > VERSION => Err(too_new("the value", version.into())),
            [1..=VERSION, ref json @ ..] => serde_json::from_slice(json).map_err(damaged),
            _ => Err(damaged("it has no version")),
        },
        _ => Err(damaged("its checksum is wrong")),
    }
}

/// Reads a value whose type is `V1`, `V2` or from then on `V3` by its version, and brings it up to date.
fn migrate<V1, V2, V3>(bytes: &[u8]) -> Result<V3>
where
    V1: DeserializeOwned + Into<V2>,
    V2: DeserializeOwned + Into<V3>,
    V3: DeserializeOwned,
{
    match bytes.first() {
        Some(1) => read::<V1>(bytes).map(|value| value.into().into()),
        Some(2) => read::<V2>(bytes).map(Into::into),
        _ => read(bytes),
    }
}

/// Refuses `games` whose stored form memory could not hold.
fn check_room_to_store<'a>(games: impl Iterator<Item = &'a Game>) -> Result<()> {
    let inputs = |game: &Game| game.recorder.as_deref().map_or(0, Recorder::count);
    let bytes = games.map(|game| 8192 + ITEM_BYTES * (inputs(game) + game.attacks().len()));
    check_room(bytes.sum(), 1, "bytes of stored games")
}

/// Implements [`Stored`] for each type, with the function that reads its stored type.
macro_rules! stored {
    ($($type:ty: $read:expr,)+) => {$(
        impl Stored for $type {
            fn to_bytes(&self) -> Vec<u8> {
                write(&self.store())
            }

            fn from_bytes(bytes: &[u8]) -> Result<Self> {
                Self::restore($read(bytes)?).map_err(damaged)
            }
        }
    )+};
}

stored! {
    DetachedPiece: read,
    Lock<DetachedPiece>: read,
    Explanation<DetachedPiece>: read,
    Event<DetachedPiece>: read_event,
    Handling: migrate::<v1::Handling, v2::Handling, _>,
}

fn read_event(bytes: &[u8]) -> Result<v3::Event> {
    if bytes.first() == Some(&1) { read(bytes).map(|event| (event, false)) } else { read(bytes) }
}

/// Rules are stored with every option, so a later fix to a preset cannot change them.
impl Stored for Arc<Rules> {
    fn to_bytes(&self) -> Vec<u8> {
        write(&self.to_toml())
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
        let rules = Self::new(Rules::from_toml(&read::<String>(bytes)?).map_err(damaged)?);
        if let Some(last) = &mut last {
            **last = Some((bytes.to_vec(), rules.clone()));
        }
        Ok(rules)
    }
}

impl StoredUnderRules for Board {
    fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(write(&values::store_board(self)))
    }

    fn from_bytes(bytes: &[u8], rules: &Arc<Rules>) -> Result<Self> {
        values::restore_board(rules, &read::<v1::Board>(bytes)?).map_err(damaged)
    }
}

impl StoredUnderRules for Page {
    fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(write(&values::store_page(self)))
    }

    fn from_bytes(bytes: &[u8], rules: &Arc<Rules>) -> Result<Self> {
        values::restore_page(rules, read(bytes)?).map_err(damaged)
    }
}

/// A position, with the lock that led to it if there was one.
impl StoredUnderRules for (Position, Option<Lock>) {
    fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(write(&(setups::store_position(&self.0), self.1.as_ref().map(Store::store))))
    }

    fn from_bytes(bytes: &[u8], rules: &Arc<Rules>) -> Result<Self> {
        let (position, lock): v2::PlayedPosition = read(bytes)?;
        let lock = lock.map(|lock| games::restore_lock(rules, lock)).transpose();
        Ok((setups::restore_position(rules, position).map_err(damaged)?, lock.map_err(damaged)?))
    }
}

impl StoredUnderRules for Positions {
    fn to_bytes(&self) -> Result<Vec<u8>> {
        check_room(self.len(), 4096, "stored positions")?;
        Ok(write(&positions::store_positions(self)))
    }

    fn from_bytes(bytes: &[u8], rules: &Arc<Rules>) -> Result<Self> {
        check_room(bytes.len(), 6, "bytes of stored positions")?;
        positions::restore_positions(rules, read(bytes)?).map_err(damaged)
    }
}

impl StoredUnderRules for Game {
    fn to_bytes(&self) -> Result<Vec<u8>> {
        check_room_to_store([self].into_iter())?;
        Ok(write(&games::store_game(self)?))
    }

    fn from_bytes(bytes: &[u8], rules: &Arc<Rules>) -> Result<Self> {
        games::restore_game(rules, migrate::<v1::Game, v2::Game, _>(bytes)?).map_err(damaged)
    }
}

impl StoredUnderRules for Games {
    fn to_bytes(&self) -> Result<Vec<u8>> {
        check_room_to_store(self.slots.iter().map(|slot| &slot.game))?;
        Ok(write(&games::store_games(self)?))
    }

    fn from_bytes(bytes: &[u8], rules: &Arc<Rules>) -> Result<Self> {
        check_room(bytes.len(), 6, "bytes of stored games")?;
        games::restore_games(rules, migrate::<v1::Games, v2::Games, _>(bytes)?).map_err(damaged)
    }
}
