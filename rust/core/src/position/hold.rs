//! The hold.

use crate::rules::{KindId, Rules};

/// What is in hold, and whether it may be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Hold {
    pub held: Option<KindId>,
    /// False from a hold until the next lock.
    pub is_ready: bool,
}

impl Hold {
    /// The hold at the start of a turn.
    #[inline]
    pub fn new(rules: &Rules, held: Option<KindId>) -> Self {
        Self { held, is_ready: rules.options().hold }
    }

    #[inline]
    pub fn is_allowed(self, rules: &Rules) -> bool {
        self.is_ready && rules.options().hold
    }

    /// Takes the piece in play, which is of `kind`, and returns the kind that replaces it: the one
    /// that was held, or else the `next` of the queue. `None`, with no change, if holding is not
    /// allowed or that kind is not known.
    #[inline]
    pub fn swap(
        &mut self,
        rules: &Rules,
        kind: KindId,
        next: impl FnOnce() -> Option<KindId>,
    ) -> Option<KindId> {
        if !self.is_allowed(rules) {
            return None;
        }
        let replacement = self.held.or_else(next)?;
        *self = Self { held: Some(kind), is_ready: false };
        Some(replacement)
    }
}
