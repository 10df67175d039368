//! The engine's own threads. They are kept between calls, and made again after a `fork`.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use std::{mem, process, thread};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use crate::cancel::Cancel;
use crate::error::Result;

/// A pool that no call is using, and the process that its threads are in. A call takes it out, so
/// no call waits behind another. The lock is only ever tried: a `fork` can leave it held for good.
static IDLE: Mutex<Option<(ThreadPool, u32)>> = Mutex::new(None);

/// Runs `work` on this thread and on up to `threads - 1` others, no more than there are cores, and
/// returns what each returned. If `cancel` fires, they all stop.
pub(crate) fn on_threads<T: Send>(
    threads: usize,
    cancel: &mut Cancel<'_>,
    work: impl Sync + Fn(&mut Cancel<'_>) -> Result<T>,
) -> Result<Vec<T>> {
    let cores = || thread::available_parallelism().map_or(threads, usize::from);
    let helpers = if threads > 1 { threads.min(cores()) - 1 } else { 0 };
    // If the system has no more threads, this one does all the work.
    let Some(pool) = (helpers > 0).then(|| take(helpers)).flatten() else {
        return Ok(vec![work(cancel)?]);
    };
    let stop = AtomicBool::new(false);
    let outcome = pool.in_place_scope(|scope| {
        let (sender, results) = channel();
        for sender in vec![sender; helpers] {
            let (work, stop) = (&work, &stop);
            scope.spawn(move |_| {
                drop(sender.send(work(&mut Cancel::new(&mut || stop.load(Relaxed)))))
            });
        }
        let mut gather = || {
            let mut all = vec![work(cancel)?];
            loop {
                match results.recv_timeout(Duration::from_millis(10)) {
                    Ok(result) => all.push(result?),
                    Err(RecvTimeoutError::Timeout) => cancel.check()?,
                    Err(RecvTimeoutError::Disconnected) => return Ok(all),
                }
            }
        };
        let outcome = gather();
        stop.store(true, Relaxed);
        outcome
    });
    if let Ok(mut idle) = IDLE.try_lock() {
        discard(idle.replace((pool, process::id())));
    }
    outcome
}

/// A pool of at least `threads` threads.
fn take(threads: usize) -> Option<ThreadPool> {
    match IDLE.try_lock().ok().and_then(|mut idle| idle.take()) {
        Some((pool, owner)) if owner == process::id() && pool.current_num_threads() >= threads => {
            Some(pool)
        }
        unfit => {
            discard(unfit);
            ThreadPoolBuilder::new()
                .num_threads(threads)
                .thread_name(|_| "minokit".into())
                .build()
                .ok()
        }
    }
}

/// Ends a pool's threads. Those of the process before a `fork` do not exist, and are left alone.
fn discard(pool: Option<(ThreadPool, u32)>) {
    mem::forget(pool.filter(|(_, owner)| *owner != process::id()));
}
