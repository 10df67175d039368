//! A game as what it is: a pure function of its setup and its inputs.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Game, Handling, Seed};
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
        let mut game = Game::recorded(self.setup.clone());
        for (&input, number) in self.inputs.iter().zip(1_u64..) {
            cancel.tick()?;
            match (input, until) {
                (Input::Until(time), Some(until)) if !(time - until).is_due() => {
                    game.perform(Input::Until(until.max(game.state.clock)), cancel)?;
                    break;
                }
                _ => {
                    game.perform(input, cancel).map_err(|e| e.at(format_args!("input {number}")))?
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
