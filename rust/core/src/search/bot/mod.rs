//! A beam search over the known pieces. Each level gets an equal share of the budget that is left.

mod expand;
mod position;
mod shape;
mod weights;

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use expand::{Candidate, Expander, cut};
pub use position::Position;
use position::{Context, LOSS, Status};
use rustc_hash::{FxBuildHasher, FxHashSet};
pub use weights::Weights;

use crate::board::Grid;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::movement::Field;
use crate::piece::Piece;
use crate::placements::Batch;
use crate::pool::on_threads;
use crate::rules::KindId;
use crate::vector::Backend;

/// The most positions in a beam, which bounds the memory, and the most moves looked ahead.
const MAX_WIDTH: usize = 100_000;
const MAX_DEPTH: usize = 12;

/// A beam narrower than this is worse than a shallower one.
const LEAST_WIDTH: u64 = 6;

/// The positions that a thread takes at a time.
const PART: usize = 32;

/// How much a search may do. It always tries every first move.
#[derive(Clone, Copy, Debug)]
pub enum Budget {
    /// About this many moves tried. The result is the same on any number of threads.
    Nodes(u64),
    /// This long.
    Time(Duration),
}

/// What a search found.
#[derive(Clone, Debug, Default)]
pub struct Suggestion {
    /// Every first move, best first.
    pub placements: Vec<Piece>,
    /// The moves tried.
    pub nodes: u64,
    /// The moves looked ahead.
    pub depth: usize,
}

/// The positions at one depth, best first.
#[derive(Default)]
struct Beam {
    grids: Vec<Grid>,
    /// With the index of the first move that led to each.
    statuses: Vec<(Status, usize)>,
}

impl Position {
    /// Ranks the first moves. Fails only if `cancel` fires.
    pub fn suggest(
        &self,
        weights: &Weights,
        budget: Budget,
        threads: usize,
        cancel: &mut Cancel<'_>,
    ) -> Result<Suggestion> {
        if self.placements.is_empty() {
            return Ok(Suggestion::default());
        }
        let (start, context) = (Instant::now(), &Context::new(self.board.rules(), weights));
        let (reserve, queue) = match &self.pieces[..] {
            [first, rest @ ..] if context.rules.options().hold && !rest.is_empty() => {
                (Some(*first), rest)
            }
            all => (None, all),
        };
        let mut beam = Beam {
            grids: vec![*self.board.grid()],
            statuses: vec![(Status::of(self, reserve), 0)],
        };
        let mut expander = Expander::new(context, queue[0], self.placements.len());
        expander.expand(0, &beam.grids[0], &beam.statuses[0].0, &self.placements);
        let (mut candidates, mut nodes) = (expander.best.candidates, expander.best.nodes);
        // The first piece may stand where it has few moves, which says little of the later ones.
        let mut branching = nodes.max(3 * u64::from(context.rules.options().width.get()));
        let depth = match budget {
            Budget::Nodes(most) => {
                (1 + most / branching / LEAST_WIDTH).min(MAX_DEPTH as u64) as usize
            }
            Budget::Time(_) => MAX_DEPTH,
        };
        let queue = &queue[..depth.min(queue.len())];
        // The positions that each level left can have, by what has been measured so far.
        let mut seconds_each = 3e-6 / threads as f64;
        let width = |levels: usize, nodes: u64, branching: u64, seconds_each: f64| {
            let total = match budget {
                Budget::Nodes(most) => (most.saturating_sub(nodes) / branching) as usize,
                Budget::Time(time) => {
                    (1.2 * time.saturating_sub(start.elapsed()).as_secs_f64() / seconds_each)
                        as usize
                }
            };
            total.checked_div(levels).unwrap_or(PART).min(MAX_WIDTH)
        };

        // For each first move, the deepest level that it reached and its best value there.
        let mut ranks = vec![(0, f32::NEG_INFINITY); self.placements.len()];
        let mut level = 1;
        loop {
            let began = Instant::now();
            candidates.sort_unstable_by(Candidate::order);
            let first_move = |own: &Candidate| match level {
                1 => self.placements.iter().take_while(|&&piece| piece != own.piece).count(),
                _ => beam.statuses[own.parent as usize].1,
            };
            for own in candidates.iter().rev() {
                ranks[first_move(own)] = (level, own.value);
            }
            let (levels, keep) =
                (queue.len() - level, width(queue.len() - level, nodes, branching, seconds_each));
            if levels == 0 || keep == 0 {
                break;
            }
            beam =
                beam.advance(context, &candidates, queue[level - 1], keep, first_move, cancel)?;
            let deadline = match budget {
                Budget::Time(time) => {
                    Some(began + time.saturating_sub(began - start) / levels as u32)
                }
                Budget::Nodes(_) => None,
            };
            // Some of the candidates will turn out to be the same position.
            let later = if levels == 1 {
                PART
            } else {
                3 * keep.max(width(levels, nodes, branching, seconds_each)) / 2 + PART
            };
            let (found, tried, expanded) =
                beam.expand(context, queue[level], later, deadline, threads, cancel)?;
            nodes += tried;
            if found.is_empty() {
                break;
            }
            (candidates, branching, level) = (found, (tried / expanded as u64).max(1), level + 1);
            seconds_each = began.elapsed().as_secs_f64().max(1e-6) / expanded as f64;
        }
        let mut ranked: Vec<_> = ranks.into_iter().zip(self.placements.iter().copied()).collect();
        ranked.sort_by(|(a, _), (b, _)| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
        Ok(Suggestion {
            placements: ranked.into_iter().map(|own| own.1).collect(),
            nodes,
            depth: level,
        })
    }
}

impl Beam {
    /// The beam of the first `keep` different positions that `candidates` lead to.
    fn advance(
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
    fn expand(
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
