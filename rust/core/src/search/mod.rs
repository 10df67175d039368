//! A bot and a perfect-clear solver, under any rules. Both step a [`Position`](crate::Position),
//! so they play by exactly the rules that a game does.

mod bot;
mod perfect;

pub use bot::{Analysis, Bot, Budget, Plan, Verdict, Weights};
pub use perfect::{Draw, MAX_QUEUES, Pattern, Puzzle};
