//! A bot and a perfect-clear solver, under any rules.
//!
//! Both treat hold in one way. Of the pieces that a player knows, the first is in *reserve*. Each
//! move plays that or the next of the queue, and leaves the other in reserve. An empty hold needs no
//! case of its own, since it gives the same choices.

mod bot;
mod perfect;

pub use bot::{Budget, Position, Suggestion, Weights};
pub use perfect::{Draw, MAX_QUEUES, Pattern, Puzzle};
