//! Why a question has no solution, where counting cells is enough to tell.

use super::Puzzle;
use crate::error::{Result, counted};
use crate::rules::KindId;
use crate::search::Pattern;

impl Puzzle<'_> {
    /// Why no order of the pieces of `queue` could be a solution, if counting shows that.
    pub fn obstacle(self, queue: &[KindId]) -> Result<Option<String>> {
        self.obstacle_for(queue.iter().map(std::slice::from_ref))
    }

    /// Why no queue of `pattern` could have a solution, if counting shows that.
    pub fn pattern_obstacle(self, pattern: &Pattern) -> Result<Option<String>> {
        self.obstacle_for(pattern.places.iter().map(Vec::as_slice))
    }

    fn obstacle_for<'k>(
        self,
        places: impl ExactSizeIterator<Item = &'k [KindId]> + Clone,
    ) -> Result<Option<String>> {
        if !self.scope(places.clone())?.targets.is_empty() {
            return Ok(None);
        }
        let (rules, grid) = (self.field.rules, self.field.grid);
        let (stack, lines) = (grid.stack_height() as usize, self.lines.min(grid.height()));
        if grid.unknown_rows() > 0 {
            return Ok(Some("the board has unknown rows, which never clear".into()));
        }
        if stack > lines {
            return Ok(Some(format!(
                "the stack is {} high, and at most {lines} may be cleared",
                counted(stack, "row")
            )));
        }
        let mut kinds: Vec<_> = places.clone().flatten().copied().collect();
        kinds.sort_unstable();
        kinds.dedup();
        let size = |&kind: &KindId| rules.definition(kind).shapes[0].cells().count();
        let sizes: Vec<_> =
            if kinds.is_empty() { rules.dealt() } else { &kinds }.iter().map(size).collect();
        // The fewest pieces that have each number of cells.
        let mut fewest = vec![Some(0_usize)];
        for cells in 1..=lines * grid.width() {
            let without_one = sizes.iter().filter_map(|&size| fewest[cells.checked_sub(size)?]);
            fewest.push(without_one.min().map(|pieces| pieces + 1));
        }
        let empty = |rows: usize| rows * grid.width() - self.filled();
        let needs = |rows| Some((rows, fewest[empty(rows)].filter(|&pieces| pieces > 0)?));
        Ok(Some(match (self.used_rows()..=lines).find_map(needs) {
            Some((rows, pieces)) if pieces > places.len() => format!(
                "the {} empty cells up to row {rows} take {}, and the queue has {}",
                empty(rows),
                counted(pieces, "piece"),
                places.len()
            ),
            _ => format!(
                "the pieces cannot add up to the {} up to row {lines}, or to those of fewer rows",
                counted(empty(lines), "empty cell")
            ),
        }))
    }
}
