//! The best of the moves that have been tried at one depth.

use std::cmp::Ordering;

use crate::board::Piece;
use crate::position::{Part, Reason};

/// A move from a position of the beam.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub value: f64,
    pub parent: u32,
    pub piece: Piece,
    /// Whether it reaches the rules' goal.
    pub wins: bool,
}

impl Candidate {
    /// Best first. No two are equal, so the beam does not depend on how the work was shared out.
    #[inline]
    pub fn order(&self, other: &Self) -> Ordering {
        other
            .value
            .total_cmp(&self.value)
            .then_with(|| (self.parent, self.piece).cmp(&(other.parent, other.piece)))
    }
}

pub(super) struct Best {
    /// The moves so far, among which are at least the `keep` best.
    candidates: Vec<Candidate>,
    keep: usize,
    /// No move with a value under this is among the `keep` best.
    threshold: f64,
    /// The number of moves that were tried, and of positions that they were tried from.
    pub moves: u64,
    pub parents: usize,
}

impl Best {
    pub fn new(keep: usize) -> Self {
        Self { candidates: Vec::new(), keep, threshold: f64::NEG_INFINITY, moves: 0, parents: 0 }
    }

    /// Takes the moves that led to `children`, which have these `values`.
    #[inline]
    pub fn offer(&mut self, children: &Part, values: impl Iterator<Item = f64>) {
        self.moves += children.len() as u64;
        for (index, value) in values.enumerate() {
            self.offer_one(children, index, value);
        }
    }

    /// Takes the move that led to one of `children`, without counting it.
    #[inline]
    pub fn offer_one(&mut self, children: &Part, index: usize, value: f64) {
        if value >= self.threshold {
            let (stem, piece) = children.get(index);
            let parent = stem.descent.map_or(0, |descent| descent.parent as u32);
            let wins = stem.position.reason() == Some(Reason::Goal);
            self.candidates.push(Candidate { value, parent, piece, wins });
            if self.candidates.len() > 2 * self.keep {
                self.cut();
            }
        }
    }

    /// Takes what another thread has found.
    pub fn merge(mut self, other: Self) -> Self {
        self.candidates.extend(other.candidates);
        (self.moves, self.parents) = (self.moves + other.moves, self.parents + other.parents);
        self.cut();
        self
    }

    /// The `keep` best, in order.
    pub fn ranked(mut self) -> Vec<Candidate> {
        self.cut();
        self.candidates.sort_unstable_by(Candidate::order);
        self.candidates
    }

    fn cut(&mut self) {
        if self.candidates.len() > self.keep {
            let (_, next, _) = self.candidates.select_nth_unstable_by(self.keep, Candidate::order);
            self.threshold = next.value;
            self.candidates.truncate(self.keep);
        }
    }
}
