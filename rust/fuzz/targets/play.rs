//! Random calls under random valid rules. The kernels equal the plain search, and a replay its game.
#![no_main]

use std::fmt::Write;
use std::sync::Arc;

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use minokit::batch::{Games, Moves, Views};
use minokit::rules::{
    ClockSystem, HalfTurn, KeyStyle, LockMode, MoveSet, Randomizer, RotationSystem, SpinRule,
};
use minokit::search::{Bot, Budget, Puzzle, WEIGHTS};
use minokit::{
    Action, Backend, Fields, Game, Input, Named, Origin, Rules, Setup, Subframe, TapRate, Time,
};
use minokit_fuzz::{briefly, check_stored, setup};

fn name<T: Named>(data: &mut Unstructured<'_>) -> Result<&'static str> {
    Ok(data.choose(T::ALL)?.name())
}

fn rules_text(data: &mut Unstructured<'_>) -> Result<String> {
    let mut text = format!("preset = {:?}\n", data.choose(Rules::presets())?.0);
    let spans = ["0", "1", "'1f'", "'1/3f'", "500", "1e9"];
    let options = [
        format!("rotation = {:?}", name::<RotationSystem>(data)?),
        format!("half_turn = {:?}", name::<HalfTurn>(data)?),
        format!("spin = {:?}", name::<SpinRule>(data)?),
        format!("moves = {:?}", name::<MoveSet>(data)?),
        format!("randomizer = {:?}", name::<Randomizer>(data)?),
        format!("width = {}", data.int_in_range(4..=32)?),
        format!("height = {}", data.int_in_range(4..=64)?),
        format!("spawn_row = {}", data.int_in_range(0..=63)?),
        format!("previews = {}", data.int_in_range(0..=64)?),
        format!("timing.lock = {:?}", name::<LockMode>(data)?),
        format!("timing.gravity = {}", data.choose(&spans)?),
        format!("timing.lock_delay = {}", data.choose(&spans[1..])?),
        format!("timing.entry_delay = {}", data.choose(&spans)?),
        format!("controls.arr = {}", data.choose(&spans)?),
        format!("controls.style = {:?}", name::<KeyStyle>(data)?),
        format!("timing.clock = {:?}", name::<ClockSystem>(data)?),
        "garbage.entry = 'continuous'".into(),
        "garbage.messiness_within = 0.5".into(),
        "controls.drop_first = true".into(),
        "controls.initial_turn = true".into(),
        "top.clear_fault = true".into(),
        "top.keeps_cells = false".into(),
        "top.partial_lock_out = true".into(),
        "avalanche = true".into(),
        "top.keeps_pushed_cells = false".into(),
        "top.fixed_cells = true".into(),
        "top.spawn_lift = 2".into(),
        "clutch = true".into(),
        "lock_out = false".into(),
        "controls.initial_hold = true".into(),
        "attack.clears = [1000000000, 1000000000]".into(),
    ];
    for option in options {
        if data.arbitrary()? {
            writeln!(text, "{option}").unwrap();
        }
    }
    if data.arbitrary()? {
        let (size, bits) = (data.int_in_range(1..=5)?, data.arbitrary::<u32>()?);
        let cells: Vec<_> = (0..size * size)
            .filter(|bit| bits >> bit & 1 == 1)
            .map(|bit| [bit % size, bit / size])
            .collect();
        writeln!(text, "pieces = 'A1A1TI'\nkinds.A1 = {{ size = {size}, cells = {cells:?} }}")
            .unwrap();
    }
    Ok(text)
}

fn compare_generators(game: &Game) {
    let field = game.field();
    let (kinds, grids) = (field.rules.dealt(), &[*field.grid; 8]);
    let fields = Fields { rules: field.rules, grids };
    let size = 12 * field.grid.width() * field.grid.height();
    let offsets: [_; 8] = std::array::from_fn(|index| index * size);
    let masks = |backend, kind| {
        let mut masks = vec![0; 8 * size];
        fields.expand(backend, kind, &offsets, &mut masks);
        masks
    };
    for backend in Backend::available().filter(|&backend| backend != Backend::Plain) {
        assert!(kinds.iter().all(|&kind| masks(backend, kind) == masks(Backend::Plain, kind)));
        if let Some(piece) = game.piece() {
            assert_eq!(
                field.placements_on(backend, piece),
                field.placements_on(Backend::Plain, piece)
            );
        }
    }
}

/// A position plays a move as its game does, and as a game that is rebuilt from it.
fn compare_position(game: &Game, number: u8) {
    let Some(position) = game.position() else { return };
    let piece = *position.placements().iter().cycle().nth(number.into()).unwrap();
    let (child, lock) = position.play(piece).unwrap();
    let seed = u64::from(number).into();
    for mut twin in [game.reseeded(seed), Game::new(Setup::at(Origin::Position(position), seed))] {
        let theirs = twin.place(piece).unwrap();
        assert_eq!(
            (lock.lines, lock.attack, lock.sent),
            (theirs.lines, theirs.attack, theirs.sent)
        );
        assert_eq!(child.bare().incoming(), twin.bare_position().incoming());
        assert!(
            child.bare().grid().unknown_rows() > 0
                || child.bare().grid() == twin.bare_position().grid()
        );
    }
}

/// A placement that can be reached in time has a schedule.
fn play_in_time(game: &mut Game, number: u8) {
    let Ok(rate) = TapRate::new(game.rules(), f64::from(number) / 4.0) else { return };
    let placements = game.placements_in_time(true, rate);
    let Some(&piece) = placements.iter().cycle().nth(number.into()) else { return };
    for (time, input) in game.schedule(piece, rate).unwrap() {
        drop(game.advance(time - game.time()));
        match input {
            Input::Press(key) => drop(game.press(key)),
            Input::Release(key) => drop(game.release(key)),
            _ => {}
        }
    }
}

fn call(game: &mut Game, data: &mut Unstructured<'_>) -> Result<()> {
    let (action, number) = (*data.choose(Action::ALL)?, data.arbitrary::<u8>()?);
    match data.int_in_range(0..=20)? {
        20 => play_in_time(game, number),
        0..=2 => drop(game.apply(action)),
        3 => drop(game.press(action)),
        4 => drop(game.release(action)),
        5 => drop(game.charge(action)),
        6 => drop(game.advance(Time::from_millis(f64::from(number).powi(2) / 7.0).unwrap())),
        7 => drop(game.add_garbage((number % 4).into(), number / 8)),
        8 => drop(game.receive((number % 9).into(), number.checked_sub(250))),
        14 => drop(game.announce((number % 9).into(), None, Some((number / 64).into()))),
        15 => drop(game.confirm((number % 4).into())),
        16 => drop(game.step_to(Subframe::new(f64::from(number) / 256.0).unwrap())),
        9 => compare_generators(game),
        10 => {
            let mut bot = Bot { budget: Budget::Nodes(700), network: None, ..Bot::default() };
            for (index, name) in (0..).zip(WEIGHTS.map(|weight| weight.name)) {
                *bot.weights.get_mut(name).unwrap() = -f32::from(number.rotate_left(index) % 4);
            }
            if let Some(Ok(found)) =
                game.position().map(|position| briefly(|cancel| bot.analyse(&position, cancel)))
            {
                game.place(found.plans[0].moves[0]).unwrap();
            }
        }
        11 => {
            let (board, queue) =
                (game.board(), game.previews().iter().copied().take(4).collect::<Vec<_>>());
            let puzzle =
                Puzzle { field: board.field(), lines: usize::from(number % 64) + 1, hold: true };
            for solution in
                briefly(|cancel| puzzle.solutions(&queue, 2, cancel)).unwrap_or_default()
            {
                let end =
                    solution.into_iter().fold(board.clone(), |board, piece| board.place(piece));
                assert_eq!(end.grid().stack_height(), 0);
            }
        }
        12 => {
            let mut games = Games::of(&[game]).unwrap();
            let layout = *games.layout();
            let [board, pieces, state, mask] =
                &mut [layout.rows * layout.width, layout.pieces, 6, layout.action_count()]
                    .map(|size| vec![0; size]);
            games
                .step(
                    Moves::Keys(Time::ZERO),
                    &[action as u32],
                    Views { board, pieces, state, mask },
                )
                .unwrap();
            game.apply(action);
            assert_eq!(mask.iter().filter(|&&byte| byte == 1).count(), game.placements(true).len());
        }
        13 => compare_position(game, number),
        _ => {
            let placements = game.placements(true);
            if let Some(&placement) = placements.iter().cycle().nth(number.into()) {
                game.place(placement).unwrap();
            }
        }
    }
    Ok(())
}

fn play(data: &mut Unstructured<'_>) -> Result<()> {
    let Ok(rules) = Rules::from_toml(&rules_text(data)?) else { return Ok(()) };
    let mut game = Game::recorded(setup(Arc::new(rules)));
    while !data.is_empty() && !game.is_over() {
        call(&mut game, data)?;
    }
    check_stored(&game);
    let bot = Bot { budget: Budget::Nodes(0), ..Bot::default() };
    for played in
        briefly(|cancel| game.replay().unwrap().unwrap().moves(cancel)).iter().flatten().take(9)
    {
        _ = briefly(|cancel| bot.judge(&[(played.position.clone(), played.lock.piece)], cancel));
    }
    if let Ok(twin) = briefly(|cancel| game.replay().unwrap().unwrap().play(None, cancel)) {
        assert_eq!(
            (twin.board(), twin.piece(), twin.score()),
            (game.board(), game.piece(), game.score())
        );
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    _ = play(&mut Unstructured::new(data));
});
