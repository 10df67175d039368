//! The turns of [`Turning`], restated for the kernels as tests that only some positions may make.
//!
//! Here all is seen from where a test ends, by the lower-left corner of the piece's cells.

use std::ops::Range;

use super::definition::Definition;
use super::spin::Grade;
use super::turning::{Turning, centre_column_cells, edge_tests};
use crate::geometry::{Offset, Rotation, Turn};

/// One test of a turn, and all that must hold for a piece to arrive by it.
#[derive(Clone, Debug)]
pub(crate) struct GatedTest {
    /// How far the test moves the corner.
    pub step: Offset,
    /// Where the earlier tests would have ended. The piece must fit at none of them.
    pub earlier: Vec<Offset>,
    /// The columns and the rows in which the test may end.
    pub columns: Range<usize>,
    pub rows: Range<u32>,
    /// Cells, each with whether it is in the centre column. The last that is solid must not be.
    pub centre_cells: Vec<(Offset, bool)>,
    /// Whether its grade is not plain.
    pub is_special: bool,
}

/// The tests of a `turn` from a state on a board of `size`; none if its table says it all.
pub(super) fn gated_tests(
    definition: &Definition,
    from: Rotation,
    turn: Turn,
    size: Offset,
) -> Vec<GatedTest> {
    let shapes @ [before, after] = [from, from.turned(turn)].map(|state| definition.shape(state));
    // Makes one test. `corners` are the places from which `kicks` are tried.
    let test = |kicks: &[Offset], index: usize, corners: &[Range<i8>; 2]| {
        let (dx, dy) = kicks[index];
        let step = (dx + after.left - before.left, dy + after.bottom - before.bottom);
        let moved = |edge: i8, by: i8, limit: i8| (edge + by).clamp(0, limit) as u32;
        let [columns, rows] = [(&corners[0], step.0, size.0), (&corners[1], step.1, size.1)]
            .map(|(span, by, limit)| moved(span.start, by, limit)..moved(span.end, by, limit));
        GatedTest {
            step,
            earlier: kicks[..index].iter().map(|kick| (kick.0 - dx, kick.1 - dy)).collect(),
            columns: columns.start as usize..columns.end as usize,
            rows,
            centre_cells: Vec::new(),
            is_special: definition.spins.grade(turn, index, (dx, dy), None) != Grade::Plain,
        }
    };
    let mut tests = Vec::new();
    match definition.turning {
        _ if turn == Turn::Half => {}
        Turning::Table => {}
        Turning::CentreColumn => {
            let (kicks, anywhere) = (definition.tests(from, turn), [0..size.0, 0..size.1]);
            for (index, &(dx, dy)) in kicks.iter().enumerate() {
                let seen = |(x, y)| ((x - dx - after.left, y - dy - after.bottom), x == 0);
                let cells = centre_column_cells(from, after).filter(|_| index > 0);
                let mut centre_cells: Vec<_> = cells.map(seen).collect();
                centre_cells.reverse();
                tests.push(GatedTest { centre_cells, ..test(kicks, index, &anywhere) });
            }
        }
        Turning::Edges { floor_retry } => {
            for columns in zones(size.0 - before.width) {
                for rows in zones(size.1 - before.height) {
                    let centre = (columns.start - before.left, rows.start - before.bottom);
                    let (kicks, count) = edge_tests(shapes, centre, size, floor_retry);
                    let corners = [columns.clone(), rows];
                    tests.extend((0..count).map(|index| test(&kicks, index, &corners)));
                }
            }
        }
    }
    tests
}

/// The corners from 0 to `last` in up to three parts: at one edge, between, and at the other.
fn zones(last: i8) -> impl Iterator<Item = Range<i8>> {
    [0..1, 1..last, last.max(1)..last + 1].into_iter().filter(|zone| !zone.is_empty())
}
