//! The methods of `Game`.

use minokit::formats::stored::StoredUnderRules;
use minokit::{Action, ErrorKind, IncomingAttack, Origin, Seed, Setup, Subframe, TapRate, Time};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use super::calls::{Call, calls};
use super::{Game, Replay};
use crate::arguments::{self, Any, in_range, instance, integer, number, seed_from};
use crate::board::Board;
use crate::enums::Enum;
use crate::errors::{OrRaise, raise};
use crate::event::{Event, Lock};
use crate::handling::Handling;
use crate::notebook::svg;
use crate::piece::Piece;
use crate::position::Position;
use crate::reduce::{Reduced, reduce};
use crate::rules::Rules;

impl Game {
    fn start(
        origin: Origin,
        rules: Py<Rules>,
        seed: Option<&Any<'_>>,
        handling: Option<&Any<'_>>,
        record: bool,
    ) -> PyResult<Self> {
        let mut setup = Setup::at(origin, seed.map_or_else(random_seed, read_seed)?);
        if let Some(handling) = handling {
            setup.handling = instance::<Handling>("handling", handling)?.get().0;
        }
        let core = if record { minokit::Game::recorded(setup) } else { minokit::Game::new(setup) };
        Ok(Self::wrap(core, rules))
    }

    fn events(&self, events: Vec<minokit::Event>) -> Vec<Event> {
        events.into_iter().map(|event| Event::new(self.core().rules(), event)).collect()
    }

    pub(crate) fn read_taps(&self, taps: &Any<'_>) -> PyResult<TapRate> {
        TapRate::new(self.core().rules(), number("taps", taps)?).or_raise()
    }

    fn read_hole(&self, hole: &Any<'_>) -> PyResult<u8> {
        in_range("hole", hole, 0..=self.core().rules().width() as u8 - 1)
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
    if rules.get() == board.rules.get() {
        return Ok(Board { core: board.core.clone(), rules });
    }
    if rules.get().core.updated() != board.core.rules().updated() {
        return Err(raise(ErrorKind::Rules.because(format!(
            "the game's rules are {}, but its board's are {}; \
             leave the game's out, or pass board.replace(rules=...)",
            rules.get().expression(py)?,
            board.rules.get().expression(py)?
        ))));
    }
    Ok(Board { core: board.core.replace(rules.get().core.clone(), &[]).or_raise()?, rules })
}

fn read_seed(seed: &Any<'_>) -> PyResult<Seed> {
    seed_from(integer("seed", seed, ErrorKind::Invalid)?).or_raise()
}

fn random_seed() -> PyResult<Seed> {
    getrandom::u64().map(Seed::from).map_err(|error| PyOSError::new_err(error.to_string()))
}

fn read_rows(rows: &Any<'_>) -> PyResult<u32> {
    in_range("rows", rows, 0..=IncomingAttack::MAX_ROWS)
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
        let queue = queue.map_or(Ok(Vec::new()), |queue| arguments::queue(queue, board.rules()))?;
        let held = held.map(|held| rules.get().kind("held", held)).transpose()?;
        let origin = Origin::Board { board: board.into(), queue: queue.into(), held };
        Self::start(origin, rules, seed, handling, record)
    }

    #[doc = docstring!("Game.from_position")]
    #[staticmethod]
    #[pyo3(signature = (position, *, seed = None, handling = None, record = false))]
    fn from_position(
        position: &Any<'_>,
        seed: Option<&Any<'_>>,
        handling: Option<&Any<'_>>,
        record: bool,
    ) -> PyResult<Self> {
        let Position { view, rules, .. } = instance::<Position>("position", position)?.get();
        let rules = rules.clone_ref(position.py());
        Self::start(Origin::Position(view.clone()), rules, seed, handling, record)
    }

    #[doc = docstring!("Game.apply")]
    fn apply(&mut self, py: Python<'_>, action: &Any<'_>) -> PyResult<bool> {
        Ok(self.core_mut(py).apply(Action::from_python("action", action)?))
    }

    #[doc = docstring!("Game.placements")]
    #[pyo3(signature = (hold = true, *, taps = None))]
    fn placements<'py>(
        &self,
        py: Python<'py>,
        hold: bool,
        taps: Option<&Any<'_>>,
    ) -> PyResult<Bound<'py, PyList>> {
        let placements = match taps {
            None => self.core().placements(hold),
            Some(taps) => self.core().placements_in_time(hold, self.read_taps(taps)?),
        };
        self.0.rules.get().list(py, placements.into_iter())
    }

    #[doc = docstring!("Game.schedule")]
    #[pyo3(signature = (piece, *, taps))]
    fn schedule<'py>(&self, piece: &Any<'py>, taps: &Any<'_>) -> PyResult<Vec<Call<'py>>> {
        let (game, rate) = (self.core(), self.read_taps(taps)?);
        let placement = instance::<Piece>("piece", piece)?.get().core.attach(game.rules());
        let inputs = placement.and_then(|placement| game.schedule(placement, rate)).or_raise()?;
        calls(
            piece.py(),
            game.rules(),
            (1..).zip(inputs).map(|(n, (time, input))| (n, time, input)),
        )
    }

    #[doc = docstring!("Game.place")]
    fn place(&mut self, py: Python<'_>, placement: &Any<'_>) -> PyResult<Lock> {
        let detached = &instance::<Piece>("placement", placement)?.get().core;
        let game = self.core_mut(py);
        let lock = detached.attach(game.rules()).and_then(|piece| game.place(piece)).or_raise()?;
        Ok(Lock::new(game.rules(), lock))
    }

    #[doc = docstring!("Game.press")]
    fn press(&mut self, py: Python<'_>, action: &Any<'_>) -> PyResult<Vec<Event>> {
        let action = Action::from_python("action", action)?;
        self.core_mut(py).press(action).map(|events| self.events(events)).or_raise()
    }

    #[doc = docstring!("Game.charge")]
    fn charge(&mut self, py: Python<'_>, action: &Any<'_>) -> PyResult<Vec<Event>> {
        let action = Action::from_python("action", action)?;
        self.core_mut(py).charge(action).map(|events| self.events(events)).or_raise()
    }

    #[doc = docstring!("Game.release")]
    fn release(&mut self, py: Python<'_>, action: &Any<'_>) -> PyResult<Vec<Event>> {
        let action = Action::from_python("action", action)?;
        self.core_mut(py).release(action).map(|events| self.events(events)).or_raise()
    }

    #[doc = docstring!("Game.advance")]
    fn advance(&mut self, py: Python<'_>, ms: &Any<'_>) -> PyResult<Vec<Event>> {
        let time = Time::from_millis(number("ms", ms)?).or_raise()?;
        self.core_mut(py).advance(time).map(|events| self.events(events)).or_raise()
    }

    #[doc = docstring!("Game.add_garbage")]
    fn add_garbage(&mut self, py: Python<'_>, rows: &Any<'_>, hole: &Any<'_>) -> PyResult<()> {
        let (rows, hole) = (read_rows(rows)?, self.read_hole(hole)?);
        self.core_mut(py).add_garbage(rows, hole).or_raise()
    }

    #[doc = docstring!("Game.receive")]
    #[pyo3(signature = (rows, hole = None))]
    fn receive(&mut self, py: Python<'_>, rows: &Any<'_>, hole: Option<&Any<'_>>) -> PyResult<()> {
        let (rows, hole) = (read_rows(rows)?, hole.map(|hole| self.read_hole(hole)).transpose()?);
        self.core_mut(py).receive(rows, hole).or_raise()
    }

    #[doc = docstring!("Game.announce")]
    #[pyo3(signature = (rows, hole = None, seen = None))]
    fn announce(
        &mut self,
        rows: &Any<'_>,
        hole: Option<&Any<'_>>,
        seen: Option<&Any<'_>>,
    ) -> PyResult<u64> {
        let (py, rows) = (rows.py(), read_rows(rows)?);
        let hole = hole.map(|hole| self.read_hole(hole)).transpose()?;
        let seen = seen.map(|seen| in_range("seen", seen, 0..=u64::MAX)).transpose()?;
        self.core_mut(py).announce(rows, hole, seen).or_raise()
    }

    #[doc = docstring!("Game.confirm")]
    fn confirm(&mut self, py: Python<'_>, ticket: &Any<'_>) -> PyResult<()> {
        let ticket = in_range("ticket", ticket, 1..=u64::MAX)?;
        self.core_mut(py).confirm(ticket).or_raise()
    }

    /// The call that `Replay.inputs` lists before a key that is not on a tenth of its frame.
    fn _step_to(&mut self, py: Python<'_>, subframe: &Any<'_>) -> PyResult<Vec<Event>> {
        let subframe = Subframe::new(number("subframe", subframe)?).or_raise()?;
        self.core_mut(py).step_to(subframe).map(|events| self.events(events)).or_raise()
    }

    #[doc = docstring!("Game.copy")]
    #[pyo3(signature = (seed = None))]
    fn copy(&mut self, seed: Option<&Any<'_>>) -> PyResult<Self> {
        let Some(seed) = seed else { return Ok(self.__copy__()) };
        Ok(Self::wrap(self.core().reseeded(read_seed(seed)?), self.0.rules.clone_ref(seed.py())))
    }

    fn __copy__(&mut self) -> Self {
        // An exclusive borrow takes one atomic operation, and a shared one two.
        Self(self.0.clone())
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&mut self, _memo: &Any<'_>) -> Self {
        self.__copy__()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce(py, "Game", &self.0.core.to_bytes(), Some(self.0.rules.as_any()))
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
        Board { core: self.0.core.board(), rules: self.0.rules.clone_ref(py) }
    }

    #[doc = docstring!("Game.position")]
    #[getter]
    fn position(&self, py: Python<'_>) -> Option<Position> {
        let (view, last_lock) = (self.core().view()?, self.core().last_lock());
        Some(Position { view, last_lock, rules: self.0.rules.clone_ref(py) })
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
        self.0.core.position().held().map(|kind| self.0.rules.get().name(kind))
    }

    #[doc = docstring!("Game.queue")]
    #[getter]
    fn queue<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.core.previews().iter().map(|&kind| self.0.rules.get().name(kind)))
    }

    #[doc = docstring!("Game.score")]
    #[getter]
    fn score(&self) -> u64 {
        self.0.core.score()
    }

    #[doc = docstring!("Game.lines")]
    #[getter]
    fn lines(&self) -> u64 {
        self.0.core.position().lines()
    }

    #[doc = docstring!("Game.level")]
    #[getter]
    fn level(&self) -> u32 {
        self.0.core.position().level()
    }

    #[doc = docstring!("Game.can_hold")]
    #[getter]
    fn can_hold(&self) -> bool {
        self.0.core.can_hold()
    }

    #[doc = docstring!("Game.combo")]
    #[getter]
    fn combo(&self) -> u32 {
        self.0.core.position().combo()
    }

    #[doc = docstring!("Game.back_to_back")]
    #[getter]
    fn back_to_back(&self) -> u32 {
        self.0.core.position().back_to_back()
    }

    #[doc = docstring!("Game.incoming")]
    #[getter]
    fn incoming(&self) -> u64 {
        self.0.core.position().incoming()
    }

    #[doc = docstring!("Game.attacks")]
    #[getter]
    fn attacks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.core().attacks().map(|attack| (attack.rows, attack.hole)))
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
        self.0.core.last_lock().map(|lock| Lock::new(self.core().rules(), lock))
    }

    #[doc = docstring!("Game.replay")]
    #[getter]
    fn replay(&self) -> Option<Replay> {
        self.0.core.replay().cloned().map(Replay)
    }
}
