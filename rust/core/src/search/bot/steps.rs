//! The two steps by which a beam goes one move deeper: making its children, and choosing among them.

use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::best::Candidate;
use super::pace::Pace;
use crate::board::Piece;
use crate::position::{Home, Part, Stem};
use crate::time::Time;
use crate::vector::Backend;

/// What time does to the moves of a search.
#[derive(Clone, Copy, Default)]
pub(super) struct Steps {
    /// What limits how far a piece can be shifted.
    pub pace: Option<Pace>,
    /// The time from one lock to the next. Without it, every confirmed attack counts as ready.
    pub interval: Option<Time>,
}

impl Steps {
    /// Adds to `children` those of some `parents` in `beam`, as one of so many `threads`. Any `given`
    /// moves take the place of their placements.
    #[inline(never)]
    pub fn grow(
        &self,
        (beam, parents): (&[Stem], Range<usize>),
        given: Option<&[Piece]>,
        children: &mut Part,
        threads: usize,
    ) {
        let mut home = Home::new(threads);
        Backend::current().tuned(
            #[inline(always)]
            || {
                for (index, parent) in parents.clone().zip(&beam[parents]) {
                    let rules = &**parent.position.rules();
                    children.push_children(
                        (index, &home.adopt(parent)),
                        self.interval.is_some(),
                        #[inline(always)]
                        |position, next, list| {
                            if let Some(given) = given {
                                return list.extend(given);
                            }
                            let first = list.len();
                            position.list_placements(rules, next, list);
                            if let Some(pace) = self.pace {
                                pace.keep_reachable(position.field(rules), list, first);
                            }
                        },
                    );
                }
            },
        );
    }

    /// The first `width` different positions that `candidates` lead to, and the candidate that led to
    /// each.
    pub fn choose(
        &self,
        parents: &[Stem],
        candidates: &[Candidate],
        width: usize,
    ) -> (Vec<Stem>, Vec<Candidate>) {
        let capacity = width.min(candidates.len());
        let (mut beam, mut chosen) = (Vec::with_capacity(capacity), Vec::with_capacity(capacity));
        let mut seen = FxHashSet::with_capacity_and_hasher(capacity, FxBuildHasher);
        let (mut scratch, is_timed) = (parents[0].position.bare(), self.interval.is_some());
        for candidate in candidates {
            let index = candidate.parent as usize;
            let mut child =
                parents[index].child(index, &mut scratch, candidate.piece, is_timed, false);
            if !child.position.is_over() && seen.insert(child.likeness()) {
                if let Some(interval) = self.interval
                    && child.position.has_delays()
                    && let Ok(later) = child.position.after(interval)
                {
                    child.position = later;
                }
                beam.push(child);
                chosen.push(*candidate);
            }
            if chosen.len() == width {
                break;
            }
        }
        (beam, chosen)
    }
}
