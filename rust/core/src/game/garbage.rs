//! The attacks that wait to enter a game's board, and the drawing of their holes.

use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::random::{Seed, Stream};
use crate::board::{Board, Cell};
use crate::geometry::{bits, low_bits};
use crate::position::{IncomingAttack, WaitingAttack};
use crate::rules::Rules;
use crate::time::Time;

/// Sets the holes' stream apart from the pieces'.
const SALT: u64 = u64::from_be_bytes(*b"garbage!");

/// How far an attack has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// It was announced, and has not been confirmed.
    Announced,
    /// It may enter at a lock from this time on.
    Ready(Time),
    /// A lock has let the attack in, and it rises row by row with this hole. Such attacks come
    /// first.
    Rising(u8),
}

/// An attack in a game's queue.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Queued {
    /// The attack, with its hole only if the player knows it: it was given, or part of it has entered.
    pub attack: IncomingAttack,
    pub stage: Stage,
    /// The last ticket that had been given when it was queued, which is its own if it was announced.
    /// Tickets never fall along the queue.
    pub ticket: u64,
}

impl Queued {
    /// The attack as it stands at the time `now`. With no time, a confirmed attack is ready.
    pub fn waiting(&self, now: Option<Time>) -> WaitingAttack {
        WaitingAttack::new(self.attack, self.left(now))
    }

    /// Whether it may enter at the time `now`, as in [`Queued::waiting`].
    pub fn is_ready(&self, now: Option<Time>) -> bool {
        self.left(now).is_some_and(Time::is_due)
    }

    fn left(&self, now: Option<Time>) -> Option<Time> {
        match (self.stage, now) {
            (Stage::Announced, _) => None,
            (Stage::Ready(time), Some(now)) => Some(time - now),
            _ => Some(Time::ZERO),
        }
    }

    fn is_rising(&self) -> bool {
        matches!(self.stage, Stage::Rising(_))
    }
}

/// A list of attacks that its copies share until one changes. Every call in real time copies its game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Attacks(Option<Arc<VecDeque<Queued>>>);

impl Deref for Attacks {
    type Target = VecDeque<Queued>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        self.0.as_deref().unwrap_or(const { &VecDeque::new() })
    }
}

impl DerefMut for Attacks {
    fn deref_mut(&mut self) -> &mut Self::Target {
        Arc::make_mut(self.0.get_or_insert_default())
    }
}

/// The attacks that wait for a game. Holes are drawn in TETR.IO's order, unused draws included, so
/// that the TETR.IO presets give that game's holes.
#[derive(Debug)]
pub(crate) struct GarbageQueue {
    /// The attacks, oldest first.
    pub attacks: Attacks,
    /// The hole that has been drawn for the next row, which the player cannot see. With cheese, it is
    /// the hole of the last row.
    pub drawn_hole: Option<u8>,
    /// Whether no row has had `drawn_hole` yet.
    pub is_hole_new: bool,
    pub stream: Stream,
    /// The number of attacks that have been announced.
    pub tickets: u64,
    /// How many of the rows sent are no longer in flight: the opponent has seen them, or they met
    /// an attack on the way.
    pub landed: u64,
}

impl Clone for GarbageQueue {
    #[inline]
    fn clone(&self) -> Self {
        Self { attacks: self.attacks.clone(), ..*self }
    }

    /// It writes each field in place, since a move of what has just been written stalls the CPU.
    #[inline(always)]
    fn clone_from(&mut self, source: &Self) {
        let Self { ref attacks, drawn_hole, is_hole_new, stream, tickets, landed } = *source;
        self.attacks.0.clone_from(&attacks.0);
        (self.drawn_hole, self.is_hole_new, self.stream) = (drawn_hole, is_hole_new, stream);
        (self.tickets, self.landed) = (tickets, landed);
    }
}

impl GarbageQueue {
    #[inline]
    pub fn new(rules: &Rules, seed: Seed) -> Self {
        Self {
            attacks: Attacks::default(),
            drawn_hole: None,
            is_hole_new: false,
            stream: Stream::of(rules.options().garbage.generator, seed, SALT),
            tickets: 0,
            landed: 0,
        }
    }

    /// Forgets the holes that the player does not know, and draws them from `seed` instead.
    pub fn reseed(&mut self, rules: &Rules, seed: Seed) {
        (self.stream, self.drawn_hole, self.is_hole_new) =
            (Self::new(rules, seed).stream, self.drawn_hole.filter(|_| rules.has_cheese()), false);
        for index in 0..self.rising().count() {
            let hole = self.attacks[index].attack.hole.unwrap_or_else(|| self.draw_column(rules));
            self.attacks[index].stage = Stage::Rising(hole);
        }
    }

    /// Queues `attack`, which must have rows.
    pub fn push(&mut self, attack: IncomingAttack, stage: Stage) {
        self.attacks.push_back(Queued { attack, stage, ticket: self.tickets });
    }

    /// Lets an attack of `rows` meet those of the `sent` rows that the opponent has not `seen`, and
    /// returns what is left of it.
    pub fn cancel_in_flight(&mut self, rows: u32, sent: u64, seen: u64) -> u32 {
        self.landed = self.landed.max(seen).min(sent);
        let cancelled = (sent - self.landed).min(rows.into());
        self.landed += cancelled;
        rows - cancelled as u32
    }

    /// Makes the attack that has `ticket`, if it still waits for that, `ready` at that time.
    pub fn confirm(&mut self, ticket: u64, ready: Time) {
        let index = self.attacks.partition_point(|queued| queued.ticket < ticket);
        if let Some(queued) = self.attacks.get_mut(index)
            && (queued.stage, queued.ticket) == (Stage::Announced, ticket)
        {
            queued.stage = Stage::Ready(ready);
        }
    }

    /// Takes up to `most` rows with one hole, from the oldest attack that `is_ready`.
    pub fn take(
        &mut self,
        rules: &Rules,
        most: u32,
        is_ready: impl Fn(&Queued) -> bool,
    ) -> Option<IncomingAttack> {
        let index = self.attacks.iter().position(is_ready)?;
        let Queued { attack, stage, .. } = self.attacks[index];
        let (rows, hole) = match stage {
            Stage::Rising(hole) => (attack.rows.min(most), hole),
            _ => self.draw_rows(rules, attack, most),
        };
        // The rest of the attack has the same hole, unless a draw may still come in between.
        if index == 0 && (rules.options().garbage.is_tidy() || stage == Stage::Rising(hole)) {
            self.attacks[0].attack.hole = Some(hole);
        }
        self.shorten(rules, index, rows, true);
        Some(IncomingAttack { rows, hole: Some(hole) })
    }

    /// Lets up to `most` rows of the attacks that are ready `now` begin to rise.
    pub fn start_rising(&mut self, rules: &Rules, most: u32, now: Time) {
        // More rows than that would end the game anyway.
        let mut room = most.min(rules.options().height.get() + 1);
        let can_rise = |queued: &Queued| !queued.is_rising() && queued.is_ready(Some(now));
        while room > 0
            && let Some(index) = self.attacks.iter().position(can_rise)
        {
            let attack = self.attacks[index].attack;
            let (rows, hole) = self.draw_rows(rules, attack, room);
            self.shorten(rules, index, rows, true);
            let (attack, stage) = (IncomingAttack { rows, ..attack }, Stage::Rising(hole));
            let place = self.rising().count();
            self.attacks.insert(place, Queued { attack, stage, ticket: 0 });
            room -= rows;
        }
    }

    /// The rows that have begun to rise and are not yet on the board.
    pub fn rising_rows(&self) -> u64 {
        self.rising().map(|attack| u64::from(attack.rows)).sum()
    }

    /// Removes up to `rows`, oldest first.
    pub fn cancel(&mut self, rules: &Rules, mut rows: u64) {
        while rows > 0
            && let Some(oldest) = self.attacks.front()
        {
            let cancelled = rows.min(oldest.attack.rows.into());
            self.shorten(rules, 0, cancelled as u32, rules.options().garbage.redraw_on_cancel);
            rows -= cancelled;
        }
    }

    /// Gives a hole to each unknown row of `board` that has none. Rows that touch may have come from
    /// one attack, so they get the same.
    pub fn draw_unknown_holes(&mut self, board: &mut Board) {
        let (rows, mut hole) = (board.holeless_rows() & !low_bits(board.grid().solid_rows()), 0);
        if board.rules().has_cheese() {
            for y in (board.grid().solid_rows() as i32..board.grid().stack_height() as i32).rev() {
                if rows >> y & 1 == 1 {
                    let hole = self.draw_cheese(board.rules());
                    board.set(hole.into(), y, Cell::EMPTY).expect("it is on the board");
                }
                let is_empty = |&x: &u8| board.grid().get(x.into(), y) == Some(false);
                self.drawn_hole = (0..board.rules().width() as u8).find(is_empty);
            }
            return;
        }
        for y in bits(rows) {
            if rows << 1 >> y & 1 == 0 {
                hole = self.draw_column(board.rules());
            }
            board.set(hole.into(), y as i32, Cell::EMPTY).expect("it is on the board");
        }
    }

    /// The hole of the next row of cheese, which is never that of the last.
    fn draw_cheese(&mut self, rules: &Rules) -> u8 {
        let width = rules.width();
        match self.drawn_hole {
            Some(last) => ((usize::from(last) + 1 + self.stream.below(width - 1)) % width) as u8,
            None => self.draw_column(rules),
        }
    }

    fn draw_column(&mut self, rules: &Rules) -> u8 {
        self.stream.below(rules.width()) as u8
    }

    fn rising(&self) -> impl Iterator<Item = IncomingAttack> {
        self.attacks.iter().take_while(|queued| queued.is_rising()).map(|queued| queued.attack)
    }

    /// Makes the draws for up to `most` rows of `attack` that share a hole. Returns how many that
    /// is, and the hole.
    fn draw_rows(&mut self, rules: &Rules, attack: IncomingAttack, most: u32) -> (u32, u8) {
        let messiness = rules.options().garbage.messiness_within.get();
        let rows = rules.options().garbage.rows_at_once(attack.rows.min(most));
        let hole = match self.drawn_hole {
            _ if rules.has_cheese() => attack.hole.unwrap_or_else(|| self.draw_cheese(rules)),
            Some(hole) if self.stream.fraction() >= messiness || self.is_hole_new => hole,
            _ => self.draw_column(rules),
        };
        (self.drawn_hole, self.is_hole_new) = (Some(hole), false);
        // More rows than the board's height end the game, so the draws for those do not matter.
        for _ in 1..rows.min(rules.options().height.get()) {
            self.stream.fraction();
        }
        (rows, attack.hole.unwrap_or(hole))
    }

    /// Removes `rows` of the attack at `index`. If that uses it up, the hole may be drawn anew.
    fn shorten(&mut self, rules: &Rules, index: usize, rows: u32, may_redraw: bool) {
        let Queued { attack, stage, .. } = &mut self.attacks[index];
        attack.rows -= rows;
        if attack.rows > 0 {
            return;
        }
        let has_drawn = matches!(stage, Stage::Rising(_));
        self.attacks.remove(index);
        let messiness = rules.options().garbage.messiness.get();
        if may_redraw && !has_drawn && !rules.has_cheese() && self.stream.fraction() < messiness {
            (self.drawn_hole, self.is_hole_new) = (Some(self.draw_column(rules)), true);
        }
    }
}
