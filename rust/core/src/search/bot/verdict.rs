//! What the bot makes of somebody else's move.

use super::{Bot, Plan};
use crate::board::Piece;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::pool::in_order;
use crate::position::Position;

/// The loss of a move that the bot expects to lose the game.
const MOST_LOSS: f64 = 100.0;

/// A line whose value is under this tops out, or blocks the spawn.
const DOOMED: f64 = -500.0;

/// A move, judged.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// The bot's move, and those that it plans after it.
    pub best: Vec<Piece>,
    /// The move that was played, and the bot's plan from there. If the bot finds nothing better, the
    /// two lines are the same.
    pub played: Vec<Piece>,
    /// How much more the bot's line is worth, in the units of its goal and up to 100, or else in
    /// those of its evaluation. It is 0 if no line can save the game.
    pub loss: f64,
}

impl Bot<'_> {
    /// Compares each of `moves` with the best one in its position. Fails if a piece cannot be played
    /// there, and as [`Bot::analyse`] does.
    pub fn judge(
        &self,
        moves: &[(Position, Piece)],
        cancel: &mut Cancel<'_>,
    ) -> Result<Vec<Verdict>> {
        // An evaluation is called only from this thread.
        let (outer, inner) =
            if self.evaluation.is_some() { (1, self.threads) } else { (self.threads, 1) };
        let bot = Bot { threads: inner, ..*self };
        in_order(outer, moves.len(), cancel, |index, cancel| {
            bot.verdict(&moves[index].0, moves[index].1, cancel)
        })
    }

    /// A search soon drops a poor move, so each of the two then gets a whole search of its own.
    fn verdict(
        &self,
        position: &Position,
        played: Piece,
        cancel: &mut Cancel<'_>,
    ) -> Result<Verdict> {
        position.play_unchecked(played)?;
        let agreed =
            |plan: Plan| Verdict { best: plan.moves.clone(), played: plan.moves, loss: 0.0 };
        let favourite = self.analyse(position, cancel)?.plans.into_iter().next();
        let mut plan_of = |piece| Ok(self.rank(position, vec![piece], cancel)?.plans.remove(0));
        let best = match favourite {
            Some(plan) if plan.moves[0] == played.canonical(position.rules()) => {
                return Ok(agreed(plan));
            }
            Some(plan) => plan_of(plan.moves[0])?,
            None => return plan_of(played).map(agreed),
        };
        let played = plan_of(played)?;
        let loss = match self.evaluation {
            Some(_) => (best.value - played.value).min(f64::MAX),
            None if best.value < DOOMED => 0.0,
            None => (best.value - played.value).min(MOST_LOSS),
        };
        Ok(match loss > 0.0 {
            true => Verdict { best: best.moves, played: played.moves, loss },
            false => agreed(played),
        })
    }
}
