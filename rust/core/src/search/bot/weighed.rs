//! Driving a search by the bot's own weights.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use super::beam::Search;
use super::best::Best;
use super::weights::Weights;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::features::{Feature, Meter};
use crate::pool::on_threads;
use crate::position::{DISCOUNT, Part, Reason, Stem};
use crate::rules::Rules;

/// The value of losing. Reaching the rules' goal is worth as much the other way.
const LOSS: f32 = -1e4;

/// The positions of a beam that a thread takes at a time.
const PARENTS: usize = 32;

/// The features that count in one search, with their weights.
struct Terms {
    of_shape: Vec<(Feature, f32)>,
    others: Vec<(Feature, f32)>,
}

/// The memory in which one thread values moves.
struct Workspace {
    meter: Meter,
    children: Part,
    of_stems: Vec<f32>,
    values: Vec<f32>,
}

impl Search {
    /// Runs to its end under `rules`, valuing moves by `weights`. Fails only if `cancel` fires.
    pub fn run(
        &mut self,
        rules: &Rules,
        weights: &Weights,
        threads: usize,
        cancel: &mut Cancel<'_>,
    ) -> Result<()> {
        let all = weights.terms(rules).chain([(Feature::CentreAtSpawn, LOSS / 10.0)]);
        let (of_shape, others) = all.partition(|(feature, _)| feature.is_of_shape());
        let (terms, pace) = (Terms { of_shape, others }, self.pace);
        let workspace = || Workspace {
            meter: Meter::new(rules, pace.map(|pace| pace.clearances(rules))),
            children: Part::default(),
            of_stems: Vec::new(),
            values: Vec::new(),
        };
        let mut own = workspace();
        while !self.beam.is_empty() {
            let (taken, threads) =
                (AtomicUsize::new(0), threads.min(self.beam.len() / (2 * PARENTS)));
            let work = |space: &mut Workspace, cancel: &mut Cancel<'_>| {
                let mut best = Best::new(self.keep);
                loop {
                    let start = taken.fetch_add(PARENTS, Relaxed);
                    let is_late = || self.deadline.is_some_and(|end| Instant::now() > end);
                    if start >= self.beam.len() || start > 0 && is_late() {
                        return Ok(best);
                    }
                    cancel.check()?;
                    let parents = start..self.beam.len().min(start + PARENTS);
                    best.parents += parents.len();
                    space.children.clear();
                    self.grow(parents, &mut space.children, threads);
                    space.weigh(rules, &terms);
                    best.offer(&space.children, space.values.iter().map(|&value| value.into()));
                }
            };
            let found = match threads {
                ..=1 => work(&mut own, cancel)?,
                _ => on_threads(threads, cancel, |cancel| work(&mut workspace(), cancel))?
                    .into_iter()
                    .fold(Best::new(self.keep), Best::merge),
            };
            self.advance(found);
        }
        Ok(())
    }
}

impl Workspace {
    /// Works out the `values` of the `children`.
    fn weigh(&mut self, rules: &Rules, terms: &Terms) {
        let value = |stem: &Stem| {
            let ending = match stem.position.reason() {
                Some(Reason::Goal) => -LOSS,
                Some(_) => LOSS,
                None => 0.0,
            };
            let term =
                |&(feature, weight): &(_, f32)| weight * stem.feature(feature).unwrap_or(0.0);
            terms.others.iter().map(term).sum::<f32>() + ending * (stem.history.discount / DISCOUNT)
        };
        self.of_stems.clear();
        self.of_stems.extend(self.children.stems.iter().map(value));
        self.values.clear();
        self.values.extend(self.children.stem_of.iter().map(|&stem| self.of_stems[stem as usize]));
        self.children.weigh(rules, &mut self.meter, &terms.of_shape, &mut self.values);
    }
}
