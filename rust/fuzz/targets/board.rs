//! Board text: whatever is read is written, and reads back equal.
#![no_main]

use minokit::Board;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((rules, text)) = minokit_fuzz::rules_and_text(data) else { return };
    minokit::formats::fumen::is_meant(&text, rules);
    if let Ok(board) = Board::from_text(&text, rules.clone()) {
        assert_eq!(Board::from_text(&board.to_string(), rules.clone()), Ok(board));
    }
});
