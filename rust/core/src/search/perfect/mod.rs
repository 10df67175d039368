//! Perfect clears, found exactly.

mod area;
mod by_moves;
mod moves;
mod obstacle;
mod solver;

use area::{Area, MAX_CELLS};
pub(super) use by_moves::solve_by_moves;
use solver::{Goal, QueueGroup, Solver};

use crate::board::{Field, Piece};
use crate::cancel::Cancel;
use crate::error::{ErrorKind, Result};
use crate::rules::KindId;

/// The entries that each table of a search has in all, over its threads. It is as many as a hash
/// table of 2²⁰ slots takes, and bounds the memory.
const CAPACITY: usize = 7 << 17;

/// A board to empty by clearing at most `lines` rows. No piece may stand above the rows that are
/// still to be cleared.
///
/// ```
/// use minokit::search::Puzzle;
/// use minokit::{Board, Cancel, Rules};
///
/// let rules = Rules::preset("guideline")?;
/// let board = Board::from_text("XXXXXX..../XXXXXX....", rules.clone())?;
/// let puzzle = Puzzle { field: board.field(), lines: 2, hold: true };
/// let solutions = puzzle.solutions(&rules.parse_queue("LTL")?, 1, &mut Cancel::never())?;
/// assert_eq!(solutions[0].len(), 2);
/// # Ok::<(), minokit::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Puzzle<'a> {
    /// The board.
    pub field: Field<'a>,
    /// The most rows to clear.
    pub lines: usize,
    /// Whether hold may be used, if the rules have it.
    pub hold: bool,
}

/// What one search must do to a board.
#[derive(Clone, Copy)]
pub(super) struct Target {
    /// The rows, from the floor, in which pieces may stand.
    pub rows: usize,
    /// How many of `rows` stay empty throughout. All the others must clear.
    pub spare: usize,
    /// Whether play goes on if the board is empty before then. If not, that is the solution of a
    /// target of fewer rows.
    goes_on: bool,
}

impl Target {
    /// The target of filling every cell of so many `rows`.
    pub fn exactly(rows: usize) -> Self {
        Self { rows, spare: 0, goes_on: true }
    }
}

/// The targets that are worth a search, and how much of a queue matters to them.
pub(super) struct Scope {
    pub targets: Vec<Target>,
    length: usize,
    kinds: Vec<KindId>,
}

impl Puzzle<'_> {
    /// Up to `most` solutions, with those that clear fewer rows first.
    pub fn solutions(
        self,
        queue: &[KindId],
        most: usize,
        cancel: &mut Cancel<'_>,
    ) -> Result<Vec<Vec<Piece>>> {
        let Scope { targets, length, kinds } =
            self.scope(queue.iter().map(std::slice::from_ref))?;
        let group = QueueGroup::new([queue[..length].to_vec()].into_iter());
        let mut found = Vec::new();
        for target in targets {
            if found.len() < most {
                let mut solver = Solver::new((self.field, target), self.holds(), &kinds, CAPACITY);
                solver.solve(&group, 1, &mut Goal::List(&mut found, most), cancel)?;
            }
        }
        Ok(found)
    }

    /// The number of filled cells.
    fn filled(self) -> usize {
        self.field.grid.columns().iter().map(|column| column.count_ones() as usize).sum()
    }

    /// The number of rows that have a filled cell.
    fn used_rows(self) -> usize {
        self.field.grid.columns().iter().fold(0, |rows, column| rows | column).count_ones() as usize
    }

    pub(super) fn holds(self) -> bool {
        self.hold && self.field.rules.options().hold
    }

    /// The scope for queues that have one of some kinds at each of their `places`.
    pub(super) fn scope<'k>(self, places: impl Iterator<Item = &'k [KindId]>) -> Result<Scope> {
        let (rules, grid) = (self.field.rules, self.field.grid);
        let filled = self.filled();
        let most = (self.lines.min(grid.height()) * grid.width()).saturating_sub(filled);
        let size = |kind: KindId| rules.definition(kind).shapes[0].cells().count();
        // For each number of cells, whether the first pieces can have it: all of them, or but for one.
        let (mut sums, mut but_one) = (vec![false; most + 1], vec![false; most + 1]);
        sums[0] = true;
        let (mut possible, mut kinds, mut length) = (vec![false; most + 1], Vec::new(), 0);
        for place in places {
            let grown = |sums: &[bool]| -> Vec<bool> {
                let has = |sum: usize| {
                    place
                        .iter()
                        .any(|&kind| sum.checked_sub(size(kind)).is_some_and(|rest| sums[rest]))
                };
                (0..=most).map(has).collect()
            };
            but_one = grown(&but_one)
                .into_iter()
                .zip(&sums)
                .map(|(skipped, &all)| skipped || (all && self.holds()))
                .collect();
            sums = grown(&sums);
            if !sums.contains(&true) && !but_one.contains(&true) {
                break;
            }
            (0..=most).for_each(|sum| possible[sum] |= sums[sum] || but_one[sum]);
            kinds.extend(place);
            length += 1;
        }
        kinds.sort_unstable();
        kinds.dedup();
        let fits =
            |&rows: &usize| rows * grid.width() > filled && possible[rows * grid.width() - filled];
        // Pieces can hang from cells that float, or span a row, and so leave an empty row under them.
        // In an avalanche, any number of rows may fall together into fewer.
        let (lines, stack) = (self.lines.min(grid.height()), grid.stack_height() as usize);
        let can_fall = kinds.iter().any(|&kind| rules.can_avalanche(kind));
        let has_gaps = kinds.iter().any(|&kind| rules.definition(kind).has_empty_row());
        let most_spare = if can_fall || has_gaps { lines } else { stack - self.used_rows() };
        let fewest = if can_fall { 1 } else { self.used_rows() };
        let target = |cleared: usize| {
            let spare = most_spare.min(lines - cleared);
            Target { rows: cleared + spare, spare, goes_on: false }
        };
        let can_clear = stack <= lines && grid.unknown_rows() == 0;
        let targets: Vec<_> =
            (fewest..=lines).filter(|rows| can_clear && fits(rows)).map(target).collect();
        if let Some(Target { rows, .. }) =
            targets.iter().rfind(|target| Area::new(grid, target.rows).is_none())
        {
            return Err(ErrorKind::Invalid.because(format!(
                "the solver takes at most {MAX_CELLS} cells, so lines must be at most {} on this board, not {rows}",
                MAX_CELLS / grid.width()
            )));
        }
        // No solution has more pieces than the area has cells.
        Ok(Scope { targets, length: length.min(MAX_CELLS + 1), kinds })
    }
}
