//! Every way to fill some rows exactly, and the queues that each covers.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::build::Build;
use super::clears::tilings_of;
use super::collections::Collection;
use super::orders::{Demand, Mode, Orders};
use super::queues::{Block, NONE, Queues, Wanted, chunks, count, either};
use super::tilings::Visitor;
use super::{MAX_BUILDS, Question, refusal, too_many_builds};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::rules::KindId;
use crate::search::Pattern;
use crate::search::QueueSet;
use crate::search::{Effort, Stretch};

/// The answer of [`Question::path`].
#[derive(Debug)]
pub struct Paths {
    /// The queues, cut to the pieces that matter.
    pub pattern: Pattern,
    /// The queues that have a solution.
    pub solved: QueueSet,
    /// The solutions, each with the number of queues that it covers, from the highest.
    pub solutions: Vec<(Build, u64)>,
    /// For each kind, the number of queues with a solution that leaves it over. It is empty if no
    /// solution leaves any piece over.
    pub saves: Vec<(KindId, u64)>,
}

/// The numbers of some parts.
type Parts = Box<[u32]>;

/// What all threads have found.
#[derive(Default)]
struct Found {
    /// For the parts of each solution in the order of its tiling: those parts in an order of play,
    /// and the number of queues that it covers.
    solutions: BTreeMap<Parts, (Parts, u64)>,
    /// For each collection, which of the present queues its solutions cover.
    by_collection: FxHashMap<Collection, Vec<Block>>,
}

impl Question<'_> {
    /// The builds that fill exactly the lowest `lines` rows, and that some queue can play.
    pub fn path(self, lines: usize, effort: &mut Effort<'_, '_>) -> Result<Paths> {
        let (rules, pattern, hold) =
            (self.board.rules(), self.queues_to_fill(lines, effort.cancel)?, self.holds());
        let area = (rules, self.board.grid(), lines);
        let (tilings, length) = tilings_of(area, (&pattern.alternatives, hold), effort.cancel)?
            .ok_or_else(|| {
                refusal("there are too many ways to fill this area; place some pieces first".into())
            })?;
        let (solved, mut found) = (QueueSet::new(&pattern), Mutex::<Found>::default());
        let mut saves: Vec<_> = rules.kinds().map(|_| 0).collect();
        let chunks = chunks(&pattern, length, &tilings.collections);
        for (index, numbers) in chunks.iter().enumerate() {
            let queues =
                &Queues::new((&pattern, length, hold), numbers.clone(), &tilings.collections);
            let (prospects, stretch) =
                (tilings.prospects(), Stretch::WHOLE.part(index, chunks.len()));
            let lister = || Lister {
                orders: Orders::new(
                    &tilings.frame,
                    &tilings.parts,
                    &tilings.collections,
                    Demand::Mode(Mode::Normal),
                ),
                queues,
                wanted: Wanted::new(queues),
                covered: Vec::new(),
                found: &found,
            };
            effort.share((tilings.tasks(), stretch), lister, |lister, task, cancel| {
                tilings.walk(task, 0..usize::MAX, &prospects, lister, cancel)
            })?;

            let mut any = vec![NONE; queues.all().len()];
            let mut saving = vec![any.clone(); saves.len()];
            for (collection, covered) in
                found.get_mut().expect("no thread panics").by_collection.drain()
            {
                let can_save = hold && tilings.collections.get(collection).pieces < length;
                for (index, &some) in covered.iter().enumerate().filter(|(_, some)| **some != NONE)
                {
                    any[index] = either(any[index], some);
                    for (kind, left) in
                        queues.left_over(index, some, collection).filter(|_| can_save)
                    {
                        saving[kind.index()][index] = either(saving[kind.index()][index], left);
                    }
                }
                effort.cancel.check()?;
            }
            any.into_iter()
                .enumerate()
                .flat_map(|(index, some)| queues.numbers(index, some))
                .for_each(|n| solved.insert(n));
            saves
                .iter_mut()
                .zip(saving)
                .for_each(|(saves, blocks)| *saves += blocks.into_iter().map(count).sum::<u64>());
        }

        let found = found.into_inner().expect("no thread panics").solutions.into_values();
        let mut ranked: BinaryHeap<_> = found
            .enumerate()
            .map(|(index, (order, covered))| (covered, Reverse(index), order))
            .collect();
        let mut solutions = Vec::new();
        while let Some((covered, _, order)) = ranked.pop() {
            effort.cancel.tick()?;
            solutions.push((Build::of_parts(&tilings.frame, &tilings.parts, &order), covered));
        }
        let has_saves = saves.iter().any(|&queues| queues > 0);
        let is_listed = |&(kind, queues): &(KindId, u64)| {
            has_saves && (queues > 0 || rules.dealt().contains(&kind))
        };
        let saves = rules.kinds().map(|(kind, _)| kind).zip(saves).filter(is_listed).collect();
        Ok(Paths { pattern, solved, solutions, saves })
    }
}

/// Keeps the tilings that cover any queue.
struct Lister<'a> {
    orders: Orders<'a>,
    queues: &'a Queues<'a>,
    wanted: Wanted,
    /// The queues that the last tiling covers.
    covered: Vec<Block>,
    found: &'a Mutex<Found>,
}

impl Visitor for Lister<'_> {
    #[inline]
    fn wants(&mut self, collection: Collection) -> bool {
        self.wanted.holds(self.queues, collection)
    }

    fn visit(&mut self, tiling: &[u32], cancel: &mut Cancel<'_>) -> Result<()> {
        let Self { orders, queues, wanted, covered, .. } = self;
        if !orders.find(tiling, |collection| wanted.allows(queues, collection), cancel)? {
            return Ok(());
        }
        covered.clear();
        covered.extend(
            wanted
                .blocks
                .iter()
                .enumerate()
                .map(|(index, &some)| orders.covered(queues, index, some)),
        );
        let total: u64 = covered.iter().copied().map(count).sum();
        if total == 0 {
            return Ok(());
        }
        let (tiling, order) = (tiling.into(), orders.one_order(tiling).into());
        let Found { solutions, by_collection } = &mut *self.found.lock().expect("no thread panics");
        let all =
            by_collection.entry(orders.collection()).or_insert_with(|| vec![NONE; covered.len()]);
        all.iter_mut().zip(covered).for_each(|(all, some)| *all = either(*all, *some));
        solutions.entry(tiling).or_insert((order, 0)).1 += total;
        match solutions.len() {
            ..=MAX_BUILDS => Ok(()),
            _ => Err(too_many_builds(
                "name more of the queue, place some pieces first, or ask only for percent",
            )),
        }
    }
}
