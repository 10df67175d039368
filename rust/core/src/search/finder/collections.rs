//! Pieces counted by kind, with no order.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{cells_of, refusal};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::rules::{KindId, MAX_KINDS, Rules};
use crate::search::Alternatives;

/// The most pieces of one build.
pub(super) const MAX_PIECES: usize = 63;

const MAX_COLLECTIONS: usize = 200_000;

/// The number of pieces of each kind.
pub(super) type Counts = [u8; MAX_KINDS];

/// The number of a collection. The empty one is 0.
pub(super) type Collection = u32;

pub(super) fn counts_of(kinds: impl Iterator<Item = KindId>) -> Counts {
    let mut counts = [0_u8; MAX_KINDS];
    kinds.for_each(|kind| counts[kind.index()] = counts[kind.index()].saturating_add(1));
    counts
}

/// Some collections, and all that are within them.
pub(super) struct Collections {
    /// The kinds that any collection has, and the most pieces of one kind.
    pub kinds: Vec<KindId>,
    pub most: usize,
    entries: Vec<Entry>,
}

pub(super) struct Entry {
    /// The collection with one more of each kind, or 0 if there is none.
    next: [Collection; MAX_KINDS],
    /// `most × k + count − 1` for each kind that it has, if that is number k among the `kinds`.
    pub terms: Box<[u16]>,
    pub pieces: usize,
    /// The most cells that further pieces can add.
    pub room: usize,
}

fn check_count(count: usize) -> Result<()> {
    if count <= MAX_COLLECTIONS {
        return Ok(());
    }
    Err(refusal(format!(
        "the pieces can be chosen in over {MAX_COLLECTIONS} ways; give fewer of them"
    )))
}

impl Collections {
    /// The collections within any queue of `pattern`, with at most one more of a kind than so many
    /// `cells` can hold.
    pub fn of_pattern(
        rules: &Rules,
        pattern: &Alternatives,
        cells: usize,
        cancel: &mut Cancel<'_>,
    ) -> Result<Self> {
        let mut all = FxHashSet::default();
        for draws in &pattern.0 {
            // The collections so far, each with the number of pieces that the present draw has
            // given.
            let mut ways = FxHashSet::from_iter([([0; MAX_KINDS], 0)]);
            for draw in draws {
                for (index, &kind) in draw.kinds.iter().enumerate() {
                    cancel.tick()?;
                    let most = (cells / cells_of(rules, kind) + 1).min(MAX_PIECES) as u8;
                    let with = |&(mut counts, drawn): &(Counts, usize)| {
                        counts[kind.index()] = most.min(counts[kind.index()] + 1);
                        (counts, drawn + 1)
                    };
                    let left = draw.kinds.len() - index - 1;
                    let both = ways.iter().flat_map(|way| [*way, with(way)]);
                    ways =
                        both.filter(|way| (way.1..=way.1 + left).contains(&draw.count)).collect();
                    check_count(ways.len())?;
                }
                ways = ways.into_iter().map(|(counts, _)| (counts, 0)).collect();
            }
            all.extend(ways.into_iter().map(|(counts, _)| counts));
            check_count(all.len())?;
        }
        Self::within(rules, all, cancel)
    }

    /// The collections within any of the `largest`.
    pub fn within(
        rules: &Rules,
        largest: impl IntoIterator<Item = Counts>,
        cancel: &mut Cancel<'_>,
    ) -> Result<Self> {
        let (mut all, mut numbers) = (Vec::new(), FxHashMap::<Counts, usize>::default());
        let mut number_of = |counts: Counts, all: &mut Vec<(Counts, [Collection; MAX_KINDS])>| {
            *numbers.entry(counts).or_insert_with(|| {
                all.push((counts, [0; MAX_KINDS]));
                all.len() - 1
            })
        };
        std::iter::once([0; MAX_KINDS])
            .chain(largest)
            .for_each(|counts| _ = number_of(counts, &mut all));
        let mut number = 0;
        while let Some(&(counts, _)) = all.get(number) {
            for kind in (0..MAX_KINDS).filter(|&kind| counts[kind] > 0) {
                let mut fewer = counts;
                fewer[kind] -= 1;
                let smaller = number_of(fewer, &mut all);
                all[smaller].1[kind] = number as Collection;
            }
            number += 1;
            cancel.tick().and(check_count(all.len()))?;
        }

        let kinds: Vec<_> =
            rules.kinds().map(|(id, _)| id).filter(|id| all[0].1[id.index()] != 0).collect();
        let most = all.iter().flat_map(|(counts, _)| counts).copied().max().unwrap_or(0).into();
        let entry = |&(counts, next): &(Counts, _)| {
            let counted = kinds.iter().map(|kind| usize::from(counts[kind.index()]));
            let terms = counted.clone().enumerate().filter(|&(_, count)| count > 0);
            let terms = terms.map(|(k, count)| (most * k + count - 1) as u16).collect();
            Entry { next, terms, pieces: counted.sum(), room: 0 }
        };
        let mut entries: Vec<_> = all.iter().map(entry).collect();
        let mut order: Vec<_> = (0..entries.len()).collect();
        order.sort_by_key(|&number| entries[number].pieces);
        for number in order.into_iter().rev() {
            let room = |&kind: &KindId| match entries[number].next[kind.index()] {
                0 => 0,
                next => cells_of(rules, kind) + entries[next as usize].room,
            };
            entries[number].room = kinds.iter().map(room).max().unwrap_or(0);
        }
        Ok(Self { kinds, most, entries })
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn get(&self, collection: Collection) -> &Entry {
        &self.entries[collection as usize]
    }

    /// `collection` and one more piece of `kind`, if that is among them.
    #[inline]
    pub fn with(&self, collection: Collection, kind: KindId) -> Option<Collection> {
        let entry = self.get(collection);
        Some(entry.next[kind.index() % MAX_KINDS])
            .filter(|&next| next != 0 && entry.pieces < MAX_PIECES)
    }
}
