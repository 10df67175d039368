//! The pieces to come.

use std::sync::Arc;

use tinyvec::{ArrayVec, TinyVec};

use super::random::{Seed, Stream};
use crate::position::Position;
use crate::rules::{KindId, Randomizer, Rules};

/// The length of the TGM randomizer's history, and the most draws that it makes for one piece.
const TGM_HISTORY: usize = 4;

/// The order in which Jstris fills a bag.
const JSTRIS_ORDER: [&str; 7] = ["I", "O", "T", "L", "J", "S", "Z"];

/// A given queue, and then a randomizer's pieces without end.
#[derive(Debug)]
pub(crate) struct Dealer {
    /// The previews, and then the hidden pieces: one, or what is left of the last bag.
    pub upcoming: TinyVec<[KindId; 28]>,
    pub stream: Stream,
    /// The given queue. It is shared, so that copying a game costs the same however long the queue
    /// is.
    pub given: Option<Arc<[KindId]>>,
    /// How many of `given` have moved to `upcoming`.
    pub used: usize,
    /// Whether the hidden pieces are the randomizer's, and not given ones.
    pub has_drawn: bool,
    /// The last pieces that the randomizer drew one at a time, oldest first. It keeps one more than
    /// it looks back, so that the hidden piece can be drawn again.
    pub history: ArrayVec<[KindId; TGM_HISTORY + 1]>,
}

impl Clone for Dealer {
    #[inline]
    fn clone(&self) -> Self {
        Self { upcoming: self.upcoming.clone(), given: self.given.clone(), ..*self }
    }

    /// It copies the pieces in one move, and leaves a queue that is shared already as it is.
    #[inline(always)]
    fn clone_from(&mut self, Self { upcoming, stream, given, used, has_drawn, history }: &Self) {
        match (&mut self.upcoming, upcoming) {
            (TinyVec::Inline(own), TinyVec::Inline(kinds)) => *own = *kinds,
            (own, kinds) => own.clone_from(kinds),
        }
        if self.given.as_ref().map(Arc::as_ptr) != given.as_ref().map(Arc::as_ptr) {
            self.given.clone_from(given);
        }
        (self.stream, self.used, self.has_drawn) = (*stream, *used, *has_drawn);
        self.history = *history;
    }
}

impl Dealer {
    pub fn new(rules: &Rules, seed: Seed, given: Arc<[KindId]>) -> Self {
        let given = Some(given).filter(|given| !given.is_empty());
        Self { given, ..Self::empty(rules, seed) }.filled(rules)
    }

    #[inline]
    pub fn without_queue(rules: &Rules, seed: Seed) -> Self {
        Self::empty(rules, seed).filled(rules)
    }

    /// A dealer whose randomizer draws from `stream`.
    pub fn drawing_from(rules: &Rules, stream: Stream) -> Self {
        Self { stream, ..Self::empty(rules, Seed::default()) }.filled(rules)
    }

    /// A dealer of the pieces of `position` after the one in play, and then of the rest of its bag.
    pub fn continuing(position: &Position, seed: Seed) -> Self {
        let (rules, later) = (&**position.rules(), position.upcoming().queue());
        let mut dealer = Self::empty(rules, seed);
        position.queue().for_each(|kind| dealer.remember(kind));
        let mut bag = position.bag().unwrap_or_default().to_vec();
        bag.sort_unstable();
        dealer.stream.shuffle(&mut bag);
        if position.bag().is_some() && later.len() <= previews(rules) {
            dealer.upcoming.extend(later.iter().chain(&bag).copied());
            dealer.has_drawn = true;
        } else {
            let given: Arc<[_]> = position.queue().chain(bag).collect();
            dealer.used = usize::from(position.bare().piece().is_some());
            dealer.given = Some(given).filter(|given| !given.is_empty());
        }
        dealer.filled(rules)
    }

    /// Draws the pieces after the previews anew, from `seed`. Given ones among them are dropped.
    pub fn reseed(&mut self, rules: &Rules, seed: Seed) {
        let shown = previews(rules).min(self.upcoming.len());
        let mut hidden = self.upcoming.split_off(shown);
        self.stream = Self::empty(rules, seed).stream;
        self.used = self.given.as_ref().map_or(0, |given| given.len());
        if !self.has_drawn {
            self.history.clear();
        } else if !rules.options().randomizer.has_bags() {
            self.history.pop();
        } else if hidden.len() < rules.dealt().len() {
            hidden.sort_unstable();
            self.stream.shuffle(&mut hidden);
            self.upcoming.append(&mut hidden);
        }
        self.refill(rules);
    }

    /// The next piece, whether or not the player can see it.
    #[inline]
    pub fn peek(&self) -> KindId {
        self.upcoming[0]
    }

    #[inline]
    pub fn previews(&self, rules: &Rules) -> &[KindId] {
        &self.upcoming[..previews(rules).min(self.upcoming.len())]
    }

    #[inline]
    pub fn deal(&mut self, rules: &Rules) -> KindId {
        let kind = self.peek();
        match &mut self.upcoming {
            TinyVec::Inline(kinds) => {
                // A move of constant length needs no call.
                let left = kinds.len() - 1;
                kinds.set_len(kinds.capacity());
                kinds.copy_within(1.., 0);
                kinds.set_len(left);
            }
            TinyVec::Heap(kinds) => _ = kinds.remove(0),
        }
        if self.upcoming.len() <= previews(rules) {
            self.refill(rules);
        }
        kind
    }

    /// The kinds left in the bag after the previews, sorted. A game with a given queue keeps them
    /// to itself, since they would tell where that queue ends.
    pub fn bag(&self, rules: &Rules) -> Option<Vec<KindId>> {
        (rules.options().randomizer.has_bags() && self.given.is_none()).then(|| {
            let mut rest = self.upcoming[self.previews(rules).len()..].to_vec();
            rest.sort_unstable();
            rest
        })
    }

    /// The stream from which a new game with this `seed` draws its pieces.
    #[inline]
    pub fn first_stream(rules: &Rules, seed: Seed) -> Stream {
        let randomizer = rules.options().randomizer;
        match (randomizer == Randomizer::Jstris).then(|| seed.text()).flatten() {
            Some(text) => Stream::alea(&text),
            None => Stream::of(randomizer.generator(), seed, 0),
        }
    }

    /// Adds `kind` to the history.
    pub fn remember(&mut self, kind: KindId) {
        if self.history.len() == self.history.capacity() {
            self.history.remove(0);
        }
        self.history.push(kind);
    }

    #[inline]
    fn empty(rules: &Rules, seed: Seed) -> Self {
        Self {
            upcoming: TinyVec::new(),
            stream: Self::first_stream(rules, seed),
            given: None,
            used: 0,
            has_drawn: false,
            history: ArrayVec::new(),
        }
    }

    #[inline]
    fn filled(mut self, rules: &Rules) -> Self {
        self.refill(rules);
        self
    }

    fn refill(&mut self, rules: &Rules) {
        while self.upcoming.len() <= previews(rules) {
            if let Some(&kind) = self.given.as_ref().and_then(|given| given.get(self.used)) {
                self.upcoming.push(kind);
                self.used += 1;
                continue;
            }
            let is_first = !std::mem::replace(&mut self.has_drawn, true);
            let kind = match rules.options().randomizer {
                Randomizer::Jstris if matches!(self.stream, Stream::Alea(..)) => {
                    self.add_bag_as_jstris(rules);
                    continue;
                }
                bags @ (Randomizer::Bag
                | Randomizer::Jstris
                | Randomizer::Tetrio
                | Randomizer::TetrioNoSzo) => {
                    let start = self.upcoming.len();
                    self.upcoming.extend_from_slice(rules.dealt());
                    let bag = &mut self.upcoming[start..];
                    self.stream.shuffle(bag);
                    if is_first && bags == Randomizer::TetrioNoSzo {
                        let opening = bag.iter().position(|&kind| can_open(rules, kind));
                        bag.rotate_left(opening.unwrap_or(0));
                    }
                    continue;
                }
                Randomizer::Uniform => self.pick(rules.dealt()),
                Randomizer::Nes => self.pick_as_nes(rules.dealt()),
                Randomizer::Tgm => self.pick_as_tgm(rules),
            };
            self.remember(kind);
            self.upcoming.push(kind);
        }
    }

    #[inline(never)]
    fn add_bag_as_jstris(&mut self, rules: &Rules) {
        let start = self.upcoming.len();
        self.upcoming.extend_from_slice(rules.dealt());
        let bag = &mut self.upcoming[start..];
        bag.sort_unstable_by_key(|&kind| {
            let name = rules.definition(kind).kind;
            (JSTRIS_ORDER.iter().take_while(|&&known| known != name.as_str()).count(), kind)
        });
        self.stream.draw_in_turn(bag);
    }

    fn pick(&mut self, kinds: &[KindId]) -> KindId {
        kinds[self.stream.below(kinds.len())]
    }

    fn pick_as_nes(&mut self, kinds: &[KindId]) -> KindId {
        let first = kinds.get(self.stream.below(kinds.len() + 1)).copied();
        first.filter(|kind| self.history.last() != Some(kind)).unwrap_or_else(|| self.pick(kinds))
    }

    fn pick_as_tgm(&mut self, rules: &Rules) -> KindId {
        let (kinds, history) = (rules.dealt(), self.history);
        if history.is_empty() {
            let easy: Vec<_> =
                kinds.iter().copied().filter(|&kind| can_open(rules, kind)).collect();
            return self.pick(if easy.is_empty() { kinds } else { &easy });
        }
        // The game starts with a history of Z pieces.
        let is_recent = |kind: KindId| match history.len().checked_sub(TGM_HISTORY) {
            Some(start) => history[start..].contains(&kind),
            None => history.contains(&kind) || rules.definition(kind).kind.as_str() == "Z",
        };
        let mut kind = self.pick(kinds);
        for _ in 1..TGM_HISTORY {
            if is_recent(kind) {
                kind = self.pick(kinds);
            }
        }
        kind
    }
}

/// Whether a randomizer that spares the player an early overhang may deal `kind` first.
fn can_open(rules: &Rules, kind: KindId) -> bool {
    !["S", "Z", "O"].contains(&rules.definition(kind).kind.as_str())
}

#[inline]
fn previews(rules: &Rules) -> usize {
    rules.options().previews.get() as usize
}
