//! The pieces of a build, which Python has as pairs of a kind and its cells.

use std::collections::HashMap;

use minokit::formats::fumen;
use minokit::search::finder::{Build, BuildPiece};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::Builds;
use crate::arguments::{Any, in_range, limited_items, pair};
use crate::board::Board;
use crate::errors::{OrRaise, interruptibly};
use crate::fumen::{Page, wrap};
use crate::piece::Piece;

/// The most items that are read of a build or of a piece's cells. No valid one has so many.
const MOST_ITEMS: usize = 1000;

pub fn read_build(board: &Board, pieces: &Any<'_>) -> PyResult<Build> {
    let cell = |cell: &Any<'_>| {
        let [x, y] = pair("each cell", "an (x, y)", cell)?;
        let grid = board.core.grid();
        Ok((
            in_range("x", &x, 0..=grid.width() as u8 - 1)?,
            in_range("y", &y, 0..=grid.height() as u8 - 1)?,
        ))
    };
    let piece = |piece: &Any<'_>| {
        let [kind, cells] = pair("each of pieces", "a kind and its cells", piece)?;
        let cells = limited_items("cells", "an iterable of (x, y)", &cells, MOST_ITEMS)?;
        let cells = cells.iter().map(cell).collect::<PyResult<_>>()?;
        let mut piece = BuildPiece { kind: board.rules.get().kind("kind", &kind)?, cells };
        piece.cells.sort_unstable();
        Ok(piece)
    };
    pieces.py().check_signals()?;
    let pieces = limited_items("pieces", "an iterable", pieces, MOST_ITEMS)?;
    let build = Build(pieces.iter().map(piece).collect::<PyResult<_>>()?);
    build.check(&board.core).or_raise().map(|()| build)
}

/// Makes the tuples of builds on one board. Those of equal pieces are shared.
pub struct Writer<'a, 'py> {
    board: &'a Bound<'py, Board>,
    pieces: HashMap<BuildPiece, Bound<'py, PyTuple>>,
}

impl<'a, 'py> Writer<'a, 'py> {
    pub fn new(board: &'a Bound<'py, Board>) -> Self {
        Self { board, pieces: HashMap::new() }
    }

    fn one(&mut self, build: &Build) -> PyResult<Bound<'py, PyTuple>> {
        let (py, rules) = (self.board.py(), self.board.get().rules.get());
        for piece in &build.0 {
            if !self.pieces.contains_key(piece) {
                let cells = PyTuple::new(py, piece.cells.iter().copied())?;
                self.pieces
                    .insert(piece.clone(), (rules.name(piece.kind), cells).into_pyobject(py)?);
            }
        }
        py.check_signals()?;
        PyTuple::new(py, build.0.iter().map(|piece| &self.pieces[piece]))
    }

    pub fn all(mut self, builds: &[Build]) -> PyResult<Builds<'py>> {
        builds.iter().map(|build| self.one(build)).collect()
    }
}

#[pyfunction]
pub fn _checked_build<'py>(
    board: &Bound<'py, Board>,
    pieces: &Any<'_>,
) -> PyResult<Bound<'py, PyTuple>> {
    Writer::new(board).one(&read_build(board.get(), pieces)?)
}

#[pyfunction]
pub fn _mirrored_build<'py>(
    board: &Bound<'py, Board>,
    pieces: &Any<'_>,
) -> PyResult<Bound<'py, PyTuple>> {
    Writer::new(board)
        .one(&read_build(board.get(), pieces)?.mirror(board.get().core.rules()).or_raise()?)
}

#[pyfunction]
pub fn _build_of_moves<'py>(
    board: &Bound<'py, Board>,
    moves: Vec<PyRef<'_, Piece>>,
) -> PyResult<Bound<'py, PyTuple>> {
    let core = &board.get().core;
    let moves =
        moves.iter().map(|piece| piece.core.attach(core.rules())).collect::<Result<Vec<_>, _>>();
    let build = moves.and_then(|moves| Build::from_moves(core, &moves)).or_raise()?;
    build.check(core).or_raise()?;
    Writer::new(board).one(&build)
}

/// A page for each piece, from the board without its full rows, and whether they can be played.
#[pyfunction]
pub fn _build_pages(board: &Bound<'_, Board>, pieces: &Any<'_>) -> PyResult<(Vec<Page>, bool)> {
    let (py, Board { core, rules }) = (board.py(), board.get());
    let build = read_build(board.get(), pieces)?;
    let (moves, can_be_played) = interruptibly(py, |cancel| build.moves(core, cancel))?;
    let moves: Vec<_> = moves.into_iter().map(|piece| piece.detach(core.rules())).collect();
    let pages = fumen::pages_of_moves(&core.without_full_rows(), &moves).or_raise()?;
    Ok((wrap(py, pages.into_iter().take(moves.len()).collect(), rules), can_be_played))
}

/// The garbage of a picture, and each way to cut its other cells into pieces.
#[pyfunction]
pub fn _cuts<'py>(picture: &Bound<'py, Board>) -> PyResult<(Board, Builds<'py>)> {
    let (py, Board { core, rules }) = (picture.py(), picture.get());
    let (core, builds) = interruptibly(py, |cancel| Build::from_picture(core, cancel))?;
    Ok((Board { core, rules: rules.clone_ref(py) }, Writer::new(picture).all(&builds)?))
}
