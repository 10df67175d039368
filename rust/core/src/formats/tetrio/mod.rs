//! TETR.IO's replay files: `.ttr` for one player and `.ttrm` for a match.
//!
//! A file holds each player's keys and incoming attacks, so each game is simulated alone, and then
//! checked against the totals that the file has for it.

mod events;
mod layouts;
mod options;
mod rules;
mod simulation;
mod unmodelled;

use std::sync::Arc;

use layouts::StoredGame;
use options::GameOptions;

use super::recording::{Mode, Recording, not_modelled};
use super::text::check_length;
use crate::cancel::Cancel;
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::game::Setup;
use crate::rules::Rules;

/// The most bytes of a file. An hour of a match has about 8 MiB.
pub const MAX_BYTES: usize = 128 << 20;

/// The most games in a file, and the most frames in all of them together: over 90 hours.
const MAX_GAMES: usize = 2000;
const MAX_FRAMES: u64 = 20_000_000;

/// Each game of a file, in its order. An option that is not modelled is a mistake in the rules.
pub fn read(text: &str, cancel: &mut Cancel<'_>) -> Result<Vec<Recording>> {
    check_length(text.len(), MAX_BYTES)?;
    let (date, games) = layouts::games_of(text.trim_start_matches('\u{feff}'))?;
    let frames = games.iter().map(StoredGame::frames).fold(0, u64::saturating_add);
    let limits = [("games", games.len() as u64, MAX_GAMES as u64), ("frames", frames, MAX_FRAMES)];
    if let Some((what, count, most)) = limits.into_iter().find(|limit| limit.1 > limit.2) {
        let message = format!("the replay has {count} {what}, and the limit is {most}");
        return Err(ErrorKind::Parse.because(message));
    }
    let (is_match, mut compiled) = (games.len() > 1, Vec::new());
    let play = |game: StoredGame<'_>| {
        let place = format!("round {}, player {}", game.round + 1, game.player + 1);
        recording(game, date.as_deref(), &mut compiled, cancel)
            .map_err(|error| if is_match { error.at(place) } else { error })
    };
    games.into_iter().map(play).collect()
}

/// Plays `game`. `compiled` keeps the rules that the file has had so far, since games share them.
fn recording(
    game: StoredGame<'_>,
    date: Option<&str>,
    compiled: &mut Vec<Arc<Rules>>,
    cancel: &mut Cancel<'_>,
) -> Result<Recording> {
    let mut options = GameOptions::parse(game.options()?)?;
    unmodelled::refuse_any(&mut options)?;
    let wanted = rules::options(&mut options, date)?;
    let mode = if game.has_opponent { Some(Mode::Match) } else { rules::mode(&mut options)? };
    let known = compiled.iter().position(|rules| *rules.options() == wanted);
    if known.is_none() {
        compiled.push(Arc::new(Rules::new(wanted)?));
    }
    let rules = compiled[known.unwrap_or(compiled.len() - 1)].clone();
    let handling = rules::handling(&mut options, &rules)?;
    let setup = Setup { handling, ..Setup::new(rules, options.seed()?) };
    let name = game.name.clone().or(options.text("username")?).unwrap_or_default();

    let result = game.result()?;
    let played = simulation::play(setup, game.events(), game.frames(), &result, cancel)?;
    // What is unknown may be no more than a skin. It has mattered only if the result is wrong.
    if !played.differences.is_empty()
        && let Some(unknown) = unmodelled::first_unknown(&options).or(game.first_unknown())
    {
        let cause = format!("{}, and the game differs without it", not_modelled(&unknown));
        return Err(ErrorKind::Rules.because(format!("{cause}: {}", played.differences[0])));
    }
    Ok(Recording {
        round: game.round,
        player: game.player,
        name,
        mode,
        date: date.map(Into::into),
        statistics: result.stats.get().into(),
        reason: result.reason,
        replay: played.replay,
        differences: played.differences,
    })
}

/// Names a `sort` of thing, such as an option, by what the file calls it.
fn named(sort: &str, name: &str) -> String {
    format!("the {sort} {}", quoted(name))
}

fn damaged(reason: impl std::fmt::Display) -> Error {
    ErrorKind::Parse.because(format!("not a whole TETR.IO replay: {reason}"))
}

fn foreign(reason: impl std::fmt::Display) -> Error {
    ErrorKind::Parse.because(format!("not a TETR.IO replay: {reason}"))
}
