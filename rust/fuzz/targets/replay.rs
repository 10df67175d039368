//! Replay files. The text is also tried as the `game` of a file of each version, behind a checksum
//! that is right.
#![no_main]

use std::sync::LazyLock;

use minokit::Replay;
use minokit_fuzz::{RULES, briefly, check_stored};

static FILES: LazyLock<Vec<String>> =
    LazyLock::new(|| RULES.iter().map(|rules| rules.to_toml()).collect());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((_, text)) = minokit_fuzz::rules_and_text(data) else { return };
    let rules = &FILES[usize::from(data[0]) % FILES.len()];
    let sums = [text.split_ascii_whitespace().collect(), text.clone()]
        .map(|game: String| crc32fast::hash((rules.clone() + &game).as_bytes()));
    let rules = serde_json::Value::from(rules.as_str());
    let [first, second] = [(1, sums[0]), (2, sums[1])].map(|(version, checksum)| format!(
        r#"{{"format":"minokit-replay","version":{version},"checksum":{checksum},"rules":{rules},"game":{text}}}"#
    ));
    for replay in [text, first, second].iter().filter_map(|text| Replay::from_json(text).ok()) {
        assert_eq!(Replay::from_json(&replay.to_json().unwrap()).as_ref(), Ok(&replay));
        _ = replay.timed_inputs().count();
        _ = briefly(|cancel| replay.pages(cancel));
        if let Ok(game) = briefly(|cancel| replay.play(None, cancel)) {
            check_stored(&game);
        }
    }
});
