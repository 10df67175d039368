//! Where a file keeps its games. There are two layouts: the current one, under `replay`, and that of
//! the game's versions before 19, under `data`.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::error::Category;
use serde_json::value::RawValue;

use super::events::{Event, Happening};
use super::{damaged, foreign, not_modelled};
use crate::error::Result;

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct File<'a> {
    ts: Option<String>,
    #[serde(borrow)]
    replay: Option<Record<'a>>,
    #[serde(borrow)]
    data: Option<OlderData<'a>>,
    #[serde(default)]
    users: Vec<User>,
    user: Option<User>,
}

#[derive(Deserialize)]
struct User {
    username: Option<String>,
}

/// One game or, if it has `rounds`, a whole match.
#[derive(Deserialize)]
#[serde(expecting = "a game")]
struct Record<'a> {
    frames: Option<f64>,
    #[serde(borrow)]
    events: Option<Vec<Event<'a>>>,
    #[serde(borrow)]
    options: Option<&'a RawValue>,
    #[serde(borrow)]
    results: Option<&'a RawValue>,
    #[serde(borrow)]
    rounds: Option<Vec<Vec<Seat<'a>>>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a player with a replay")]
struct Seat<'a> {
    #[serde(borrow)]
    replay: Record<'a>,
}

enum OlderData<'a> {
    Solo(Record<'a>),
    Match(Vec<OlderRound<'a>>),
}

#[derive(Deserialize)]
#[serde(expecting = "a round with replays")]
struct OlderRound<'a> {
    #[serde(borrow)]
    replays: Vec<Record<'a>>,
}

/// Serde's own untagged enums would copy the whole file first.
impl<'de: 'a, 'a> Deserialize<'de> for OlderData<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = OlderData<'de>;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("a game or a list of rounds")
            }

            fn visit_map<A: MapAccess<'de>>(
                self,
                map: A,
            ) -> std::result::Result<Self::Value, A::Error> {
                Record::deserialize(MapAccessDeserializer::new(map)).map(OlderData::Solo)
            }

            fn visit_seq<A: SeqAccess<'de>>(
                self,
                seq: A,
            ) -> std::result::Result<Self::Value, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(seq)).map(OlderData::Match)
            }
        }

        deserializer.deserialize_any(Either)
    }
}

/// Any of the objects that hold a part of a game's result, or the older layout's options.
#[derive(Default, Deserialize)]
struct Summary<'a> {
    #[serde(borrow)]
    options: Option<&'a RawValue>,
    #[serde(borrow)]
    stats: Option<&'a RawValue>,
    gameoverreason: Option<String>,
    game: Option<FinalState>,
    #[serde(borrow)]
    export: Option<Box<Summary<'a>>>,
}

#[derive(Deserialize)]
struct FinalState {
    board: Option<FinalBoard>,
}

/// Rows from the top, with something in each filled cell.
pub(super) type FinalBoard = Vec<Vec<Option<IgnoredAny>>>;

/// What a file says that a game came to.
pub(super) struct StoredResult<'a> {
    pub stats: &'a RawValue,
    pub reason: Option<String>,
    pub board: Option<FinalBoard>,
}

/// One player's game in one round.
pub(super) struct StoredGame<'a> {
    pub round: usize,
    pub player: usize,
    pub has_opponent: bool,
    /// The player's name, if it is not among the options.
    pub name: Option<String>,
    record: Record<'a>,
}

/// The date of a file, and its games in order.
pub(super) fn games_of(text: &str) -> Result<(Option<String>, Vec<StoredGame<'_>>)> {
    let file: File<'_> = serde_json::from_str(text).map_err(|error| match error.classify() {
        _ if !text.trim_start().starts_with('{') => foreign("it is not a JSON object"),
        Category::Eof => damaged("it has been cut short"),
        Category::Data if !text.contains("\"events\"") => foreign(error),
        _ => damaged(error),
    })?;
    let mut name = None;
    let rounds: Vec<Vec<Record<'_>>> = match (file.replay, file.data) {
        (Some(Record { rounds: Some(rounds), .. }), _) => {
            let rounds = rounds.into_iter();
            rounds.map(|seats| seats.into_iter().map(|seat| seat.replay).collect()).collect()
        }
        (None, Some(OlderData::Match(rounds))) => {
            rounds.into_iter().map(|round| round.replays).collect()
        }
        (Some(record), _) | (None, Some(OlderData::Solo(record))) => {
            name = file.users.into_iter().next().or(file.user).and_then(|user| user.username);
            vec![vec![record]]
        }
        _ if text.contains("\"minokit-replay\"") => {
            return Err(foreign("it is one of minokit's own, which Replay.load reads"));
        }
        _ => return Err(foreign("it has neither \"replay\" nor \"data\"")),
    };
    let mut games = Vec::new();
    for (round, records) in rounds.into_iter().enumerate() {
        if records.len() > 2 {
            let what =
                format!("more than two players, and round {} has {}", round + 1, records.len());
            return Err(not_modelled(&what));
        }
        let has_opponent = records.len() == 2;
        let game = |(player, record)| StoredGame {
            round,
            player,
            has_opponent,
            name: name.clone(),
            record,
        };
        games.extend(records.into_iter().enumerate().map(game));
    }
    if games.iter().all(|game| game.record.events.is_none()) {
        return Err(foreign("it holds no game's \"events\""));
    }
    Ok((file.ts, games))
}

impl<'a> StoredGame<'a> {
    /// Its events, up to and with the one that ends it.
    pub fn events(&self) -> &[Event<'a>] {
        let events = self.record.events.as_deref().unwrap_or_default();
        let end = events.iter().position(|event| matches!(event.what, Happening::End(_)));
        end.map_or(events, |end| &events[..=end])
    }

    /// The number of frames that it claims to last.
    pub fn frames(&self) -> u64 {
        let frames = self.events().iter().map(|event| event.frame);
        frames.fold(self.record.frames.unwrap_or(0.0) as u64, u64::max)
    }

    pub fn options(&self) -> Result<&'a RawValue> {
        if self.record.events.is_none() {
            return Err(damaged("a game has no \"events\""));
        }
        let first_state = self.events().iter().find_map(|event| match event.what {
            Happening::Full(data) => Some(data),
            _ => None,
        });
        match self.record.options {
            Some(options) => Ok(options),
            None => {
                summary(first_state)?.options.ok_or_else(|| damaged("a game has no \"options\""))
            }
        }
    }

    pub fn result(&self) -> Result<StoredResult<'a>> {
        let mut end = summary(match self.events().last() {
            Some(&Event { what: Happening::End(data), .. }) => data,
            _ => None,
        })?;
        let results = match end.export.take() {
            Some(export) if self.record.results.is_none() => *export,
            _ => summary(self.record.results)?,
        };
        Ok(StoredResult {
            stats: results.stats.ok_or_else(|| damaged("a game has no \"stats\""))?,
            reason: results.gameoverreason,
            board: end.game.or(results.game).and_then(|state| state.board),
        })
    }

    /// Names the first key or event that is not known.
    pub fn first_unknown(&self) -> Option<String> {
        self.events().iter().find_map(|event| match &event.what {
            Happening::Idle(_, Some(name)) | Happening::Unknown(name) => Some(name.to_string()),
            _ => None,
        })
    }
}

fn summary(json: Option<&RawValue>) -> Result<Summary<'_>> {
    json.map_or(Ok(Summary::default()), |json| {
        Summary::deserialize(json).map_err(|error| damaged(format!("in a game's result, {error}")))
    })
}
