//! What it takes to choose the fewest solutions that cover every queue.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::refusal;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::geometry::bits;

/// The most entries that all of [`Choices::demands`] may have.
const MAX_ENTRIES: usize = 10_000_000;

/// The solutions that are worth choosing from. Each covers some set of queues, and no solution covers
/// all of those and more.
#[derive(Debug, Default)]
pub struct Choices {
    /// The place of each choice among all solutions. Of solutions with the same queues, the first
    /// is kept.
    pub solutions: Vec<usize>,
    sets: Vec<Vec<u64>>,
}

impl Choices {
    /// The choices among solutions that cover these `sets` of queues, which are equally long and have
    /// a bit for each queue. A solution that covers none is no choice.
    pub fn new(sets: Vec<Vec<u64>>, cancel: &mut Cancel<'_>) -> Result<Self> {
        let count = |set: &[u64]| set.iter().map(|word| u64::from(word.count_ones())).sum::<u64>();
        let (mut sets, mut choices): (Vec<_>, _) = (
            sets.into_iter().enumerate().filter(|(_, set)| count(set) > 0).collect(),
            Self::default(),
        );
        sets.sort_by_cached_key(|(_, set)| Reverse(count(set)));
        for (index, set) in sets {
            cancel.check()?;
            let first = set.iter().position(|&word| word != 0).unwrap_or(0);
            let has_all = |other: &Vec<u64>| {
                set[first..].iter().zip(&other[first..]).all(|(own, other)| own & !other == 0)
            };
            if !choices.sets.iter().any(has_all) {
                choices.solutions.push(index);
                choices.sets.push(set);
            }
        }
        Ok(choices)
    }

    /// For each solved queue, the numbers of the choices that cover it. No list comes twice.
    pub fn demands(&self, cancel: &mut Cancel<'_>) -> Result<Vec<Vec<u32>>> {
        let (mut demands, mut entries) = (FxHashSet::default(), 0);
        for word in 0..self.sets.first().map_or(0, Vec::len) {
            cancel.check()?;
            let mut lists = vec![Vec::new(); 64];
            for (number, set) in (0..).zip(&self.sets) {
                bits(set[word]).for_each(|bit| lists[bit as usize].push(number));
            }
            for list in lists.into_iter().filter(|list| !list.is_empty()) {
                let size = list.len() + 16;
                entries += if demands.insert(list) { size } else { 0 };
            }
            if entries > MAX_ENTRIES {
                return Err(refusal("there are too many solutions and queues to choose the fewest; name more of the queue".into()));
            }
        }
        Ok(demands.into_iter().collect())
    }

    /// The numbers of choices that cover every solved queue. Each covers the most that those before it leave.
    pub fn greedy(&self, cancel: &mut Cancel<'_>) -> Result<Vec<usize>> {
        let (mut covered, mut chosen) =
            (vec![0; self.sets.first().map_or(0, Vec::len)], Vec::new());
        // A choice's gain only falls, so the gain that it last had is a bound.
        let mut bounds: BinaryHeap<_> =
            (0..self.sets.len()).map(|number| (u32::MAX, Reverse(number))).collect();
        while let Some((bound, Reverse(number))) = bounds.pop() {
            cancel.tick()?;
            let set = &self.sets[number];
            match set
                .iter()
                .zip(&covered)
                .map(|(own, covered): (_, &u64)| (own & !covered).count_ones())
                .sum()
            {
                0 => {}
                gain if gain < bound => bounds.push((gain, Reverse(number))),
                _ => {
                    covered.iter_mut().zip(set).for_each(|(covered, own)| *covered |= own);
                    chosen.push(number);
                }
            }
        }
        Ok(chosen)
    }
}
