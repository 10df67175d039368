//! Locking a piece and clearing rows. Boards, positions, games and searches all lock by [`Grid::lock`].

use super::grid::Grid;
use super::piece::Piece;
use crate::geometry::{STANDARD_WIDTH, bits, low_bits};
use crate::rules::{Rules, Spin};

/// What a lock did to the rows of a board. Each set of rows has one bit for each row.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cleared {
    /// The rows that went first, before any avalanche.
    pub rows: u64,
    /// How many rows went, with those that an avalanche filled.
    pub lines: u32,
    /// Whether a row that went held garbage.
    pub held_garbage: bool,
    /// The rows that hold garbage afterwards.
    pub garbage_rows: u64,
    /// If there was an avalanche, the lowest row that cells could fall into.
    pub avalanche_floor: Option<u8>,
    /// If cells above the top row were lost, the number of rows that kept theirs.
    pub kept_rows: Option<u8>,
    /// If the cells from some row up were fixed, and so did not come down, that row.
    pub fixed_row: Option<u8>,
    /// If the top-row fault took the bottom row, the cells that it had in its first 16 columns.
    pub lost_row: Option<u16>,
}

impl Grid {
    /// Locks `piece`, which must fit, and clears what the rules say. `garbage_rows` are the rows
    /// that hold garbage, for a caller who wants to know where those go.
    #[inline(always)]
    pub(crate) fn lock(&mut self, rules: &Rules, piece: Piece, garbage_rows: u64) -> Cleared {
        let (definition, shape) = (rules.definition(piece.kind), piece.shape(rules));
        let (left, bottom) = ((piece.x + shape.left) as usize, piece.y + shape.bottom);
        let top = piece.top(rules);
        let may_clear = if self.width() == STANDARD_WIDTH {
            // Adding to every column alike takes a few vector instructions, and no branch.
            let (cells, mut full) = (definition.standard_columns(piece.rotation, left), u64::MAX);
            for (column, cells) in self.columns[..STANDARD_WIDTH].iter_mut().zip(cells) {
                *column |= cells << bottom;
                full &= *column;
            }
            self.stack = self.stack.max(top as u8);
            full != 0
        } else {
            self.fill(shape, piece.x, piece.y);
            true
        };
        if top > rules.ordinary_rows() {
            self.clear_at_the_top(rules, piece, garbage_rows)
        } else if may_clear {
            self.clear(rules, piece.spin, garbage_rows)
        } else {
            Cleared { garbage_rows, ..Cleared::default() }
        }
    }

    /// The second half of [`Grid::lock`], for a piece with this `spin` that lies within the
    /// [ordinary rows](Rules::ordinary_rows). In an avalanche, the cells under the highest full row
    /// first fall down their columns, and the rows that this fills go too. Every cell of a row that
    /// holds garbage falls as garbage.
    pub(crate) fn clear(&mut self, rules: &Rules, spin: Spin, garbage_rows: u64) -> Cleared {
        let (rows, floor, width) = (self.full_rows(), self.unknown_rows, self.width());
        if rows == 0 {
            return Cleared { garbage_rows, ..Cleared::default() };
        }
        if self.stack_height() > rules.clearing_rows() {
            return self.under_fixed_cells(rules, garbage_rows, |grid, garbage_rows| {
                grid.clear(rules, spin, garbage_rows)
            });
        }
        if !(rules.options().avalanche && spin != Spin::None) {
            return self.remove(rows, garbage_rows);
        }
        let loose = low_bits(u64::BITS - rows.leading_zeros()) & !low_bits(floor.into());
        let mut fallen = garbage_rows & !loose;
        for column in &mut self.columns[..width] {
            let cells = *column & loose;
            for y in bits(cells & garbage_rows) {
                fallen |= 1 << (u32::from(floor) + (cells & low_bits(y)).count_ones());
            }
            *column = *column & !loose | low_bits(cells.count_ones()) << floor;
        }
        Cleared { rows, avalanche_floor: Some(floor), ..self.remove(self.full_rows(), fallen) }
    }

    /// The second half of [`Grid::lock`], for a piece that reaches above the ordinary rows.
    #[cold]
    fn clear_at_the_top(&mut self, rules: &Rules, piece: Piece, mut garbage_rows: u64) -> Cleared {
        let (options, top_row) = (&rules.options().top, rules.top_row());
        if piece.sticks_out(rules) {
            return Cleared { garbage_rows, ..Cleared::default() };
        }
        let kept_rows = (!options.keeps_cells).then_some(top_row as u8 + 1);
        if let Some(kept) = kept_rows {
            self.keep_rows(kept.into());
            garbage_rows &= low_bits(kept.into());
        }
        let cleared = self.under_fixed_cells(rules, garbage_rows, |grid, garbage_rows| {
            let full = grid.full_rows();
            if !(options.clear_fault && top_row >= 3 && full >> top_row & 1 == 1) {
                return grid.clear(rules, piece.spin, garbage_rows);
            }
            // The console looks at four rows from the top down. Instead of removing the first, it
            // moves the whole field down, so it meets that row again and never sees the fourth.
            let lost_row = grid.rows().next().map(|row| row as u16);
            Cleared { lost_row, ..grid.remove(full & !low_bits(top_row - 2) | 1, garbage_rows) }
        });
        Cleared { kept_rows, ..cleared }
    }

    /// Lets `clear` work on the [rows that clear](Rules::clearing_rows) as if nothing were above
    /// them. Only the top-row fault moves the cells there: down by a row, so that the lowest are lost.
    #[cold]
    fn under_fixed_cells(
        &mut self,
        rules: &Rules,
        garbage_rows: u64,
        clear: impl FnOnce(&mut Self, u64) -> Cleared,
    ) -> Cleared {
        let (first, before) = (rules.clearing_rows(), *self);
        if self.stack_height() <= first {
            return clear(self, garbage_rows);
        }
        self.keep_rows(first);
        let cleared = clear(self, garbage_rows & low_bits(first));
        if cleared.lines == 0 {
            *self = before;
            return Cleared { garbage_rows, ..cleared };
        }
        let fixed = |word: u64| word >> u32::from(cleared.lost_row.is_some()) & !low_bits(first);
        self.columns.iter_mut().zip(before.columns).for_each(|(column, old)| *column |= fixed(old));
        self.measure_stack();
        let garbage_rows = cleared.garbage_rows | fixed(garbage_rows);
        Cleared { garbage_rows, fixed_row: Some(first as u8), ..cleared }
    }

    /// Takes out `rows`, whether or not they are full, and moves those above them down.
    #[inline]
    pub(crate) fn remove(&mut self, rows: u64, mut garbage_rows: u64) -> Cleared {
        let (width, held_garbage) = (self.width(), rows & garbage_rows != 0);
        for (gone, row) in bits(rows).enumerate() {
            let below = low_bits(row - gone as u32);
            let lowered = |word: u64| word & below | word >> 1 & !below;
            self.columns[..width].iter_mut().for_each(|column| *column = lowered(*column));
            garbage_rows = lowered(garbage_rows);
        }
        self.unknown_rows -= (rows & low_bits(self.unknown_rows())).count_ones() as u8;
        self.solid_rows -= (rows & low_bits(self.solid_rows())).count_ones() as u8;
        self.measure_stack();
        Cleared { rows, lines: rows.count_ones(), held_garbage, garbage_rows, ..Cleared::default() }
    }
}
