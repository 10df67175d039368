//! `Piece`, and the cache that lets one object stand for every equal piece.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use minokit::formats::stored::Stored;
use minokit::{DetachedPiece, Field, Named};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString, PyTuple};

use crate::arguments::{Any, instance};
use crate::enums::Enum;
use crate::errors::OrRaise;
use crate::objects;
use crate::reduce::{Reduced, reduce};

// A piece. Attributes that are kept as Python objects are read with no call into this module.
#[doc = docstring!("Piece")]
#[pyclass(module = "minokit", frozen, eq, hash)]
pub struct Piece {
    pub core: DetachedPiece,
    #[doc = docstring!("Piece.kind")]
    #[pyo3(get)]
    kind: Py<PyString>,
    #[doc = docstring!("Piece.x")]
    #[pyo3(get)]
    x: Py<PyInt>,
    #[doc = docstring!("Piece.y")]
    #[pyo3(get)]
    y: Py<PyInt>,
    #[doc = docstring!("Piece.rotation")]
    #[pyo3(get)]
    rotation: Py<PyAny>,
    #[doc = docstring!("Piece.spin")]
    #[pyo3(get)]
    spin: Py<PyAny>,
    cells: OnceLock<Py<PyTuple>>,
}

impl Piece {
    pub fn new(py: Python<'_>, core: DetachedPiece) -> PyResult<Self> {
        Ok(Self {
            core,
            kind: PyString::intern(py, core.kind.as_str()).unbind(),
            x: PyInt::new(py, core.x).unbind(),
            y: PyInt::new(py, core.y).unbind(),
            rotation: core.rotation.member(py)?,
            spin: core.spin.member(py)?,
            cells: OnceLock::new(),
        })
    }

    /// A Python call that makes this piece, given an expression for its `rules`.
    pub fn expression(&self, rules: &str) -> String {
        let DetachedPiece { kind, x, y, rotation, spin, .. } = self.core;
        format!("Board({rules}).piece('{kind}', {x}, {y}, {}, spin={})", rotation as u8, spin as u8)
    }

    /// The argument `name` as a piece that fits `field`.
    #[inline]
    pub fn on(field: Field<'_>, name: &str, value: &Any<'_>) -> PyResult<minokit::Piece> {
        field.attach(&instance::<Self>(name, value)?.get().core).or_raise()
    }
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        self.core == other.core
    }
}

impl Hash for Piece {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.core.hash(state);
    }
}

#[pymethods]
impl Piece {
    #[doc = docstring!("Piece.cells")]
    #[getter]
    fn cells(&self, py: Python<'_>) -> PyResult<&Py<PyTuple>> {
        get_or_make(&self.cells, || {
            Ok(PyTuple::new(py, self.core.cells().collect::<Vec<_>>())?.unbind())
        })
    }

    fn __repr__(&self) -> String {
        describe(&self.core)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce(py, "Piece", &self.core.to_bytes(), None)
    }
}

pub fn describe(piece: &DetachedPiece) -> String {
    let DetachedPiece { kind, x, y, rotation, spin, .. } = piece;
    format!("<Piece {kind} x={x} y={y} rotation={} spin={}>", rotation.name(), spin.name())
}

/// The value of `cell`. No lock is held while `make` runs, since it may let other threads run.
#[inline(always)]
pub fn get_or_make<T>(cell: &OnceLock<T>, make: impl FnOnce() -> PyResult<T>) -> PyResult<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => fill(cell, make),
    }
}

#[cold]
fn fill<T>(cell: &OnceLock<T>, make: impl FnOnce() -> PyResult<T>) -> PyResult<&T> {
    make().map(|value| cell.get_or_init(|| value))
}

/// One slot for each position.
type Plane = Box<[OnceLock<Py<Piece>>]>;

/// A piece's centre is at most this far off the board.
const MARGIN: usize = 2;

/// The pieces made so far under one set of rules. Making objects would be most of a call's cost.
pub struct PieceCache {
    /// The planes of slots, indexed by kind, spin and rotation.
    planes: Box<[[[OnceLock<Plane>; 4]; 3]]>,
    /// The positions in a row of a plane, and in all.
    columns: usize,
    slots: usize,
}

impl PieceCache {
    pub fn new(rules: &minokit::Rules) -> Self {
        let [columns, rows] = [rules.options().width.get(), rules.options().height.get()]
            .map(|side| side as usize + 2 * MARGIN);
        Self {
            planes: rules.kinds().map(|_| Default::default()).collect(),
            columns,
            slots: columns * rows,
        }
    }

    /// The object for `piece`, which is on a board of `rules`.
    #[inline(always)]
    pub fn get(
        &self,
        py: Python<'_>,
        rules: &minokit::Rules,
        piece: minokit::Piece,
    ) -> PyResult<&Py<Piece>> {
        get_or_make(self.slot(piece), move || Py::new(py, Piece::new(py, piece.detach(rules))?))
    }

    /// A list of the objects for `pieces`.
    #[inline]
    pub fn list<'py>(
        &self,
        py: Python<'py>,
        rules: &minokit::Rules,
        pieces: impl ExactSizeIterator<Item = minokit::Piece>,
    ) -> PyResult<Bound<'py, PyList>> {
        objects::list(
            py,
            pieces,
            #[inline(always)]
            |piece| Ok(objects::shared(py, self.get(py, rules, piece)?)),
        )
    }

    #[inline(always)]
    fn slot(&self, piece: minokit::Piece) -> &OnceLock<Py<Piece>> {
        let plane = self.planes[piece.kind.index()][piece.spin as usize][piece.rotation as usize]
            .get_or_init(|| (0..self.slots).map(|_| OnceLock::new()).collect());
        let [x, y] = [piece.x, piece.y].map(|place| MARGIN.wrapping_add_signed(place.into()));
        &plane[y * self.columns + x]
    }
}
