//! The methods of `Game`.

use minokit::formats::stored::StoredUnderRules;
use minokit::{
    Action, ClockMode, ErrorKind, IncomingAttack, Named, Origin, Seed, Setup, Subframe, TapRate,
};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::calls::{Call, calls};
use super::{Game, Replay, Snapshot};
use crate::arguments::{self, Any, duration, in_range, instance, number, read_seed};
use crate::board::Board;
use crate::enums::Enum;
use crate::errors::{OrRaise, raise};
use crate::event::{Event, Lock};
use crate::handling::Handling;
use crate::objects::Spares;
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
        let mut setup = Setup::at(origin, seed_or_random(seed)?);
        if let Some(handling) = handling {
            setup.handling =
                instance::<Handling>("handling", handling)?.get().0.under(setup.origin.rules());
        }
        let core = if record { minokit::Game::recorded(setup) } else { minokit::Game::new(setup) };
        Ok(Self::wrap(core, rules))
    }

    /// Gives the game a real-time `input`, and returns the events that it caused.
    #[inline]
    fn events_of(
        slf: &Bound<'_, Self>,
        input: impl FnOnce(&mut minokit::Game) -> minokit::Result<Vec<minokit::Event>>,
    ) -> PyResult<Vec<Event>> {
        Self::change(slf, |game| {
            Ok(input(game)?.into_iter().map(|event| Event::new(game.rules(), event)).collect())
        })
    }

    fn read_hole(slf: &Bound<'_, Self>, hole: &Any<'_>) -> PyResult<u8> {
        in_range("hole", hole, 0..=Self::read(slf, |game| game.core().rules().width() as u8 - 1)?)
    }
}

impl Snapshot {
    pub(crate) fn read_taps(&self, taps: &Any<'_>) -> PyResult<TapRate> {
        TapRate::new(self.core().rules(), number("taps", taps)?).or_raise()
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
    if rules.get().core.corrected() != board.core.rules().corrected() {
        return Err(raise(ErrorKind::Rules.because(format!(
            "the game's rules are {}, but its board's are {}; \
             leave the game's out, or pass board.replace(rules=...)",
            rules.get().expression(py)?,
            board.rules.get().expression(py)?
        ))));
    }
    Ok(Board { core: board.core.replace(rules.get().core.clone(), &[]).or_raise()?, rules })
}

pub(super) fn seed_or_random(seed: Option<&Any<'_>>) -> PyResult<Seed> {
    let random = || getrandom::u64().map_err(|error| PyOSError::new_err(error.to_string()));
    seed.map_or_else(|| random().map(Seed::from), |seed| read_seed("seed", seed))
}

fn read_rows(rows: &Any<'_>) -> PyResult<u32> {
    in_range("rows", rows, 0..=IncomingAttack::MAX_ROWS)
}

getters! { Game by Game::read, |game, py|
    rules: game.0.rules.clone_ref(py),
    seed: i128::from(game.core().seed()),
    handling: Handling(game.core().handling().into()),
    board: Board { core: game.core().board(), rules: game.0.rules.clone_ref(py) },
    position: Position::of_game(py, game.core(), &game.0.rules),
    held: game.core().bare_position().held().map(|kind| game.0.rules.get().name(kind).clone_ref(py)),
    lock_progress: game.core().lock_progress(),
    score: game.core().score(),
    attack: game.core().attack(),
    can_hold: game.core().can_hold(),
    surge: game.core().surge(),
    lines: game.core().bare_position().lines(),
    level: game.core().bare_position().level(),
    pieces: game.core().bare_position().pieces(),
    sent: game.core().bare_position().sent(),
    combo: game.core().bare_position().combo(),
    back_to_back: game.core().bare_position().back_to_back(),
    incoming: game.core().bare_position().incoming(),
    finesse_fault: game.core().is_finesse_fault(),
    over: game.core().is_over(),
    reason: game.core().bare_position().reason().map(Named::name),
    time: game.core().time().millis(),
    last_lock: game.core().last_lock().map(|lock| Lock::new(game.core().rules(), lock)),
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
        let Position { core, rules, .. } = instance::<Position>("position", position)?.get();
        let rules = rules.clone_ref(position.py());
        Self::start(Origin::Position(core.clone()), rules, seed, handling, record)
    }

    #[doc = docstring!("Game.apply")]
    fn apply(slf: &Bound<'_, Self>, action: &Any<'_>) -> PyResult<bool> {
        let action = Action::from_python("action", action)?;
        Self::change(slf, |game| Ok(game.apply(action)))
    }

    #[doc = docstring!("Game.placements")]
    #[pyo3(signature = (hold = true, *, taps = None))]
    fn placements<'py>(
        slf: &Bound<'py, Self>,
        hold: bool,
        taps: Option<&Any<'_>>,
    ) -> PyResult<Bound<'py, PyList>> {
        let game = Self::snapshot(slf)?;
        let placements = match taps {
            None => game.core().placements(hold),
            Some(taps) => game.core().placements_in_time(hold, game.read_taps(taps)?),
        };
        game.0.rules.get().list(slf.py(), placements.into_iter())
    }

    #[doc = docstring!("Game.schedule")]
    #[pyo3(signature = (piece, *, taps))]
    fn schedule<'py>(
        slf: &Bound<'py, Self>,
        piece: &Any<'py>,
        taps: &Any<'_>,
    ) -> PyResult<Vec<Call<'py>>> {
        let snapshot = Self::snapshot(slf)?;
        let (game, rate) = (snapshot.core(), snapshot.read_taps(taps)?);
        let placement = instance::<Piece>("piece", piece)?.get().core.attach(game.rules());
        let inputs = placement.and_then(|placement| game.schedule(placement, rate)).or_raise()?;
        calls(
            piece.py(),
            game.rules(),
            (1..).zip(inputs).map(|(n, (time, input))| (n, time, input)),
        )
    }

    #[doc = docstring!("Game.place")]
    fn place<'py>(slf: &Bound<'py, Self>, placement: &Any<'_>) -> PyResult<Bound<'py, Lock>> {
        static SPARES: Spares<Lock, 4> = Spares::new();
        let detached = &instance::<Piece>("placement", placement)?.get().core;
        SPARES.fill(
            slf.py(),
            || Lock(minokit::Lock::of(*detached)),
            #[inline(always)]
            |spare| {
                Self::change(
                    slf,
                    #[inline(always)]
                    |game| {
                        let lock = game.place(detached.attach(game.rules())?)?;
                        *spare = Lock::new(game.rules(), lock);
                        Ok(())
                    },
                )
            },
        )
    }

    #[doc = docstring!("Game.press")]
    fn press(slf: &Bound<'_, Self>, action: &Any<'_>) -> PyResult<Vec<Event>> {
        let action = Action::from_python("action", action)?;
        Self::events_of(slf, |game| game.press(action))
    }

    #[doc = docstring!("Game.charge")]
    fn charge(slf: &Bound<'_, Self>, action: &Any<'_>) -> PyResult<Vec<Event>> {
        let action = Action::from_python("action", action)?;
        Self::events_of(slf, |game| game.charge(action))
    }

    #[doc = docstring!("Game.release")]
    fn release(slf: &Bound<'_, Self>, action: &Any<'_>) -> PyResult<Vec<Event>> {
        let action = Action::from_python("action", action)?;
        Self::events_of(slf, |game| game.release(action))
    }

    #[doc = docstring!("Game.advance")]
    fn advance(slf: &Bound<'_, Self>, ms: &Any<'_>) -> PyResult<Vec<Event>> {
        let time = duration(ms)?;
        Self::events_of(slf, |game| game.advance(time))
    }

    #[doc = docstring!("Game.paint")]
    fn paint(slf: &Bound<'_, Self>, board: &Any<'_>) -> PyResult<()> {
        let board = instance::<Board>("board", board)?.get().core.clone();
        Self::change(slf, |game| game.paint(board))
    }

    #[doc = docstring!("Game.add_garbage")]
    fn add_garbage(slf: &Bound<'_, Self>, rows: &Any<'_>, hole: &Any<'_>) -> PyResult<()> {
        let (rows, hole) = (read_rows(rows)?, Self::read_hole(slf, hole)?);
        Self::change(slf, |game| game.add_garbage(rows, hole))
    }

    #[doc = docstring!("Game.add_solid_rows")]
    fn add_solid_rows(slf: &Bound<'_, Self>, rows: &Any<'_>) -> PyResult<()> {
        let rows = read_rows(rows)?;
        Self::change(slf, |game| game.add_solid_rows(rows))
    }

    #[doc = docstring!("Game.receive")]
    #[pyo3(signature = (rows, hole = None))]
    fn receive(slf: &Bound<'_, Self>, rows: &Any<'_>, hole: Option<&Any<'_>>) -> PyResult<()> {
        let rows = read_rows(rows)?;
        let hole = hole.map(|hole| Self::read_hole(slf, hole)).transpose()?;
        Self::change(slf, |game| game.receive(rows, hole))
    }

    #[doc = docstring!("Game.announce")]
    #[pyo3(signature = (rows, hole = None, seen = None))]
    fn announce(
        slf: &Bound<'_, Self>,
        rows: &Any<'_>,
        hole: Option<&Any<'_>>,
        seen: Option<&Any<'_>>,
    ) -> PyResult<u64> {
        let rows = read_rows(rows)?;
        let hole = hole.map(|hole| Self::read_hole(slf, hole)).transpose()?;
        let seen = seen.map(|seen| in_range("seen", seen, 0..=u64::MAX)).transpose()?;
        Self::change(slf, |game| game.announce(rows, hole, seen))
    }

    #[doc = docstring!("Game.confirm")]
    fn confirm(slf: &Bound<'_, Self>, ticket: &Any<'_>) -> PyResult<()> {
        let ticket = in_range("ticket", ticket, 1..=u64::MAX)?;
        Self::change(slf, |game| game.confirm(ticket))
    }

    /// The call that `Replay.inputs` lists before a key that is not on a tenth of its frame.
    fn _step_to(slf: &Bound<'_, Self>, subframe: &Any<'_>) -> PyResult<Vec<Event>> {
        let subframe = Subframe::new(number("subframe", subframe)?).or_raise()?;
        Self::events_of(slf, |game| game.step_to(subframe))
    }

    /// The call that `Replay.inputs` lists where a match chose what time does to the game.
    fn _set_clock(slf: &Bound<'_, Self>, mode: &str) -> PyResult<()> {
        Self::change(slf, |game| ClockMode::from_name(mode).map(|mode| game.set_clock(mode)))
    }

    /// The call that `Replay.inputs` lists for a move that no key press asked for.
    fn _drift(slf: &Bound<'_, Self>, action: &Any<'_>) -> PyResult<bool> {
        let action = Action::from_python("action", action)?;
        Self::change(slf, |game| Ok(game.drift(action)))
    }

    /// The call that `Replay.inputs` lists where the player gave up a match.
    fn _forfeit(slf: &Bound<'_, Self>) -> PyResult<()> {
        Self::change(slf, |game| {
            game.forfeit();
            Ok(())
        })
    }

    #[doc = docstring!("Game.copy")]
    #[pyo3(signature = (seed = None))]
    fn copy<'py>(slf: &Bound<'py, Self>, seed: Option<&Any<'_>>) -> PyResult<Bound<'py, Self>> {
        let Some(seed) = seed else { return Self::copied(slf) };
        let (py, game) = (slf.py(), Self::snapshot(slf)?);
        Bound::new(
            py,
            Self::wrap(game.core().reseeded(read_seed("seed", seed)?), game.0.rules.clone_ref(py)),
        )
    }

    fn __copy__(slf: &Bound<'_, Self>) -> PyResult<Self> {
        Self::snapshot(slf).map(Self::from)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(slf: &Bound<'_, Self>, _memo: &Any<'_>) -> PyResult<Self> {
        Self::snapshot(slf).map(Self::from)
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> Reduced<'py> {
        let game = Self::snapshot(slf)?;
        reduce(slf.py(), "Game", &game.core().to_bytes().or_raise()?, Some(game.0.rules.as_any()))
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let snapshot = Self::snapshot(slf)?;
        let game = snapshot.core();
        Ok(format!(
            "<Game {} seed={} lines={} score={}{}>",
            snapshot.0.rules.get().expression(slf.py())?,
            i128::from(game.seed()),
            game.bare_position().lines(),
            game.score(),
            if game.is_over() { " over" } else { "" }
        ))
    }

    #[doc = docstring!("Game.piece")]
    #[getter]
    fn piece(slf: &Bound<'_, Self>) -> PyResult<Option<Py<Piece>>> {
        let game = Self::snapshot(slf)?;
        let piece = game.0.rules.get().piece_or_none(slf.py(), game.core().piece())?;
        Ok(piece.map(|piece| piece.clone_ref(slf.py())))
    }

    #[doc = docstring!("Game.ghost")]
    #[getter]
    fn ghost(slf: &Bound<'_, Self>) -> PyResult<Option<Py<Piece>>> {
        let game = Self::snapshot(slf)?;
        let piece = game.0.rules.get().piece_or_none(slf.py(), game.core().ghost())?;
        Ok(piece.map(|piece| piece.clone_ref(slf.py())))
    }

    #[doc = docstring!("Game.queue")]
    #[getter]
    fn queue<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let game = Self::snapshot(slf)?;
        PyTuple::new(
            slf.py(),
            game.core().previews().iter().map(|&kind| game.0.rules.get().name(kind)),
        )
    }

    #[doc = docstring!("Game.attacks")]
    #[getter]
    fn attacks<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let game = Self::snapshot(slf)?;
        PyTuple::new(
            slf.py(),
            game.core().attacks().map(|waiting| (waiting.attack.rows, waiting.attack.hole)),
        )
    }

    #[doc = docstring!("Game.delays")]
    #[getter]
    fn delays<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(slf.py(), Self::snapshot(slf)?.core().attacks().map(|waiting| waiting.delay))
    }

    #[doc = docstring!("Game.replay")]
    #[getter]
    fn replay(slf: &Bound<'_, Self>) -> PyResult<Option<Replay>> {
        Ok(Self::read(slf, |game| game.core().replay())?.or_raise()?.map(Replay))
    }
}
