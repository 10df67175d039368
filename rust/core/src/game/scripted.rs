//! The calls by which a game follows the recording of another, which has kept time for it.

use super::Game;
use super::clock::Clock;
use super::play::Listener;
use super::replay::Input;
use crate::board::Action;

impl Game {
    /// Makes a move that no key press asked for, such as a fall by gravity or the repeat of a held
    /// key. It earns no points, and finesse does not count it. Returns whether the piece moved.
    pub fn drift(&mut self, action: Action) -> bool {
        self.drift_for(action, &mut ())
    }

    /// [`Game::drift`], which tells `listener` what happens.
    pub(super) fn drift_for(&mut self, action: Action, listener: &mut impl Listener) -> bool {
        let Some(piece) = self.piece() else { return false };
        let Some(moved) = self.play(listener).step(piece, action) else { return false };
        match action {
            Action::SoftDrop | Action::SonicDrop => self.clock.on_drop(piece, moved.piece),
            _ => self.clock.on_steer(self.state.field(), piece, moved),
        }
        self.record(Input::Drift(action));
        true
    }

    /// Presses `key` under a [scripted](super::ClockMode::Scripted) clock. It acts once, but for a
    /// soft drop, whose falls are recorded one by one.
    #[inline(never)]
    pub(super) fn press_once(&mut self, key: Action, listener: &mut impl Listener) {
        if let Some(piece) = self.piece().filter(|_| key != Action::SoftDrop) {
            self.act(piece, key, listener);
        }
    }
}
