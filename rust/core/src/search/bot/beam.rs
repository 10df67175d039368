//! The positions at one depth of the search.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::expand::{Candidate, Expander, cut};
use super::position::{Context, LOSS, Status};
use crate::board::Grid;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::movement::Field;
use crate::placements::Batch;
use crate::pool::on_threads;
use crate::rules::KindId;
use crate::vector::Backend;

/// The positions that a thread takes at a time.
pub(super) const PART: usize = 32;

/// Positions, best first.
pub(super) struct Beam {
    pub grids: Vec<Grid>,
    /// With the index of the first move that led to each.
    pub statuses: Vec<(Status, usize)>,
}

impl Beam {
    /// The beam of the first `keep` different positions that `candidates` lead to.
    pub fn advance(
        &self,
        context: &Context<'_>,
        candidates: &[Candidate],
        next: KindId,
        keep: usize,
        first_move: impl Fn(&Candidate) -> usize,
        cancel: &mut Cancel<'_>,
    ) -> Result<Self> {
        let room = keep.min(candidates.len());
        let mut beam = Self { grids: Vec::with_capacity(room), statuses: Vec::with_capacity(room) };
        let mut seen = FxHashSet::with_capacity_and_hasher(room, FxBuildHasher);
        for own in candidates {
            cancel.tick()?;
            let mut grid = self.grids[own.parent as usize];
            let status =
                self.statuses[own.parent as usize].0.play(context, &mut grid, own.piece, next);
            let Status { chain, reserve, incoming, raised, .. } = status;
            let key = FxBuildHasher.hash_one((
                grid.columns(),
                reserve,
                chain.combo(),
                chain.back_to_back(),
                incoming,
                raised,
            ));
            // A game that is lost has no later moves, but lines that lose later rank higher.
            if status.earned > LOSS / 4.0 && seen.insert(key) {
                beam.grids.push(grid);
                beam.statuses.push((status, first_move(own)));
            }
            if beam.grids.len() == keep {
                break;
            }
        }
        Ok(beam)
    }

    /// The best `keep` moves from as many positions as the `deadline` allows, with the number of
    /// moves tried and of those positions.
    pub fn expand(
        &self,
        context: &Context<'_>,
        next: KindId,
        keep: usize,
        deadline: Option<Instant>,
        threads: usize,
        cancel: &mut Cancel<'_>,
    ) -> Result<(Vec<Candidate>, u64, usize)> {
        let taken = AtomicUsize::new(0);
        let work = |cancel: &mut Cancel<'_>| {
            let (mut expander, mut expanded) = (Expander::new(context, next, keep), 0);
            let mut pieces = Vec::new();
            loop {
                let start = taken.fetch_add(PART, Relaxed);
                if start >= self.grids.len()
                    || (start > 0 && deadline.is_some_and(|end| Instant::now() > end))
                {
                    return Ok((expander.best.candidates, expander.best.nodes, expanded));
                }
                cancel.check()?;
                let grids = &self.grids[start..self.grids.len().min(start + PART)];
                let (statuses, rules) = (&self.statuses[start..][..grids.len()], context.rules);
                let lists = Batch { rules, grids }.placements(Backend::current(), &[next]);
                for (((grid, (status, _)), list), parent) in
                    grids.iter().zip(statuses).zip(lists).zip(start..)
                {
                    pieces.clone_from(&list);
                    // Holding needs the piece in play to have spawned.
                    if let Some(kind) =
                        status.reserve.filter(|&kind| kind != next && !list.is_empty())
                    {
                        Field { rules, grid }.generate(
                            Backend::current(),
                            kind.into(),
                            Some(&mut pieces),
                        );
                    }
                    expander.expand(parent, grid, status, &pieces);
                }
                expanded += grids.len();
            }
        };
        let (mut all, mut nodes, mut expanded) = (Vec::new(), 0, 0);
        for (candidates, tried, count) in
            on_threads(threads.min(self.grids.len() / (2 * PART)).max(1), cancel, work)?
        {
            all.extend(candidates);
            (nodes, expanded) = (nodes + tried, expanded + count);
            if all.len() > keep {
                cut(&mut all, keep);
            }
        }
        Ok((all, nodes, expanded))
    }
}
