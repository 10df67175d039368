//! `Position`.

mod arguments;

use std::fmt::Write;
use std::hash::{Hash, Hasher};

use minokit::formats::stored::StoredUnderRules;
use minokit::{KindId, PositionParts, Time, WaitingAttack};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};

use crate::arguments::{
    Any, duration, flag, in_range, instance, number, queue as read_queue, text,
};
use crate::board::{Board, with_unknown_rows};
use crate::errors::OrRaise;
use crate::event::Lock;
use crate::objects::{self, Spares};
use crate::piece::Piece;
use crate::reduce::{Reduced, reduce};
use crate::rules::Rules;
use crate::twins;

/// The keyword arguments that the board does not hold. Each reads back under its name, but `incoming` in
/// full only as `attacks` and `delays`.
const KEYWORDS: [&str; 14] = [
    "held",
    "can_hold",
    "combo",
    "back_to_back",
    "incoming",
    "bag",
    "piece",
    "pieces",
    "sent",
    "lines",
    "level",
    "combo_surplus",
    "time",
    "over",
];

#[doc = docstring!("Position")]
#[pyclass(module = "minokit", frozen, eq, hash)]
pub struct Position {
    pub core: minokit::Position,
    pub last_lock: Option<minokit::Lock>,
    #[doc = docstring!("Position.rules")]
    #[pyo3(get)]
    pub rules: Py<Rules>,
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.core == other.core
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.core.hash(state);
    }
}

impl Position {
    /// The position of `game`, whose `rules` those are, if it has one.
    pub fn of_game(py: Python<'_>, game: &minokit::Game, rules: &Py<Rules>) -> Option<Self> {
        Some(Self {
            core: game.position()?,
            last_lock: game.last_lock(),
            rules: rules.clone_ref(py),
        })
    }

    /// A tuple with some `part` of each attack that waits.
    fn attacks_as<'py, T: IntoPyObject<'py>>(
        &self,
        py: Python<'py>,
        part: impl Fn(WaitingAttack) -> T,
    ) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.core.upcoming().attacks().map(part).collect::<Vec<_>>())
    }

    #[inline(always)]
    fn after(&self, py: Python<'_>, (core, lock): (minokit::Position, minokit::Lock)) -> Self {
        Self { core, last_lock: Some(lock), rules: self.rules.clone_ref(py) }
    }

    /// An object from `spares` for the position and the last lock that `write` makes, under the same rules.
    #[inline(always)]
    fn child<'py, const N: usize>(
        &self,
        py: Python<'py>,
        spares: &Spares<Self, N>,
        write: impl FnOnce(&mut Self) -> minokit::Result<()>,
    ) -> PyResult<Bound<'py, Self>> {
        let blank =
            || Self { core: self.core.clone(), last_lock: None, rules: self.rules.clone_ref(py) };
        spares.fill(
            py,
            blank,
            #[inline(always)]
            |child| {
                write(child).or_raise()?;
                if !child.rules.is(&self.rules) {
                    child.rules = self.rules.clone_ref(py);
                }
                Ok(())
            },
        )
    }

    /// Does `work` on this position, or on a copy if its rules are [another thread's](twins).
    #[inline(always)]
    fn at_home<T>(&self, py: Python<'_>, work: impl FnOnce(&Self) -> PyResult<T>) -> PyResult<T> {
        let moved = twins::for_this_thread(py, self.rules.get())?.map(|rules| Self {
            core: self.core.moved_to(rules.get().core.clone()),
            last_lock: self.last_lock,
            rules,
        });
        work(moved.as_ref().unwrap_or(self))
    }

    /// The argument `piece` under these rules. Playing it checks that it fits.
    #[inline(always)]
    fn attached(&self, piece: &Any<'_>) -> PyResult<minokit::Piece> {
        let detached = &instance::<Piece>("piece", piece)?.get().core;
        detached.attach(self.core.rules()).or_raise()
    }

    #[inline(never)]
    fn play_in<'py>(&self, piece: &Any<'py>, ms: &Any<'_>) -> PyResult<Bound<'py, Self>> {
        let (py, time) = (piece.py(), duration(ms)?);
        self.at_home(py, |this| {
            Bound::new(
                py,
                this.after(py, this.core.play_in(this.attached(piece)?, time).or_raise()?),
            )
        })
    }

    fn names<'py>(&self, py: Python<'py>, kinds: &[KindId]) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, kinds.iter().map(|&kind| self.rules.get().name(kind)))
    }

    /// The keyword arguments that would make this position again.
    fn keywords<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        let keywords = PyDict::new(slf.py());
        for name in KEYWORDS {
            keywords
                .set_item(name, slf.getattr(if name == "incoming" { "attacks" } else { name })?)?;
        }
        if slf.get().core.upcoming().attacks().any(|waiting| waiting.delay > 0.0) {
            let whole = |WaitingAttack { attack, delay }| (attack.rows, attack.hole, delay);
            keywords.set_item("incoming", slf.get().attacks_as(slf.py(), whole)?)?;
        }
        Ok(keywords)
    }
}

getters! { Position, |position, py|
    board: Board { core: position.core.board(), rules: position.rules.clone_ref(py) },
    heights: PyTuple::new(py, position.core.bare().grid().heights())?,
    holes: position.core.bare().grid().holes(),
    unknown_rows: position.core.bare().grid().unknown_rows(),
    queue: position.names(py, &position.core.queue().collect::<Vec<_>>())?,
    bag: position.core.bag().map(|bag| position.names(py, bag)).transpose()?,
    piece: position.rules.get().piece_or_none(py, position.core.moved_piece())?,
    held: position.core.bare().held().map(|kind| position.rules.get().name(kind)),
    can_hold: position.core.is_hold_ready(),
    attacks: position.attacks_as(py, |waiting| (waiting.attack.rows, waiting.attack.hole))?,
    delays: position.attacks_as(py, |waiting| waiting.delay)?,
    combo: position.core.bare().combo(),
    back_to_back: position.core.bare().back_to_back(),
    incoming: position.core.bare().incoming(),
    pieces: position.core.bare().pieces(),
    sent: position.core.bare().sent(),
    lines: position.core.bare().lines(),
    level: position.core.bare().level(),
    surge: position.core.surge(),
    combo_surplus: position.core.combo_surplus(),
    time: position.core.time().millis(),
    over: position.core.bare().is_over(),
    last_lock: position.last_lock.map(|lock| Lock::new(position.core.rules(), lock)),
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(
        signature = (
            board, queue, *, held = None, can_hold = None, combo = None, back_to_back = None,
            incoming = None, bag = None, piece = None, pieces = None, sent = None, lines = None,
            level = None, combo_surplus = None, time = None, unknown_rows = None, over = None
        ),
        text_signature = "(board, queue, *, held=None, can_hold=True, combo=0, back_to_back=0, \
            incoming=0, bag=None, piece=None, pieces=None, sent=0, lines=0, level=None, \
            combo_surplus=0, time=0, unknown_rows=None, over=False)"
    )]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
    fn new(
        board: &Any<'_>,
        queue: &Any<'_>,
        held: Option<&Any<'_>>,
        can_hold: Option<&Any<'_>>,
        combo: Option<&Any<'_>>,
        back_to_back: Option<&Any<'_>>,
        incoming: Option<&Any<'_>>,
        bag: Option<&Any<'_>>,
        piece: Option<&Any<'_>>,
        pieces: Option<&Any<'_>>,
        sent: Option<&Any<'_>>,
        lines: Option<&Any<'_>>,
        level: Option<&Any<'_>>,
        combo_surplus: Option<&Any<'_>>,
        time: Option<&Any<'_>>,
        unknown_rows: Option<&Any<'_>>,
        over: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        let (py, Board { core: board, rules: object }) =
            (board.py(), instance::<Board>("board", board)?.get());
        let rules = &**board.rules();
        let count = |name, value: Option<&Any<'_>>| {
            value.map(|value| in_range(name, value, 0..=u32::MAX)).transpose()
        };
        let total = |name, value: Option<&Any<'_>>| {
            value.map(|value| in_range(name, value, 0..=u64::MAX)).transpose()
        };
        let millis = time.map_or(Ok(0.0), |time| number("time", time))?;
        let parts = PositionParts {
            board: with_unknown_rows(board.clone(), unknown_rows)?,
            queue: read_queue(queue, rules)?,
            held: held
                .map(|held| arguments::kind(rules, "held", text("held", held)?))
                .transpose()?,
            can_hold: can_hold.map_or(Ok(true), |value| flag("can_hold", value))?,
            combo: count("combo", combo)?.unwrap_or(0),
            back_to_back: count("back_to_back", back_to_back)?.unwrap_or(0),
            incoming: incoming.map_or(Ok(Vec::new()), |value| arguments::incoming(rules, value))?,
            bag: bag.map(|value| arguments::bag(rules, value)).transpose()?,
            piece: piece.map(|piece| Piece::on(board.field(), "piece", piece)).transpose()?,
            pieces: total("pieces", pieces)?,
            sent: total("sent", sent)?.unwrap_or(0),
            lines: total("lines", lines)?.unwrap_or(0),
            level: count("level", level)?,
            combo_surplus: count("combo_surplus", combo_surplus)?.unwrap_or(0),
            time: Time::from_millis(millis).or_raise()?,
            is_over: over.map_or(Ok(false), |value| flag("over", value))?,
        };
        let core = minokit::Position::from_parts(parts).or_raise()?;
        Ok(Self { core, last_lock: None, rules: object.clone_ref(py) })
    }

    #[doc = docstring!("Position.replace")]
    #[pyo3(signature = (**changes))]
    fn replace<'py>(
        slf: &Bound<'py, Self>,
        changes: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Any<'py>> {
        let arguments = Self::keywords(slf)?;
        for name in ["board", "queue"] {
            arguments.set_item(name, slf.getattr(name)?)?;
        }
        changes.map_or(Ok(()), |changes| arguments.update(changes.as_mapping()))?;
        slf.get_type().call((), Some(&arguments))
    }

    #[doc = docstring!("Position.placements")]
    fn placements<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.at_home(py, |this| this.rules.get().list(py, this.core.placements().into_iter()))
    }

    #[doc = docstring!("Position.play")]
    #[pyo3(signature = (piece, *, ms = None))]
    fn play<'py>(&self, piece: &Any<'py>, ms: Option<&Any<'_>>) -> PyResult<Bound<'py, Self>> {
        let py = piece.py();
        if let Some(ms) = ms {
            return self.play_in(piece, ms);
        }
        self.at_home(
            py,
            #[inline(always)]
            |this| {
                static SPARES: Spares<Position, 4> = Spares::new();
                let piece = this.attached(piece)?;
                this.child(
                    py,
                    &SPARES,
                    #[inline(always)]
                    |Self { core, last_lock, .. }| {
                        this.core.play_into(piece, core).map(|lock| *last_lock = Some(lock))
                    },
                )
            },
        )
    }

    #[doc = docstring!("Position.play_unchecked")]
    fn play_unchecked(&self, piece: &Any<'_>) -> PyResult<Self> {
        Ok(self.after(piece.py(), self.core.play_unchecked(self.attached(piece)?).or_raise()?))
    }

    #[doc = docstring!("Position.children")]
    #[pyo3(signature = (*, ms = None))]
    fn children<'py>(&self, py: Python<'py>, ms: Option<&Any<'_>>) -> PyResult<Bound<'py, PyList>> {
        self.at_home(py, |this| {
            static SPARES: Spares<Position, 256> = Spares::new();
            let children = this.core.children(ms.map(duration).transpose()?).or_raise()?;
            objects::list(
                py,
                0..children.count(),
                #[inline(always)]
                |index| {
                    this.child(
                        py,
                        &SPARES,
                        #[inline(always)]
                        |child| {
                            child.last_lock = Some(children.write(index, &mut child.core));
                            Ok(())
                        },
                    )
                },
            )
        })
    }

    /// The points that four rows at once would earn, with no combo or chain.
    fn _quad_points(&self) -> u64 {
        self.core.points_for(4)
    }

    #[doc = docstring!("Position.mirror")]
    fn mirror(&self, py: Python<'_>) -> PyResult<Self> {
        Ok(Self {
            core: self.core.mirror().or_raise()?,
            last_lock: None,
            rules: self.rules.clone_ref(py),
        })
    }

    fn __str__(&self) -> String {
        self.core.board().to_string()
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let (py, core) = (slf.py(), &slf.get().core);
        let queue: String =
            core.queue().map(|kind| core.rules().definition(kind).kind.to_string()).collect();
        let board = slf.getattr("board")?;
        let defaults = Self::keywords(&slf.get_type().call1((&board, ""))?.cast_into()?)?;
        let mut call = format!("Position({}, '{queue}'", board.repr()?);
        for (name, value) in Self::keywords(slf)? {
            // The default of `level` goes by `lines`, so beside those it is always given.
            let is_needed = name.eq("level")? && core.bare().lines() > 0;
            if is_needed || defaults.as_any().get_item(&name)?.ne(&value)? {
                let shown = match value.cast::<Piece>() {
                    Ok(piece) => piece.get().expression(&slf.get().rules.get().expression(py)?),
                    Err(_) => value.repr()?.to_string().replace(", inf)", ", float('inf'))"),
                };
                write!(call, ", {name}={shown}").expect("a string takes any text");
            }
        }
        Ok(call + ")")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        let payload = (self.core.clone(), self.last_lock).to_bytes().or_raise()?;
        reduce(py, "Position", &payload, Some(self.rules.as_any()))
    }
}

copies_as_itself!(Position);
