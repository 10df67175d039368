//! Positions and replays, to and from their stored types.

use std::sync::Arc;

use super::v2::Text;
use super::values::{Store, restore_board, restore_kinds, restore_seed, store_board, store_kinds};
use super::{v1, v2, v3};
use crate::error::Result;
use crate::game::{
    ClockMode, Edition, FullHandling, Handling, Input, Origin, Replay, Setup, Subframe,
};
use crate::named::Named;
use crate::position::{IncomingAttack, Position, PositionParts, WaitingAttack};
use crate::rules::{KindId, Rules, SoftDrop};

fn store_held(rules: &Rules, held: Option<KindId>) -> Option<String> {
    held.map(|kind| store_kinds(rules, &[kind]))
}

fn restore_held(rules: &Rules, held: Option<String>) -> Result<Option<KindId>> {
    held.map(|name| rules.kind_named(&name)).transpose()
}

pub(super) fn store_position(position: &Position) -> v2::Position {
    let (rules, parts) = (position.rules(), position.to_parts());
    let attack = |&WaitingAttack { attack, delay }: &WaitingAttack| v2::Attack {
        delay: (delay != 0.0).then_some(Text(delay)),
        rows: Text(attack.rows),
        hole: attack.hole.map(Text),
    };
    v2::Position {
        board: store_board(&parts.board),
        queue: store_kinds(rules, &parts.queue),
        held: store_held(rules, parts.held),
        can_hold: parts.can_hold,
        combo: Text(parts.combo),
        back_to_back: Text(parts.back_to_back),
        incoming: parts.incoming.iter().map(attack).collect(),
        bag: parts.bag.map(|bag| store_kinds(rules, &bag)),
        piece: parts.piece.map(|piece| Text(piece.store())),
        pieces: Text(position.bare().pieces()),
        sent: Text(parts.sent),
        lines: Text(parts.lines),
        level: parts.level.map(Text),
        combo_surplus: Text(parts.combo_surplus),
        time: parts.time.to_string(),
        unknown_rows: Text(parts.board.grid().unknown_rows()),
        over: parts.is_over,
    }
}

pub(super) fn restore_position(rules: &Arc<Rules>, stored: v2::Position) -> Result<Position> {
    let attack = |v2::Attack { rows, hole, delay }| WaitingAttack {
        attack: IncomingAttack { rows: rows.0, hole: hole.map(|hole| hole.0) },
        delay: delay.map_or(0.0, |delay| delay.0),
    };
    Position::from_parts(PositionParts {
        board: restore_board(rules, &stored.board)?.with_unknown_rows(stored.unknown_rows.0)?,
        queue: restore_kinds(rules, &stored.queue)?,
        held: restore_held(rules, stored.held)?,
        can_hold: stored.can_hold,
        combo: stored.combo.0,
        back_to_back: stored.back_to_back.0,
        incoming: stored.incoming.into_iter().map(attack).collect(),
        bag: stored.bag.map(|bag| restore_kinds(rules, &bag)).transpose()?,
        piece: stored.piece.map(|piece| Store::restore(piece.0)).transpose()?,
        pieces: Some(stored.pieces.0),
        sent: stored.sent.0,
        lines: stored.lines.0,
        level: stored.level.map(|level| level.0),
        combo_surplus: stored.combo_surplus.0,
        time: stored.time.parse()?,
        is_over: stored.over,
    })
}

/// Restoring does not check that an input can be played. That is found when the replay is played.
impl Store for Input {
    type Stored = v2::Input;

    fn store(&self) -> v2::Input {
        v2::Input::Old(match *self {
            Self::Until(time) => v1::Input::Until(time.to_string()),
            Self::Press(action) => v1::Input::Press(action.into()),
            Self::Charge(action) => v1::Input::Charge(action.into()),
            Self::Release(action) => v1::Input::Release(action.into()),
            Self::Apply(action) => v1::Input::Apply(action.into()),
            Self::Place(piece) => v1::Input::Place(piece.store()),
            Self::AddGarbage(rows, hole) => v1::Input::AddGarbage(rows, hole),
            Self::Receive(IncomingAttack { rows, hole: None }) => v1::Input::Receive(rows),
            Self::Receive(IncomingAttack { rows, hole: Some(hole) }) => {
                return v2::Input::Receive(rows, hole);
            }
            Self::Announce(attack, seen) => {
                return v2::Input::Announce(attack.rows, attack.hole, seen);
            }
            Self::Confirm(ticket) => return v2::Input::Confirm(ticket),
            Self::Subframe(subframe) => return v2::Input::Subframe(subframe.get()),
            Self::Clock(mode) => return v2::Input::Clock(mode.name().into()),
            Self::Forfeit => return v2::Input::Forfeit,
            Self::Drift(action) => return v2::Input::Drift(action.into()),
            Self::AddSolidRows(rows) => return v2::Input::AddSolidRows(rows),
        })
    }

    fn restore(stored: v2::Input) -> Result<Self> {
        use v2::Input::Old;
        let attack = |rows, hole| IncomingAttack { rows, hole };
        Ok(match stored {
            Old(v1::Input::Until(time)) => Self::Until(time.parse()?),
            Old(v1::Input::Press(action)) => Self::Press(action.into()),
            Old(v1::Input::Charge(action)) => Self::Charge(action.into()),
            Old(v1::Input::Release(action)) => Self::Release(action.into()),
            Old(v1::Input::Apply(action)) => Self::Apply(action.into()),
            Old(v1::Input::Place(piece)) => Self::Place(Store::restore(piece)?),
            Old(v1::Input::AddGarbage(rows, hole)) => Self::AddGarbage(rows, hole),
            Old(v1::Input::Receive(rows)) => Self::Receive(attack(rows, None)),
            v2::Input::Receive(rows, hole) => Self::Receive(attack(rows, Some(hole))),
            v2::Input::Announce(rows, hole, seen) => Self::Announce(attack(rows, hole), seen),
            v2::Input::Confirm(ticket) => Self::Confirm(ticket),
            v2::Input::Subframe(share) => Self::Subframe(Subframe::new(share)?),
            v2::Input::Clock(mode) => Self::Clock(ClockMode::from_name(&mode)?),
            v2::Input::Forfeit => Self::Forfeit,
            v2::Input::Drift(action) => Self::Drift(action.into()),
            v2::Input::AddSolidRows(rows) => Self::AddSolidRows(rows),
        })
    }
}

fn store_handling(handling: FullHandling) -> v2::Handling {
    let FullHandling { das_cancel, drop_first, safe_lock, .. } = handling;
    v2::Handling {
        das: Text(handling.das.get()),
        arr: Text(handling.arr.get()),
        soft_drop: match handling.soft_drop {
            SoftDrop::Factor(factor) => v2::SoftDrop::Factor(Text(factor.get())),
            SoftDrop::Interval(millis) => v2::SoftDrop::Interval(Text(millis.get())),
        },
        das_cut: Text(handling.das_cut.get()),
        switches: v2::Switches { das_cancel, drop_first, safe_lock },
    }
}

pub(super) fn store_replay(Replay { setup, inputs }: &Replay) -> v2::Replay {
    let start = match &setup.origin {
        Origin::Position(position) => v2::Origin::Position(store_position(position)),
        Origin::Board { board, queue, held } => v2::Origin::Board {
            board: store_board(board),
            queue: store_kinds(board.rules(), queue),
            held: store_held(board.rules(), *held),
        },
    };
    v2::Replay {
        start,
        seed: Text(setup.seed.into()),
        handling: store_handling(setup.handling),
        scripted: setup.is_scripted,
        inputs: inputs.iter().map(|input| Text(input.store())).collect(),
    }
}

pub(super) fn restore_replay(
    rules: &Arc<Rules>,
    stored: v2::Replay,
    edition: Edition,
) -> Result<Replay> {
    let origin = match stored.start {
        v2::Origin::Position(position) => Origin::Position(restore_position(rules, position)?),
        v2::Origin::Board { board, queue, held } => Origin::Board {
            board: restore_board(rules, &board)?.into(),
            queue: restore_kinds(rules, &queue)?.into(),
            held: restore_held(rules, held)?,
        },
    };
    let seed = restore_seed(stored.seed.0)?;
    let handling = Handling::restore(v3::Handling::from(stored.handling))?.under(rules);
    Ok(Replay {
        setup: Setup { origin, seed, handling, edition, is_scripted: stored.scripted },
        inputs: stored
            .inputs
            .into_iter()
            .map(|input| Store::restore(input.0))
            .collect::<Result<_>>()?,
    })
}
