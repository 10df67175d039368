//! A recorded game as the choices that its player made.

use super::Game;
use super::dealer::Dealer;
use super::event::Change;
use super::replay::{Input, Replay, Sight};
use super::state::State;
use crate::board::{Action, Board};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::memory::check_room;
use crate::position::{Hold, Lock, Phase, PlayerView};
use crate::rules::KindId;
use crate::time::Time;

/// About the memory that one [`PlayedMove`] takes, in all its forms.
const MOVE_BYTES: usize = 2048;

/// One piece of a recorded game.
#[derive(Clone, Debug)]
pub struct PlayedMove {
    /// What the player had to choose from: the pieces as they were when the turn began, and the
    /// board and the garbage as they were when it ended.
    pub view: PlayerView,
    /// That board, with its colours.
    pub board: Board,
    /// What the piece did.
    pub lock: Lock,
    /// When it locked.
    pub time: Time,
    /// Whether it was shifted and turned by more presses than [finesse](crate::Field::finesse) takes.
    pub is_finesse_fault: bool,
}

/// The pieces that a turn begins with.
struct TurnStart {
    kind: KindId,
    dealer: Dealer,
    hold: Hold,
}

impl TurnStart {
    /// That of the turn after the one that `state` is in.
    fn after(state: &State) -> Self {
        let (mut dealer, hold) =
            (state.dealer.clone(), Hold::new(&state.rules, state.position.held()));
        Self { kind: dealer.deal(&state.rules), dealer, hold }
    }

    /// The view of these pieces on the board of `state`, in which a piece is in play.
    fn view(&self, state: &State, now: Time) -> PlayerView {
        let (rules, mut position) = (&state.rules, state.position);
        let attacks = state.garbage.attacks.iter().map(|&(attack, _)| attack).collect();
        let (queue, bag) = (self.dealer.previews(rules).to_vec(), self.dealer.bag(rules));
        // Garbage may have covered the spawn since. The piece then stays where it has got to.
        if let Some(piece) = position.spawn_place(rules, self.kind) {
            (position.player.phase, position.player.hold) = (Phase::Falling(piece), self.hold);
            return PlayerView::of(rules.clone(), position, queue, attacks, bag, now);
        }
        let (queue, bag) = (state.dealer.previews(rules).to_vec(), state.dealer.bag(rules));
        PlayerView::of(rules.clone(), position, queue, attacks, bag, now)
    }
}

impl Replay {
    /// Each piece that locks. Fails as [`Replay::play`] does, or if memory cannot hold them.
    pub fn moves(&self, cancel: &mut Cancel<'_>) -> Result<Vec<PlayedMove>> {
        let first = Game::new(self.setup.clone()).state;
        let Some(piece) = first.piece() else { return Ok(Vec::new()) };
        let mut start =
            TurnStart { kind: piece.kind, dealer: first.dealer, hold: first.position.player.hold };
        let (mut moves, mut before, mut presses) = (Vec::new(), None, Some(0_usize));
        self.watch(cancel, |sight| {
            match sight {
                Sight::Input(Input::Place(_)) => presses = None,
                Sight::Input(Input::Press(key) | Input::Apply(key)) if steers(key) => {
                    presses = presses.map(|count| count.saturating_add(1));
                }
                Sight::BeforeLock(state, _, now) => {
                    before = Some((start.view(state, now.min(Time::MAX)), state.board()));
                    start = TurnStart::after(state);
                }
                Sight::Event(event) => match event.change {
                    Change::Hold(_) => presses = presses.and(Some(0)),
                    Change::Lock(lock) => {
                        let (view, board): (_, Board) =
                            before.take().expect("it was seen before the lock");
                        let is_finesse_fault = presses.replace(0).is_some_and(|presses| {
                            board.field().finesse(lock.piece).is_some_and(|fewest| presses > fewest)
                        });
                        moves.push(PlayedMove {
                            view,
                            board,
                            lock,
                            time: event.time,
                            is_finesse_fault,
                        });
                        if moves.len().is_power_of_two() {
                            check_room(moves.len(), 2 * MOVE_BYTES, "moves")?;
                        }
                    }
                    _ => {}
                },
                Sight::Input(_) => {}
            }
            Ok(())
        })?;
        Ok(moves)
    }
}

fn steers(key: Action) -> bool {
    !matches!(key, Action::SoftDrop | Action::SonicDrop | Action::HardDrop | Action::Hold)
}
