//! Jstris's way of locking. The lock delay starts when a fall is blocked, and not when the piece
//! lands. Moves may restart it any number of times, so two limits of time put an end to stalling.

use serde::{Deserialize, Serialize};

use super::timers::Timer;
use crate::rules::Rules;
use crate::time::Time;

/// The moments that the piece in play is timed from.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Stall {
    spawned: Time,
    /// Whether the lock delay is under way. The next two mean nothing otherwise.
    is_delaying: bool,
    /// When the lock delay began, or the piece was last turned.
    began: Time,
    /// When the lock delay last restarted.
    restarted: Time,
}

impl Stall {
    pub fn new(now: Time) -> Self {
        Self { spawned: now, is_delaying: false, began: now, restarted: now }
    }

    /// Notes that a fall was blocked.
    pub fn block(&mut self, now: Time) {
        if !self.is_delaying {
            (self.is_delaying, self.began, self.restarted) = (true, now, now);
        }
    }

    /// Notes a shift or a turn.
    #[inline]
    pub fn restart(&mut self, now: Time, is_turn: bool) {
        self.restarted = now;
        if is_turn {
            self.began = now;
        }
    }

    /// Notes that the lock delay has run out with the piece in the air.
    pub fn lapse(&mut self) {
        self.is_delaying = false;
    }

    /// How much of the lock delay has passed, if it is under way.
    pub fn rested(&self, now: Time) -> Option<Time> {
        self.is_delaying.then(|| now - self.restarted)
    }

    /// The next of the piece's timers, and the time until it fires. `fall` is that of its next fall.
    #[inline(never)]
    pub fn next_timer(
        &self,
        rules: &Rules,
        now: Time,
        is_grounded: bool,
        fall: Option<(Timer, Time)>,
    ) -> Option<(Timer, Time)> {
        let timing = &rules.options().timing;
        let fall = fall.map(|(timer, wait)| match timer {
            // The game tries one fall a frame at most, so an instant one is not tried without end.
            Timer::Fall(interval) if is_grounded && self.is_delaying => {
                (Timer::BlockedFall, wait + (rules.frame() - interval).max(Time::ZERO))
            }
            _ if is_grounded => (Timer::BlockedFall, wait),
            _ => (timer, wait),
        });
        let end = if is_grounded { Timer::Lock } else { Timer::Lapse };
        let limits = [
            (end, self.restarted, timing.lock_delay.filter(|_| self.is_delaying)),
            (Timer::Drop, self.began, timing.stall_limit.filter(|_| self.is_delaying)),
            (Timer::Drop, self.spawned, timing.piece_limit),
        ];
        let limits = limits
            .into_iter()
            .filter_map(|(timer, from, span)| Some((timer, from + rules.time(span?) - now)));
        fall.into_iter().chain(limits).reduce(|first, other| {
            if (first.1 - other.1.max(Time::ZERO)).is_due() { first } else { other }
        })
    }
}
