//! The two rotation systems whose kicks depend on more than a table.

use crate::geometry::{Offset, Rotation, Shape};

/// How a kind's quarter turns are decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turning {
    /// By the first test that fits.
    Table,
    /// By the first test that fits, unless Arika's centre-column rule forbids the kicks.
    CentreColumn,
    /// By keeping to the edges that the piece touches.
    Edges { floor_retry: bool },
}

/// Arika's rule: a flat piece may not kick if, in reading order, the first cell in the way of its
/// `turned` shape is in the centre column. These are the cells to look at for a turn `from` a state,
/// in that order, from the centre.
pub(crate) fn centre_column_cells(from: Rotation, turned: Shape) -> impl Iterator<Item = Offset> {
    let is_flat = matches!(from, Rotation::Spawn | Rotation::Reverse);
    let rows = (turned.bottom..turned.bottom + turned.height).rev().filter(move |_| is_flat);
    rows.flat_map(move |row| turned.cells().filter(move |cell| cell.1 == row))
}

/// The tests of a turn from the shape `before` to `after`, centred on (x, y) of a board of `size`,
/// and how many of the two there are. The first makes it touch the edges that it touched. Of two
/// opposite edges, the left one and the floor win.
pub(crate) fn edge_tests(
    [before, after]: [Shape; 2],
    (x, y): Offset,
    size: Offset,
    floor_retry: bool,
) -> ([Offset; 2], usize) {
    let along = |centre: i8, limit: i8, (low, length): Offset, (new_low, new_length): Offset| {
        if centre + low == 0 {
            low - new_low
        } else if centre + low + length == limit {
            low + length - new_low - new_length
        } else {
            0
        }
    };
    let dx = along(x, size.0, (before.left, before.width), (after.left, after.width));
    let dy = along(y, size.1, (before.bottom, before.height), (after.bottom, after.height));
    ([(dx, dy), (dx, dy + 1)], 1 + usize::from(floor_retry && y + before.bottom == 0))
}
