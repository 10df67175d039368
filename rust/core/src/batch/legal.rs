//! The actions that are placements, as a list. A mask has the same, among two hundred times as many zeros.

use super::games::Games;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::memory::check_room;
use crate::pool::share_until;
use crate::vector::Backend;

/// The games that a thread takes at a time.
const PART: usize = 256;

impl Games {
    /// Where each game's actions start and the last game's end, and then the actions, in rising order
    /// for each game.
    pub fn legal_actions(&self, cancel: &mut Cancel<'_>) -> Result<(Vec<i64>, Vec<i64>)> {
        let (layout, count) = (self.layout(), self.slots.len());
        let [holds, .., width, height] = layout.actions;
        check_room(count, 256 * width, "games' actions")?;
        let (mut starts, mut lists) = (vec![0; count + 1], vec![Vec::new(); count.div_ceil(PART)]);
        let parts = self.slots.chunks(PART).zip(starts[1..].chunks_mut(PART)).zip(&mut lists);
        share_until(self.threads, parts, cancel, |((slots, counts), list): (_, &mut Vec<u32>)| {
            list.reserve(slots.len() * 4 * width * holds);
            Backend::current().tuned(
                #[inline(always)]
                || {
                    let mut drops = Vec::new();
                    for (slot, count) in slots.iter().zip(counts) {
                        let (game, before) = (&slot.game, list.len());
                        for (hold, start) in game.playable().into_iter().enumerate() {
                            let Some(start) = start else { continue };
                            if layout.is_of_drops() {
                                layout.list(game.field(), start, &mut drops);
                                list.extend(
                                    drops.drain(..).map(|drop| layout.action(game, drop) as u32),
                                );
                            } else {
                                let first = hold * layout.action_count() / holds;
                                game.field().with_placements(
                                    start,
                                    #[inline(always)]
                                    |found| found.append_places((width, height), first, list),
                                );
                            }
                        }
                        *count = (list.len() - before) as i64;
                    }
                },
            );
        })?;
        (1..=count).for_each(|index| starts[index] += starts[index - 1]);
        let mut actions = Vec::with_capacity(starts[count] as usize);
        lists.iter().for_each(|list| actions.extend(list.iter().map(|&action| i64::from(action))));
        Ok((starts, actions))
    }
}
