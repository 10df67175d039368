//! Sharing a search among threads, and telling how far it has come.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use crate::cancel::Cancel;
use crate::error::Result;
use crate::pool::on_threads;

/// How far a search has come. Another thread may read it meanwhile.
#[derive(Debug, Default)]
pub struct Progress {
    /// The share, as the bits of a float. For numbers that are not negative, the bits sort as the
    /// numbers do.
    share: AtomicU64,
}

impl Progress {
    /// The share that is done, from 0 to 1. It never goes back.
    pub fn share(&self) -> f64 {
        f64::from_bits(self.share.load(Relaxed))
    }

    pub(crate) fn reach(&self, share: f64) {
        self.share.fetch_max(share.clamp(0.0, 1.0).to_bits(), Relaxed);
    }
}

/// How a search is run.
pub struct Effort<'a, 'c> {
    /// The most threads that it uses.
    pub threads: usize,
    /// Where it tells how far it has come.
    pub progress: &'a Progress,
    /// What stops it.
    pub cancel: &'a mut Cancel<'c>,
}

/// The part of a search's progress that one stage of it accounts for.
#[derive(Clone, Copy)]
pub(crate) struct Stretch {
    start: f64,
    length: f64,
}

impl Stretch {
    pub const WHOLE: Self = Self { start: 0.0, length: 1.0 };

    /// The part numbered `index` of `count` equal parts of this stretch.
    pub fn part(self, index: usize, count: usize) -> Self {
        let length = self.length / count as f64;
        Self { start: self.start + length * index as f64, length }
    }

    pub fn end(self) -> f64 {
        self.start + self.length
    }
}

impl Effort<'_, '_> {
    /// Does each of `count` tasks by `work`. Each thread has a worker of its own, and they are returned.
    pub(crate) fn share<W: Send>(
        &mut self,
        (count, stretch): (usize, Stretch),
        worker: impl Sync + Fn() -> W,
        work: impl Sync + Fn(&mut W, usize, &mut Cancel<'_>) -> Result<()>,
    ) -> Result<Vec<W>> {
        let (taken, progress) = (AtomicUsize::new(0), self.progress);
        on_threads(self.threads.min(count), self.cancel, |cancel| {
            let mut worker = worker();
            loop {
                let task = taken.fetch_add(1, Relaxed);
                if task >= count {
                    return Ok(worker);
                }
                cancel.check()?;
                // The other threads stop when they find no task left.
                work(&mut worker, task, cancel).inspect_err(|_| taken.store(count, Relaxed))?;
                progress.reach(stretch.part(task, count).end());
            }
        })
    }
}
