//! What the bot itself makes of moves: by its weights, and then by its learned value if it has one.

use std::ops::Range;

use super::best::Best;
use super::learned::Learned;
use super::steps::Steps;
use super::weights::Weights;
use crate::board::Piece;
use crate::features::{Feature, Meter};
use crate::position::{DISCOUNT, Part, Reason, Stem};
use crate::rules::Rules;
use crate::vector::Backend;

/// The value of losing. Reaching the rules' goal is worth as much the other way.
const LOSS: f32 = -1e4;

/// How moves are valued in one search.
pub(super) struct Valuation<'a> {
    rules: &'a Rules,
    pub steps: Steps,
    of_shape: Vec<(Feature, f32)>,
    others: Vec<(Feature, f32)>,
    learned: Option<Learned<'a>>,
}

/// The memory in which one thread values moves.
pub(super) struct Workspace<'a> {
    valuation: &'a Valuation<'a>,
    meter: Meter,
    children: Part,
    of_stems: Vec<f32>,
    values: Vec<f32>,
    ranks: Vec<u64>,
}

impl<'a> Valuation<'a> {
    pub fn new(
        rules: &'a Rules,
        steps: Steps,
        weights: &Weights,
        learned: Option<Learned<'a>>,
    ) -> Self {
        let all = weights.terms(rules).chain([(Feature::CentreAtSpawn, LOSS / 10.0)]);
        let (of_shape, others) = all.partition(|(feature, _)| feature.is_of_shape());
        Self { rules, steps, of_shape, others, learned }
    }

    pub fn workspace(&self) -> Workspace<'_> {
        let clearances = self.steps.pace.map(|pace| pace.clearances(self.rules));
        Workspace {
            valuation: self,
            meter: Meter::new(self.rules, clearances),
            children: Part::default(),
            of_stems: Vec::new(),
            values: Vec::new(),
            ranks: Vec::new(),
        }
    }
}

impl Workspace<'_> {
    /// Offers `best` the moves of some `parents` in a beam, as in [`Steps::grow`]. Every `given` move is
    /// offered.
    pub fn try_moves(
        &mut self,
        parents: (&[Stem], Range<usize>),
        given: Option<&[Piece]>,
        threads: usize,
        best: &mut Best,
    ) {
        best.parents += parents.1.len();
        self.children.clear();
        self.valuation.steps.grow(parents, given, &mut self.children, threads);
        self.weigh();
        match &self.valuation.learned {
            None => best.offer(&self.children, self.values.iter().map(|&value| value.into())),
            Some(learned) => {
                let most = given.map_or(learned.shortlist, <[_]>::len);
                self.offer_shortlists(learned, most, best);
            }
        }
    }

    /// Works out the `values` of the `children` by the weights.
    fn weigh(&mut self) {
        let Valuation { rules, of_shape, others, .. } = self.valuation;
        let value = |stem: &Stem| {
            let ending = match stem.position.reason() {
                Some(Reason::Goal) => -LOSS,
                Some(_) => LOSS,
                None => 0.0,
            };
            let term =
                |&(feature, weight): &(_, f32)| weight * stem.feature(feature).unwrap_or(0.0);
            others.iter().map(term).sum::<f32>() + ending * (stem.history.discount / DISCOUNT)
        };
        self.of_stems.clear();
        self.of_stems.extend(self.children.stems.iter().map(value));
        self.values.clear();
        self.values.extend(self.children.stem_of.iter().map(|&stem| self.of_stems[stem as usize]));
        self.children.weigh(rules, &mut self.meter, of_shape, &mut self.values);
    }

    /// Offers `best` the learned values of each parent's `most` promising children. Where the weights
    /// say that the game ends, that stands.
    #[inline(never)]
    fn offer_shortlists(&mut self, learned: &Learned<'_>, most: usize, best: &mut Best) {
        let Self { children, values, ranks, .. } = self;
        let parent = |&stem: &u32| children.stems[stem as usize].descent.map(|last| last.parent);
        let mut start = 0;
        for family in children.stem_of.chunk_by(|a, b| a == b || parent(a) == parent(b)) {
            ranks.clear();
            ranks.extend((start..start + family.len()).map(|index| rank(values[index], index)));
            start += family.len();
            if ranks.len() > most {
                ranks.select_nth_unstable(most);
            }
            let shortlist = || ranks.iter().take(most).map(|&rank| rank as u32 as usize);
            Backend::current().widest(
                #[inline(always)]
                || {
                    for index in shortlist() {
                        if values[index].abs() < -LOSS / 20.0 {
                            let (stem, piece) = children.get(index);
                            values[index] =
                                learned.value_of_line(stem, &stem.cells(piece), values[index]);
                        }
                    }
                },
            );
            shortlist().for_each(|index| best.offer_one(children, index, values[index].into()));
        }
        best.moves += children.len() as u64;
    }
}

/// A number that is lower for a higher `value`, with `index` in its low half.
#[inline(always)]
fn rank(value: f32, index: usize) -> u64 {
    let bits = value.to_bits();
    let order = if value.is_sign_negative() { bits } else { !bits & u32::MAX >> 1 };
    u64::from(order) << u32::BITS | index as u64
}
