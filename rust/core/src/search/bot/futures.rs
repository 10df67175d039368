//! Searching on past the known pieces.
//!
//! The best few first moves each go on from their best lines, with the same pieces that may come. What
//! a move is worth is the mean, over those futures, of the best line that it then has.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use super::beam::Search;
use super::best::{Best, Candidate};
use super::valuation::{Valuation, Workspace};
use super::{Bot, Goal};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::pool::on_threads;
use crate::position::{Position, Stem};
use crate::rules::{KindId, Randomizer};

/// The lines at the end of the known pieces that a search keeps for this.
pub(super) const LINES: usize = 400;

/// The most first moves that go on.
const MOST_CONTENDERS: usize = 5;

/// The most futures, and the fewest and the most positions in the beam of each.
const MOST_FUTURES: usize = 49;
const LEAST_WIDTH: usize = 4;
const MOST_WIDTH: usize = 200;

/// A future in which the game is lost counts as this much worse than the best known line.
const LOSS: f64 = 100.0;

/// Some pieces that may follow the known ones, and the bag that they would leave.
struct Future {
    kinds: Vec<KindId>,
    bag: Option<Vec<KindId>>,
}

impl Future {
    /// Future `number` of `position`, with so many `pieces`. Each round of numbers has every
    /// first piece once, and the rounds go through what can follow it.
    fn new(position: &Position, number: usize, pieces: usize) -> Self {
        let mut future = Self { kinds: Vec::new(), bag: position.bag().map(<[_]>::to_vec) };
        let (mut digits, mut turn) = (number, 0);
        for _ in 0..pieces {
            let mut choices = future.choices(position);
            turn += digits % choices.len();
            digits /= choices.len();
            future.kinds.push(choices.remove(turn % choices.len()));
            future.bag = future.bag.map(|_| choices);
        }
        future
    }

    /// The kinds that are likely to come next, each about as likely as the others.
    fn choices(&self, position: &Position) -> Vec<KindId> {
        let rules = position.rules();
        let bag = self.bag.as_deref().filter(|bag| !bag.is_empty());
        let mut kinds = bag.unwrap_or(rules.dealt()).to_vec();
        kinds.sort_unstable();
        let last = self.kinds.last().copied().or(position.queue().last());
        if matches!(rules.options().randomizer, Randomizer::Nes | Randomizer::Tgm)
            && kinds.iter().any(|&kind| Some(kind) != last)
        {
            kinds.retain(|&kind| Some(kind) != last);
        }
        kinds
    }
}

impl Search {
    /// Spends what is left of the budget on the futures of the best first moves, if it reached the
    /// end of the known pieces. Fails only if `cancel` fires.
    pub(super) fn look_further(
        &mut self,
        valuation: &Valuation<'_>,
        bot: &Bot<'_>,
        cancel: &mut Cancel<'_>,
    ) -> Result<()> {
        let Some((parents, lines)) = self.last_lines.take() else { return Ok(()) };
        // How far behind the best a first move may be; the most pieces in a future, and the width of
        // beam that a long one needs.
        let (margin, most_pieces, width_wanted) =
            if bot.goal == Goal::Dig { (1.0, 4, 8) } else { (1.5, 3, LEAST_WIDTH) };
        let (best, mut contenders) = (lines[0].value, Vec::<(usize, Vec<Candidate>)>::new());
        for line in lines.iter().take_while(|line| line.value > best - LOSS) {
            let first = self.plans.first_move(line);
            if let Some((_, own)) = contenders.iter_mut().find(|(known, _)| *known == first) {
                own.push(*line);
            } else if contenders.len() < MOST_CONTENDERS && line.value > best - margin {
                contenders.push((first, vec![*line]));
            }
        }
        let root = &self.root;
        let round = Future::new(root, 0, 0).choices(root).len();
        let each = self.spending.positions_left() / contenders.len().max(1);
        // More than two pieces are worth having only once there are as many futures as there can be.
        let ample = (each / (MOST_FUTURES * width_wanted)).clamp(2, most_pieces);
        let pieces = (each / (round * LEAST_WIDTH)).min(ample);
        if contenders.len() < 2 || pieces == 0 {
            return Ok(());
        }
        let count = ((each / (pieces * LEAST_WIDTH)).min(MOST_FUTURES) / round).max(1) * round;
        let width = (each / (pieces * count)).min(MOST_WIDTH);
        let beams: Vec<_> =
            contenders.iter().map(|(_, own)| self.steps.choose(&parents, own, width).0).collect();

        let (taken, end) = (AtomicUsize::new(0), self.spending.end());
        let shares = on_threads(bot.threads, cancel, |cancel| {
            let (mut space, mut found) = (valuation.workspace(), Vec::new());
            while let number = taken.fetch_add(1, Relaxed)
                && number < count
                && end.is_none_or(|end| Instant::now() < end)
            {
                let (future, mut moves) = (Future::new(root, number, pieces), 0);
                let mut values = Vec::with_capacity(beams.len());
                for beam in &beams {
                    cancel.check()?;
                    let value = play_out(valuation, &mut space, beam, &future, width, &mut moves);
                    values.push(value.clamp(best - LOSS, best + LOSS));
                }
                found.push((number, values, moves));
            }
            Ok(found)
        })?;
        let mut found: Vec<_> = shares.into_iter().flatten().collect();
        found.sort_unstable_by_key(|&(number, ..)| number);
        self.spending.nodes += found.iter().map(|&(.., moves)| moves).sum::<u64>();

        // Part of a round would favour some pieces.
        let done = found.iter().zip(0..).take_while(|&(found, number)| found.0 == number).count();
        let found = &found[..done - done % round];
        if !found.is_empty() {
            let sum = |index: usize| found.iter().map(|(_, values, _)| values[index]).sum::<f64>();
            let highest = (0..contenders.len()).map(sum).fold(f64::MIN, f64::max);
            for (index, &(first, _)) in contenders.iter().enumerate() {
                self.plans.revalue(first, best - (highest - sum(index)) / found.len() as f64);
            }
        }
        Ok(())
    }
}

/// The value of the best line from `start` in `future`, by a beam of this `width`. It counts the
/// `moves` that it tries.
fn play_out(
    valuation: &Valuation<'_>,
    space: &mut Workspace<'_>,
    start: &[Stem],
    Future { kinds, bag }: &Future,
    width: usize,
    moves: &mut u64,
) -> f64 {
    let dealt = |stem: &Stem| Stem { position: stem.position.dealt(kinds, bag.clone()), ..*stem };
    let mut beam: Vec<_> = start.iter().map(dealt).collect();
    for left in (0..kinds.len()).rev() {
        let mut best = Best::new(if left == 0 { 1 } else { 2 * width });
        space.try_moves((&beam, 0..beam.len()), None, 1, &mut best);
        *moves += best.moves;
        match &best.ranked()[..] {
            [] => break,
            [first, ..] if left == 0 || first.wins => return first.value,
            candidates => beam = valuation.steps.choose(&beam, candidates, width).0,
        }
    }
    f64::MIN
}
