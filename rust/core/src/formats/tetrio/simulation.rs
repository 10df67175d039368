//! Playing a game's events, and comparing what comes of them with what its file says.

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::events::{Attack, Event, Happening};
use super::layouts::{FinalBoard, StoredResult};
use super::{damaged, named, not_modelled};
use crate::board::Action;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::game::clock::TimedInput;
use crate::game::play::Listener;
use crate::game::{Game, Replay, Setup, Subframe};
use crate::time::Time;

/// The reasons for which a game is lost.
const LOSSES: [&str; 3] = ["topout", "garbagesmash", "topout_clear"];

pub(super) struct Played {
    pub replay: Replay,
    pub differences: Vec<String>,
}

/// A game's totals, as its file has them. A missing count is 0.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Totals {
    piecesplaced: f64,
    lines: f64,
    score: f64,
    garbage: GarbageTotals,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct GarbageTotals {
    attack: f64,
    sent: f64,
}

/// Counts what the game sends.
struct Outbox<'a, 'c> {
    /// The rows that had been sent after each number of attacks, from none.
    sent_after: Vec<u64>,
    cancel: &'a mut Cancel<'c>,
}

impl Listener for Outbox<'_, '_> {
    const HEARS_EVENTS: bool = false;

    fn on_attack(&mut self, rows: u64) {
        self.sent_after.push(self.sent(usize::MAX).saturating_add(rows));
    }

    #[inline]
    fn after_step(&mut self) -> Result<()> {
        self.cancel.tick()
    }
}

impl Outbox<'_, '_> {
    /// The rows of the first so many `attacks`.
    fn sent(&self, attacks: usize) -> u64 {
        self.sent_after[attacks.min(self.sent_after.len() - 1)]
    }
}

struct Simulation<'a, 'c> {
    game: Game,
    outbox: Outbox<'a, 'c>,
    /// The frame that the game has reached, and the tenth of it.
    moment: (u64, u64),
    /// How far into a frame each of its tenths is.
    tenths: [Time; 10],
    /// The ticket of each attack, by the file's id for it.
    tickets: FxHashMap<Option<u64>, u64>,
}

/// Plays `events`. If none of them ends the game, it goes on to the last of its `frames`.
pub(super) fn play(
    setup: Setup,
    events: &[Event<'_>],
    frames: u64,
    result: &StoredResult<'_>,
    cancel: &mut Cancel<'_>,
) -> Result<Played> {
    let frame = setup.origin.rules().frame();
    let mut simulation = Simulation {
        tenths: std::array::from_fn(|tenth| frame.scaled(tenth as u64, 10)),
        game: Game::recorded(setup),
        outbox: Outbox { sent_after: vec![0], cancel },
        moment: (0, 0),
        tickets: FxHashMap::default(),
    };
    events.iter().try_for_each(|event| simulation.take(event))?;
    let last = match events.last() {
        Some(&Event { frame, what: Happening::End(_) }) => frame,
        _ => frames,
    };
    let reason = result.reason.as_deref().unwrap_or_default();
    // A piece that locks by itself may end the game in its last frame, for better or worse.
    let has_line_goal = simulation.game.rules().options().levels.line_goal.get() > 0;
    let ends_in_the_frame = LOSSES.contains(&reason) || reason == "clear" && has_line_goal;
    simulation.go_to(last + u64::from(ends_in_the_frame), 0)?;
    let differences = simulation.differences(result)?;
    let replay = simulation.game.replay()?.expect("it records");
    Ok(Played { replay, differences })
}

impl Simulation<'_, '_> {
    #[inline]
    fn take(&mut self, &Event { frame, ref what }: &Event<'_>) -> Result<()> {
        if frame < self.moment.0 {
            let reason =
                format!("an event of frame {frame} follows one of frame {}", self.moment.0);
            return Err(damaged(reason));
        }
        let (subframe, input) = match *what {
            Happening::Hoist(key @ (Action::Left | Action::Right), at) => {
                (at, TimedInput::Charge(key))
            }
            Happening::Press(key, at) | Happening::Hoist(key, at) => (at, TimedInput::Press(key)),
            Happening::Release(key, at) => (at, TimedInput::Release(key)),
            Happening::Idle(at, _) => (at, TimedInput::Subframe(at)),
            Happening::Retry => return Err(not_modelled(&named("key", "retry"))),
            Happening::Attack(ref attack) => return self.announce(frame, attack),
            Happening::Confirm(id) => {
                self.go_to(frame, 0)?;
                return self.tickets.get(&id).map_or(Ok(()), |&ticket| self.game.confirm(ticket));
            }
            Happening::End(_) => return self.go_to(frame, 0),
            Happening::Full(_) | Happening::Ignored | Happening::Unknown(_) => return Ok(()),
        };
        let (tenth, is_exact) = tenth_of(subframe);
        self.go_to(frame, tenth)?;
        if !is_exact {
            self.run(TimedInput::Subframe(subframe))?;
        }
        self.run(input)
    }

    fn announce(&mut self, frame: u64, attack: &Attack) -> Result<()> {
        self.go_to(frame, 0)?;
        let seen = attack.seen.map(|attacks| self.outbox.sent(attacks));
        let ticket = self.game.announce(attack.rows, attack.hole, seen);
        let ticket =
            ticket.map_err(|error| damaged(format!("the attack in frame {frame}: {error}")))?;
        self.tickets.insert(attack.id, ticket);
        Ok(())
    }

    /// Lets time pass to that `tenth` of `frame`, unless it has already.
    #[inline]
    fn go_to(&mut self, frame: u64, tenth: u64) -> Result<()> {
        if (frame, tenth) <= self.moment {
            return Ok(());
        }
        self.moment = (frame, tenth);
        let start = self.game.rules().frame().times(frame);
        self.run(TimedInput::Until(start + self.tenths[tenth as usize]))
    }

    fn run(&mut self, input: TimedInput) -> Result<()> {
        self.game.run(input, &mut self.outbox)
    }

    fn differences(&self, result: &StoredResult<'_>) -> Result<Vec<String>> {
        let totals = Some(result.stats).filter(|stats| stats.get().starts_with('{'));
        let totals = totals.and_then(|stats| Totals::deserialize(stats).ok());
        let totals = totals.ok_or_else(|| damaged("a game's \"stats\" are not its totals"))?;
        let position = self.game.bare_position();
        let counts = [
            ("pieces", totals.piecesplaced, position.pieces()),
            ("lines", totals.lines, position.lines()),
            ("score", totals.score, self.game.score()),
            ("attack", totals.garbage.attack, self.game.attack()),
            ("rows sent", totals.garbage.sent, position.sent()),
        ];
        let mut differences: Vec<_> = counts
            .into_iter()
            .filter(|&(_, theirs, ours)| theirs != ours as f64)
            .map(|(name, theirs, ours)| {
                format!("{name}: the file has {theirs}, and its keys give {ours}")
            })
            .collect();
        if result.board.as_ref().is_some_and(|board| !self.ends_on(board)) {
            differences.push("final board: the file has another than its keys give".into());
        }
        Ok(differences)
    }

    fn ends_on(&self, board: &FinalBoard) -> bool {
        let grid = self.game.bare_position().grid();
        let has_row = |(row, y): (&Vec<Option<_>>, i32)| {
            row.len() == grid.width()
                && row.iter().zip(0..).all(|(cell, x)| grid.get(x, y) == Some(cell.is_some()))
        };
        board.len() == grid.height() && board.iter().rev().zip(0..).all(has_row)
    }
}

/// The last tenth of a frame that is not after `subframe`, and whether it is exactly there.
#[inline]
fn tenth_of(subframe: Subframe) -> (u64, bool) {
    let nearest = (subframe.get() * 10.0 + 0.5) as u64;
    let there = nearest as f64 / 10.0;
    (nearest - u64::from(there > subframe.get()), there == subframe.get())
}
