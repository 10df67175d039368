//! `Page`, and the functions behind `minokit.fumen`.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use minokit::formats::fumen::{self, Flags, MAX_PAGES};
use minokit::formats::stored::StoredUnderRules;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use crate::arguments::{self, Any, instance, items};
use crate::board::Board;
use crate::errors::{OrRaise, interruptibly, wrong_type};
use crate::game::Replay;
use crate::piece::{Piece, describe};
use crate::reduce::{Reduced, reduce};
use crate::rules::Rules;

#[doc = docstring!("Page")]
#[pyclass(module = "minokit.fumen", frozen, eq, hash)]
pub struct Page {
    pub core: fumen::Page,
    pub rules: Py<Rules>,
}

impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        self.core == other.core
    }
}

impl Hash for Page {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (
            &self.core.board,
            self.core.piece.map(|piece| piece.corner()),
            self.core.comment.to_string(),
        )
            .hash(state);
    }
}

getters! { Page, |page, py|
    board: Board { core: (*page.core.board).clone(), rules: page.rules.clone_ref(py) },
    comment: page.core.comment.to_string(),
    held: page.core.comment.quiz().and_then(|quiz| quiz.0),
    queue: PyTuple::new(py, page.core.comment.quiz().map_or(Vec::new(), |quiz| quiz.1.collect()))?,
    garbage_row: page.core.garbage_text(),
    lock: page.core.flags.lock,
    rise: page.core.flags.rise,
    mirror: page.core.flags.mirror,
    colour: page.core.flags.colour,
}

#[pymethods]
impl Page {
    #[new]
    #[pyo3(
        signature = (
            board, piece = None, comment = None, *, garbage_row = None, lock = true, rise = false,
            mirror = false, colour = true
        ),
        text_signature = "(board, piece=None, comment='', *, garbage_row='', lock=True, rise=False, \
            mirror=False, colour=True)"
    )]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]
    fn new(
        board: &Any<'_>,
        piece: Option<&Any<'_>>,
        comment: Option<&Any<'_>>,
        garbage_row: Option<&Any<'_>>,
        lock: bool,
        rise: bool,
        mirror: bool,
        colour: bool,
    ) -> PyResult<Self> {
        let Board { core, rules } = instance::<Board>("board", board)?.get();
        let piece = piece.map(|piece| instance::<Piece>("piece", piece)).transpose()?;
        let page = fumen::Page {
            comment: comment.map_or(Ok(""), |text| arguments::text("comment", text))?.into(),
            flags: Flags { lock, rise, mirror, colour },
            ..fumen::Page::new(core.clone().into())
        };
        let mut page = page.with_piece(piece.map(|piece| piece.get().core)).or_raise()?;
        if let Some(row) = garbage_row {
            let row = minokit::Board::from_text(
                arguments::text("garbage_row", row)?,
                core.rules().clone(),
            );
            page = page
                .with_garbage_row(row.map_err(|e| e.under("garbage_row")).or_raise()?)
                .or_raise()?;
        }
        Ok(Self { core: page, rules: rules.clone_ref(board.py()) })
    }

    #[doc = docstring!("Page.replace")]
    #[pyo3(signature = (**changes))]
    fn replace<'py>(
        slf: &Bound<'py, Self>,
        changes: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Any<'py>> {
        let fields = PyDict::new(slf.py());
        for name in ["board", "piece", "comment", "lock", "rise", "mirror", "colour"] {
            fields.set_item(name, slf.getattr(name)?)?;
        }
        fields.set_item("garbage_row", slf.get().core.garbage_row.as_ref().map(Arc::to_string))?;
        changes.map_or(Ok(()), |changes| fields.update(changes.as_mapping()))?;
        slf.get_type().call((), Some(&fields))
    }

    #[doc = docstring!("Page.piece")]
    #[getter]
    fn piece(&self, py: Python<'_>) -> PyResult<Option<&Py<Piece>>> {
        let rules = self.rules.get();
        rules.piece_or_none(py, self.core.piece.and_then(|piece| piece.under(&rules.core)))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let fumen::Page { board, piece, garbage_row, flags, .. } = &self.core;
        let comment = Some(self.core.comment.to_string()).filter(|comment| !comment.is_empty());
        let parts = [
            Some(board.to_string().replace('\n', "/")),
            piece.as_ref().map(describe),
            comment
                .map(|text| PyString::new(py, &text).repr())
                .transpose()?
                .map(|text| text.to_string()),
            garbage_row.as_ref().map(|row| format!("garbage_row={row}")),
            (!flags.lock).then(|| "lock=False".into()),
            flags.rise.then(|| "rise=True".into()),
            flags.mirror.then(|| "mirror=True".into()),
            (!flags.colour).then(|| "colour=False".into()),
        ];
        Ok(format!("<Page {}>", parts.into_iter().flatten().collect::<Vec<_>>().join(" ")))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py> {
        reduce(py, "Page", &self.core.to_bytes().or_raise()?, Some(self.rules.as_any()))
    }
}

pub fn wrap(py: Python<'_>, pages: Vec<fumen::Page>, rules: &Py<Rules>) -> Vec<Page> {
    pages.into_iter().map(|core| Page { core, rules: rules.clone_ref(py) }).collect()
}

#[pyfunction]
pub fn _decode(text: &Any<'_>, rules: &Any<'_>) -> PyResult<Vec<Page>> {
    let (py, text) = (text.py(), arguments::text("text", text)?);
    let rules = Rules::from_python(py, Some(rules).filter(|rules| !rules.is_none()))?;
    Ok(wrap(py, fumen::decode(text, &rules.get().core, MAX_PAGES).or_raise()?, &rules))
}

#[pyfunction]
pub fn _encode(pages: &Any<'_>) -> PyResult<String> {
    let page = |value: &Any<'_>| match (value.cast_exact::<Page>(), value.cast_exact::<Board>()) {
        (Ok(page), _) => Some(page.get().core.clone()),
        (_, Ok(board)) => Some(fumen::Page::new(board.get().core.clone().into())),
        _ => None,
    };
    if let Some(page) = page(pages) {
        return fumen::encode([&page]).or_raise();
    }
    let all =
        items("pages", "an iterable of Page or Board", pages)?.take(MAX_PAGES + 1).map(|item| {
            let item = item?;
            page(&item).ok_or_else(|| wrong_type("each of pages", "a Page or a Board", &item))
        });
    fumen::encode(&all.collect::<PyResult<Vec<_>>>()?).or_raise()
}

#[pyfunction]
pub fn _pages_of_replay(replay: &Bound<'_, Replay>) -> PyResult<Vec<Page>> {
    let (py, replay) = (replay.py(), &replay.get().0);
    let pages = interruptibly(py, |cancel| replay.pages(cancel))?;
    Ok(wrap(py, pages, &Rules::wrap(py, replay.setup.origin.rules().clone())?))
}

/// A page for each of `placements`, locked in turn on `board`.
fn moves(board: &minokit::Board, placements: &Any<'_>) -> PyResult<Vec<fumen::Page>> {
    let piece =
        |item: PyResult<Any<'_>>| Ok(instance::<Piece>("each of placements", &item?)?.get().core);
    let pieces =
        items("placements", "an iterable of Piece", placements)?.take(MAX_PAGES + 1).map(piece);
    fumen::pages_of_moves(board, &pieces.collect::<PyResult<Vec<_>>>()?).or_raise()
}

#[pyfunction]
pub fn _pages_of_moves(board: &Any<'_>, placements: &Any<'_>) -> PyResult<Vec<Page>> {
    let Board { core, rules } = instance::<Board>("board", board)?.get();
    Ok(wrap(board.py(), moves(core, placements)?, rules))
}

/// `board` with all of `placements` drawn in, and their kinds.
#[pyfunction]
pub fn _overlay(board: &Any<'_>, placements: &Any<'_>) -> PyResult<(Board, Vec<String>)> {
    let Board { core, rules } = instance::<Board>("board", board)?.get();
    let pages = moves(core, placements)?;
    let kinds = pages.iter().filter_map(|page| Some(page.piece?.kind.to_string())).collect();
    Ok((
        Board { core: fumen::overlay(&pages).or_raise()?, rules: rules.clone_ref(board.py()) },
        kinds,
    ))
}

/// Whether `text` is meant as a fumen, and not as a typed board.
#[pyfunction]
pub fn _is_fumen(text: &Any<'_>, rules: &Bound<'_, Rules>) -> PyResult<bool> {
    Ok(fumen::is_meant(arguments::text("text", text)?, &rules.get().core))
}

/// A typed board, with whatever else its text says as the comment.
#[pyfunction]
pub fn _page_of(text: &Any<'_>, rules: Py<Rules>) -> PyResult<Page> {
    let core = fumen::Page::from_text(arguments::text("text", text)?, rules.get().core.clone());
    Ok(Page { core: core.or_raise()?, rules })
}
