//! A bot, a perfect-clear solver and the analyses of the finder, under any rules.
//!
//! The finder uses the solver in `perfect`, and `rate` uses both.

mod bot;
mod effort;
pub mod finder;
mod pattern;
mod perfect;
mod rate;

pub use bot::{
    Analysis, Bot, Budget, Evaluate, FACTS, Goal, Lesson, MOST_FACTS, Plan, Verdict, WEIGHTS,
    Weight, Weights,
};
use effort::Stretch;
pub use effort::{Effort, Progress};
pub use pattern::{Alternatives, Draw, MAX_QUEUES, Pattern, QueueSet};
pub use perfect::Puzzle;
