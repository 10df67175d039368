//! Many queues at once, one to a bit.
//!
//! With hold, a queue can play some pieces in an order exactly if, at each step, those played so far
//! are among as many of its first pieces and one more. That asks only for counts of kinds.

use std::array::from_fn;
use std::ops::Range;

use super::collections::{Collection, Collections};
use crate::geometry::bits;
use crate::rules::{KindId, MAX_KINDS};
use crate::search::Pattern;

/// The queues that are worked on together.
pub(super) type Block = [u64; 4];
const BLOCK: usize = 256;
pub(super) const NONE: Block = [0; 4];

#[inline(always)]
pub(super) fn both(a: Block, b: Block) -> Block {
    from_fn(|word| a[word] & b[word])
}

#[inline(always)]
pub(super) fn either(a: Block, b: Block) -> Block {
    from_fn(|word| a[word] | b[word])
}

#[inline(always)]
pub(super) fn without(a: Block, b: Block) -> Block {
    from_fn(|word| a[word] & !b[word])
}

#[inline(always)]
pub(super) fn count(block: Block) -> u64 {
    block.into_iter().map(|word| u64::from(word.count_ones())).sum()
}

/// The ranges of numbers in which the queues of `pattern` are taken, so that the memory is bounded.
/// Only their first `length` pieces matter.
pub(super) fn chunks(
    pattern: &Pattern,
    length: usize,
    collections: &Collections,
) -> Vec<Range<u64>> {
    const MOST_BLOCKS: usize = 1 << 18;
    // A search may also keep some queues for each collection.
    let rows =
        (length + 1) * (collections.kinds.len() * collections.most).max(1) + collections.len() / 16;
    let size = (MOST_BLOCKS / rows).clamp(1, 512) * BLOCK;
    (0..pattern.total())
        .step_by(size)
        .map(|start| start..pattern.total().min(start + size as u64))
        .collect()
}

/// Some queues, arranged to tell which have a collection among their first pieces.
pub(super) struct Queues<'a> {
    pub collections: &'a Collections,
    /// The number of each queue in its pattern, rising.
    numbers: Vec<u32>,
    pieces: Vec<KindId>,
    pub length: usize,
    /// How many pieces besides those that it has played a queue has shown: 1 with hold, or else 0.
    spare: usize,
    /// By block, number of pieces, and then term of a collection: the queues that have that term.
    table: Vec<Block>,
    terms: usize,
}

impl<'a> Queues<'a> {
    /// The first `length` pieces of the queues of `pattern` with these `numbers`.
    pub fn new(
        (pattern, length, hold): (&Pattern, usize, bool),
        numbers: impl Iterator<Item = u64>,
        collections: &'a Collections,
    ) -> Self {
        let (numbers, mut pieces) =
            (numbers.map(|number| number as u32).collect::<Vec<_>>(), Vec::new());
        numbers.iter().for_each(|&number| pattern.append_queue(number.into(), length, &mut pieces));
        Self::arrange(collections, numbers, pieces, length.min(pattern.places.len()), hold.into())
    }

    fn arrange(
        collections: &'a Collections,
        numbers: Vec<u32>,
        pieces: Vec<KindId>,
        length: usize,
        spare: usize,
    ) -> Self {
        let Collections { kinds, most, .. } = collections;
        let (terms, mut table) = (kinds.len() * most, Vec::new());
        for block in pieces.chunks(BLOCK * length) {
            table.resize(table.len() + terms, NONE);
            for place in 0..length {
                let mut has = [NONE; MAX_KINDS];
                for (bit, kind) in block[place..].iter().step_by(length).enumerate() {
                    has[kind.index()][bit / 64] |= 1 << (bit % 64);
                }
                for (kind, more) in
                    kinds.iter().flat_map(|kind| (0..*most).map(move |more| (kind, more)))
                {
                    let (before, here) = (table.len() - terms, has[kind.index()]);
                    table.push(either(
                        table[before],
                        if more == 0 { here } else { both(here, table[before - 1]) },
                    ));
                }
            }
        }
        Self { collections, numbers, pieces, length, spare, table, terms }
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    /// The set of all the queues, block by block.
    pub fn all(&self) -> Vec<Block> {
        let word = |start: usize| {
            crate::geometry::low_bits(self.len().saturating_sub(start).min(64) as u32)
        };
        (0..self.len()).step_by(BLOCK).map(|start| from_fn(|n| word(start + 64 * n))).collect()
    }

    /// The numbers in their pattern of `some` queues of the block with this `index`.
    pub fn numbers(&self, index: usize, some: Block) -> impl Iterator<Item = u64> {
        offsets(index, some).map(|offset| self.numbers[offset].into())
    }

    /// The block of the queue with this `number` in its pattern, and its bit there, if it is among them.
    pub fn find(&self, number: u32) -> Option<(usize, Block)> {
        let offset = self.numbers.binary_search(&number).ok()?;
        Some((
            offset / BLOCK,
            from_fn(|word| u64::from(word == offset % BLOCK / 64) << (offset % 64)),
        ))
    }

    /// Which of `some` queues of a block have `collection` among their first so many `places`.
    #[inline(always)]
    pub fn holding(
        &self,
        index: usize,
        some: Block,
        collection: Collection,
        places: usize,
    ) -> Block {
        let row = &self.table[(index * (self.length + 1) + places.min(self.length)) * self.terms..];
        let terms = self.collections.get(collection).terms.iter();
        terms.fold(some, |some, &term| both(some, row[usize::from(term)]))
    }

    /// Which of `some` queues of a block may have played exactly the pieces of `collection`.
    #[inline(always)]
    pub fn allowing(&self, index: usize, some: Block, collection: Collection) -> Block {
        self.holding(index, some, collection, self.collections.get(collection).pieces + self.spare)
    }

    /// For each kind, which of `some` queues of a block have it in hold, or next, once they have
    /// played the pieces of `collection`.
    pub fn left_over(
        &self,
        index: usize,
        some: Block,
        collection: Collection,
    ) -> impl Iterator<Item = (KindId, Block)> {
        let places = self.collections.get(collection).pieces + 1;
        self.collections.kinds.iter().filter_map(move |&kind| {
            Some((
                kind,
                self.holding(index, some, self.collections.with(collection, kind)?, places),
            ))
        })
    }

    /// Only `some` of the queues, which are given block by block, packed anew.
    pub fn only(&self, some: &[Block]) -> Self {
        let kept = || some.iter().enumerate().flat_map(|(index, &block)| offsets(index, block));
        let pieces = kept().flat_map(|offset| &self.pieces[offset * self.length..][..self.length]);
        let numbers = kept().map(|offset| self.numbers[offset]).collect();
        Self::arrange(self.collections, numbers, pieces.copied().collect(), self.length, self.spare)
    }
}

fn offsets(index: usize, some: Block) -> impl Iterator<Item = usize> {
    (0..4).flat_map(move |word| {
        bits(some[word]).map(move |bit| index * BLOCK + 64 * word + bit as usize)
    })
}

/// The queues that are still of interest, which only ever become fewer.
pub(super) struct Wanted {
    pub blocks: Vec<Block>,
    pub count: u64,
    /// For each collection and each of the two questions about it: the first block in which a queue
    /// might say yes, and the `count` at which it last did.
    known: Vec<[(u32, u32); 2]>,
}

impl Wanted {
    /// At first, all of `queues` are wanted.
    pub fn new(queues: &Queues<'_>) -> Self {
        let known = vec![[(0, u32::MAX); 2]; queues.collections.len()];
        Self { blocks: queues.all(), count: queues.len() as u64, known }
    }

    pub fn remove(&mut self, index: usize, some: Block) {
        self.count -= count(both(self.blocks[index], some));
        self.blocks[index] = without(self.blocks[index], some);
    }

    /// Whether any wanted queue has `collection` among all its pieces.
    #[inline]
    pub fn holds(&mut self, queues: &Queues<'_>, collection: Collection) -> bool {
        self.ask(0, collection, |index, some| {
            queues.holding(index, some, collection, queues.length)
        })
    }

    /// Whether any wanted queue may have played exactly the pieces of `collection`.
    #[inline]
    pub fn allows(&mut self, queues: &Queues<'_>, collection: Collection) -> bool {
        self.ask(1, collection, |index, some| queues.allowing(index, some, collection))
    }

    #[inline(always)]
    fn ask(
        &mut self,
        question: usize,
        collection: Collection,
        filter: impl Fn(usize, Block) -> Block,
    ) -> bool {
        let (first, count) = &mut self.known[collection as usize][question];
        while u64::from(*count) != self.count {
            let Some(&block) = self.blocks.get(*first as usize) else { return false };
            match filter(*first as usize, block) {
                NONE => *first += 1,
                _ => *count = self.count as u32,
            }
        }
        true
    }
}
