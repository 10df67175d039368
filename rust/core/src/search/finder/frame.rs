//! A board from which no row is ever removed, and the pieces that could be drawn on it.

use std::sync::Arc;

use super::refusal;
use crate::board::{Field, Grid, MAX_WIDTH, Piece};
use crate::error::Result;
use crate::geometry::{Rotation, bits, low_bits};
use crate::named::Named;
use crate::rules::{Int, KindId, Rules, Spin};

/// One bit for each *open* cell, which is one that pieces may fill. They go column by column.
pub(super) type Cells = u128;

/// The most open cells, and the most rows.
pub(super) const MAX_CELLS: usize = Cells::BITS as usize;
pub(super) const MAX_ROWS: usize = 48;

/// The most parts that are listed for one frame.
const MAX_PARTS: usize = 200_000;

/// One word for each column, with row 0 in its lowest bit.
pub(super) type Area = [u64; MAX_WIDTH];

/// The numbers of some `cells`.
pub(super) fn numbers(cells: Cells) -> impl Iterator<Item = usize> {
    bits(cells as u64).chain(bits((cells >> 64) as u64).map(|bit| bit + 64)).map(|bit| bit as usize)
}

/// Whether new pieces can move as they like above a stack of so many `rows`.
pub(in crate::search) fn has_headroom(rules: &Rules, rows: usize) -> bool {
    let options = rules.options();
    rules.spawn_floor() as usize >= rows + 6 && options.height.get() >= options.spawn_row.get() + 6
}

/// `rules`, or the same with a higher spawn if a stack of so many `rows` could be in a new piece's way.
pub(super) fn with_headroom(rules: &Arc<Rules>, rows: usize) -> Result<Arc<Rules>> {
    if rows > MAX_ROWS {
        return Err(refusal(format!("the finder takes at most {MAX_ROWS} rows, not {rows}")));
    }
    if has_headroom(rules, rows) {
        return Ok(rules.clone());
    }
    let (mut options, spawn_row) = (rules.options().clone(), rows as i64 + 8);
    (options.spawn_row, options.height) = (Int::clamped(spawn_row), Int::clamped(spawn_row + 8));
    options.visible_rows = Int::clamped(spawn_row);
    Rules::new(options).map(Arc::new)
}

/// Refuses a kind with an empty row between its cells, which a build could not tell from a cleared one.
pub(super) fn check_rows_touch(rules: &Rules, kind: KindId) -> Result<()> {
    let definition = rules.definition(kind);
    if !definition.has_empty_row() {
        return Ok(());
    }
    Err(refusal(format!(
        "a build cannot have the {}, which has an empty row between its cells",
        definition.kind
    )))
}

/// A piece as it is drawn on a frame. Rows that clear before it may split it.
#[derive(Clone, Debug)]
pub(super) struct Part {
    pub cells: Cells,
    /// The cells of the rows that split it.
    pub needs: Cells,
    /// The cells in its own rows on which it could rest.
    rests_on: Cells,
    /// The whole columns of its lowest row's cells.
    foot: Cells,
    /// The cells over it.
    above: Cells,
    /// Its own rows, and those that split it.
    pub rows: u64,
    pub skipped: u64,
    /// The rows in which the board has a block over it, and in the columns of its lowest row's cells.
    roofs: u64,
    ledges: u64,
    /// Whether it rests on a block in its own rows.
    is_held: bool,
    pub kind: KindId,
    rotation: Rotation,
    left: u8,
}

/// The cells that pieces have filled, and what follows from them.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub cells: Cells,
    /// The filled cells that have not been cleared.
    standing: Cells,
    /// The rows that are full, and so have cleared.
    pub full: u64,
}

pub(super) struct Frame {
    /// The board's rules, with room above the frame.
    pub rules: Arc<Rules>,
    blocks: Grid,
    open: Area,
    /// The place of each open cell.
    places: Vec<(u8, u8)>,
    /// The number of the first open cell of each column.
    firsts: [u8; MAX_WIDTH],
    pub row_cells: [Cells; 64],
    /// The rows that have no cell that must stay empty.
    pub clearable: u64,
}

impl Frame {
    /// The frame of the blocks of `grid`, in which some empty cells are `open`.
    pub fn new(rules: &Arc<Rules>, grid: &Grid, open: Area) -> Result<Self> {
        if rules.kinds().any(|(kind, _)| rules.can_avalanche(kind)) {
            let message = "a build needs cells that stay where they are; turn avalanche off";
            return Err(refusal(message.into()));
        }
        let count: u32 = open.iter().map(|column| column.count_ones()).sum();
        if count as usize > MAX_CELLS {
            return Err(refusal(format!(
                "the finder takes at most {MAX_CELLS} cells for pieces, not {count}; ask about fewer rows"
            )));
        }
        let top = u64::BITS - open.iter().fold(0, |all, column| all | column).leading_zeros();
        if top > rules.ordinary_rows() {
            return Err(refusal(format!(
                "a build cannot reach above row {}, where these rules lock pieces differently",
                rules.ordinary_rows() - 1
            )));
        }
        let rules = with_headroom(rules, top.max(grid.stack_height()) as usize)?;
        let blocks = grid.under(&rules);
        let (mut places, mut firsts, mut row_cells) = (Vec::new(), [0; MAX_WIDTH], [0; 64]);
        let mut clearable = !low_bits(grid.unknown_rows());
        for (x, &filled) in grid.columns().iter().enumerate() {
            (firsts[x], clearable) = (places.len() as u8, clearable & (filled | open[x]));
            for y in bits(open[x]) {
                row_cells[y as usize] |= 1 << places.len();
                places.push((x as u8, y as u8));
            }
        }
        Ok(Self { rules, blocks, open, places, firsts, row_cells, clearable })
    }

    /// The frame of `grid` in which every empty cell of the lowest `rows` is open.
    pub fn of_rows(rules: &Arc<Rules>, grid: &Grid, rows: usize) -> Result<Self> {
        let mut open = [0; MAX_WIDTH];
        open.iter_mut()
            .zip(grid.columns())
            .for_each(|(open, filled)| *open = low_bits(rows as u32) & !filled);
        Self::new(rules, grid, open)
    }

    /// Every open cell.
    pub fn all(&self) -> Cells {
        !Cells::MAX.unbounded_shl(self.places.len() as u32)
    }

    /// The open cells among some `rows` of column `x`.
    #[inline(always)]
    pub fn column(&self, x: usize, rows: u64) -> Cells {
        let number = |y| u32::from(self.firsts[x]) + (self.open[x] & low_bits(y)).count_ones();
        bits(rows & self.open[x]).fold(0, |cells, y| cells | 1 << number(y))
    }

    /// The open cells of an `area`.
    pub fn cells_in(&self, area: &Area) -> Cells {
        (0..self.blocks.width()).fold(0, |cells, x| cells | self.column(x, area[x]))
    }

    pub fn cells_of_rows(&self, rows: u64) -> Cells {
        bits(rows).fold(0, |cells, y| cells | self.row_cells[y as usize])
    }

    /// The places of some `cells`, sorted.
    pub fn places(&self, cells: Cells) -> impl Iterator<Item = (u8, u8)> {
        numbers(cells).map(|number| self.places[number])
    }

    /// Every part of some `kinds`.
    pub fn parts(&self, kinds: &[KindId]) -> Result<Vec<Part>> {
        let mut parts = Vec::new();
        for &kind in kinds {
            check_rows_touch(&self.rules, kind)?;
            let definition = self.rules.definition(kind);
            for &rotation in
                Rotation::ALL.iter().filter(|&&r| definition.canonical[r as usize] == r)
            {
                let width = definition.shape(rotation).width as usize;
                for left in 0..(self.blocks.width() + 1).saturating_sub(width) {
                    self.add_parts((kind, rotation, left), 0, &mut parts)?;
                }
            }
        }
        Ok(parts)
    }

    /// Adds the parts at one `place` whose lowest rows are `rows`.
    fn add_parts(
        &self,
        place: (KindId, Rotation, usize),
        rows: u64,
        parts: &mut Vec<Part>,
    ) -> Result<()> {
        let (shape, row) = (self.rules.definition(place.0).shape(place.1), rows.count_ones());
        if row == shape.height as u32 {
            parts.extend(self.part(place, rows));
            let message =
                || format!("pieces fit this area in over {MAX_PARTS} ways; ask about fewer rows");
            return if parts.len() > MAX_PARTS { Err(refusal(message())) } else { Ok(()) };
        }
        // The next row is no higher than the first that cannot clear.
        let from = u64::BITS - rows.leading_zeros();
        let span = low_bits(from + (self.clearable >> from).trailing_ones() + 1) & !low_bits(from);
        let columns = (0..shape.width as usize).filter(|&dx| shape.column(dx) >> row & 1 == 1);
        let free =
            columns.fold(low_bits(MAX_ROWS as u32), |free, dx| free & self.open[place.2 + dx]);
        bits(if rows == 0 { free } else { free & span })
            .try_for_each(|y| self.add_parts(place, rows | 1 << y, parts))
    }

    /// The part of a kind, in a rotation and from a left column, with these `rows`. It must be on
    /// open cells. `None` if a row that splits it can never clear.
    pub fn part(
        &self,
        (kind, rotation, left): (KindId, Rotation, usize),
        rows: u64,
    ) -> Option<Part> {
        let shape = self.rules.definition(kind).shape(rotation);
        let skipped = low_bits(rows.ilog2()) & !low_bits(rows.trailing_zeros()) & !rows;
        let spread =
            |own: u64| bits(rows).zip(0..).fold(0, |all, (y, n)| all | (own >> n & 1) << y);
        let (mut cells, mut rests_on, mut foot, mut above) = (0, 0, 0, 0);
        let (mut roofs, mut ledges, mut is_held) = (0, 0, false);
        for (dx, x) in (left..left + shape.width as usize).enumerate() {
            let (own, blocks) = (shape.column(dx), self.blocks.columns()[x]);
            let (filled, under) = (spread(own), spread(own >> 1 & !own));
            let over = (filled | filled.wrapping_neg()) & !filled;
            (cells, rests_on) = (cells | self.column(x, filled), rests_on | self.column(x, under));
            (above, roofs) = (above | self.column(x, over), roofs | blocks & over);
            is_held |= blocks & under != 0;
            if own & 1 == 1 {
                (foot, ledges) = (foot | self.column(x, u64::MAX), ledges | blocks);
            }
        }
        let (needs, left) = (self.cells_of_rows(skipped), left as u8);
        (skipped & !self.clearable == 0).then_some(Part {
            cells,
            needs,
            rests_on,
            foot,
            above,
            rows,
            skipped,
            roofs,
            ledges,
            is_held,
            kind,
            rotation,
            left,
        })
    }

    /// The stage before any piece. The board's full rows have cleared.
    pub fn start(&self) -> Stage {
        Stage { cells: 0, standing: 0, full: self.blocks.full_rows() }
    }

    #[inline]
    pub fn after(&self, stage: Stage, part: &Part) -> Stage {
        let (cells, mut standing, mut full) =
            (stage.cells | part.cells, stage.standing | part.cells, stage.full);
        for y in bits(part.rows & self.clearable) {
            if self.row_cells[y as usize] & !cells == 0 {
                (standing, full) = (standing & !self.row_cells[y as usize], full | 1 << y);
            }
        }
        Stage { cells, standing, full }
    }

    /// Whether every cell has cleared by this `stage`.
    pub fn is_empty(&self, stage: Stage) -> bool {
        stage.standing == 0 && self.blocks.columns().iter().all(|column| column & !stage.full == 0)
    }

    /// The open cells on which `part` could rest once the `full` rows have cleared, and the row under
    /// it; `None` if it rests on the floor or a block.
    #[inline]
    pub fn supports(&self, part: &Part, full: u64) -> Option<(Cells, u32)> {
        let row = (!full & low_bits(part.rows.trailing_zeros())).checked_ilog2()?;
        let is_held = part.is_held || part.ledges >> row & 1 == 1;
        (!is_held).then(|| (part.rests_on | part.foot & self.row_cells[row as usize], row))
    }

    /// Whether `part` is whole and would rest at this `stage`.
    #[inline]
    pub fn is_at_rest(&self, stage: Stage, part: &Part) -> bool {
        part.skipped & !stage.full == 0
            && self.supports(part, stage.full).is_none_or(|(cells, _)| cells & stage.cells != 0)
    }

    /// Whether a hard drop takes a piece to `part`, which must be at rest.
    #[inline]
    pub fn is_open_drop(&self, stage: Stage, part: &Part) -> bool {
        part.above & stage.standing == 0
            && part.roofs & !stage.full == 0
            && self.rules.tables(part.kind).clear_sky.is_some()
    }

    /// The board as it stands at a `stage`.
    pub fn grid(&self, stage: Stage) -> Grid {
        let mut grid = self.blocks;
        self.places(stage.standing).for_each(|(x, y)| grid.set(x.into(), y.into(), true));
        grid.remove(stage.full, 0);
        grid
    }

    /// The open cells in an `area` of the board as it stands at a `stage`.
    #[inline(always)]
    pub fn cells_at(&self, stage: Stage, area: &Area) -> Cells {
        let mut cells = 0;
        for (x, &column) in area[..self.blocks.width()].iter().enumerate() {
            let with_row = |rows: u64, y| rows & low_bits(y) | (rows & !low_bits(y)) << 1;
            cells |= self.column(x, bits(stage.full).fold(column, with_row));
        }
        cells
    }

    /// `part` as a piece with no spin, on the board as it stands at a `stage`.
    pub fn piece(&self, stage: Stage, part: &Part) -> Piece {
        let Part { kind, rotation, left, rows, .. } = *part;
        let shape = self.rules.definition(kind).shape(rotation);
        let bottom = (!stage.full & low_bits(rows.trailing_zeros())).count_ones() as i8;
        Piece {
            kind,
            spin: Spin::None,
            rotation,
            x: left as i8 - shape.left,
            y: bottom - shape.bottom,
        }
    }

    /// The best spin with which `part`, which must be at rest, can be reached; `None` if it cannot be.
    pub fn best_spin(&self, stage: Stage, part: &Part) -> Option<Spin> {
        let (grid, piece) = (&self.grid(stage), self.piece(stage, part));
        let placements = Field { rules: &self.rules, grid }.placements(part.kind);
        Spin::ALL.iter().rev().copied().find(|&spin| placements.contains(Piece { spin, ..piece }))
    }
}

/// Whether `part` needs a row to clear before one that, by some `others`, must clear before that.
#[inline]
pub(super) fn is_circular<'p>(part: &Part, others: impl Iterator<Item = &'p Part> + Clone) -> bool {
    // The rows that can only clear after `part` has locked.
    let mut later = part.rows;
    while later & part.skipped == 0 {
        let waiting = others.clone().filter(|other| other.skipped & later != 0);
        let more = waiting.fold(later, |rows, other| rows | other.rows);
        if more == later {
            return false;
        }
        later = more;
    }
    true
}
