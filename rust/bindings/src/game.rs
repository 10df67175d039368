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
use crate::notebook::svg;
use crate::pickle::{Reduced, reduce};
use crate::piece::Piece;
use crate::replay::Replay;
use crate::rules::Rules;

#[doc = docstring!("Game")]
#[pyclass(module = "minokit")]
pub struct Game(Arc<Shared>);

/// What copies of a game share, until one of them changes.
struct Shared {
    core: minokit::Game,
    rules: Py<Rules>,
}

impl Game {
    pub fn wrap(core: minokit::Game, rules: Py<Rules>) -> Self {
        Self(Arc::new(Shared { core, rules }))
    }

    pub fn core(&self) -> &minokit::Game {
        &self.0.core
    }

    #[inline]
    fn own(&mut self, py: Python<'_>) -> &mut minokit::Game {
        if !self.0.is_unique() {
            *self = Self::wrap(self.0.core.clone(), self.0.rules.clone_ref(py));
        }
        &mut Arc::get_mut(&mut self.0).expect("no copy is left").core
    }

    fn lock(&self, lock: minokit::Lock) -> Lock {
        Lock(lock.map(|piece| piece.detach(&self.0.rules.get().core)))
    }

    fn events(&self, events: Vec<minokit::Event>) -> Vec<Event> {
        let detach = |piece: minokit::Piece| piece.detach(&self.0.rules.get().core);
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
    fn apply(&mut self, py: Python<'_>, action: &Any<'_>) -> PyResult<bool> {
        Ok(self.own(py).apply(Action::from_python("action", action)?))
    }

    #[doc = docstring!("Game.placements")]
    #[pyo3(signature = (hold = true))]
    fn placements<'py>(&self, py: Python<'py>, hold: bool) -> PyResult<Bound<'py, PyList>> {
        self.0.rules.get().list(py, &self.0.core.placements(hold))
    }

    #[doc = docstring!("Game.place")]
    fn place(&mut self, py: Python<'_>, placement: &Any<'_>) -> PyResult<Lock> {
        let piece = Piece::on(self.0.core.board(), "placement", placement)?;
        self.own(py).place(piece).map(|lock| self.lock(lock)).or_raise()
    }

    #[doc = docstring!("Game.press")]
    fn press(&mut self, py: Python<'_>, action: &Any<'_>) -> PyResult<Vec<Event>> {
        let action = Action::from_python("action", action)?;
        self.own(py).press(action).map(|events| self.events(events)).or_raise()
    }

    #[doc = docstring!("Game.charge")]
    fn charge(&mut self, py: Python<'_>, action: &Any<'_>) -> PyResult<Vec<Event>> {
        let action = Action::from_python("action", action)?;
        self.own(py).charge(action).map(|events| self.events(events)).or_raise()
    }

    #[doc = docstring!("Game.release")]
    fn release(&mut self, py: Python<'_>, action: &Any<'_>) -> PyResult<Vec<Event>> {
        let action = Action::from_python("action", action)?;
        self.own(py).release(action).map(|events| self.events(events)).or_raise()
    }

    #[doc = docstring!("Game.advance")]
    fn advance(&mut self, py: Python<'_>, ms: &Any<'_>) -> PyResult<Vec<Event>> {
        let time = Time::from_millis(number("ms", ms)?).or_raise()?;
        self.own(py).advance(time).map(|events| self.events(events)).or_raise()
    }

    #[doc = docstring!("Game.add_garbage")]
    fn add_garbage(&mut self, py: Python<'_>, rows: &Any<'_>, hole: &Any<'_>) -> PyResult<()> {
        let rows = integer("rows", rows, ErrorKind::Value)?;
        self.own(py).add_garbage(rows, integer("hole", hole, ErrorKind::Value)?).or_raise()
    }

    #[doc = docstring!("Game.receive")]
    fn receive(&mut self, py: Python<'_>, rows: &Any<'_>) -> PyResult<()> {
        self.own(py).receive(integer("rows", rows, ErrorKind::Value)?).or_raise()
    }

    #[doc = docstring!("Game.copy")]
    fn copy(&mut self) -> Self {
        // An exclusive borrow takes one atomic operation, and a shared one two.
        Self(self.0.clone())
    }

    fn __copy__(&mut self) -> Self {
        self.copy()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&mut self, _memo: &Any<'_>) -> Self {
        self.copy()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce(py, "Game", &dump_game(&self.0.core), Some(&self.0.rules))
    }

    fn _repr_svg_<'py>(slf: &Bound<'py, Self>) -> PyResult<Any<'py>> {
        svg(slf)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!(
            "<Game {} seed={} lines={} score={}{}>",
            self.0.rules.get().expression(py)?,
            self.seed(),
            self.lines(),
            self.score(),
            if self.over() { " over" } else { "" }
        ))
    }

    #[doc = docstring!("Game.rules")]
    #[getter]
    fn rules(&self) -> &Py<Rules> {
        &self.0.rules
    }

    #[doc = docstring!("Game.seed")]
    #[getter]
    fn seed(&self) -> i128 {
        self.0.core.seed().into()
    }

    #[doc = docstring!("Game.handling")]
    #[getter]
    fn handling(&self) -> Handling {
        Handling(self.0.core.handling())
    }

    #[doc = docstring!("Game.board")]
    #[getter]
    fn board(&self, py: Python<'_>) -> Board {
        Board { core: self.0.core.board().clone(), rules: self.0.rules.clone_ref(py) }
    }

    #[doc = docstring!("Game.piece")]
    #[getter]
    fn piece(&self, py: Python<'_>) -> PyResult<Option<&Py<Piece>>> {
        self.0.rules.get().piece_or_none(py, self.0.core.piece())
    }

    #[doc = docstring!("Game.ghost")]
    #[getter]
    fn ghost(&self, py: Python<'_>) -> PyResult<Option<&Py<Piece>>> {
        self.0.rules.get().piece_or_none(py, self.0.core.ghost())
    }

    #[doc = docstring!("Game.lock_progress")]
    #[getter]
    fn lock_progress(&self) -> f64 {
        self.0.core.lock_progress()
    }

    #[doc = docstring!("Game.held")]
    #[getter]
    fn held(&self) -> Option<&Py<PyString>> {
        self.0.core.held().map(|kind| self.0.rules.get().name(kind))
    }

    #[doc = docstring!("Game.queue")]
    #[getter]
    fn queue<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.core.previews().map(|kind| self.0.rules.get().name(kind)))
    }

    #[doc = docstring!("Game.score")]
    #[getter]
    fn score(&self) -> u64 {
        self.0.core.score()
    }

    #[doc = docstring!("Game.lines")]
    #[getter]
    fn lines(&self) -> u64 {
        self.0.core.lines()
    }

    #[doc = docstring!("Game.level")]
    #[getter]
    fn level(&self) -> u32 {
        self.0.core.level()
    }

    #[doc = docstring!("Game.can_hold")]
    #[getter]
    fn can_hold(&self) -> bool {
        self.0.core.can_hold()
    }

    #[doc = docstring!("Game.combo")]
    #[getter]
    fn combo(&self) -> u32 {
        self.0.core.combo()
    }

    #[doc = docstring!("Game.back_to_back")]
    #[getter]
    fn back_to_back(&self) -> u32 {
        self.0.core.back_to_back()
    }

    #[doc = docstring!("Game.incoming")]
    #[getter]
    fn incoming(&self) -> u64 {
        self.0.core.incoming()
    }

    #[doc = docstring!("Game.over")]
    #[getter]
    fn over(&self) -> bool {
        self.0.core.is_over()
    }

    #[doc = docstring!("Game.time")]
    #[getter]
    fn time(&self) -> f64 {
        self.0.core.time().millis()
    }

    #[doc = docstring!("Game.last_lock")]
    #[getter]
    fn last_lock(&self) -> Option<Lock> {
        self.0.core.last_lock().map(|lock| self.lock(lock))
    }

    #[doc = docstring!("Game.replay")]
    #[getter]
    fn replay(&self) -> Option<Replay> {
        self.0.core.replay().cloned().map(Replay)
    }
}
