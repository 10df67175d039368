//! Pictures and glued fumens as builds, and every question of the finder. The first line is the pattern.
#![no_main]

use minokit::formats::fumen;
use minokit::search::finder::{self, Build, Demand, Filling, Mode, Question, WantedSpin};
use minokit::search::{Effort, Progress};
use minokit::{Board, Named};
use minokit_fuzz::briefly;

fn ask<T>(search: impl FnOnce(&mut Effort<'_, '_>) -> T) -> T {
    briefly(|cancel| search(&mut Effort { threads: 1, progress: &Progress::default(), cancel }))
}

/// The board of a text, the same with what is drawn on it, and its builds.
fn read(text: &str, rules: &std::sync::Arc<minokit::Rules>) -> Option<(Board, Board, Vec<Build>)> {
    if let Ok(pages) = fumen::decode(text, rules, 100) {
        let board = Board::clone(&pages[0].board);
        let moves: Vec<_> =
            pages.iter().filter_map(|page| page.piece?.attach(rules).ok()).collect();
        let build =
            Build::from_moves(&board, &moves).ok().filter(|build| build.check(&board).is_ok())?;
        return Some((board.clone(), Board::new(rules.clone()), vec![build]));
    }
    let picture = Board::from_text(text, rules.clone()).ok()?;
    let cuts = briefly(|cancel| Build::from_picture(&picture, cancel));
    let (board, builds) = cuts.unwrap_or_else(|_| (picture.clone(), Vec::new()));
    Some((board, picture, builds))
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((rules, text)) = minokit_fuzz::rules_and_text(data) else { return };
    let Some((pattern, text)) = text.split_once('\n') else { return };
    let (Ok(pattern), Some((board, picture, builds))) =
        (rules.parse_alternatives(pattern), read(text, rules))
    else {
        return;
    };
    for build in builds.iter().take(3) {
        build.check(&board).unwrap();
        if let Ok((moves, _)) = briefly(|cancel| build.moves(&board, cancel)) {
            let (mut again, mut pieces) =
                (Build::from_moves(&board, &moves).unwrap().0, build.0.clone());
            again.sort();
            pieces.sort();
            assert_eq!(again, pieces);
        }
        build.mirror(rules).inspect(|mirror| mirror.check(&board.mirror()).unwrap()).ok();
    }

    // Millions of queues only take long to list.
    if data.iter().filter(|byte| b"*[".contains(byte)).count() > 2 {
        return;
    }
    let Ok(queues) = briefly(|cancel| pattern.queues(cancel)) else { return };
    let (choice, lines) = (data.len(), picture.grid().stack_height().max(1) as usize);
    let question = Question { board: &board, pattern: &pattern, hold: choice % 2 == 0 };
    if let (Ok((_, solved)), Ok(paths)) =
        (ask(|effort| question.percent(lines, effort)), ask(|effort| question.path(lines, effort)))
    {
        assert_eq!(solved.count(), paths.solved.count());
    }
    if let Some(build) = builds.first() {
        let mode = Mode::ALL[choice / 2 % Mode::ALL.len()];
        _ = ask(|effort| {
            finder::cover(
                &[(&board, build.clone())],
                (&queues, question.hold),
                (Demand::Mode(mode), true),
                effort,
            )
        });
    }
    let empty = Board::new(rules.clone());
    _ = ask(|effort| {
        Question { board: &empty, ..question }.setup(
            [board.grid(), picture.grid()],
            Filling {
                combination: choice % 3 == 0,
                pieces: (choice % 5 == 0).then_some(lines),
                in_full: choice % 7 == 0,
            },
            effort,
        )
    });
    let least = [minokit::Spin::Mini, minokit::Spin::Full][choice / 4 % 2];
    let wanted = WantedSpin { lines: choice as u32 % 4, least, kinds: u32::MAX };
    _ = ask(|effort| question.spin(wanted, (lines + 1, u64::MAX), effort));
    _ = briefly(|cancel| finder::ren(&board, &queues.queue(0, 20), question.hold, cancel));
});
