//! The moves that are worth trying from each set of cells, found by playing a position.

use rustc_hash::FxHashMap;

use super::Target;
use super::area::{Area, Cells, Tiling};
use crate::board::{Grid, Piece};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::position::{BarePosition, Reason, Upcoming};
use crate::rules::{KindId, Rules};

/// The stack as the solver keeps it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(Rust, packed)] // Tables hold a great many.
pub(super) struct Stack {
    pub cells: Cells,
    /// Whether the last piece cleared a row. It is noted only where that can decide a spawn.
    has_cleared: bool,
}

/// The kinds that share an entry of the table. A search tries several on each stack, and then waits
/// for memory only once.
const KINDS_IN_ENTRY: usize = 7;

/// Where the moves of one kind from one stack are.
#[derive(Clone, Copy)]
#[repr(Rust, packed)]
struct Span {
    start: u32,
    count: u16,
}

impl Span {
    /// The span of moves which have not been looked for.
    const UNKNOWN: Self = Self { start: u32::MAX, count: 0 };
}

/// The moves from each stack. It keeps what it has found from one search to the next. Its table is emptied when it is full,
/// which costs time and never changes an answer.
pub(super) struct MoveTable<'a> {
    rules: &'a Rules,
    area: Area,
    target: Target,
    /// The first board, which alone may have full rows that are not yet cleared.
    start: Grid,
    pub first: Stack,
    /// Whether the area is so high that it can block a new piece.
    pub reaches_spawn: bool,
    tiling: Option<Tiling>,
    /// The most empty cells that a move may leave covered, if only tidy solutions are looked for.
    most_covered: Option<u32>,
    /// For each stack and group of kinds, where its moves are in `moves`.
    known: FxHashMap<(Stack, u8), [Span; KINDS_IN_ENTRY]>,
    moves: Vec<(Stack, Piece)>,
    capacity: usize,
}

impl<'a> MoveTable<'a> {
    /// A table for a `target` on `start`, and pieces of `kinds`. It keeps up to `capacity` moves.
    pub fn new(
        rules: &'a Rules,
        start: Grid,
        target @ Target { rows, .. }: Target,
        kinds: &[KindId],
        capacity: usize,
    ) -> Self {
        let area = Area::new(&start, rows).expect("the scope has been checked");
        Self {
            rules,
            area,
            target,
            start,
            first: Stack { cells: area.cells(&start, 0), has_cleared: false },
            reaches_spawn: rows > rules.spawn_floor() as usize,
            tiling: Tiling::new(rules, area, kinds, capacity),
            most_covered: None,
            known: FxHashMap::default(),
            moves: Vec::new(),
            capacity,
        }
    }

    /// Leaves out, from the start, the moves after which more cells are covered than at first and so many `more`.
    pub fn keep_tidy(&mut self, more: u32) {
        (self.most_covered, self.tiling) = (Some(self.area.covered(self.first.cells) + more), None);
    }

    /// Whether all the rows have been cleared.
    #[inline]
    pub fn is_solved(&self, stack: Stack) -> bool {
        self.area.all == { stack.cells }
    }

    /// Whether a new piece of `kind` is blocked, which ends a game before it could hold.
    #[inline]
    pub fn is_blocked(&self, stack: Stack, kind: KindId) -> bool {
        self.reaches_spawn && self.position(stack).0.spawn_place(self.rules, kind).is_none()
    }

    /// The moves of `kind` that stay in the area and leave cells that could be filled, each with
    /// the stack after it.
    #[inline]
    pub fn get(
        &mut self,
        stack: Stack,
        kind: KindId,
        cancel: &mut Cancel<'_>,
    ) -> Result<&[(Stack, Piece)]> {
        let (key, index) =
            ((stack, (kind.index() / KINDS_IN_ENTRY) as u8), kind.index() % KINDS_IN_ENTRY);
        let mut span = self.known.get(&key).map_or(Span::UNKNOWN, |spans| spans[index]);
        if span.start == Span::UNKNOWN.start {
            span = self.find(stack, kind, cancel)?;
            self.known.entry(key).or_insert([Span::UNKNOWN; KINDS_IN_ENTRY])[index] = span;
        }
        Ok(&self.moves[span.start as usize..][..span.count.into()])
    }

    /// The position with `stack`, and the number of rows that have been cleared from it.
    #[inline]
    fn position(&self, stack: Stack) -> (BarePosition, u32) {
        let cleared =
            if stack == self.first { 0 } else { self.area.full_rows(stack.cells).count_ones() };
        let grid = self.area.grid(self.start, stack.cells, cleared);
        let position = BarePosition::on_grid(self.rules, grid, None);
        (if stack.has_cleared { position.after_a_clear() } else { position }, cleared)
    }

    fn find(&mut self, stack: Stack, kind: KindId, cancel: &mut Cancel<'_>) -> Result<Span> {
        if self.moves.len().max(2 * self.known.len()) >= self.capacity {
            self.known.clear();
            self.moves.clear();
        }
        let (rules, start, (position, cleared)) =
            (self.rules, self.moves.len(), self.position(stack));
        if let Some(piece) = position.spawn_place(rules, kind) {
            for piece in position.field(rules).placements(piece).iter() {
                if let Some(after) = self.play(&position, stack, cleared, piece)
                    && self.most_covered.is_none_or(|most| self.area.covered(after.cells) <= most)
                    && self.tiling.as_mut().map_or(Ok(true), |tiling| {
                        tiling.can_fill_all_but(after.cells, self.target.spare, 0, cancel)
                    })?
                {
                    // Spins come last, and of two moves with one result the one that spins more stays.
                    let is_same = |&(other_after, other): &(Stack, Piece)| {
                        other_after == after && Piece { spin: piece.spin, ..other } == piece
                    };
                    if let Some(index) = self.moves[start..].iter().position(is_same) {
                        self.moves.remove(start + index);
                    }
                    self.moves.push((after, piece));
                }
            }
        }
        // Low moves first: they lead to a solution more often.
        self.moves[start..].reverse();
        self.moves[start..].sort_by_key(|(_, piece)| {
            2 * (piece.y + piece.shape(rules).bottom) + piece.shape(rules).height
        });
        if self.most_covered.is_some() {
            self.moves[start..].sort_by_cached_key(|&(after, _)| self.area.covered(after.cells));
        }
        Ok(Span { start: start as u32, count: (self.moves.len() - start) as u16 })
    }

    /// The stack after `piece`; `None` if it leaves the area, tops out or empties the board too soon.
    #[inline(always)]
    fn play(
        &self,
        position: &BarePosition,
        stack: Stack,
        cleared: u32,
        piece: Piece,
    ) -> Option<Stack> {
        let (rules, area, shape) = (self.rules, self.area, piece.shape(self.rules));
        let bottom = (piece.y + shape.bottom) as usize + cleared as usize;
        if bottom + shape.height as usize > area.rows {
            return None;
        }
        let left = (piece.x + shape.left) as usize - area.left;
        let cells = stack.cells | area.stamp(shape) << (left * area.rows + bottom);
        if area.full_rows(cells).count_ones() == cleared && position.is_quiet(rules, piece) {
            return Some(Stack { cells, has_cleared: false });
        }
        let mut after = *position;
        let lock = after.lock(rules, piece, 0, &mut { Upcoming::NOTHING });
        let (cleared, wanted) = (cleared + lock.lines, (area.rows - self.target.spare) as u32);
        let is_solved = lock.perfect_clear && cleared == wanted;
        let cells = if is_solved { area.all } else { area.cells(after.grid(), cleared) };
        let is_too_soon = lock.perfect_clear && !self.target.goes_on;
        let is_a_dead_end = !is_solved && (is_too_soon || cleared >= wanted);
        let has_topped_out = after.reason().is_some_and(|reason| reason != Reason::Goal);
        let has_cleared = lock.lines > 0 && self.reaches_spawn && rules.options().clutch;
        (!is_a_dead_end && !has_topped_out).then_some(Stack { cells, has_cleared })
    }
}
