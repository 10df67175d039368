//! `Board`.

use std::hash::{Hash, Hasher};

use minokit::formats::fumen;
use minokit::formats::stored::StoredUnderRules;
use minokit::formats::text::MAX_QUEUE;
use minokit::{Action, Cell, ErrorKind, Named, Rotation, Spin, Start};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyMapping, PyString, PyTuple};

use crate::arguments::{self, Any, in_range, integer, limited_items, pair};
use crate::enums::Enum;
use crate::errors::{OrRaise, interruptibly, raise, wrong_type};
use crate::explanation::Explanation;
use crate::piece::Piece;
use crate::reduce::{Reduced, reduce};
use crate::rules::Rules;

#[doc = docstring!("Board")]
#[pyclass(module = "minokit", frozen, eq, hash, mapping)]
pub struct Board {
    pub core: minokit::Board,
    #[doc = docstring!("Board.rules")]
    #[pyo3(get)]
    pub rules: Py<Rules>,
}

impl Board {
    pub fn empty(rules: Py<Rules>) -> Self {
        Self { core: minokit::Board::new(rules.get().core.clone()), rules }
    }

    /// Where a search starts: from a piece, or from a new one of a kind.
    #[inline]
    fn start(&self, name: &str, value: &Any<'_>) -> PyResult<Start> {
        if value.is_exact_instance_of::<Piece>() {
            return Piece::on(self.core.field(), name, value).map(Start::At);
        }
        match value.is_instance_of::<PyString>() {
            true => self.rules.get().kind(name, value).map(Start::New),
            false => Err(wrong_type(name, "a kind, such as \"T\", or a Piece", value)),
        }
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.core == other.core
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.core.hash(state);
    }
}

/// `board` with the argument `unknown_rows`, if that is given.
pub fn with_unknown_rows(
    board: minokit::Board,
    rows: Option<&Any<'_>>,
) -> PyResult<minokit::Board> {
    let Some(rows) = rows else { return Ok(board) };
    board.with_unknown_rows(in_range("unknown_rows", rows, 0..=u32::MAX)?).or_raise()
}

fn coordinates(value: &Any<'_>) -> PyResult<(i32, i32)> {
    let pair = value.cast::<PyTuple>().ok().filter(|pair| pair.len() == 2);
    let pair = pair.ok_or_else(|| wrong_type("a cell's position", "a pair (x, y)", value))?;
    let coordinate = |name, index| integer(name, &pair.get_item(index)?, ErrorKind::OffBoard);
    Ok((coordinate("x", 0)?, coordinate("y", 1)?))
}

/// The different actions of an iterable, in the order in which they first come.
fn distinct_actions(value: &Any<'_>) -> PyResult<Vec<Action>> {
    let mut actions = Vec::new();
    for item in limited_items("actions", "an iterable of Action", value, MAX_QUEUE)? {
        let action = Action::from_python("each of actions", &item)?;
        if !actions.contains(&action) {
            actions.push(action);
        }
    }
    Ok(actions)
}

getters! { Board, |board, py|
    rows: PyTuple::new(py, board.core.grid().rows())?,
    heights: PyTuple::new(py, board.core.grid().heights())?,
    holes: board.core.grid().holes(),
    unknown_rows: board.core.grid().unknown_rows(),
    solid_rows: board.core.grid().solid_rows(),
    key: PyBytes::new(py, &board.core.grid().key()),
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (rules = None), text_signature = "(rules='guideline')")]
    fn new(py: Python<'_>, rules: Option<&Any<'_>>) -> PyResult<Self> {
        Rules::from_python(py, rules).map(Self::empty)
    }

    #[doc = docstring!("Board.from_text")]
    #[staticmethod]
    #[pyo3(signature = (text, rules = None), text_signature = "(text, rules='guideline')")]
    fn from_text(text: &Any<'_>, rules: Option<&Any<'_>>) -> PyResult<Self> {
        let rules = Rules::from_python(text.py(), rules)?;
        let core =
            minokit::Board::from_text(arguments::text("text", text)?, rules.get().core.clone());
        Ok(Self { core: core.or_raise()?, rules })
    }

    #[doc = docstring!("Board.from_fumen")]
    #[staticmethod]
    #[pyo3(signature = (text, rules = None), text_signature = "(text, rules='guideline')")]
    fn from_fumen(text: &Any<'_>, rules: Option<&Any<'_>>) -> PyResult<Self> {
        let rules = Rules::from_python(text.py(), rules)?;
        let pages = fumen::decode(arguments::text("text", text)?, &rules.get().core, 1);
        Ok(Self { core: (*pages.or_raise()?[0].board).clone(), rules })
    }

    #[doc = docstring!("Board.from_rows")]
    #[staticmethod]
    #[pyo3(signature = (rows, rules = None), text_signature = "(rows, rules='guideline')")]
    fn from_rows(rows: &Any<'_>, rules: Option<&Any<'_>>) -> PyResult<Self> {
        let rules = Rules::from_python(rows.py(), rules)?;
        let core = &rules.get().core;
        let (height, full) = (core.options().height.get() as usize, (1 << core.width()) - 1);
        let row = |(y, row): (usize, &Any<'_>)| match row.extract() {
            Ok(bits) if bits <= full => Ok(bits),
            _ => in_range(&format!("rows[{y}]"), row, 0..=full),
        };
        let rows = limited_items("rows", "an iterable of int", rows, height)?;
        let rows = rows.iter().enumerate().map(row).collect::<PyResult<Vec<u64>>>()?;
        Ok(Self { core: minokit::Board::from_rows(core.clone(), &rows).or_raise()?, rules })
    }

    #[doc = docstring!("Board.mirror")]
    fn mirror(&self, py: Python<'_>) -> Self {
        Self { core: self.core.mirror(), rules: self.rules.clone_ref(py) }
    }

    #[doc = docstring!("Board.to_fumen")]
    fn to_fumen(&self) -> PyResult<String> {
        fumen::encode([&fumen::Page::new(self.core.clone().into())]).or_raise()
    }

    fn __getitem__<'py>(&self, cell: &Any<'py>) -> PyResult<Option<Bound<'py, PyString>>> {
        let (py, (x, y)) = (cell.py(), coordinates(cell)?);
        let cell = self.core.get(x, y).or_raise()?;
        Ok(match cell.kind() {
            Some(kind) => Some(self.rules.get().name(kind).bind(py).clone()),
            None => (cell == Cell::GARBAGE).then(|| pyo3::intern!(py, "X").clone()),
        })
    }

    #[doc = docstring!("Board.replace")]
    #[pyo3(signature = (cells = None, *, rules = None, unknown_rows = None, solid_rows = None))]
    fn replace(
        &self,
        py: Python<'_>,
        cells: Option<&Any<'_>>,
        rules: Option<&Any<'_>>,
        unknown_rows: Option<&Any<'_>>,
        solid_rows: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        let rules = Rules::from_python(py, rules.or(Some(self.rules.bind(py).as_any())))?;
        let mut changes = Vec::new();
        if let Some(cells) = cells {
            let cells =
                cells.cast::<PyMapping>().map_err(|_| wrong_type("cells", "a mapping", cells))?;
            for entry in cells.items()? {
                let (place, value): (Any<'_>, Any<'_>) = entry.extract()?;
                let name = (!value.is_none()).then(|| arguments::text("a filled cell", &value));
                let cell = name.transpose()?.map(|name| Cell::named(&rules.get().core, name));
                changes.push((coordinates(&place)?, cell.unwrap_or(Ok(Cell::EMPTY)).or_raise()?));
            }
        }
        let mut core = self.core.replace(rules.get().core.clone(), &changes).or_raise()?;
        if let Some(rows) = solid_rows {
            core = core.with_solid_rows(in_range("solid_rows", rows, 0..=u32::MAX)?).or_raise()?;
        }
        Ok(Self { core: with_unknown_rows(core, unknown_rows)?, rules })
    }

    #[doc = docstring!("Board.spawn")]
    fn spawn(&self, kind: &Any<'_>) -> PyResult<Option<&Py<Piece>>> {
        let id = self.rules.get().kind("kind", kind)?;
        self.rules.get().piece_or_none(kind.py(), self.core.field().spawn(id))
    }

    #[doc = docstring!("Board.piece")]
    #[pyo3(
        signature = (kind, x, y, rotation = None, *, spin = None),
        text_signature = "($self, kind, x, y, rotation=0, *, spin=None)"
    )]
    fn piece(
        &self,
        kind: &Any<'_>,
        x: &Any<'_>,
        y: &Any<'_>,
        rotation: Option<&Any<'_>>,
        spin: Option<&Any<'_>>,
    ) -> PyResult<&Py<Piece>> {
        let id = self.rules.get().kind("kind", kind)?;
        let place =
            (integer("x", x, ErrorKind::IllegalMove)?, integer("y", y, ErrorKind::IllegalMove)?);
        let rotation =
            rotation.map(|value| Rotation::from_python("rotation", value)).transpose()?;
        let spin = spin.map(|value| Spin::from_python("spin", value)).transpose()?;
        let piece =
            self.core.field().piece(id, place, rotation.unwrap_or_default(), spin).or_raise()?;
        self.rules.get().piece(kind.py(), piece)
    }

    #[doc = docstring!("Board.piece_on")]
    #[pyo3(signature = (kind, cells, *, spin = None))]
    fn piece_on(
        &self,
        kind: &Any<'_>,
        cells: &Any<'_>,
        spin: Option<&Any<'_>>,
    ) -> PyResult<&Py<Piece>> {
        let id = self.rules.get().kind("kind", kind)?;
        let cell = |item: &Any<'_>| {
            let [x, y] = pair("each of cells", "a pair (x, y)", item)?;
            Ok((
                integer("x", &x, ErrorKind::IllegalMove)?,
                integer("y", &y, ErrorKind::IllegalMove)?,
            ))
        };
        let cells = limited_items("cells", "an iterable of (x, y)", cells, MAX_QUEUE)?;
        let cells = cells.iter().map(cell).collect::<PyResult<Vec<_>>>()?;
        let spin = spin.map(|value| Spin::from_python("spin", value)).transpose()?;
        self.rules.get().piece(kind.py(), self.core.field().piece_on(id, &cells, spin).or_raise()?)
    }

    #[doc = docstring!("Board.move")]
    #[pyo3(name = "move")]
    fn moved(&self, piece: &Any<'_>, action: &Any<'_>) -> PyResult<Option<&Py<Piece>>> {
        let start = Piece::on(self.core.field(), "piece", piece)?;
        let action = Action::from_python("action", action)?;
        if matches!(action, Action::Hold | Action::HardDrop) {
            return Err(raise(ErrorKind::Invalid.because(format!(
                "{} is not a move on a board; use Game.apply, or SONIC_DROP and then place",
                action.name()
            ))));
        }
        self.rules.get().piece_or_none(piece.py(), self.core.field().moved(start, action))
    }

    #[doc = docstring!("Board.explain")]
    fn explain(&self, piece: &Any<'_>, action: &Any<'_>) -> PyResult<Explanation> {
        let start = Piece::on(self.core.field(), "piece", piece)?;
        let action = Action::from_python("action", action)?;
        let turn = action.turn().ok_or_else(|| {
            raise(ErrorKind::Invalid.because(format!(
                "{} is not a turn; give ROTATE_CW, ROTATE_CCW or ROTATE_180",
                action.name()
            )))
        })?;
        let explanation = self.core.field().explain(start, turn);
        Ok(Explanation(explanation.map(|piece| piece.detach(self.core.rules()))))
    }

    #[doc = docstring!("Board.placements")]
    fn placements<'py>(&self, kind_or_piece: &Any<'py>) -> PyResult<Bound<'py, PyList>> {
        let start = self.start("kind_or_piece", kind_or_piece)?;
        let (py, rules) = (kind_or_piece.py(), self.rules.get());
        self.core.field().with_placements(start, |found| rules.list(py, found.iter()))
    }

    #[doc = docstring!("Board.count_placements")]
    fn count_placements(&self, kind: &Any<'_>) -> PyResult<u64> {
        Ok(self.core.field().count_placements(self.start("kind", kind)?))
    }

    #[doc = docstring!("Board.path")]
    #[pyo3(signature = (placement, *, start = None, actions = None))]
    fn path(
        &self,
        placement: &Any<'_>,
        start: Option<&Any<'_>>,
        actions: Option<&Any<'_>>,
    ) -> PyResult<Vec<Py<PyAny>>> {
        let goal = Piece::on(self.core.field(), "placement", placement)?;
        let start = start.map(|start| Piece::on(self.core.field(), "start", start)).transpose()?;
        let actions = actions.map(distinct_actions).transpose()?;
        let path = self.core.field().path(start, goal, actions.as_deref().unwrap_or(Action::ALL));
        path.or_raise()?.into_iter().map(|action| action.member(placement.py())).collect()
    }

    #[doc = docstring!("Board.finesse")]
    fn finesse(&self, placement: &Any<'_>) -> PyResult<Option<usize>> {
        Ok(self.core.field().finesse(Piece::on(self.core.field(), "placement", placement)?))
    }

    /// The presses that `finesse` counts, or none if it counts none.
    fn _finesse_keys(&self, placement: &Any<'_>) -> PyResult<Vec<Py<PyAny>>> {
        let field = self.core.field();
        let keys = field.finesse_keys(Piece::on(field, "placement", placement)?);
        keys.into_iter().flatten().map(|key| key.member(placement.py())).collect()
    }

    #[doc = docstring!("Board.lines_cleared")]
    fn lines_cleared(&self, piece: &Any<'_>) -> PyResult<u32> {
        Ok(self.core.field().lines_cleared(Piece::on(self.core.field(), "piece", piece)?))
    }

    #[doc = docstring!("Board.place")]
    fn place(&self, piece: &Any<'_>) -> PyResult<Self> {
        let core = self.core.place(Piece::on(self.core.field(), "piece", piece)?);
        Ok(Self { core, rules: self.rules.clone_ref(piece.py()) })
    }

    #[doc = docstring!("Board.perft")]
    #[pyo3(signature = (queue, threads = None), text_signature = "($self, queue, threads=1)")]
    fn perft(&self, queue: &Any<'_>, threads: Option<&Any<'_>>) -> PyResult<u64> {
        let kinds = arguments::queue(queue, self.core.rules())?;
        let given: i64 =
            threads.map_or(Ok(1), |value| integer("threads", value, ErrorKind::Invalid))?;
        let Ok(threads @ 1..) = usize::try_from(given) else {
            let message = format!("threads must be 1 or more, not {given}");
            return Err(raise(ErrorKind::Invalid.because(message)));
        };
        interruptibly(queue.py(), |cancel| self.core.field().perft(&kinds, threads, cancel))
    }

    fn __str__(&self) -> String {
        self.core.to_string()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let rules = self.rules.get().expression(py)?;
        let (grid, text) = (self.core.grid(), self.core.to_string().replace('\n', "/"));
        let (unknown, solid) = (grid.unknown_rows(), grid.solid_rows());
        let changes = [("unknown", unknown, solid), ("solid", solid, 0)].into_iter();
        let changes: Vec<_> = changes
            .filter(|(_, rows, usual)| rows > usual)
            .map(|(name, rows, _)| format!("{name}_rows={rows}"))
            .collect();
        Ok(match (grid.stack_height(), unknown) {
            (0, _) => format!("Board({rules})"),
            (_, 0) => format!("Board.from_text('{text}', {rules})"),
            _ => format!("Board.from_text('{text}', {rules}).replace({})", changes.join(", ")),
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce(py, "Board", &self.core.to_bytes().or_raise()?, Some(self.rules.as_any()))
    }
}

copies_as_itself!(Board);
