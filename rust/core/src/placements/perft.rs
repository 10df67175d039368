//! Counting the sequences of placements for a queue.
//!
//! A board goes down a chain of counters: to one with short lanes, from there to one with tall
//! lanes, and from there to one that takes a board at a time. Each keeps what it can hold.

use std::sync::Mutex;

use super::lanes::{Boards, Found, Kernel};
use crate::board::{Field, Grid, MAX_WIDTH};
use crate::cancel::Cancel;
use crate::error::{ErrorKind, Result};
use crate::geometry::{MAX_BOX, bits};
use crate::pool::on_threads;
use crate::rules::{KindId, Rules};
use crate::vector::{Backend, Lanes, LanesJob};

/// The longest queue that [`Field::perft`] takes. It bounds the recursion.
pub const MAX_DEPTH: usize = 64;

const BOX: usize = MAX_BOX as usize;

impl Field<'_> {
    /// The number of sequences of placements for `queue`, with clears and no hold, counted on up
    /// to `threads` threads. Fails if the queue is longer than [`MAX_DEPTH`] or `cancel` fires.
    pub fn perft(self, queue: &[KindId], threads: usize, cancel: &mut Cancel<'_>) -> Result<u64> {
        self.perft_on(Backend::current(), queue, threads, cancel)
    }

    /// [`Field::perft`] on a chosen back end.
    pub fn perft_on(
        self,
        backend: Backend,
        queue: &[KindId],
        threads: usize,
        cancel: &mut Cancel<'_>,
    ) -> Result<u64> {
        if queue.len() > MAX_DEPTH {
            let message = format!("perft takes at most {MAX_DEPTH} pieces, not {}", queue.len());
            return Err(ErrorKind::Invalid.because(message));
        }
        if queue.is_empty() {
            return Ok(1);
        }
        let threads = if queue.len() < 3 { 1 } else { threads.max(1) };
        let tree = Tree { rules: self.rules, backend, queue };
        let subtrees = Subtrees {
            tree,
            depth: if threads == 1 { 0 } else { (queue.len() / 2).min(3) },
            pending: Mutex::new(vec![(*self.grid, 0)]),
        };
        let root = *self.grid;
        let work = |cancel: &mut Cancel<'_>| {
            backend.run_in_lanes(Worker { subtrees: &subtrees, root, cancel })
        };
        Ok(on_threads(threads, cancel, work)?.into_iter().sum())
    }
}

/// What is being counted.
#[derive(Clone, Copy)]
struct Tree<'a> {
    rules: &'a Rules,
    backend: Backend,
    queue: &'a [KindId],
}

impl Tree<'_> {
    /// The boards after each placement of the piece at `depth` in the queue.
    fn children(self, grid: Grid, depth: usize) -> impl Iterator<Item = Grid> {
        let field = Field { rules: self.rules, grid: &grid };
        let placements = field.placements_on(self.backend, self.queue[depth]);
        placements.to_vec().into_iter().map(move |piece| {
            let mut child = grid;
            child.lock(self.rules, piece, 0);
            child
        })
    }
}

/// The boards at one depth, made as threads ask for them.
struct Subtrees<'a> {
    tree: Tree<'a>,
    depth: usize,
    pending: Mutex<Vec<(Grid, usize)>>,
}

impl Subtrees<'_> {
    fn next(&self, cancel: &mut Cancel<'_>) -> Result<Option<Grid>> {
        loop {
            cancel.tick()?;
            let mut pending = self.pending.lock().expect("no thread panics");
            match pending.pop() {
                Some((grid, depth)) if depth < self.depth => {
                    pending.extend(self.tree.children(grid, depth).map(|child| (child, depth + 1)));
                }
                subtree => return Ok(subtree.map(|(grid, _)| grid)),
            }
        }
    }
}

/// One thread's part of the work.
struct Worker<'a, 'c> {
    subtrees: &'a Subtrees<'a>,
    root: Grid,
    cancel: &'a mut Cancel<'c>,
}

impl LanesJob for Worker<'_, '_> {
    type Output = Result<u64>;

    fn run<Short: Lanes, Tall: Lanes<Token = Short::Token>>(
        self,
        token: Short::Token,
    ) -> Result<u64> {
        let Self { subtrees, root, cancel } = self;
        let tree = subtrees.tree;
        let mut counter: Box<dyn Counter> = Box::new(OneByOne { tree, total: 0 });
        // Lanes know neither the rules of the top nor rows that never clear.
        let rows =
            match tree.backend == Backend::Plain || tree.queue.len() < 3 || root.unknown_rows() > 0
            {
                true => 0,
                false => tree.rules.ordinary_rows(),
            };
        if Tall::ROWS <= rows {
            counter = Box::new(InLanes::<Tall>::new(token, tree, root, counter));
        }
        if Short::ROWS <= rows {
            counter = Box::new(InLanes::<Short>::new(token, tree, root, counter));
        }
        while let Some(grid) = subtrees.next(cancel)? {
            counter.take(&grid, subtrees.depth, cancel)?;
        }
        counter.finish(cancel)
    }
}

trait Counter {
    /// Counts, now or later, the sequences that follow from `grid` at `depth` in the queue.
    fn take(&mut self, grid: &Grid, depth: usize, cancel: &mut Cancel<'_>) -> Result<()>;
    /// Counts what is left, and returns the total.
    fn finish(&mut self, cancel: &mut Cancel<'_>) -> Result<u64>;
}

struct OneByOne<'a> {
    tree: Tree<'a>,
    total: u64,
}

impl Counter for OneByOne<'_> {
    fn take(&mut self, grid: &Grid, depth: usize, cancel: &mut Cancel<'_>) -> Result<()> {
        cancel.tick()?;
        let (tree, field) = (self.tree, Field { rules: self.tree.rules, grid });
        if depth + 1 < tree.queue.len() {
            return tree
                .children(*grid, depth)
                .try_for_each(|child| self.take(&child, depth + 1, cancel));
        }
        self.total += field.count_placements_on(tree.backend, tree.queue[depth]);
        Ok(())
    }

    fn finish(&mut self, _: &mut Cancel<'_>) -> Result<u64> {
        Ok(self.total)
    }
}

/// The boards at one depth, and the placements that make them.
struct Level<L> {
    /// The placements of the piece before this depth.
    found: Vec<Found<L>>,
    /// The boards after one of `found`, each in its parent's lane.
    children: Boards<L>,
    /// Boards gathered from several searches, until they fill the lanes.
    waiting: Boards<L>,
}

struct InLanes<'a, L: Lanes> {
    levels: Vec<Level<L>>,
    walk: Walk<'a, L>,
}

/// What all the levels have in common. Its methods take the levels from some depth to the last.
struct Walk<'a, L: Lanes> {
    tree: Tree<'a>,
    kernel: Kernel<L>,
    /// The counter that takes the boards which these lanes cannot hold.
    next: Box<dyn Counter + 'a>,
    total: u64,
}

impl<'a, L: Lanes> InLanes<'a, L> {
    fn new(token: L::Token, tree: Tree<'a>, root: Grid, next: Box<dyn Counter + 'a>) -> Self {
        let boards = || Boards::new(token, root);
        let level = |_| Level { found: Vec::new(), children: boards(), waiting: boards() };
        let walk = Walk { tree, kernel: Kernel::new(token), next, total: 0 };
        Self { levels: tree.queue.iter().map(level).collect(), walk }
    }
}

impl<L: Lanes> Counter for InLanes<'_, L> {
    fn take(&mut self, grid: &Grid, depth: usize, cancel: &mut Cancel<'_>) -> Result<()> {
        if grid.stack_height() > L::ROWS {
            return self.walk.next.take(grid, depth, cancel);
        }
        let (level, deeper) =
            self.levels[depth..].split_first_mut().expect("there is a piece left");
        level.waiting.push(grid);
        self.walk.count_if_full(&mut level.waiting, deeper, cancel)
    }

    fn finish(&mut self, cancel: &mut Cancel<'_>) -> Result<u64> {
        let mut levels = &mut self.levels[..];
        while let Some((level, deeper)) = levels.split_first_mut() {
            self.walk.count(&level.waiting, deeper, cancel)?;
            levels = deeper;
        }
        Ok(self.walk.total + self.walk.next.finish(cancel)?)
    }
}

impl<L: Lanes> Walk<'_, L> {
    #[inline(always)]
    fn count_if_full(
        &mut self,
        boards: &mut Boards<L>,
        deeper: &mut [Level<L>],
        cancel: &mut Cancel<'_>,
    ) -> Result<()> {
        if boards.is_full() {
            self.count(boards, deeper, cancel)?;
            boards.lanes = 0;
        }
        Ok(())
    }

    /// Counts the sequences from `boards`, whose next piece leads to the first of the `deeper` levels.
    #[inline(never)]
    fn count(
        &mut self,
        boards: &Boards<L>,
        deeper: &mut [Level<L>],
        cancel: &mut Cancel<'_>,
    ) -> Result<()> {
        cancel.tick()?;
        let Tree { rules, queue, .. } = self.tree;
        let (token, depth) = (self.kernel.token, queue.len() - 1 - deeper.len());
        let kind = queue[depth];
        let declined = if let Some((level, deeper)) = deeper.split_first_mut() {
            let size = rules.definition(kind).size as u32;
            let (_, declined) =
                self.kernel.search(rules, kind, boards, size, Some(&mut level.found));
            L::enter(
                token,
                #[inline(always)]
                || self.descend(boards, kind, level, deeper, cancel),
            )?;
            declined
        } else {
            let (counts, declined) = self.kernel.search(rules, kind, boards, 0, None);
            self.total += u64::from(counts.sum());
            declined
        };
        bits(declined.into())
            .try_for_each(|lane| self.next.take(&boards.grid(lane as usize), depth, cancel))
    }

    /// Makes the boards of `level` from their `parents`, and counts the sequences from them.
    #[inline(always)]
    fn descend(
        &mut self,
        parents: &Boards<L>,
        kind: KindId,
        Level { found, children, waiting }: &mut Level<L>,
        deeper: &mut [Level<L>],
        cancel: &mut Cancel<'_>,
    ) -> Result<()> {
        let (rules, token) = (self.tree.rules, self.kernel.token);
        let (tables, width) = (rules.tables(kind), parents.width());
        // The rows that are full left of each column, and from it to the right.
        let [mut left, mut right] = [[L::repeat(token, u64::MAX); MAX_WIDTH + 8]; 2];
        for x in 0..width {
            children.columns[x] = parents.columns[x];
            left[x + 1] = left[x] & parents.columns[x];
            right[width - 1 - x] = right[width - x] & parents.columns[width - 1 - x];
        }
        for &Found { spin, state, x, mut rows } in found.iter() {
            let (x, (first, others)) = (x % MAX_WIDTH, &tables.cells[state]);
            let end = x + rules.definition(kind).shapes[state].width as usize % 8;
            // Each lane's highest placement first. Nearly all have one, and few have another.
            while !rows.is_empty() {
                let lower = rows & rows.add(L::repeat(token, u64::MAX));
                let corner = rows & !lower;
                rows = lower;
                for cells in [&first[..], others] {
                    for &(dx, dy) in cells {
                        let column = &mut children.columns[x + dx as usize % 8];
                        *column = *column | corner.up(dy);
                    }
                }
                let mut full = left[x] & right[end];
                for &column in &children.columns[x..end] {
                    full = full & column;
                }

                let clearing = corner.occupied() & full.occupied();
                children.lanes = corner.occupied() & !clearing;
                for lane in bits(clearing.into()) {
                    let mut grid = children.grid(lane as usize);
                    grid.clear(rules, spin, 0);
                    waiting.push(&grid);
                    self.count_if_full(waiting, deeper, cancel)?;
                }
                // Moving a board costs far less than the search of an empty lane.
                if children.lanes.count_ones() as usize * 16 >= L::COUNT * 13 {
                    self.count(children, deeper, cancel)?;
                } else {
                    for lane in bits(children.lanes.into()) {
                        waiting.push_from(children, lane as usize);
                        self.count_if_full(waiting, deeper, cancel)?;
                    }
                }
                children.columns[x..x + BOX].copy_from_slice(&parents.columns[x..x + BOX]);
            }
        }
        Ok(())
    }
}
