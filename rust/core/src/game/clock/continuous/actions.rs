//! What keys and timers do to the game under the continuous clock, and the events that report it.

use super::Continuous;
use crate::board::{Action, Piece};
use crate::game::clock::{Clock, Listener};
use crate::game::event::{Change, Event};
use crate::game::state::{LockTiming, State};
use crate::geometry::Rotation;
use crate::rules::{KindId, LockMode, Rules, ScoreSystem, Spin};
use crate::time::Time;

/// A game and its clock, borrowed for one call.
pub(super) struct Run<'a, L> {
    pub clock: &'a mut Continuous,
    pub state: &'a mut State,
    pub listener: &'a mut L,
}

/// A lock in real time, for which garbage must have waited out its delay.
struct TimedLock<'a> {
    clock: &'a Continuous,
    /// The rows of each attack that enters.
    entered: &'a mut Vec<u32>,
}

impl LockTiming for TimedLock<'_> {
    fn attack_multiplier(&self, rules: &Rules) -> f64 {
        self.clock.attack_multiplier(rules)
    }

    fn admits(&self, ready: Time) -> bool {
        (ready - self.clock.now).is_due()
    }

    fn on_garbage(&mut self, rows: u32) {
        self.entered.push(rows);
    }
}

impl<L: Listener> Run<'_, L> {
    /// Notes that a key went down, and acts on it.
    pub fn press(&mut self, action: Action) {
        let (piece, Continuous { keys, handling, .. }) = (self.state.piece(), &mut *self.clock);
        let acts = keys.press(&self.state.rules, handling, action, piece.is_some());
        self.forget_broken_soft_drop();
        let Some(piece) = piece.filter(|_| acts) else { return };
        match action {
            Action::Hold => _ = self.hold(piece),
            Action::HardDrop => {
                let landed = self.state.hard_drop(piece);
                self.lock(landed);
            }
            Action::SoftDrop | Action::SonicDrop => {
                let locks_when_blocked =
                    self.state.rules.options().timing.lock == LockMode::Gravity;
                match self.fall(piece, action, true) {
                    Some(lower) => self.clock.on_drop(lower),
                    None if action == Action::SoftDrop && locks_when_blocked => self.lock(piece),
                    None => {}
                }
            }
            _ => {
                if !self.steer(piece, action) && matches!(action, Action::Left | Action::Right) {
                    self.clock.keys.block(&self.state.rules);
                }
            }
        }
    }

    /// Notes that a key has long been down.
    pub fn charge(&mut self, action: Action) {
        let Continuous { keys, handling, .. } = &mut *self.clock;
        keys.press_charged(&self.state.rules, handling, action, self.state.piece().is_some());
        self.forget_broken_soft_drop();
    }

    /// Notes that a key came up.
    pub fn release(&mut self, action: Action) {
        self.clock.keys.release(action);
        self.forget_broken_soft_drop();
    }

    /// Shifts or turns `piece`, the one in play, and returns whether it could.
    pub fn steer(&mut self, piece: Piece, action: Action) -> bool {
        let Some(moved) = self.state.step(piece, action) else { return false };
        self.clock.on_steer(self.state.field(), piece, moved);
        self.report(match moved.turned {
            Some(_) => Change::Rotate(moved.piece),
            None => Change::Move(moved.piece),
        });
        true
    }

    /// Lowers `piece`, the one in play, as `action` would if it can. A soft drop scores.
    pub fn fall(&mut self, piece: Piece, action: Action, is_soft_drop: bool) -> Option<Piece> {
        let lower = self.state.step(piece, action)?.piece;
        self.clock.falling.reach(lower);
        if is_soft_drop {
            self.state.score_soft_drop((piece.y - lower.y) as u32);
        }
        self.report(Change::Move(lower));
        Some(lower)
    }

    /// Locks `piece`, and starts the delay before the next one.
    pub fn lock(&mut self, piece: Piece) {
        let mut entered = Vec::new();
        let lock = self.state.lock(piece, TimedLock { clock: self.clock, entered: &mut entered });
        self.clock.on_lock(&self.state.rules);
        self.report(Change::Lock(lock));
        entered.into_iter().for_each(|rows| self.report(Change::Garbage(rows)));
        if self.state.position.is_over() {
            return self.report(Change::Over);
        }
        self.clock.until_spawn = self.delay_after(piece, lock.lines);
        if self.clock.until_spawn.is_due() {
            self.next_piece();
        }
    }

    /// Brings in the next piece of the queue, or holds it at once if the rules and the keys say so.
    pub fn next_piece(&mut self) {
        let (kind, rules) = (self.state.next_kind(), &self.state.rules);
        let wants_hold =
            rules.options().controls.initial_hold && self.clock.keys.is_down(Action::Hold);
        // That piece never enters the board, so it is reported where an empty board would have it.
        let (x, y) = rules.definition(kind).spawn;
        let unseen = Piece { kind, spin: Spin::None, rotation: Rotation::Spawn, x, y };
        if !(wants_hold && self.hold(unseen)) {
            self.spawn(kind);
        }
    }

    /// Puts `piece` into hold, and returns whether it could.
    fn hold(&mut self, piece: Piece) -> bool {
        let Some(kind) = self.state.hold(piece.kind) else { return false };
        self.report(Change::Hold(piece));
        self.spawn(kind);
        true
    }

    fn spawn(&mut self, kind: KindId) {
        let (rules, keys) = (&self.state.rules, &self.clock.keys);
        let initial_turn = [Action::RotateCw, Action::RotateCcw, Action::Rotate180]
            .into_iter()
            .filter(|&action| rules.options().controls.initial_turn && keys.is_down(action))
            .filter_map(Action::turn)
            .find(|&turn| !rules.definition(kind).tests(Rotation::Spawn, turn).is_empty());
        let Some(piece) = self.state.spawn(kind, initial_turn) else {
            return self.report(Change::Over);
        };
        self.clock.on_spawn(&self.state.rules, piece);
        self.report(Change::Spawn(piece));
    }

    /// The time from the lock of `piece`, which cleared `lines`, to the next piece.
    fn delay_after(&self, piece: Piece, lines: u32) -> Time {
        let (rules, now) = (&self.state.rules, self.clock.now);
        let timing = &rules.options().timing;
        // A box of side 2 has no centre cell, and the NES counts its upper row.
        let row = piece.y + i8::from(rules.definition(piece.kind).size == 2);
        let entry = rules.time(timing.entry_delay.at(row.max(0) as u32));
        if lines == 0 {
            return entry;
        }
        let (end, period) = (now + rules.time(timing.clear_delay), rules.time(timing.clear_align));
        entry + if period.is_due() { end } else { end.aligned(period) } - now
    }

    /// The NES scores only a soft drop that is held until the lock.
    fn forget_broken_soft_drop(&mut self) {
        if self.state.rules.options().score.system == ScoreSystem::Nes && !self.clock.keys.dropping
        {
            self.state.soft_rows = 0;
        }
    }

    fn report(&mut self, change: Change) {
        self.listener.on_event(Event { time: self.clock.now, change });
    }
}
