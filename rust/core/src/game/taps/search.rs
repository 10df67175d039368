//! Trying taps in the order of time, until every placement has been locked or nothing is left to try.
//!
//! A tap is tried as soon as it is allowed, and again each time that the piece enters a new row. Any
//! other moment could only give the same with less time in hand.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::TapRate;
use super::trial::{LAST_FRAME, Moment, Outcome, Stop, Trial};
use super::visits::{Visit, Visits};
use crate::board::{Action, Piece};
use crate::game::clock::{Clock, KeySet};
use crate::game::{Game, Input};
use crate::geometry::{MAX_BOX, Rotation};
use crate::named::Named;
use crate::rules::{KeyStyle, Rules};
use crate::time::Time;

/// Under less gravity than this, in rows a frame, a player also soft-drops on the way.
const SLOW: f64 = 0.1;

/// The gravity that stands for none, in rows a frame.
const WEIGHTLESS: f64 = 1e-9;

/// Keys that go down in one `frame`. They come up at once, but for a soft drop.
#[derive(Clone, Copy, Default)]
struct Tap {
    frame: u32,
    keys: [Option<Action>; 2],
    /// The frame in which a soft drop comes up, if that is before the lock.
    end: Option<u32>,
}

/// A moment at which the player may tap, and the way there. Its number is that of its visit.
struct Node {
    moment: Moment,
    way: Way,
}

/// The way to a node: the node before, if any, and what was pressed there.
#[derive(Clone, Copy)]
struct Way(Option<usize>, Tap);

/// Work on a node. All that is `Soon` comes first, which under slow gravity is nearly always enough.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    Soon,
    /// Stopping on the next row.
    Later,
}

pub(super) struct Search<'a> {
    game: &'a Game,
    rules: &'a Rules,
    trial: Trial,
    interval: f64,
    gravity: f64,
    /// The way to each placement that is looked for, once it is known.
    targets: FxHashMap<Piece, Option<Way>>,
    /// How many targets have no way yet: of the kind in play, and of the one that holding brings.
    missing: [usize; 2],
    nodes: Vec<Node>,
    visits: Visits,
    /// The tasks that are left, each with its node's frame, presses and number.
    tasks: BinaryHeap<Reverse<(Task, u32, u32, u32)>>,
}

impl<'a> Search<'a> {
    /// Looks for ways to lock `targets`, which are among the placements of `game`.
    pub fn run(game: &'a Game, rate: TapRate, targets: &[Piece]) -> Self {
        let (rules, piece) = (&**game.rules(), game.piece().expect("it has placements"));
        let frame = game.time().whole(rules.frame());
        let gravity = rules.frame_timings().gravity(game.bare_position().level(), frame);
        let gravity = gravity.unwrap_or(0.0).max(WEIGHTLESS);
        let own = targets.iter().filter(|target| target.kind == piece.kind).count();
        let mut search = Self {
            game,
            rules,
            trial: Trial::new(game, piece),
            interval: rate.interval(rules),
            gravity,
            targets: targets.iter().map(|&piece| (piece, None)).collect(),
            missing: [own, targets.len() - own],
            nodes: Vec::with_capacity(512),
            visits: Visits::new(gravity >= SLOW),
            tasks: BinaryHeap::new(),
        };
        let outcome = keys_down(game).try_for_each(|key| search.trial.release(key));
        search.arrive(Way(None, Tap::default()), outcome, (0.0, 0));
        if own < targets.len() && !search.nodes.is_empty() {
            search.hold();
        }
        while search.missing != [0; 2]
            && let Some(Reverse((task, .., number))) = search.tasks.pop()
        {
            let number = number as usize;
            let Some(visit) = search.visits.get(number) else { continue };
            if search.missing[search.side(visit.piece)] > 0 {
                search.work_on(number, visit, task);
            }
        }
        search
    }

    pub fn has_found(&self, target: Piece) -> bool {
        self.targets[&target].is_some()
    }

    /// The inputs that lock `target`, if a way to it was found.
    pub fn inputs(mut self, target: Piece) -> Option<Vec<(Time, Input)>> {
        let last @ Way(from, tap) = self.targets[&target]?;
        let mut ways: Vec<_> =
            std::iter::successors(Some(last), |way| Some(self.nodes[way.0?].way)).collect();
        ways.reverse();

        // The search may have passed the frame of the lock in one stride.
        if let Some(from) = from {
            self.trial.go_back(&self.nodes[from].moment);
            let mut outcome = self.press(tap);
            while outcome.is_ok() {
                if Some(self.trial.now.frame) == tap.end {
                    outcome = self.trial.release(Action::SoftDrop);
                }
                outcome = outcome.and_then(|()| self.trial.wait_until(self.trial.now.frame + 1));
            }
        }
        let end = self.trial.now.frame;

        let time = |frame| self.trial.time_of(frame);
        let mut inputs: Vec<_> =
            keys_down(self.game).map(|key| (time(0), Input::Release(key))).collect();
        for Way(_, tap) in ways {
            for key in tap.keys.into_iter().flatten() {
                let up = if key == Action::SoftDrop { tap.end.unwrap_or(end) } else { tap.frame };
                inputs.extend([
                    (time(tap.frame), Input::Press(key)),
                    (time(up), Input::Release(key)),
                ]);
            }
        }
        if inputs.last().is_none_or(|last| last.0 < time(end)) {
            inputs.push((time(end), Input::Until(time(end))));
        }
        Some(inputs)
    }

    fn work_on(&mut self, number: usize, visit: Visit, task: Task) {
        self.trial.go_back(&self.nodes[number].moment);
        let (field, is_slow) = (self.trial.field(), self.gravity < SLOW);
        let (landed, timers) = (field.dropped(visit.piece), visit.timers);
        let is_airborne = landed.y < visit.piece.y;
        let is_restless = timers.owes_drop
            || timers.stale_keys != KeySet::default()
            || self.trial.state().garbage.rising_rows() > 0;
        // Where a soft drop locks, it must stop short of the ground.
        let spare_rows = u32::from(self.rules.options().controls.soft_drop_locks);
        let room = (visit.piece.y - landed.y) as u32;
        if task == Task::Later {
            // High above the stack, one row is as good as another.
            let height = (visit.piece.y - MAX_BOX).max(0) as u32;
            let rows = height.saturating_sub(field.grid.stack_height()).max(1);
            self.soft_drop(number, visit, room - rows);
            return self.wait_for_next_row(number, visit);
        }

        self.steer(number, visit, is_airborne);
        let placement = Piece { y: landed.y - visit.risen, ..landed }.canonical(self.rules);
        self.finish(number, placement);
        if is_restless {
            let frame = self.go_back(number);
            let outcome = self.trial.wait_until(frame + 1);
            self.arrive(Way(Some(number), Tap::default()), outcome, (0.0, visit.presses));
        } else if is_airborne && (!is_slow || room == spare_rows) {
            self.wait_for_next_row(number, visit);
        }
        if is_airborne && is_slow {
            if room > spare_rows {
                self.soft_drop(number, visit, spare_rows);
            }
            let frame = self.nodes[number].moment.frame;
            self.tasks.push(Reverse((Task::Later, frame, visit.presses, number as u32)));
        }
    }

    /// Tries each shift, each turn, and each pair of them. The trial must be at the node.
    fn steer(&mut self, number: usize, visit: Visit, is_airborne: bool) {
        use Action::{Left, Right, Rotate180, RotateCcw, RotateCw};
        let (field, definition) = (self.trial.field(), self.rules.definition(visit.piece.kind));
        let has_turn = |key: &Action| {
            key.turn().is_some_and(|turn| !definition.tests(Rotation::Spawn, turn).is_empty())
        };
        let turns = [RotateCw, RotateCcw, Rotate180].map(|key| Some(key).filter(has_turn));
        let turns_first = self.rules.options().controls.style == KeyStyle::Tgm;
        let (mut taps, mut count) = ([[None; 2]; 11], 0);
        for (shift, columns) in [(None, 0), (Some(Left), -1), (Some(Right), 1)] {
            let turns = turns.into_iter().flatten().map(Some);
            for turn in shift.map(|_| None).into_iter().chain(turns) {
                let keys @ [first, second] =
                    if turns_first { [turn, shift] } else { [shift, turn] };
                let halfway = first.map_or(Some(visit.piece), |key| field.moved(visit.piece, key));
                let end = second.map_or(halfway, |key| field.moved(halfway?, key));
                // In the air a move that is no kick changes no timer, so its result is known already.
                let is_known = |end: Piece| {
                    is_airborne
                        && visit.timers.rested == 0.0
                        && (end.x, end.y) == (visit.piece.x + columns, visit.piece.y)
                        && self.visits.has_better(&Visit { piece: end, presses: u32::MAX, ..visit })
                };
                // A piece that falls at once may be elsewhere between the shift and the turn.
                let may_move =
                    end.is_some() || shift.and(turn).and(halfway).is_some() && !is_airborne;
                if visit.timers.owes_drop || may_move && !end.is_some_and(is_known) {
                    (taps[count], count) = (keys, count + 1);
                }
            }
        }
        for &keys in &taps[..count] {
            self.tap(number, visit, keys);
        }
    }

    /// Holds at once, or in the next frame if the key has only just come up.
    fn hold(&mut self) {
        let mut number = 0;
        let Some(mut visit) = self.visits.get(0) else { return };
        if visit.timers.stale_keys.has(Action::Hold) {
            let outcome = self.trial.wait_until(1);
            self.arrive(Way(Some(0), Tap::default()), outcome, (0.0, 0));
            number = self.nodes.len() - 1;
            visit = self.visits.get(number).unwrap_or(visit);
        }
        self.tap(number, visit, [Some(Action::Hold), None]);
    }

    fn tap(&mut self, number: usize, visit: Visit, keys: [Option<Action>; 2]) {
        let tap = Tap { frame: self.go_back(number), keys, end: None };
        let outcome = self.press(tap);
        self.wait_for_next_tap(number, visit, tap, outcome);
    }

    /// Holds the soft drop until the piece has no more than this `room` below it.
    fn soft_drop(&mut self, number: usize, visit: Visit, room: u32) {
        let mut tap =
            Tap { frame: self.go_back(number), keys: [Some(Action::SoftDrop), None], end: None };
        let mut outcome = self.press(tap);
        while outcome.is_ok() && self.trial.field().room_below(self.trial.now.piece) > room {
            outcome = self.trial.wait_until(self.trial.now.frame + 1);
        }
        if outcome.is_ok() {
            (tap.end, outcome) = (Some(self.trial.now.frame), self.trial.release(Action::SoftDrop));
        }
        self.wait_for_next_tap(number, visit, tap, outcome);
    }

    /// Locks the piece of a node where it would land, if that is a `placement` still to be found.
    fn finish(&mut self, number: usize, placement: Piece) {
        let hard_drop = self.rules.options().controls.hard_drop.then_some(Some(Action::HardDrop));
        for key in hard_drop.into_iter().chain([Some(Action::SoftDrop), None]) {
            if !matches!(self.targets.get(&placement), Some(None)) {
                return;
            }
            let tap = Tap { frame: self.go_back(number), keys: [key, None], end: None };
            let end = if key == Some(Action::HardDrop) { tap.frame + 1 } else { LAST_FRAME };
            if let Err(stop) = self.press(tap).and_then(|()| self.trial.wait_until(end)) {
                self.note(Way(Some(number), tap), stop);
            }
        }
    }

    fn wait_for_next_row(&mut self, number: usize, visit: Visit) {
        if self.gravity > WEIGHTLESS {
            let quiet = (visit.timers.until_fall - 1.0).max(1.0) as u32;
            let frame = self.go_back(number);
            let mut outcome = self.trial.wait_until(frame.saturating_add(quiet));
            while outcome.is_ok() && self.trial.now.piece == visit.piece {
                outcome = self.trial.wait_until(self.trial.now.frame + 1);
            }
            self.arrive(Way(Some(number), Tap::default()), outcome, (0.0, visit.presses));
        }
    }

    fn wait_for_next_tap(&mut self, number: usize, visit: Visit, tap: Tap, outcome: Outcome) {
        let due = f64::from(tap.frame) + f64::from(visit.lag) + self.interval;
        let frame = ((due + 0.5) as u32).max(tap.frame + 1);
        let lag = if self.trial.now.frame > frame { 0.0 } else { (due - f64::from(frame)) as f32 };
        let outcome = outcome.and_then(|()| self.trial.wait_until(frame));
        let presses = visit.presses + tap.keys.iter().flatten().count() as u32;
        self.arrive(Way(Some(number), tap), outcome, (lag, presses));
    }

    fn press(&mut self, tap: Tap) -> Outcome {
        for key in tap.keys.into_iter().flatten() {
            self.trial.press(key)?;
            if key != Action::SoftDrop {
                self.trial.release(key)?;
            }
        }
        Ok(())
    }

    /// Takes the trial to a node, and returns its frame.
    fn go_back(&mut self, number: usize) -> u32 {
        self.trial.go_back(&self.nodes[number].moment);
        self.trial.now.frame
    }

    /// Notes where the trial has come by this `way`.
    fn arrive(&mut self, way: Way, outcome: Outcome, (lag, presses): (f32, u32)) {
        if let Err(stop) = outcome {
            return self.note(way, stop);
        }
        let Moment { frame, piece, risen, ref clock, .. } = self.trial.now;
        let visit =
            Visit { piece, risen, timers: clock.timers(self.rules, self.gravity), lag, presses };
        if !self.visits.has_better(&visit) {
            self.tasks.push(Reverse((Task::Soon, frame, presses, self.nodes.len() as u32)));
            self.visits.add(visit);
            self.nodes.push(Node { moment: self.trial.save(), way });
        }
    }

    fn note(&mut self, way: Way, Stop(locked): Stop) {
        let Some(piece) = locked.map(|piece| piece.canonical(self.rules)) else { return };
        let side = self.side(piece);
        if let Some(known @ None) = self.targets.get_mut(&piece) {
            *known = Some(way);
            self.missing[side] -= 1;
        }
    }

    /// The index in `missing` of the kind of `piece`.
    fn side(&self, piece: Piece) -> usize {
        usize::from(self.game.piece().is_some_and(|first| first.kind != piece.kind))
    }
}

fn keys_down(game: &Game) -> impl Iterator<Item = Action> {
    Action::ALL.iter().copied().filter(|&key| game.clock.keys_down().has(key))
}
