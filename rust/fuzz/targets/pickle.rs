//! The payloads of pickles, behind a checksum that is right. Whatever loads can be used.
#![no_main]

use minokit::batch::{Moves, Views};
use minokit::formats::{fumen, pickle};
use minokit::{Board, DetachedPiece, Event, Explanation, Game, Handling, Lock, Setup, Time};
use minokit_fuzz::{RULES, exercise, setup};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&first, json)) = data.split_first() else { return };
    let (rules, mut payload) = (&RULES[usize::from(first) % RULES.len()], [&[1], json].concat());
    payload.extend(crc32fast::hash(&payload).to_le_bytes());

    _ = (pickle::load_rules(&payload), pickle::load_board(&payload, rules.clone()));
    _ = pickle::load::<Lock<DetachedPiece>>(&payload);
    _ = pickle::load::<Event<DetachedPiece>>(&payload).map(|event| event.time.millis());
    _ = pickle::load::<Explanation<DetachedPiece>>(&payload);
    if let Ok(piece) = pickle::load::<DetachedPiece>(&payload) {
        let board = Board::new(rules.clone());
        _ = (piece.to_string(), board.attach(&piece).map(|piece| board.place(piece)));
    }
    if let Ok(handling) = pickle::load::<Handling>(&payload) {
        exercise(Game::new(Setup { handling, ..setup(rules.clone()) }));
    }
    if let Ok(page) = pickle::load_page(&payload, rules.clone()) {
        _ = fumen::encode([&page]);
    }
    if let Ok(game) = pickle::load_game(&payload, rules.clone()) {
        exercise(game);
    }
    if let Ok(mut games) = pickle::load_games(&payload, rules) {
        let count = games.outcomes().len();
        for (moves, action) in
            [(Moves::Keys(Time::SECOND), 3), (Moves::Placements, 0), (Moves::Keys(Time::ZERO), 7)]
        {
            games.step(moves, &vec![action; count], Views::default()).unwrap();
        }
    }
});
