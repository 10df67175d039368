//! Trying every move from some positions, and keeping the best.

use std::cmp::Ordering;

use super::position::{Context, Status};
use super::shape::{Block, LANES, Word};
use crate::board::Grid;
use crate::geometry::MAX_BOX;
use crate::piece::Piece;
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

/// One thread's best moves so far, and its room to work in.
pub(super) struct Expander<'a> {
    low: Block<u32>,
    tall: Block<u64>,
    pub best: Best<'a>,
}

pub(super) struct Best<'a> {
    context: &'a Context<'a>,
    /// The piece that the queue offers.
    next: KindId,
    /// At least the `keep` best, among others.
    pub candidates: Vec<Candidate>,
    keep: usize,
    /// Nothing under this is among them.
    threshold: f32,
    /// The moves tried.
    pub nodes: u64,
}

impl<'a> Expander<'a> {
    pub fn new(context: &'a Context<'a>, next: KindId, keep: usize) -> Self {
        let width = context.rules.options().width.get() as usize;
        let best = Best {
            context,
            next,
            candidates: Vec::new(),
            keep,
            threshold: f32::NEG_INFINITY,
            nodes: 0,
        };
        Self { low: Block::new(width), tall: Block::new(width), best }
    }

    /// Tries `pieces` from the position numbered `parent`.
    pub fn expand(&mut self, parent: usize, grid: &Grid, status: &Status, pieces: &[Piece]) {
        let (best, low, tall) = (&mut self.best, &mut self.low, &mut self.tall);
        if grid.stack_height() + MAX_BOX as u32 > u32::BITS {
            return best.expand(tall, parent as u32, grid, status, pieces);
        }
        Backend::current().tuned(
            #[inline(always)]
            || best.expand(low, parent as u32, grid, status, pieces),
        );
    }
}

impl Best<'_> {
    #[inline(always)]
    fn expand<W: Word>(
        &mut self,
        block: &mut Block<W>,
        parent: u32,
        grid: &Grid,
        status: &Status,
        pieces: &[Piece],
    ) {
        let (context, rules) = (self.context, self.context.rules);
        let may_lock_out =
            grid.stack_height() + u32::from(status.raised) >= rules.options().visible_rows.get();
        // Most moves neither clear nor spin, and those of one kind differ only in their cells.
        let mut plain: Option<(KindId, f32, Status)> = None;
        for pieces in pieces.chunks(LANES) {
            block.fill(grid);
            for (lane, piece) in pieces.iter().enumerate() {
                block.add(lane, piece.shape(rules), piece.x, piece.y);
            }
            let full = block.full_rows();
            let (mut values, mut raised, mut incoming) = ([0.0; LANES], [0; LANES], [0; LANES]);
            for (lane, &piece) in pieces.iter().enumerate() {
                let mut put = |value, after: &Status| {
                    (values[lane], raised[lane], incoming[lane]) =
                        (value, after.raised.into(), after.incoming.into());
                };
                match &plain {
                    _ if full[lane] != W::NONE || piece.spin != Spin::None || may_lock_out => {
                        let mut child = *grid;
                        let after = status.play(context, &mut child, piece, self.next);
                        block.set(lane, &child);
                        put(after.value(context), &after);
                    }
                    Some((kind, value, after)) if *kind == piece.kind => put(*value, after),
                    _ => {
                        let after = status.after(context, piece, self.next, 0, false, 0);
                        put(plain.insert((piece.kind, after.value(context), after)).1, &after);
                    }
                }
            }
            block.appraise(context, &raised, &incoming, &mut values);
            for (&piece, value) in pieces.iter().zip(values) {
                if value >= self.threshold {
                    self.candidates.push(Candidate { value, parent, piece });
                }
            }
        }
        self.nodes += pieces.len() as u64;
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
