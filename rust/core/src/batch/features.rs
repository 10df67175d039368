//! The usual measures of a board after a placement, after Dellacherie, and Thiery and Scherrer.

use crate::board::{Grid, Piece};
use crate::geometry::low_bits;
use crate::rules::Rules;

/// The names of the features, in order. More may be added at the end.
pub const FEATURES: [&str; 11] = [
    "landing_height",
    "eroded_cells",
    "row_transitions",
    "column_transitions",
    "holes",
    "wells",
    "hole_depth",
    "rows_with_holes",
    "bumpiness",
    "total_height",
    "max_height",
];

/// The features of `after`, the grid once `piece` has locked and `lines` rows have gone, of which
/// those that it filled were `full`.
#[inline(always)]
pub(super) fn measure(
    rules: &Rules,
    piece: Piece,
    full: u64,
    lines: u32,
    after: &Grid,
) -> [f32; FEATURES.len()] {
    let (shape, columns) = (piece.shape(rules), after.columns());
    let bottom = piece.y + shape.bottom;
    let mut eroded = 0;
    for index in 0..shape.width as usize {
        eroded += lines * (shape.column(index) << bottom & full).count_ones();
    }
    // The walls and the floor are filled. Rows are counted as far up as a player sees.
    let wall = low_bits(after.stack_height().max(rules.options().visible_rows.get()));
    let mut across = (columns[columns.len() - 1] ^ wall).count_ones();
    let [mut along, mut holes, mut wells, mut depth, mut bumps, mut total] = [0; 6];
    let (mut holed, mut last_height) = (0, u64::BITS - columns[0].leading_zeros());
    for (x, &column) in columns.iter().enumerate() {
        let left = if x == 0 { wall } else { columns[x - 1] };
        let right = columns.get(x + 1).copied().unwrap_or(wall);
        let height = u64::BITS - column.leading_zeros();
        let mut covered = !column & low_bits(height);
        across += (left ^ column).count_ones();
        along += ((column ^ (column << 1 | 1)) & low_bits(after.height() as u32)).count_ones();
        (holes, holed) = (holes + covered.count_ones(), holed | covered);
        (bumps, total, last_height) =
            (bumps + height.abs_diff(last_height), total + height, height);
        while covered != 0 {
            depth += (column >> covered.trailing_zeros()).count_ones();
            covered &= covered - 1;
        }
        let mut well = !column & left & right;
        while well != 0 {
            wells += well.count_ones();
            well &= well >> 1;
        }
    }
    let counts = [
        0,
        eroded,
        across,
        along,
        holes,
        wells,
        depth,
        holed.count_ones(),
        bumps,
        total,
        after.stack_height(),
    ];
    let mut features = counts.map(|count| count as f32);
    features[0] = f32::from(bottom) + f32::from(shape.height - 1) / 2.0;
    features
}
