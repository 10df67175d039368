//! Queues and patterns.
#![no_main]

use minokit::search::Puzzle;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((rules, text)) = minokit_fuzz::rules_and_text(data) else { return };
    if let Ok(queue) = rules.parse_queue(&text) {
        let names: String =
            queue.iter().map(|&kind| rules.definition(kind).kind.to_string()).collect();
        assert_eq!(rules.parse_queue(&names), Ok(queue));
    }
    // Alternatives are listed whole, which is slow for millions of queues and finds nothing more.
    if text.matches(['*', '＊', '[', '［']).count() > 3 && text.contains([';', '；', '\n', '\r'])
    {
        return;
    }
    if let Ok(pattern) = rules.parse_pattern(&text, &mut minokit::Cancel::never()) {
        let board = minokit::Board::new(rules.clone());
        _ = Puzzle { field: board.field(), lines: 4, hold: true }.pattern_obstacle(&pattern);
        let [first, last] = [0, pattern.total() - 1].map(|index| pattern.queue(index, usize::MAX));
        assert_eq!((first.len(), first == last), (last.len(), pattern.total() == 1));
    }
});
