//! Refusing work that memory cannot hold. A failed allocation would end the process.

use std::fs::read_to_string;

use crate::error::{ErrorKind, Result};

/// Less than this is not worth asking about.
const SMALL: usize = 1 << 20;

/// Refuses `count` things of `size` bytes each, which are called `what`, if they would not fit.
pub fn check_room(count: usize, size: usize, what: &str) -> Result<()> {
    let bytes = count.saturating_mul(size);
    // A system may promise memory that it does not have, so a reservation alone proves little.
    let fits = || {
        free().is_none_or(|free| bytes <= free) && Vec::<u8>::new().try_reserve_exact(bytes).is_ok()
    };
    if bytes < SMALL || fits() {
        return Ok(());
    }
    let megabytes = count as f64 * size as f64 / 1e6;
    Err(ErrorKind::OutOfMemory.because(format!(
        "{count} {what} need about {megabytes:.0} MB, which is more than is free"
    )))
}

/// The bytes that Linux says are free, within the limit of a container if there is one.
fn free() -> Option<usize> {
    let table = read_to_string("/proc/meminfo").ok()?;
    let kilobytes = |name: &str| -> Option<usize> {
        table
            .lines()
            .find_map(|line| line.strip_prefix(name))?
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    };
    let free =
        (kilobytes("MemAvailable:")? + kilobytes("SwapFree:").unwrap_or(0)).saturating_mul(1024);
    let limit =
        read_to_string("/sys/fs/cgroup/memory.max").ok().and_then(|text| text.trim().parse().ok());
    Some(free.min(limit.unwrap_or(usize::MAX)))
}
