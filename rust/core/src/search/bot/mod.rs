//! A beam search over the known pieces.

mod beam;
mod budget;
mod expand;
mod position;
mod shape;
mod weights;

use std::time::Instant;

use beam::{Beam, PART};
pub use budget::Budget;
use budget::Spending;
use expand::{Candidate, Expander};
pub use position::Position;
use position::{Context, Status};
pub use weights::Weights;

use crate::cancel::Cancel;
use crate::error::Result;
use crate::piece::Piece;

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

impl Position {
    /// Ranks the first moves. Fails only if `cancel` fires.
    pub fn suggest(
        &self,
        weights: &Weights,
        budget: Budget,
        threads: usize,
        cancel: &mut Cancel<'_>,
    ) -> Result<Suggestion> {
        let (moves, grid) = (&self.placements, *self.board.grid());
        if moves.is_empty() {
            return Ok(Suggestion::default());
        }
        let mut spending = Spending::new(budget, moves.len() as u64, grid.width() as u64, threads);
        let context = &Context::new(self.board.rules(), weights);
        let (reserve, queue) = match &self.pieces[..] {
            [first, rest @ ..] if context.rules.options().hold && !rest.is_empty() => {
                (Some(*first), rest)
            }
            all => (None, all),
        };
        let (queue, status) =
            (&queue[..spending.depth().min(queue.len())], Status::of(self, reserve));
        let mut expander = Expander::new(context, queue[0], moves.len());
        expander.expand(0, &grid, &status, moves);
        let mut beam = Beam { grids: vec![grid], statuses: vec![(status, 0)] };
        let (mut candidates, mut level) = (expander.best.candidates, 1);

        // For each first move, the deepest level that it reached and its best value there.
        let mut ranks = vec![(0, f32::NEG_INFINITY); moves.len()];
        loop {
            let (began, levels) = (Instant::now(), queue.len() - level);
            candidates.sort_unstable_by(Candidate::order);
            let first_move = |own: &Candidate| match level {
                1 => moves.iter().take_while(|&&piece| piece != own.piece).count(),
                _ => beam.statuses[own.parent as usize].1,
            };
            for own in candidates.iter().rev() {
                ranks[first_move(own)] = (level, own.value);
            }
            let width @ 1.. = spending.width(levels) else { break };
            beam =
                beam.advance(context, &candidates, queue[level - 1], width, first_move, cancel)?;
            // Some of the candidates will turn out to be the same position.
            let keep = PART + if levels == 1 { 0 } else { 3 * width / 2 };
            let deadline = spending.deadline(began, levels);
            let (found, tried, positions) =
                beam.expand(context, queue[level], keep, deadline, threads, cancel)?;
            spending.count(began, tried, positions);
            if found.is_empty() {
                break;
            }
            (candidates, level) = (found, level + 1);
        }
        let mut ranked: Vec<_> = ranks.into_iter().zip(moves.iter().copied()).collect();
        ranked.sort_by(|(a, _), (b, _)| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
        let placements = ranked.into_iter().map(|own| own.1).collect();
        Ok(Suggestion { placements, nodes: spending.nodes, depth: level })
    }
}
