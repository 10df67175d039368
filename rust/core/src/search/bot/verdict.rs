//! What the bot makes of somebody else's move.

use std::sync::Arc;

use super::Bot;
use crate::board::Piece;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::position::{Position, PositionParts};
use crate::rules::Rules;

/// The loss of a move that the bot expects to lose the game.
const MOST_LOSS: f64 = 100.0;

/// A move, judged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// The bot's move. If it finds none that is better, this is the one played.
    pub best: Piece,
    /// How much more the bot's move is worth, in about rows of attack and up to 100, or else in
    /// the units of its evaluation.
    pub loss: f64,
}

impl Bot<'_> {
    /// Compares `played` with the best move of `position`. A search soon drops a poor move, so each of
    /// the two then gets a whole search of its own. Fails if `played` cannot be played there, and as
    /// [`Bot::analyse`] does.
    pub fn judge(
        &self,
        position: &Position,
        played: Piece,
        cancel: &mut Cancel<'_>,
    ) -> Result<Verdict> {
        let position = &without_goal(position)?;
        let (rules, agreement) = (position.rules(), Verdict { best: played, loss: 0.0 });
        position.play_unchecked(played)?;
        let best = self.analyse(position, cancel)?.plans.first().map(|plan| plan.moves[0]);
        let Some(best) = best.filter(|&best| best != played.canonical(rules)) else {
            return Ok(agreement);
        };
        let mut value =
            |piece| self.rank(position, vec![piece], cancel).map(|found| found.plans[0].value);
        let most = if self.evaluation.is_some() { f64::MAX } else { MOST_LOSS };
        let loss = (value(best)? - value(played)?).min(most);
        Ok(if loss > 0.0 { Verdict { best, loss } } else { agreement })
    }
}

/// `position` in a game that goes on. Beside reaching a goal one piece sooner, nothing else would count.
fn without_goal(position: &Position) -> Result<Position> {
    let levels = &position.rules().options().levels;
    if levels.goal.get() == 0 && levels.line_goal.get() == 0 {
        return Ok(position.clone());
    }
    let (mut options, parts) = (position.rules().options().clone(), position.to_parts());
    (options.levels.goal, options.levels.line_goal) = Default::default();
    let board = parts.board.replace(Arc::new(Rules::new(options)?), &[])?;
    Position::from_parts(PositionParts { board, ..parts })
}
