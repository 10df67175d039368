//! The payloads of pickles, behind a checksum that is right. Whatever loads can be used.
#![no_main]

use std::sync::Arc;

use minokit::batch::{Games, Moves, Views};
use minokit::formats::fumen::{self, Page};
use minokit::formats::stored::{Stored, StoredUnderRules};
use minokit::{
    Action, Board, Cancel, Children, DetachedPiece, Event, Explanation, Feature, Game, Handling,
    Lock, Match, Named, Origin, Position, Positions, Rules, Seed, Setup, Time,
};
use minokit_fuzz::{RULES, exercise, setup};

// The first byte picks the rules, and the second is the version.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&first, body)) = data.split_first() else { return };
    let rules = &RULES[usize::from(first) % RULES.len()];
    let payload = [body, &crc32fast::hash(body).to_le_bytes()].concat();

    _ = (Arc::<Rules>::from_bytes(&payload), Board::from_bytes(&payload, rules));
    _ = Lock::<DetachedPiece>::from_bytes(&payload);
    _ = Event::<DetachedPiece>::from_bytes(&payload).map(|event| event.time.millis());
    _ = Explanation::<DetachedPiece>::from_bytes(&payload);
    if let Ok(piece) = DetachedPiece::from_bytes(&payload) {
        let board = Board::new(rules.clone());
        _ = (piece.to_string(), board.field().attach(&piece).map(|piece| board.place(piece)));
    }
    if let Ok(handling) = Handling::from_bytes(&payload).map(|given| given.under(rules)) {
        let mut start = setup(rules.clone());
        start.handling = handling;
        exercise(Game::new(start));
    }
    if let Ok((position, _)) = <(Position, Option<Lock>)>::from_bytes(&payload, rules) {
        for (child, _) in position.children(None).unwrap().iter().step_by(7) {
            assert_eq!(Position::from_parts(child.to_parts()), Ok(child));
        }
        for (child, _) in
            position.children(Some(Time::SECOND)).iter().flat_map(Children::iter).step_by(7)
        {
            assert_eq!(Position::from_parts(child.to_parts()), Ok(child));
        }
        exercise(Game::recorded(Setup::at(Origin::Position(position), Seed::default())));
    }
    if let Ok(positions) = Positions::from_bytes(&payload, rules) {
        let cancel = &mut Cancel::never();
        for all in [positions.mirror(cancel), positions.children(None, cancel), Ok(positions)]
            .into_iter()
            .flatten()
        {
            all.write_features(
                Feature::ALL,
                &mut vec![0.0; all.len() * Feature::ALL.len()],
                cancel,
            )
            .unwrap();
            all.write_actions(&mut vec![0; all.len()], cancel).unwrap();
            all.unique(cancel).unwrap();
        }
    }
    if let Ok(page) = Page::from_bytes(&payload, rules) {
        _ = fumen::encode([&page]);
    }
    if let Ok(game) = Game::from_bytes(&payload, rules) {
        exercise(game);
    }
    if let Ok(mut duel) = Match::from_bytes(&payload, [rules; 2]) {
        for player in [0, 1, 0] {
            let first = |player: usize| duel.games()[player].placements(true).first().copied();
            _ = duel.place(&duel.due().filter_map(first).collect::<Vec<_>>());
            _ = duel.key(player, |game| game.press(Action::HardDrop));
            _ = duel.advance(Time::SECOND);
        }
        _ = (duel.to_json(["", ""]), duel.to_bytes());
    }
    if let Ok(mut games) = Games::from_bytes(&payload, rules) {
        let count = games.outcomes().len();
        for (moves, action) in
            [(Moves::Keys(Time::SECOND), 3), (Moves::Placements, 0), (Moves::Keys(Time::ZERO), 7)]
        {
            games.step(moves, &vec![action; count], Views::default()).unwrap();
        }
    }
});
