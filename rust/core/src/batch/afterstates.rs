//! Every placement on many boards, with what it does and the board after it.

use super::actions::playable;
use super::features::Feature;
use super::layout::{Layout, take};
use super::stacks::{LANES, Stacks, Word};
use crate::board::{Cell, Field, Grid, Piece};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::game::{Forecasts, Game, Knowledge};
use crate::geometry::{bits, low_bits};
use crate::memory::check_room;
use crate::pool::share_until;
use crate::position::{Forecast, Position, Upcoming};
use crate::rules::{KindId, Rules, Spin};
use crate::vector::Backend;

/// The boards that a thread takes at a time.
const PART: usize = 256;

/// Where pieces are placed.
#[derive(Clone, Copy)]
enum Parent<'a> {
    Game(&'a Game, Knowledge),
    /// A new game's board, and its only piece.
    Board(&'a Grid, KindId),
}

/// The placements on some parents, one after another, and the number on each.
#[derive(Clone, Default)]
struct List {
    pieces: Vec<Piece>,
    counts: Vec<usize>,
}

/// The placements on some boards.
pub struct Afterstates<'a> {
    rules: &'a Rules,
    parents: Vec<Parent<'a>>,
    /// One for each [`PART`] of those.
    lists: Vec<List>,
}

/// Arrays with one entry for each placement. They start as zeros.
pub struct Table<'a> {
    /// The kind's number, x, y, rotation, spin, rows cleared, and 1 if it ends the game.
    pub moves: &'a mut [[i8; 7]],
    /// As [`Layout::action`] numbers them.
    pub actions: &'a mut [i64],
    /// The attack, rows sent, points, combo, back-to-back count, and rows of garbage that enter.
    pub outcomes: &'a mut [[i64; 6]],
    /// The lowest `rows` rows of the board afterwards, before any garbage: 1 for a filled cell.
    pub boards: &'a mut [u8],
    /// Rows for each of `boards`.
    pub rows: usize,
    /// The height of each of its columns.
    pub heights: &'a mut [u8],
    /// Its features, which are those `wanted`.
    pub features: &'a mut [f32],
    /// The features that each entry has.
    pub wanted: &'a [Feature],
}

impl<'a> Table<'a> {
    /// Takes the first `count` entries off it.
    #[inline(always)]
    fn take(&mut self, count: usize, width: usize) -> Self {
        Self {
            moves: take(&mut self.moves, count),
            actions: take(&mut self.actions, count),
            outcomes: take(&mut self.outcomes, count),
            boards: take(&mut self.boards, count * self.rows * width),
            heights: take(&mut self.heights, count * width),
            features: take(&mut self.features, count * self.wanted.len()),
            ..*self
        }
    }

    #[inline(always)]
    fn put_forecast(&mut self, index: usize, Forecast { lock, entering, is_over }: &Forecast) {
        let counts = [
            lock.attack,
            lock.sent,
            lock.score,
            lock.combo.into(),
            lock.back_to_back.into(),
            (*entering).into(),
        ];
        self.outcomes[index] = counts.map(|count| count.min(i64::MAX as u64) as i64);
        (self.moves[index][5], self.moves[index][6]) = (lock.lines as i8, (*is_over).into());
    }

    /// Gives one entry its `value` of a `feature`, if that is wanted.
    #[inline(always)]
    fn put_feature(&mut self, index: usize, feature: Feature, value: f32) {
        for (place, _) in self.wanted.iter().enumerate().filter(|(_, wanted)| **wanted == feature) {
            self.features[index * self.wanted.len() + place] = value;
        }
    }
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
        let parents = grids.iter().zip(kinds).map(|(grid, &kind)| Parent::Board(grid, kind));
        Self::list(rules, parents.collect(), threads, cancel)
    }

    /// Those of each of `games`, which are under `rules`.
    pub(super) fn of_games(
        rules: &'a Rules,
        games: impl Iterator<Item = &'a Game>,
        knowledge: Knowledge,
        threads: usize,
        cancel: &mut Cancel<'_>,
    ) -> Result<Self> {
        Self::list(
            rules,
            games.map(|game| Parent::Game(game, knowledge)).collect(),
            threads,
            cancel,
        )
    }

    fn list(
        rules: &'a Rules,
        parents: Vec<Parent<'a>>,
        threads: usize,
        cancel: &mut Cancel<'_>,
    ) -> Result<Self> {
        check_room(parents.len(), 64 * rules.width(), "boards' placements")?;
        let (layout, mut lists) =
            (Layout::of(rules), vec![List::default(); parents.len().div_ceil(PART)]);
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
                                Parent::Game(game, _) => playable(game),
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
    fn grid(self) -> &'a Grid {
        match self {
            Self::Game(game, _) => game.position().grid(),
            Self::Board(grid, _) => grid,
        }
    }
}

/// Some neighbouring placements that have one parent.
type Run<'a> = (Parent<'a>, std::ops::Range<usize>);

#[inline(always)]
fn write_part(rules: &Rules, parents: &[Parent<'_>], list: &List, mut table: Table<'_>) {
    let (mut short, mut tall, mut highest) =
        (None::<Stacks<u16>>, None::<Stacks<u32>>, None::<Stacks<u64>>);
    let (mut runs, mut index, mut used) = (Vec::new(), 0, 0);
    for pieces in list.pieces.chunks(LANES) {
        let (mut start, mut top) = (0, 0);
        runs.clear();
        while start < pieces.len() {
            let count = (list.counts[index] - used).min(pieces.len() - start);
            runs.extend((count > 0).then_some((parents[index], start..start + count)));
            (start, top) = (start + count, top.max(parents[index].grid().stack_height()));
            (index, used) = if used + count == list.counts[index] {
                (index + 1, 0)
            } else {
                (index, used + count)
            };
        }
        // A piece rests on the stack, and so ends at most its own height above it.
        let (block, table) =
            (Block { rules, runs: &runs, pieces }, table.take(pieces.len(), rules.width()));
        match top + rules.tallest_piece() {
            ..16 => block.write(short.get_or_insert_with(|| Stacks::new(rules)), table),
            16..32 => block.write(tall.get_or_insert_with(|| Stacks::new(rules)), table),
            _ => block.write(highest.get_or_insert_with(|| Stacks::new(rules)), table),
        }
    }
}

/// Up to [`LANES`] placements.
#[derive(Clone, Copy)]
struct Block<'a> {
    rules: &'a Rules,
    runs: &'a [Run<'a>],
    pieces: &'a [Piece],
}

impl Block<'_> {
    #[inline(always)]
    fn write<W: Word>(self, stacks: &mut Stacks<W>, mut table: Table<'_>) {
        let (rules, layout, mut landings) = (self.rules, Layout::of(self.rules), [0; LANES]);
        for (parent, lanes) in self.runs {
            stacks.put(lanes.clone(), parent.grid());
            let in_play = match *parent {
                Parent::Game(game, _) => game.piece().map(|piece| piece.kind),
                Parent::Board(_, kind) => Some(kind),
            };
            for (lane, &piece) in lanes.clone().zip(&self.pieces[lanes.clone()]) {
                let (shape, kind) = (piece.shape(rules), Cell::mino(piece.kind).number() as i8);
                let (left, bottom) = ((piece.x + shape.left) as usize, piece.y + shape.bottom);
                for (dx, column) in
                    stacks.columns[left..][..shape.width as usize].iter_mut().enumerate()
                {
                    column[lane % LANES] = column[lane % LANES] | W::of(shape.column(dx) << bottom);
                }
                table.moves[lane] =
                    [kind, piece.x, piece.y, piece.rotation as i8, piece.spin as i8, 0, 0];
                table.actions[lane] =
                    layout.action(rules, piece, Some(piece.kind) != in_play) as i64;
                landings[lane % LANES] = 2 * bottom as u8 + shape.height as u8 - 1;
            }
        }
        for place in
            (0..table.wanted.len()).filter(|&place| table.wanted[place] == Feature::LandingHeight)
        {
            for (row, landing) in table.features.chunks_exact_mut(table.wanted.len()).zip(landings)
            {
                row[place] = f32::from(landing) / 2.0;
            }
        }
        let full = stacks.full_rows();
        for run in self.runs {
            self.play(run, &full, stacks, &mut table);
        }

        stacks.survey();
        stacks.write_features(table.wanted, table.features);
        for (x, heights) in stacks.heights.iter().enumerate() {
            for (row, height) in table.heights.chunks_exact_mut(layout.width).zip(heights) {
                row[x] = height.get() as u8;
            }
        }
        for (lane, board) in
            table.boards.chunks_exact_mut((table.rows * layout.width).max(1)).enumerate()
        {
            for (x, column) in stacks.columns.iter().enumerate() {
                for y in bits(column[lane].get() & low_bits(table.rows as u32)) {
                    board[y as usize * layout.width + x] = 1;
                }
            }
        }
    }

    /// Writes what the placements of a run do, and clears the rows of those whose boards have any `full`.
    #[inline(always)]
    fn play<W: Word>(
        self,
        (parent, lanes): &Run<'_>,
        full: &[W; LANES],
        stacks: &mut Stacks<W>,
        table: &mut Table<'_>,
    ) {
        let rules = self.rules;
        let new;
        let (before, forecasts) = match *parent {
            Parent::Game(game, knowledge) => {
                (game.position(), Some(Forecasts::new(game, knowledge)))
            }
            Parent::Board(grid, _) => {
                new = Position::on_grid(rules, *grid, None);
                (&new, None)
            }
        };
        // Quiet placements of one kind all do the same, and mostly nothing.
        let (mut after, mut usual) = (*before, None::<(KindId, Option<Forecast>)>);
        let quiet_rows = before.quiet_rows(rules);
        for (lane, &piece) in lanes.clone().zip(&self.pieces[lanes.clone()]) {
            let (shape, full) = (piece.shape(rules), full[lane % LANES].get());
            let bottom = piece.y + shape.bottom;
            let is_plain = full == 0
                && piece.spin == Spin::None
                && (bottom + shape.height) as u32 <= quiet_rows;
            match &usual {
                Some((kind, None)) if is_plain && *kind == piece.kind => continue,
                Some((kind, Some(forecast))) if is_plain && *kind == piece.kind => {
                    table.put_forecast(lane, forecast);
                    continue;
                }
                _ => {}
            }
            let forecast = forecast(rules, before, forecasts.as_ref(), piece, &mut after);
            table.put_forecast(lane, &forecast);
            if is_plain {
                let does_something = table.outcomes[lane] != [0; 6] || forecast.is_over;
                usual = Some((piece.kind, does_something.then_some(forecast)));
            } else if forecast.entering == 0 {
                for (column, &word) in stacks.columns.iter_mut().zip(after.grid().columns()) {
                    column[lane % LANES] = W::of(word);
                }
                let cells = (0..shape.width as usize)
                    .map(|dx| (shape.column(dx) << bottom & full).count_ones());
                table.put_feature(
                    lane,
                    Feature::ErodedCells,
                    (forecast.lock.lines * cells.sum::<u32>()) as f32,
                );
            }
        }
    }
}

/// The forecast for `piece` in a game, or else in a position with nothing to come. The position after
/// it is put in `after`.
#[inline(never)]
fn forecast(
    rules: &Rules,
    before: &Position,
    game: Option<&Forecasts<'_>>,
    piece: Piece,
    after: &mut Position,
) -> Forecast {
    match game {
        Some(forecasts) => forecasts.of(piece, after),
        None => {
            *after = *before;
            after.forecast(rules, piece, Upcoming::NOTHING)
        }
    }
}
