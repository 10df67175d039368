//! Many games and boards in one call, in and out of flat arrays, for learning code.

mod afterstates;
mod features;
mod games;
mod journal;
mod layout;
mod masks;
mod observation;
mod slot;

pub use afterstates::{Afterstates, Table};
pub use features::FEATURES;
pub use games::{Games, Moves, WAIT};
pub use journal::{Journal, Mark};
pub use layout::{Layout, STATE, Views};
pub(crate) use slot::{Episode, Slot};
pub use slot::{Outcome, Schedule};
