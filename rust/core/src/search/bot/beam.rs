//! The positions at one depth of the search.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::expand::{Candidate, Expander, cut};
use super::node::{Context, Node};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::pool::on_threads;

/// The positions that a thread takes at a time.
pub(super) const PART: usize = 32;

/// Positions, best first.
pub(super) struct Beam<'a> {
    pub nodes: Vec<Node<'a>>,
}

/// What expanding a beam found.
#[derive(Default)]
pub(super) struct Expansion {
    pub candidates: Vec<Candidate>,
    /// The number of moves that were tried, and of positions that they were tried from.
    pub moves: u64,
    pub positions: usize,
}

impl Beam<'_> {
    /// The beam of the first `keep` different positions that `candidates` lead to, and the
    /// candidate that led to each.
    pub fn advance(
        &self,
        context: &Context<'_>,
        candidates: &[Candidate],
        keep: usize,
        cancel: &mut Cancel<'_>,
    ) -> Result<(Self, Vec<Candidate>)> {
        let capacity = keep.min(candidates.len());
        let (mut nodes, mut chosen) = (Vec::with_capacity(capacity), Vec::with_capacity(capacity));
        let mut seen = FxHashSet::with_capacity_and_hasher(capacity, FxBuildHasher);
        for candidate in candidates {
            cancel.tick()?;
            let node = self.nodes[candidate.parent as usize].play(context, candidate.piece);
            let position = &node.position;
            let counts = (position.combo(), position.back_to_back(), position.incoming());
            let key = FxBuildHasher.hash_one((position.grid().columns(), position.held(), counts));
            if !position.is_over() && seen.insert(key) {
                nodes.push(node);
                chosen.push(*candidate);
            }
            if nodes.len() == keep {
                break;
            }
        }
        Ok((Self { nodes }, chosen))
    }

    /// The best `keep` moves from as many positions as the `deadline` allows.
    pub fn expand(
        &self,
        context: &Context<'_>,
        keep: usize,
        deadline: Option<Instant>,
        threads: usize,
        cancel: &mut Cancel<'_>,
    ) -> Result<Expansion> {
        let taken = AtomicUsize::new(0);
        let work = |cancel: &mut Cancel<'_>| {
            let (mut expander, mut pieces, mut positions) =
                (Expander::new(context, keep), Vec::new(), 0);
            loop {
                let start = taken.fetch_add(PART, Relaxed);
                let is_late = || start > 0 && deadline.is_some_and(|end| Instant::now() > end);
                if start >= self.nodes.len() || is_late() {
                    let (candidates, moves) = (expander.best.candidates, expander.best.tried);
                    return Ok(Expansion { candidates, moves, positions });
                }
                cancel.check()?;
                for (node, parent) in self.nodes[start..].iter().take(PART).zip(start..) {
                    node.list_placements(context, &mut pieces);
                    expander.expand(parent, node, &pieces);
                    positions += 1;
                }
            }
        };
        let mut all = Expansion::default();
        for part in on_threads(threads.min(self.nodes.len() / (2 * PART)).max(1), cancel, work)? {
            all.candidates.extend(part.candidates);
            (all.moves, all.positions) = (all.moves + part.moves, all.positions + part.positions);
            if all.candidates.len() > keep {
                cut(&mut all.candidates, keep);
            }
        }
        Ok(all)
    }
}
