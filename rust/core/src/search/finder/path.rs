//! Every way to fill some rows exactly, and the queues that each covers.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use super::build::Build;
use super::clears::tilings_of;
use super::collections::Collection;
use super::effort::{Effort, Stretch};
use super::orders::{Demand, Mode, Orders};
use super::queues::{Block, NONE, QueueSet, Queues, Wanted, chunks, count, either};
use super::tilings::Visitor;
use super::{MAX_BUILDS, Question, refusal, too_many_builds};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::rules::KindId;
use crate::search::Pattern;

/// The answer of [`Question::path`].
#[derive(Debug)]
pub struct Paths {
    /// The queues, cut to the pieces that matter.
    pub pattern: Pattern,
    /// Those that have a solution.
    pub solved: QueueSet,
    /// The solutions, each with the number of queues that it covers, from the highest.
    pub solutions: Vec<(Build, u64)>,
    /// For each kind, the number of queues with a solution that leaves it over. It is empty if no
    /// solution leaves any piece over.
    pub saves: Vec<(KindId, u64)>,
}

/// For the parts of each solution, as a tiling has them: the same in an order of play, and the number
/// of queues that it covers.
type Found = FxHashMap<Box<[u32]>, (Box<[u32]>, u64)>;

impl Question<'_> {
    /// The builds that fill exactly the lowest `lines` rows, and that some queue can play.
    pub fn path(self, lines: usize, effort: &mut Effort<'_, '_>) -> Result<Paths> {
        let (rules, pattern, hold) =
            (self.board.rules(), self.queues_to_fill(lines)?, self.holds());
        let area = (rules, self.board.grid(), lines);
        let (tilings, length) = tilings_of(area, (&pattern.alternatives, hold), effort.cancel)?
            .ok_or_else(|| {
                refusal("there are too many ways to fill this area; place some pieces first".into())
            })?;
        let (solved, mut found) = (QueueSet::new(&pattern), Found::default());
        let mut saves: Vec<_> = rules.kinds().map(|_| 0).collect();
        let chunks = chunks(&pattern, length, &tilings.collections);
        for (index, numbers) in chunks.iter().enumerate() {
            let queues =
                &Queues::new((&pattern, length, hold), numbers.clone(), &tilings.collections);
            let (prospects, total, blocks) =
                (tilings.prospects(), &AtomicUsize::new(0), queues.all().len());
            let lister = || Lister {
                orders: Orders::new(
                    &tilings.frame,
                    &tilings.parts,
                    &tilings.collections,
                    Demand::Mode(Mode::Normal),
                ),
                queues,
                wanted: Wanted::new(queues),
                found: Found::default(),
                total,
                by_collection: FxHashMap::default(),
            };
            let listers = effort.share(
                (tilings.tasks(), Stretch::WHOLE.part(index, chunks.len())),
                lister,
                |lister, task, cancel| {
                    tilings.walk(task, 0..usize::MAX, &prospects, lister, cancel)
                },
            )?;

            let (mut any, mut saving) = (vec![NONE; blocks], vec![vec![NONE; blocks]; saves.len()]);
            for lister in listers {
                for (tiling, (order, covered)) in lister.found {
                    found.entry(tiling).or_insert((order, 0)).1 += covered;
                }
                for (collection, covered) in lister.by_collection {
                    let places = tilings.collections.get(collection).pieces + 1;
                    for (index, &some) in
                        covered.iter().enumerate().filter(|(_, some)| **some != NONE)
                    {
                        any[index] = either(any[index], some);
                        for (kind, left) in queues
                            .left_over(index, some, collection)
                            .filter(|_| hold && places <= length)
                        {
                            saving[kind.index()][index] = either(saving[kind.index()][index], left);
                        }
                    }
                    effort.cancel.check()?;
                }
            }
            check_count(found.len())?;
            any.into_iter()
                .enumerate()
                .flat_map(|(index, some)| queues.numbers(index, some))
                .for_each(|n| solved.insert(n));
            saves
                .iter_mut()
                .zip(saving)
                .for_each(|(saves, blocks)| *saves += blocks.into_iter().map(count).sum::<u64>());
        }

        let mut found: Vec<_> = found.into_iter().collect();
        found.sort_unstable_by(|(a, (_, first)), (b, (_, second))| (second, a).cmp(&(first, b)));
        let build = |order: &[u32]| Build::of_parts(&tilings.frame, &tilings.parts, order);
        let solutions =
            found.into_iter().map(|(_, (order, covered))| (build(&order), covered)).collect();
        let has_saves = saves.iter().any(|&queues| queues > 0);
        let is_listed = |&(kind, queues): &(KindId, u64)| {
            has_saves && (queues > 0 || rules.dealt().contains(&kind))
        };
        let saves = rules.kinds().map(|(kind, _)| kind).zip(saves).filter(is_listed).collect();
        Ok(Paths { pattern, solved, solutions, saves })
    }
}

fn check_count(solutions: usize) -> Result<()> {
    match solutions {
        ..=MAX_BUILDS => Ok(()),
        _ => Err(too_many_builds(
            "name more of the queue, place some pieces first, or ask only for percent",
        )),
    }
}

/// Keeps the tilings that cover any queue.
struct Lister<'a> {
    orders: Orders<'a>,
    queues: &'a Queues<'a>,
    wanted: Wanted,
    found: Found,
    /// The number that all threads have found.
    total: &'a AtomicUsize,
    /// The queues that the solutions of each collection cover.
    by_collection: FxHashMap<Collection, Vec<Block>>,
}

impl Visitor for Lister<'_> {
    #[inline]
    fn wants(&mut self, collection: Collection) -> bool {
        self.wanted.holds(self.queues, collection)
    }

    fn visit(&mut self, tiling: &[u32], cancel: &mut Cancel<'_>) -> Result<()> {
        let Self { orders, queues, wanted, .. } = self;
        if !orders.find(tiling, |collection| wanted.allows(queues, collection), cancel)? {
            return Ok(());
        }
        let all = self
            .by_collection
            .entry(orders.collection())
            .or_insert_with(|| vec![NONE; wanted.blocks.len()]);
        let mut total = 0;
        for (index, (all, &some)) in all.iter_mut().zip(&wanted.blocks).enumerate() {
            let covered = orders.covered(queues, index, some);
            (*all, total) = (either(*all, covered), total + count(covered));
        }
        if total > 0 {
            self.found.insert(tiling.into(), (orders.one_order(tiling).into(), total));
            check_count(self.total.fetch_add(1, Relaxed) + 1)?;
        }
        Ok(())
    }
}
