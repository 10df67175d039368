//! Sets of queues.

use crate::error::{ErrorKind, Result};
use crate::memory::check_room;
use crate::rules::KindId;

/// The most queues that a pattern may stand for.
pub const MAX_QUEUES: u64 = 10_000_000;

/// The most pieces in all the queues of several alternatives, which are listed to find repeats.
const MAX_LISTED: u64 = 100_000_000;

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
    draws.iter().map(Draw::ways).product()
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
    total: u64,
    queues: Queues,
}

#[derive(Clone, Debug)]
enum Queues {
    /// All that these draws make, one after another.
    Drawn(Vec<Draw>),
    /// Those with these `numbers`, among the queues that stand end to end in `pieces`.
    Listed { pieces: Vec<KindId>, numbers: Vec<u32> },
}

impl Pattern {
    /// The queues that any of some `alternatives` make, each once. There must be an alternative,
    /// all must be equally long, and together they may make up to [`MAX_QUEUES`].
    pub(crate) fn new(alternatives: &[Vec<Draw>]) -> Result<Self> {
        let length = alternatives[0].iter().map(|draw| draw.count).sum();
        let mut places = vec![Vec::new(); length];
        for draws in alternatives {
            let kinds = draws.iter().flat_map(|draw| std::iter::repeat_n(&draw.kinds, draw.count));
            for (place, kinds) in places.iter_mut().zip(kinds) {
                place.extend(kinds);
                place.sort_unstable();
                place.dedup();
            }
        }
        if let [draws] = alternatives {
            return Ok(Self { places, total: ways(draws), queues: Queues::Drawn(draws.clone()) });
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
        Ok(Self { places, total: numbers.len() as u64, queues: Queues::Listed { pieces, numbers } })
    }

    /// The number of queues.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// The first `length` pieces of the queue numbered `index`. Neighbours begin alike.
    pub fn queue(&self, index: u64, length: usize) -> Vec<KindId> {
        match &self.queues {
            Queues::Drawn(draws) => drawn(draws, self.total, index).take(length).collect(),
            Queues::Listed { pieces, numbers } => {
                let start = numbers[index as usize] as usize * self.places.len();
                pieces[start..][..length.min(self.places.len())].to_vec()
            }
        }
    }
}
