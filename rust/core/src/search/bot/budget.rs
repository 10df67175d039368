//! Dividing a search's budget among its depths. Each gets an equal part of what is left.

use std::time::{Duration, Instant};

use crate::pool::cores;

/// The most positions in a beam, which bounds the memory, and the most moves looked ahead.
const MAX_WIDTH: usize = 100_000;
const MAX_DEPTH: usize = 12;

/// A beam narrower than this is worse than a shallower one.
const LEAST_WIDTH: u64 = 6;

/// How much a search may do. It always tries every first move.
#[derive(Clone, Copy, Debug)]
pub enum Budget {
    /// About this many moves tried. The result is the same on any number of threads.
    Nodes(u64),
    /// This long.
    Time(Duration),
}

impl Default for Budget {
    fn default() -> Self {
        Self::Nodes(100_000)
    }
}

/// What a search has spent, and what one position of a beam has lately cost.
pub(super) struct Spending {
    budget: Budget,
    start: Instant,
    /// The moves tried.
    pub nodes: u64,
    moves_each: u64,
    seconds_each: f64,
}

impl Spending {
    /// The spending of a search that begins by trying `moves` on a board of `columns`.
    pub fn new(budget: Budget, moves: u64, columns: u64, threads: usize) -> Self {
        // The first piece may stand where it has few moves, which says little of the later ones.
        let (moves_each, seconds_each) =
            (moves.max(3 * columns), 3e-6 / threads.min(cores()) as f64);
        Self { budget, start: Instant::now(), nodes: moves, moves_each, seconds_each }
    }

    /// The most moves that are worth looking ahead.
    pub fn depth(&self) -> usize {
        match self.budget {
            Budget::Nodes(most) => {
                (1 + most / self.moves_each / LEAST_WIDTH).min(MAX_DEPTH as u64) as usize
            }
            Budget::Time(_) => MAX_DEPTH,
        }
    }

    /// The positions that each of the `levels` that are left can have.
    pub fn width(&self, levels: usize) -> usize {
        let total = match self.budget {
            Budget::Nodes(most) => (most.saturating_sub(self.nodes) / self.moves_each) as usize,
            // This gives a few positions too many, since the deadline cuts off the worst.
            Budget::Time(time) => {
                (1.2 * time.saturating_sub(self.start.elapsed()).as_secs_f64() / self.seconds_each)
                    as usize
            }
        };
        total.checked_div(levels).unwrap_or(0).min(MAX_WIDTH)
    }

    /// When the first of those `levels`, which `began` then, must end.
    pub fn deadline(&self, began: Instant, levels: usize) -> Option<Instant> {
        let Budget::Time(time) = self.budget else { return None };
        Some(began + time.saturating_sub(began - self.start) / levels as u32)
    }

    /// Counts a level that `began` then, and tried `moves` from `positions`.
    pub fn count(&mut self, began: Instant, moves: u64, positions: usize) {
        self.nodes += moves;
        self.moves_each = (moves / positions.max(1) as u64).max(1);
        self.seconds_each = began.elapsed().as_secs_f64().max(1e-6) / positions.max(1) as f64;
    }
}
