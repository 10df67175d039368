//! Games and batches, to and from their stored types.

use std::sync::Arc;

use super::clocks::{restore_clock, restore_continuous, store_clock, store_keys};
use super::setups::{restore_replay, store_replay};
use super::values::{Store, invalid, restore_board, restore_seed, store_board};
use super::{v1, v2};
use crate::batch::{Episode, Games, Schedule, Slot};
use crate::board::{Board, Field, Grid, Piece};
use crate::error::Result;
use crate::game::clock::continuous::{Continuous, Falling};
use crate::game::dealer::Dealer;
use crate::game::garbage::{GarbageQueue, Stage};
use crate::game::state::State;
use crate::game::{Game, Seed};
use crate::position::{IncomingAttack, Lock, Phase, Tally};
use crate::rules::{KindId, Rules};
use crate::time::Time;

pub(super) fn require(is_true: bool) -> Result<()> {
    is_true.then_some(()).ok_or_else(|| invalid("the game does not fit its rules"))
}

pub(super) fn restore_kind(rules: &Rules, number: u8) -> Result<KindId> {
    require(rules.has(KindId(number))).map(|()| KindId(number))
}

/// A lock whose piece is on the board of `rules`.
pub(super) fn restore_lock(rules: &Rules, stored: v1::Lock<v1::Piece>) -> Result<Lock> {
    let lock: Lock = Store::restore(stored)?;
    Field { rules, grid: &Grid::new(rules) }.check_fit(lock.piece).map(|()| lock)
}

pub(super) fn store_game(game: &Game) -> v2::Game {
    let (state, (clock, rest_of_clock)) = (&game.state, store_clock(&game.clock));
    let (player, tally) = (state.position.player, state.position.player.tally);
    let waiting = |&(attack, stage): &(IncomingAttack, Stage)| v1::Waiting {
        rows: attack.rows,
        ready: if let Stage::Ready(time) = stage { time } else { Time::ZERO }.to_string(),
    };
    let stored_state = v1::State {
        phase: store_phase(state, &clock),
        dealer: store_dealer(&state.dealer),
        held: player.hold.held.map(|kind| kind.0),
        has_held: state.rules.options().hold && !player.hold.is_ready,
        tally: v1::Tally {
            score: state.score,
            lines: tally.lines,
            level: tally.level,
            pieces: tally.pieces,
            combo: tally.combo,
            back_to_back: tally.back_to_back,
            combo_weight: tally.combo_surplus.saturating_mul(2),
        },
        keys: store_keys(clock.keys),
        incoming: v1::Incoming {
            queue: state.garbage.attacks.iter().map(waiting).collect(),
            hole: state.garbage.drawn_hole,
            stream: state.garbage.stream.into(),
            sent: player.sent,
        },
        last_lock: state.last_lock.as_ref().map(Store::store),
        clock: clock.time.to_string(),
        now: clock.now.to_string(),
    };
    let mut handling = game.handling().store();
    v2::Game {
        switches: std::mem::take(&mut handling.switches),
        board: store_board(&game.board()),
        seed: game.seed().into(),
        handling: handling.into(),
        state: stored_state,
        replay: game.replay().map(store_replay),
        has_drawn: Some(state.dealer.has_drawn),
        known_holes: game.attacks().map(|attack| attack.hole).collect(),
        garbage: store_garbage(&state.garbage),
        clock: Some(rest_of_clock),
    }
}

/// Refuses any game that could not be played without a panic.
pub(super) fn restore_game(rules: &Arc<Rules>, stored: v2::Game) -> Result<Game> {
    let handling = v2::Handling { switches: stored.switches, ..stored.handling.into() };
    let mut clock = restore_continuous(Store::restore(handling)?, &stored.state)?;
    let v1::State { phase, dealer, held, has_held, tally, incoming, last_lock, .. } = stored.state;
    let (board, seed) = (restore_board(rules, &stored.board)?, restore_seed(stored.seed)?);
    let held = held.map(|number| restore_kind(rules, number)).transpose()?;
    let mut state = State {
        score: tally.score,
        dealer: restore_dealer(rules, seed, dealer, stored.has_drawn)?,
        garbage: restore_garbage(rules, &incoming, &stored.known_holes, stored.garbage)?,
        last_lock: last_lock.map(|lock| restore_lock(rules, lock)).transpose()?,
        ..State::new(&board, seed, Arc::default(), held)
    };
    let v1::Tally { lines, level, pieces, combo, back_to_back, combo_weight, .. } = tally;
    let player = &mut state.position.player;
    player.tally =
        Tally { lines, level, pieces, combo, back_to_back, combo_surplus: combo_weight / 2 };
    player.hold.is_ready &= !has_held;
    player.incoming = incoming.queue.iter().map(|attack| u64::from(attack.rows)).sum();
    player.sent = incoming.sent;

    restore_phase(&board, phase, &mut state, &mut clock)?;
    let clock = restore_clock(rules, clock, stored.clock)?;

    let replay = stored.replay.map(|replay| restore_replay(rules, replay)).transpose()?;
    Ok(Game { seed, clock, replay: replay.map(Box::new), state })
}

fn store_phase(state: &State, clock: &Continuous) -> v1::Phase {
    let Falling { fallen, rested, lowest, resets, owes_drop } = clock.falling;
    match state.position.player.phase {
        Phase::Over => v1::Phase::Over,
        Phase::Waiting => v1::Phase::Waiting(clock.until_spawn.to_string()),
        Phase::Falling(piece) => v1::Phase::Falling(v1::Falling {
            piece: piece.store(),
            turned: state.turned.map(Into::into),
            fallen: fallen.to_string(),
            rested: rested.to_string(),
            lowest,
            resets,
            owes_drop,
            soft_rows: state.soft_rows,
        }),
    }
}

fn restore_phase(
    board: &Board,
    stored: v1::Phase,
    state: &mut State,
    clock: &mut Continuous,
) -> Result<()> {
    state.position.player.phase = match stored {
        v1::Phase::Over => Phase::Over,
        v1::Phase::Waiting(time) => {
            clock.until_spawn = time.parse()?;
            Phase::Waiting
        }
        v1::Phase::Falling(falling) => {
            let v1::Falling { lowest, resets, owes_drop, .. } = falling;
            let (fallen, rested) = (falling.fallen.parse()?, falling.rested.parse()?);
            clock.falling = Falling { fallen, rested, lowest, resets, owes_drop };
            (state.turned, state.soft_rows) = (falling.turned.map(Into::into), falling.soft_rows);
            let piece = Piece::restore(falling.piece)?;
            board.field().check_fit(piece)?;
            Phase::Falling(piece)
        }
    };
    Ok(())
}

fn store_dealer(dealer: &Dealer) -> v1::Dealer {
    let numbers = |kinds: &[KindId]| kinds.iter().map(|kind| kind.0).collect();
    v1::Dealer {
        given: numbers(dealer.given.as_deref().unwrap_or_default()),
        used: dealer.used,
        upcoming: numbers(&dealer.upcoming),
        history: numbers(&dealer.history),
        stream: dealer.stream.into(),
    }
}

fn restore_dealer(
    rules: &Rules,
    seed: Seed,
    stored: v1::Dealer,
    has_drawn: Option<bool>,
) -> Result<Dealer> {
    let kinds = |numbers: &[u8]| -> Result<Vec<_>> {
        numbers.iter().map(|&number| restore_kind(rules, number)).collect()
    };
    require(!stored.upcoming.is_empty())?;
    let (given, stream) = (kinds(&stored.given)?, stored.stream.into());
    let mut dealer = Dealer {
        upcoming: kinds(&stored.upcoming)?[..].into(),
        stream,
        // In version 1, a stream had moved on exactly when its randomizer had started.
        has_drawn: has_drawn.unwrap_or(stream != Dealer::first_stream(rules, seed)),
        given: (!given.is_empty()).then(|| given.into()),
        used: stored.used,
        history: Default::default(),
    };
    kinds(&stored.history)?.into_iter().for_each(|kind| dealer.remember(kind));
    Ok(dealer)
}

fn store_garbage(garbage: &GarbageQueue) -> v2::Garbage {
    let GarbageQueue { is_hole_new, tickets, landed, .. } = *garbage;
    let mut stored = v2::Garbage { is_hole_new, tickets, landed, ..Default::default() };
    for (index, &(_, stage)) in garbage.attacks.iter().enumerate() {
        match stage {
            Stage::Announced(ticket) => stored.announced.push((index, ticket)),
            Stage::Rising(hole) => stored.rising.push(hole),
            Stage::Ready(_) => {}
        }
    }
    stored
}

fn restore_garbage(
    rules: &Rules,
    stored: &v1::Incoming,
    known_holes: &[Option<u8>],
    v2::Garbage { announced, rising, is_hole_new, tickets, landed }: v2::Garbage,
) -> Result<GarbageQueue> {
    let mut holes = known_holes.iter().chain([&stored.hole]).flatten().chain(&rising);
    require(holes.all(|&hole| usize::from(hole) < rules.width()))?;
    require(known_holes.len() == stored.queue.len())?;
    let attack = |(waiting, &hole): (&v1::Waiting, _)| {
        require(waiting.rows > 0)?;
        Ok((IncomingAttack { rows: waiting.rows, hole }, Stage::Ready(waiting.ready.parse()?)))
    };
    let mut attacks =
        stored.queue.iter().zip(known_holes).map(attack).collect::<Result<Vec<_>>>()?;
    let announced = announced.into_iter().map(|(index, ticket)| (index, Stage::Announced(ticket)));
    for (index, stage) in announced.chain(rising.iter().copied().map(Stage::Rising).enumerate()) {
        require(index < attacks.len())?;
        attacks[index].1 = stage;
    }
    let (attacks, drawn_hole, stream) = (attacks.into(), stored.hole, stored.stream.into());
    Ok(GarbageQueue { attacks, drawn_hole, is_hole_new, stream, tickets, landed })
}

pub(super) fn store_games(batch: &Games) -> v2::Games {
    let Schedule { garbage, limit, restarts, .. } = batch.schedule;
    let slot = |slot: &Slot| {
        let Episode { steps, has_ended, attacks } = slot.episode;
        (store_game(&slot.game), v1::Episode { steps, has_ended, attacks: attacks.into() })
    };
    v2::Games {
        games: batch.slots.iter().map(slot).collect(),
        schedule: v1::Schedule { garbage, limit, restarts },
        threads: batch.threads,
        tells_hidden: batch.layout.tells_hidden,
    }
}

pub(super) fn restore_games(rules: &Arc<Rules>, stored: v2::Games) -> Result<Games> {
    let slot = |(game, v1::Episode { steps, has_ended, attacks })| {
        let episode = Episode { steps, has_ended, attacks: attacks.into() };
        Ok(Slot { episode, opponent: None, game: restore_game(rules, game)? })
    };
    let mut batch = Games::of_slots(stored.games.into_iter().map(slot).collect::<Result<_>>()?)?;
    let v1::Schedule { garbage, limit, restarts } = stored.schedule;
    (batch.schedule, batch.threads) =
        (Schedule { garbage, limit, restarts, bot: None }, stored.threads.max(1));
    batch.layout.tells_hidden = stored.tells_hidden;
    Ok(batch)
}
