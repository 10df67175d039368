//! Every back end, on one board at a time and on many together, equals the plain search.

use std::sync::Arc;

use fastrand::Rng;
use minokit::rules::{HalfTurn, MoveSet, RotationSystem, SpinRule};
use minokit::{
    Backend, Board, Cancel, Cell, Field, Fields, Grid, KindId, Named, Piece, Rotation, Rules, Spin,
};

const BOARDS: usize = 50;

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// A piece of any shape, A1, with a kick table of any reach, which the T may have too.
fn custom_piece(rng: &mut Rng) -> String {
    let (size, reach) = (rng.i8(1..=5), pick(rng, &[1, 2, 2, 3, 10]));
    let pairs = |rng: &mut Rng, range: std::ops::RangeInclusive<i8>, count: usize| {
        let mut all: Vec<_> =
            range.clone().flat_map(|x| range.clone().map(move |y| [x, y])).collect();
        rng.shuffle(&mut all);
        all.truncate(count);
        all
    };
    let count = rng.usize(1..=7);
    let cells = pairs(rng, 0..=size - 1, count);
    let is_round = cells.iter().all(|&[x, y]| cells.contains(&[y, size - 1 - x]));
    let (t, is_exact) =
        (pick(rng, &["", "", "", "[kinds.T]\nkicks = 'own'\n"]), !is_round && rng.u8(..3) == 0);
    let mut text =
        format!("{t}[kinds.A1]\nsize = {size}\ncells = {cells:?}\nkicks = 'own'\n[kicks.own]\n");
    for turn in
        "0-R R-0 R-2 2-R 2-L L-2 L-0 0-L 0-2 2-0 R-L L-R".split(' ').take(pick(rng, &[8, 12]))
    {
        let count = rng.usize(..16);
        let mut tests = pairs(rng, -reach..=reach, count);
        if is_exact && !tests.is_empty() && rng.bool() {
            let upgrades: Vec<_> = (1..=tests.len()).filter(|_| rng.bool()).collect();
            text += &format!("{turn} = {{ tests = {tests:?}, upgrades = {upgrades:?} }}\n");
            continue;
        }
        tests.retain(|&test| test != [0, 0]);
        text += &format!("{turn} = {tests:?}\n");
    }
    text
}

fn random_rules(rng: &mut Rng) -> Arc<Rules> {
    let system = if rng.bool() {
        pick(rng, RotationSystem::ALL).name()
    } else {
        pick(rng, &["srs", "srs+"])
    };
    let height = pick(rng, &[4, 7, 12, 15, 16, 17, 22, 31, 32, 33, 40, 40, 40, 64]);
    let any_row = rng.u32(..height - 1);
    let mut text = format!(
        "rotation = {system:?}\nhalf_turn = {:?}\nspin = {:?}\navalanche = {}\n\
         width = {}\nheight = {height}\nspawn_row = {}\n",
        pick(rng, HalfTurn::ALL).name(),
        pick(rng, SpinRule::ALL).name(),
        rng.bool(),
        pick(rng, &[4, 5, 7, 10, 10, 10, 10, 12, 15, 16, 17, 20, 32]),
        pick(rng, &[height - 2, 20.min(height - 2), any_row]),
    );
    if rng.u8(..3) == 0 {
        text += &format!("moves = {:?}\n", pick(rng, &MoveSet::ALL[1..]).name());
    }
    text += &custom_piece(rng);
    Arc::new(Rules::from_toml(&text).unwrap())
}

/// Noise, a holed or towering stack, or the result of careless play.
fn random_grid(rng: &mut Rng, rules: &Arc<Rules>, kinds: &[KindId]) -> Grid {
    let mut board = Board::new(rules.clone());
    let (width, height) = (board.grid().width() as i32, board.grid().height() as i32);
    let near_spawn = rules.options().spawn_row.get() as i32 + rng.i32(-4..=2);
    let any = rng.i32(0..=height);
    let rows = pick(rng, &[4, 8, 12, 14, near_spawn, any]).clamp(0, height);
    if rng.u8(..4) == 0 {
        for _ in 0..rows * width / 6 {
            let placements = board.field().placements(pick(rng, kinds)).to_vec();
            if let Some(piece) =
                (0..3).filter_map(|_| rng.choice(&placements)).min_by_key(|piece| piece.y)
            {
                board = board.place(*piece);
            }
        }
        return *board.grid();
    }
    let (density, roughness) = (0.1 + 0.8 * rng.f32(), pick(rng, &[0, 3, rows]));
    for x in 0..width {
        for y in 0..rows - rng.i32(0..=roughness) {
            if rng.f32() < density {
                board.set(x, y, Cell::GARBAGE).unwrap();
            }
        }
    }
    *board.grid()
}

fn compare(seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        let rules = &random_rules(rng);
        let all: Vec<_> = rules.kinds().map(|(kind, _)| kind).collect();
        let grids: Vec<_> = (0..BOARDS).map(|_| random_grid(rng, rules, &all)).collect();
        let kinds = [rules.kind_named(pick(rng, &["T", "T", "A1"])).unwrap(), pick(rng, &all)];
        let fields = || grids.iter().map(|grid| Field { rules, grid });
        let one_by_one = |backend| -> Vec<_> {
            fields()
                .flat_map(|field| kinds.map(|kind| field.placements_on(backend, kind).to_vec()))
                .collect()
        };
        let (root, queue) = (fields().next().unwrap(), [pick(rng, &all), kinds[1], kinds[0]]);
        let is_small =
            queue.iter().map(|&kind| root.count_placements(kind)).product::<u64>() < 6000;
        let perft =
            |backend| is_small.then(|| root.perft_on(backend, &queue, 1, &mut Cancel::never()));

        let (expected, nodes) = (one_by_one(Backend::Plain), perft(Backend::Plain));
        let counts: Vec<_> = expected.iter().map(|placements| placements.len() as u32).collect();
        let together = Fields { rules, grids: &grids };
        let size = 12 * grids[0].width() * grids[0].height();
        let offsets: Vec<_> = (0..BOARDS).map(|index| index * size).collect();
        let masks = |backend, kind| {
            let mut masks = vec![0; BOARDS * size];
            together.expand(backend, kind, &offsets, &mut masks);
            masks
        };
        let plain_masks = kinds.map(|kind| masks(Backend::Plain, kind));
        for backend in Backend::available().skip(1) {
            let case = format!("seed {seed} on {backend:?}");
            assert!(one_by_one(backend) == expected, "one by one, {case}");
            assert!(kinds.map(|kind| masks(backend, kind)) == plain_masks, "together, {case}");
            assert_eq!(together.count_placements(backend, &kinds), counts, "{case}");
            assert_eq!(perft(backend), nodes, "{case}");
        }
    }
}

/// Asking about one piece, by either route, agrees with the list for every piece that fits.
fn compare_bit_tests(seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        let rules = &random_rules(rng);
        let all: Vec<_> = rules.kinds().map(|(kind, _)| kind).collect();
        let (kind, grid) = (pick(rng, &all), &random_grid(rng, rules, &all));
        let field = Field { rules, grid };
        let (set, listed) =
            (field.placements(kind), field.placements_on(Backend::Plain, kind).to_vec());
        for (x, y) in (-3..35).flat_map(|x| (-3..67).map(move |y| (x, y))) {
            for (&rotation, &spin) in
                Rotation::ALL.iter().flat_map(|r| Spin::ALL.iter().map(move |s| (r, s)))
            {
                let piece = Piece { kind, spin, rotation, x, y };
                let expected = listed.contains(&piece.canonical(rules));
                assert_eq!(set.contains(piece), expected, "seed {seed}: {piece:?}");
                assert_eq!(
                    field.fits(piece) && field.is_placement(kind, piece),
                    expected,
                    "seed {seed}: {piece:?}"
                );
            }
        }
    }
}

#[test]
fn on_a_seeded_sample() {
    compare(0..120);
    compare_bit_tests(0..60);
}

#[test]
fn where_a_kick_jumps_over_rows_into_a_deep_hole() {
    compare(4142..4143);
}

#[test]
#[ignore = "takes minutes"]
fn on_a_million_boards() {
    compare(0..(1_000_000 / BOARDS) as u64);
    compare_bit_tests(0..3000);
}
