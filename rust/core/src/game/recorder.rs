//! The recording of a game in play, which copies of the game share.

use std::iter::successors;
use std::sync::Arc;

use super::replay::{Input, Replay};
use super::setup::Setup;
use crate::error::Result;
use crate::memory::check_room;

/// The most inputs that a copy of a recorder does not share.
const CHUNK: usize = 32;

/// A [`Replay`] that is being written. Copying it costs the same however long it is.
#[derive(Clone, Debug)]
pub(crate) struct Recorder {
    setup: Arc<Setup>,
    earlier: Option<Arc<Chunk>>,
    latest: Vec<Input>,
    count: usize,
}

/// Inputs that will not change, after those of the `earlier` chunks.
#[derive(Debug)]
struct Chunk {
    inputs: Vec<Input>,
    earlier: Option<Arc<Chunk>>,
}

impl Drop for Chunk {
    /// Dropping a long list by recursion would overflow the stack.
    fn drop(&mut self) {
        let mut next = self.earlier.take();
        while let Some(mut chunk) = next.and_then(Arc::into_inner) {
            next = chunk.earlier.take();
        }
    }
}

impl Recorder {
    /// The most memory that a copy of a recorder takes.
    pub const BYTES: usize = size_of::<Self>() + CHUNK * size_of::<Input>();

    /// A recorder that goes on from the end of `replay`.
    pub fn new(Replay { setup, inputs }: Replay) -> Self {
        let mut recorder =
            Self { setup: setup.into(), earlier: None, latest: Vec::new(), count: 0 };
        inputs.into_iter().for_each(|input| recorder.record(input));
        recorder
    }

    /// The number of inputs so far.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Adds `input`. Time that passes in several calls is recorded as one.
    #[inline]
    pub fn record(&mut self, input: Input) {
        if let (Some(last @ Input::Until(_)), Input::Until(_)) = (self.latest.last_mut(), input) {
            return *last = input;
        }
        if self.latest.len() == CHUNK {
            self.close_chunk();
        }
        self.latest.push(input);
        self.count += 1;
    }

    #[cold]
    fn close_chunk(&mut self) {
        let inputs = std::mem::replace(&mut self.latest, Vec::with_capacity(CHUNK));
        self.earlier = Some(Chunk { inputs, earlier: self.earlier.take() }.into());
    }

    /// All that it has recorded. Refused if memory cannot hold a copy.
    pub fn replay(&self) -> Result<Replay> {
        check_room(self.count, size_of::<Input>(), "inputs")?;
        let chunks: Vec<_> =
            successors(self.earlier.as_deref(), |chunk| chunk.earlier.as_deref()).collect();
        let mut inputs = Vec::with_capacity(self.count);
        chunks.iter().rev().for_each(|chunk| inputs.extend(&chunk.inputs));
        inputs.extend(&self.latest);
        Ok(Replay { setup: Setup::clone(&self.setup), inputs })
    }
}
