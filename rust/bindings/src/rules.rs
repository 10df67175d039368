//! `Rules`.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use minokit::formats::stored::Stored;
use minokit::rules::{HalfTurn, RotationSystem, SpinRule};
use minokit::{KindId, Named, Offset, Rotation, Turn};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};

use crate::arguments::{self, Any};
use crate::enums::Enum;
use crate::errors::{OrRaise, wrong_type};
use crate::options;
use crate::piece::{Piece, PieceCache, get_or_make};
use crate::reduce::{Reduced, reduce};
use crate::twins::{self, Lineage};

#[doc = docstring!("Rules")]
#[pyclass(module = "minokit", frozen, eq, hash)]
pub struct Rules {
    pub core: Arc<minokit::Rules>,
    /// The name of each kind.
    names: Vec<Py<PyString>>,
    cache: PieceCache,
    options: OnceLock<Py<PyAny>>,
    /// The call that makes these rules. It takes a millisecond to find, and every value's repr has it.
    call: OnceLock<String>,
    pub lineage: Lineage,
}

impl Rules {
    /// A new object, which shares nothing with another.
    pub fn object(
        py: Python<'_>,
        core: Arc<minokit::Rules>,
        lineage: Lineage,
    ) -> PyResult<Py<Self>> {
        let names = core
            .kinds()
            .map(|(_, definition)| PyString::intern(py, definition.kind.as_str()).unbind());
        let (names, cache) = (names.collect(), PieceCache::new(&core));
        Py::new(
            py,
            Self { core, names, cache, options: OnceLock::new(), call: OnceLock::new(), lineage },
        )
    }

    /// The object for `core`. Rules equal to a preset share its object, and so its pieces.
    pub fn wrap(py: Python<'_>, core: Arc<minokit::Rules>) -> PyResult<Py<Self>> {
        static PRESETS: OnceLock<Vec<Py<Rules>>> = OnceLock::new();
        let make = |core: &Arc<minokit::Rules>| Self::object(py, core.clone(), Lineage::new());
        let presets = get_or_make(&PRESETS, || {
            minokit::Rules::presets().iter().map(|(_, core)| make(core)).collect()
        })?;
        match presets.iter().find(|preset| preset.get().core == core) {
            Some(preset) => Ok(preset.clone_ref(py)),
            None => make(&core),
        }
    }

    /// An argument that is a `Rules` or a preset's name; the default rules if it is left out.
    pub fn from_python(py: Python<'_>, value: Option<&Any<'_>>) -> PyResult<Py<Self>> {
        let rules = Self::as_given(py, value)?;
        Ok(twins::for_this_thread(py, rules.get())?.unwrap_or(rules))
    }

    fn as_given(py: Python<'_>, value: Option<&Any<'_>>) -> PyResult<Py<Self>> {
        let Some(value) = value else {
            return Self::wrap(py, minokit::Rules::presets()[0].1.clone());
        };
        if let Ok(name) = value.cast::<PyString>() {
            return Self::wrap(py, minokit::Rules::preset(name.to_str()?).or_raise()?.clone());
        }
        let rules = value.cast::<Self>();
        Ok(rules
            .map_err(|_| wrong_type("rules", "a Rules or a preset's name", value))?
            .clone()
            .unbind())
    }

    /// The kind that the argument `name` names. Literals and our own names are known by identity.
    #[inline]
    pub fn kind(&self, name: &str, value: &Any<'_>) -> PyResult<KindId> {
        match self.core.kinds().zip(&self.names).find(|(_, known)| known.is(value)) {
            Some(((kind, _), _)) => Ok(kind),
            None => self.core.kind_named(arguments::text(name, value)?).or_raise(),
        }
    }

    /// The name of `kind`.
    pub fn name(&self, kind: KindId) -> &Py<PyString> {
        &self.names[kind.index()]
    }

    /// The object for `piece`, which is on a board of these rules.
    #[inline]
    pub fn piece(&self, py: Python<'_>, piece: minokit::Piece) -> PyResult<&Py<Piece>> {
        self.cache.get(py, &self.core, piece)
    }

    #[inline]
    pub fn piece_or_none(
        &self,
        py: Python<'_>,
        piece: Option<minokit::Piece>,
    ) -> PyResult<Option<&Py<Piece>>> {
        piece.map(|piece| self.piece(py, piece)).transpose()
    }

    /// A list of the objects for `pieces`.
    #[inline]
    pub fn list<'py>(
        &self,
        py: Python<'py>,
        pieces: impl ExactSizeIterator<Item = minokit::Piece>,
    ) -> PyResult<Bound<'py, PyList>> {
        self.cache.list(py, &self.core, pieces)
    }

    /// An expression for these rules as an argument: a preset's name, or a call.
    pub fn expression(&self, py: Python<'_>) -> PyResult<String> {
        let call = self.__repr__(py)?;
        let name = call.strip_prefix("Rules(").and_then(|rest| rest.strip_suffix(')'));
        Ok(name.filter(|name| !name.contains(',')).unwrap_or(&call).into())
    }

    fn option<'py>(&self, py: Python<'py>, key: &str) -> PyResult<Any<'py>> {
        let make = || Ok(options::to_python(py, &self.core.to_table().into(), true)?.unbind());
        get_or_make(&self.options, make)?.bind(py).get_item(key)
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.core == other.core
    }
}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.core.hash(state);
    }
}

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (preset = None, **options), text_signature = "(preset='guideline', **options)")]
    fn new(
        py: Python<'_>,
        preset: Option<&Any<'_>>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Py<Self>> {
        Self::replace(Self::as_given(py, preset)?, py, options)
    }

    #[doc = docstring!("Rules.replace")]
    #[pyo3(signature = (**options))]
    fn replace(
        slf: Py<Self>,
        py: Python<'_>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<Py<Self>> {
        let Some(options) = options else { return Ok(slf) };
        Self::wrap(py, slf.get().core.replace(options::from_python(options)?).or_raise()?.into())
    }

    #[doc = docstring!("Rules.presets")]
    #[staticmethod]
    fn presets(py: Python<'_>) -> PyResult<Bound<'_, PyTuple>> {
        PyTuple::new(py, minokit::Rules::presets().iter().map(|(name, _)| name))
    }

    #[staticmethod]
    fn _from_kick_file(py: Python<'_>, text: &str) -> PyResult<Py<Self>> {
        Self::wrap(py, py.detach(|| minokit::Rules::from_kick_file(text)).or_raise()?.into())
    }

    #[doc = docstring!("Rules.from_toml")]
    #[staticmethod]
    fn from_toml(text: &Any<'_>) -> PyResult<Py<Self>> {
        let (py, text) = (text.py(), arguments::text("text", text)?);
        Self::wrap(py, py.detach(|| minokit::Rules::from_toml(text)).or_raise()?.into())
    }

    #[doc = docstring!("Rules.to_toml")]
    fn to_toml(&self) -> String {
        self.core.to_toml()
    }

    #[doc = docstring!("Rules.shape")]
    #[pyo3(signature = (kind, rotation = None), text_signature = "($self, kind, rotation=0)")]
    fn shape<'py>(
        &self,
        kind: &Any<'py>,
        rotation: Option<&Any<'_>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let definition = self.core.definition(self.kind("kind", kind)?);
        let rotation =
            rotation.map_or(Ok(Rotation::Spawn), |value| Enum::from_python("rotation", value))?;
        PyTuple::new(kind.py(), definition.shape(rotation).cells().collect::<Vec<_>>())
    }

    /// The tests of `kind`, by state, for a clockwise, a 180° and a counter-clockwise turn.
    fn _tests(&self, kind: &Any<'_>) -> PyResult<Vec<[Vec<Offset>; 3]>> {
        let definition = self.core.definition(self.kind("kind", kind)?);
        let turns = |&from| Turn::ALL.map(|turn| definition.tests(from, turn).to_vec());
        Ok(Rotation::ALL.iter().map(turns).collect())
    }

    #[doc = docstring!("Rules.choices")]
    #[staticmethod]
    fn choices<'py>(option: &Any<'py>) -> PyResult<Bound<'py, PyTuple>> {
        fn names<T: Named>(py: Python<'_>) -> PyResult<Bound<'_, PyTuple>> {
            PyTuple::new(py, T::ALL.iter().map(|choice| choice.name()))
        }
        match arguments::text("option", option)? {
            "rotation" => names::<RotationSystem>(option.py()),
            "half_turn" => names::<HalfTurn>(option.py()),
            "spin" => names::<SpinRule>(option.py()),
            other => Err(PyValueError::new_err(format!(
                "option must be rotation, half_turn or spin, not {}",
                minokit::quoted(other)
            ))),
        }
    }

    /// The preset that these rules are an earlier form of, or else these rules.
    fn _corrected(&self, py: Python<'_>) -> PyResult<Py<Self>> {
        Self::wrap(py, self.core.corrected().clone())
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let make = || {
            let (preset, changes) = self.core.nearest_preset();
            let mut call = format!("Rules('{preset}'");
            for (key, value) in &changes {
                call += &format!(", {key}={}", options::to_python(py, value, false)?.repr()?);
            }
            Ok(call + ")")
        };
        get_or_make(&self.call, make).cloned()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce(py, "Rules", &self.core.to_bytes(), None)
    }
}

copies_as_itself!(Rules);

/// Gives each top-level option an attribute of the same name.
macro_rules! option_getters {
    ($($name:ident)+) => {
        getters! { Rules, |rules, py| $($name: rules.option(py, stringify!($name))?,)+ }
    };
}

option_getters! {
    rotation half_turn floor_retry moves spin kick_upgrades avalanche width height spawn_row
    visible_rows pieces randomizer previews hold lock_out clutch top timing controls levels score attack
    garbage kinds kicks
}

/// The names of the kinds in `queue`.
#[pyfunction]
pub fn _queue(queue: &Any<'_>, rules: &Bound<'_, Rules>) -> PyResult<Vec<Py<PyString>>> {
    let kinds = arguments::queue(queue, &rules.get().core)?;
    Ok(kinds.into_iter().map(|kind| rules.get().name(kind).clone_ref(queue.py())).collect())
}
