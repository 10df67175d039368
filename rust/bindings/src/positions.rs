//! The native half of `minokit.batch.Positions`, which checks the arrays' types and shapes first.

use std::sync::Arc;

use minokit::batch::{Layout, STATE, Views};
use minokit::formats::stored::StoredUnderRules;
use minokit::{Cancel, Count, Named, check_room};
use numpy::{Element, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arguments::{Any, duration};
use crate::arrays::{Array, features_named, indices_among, made_by};
use crate::bot::{Settings, with_bot};
use crate::errors::{OrRaise, interruptibly, wrong_type};
use crate::piece::Piece;
use crate::position::Position;
use crate::reduce::{Reduced, reduce};
use crate::rules::Rules;

#[pyclass(module = "minokit._native", name = "_Positions", frozen)]
pub struct Positions {
    pub core: Arc<minokit::Positions>,
    #[pyo3(get)]
    pub rules: Py<Rules>,
}

impl Positions {
    /// The positions that `make` gives, under the same rules.
    fn made(
        &self,
        py: Python<'_>,
        make: impl Send + FnOnce(&mut Cancel<'_>) -> minokit::Result<minokit::Positions>,
    ) -> PyResult<Self> {
        Ok(Self { core: interruptibly(py, make)?.into(), rules: self.rules.clone_ref(py) })
    }

    /// An array with an item of this `shape` for each position, which `write` fills.
    fn array<'py, T: Element>(
        &self,
        py: Python<'py>,
        shape: &[usize],
        write: impl Send + FnOnce(&mut [T], &mut Cancel<'_>) -> minokit::Result<()>,
    ) -> PyResult<Array<'py, T>> {
        let array = made_by(py, "empty", &[&[self.core.len()], shape].concat())?;
        let mut borrow = array.readwrite();
        let items = borrow.as_slice_mut()?;
        interruptibly(py, |cancel| write(items, cancel))?;
        Ok(array.clone())
    }
}

#[pymethods]
impl Positions {
    /// Each of `items` is a `Position` or a `_Positions`.
    #[new]
    fn new(py: Python<'_>, items: Vec<Any<'_>>, threads: usize) -> PyResult<Self> {
        let mut all: Option<(minokit::Positions, Py<Rules>)> = None;
        for (index, item) in items.iter().enumerate() {
            let name = || format!("positions[{index}]");
            let start = |rules: &Py<Rules>| {
                (minokit::Positions::new(rules.get().core.clone()), rules.clone_ref(py))
            };
            let added = if let Ok(Position { core, last_lock, rules }) = item.cast().map(Bound::get)
            {
                all.get_or_insert_with(|| start(rules)).0.push(core.clone(), *last_lock)
            } else if let Ok(Self { core, rules }) = item.cast().map(Bound::get) {
                all.get_or_insert_with(|| start(rules)).0.extend(core)
            } else {
                return Err(wrong_type(&name(), "a Position or a Positions", item));
            };
            added.map_err(|error| error.at(name())).or_raise()?;
            py.check_signals()?;
        }
        let refusal =
            || PyValueError::new_err("positions must have at least one item, to give the rules");
        let (mut core, rules) = all.ok_or_else(refusal)?;
        core.threads = threads;
        Ok(Self { core: core.into(), rules })
    }

    fn __len__(&self) -> usize {
        self.core.len()
    }

    fn position(&self, py: Python<'_>, index: i64) -> PyResult<Position> {
        let (core, last_lock) =
            self.core.get(indices_among(&[index], self.core.len(), "positions")?[0]);
        Ok(Position { core, last_lock, rules: self.rules.clone_ref(py) })
    }

    fn take(&self, indices: PyReadonlyArray1<'_, i64>) -> PyResult<Self> {
        let chosen = indices_among(indices.as_slice()?, self.core.len(), "positions")?;
        self.made(indices.py(), |cancel| self.core.take(&chosen, cancel))
    }

    fn children(&self, py: Python<'_>, ms: Option<&Any<'_>>) -> PyResult<Self> {
        let time = ms.map(duration).transpose()?;
        self.made(py, |cancel| self.core.children(time, cancel))
    }

    fn mirror(&self, py: Python<'_>) -> PyResult<Self> {
        self.made(py, |cancel| self.core.mirror(cancel))
    }

    fn counts<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Array<'py, i64>> {
        let count = Count::from_name(name).or_raise()?;
        self.array(py, &[], |out, cancel| self.core.write_counts(count, out, cancel))
    }

    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i64>> {
        self.array(py, &[], |out, cancel| self.core.write_actions(out, cancel))
    }

    fn hashes<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u64>> {
        self.array(py, &[], |out, cancel| self.core.write_hashes(out, cancel))
    }

    fn heights<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u8>> {
        let width = Layout::of(self.core.rules()).width;
        self.array(py, &[width], |out, cancel| self.core.write_heights(out, cancel))
    }

    fn features<'py>(&self, py: Python<'py>, names: Vec<String>) -> PyResult<Array<'py, f32>> {
        let wanted = features_named(&names)?;
        self.array(py, &[wanted.len()], |out, cancel| {
            self.core.write_features(&wanted, out, cancel)
        })
    }

    fn unique<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        Ok(PyArray1::from_vec(py, interruptibly(py, |cancel| self.core.unique(cancel))?))
    }

    /// The arrays `board`, `pieces` and `state`.
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<[Array<'py, u8>; 3]> {
        let (Layout { rows, width, pieces, .. }, count) =
            (Layout::of(self.core.rules()), self.core.len());
        let made = |shape: &[usize]| made_by(py, "empty", shape);
        let arrays =
            [made(&[count, rows, width])?, made(&[count, pieces])?, made(&[count, STATE.len()])?];
        let mut borrows = arrays.each_ref().map(|array| array.readwrite());
        let [board, pieces, state] = borrows.each_mut().map(|borrow| borrow.as_slice_mut());
        let views = Views { board: board?, pieces: pieces?, state: state?, mask: &mut [] };
        interruptibly(py, |cancel| self.core.observe(views, cancel))?;
        Ok(arrays.clone())
    }

    /// The action that plays each of `pieces` in the position with its index, or −1 for none. If it
    /// `mirrors`, that is the action of the piece's mirror image.
    fn actions_of(&self, pieces: Vec<Bound<'_, Piece>>, mirrors: bool) -> PyResult<Vec<i64>> {
        let (rules, layout) = (self.core.rules(), Layout::of(self.core.rules()));
        let action = |(index, piece): (usize, &Bound<'_, Piece>)| {
            let (piece, (position, _)) = (piece.get().core.attach(rules)?, self.core.get(index));
            let piece = if mirrors { piece.mirror(rules)? } else { piece };
            Ok(layout.checked_action_in(&position, piece).map_or(-1, |action| action as i64))
        };
        (0..self.core.len()).zip(&pieces).map(action).collect::<minokit::Result<_>>().or_raise()
    }

    /// The bot's action for each position, and its value for each placement of them all.
    fn opinions<'py>(&self, py: Python<'py>, settings: Settings) -> PyResult<[Any<'py>; 2]> {
        check_room(self.core.len(), 1024, "opinions").or_raise()?;
        let rules = self.rules.bind(py);
        let opinions = with_bot(rules, settings, |bot, cancel| self.core.opinions(bot, cancel))?;
        let actions = PyArray1::from_iter(py, opinions.iter().map(|(action, _)| *action as i64));
        let values = PyArray1::from_iter(py, opinions.into_iter().flat_map(|(_, values)| values));
        Ok([actions.into_any(), values.into_any()])
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce(py, "Positions", &self.core.to_bytes().or_raise()?, Some(self.rules.as_any()))
    }
}
