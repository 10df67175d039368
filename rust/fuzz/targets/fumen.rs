//! Fumens and links: whatever is read and can be written reads back equal.
#![no_main]

use minokit::formats::fumen::{MAX_PAGES, decode, encode};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((rules, text)) = minokit_fuzz::rules_and_text(data) else { return };
    let Ok(pages) = decode(&text, rules, MAX_PAGES) else { return };
    match encode(&pages) {
        Ok(text) => assert_eq!(decode(&text, rules, MAX_PAGES), Ok(pages)),
        // Another writer may have left unescaped what we escape.
        Err(error) => assert!(error.to_string().contains("once escaped"), "{error}"),
    }
});
