//! How placements are numbered. Trained agents depend on all of it.
//!
//! Where pieces can only be hard-dropped, an action has no spin and no row. Near the spawn a rotation
//! and a column may still have several placements. The action is then the highest, with the least spin.

use std::array::from_fn;

use super::layout::Layout;
use crate::board::{Field, Piece};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::game::Game;
use crate::geometry::{Rotation, Shape, Turn};
use crate::named::Named;
use crate::position::{Part, Position, Positions};
use crate::rules::{KindId, Rules, Spin};

/// The piece of `kind` with the corner of its cells at (`left`, `bottom`).
#[inline(always)]
fn piece_at(rules: &Rules, kind: KindId, rotation: Rotation, left: usize, bottom: usize) -> Piece {
    let shape = rules.definition(kind).shape(rotation);
    Piece {
        kind,
        spin: Spin::None,
        rotation,
        x: left as i8 - shape.left,
        y: bottom as i8 - shape.bottom,
    }
}

impl Layout {
    /// The number of actions in the space of placements.
    #[inline]
    pub fn action_count(&self) -> usize {
        self.actions.iter().product()
    }

    /// Whether an action is only a hold, a rotation and a column.
    #[inline(always)]
    pub(super) fn is_of_drops(&self) -> bool {
        self.actions[4] == 1
    }

    /// The action with these `digits`: hold, spin, rotation, left column and bottom row. It rises in
    /// the order of [`Layout::placements`].
    #[inline(always)]
    pub(super) fn action_of(&self, digits: [u8; 5]) -> u32 {
        let mut action = 0;
        for (digit, side) in digits.into_iter().zip(self.actions) {
            action = action * side as u32 + u32::from(digit).min(side as u32 - 1);
        }
        action
    }

    /// The action that plays one of the placements of `game`.
    pub fn action(&self, game: &Game, placement: Piece) -> usize {
        let holds = game.piece().is_some_and(|piece| piece.kind != placement.kind);
        self.action_for(game.rules(), holds, placement) as usize
    }

    /// The action that plays one of the placements of `position`.
    pub(super) fn action_in(&self, position: &Position, placement: Piece) -> usize {
        let holds = position.bare().piece().is_some_and(|piece| piece.kind != placement.kind);
        self.action_for(position.rules(), holds, placement) as usize
    }

    /// The action that plays `piece` in `position`, if there is one.
    pub fn checked_action_in(&self, position: &Position, piece: Piece) -> Option<usize> {
        let has_one = self.placements_of(position).contains(&piece);
        has_one.then(|| self.action_in(position, piece))
    }

    /// Writes the action that led to each position of `part`, or −1 where none did.
    pub(super) fn write_actions(&self, rules: &Rules, part: &Part, actions: &mut [i64]) {
        // An action is a sum, with a term for each of its digits.
        let [hold, spin, turn, column, row] =
            from_fn(|digit| i64::from(self.action_of(from_fn(|other| (other == digit).into()))));
        let of_state = |state: usize, shape: Shape| {
            state as i64 * turn + i64::from(shape.left) * column + i64::from(shape.bottom) * row
        };
        let of_kinds: Vec<[i64; 4]> = rules
            .kinds()
            .map(|(_, kind)| from_fn(|state| of_state(state, kind.shapes[state])))
            .collect();
        let of_stems: Vec<_> =
            part.stems.iter().map(|stem| Some(hold * i64::from(stem.descent?.holds?))).collect();
        for ((action, &stem), piece) in actions.iter_mut().zip(&part.stem_of).zip(&part.pieces) {
            let own = of_kinds[piece.kind.index()][piece.rotation as usize]
                + piece.spin as i64 * spin
                + i64::from(piece.x) * column
                + i64::from(piece.y) * row;
            *action = of_stems[stem as usize].map_or(-1, |holding| holding + own);
        }
    }

    #[inline(always)]
    fn action_for(&self, rules: &Rules, holds: bool, piece: Piece) -> u32 {
        let shape = piece.shape(rules);
        let (left, bottom) = ((piece.x + shape.left) as u8, (piece.y + shape.bottom) as u8);
        self.action_of([holds.into(), piece.spin as u8, piece.rotation as u8, left, bottom])
    }

    /// The action that plays `piece` in `game`, in whichever state the piece covers its cells.
    /// `None` if there is none.
    pub fn checked_action(&self, game: &Game, piece: Piece) -> Option<usize> {
        let listed = piece.canonical(game.rules());
        let action = self.action(game, listed);
        (self.placement(game, action) == Some(listed)).then_some(action)
    }

    /// The placements of `game` that have an action.
    pub fn placements(&self, game: &Game) -> Vec<Piece> {
        let mut list = Vec::with_capacity(128);
        game.playable()
            .into_iter()
            .flatten()
            .for_each(|start| self.list(game.field(), start, &mut list));
        list
    }

    /// Adds to `list` those placements from `start` that have an action.
    #[inline(always)]
    pub(super) fn list(&self, field: Field<'_>, start: Piece, list: &mut Vec<Piece>) {
        if !self.is_of_drops() {
            field.with_placements(
                start,
                #[inline(always)]
                |found| found.append_to(list),
            );
        } else if field.has_clear_sky(start) {
            list_drops(field, start.kind, list);
        } else {
            list_highest(field, start, list);
        }
    }

    /// The placement of `game` that `action` plays, if there is one. The reverse of [`Layout::action`].
    #[inline(always)]
    pub fn placement(&self, game: &Game, action: usize) -> Option<Piece> {
        let split = |number: u32, axis: usize| match self.actions[axis] as u32 {
            1 => (number, 0),
            side => (number / side, (number % side) as usize),
        };
        let (rest, bottom) = split(action as u32, 4);
        let (rest, left) = split(rest, 3);
        let (rotation, (rest, spin)) = (rest as usize % 4, split(rest / 4, 1));
        let start = if rest == 0 { game.piece() } else { *game.playable().get(rest as usize)? }?;
        let (field, rotation) = (game.field(), Rotation::ALL[rotation]);
        let (rules, definition) = (field.rules, field.rules.definition(start.kind));
        let piece =
            Piece { spin: Spin::ALL[spin], ..piece_at(rules, start.kind, rotation, left, bottom) };
        if definition.canonical[rotation as usize] != rotation {
            None
        } else if !self.is_of_drops() {
            field.is_placement(start, piece).then_some(piece)
        } else if field.has_clear_sky(start) {
            let shape = definition.shape(rotation);
            let y = piece.y + field.grid.landing_row(shape, left) as i8;
            (left + shape.width as usize <= self.width).then_some(Piece { y, ..piece })
        } else if let Some(landed) = straight_drop(field, start, piece) {
            Some(landed)
        } else {
            let is_there = |other: &Piece| (other.rotation, other.x) == (rotation, piece.x);
            field.placements(start).iter().filter(is_there).min_by_key(|other| -other.y)
        }
    }
}

impl Positions {
    /// Writes the action that led to each position, or −1 where none did.
    pub fn write_actions(&self, actions: &mut [i64], cancel: &mut Cancel<'_>) -> Result<()> {
        let (rules, layout) = (self.rules(), Layout::of(self.rules()));
        self.write(actions, cancel, |part, actions| layout.write_actions(rules, part, actions))
    }
}

/// Where `start` lands if it turns and shifts to the rotation and the column of `goal`. `None`
/// if that is blocked or leads under a roof, or if it lands so high that it may be a spin.
#[inline(never)]
fn straight_drop(field: Field<'_>, start: Piece, goal: Piece) -> Option<Piece> {
    let mut piece = start;
    let turn = if start.rotation.turned(Turn::CounterClockwise) == goal.rotation {
        Turn::CounterClockwise
    } else {
        Turn::Clockwise
    };
    while piece.rotation != goal.rotation {
        piece = field.turn(piece, turn)?.piece;
    }
    while piece.x != goal.x {
        piece = Some(Piece { x: piece.x + (goal.x - piece.x).signum(), ..piece })
            .filter(|&next| field.fits(next))?;
    }
    let landed = field.dropped(piece);
    (landed.y < piece.y
        && field.grid.is_open_landing(landed.shape(field.rules), landed.x, landed.y))
    .then_some(landed)
}

/// Adds the straight drops of `kind` from above the stack.
#[inline(always)]
fn list_drops(field: Field<'_>, kind: KindId, list: &mut Vec<Piece>) {
    let definition = field.rules.definition(kind);
    for &rotation in
        Rotation::ALL.iter().filter(|&&state| definition.canonical[state as usize] == state)
    {
        let shape = definition.shape(rotation);
        let lefts = 0..(field.grid.width() + 1).saturating_sub(shape.width as usize);
        list.extend(lefts.map(|left| {
            piece_at(
                field.rules,
                kind,
                rotation,
                left,
                field.grid.landing_row(shape, left) as usize,
            )
        }));
    }
}

/// Adds the highest placement from `start` in each rotation and column.
#[inline(never)]
fn list_highest(field: Field<'_>, start: Piece, list: &mut Vec<Piece>) {
    let (first, place) = (list.len(), |piece: &Piece| (piece.rotation as u8, piece.x));
    field.placements(start).append_to(list);
    if !list[first..].is_sorted_by(|a, b| place(a) < place(b)) {
        let mut own = list.split_off(first);
        own.sort_by_key(|piece| (place(piece), piece.rank_in_column()));
        own.dedup_by_key(|piece| place(piece));
        list.append(&mut own);
    }
}
