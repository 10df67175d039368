//! TETR.IO's replay files. Each game that is read can be stored, and played again to the same end.
#![no_main]

use minokit::formats::tetrio::read;
use minokit_fuzz::{briefly, check_recordings};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    check_recordings(briefly(|cancel| read(&text, cancel)).unwrap_or_default());
});
