//! The rows that are to be cleared, as one number, and whether pieces could fill them.

use rustc_hash::FxHashMap;

use crate::board::Grid;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::geometry::{Shape, bits, low_bits};
use crate::rules::{KindId, Rules};

/// The filled cells: bit `rows × x + y` is (x, y). Rows that have been cleared are kept, as full rows
/// at the bottom, so the puzzle is solved when every bit is set.
pub(super) type Cells = u128;

/// The most cells that an area may have.
pub(super) const MAX_CELLS: usize = Cells::BITS as usize;

/// The lowest rows of a board, without the columns at either side that are full in them.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub left: usize,
    pub width: usize,
    pub rows: usize,
    /// Every cell.
    pub all: Cells,
}

impl Area {
    /// The area of so many `rows` of `grid`, of which one must have an empty cell; `None` if it is too large.
    pub fn new(grid: &Grid, rows: usize) -> Option<Self> {
        let has_room = |&column: &u64| column != low_bits(rows as u32);
        let left = grid.columns().iter().position(has_room)?;
        let width = grid.columns().iter().rposition(has_room)? + 1 - left;
        Some(Self { left, width, rows, all: Cells::MAX >> MAX_CELLS.checked_sub(width * rows)? })
    }

    /// The cells of `grid`, from which `cleared` rows have gone.
    pub fn cells(&self, grid: &Grid, cleared: u32) -> Cells {
        let column = |&word: &u64| Cells::from(word << cleared | low_bits(cleared));
        grid.columns()[self.left..][..self.width]
            .iter()
            .rev()
            .fold(0, |cells, word| cells << self.rows | column(word))
    }

    /// The reverse of [`Area::cells`], on a grid like `model`.
    pub fn grid(&self, model: Grid, cells: Cells, cleared: u32) -> Grid {
        let column = |x: usize| {
            let inside = Some(x.wrapping_sub(self.left)).filter(|&x| x < self.width);
            (inside.map_or(u64::MAX, |x| (cells >> (x * self.rows)) as u64)
                & low_bits(self.rows as u32))
                >> cleared
        };
        model.with_columns((0..model.width()).map(column))
    }

    #[inline]
    pub fn full_rows(&self, cells: Cells) -> u64 {
        // Each step doubles the columns that are counted, with some counted twice at the last.
        let (mut full, mut columns) = (cells, 1);
        while columns < self.width {
            let step = columns.min(self.width - columns);
            (full, columns) = (full & full >> (step * self.rows), columns + step);
        }
        full as u64 & low_bits(self.rows as u32)
    }

    /// The number of empty cells that will be under a filled one once the full rows have cleared.
    pub fn covered(&self, cells: Cells) -> u32 {
        let standing = low_bits(self.rows as u32) & !self.full_rows(cells);
        let covered = |x| {
            let column = (cells >> (x * self.rows)) as u64 & standing;
            (standing & !column & low_bits(u64::BITS - column.leading_zeros())).count_ones()
        };
        (0..self.width).map(covered).sum()
    }

    /// The cells of `shape` with its corner at the origin.
    #[inline]
    pub fn stamp(&self, shape: Shape) -> Cells {
        (0..shape.width as usize)
            .fold(0, |cells, x| cells | Cells::from(shape.column(x)) << (x * self.rows))
    }
}

/// Whether some kinds, as many of each as it takes, could cover the empty cells. This ignores how
/// they would get there, and lets any rows lie between a piece's own, as rows that clear before it do.
/// So it holds for pieces of any size, but not where cells fall in an avalanche.
pub(super) struct Tiling {
    area: Area,
    /// For each cell, the pieces that have it as their lowest bit.
    pieces: Vec<Vec<Cells>>,
    known: FxHashMap<Cells, bool>,
    /// The most entries of `known`.
    capacity: usize,
}

impl Tiling {
    /// The tiling of an `area` by `kinds`; `None` if it would prove nothing, or there are too many
    /// ways to spread the pieces out.
    pub fn new(rules: &Rules, area: Area, kinds: &[KindId], capacity: usize) -> Option<Self> {
        if kinds.iter().any(|&kind| rules.can_avalanche(kind)) || area.rows > 12 {
            return None;
        }
        let mut pieces = vec![Vec::new(); area.width * area.rows];
        for shape in kinds.iter().flat_map(|&kind| rules.definition(kind).shapes) {
            for rows in
                (0..1_u64 << area.rows).filter(|rows| rows.count_ones() == shape.height as u32)
            {
                let place = |(x, y): (i8, i8)| {
                    let row =
                        bits(rows).nth((y - shape.bottom) as usize).expect("there are enough");
                    (x - shape.left) as usize * area.rows + row as usize
                };
                let Some(last) = area.width.checked_sub(shape.width as usize) else { continue };
                let leftmost = shape.cells().fold(0, |cells: Cells, cell| cells | 1 << place(cell));
                for cells in (0..=last).map(|x| leftmost << (x * area.rows)) {
                    pieces[cells.trailing_zeros() as usize].push(cells);
                }
            }
        }
        for list in &mut pieces {
            list.sort_unstable();
            list.dedup();
        }
        Some(Self { area, pieces, known: FxHashMap::default(), capacity })
    }

    /// Whether all but so many `spare` rows could be filled, if those are empty ones from row `from` up.
    #[inline]
    pub fn can_fill_all_but(
        &mut self,
        cells: Cells,
        spare: usize,
        from: usize,
        cancel: &mut Cancel<'_>,
    ) -> Result<bool> {
        if spare == 0 || cells == self.area.all {
            return self.can_fill(cells, cancel);
        }
        let Area { width, rows, .. } = self.area;
        for y in from..rows {
            let row = (0..width).fold(0, |row: Cells, x| row | 1 << (x * rows + y));
            if cells & row == 0 && self.can_fill_all_but(cells | row, spare - 1, y + 1, cancel)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn can_fill(&mut self, cells: Cells, cancel: &mut Cancel<'_>) -> Result<bool> {
        if cells == self.area.all {
            return Ok(true);
        }
        let first = cells.trailing_ones() as usize;
        let Some(start) = self.pieces[first].iter().position(|piece| piece & cells == 0) else {
            return Ok(false);
        };
        if let Some(&known) = self.known.get(&cells) {
            return Ok(known);
        }
        cancel.tick()?;
        let mut can_fill = false;
        for index in start..self.pieces[first].len() {
            let piece = self.pieces[first][index];
            if piece & cells == 0 && self.can_fill(cells | piece, cancel)? {
                can_fill = true;
                break;
            }
        }
        if self.known.len() >= self.capacity {
            self.known.clear();
        }
        self.known.insert(cells, can_fill);
        Ok(can_fill)
    }
}
