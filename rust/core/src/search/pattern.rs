//! Sets of queues.

use std::collections::BTreeSet;

use crate::cancel::Cancel;
use crate::error::{ErrorKind, Result};
use crate::memory::check_room;
use crate::rules::{KindId, Rules};

/// The most queues that a pattern may stand for.
pub const MAX_QUEUES: u64 = 10_000_000;

/// The most pieces in all the queues of several alternatives, which are listed to find repeats.
const MAX_LISTED: u64 = 100_000_000;

/// The most queues that are written out as text.
pub const MAX_WRITTEN: usize = 5_000_000;

/// `count` of some different `kinds`, in any order and with none twice.
#[derive(Clone, Debug)]
pub struct Draw {
    /// What there is to draw from.
    pub kinds: Vec<KindId>,
    /// How many are drawn: from 1 to all.
    pub count: usize,
}

impl Draw {
    /// The number of ways to make it.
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

    /// The kinds that can come, in order.
    pub(crate) fn kinds(&self) -> Vec<KindId> {
        let all = self.0.iter().flatten().flat_map(|draw| &draw.kinds);
        all.copied().collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The same, with no more than the first `length` pieces of each queue.
    pub(crate) fn cut(&self, length: usize) -> Self {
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

    /// Their different queues, in the order of their kinds. Refused if there are too many.
    pub fn queues(&self) -> Result<Pattern> {
        if self.0.iter().map(|draws| ways(draws)).fold(0, u64::saturating_add) > MAX_QUEUES {
            return Err(ErrorKind::Invalid.because(format!(
                "the pattern makes more than {MAX_QUEUES} queues of {} pieces; \
                 name some of its first pieces, and ask for each choice in turn",
                self.length()
            )));
        }
        Pattern::new(self.cut(usize::MAX))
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
    /// All that the draws of the only alternative make.
    Drawn,
    /// Those with these `numbers`, among the queues that stand end to end in `pieces`.
    Listed { pieces: Vec<KindId>, numbers: Vec<u32> },
}

impl Pattern {
    /// The queues that any of some alternatives make, each once. Together they may make up to
    /// [`MAX_QUEUES`].
    pub(crate) fn new(written: Alternatives) -> Result<Self> {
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
        check_room(total as usize, length + 2 * size_of::<u32>(), "queues")?;
        let mut pieces = Vec::with_capacity(total as usize * length);
        for draws in alternatives {
            let ways = ways(draws);
            (0..ways).for_each(|index| pieces.extend(drawn(draws, ways, index)));
        }
        let queue = |&number: &u32| &pieces[number as usize * length..][..length];
        let mut numbers: Vec<u32> = (0..total as u32).collect();
        numbers.sort_by_key(queue);
        numbers.dedup_by_key(|number| queue(number));
        let total = numbers.len() as u64;
        Ok(Self {
            places,
            total,
            queues: Queues::Listed { pieces, numbers },
            alternatives: written,
        })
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

    /// The queues whose numbers `accepts` takes, as text with a space after each; `None` if they are more
    /// than can be listed.
    pub fn listed(
        &self,
        rules: &Rules,
        accepts: impl Fn(u64) -> bool,
        cancel: &mut Cancel<'_>,
    ) -> Result<Option<String>> {
        let (mut text, mut queue) = (String::new(), Vec::new());
        for (count, number) in (0..self.total).filter(|&number| accepts(number)).enumerate() {
            cancel.tick()?;
            if count == MAX_WRITTEN || text.len() > MAX_LISTED as usize {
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
            Queues::Listed { pieces, numbers } => {
                let start = numbers[index as usize] as usize * self.places.len();
                list.extend(&pieces[start..][..length.min(self.places.len())]);
            }
        }
    }
}
