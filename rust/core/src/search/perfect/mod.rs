//! Perfect clears, found exactly.

mod area;
mod moves;
mod obstacle;
mod rate;
mod solver;

use area::{Area, MAX_CELLS};
pub(super) use moves::Ending;
pub(super) use rate::solve_by_moves;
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

/// The numbers of rows that are worth a search, and how much of a queue matters to them.
struct Scope {
    rows: Vec<usize>,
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
        let Scope { rows, length, kinds } = self.scope(queue.iter().map(std::slice::from_ref))?;
        let group = QueueGroup::new([queue[..length].to_vec()].into_iter());
        let mut found = Vec::new();
        for rows in rows {
            if found.len() < most {
                let mut solver = Solver::new(
                    (self.field, rows, Ending::FirstClear),
                    self.holds(),
                    &kinds,
                    CAPACITY,
                );
                solver.solve(&group, 1, &mut Goal::List(&mut found, most), cancel)?;
            }
        }
        Ok(found)
    }

    /// The number of filled cells.
    fn filled(self) -> usize {
        self.field.grid.columns().iter().map(|column| column.count_ones() as usize).sum()
    }

    fn holds(self) -> bool {
        self.hold && self.field.rules.options().hold
    }

    /// The scope for queues that have one of some kinds at each of their `places`.
    fn scope<'k>(self, places: impl Iterator<Item = &'k [KindId]>) -> Result<Scope> {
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
        let rows: Vec<usize> =
            (grid.stack_height() as usize..=self.lines.min(grid.height())).filter(fits).collect();
        if let Some(&rows) = rows.iter().rfind(|&&rows| Area::new(grid, rows).is_none()) {
            return Err(ErrorKind::Invalid.because(format!(
                "the solver takes at most {MAX_CELLS} cells, so lines must be at most {} on this board, not {rows}",
                MAX_CELLS / grid.width()
            )));
        }
        // No solution has more pieces than the area has cells.
        Ok(Scope { rows, length: length.min(MAX_CELLS + 1), kinds })
    }
}
