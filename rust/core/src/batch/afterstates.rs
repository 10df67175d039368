//! Every placement on many boards, with the board after it.

use super::features::{FEATURES, measure};
use super::layout::{Layout, take};
use crate::board::{Cell, Grid, Piece};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::geometry::{bits, low_bits};
use crate::memory::check_room;
use crate::placements::Fields;
use crate::pool::share_until;
use crate::rules::{KindId, Rules};
use crate::vector::Backend;

/// The boards that a thread takes at a time.
const PART: usize = 256;

/// The placements on some boards.
pub struct Afterstates<'a> {
    pub(super) rules: &'a Rules,
    /// Each board, and the kind that is played on it without holding.
    pub(super) parents: Vec<(&'a Grid, Option<KindId>)>,
    pub(super) lists: Vec<Vec<Piece>>,
}

/// Arrays with one entry for each placement. They start as zeros.
pub struct Table<'a> {
    /// The kind's number, x, y, rotation, spin and rows cleared.
    pub moves: &'a mut [[i8; 6]],
    /// As [`Layout::action`] numbers them.
    pub actions: &'a mut [i64],
    /// The lowest `rows` rows of the board afterwards: 1 for a filled cell.
    pub boards: &'a mut [u8],
    /// Rows for each of `boards`.
    pub rows: usize,
    /// The height of each of its columns.
    pub heights: &'a mut [u8],
    /// Its [`FEATURES`].
    pub features: &'a mut [[f32; FEATURES.len()]],
}

impl<'a> Afterstates<'a> {
    /// Those of a new piece of each of `kinds`, on the grid with the same index.
    pub fn new(
        rules: &'a Rules,
        grids: &'a [Grid],
        kinds: &[KindId],
        threads: usize,
        cancel: &mut Cancel<'_>,
    ) -> Result<Self> {
        check_room(grids.len(), 64 * rules.options().width.get() as usize, "boards' placements")?;
        let mut lists = vec![Vec::new(); grids.len()];
        let parts = lists.chunks_mut(PART).zip(grids.chunks(PART).zip(kinds.chunks(PART)));
        share_until(threads, parts, cancel, |(lists, (grids, kinds))| {
            lists.swap_with_slice(&mut Fields { rules, grids }.placements_of_each(kinds));
        })?;
        Ok(Self {
            rules,
            parents: grids.iter().zip(kinds.iter().copied().map(Some)).collect(),
            lists,
        })
    }

    /// The number of placements on each board.
    pub fn counts(&self) -> impl Iterator<Item = usize> {
        self.lists.iter().map(Vec::len)
    }

    /// Fills `table`, which must be as long as all the counts together.
    pub fn write(
        &self,
        mut table: Table<'_>,
        threads: usize,
        cancel: &mut Cancel<'_>,
    ) -> Result<()> {
        let (layout, rows) = (Layout::of(self.rules), table.rows);
        let parts =
            self.parents.chunks(PART).zip(self.lists.chunks(PART)).map(|(parents, lists)| {
                let count = lists.iter().map(Vec::len).sum();
                let part = Table {
                    moves: take(&mut table.moves, count),
                    actions: take(&mut table.actions, count),
                    boards: take(&mut table.boards, count * rows * layout.width),
                    rows,
                    heights: take(&mut table.heights, count * layout.width),
                    features: take(&mut table.features, count),
                };
                (parents, lists, part)
            });
        share_until(threads, parts, cancel, |(parents, lists, mut part)| {
            Backend::current().tuned(
                #[inline(always)]
                || {
                    let mut index = 0;
                    for (&(grid, kind), list) in parents.iter().zip(lists) {
                        for &piece in list {
                            part.actions[index] =
                                layout.action(self.rules, piece, Some(piece.kind) != kind) as i64;
                            part.put(index, self.rules, *grid, piece);
                            index += 1;
                        }
                    }
                },
            )
        })
    }
}

impl Table<'_> {
    #[inline(always)]
    fn put(&mut self, index: usize, rules: &Rules, mut grid: Grid, piece: Piece) {
        let (width, full) =
            (grid.width(), grid.full_rows_with(piece.shape(rules), piece.x, piece.y));
        let lines = grid.lock(rules, piece).lines;
        let kind = Cell::mino(piece.kind).number() as i8;
        self.moves[index] =
            [kind, piece.x, piece.y, piece.rotation as i8, piece.spin as i8, lines as i8];
        self.features[index] = measure(rules, piece, full, lines, &grid);
        let board = &mut self.boards[index * self.rows * width..][..self.rows * width];
        for (x, &column) in grid.columns().iter().enumerate() {
            self.heights[index * width + x] = (u64::BITS - column.leading_zeros()) as u8;
            for y in bits(column & low_bits(self.rows as u32)) {
                board[y as usize * width + x] = 1;
            }
        }
    }
}
