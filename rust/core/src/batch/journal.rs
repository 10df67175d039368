//! Taking back the last changes to a batch, for a caller who was interrupted before seeing them.
//!
//! To copy every game before every step would cost more than the step. So the games are copied now
//! and then, and the changes since are kept. To go back is to play fewer of them on that copy.

use std::thread::{self, ThreadId};

use super::games::{Games, Moves};
use super::layout::Views;
use super::slot::Slot;
use crate::error::Result;
use crate::game::Seed;
use crate::position::Position;

/// The work between two copies, in key steps. A copy costs about as much as three.
const WORK_BETWEEN_COPIES: usize = 128;

/// The arguments of [`Games::restart`].
pub type Restart = (usize, Option<Seed>, Option<Box<Position>>);

enum Change {
    Step(Moves, Vec<u32>),
    Receive(Vec<u32>),
    Restart(Vec<Restart>),
    /// A change that depends on more than the batch, and so cannot be made again.
    Outside,
}

/// A moment that a [`Journal`] can go back to: the number of changes before it.
pub type Mark = u64;

/// A batch whose last changes can be taken back.
pub struct Journal {
    games: Games,
    /// The games as they were before `changes`. It is empty until the first mark.
    copy: Vec<Slot>,
    copied_at: Mark,
    changes: Vec<(ThreadId, Change)>,
    work_left: usize,
}

impl Journal {
    /// Starts to keep the changes to `games`.
    pub fn new(games: Games) -> Self {
        Self { games, copy: Vec::new(), copied_at: 0, changes: Vec::new(), work_left: 0 }
    }

    /// The games.
    pub fn games(&self) -> &Games {
        &self.games
    }

    /// The games, for a change that cannot be taken back. After it, no earlier change can be
    /// either.
    pub fn games_mut(&mut self) -> &mut Games {
        self.forget();
        &mut self.games
    }

    /// The games, for a change that only the latest mark can take back. The next mark copies them.
    pub fn games_until_next_mark(&mut self) -> &mut Games {
        self.make(Change::Outside, WORK_BETWEEN_COPIES, Views::default()).expect("it does nothing");
        &mut self.games
    }

    /// Marks this moment. Only the latest mark is sure to be kept.
    pub fn mark(&mut self) -> Mark {
        if self.work_left == 0 {
            let mut copy = std::mem::take(&mut self.copy);
            self.forget();
            self.games.slots.clone_into(&mut copy);
            self.copy = copy;
            self.work_left = WORK_BETWEEN_COPIES;
        }
        self.copied_at + self.changes.len() as Mark
    }

    /// Takes back the changes since `mark`, if this thread made them all.
    pub fn rewind(&mut self, mark: Mark) -> Result<()> {
        let Some(kept) = mark.checked_sub(self.copied_at) else { return Ok(()) };
        let later = self.changes.get(kept as usize..).unwrap_or_default();
        if later.is_empty() || later.iter().any(|(maker, _)| *maker != thread::current().id()) {
            return Ok(());
        }
        self.changes.truncate(kept as usize);
        self.games.restore(&self.copy);
        self.changes
            .iter()
            .try_for_each(|(_, change)| change.make(&mut self.games, Views::default()))
    }

    /// [`Games::observe`].
    pub fn observe(&mut self, views: Views<'_>) {
        self.games.observe(views);
    }

    /// [`Games::step`].
    pub fn step(&mut self, moves: Moves, actions: Vec<u32>, views: Views<'_>) -> Result<()> {
        let work = match moves {
            _ if self.games.schedule.bot.is_some() => WORK_BETWEEN_COPIES,
            Moves::Keys(_) => 1,
            Moves::Placements if self.games.layout().is_of_drops() => 4,
            _ => 16,
        };
        self.make(Change::Step(moves, actions), work, views)
    }

    /// [`Games::receive`].
    pub fn receive(&mut self, rows: Vec<u32>) -> Result<()> {
        self.make(Change::Receive(rows), 1, Views::default())
    }

    /// [`Games::restart`], for each of `games`.
    pub fn restart(&mut self, games: Vec<Restart>) -> Result<()> {
        let work = 1 + 16 * games.len() / self.games.slots.len();
        self.make(Change::Restart(games), work, Views::default())
    }

    fn make(&mut self, change: Change, work: usize, views: Views<'_>) -> Result<()> {
        change.make(&mut self.games, views)?;
        self.changes.push((thread::current().id(), change));
        self.work_left = self.work_left.saturating_sub(work);
        if self.copy.is_empty() {
            self.forget();
        }
        Ok(())
    }

    fn forget(&mut self) {
        self.copied_at += self.changes.len() as Mark;
        self.copy.clear();
        self.changes.clear();
        self.work_left = 0;
    }
}

impl Change {
    fn make(&self, games: &mut Games, views: Views<'_>) -> Result<()> {
        match self {
            Self::Step(moves, actions) => games.step(*moves, actions, views),
            Self::Receive(rows) => games.receive(rows),
            Self::Outside => Ok(()),
            Self::Restart(chosen) => {
                chosen.iter().for_each(|(index, seed, position)| {
                    games.restart(*index, *seed, position.as_deref())
                });
                Ok(())
            }
        }
    }
}
