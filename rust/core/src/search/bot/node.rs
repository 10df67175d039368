//! A position in the bot's search, and what the moves that led to it are worth.

use super::pace::Pace;
use super::weights::Weights;
use crate::board::{MAX_WIDTH, Piece};
use crate::position::{BarePosition, Position, Reason, Upcoming};
use crate::rules::{KindId, Rules, Spin};

/// The value of losing. Reaching the rules' goal is worth as much the other way.
pub(super) const LOSS: f32 = -1e4;

/// Each move counts this much less than the one before, so that the bot does not put things off.
const DISCOUNT: f32 = 0.96;

/// No single move is credited with more rows of attack or garbage than this.
const MOST_ROWS: u64 = 100;

/// What stays the same through a search.
pub(super) struct Context<'a> {
    pub rules: &'a Rules,
    pub weights: &'a Weights,
    /// The T, if it is dealt and its spins earn what the bot plays for.
    pub t: Option<KindId>,
    /// The I, if it is dealt.
    i: Option<KindId>,
    /// Where time is short, how far pieces can be tapped, and its [`Pace::clearances`].
    pub pace: Option<(Pace, [i32; MAX_WIDTH])>,
    /// What a point is worth.
    point: f32,
}

impl<'a> Context<'a> {
    pub fn new(position: &'a Position, weights: &'a Weights, pace: Option<Pace>) -> Self {
        let rules = &**position.rules();
        let dealt = |name| rules.kind_named(name).ok().filter(|kind| rules.dealt().contains(kind));
        let (attack, score) = (&rules.options().attack, &rules.options().score);
        let pays = weights.attack != 0.0 && attack.spins.continued(2) > attack.clears.continued(2)
            || weights.points != 0.0 && score.spins.continued(2) > score.clears.continued(2);
        let t = dealt("T").filter(|&t| pays && rules.definition(t).spins.can_spin());
        let point = weights.points * 4.0 / position.bare().points_for(rules, 4).max(1) as f32;
        let pace = pace.map(|pace| (pace, pace.clearances(rules)));
        Self { rules, weights, t, i: dealt("I"), pace, point }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node<'a> {
    pub position: BarePosition,
    pub upcoming: Upcoming<'a>,
    /// What the moves so far have earned.
    earned: f32,
    /// What the worth of the next move is multiplied by.
    discount: f32,
}

impl<'a> Node<'a> {
    pub fn new(position: &'a Position) -> Self {
        Self {
            position: position.bare(),
            upcoming: position.upcoming(),
            earned: 0.0,
            discount: 1.0,
        }
    }

    /// Replaces the contents of `list` with its placements.
    pub fn list_placements(&self, context: &Context<'_>, list: &mut Vec<Piece>) {
        let rules = context.rules;
        list.clear();
        self.position.list_placements(rules, self.upcoming.queue().first().copied(), list);
        if let Some((pace, _)) = &context.pace {
            pace.keep_reachable(self.position.field(rules), list);
        }
    }

    /// The node after one of its placements.
    #[inline]
    pub fn play(&self, context: &Context<'_>, piece: Piece) -> Self {
        let (rules, weights, mut child) = (context.rules, context.weights, *self);
        let lock = child.position.play_unchecked(rules, piece, &mut child.upcoming);
        let is_spin = lock.lines > 0 && piece.spin != Spin::None;
        let is_difficult = is_spin || lock.lines >= 4;
        let ending = match child.position.reason() {
            Some(Reason::Goal) => -LOSS,
            Some(_) => LOSS,
            None => 0.0,
        };
        let worth = weights.attack * lock.attack.min(MOST_ROWS) as f32
            + (context.point * lock.score as f32).clamp(-(MOST_ROWS as f32), MOST_ROWS as f32)
            + if is_difficult { weights.difficult } else { weights.burn * lock.lines as f32 }
            + weights.garbage * u64::from(child.upcoming.entered()).min(MOST_ROWS) as f32
            + weights.perfect_clear * f32::from(lock.perfect_clear)
            + weights.wasted_t * f32::from(Some(piece.kind) == context.t && !is_spin)
            + ending;
        child.earned += self.discount * worth;
        child.discount *= DISCOUNT;
        child
    }

    /// The rows of garbage that wait.
    #[inline]
    pub fn incoming(&self) -> u32 {
        self.position.incoming().min(MOST_ROWS) as u32
    }

    /// Its value, apart from the shape of the stack.
    #[inline]
    pub fn value(&self, context: &Context<'_>) -> f32 {
        let (weights, position) = (context.weights, &self.position);
        // While the hold is empty, the piece in play can be kept there at no cost.
        let in_play = position.piece().filter(|_| position.can_hold(context.rules));
        let kept = position.held().or(in_play.map(|piece| piece.kind));
        let keeps = |kind: Option<KindId>| f32::from(kind.is_some() && kept == kind);
        self.earned
            + weights.back_to_back * f32::from(position.back_to_back() > 0)
            + weights.chain * position.back_to_back().min(10) as f32
            + weights.combo * position.combo().min(10) as f32
            + weights.held_t * keeps(context.t)
            + weights.held_i * keeps(context.i)
    }
}
