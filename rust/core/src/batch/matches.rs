//! Two batches that play each other, game by game.

use super::games::{Games, Moves, PASS};
use super::layout::Views;
use crate::error::{ErrorKind, Result};
use crate::game::{Game, versus};

/// The games of the two `players` in each match. Refused unless they have as many.
fn pairs(players: [&Games; 2]) -> Result<impl Iterator<Item = [&Game; 2]>> {
    let [first, second] = players.map(|games| &games.slots);
    if first.len() != second.len() {
        return Err(ErrorKind::Invalid.because("both players must have as many games"));
    }
    Ok(first.iter().zip(second).map(|(first, second)| [&first.game, &second.game]))
}

/// Whether each match between `players` is over, and its winner if it has one.
pub fn results(players: [&Games; 2]) -> Result<Vec<(bool, Option<usize>)>> {
    Ok(pairs(players)?.map(|games| (versus::is_over(games), versus::winner(games))).collect())
}

/// Plays one turn of each match that is not over, as a [`Match`](crate::Match) with no clock does. A
/// player whose action is no placement forfeits. If an action is out of range, nothing moves.
pub fn play_matches(mut players: [&mut Games; 2], actions: [&[u32]; 2]) -> Result<()> {
    let ended: Vec<_> = pairs([players[0], players[1]])?.map(versus::is_over).collect();
    for (games, own) in players.iter().zip(actions) {
        games.check("actions", own, games.last_action(Moves::Placements), false)?;
    }
    for (games, own) in players.iter_mut().zip(actions) {
        let pass = |(&action, &has_ended)| if has_ended { PASS } else { action };
        let own: Vec<_> = own.iter().zip(&ended).map(pass).collect();
        games.step(Moves::Placements, &own, Views::default())?;
    }
    for index in (0..ended.len()).filter(|&index| !ended[index]) {
        let locks = players.each_mut().map(|games| match games.outcomes()[index].moved {
            true => games.slots[index].game.last_lock(),
            false => {
                games.forfeit(index);
                None
            }
        });
        let games = players.each_mut().map(|games| &mut games.slots[index].game);
        versus::exchange(games, locks.each_ref().map(Option::as_slice));
    }
    Ok(())
}
