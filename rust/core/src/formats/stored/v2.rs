//! What version 2 adds: positions, games that start from one, the clocks of TETR.IO and the NES,
//! and replays that any JSON tool may rewrite. Tools round numbers and change their form, so a
//! replay has its numbers as decimal text. As with version 1, no field here may ever change.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::v1;
use crate::error::quoted;

/// A value that is stored as a string.
#[derive(Clone, Copy)]
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map(Self).map_err(|_| Error::custom(format!("{} is not valid", quoted(&text))))
    }
}

fn parse<T: FromStr>(word: &str) -> Result<T, ()> {
    word.parse().map_err(drop)
}

/// A piece is the number of its kind, x, y, its rotation and its spin: `5 4 1 REVERSE FULL`.
impl Display for v1::Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {} {} {}", self.kind, self.x, self.y, self.rotation, self.spin)
    }
}

impl FromStr for v1::Piece {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let [kind, x, y, rotation, spin] = text.splitn(5, ' ').collect::<Vec<_>>()[..] else {
            return Err(());
        };
        let (rotation, spin) = (parse(rotation)?, parse(spin)?);
        Ok(Self { kind: parse(kind)?, x: parse(x)?, y: parse(y)?, rotation, spin })
    }
}

/// An input is its name and its arguments, with `-` for one that is not given: `press LEFT`.
pub enum Input {
    Old(v1::Input),
    /// An attack that is received, with its rows and hole.
    Receive(u32, u8),
    /// An attack that is announced, with its rows, its hole and the rows that the opponent had
    /// seen.
    Announce(u32, Option<u8>, Option<u64>),
    Confirm(u64),
    Subframe(f64),
    /// From version 3: the name of what time does from now on.
    Clock(String),
    /// From version 3.
    Forfeit,
    /// From version 4.
    Drift(v1::Action),
    /// From version 4.
    AddSolidRows(u32),
}

impl Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let given = |number: Option<u64>| number.map_or("-".into(), |number| number.to_string());
        match self {
            Self::Old(v1::Input::Until(time)) => write!(f, "until {time}"),
            Self::Old(v1::Input::Press(action)) => write!(f, "press {action}"),
            Self::Old(v1::Input::Charge(action)) => write!(f, "charge {action}"),
            Self::Old(v1::Input::Release(action)) => write!(f, "release {action}"),
            Self::Old(v1::Input::Apply(action)) => write!(f, "apply {action}"),
            Self::Old(v1::Input::Place(piece)) => write!(f, "place {piece}"),
            Self::Old(v1::Input::AddGarbage(rows, hole)) => write!(f, "add_garbage {rows} {hole}"),
            Self::Old(v1::Input::Receive(rows)) => write!(f, "receive {rows}"),
            Self::Receive(rows, hole) => write!(f, "receive {rows} {hole}"),
            Self::Announce(rows, hole, seen) => {
                write!(f, "announce {rows} {} {}", given(hole.map(Into::into)), given(*seen))
            }
            Self::Confirm(ticket) => write!(f, "confirm {ticket}"),
            Self::Subframe(share) => write!(f, "subframe {share}"),
            Self::Clock(mode) => write!(f, "clock {mode}"),
            Self::Forfeit => f.write_str("forfeit"),
            Self::Drift(action) => write!(f, "drift {action}"),
            Self::AddSolidRows(rows) => write!(f, "add_solid_rows {rows}"),
        }
    }
}

impl FromStr for Input {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        fn given<T: FromStr>(word: &str) -> Result<Option<T>, ()> {
            (word != "-").then(|| parse(word)).transpose()
        }
        let Some((name, rest)) = text.split_once(' ') else {
            return (text == "forfeit").then_some(Self::Forfeit).ok_or(());
        };
        Ok(Self::Old(match (name, rest.split_once(' ')) {
            ("until", _) => v1::Input::Until(rest.into()),
            ("press", _) => v1::Input::Press(parse(rest)?),
            ("charge", _) => v1::Input::Charge(parse(rest)?),
            ("release", _) => v1::Input::Release(parse(rest)?),
            ("apply", _) => v1::Input::Apply(parse(rest)?),
            ("place", _) => v1::Input::Place(parse(rest)?),
            ("add_garbage", Some((rows, hole))) => {
                v1::Input::AddGarbage(parse(rows)?, parse(hole)?)
            }
            ("receive", None) => v1::Input::Receive(parse(rest)?),
            ("receive", Some((rows, hole))) => {
                return Ok(Self::Receive(parse(rows)?, parse(hole)?));
            }
            ("announce", Some((rows, rest))) => {
                let (hole, seen) = rest.split_once(' ').ok_or(())?;
                return Ok(Self::Announce(parse(rows)?, given(hole)?, given(seen)?));
            }
            ("confirm", _) => return parse(rest).map(Self::Confirm),
            ("subframe", _) => return parse(rest).map(Self::Subframe),
            ("drift", _) => return parse(rest).map(Self::Drift),
            ("add_solid_rows", _) => return parse(rest).map(Self::AddSolidRows),
            ("clock", _) => return Ok(Self::Clock(rest.into())),
            _ => return Err(()),
        }))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Position {
    pub board: v1::Board,
    /// The names of the kinds, with nothing between them.
    pub queue: String,
    pub held: Option<String>,
    pub can_hold: bool,
    pub combo: Text<u32>,
    pub back_to_back: Text<u32>,
    pub incoming: Vec<Attack>,
    pub bag: Option<String>,
    pub piece: Option<Text<v1::Piece>>,
    pub pieces: Text<u64>,
    pub sent: Text<u64>,
    pub lines: Text<u64>,
    pub level: Option<Text<u32>>,
    pub combo_surplus: Text<u32>,
    pub time: v1::Time,
    pub unknown_rows: Text<u32>,
    pub over: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub rows: Text<u32>,
    pub hole: Option<Text<u8>>,
    /// From version 3: its delay in milliseconds, unless that is 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub delay: Option<Text<f64>>,
}

/// A position, and the lock that led to it.
pub type PlayedPosition = (Position, Option<v1::Lock<v1::Piece>>);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SoftDrop {
    Factor(Text<f64>),
    Interval(Text<f64>),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Handling {
    pub das: Text<f64>,
    pub arr: Text<f64>,
    pub soft_drop: SoftDrop,
    pub das_cut: Text<f64>,
    #[serde(default, skip_serializing_if = "Switches::are_off")]
    pub switches: Switches,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Switches {
    pub das_cancel: bool,
    pub drop_first: bool,
    pub safe_lock: bool,
}

impl Switches {
    fn are_off(&self) -> bool {
        *self == Self::default()
    }
}

impl From<v1::Handling> for Handling {
    fn from(v1::Handling { das, arr, soft_drop, das_cut }: v1::Handling) -> Self {
        let soft_drop = match soft_drop {
            v1::SoftDrop::Factor(factor) => SoftDrop::Factor(Text(factor)),
            v1::SoftDrop::Interval(millis) => SoftDrop::Interval(Text(millis)),
        };
        Self {
            das: Text(das),
            arr: Text(arr),
            soft_drop,
            das_cut: Text(das_cut),
            switches: Switches::default(),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Origin {
    Board { board: v1::Board, queue: String, held: Option<String> },
    Position(Position),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    pub start: Origin,
    pub seed: Text<i128>,
    pub handling: Handling,
    /// From version 4: whether the game begins with its clock scripted.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub scripted: bool,
    pub inputs: Vec<Text<Input>>,
}

#[derive(Deserialize)]
pub struct Game {
    pub board: v1::Board,
    pub seed: i128,
    pub handling: v1::Handling,
    pub state: v1::State,
    pub replay: Option<Replay>,
    /// Whether the pieces after the previews are the randomizer's; `None` if that was not stored.
    pub has_drawn: Option<bool>,
    /// The hole of each waiting attack, where the player knows it.
    pub known_holes: Vec<Option<u8>>,
    #[serde(default)]
    pub switches: Switches,
    #[serde(default)]
    pub garbage: Garbage,
    /// The clock's name, and an object with those of its fields that `state` lacks. Under any but
    /// the continuous one, the keys and the timers in `state` mean nothing.
    #[serde(default)]
    pub clock: Option<BTreeMap<String, serde_json::Value>>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Garbage {
    /// The index and the ticket of each waiting attack that has not been confirmed.
    pub announced: Vec<(usize, u64)>,
    /// The holes of the first waiting attacks, if those are rising.
    pub rising: Vec<u8>,
    pub is_hole_new: bool,
    pub tickets: u64,
    pub landed: u64,
}

#[derive(Deserialize)]
pub struct Games {
    pub games: Vec<(Game, v1::Episode)>,
    pub schedule: v1::Schedule,
    pub threads: usize,
}

impl From<v1::Replay> for Replay {
    fn from(v1::Replay { board, seed, handling, queue, held, inputs }: v1::Replay) -> Self {
        Self {
            start: Origin::Board { board, queue, held },
            seed: Text(seed),
            handling: handling.into(),
            scripted: false,
            inputs: inputs.into_iter().map(|input| Text(Input::Old(input))).collect(),
        }
    }
}

impl From<v1::Game> for Game {
    fn from(v1::Game { board, seed, handling, state, replay }: v1::Game) -> Self {
        let (replay, known_holes) =
            (replay.map(Replay::from), vec![None; state.incoming.queue.len()]);
        Self {
            board,
            seed,
            handling,
            state,
            replay,
            has_drawn: None,
            known_holes,
            switches: Switches::default(),
            garbage: Garbage::default(),
            clock: None,
        }
    }
}

impl From<v1::Games> for Games {
    fn from(v1::Games { games, schedule, threads }: v1::Games) -> Self {
        let games = games.into_iter().map(|(game, episode)| (game.into(), episode)).collect();
        Self { games, schedule, threads }
    }
}
