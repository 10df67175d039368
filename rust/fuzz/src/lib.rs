//! What the fuzz targets share.

use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use minokit::formats::Recording;
use minokit::formats::stored::StoredUnderRules;
use minokit::{Action, Cancel, Game, Named, Replay, Rules, Seed, Setup, Time};

/// The presets, and rules with pieces of their own and the smallest and the largest board.
pub static RULES: LazyLock<Vec<Arc<Rules>>> = LazyLock::new(|| {
    let custom = [
        include_str!("../../../examples/pentomino.toml"),
        "width = 4\nheight = 4",
        "width = 32\nheight = 64",
    ];
    let custom = custom.map(|text| Arc::new(Rules::from_toml(text).unwrap()));
    Rules::presets().iter().map(|preset| preset.1.clone()).chain(custom).collect()
});

/// The rules that the first byte picks, and the text of the others.
pub fn rules_and_text(data: &[u8]) -> Option<(&'static Arc<Rules>, String)> {
    let (&first, rest) = data.split_first()?;
    Some((&RULES[usize::from(first) % RULES.len()], String::from_utf8_lossy(rest).into()))
}

/// Runs `work`, which may rightly have no end, for a short time.
pub fn briefly<T>(work: impl FnOnce(&mut Cancel<'_>) -> T) -> T {
    let end = Instant::now() + Duration::from_millis(10);
    work(&mut Cancel::new(&mut || Instant::now() > end))
}

/// A game's start on an empty board.
pub fn setup(rules: Arc<Rules>) -> Setup {
    Setup::new(rules, Seed::default())
}

/// Plays a little of everything, and checks that the game can still be stored.
pub fn exercise(mut game: Game) {
    _ = game.receive(2, None);
    for &action in Action::ALL {
        _ = game.press(action);
        _ = game.advance(Time::from_millis(40.0).unwrap());
        _ = game.release(action);
        game.apply(action);
    }
    if let Some(&placement) = game.placements(true).last() {
        game.place(placement).unwrap();
    }
    check_stored(&game);
    check_stored(&game.reseeded(Seed::default()));
}

/// Checks that each game that a reader has given can be stored, and played again to the same end.
pub fn check_recordings(recordings: Vec<Recording>) {
    for Recording { replay, .. } in recordings {
        assert_eq!(Replay::from_json(&replay.to_json().unwrap()).as_ref(), Ok(&replay));
        _ = briefly(|cancel| replay.moves(cancel));
        match briefly(|cancel| replay.play(None, cancel)) {
            Ok(game) => {
                check_stored(&game);
                assert_eq!(game.replay(), Ok(Some(replay.clone())));
            }
            Err(error) => assert!(error.to_string().ends_with("was stopped"), "{error}"),
        }
    }
}

/// Checks that `game` reads back as it was written.
pub fn check_stored(game: &Game) {
    let (bytes, rules) = (game.to_bytes().unwrap(), game.rules());
    assert_eq!(Game::from_bytes(&bytes, rules).unwrap().to_bytes(), Ok(bytes));
    if let Some(position) = game.position() {
        let stored = (position, game.last_lock());
        assert_eq!(StoredUnderRules::from_bytes(&stored.to_bytes().unwrap(), rules), Ok(stored));
    }
}
