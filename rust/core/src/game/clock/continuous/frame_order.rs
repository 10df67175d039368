//! TGM's order within a frame: the piece turns, then shifts, and then falls.
//!
//! A key still acts as soon as it is pressed. So the fall waits for the end of the frame, and a turn
//! that is pressed after a shift of the same frame is put in front of it.

use serde::{Deserialize, Serialize};

use super::actions::Run;
use crate::board::{Action, Piece};
use crate::game::play::Listener;
use crate::time::Time;

/// A frame in which a shift or a turn has been pressed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct SteeredFrame {
    pub end: Time,
    /// The last move, if it was the press of a shift.
    pub shift: Option<Shift>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Shift {
    is_right: bool,
    has_moved: bool,
    y: i8,
}

impl<L: Listener> Run<'_, L> {
    /// [`Run::steer`] for a key that has just been pressed.
    #[inline(never)]
    pub fn steer_in_order(&mut self, piece: Piece, key: Action) -> bool {
        let (now, frame) = (self.clock.now, self.state.rules.frame());
        let end = frame.times(now.whole(frame).saturating_add(1));
        let earlier = self.clock.steered.filter(|steered| steered.end == end);
        let has_moved = match earlier.and_then(|steered| steered.shift) {
            Some(shift) if key.turn().is_some() && shift.y == piece.y => {
                self.turn_before(shift, piece, key)
            }
            _ => self.steer(piece, key),
        };
        let shift = matches!(key, Action::Left | Action::Right).then(|| {
            // Repeats come as frames end, just before the fall.
            self.clock.keys.align(now, frame);
            Shift { is_right: key == Action::Right, has_moved, y: piece.y }
        });
        self.clock.steered = Some(SteeredFrame { end, shift });
        has_moved
    }

    /// Takes back a `shift` of `piece`, makes a `turn`, and shifts again. Returns whether it turned.
    fn turn_before(&mut self, shift: Shift, piece: Piece, turn: Action) -> bool {
        let (way, back) = if shift.is_right {
            (Action::Right, Action::Left)
        } else {
            (Action::Left, Action::Right)
        };
        let field = self.state.field();
        let before = if shift.has_moved { field.moved(piece, back) } else { Some(piece) };
        let Some(turned) = before.and_then(|before| self.step(before, turn)) else { return false };
        self.step(turned, way);
        true
    }
}
