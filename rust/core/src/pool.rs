//! The engine's own threads. They are kept between calls, and made again after a `fork`.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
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

/// What `work` gives for each index under `count`, on up to `threads` threads.
pub(crate) fn in_order<T: Send>(
    threads: usize,
    count: usize,
    cancel: &mut Cancel<'_>,
    work: impl Sync + Fn(usize, &mut Cancel<'_>) -> Result<T>,
) -> Result<Vec<T>> {
    let taken = AtomicUsize::new(0);
    let shares = on_threads(threads.min(count), cancel, |cancel| {
        let mut found = Vec::new();
        while let index = taken.fetch_add(1, Relaxed)
            && index < count
        {
            cancel.check()?;
            found.push((index, work(index, cancel)?));
        }
        Ok(found)
    })?;
    let mut found: Vec<_> = shares.into_iter().flatten().collect();
    found.sort_unstable_by_key(|(index, _)| *index);
    Ok(found.into_iter().map(|(_, result)| result).collect())
}

/// Does `work` for each of `parts`, on up to `threads` threads. If `cancel` fires, some are left.
pub(crate) fn share_until<T>(
    threads: usize,
    parts: impl Send + Iterator<Item = T>,
    cancel: &mut Cancel<'_>,
    work: impl Sync + Fn(T),
) -> Result<()> {
    let threads = threads.min(parts.size_hint().1.unwrap_or(threads));
    let parts = Mutex::new(parts);
    let next = || parts.lock().expect("no thread panics").next();
    let each = |cancel: &mut Cancel<'_>| {
        std::iter::from_fn(next).try_for_each(|part| {
            work(part);
            cancel.check()
        })
    };
    on_threads(threads, cancel, each).map(drop)
}

/// [`share_until`] for work that must not stop half way.
pub(crate) fn share<T>(
    threads: usize,
    parts: impl Send + Iterator<Item = T>,
    work: impl Sync + Fn(T),
) {
    if threads <= 1 {
        return parts.for_each(work);
    }
    share_until(threads, parts, &mut Cancel::never(), work).expect("nothing stops it");
}

/// The number of cores. It is kept, since asking the system reads files, which takes longer than a
/// small batch's step.
pub(crate) fn cores() -> usize {
    static CORES: AtomicUsize = AtomicUsize::new(0);
    if CORES.load(Relaxed) == 0 {
        CORES.store(thread::available_parallelism().map_or(1, usize::from), Relaxed);
    }
    CORES.load(Relaxed)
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
