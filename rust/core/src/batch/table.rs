//! The arrays that describe placements, and how they are filled.

use std::ops::Range;

use super::afterstates::{List, Parent};
use super::consequences::{Consequences, Trials};
use super::features::{Feature, FeatureRows};
use super::layout::{Layout, take};
use super::stacks::{LANES, Lanes, Pieces, Stacks, Word};
use crate::board::{Cell, Grid, Piece};
use crate::geometry::{Shape, bits, low_bits};
use crate::position::BarePosition;
use crate::rules::Rules;

/// Arrays with one entry for each placement. `outcomes` and `boards` must start as zeros.
pub struct Table<'a> {
    /// The kind's number, x, y, rotation, spin, rows cleared, 1 if it ends the game, and 0.
    pub moves: &'a mut [[i8; 8]],
    /// The action of each placement, as [`Layout::action`] numbers it.
    pub actions: &'a mut [i64],
    /// The attack, rows sent, points, combo, back-to-back count, and rows of garbage that enter.
    pub outcomes: &'a mut [[i64; 6]],
    /// The lowest `rows` rows of the board afterwards, before any garbage: 1 for a filled cell.
    pub boards: &'a mut [u8],
    /// The number of rows in each of `boards`.
    pub rows: usize,
    /// The height of each column of the board afterwards.
    pub heights: &'a mut [u8],
    /// The `wanted` features of the board afterwards.
    pub features: &'a mut [f32],
    /// The features that each entry has.
    pub wanted: &'a [Feature],
}

impl<'a> Table<'a> {
    /// Takes the first `count` entries off each array, and returns them as a table.
    #[inline(always)]
    pub(super) fn take(&mut self, count: usize, width: usize) -> Self {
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
    fn put(&mut self, index: usize, found: &Consequences) {
        self.outcomes[index] = counts(found);
        (self.moves[index][5], self.moves[index][6]) =
            (found.lock.lines as i8, found.is_over.into());
    }
}

/// Some neighbouring placements that have one parent, and whether they are its first.
type Run<'a> = (Parent<'a>, Range<usize>, bool);

/// Fills `table` for a `list` of placements on some `parents`.
#[inline(always)]
pub(super) fn write_part(rules: &Rules, parents: &[Parent<'_>], list: &List, mut table: Table<'_>) {
    let (mut short, mut tall, mut highest) =
        (None::<Stacks<u16>>, None::<Stacks<u32>>, None::<Stacks<u64>>);
    let (mut writer, mut runs, mut index, mut used) =
        (Writer::new(rules, table.wanted), Vec::new(), 0, 0);
    for pieces in list.pieces.chunks(LANES) {
        let (mut start, mut top) = (0, 0);
        runs.clear();
        while start < pieces.len() {
            let count = (list.counts[index] - used).min(pieces.len() - start);
            runs.extend((count > 0).then_some((parents[index], start..start + count, used == 0)));
            (start, top) = (start + count, top.max(parents[index].grid().stack_height()));
            (index, used) = if used + count == list.counts[index] {
                (index + 1, 0)
            } else {
                (index, used + count)
            };
        }
        // A piece rests on the stack, and so ends at most its own height above it.
        let (block, table) = ((&runs[..], pieces), table.take(pieces.len(), rules.width()));
        match top + rules.tallest_piece() {
            ..16 => writer.write(block, short.get_or_insert_with(|| Stacks::new(rules)), table),
            16..32 => writer.write(block, tall.get_or_insert_with(|| Stacks::new(rules)), table),
            _ => writer.write(block, highest.get_or_insert_with(|| Stacks::new(rules)), table),
        }
    }
}

/// Writes up to [`LANES`] placements at a time.
struct Writer<'a> {
    rules: &'a Rules,
    layout: Layout,
    /// The shape of each piece, indexed by kind and rotation.
    shapes: Vec<[Shape; 4]>,
    pieces: Pieces,
    rows: FeatureRows,
    /// What a plain placement on the present parent does, once that is known; `None` for nothing.
    usual: Option<Option<Consequences>>,
    after: BarePosition,
}

impl<'a> Writer<'a> {
    fn new(rules: &'a Rules, wanted: &[Feature]) -> Self {
        Self {
            rules,
            layout: Layout::of(rules),
            shapes: rules.kinds().map(|(_, kind)| kind.shapes).collect(),
            pieces: Pieces::default(),
            rows: FeatureRows::new(wanted),
            usual: None,
            after: BarePosition::on_grid(rules, Grid::new(rules), None),
        }
    }

    #[inline(always)]
    fn write<W: Word>(
        &mut self,
        (runs, pieces): (&[Run<'_>], &[Piece]),
        stacks: &mut Stacks<W>,
        mut table: Table<'_>,
    ) {
        let mut in_play = [0; LANES];
        for (parent, lanes, _) in runs {
            stacks.put(lanes.clone(), parent.grid());
            in_play[lanes.clone()].fill(match *parent {
                Parent::Game(game) => game.piece().map_or(0, |piece| piece.kind.0),
                Parent::Board(_, kind) => kind.0,
            });
        }
        let mut digits = [[0; LANES]; 3];
        for ((lane, piece), moves) in (0..LANES).zip(pieces).zip(&mut *table.moves) {
            self.pieces.put(lane, piece, self.shapes[piece.kind.index()][piece.rotation as usize]);
            (digits[0][lane], digits[1][lane], digits[2][lane]) =
                (piece.kind.0, piece.spin as u8, piece.rotation as u8);
            *moves = [
                Cell::mino(piece.kind).number() as i8,
                piece.x,
                piece.y,
                piece.rotation as i8,
                piece.spin as i8,
                0,
                0,
                0,
            ];
        }
        let (Pieces { left, bottom, .. }, [kinds, spins, rotations]) = (&self.pieces, &digits);
        for (lane, action) in (0..LANES).zip(&mut *table.actions) {
            let holds = u8::from(kinds[lane] != in_play[lane]);
            *action = self
                .layout
                .action_of([holds, spins[lane], rotations[lane], left[lane], bottom[lane]])
                .into();
        }
        stacks.add(&self.pieces);

        let full = stacks.full_rows();
        let mut tops = [0; LANES];
        for lane in 0..LANES {
            let is_plain = full[lane] == W::ZERO && spins[lane] == 0;
            tops[lane] = if is_plain {
                bottom[lane].wrapping_add(self.pieces.height[lane])
            } else {
                u8::MAX
            };
        }
        self.pieces.eroded = [0; LANES];
        for run in runs {
            self.play(run, (pieces, &tops, &full), stacks, &mut table);
        }

        stacks.survey();
        self.rows.write(stacks, &self.pieces, table.features);
        stacks.write_heights(table.heights);
        let width = self.layout.width;
        for (lane, board) in table.boards.chunks_exact_mut((table.rows * width).max(1)).enumerate()
        {
            for (x, column) in stacks.columns.iter().enumerate() {
                for y in bits(column[lane].get() & low_bits(table.rows as u32)) {
                    board[y as usize * width + x] = 1;
                }
            }
        }
    }

    /// Writes what the placements of a run do, and clears the rows that they make `full`. A piece's
    /// top is the row above it, or higher than any if it clears or spins.
    #[inline(always)]
    fn play<W: Word>(
        &mut self,
        (parent, lanes, is_first): &Run<'_>,
        (pieces, tops, full): (&[Piece], &Lanes<u8>, &Lanes<W>),
        stacks: &mut Stacks<W>,
        table: &mut Table<'_>,
    ) {
        let trials = Trials::new(self.rules, *parent);
        // Plain placements all do the same, and mostly nothing.
        let quiet_rows = trials.quiet_rows() as u8;
        let all = low_bits(lanes.end as u32) & !low_bits(lanes.start as u32);
        let plain = all & up_to(tops, quiet_rows);
        self.usual = self.usual.filter(|_| !is_first);
        if plain != 0 {
            if self.usual.is_none() {
                let piece = pieces[plain.trailing_zeros() as usize];
                let usual = trials.play(piece, &mut self.after);
                self.usual = Some((usual.is_over || counts(&usual) != [0; 6]).then_some(usual));
            }
            if let Some(Some(usual)) = &self.usual {
                bits(plain).for_each(|lane| table.put(lane as usize, usual));
            }
        }
        for lane in bits(all & !plain).map(|lane| lane as usize % LANES) {
            let found = trials.play(pieces[lane], &mut self.after);
            table.put(lane, &found);
            let mut grid = self.after.grid();
            let mut before_garbage;
            if found.entering > 0 {
                before_garbage = *parent.grid();
                before_garbage.lock(self.rules, pieces[lane], 0);
                grid = &before_garbage;
            }
            for (column, &word) in stacks.columns.iter_mut().zip(grid.columns()) {
                column[lane] = W::of(word);
            }
            self.pieces.eroded[lane] =
                (found.lock.lines * self.pieces.cells_in(lane, full[lane].get())) as u16;
        }
    }
}

/// One bit for each lane whose value is at most `most`.
#[inline(always)]
fn up_to(values: &Lanes<u8>, most: u8) -> u64 {
    let mut flags = [0_u8; LANES];
    for lane in 0..LANES {
        flags[lane] = u8::from(values[lane] <= most);
    }
    // The product gathers the lowest bit of each byte in its top byte.
    let gathered =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |all, eight| all << 8 | gathered(eight))
}

/// An entry of [`Table::outcomes`].
#[inline(always)]
fn counts(Consequences { lock, entering, .. }: &Consequences) -> [i64; 6] {
    let signed = |count: u64| count.min(i64::MAX as u64) as i64;
    [
        signed(lock.attack),
        signed(lock.sent),
        signed(lock.score),
        lock.combo.into(),
        lock.back_to_back.into(),
        (*entering).into(),
    ]
}
