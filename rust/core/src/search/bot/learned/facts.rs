//! What a network is told of a position on a standard board.
//!
//! Each group of facts is a few small counts, and has one fact for each way that they can be. Any change
//! here changes the meaning of the networks' files, which must then be trained again.

use std::array::from_fn;

use crate::board::PackedGrid;
use crate::geometry::{STANDARD_WIDTH as WIDTH, low_bits};
use crate::position::Position;
use crate::rules::{ComboAttack, Kind, KindId, Rules};

/// The number of facts. The first, [`NOTHING`], has no weights.
pub const FACTS: usize = WAIT.end();
const NOTHING: usize = 0;

/// No more facts than this hold of a position. The last two that are told are those of [`WAIT`].
pub const MOST_FACTS: usize = 80;

/// The rows that are looked at, and the holes, from the top, that are described as things to dig out.
const ROWS: u32 = 30;
const HOLES_TO_DIG: u32 = 4;

/// Some facts: the number of the first, and how many values each of their counts can have.
#[derive(Clone, Copy)]
struct Group<const N: usize>(usize, [u32; N]);

impl<const N: usize> Group<N> {
    const fn end(self) -> usize {
        let (mut size, mut index) = (1, 0);
        while index < N {
            (size, index) = (size * self.1[index] as usize, index + 1);
        }
        self.0 + size
    }

    /// The fact for these `counts`. One that is too high counts as the highest.
    #[inline(always)]
    fn of(self, counts: [u32; N]) -> usize {
        let mut number = 0;
        for (count, values) in counts.into_iter().zip(self.1) {
            number = number * values + count.min(values - 1);
        }
        self.0 + number as usize
    }
}

/// A column, and its height.
const HEIGHT: Group<2> = Group(NOTHING + 1, [10, 24]);
/// An inner column, and the steps from −4 to 4 to its neighbours.
const STEPS: Group<3> = Group(HEIGHT.end(), [8, 9, 9]);
/// At the top of a column: the cells [`beside`] it, and the gaps of the two rows there.
const SURFACE: Group<3> = Group(STEPS.end(), [36, 4, 4]);
/// The same at the bottom of a column's highest hole, and that hole's height.
const CAVE: Group<4> = Group(SURFACE.end(), [36, 4, 3, 3]);
/// That hole's column, the cells over it, and how many columns beside it are open to the sky.
const ROOF: Group<3> = Group(CAVE.end(), [10, 6, 3]);
/// For each of the highest holes: its column; the cells that the rows over it and over the higher holes
/// lack; and the cells over it, with its height.
const DIG_COLUMN: Group<2> = Group(ROOF.end(), [HOLES_TO_DIG, 10]);
const DIG_COST: Group<2> = Group(DIG_COLUMN.end(), [HOLES_TO_DIG, 32]);
const DIG_DEPTH: Group<3> = Group(DIG_COST.end(), [HOLES_TO_DIG, 10, 4]);
const ROWS_WITH_HOLES: Group<1> = Group(DIG_DEPTH.end(), [20]);
/// The rows that lack one cell, which is open to the sky.
const WELL: Group<1> = Group(ROWS_WITH_HOLES.end(), [9]);
/// The height of the stack, and of its middle, with the garbage that waits.
const DANGER: Group<2> = Group(WELL.end(), [2, 32]);
const INCOMING: Group<1> = Group(DANGER.end(), [16]);
const GARBAGE_ROWS: Group<1> = Group(INCOMING.end(), [16]);
/// The filled cells above the garbage.
const CELLS: Group<1> = Group(GARBAGE_ROWS.end(), [64]);
/// The kind in hold, from none.
const HELD: Group<1> = Group(CELLS.end(), [9]);
const CHAIN: Group<1> = Group(HELD.end(), [13]);
const SURGE: Group<1> = Group(CHAIN.end(), [24]);
const COMBO: Group<1> = Group(SURGE.end(), [8]);
/// One of the rules' [traits](Setting::new), and whether they have it.
const TRAIT: Group<2> = Group(COMBO.end(), [5, 2]);
/// The halves of a row that a piece falls from one tap to the next, and the level, if taps are limited.
const PACE: Group<1> = Group(TRAIT.end(), [8]);
const LEVEL: Group<1> = Group(PACE.end(), [30]);
/// For the T and the I, the pieces that are likely to come before it.
const WAIT: Group<2> = Group(LEVEL.end(), [2, 16]);

/// What is the same for all the positions of a search.
pub(super) struct Setting {
    /// The facts that hold of them all.
    pub facts: [usize; 6],
    /// The [`HELD`] count of each kind.
    held: Vec<u32>,
    awaited: [Option<KindId>; 2],
    is_paced: bool,
    has_cheese: bool,
}

impl Setting {
    /// The setting under `rules`, in which a piece may fall some `rows_a_tap`.
    pub fn new(rules: &Rules, rows_a_tap: Option<f64>) -> Self {
        let attack = &rules.options().attack;
        let traits = [
            attack.perfect_clear.get() >= 8,
            rules.kinds().any(|(_, own)| own.kind != Kind::T && own.spins.can_spin()),
            attack.combo == ComboAttack::Multiplier,
            attack.chaining,
            attack.surge_at.get() > 0,
        ];
        let pace = rows_a_tap.map_or(NOTHING, |rows| PACE.of([(2.0 * rows + 0.1) as u32]));
        let count = |kind: Kind| ["I", "J", "L", "O", "S", "T", "Z"].binary_search(&kind.as_str());
        let id = |kind| rules.dealt().iter().copied().find(|&id| rules.definition(id).kind == kind);
        Self {
            facts: from_fn(|n| traits.get(n).map_or(pace, |&has| TRAIT.of([n as u32, has.into()]))),
            held: rules.kinds().map(|(_, own)| 1 + count(own.kind).unwrap_or(7) as u32).collect(),
            awaited: [Kind::T, Kind::I].map(id),
            is_paced: rows_a_tap.is_some(),
            has_cheese: rules.has_cheese(),
        }
    }

    /// Tells the other facts of `position`, if it had these `cells`.
    #[inline(always)]
    pub fn describe(&self, position: &Position, cells: &PackedGrid, mut tell: impl FnMut(usize)) {
        let (status, stack) = (position.status(), Stack::new(cells, self.has_cheese));
        stack.describe_surface(&mut tell);
        stack.describe_holes(&mut tell);

        let incoming = status.incoming.min(ROWS.into()) as u32;
        let rising = if self.has_cheese { 0 } else { incoming };
        let [_, _, _, a, b, c, d, ..] = stack.heights;
        tell(DANGER.of([0, cells.stack_height() + rising]));
        tell(DANGER.of([1, a.max(b).max(c).max(d) + rising]));
        tell(INCOMING.of([incoming]));
        tell(GARBAGE_ROWS.of([status.garbage_rows.count_ones()]));
        tell(CELLS.of([stack.filled_in(!low_bits(height(status.garbage_rows)))]));
        tell(HELD.of([status.hold.held.map_or(0, |kind| self.held[kind.index()])]));
        tell(CHAIN.of([status.tally.back_to_back]));
        tell(SURGE.of([position.surge().min(ROWS.into()) as u32]));
        tell(COMBO.of([status.tally.combo]));
        tell(if self.is_paced { LEVEL.of([status.tally.level]) } else { NOTHING });
        for (index, kind) in self.awaited.into_iter().enumerate() {
            let pieces = kind.and_then(|kind| wait(position, kind));
            tell(pieces.map_or(NOTHING, |pieces| WAIT.of([index as u32, pieces])));
        }
    }
}

/// The pieces that are likely to come before one of `kind`, if anything is known of that.
#[inline(always)]
fn wait(position: &Position, kind: KindId) -> Option<u32> {
    let mut known = 0;
    for own in position.queue().take(15) {
        if own == kind {
            return Some(known);
        }
        known += 1;
    }
    match position.bag() {
        Some(bag) if bag.contains(&kind) => Some(known + bag.len() as u32 / 2),
        Some(bag) => Some(known + bag.len() as u32 + 3),
        None => (known >= 2).then_some(15),
    }
}

#[inline(always)]
fn height(column: u64) -> u32 {
    u64::BITS - column.leading_zeros()
}

/// One of 36 numbers for the three rows from `floor` up in two columns, whichever is on the left.
#[inline(always)]
fn beside(left: u64, right: u64, floor: u32) -> u32 {
    let (left, right) = ((left >> floor & 7) as u32, (right >> floor & 7) as u32);
    let most = left.max(right);
    most * (most + 1) / 2 + left.min(right)
}

struct Stack {
    /// The columns, between two of wall on each side.
    columns: [u64; WIDTH + 4],
    heights: [u32; WIDTH],
    /// The rows with more than one, two and three empty cells.
    gaps: [u64; 3],
}

impl Stack {
    /// Garbage whose hole is not known gets one under a column of about the mean height, so that no
    /// line gains by a guess. Rows of `cheese` take turns between two such columns.
    #[inline(always)]
    fn new(cells: &PackedGrid, cheese: bool) -> Self {
        let (mut columns, mut heights, mut unknown) = ([u64::MAX; WIDTH + 4], [0; WIDTH], u64::MAX);
        for x in 0..WIDTH {
            columns[x + 2] = cells.column(x) & low_bits(ROWS);
            (heights[x], unknown) = (height(columns[x + 2]), unknown & columns[x + 2]);
        }
        if unknown != 0 {
            let (sum, mut nearest) = (heights.iter().sum::<u32>(), [u32::MAX; 2]);
            for x in [2, 7, 4, 0, 5, 9, 1, 6, 3, 8] {
                let distance = (WIDTH as u32 * heights[x]).abs_diff(sum) << 4 | x as u32;
                let [first, second] = nearest;
                if distance >> 4 < first >> 4 {
                    nearest = [distance, first];
                } else if distance >> 4 < second >> 4 {
                    nearest = [first, distance];
                }
            }
            let turns = if cheese { u64::MAX / 3 } else { u64::MAX };
            for (x, rows) in nearest.into_iter().zip([turns, !turns]) {
                let x = (x & 15) as usize % WIDTH;
                columns[x + 2] &= !(unknown & rows);
                heights[x] = height(columns[x + 2]);
            }
        }
        let [mut any, mut two, mut three, mut four] = [0; 4];
        for column in &columns[2..WIDTH + 2] {
            (four, three) = (four | three & !column, three | two & !column);
            (two, any) = (two | any & !column, any | !column);
        }
        Self { columns, heights, gaps: [two, three, four] }
    }

    /// The empty cells of row `y` beyond the first, up to three.
    #[inline(always)]
    fn gap(&self, y: u32) -> u32 {
        let [two, three, four] = self.gaps;
        ((two >> y & 1) + (three >> y & 1) + (four >> y & 1)) as u32
    }

    #[inline(always)]
    fn filled_in(&self, rows: u64) -> u32 {
        let mut count = 0;
        for column in &self.columns[2..WIDTH + 2] {
            count += ((column & rows) as u32).count_ones();
        }
        count
    }

    #[inline(always)]
    fn describe_surface(&self, tell: &mut impl FnMut(usize)) {
        let Self { columns, heights, .. } = self;
        let mut lowest = ROWS;
        for (x, &own) in heights.iter().enumerate() {
            tell(HEIGHT.of([x as u32, own]));
            let near = beside(columns[x + 1], columns[x + 3], own);
            tell(SURFACE.of([near, self.gap(own), self.gap(own + 1)]));
            lowest = lowest.min(own);
        }
        for x in 0..WIDTH - 2 {
            let [left, own, right] = [heights[x] + 4, heights[x + 1], heights[x + 2] + 4];
            tell(STEPS.of([x as u32, left.saturating_sub(own), right.saturating_sub(own)]));
        }
        tell(WELL.of([(!self.gaps[0] >> lowest).count_ones()]));
    }

    #[inline(always)]
    fn describe_holes(&self, tell: &mut impl FnMut(usize)) {
        let Self { columns, heights, .. } = self;
        let (mut holes, mut rows) = ([0; WIDTH], 0);
        for (x, holes) in holes.iter_mut().enumerate() {
            *holes = low_bits(heights[x]) & !columns[x + 2];
            rows |= *holes;
        }
        tell(ROWS_WITH_HOLES.of([rows.count_ones()]));
        let mut holed = 0_u32;
        for (x, &holes) in holes.iter().enumerate() {
            holed |= u32::from(holes != 0) << x;
        }
        while holed != 0 {
            let x = holed.trailing_zeros() as usize % WIDTH;
            holed &= holed - 1;
            let roof = height(holes[x]);
            let floor = height(columns[x + 2] & low_bits(roof));
            let near = beside(columns[x + 1], columns[x + 3], floor);
            tell(CAVE.of([near, self.gap(floor), self.gap(floor + 1), roof - floor - 1]));
            let is_open = |x: usize| u32::from(columns[x] >> (roof - 1) == 0);
            let open =
                (is_open(x + 1) * (1 + is_open(x))).max(is_open(x + 3) * (1 + is_open(x + 4)));
            tell(ROOF.of([x as u32, heights[x] - roof - 1, open]));
        }
        let mut to_clear = 0;
        for number in 0..HOLES_TO_DIG {
            if rows == 0 {
                break;
            }
            let (roof, mut x) = (height(rows), 0);
            for (other, holes) in holes.iter().enumerate() {
                x = if holes >> (roof - 1) & 1 == 1 { other } else { x };
            }
            let (cover, floor) =
                (columns[x + 2] & !low_bits(roof), height(columns[x + 2] & low_bits(roof)));
            to_clear |= cover;
            let lacking = WIDTH as u32 * to_clear.count_ones() - self.filled_in(to_clear);
            tell(DIG_COLUMN.of([number, x as u32]));
            tell(DIG_COST.of([number, lacking]));
            tell(DIG_DEPTH.of([number, cover.count_ones() - 1, roof - floor - 1]));
            rows &= low_bits(floor);
        }
    }
}
