//! Many games and boards in one call, in and out of flat arrays, for learning code.

mod actions;
mod games;
mod journal;
mod layout;
mod legal;
mod masks;
mod matches;
mod observation;
mod slot;
mod table;
mod teacher;

pub use games::{Games, Moves, WAIT};
pub use journal::{Journal, Mark, Restart};
pub use layout::{ATTACKS, Layout, STATE, Views};
pub use matches::{play_matches, results};
pub(crate) use slot::{Episode, Slot};
pub use slot::{Outcome, Reward, Schedule};
pub use table::{Afterstates, Table};
