//! How a caller stops a long call.

use std::time::{Duration, Instant};

use crate::error::{ErrorKind, Result};

/// The least time between two questions to the caller, whose answer may be slow to get.
const INTERVAL: Duration = Duration::from_millis(20);

/// A question that a long call asks now and then: should it stop?
pub struct Cancel<'a> {
    should_stop: Option<&'a mut dyn FnMut() -> bool>,
    ticks: u8,
    asked: Instant,
}

impl<'a> Cancel<'a> {
    /// Asks `should_stop`, about fifty times a second.
    pub fn new(should_stop: &'a mut dyn FnMut() -> bool) -> Self {
        Self { should_stop: Some(should_stop), ..Self::never() }
    }

    /// Lets the call run to its end.
    pub fn never() -> Self {
        Self { should_stop: None, ticks: 0, asked: Instant::now() }
    }

    /// Counts a small step of work; every so often, checks.
    #[inline]
    pub(crate) fn tick(&mut self) -> Result<()> {
        self.ticks = (self.ticks + 1) % 32;
        if self.ticks == 0 { self.check() } else { Ok(()) }
    }

    /// Fails if it is time to ask and the caller wants to stop.
    #[cold]
    pub(crate) fn check(&mut self) -> Result<()> {
        if self.asked.elapsed() < INTERVAL {
            return Ok(());
        }
        if self.should_stop.as_mut().is_some_and(|should_stop| should_stop()) {
            return Err(ErrorKind::Cancelled.because("the call was stopped"));
        }
        self.asked = Instant::now();
        Ok(())
    }
}
