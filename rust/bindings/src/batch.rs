//! The native half of `minokit.batch.Games`, which checks the arrays' types and shapes first.

use minokit::batch::{self, Journal, Layout, Mark, Moves, Outcome, Reward, STATE, Schedule, Views};
use minokit::formats::stored::StoredUnderRules;
use minokit::{ErrorKind, IncomingAttack, Named, Seed, Time, check_room, counted};
use numpy::{Element, PyArray1, PyArrayMethods, PyReadonlyArray1, PyReadwriteArrayDyn};
use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::arguments::{Any, instance, read_seed};
use crate::arrays::{Array, features_named, indices_among, tabulate};
use crate::bot::{Settings, bot};
use crate::errors::{OrRaise, interruptibly, raise};
use crate::game::{Game, Snapshot};
use crate::piece::Piece;
use crate::position::Position;
use crate::positions::Positions;
use crate::reduce::{Reduced, reduce};
use crate::rules::Rules;

/// The arrays for `board`, `pieces`, `state` and the mask; those that are `None` are left out.
type Out<'py> = [Option<Array<'py, u8>>; 4];

#[pyclass(module = "minokit._native", name = "_Games")]
pub struct Games {
    pub journal: Journal,
    #[pyo3(get)]
    pub rules: Py<Rules>,
}

/// One seed from which those of all the games are derived, or each game's own or none.
enum Seeds {
    Derived(Seed),
    Each(Vec<Option<Seed>>),
}

impl Seeds {
    fn read(value: &Any<'_>, count: usize) -> PyResult<Self> {
        let Ok(list) = value.cast::<pyo3::types::PyList>() else {
            return read_seed("seed", value).map(Self::Derived);
        };
        if list.len() != count {
            let message = format!("seed must have {}, not {}", counted(count, "item"), list.len());
            return Err(PyValueError::new_err(message));
        }
        let each = list.iter().enumerate().map(|(index, item)| {
            (!item.is_none()).then(|| read_seed(&format!("seed[{index}]"), &item)).transpose()
        });
        each.collect::<PyResult<_>>().map(Self::Each)
    }

    fn get(&self, index: usize) -> Option<Seed> {
        match self {
            Self::Derived(seed) => Some(seed.of_game(index as u64)),
            Self::Each(seeds) => seeds[index],
        }
    }
}

/// The seeds of the first `count` games that one `seed` stands for.
#[pyfunction]
pub fn _seeds(seed: &Any<'_>, count: usize) -> PyResult<Vec<i128>> {
    let seed = read_seed("seed", seed)?;
    check_room(count, 100, "seeds").or_raise()?;
    Ok((0..count as u64).map(|index| seed.of_game(index).into()).collect())
}

/// A copy of `values`, each of which must be from 0 to `most`. Another thread could change the
/// caller's array after it has been checked.
fn unsigned(name: &str, values: &[i64], most: u32) -> PyResult<Vec<u32>> {
    // A number in range leaves the top bit clear both in itself and in its distance from `most`.
    let signs = |&value: &i64| value | i64::from(most).wrapping_sub(value);
    if values.iter().fold(0, |all, value| all | signs(value)) < 0
        && let Some((index, value)) = values.iter().enumerate().find(|(_, value)| signs(value) < 0)
    {
        let message = format!("{name}[{index}] must be from 0 to {most}, not {value}");
        return Err(PyValueError::new_err(message));
    }
    Ok(values.iter().map(|&value| value as u32).collect())
}

/// What the actions of a step stand for. They are keys if `ms` is given. Otherwise they are
/// placements: indices into a list of `listed` places, or else numbers in the space of placements.
fn moves(ms: Option<f64>, listed: Option<u32>) -> PyResult<Moves> {
    let placements = listed.map_or(Moves::Placements, Moves::Listed);
    ms.map_or(Ok(placements), |ms| Time::from_millis(ms).map(Moves::Keys)).or_raise()
}

/// Runs `work` on the arrays of `out`, without the interpreter lock.
fn with_views<T: Send>(
    py: Python<'_>,
    out: &Out<'_>,
    work: impl Send + FnOnce(Views<'_>) -> T,
) -> PyResult<T> {
    let shared =
        |_| PyValueError::new_err("out has arrays that overlap, or that another call is using");
    let mut borrows: [Option<PyReadwriteArrayDyn<'_, u8>>; 4] = Default::default();
    for (borrow, array) in borrows.iter_mut().zip(out) {
        *borrow = array.as_ref().map(|array| array.try_readwrite().map_err(shared)).transpose()?;
    }
    let [board, pieces, state, mask] = borrows
        .each_mut()
        .map(|borrow| borrow.as_mut().map_or(Ok(&mut [][..]), |array| array.as_slice_mut()));
    let views = Views { board: board?, pieces: pieces?, state: state?, mask: mask? };
    Ok(py.detach(|| work(views)))
}

fn signed(count: u64) -> i64 {
    count.try_into().unwrap_or(i64::MAX)
}

impl Games {
    fn core(&self) -> &batch::Games {
        self.journal.games()
    }

    fn get(&self, index: usize) -> PyResult<&minokit::Game> {
        self.core().get(index).ok_or_else(|| PyIndexError::new_err("there is no such game"))
    }

    /// Other games under the same rules.
    fn wrap(&self, py: Python<'_>, games: batch::Games) -> Self {
        Self { journal: Journal::new(games), rules: self.rules.clone_ref(py) }
    }

    fn checked(&self, actions: PyReadonlyArray1<'_, i64>, moves: Moves) -> PyResult<Vec<u32>> {
        unsigned("actions", actions.as_slice()?, self.core().last_action(moves))
    }

    fn over<'py>(&self, py: Python<'py>) -> Any<'py> {
        self.column(py, |outcome| outcome.over)
    }

    /// The fields of `minokit.batch.Step`.
    fn last_step<'py>(&self, py: Python<'py>) -> [Any<'py>; 6] {
        [
            self.column(py, |outcome| outcome.moved),
            self.column(py, |outcome| i64::from(outcome.lines)),
            self.column(py, |outcome| signed(outcome.score)),
            self.column(py, |outcome| signed(outcome.attack)),
            self.column(py, |outcome| signed(outcome.sent)),
            self.over(py),
        ]
    }

    fn column<'py, T: Element>(&self, py: Python<'py>, field: impl Fn(&Outcome) -> T) -> Any<'py> {
        PyArray1::from_vec(py, self.core().outcomes().iter().map(field).collect()).into_any()
    }
}

#[pymethods]
impl Games {
    #[new]
    fn new(py: Python<'_>, count: usize, rules: &Any<'_>, seed: &Any<'_>) -> PyResult<Self> {
        let (rules, seeds) = (Rules::from_python(py, Some(rules))?, Seeds::read(seed, count)?);
        if let Seeds::Each(each) = &seeds
            && let Some(index) = each.iter().position(Option::is_none)
        {
            return Err(PyTypeError::new_err(format!("seed[{index}] must be an int, not None")));
        }
        let seed = |index| seeds.get(index).expect("each game has one");
        let core = interruptibly(py, |cancel| {
            batch::Games::new(rules.get().core.clone(), count, seed, cancel)
        })?;
        Ok(Self { journal: Journal::new(core), rules })
    }

    #[staticmethod]
    fn of(py: Python<'_>, games: Vec<Any<'_>>) -> PyResult<Self> {
        let snapshot = |(index, game)| Game::snapshot(instance(&format!("games[{index}]"), game)?);
        let games = games.iter().enumerate().map(snapshot).collect::<PyResult<Vec<_>>>()?;
        let core =
            batch::Games::of(&games.iter().map(Snapshot::core).collect::<Vec<_>>()).or_raise()?;
        Ok(Self { journal: Journal::new(core), rules: games[0].rules_object().clone_ref(py) })
    }

    fn set_threads(&mut self, threads: usize) {
        self.journal.games_mut().threads = threads;
    }

    fn set_schedule(&mut self, garbage: f64, limit: u64, restarts: bool) {
        let schedule = &mut self.journal.games_mut().schedule;
        *schedule = Schedule { garbage, limit, restarts, ..*schedule };
    }

    /// Gives each game an opponent that the bot plays. A pickle of the batch leaves the opponents
    /// out.
    fn set_opponents(&mut self, opponents: &Self, settings: Settings) -> PyResult<()> {
        let bot = bot(&self.rules.get().core, &settings)?;
        self.journal.games_mut().set_opponents(opponents.core(), bot).or_raise()
    }

    fn opponents(&self, py: Python<'_>) -> PyResult<Self> {
        Ok(self.wrap(py, self.core().opponents().or_raise()?))
    }

    /// Marks this moment, for `rewind`. Every call that changes a game comes after one.
    fn mark(&mut self) -> Mark {
        self.journal.mark()
    }

    fn rewind(&mut self, py: Python<'_>, mark: Mark) -> PyResult<()> {
        py.detach(|| self.journal.rewind(mark)).or_raise()
    }

    fn __len__(&self) -> usize {
        self.core().outcomes().len()
    }

    fn game(&self, py: Python<'_>, index: usize) -> PyResult<Game> {
        Ok(Game::wrap(self.get(index)?.clone(), self.rules.clone_ref(py)))
    }

    fn set_game(&mut self, index: usize, game: &Bound<'_, Game>) -> PyResult<()> {
        self.get(index)?;
        self.journal.games_mut().set(index, Game::snapshot(game)?.core().clone()).or_raise()
    }

    /// Copies of the games at `indices`. A negative index counts from the end.
    fn take(&self, indices: PyReadonlyArray1<'_, i64>, seed: Option<&Any<'_>>) -> PyResult<Self> {
        let (py, core) = (indices.py(), self.core());
        let indices = indices_among(indices.as_slice()?, self.__len__(), "games")?;
        let seeds = seed.map(|seed| Seeds::read(seed, indices.len())).transpose()?;
        let taken = interruptibly(py, |cancel| {
            core.take(&indices, |place| seeds.as_ref()?.get(place), cancel)
        })?;
        Ok(self.wrap(py, taken))
    }

    fn action_of(&self, index: usize, piece: &Any<'_>) -> PyResult<usize> {
        let (game, layout) = (self.get(index)?, self.core().layout());
        let piece = Piece::on(game.field(), "piece", piece)?;
        layout.checked_action(game, piece).ok_or_else(|| {
            let message = format!("no action of game {index} plays {}", piece.detach(game.rules()));
            raise(ErrorKind::IllegalMove.because(message))
        })
    }

    fn piece_of(&self, py: Python<'_>, index: usize, action: usize) -> PyResult<Py<Piece>> {
        let piece = self.core().layout().placement(self.get(index)?, action);
        let refusal = || {
            raise(
                ErrorKind::IllegalMove
                    .because(format!("action {action} is no placement of game {index}")),
            )
        };
        Ok(self.rules.get().piece(py, piece.ok_or_else(refusal)?)?.clone_ref(py))
    }

    fn legal_actions<'py>(&self, py: Python<'py>) -> PyResult<[Bound<'py, PyArray1<i64>>; 2]> {
        let core = self.core();
        let (starts, actions) = interruptibly(py, |cancel| core.legal_actions(cancel))?;
        Ok([starts, actions].map(|list| PyArray1::from_vec(py, list)))
    }

    fn positions(&self, py: Python<'_>) -> PyResult<Positions> {
        let core = self.core();
        let core = interruptibly(py, |cancel| core.positions(cancel))?.into();
        Ok(Positions { core, rules: self.rules.clone_ref(py) })
    }

    /// The rows of the waiting attacks of each game, one game after another.
    fn attacks<'py>(&self, py: Python<'py>) -> Any<'py> {
        let games = (0..self.__len__()).filter_map(|index| self.core().get(index));
        PyArray1::from_iter(py, games.flat_map(Layout::attacks)).into_any()
    }

    fn first_ended(&self) -> Option<usize> {
        self.core().first_ended()
    }

    /// Starts the `chosen` games again. If `positions` is given, it has a starting position for
    /// each game.
    #[pyo3(signature = (seed, chosen, positions = None))]
    fn restart(
        &mut self,
        py: Python<'_>,
        seed: Option<&Any<'_>>,
        chosen: Option<PyReadonlyArray1<'_, u8>>,
        positions: Option<Vec<Option<Bound<'_, Position>>>>,
    ) -> PyResult<()> {
        let count = self.__len__();
        let seeds = seed.map(|seed| Seeds::read(seed, count)).transpose()?;
        let chosen = chosen.map(|chosen| chosen.to_vec()).transpose()?;
        let is_chosen =
            |&index: &usize| chosen.as_ref().is_none_or(|chosen| chosen.get(index) > Some(&0));
        let restart = |index: usize| {
            let position =
                positions.as_ref().and_then(|all| Some(&all.get(index)?.as_ref()?.get().core));
            position.map_or(Ok(()), |position| {
                self.core().check_rules(&format!("the position of game {index}"), position.rules())
            })?;
            Ok((
                index,
                seeds.as_ref().and_then(|seeds| seeds.get(index)),
                position.cloned().map(Box::new),
            ))
        };
        let restarts =
            (0..count).filter(is_chosen).map(restart).collect::<minokit::Result<_>>().or_raise()?;
        py.detach(|| self.journal.restart(restarts)).or_raise()
    }

    fn receive(&mut self, rows: PyReadonlyArray1<'_, i64>) -> PyResult<()> {
        self.journal
            .receive(unsigned("rows", rows.as_slice()?, IncomingAttack::MAX_ROWS)?)
            .or_raise()
    }

    /// With no `ms`, the actions are placements. It returns the fields of `minokit.batch.Step` in the
    /// same call, so that no other thread's step comes between.
    fn step<'py>(
        &mut self,
        actions: PyReadonlyArray1<'py, i64>,
        ms: Option<f64>,
    ) -> PyResult<[Any<'py>; 6]> {
        let (py, moves) = (actions.py(), moves(ms, None)?);
        let checked = self.checked(actions, moves)?;
        py.detach(|| self.journal.step(moves, checked, Views::default())).or_raise()?;
        Ok(self.last_step(py))
    }

    /// A turn of each match against the games of `other`. It returns what `step` does, for each player.
    fn play_against<'py>(
        &mut self,
        mut other: PyRefMut<'_, Self>,
        actions: [PyReadonlyArray1<'py, i64>; 2],
    ) -> PyResult<[[Any<'py>; 6]; 2]> {
        let py = actions[0].py();
        let [own, theirs] = actions.map(|actions| self.checked(actions, Moves::Placements));
        let (own, theirs) = (own?, theirs?);
        let players = [&mut self.journal, &mut other.journal].map(Journal::games_until_next_mark);
        py.detach(|| batch::play_matches(players, [&own, &theirs])).or_raise()?;
        Ok([self.last_step(py), other.last_step(py)])
    }

    /// Whether each match against the games of `other` is over, and its winner or −1.
    fn results_against<'py>(&self, py: Python<'py>, other: &Self) -> PyResult<[Any<'py>; 2]> {
        let results = batch::results([self.core(), other.core()]).or_raise()?;
        let winners = results.iter().map(|(_, winner)| winner.map_or(-1, |player| player as i64));
        let over = PyArray1::from_iter(py, results.iter().map(|&(is_over, _)| is_over));
        Ok([over.into_any(), PyArray1::from_iter(py, winners).into_any()])
    }

    fn forfeit(&mut self, index: usize) -> PyResult<()> {
        self.get(index)?;
        self.journal.games_mut().forfeit(index);
        Ok(())
    }

    /// An environment's step, which observes into `out` and returns the rewards, terminated,
    /// truncated and `info`.
    fn step_observing<'py>(
        &mut self,
        actions: PyReadonlyArray1<'py, i64>,
        ms: Option<f64>,
        reward: &str,
        listed: Option<u32>,
        out: Out<'_>,
    ) -> PyResult<[Any<'py>; 6]> {
        let (py, moves, reward) =
            (actions.py(), moves(ms, listed)?, Reward::from_name(reward).or_raise()?);
        let checked = self.checked(actions, moves)?;
        with_views(py, &out, |views| self.journal.step(moves, checked, views))?.or_raise()?;
        let [lines, score, moved] = self.info(py);
        let (rewards, truncated) = (
            self.column(py, |outcome| outcome.earns(reward)),
            self.column(py, |outcome| outcome.truncated),
        );
        Ok([rewards, self.over(py), truncated, lines, score, moved])
    }

    fn observe(&mut self, py: Python<'_>, out: Out<'_>) -> PyResult<()> {
        with_views(py, &out, |views| self.journal.observe(views))
    }

    /// The lines, the score and `moved` of an environment's info.
    fn info<'py>(&self, py: Python<'py>) -> [Any<'py>; 3] {
        [
            self.column(py, |outcome| signed(outcome.totals[0])),
            self.column(py, |outcome| signed(outcome.totals[1])),
            self.column(py, |outcome| outcome.moved),
        ]
    }

    /// What a lone environment's `step` returns, in one call. With no `action`, it only observes.
    #[pyo3(signature = (action, ms, reward, listed = None))]
    fn step_one<'py>(
        &mut self,
        py: Python<'py>,
        action: Option<u32>,
        ms: Option<f64>,
        reward: &str,
        listed: Option<u32>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (layout, moves) = (*self.core().layout(), moves(ms, listed)?);
        let reward = Reward::from_name(reward).or_raise()?;
        let masked = if let Moves::Placements = moves { layout.action_count() } else { 0 };
        let (mut board, mut mask) = (vec![0; layout.rows * layout.width], vec![0; masked]);
        let (mut pieces, mut state) = (vec![0; layout.pieces], [0; STATE.len()]);
        let views =
            Views { board: &mut board, pieces: &mut pieces, state: &mut state, mask: &mut mask };
        match action {
            Some(action) => self.journal.step(moves, vec![action], views).or_raise()?,
            None => self.journal.observe(views),
        }
        let (observation, info, outcome) =
            (PyDict::new(py), PyDict::new(py), self.core().outcomes()[0]);
        let rows = numpy::ndarray::ArrayView2::from_shape((layout.rows, layout.width), &board)
            .expect("it has that size");
        observation.set_item(intern!(py, "board"), numpy::PyArray2::from_array(py, &rows))?;
        observation.set_item(intern!(py, "pieces"), PyArray1::from_slice(py, &pieces))?;
        observation.set_item(intern!(py, "state"), PyArray1::from_slice(py, &state))?;
        info.set_item(intern!(py, "lines"), signed(outcome.totals[0]))?;
        info.set_item(intern!(py, "score"), signed(outcome.totals[1]))?;
        info.set_item(intern!(py, "moved"), outcome.moved)?;
        if masked > 0 {
            info.set_item(
                intern!(py, "action_mask"),
                PyArray1::from_vec(py, mask.into_iter().map(|byte| byte as i8).collect()),
            )?;
        }
        (observation, outcome.earns(reward), outcome.over, outcome.truncated, info)
            .into_pyobject(py)
    }

    fn afterstates<'py>(
        &self,
        py: Python<'py>,
        rows: usize,
        names: Vec<String>,
    ) -> PyResult<[Any<'py>; 7]> {
        let (core, wanted) = (self.core(), features_named(&names)?);
        let found = interruptibly(py, |cancel| core.afterstates(cancel))?;
        tabulate(py, &found, rows, &wanted, core.layout().width)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce(py, "Games", &self.core().to_bytes().or_raise()?, Some(self.rules.as_any()))
    }
}
