//! What the bot knows, and how a move changes it.

use super::weights::Weights;
use crate::board::{Board, Cell, Grid, lock_on};
use crate::game::{Chain, Game};
use crate::geometry::low_bits;
use crate::piece::Piece;
use crate::rules::{KindId, Rules, Spin};

/// The value of losing. Each move that puts it off takes a little from it.
pub(super) const LOSS: f32 = -1e4;

/// What a move earns for each move that comes before it, so that the bot does not put things off.
const PATIENCE: f32 = 0.96;

/// All that a player sees of a game, and nothing else.
#[derive(Clone, Debug)]
pub struct Position {
    pub(super) board: Board,
    /// The first moves.
    pub(super) placements: Vec<Piece>,
    /// The known pieces. With hold, the first is in reserve.
    pub(super) pieces: Vec<KindId>,
    pub(super) chain: Chain,
    pub(super) incoming: u64,
}

impl Position {
    /// That of `game`.
    pub fn of(game: &Game) -> Self {
        // With an empty hold and no previews, holding would bring a piece that no one has seen.
        let placements = game.placements(game.held().is_some() || game.previews().len() > 0);
        let held = game.held().filter(|_| game.board().rules().options().hold);
        let pieces =
            held.into_iter().chain(game.piece().map(|piece| piece.kind)).chain(game.previews());
        Self {
            board: game.board().clone(),
            placements,
            pieces: pieces.collect(),
            chain: game.chain(),
            incoming: game.incoming(),
        }
    }

    /// That of a new piece, the first of `queue`, after some clears and difficult clears in a row.
    pub fn new(
        board: Board,
        held: Option<KindId>,
        queue: &[KindId],
        combo: u32,
        back_to_back: u32,
    ) -> Self {
        let holds = board.rules().options().hold;
        let pieces: Vec<_> = held
            .filter(|_| holds && !queue.is_empty())
            .into_iter()
            .chain(queue.iter().copied())
            .collect();
        let mut kinds: Vec<_> = pieces.iter().take(1 + usize::from(holds)).collect();
        kinds.dedup();
        let placements =
            kinds.into_iter().flat_map(|&kind| board.field().placements(kind)).collect();
        Self { board, placements, pieces, chain: Chain::new(combo, back_to_back), incoming: 0 }
    }
}

/// What stays the same through a search.
pub(super) struct Context<'a> {
    pub rules: &'a Rules,
    pub weights: &'a Weights,
    /// The T, if it is dealt and its spins earn an attack, and the I.
    pub t: Option<KindId>,
    i: Option<KindId>,
}

impl<'a> Context<'a> {
    pub fn new(rules: &'a Rules, weights: &'a Weights) -> Self {
        let dealt = |name| rules.kind_named(name).ok().filter(|kind| rules.dealt().contains(kind));
        let attack = &rules.options().attack;
        let pays = attack.spins.continued(2) > attack.clears.continued(2);
        let t = dealt("T").filter(|&t| pays && rules.definition(t).spins.can_spin());
        Self { rules, weights, t, i: dealt("I") }
    }
}

/// All of a position in the search but its cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Status {
    pub chain: Chain,
    pub reserve: Option<KindId>,
    /// Rows of garbage that wait.
    pub incoming: u8,
    /// Rows of it that have entered. No one knows their holes, so they are counted and not drawn.
    pub raised: u8,
    /// The rows at the bottom that hold garbage.
    garbage_rows: u8,
    /// What the moves so far have earned, and the share of its worth that the next one earns.
    pub earned: f32,
    share: f32,
}

impl Status {
    pub fn of(position: &Position, reserve: Option<KindId>) -> Self {
        let garbage_rows =
            position.board.rows().take_while(|row| row.contains(&Cell::Garbage)).count() as u8;
        let incoming = position.incoming.min(100) as u8;
        Self {
            chain: position.chain,
            reserve,
            incoming,
            raised: 0,
            garbage_rows,
            earned: 0.0,
            share: 1.0,
        }
    }

    /// Locks `piece` on `grid`, with `next` as the piece that the queue offered.
    #[inline]
    pub fn play(self, context: &Context<'_>, grid: &mut Grid, piece: Piece, next: KindId) -> Self {
        let (rules, shape) = (context.rules, piece.shape(context.rules));
        let has_garbage = |grid: &Grid| {
            grid.full_rows_with(shape, piece.x, piece.y) & low_bits(self.garbage_rows.into())
        };
        let dug = if self.garbage_rows > 0 { has_garbage(grid).count_ones() as u8 } else { 0 };
        let lines = lock_on(rules, grid, piece);
        let perfect = lines > 0 && grid.stack_height() == 0 && self.raised == 0;
        let mut after = self.after(context, piece, next, lines, perfect, dug);
        let bottom = (piece.y + shape.bottom) as u32 + u32::from(self.raised);
        if rules.options().lock_out && lines == 0 && bottom >= rules.options().visible_rows.get() {
            after.earned += LOSS * self.share;
        }
        after
    }

    /// The status after `piece` has cleared `lines` rows, of which `dug` held garbage.
    #[inline]
    pub fn after(
        mut self,
        context: &Context<'_>,
        piece: Piece,
        next: KindId,
        lines: u32,
        perfect: bool,
        dug: u8,
    ) -> Self {
        let (weights, cap) = (context.weights, context.rules.options().garbage.cap.get());
        let attack =
            self.chain.lock(context.rules, lines, piece.spin, perfect, dug > 0).min(100) as u8;
        self.incoming = self.incoming.saturating_sub(attack);
        let enters = match (lines, cap) {
            (1.., _) => 0,
            (_, 0) => self.incoming,
            _ => u32::from(self.incoming).min(cap) as u8,
        };
        (self.incoming, self.raised) = (self.incoming - enters, self.raised + enters);
        self.garbage_rows -= dug;
        if piece.kind != next {
            self.reserve = Some(next);
        }
        let is_spin = lines > 0 && piece.spin != Spin::None;
        let clear =
            if is_spin || lines >= 4 { weights.difficult } else { weights.burn * lines as f32 };
        let worth = weights.attack * f32::from(attack)
            + clear
            + weights.garbage * f32::from(enters)
            + weights.perfect_clear * f32::from(perfect)
            + weights.wasted_t * f32::from(Some(piece.kind) == context.t && !is_spin);
        Self { earned: self.earned + self.share * worth, share: self.share * PATIENCE, ..self }
    }

    /// Its value, apart from the shape of the stack.
    #[inline]
    pub fn value(&self, context: &Context<'_>) -> f32 {
        let (weights, chain) = (context.weights, self.chain.back_to_back());
        let holds = |kind: Option<KindId>| f32::from(kind.is_some() && self.reserve == kind);
        self.earned
            + weights.back_to_back * f32::from(chain > 0)
            + weights.chain * chain.min(10) as f32
            + weights.combo * self.chain.combo().min(10) as f32
            + weights.held_t * holds(context.t)
            + weights.held_i * holds(context.i)
    }
}
