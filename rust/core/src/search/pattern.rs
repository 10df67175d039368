//! Sets of queues.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::cancel::Cancel;
use crate::error::{ErrorKind, Result};
use crate::memory::check_room;
use crate::rules::{KindId, Rules};

/// The most queues that a pattern may stand for.
pub const MAX_QUEUES: u64 = 10_000_000;

/// The most pieces in all the queues of several alternatives, which are listed to find repeats.
const MAX_LISTED: u64 = 100_000_000;

/// The most queues that are written out as text.
const MAX_WRITTEN: u64 = 5_000_000;

/// `count` of some different `kinds`, in any order and with none twice.
#[derive(Clone, Debug)]
pub struct Draw {
    /// What there is to draw from.
    pub kinds: Vec<KindId>,
    /// How many are drawn: from 1 to all.
    pub count: usize,
}

impl Draw {
    /// The number of ways to make this draw.
    pub fn ways(&self) -> u64 {
        (0..self.count)
            .fold(1, |ways, drawn| ways.saturating_mul((self.kinds.len() - drawn) as u64))
    }
}

fn ways(draws: &[Draw]) -> u64 {
    draws.iter().map(Draw::ways).fold(1, u64::saturating_mul)
}

/// A pattern as it is written, which may stand for any number of queues. There is at least one
/// alternative, and all are equally long.
#[derive(Clone, Debug)]
pub struct Alternatives(pub(crate) Vec<Vec<Draw>>);

impl Alternatives {
    /// The number of pieces in each queue.
    pub fn length(&self) -> usize {
        self.0[0].iter().map(|draw| draw.count).sum()
    }

    /// The draws of each alternative.
    pub fn draws(&self) -> &[Vec<Draw>] {
        &self.0
    }

    /// The kinds that can come, in order.
    pub(crate) fn kinds(&self) -> Vec<KindId> {
        let all = self.0.iter().flatten().flat_map(|draw| &draw.kinds);
        all.copied().collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The pattern with no more than the first `length` pieces of each queue.
    pub fn cut(&self, length: usize) -> Self {
        let cut = |draws: &Vec<Draw>| {
            let shorten = |left: &mut usize, draw: &Draw| {
                let (mut kinds, count) = (draw.kinds.clone(), draw.count.min(*left));
                kinds.sort_unstable();
                *left -= count;
                (count > 0).then_some(Draw { kinds, count })
            };
            draws.iter().scan(length, shorten).collect()
        };
        Self(self.0.iter().map(cut).collect())
    }

    /// The different queues of these alternatives, in the order of their kinds. Refused if there
    /// are too many.
    pub fn queues(&self, cancel: &mut Cancel<'_>) -> Result<Pattern> {
        if self.0.iter().map(|draws| ways(draws)).fold(0, u64::saturating_add) > MAX_QUEUES {
            return Err(ErrorKind::Invalid.because(format!(
                "the pattern makes more than {MAX_QUEUES} queues of {} pieces; \
                 name some of its first pieces, and ask for each choice in turn",
                self.length()
            )));
        }
        Pattern::new(self.cut(usize::MAX), cancel)
    }
}

/// The pieces of the queue numbered `index` among the `ways` that `draws` make. Neighbours begin alike.
fn drawn(draws: &[Draw], mut ways: u64, mut index: u64) -> impl Iterator<Item = KindId> {
    let mut left = 0;
    let places = draws.iter().flat_map(|draw| (0..draw.count).map(move |drawn| (draw, drawn)));
    places.map(move |(draw, drawn)| {
        if drawn == 0 {
            left = (1_u64 << draw.kinds.len()) - 1;
        }
        ways /= (draw.kinds.len() - drawn) as u64;
        let place =
            crate::geometry::bits(left).nth((index / ways) as usize).expect("it is in range");
        (left, index) = (left & !(1 << place), index % ways);
        draw.kinds[place as usize]
    })
}

/// The queues of all `alternatives` end to end, sorted and each once. The kinds of each draw must be
/// sorted, so that each alternative gives its own in order.
fn merged(
    alternatives: &[Vec<Draw>],
    capacity: usize,
    cancel: &mut Cancel<'_>,
) -> Result<Vec<KindId>> {
    let mut pieces = Vec::with_capacity(capacity);
    // The next queue of each alternative, with the numbers of both, and the alternative's ways.
    let first = |(number, draws): (usize, &Vec<Draw>)| {
        Reverse((drawn(draws, ways(draws), 0).collect::<Vec<_>>(), number, 0, ways(draws)))
    };
    let mut heads: BinaryHeap<_> = alternatives.iter().enumerate().map(first).collect();
    while let Some(Reverse((mut queue, number, index, ways))) = heads.pop() {
        cancel.tick()?;
        if !pieces.ends_with(&queue) {
            pieces.extend(&queue);
        }
        if index + 1 < ways {
            queue.clear();
            queue.extend(drawn(&alternatives[number], ways, index + 1));
            heads.push(Reverse((queue, number, index + 1, ways)));
        }
    }
    Ok(pieces)
}

/// Different queues of one length. There are at most [`MAX_QUEUES`].
#[derive(Clone, Debug)]
pub struct Pattern {
    /// The kinds that may come at each place of a queue.
    pub(super) places: Vec<Vec<KindId>>,
    pub(super) alternatives: Alternatives,
    total: u64,
    queues: Queues,
}

#[derive(Clone, Debug)]
enum Queues {
    /// The queues are all those that the draws of the only alternative make.
    Drawn,
    /// The queues are listed here, end to end and in order.
    Listed(Vec<KindId>),
}

impl Pattern {
    /// The queues that any of some alternatives make, each once. Together they may make up to
    /// [`MAX_QUEUES`].
    pub(crate) fn new(written: Alternatives, cancel: &mut Cancel<'_>) -> Result<Self> {
        let (alternatives, length) = (&written.0, written.length());
        let mut places = vec![Vec::new(); length];
        for draws in alternatives {
            let kinds = draws.iter().flat_map(|draw| std::iter::repeat_n(&draw.kinds, draw.count));
            for (place, kinds) in places.iter_mut().zip(kinds) {
                place.extend(kinds);
                place.sort_unstable();
                place.dedup();
            }
        }
        if let [draws] = &alternatives[..] {
            return Ok(Self {
                places,
                total: ways(draws),
                queues: Queues::Drawn,
                alternatives: written,
            });
        }
        let total: u64 = alternatives.iter().map(|draws| ways(draws)).sum();
        if total * length as u64 > MAX_LISTED {
            let message =
                format!("the alternatives' queues have more than {MAX_LISTED} pieces in all");
            return Err(ErrorKind::Parse.because(message));
        }
        check_room(total as usize, length, "queues")?;
        let pieces = merged(&written.cut(usize::MAX).0, total as usize * length, cancel)?;
        let total = (pieces.len() / length) as u64;
        Ok(Self { places, total, queues: Queues::Listed(pieces), alternatives: written })
    }

    /// The number of queues.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// The first `length` pieces of the queue numbered `index`. Neighbours begin alike.
    pub fn queue(&self, index: u64, length: usize) -> Vec<KindId> {
        let mut queue = Vec::new();
        self.append_queue(index, length, &mut queue);
        queue
    }

    /// Its queues but for any in `except`, as text with a space after each; `None` if they are more than
    /// can be listed.
    pub fn listed(
        &self,
        rules: &Rules,
        except: Option<&QueueSet>,
        cancel: &mut Cancel<'_>,
    ) -> Result<Option<String>> {
        if self.total - except.map_or(0, QueueSet::count) > MAX_WRITTEN {
            return Ok(None);
        }
        let (mut text, mut queue) = (String::new(), Vec::new());
        for number in
            (0..self.total).filter(|&number| except.is_none_or(|set| !set.contains(number)))
        {
            cancel.tick()?;
            if text.len() > MAX_LISTED as usize {
                return Ok(None);
            }
            self.append_queue(number, usize::MAX, &mut queue);
            text.extend(queue.drain(..).map(|kind| rules.definition(kind).kind.as_str()));
            text.push(' ');
        }
        Ok(Some(text))
    }

    /// Adds [`Pattern::queue`] to the end of `list`.
    pub(super) fn append_queue(&self, index: u64, length: usize, list: &mut Vec<KindId>) {
        match &self.queues {
            Queues::Drawn => {
                list.extend(drawn(&self.alternatives.0[0], self.total, index).take(length))
            }
            Queues::Listed(pieces) => {
                let start = index as usize * self.places.len();
                list.extend(&pieces[start..][..length.min(self.places.len())]);
            }
        }
    }
}

/// Some of a pattern's queues, by their numbers. Threads may add to it together.
#[derive(Debug)]
pub struct QueueSet(Vec<AtomicU64>);

impl QueueSet {
    /// An empty set, with room for the queues of `pattern`.
    pub fn new(pattern: &Pattern) -> Self {
        Self((0..pattern.total().div_ceil(64)).map(|_| AtomicU64::new(0)).collect())
    }

    /// Whether it has the queue with this `number`.
    pub fn contains(&self, number: u64) -> bool {
        self.0[number as usize / 64].load(Relaxed) >> (number % 64) & 1 == 1
    }

    pub(crate) fn insert(&self, number: u64) {
        self.0[number as usize / 64].fetch_or(1 << (number % 64), Relaxed);
    }

    /// The number of queues that it has.
    pub fn count(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.load(Relaxed).count_ones())).sum()
    }

    /// One bit for each queue, with the first in the lowest bit of the first word.
    pub fn into_words(self) -> Vec<u64> {
        self.0.into_iter().map(AtomicU64::into_inner).collect()
    }
}
