//! The styles in which held keys affect each other.

use std::fmt::Debug;

use crate::board::Action;
use crate::game::clock::KeySet;
use crate::rules::{KeyStyle, Rules};
use crate::time::Time;

/// The choices that [`Keys`](super::keys::Keys) leaves to a style. `down` is the keys that are down,
/// and `has_piece` says whether a piece is in play.
pub(super) trait Style: Debug + Sync + std::panic::RefUnwindSafe {
    /// Which of the two charges the direction `way` uses.
    fn charge_of(&self, way: Action) -> usize;

    /// Whether a held direction charges and repeats now.
    fn can_shift(&self, down: KeySet, has_piece: bool) -> bool;

    /// Whether a press of soft drop starts one.
    fn can_soft_drop(&self, down: KeySet, has_piece: bool) -> bool;

    /// Whether a soft drop goes on past the press of a direction, and past a lock.
    fn soft_drop_lasts(&self) -> bool;

    /// How soon a blocked shift is tried again, if that is not the usual wait.
    fn retry(&self, rules: &Rules) -> Option<Time>;
}

/// The style that `rules` choose.
pub(super) fn style_of(rules: &Rules) -> &'static dyn Style {
    match rules.options().controls.style {
        KeyStyle::Modern | KeyStyle::Jstris | KeyStyle::Tgm => &Modern,
        KeyStyle::Nes => &Nes,
    }
}

/// Each direction has its own charge, and no key stands in another's way.
#[derive(Debug)]
struct Modern;

impl Style for Modern {
    fn charge_of(&self, way: Action) -> usize {
        usize::from(way == Action::Right)
    }

    fn can_shift(&self, _: KeySet, _: bool) -> bool {
        true
    }

    fn can_soft_drop(&self, _: KeySet, _: bool) -> bool {
        true
    }

    fn soft_drop_lasts(&self) -> bool {
        true
    }

    fn retry(&self, _: &Rules) -> Option<Time> {
        None
    }
}

/// The directions share a charge, shifting and soft drop exclude each other, and both need a piece.
#[derive(Debug)]
struct Nes;

impl Style for Nes {
    fn charge_of(&self, _: Action) -> usize {
        0
    }

    fn can_shift(&self, down: KeySet, has_piece: bool) -> bool {
        has_piece && !down.has(Action::SoftDrop)
    }

    fn can_soft_drop(&self, down: KeySet, has_piece: bool) -> bool {
        has_piece && !down.has(Action::Left) && !down.has(Action::Right)
    }

    fn soft_drop_lasts(&self) -> bool {
        false
    }

    fn retry(&self, rules: &Rules) -> Option<Time> {
        Some(rules.frame())
    }
}
