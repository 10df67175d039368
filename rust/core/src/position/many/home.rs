//! Each thread's own copy of what positions share.

use std::borrow::Cow;
use std::sync::Arc;

use super::stem::Stem;
use crate::position::{Known, Position};

/// All the positions of a search count references to one [`Known`]. Threads that shared that count
/// would spend their time passing it between cores, so each gives its children a copy of its own.
pub(crate) struct Home<'a> {
    is_needed: bool,
    /// What the last stem shared, and this thread's copy.
    last: Option<(&'a Known, Arc<Known>)>,
}

impl<'a> Home<'a> {
    /// A home for one of so many `threads`.
    pub fn new(threads: usize) -> Self {
        Self { is_needed: threads > 1, last: None }
    }

    /// `stem`, or an equal one whose references only this thread counts.
    #[inline]
    pub fn adopt(&mut self, stem: &'a Stem) -> Cow<'a, Stem> {
        if !self.is_needed {
            return Cow::Borrowed(stem);
        }
        let shared = &*stem.position.known;
        self.last.take_if(|(last, _)| !std::ptr::eq(*last, shared));
        let (_, own) = self.last.get_or_insert_with(|| (shared, Arc::new(shared.clone())));
        let (known, grid) = (own.clone(), stem.position.grid.clone());
        Cow::Owned(Stem { position: Position { known, grid, ..stem.position }, ..*stem })
    }
}
