//! Queues and patterns.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((rules, text)) = minokit_fuzz::rules_and_text(data) else { return };
    if let Ok(queue) = rules.parse_queue(&text) {
        let names: String =
            queue.iter().map(|&kind| rules.definition(kind).kind.to_string()).collect();
        assert_eq!(rules.parse_queue(&names), Ok(queue));
    }
    if let Ok(pattern) = rules.parse_pattern(&text) {
        let [first, last] = [0, pattern.total() - 1].map(|index| pattern.queue(index, usize::MAX));
        assert_eq!((first.len(), first == last), (last.len(), pattern.total() == 1));
    }
});
