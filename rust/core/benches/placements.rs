//! Times the two kernels on boards from a file, for `benchmarks/compare.py`.
//!
//! The arguments are `single` or `lanes`, a file with one board on each line, and a number of
//! repeats. It counts the placements of the seven pieces on each board under `guideline`.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;
use std::{env, fs};

use minokit::{Backend, Board, Field, Fields, Rules};

fn main() -> Result<(), Box<dyn Error>> {
    // Cargo adds `--bench`.
    let arguments: Vec<_> = env::args().skip(1).filter(|word| word != "--bench").collect();
    let [kernel, path, repeats] = &arguments[..] else {
        return Err("usage: cargo bench --bench placements -- single|lanes BOARDS REPEATS".into());
    };
    Backend::select_from_environment()?;
    let rules = Rules::preset("guideline")?;
    let read = |line| Board::from_text(line, rules.clone()).map(|board| *board.grid());
    let text = fs::read_to_string(path)?;
    let grids = text.split_whitespace().map(read).collect::<Result<Vec<_>, _>>()?;

    let count: &dyn Fn() -> u64 = match kernel.as_str() {
        "single" => &|| {
            let fields = black_box(&grids).iter().map(|grid| Field { rules, grid });
            let on_one = |field: Field<'_>| -> u64 {
                rules.dealt().iter().map(|&kind| field.count_placements(kind)).sum()
            };
            fields.map(on_one).sum()
        },
        "lanes" => &|| {
            let fields = Fields { rules, grids: black_box(&grids) };
            let counts = fields.count_placements(Backend::current(), rules.dealt());
            counts.into_iter().map(u64::from).sum()
        },
        _ => return Err(format!("the kernel must be single or lanes, not {kernel:?}").into()),
    };
    let (repeats, start) = (repeats.parse::<u32>()?, Instant::now());
    let nodes: u64 = (0..repeats).map(|_| count()).sum();
    println!("Nodes: {nodes} Time: {:.3}ms", start.elapsed().as_secs_f64() * 1000.0);
    Ok(())
}
