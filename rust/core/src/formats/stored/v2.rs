//! What version 2 adds: positions, and games that start from one. As with version 1, nothing here
//! may ever change.

use serde::{Deserialize, Serialize};

use super::v1;

/// Counts of 64 bits are decimal text, which no tool that reads JSON rounds.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Position {
    pub board: v1::Board,
    /// The names of the kinds, with nothing between them.
    pub queue: String,
    pub held: Option<String>,
    pub can_hold: bool,
    pub combo: u32,
    pub back_to_back: u32,
    /// Rows, and their hole if it is known.
    pub incoming: Vec<(u32, Option<u8>)>,
    pub bag: Option<String>,
    pub piece: Option<v1::Piece>,
    pub pieces: String,
    pub sent: String,
    pub lines: String,
    pub level: Option<u32>,
    pub combo_surplus: u32,
    pub time: v1::Time,
    pub unknown_rows: u32,
    pub over: bool,
}

/// A position, and the lock that led to it.
pub type PlayedPosition = (Position, Option<v1::Lock<v1::Piece>>);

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
    /// In decimal.
    pub seed: String,
    pub handling: v1::Handling,
    pub inputs: Vec<v1::Input>,
}

#[derive(Serialize, Deserialize)]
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
}

pub type Games = v1::Games<Game>;

impl From<v1::Replay> for Replay {
    fn from(v1::Replay { board, seed, handling, queue, held, inputs }: v1::Replay) -> Self {
        Self {
            start: Origin::Board { board, queue, held },
            seed: seed.to_string(),
            handling,
            inputs,
        }
    }
}

impl From<v1::Game> for Game {
    fn from(v1::Game { board, seed, handling, state, replay }: v1::Game) -> Self {
        let (replay, known_holes) =
            (replay.map(Replay::from), vec![None; state.incoming.queue.len()]);
        Self { board, seed, handling, state, replay, has_drawn: None, known_holes }
    }
}

impl From<v1::Games> for Games {
    fn from(v1::Games { games, schedule, threads }: v1::Games) -> Self {
        let games = games.into_iter().map(|(game, episode)| (game.into(), episode)).collect();
        Self { games, schedule, threads }
    }
}
