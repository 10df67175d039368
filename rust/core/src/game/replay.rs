//! A game as what it is: a pure function of its setup and its inputs.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Game, Handling, Seed, State};
use crate::board::Board;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::piece::{Action, Piece};
use crate::rules::KindId;
use crate::time::Time;

/// All that a game starts from.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    /// The board, and with it the rules.
    pub board: Board,
    /// The seed of the pieces and of the holes in garbage.
    pub seed: Seed,
    /// The player's settings.
    pub handling: Handling,
    /// Kinds of the board's rules, dealt before the randomizer's.
    pub queue: Arc<[KindId]>,
    /// A kind of the board's rules that starts in hold.
    pub held: Option<KindId>,
}

/// One call that changed a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    /// Time ran on to this moment.
    Until(Time),
    /// [`Game::press`].
    Press(Action),
    /// [`Game::charge`].
    Charge(Action),
    /// [`Game::release`].
    Release(Action),
    /// [`Game::apply`].
    Apply(Action),
    /// [`Game::place`].
    Place(Piece),
    /// [`Game::add_garbage`], with its rows and hole.
    AddGarbage(u32, u8),
    /// [`Game::receive`].
    Receive(u32),
}

/// A recorded game.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    /// What it started from.
    pub setup: Setup,
    /// What was done to it, in order.
    pub inputs: Vec<Input>,
}

impl Replay {
    /// The time that it covers.
    pub fn duration(&self) -> Time {
        let time = |input: &Input| if let Input::Until(time) = input { Some(*time) } else { None };
        self.inputs.iter().rev().find_map(time).unwrap_or_default()
    }

    /// The game as it stood at `until`, or at the end, still recording. Fails if an input cannot
    /// be played or `cancel` fires.
    pub fn play(&self, until: Option<Time>, cancel: &mut Cancel<'_>) -> Result<Game> {
        self.watch(until, &mut |_, _| cancel.tick())
    }

    /// Gives `take` each piece that locks, with the board before it does, and returns the game at
    /// its end. Fails as [`Replay::play`] does, or if `take` does.
    pub(crate) fn for_each_lock(
        &self,
        cancel: &mut Cancel<'_>,
        mut take: impl FnMut(Arc<Board>, Piece) -> Result<()>,
    ) -> Result<Game> {
        let (mut before, mut pieces) = (Arc::new(self.setup.board.clone()), 0);
        self.watch(None, &mut |board, state| {
            let before = std::mem::replace(&mut before, board.clone());
            if let Some(lock) = state.last_lock.filter(|_| state.tally.pieces > pieces) {
                pieces = state.tally.pieces;
                take(before, lock.piece)?;
            }
            cancel.tick()
        })
    }

    fn watch(
        &self,
        until: Option<Time>,
        watch: &mut dyn FnMut(&Arc<Board>, &State) -> Result<()>,
    ) -> Result<Game> {
        let mut game = Game::recorded(self.setup.clone());
        for (&input, number) in self.inputs.iter().zip(1_u64..) {
            match (input, until) {
                (Input::Until(time), Some(until)) if !(time - until).is_due() => {
                    game.perform(Input::Until(until.max(game.state.clock)), watch)?;
                    break;
                }
                _ => {
                    game.perform(input, watch).map_err(|e| e.at(format_args!("input {number}")))?
                }
            }
        }
        Ok(game)
    }

    pub(super) fn record(&mut self, input: Input) {
        match (self.inputs.last_mut(), input) {
            (Some(last @ Input::Until(_)), Input::Until(_)) => *last = input,
            _ => self.inputs.push(input),
        }
    }
}
