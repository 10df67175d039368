//! What each reader of replay files gives.

use crate::error::{Error, ErrorKind};
use crate::game::Replay;
use crate::named::named;
use crate::rules::Rules;

/// One player's game in one round.
#[derive(Clone, Debug)]
pub struct Recording {
    /// The round, from 0.
    pub round: usize,
    /// The player's place among those of that round, from 0.
    pub player: usize,
    /// The player's name, or nothing if the file has none.
    pub name: String,
    /// What the game was played for, if the file says.
    pub mode: Option<Mode>,
    /// When it was played, as TETR.IO writes that.
    pub date: Option<String>,
    /// The file's own statistics, as a JSON object.
    pub statistics: String,
    /// The file's word for how the game ended.
    pub reason: Option<String>,
    /// The game.
    pub replay: Replay,
    /// Each way in which the game's result is not the one in the file.
    pub differences: Vec<String>,
}

named! {
    /// What a game is played for.
    Mode, "mode" {
        /// To outlast another player.
        Match = "match",
        /// To clear a number of lines quickly.
        Sprint = "sprint",
        /// To score as much as possible in a fixed time.
        Score = "score",
        /// To dig through garbage.
        Cheese = "cheese",
        /// To make one perfect clear after another.
        PerfectClears = "perfect-clears",
    }
}

impl Recording {
    /// A file's only game, of which nothing is known but its `replay`.
    pub(super) fn of(replay: Replay) -> Self {
        Self {
            round: 0,
            player: 0,
            name: String::new(),
            mode: Mode::of(replay.setup.origin.rules()),
            date: None,
            statistics: "{}".into(),
            reason: None,
            replay,
            differences: Vec::new(),
        }
    }
}

impl Mode {
    /// The mode that the goal of `rules` stands for, if they have one.
    fn of(rules: &Rules) -> Option<Self> {
        let has_line_goal = rules.options().levels.line_goal.get() > 0;
        rules.has_cheese().then_some(Self::Cheese).or(has_line_goal.then_some(Self::Sprint))
    }
}

/// Says that a file needs `what`, which the engine lacks.
pub(super) fn not_modelled(what: &str) -> Error {
    ErrorKind::Rules.because(format!("minokit does not model {what}"))
}
