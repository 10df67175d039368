//! Counting the sequences of placements for a queue.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use crate::board::{Grid, lock_on};
use crate::cancel::Cancel;
use crate::error::{ErrorKind, Result};
use crate::movement::Field;
use crate::piece::Piece;
use crate::rules::{KindId, Rules};
use crate::vector::Backend;

/// The longest queue that [`Field::perft`] takes. It bounds the recursion.
pub const MAX_DEPTH: usize = 64;

/// More threads than this are never started.
const MAX_THREADS: usize = 256;

impl Field<'_> {
    /// The number of sequences of placements for `queue`, with clears and no hold, counted on up
    /// to `threads` threads. Fails if the queue is longer than [`MAX_DEPTH`] or `cancel` fires.
    pub fn perft(self, queue: &[KindId], threads: i64, cancel: &mut Cancel<'_>) -> Result<u64> {
        let Ok(threads @ 1..) = usize::try_from(threads) else {
            return Err(
                ErrorKind::Value.because(format!("threads must be 1 or more, not {threads}"))
            );
        };
        if queue.len() > MAX_DEPTH {
            let message = format!("perft takes at most {MAX_DEPTH} pieces, not {}", queue.len());
            return Err(ErrorKind::Value.because(message));
        }
        if threads <= 1 || queue.len() < 3 {
            return Counter::new(self.rules, cancel).count(self.grid, queue);
        }
        let mut roots = vec![*self.grid];
        let mut queue = queue;
        while roots.len() < 200 && queue.len() > 2 {
            roots = roots.iter().flat_map(|grid| children(self.rules, grid, queue[0])).collect();
            queue = &queue[1..];
            cancel.check()?;
        }
        count_in_parallel(self.rules, &roots, queue, threads.min(MAX_THREADS), cancel)
    }
}

fn children(rules: &Rules, grid: &Grid, kind: KindId) -> Vec<Grid> {
    let field = Field { rules, grid };
    let placements = field.spawn(kind).map(|start| field.placements(start)).unwrap_or_default();
    placements.into_iter().map(|piece| child(rules, grid, piece)).collect()
}

#[inline]
fn child(rules: &Rules, grid: &Grid, piece: Piece) -> Grid {
    let mut after = *grid;
    lock_on(rules, &mut after, piece);
    after
}

/// The threads last for one call, so there is no pool for a `fork` to break.
fn count_in_parallel(
    rules: &Rules,
    roots: &[Grid],
    queue: &[KindId],
    threads: usize,
    cancel: &mut Cancel<'_>,
) -> Result<u64> {
    let (next, total, stop) = (AtomicUsize::new(0), AtomicU64::new(0), AtomicBool::new(false));
    let work = |cancel: &mut Cancel<'_>| -> Result<()> {
        let mut counter = Counter::new(rules, cancel);
        while let Some(grid) = roots.get(next.fetch_add(1, Relaxed)) {
            total.fetch_add(counter.count(grid, queue)?, Relaxed);
        }
        Ok(())
    };
    thread::scope(|scope| {
        let (running, finished) = channel::<()>();
        for _ in 1..threads.min(roots.len()) {
            let (running, work, stop) = (running.clone(), &work, &stop);
            let helper = move || {
                let _running = running;
                work(&mut Cancel::new(&mut || stop.load(Relaxed)))
            };
            // If the system has no more threads, those already started do the work.
            if thread::Builder::new().spawn_scoped(scope, helper).is_err() {
                break;
            }
        }
        drop(running);
        let mut outcome = work(cancel);
        while outcome.is_ok()
            && finished.recv_timeout(Duration::from_millis(10)) == Err(RecvTimeoutError::Timeout)
        {
            outcome = cancel.check();
        }
        stop.store(outcome.is_err(), Relaxed);
        outcome
    })?;
    Ok(total.into_inner())
}

struct Counter<'a, 'c> {
    rules: &'a Rules,
    backend: Backend,
    /// The placements of every level of the recursion, end to end.
    placements: Vec<Piece>,
    /// The boards on which only the last piece is left to count.
    leaves: Vec<Grid>,
    cancel: &'a mut Cancel<'c>,
}

impl<'a, 'c> Counter<'a, 'c> {
    fn new(rules: &'a Rules, cancel: &'a mut Cancel<'c>) -> Self {
        Self {
            rules,
            backend: Backend::current(),
            placements: Vec::new(),
            leaves: Vec::new(),
            cancel,
        }
    }

    fn count(&mut self, grid: &Grid, queue: &[KindId]) -> Result<u64> {
        let rules = self.rules;
        let Some((&kind, rest)) = queue.split_first() else { return Ok(1) };
        let field = Field { rules, grid };
        let first = self.placements.len();
        if let Some(start) = field.spawn(kind) {
            field.generate(self.backend, start, &mut self.placements);
        }
        let mut total = 0;
        match *rest {
            [] => total = (self.placements.len() - first) as u64,
            [last] => {
                // All are made before any is read: a vector load stalls on words just written.
                self.leaves.clear();
                for &piece in &self.placements[first..] {
                    self.leaves.push(*grid);
                    lock_on(rules, self.leaves.last_mut().expect("one was pushed"), piece);
                }
                for grid in &self.leaves {
                    self.cancel.tick()?;
                    let field = Field { rules, grid };
                    if let Some(start) = field.spawn(last) {
                        field.generate(self.backend, start, &mut total);
                    }
                }
            }
            _ => {
                for index in first..self.placements.len() {
                    self.cancel.tick()?;
                    total += self.count(&child(rules, grid, self.placements[index]), rest)?;
                }
            }
        }
        self.placements.truncate(first);
        Ok(total)
    }
}
