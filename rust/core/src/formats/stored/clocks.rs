//! Clocks, to and from their stored types.

use super::games::{require, restore_kind};
use super::values::invalid;
use super::{v1, v2};
use crate::error::Result;
use crate::game::Handling;
use crate::game::clock::continuous::{self, Continuous};
use crate::game::clock::nes::{self, Nes};
use crate::game::clock::tetrio::{self, Tetrio};
use crate::game::clock::{AnyClock, Clock, KeySet};
use crate::rules::{ClockSystem, Rules};
use crate::time::Time;

/// No timer that counts frames can be further from zero than this.
const MAX_FRAMES: f64 = 1e19;

/// No piece is further than this from where depth is counted.
const MAX_DEPTH: f64 = 1000.0;

/// The part of `clock` that version 1 has a place for, and the rest.
pub(super) fn store_clock(clock: &AnyClock) -> (Continuous, v2::Clock) {
    let blank = Continuous::new(clock.handling(), clock.time());
    match *clock {
        AnyClock::Continuous(clock) => {
            (clock, v2::Clock::Continuous { safe_until: clock.safe_until.to_string() })
        }
        AnyClock::Tetrio(clock) => (blank, v2::Clock::Tetrio(store_tetrio(clock))),
        AnyClock::Nes(clock) => (blank, v2::Clock::Nes(store_nes(clock))),
    }
}

/// Puts together what [`store_clock`] took apart.
pub(super) fn restore_clock(
    rules: &Rules,
    old: Continuous,
    rest: Option<v2::Clock>,
) -> Result<AnyClock> {
    let Continuous { handling, time, now, .. } = old;
    require(
        (Time::ZERO..=Time::MAX).contains(&time) && (time..=time + Time::SLACK).contains(&now),
    )?;
    Ok(match (rules.options().timing.clock, rest) {
        (ClockSystem::Continuous, None) => AnyClock::Continuous(old),
        (ClockSystem::Continuous, Some(v2::Clock::Continuous { safe_until })) => {
            AnyClock::Continuous(Continuous { safe_until: safe_until.parse()?, ..old })
        }
        (ClockSystem::Tetrio, Some(v2::Clock::Tetrio(stored))) => {
            AnyClock::Tetrio(restore_tetrio(Tetrio::new(rules, handling, time), stored)?)
        }
        (ClockSystem::Nes, Some(v2::Clock::Nes(stored))) => {
            AnyClock::Nes(restore_nes(rules, Nes::new(rules, handling, time), stored)?)
        }
        _ => return Err(invalid("its clock is not that of its rules")),
    })
}

pub(super) fn store_keys(keys: continuous::Keys) -> v1::Keys {
    let continuous::Keys { down, right_is_later, waits, blocked, dropping } = keys;
    let waits = waits.map(|wait| wait.to_string());
    v1::Keys { down: down.0, right_is_later, waits, blocked, dropping }
}

/// The continuous clock of `stored`, without the timers of its phase.
pub(super) fn restore_continuous(handling: Handling, stored: &v1::State) -> Result<Continuous> {
    let v1::Keys { down, right_is_later, waits: [ref left, ref right], blocked, dropping } =
        stored.keys;
    let (down, waits) = (KeySet(down), [left.parse()?, right.parse()?]);
    Ok(Continuous {
        now: stored.now.parse()?,
        keys: continuous::Keys { down, right_is_later, waits, blocked, dropping },
        ..Continuous::new(handling, stored.clock.parse()?)
    })
}

fn store_tetrio(clock: Tetrio) -> v2::TetrioClock {
    let Tetrio { subframe, spawn_frame, rise_frame, .. } = clock;
    let tetrio::Keys { charges, repeats, down, right_is_active, blocked, safe_steps } = clock.keys;
    let tetrio::Falling {
        depth,
        timer,
        first_frame,
        lowest,
        resets,
        turns,
        recent_turns,
        owes_drop,
    } = clock.falling;
    v2::TetrioClock {
        subframe,
        spawn_frame,
        rise_frame,
        down: down.0,
        charges,
        repeats,
        right_is_active,
        blocked,
        safe_steps,
        depth,
        timer,
        first_frame,
        lowest,
        resets,
        turns,
        recent_turns,
        owes_drop,
    }
}

fn restore_tetrio(mut clock: Tetrio, stored: v2::TetrioClock) -> Result<Tetrio> {
    let v2::TetrioClock { down, charges, repeats, right_is_active, blocked, safe_steps, .. } =
        stored;
    let v2::TetrioClock { depth, timer, first_frame, lowest, resets, turns, recent_turns, .. } =
        stored;
    require((0.0..1.0).contains(&stored.subframe) && depth.abs() < MAX_DEPTH)?;
    require(
        charges.iter().chain(&repeats).chain([&timer]).all(|frames| frames.abs() < MAX_FRAMES),
    )?;
    (clock.subframe, clock.spawn_frame, clock.rise_frame) =
        (stored.subframe, stored.spawn_frame, stored.rise_frame);
    clock.keys =
        tetrio::Keys { charges, repeats, down: KeySet(down), right_is_active, blocked, safe_steps };
    let owes_drop = stored.owes_drop;
    clock.falling = tetrio::Falling {
        depth,
        timer,
        first_frame,
        lowest,
        resets,
        turns,
        recent_turns,
        owes_drop,
    };
    Ok(clock)
}

fn store_nes(clock: Nes) -> v2::NesClock {
    let Nes { spawn_frame, safe_frame, buried, .. } = clock;
    let nes::Keys { until_repeat, down, tapped, read, blocked } = clock.keys;
    let nes::Falling { frames, spare, wait, soft_drop, owes_drop } = clock.falling;
    let ([down, tapped, read], buried) = ([down.0, tapped.0, read.0], buried.map(|kind| kind.0));
    v2::NesClock {
        spawn_frame,
        safe_frame,
        buried,
        down,
        tapped,
        read,
        until_repeat,
        blocked,
        frames,
        spare,
        wait,
        soft_drop,
        owes_drop,
    }
}

fn restore_nes(rules: &Rules, mut clock: Nes, stored: v2::NesClock) -> Result<Nes> {
    let v2::NesClock { until_repeat, blocked, frames, spare, wait, soft_drop, owes_drop, .. } =
        stored;
    require(
        [until_repeat, spare].iter().chain(&soft_drop).all(|frames| frames.abs() < MAX_FRAMES),
    )?;
    let [down, tapped, read] = [stored.down, stored.tapped, stored.read].map(KeySet);
    (clock.spawn_frame, clock.safe_frame) = (stored.spawn_frame, stored.safe_frame);
    clock.buried = stored.buried.map(|number| restore_kind(rules, number)).transpose()?;
    clock.keys = nes::Keys { until_repeat, down, tapped, read, blocked };
    clock.falling = nes::Falling { frames, spare, wait, soft_drop, owes_drop };
    Ok(clock)
}
