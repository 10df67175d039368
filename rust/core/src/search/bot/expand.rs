//! Trying every move from some positions, and keeping the best.

use std::cmp::Ordering;

use super::node::{Context, Node};
use super::shape::{Block, LANES, Word};
use crate::board::Piece;
use crate::geometry::MAX_BOX;
use crate::rules::{KindId, Spin};
use crate::vector::Backend;

/// A move from a position of the beam.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub value: f32,
    pub parent: u32,
    pub piece: Piece,
}

impl Candidate {
    /// Best first. No two are equal, so the beam does not depend on how threads shared the work.
    #[inline]
    pub fn order(&self, other: &Self) -> Ordering {
        other
            .value
            .total_cmp(&self.value)
            .then_with(|| (self.parent, self.piece).cmp(&(other.parent, other.piece)))
    }
}

/// One thread's best moves so far, and the memory in which it values boards.
pub(super) struct Expander<'a> {
    low: Block<u32>,
    tall: Block<u64>,
    pub best: Best<'a>,
}

pub(super) struct Best<'a> {
    context: &'a Context<'a>,
    /// The moves so far, among which are at least the `keep` best.
    pub candidates: Vec<Candidate>,
    keep: usize,
    /// No move with a value under this is among the `keep` best.
    threshold: f32,
    /// The moves tried.
    pub tried: u64,
}

impl<'a> Expander<'a> {
    pub fn new(context: &'a Context<'a>, keep: usize) -> Self {
        let width = context.rules.width();
        let best =
            Best { context, candidates: Vec::new(), keep, threshold: f32::NEG_INFINITY, tried: 0 };
        Self { low: Block::new(width), tall: Block::new(width), best }
    }

    /// Tries `pieces` from the position numbered `parent`.
    pub fn expand(&mut self, parent: usize, node: &Node<'_>, pieces: &[Piece]) {
        let (best, low, tall) = (&mut self.best, &mut self.low, &mut self.tall);
        if node.position.grid().stack_height() + MAX_BOX as u32 + node.incoming() > u32::BITS {
            return best.expand(tall, parent as u32, node, pieces);
        }
        Backend::current().tuned(
            #[inline(always)]
            || best.expand(low, parent as u32, node, pieces),
        );
    }
}

impl Best<'_> {
    #[inline(always)]
    fn expand<W: Word>(
        &mut self,
        block: &mut Block<W>,
        parent: u32,
        node: &Node<'_>,
        pieces: &[Piece],
    ) {
        let (context, rules, grid) = (self.context, self.context.rules, node.position.grid());
        // Most moves only add their cells, so one of each kind is played, and its value is reused.
        let mut quiet: Option<(KindId, f32)> = None;
        for pieces in pieces.chunks(LANES) {
            block.fill(grid);
            for (lane, piece) in pieces.iter().enumerate() {
                block.add(lane, piece.shape(rules), piece.x, piece.y);
            }
            let full = block.full_rows(grid.unknown_rows());
            let (mut values, mut incoming) = ([0.0; LANES], [0; LANES]);
            for (lane, &piece) in pieces.iter().enumerate() {
                let is_quiet = full[lane] == W::NONE
                    && piece.spin == Spin::None
                    && node.position.is_quiet(rules, piece);
                match quiet {
                    Some((kind, value)) if is_quiet && kind == piece.kind => values[lane] = value,
                    _ => {
                        let child = node.play(context, piece);
                        block.set(lane, child.position.grid());
                        (values[lane], incoming[lane]) =
                            (child.value(context), child.incoming() as i32);
                        quiet = if is_quiet { Some((piece.kind, values[lane])) } else { quiet };
                    }
                }
            }
            block.appraise(context, &incoming, &mut values);
            for (&piece, value) in pieces.iter().zip(values) {
                if value >= self.threshold {
                    self.candidates.push(Candidate { value, parent, piece });
                }
            }
        }
        self.tried += pieces.len() as u64;
        if self.candidates.len() > 2 * self.keep {
            self.threshold = cut(&mut self.candidates, self.keep);
        }
    }
}

/// Keeps the best `keep` of more `candidates`, and returns the value of the next best.
pub(super) fn cut(candidates: &mut Vec<Candidate>, keep: usize) -> f32 {
    let value = candidates.select_nth_unstable_by(keep, Candidate::order).1.value;
    candidates.truncate(keep);
    value
}
