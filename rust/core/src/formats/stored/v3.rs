//! What version 3 adds: handling that leaves settings to the rules, finesse faults, why a game ended,
//! matches, batches of positions, and clocks that name their own fields. In a board, a line that is only `-` lies above the
//! unknown rows. As with the earlier versions, no field here may ever change.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{v1, v2};

pub const ABOVE_UNKNOWN_ROWS: &str = "-";

/// From version 4, this line lies above a board's solid rows.
pub const ABOVE_SOLID_ROWS: &str = "=";

#[derive(Serialize, Deserialize)]
pub struct Handling {
    pub das: Option<f64>,
    pub arr: Option<f64>,
    pub soft_drop: Option<v1::SoftDrop>,
    pub das_cut: Option<f64>,
    pub das_cancel: Option<bool>,
    pub drop_first: Option<bool>,
    pub safe_lock: Option<bool>,
}

/// An event, and whether it is a finesse fault.
pub type Event = (v1::Event, bool);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Falling(v1::Piece),
    Waiting,
    /// The game has ended, with the name of the reason if that is known.
    Over(Option<String>),
}

#[derive(Serialize, Deserialize)]
pub struct Positions {
    pub lines: Vec<Line>,
    pub clearances: Option<[u8; 32]>,
    pub threads: usize,
}

/// A position, with the moves that led to it from the first of its search.
#[derive(Serialize, Deserialize)]
pub struct Line {
    pub position: v2::Position,
    pub lock: Option<v1::Lock<v1::Piece>>,
    /// The parent's index, whether the last move held if it has an action, the rows that it let in,
    /// and its eroded cells.
    pub descent: Option<(usize, Option<bool>, u32, u32)>,
    pub root: usize,
    /// The lines, the attack, the rows sent and the score.
    pub totals: [u64; 4],
    /// The features attack, points, garbage, difficult, burn, perfect_clear and wasted_t.
    pub earned: [f32; 7],
    #[serde(default)]
    pub dug: f32,
    pub discount: f32,
    pub point: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Game {
    pub board: v1::Board,
    /// The rows that count as holding garbage, as bits; `None` if the board's colours tell.
    pub garbage_rows: Option<u64>,
    pub seed: i128,
    pub handling: Handling,
    pub phase: Phase,
    pub turned: Option<v1::Grade>,
    pub soft_rows: u32,
    pub presses: u16,
    pub held: Option<u8>,
    pub has_held: bool,
    pub tally: v1::Tally,
    pub attack: u64,
    pub last_lock: Option<v1::Lock<v1::Piece>>,
    pub dealer: v1::Dealer,
    pub has_drawn: Option<bool>,
    pub incoming: v1::Incoming,
    pub known_holes: Vec<Option<u8>>,
    pub garbage: v2::Garbage,
    pub time: v1::Time,
    /// The clock's keys and timers, as an object whose fields the rules' clock names.
    pub clock: Value,
    /// The name of what time does to the game; `None` if it does nothing.
    pub clock_mode: Option<String>,
    /// The recording, with the version of the replay format that it was recorded under.
    pub replay: Option<(v2::Replay, u8)>,
    /// From version 4: the cells that the top-row fault has moved out of sight, as bits.
    #[serde(default)]
    pub overflow: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Games {
    pub games: Vec<(Game, v1::Episode)>,
    pub schedule: v1::Schedule,
    pub threads: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Match {
    pub games: [Game; 2],
    /// If it has a clock, each player's pieces a second, or `None` for a player with keys.
    pub paces: Option<[Option<f64>; 2]>,
    pub time: v1::Time,
    pub next_moves: [v1::Time; 2],
}

impl From<v2::Handling> for Handling {
    fn from(v2::Handling { das, arr, soft_drop, das_cut, switches }: v2::Handling) -> Self {
        Self {
            das: Some(das.0),
            arr: Some(arr.0),
            soft_drop: Some(match soft_drop {
                v2::SoftDrop::Factor(factor) => v1::SoftDrop::Factor(factor.0),
                v2::SoftDrop::Interval(millis) => v1::SoftDrop::Interval(millis.0),
            }),
            das_cut: Some(das_cut.0),
            das_cancel: Some(switches.das_cancel),
            drop_first: Some(switches.drop_first),
            safe_lock: Some(switches.safe_lock),
        }
    }
}

impl From<v2::Game> for Game {
    fn from(game: v2::Game) -> Self {
        let v2::Game { board, seed, state, has_drawn, known_holes, garbage, switches, .. } = game;
        let v1::State { dealer, held, has_held, tally, incoming, last_lock, .. } = state;
        // The continuous clock was spread over the state. The other clocks have all their fields.
        let mut clock = json!({
            "now": state.now, "safe_until": "0", "until_spawn": "0",
            "fallen": "0", "rested": "0", "lowest": 0, "owes_drop": false
        });
        let mut extend = |fields: Value| {
            fields
                .as_object()
                .into_iter()
                .flatten()
                .for_each(|(name, value)| clock[name] = value.clone());
        };
        extend(json!(state.keys));
        let (phase, turned, soft_rows) = match state.phase {
            v1::Phase::Falling(falling) => {
                extend(json!(falling));
                (Phase::Falling(falling.piece), falling.turned, falling.soft_rows)
            }
            v1::Phase::Waiting(time) => {
                extend(json!({ "until_spawn": time }));
                (Phase::Waiting, None, 0)
            }
            v1::Phase::Over => (Phase::Over(None), None, 0),
        };
        game.clock.into_iter().flatten().for_each(|(_, fields)| extend(fields));
        Self {
            handling: v2::Handling { switches, ..game.handling.into() }.into(),
            replay: game.replay.map(|replay| (replay, 2)),
            // The attacks that cancelled garbage were not counted.
            attack: incoming.sent,
            time: state.clock,
            garbage_rows: None,
            // Whether the clock had run was not stored. The next call in real time starts it.
            clock_mode: None,
            presses: 0,
            overflow: 0,
            board,
            seed,
            phase,
            turned,
            soft_rows,
            held,
            has_held,
            tally,
            last_lock,
            dealer,
            has_drawn,
            incoming,
            known_holes,
            garbage,
            clock,
        }
    }
}

impl From<v2::Games> for Games {
    fn from(v2::Games { games, schedule, threads }: v2::Games) -> Self {
        let games = games.into_iter().map(|(game, episode)| (game.into(), episode)).collect();
        Self { games, schedule, threads }
    }
}
