//! The payloads of Python's pickles: a version byte, JSON, and a CRC-32 of both.
//!
//! A value that has rules is stored beside them, not with them, so that a pickle of many boards
//! holds its rules once.

use std::borrow::Cow;
use std::sync::{Arc, Mutex};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::fumen::{Flags, Page};
use super::replay_file::StoredReplay;
use crate::batch::{Episode, Games, Schedule, Slot};
use crate::board::Board;
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Game, Handling, Seed, State};
use crate::geometry::{Offset, Rotation, Shape};
use crate::memory::check_room;
use crate::piece::DetachedPiece;
use crate::rules::{Kind, Rules, Spin};

/// The newest version of the payloads.
const VERSION: u8 = 1;

fn damaged(reason: impl std::fmt::Display) -> Error {
    ErrorKind::Parse.because(format!("the pickle is damaged: {reason}"))
}

/// The payload of a value that needs no rules: a piece, a lock, an event or a player's settings.
pub fn dump(value: &impl Serialize) -> Vec<u8> {
    let mut payload = vec![VERSION];
    serde_json::to_writer(&mut payload, value).expect("every stored type can be written as JSON");
    let checksum = crc32fast::hash(&payload);
    payload.extend(checksum.to_le_bytes());
    payload
}

/// Reads what [`dump`] wrote. Refuses a payload that is cut, damaged or from a later release.
pub fn load<T: DeserializeOwned>(payload: &[u8]) -> Result<T> {
    match payload.split_last_chunk() {
        Some((body, checksum)) if crc32fast::hash(body).to_le_bytes() == *checksum => match body {
            [VERSION, json @ ..] => serde_json::from_slice(json).map_err(damaged),
            [version, ..] => Err(ErrorKind::Parse.because(format!(
                "the pickle has version {version}, but this minokit reads only up to {VERSION}; upgrade it"
            ))),
            [] => Err(damaged("it is empty")),
        },
        _ => Err(damaged("its checksum is wrong")),
    }
}

/// The payload of `rules`. It holds every option, so a later fix to a preset cannot change it.
pub fn dump_rules(rules: &Rules) -> Vec<u8> {
    dump(&rules.to_toml())
}

/// Reads what [`dump_rules`] wrote.
pub fn load_rules(payload: &[u8]) -> Result<Arc<Rules>> {
    // A worker process is sent the same rules with every task, and compiling them costs far more
    // than the rest. The lock is only tried, so neither a thread nor a `fork` can make this wait.
    static LAST: Mutex<Option<(Vec<u8>, Arc<Rules>)>> = Mutex::new(None);
    let mut last = LAST.try_lock().ok();
    if let Some(Some((_, rules))) =
        last.as_deref().filter(|last| last.as_ref().is_some_and(|last| last.0 == payload))
    {
        return Ok(rules.clone());
    }
    let rules = Arc::new(Rules::from_toml(&load::<String>(payload)?).map_err(damaged)?);
    if let Some(last) = &mut last {
        **last = Some((payload.to_vec(), rules.clone()));
    }
    Ok(rules)
}

/// The payload of `board`, without its rules.
pub fn dump_board(board: &Board) -> Vec<u8> {
    dump(&board.to_string())
}

/// Reads what [`dump_board`] wrote.
pub fn load_board(payload: &[u8], rules: Arc<Rules>) -> Result<Board> {
    Board::from_text(&load::<String>(payload)?, rules).map_err(damaged)
}

#[derive(Serialize, Deserialize)]
struct StoredPage {
    board: String,
    piece: Option<DetachedPiece>,
    comment: String,
    garbage_row: String,
    flags: Flags,
}

/// The payload of `page`, without its rules.
pub fn dump_page(page: &Page) -> Vec<u8> {
    dump(&StoredPage {
        board: page.board.to_string(),
        piece: page.piece,
        comment: page.comment.to_string(),
        garbage_row: page.garbage_text(),
        flags: page.flags,
    })
}

/// Reads what [`dump_page`] wrote.
pub fn load_page(payload: &[u8], rules: Arc<Rules>) -> Result<Page> {
    let StoredPage { board, piece, comment, garbage_row, flags } = load(payload)?;
    let board = Board::from_text(&board, rules).map_err(damaged)?;
    let page = Page { comment: comment.as_str().into(), flags, ..Page::new(board.into()) };
    page.with_piece(piece).and_then(|page| page.with_garbage_row(&garbage_row)).map_err(damaged)
}

#[derive(Serialize, Deserialize)]
struct StoredGame<'a> {
    board: String,
    seed: Seed,
    handling: Handling,
    state: Cow<'a, State>,
    replay: Option<StoredReplay>,
}

impl<'a> StoredGame<'a> {
    fn new(game: &'a Game) -> Self {
        Self {
            board: game.board().to_string(),
            seed: game.seed(),
            handling: game.handling(),
            state: Cow::Borrowed(game.state()),
            replay: game.replay().map(StoredReplay::new),
        }
    }

    fn restore(self, rules: Arc<Rules>) -> Result<Game> {
        let Self { board, seed, handling, state, replay } = self;
        let replay =
            replay.map(|replay| replay.restore(rules.clone())).transpose().map_err(damaged)?;
        let board = Board::from_text(&board, rules).map_err(damaged)?;
        Game::restore(board, seed, handling, state.into_owned(), replay)
            .ok_or_else(|| damaged("the game does not fit its rules"))
    }
}

/// The payload of `game`, without its rules.
pub fn dump_game(game: &Game) -> Vec<u8> {
    dump(&StoredGame::new(game))
}

/// Reads what [`dump_game`] wrote.
pub fn load_game(payload: &[u8], rules: Arc<Rules>) -> Result<Game> {
    load::<StoredGame<'_>>(payload)?.restore(rules)
}

#[derive(Serialize, Deserialize)]
struct StoredGames<'a> {
    games: Vec<(StoredGame<'a>, Episode)>,
    schedule: Schedule,
    threads: usize,
}

/// The payload of a batch, without its rules. Refused if memory cannot hold it.
pub fn dump_games(batch: &Games) -> Result<Vec<u8>> {
    check_room(batch.slots.len(), 4096, "pickled games")?;
    let games =
        batch.slots.iter().map(|slot| (StoredGame::new(&slot.game), slot.episode)).collect();
    Ok(dump(&StoredGames { games, schedule: batch.schedule, threads: batch.threads }))
}

/// Reads what [`dump_games`] wrote.
pub fn load_games(payload: &[u8], rules: &Arc<Rules>) -> Result<Games> {
    check_room(payload.len(), 4, "bytes of pickled games")?;
    let StoredGames { games, schedule, threads } = load(payload)?;
    let slot = |(game, episode): (StoredGame<'_>, _)| {
        Ok(Slot { episode, ..Slot::new(game.restore(rules.clone())?) })
    };
    let mut batch =
        Games::of_slots(games.into_iter().map(slot).collect::<Result<_>>()?).map_err(damaged)?;
    (batch.schedule, batch.threads) = (schedule, threads.max(1));
    Ok(batch)
}

/// Kind, x, y, rotation, spin, and the cells relative to x and y.
type StoredPiece = (Kind, i8, i8, Rotation, Spin, Vec<Offset>);

impl Serialize for DetachedPiece {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let Self { kind, spin, rotation, x, y, shape } = *self;
        let stored: StoredPiece = (kind, x, y, rotation, spin, shape.cells().collect());
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for DetachedPiece {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let (kind, x, y, rotation, spin, cells) = StoredPiece::deserialize(deserializer)?;
        let is_near_a_board = [x, y].iter().all(|place| (-8..72).contains(place));
        let shape = Shape::from_cells(&cells).filter(|_| is_near_a_board);
        let shape = shape.ok_or_else(|| serde::de::Error::custom("no piece has such cells"))?;
        Ok(Self { kind, spin, rotation, x, y, shape })
    }
}
