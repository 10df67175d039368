//! One search, which goes a depth at a time. Its driver says what the moves are worth.

use std::time::Instant;

use super::best::{Best, Candidate};
use super::budget::Spending;
use super::futures::LINES;
use super::plans::Plans;
use super::steps::Steps;
use super::{Analysis, Bot, Goal};
use crate::board::Piece;
use crate::position::{Position, Stem};

/// The candidates that are kept beyond those that the next beam is likely to need.
const SPARE: usize = 32;

pub(super) struct Search {
    /// The positions whose moves are being tried, best first. There are none once it has ended.
    pub beam: Vec<Stem>,
    /// How many of those moves it needs.
    pub keep: usize,
    /// When it must stop trying them.
    pub deadline: Option<Instant>,
    pub steps: Steps,
    pub root: Position,
    pub spending: Spending,
    pub plans: Plans,
    /// Once it has used every known piece: the last beam, and the best moves from it.
    pub last_lines: Option<(Vec<Stem>, Vec<Candidate>)>,
    began: Instant,
    /// The most moves that it will look ahead among the known pieces.
    depth: usize,
    /// Whether those use up the known pieces, and it can then look further.
    goes_further: bool,
}

impl Search {
    /// A search among `first_moves`, each of which must be of a kind that `position` can play, and
    /// fit. It has this `index` among those that run together.
    pub fn new(
        bot: &Bot<'_>,
        (index, position): (usize, Position),
        first_moves: Vec<Piece>,
        steps: Steps,
    ) -> Self {
        let (rules, keep) = (position.rules(), first_moves.len());
        let mut spending = Spending::new(bot, keep as u64, rules.width() as u64);
        // A line that fills an empty hold uses up one more of the known pieces.
        let fills_hold = rules.options().hold && position.bare().held().is_none();
        let known = (position.upcoming().queue().len() + usize::from(!fills_hold)).max(1);
        let depth = spending.depth().min(known);
        let goes_further = depth == known && keep > 1 && bot.evaluation.is_none();
        // In digging a wide beam finds no more than a narrow one. Attacks need all the width there is.
        if goes_further && bot.goal == Goal::Dig {
            spending.keep_most_back();
        }
        let root = Stem::root(index, position.clone(), None);
        Self {
            beam: if keep == 0 { Vec::new() } else { vec![root] },
            keep,
            deadline: None,
            steps,
            root: position,
            spending,
            plans: Plans::new(first_moves),
            last_lines: None,
            began: Instant::now(),
            depth,
            goes_further,
        }
    }

    /// The moves that are to be tried from the beam, unless they are all its placements.
    pub fn given_moves(&self) -> Option<&[Piece]> {
        (self.plans.depth() == 0).then(|| self.plans.first_moves())
    }

    /// Goes one move deeper with the best moves that were `found` from the beam, or else ends.
    pub fn advance(&mut self, found: Best) {
        self.spending.count(self.began, self.plans.depth(), found.moves, found.parents);
        self.began = Instant::now();
        let (parents, candidates) = (std::mem::take(&mut self.beam), found.ranked());
        let Some(best) = candidates.first() else { return };
        self.plans.note_candidates(&candidates);
        let (levels, width) = self.spending.share(self.depth - self.plans.depth());
        if best.wins {
            return;
        }
        if width == 0 {
            let has_used_all = self.goes_further && self.plans.depth() == self.depth;
            self.last_lines = has_used_all.then_some((parents, candidates));
            return;
        }
        let (beam, chosen) = self.steps.choose(&parents, &candidates, width);
        self.beam = beam;
        self.plans.note_beam(chosen);
        self.keep = match levels {
            1 if self.goes_further => SPARE + LINES.min(8 * width),
            1 => SPARE,
            // Some of the candidates will turn out to be the same position.
            _ => SPARE + 3 * width / 2,
        };
        self.deadline = self.spending.deadline(self.began, levels);
    }

    pub fn first_moves(&self) -> &[Piece] {
        self.plans.first_moves()
    }

    /// What it has found.
    pub fn analysis(&self) -> Analysis {
        Analysis { plans: self.plans.ranked(), nodes: self.spending.nodes }
    }
}
