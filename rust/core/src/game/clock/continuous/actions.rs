//! What keys and timers do to the game under the continuous clock.

use super::Continuous;
use crate::board::{Action, Piece};
use crate::game::clock::{Clock, columns_of, spawn_time};
use crate::game::handling::FullHandling;
use crate::game::play::{Listener, Play};
use crate::game::state::{LockTiming, State};
use crate::rules::{KeyStyle, KindId, LockMode};
use crate::time::Time;

/// A game and its clock, borrowed for one call.
pub(super) struct Run<'a, L> {
    pub clock: &'a mut Continuous,
    pub state: &'a mut State,
    pub listener: &'a mut L,
}

impl<L: Listener> Run<'_, L> {
    /// Notes that a key went down, and acts on it.
    pub fn press(&mut self, action: Action) {
        let (piece, Continuous { keys, handling, .. }) = (self.state.piece(), &mut *self.clock);
        let acts = keys.press(&self.state.rules, handling, action, piece.is_some());
        self.forget_broken_soft_drop();
        let Some(piece) = piece.filter(|_| acts) else { return };
        let style = self.style();
        match action {
            Action::Hold => {
                let (is_swap, fallen) =
                    (self.state.position.held().is_some(), self.clock.falling.fallen);
                if let Some(kind) = self.play().hold(piece) {
                    self.spawn(kind);
                }
                if is_swap && style == KeyStyle::Jstris {
                    self.clock.falling.fallen = fallen;
                }
            }
            Action::SoftDrop if style == KeyStyle::Jstris => self.clock.falling.fallen = Time::ZERO,
            Action::HardDrop if !(self.clock.safe_until - self.clock.now).is_due() => {}
            Action::HardDrop => {
                let landed = self.state.hard_drop(piece);
                self.lock(landed);
            }
            Action::SoftDrop | Action::SonicDrop => {
                // A fall is the last part of a frame.
                self.clock.steered = None;
                let locks_when_blocked =
                    self.state.rules.options().timing.lock == LockMode::Gravity;
                match self.fall(piece, action, true) {
                    Some(lower) => self.clock.on_drop(piece, lower),
                    None if action == Action::SoftDrop && locks_when_blocked => self.lock(piece),
                    None => {}
                }
            }
            _ => {
                let has_moved = match style {
                    KeyStyle::Tgm => self.steer_in_order(piece, action),
                    _ => self.steer(piece, action),
                };
                if !has_moved && matches!(action, Action::Left | Action::Right) {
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
        if action == Action::SoftDrop
            && self.clock.keys.dropping
            && self.style() == KeyStyle::Jstris
        {
            self.clock.falling.fallen = Time::ZERO;
        }
        self.clock.keys.release(&self.clock.handling, action);
        self.forget_broken_soft_drop();
    }

    /// Shifts or turns `piece`, the one in play, and returns whether it could.
    pub fn steer(&mut self, piece: Piece, action: Action) -> bool {
        let stall = self.clock.stall;
        let has_moved = self.shift_or_turn(piece, action);
        // Jstris restarts its lock delay at a turn that fails too, but not at a slide.
        match (&mut self.clock.stall, action) {
            (Some(_), Action::DasLeft | Action::DasRight) => self.clock.stall = stall,
            (Some(stall), _) if action.turn().is_some() => stall.restart(self.clock.now, true),
            _ => {}
        }
        has_moved
    }

    fn shift_or_turn(&mut self, mut piece: Piece, action: Action) -> bool {
        let drops_first = || self.clock.handling.drop_first && self.clock.falls_at_once(self.state);
        let Some((way, most)) = columns_of(action).filter(|_| drops_first()) else {
            return self.step(piece, action).is_some();
        };
        let (is_soft_drop, mut columns) = (self.clock.keys.dropping, 0);
        loop {
            piece = self.fall(piece, Action::SonicDrop, is_soft_drop).unwrap_or(piece);
            match (columns < most).then(|| self.step(piece, way)).flatten() {
                Some(shifted) => (piece, columns) = (shifted, columns + 1),
                None => return columns > 0,
            }
        }
    }

    /// Lowers `piece`, the one in play, as `action` would if it can. A soft drop scores.
    #[inline(always)]
    pub fn fall(&mut self, piece: Piece, action: Action, is_soft_drop: bool) -> Option<Piece> {
        let lower = self.play().step(piece, action)?.piece;
        self.clock.falling.reach(lower);
        if is_soft_drop {
            self.state.score_soft_drop((piece.y - lower.y) as u32);
        }
        Some(lower)
    }

    /// Locks `piece`, whose time has run out.
    pub fn lock_by_itself(&mut self, piece: Piece) {
        if self.clock.handling.safe_lock {
            let safe = self.state.rules.frame().times(FullHandling::SAFE_FRAMES.into());
            self.clock.safe_until = self.clock.now + safe;
        }
        self.lock(piece);
    }

    /// Brings in the next piece of the queue, or holds it at once if the rules and the keys say so.
    pub fn next_piece(&mut self) {
        let down = self.clock.keys.down;
        let kind = self.play().next_kind(down);
        self.spawn(kind);
    }

    /// Makes one move of `piece`, which then is the one in play, if it can.
    pub fn step(&mut self, piece: Piece, action: Action) -> Option<Piece> {
        let moved = self.play().step(piece, action)?;
        self.clock.on_steer(self.state.field(), piece, moved);
        Some(moved.piece)
    }

    /// Locks `piece`, and starts the delay before the next one.
    fn lock(&mut self, piece: Piece) {
        let now = self.clock.now;
        let lock = self.play().lock(piece, LockTiming { now, is_real_time: true });
        self.clock.on_lock();
        if self.state.position.is_over() {
            return;
        }
        self.clock.until_spawn = spawn_time(&self.state.rules, now, piece, lock.lines) - now;
        if self.clock.until_spawn.is_due() {
            self.next_piece();
        }
    }

    fn spawn(&mut self, kind: KindId) {
        let initial_turn = self.clock.keys.down.initial_turns(&self.state.rules, kind).next();
        if let Some(piece) = self.play().spawn(kind, initial_turn) {
            self.clock.on_spawn(&self.state.rules, piece);
        }
    }

    fn style(&self) -> KeyStyle {
        self.state.rules.options().controls.style
    }

    fn forget_broken_soft_drop(&mut self) {
        if !self.clock.keys.dropping {
            self.state.break_soft_drop();
        }
    }

    fn play(&mut self) -> Play<'_, L> {
        Play { state: self.state, listener: self.listener, time: self.clock.now }
    }
}
