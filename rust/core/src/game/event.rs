//! Records of what happened.

use crate::board::Piece;
use crate::position::Lock;
use crate::time::Time;

/// Something that happened in real-time play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event<P = Piece> {
    /// The game's time.
    pub time: Time,
    /// What happened.
    pub change: Change<P>,
    /// Whether this is the lock of a piece that took more presses than [finesse](crate::Field::finesse) does.
    pub is_finesse_fault: bool,
}
