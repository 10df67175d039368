//! How many queues have a perfect clear.

use std::sync::Arc;

use super::perfect::solve_by_moves;
use super::{Effort, Pattern, Puzzle, QueueSet, Stretch, finder};
use crate::error::Result;
use crate::rules::Rules;

/// For fewer queues than this, a search of moves is done before the tilings are.
const MANY_QUEUES: u64 = 16;

impl Puzzle<'_> {
    /// The number of queues of `pattern` that have a solution. The `rules` are those of its field.
    pub fn rate(
        self,
        rules: &Arc<Rules>,
        pattern: &Pattern,
        effort: &mut Effort<'_, '_>,
    ) -> Result<u64> {
        let (targets, grid) =
            (self.scope(pattern.places.iter().map(Vec::as_slice))?.targets, self.field.grid);
        let (solved, queues) = (QueueSet::new(pattern), (pattern, self.holds()));
        for (index, &target) in targets.iter().enumerate() {
            // The finder knows nothing of topping out, and clears the board's full rows at once.
            let is_plain = pattern.total() >= MANY_QUEUES
                && target.spare == 0
                && grid.full_rows() == 0
                && finder::has_headroom(rules, target.rows)
                && target.rows as u32 <= rules.options().visible_rows.get();
            let stretch = Stretch::WHOLE.part(index, targets.len());
            if !(is_plain
                && finder::solve((rules, grid, target.rows), queues, &solved, stretch, effort)?)
            {
                solve_by_moves((self.field, target), queues, &solved, stretch, effort)?;
            }
        }
        Ok(solved.count())
    }
}
