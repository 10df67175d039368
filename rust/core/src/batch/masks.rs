//! Masks of the actions that are placements. A kernel's planes are already in the order of the
//! actions, so they are expanded into bytes, and no piece is made.

use super::layout::Layout;
use super::slot::Slot;
use crate::placements::Fields;

/// Writes 1 for each placement of each game of `slots`, into `masks` that are all zeros.
pub(super) fn write_masks(layout: &Layout, slots: &[Slot], masks: &mut [u8]) {
    let rules = &**slots[0].game.rules();
    // A game's mask has a part for the piece in play, and one for the piece that holding brings.
    let [parts, .., width, height] = layout.actions;
    let size = layout.action_count() / parts;
    // For each kind, the boards where it is a new piece, and where their parts begin in `masks`.
    let mut searches = vec![(Vec::new(), Vec::new()); rules.kinds().count()];
    for (index, Slot { game, .. }) in slots.iter().enumerate() {
        let field = game.field();
        for (start, part) in game.playable().into_iter().zip(index * parts..(index + 1) * parts) {
            let Some(start) = start else { continue };
            if field.spawn(start.kind) == Some(start) {
                let (grids, offsets) = &mut searches[start.kind.index()];
                if grids.is_empty() {
                    grids.reserve(slots.len() / 2);
                    offsets.reserve(slots.len() / 2);
                }
                grids.push(*field.grid);
                offsets.push(part * size);
            } else {
                field.placements(start).expand((width, height), &mut masks[part * size..]);
            }
        }
    }
    for ((kind, _), (grids, offsets)) in rules.kinds().zip(&searches) {
        Fields { rules, grids }.expand(kind, offsets, masks);
    }
}
