//! The attacks that wait to enter a game's board, and the drawing of their holes.

use std::collections::VecDeque;

use super::random::{Seed, Stream};
use crate::position::IncomingAttack;
use crate::rules::{Randomizer, Rules};
use crate::time::Time;

/// Sets the holes' stream apart from the pieces'.
const SALT: u64 = u64::from_be_bytes(*b"garbage!");

/// The draws follow TETR.IO's order, unused ones included, so that the TETR.IO presets give that
/// game's holes.
#[derive(Debug)]
pub(crate) struct GarbageQueue {
    /// Oldest first, each with the time at which it may enter. An attack has its hole only if the
    /// player knows it: it was given, or part of the attack has entered.
    pub attacks: VecDeque<(IncomingAttack, Time)>,
    /// The hole that has been drawn for the oldest attack, which the player cannot see.
    pub drawn_hole: Option<u8>,
    pub stream: Stream,
}

impl Clone for GarbageQueue {
    /// It is usually empty, which the queue's own `clone` is slow to find.
    #[inline(always)]
    fn clone(&self) -> Self {
        let attacks = if self.attacks.is_empty() { VecDeque::new() } else { self.attacks.clone() };
        Self { attacks, ..*self }
    }
}

impl GarbageQueue {
    #[inline]
    pub fn new(rules: &Rules, seed: Seed) -> Self {
        let stream = match rules.options().randomizer {
            Randomizer::Tetrio => Stream::park_miller(seed),
            _ => Stream::split_mix(seed, SALT),
        };
        Self { attacks: VecDeque::new(), drawn_hole: None, stream }
    }

    /// Forgets the holes that the player does not know, and draws them from `seed` instead.
    pub fn reseed(&mut self, rules: &Rules, seed: Seed) {
        *self = Self { attacks: std::mem::take(&mut self.attacks), ..Self::new(rules, seed) };
    }

    /// Queues `attack`, which must have rows.
    pub fn push(&mut self, attack: IncomingAttack, ready: Time) {
        self.attacks.push_back((attack, ready));
    }

    /// Takes up to `most` rows of the oldest attack, with their hole, if its time `is_ready`.
    pub fn take(
        &mut self,
        rules: &Rules,
        most: u32,
        is_ready: impl FnOnce(Time) -> bool,
    ) -> Option<IncomingAttack> {
        let (oldest, _) = *self.attacks.front().filter(|(_, ready)| is_ready(*ready))?;
        let (rows, draws_made) = (oldest.rows.min(most), u32::from(self.drawn_hole.is_none()));
        self.drawn_hole = self.drawn_hole.or_else(|| Some(self.draw_column(rules)));
        let hole = oldest.hole.or(self.drawn_hole);
        self.attacks[0].0.hole = hole;
        // More rows than the board's height end the game, so the draws for those do not matter.
        for _ in draws_made..rows.min(rules.options().height.get()) {
            self.stream.below(1);
        }
        self.remove(rules, rows.into());
        Some(IncomingAttack { rows, hole })
    }

    /// Removes up to `rows`, oldest first.
    pub fn remove(&mut self, rules: &Rules, mut rows: u64) {
        while let Some((oldest, _)) = self.attacks.front_mut() {
            if rows < oldest.rows.into() {
                oldest.rows -= rows as u32;
                return;
            }
            rows -= u64::from(oldest.rows);
            self.attacks.pop_front();
            self.stream.below(1);
            self.drawn_hole = Some(self.draw_column(rules));
        }
    }

    pub fn draw_column(&mut self, rules: &Rules) -> u8 {
        self.stream.below(rules.width()) as u8
    }
}
