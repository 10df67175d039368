//! Dividing a search's budget among its depths. Each gets an equal part of what is left.

use std::time::{Duration, Instant};

use super::Bot;
use crate::pool::cores;

/// The most positions in a beam, which bounds the memory, and the most moves looked ahead.
const MAX_WIDTH: usize = 100_000;
const MAX_DEPTH: usize = 12;

/// A beam narrower than this is worse than a shallower one.
const LEAST_WIDTH: u64 = 6;

/// The nodes, or the time, that the known pieces get before any is kept back.
const ENOUGH: (u64, Duration) = (15_000, Duration::from_millis(4));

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

impl Budget {
    /// Whether it is likely to pay for no more than two moves ahead.
    pub(super) fn is_small(self) -> bool {
        match self {
            Self::Nodes(most) => most < 1000,
            Self::Time(time) => time < Duration::from_micros(400),
        }
    }

    /// About the most memory that one search takes.
    pub(super) fn bytes(self) -> usize {
        const WIDEST: u64 = 150 << 20;
        let Self::Nodes(nodes) = self else { return WIDEST as usize };
        16_384 + nodes.saturating_mul(8).min(WIDEST) as usize
    }
}

/// What a search has spent, and what one position of a beam has lately cost.
pub(super) struct Spending {
    /// The part of the `whole` budget that is for the known pieces.
    budget: Budget,
    whole: Budget,
    start: Instant,
    /// The moves tried.
    pub nodes: u64,
    moves_each: u64,
    seconds_each: f64,
    /// Whether a caller's evaluation values the moves. Its speed is not known, and it cannot be cut short.
    is_evaluated: bool,
}

impl Spending {
    /// The spending of a search that begins by trying `moves` on a board of `columns`.
    pub fn new(bot: &Bot<'_>, moves: u64, columns: u64) -> Self {
        Self {
            budget: bot.budget,
            whole: bot.budget,
            start: Instant::now(),
            nodes: 0,
            // The first piece may stand where it has few moves, which says little of the later ones.
            moves_each: moves.max(3 * columns),
            seconds_each: 3e-6 / bot.threads.clamp(1, cores()) as f64,
            is_evaluated: bot.evaluation.is_some(),
        }
    }

    /// Keeps most of a large budget back for the pieces that are not known.
    pub fn keep_most_back(&mut self) {
        self.budget = match self.whole {
            Budget::Nodes(most) => Budget::Nodes(most.min(ENOUGH.0 + most / 10)),
            Budget::Time(time) => Budget::Time(time.min(ENOUGH.1 + time / 10)),
        };
    }

    /// The positions whose moves the rest of the whole budget would pay for.
    pub fn positions_left(&self) -> usize {
        self.positions_in(self.whole, 0.9)
    }

    /// When the whole budget runs out, if it is one of time.
    pub fn end(&self) -> Option<Instant> {
        let Budget::Time(time) = self.whole else { return None };
        self.start.checked_add(time)
    }

    /// The positions that the rest of `budget` would pay for, if its time were multiplied by `slack`.
    fn positions_in(&self, budget: Budget, slack: f64) -> usize {
        match budget {
            Budget::Nodes(most) => (most.saturating_sub(self.nodes) / self.moves_each) as usize,
            Budget::Time(time) => {
                let seconds = slack * time.saturating_sub(self.start.elapsed()).as_secs_f64();
                (seconds / self.seconds_each) as usize
            }
        }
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

    /// How many of the `levels` that are left it can afford, and the positions that each can have.
    pub fn share(&self, mut levels: usize) -> (usize, usize) {
        // Where the deadline can cut off the worst, this gives a few positions too many.
        let total = self.positions_in(self.budget, if self.is_evaluated { 1.0 } else { 1.2 });
        if let Budget::Time(_) = self.budget {
            levels = levels.min((total / LEAST_WIDTH as usize).max(1));
        }
        (levels, total.checked_div(levels).unwrap_or(0).min(MAX_WIDTH))
    }

    /// When the first of those `levels`, which `began` then, must end.
    pub fn deadline(&self, began: Instant, levels: usize) -> Option<Instant> {
        let Budget::Time(time) = self.budget else { return None };
        Some(began + time.saturating_sub(began - self.start) / levels as u32)
    }

    /// Counts the level after `depth`, which `began` then and tried `moves` from `positions`.
    pub fn count(&mut self, began: Instant, depth: usize, moves: u64, positions: usize) {
        self.nodes += moves;
        if depth > 0 {
            self.moves_each = (moves / positions.max(1) as u64).max(1);
        }
        if depth > 0 || self.is_evaluated {
            self.seconds_each = began.elapsed().as_secs_f64().max(1e-6) / positions.max(1) as f64;
        }
    }
}
