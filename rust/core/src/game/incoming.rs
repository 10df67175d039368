//! Attacks that wait to enter the board.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::random::{Seed, Stream};
use crate::rules::{Randomizer, Rules};
use crate::time::Time;

/// Sets the holes' stream apart from the pieces'.
const SALT: u64 = u64::from_be_bytes(*b"garbage!");

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Waiting {
    rows: u32,
    /// When it may enter.
    ready: Time,
}

/// The queue of garbage. Its draws follow TETR.IO's order, unused ones included, so that the
/// TETR.IO presets give that game's holes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Incoming {
    queue: VecDeque<Waiting>,
    /// The column of the oldest attack's hole, once it has been drawn.
    hole: Option<u8>,
    stream: Stream,
    /// The rows sent so far, after cancelling.
    sent: u64,
}

impl Incoming {
    pub fn new(rules: &Rules, seed: Seed) -> Self {
        let stream = match rules.options().randomizer {
            Randomizer::Tetrio => Stream::park_miller(seed),
            _ => Stream::split_mix(seed, SALT),
        };
        Self { queue: VecDeque::new(), hole: None, stream, sent: 0 }
    }

    pub fn rows(&self) -> u64 {
        self.queue.iter().map(|attack| u64::from(attack.rows)).sum()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn push(&mut self, rows: u32, ready: Time) {
        if rows > 0 {
            self.queue.push_back(Waiting { rows, ready });
        }
    }

    /// Cancels queued rows with `attack`, oldest first, and returns what is left to send. In the
    /// `opener`, a player who has sent no more than is queued cancels twice as much.
    pub fn cancel(&mut self, rules: &Rules, attack: u64, opener: bool) -> u64 {
        if attack == 0 {
            return 0;
        }
        let extra = if opener && self.rows() >= self.sent { attack } else { 0 };
        let sent = self.spend(rules, attack);
        self.spend(rules, extra);
        self.sent = self.sent.saturating_add(sent);
        sent
    }

    /// Takes up to `limit` rows of the oldest attack, if it is ready by `now`; with no `now`, it is.
    /// Returns how many, and the column of their hole.
    pub fn take(&mut self, rules: &Rules, now: Option<Time>, limit: u32) -> Option<(u32, usize)> {
        let oldest = self.queue.front()?;
        if limit == 0 || now.is_some_and(|now| !(oldest.ready - now).is_due()) {
            return None;
        }
        let rows = oldest.rows.min(limit);
        let (hole, drawn) = self.hole.map_or_else(|| (self.draw_hole(rules), 1), |hole| (hole, 0));
        // More rows than the board's height end the game, so the draws for those do not matter.
        for _ in drawn..rows.min(rules.options().height.get()) {
            self.stream.below(1);
        }
        self.spend(rules, rows.into());
        Some((rows, hole.into()))
    }

    pub fn is_valid(&self, rules: &Rules) -> bool {
        self.hole.is_none_or(|hole| u32::from(hole) < rules.options().width.get())
            && self.queue.iter().all(|attack| attack.rows > 0)
    }

    /// Removes up to `rows` from the queue, and returns how many of them it lacked.
    fn spend(&mut self, rules: &Rules, mut rows: u64) -> u64 {
        while let Some(oldest) = self.queue.front_mut() {
            if rows < oldest.rows.into() {
                oldest.rows -= rows as u32;
                return 0;
            }
            rows -= u64::from(oldest.rows);
            self.queue.pop_front();
            self.stream.below(1);
            self.draw_hole(rules);
        }
        rows
    }

    fn draw_hole(&mut self, rules: &Rules) -> u8 {
        *self.hole.insert(self.stream.below(rules.options().width.get() as usize) as u8)
    }
}
