//! The best line of play that the search has found after each first move.

use super::best::Candidate;
use crate::board::Piece;

/// A first move, and how the bot would go on from it.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// What the bot thinks of the plan, in about rows of attack. A line that the search dropped
    /// early has the best line's value, less what it was behind by when it was dropped.
    pub value: f64,
    /// The first move, and those that it plans after it.
    pub moves: Vec<Piece>,
}

pub(super) struct Plans {
    first_moves: Vec<Piece>,
    /// For each depth from 1, the move that led to each node of the beam there, and the index of
    /// its first move.
    beams: Vec<Vec<(Candidate, usize)>>,
    /// The best value at each depth from 1.
    best_values: Vec<f64>,
    /// For each first move, the greatest depth that it reached, and its best last move there.
    ends: Vec<Option<(usize, Candidate)>>,
}

impl Plans {
    /// No plans yet, for a search whose root has the placements `first_moves`.
    pub fn new(first_moves: Vec<Piece>) -> Self {
        let ends = vec![None; first_moves.len()];
        Self { first_moves, beams: Vec::new(), best_values: Vec::new(), ends }
    }

    pub fn first_moves(&self) -> &[Piece] {
        &self.first_moves
    }

    /// The number of moves looked ahead so far.
    pub fn depth(&self) -> usize {
        self.best_values.len()
    }

    /// Notes the moves from the last beam, which are best first.
    pub fn note_candidates(&mut self, candidates: &[Candidate]) {
        self.best_values.push(candidates[0].value);
        for candidate in candidates.iter().rev() {
            let first = self.first_move(candidate);
            self.ends[first] = Some((self.depth(), *candidate));
        }
    }

    /// Notes which of the last candidates were `chosen` for the next beam.
    pub fn note_beam(&mut self, chosen: Vec<Candidate>) {
        let beam = chosen.into_iter().map(|candidate| (candidate, self.first_move(&candidate)));
        self.beams.push(beam.collect());
    }

    /// A plan for each first move, best first.
    pub fn ranked(&self) -> Vec<Plan> {
        let Some(&best) = self.best_values.last() else { return Vec::new() };
        let plan = |&(depth, last): &(usize, Candidate)| {
            let (mut moves, mut parent) = (vec![last.piece], last.parent);
            for beam in self.beams[..depth - 1].iter().rev() {
                let (earlier, _) = beam[parent as usize];
                moves.push(earlier.piece);
                parent = earlier.parent;
            }
            moves.reverse();
            let behind = self.best_values[depth - 1] - last.value;
            Plan { value: if depth == self.depth() { last.value } else { best - behind }, moves }
        };
        let mut plans: Vec<_> = self.ends.iter().flatten().map(plan).collect();
        plans.sort_by(|a, b| b.value.total_cmp(&a.value).then(b.moves.len().cmp(&a.moves.len())));
        plans
    }

    /// Gives another `value` to the first move with this `index`, which reached the greatest depth.
    pub fn revalue(&mut self, index: usize, value: f64) {
        self.ends[index].iter_mut().for_each(|(_, last)| last.value = value);
    }

    /// The index of the first move of the line that ends with `candidate`, a move from the last beam.
    pub fn first_move(&self, candidate: &Candidate) -> usize {
        match self.beams.last() {
            Some(beam) => beam[candidate.parent as usize].1,
            None => self.first_moves.iter().take_while(|&&piece| piece != candidate.piece).count(),
        }
    }
}
