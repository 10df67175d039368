//! One search, which goes a depth at a time. Its driver says what the moves are worth.

use std::ops::Range;
use std::time::Instant;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::best::{Best, Candidate};
use super::budget::Spending;
use super::pace::Pace;
use super::plans::Plans;
use super::{Analysis, Bot};
use crate::board::Piece;
use crate::position::{Home, Part, Position, Stem};
use crate::vector::Backend;

/// The candidates that are kept beyond those that the next beam is likely to need.
const SPARE: usize = 32;

pub(super) struct Search {
    /// The positions whose moves are being tried, best first. There are none once it has ended.
    pub beam: Vec<Stem>,
    /// How many of those moves it needs.
    pub keep: usize,
    /// When it must stop trying them.
    pub deadline: Option<Instant>,
    pub pace: Option<Pace>,
    began: Instant,
    /// The most moves that it will look ahead.
    depth: usize,
    spending: Spending,
    plans: Plans,
}

impl Search {
    /// A search among `first_moves`, each of which must be of a kind that `position` can play, and
    /// fit. It has this `index` among those that run together.
    pub fn new(
        bot: &Bot<'_>,
        (index, position): (usize, Position),
        first_moves: Vec<Piece>,
        pace: Option<Pace>,
    ) -> Self {
        let (rules, keep) = (position.rules(), first_moves.len());
        let spending = Spending::new(bot, keep as u64, rules.width() as u64);
        // A line that fills an empty hold uses up one more of the known pieces.
        let fills_hold = rules.options().hold && position.bare().held().is_none();
        let known = position.upcoming().queue().len() + usize::from(!fills_hold);
        Self {
            beam: if keep == 0 { Vec::new() } else { vec![Stem::root(index, position, None)] },
            keep,
            deadline: None,
            pace,
            began: Instant::now(),
            depth: spending.depth().min(known).max(1),
            spending,
            plans: Plans::new(first_moves),
        }
    }

    /// Adds to `children` those of some `parents` in the beam, as one of so many `threads`.
    #[inline(never)]
    pub fn grow(&self, parents: Range<usize>, children: &mut Part, threads: usize) {
        let mut home = Home::new(threads);
        Backend::current().tuned(
            #[inline(always)]
            || {
                for (index, parent) in parents.clone().zip(&self.beam[parents]) {
                    let rules = &**parent.position.rules();
                    children.push_children(
                        (index, &home.adopt(parent)),
                        false,
                        #[inline(always)]
                        |position, next, list| {
                            if self.plans.depth() == 0 {
                                return list.extend(self.plans.first_moves());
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

    /// Goes one move deeper with the best moves that were `found` from the beam, or else ends.
    pub fn advance(&mut self, found: Best) {
        self.spending.count(self.began, self.plans.depth(), found.moves, found.parents);
        self.began = Instant::now();
        let (parents, candidates) = (std::mem::take(&mut self.beam), found.ranked());
        let Some(best) = candidates.first() else { return };
        self.plans.note_candidates(&candidates);
        let (levels, width) = self.spending.share(self.depth - self.plans.depth());
        if width == 0 || best.wins {
            return;
        }
        let chosen = self.choose(&parents, &candidates, width);
        self.plans.note_beam(chosen);
        // Some of the candidates will turn out to be the same position.
        self.keep = SPARE + if levels == 1 { 0 } else { 3 * width / 2 };
        self.deadline = self.spending.deadline(self.began, levels);
    }

    pub fn first_moves(&self) -> &[Piece] {
        self.plans.first_moves()
    }

    /// What it has found.
    pub fn analysis(&self) -> Analysis {
        Analysis { plans: self.plans.ranked(), nodes: self.spending.nodes }
    }

    /// Fills the beam with the first `width` different positions that `candidates` lead to, and
    /// returns the candidate that led to each.
    fn choose(
        &mut self,
        parents: &[Stem],
        candidates: &[Candidate],
        width: usize,
    ) -> Vec<Candidate> {
        let capacity = width.min(candidates.len());
        let (mut chosen, mut scratch) = (Vec::with_capacity(capacity), parents[0].position.bare());
        let mut seen = FxHashSet::with_capacity_and_hasher(capacity, FxBuildHasher);
        self.beam.reserve_exact(capacity);
        for candidate in candidates {
            let parent = candidate.parent as usize;
            let child = parents[parent].child(parent, &mut scratch, candidate.piece, false, false);
            if !child.position.is_over() && seen.insert(child.likeness()) {
                self.beam.push(child);
                chosen.push(*candidate);
            }
            if chosen.len() == width {
                break;
            }
        }
        chosen
    }
}
