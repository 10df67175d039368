//! What the fuzz targets share.

use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use minokit::formats::pickle::{dump_game, load_game};
use minokit::{Action, Board, Cancel, Game, Handling, Named, Rules, Seed, Setup, Time};

/// The presets, and rules with pieces of their own and the smallest and the largest board.
pub static RULES: LazyLock<Vec<Arc<Rules>>> = LazyLock::new(|| {
    let own = [
        include_str!("../../../examples/pentomino.toml"),
        "width = 4\nheight = 4",
        "width = 32\nheight = 64",
    ];
    let own = own.map(|text| Arc::new(Rules::from_toml(text).unwrap()));
    Rules::presets().iter().map(|preset| preset.1.clone()).chain(own).collect()
});

/// The rules that the first byte picks, and the text of the others.
pub fn rules_and_text(data: &[u8]) -> Option<(&'static Arc<Rules>, String)> {
    let (&first, rest) = data.split_first()?;
    Some((&RULES[usize::from(first) % RULES.len()], minokit::formats::text::decode(rest).ok()?))
}

/// Runs `work`, which may rightly have no end, for a short time.
pub fn briefly<T>(work: impl FnOnce(&mut Cancel<'_>) -> T) -> T {
    let end = Instant::now() + Duration::from_millis(10);
    work(&mut Cancel::new(&mut || Instant::now() > end))
}

/// A game's start on an empty board.
pub fn setup(rules: Arc<Rules>) -> Setup {
    let handling = Handling::of(&rules);
    Setup {
        board: Board::new(rules),
        seed: Seed::default(),
        handling,
        queue: Arc::default(),
        held: None,
    }
}

/// Plays a little of everything, and checks that the game can still be stored.
pub fn exercise(mut game: Game) {
    _ = game.receive(2);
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
}

/// Checks that `game` reads back as it was written.
pub fn check_stored(game: &Game) {
    let payload = dump_game(game);
    assert_eq!(dump_game(&load_game(&payload, game.board().rules().clone()).unwrap()), payload);
}
