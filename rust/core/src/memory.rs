//! Refusing work that memory cannot hold. A failed allocation would end the process.

use std::hint::black_box;

use crate::error::{ErrorKind, Result};

/// Less than this is not worth asking about.
const SMALL: usize = 1 << 20;

/// Refuses `count` things of `size` bytes each, which are called `what`, if they would not fit.
pub fn check_room(count: usize, size: usize, what: &str) -> Result<()> {
    let bytes = count.saturating_mul(size);
    // An allocation that nothing could see would be optimised away.
    let fits = || black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok();
    if bytes < SMALL || fits() {
        return Ok(());
    }
    let megabytes = count as f64 * size as f64 / 1e6;
    Err(ErrorKind::OutOfMemory.because(format!(
        "{count} {what} need about {megabytes:.0} MB, which is more than is free"
    )))
}
