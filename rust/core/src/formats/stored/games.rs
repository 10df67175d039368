//! Games and batches, to and from their stored types.

use std::sync::Arc;

use super::past::{edition_of, version_of};
use super::setups::{restore_replay, store_replay};
use super::values::{Store, invalid, restore_board, restore_seed, store_board};
use super::{v1, v2, v3};
use crate::batch::{Episode, Games, Schedule, Slot};
use crate::board::{Field, Grid};
use crate::error::Result;
use crate::game::clock::{AnyClock, Clock};
use crate::game::dealer::Dealer;
use crate::game::garbage::{Attacks, GarbageQueue, Queued, Stage};
use crate::game::state::State;
use crate::game::{ClockMode, Game, Handling, Overflow, Presses, Recorder, Seed};
use crate::named::Named;
use crate::position::{BarePosition, Hold, IncomingAttack, Lock, Phase, Reason, Status, Tally};
use crate::rules::{KindId, Rules};
use crate::time::Time;

fn require(is_true: bool) -> Result<()> {
    is_true.then_some(()).ok_or_else(|| invalid("the game does not fit its rules"))
}

fn restore_kind(rules: &Rules, number: u8) -> Result<KindId> {
    require(rules.has(KindId(number))).map(|()| KindId(number))
}

/// A lock whose piece is on the board of `rules`.
pub(super) fn restore_lock(rules: &Rules, stored: v1::Lock<v1::Piece>) -> Result<Lock> {
    let lock: Lock = Store::restore(stored)?;
    Field { rules, grid: &Grid::new(rules) }.check_fit(lock.piece).map(|()| lock)
}

pub(super) fn store_game(game: &Game) -> Result<v3::Game> {
    let (state, Status { phase, hold, tally, sent, garbage_rows, .. }) =
        (&game.state, game.bare_position().status());
    let waiting = |&Queued { attack, stage, .. }: &Queued| v1::Waiting {
        rows: attack.rows,
        ready: if let Stage::Ready(time) = stage { time } else { Time::ZERO }.to_string(),
    };
    let Tally { lines, level, pieces, combo, back_to_back, combo_surplus } = tally;
    let (score, combo_weight) = (state.score, combo_surplus.saturating_mul(2));
    Ok(v3::Game {
        board: store_board(&game.board()),
        garbage_rows: Some(garbage_rows),
        seed: game.seed().into(),
        handling: Handling::from(game.handling()).store(),
        phase: match phase {
            Phase::Falling(piece) => v3::Phase::Falling(piece.store()),
            Phase::Waiting => v3::Phase::Waiting,
            Phase::Over(reason) => v3::Phase::Over(reason.map(|reason| reason.name().into())),
        },
        turned: state.turned.map(Into::into),
        soft_rows: state.soft_rows,
        presses: state.presses.0,
        held: hold.held.map(|kind| kind.0),
        has_held: state.rules.options().hold && !hold.is_ready,
        tally: v1::Tally { score, lines, level, pieces, combo, back_to_back, combo_weight },
        attack: state.attack,
        last_lock: state.last_lock.as_ref().map(Store::store),
        dealer: store_dealer(&state.dealer),
        has_drawn: Some(state.dealer.has_drawn),
        incoming: v1::Incoming {
            queue: state.garbage.attacks.iter().map(waiting).collect(),
            hole: state.garbage.drawn_hole,
            stream: state.garbage.stream.into(),
            sent,
        },
        known_holes: game.attacks().map(|waiting| waiting.attack.hole).collect(),
        garbage: store_garbage(&state.garbage),
        time: game.time().to_string(),
        clock: game.clock.store(),
        clock_mode: Some(state.clock_mode.name().into()),
        replay: game.replay()?.map(|replay| (store_replay(&replay), version_of(state.edition))),
        overflow: state.overflow.0,
    })
}

/// Refuses any game that could not be played without a panic.
pub(super) fn restore_game(rules: &Arc<Rules>, stored: v3::Game) -> Result<Game> {
    let (board, seed) = (restore_board(rules, &stored.board)?, restore_seed(stored.seed)?);
    let held = stored.held.map(|number| restore_kind(rules, number)).transpose()?;
    let v1::Tally { score, lines, level, pieces, combo, back_to_back, combo_weight } = stored.tally;
    let new = State::new(&board, seed, Arc::default(), held);
    let status = Status {
        garbage_rows: stored.garbage_rows.unwrap_or(new.position.status().garbage_rows),
        sent: stored.incoming.sent,
        incoming: stored.incoming.queue.iter().map(|attack| u64::from(attack.rows)).sum(),
        tally: Tally { lines, level, pieces, combo, back_to_back, combo_surplus: combo_weight / 2 },
        hold: Hold { held, is_ready: rules.options().hold && !stored.has_held },
        phase: match stored.phase {
            v3::Phase::Falling(piece) => {
                let piece = Store::restore(piece)?;
                board.field().check_fit(piece).map(|()| Phase::Falling(piece))?
            }
            v3::Phase::Waiting => Phase::Waiting,
            v3::Phase::Over(reason) => {
                Phase::Over(reason.as_deref().map(Reason::from_name).transpose()?)
            }
        },
    };
    let replay =
        stored.replay.map(|(replay, version)| restore_replay(rules, replay, edition_of(version)));
    let replay = replay.transpose()?;
    let state = State {
        position: BarePosition::restored(*new.position.grid(), status),
        score,
        attack: stored.attack,
        turned: stored.turned.map(Into::into),
        soft_rows: stored.soft_rows,
        presses: Presses(stored.presses),
        overflow: Overflow(stored.overflow),
        // A game that records must go on as its replay will.
        edition: replay.as_ref().map(|replay| replay.setup.edition).unwrap_or_default(),
        clock_mode: stored
            .clock_mode
            .as_deref()
            .map_or(Ok(new.clock_mode), ClockMode::from_name)?,
        dealer: restore_dealer(rules, seed, stored.dealer, stored.has_drawn)?,
        garbage: restore_garbage(rules, &stored.incoming, &stored.known_holes, stored.garbage)?,
        last_lock: stored.last_lock.map(|lock| restore_lock(rules, lock)).transpose()?,
        ..new
    };

    let time = stored.time.parse()?;
    require((Time::ZERO..=Time::MAX).contains(&time))?;
    let mut clock = AnyClock::new(rules, Handling::restore(stored.handling)?.under(rules), time);
    clock.restore(&stored.clock).map_err(|_| invalid("its clock is not that of its rules"))?;
    require(clock.is_sound(rules))?;
    Ok(Game { seed, clock, recorder: replay.map(|replay| Recorder::new(replay).into()), state })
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
    for (index, &Queued { stage, ticket, .. }) in garbage.attacks.iter().enumerate() {
        match stage {
            Stage::Announced => stored.announced.push((index, ticket)),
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
        let attack = IncomingAttack { rows: waiting.rows, hole };
        Ok(Queued { attack, stage: Stage::Ready(waiting.ready.parse()?), ticket: 0 })
    };
    let mut attacks =
        stored.queue.iter().zip(known_holes).map(attack).collect::<Result<Vec<_>>>()?;
    let announced = announced.into_iter().map(|(index, ticket)| (index, Stage::Announced, ticket));
    let rising = rising.iter().enumerate().map(|(index, &hole)| (index, Stage::Rising(hole), 0));
    for (index, stage, ticket) in announced.chain(rising) {
        require(index < attacks.len())?;
        attacks[index] = Queued { stage, ticket, ..attacks[index] };
    }
    for index in 1..attacks.len() {
        attacks[index].ticket = attacks[index].ticket.max(attacks[index - 1].ticket);
    }
    let (mut queue, drawn_hole, stream) = (Attacks::default(), stored.hole, stored.stream.into());
    attacks.into_iter().for_each(|queued| queue.push_back(queued));
    Ok(GarbageQueue { attacks: queue, drawn_hole, is_hole_new, stream, tickets, landed })
}

pub(super) fn store_games(batch: &Games) -> Result<v3::Games> {
    let Schedule { garbage, limit, restarts, .. } = batch.schedule;
    let slot = |slot: &Slot| {
        let Episode { steps, has_ended, attacks } = slot.episode;
        Ok((store_game(&slot.game)?, v1::Episode { steps, has_ended, attacks: attacks.into() }))
    };
    Ok(v3::Games {
        games: batch.slots.iter().map(slot).collect::<Result<_>>()?,
        schedule: v1::Schedule { garbage, limit, restarts },
        threads: batch.threads,
    })
}

pub(super) fn restore_games(rules: &Arc<Rules>, stored: v3::Games) -> Result<Games> {
    let slot = |(game, v1::Episode { steps, has_ended, attacks })| {
        let episode = Episode { steps, has_ended, attacks: attacks.into() };
        let mut slot = Slot::new(restore_game(rules, game)?);
        slot.episode = episode;
        Ok(slot)
    };
    let mut batch = Games::of_slots(stored.games.into_iter().map(slot).collect::<Result<_>>()?)?;
    let v1::Schedule { garbage, limit, restarts } = stored.schedule;
    (batch.schedule, batch.threads) =
        (Schedule { garbage, limit, restarts, bot: None }, stored.threads.max(1));
    Ok(batch)
}
