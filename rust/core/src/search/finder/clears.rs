//! Which queues can fill some rows exactly.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::collections::{Collection, Collections, MAX_PIECES};
use super::frame::{Frame, with_headroom};
use super::orders::{Demand, Mode, Orders};
use super::queues::{NONE, Queues, Wanted, chunks};
use super::tilings::{Tilings, Visitor};
use super::{Question, cells_of, refusal};
use crate::board::{Field, Grid};
use crate::cancel::Cancel;
use crate::error::{ErrorKind, Result, counted};
use crate::rules::Rules;
use crate::search::QueueSet;
use crate::search::perfect::{Target, solve_by_moves};
use crate::search::{Alternatives, Pattern};
use crate::search::{Effort, Stretch};

/// Tilings with few split parts can be played far more often, so they are tried first.
const SPLITS: [Range<usize>; 4] = [0..1, 1..2, 2..3, 3..usize::MAX];

impl Question<'_> {
    /// The queues, cut to the pieces that matter, and those of them that can fill exactly the lowest `lines` rows.
    pub fn percent(self, lines: usize, effort: &mut Effort<'_, '_>) -> Result<(Pattern, QueueSet)> {
        let (rules, pattern) = (self.board.rules(), self.queues_to_fill(lines, effort.cancel)?);
        let (solved, hold) = (QueueSet::new(&pattern), self.holds());
        if !solve(
            (rules, self.board.grid(), lines),
            (&pattern, hold),
            &solved,
            Stretch::WHOLE,
            effort,
        )? {
            let rules = &*with_headroom(rules, lines)?;
            let mut grid = self.board.grid().under(rules);
            let rows = lines - grid.remove(grid.full_rows(), 0).lines as usize;
            let field = Field { rules, grid: &grid };
            solve_by_moves(
                (field, Target::exactly(rows)),
                (&pattern, hold),
                &solved,
                Stretch::WHOLE,
                effort,
            )?;
        }
        Ok((pattern, solved))
    }

    /// The queues, cut to the most pieces that can fill the lowest `lines` rows, and one to hold.
    /// Refused if counting shows that none could fill them.
    pub fn queues_to_fill(self, lines: usize, cancel: &mut Cancel<'_>) -> Result<Pattern> {
        let (rules, grid) = (self.board.rules(), self.board.grid());
        let count = |from: usize| -> usize {
            grid.columns()
                .iter()
                .map(|column| column.unbounded_shr(from as u32).count_ones() as usize)
                .sum()
        };
        if lines > grid.height() {
            return Err(refusal(format!(
                "lines must be at most the board's height of {}, not {lines}",
                grid.height()
            )));
        }
        if grid.unknown_rows() > 0 {
            return Err(refusal("the board has unknown rows, which never clear".into()));
        }
        if count(lines) > 0 {
            return Err(refusal(format!(
                "the stack is {} rows high, so {} of its cells {} above the {lines} to clear",
                grid.stack_height(),
                count(lines),
                if count(lines) == 1 { "is" } else { "are" }
            )));
        }
        let (empty, length) = (lines * grid.width() - count(0), self.pattern.length());
        let mut sizes: Vec<_> = self
            .pattern
            .cut(empty + 1)
            .kinds()
            .into_iter()
            .map(|kind| cells_of(rules, kind))
            .collect();
        sizes.sort_unstable();
        sizes.dedup();
        // For each number of cells, the fewest and the most pieces that have it.
        let mut ways = vec![Some((0, 0))];
        for cells in 1..=empty {
            let fewer = sizes.iter().filter_map(|&size| ways[cells.checked_sub(size)?]);
            ways.push(
                fewer.map(|(a, b)| (a + 1, b + 1)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))),
            );
        }
        let rows = if lines == 1 { "row has".into() } else { format!("{lines} rows have") };
        let area = format!("the lowest {rows} {}", counted(empty, "empty cell"));
        match ways[empty] {
            Some((0, _)) => Err(refusal(format!("{area}, so there is nothing to solve"))),
            Some((fewest, _)) if fewest > length => Err(refusal(format!(
                "{area}, which take {}, and the queues have {length}",
                counted(fewest, "piece")
            ))),
            Some((_, most)) => self.pattern.cut(most + usize::from(self.holds())).queues(cancel),
            None => {
                let sizes = sizes.iter().map(usize::to_string).collect::<Vec<_>>().join(" or ");
                Err(refusal(format!("{area}, which pieces of {sizes} cells cannot add up to")))
            }
        }
    }
}

/// The tilings of the lowest `rows` of `grid` by the first pieces of `pattern`, and how many of those
/// matter; `None` if there are too many.
pub(super) fn tilings_of(
    (rules, grid, rows): (&Arc<Rules>, &Grid, usize),
    (pattern, hold): (&Alternatives, bool),
    cancel: &mut Cancel<'_>,
) -> Result<Option<(Tilings, usize)>> {
    let frame = Frame::of_rows(rules, grid, rows)?;
    let cells = frame.all().count_ones() as usize;
    let most =
        pattern.kinds().into_iter().map(|kind| cells / cells_of(rules, kind)).max().unwrap_or(0);
    if most.min(pattern.length()) > MAX_PIECES {
        return Ok(None);
    }
    let length = (most + usize::from(hold)).clamp(1, pattern.length());
    let collections = Collections::of_pattern(rules, &pattern.cut(length), cells, cancel)?;
    Ok(Tilings::new(frame, collections, cancel)?.map(|tilings| (tilings, length)))
}

/// Adds to `solved` the queues of `pattern` that can fill exactly the lowest rows of a grid. Returns
/// false, perhaps having added only some, if the question passes a limit of tilings.
pub(in crate::search) fn solve(
    area: (&Arc<Rules>, &Grid, usize),
    (pattern, hold): (&Pattern, bool),
    solved: &QueueSet,
    stretch: Stretch,
    effort: &mut Effort<'_, '_>,
) -> Result<bool> {
    // In more rows, parts can be split in so many ways that a search of moves is quicker.
    if area.2 > 6 {
        return Ok(false);
    }
    match solve_by_tilings(area, (pattern, hold), solved, stretch, effort) {
        Err(error) if error.kind() == ErrorKind::Invalid => Ok(false),
        outcome => outcome,
    }
}

fn solve_by_tilings(
    area: (&Arc<Rules>, &Grid, usize),
    (pattern, hold): (&Pattern, bool),
    solved: &QueueSet,
    stretch: Stretch,
    effort: &mut Effort<'_, '_>,
) -> Result<bool> {
    let Some((tilings, length)) = tilings_of(area, (&pattern.alternatives, hold), effort.cancel)?
    else {
        return Ok(false);
    };
    let chunks = chunks(pattern, length, &tilings.collections);
    for (index, numbers) in chunks.iter().enumerate() {
        let unsolved = numbers.clone().filter(|&number| !solved.contains(number));
        let queues = &Queues::new((pattern, length, hold), unsolved, &tilings.collections);
        let (prospects, tasks, log) = (tilings.prospects(), tilings.tasks(), Mutex::default());
        effort.share(
            (SPLITS.len() * tasks, stretch.part(index, chunks.len())),
            || Solver::new(&tilings, queues, &log),
            |solver, task, cancel| {
                solver.catch_up();
                tilings.walk(task % tasks, SPLITS[task / tasks].clone(), &prospects, solver, cancel)
            },
        )?;
        log.into_inner()
            .expect("no thread panics")
            .into_iter()
            .for_each(|number| solved.insert(number.into()));
    }
    Ok(true)
}

/// Strikes off the queues that each tiling covers.
struct Solver<'a> {
    orders: Orders<'a>,
    /// All the queues, and this solver's own packing of them once many are solved.
    queues: (&'a Queues<'a>, Option<Queues<'a>>),
    wanted: Wanted,
    /// The numbers of the queues that any thread has solved, and how many of those it has read.
    log: &'a Mutex<Vec<u32>>,
    read: usize,
}

impl<'a> Solver<'a> {
    fn new(tilings: &'a Tilings, queues: &'a Queues<'a>, log: &'a Mutex<Vec<u32>>) -> Self {
        let orders = Orders::new(
            &tilings.frame,
            &tilings.parts,
            &tilings.collections,
            Demand::Mode(Mode::Normal),
        );
        Self { orders, queues: (queues, None), wanted: Wanted::new(queues), log, read: 0 }
    }

    /// Forgets the queues that other threads have solved, and packs the rest if they have become few.
    fn catch_up(&mut self) {
        let queues = self.queues.1.as_ref().unwrap_or(self.queues.0);
        let log = self.log.lock().expect("no thread panics");
        for (index, queue) in log[self.read..].iter().filter_map(|&number| queues.find(number)) {
            self.wanted.remove(index, queue);
        }
        self.read = log.len();
        drop(log);
        self.pack();
    }

    fn pack(&mut self) {
        let queues = self.queues.1.as_ref().unwrap_or(self.queues.0);
        if self.wanted.blocks.len() > 1 && 2 * self.wanted.count < queues.len() as u64 {
            let packed = queues.only(&self.wanted.blocks);
            self.wanted = Wanted::new(self.queues.1.insert(packed));
        }
    }
}

impl Visitor for Solver<'_> {
    #[inline]
    fn wants(&mut self, collection: Collection) -> bool {
        self.wanted.holds(self.queues.1.as_ref().unwrap_or(self.queues.0), collection)
    }

    fn visit(&mut self, tiling: &[u32], cancel: &mut Cancel<'_>) -> Result<()> {
        let (queues, wanted) = (self.queues.1.as_ref().unwrap_or(self.queues.0), &mut self.wanted);
        if self.orders.find(tiling, |collection| wanted.allows(queues, collection), cancel)? {
            for index in 0..wanted.blocks.len() {
                let covered = self.orders.covered(queues, index, wanted.blocks[index]);
                if covered != NONE {
                    wanted.remove(index, covered);
                    let mut log = self.log.lock().expect("no thread panics");
                    let is_up_to_date = self.read == log.len();
                    log.extend(queues.numbers(index, covered).map(|number| number as u32));
                    self.read = if is_up_to_date { log.len() } else { self.read };
                }
            }
            self.pack();
        }
        Ok(())
    }
}
