//! The bot's opinion of every game of a batch.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::games::Games;
use super::layout::Layout;
use crate::board::Piece;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::game::Game;
use crate::pool::on_threads;
use crate::search::Bot;

/// The bot's move among the [`Layout::placements`] of `game`, and the value of each of those.
pub(super) fn opinion(
    bot: &Bot,
    layout: &Layout,
    game: &Game,
    cancel: &mut Cancel<'_>,
) -> Result<(Option<Piece>, Vec<f32>)> {
    let (Some(position), placements) = (game.position(), layout.placements(game)) else {
        return Ok((None, Vec::new()));
    };
    let plans = bot.rank(&position, &placements, None, cancel)?.plans;
    let value = |piece: &Piece| {
        plans.iter().find(|plan| plan.moves[0] == *piece).map_or(f32::MIN, |plan| plan.value)
    };
    Ok((plans.first().map(|plan| plan.moves[0]), placements.iter().map(value).collect()))
}

impl Games {
    /// For each game the action that `bot` chooses, or 0 if there is none, and the value that it
    /// gives each placement.
    pub fn opinions(&self, bot: &Bot, cancel: &mut Cancel<'_>) -> Result<Vec<(usize, Vec<f32>)>> {
        let (taken, layout) = (AtomicUsize::new(0), self.layout());
        let shares = on_threads(self.threads.min(self.slots.len()), cancel, |cancel| {
            let mut found = Vec::new();
            while let index = taken.fetch_add(1, Relaxed)
                && let Some(game) = self.get(index)
            {
                cancel.check()?;
                let (best, values) = opinion(bot, layout, game, cancel)?;
                found.push((index, best.map_or(0, |piece| layout.action(game, piece)), values));
            }
            Ok(found)
        })?;
        let mut found: Vec<_> = shares.into_iter().flatten().collect();
        found.sort_unstable_by_key(|opinion| opinion.0);
        Ok(found.into_iter().map(|(_, action, values)| (action, values)).collect())
    }
}
