//! Stored and typed forms. They stand beside the engine's layers, none of which imports them.

mod rules_file;
pub mod settings;
pub mod text;
