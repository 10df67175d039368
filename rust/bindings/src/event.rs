//! `Lock` and `Event`: records of what happened.

use std::hash::{Hash, Hasher};

use minokit::formats::stored::Stored;
use minokit::{Change, DetachedPiece};
use pyo3::prelude::*;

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

#[pymethods]
impl Lock {
    #[doc = docstring!("Lock.piece")]
    #[getter]
    fn piece(&self, py: Python<'_>) -> PyResult<Piece> {
        Piece::new(py, self.0.piece)
    }

    #[doc = docstring!("Lock.spin")]
    #[getter]
    fn spin(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        self.0.piece.spin.member(py)
    }

    #[doc = docstring!("Lock.lines")]
    #[getter]
    fn lines(&self) -> u32 {
        self.0.lines
    }

    #[doc = docstring!("Lock.score")]
    #[getter]
    fn score(&self) -> u64 {
        self.0.score
    }

    #[doc = docstring!("Lock.attack")]
    #[getter]
    fn attack(&self) -> u64 {
        self.0.attack
    }

    #[doc = docstring!("Lock.sent")]
    #[getter]
    fn sent(&self) -> u64 {
        self.0.sent
    }

    #[doc = docstring!("Lock.combo")]
    #[getter]
    fn combo(&self) -> u32 {
        self.0.combo
    }

    #[doc = docstring!("Lock.back_to_back")]
    #[getter]
    fn back_to_back(&self) -> u32 {
        self.0.back_to_back
    }

    #[doc = docstring!("Lock.perfect_clear")]
    #[getter]
    fn perfect_clear(&self) -> bool {
        self.0.perfect_clear
    }

    fn __repr__(&self) -> String {
        let minokit::Lock { piece, lines, score, attack, sent, combo, back_to_back, perfect_clear } =
            self.0;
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
    pub fn new(rules: &minokit::Rules, minokit::Event { time, change }: minokit::Event) -> Self {
        Self(minokit::Event { time, change: change.map(|piece| piece.detach(rules)) })
    }

    /// What Python can see of it.
    fn identity(&self) -> (u64, Change<DetachedPiece>) {
        (self.time().to_bits(), self.0.change)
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

    #[doc = docstring!("Event.time")]
    #[getter]
    fn time(&self) -> f64 {
        self.0.time.millis()
    }

    #[doc = docstring!("Event.piece")]
    #[getter]
    fn piece(&self, py: Python<'_>) -> PyResult<Option<Piece>> {
        self.0.change.piece().map(|piece| Piece::new(py, piece)).transpose()
    }

    #[doc = docstring!("Event.lock")]
    #[getter]
    fn lock(&self) -> Option<Lock> {
        if let Change::Lock(lock) = self.0.change { Some(Lock(lock)) } else { None }
    }

    #[doc = docstring!("Event.rows")]
    #[getter]
    fn rows(&self) -> Option<u32> {
        if let Change::Garbage(rows) = self.0.change { Some(rows) } else { None }
    }

    fn __repr__(&self) -> String {
        let detail = match self.0.change {
            Change::Lock(lock) => format!(" {}", Lock(lock).__repr__()),
            Change::Garbage(rows) => format!(" rows={rows}"),
            change => {
                change.piece().map_or(String::new(), |piece| format!(" {}", describe(&piece)))
            }
        };
        format!("<Event {} time={}{detail}>", self.name(), self.time())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce(py, "Event", &self.0.to_bytes(), None)
    }
}
