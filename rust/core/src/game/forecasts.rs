//! What the placements of a game would do.

use super::clock::Clock;
use super::play::Listener;
use super::{Change, Event, Game};
use crate::board::Piece;
use crate::geometry::MAX_BOX;
use crate::position::{Forecast, IncomingAttack, Position, Upcoming, attack_multiplier};

/// What a forecast may draw on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knowledge {
    /// All that the game holds, so it is exact.
    Everything,
    /// What the player sees. A hidden piece is then never blocked, and unknown holes are full.
    Visible,
}

/// Forecasts placements of one game.
pub(crate) struct Forecasts<'a> {
    game: &'a Game,
    knowledge: Knowledge,
    attacks: Vec<IncomingAttack>,
    multiplier: f64,
    /// Whether something that a position lacks can matter, so that a copy of the game must be played.
    needs_copy: bool,
}

/// Counts the rows of garbage that enter.
struct Entering(u32);

impl Listener for Entering {
    fn on_event(&mut self, event: Event) {
        if let Change::Garbage(rows) = event.change {
            self.0 = self.0.saturating_add(rows);
        }
    }
}

impl<'a> Forecasts<'a> {
    #[inline]
    pub fn new(game: &'a Game, knowledge: Knowledge) -> Self {
        let (rules, position, state) = (game.rules(), game.position(), &game.state);
        let incoming = position.incoming();
        let holes_matter = incoming > 0
            && (incoming + u64::from(position.grid().stack_height()) + MAX_BOX as u64
                > rules.spawn_floor().into()
                || state.garbage.rising_rows() > 0);
        let needs_copy = holes_matter || state.soft_rows > 0 || rules.options().avalanche;
        Self {
            game,
            knowledge,
            attacks: if incoming > 0 { game.attacks().collect() } else { Vec::new() },
            multiplier: attack_multiplier(rules, game.clock.now()),
            needs_copy: needs_copy && knowledge == Knowledge::Everything,
        }
    }

    /// [`Position::quiet_rows`], or none if the placements may differ in more than a position knows.
    #[inline]
    pub fn quiet_rows(&self) -> u32 {
        if self.needs_copy { 0 } else { self.game.position().quiet_rows(self.game.rules()) }
    }

    /// That of one of the game's placements. The position after it is put in `after`.
    #[inline(always)]
    pub fn of(&self, piece: Piece, after: &mut Position) -> Forecast {
        if self.needs_copy {
            return self.by_copy(piece, after);
        }
        let queue = match self.knowledge {
            Knowledge::Everything => &self.game.state.dealer.upcoming[..],
            Knowledge::Visible => self.game.previews(),
        };
        *after = *self.game.position();
        let mut forecast = after.forecast(
            self.game.rules(),
            piece,
            Upcoming::new(queue, &self.attacks, self.multiplier),
        );
        forecast.lock.score = self.game.state.within_limit(forecast.lock.score);
        forecast
    }

    #[cold]
    fn by_copy(&self, piece: Piece, after: &mut Position) -> Forecast {
        let Game { seed, clock, state, .. } = self.game;
        let (mut copy, mut entering) =
            (Game { seed: *seed, clock: *clock, replay: None, state: state.clone() }, Entering(0));
        let lock = copy.place_for(piece, &mut entering);
        *after = *copy.position();
        Forecast { lock, entering: entering.0, is_over: copy.is_over() }
    }
}
