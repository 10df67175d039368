//! Playing a game's actions, and checking what comes of them.

use super::actions::Happening;
use super::damaged;
use super::settings::Settings;
use crate::board::{Action, Field};
use crate::cancel::Cancel;
use crate::error::{Result, counted};
use crate::formats::recording::{Mode, Recording};
use crate::game::clock::TimedInput;
use crate::game::{ClockMode, Game, Input};
use crate::memory::check_room;
use crate::named::Named;
use crate::position::Reason;
use crate::time::Time;

/// The most milliseconds between the last action and the end: of a game that ends as a piece locks,
/// and of one that may end while a piece waits for its next fall and then for its lock.
const AFTER_A_LOCK: f64 = 100.0;
const WHILE_IDLE: f64 = 2000.0;

struct Simulation {
    game: Game,
    /// The most rows of a fall while soft drop is down.
    soft_rows: u32,
    is_dropping: bool,
}

/// Plays `actions`, each of which comes after its time in milliseconds.
pub(super) fn play(
    settings: &Settings,
    actions: &[(u64, Happening)],
    cancel: &mut Cancel<'_>,
) -> Result<Recording> {
    check_room(actions.len(), 8 * size_of::<Input>(), "actions")?;
    let count = |key| actions.iter().filter(|action| action.1 == Happening::Press(key)).count();
    let locks = count(Action::HardDrop);
    let game = Game::recorded(settings.setup(locks + 1));
    let mut simulation = Simulation { game, soft_rows: settings.soft_rows, is_dropping: false };
    let mut differences = Vec::new();
    for &(time, happening) in actions {
        cancel.tick()?;
        simulation.go_to(time as f64)?;
        if simulation.passes_through_a_cell(happening) {
            differences.push(format!(
                "row 20: piece {} passes through a filled cell there, which minokit does not model, \
                 so the replay stops",
                simulation.game.bare_position().pieces() + 1
            ));
            break;
        }
        simulation.take(happening).map_err(|error| damaged(format!("at {time} ms, {error}")))?;
    }
    if differences.is_empty() {
        let last = actions.last().map_or(0, |action| action.0) as f64;
        let ends_on_a_lock = !matches!(settings.mode, None | Some(Mode::Score));
        let slack = if ends_on_a_lock { AFTER_A_LOCK } else { WHILE_IDLE };
        differences = simulation.differences(settings.mode, locks as u64);
        match settings.length {
            Some(length) if (length - last).abs() > slack => differences.push(format!(
                "length: the file has {length} ms, and its last action comes at {last}"
            )),
            Some(length) => simulation.go_to(length)?,
            None => {}
        }
    }
    // Whoever goes on from here has no recording to follow.
    let Simulation { mut game, .. } = simulation;
    game.set_clock(ClockMode::Running);
    let reason = game.bare_position().reason().map(|reason| reason.name().into());
    Ok(Recording { reason, differences, ..Recording::of(game.replay()?.expect("it records")) })
}

impl Simulation {
    fn take(&mut self, happening: Happening) -> Result<()> {
        match happening {
            Happening::Press(key) => {
                // The file does not say when a key came up.
                self.run(TimedInput::Press(key))?;
                self.run(TimedInput::Release(key))?;
            }
            Happening::Repeat(action) => _ = self.game.drift(action),
            Happening::SoftDropKey => {
                self.is_dropping = !self.is_dropping;
                let change = if self.is_dropping { TimedInput::Press } else { TimedInput::Release };
                self.run(change(Action::SoftDrop))?;
            }
            Happening::Fall if self.is_dropping => self.soft_drop(),
            Happening::Fall => _ = self.game.drift(Action::SoftDrop),
            Happening::Garbage(rows, hole) => self.game.add_garbage(rows, hole)?,
            Happening::SolidRow => self.game.add_solid_rows(1)?,
            Happening::Nothing => {}
        }
        Ok(())
    }

    fn soft_drop(&mut self) {
        let room = self.game.piece().map_or(0, |piece| self.game.field().room_below(piece));
        if room <= self.soft_rows {
            self.game.apply(Action::SonicDrop);
        } else {
            (0..self.soft_rows).for_each(|_| _ = self.game.apply(Action::SoftDrop));
        }
    }

    /// Whether the piece moves otherwise in Jstris, where the row above the visible ones blocks nothing.
    fn passes_through_a_cell(&self, happening: Happening) -> bool {
        let (field, visible) = (self.game.field(), self.game.rules().options().visible_rows.get());
        let Some(piece) = self.game.piece().filter(|_| field.grid.stack_height() > visible) else {
            return false;
        };
        let action = match happening {
            Happening::Press(Action::HardDrop) => Action::SonicDrop,
            Happening::Press(action) | Happening::Repeat(action) => action,
            Happening::Fall if self.is_dropping && self.soft_rows > 1 => Action::SonicDrop,
            Happening::Fall => Action::SoftDrop,
            _ => return false,
        };
        let mut grid = *field.grid;
        grid.keep_rows(visible);
        let end = |field: Field<'_>| field.moved(piece, action).map(|end| (end.x, end.y));
        end(field) != end(Field { grid: &grid, ..field })
    }

    /// Lets time pass until so many `millis`, unless it has already.
    fn go_to(&mut self, millis: f64) -> Result<()> {
        let time = Time::saturating(millis.max(0.0));
        if time > self.game.time() { self.run(TimedInput::Until(time)) } else { Ok(()) }
    }

    fn run(&mut self, input: TimedInput) -> Result<()> {
        self.game.run(input, &mut ())
    }

    /// How the game has missed the goal of its `mode`, or ended before the last of its file's `locks`.
    fn differences(&self, mode: Option<Mode>, locks: u64) -> Vec<String> {
        let (position, options) = (self.game.bare_position(), self.game.rules().options());
        let mut differences = Vec::new();
        if position.pieces() < locks {
            let pieces = position.pieces();
            differences
                .push(format!("pieces: the file has {locks}, and its game ends after {pieces}"));
        }
        let goal = match mode {
            _ if position.reason() == Some(Reason::Goal) => None,
            Some(Mode::Sprint) => {
                Some((counted(options.levels.line_goal.get(), "line"), position.lines()))
            }
            Some(Mode::Cheese) => {
                let rows = options.garbage.cheese.get();
                let left =
                    position.incoming() + u64::from(position.status().garbage_rows.count_ones());
                Some((format!("{rows} rows of garbage"), u64::from(rows).saturating_sub(left)))
            }
            _ => None,
        };
        if let Some((goal, cleared)) = goal {
            differences.push(format!("goal: the mode needs {goal}, and its keys clear {cleared}"));
        }
        differences
    }
}
