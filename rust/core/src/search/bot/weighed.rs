//! Driving a search by the bot's own valuation.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use super::Bot;
use super::beam::Search;
use super::best::Best;
use super::learned::Learned;
use super::valuation::{Valuation, Workspace};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::pool::on_threads;
use crate::rules::Rules;

/// The positions of a beam that a thread takes at a time.
const PARENTS: usize = 32;

impl Search {
    /// Runs to its end under `rules`, on the threads of `bot`. Fails only if `cancel` fires.
    pub fn run(&mut self, rules: &Rules, bot: &Bot<'_>, cancel: &mut Cancel<'_>) -> Result<()> {
        let learned = Learned::new(bot, rules, self.steps.pace);
        let valuation = Valuation::new(rules, self.steps, &bot.weights, learned);
        let mut own = valuation.workspace();
        while !self.beam.is_empty() {
            let (taken, threads) =
                (AtomicUsize::new(0), bot.threads.min(self.beam.len() / (2 * PARENTS)));
            let work = |space: &mut Workspace<'_>, cancel: &mut Cancel<'_>| {
                let mut best = Best::new(self.keep);
                loop {
                    let start = taken.fetch_add(PARENTS, Relaxed);
                    let is_late = || self.deadline.is_some_and(|end| Instant::now() > end);
                    if start >= self.beam.len() || start > 0 && is_late() {
                        return Ok(best);
                    }
                    cancel.check()?;
                    let parents = start..self.beam.len().min(start + PARENTS);
                    space.try_moves((&self.beam, parents), self.given_moves(), threads, &mut best);
                }
            };
            let found = match threads {
                ..=1 => work(&mut own, cancel)?,
                _ => {
                    on_threads(threads, cancel, |cancel| work(&mut valuation.workspace(), cancel))?
                        .into_iter()
                        .fold(Best::new(self.keep), Best::merge)
                }
            };
            self.advance(found);
        }
        self.look_further(&valuation, bot, cancel)
    }
}
