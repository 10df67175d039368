//! Kick files: whatever is read becomes an equal rules file, and can be played.
#![no_main]

use minokit::{Game, Rules};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(rules) = Rules::from_kick_file(&String::from_utf8_lossy(data)) else { return };
    assert_eq!(Rules::from_toml(&rules.to_toml()).as_ref(), Ok(&rules));
    minokit_fuzz::exercise(Game::new(minokit_fuzz::setup(rules.into())));
});
