//! `Match`.

use std::sync::{Mutex, PoisonError};

use minokit::{Action, Pace};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use super::Game;
use super::methods::seed_or_random;
use crate::arguments::{
    Any, duration, in_range, instance, limited_items, number, pair, read_seed, text,
};
use crate::enums::Enum;
use crate::errors::{OrRaise, raise};
use crate::event::{Event, Lock};
use crate::piece::Piece;
use crate::position::Position;
use crate::reduce::{Reduced, reduce};
use crate::rules::Rules;

#[doc = docstring!("Match")]
#[pyclass(module = "minokit", frozen)]
pub struct Match {
    core: Mutex<minokit::Match>,
    /// The rules of each player's game.
    rules: [Py<Rules>; 2],
}

type KeyCall = fn(&mut minokit::Game, Action) -> minokit::Result<Vec<minokit::Event>>;

impl Match {
    pub fn wrap(core: minokit::Match, rules: [Py<Rules>; 2]) -> Self {
        Self { core: Mutex::new(core), rules }
    }

    /// Does `work` once no other thread is using the match. It must run no Python code and make no
    /// Python object, since either can give another thread its turn.
    fn in_turn<T>(&self, work: impl FnOnce(&mut minokit::Match) -> T) -> T {
        work(&mut self.core.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Another match under the same rules.
    fn alike(&self, py: Python<'_>, core: minokit::Match) -> Self {
        Self::wrap(core, self.rules.each_ref().map(|rules| rules.clone_ref(py)))
    }

    fn events(&self, player: usize, events: Vec<minokit::Event>) -> Vec<Event> {
        events.into_iter().map(|event| Event::new(&self.rules[player].get().core, event)).collect()
    }

    fn key(&self, player: &Any<'_>, action: &Any<'_>, call: KeyCall) -> PyResult<Vec<Event>> {
        let (player, action) = (read_player(player)?, Action::from_python("action", action)?);
        let events = self.in_turn(|core| core.key(player, |game| call(game, action)));
        Ok(self.events(player, events.or_raise()?))
    }
}

fn read_player(player: &Any<'_>) -> PyResult<usize> {
    in_range("player", player, 0..=1)
}

/// The argument `pps`: one pace for both players, or one for each.
fn read_paces(pps: Option<&Any<'_>>) -> PyResult<Option<[Pace; 2]>> {
    let pace = |value: &Any<'_>| {
        let Ok(word) = value.cast::<PyString>() else {
            return Pace::per_second(number("pps", value)?).map_err(|e| e.at("pps")).or_raise();
        };
        Pace::named(word.to_str()?).map_err(|error| raise(error.at("pps")))
    };
    let Some(pps) = pps else { return Ok(None) };
    if pps.is_instance_of::<PyString>() || pps.try_iter().is_err() {
        return Ok(Some([pace(pps)?; 2]));
    }
    let [first, second] = pair("pps", "one pace, or a pair of them", pps)?;
    Ok(Some([pace(&first)?, pace(&second)?]))
}

getters! { Match, |duel, py|
    due: PyTuple::new(py, duel.in_turn(|core| core.due().collect::<Vec<_>>()))?,
    games: {
        let [first, second] = duel.in_turn(|core| core.games().clone());
        (Game::wrap(first, duel.rules[0].clone_ref(py)), Game::wrap(second, duel.rules[1].clone_ref(py)))
    },
    time: duel.in_turn(|core| core.time().millis()),
    over: duel.in_turn(|core| core.is_over()),
    winner: duel.in_turn(|core| core.winner()),
}

#[pymethods]
impl Match {
    #[new]
    #[pyo3(
        signature = (rules = None, *, seed = None, pps = None, record = false),
        text_signature = "(rules='guideline', *, seed=None, pps=None, record=False)"
    )]
    fn new(
        py: Python<'_>,
        rules: Option<&Any<'_>>,
        seed: Option<&Any<'_>>,
        pps: Option<&Any<'_>>,
        record: bool,
    ) -> PyResult<Self> {
        let (rules, seed) = (Rules::from_python(py, rules)?, seed_or_random(seed)?);
        let core = minokit::Match::new(&rules.get().core, seed, read_paces(pps)?, record);
        Ok(Self::wrap(core, [rules.clone_ref(py), rules]))
    }

    #[doc = docstring!("Match.from_games")]
    #[staticmethod]
    #[pyo3(signature = (first, second, *, pps = None))]
    fn from_games(first: &Any<'_>, second: &Any<'_>, pps: Option<&Any<'_>>) -> PyResult<Self> {
        let games = [instance("first", first)?, instance("second", second)?];
        let games = [Game::snapshot(games[0])?, Game::snapshot(games[1])?];
        let cores = games.each_ref().map(|game| game.core().clone());
        let core = minokit::Match::from_games(cores, read_paces(pps)?).or_raise()?;
        Ok(Self::wrap(core, games.map(|game| game.rules_object().clone_ref(first.py()))))
    }

    #[doc = docstring!("Match.place")]
    fn place(&self, pieces: &Any<'_>) -> PyResult<Vec<Lock>> {
        let given = limited_items("pieces", "a list with a Piece for each who is due", pieces, 2)?;
        let detached = |piece| Ok(instance::<Piece>("each of pieces", piece)?.get().core);
        let detached = given.iter().map(detached).collect::<PyResult<Vec<_>>>()?;
        let locks = self.in_turn(|core| {
            core.check_count(detached.len())?;
            let rules: Vec<_> = core.due().map(|player| &self.rules[player].get().core).collect();
            let pieces = detached.iter().zip(&rules).map(|(piece, rules)| piece.attach(rules));
            let locks = core.place(&pieces.collect::<minokit::Result<Vec<_>>>()?)?;
            Ok(locks.into_iter().zip(rules).map(|(lock, rules)| Lock::new(rules, lock)).collect())
        });
        locks.or_raise()
    }

    #[doc = docstring!("Match.press")]
    fn press(&self, player: &Any<'_>, action: &Any<'_>) -> PyResult<Vec<Event>> {
        self.key(player, action, minokit::Game::press)
    }

    #[doc = docstring!("Match.charge")]
    fn charge(&self, player: &Any<'_>, action: &Any<'_>) -> PyResult<Vec<Event>> {
        self.key(player, action, minokit::Game::charge)
    }

    #[doc = docstring!("Match.release")]
    fn release(&self, player: &Any<'_>, action: &Any<'_>) -> PyResult<Vec<Event>> {
        self.key(player, action, minokit::Game::release)
    }

    #[doc = docstring!("Match.advance")]
    fn advance(&self, ms: &Any<'_>) -> PyResult<(Vec<Event>, Vec<Event>)> {
        let time = duration(ms)?;
        let [first, second] = self.in_turn(|core| core.advance(time)).or_raise()?;
        Ok((self.events(0, first), self.events(1, second)))
    }

    #[doc = docstring!("Match.forfeit")]
    #[pyo3(signature = (*players))]
    fn forfeit(&self, players: Vec<Any<'_>>) -> PyResult<()> {
        let players = players.iter().map(read_player).collect::<PyResult<Vec<_>>>()?;
        self.in_turn(|core| core.forfeit(&players)).or_raise()
    }

    #[doc = docstring!("Match.position")]
    fn position(&self, player: &Any<'_>) -> PyResult<Option<Position>> {
        let (py, player) = (player.py(), read_player(player)?);
        Ok(self.in_turn(|core| Position::of_game(py, &core.games()[player], &self.rules[player])))
    }

    #[doc = docstring!("Match.copy")]
    #[pyo3(signature = (seed = None))]
    fn copy(&self, py: Python<'_>, seed: Option<&Any<'_>>) -> PyResult<Self> {
        let seed = seed.map(|seed| read_seed("seed", seed)).transpose()?;
        let core = self.in_turn(|core| seed.map_or_else(|| core.clone(), |s| core.reseeded(s)));
        Ok(self.alike(py, core))
    }

    fn __copy__(&self, py: Python<'_>) -> PyResult<Self> {
        self.copy(py, None)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Any<'_>) -> PyResult<Self> {
        self.copy(_memo.py(), None)
    }

    /// The text of a match file.
    fn _to_json(&self, names: &Any<'_>) -> PyResult<String> {
        let [first, second] = pair("names", "a pair of strings", names)?;
        let names = [text("each of names", &first)?, text("each of names", &second)?];
        self.in_turn(|core| core.to_json(names)).or_raise()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let payload = self.in_turn(|core| core.to_bytes()).or_raise()?;
        reduce(py, "Match", &payload, Some(PyTuple::new(py, &self.rules)?.as_any().as_unbound()))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let state = self.in_turn(|core| {
            let [first, second] = core.games().each_ref().map(|game| game.bare_position().pieces());
            let end = match core.winner() {
                Some(player) => format!(" winner={player}"),
                None => if core.is_over() { " drawn" } else { "" }.into(),
            };
            format!("pieces=({first}, {second}) time={}{end}", core.time().millis())
        });
        Ok(format!("<Match {} {state}>", self.rules[0].get().expression(py)?))
    }
}
