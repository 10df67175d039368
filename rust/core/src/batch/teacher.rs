//! The bot's opinion of many positions, among the placements that have an action.

use super::layout::Layout;
use crate::board::Piece;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::position::{Position, Positions};
use crate::search::{Analysis, Bot};

impl Layout {
    /// The placements of `position` that have an action.
    pub(super) fn placements_of(&self, position: &Position) -> Vec<Piece> {
        let (rules, bare, mut list) = (position.rules(), position.bare(), Vec::with_capacity(128));
        let starts = bare.playable(rules, position.upcoming().queue().first().copied());
        starts
            .into_iter()
            .flatten()
            .for_each(|start| self.list(bare.field(rules), start, &mut list));
        list
    }
}

impl Positions {
    /// For each position the action that `bot` chooses, or 0 if there is none, and the value that it
    /// gives each placement. Fails as [`Bot::analyse`] does.
    pub fn opinions(
        &self,
        bot: &Bot<'_>,
        cancel: &mut Cancel<'_>,
    ) -> Result<Vec<(usize, Vec<f32>)>> {
        let layout = Layout::of(self.rules());
        let opinion = |position: &Position, placements: &[Piece], Analysis { plans, .. }| {
            let value = |piece: &Piece| {
                let plan = plans.iter().find(|plan| plan.moves[0] == *piece);
                plan.map_or(f32::MIN, |plan| plan.value as f32)
            };
            let action = plans.first().map_or(0, |plan| layout.action_in(position, plan.moves[0]));
            (action, placements.iter().map(value).collect())
        };
        bot.rank_all(self, |position| layout.placements_of(position), opinion, cancel)
    }
}
