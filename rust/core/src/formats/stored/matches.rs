//! Matches as files and as pickles.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::games::{restore_game, store_game};
use super::replay_file::{Header, MAX_REPLAY};
use super::{check_room_to_store, damaged, read, v3, write};
use crate::cancel::Cancel;
use crate::error::{Error, ErrorKind, Result};
use crate::formats::recording::{Mode, Recording};
use crate::formats::text::check_length;
use crate::game::{Game, Match, Pace, Replay, versus};
use crate::named::Named;
use crate::rules::Rules;
use crate::time::Time;

const FORMAT: &str = "minokit-match";
const VERSION: f64 = 1.0;

#[derive(Serialize, Deserialize)]
struct File<'a, Number> {
    format: String,
    version: Number,
    #[serde(borrow)]
    players: Vec<Player<'a>>,
}

#[derive(Serialize, Deserialize)]
struct Player<'a> {
    name: String,
    /// The pieces a second, `"keys"`, or `null` if the match had no clock. The games do not depend on it.
    pps: serde_json::Value,
    /// The object of a replay file, which has its own version and checksum.
    #[serde(borrow)]
    replay: &'a RawValue,
}

fn not_whole(reason: impl std::fmt::Display) -> Error {
    ErrorKind::Parse.because(format!("not a whole match: {reason}"))
}

impl Match {
    /// The text of a match file, with the players' `names`. Refused unless both games record, or if
    /// it would be too long to read back.
    pub fn to_json(&self, names: [&str; 2]) -> Result<String> {
        let advice =
            "to save a match, make it with record=True; a copy with a seed does not record";
        let unrecorded = || ErrorKind::Invalid.because(advice);
        let text_of = |game: &Game| game.replay()?.ok_or_else(unrecorded)?.to_json();
        let replays = [text_of(&self.games[0])?, text_of(&self.games[1])?];
        let player = |index: usize| Player {
            name: names[index].into(),
            pps: match self.paces.map(|paces| paces[index].pieces_per_second()) {
                Some(None) => "keys".into(),
                pieces => pieces.flatten().into(),
            },
            replay: serde_json::from_str(&replays[index]).expect("a replay is JSON"),
        };
        let players = vec![player(0), player(1)];
        let file = File { format: FORMAT.into(), version: VERSION as u8, players };
        let text = serde_json::to_string(&file).expect("a match is JSON") + "\n";
        check_length(text.len(), MAX_REPLAY)
            .map_err(|error| error.recast(ErrorKind::Invalid).at("cannot write the match"))?;
        Ok(text)
    }

    /// The bytes to store. The rules of the two games are stored apart.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        check_room_to_store(self.games.iter())?;
        Ok(write(&v3::Match {
            games: [store_game(&self.games[0])?, store_game(&self.games[1])?],
            paces: self.paces.map(|paces| paces.map(Pace::pieces_per_second)),
            time: self.time.to_string(),
            next_moves: self.next_moves.map(|time| time.to_string()),
        }))
    }

    /// Reads what [`Match::to_bytes`] wrote, for games under these `rules`.
    pub fn from_bytes(bytes: &[u8], rules: [&Arc<Rules>; 2]) -> Result<Self> {
        restore_match(rules, read(bytes)?).map_err(damaged)
    }
}

fn restore_match(rules: [&Arc<Rules>; 2], stored: v3::Match) -> Result<Match> {
    let v3::Match { games: [first, second], paces, time, next_moves } = stored;
    let pace = |pieces: Option<f64>| pieces.map_or(Ok(Pace::KEYS), Pace::per_second);
    let moment = |text: &str| Ok::<_, Error>(text.parse::<Time>()?.clamp(Time::ZERO, Time::MAX));
    Ok(Match {
        games: [restore_game(rules[0], first)?, restore_game(rules[1], second)?],
        paces: paces.map(|[a, b]| Ok::<_, Error>([pace(a)?, pace(b)?])).transpose()?,
        time: moment(&time)?,
        next_moves: [moment(&next_moves[0])?, moment(&next_moves[1])?],
    })
}

/// Whether `text` says that it is a match file.
pub(super) fn is_match(text: &str) -> bool {
    serde_json::from_str(text).is_ok_and(|header: Header| header.format == FORMAT)
}

/// Each game of one of minokit's own files: two for a match, which are played to find who won, and
/// one for a replay. Refuses a file that is cut, damaged or from a later release.
pub fn recordings(text: &str, cancel: &mut Cancel<'_>) -> Result<Vec<Recording>> {
    check_length(text.len(), MAX_REPLAY)?;
    let text = text.trim_start_matches('\u{feff}');
    if !text.contains(FORMAT) || !is_match(text) {
        return Ok(vec![Recording::of(Replay::from_json(text)?)]);
    }
    let Header { version, .. } = serde_json::from_str(text).map_err(not_whole)?;
    if version > VERSION {
        let message =
            format!("the match has version {version}, which needs a later minokit; upgrade it");
        return Err(ErrorKind::Parse.because(message));
    }
    let File::<f64> { players, .. } = serde_json::from_str(text).map_err(not_whole)?;
    if version != VERSION || players.len() != 2 {
        return Err(not_whole(format!("it has version {version}, and {} players", players.len())));
    }
    let (mut recordings, mut games) = (Vec::new(), Vec::new());
    for (index, Player { name, pps, replay }) in players.into_iter().enumerate() {
        let place = |error: Error| match error.kind() {
            ErrorKind::Cancelled | ErrorKind::OutOfMemory => error,
            _ => error.recast(ErrorKind::Parse).at(format_args!("player {}", index + 1)),
        };
        let replay = Replay::from_json(replay.get()).map_err(place)?;
        games.push(replay.play(None, cancel).map_err(place)?);
        let statistics = serde_json::json!({ "pps": pps }).to_string();
        let mode = Some(Mode::Match);
        recordings.push(Recording {
            player: index,
            name,
            mode,
            statistics,
            ..Recording::of(replay)
        });
    }
    let winner = versus::winner([&games[0], &games[1]]);
    for (recording, game) in recordings.iter_mut().zip(&games) {
        let reason = game.bare_position().reason().map(Named::name);
        let has_won = winner == Some(recording.player);
        recording.reason = if has_won { Some("winner") } else { reason }.map(Into::into);
    }
    Ok(recordings)
}
