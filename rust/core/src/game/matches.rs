//! A match: two games, and the clock that says whose move it is.

use std::sync::Arc;

use super::event::{Change, Event};
use super::random::Seed;
use super::real_time::{MAX_EVENTS, too_many_events};
use super::state::ClockMode;
use super::{Game, Setup, versus};
use crate::board::Piece;
use crate::error::{Error, ErrorKind, Result, counted, quoted};
use crate::position::Lock;
use crate::rules::Rules;
use crate::time::Time;

/// How a player moves in a match with a clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace(Option<f64>);

impl Pace {
    /// The player presses keys, under the rules' gravity and delays.
    pub const KEYS: Self = Self(None);

    /// The player places so many `pieces` a second, the first at once. Time does not move its piece.
    pub fn per_second(pieces: f64) -> Result<Self> {
        let pace = (0.001..=1000.0).contains(&pieces).then_some(Self(Some(pieces)));
        pace.ok_or_else(|| Self::refusal(&format!("{pieces:?}")))
    }

    /// The pace that has this `name`, of which there is only `keys`.
    pub fn named(name: &str) -> Result<Self> {
        (name == "keys").then_some(Self::KEYS).ok_or_else(|| Self::refusal(&quoted(name)))
    }

    fn refusal(given: &str) -> Error {
        let choices = "from 0.001 to 1000 pieces a second, or \"keys\"";
        ErrorKind::Invalid.because(format!("a pace must be {choices}, not {given}"))
    }

    /// The pieces a second; `None` for a player with keys.
    pub fn pieces_per_second(self) -> Option<f64> {
        self.0
    }

    fn interval(self) -> Option<Time> {
        self.0.map(|pieces| Time::saturating(1000.0 / pieces))
    }
}

/// Two games that attack each other. With no paces, both players place a piece at once and no time
/// passes. A call that is refused changes nothing.
///
/// ```
/// use minokit::{Match, Pace, Piece, Rules};
///
/// let paces = [Pace::per_second(1.0)?, Pace::per_second(3.0)?];
/// let mut duel = Match::new(Rules::preset("tetrio")?, 1_u64.into(), Some(paces), false);
/// while !duel.is_over() {
///     let first_placement = |player: usize| duel.games()[player].placements(false)[0];
///     duel.place(&duel.due().map(first_placement).collect::<Vec<Piece>>())?;
/// }
/// assert_eq!(duel.winner(), Some(0));
/// # Ok::<(), minokit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match {
    pub(crate) games: [Game; 2],
    pub(crate) paces: Option<[Pace; 2]>,
    pub(crate) time: Time,
    /// When each player must next place a piece. It has no meaning for a player with keys.
    pub(crate) next_moves: [Time; 2],
}

impl Match {
    /// A match on empty boards. Each player is dealt pieces of its own, which follow from `seed`.
    pub fn new(rules: &Arc<Rules>, seed: Seed, paces: Option<[Pace; 2]>, records: bool) -> Self {
        let start = if records { Game::recorded } else { Game::new };
        let games = versus::seeds(seed).map(|seed| start(Setup::new(rules.clone(), seed)));
        Self::from_games(games, paces).expect("a new game has a piece, or is over")
    }

    /// A match between `games`, from where they stand. Under a clock, the game that has been played
    /// for less time first waits for the other. Refused if a player who places pieces has none.
    pub fn from_games(mut games: [Game; 2], paces: Option<[Pace; 2]>) -> Result<Self> {
        let time = games[0].time().max(games[1].time());
        for (player, game) in games.iter_mut().enumerate() {
            let mode = match paces.map(|paces| paces[player]) {
                None => ClockMode::Stopped,
                Some(Pace::KEYS) => ClockMode::Running,
                Some(_) => ClockMode::Paced,
            };
            let must_wait = paces.is_some() && !(time - game.time()).is_due();
            if (must_wait || mode != ClockMode::Running)
                && game.piece().is_none()
                && !game.is_over()
            {
                let message = format!("the game of player {player} is between pieces");
                return Err(ErrorKind::Invalid.because(message));
            }
            if must_wait {
                game.set_clock(ClockMode::Paced);
                game.advance(time - game.time())?;
            }
            game.set_clock(mode);
        }
        Ok(Self { games, paces, time, next_moves: [time; 2] })
    }

    /// A copy in which what the players cannot see is drawn anew from `seed`.
    pub fn reseeded(&self, seed: Seed) -> Self {
        let seeds = versus::seeds(seed);
        Self { games: [0, 1].map(|player| self.games[player].reseeded(seeds[player])), ..*self }
    }

    /// The two games.
    pub fn games(&self) -> &[Game; 2] {
        &self.games
    }

    /// The time played. It stops when the match ends.
    pub fn time(&self) -> Time {
        self.time
    }

    /// Whether either game has ended.
    pub fn is_over(&self) -> bool {
        versus::is_over(self.games.each_ref())
    }

    /// The player who has reached the goal, or whose opponent is out; `None` in a draw and until the end.
    pub fn winner(&self) -> Option<usize> {
        versus::winner(self.games.each_ref())
    }

    /// The players who must place a piece now.
    pub fn due(&self) -> impl Iterator<Item = usize> {
        let is_due = |player| self.next_move(player).is_some_and(|at| (at - self.time).is_due());
        (0..2).filter(move |&player| !self.is_over() && is_due(player))
    }

    /// Refuses a `count` of pieces that is not one for each player who is [due](Match::due).
    pub fn check_count(&self, count: usize) -> Result<()> {
        let message = match self.due().count() {
            due if due == count => return Ok(()),
            _ if self.is_over() => "cannot place a piece: the match is over".into(),
            0 => "cannot place a piece: no player is due".into(),
            due => format!("pieces must have {}, one for each who is due", counted(due, "item")),
        };
        Err(ErrorKind::IllegalMove.because(message))
    }

    /// Plays one of `pieces` for each player who is [due](Match::due), all at the same moment. If
    /// no player has keys, the clock then runs to the next move.
    pub fn place(&mut self, pieces: &[Piece]) -> Result<Vec<Lock>> {
        self.check_count(pieces.len())?;
        let moves: Vec<_> = self.due().zip(pieces.iter().copied()).collect();
        for &(player, piece) in &moves {
            let checked = self.games[player].check_placement(piece);
            checked.map_err(|error| error.at(format_args!("player {player}")))?;
            self.check_time(self.time + self.interval(player).unwrap_or_default())?;
        }
        let mut locks = [None; 2];
        for (player, piece) in moves {
            locks[player] = Some(self.games[player].place_unchecked(piece));
            self.next_moves[player] += self.interval(player).unwrap_or_default();
        }
        versus::exchange(self.games.each_mut(), locks.each_ref().map(Option::as_slice));
        if self.interval(0).and(self.interval(1)).is_some() {
            self.run_until(self.next_moves[0].min(self.next_moves[1]).min(Time::MAX))?;
        }
        Ok(locks.into_iter().flatten().collect())
    }

    /// Makes a `call` of real-time play, such as [`Game::press`], for a `player` who has keys.
    pub fn key(
        &mut self,
        player: usize,
        call: impl FnOnce(&mut Game) -> Result<Vec<Event>>,
    ) -> Result<Vec<Event>> {
        if self.next_move(player).is_some() {
            let message = format!("player {player} places whole pieces, and has no keys");
            return Err(ErrorKind::Invalid.because(message));
        }
        if self.is_over() {
            return Ok(Vec::new());
        }
        let mut events = [Vec::new(), Vec::new()];
        events[player] = call(&mut self.games[player])?;
        self.exchange(&events);
        Ok(std::mem::take(&mut events[player]))
    }

    /// Lets `time` pass, or less if a player falls due or the match ends. Returns each player's events.
    pub fn advance(&mut self, time: Time) -> Result<[Vec<Event>; 2]> {
        if self.paces.is_none() {
            let message = "this match is played turn by turn, so no time passes in it";
            return Err(ErrorKind::Invalid.because(message));
        }
        self.check_time(self.time + time)?;
        let next_moves = (0..2).filter_map(|player| self.next_move(player));
        let mut later = self.clone();
        let events =
            later.run_until(next_moves.fold(self.time + time, Time::min).max(self.time))?;
        *self = later;
        Ok(events)
    }

    /// Gives up the game of each of `players` at the same moment, unless the match is over.
    pub fn forfeit(&mut self, players: &[usize]) -> Result<()> {
        if players.is_empty() {
            return Err(ErrorKind::Invalid.because("name the player who forfeits"));
        }
        if !self.is_over() {
            players.iter().for_each(|&player| self.games[player].forfeit());
        }
        Ok(())
    }

    /// When `player` must next place a piece; `None` if it has keys.
    fn next_move(&self, player: usize) -> Option<Time> {
        let has_keys = self.paces.is_some_and(|paces| paces[player] == Pace::KEYS);
        (!has_keys).then_some(self.next_moves[player])
    }

    fn interval(&self, player: usize) -> Option<Time> {
        self.paces?[player].interval()
    }

    fn check_time(&self, time: Time) -> Result<()> {
        let message =
            || format!("the clock can go on from {} to 1e18 ms, not to {time}", self.time);
        (time <= Time::MAX).then_some(()).ok_or_else(|| ErrorKind::Invalid.because(message()))
    }

    fn exchange(&mut self, events: &[Vec<Event>; 2]) {
        let lock =
            |event: &Event| if let Change::Lock(lock) = event.change { Some(lock) } else { None };
        let locks = events.each_ref().map(|own| own.iter().filter_map(lock).collect::<Vec<_>>());
        versus::exchange(self.games.each_mut(), locks.each_ref().map(Vec::as_slice));
    }

    /// Runs both games to `until`. They stop together wherever one attacks or ends, which is found on
    /// copies, so the match is the same however its time is cut into calls. An error leaves it part of
    /// the way through.
    fn run_until(&mut self, until: Time) -> Result<[Vec<Event>; 2]> {
        let (mut all, mut stride) = ([Vec::new(), Vec::new()], Time::SECOND);
        while !self.is_over() {
            // The copies look only a little way ahead, or each attack would cost the whole call's time.
            let furthest = until.min(self.time + stride);
            let mut stop = furthest;
            for player in (0..2).filter(|&player| self.next_move(player).is_none()) {
                stop =
                    first_attack_or_end(&self.games[player], stop)?.unwrap_or(stop).max(self.time);
            }
            stride = if stop == furthest { stride + stride } else { Time::SECOND };
            let [first, second] = self.games.each_mut().map(|game| run(game, stop));
            let events = [first?, second?];
            self.time = stop;
            self.exchange(&events);
            all.iter_mut().zip(events).for_each(|(all, own)| all.extend(own));
            if all[0].len() + all[1].len() > MAX_EVENTS {
                return Err(too_many_events(MAX_EVENTS));
            }
            if stop == until {
                break;
            }
        }
        Ok(all)
    }
}

fn run(game: &mut Game, until: Time) -> Result<Vec<Event>> {
    game.advance((until - game.time()).max(Time::ZERO))
}

/// The first moment, up to `until`, at which `game` would send an attack or end if it were left alone.
fn first_attack_or_end(game: &Game, until: Time) -> Result<Option<Time>> {
    let matters = |event: &&Event| match event.change {
        Change::Lock(lock) => lock.sent > 0,
        change => change == Change::Over,
    };
    let events = run(&mut game.clone(), until)?;
    Ok(events.iter().find(matters).map(|event| event.time.min(until)))
}
