//! Masks of the actions that are placements. A kernel's planes are already in the order of the
//! actions, so they are expanded into bytes, and no piece is made.

use super::layout::Layout;
use super::slot::Slot;
use crate::placements::Fields;
use crate::rules::Definition;
use crate::vector::Backend;

/// Writes 1 for each placement of each game of `slots`, into `masks` that are all zeros.
#[inline(always)]
pub(super) fn write_masks(layout: &Layout, slots: &[Slot], masks: &mut [u8]) {
    let rules = &**slots[0].game.rules();
    if layout.is_of_drops() {
        return write_masks_of_drops(layout, slots, masks);
    }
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
        Fields { rules, grids }.expand(Backend::current(), kind, offsets, masks);
    }
}

/// [`write_masks`] for rules under which an action has no spin and no row.
#[inline(always)]
fn write_masks_of_drops(layout: &Layout, slots: &[Slot], masks: &mut [u8]) {
    let (rules, parts) = (&**slots[0].game.rules(), layout.actions[0]);
    let size = layout.action_count() / parts;
    let mut open = vec![0; rules.kinds().count() * size];
    for ((_, kind), mask) in rules.kinds().zip(open.chunks_exact_mut(size)) {
        mark_every_drop(kind, mask);
    }
    for (Slot { game, .. }, mask) in slots.iter().zip(masks.chunks_exact_mut(parts * size)) {
        for (start, part) in game.playable().into_iter().zip(mask.chunks_exact_mut(size)) {
            match start {
                Some(start) if game.field().has_clear_sky(start) => {
                    part.copy_from_slice(&open[start.kind.index() * size..][..size])
                }
                Some(start) => game.field().placements(start).mark_columns(layout.width, part),
                None => {}
            }
        }
    }
}

/// Writes the `mask` of a `kind` under a clear sky, by rotation and column.
fn mark_every_drop(kind: &Definition, mask: &mut [u8]) {
    let width = mask.len() / 4;
    for (state, columns) in mask.chunks_exact_mut(width).enumerate() {
        let count = (width + 1).saturating_sub(kind.shapes[state].width as usize);
        columns[..count].fill((kind.canonical[state] as usize == state).into());
    }
}
