//! The calls by which garbage comes to a game.

use super::Game;
use super::clock::Clock;
use super::event::Change;
use super::garbage::Stage;
use super::play::Listener;
use super::replay::Input;
use crate::board::Gap;
use crate::error::{ErrorKind, Result};
use crate::position::{IncomingAttack, WaitingAttack};

/// The calls that bring garbage. Each refuses a hole off the board and more than
/// [`IncomingAttack::MAX_ROWS`], and does nothing once the game is over.
impl Game {
    /// The attacks that wait, oldest first.
    pub fn attacks(&self) -> impl ExactSizeIterator<Item = WaitingAttack> {
        self.state.waiting(self.clock.now())
    }

    /// Pushes `rows` of garbage in at once, with a gap in column `hole`, and lifts the piece if it
    /// must.
    pub fn add_garbage(&mut self, rows: u32, hole: u8) -> Result<()> {
        self.add_garbage_for(rows, Some(hole), &mut ())
    }

    /// [`Game::add_garbage`] for [solid rows](crate::Grid::solid_rows), which never clear.
    pub fn add_solid_rows(&mut self, rows: u32) -> Result<()> {
        self.add_garbage_for(rows, None, &mut ())
    }

    /// Queues an attack of `rows`, which clears can cancel. With no `hole`, one is drawn.
    pub fn receive(&mut self, rows: u32, hole: Option<u8>) -> Result<()> {
        let attack = IncomingAttack { rows, hole };
        attack.check(self.rules())?;
        if rows > 0 && !self.is_over() {
            self.record(Input::Receive(attack));
            self.state.receive(attack, Stage::Ready(self.clock.garbage_ready(self.rules())));
        }
        Ok(())
    }

    /// [`Game::receive`] for an attack whose delay starts only when it is [confirmed](Game::confirm).
    /// Returns its ticket. `seen` is how many of the rows that this game has sent had reached the
    /// opponent when it attacked. Under `cancels_in_flight`, the others cancel this attack.
    pub fn announce(&mut self, rows: u32, hole: Option<u8>, seen: Option<u64>) -> Result<u64> {
        let mut attack = IncomingAttack { rows, hole };
        attack.check(self.rules())?;
        let ticket = self.state.garbage.tickets.saturating_add(1);
        if !self.is_over() {
            self.record(Input::Announce(attack, seen));
            let state = &mut self.state;
            if let Some(seen) = seen.filter(|_| state.rules.options().garbage.cancels_in_flight) {
                attack.rows = state.garbage.cancel_in_flight(rows, state.position.sent(), seen);
            }
            state.garbage.tickets = ticket;
            state.receive(attack, Stage::Announced);
        }
        Ok(ticket)
    }

    /// Starts the delay of the attack that was announced under `ticket`, if it has not been
    /// cancelled or confirmed. Refuses a ticket that was never given.
    pub fn confirm(&mut self, ticket: u64) -> Result<()> {
        if self.is_over() {
            return Ok(());
        }
        if !(1..=self.state.garbage.tickets).contains(&ticket) {
            let message = format!("no attack has been announced with the ticket {ticket}");
            return Err(ErrorKind::Invalid.because(message));
        }
        self.record(Input::Confirm(ticket));
        let ready = self.clock.garbage_ready(self.rules());
        self.state.garbage.confirm(ticket, ready);
        Ok(())
    }

    /// [`Game::add_garbage`], or with no `hole` [`Game::add_solid_rows`], which tells `listener` what
    /// happens.
    pub(super) fn add_garbage_for(
        &mut self,
        rows: u32,
        hole: Option<u8>,
        listener: &mut impl Listener,
    ) -> Result<()> {
        IncomingAttack { rows, hole }.check(self.rules())?;
        if rows > 0 && !self.is_over() {
            self.record(
                hole.map_or(Input::AddSolidRows(rows), |hole| Input::AddGarbage(rows, hole)),
            );
            let before = self.piece();
            self.state.raise(rows, hole.map_or(Gap::None, Gap::At));
            if let (Some(before), Some(after)) = (before, self.piece()) {
                self.clock.on_lift(after.y - before.y);
            }
            let mut play = self.play(listener);
            play.report(Change::Garbage(rows));
            play.report_if_over();
        }
        Ok(())
    }
}
