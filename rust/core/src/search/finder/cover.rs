//! How often builds can be played.

use super::build::Build;
use super::collections::{Collections, counts_of};
use super::orders::{Demand, Orders};
use super::queues::{NONE, Queues, both, chunks, count, either};
use super::refusal;
use crate::board::Board;
use crate::error::{Result, counted};
use crate::search::Pattern;
use crate::search::QueueSet;
use crate::search::{Effort, Stretch};

/// The most bits that the sets of queues of [`Coverage::sets`] may take.
const MAX_BITS: u64 = 1 << 28;

/// The answer of [`cover`].
#[derive(Debug, Default)]
pub struct Coverage {
    /// The number of queues that each build covers.
    pub covered: Vec<u64>,
    /// The number of queues that at least one build covers.
    pub any: u64,
    /// The number of queues that every build covers.
    pub all: u64,
    /// The queues of each build, if they were asked for.
    pub sets: Vec<QueueSet>,
}

/// The queues of `pattern` that can play each of `builds` as `demand` asks, with the queues of each
/// build if it `wants_sets`. There must be a build, and the pattern must be of its board's rules.
/// Refused if the boards' rules differ.
pub fn cover(
    builds: &[(&Board, Build)],
    (pattern, hold): (&Pattern, bool),
    (demand, wants_sets): (Demand, bool),
    effort: &mut Effort<'_, '_>,
) -> Result<Coverage> {
    let rules = builds[0].0.rules();
    if builds.iter().any(|(board, _)| board.rules() != rules) {
        return Err(refusal("the builds' boards must all have the same rules".into()));
    }
    let (hold, bits) = (hold && rules.options().hold, builds.len() as u64 * pattern.total());
    if wants_sets && bits > MAX_BITS {
        return Err(refusal(format!(
            "{} solutions for {} queues are too many to compare; name more of the queue",
            builds.len(),
            pattern.total()
        )));
    }
    let shortest = builds.iter().map(|(_, build)| build.0.len()).min().unwrap_or(0);
    if pattern.places.len() < shortest {
        let length = pattern.places.len();
        return Err(refusal(format!(
            "the queues have {}, and the smallest build has {shortest}",
            counted(length, "piece")
        )));
    }
    let kinds = builds.iter().map(|(_, build)| counts_of(build.0.iter().map(|piece| piece.kind)));
    let collections = &Collections::within(rules, kinds, effort.cancel)?;
    let length = builds.iter().map(|(_, build)| build.0.len() + 1).max().unwrap_or(1);
    let sets = (0..builds.len()).filter(|_| wants_sets).map(|_| QueueSet::new(pattern)).collect();
    let mut coverage = Coverage { covered: vec![0; builds.len()], sets, ..Coverage::default() };
    let chunks = chunks(pattern, length, collections);
    for (index, numbers) in chunks.iter().enumerate() {
        let queues = &Queues::new((pattern, length, hold), numbers.clone(), collections);
        let (every, sets) = (queues.all(), &coverage.sets);
        let tallies = effort.share(
            (builds.len(), Stretch::WHOLE.part(index, chunks.len())),
            || (Vec::new(), vec![NONE; every.len()], every.clone()),
            |(counts, any, all), number, cancel| {
                let (board, build) = &builds[number];
                let (frame, parts) = build.framed(board)?;
                let numbers: Vec<_> = (0..build.0.len() as u32).collect();
                let mut orders =
                    Orders::new(&frame, parts.as_deref().unwrap_or_default(), collections, demand);
                let has_order = parts.is_some() && orders.find(&numbers, |_| true, cancel)?;
                let mut total = 0;
                for (index, &some) in every.iter().enumerate() {
                    let covered =
                        if has_order { orders.covered(queues, index, some) } else { NONE };
                    (any[index], all[index]) =
                        (either(any[index], covered), both(all[index], covered));
                    total += count(covered);
                    if let Some(set) = sets.get(number) {
                        queues.numbers(index, covered).for_each(|queue| set.insert(queue));
                    }
                    cancel.tick()?;
                }
                counts.push((number, total));
                Ok(())
            },
        )?;
        for (index, &some) in every.iter().enumerate() {
            coverage.any += count(tallies.iter().map(|tally| tally.1[index]).fold(NONE, either));
            coverage.all += count(tallies.iter().map(|tally| tally.2[index]).fold(some, both));
        }
        for (number, total) in tallies.into_iter().flat_map(|tally| tally.0) {
            coverage.covered[number] += total;
        }
    }
    Ok(coverage)
}
