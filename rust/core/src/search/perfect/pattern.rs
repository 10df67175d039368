//! Sets of queues.

use crate::rules::KindId;

/// The most queues that a pattern may stand for.
pub const MAX_QUEUES: u64 = 10_000_000;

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

/// The queues that some draws make, one after another. There are at most [`MAX_QUEUES`].
#[derive(Clone, Debug)]
pub struct Pattern {
    pub(crate) draws: Vec<Draw>,
    pub(crate) total: u64,
}

impl Pattern {
    /// The number of queues.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// The first `length` pieces of the queue numbered `index`. Neighbours begin alike.
    pub fn queue(&self, mut index: u64, length: usize) -> Vec<KindId> {
        let (mut queue, mut ways) = (Vec::new(), self.total);
        for draw in &self.draws {
            let mut left = (1_u64 << draw.kinds.len()) - 1;
            for drawn in 0..draw.count {
                if queue.len() == length {
                    return queue;
                }
                ways /= (draw.kinds.len() - drawn) as u64;
                let place = crate::geometry::bits(left)
                    .nth((index / ways) as usize)
                    .expect("it is in range");
                queue.push(draw.kinds[place as usize]);
                (left, index) = (left & !(1 << place), index % ways);
            }
        }
        queue
    }
}
