//! Replay and match files. The text is also tried as the `game` of a replay of each version, behind
//! a checksum that is right, and as both games of a match.
#![no_main]

use std::sync::LazyLock;

use minokit::Replay;
use minokit::formats::stored::recordings;
use minokit_fuzz::{RULES, briefly, check_stored};

static FILES: LazyLock<Vec<String>> =
    LazyLock::new(|| RULES.iter().map(|rules| rules.to_toml()).collect());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((_, text)) = minokit_fuzz::rules_and_text(data) else { return };
    let rules = &FILES[usize::from(data[0]) % FILES.len()];
    let files = [1, 2, 3].map(|version: u8| {
        let game =
            if version == 1 { text.split_ascii_whitespace().collect() } else { text.clone() };
        let summed = [if version == 3 { "\x03" } else { "" }, rules, &game].concat();
        let (checksum, rules) = (crc32fast::hash(summed.as_bytes()), serde_json::json!(rules));
        let head =
            format!(r#""format":"minokit-replay","version":{version},"checksum":{checksum}"#);
        format!(r#"{{{head},"rules":{rules},"game":{text}}}"#)
    });
    let player = format!(r#"{{"name":"a","pps":null,"replay":{}}}"#, files[2]);
    let both = format!(r#"{{"format":"minokit-match","version":1,"players":[{player},{player}]}}"#);
    for file in [&both, &text] {
        _ = briefly(|cancel| recordings(file, cancel));
    }
    for replay in files.iter().chain([&text]).filter_map(|text| Replay::from_json(text).ok()) {
        assert_eq!(Replay::from_json(&replay.to_json().unwrap()).as_ref(), Ok(&replay));
        _ = replay.timed_inputs().count();
        _ = briefly(|cancel| replay.pages(cancel));
        if let Ok(game) = briefly(|cancel| replay.play(None, cancel)) {
            check_stored(&game);
        }
    }
});
