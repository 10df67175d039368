//! Each thread's own copy of the rules, for Python with no interpreter lock.
//!
//! Every board and position counts a reference to its rules, and a list of placements one to each
//! of the rules' pieces. Threads that shared those counts would spend their time passing them
//! between cores. So a thread works with a *twin*: equal rules that only it counts references to.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::rules::Rules;

/// Whether twins are made at all. Under the interpreter lock, they would only cost memory.
const ARE_USED: bool = cfg!(Py_GIL_DISABLED);
/// The most twins that a thread keeps for later calls.
const KEPT: usize = 16;

thread_local! {
    static THIS_THREAD: u64 = new_number();
    static TWINS: RefCell<Vec<Py<Rules>>> = const { RefCell::new(Vec::new()) };
}

fn new_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Relaxed)
}

/// The thread that made a rules object, and a number that the object shares with its twins.
pub struct Lineage {
    thread: u64,
    family: u64,
}

impl Lineage {
    /// The lineage of a rules object that is not the twin of another.
    pub fn new() -> Self {
        Self { thread: THIS_THREAD.with(|&thread| thread), family: new_number() }
    }
}

/// This thread's twin of `rules`, or `None` if they serve as they are.
#[inline(always)]
pub fn for_this_thread(py: Python<'_>, rules: &Rules) -> PyResult<Option<Py<Rules>>> {
    if !ARE_USED || THIS_THREAD.with(|&thread| thread == rules.lineage.thread) {
        return Ok(None);
    }
    find_or_make(py, rules).map(Some)
}

#[cold]
fn find_or_make(py: Python<'_>, rules: &Rules) -> PyResult<Py<Rules>> {
    let family = rules.lineage.family;
    let kept = TWINS.with_borrow(|twins| {
        Some(twins.iter().find(|twin| twin.get().lineage.family == family)?.clone_ref(py))
    });
    if let Some(twin) = kept {
        return Ok(twin);
    }
    let core = Arc::new(minokit::Rules::new(rules.core.options().clone()).or_raise()?);
    let twin = Rules::object(py, core, Lineage { family, ..Lineage::new() })?;
    // The oldest is dropped only once the list is free again, since dropping can run Python code.
    let _oldest = TWINS.with_borrow_mut(|twins| {
        twins.push(twin.clone_ref(py));
        (twins.len() > KEPT).then(|| twins.remove(0))
    });
    Ok(twin)
}
