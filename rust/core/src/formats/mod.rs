//! Stored and typed forms. They stand beside the engine's layers, none of which imports them.

mod board_text;
pub mod fumen;
mod pattern_text;
pub mod pickle;
mod queue_text;
mod replay_file;
mod rules_file;
pub mod settings;
pub mod text;
