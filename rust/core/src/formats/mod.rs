//! Stored and typed forms. They stand beside the engine's layers, none of which imports them.

pub mod pickle;
mod replay_file;
mod rules_file;
pub mod settings;
pub mod text;
