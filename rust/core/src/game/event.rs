//! Records of what happened.

use serde::{Deserialize, Serialize};

use crate::piece::Piece;
use crate::time::Time;

/// What one piece did when it locked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Lock<P = Piece> {
    /// The piece, with its spin.
    pub piece: P,
    /// Rows cleared.
    pub lines: u32,
    /// Points earned by locking. Those that a drop earns row by row are not among them.
    pub score: u64,
    /// Rows of attack before cancelling, with any perfect-clear bonus and surge.
    pub attack: u64,
    /// Rows of attack left after cancelling.
    pub sent: u64,
    /// Clears in a row, this one included; 0 if it cleared nothing.
    pub combo: u32,
    /// Difficult clears in a row, after this lock.
    pub back_to_back: u32,
    /// Whether its clear left the board empty.
    pub perfect_clear: bool,
}

impl<P> Lock<P> {
    /// The same record, with its piece in another form.
    pub fn map<Q>(self, convert: impl FnOnce(P) -> Q) -> Lock<Q> {
        let Self { piece, lines, score, attack, sent, combo, back_to_back, perfect_clear } = self;
        Lock {
            piece: convert(piece),
            lines,
            score,
            attack,
            sent,
            combo,
            back_to_back,
            perfect_clear,
        }
    }
}

/// Something that happened in real-time play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change<P = Piece> {
    /// This piece appeared.
    Spawn(P),
    /// The piece shifted or fell to here.
    Move(P),
    /// The piece turned to here.
    Rotate(P),
    /// This piece went into hold.
    Hold(P),
    /// A piece locked.
    Lock(Lock<P>),
    /// This many rows of garbage entered.
    Garbage(u32),
    /// The game ended.
    Over,
}

impl<P> Change<P> {
    /// The piece that it is about, if there is one.
    pub fn piece(self) -> Option<P> {
        match self {
            Self::Spawn(piece) | Self::Move(piece) | Self::Rotate(piece) | Self::Hold(piece) => {
                Some(piece)
            }
            Self::Lock(lock) => Some(lock.piece),
            Self::Garbage(_) | Self::Over => None,
        }
    }

    /// The same change, with its piece in another form.
    pub fn map<Q>(self, convert: impl FnOnce(P) -> Q) -> Change<Q> {
        match self {
            Self::Spawn(piece) => Change::Spawn(convert(piece)),
            Self::Move(piece) => Change::Move(convert(piece)),
            Self::Rotate(piece) => Change::Rotate(convert(piece)),
            Self::Hold(piece) => Change::Hold(convert(piece)),
            Self::Lock(lock) => Change::Lock(lock.map(convert)),
            Self::Garbage(rows) => Change::Garbage(rows),
            Self::Over => Change::Over,
        }
    }
}

/// A change, and when it happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event<P = Piece> {
    /// The game's time.
    pub time: Time,
    /// What happened.
    pub change: Change<P>,
}
