//! Every placement on many boards, with what it does and the board after it.

use super::layout::Layout;
use super::table::{Table, write_part};
use crate::board::{Field, Grid, Piece};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::game::Game;
use crate::memory::check_room;
use crate::pool::share_until;
use crate::rules::{KindId, Rules};
use crate::vector::Backend;

/// The boards that a thread takes at a time.
const PART: usize = 256;

/// Where pieces are placed.
#[derive(Clone, Copy)]
pub(super) enum Parent<'a> {
    Game(&'a Game),
    /// A new game's board, and its only piece.
    Board(&'a Grid, KindId),
}

/// The placements on some parents, one after another, and the number on each.
#[derive(Clone, Default)]
pub(super) struct List {
    pub pieces: Vec<Piece>,
    pub counts: Vec<usize>,
}

/// The placements on some boards.
pub struct Afterstates<'a> {
    rules: &'a Rules,
    parents: Vec<Parent<'a>>,
    /// The placements, in one list for each [`PART`] of the parents.
    lists: Vec<List>,
}

impl<'a> Afterstates<'a> {
    /// The placements of a new piece of each of `kinds`, on the grid with the same index.
    pub fn new(
        rules: &'a Rules,
        grids: &'a [Grid],
        kinds: &[KindId],
        threads: usize,
        cancel: &mut Cancel<'_>,
    ) -> Result<Self> {
        let parents = grids.iter().zip(kinds).map(|(grid, &kind)| Parent::Board(grid, kind));
        Self::list((rules, Layout::of(rules)), parents.collect(), threads, cancel)
    }

    /// The placements of each of `games`, which are under `rules`.
    pub(super) fn of_games(
        rules: (&'a Rules, Layout),
        games: impl Iterator<Item = &'a Game>,
        threads: usize,
        cancel: &mut Cancel<'_>,
    ) -> Result<Self> {
        Self::list(rules, games.map(Parent::Game).collect(), threads, cancel)
    }

    fn list(
        (rules, layout): (&'a Rules, Layout),
        parents: Vec<Parent<'a>>,
        threads: usize,
        cancel: &mut Cancel<'_>,
    ) -> Result<Self> {
        check_room(parents.len(), 64 * rules.width(), "boards' placements")?;
        let mut lists = vec![List::default(); parents.len().div_ceil(PART)];
        share_until(
            threads,
            lists.iter_mut().zip(parents.chunks(PART)),
            cancel,
            |(list, parents)| {
                list.pieces.reserve(parents.len() * 4 * layout.width * layout.actions[0]);
                Backend::current().tuned(
                    #[inline(always)]
                    || {
                        for &parent in parents {
                            let (field, before) =
                                (Field { rules, grid: parent.grid() }, list.pieces.len());
                            let starts = match parent {
                                Parent::Game(game) => game.playable(),
                                Parent::Board(_, kind) => [field.spawn(kind), None],
                            };
                            for start in starts.into_iter().flatten() {
                                layout.list(field, start, &mut list.pieces);
                            }
                            list.counts.push(list.pieces.len() - before);
                        }
                    },
                );
            },
        )?;
        Ok(Self { rules, parents, lists })
    }

    /// The number of placements on each board.
    pub fn counts(&self) -> impl Iterator<Item = usize> {
        self.lists.iter().flat_map(|list| &list.counts).copied()
    }

    /// Fills `table`, which must be as long as all the counts together.
    pub fn write(
        &self,
        mut table: Table<'_>,
        threads: usize,
        cancel: &mut Cancel<'_>,
    ) -> Result<()> {
        let (rules, width) = (self.rules, self.rules.width());
        let parts = self
            .parents
            .chunks(PART)
            .zip(&self.lists)
            .map(|(parents, list)| (parents, list, table.take(list.pieces.len(), width)));
        share_until(threads, parts, cancel, |(parents, list, table)| {
            Backend::current().tuned(
                #[inline(always)]
                || write_part(rules, parents, list, table),
            )
        })
    }
}

impl<'a> Parent<'a> {
    #[inline(always)]
    pub fn grid(self) -> &'a Grid {
        match self {
            Self::Game(game) => game.bare_position().grid(),
            Self::Board(grid, _) => grid,
        }
    }
}
