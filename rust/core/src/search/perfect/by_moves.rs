//! Which queues of a pattern have a perfect clear, found by trying their moves.

use super::Target;
use super::area::Area;
use super::solver::{Goal, QueueGroup, Queues, Solver};
use super::{CAPACITY, Puzzle};
use crate::board::Field;
use crate::error::{ErrorKind, Result};
use crate::geometry::bits;
use crate::pool::cores;
use crate::search::{Effort, Pattern, QueueSet, Stretch};

/// The cells that may be covered in each pass of a search of moves. Most queues that have a solution
/// have one that covers few, and there are far fewer such stacks.
const PASSES: [Option<u32>; 4] = [Some(0), Some(2), Some(5), None];

/// Adds to `solved` the queues of `pattern` that can reach a target on a field.
pub(in crate::search) fn solve_by_moves(
    area @ (field, Target { rows, .. }): (Field<'_>, Target),
    (pattern, hold): (&Pattern, bool),
    solved: &QueueSet,
    stretch: Stretch,
    effort: &mut Effort<'_, '_>,
) -> Result<()> {
    let Some(cropped @ Area { width, all, .. }) = Area::new(field.grid, rows) else {
        let message = format!("{rows} rows are too many to search here; place some pieces first");
        return Err(ErrorKind::Invalid.because(message));
    };
    let filled = cropped.cells(field.grid, 0);
    let scope =
        Puzzle { field, lines: rows, hold }.scope(pattern.places.iter().map(Vec::as_slice))?;
    let has_few_stacks = width <= 2 || (all & !filled).count_ones() <= 24;
    let passes = if has_few_stacks { &[None][..] } else { &PASSES };
    for (index, &most_covered) in passes.iter().enumerate() {
        let unsolved: Vec<_> =
            (0..pattern.total() as u32).filter(|&number| !solved.contains(number.into())).collect();
        let groups: Vec<_> = unsolved.chunks(Queues::BITS as usize).collect();
        let capacity =
            CAPACITY >> effort.threads.min(cores()).min(groups.len()).next_power_of_two().ilog2();
        let solver = || {
            let mut solver = Solver::new(area, hold, &scope.kinds, capacity);
            most_covered.inspect(|&more| solver.moves.keep_tidy(more));
            solver
        };
        effort.share(
            (groups.len(), stretch.part(index, passes.len())),
            solver,
            |solver, group, cancel| {
                let numbers = groups[group];
                let group = QueueGroup::new(
                    numbers.iter().map(|&number| pattern.queue(number.into(), scope.length)),
                );
                let all = !Queues::MAX.unbounded_shl(numbers.len() as u32);
                let done = all & !solver.solve(&group, all, &mut Goal::Solvable, cancel)?;
                let places = bits(done as u64).chain(bits((done >> 64) as u64).map(|bit| bit + 64));
                places.for_each(|place| solved.insert(numbers[place as usize].into()));
                Ok(())
            },
        )?;
    }
    Ok(())
}
