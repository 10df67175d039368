//! What version 1 stores. Users have these on disk, so no field here may ever change: a new need
//! goes in a later version, as a type or as a field that may be absent. They use no type of the
//! engine's, which is thereby free to change.
//!
//! A board is its rows of symbols, top first and one to a line. A time is decimal milliseconds. A
//! kind is its name where it is a `String`, and its index among the rules' kinds where it is a `u8`.

use serde::{Deserialize, Serialize};

pub type Board = String;
pub type Time = String;
pub type Offset = (i8, i8);

#[derive(Clone, Copy, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub enum Action {
    Left,
    Right,
    SoftDrop,
    HardDrop,
    RotateCw,
    RotateCcw,
    #[serde(rename = "ROTATE_180")]
    #[strum(serialize = "ROTATE_180")]
    Rotate180,
    Hold,
    DasLeft,
    DasRight,
    SonicDrop,
}

#[derive(Clone, Copy, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "UPPERCASE")]
#[strum(serialize_all = "UPPERCASE")]
pub enum Rotation {
    Spawn,
    Right,
    Reverse,
    Left,
}

#[derive(Clone, Copy, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "UPPERCASE")]
#[strum(serialize_all = "UPPERCASE")]
pub enum Spin {
    None,
    Mini,
    Full,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Plain,
    Upgrade,
    Barred,
}

#[derive(Serialize, Deserialize)]
pub struct Piece {
    pub kind: u8,
    pub spin: Spin,
    pub rotation: Rotation,
    pub x: i8,
    pub y: i8,
}

/// Kind, x, y, rotation, spin, and the cells relative to x and y.
#[derive(Serialize, Deserialize)]
pub struct DetachedPiece(pub String, pub i8, pub i8, pub Rotation, pub Spin, pub Vec<Offset>);

#[derive(Serialize, Deserialize)]
pub struct Lock<P> {
    pub piece: P,
    pub lines: u32,
    pub score: u64,
    pub attack: u64,
    pub sent: u64,
    pub combo: u32,
    pub back_to_back: u32,
    pub perfect_clear: bool,
    /// From version 3: if it sends several attacks, the rows of its surge and of its perfect clear.
    #[serde(default)]
    pub bonuses: [u32; 2],
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Spawn(DetachedPiece),
    Move(DetachedPiece),
    Rotate(DetachedPiece),
    Hold(DetachedPiece),
    Lock(Lock<DetachedPiece>),
    Garbage(u32),
    Over,
}

#[derive(Serialize, Deserialize)]
pub struct Event {
    pub time: Time,
    pub change: Change,
}

#[derive(Serialize, Deserialize)]
pub struct Explanation {
    pub kicks: Vec<Offset>,
    pub tests: Vec<Vec<Offset>>,
    pub fitted: Option<(usize, DetachedPiece)>,
    pub corners: Vec<Offset>,
    pub filled_corners: Vec<Offset>,
    pub blocked: Vec<Offset>,
    /// Each spin rule by its name in rules files.
    pub spins: Vec<(String, Spin)>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SoftDrop {
    Factor(f64),
    Interval(f64),
}

#[derive(Serialize, Deserialize)]
pub struct Handling {
    pub das: f64,
    pub arr: f64,
    pub soft_drop: SoftDrop,
    pub das_cut: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Flags {
    pub lock: bool,
    pub rise: bool,
    pub mirror: bool,
    pub colour: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Page {
    pub board: Board,
    pub piece: Option<DetachedPiece>,
    pub comment: String,
    pub garbage_row: Board,
    pub flags: Flags,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    Until(Time),
    Press(Action),
    Charge(Action),
    Release(Action),
    Apply(Action),
    Place(Piece),
    AddGarbage(u32, u8),
    Receive(u32),
}

#[derive(Serialize, Deserialize)]
pub struct Replay {
    pub board: Board,
    pub seed: i128,
    pub handling: Handling,
    /// The names of the kinds, with nothing between them.
    pub queue: String,
    pub held: Option<String>,
    pub inputs: Vec<Input>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stream {
    SplitMix(u64),
    ParkMiller(u32),
    /// From version 4: the bytes of the carry from the lowest, and the state.
    Alea([u8; 3], [u32; 3]),
}

#[derive(Serialize, Deserialize)]
pub struct Falling {
    pub piece: Piece,
    pub turned: Option<Grade>,
    pub fallen: Time,
    pub rested: Time,
    pub lowest: i8,
    pub resets: Option<u32>,
    pub owes_drop: bool,
    pub soft_rows: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Falling(Falling),
    Waiting(Time),
    Over,
}

#[derive(Serialize, Deserialize)]
pub struct Dealer {
    pub given: Vec<u8>,
    pub used: usize,
    pub upcoming: Vec<u8>,
    pub history: Vec<u8>,
    pub stream: Stream,
}

#[derive(Serialize, Deserialize)]
pub struct Tally {
    pub score: u64,
    pub lines: u64,
    pub level: u32,
    pub pieces: u64,
    pub combo: u32,
    pub back_to_back: u32,
    /// Twice the rows that the combo has cleared beyond one for each clear.
    pub combo_weight: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Keys {
    /// One bit for each [`Action`], in order.
    pub down: u16,
    pub right_is_later: bool,
    pub waits: [Time; 2],
    pub blocked: bool,
    pub dropping: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Waiting {
    pub rows: u32,
    pub ready: Time,
}

#[derive(Serialize, Deserialize)]
pub struct Incoming {
    pub queue: Vec<Waiting>,
    pub hole: Option<u8>,
    pub stream: Stream,
    pub sent: u64,
}

#[derive(Serialize, Deserialize)]
pub struct State {
    pub phase: Phase,
    pub dealer: Dealer,
    pub held: Option<u8>,
    pub has_held: bool,
    pub tally: Tally,
    pub keys: Keys,
    pub incoming: Incoming,
    pub last_lock: Option<Lock<Piece>>,
    pub clock: Time,
    pub now: Time,
}

#[derive(Serialize, Deserialize)]
pub struct Game {
    pub board: Board,
    pub seed: i128,
    pub handling: Handling,
    pub state: State,
    pub replay: Option<Replay>,
}

#[derive(Serialize, Deserialize)]
pub struct Episode {
    pub steps: u64,
    pub has_ended: bool,
    pub attacks: Stream,
}

#[derive(Serialize, Deserialize)]
pub struct Schedule {
    pub garbage: f64,
    pub limit: u64,
    pub restarts: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Games {
    pub games: Vec<(Game, Episode)>,
    pub schedule: Schedule,
    pub threads: usize,
}
