//! The rules between two players: the exchange of attacks, the forfeit and the winner. A
//! [`Match`](super::Match), a batch of matches and an environment's opponent all call these.

use std::cmp::Ordering;

use super::Game;
use super::play::Listener;
use super::random::Seed;
use super::replay::Input;
use super::state::ClockMode;
use crate::position::{IncomingAttack, Lock, Reason};

/// The seed of each player's game in the match that has this `seed`.
/// They differ, or a player who was behind could read its coming pieces from the other's board.
pub(crate) fn seeds(seed: Seed) -> [Seed; 2] {
    [0, 1].map(|player| seed.of_game(player))
}

/// Gives each of `games` the attacks of the other's `locks`, which all happened at the same moment.
/// Between games that both keep time, attacks that cross cancel each other if the rules say so.
pub(crate) fn exchange(games: [&mut Game; 2], locks: [&[Lock]; 2]) {
    let keep_time = games.iter().all(|game| game.state.clock_mode != ClockMode::Stopped);
    for (player, game) in games.into_iter().enumerate() {
        let in_flight = locks[player].iter().fold(0_u64, |sum, lock| sum.saturating_add(lock.sent));
        let seen = game.bare_position().sent().saturating_sub(in_flight);
        for rows in locks[1 - player].iter().flat_map(Lock::attacks) {
            let rows = rows.min(IncomingAttack::MAX_ROWS.into()) as u32;
            match keep_time && in_flight > 0 {
                true => game.announce(rows, None, Some(seen)).and_then(|id| game.confirm(id)),
                false => game.receive(rows, None),
            }
            .expect("the rows are in range");
        }
    }
}

/// Whether the match between `games` has ended, which it does with either of them.
#[inline(always)]
pub(crate) fn is_over([first, second]: [&Game; 2]) -> bool {
    first.is_over() || second.is_over()
}

/// The player who has reached the goal, or whose opponent is out; `None` in a draw and until the end.
pub(crate) fn winner(games: [&Game; 2]) -> Option<usize> {
    let [first, second] = games.map(|game| match game.bare_position().reason() {
        Some(Reason::Goal) => 1,
        _ => -i8::from(game.is_over()),
    });
    match first.cmp(&second) {
        Ordering::Greater => Some(0),
        Ordering::Less => Some(1),
        Ordering::Equal => None,
    }
}

impl Game {
    /// Gives the game up, unless it is over.
    pub fn forfeit(&mut self) {
        self.forfeit_for(&mut ());
    }

    /// [`Game::forfeit`], which tells `listener` what happens.
    pub(super) fn forfeit_for(&mut self, listener: &mut impl Listener) {
        if !self.is_over() {
            self.record(Input::Forfeit);
            self.state.position.end(Some(Reason::Forfeit));
            self.play(listener).report_if_over();
        }
    }
}
