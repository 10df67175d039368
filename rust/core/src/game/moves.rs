//! A recorded game as the choices that its player made.

use super::Game;
use super::dealer::Dealer;
use super::event::{Change, Event};
use super::replay::{Input, Replay, ReplayStep, Watcher};
use super::state::State;
use crate::board::{Action, Board};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::memory::check_room;
use crate::position::{BarePosition, Hold, Lock, Position};
use crate::rules::KindId;
use crate::time::Time;

/// About the memory that one [`Move`] takes, in all its forms.
const MOVE_BYTES: usize = 2048;

/// One piece of a recorded game.
#[derive(Clone, Debug)]
pub struct Move {
    /// What the player had to choose from: the pieces and the time as they were when the turn began,
    /// and the board and the garbage as they were when it ended. Delays count from that time.
    pub position: Position,
    /// The position's board, with its colours.
    pub board: Board,
    /// What the piece did. The piece is in the state in which placements are listed.
    pub lock: Lock,
    /// When it locked.
    pub time: Time,
    /// See [`Event::is_finesse_fault`].
    pub is_finesse_fault: bool,
    /// The keys that were pressed since the last lock, or `None` if [`Game::place`] made the move.
    pub keys: Option<Vec<Action>>,
}

/// The pieces that a turn begins with, and when it does.
struct TurnStart {
    kind: KindId,
    dealer: Dealer,
    hold: Hold,
    time: Time,
}

impl TurnStart {
    /// The pieces that the next turn will begin with, once the piece in play in `state` locks `now`.
    fn after(state: &State, now: Time) -> Self {
        let (mut dealer, hold) =
            (state.dealer.clone(), Hold::new(&state.rules, state.position.held()));
        Self { kind: dealer.deal(&state.rules), dealer, hold, time: now }
    }

    /// The position in which a player has these pieces, on the board of `state`, and plays a `kind`.
    /// If they do not offer that kind, a hold has brought a piece that no preview showed, and it is the
    /// position after that hold. If garbage has covered the spawn, the piece stays where it has got to.
    fn position(&self, state: &State, kind: KindId) -> Position {
        let (rules, position) = (&state.rules, state.position);
        let next = self.dealer.previews(rules).first().copied();
        let offers_kind = |start: &BarePosition| {
            start.playable(rules, next).iter().flatten().any(|piece| piece.kind == kind)
        };
        if let Some(start) = position.at_turn_start(rules, self.kind, self.hold).filter(offers_kind)
        {
            return state.known(start, &self.dealer, self.time);
        }
        let after_hold = position.at_turn_start(rules, kind, position.status().hold);
        state.known(after_hold.unwrap_or(position), &state.dealer, self.time)
    }
}

impl Replay {
    /// Each piece that locks. Fails as [`Replay::play`] does, or if memory cannot hold them.
    pub fn moves(&self, cancel: &mut Cancel<'_>) -> Result<Vec<Move>> {
        let first = Game::new(self.setup.clone()).state;
        let Some(piece) = first.piece() else { return Ok(Vec::new()) };
        let mut start = TurnStart {
            kind: piece.kind,
            dealer: first.dealer,
            hold: first.position.status().hold,
            time: self.setup.origin.time(),
        };
        let (mut moves, mut before, mut keys) = (Vec::new(), None, Some(Vec::new()));
        let mut is_soft_dropping = false;
        self.watch(true, cancel, |step| {
            match step {
                ReplayStep::BeforeLock(state, piece, now) => {
                    before = Some((start.position(state, piece.kind), state.board()));
                    start = TurnStart::after(state, now);
                }
                ReplayStep::Event(Event { time, change: Change::Lock(lock), is_finesse_fault }) => {
                    let (position, board): (_, Board) =
                        before.take().expect("it was seen before the lock");
                    let lock = lock.map(|piece| piece.canonical(board.rules()));
                    let keys = keys.replace(Vec::new());
                    moves.push(Move { position, board, lock, time, is_finesse_fault, keys });
                    if moves.len().is_power_of_two() {
                        check_room(moves.len(), 2 * MOVE_BYTES, "moves")?;
                    }
                }
                // These are the steps of a key that is held.
                ReplayStep::Input(Input::Apply(Action::SoftDrop)) if is_soft_dropping => {}
                ReplayStep::Input(Input::Release(Action::SoftDrop)) => is_soft_dropping = false,
                ReplayStep::Input(input @ (Input::Press(key) | Input::Apply(key))) => {
                    is_soft_dropping |= input == Input::Press(Action::SoftDrop);
                    keys.iter_mut().for_each(|keys| keys.push(key));
                }
                ReplayStep::Input(Input::Place(_)) => keys = None,
                _ => {}
            }
            Ok(())
        })?;
        Ok(moves)
    }

    /// The [`Game::known_position`] just before the clock reaches each of `times`, which must be in
    /// order. Fails as [`Replay::play`] does.
    pub fn positions_before(
        &self,
        times: &[Time],
        cancel: &mut Cancel<'_>,
    ) -> Result<Vec<Position>> {
        check_room(times.len(), MOVE_BYTES, "positions")?;
        let (mut game, mut found) =
            (Game::new(self.setup.clone()), Vec::with_capacity(times.len()));
        let mut watcher = Watcher::new(false, cancel, None);
        for &input in &self.inputs {
            let next = if let Input::Until(time) = input { time } else { game.time() };
            while let Some(&time) = times.get(found.len()).filter(|&&time| (time - next).is_due()) {
                let before = time - Time::SLACK - Time::SLACK;
                if before > game.time() {
                    watcher.perform(&mut game, Input::Until(before))?;
                }
                found.push(game.known_position());
            }
            watcher.perform(&mut game, input)?;
        }
        found.resize(times.len(), game.known_position());
        Ok(found)
    }
}
