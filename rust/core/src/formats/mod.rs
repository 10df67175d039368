//! Stored and typed forms. None of the engine's other layers imports them.

mod board_text;
pub mod fumen;
pub mod jstris;
mod kick_file;
mod pattern_text;
mod queue_text;
mod recording;
mod rules_file;
pub mod settings;
pub mod stored;
pub mod tetrio;
pub mod text;

pub use recording::{Mode, Recording};
