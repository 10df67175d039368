//! Games under one set of rules that step together.

use std::hint::black_box;
use std::sync::Arc;

use super::afterstates::Afterstates;
use super::layout::{Layout, Views, take};
use super::slot::{Move, Outcome, Schedule, Slot, Step};
use crate::board::Board;
use crate::cancel::Cancel;
use crate::error::{ErrorKind, Result};
use crate::game::{Game, Handling, Seed, Setup};
use crate::memory::check_room;
use crate::named::Named;
use crate::piece::Action;
use crate::placements::list_each;
use crate::pool::share;
use crate::rules::Rules;
use crate::time::Time;

/// The key action that makes no input.
pub const WAIT: usize = Action::ALL.len();

/// The games that a thread takes at a time: enough to fill the lanes for each kind.
const PART: usize = 256;

/// Those that take a key together: few enough to stay in the fastest cache until they are observed.
const KEY_PART: usize = 128;

/// What the actions of a step stand for.
#[derive(Clone, Copy, Debug)]
pub enum Moves {
    /// An [`Action`] or [`WAIT`], after which this much time passes.
    Keys(Time),
    /// A placement, as [`Layout::action`] numbers it. One that is not possible does nothing.
    Placements,
}

/// A batch. Each game goes as it would alone.
#[derive(Clone, Debug)]
pub struct Games {
    rules: Arc<Rules>,
    layout: Layout,
    pub(crate) slots: Vec<Slot>,
    outcomes: Vec<Outcome>,
    /// What a player sees of each game, one after another.
    sights: Vec<u8>,
    /// What makes them into episodes.
    pub schedule: Schedule,
    /// The most threads that a call uses.
    pub threads: usize,
}

impl Games {
    /// Refuses `count` games if memory could not hold them once their boards are full.
    pub fn check_room(rules: &Rules, count: usize) -> Result<()> {
        let layout = Layout::of(rules);
        let cells = layout.width * (4 * layout.actions[4] + 2 * layout.rows);
        check_room(count, size_of::<(Slot, Outcome, Board)>() + cells + 128 * layout.width, "games")
    }

    /// `count` new games, with the seeds that `seed` gives for their indices.
    pub fn new(
        rules: Arc<Rules>,
        count: usize,
        mut seed: impl FnMut(usize) -> Result<Seed>,
        cancel: &mut Cancel<'_>,
    ) -> Result<Self> {
        Self::check_room(&rules, count)?;
        let (handling, queue) = (Handling::of(&rules), Arc::<[_]>::default());
        let (mut slots, rows) = (Vec::with_capacity(count), Layout::of(&rules).rows);
        for index in 0..count {
            cancel.tick()?;
            // A board that never has to grow stays beside the rest of its game in memory.
            let (board, queue) = (Board::with_room(rules.clone(), rows), queue.clone());
            slots.push(Slot::new(Game::new(Setup {
                board,
                seed: seed(index)?,
                handling,
                queue,
                held: None,
            })));
        }
        Self::of_slots(slots)
    }

    /// A batch of `games`. Refused if there are none, or their rules differ.
    pub fn of(games: Vec<Game>) -> Result<Self> {
        games.first().map_or(Ok(()), |game| Self::check_room(game.board().rules(), games.len()))?;
        Self::of_slots(games.into_iter().map(Slot::new).collect())
    }

    pub(crate) fn of_slots(mut slots: Vec<Slot>) -> Result<Self> {
        let first = slots
            .first()
            .ok_or_else(|| ErrorKind::Value.because("a batch needs at least one game"))?;
        let rules = first.game.board().rules().clone();
        if let Some(index) = slots.iter().position(|slot| *slot.game.board().rules() != rules) {
            return Err(
                ErrorKind::Rules.because(format!("games[{index}] has other rules than games[0]"))
            );
        }
        let outcomes = slots.iter().map(Slot::standing).collect();
        let layout = Layout::of(&rules);
        let mut sights = vec![0; slots.len() * layout.sight_size()];
        for (slot, sight) in slots.iter_mut().zip(sights.chunks_mut(layout.sight_size())) {
            slot.look(&layout, sight);
        }
        Ok(Self {
            layout,
            rules,
            slots,
            outcomes,
            sights,
            schedule: Schedule::default(),
            threads: 1,
        })
    }

    /// The sizes of their arrays.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The game at `index`.
    pub fn get(&self, index: usize) -> Option<&Game> {
        self.slots.get(index).map(|slot| &slot.game)
    }

    /// What the last step or restart did to each game.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// Starts the game at `index` again on an empty board. With no `seed`, the next one follows
    /// from the last.
    pub fn restart(&mut self, index: usize, seed: Option<Seed>) {
        self.slots[index].restart(seed);
        self.outcomes[index] = self.slots[index].standing();
        self.look(index);
    }

    /// Queues an attack on each game. If one of `rows` is out of range, none is queued.
    pub fn receive(&mut self, rows: &[i64]) -> Result<()> {
        self.check("rows", rows, 1_000_000_001)?;
        for (index, &rows) in rows.iter().enumerate().filter(|(_, rows)| **rows > 0) {
            self.slots[index].game.receive(rows)?;
            self.look(index);
        }
        Ok(())
    }

    /// Makes one of `actions` in each game, and observes it. If one is out of range, none is made.
    pub fn step(&mut self, moves: Moves, actions: &[i64], views: Views<'_>) -> Result<()> {
        let count =
            if let Moves::Placements = moves { self.layout.action_count() } else { WAIT + 1 };
        self.check("actions", actions, count)?;
        self.run(Some((moves, actions)), views);
        Ok(())
    }

    /// Writes what a player sees of each game.
    pub fn observe(&mut self, views: Views<'_>) {
        self.run(None, views);
    }

    /// The placements of each game.
    pub fn afterstates(&mut self) -> Result<Afterstates<'_>> {
        share(self.threads, self.slots.chunks_mut(PART), |slots| list(&self.rules, slots));
        let (layout, slots) = (self.layout, &self.slots);
        let parents = slots
            .iter()
            .map(|slot| (slot.game.board().grid(), slot.game.piece().map(|piece| piece.kind)));
        check_room(slots.len(), 128 * layout.width, "games' placements")?;
        let lists = slots.iter().map(|slot| slot.placements.clone()).collect();
        Ok(Afterstates { rules: &self.rules, parents: parents.collect(), lists })
    }

    fn check(&self, name: &str, values: &[i64], count: usize) -> Result<()> {
        let refuse = |message: String| Err(ErrorKind::Value.because(message));
        if values.len() != self.slots.len() {
            return refuse(format!(
                "{name} must have {} items, not {}",
                self.slots.len(),
                values.len()
            ));
        }
        match values.iter().position(|&value| value as u64 >= count as u64) {
            Some(index) => refuse(format!(
                "{name}[{index}] must be from 0 to {}, not {}",
                count - 1,
                values[index]
            )),
            None => Ok(()),
        }
    }

    fn look(&mut self, index: usize) {
        let size = self.layout.sight_size();
        self.slots[index].look(&self.layout, &mut self.sights[index * size..][..size]);
    }

    fn run(&mut self, step: Option<(Moves, &[i64])>, mut views: Views<'_>) {
        let (rules, layout, schedule) = (&*self.rules, &self.layout, self.schedule);
        let (mut outcomes, mut sights) = (&mut self.outcomes[..], &mut self.sights[..]);
        let size = if let Some((Moves::Keys(_), _)) = step { KEY_PART } else { PART };
        let parts = self.slots.chunks_mut(size).zip((0..).step_by(size)).map(|(slots, start)| {
            let count = slots.len();
            let (outcomes, sights) =
                (take(&mut outcomes, count), take(&mut sights, count * layout.sight_size()));
            (Part { rules, layout, slots, outcomes, sights }, start, views.take(layout, count))
        });
        share(self.threads, parts, |(mut part, start, views)| {
            if let Some((moves, actions)) = step {
                part.step(moves, &actions[start..][..part.slots.len()], schedule);
            }
            part.observe(views);
        });
    }
}

/// The games that one thread has in hand.
struct Part<'a> {
    rules: &'a Rules,
    layout: &'a Layout,
    slots: &'a mut [Slot],
    outcomes: &'a mut [Outcome],
    sights: &'a mut [u8],
}

impl Part<'_> {
    fn step(&mut self, moves: Moves, actions: &[i64], schedule: Schedule) {
        let time = if let Moves::Keys(time) = moves { time } else { Time::ZERO };
        let mut step = Step { layout: self.layout, schedule, time, events: Vec::new() };
        let size = self.layout.sight_size();
        if let Moves::Placements = moves {
            list(self.rules, self.slots);
            for (index, &action) in actions.iter().enumerate() {
                let sight = &mut self.sights[index * size..][..size];
                self.slots[index].step(
                    Move::Place(action as usize),
                    &mut step,
                    sight,
                    &mut self.outcomes[index],
                );
            }
            return;
        }
        // Games with the same key go one after another, so that the CPU can foresee their branches.
        let (mut groups, mut counts) = ([[0_u8; KEY_PART]; WAIT + 1], [0; WAIT + 1]);
        for (index, &action) in actions.iter().enumerate() {
            groups[action as usize][counts[action as usize]] = index as u8;
            counts[action as usize] += 1;
        }
        // These reads wait for memory all at once, where the steps would each wait in turn.
        black_box(self.slots.iter().fold(0, |sum: u64, slot| sum ^ slot.touch()));
        for (action, (group, count)) in groups.iter().zip(counts).enumerate() {
            let own = Move::Key(Action::ALL.get(action).copied());
            let group = group[..count].iter().copied().map(usize::from);
            for index in group {
                let sight = &mut self.sights[index * size..][..size];
                self.slots[index].step(own, &mut step, sight, &mut self.outcomes[index]);
            }
        }
    }

    fn observe(&mut self, mut views: Views<'_>) {
        let (rules, layout) = (self.rules, self.layout);
        if !views.board.is_empty() {
            let sights = self.sights.chunks_exact(layout.sight_size());
            for (index, (slot, sight)) in self.slots.iter().zip(sights).enumerate() {
                layout.observe(rules, sight, slot.game.piece(), &mut views, index);
            }
        }
        if !views.mask.is_empty() {
            list(rules, self.slots);
            for (slot, mask) in self.slots.iter().zip(views.mask.chunks_mut(layout.action_count()))
            {
                mask.fill(0);
                slot.placements.iter().for_each(|&own| mask[layout.action_in(&slot.game, own)] = 1);
            }
        }
    }
}

/// Lists the placements of those of `slots` that have moved since they last were.
fn list(rules: &Rules, slots: &mut [Slot]) {
    let mut searches = Vec::new();
    let mut lists = Vec::new();
    for slot in slots.iter_mut().filter(|slot| !slot.is_listed) {
        let (grid, owner) = (slot.game.board().grid(), lists.len());
        searches.extend(slot.game.starts(true).map(|start| (owner, grid, start.into())));
        slot.placements.clear();
        slot.is_listed = true;
        lists.push(&mut slot.placements);
    }
    list_each(rules, &searches, |owner, found| lists[owner].extend(found));
}
