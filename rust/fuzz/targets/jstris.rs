//! Jstris's replay files. Each game that is read can be stored, and played again to the same end.
#![no_main]

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use minokit::formats::jstris::read;
use minokit_fuzz::{briefly, check_recordings};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // A first byte below 40 picks a mode and a soft drop, and the rest is then the actions themselves.
    let text = match data {
        [first @ ..40, actions @ ..] => format!(
            r#"{{"c":{{"v":3.3,"seed":"{first}","m":{},"softDropId":{}}},"d":"{}"}}"#,
            u32::from(first % 8 + 1) << 16 | 1,
            first / 8,
            BASE64_STANDARD.encode(actions)
        ),
        _ => String::from_utf8_lossy(data).into(),
    };
    check_recordings(briefly(|cancel| read(&text, cancel)).unwrap_or_default());
});
