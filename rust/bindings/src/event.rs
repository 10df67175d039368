//! `Lock` and `Event`: records of what happened.

use std::hash::{Hash, Hasher};

use minokit::formats::stored::Stored;
use minokit::{Change, DetachedPiece};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::enums::Enum;
use crate::piece::{Piece, describe};
use crate::reduce::{Reduced, reduce};

#[doc = docstring!("Lock")]
#[pyclass(module = "minokit", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Lock(pub minokit::Lock<DetachedPiece>);

impl Lock {
    #[inline]
    pub fn new(rules: &minokit::Rules, lock: minokit::Lock) -> Self {
        Self(lock.map(|piece| piece.detach(rules)))
    }
}

getters! { Lock, |lock, py|
    piece: Piece::new(py, lock.0.piece)?,
    spin: lock.0.piece.spin.member(py)?,
    lines: lock.0.lines,
    score: lock.0.score,
    attack: lock.0.attack,
    sent: lock.0.sent,
    attacks: PyTuple::new(py, lock.0.attacks().collect::<Vec<_>>())?,
    combo: lock.0.combo,
    back_to_back: lock.0.back_to_back,
    perfect_clear: lock.0.perfect_clear,
}

#[pymethods]
impl Lock {
    fn __repr__(&self) -> String {
        let minokit::Lock {
            piece,
            lines,
            score,
            attack,
            sent,
            combo,
            back_to_back,
            perfect_clear,
            ..
        } = self.0;
        format!(
            "<Lock {} lines={lines} score={score} attack={attack} sent={sent} combo={combo} \
             back_to_back={back_to_back}{}>",
            describe(&piece),
            if perfect_clear { " perfect_clear" } else { "" }
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce(py, "Lock", &self.0.to_bytes(), None)
    }
}

#[doc = docstring!("Event")]
#[pyclass(module = "minokit", frozen, eq, hash)]
pub struct Event(pub minokit::Event<DetachedPiece>);

impl Event {
    pub fn new(rules: &minokit::Rules, event: minokit::Event) -> Self {
        let minokit::Event { time, change, is_finesse_fault } = event;
        Self(minokit::Event {
            time,
            change: change.map(|piece| piece.detach(rules)),
            is_finesse_fault,
        })
    }

    /// What an event is compared and hashed by: its time as Python sees it, and what happened then.
    fn identity(&self) -> (u64, Change<DetachedPiece>) {
        (self.0.time.millis().to_bits(), self.0.change)
    }
}

impl PartialEq for Event {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Hash for Event {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

getters! { Event, |event, py|
    time: event.0.time.millis(),
    piece: event.0.change.piece().map(|piece| Piece::new(py, piece)).transpose()?,
    lock: if let Change::Lock(lock) = event.0.change { Some(Lock(lock)) } else { None },
    rows: if let Change::Garbage(rows) = event.0.change { Some(rows) } else { None },
    finesse_fault: event.0.is_finesse_fault,
}

#[pymethods]
impl Event {
    #[doc = docstring!("Event.type")]
    #[getter(r#type)]
    fn name(&self) -> &'static str {
        match self.0.change {
            Change::Spawn(_) => "spawn",
            Change::Move(_) => "move",
            Change::Rotate(_) => "rotate",
            Change::Hold(_) => "hold",
            Change::Lock(_) => "lock",
            Change::Garbage(_) => "garbage",
            Change::Over => "over",
        }
    }

    fn __repr__(&self) -> String {
        let detail = match self.0.change {
            Change::Lock(lock) => format!(" {}", Lock(lock).__repr__()),
            Change::Garbage(rows) => format!(" rows={rows}"),
            change => {
                change.piece().map_or(String::new(), |piece| format!(" {}", describe(&piece)))
            }
        };
        format!("<Event {} time={}{detail}>", self.name(), self.0.time.millis())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce(py, "Event", &self.0.to_bytes(), None)
    }
}
