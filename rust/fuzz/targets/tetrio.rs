//! TETR.IO's replay files. Each game that is read can be stored, and played again to the same end.
#![no_main]

use minokit::Replay;
use minokit::formats::tetrio::{Recording, read};
use minokit_fuzz::{briefly, check_stored};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    for Recording { replay, .. } in briefly(|cancel| read(&text, cancel)).unwrap_or_default() {
        assert_eq!(Replay::from_json(&replay.to_json().unwrap()).as_ref(), Ok(&replay));
        _ = briefly(|cancel| replay.moves(cancel));
        match briefly(|cancel| replay.play(None, cancel)) {
            Ok(game) => {
                check_stored(&game);
                assert_eq!(game.replay(), Ok(Some(replay.clone())));
            }
            Err(error) => assert!(error.to_string().ends_with("was stopped"), "{error}"),
        }
    }
});
