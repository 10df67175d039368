//! A bot, a perfect-clear solver and the analyses of the finder, under any rules.

mod bot;
pub mod finder;
mod pattern;
mod perfect;

pub use bot::{Analysis, Bot, Budget, Plan, Verdict, Weights};
pub use pattern::{Alternatives, Draw, MAX_QUEUES, MAX_WRITTEN, Pattern};
pub use perfect::Puzzle;
