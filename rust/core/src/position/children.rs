//! The positions after every move from one position.

use super::{Lock, Part, Position, Stem};
use crate::error::Result;
use crate::time::Time;
use crate::vector::Backend;

/// The position after each of one position's placements, in order. Each is put together only when it
/// is asked for.
pub struct Children(Part);

impl Position {
    /// What [`Position::play`] gives for each of the placements, or [`Position::play_in`] if each takes
    /// some `time`. Refused if the clock would pass its end.
    pub fn children(&self, time: Option<Time>) -> Result<Children> {
        let start = time.map_or_else(|| Ok(self.clone()), |time| self.after(time))?;
        let (rules, parent) = (&**self.rules(), Stem::root(0, start, None));
        let mut children = Part::for_children(2, rules.width());
        Backend::current().tuned(
            #[inline(always)]
            || {
                children.push_children(
                    (0, &parent),
                    time.is_some(),
                    #[inline(always)]
                    |position, next, list| position.list_placements(rules, next, list),
                )
            },
        );
        Ok(Children(children))
    }
}

impl Children {
    /// How many there are.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Makes `target` the one at `index`, and returns what its piece did.
    #[inline(always)]
    pub fn write(&self, index: usize, target: &mut Position) -> Lock {
        let (stem, piece) = self.0.get(index);
        target.clone_from(&stem.position);
        if let Some(cells) = stem.left_out(piece) {
            target.grid.fill(&stem.position.grid, stem.position.rules(), cells);
        }
        Lock { piece, ..stem.lock.expect("a move led to it") }
    }

    /// Each position, with what its piece did.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Position, Lock)> {
        (0..self.count()).map(|index| {
            let mut child = self.0.get(index).0.position.clone();
            let lock = self.write(index, &mut child);
            (child, lock)
        })
    }
}
