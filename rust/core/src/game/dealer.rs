//! The pieces to come.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::random::{Seed, Stream};
use crate::rules::{KindId, Randomizer, Rules};

/// The length of the TGM randomizer's history, and the most draws that it makes for one piece.
const TGM_HISTORY: usize = 4;

/// A given queue, and then a randomizer's pieces without end.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Dealer {
    /// Shared, so that copying a game costs the same however long it is.
    given: Arc<[KindId]>,
    /// How many of `given` have moved to `upcoming`.
    used: usize,
    /// Always more than the previews.
    upcoming: VecDeque<KindId>,
    /// The randomizer's last pieces, oldest first, if it looks back.
    history: Vec<KindId>,
    stream: Stream,
}

impl Dealer {
    pub fn new(rules: &Rules, seed: Seed, given: Arc<[KindId]>) -> Self {
        let (upcoming, history, stream) = (VecDeque::new(), Vec::new(), Self::stream(rules, seed));
        let mut dealer = Self { given, used: 0, upcoming, history, stream };
        dealer.refill(rules);
        dealer
    }

    /// Becomes a new dealer with no given queue, in the room that this one has.
    pub fn restart(&mut self, rules: &Rules, seed: Seed) {
        if !self.given.is_empty() {
            self.given = Arc::default();
        }
        self.upcoming.clear();
        self.history.clear();
        (self.used, self.stream) = (0, Self::stream(rules, seed));
        self.refill(rules);
    }

    fn stream(rules: &Rules, seed: Seed) -> Stream {
        match rules.options().randomizer {
            Randomizer::Tetrio => Stream::park_miller(seed),
            _ => Stream::split_mix(seed, 0),
        }
    }

    /// The next piece, whether or not the player can see it.
    pub fn peek(&self) -> KindId {
        self.upcoming[0]
    }

    pub fn previews(&self, rules: &Rules) -> impl ExactSizeIterator<Item = KindId> + use<'_> {
        self.upcoming.iter().copied().take(rules.options().previews.get() as usize)
    }

    #[inline]
    pub fn deal(&mut self, rules: &Rules) -> KindId {
        let kind = self.peek();
        self.upcoming.pop_front();
        if self.upcoming.len() <= rules.options().previews.get() as usize {
            self.refill(rules);
        }
        kind
    }

    pub fn bag(&self, rules: &Rules) -> Option<Vec<KindId>> {
        let has_bags = matches!(rules.options().randomizer, Randomizer::Bag | Randomizer::Tetrio);
        let mut rest: Vec<_> =
            self.upcoming.iter().copied().skip(self.previews(rules).len()).collect();
        rest.sort_unstable();
        (has_bags && self.given.is_empty()).then_some(rest)
    }

    pub fn is_valid(&self, rules: &Rules) -> bool {
        let mut kinds = self.given.iter().chain(&self.upcoming).chain(&self.history);
        !self.upcoming.is_empty() && kinds.all(|&kind| rules.has(kind))
    }

    fn refill(&mut self, rules: &Rules) {
        while self.upcoming.len() <= rules.options().previews.get() as usize {
            if let Some(&kind) = self.given.get(self.used) {
                self.upcoming.push_back(kind);
                self.used += 1;
                continue;
            }
            let kind = match rules.options().randomizer {
                Randomizer::Bag | Randomizer::Tetrio => {
                    self.add_bag(rules.dealt());
                    continue;
                }
                Randomizer::Uniform => self.pick(rules.dealt()),
                Randomizer::Nes => self.pick_as_nes(rules.dealt()),
                Randomizer::Tgm => self.pick_as_tgm(rules),
            };
            self.upcoming.push_back(kind);
        }
    }

    fn pick(&mut self, kinds: &[KindId]) -> KindId {
        kinds[self.stream.below(kinds.len())]
    }

    fn add_bag(&mut self, kinds: &[KindId]) {
        let start = self.upcoming.len();
        self.upcoming.extend(kinds);
        for index in (1..kinds.len()).rev() {
            self.upcoming.swap(start + index, start + self.stream.below(index + 1));
        }
    }

    fn pick_as_nes(&mut self, kinds: &[KindId]) -> KindId {
        let first = kinds.get(self.stream.below(kinds.len() + 1)).copied();
        let kind =
            first.filter(|kind| !self.history.contains(kind)).unwrap_or_else(|| self.pick(kinds));
        self.history.clear();
        self.history.push(kind);
        kind
    }

    fn pick_as_tgm(&mut self, rules: &Rules) -> KindId {
        let kinds = rules.dealt();
        let mut kind;
        if self.history.is_empty() {
            let is_easy =
                |&id: &KindId| !["S", "Z", "O"].contains(&rules.definition(id).kind.as_str());
            let easy: Vec<_> = kinds.iter().copied().filter(is_easy).collect();
            kind = self.pick(if easy.is_empty() { kinds } else { &easy });
            self.history = vec![rules.kind_named("Z").unwrap_or(kind); TGM_HISTORY];
        } else {
            kind = self.pick(kinds);
            for _ in 1..TGM_HISTORY {
                if self.history.contains(&kind) {
                    kind = self.pick(kinds);
                }
            }
        }
        self.history.remove(0);
        self.history.push(kind);
        kind
    }
}
