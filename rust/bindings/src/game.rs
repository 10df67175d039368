//! `Game`.

use minokit::formats::pickle::dump_game;
use minokit::{Action, ErrorKind, Seed, Setup, Time};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use triomphe::Arc;

use crate::arguments::{self, Any, instance, integer, number};
use crate::board::Board;
use crate::enums::Enum;
use crate::errors::{OrRaise, raise};
use crate::event::{Event, Lock};
use crate::handling::Handling;
use crate::pickle::{Reduced, reduce};
use crate::piece::Piece;
use crate::replay::Replay;
use crate::rules::Rules;

#[doc = docstring!("Game")]
#[pyclass(module = "minokit")]
pub struct Game {
    /// Copies share it until one of them changes.
    core: Arc<minokit::Game>,
    #[doc = docstring!("Game.rules")]
    #[pyo3(get)]
    rules: Py<Rules>,
}

impl Game {
    pub fn wrap(core: minokit::Game, rules: Py<Rules>) -> Self {
        Self { core: Arc::new(core), rules }
    }

    #[inline]
    fn own(&mut self) -> &mut minokit::Game {
        Arc::make_mut(&mut self.core)
    }

    fn lock(&self, lock: minokit::Lock) -> Lock {
        Lock(lock.map(|piece| piece.detach(&self.rules.get().core)))
    }

    fn events(&self, events: Vec<minokit::Event>) -> Vec<Event> {
        let detach = |piece: minokit::Piece| piece.detach(&self.rules.get().core);
        let convert = |minokit::Event { time, change }: minokit::Event| {
            Event(minokit::Event { time, change: change.map(detach) })
        };
        events.into_iter().map(convert).collect()
    }
}

/// The board that a game starts on.
fn first_board(
    py: Python<'_>,
    rules: Option<&Any<'_>>,
    board: Option<&Any<'_>>,
) -> PyResult<Board> {
    let Some(board) = board else { return Rules::from_python(py, rules).map(Board::empty) };
    let board = instance::<Board>("board", board)?.get();
    let rules = Rules::from_python(py, rules.or(Some(board.rules.bind(py).as_any())))?;
    if rules.get() != board.rules.get() {
        return Err(raise(ErrorKind::Rules.because(format!(
            "the game's rules are {}, but its board's are {}; \
             leave the game's out, or pass board.replace(rules=...)",
            rules.get().expression(py)?,
            board.rules.get().expression(py)?
        ))));
    }
    Ok(Board { core: board.core.clone(), rules })
}

fn seed_or_random(seed: Option<&Any<'_>>) -> PyResult<Seed> {
    let number: i128 = match seed {
        Some(seed) => integer("seed", seed, ErrorKind::Value)?,
        None => getrandom::u64().map_err(|error| PyOSError::new_err(error.to_string()))?.into(),
    };
    Seed::try_from(number).or_raise()
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (
        rules = None, *, seed = None, handling = None, board = None, queue = None, held = None,
        record = false
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
    fn new(
        py: Python<'_>,
        rules: Option<&Any<'_>>,
        seed: Option<&Any<'_>>,
        handling: Option<&Any<'_>>,
        board: Option<&Any<'_>>,
        queue: Option<&Any<'_>>,
        held: Option<&Any<'_>>,
        record: bool,
    ) -> PyResult<Self> {
        let Board { core: board, rules } = first_board(py, rules, board)?;
        let own = board.rules();
        let setup = Setup {
            seed: seed_or_random(seed)?,
            handling: match handling {
                Some(handling) => instance::<Handling>("handling", handling)?.get().0,
                None => minokit::Handling::of(own),
            },
            queue: queue.map_or(Ok(Vec::new()), |queue| arguments::queue(queue, own))?.into(),
            held: held.map(|held| rules.get().kind("held", held)).transpose()?,
            board,
        };
        let core = if record { minokit::Game::recorded(setup) } else { minokit::Game::new(setup) };
        Ok(Self::wrap(core, rules))
    }

    #[doc = docstring!("Game.apply")]
    fn apply(&mut self, action: &Any<'_>) -> PyResult<bool> {
        Ok(self.own().apply(Action::from_python("action", action)?))
    }

    #[doc = docstring!("Game.placements")]
    #[pyo3(signature = (hold = true))]
    fn placements<'py>(&self, py: Python<'py>, hold: bool) -> PyResult<Bound<'py, PyList>> {
        self.rules.get().list(py, &self.core.placements(hold))
    }

    #[doc = docstring!("Game.place")]
    fn place(&mut self, placement: &Any<'_>) -> PyResult<Lock> {
        let piece = Piece::on(self.core.board(), "placement", placement)?;
        self.own().place(piece).map(|lock| self.lock(lock)).or_raise()
    }

    #[doc = docstring!("Game.press")]
    fn press(&mut self, action: &Any<'_>) -> PyResult<Vec<Event>> {
        let action = Action::from_python("action", action)?;
        self.own().press(action).map(|events| self.events(events)).or_raise()
    }

    #[doc = docstring!("Game.release")]
    fn release(&mut self, action: &Any<'_>) -> PyResult<Vec<Event>> {
        let action = Action::from_python("action", action)?;
        self.own().release(action).map(|events| self.events(events)).or_raise()
    }

    #[doc = docstring!("Game.advance")]
    fn advance(&mut self, ms: &Any<'_>) -> PyResult<Vec<Event>> {
        let time = Time::from_millis(number("ms", ms)?).or_raise()?;
        self.own().advance(time).map(|events| self.events(events)).or_raise()
    }

    #[doc = docstring!("Game.add_garbage")]
    fn add_garbage(&mut self, rows: &Any<'_>, hole: &Any<'_>) -> PyResult<()> {
        let rows = integer("rows", rows, ErrorKind::Value)?;
        self.own().add_garbage(rows, integer("hole", hole, ErrorKind::Value)?).or_raise()
    }

    #[doc = docstring!("Game.receive")]
    fn receive(&mut self, rows: &Any<'_>) -> PyResult<()> {
        self.own().receive(integer("rows", rows, ErrorKind::Value)?).or_raise()
    }

    #[doc = docstring!("Game.copy")]
    fn copy(&self, py: Python<'_>) -> Self {
        Self { core: self.core.clone(), rules: self.rules.clone_ref(py) }
    }

    fn __copy__(&self, py: Python<'_>) -> Self {
        self.copy(py)
    }

    #[pyo3(signature = (memo, /))]
    fn __deepcopy__(&self, memo: &Any<'_>) -> Self {
        self.copy(memo.py())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce(py, "Game", &dump_game(&self.core), Some(&self.rules))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!(
            "<Game {} seed={} lines={} score={}{}>",
            self.rules.get().expression(py)?,
            self.seed(),
            self.lines(),
            self.score(),
            if self.over() { " over" } else { "" }
        ))
    }

    #[doc = docstring!("Game.seed")]
    #[getter]
    fn seed(&self) -> i128 {
        self.core.seed().into()
    }

    #[doc = docstring!("Game.handling")]
    #[getter]
    fn handling(&self) -> Handling {
        Handling(self.core.handling())
    }

    #[doc = docstring!("Game.board")]
    #[getter]
    fn board(&self, py: Python<'_>) -> Board {
        Board { core: self.core.board().clone(), rules: self.rules.clone_ref(py) }
    }

    #[doc = docstring!("Game.piece")]
    #[getter]
    fn piece(&self, py: Python<'_>) -> PyResult<Option<&Py<Piece>>> {
        self.rules.get().piece_or_none(py, self.core.piece())
    }

    #[doc = docstring!("Game.ghost")]
    #[getter]
    fn ghost(&self, py: Python<'_>) -> PyResult<Option<&Py<Piece>>> {
        self.rules.get().piece_or_none(py, self.core.ghost())
    }

    #[doc = docstring!("Game.held")]
    #[getter]
    fn held(&self) -> Option<&Py<PyString>> {
        self.core.held().map(|kind| self.rules.get().name(kind))
    }

    #[doc = docstring!("Game.queue")]
    #[getter]
    fn queue<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.core.previews().map(|kind| self.rules.get().name(kind)))
    }

    #[doc = docstring!("Game.score")]
    #[getter]
    fn score(&self) -> u64 {
        self.core.score()
    }

    #[doc = docstring!("Game.lines")]
    #[getter]
    fn lines(&self) -> u64 {
        self.core.lines()
    }

    #[doc = docstring!("Game.level")]
    #[getter]
    fn level(&self) -> u32 {
        self.core.level()
    }

    #[doc = docstring!("Game.can_hold")]
    #[getter]
    fn can_hold(&self) -> bool {
        self.core.can_hold()
    }

    #[doc = docstring!("Game.combo")]
    #[getter]
    fn combo(&self) -> u32 {
        self.core.combo()
    }

    #[doc = docstring!("Game.back_to_back")]
    #[getter]
    fn back_to_back(&self) -> u32 {
        self.core.back_to_back()
    }

    #[doc = docstring!("Game.incoming")]
    #[getter]
    fn incoming(&self) -> u64 {
        self.core.incoming()
    }

    #[doc = docstring!("Game.over")]
    #[getter]
    fn over(&self) -> bool {
        self.core.is_over()
    }

    #[doc = docstring!("Game.time")]
    #[getter]
    fn time(&self) -> f64 {
        self.core.time().millis()
    }

    #[doc = docstring!("Game.last_lock")]
    #[getter]
    fn last_lock(&self) -> Option<Lock> {
        self.core.last_lock().map(|lock| self.lock(lock))
    }

    #[doc = docstring!("Game.replay")]
    #[getter]
    fn replay(&self) -> Option<Replay> {
        self.core.replay().cloned().map(Replay)
    }
}
