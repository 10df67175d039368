//! The user's own kick tables.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Offset, Rotation, Turn};
use crate::named::Named;

/// The most tests that one turn may have.
pub const MAX_TESTS: usize = 16;

/// The farthest that a test may move a piece along either axis.
pub const MAX_KICK: i8 = 10;

/// Tests by starting state and [`Turn`]. Each list starts with (0, 0); an empty list of 180° tests
/// leaves that turn to [`Options::half_turn`](super::Options::half_turn).
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "BTreeMap<String, Tests>")]
pub struct KickTable(pub [[Vec<Offset>; 3]; 4]);

/// The tests of one turn. Published tables often leave out the first, so it is supplied.
struct Tests(Vec<Offset>);

impl KickTable {
    /// Each turn: its key in a rules file, such as `0-R`, and the state that it starts from.
    pub(crate) fn turns() -> impl Iterator<Item = (String, usize, Turn)> {
        let key =
            |from: Rotation, turn| format!("{}-{}", from.letter(), from.turned(turn).letter());
        let turns = move |&from| Turn::ALL.map(|turn| (key(from, turn), from as usize, turn));
        Rotation::ALL.iter().flat_map(turns)
    }
}

fn refuse<T>(message: impl Into<String>) -> Result<T> {
    Err(ErrorKind::Rules.because(message))
}

impl<'de> Deserialize<'de> for Tests {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Self::new(super::written::offsets(deserializer)?).map_err(serde::de::Error::custom)
    }
}

impl Tests {
    fn new(mut tests: Vec<Offset>) -> Result<Self> {
        if tests.first() != Some(&(0, 0)) {
            tests.insert(0, (0, 0));
        }
        let reach = -MAX_KICK..=MAX_KICK;
        if let Some((x, y)) = tests.iter().find(|(x, y)| !reach.contains(x) || !reach.contains(y)) {
            return refuse(format!("[{x}, {y}] moves a piece by more than {MAX_KICK} cells"));
        }
        if tests[1..].contains(&(0, 0)) {
            return refuse("[0, 0] can only be the first test");
        }
        if tests.len() > MAX_TESTS {
            return refuse(format!(
                "has {} tests with [0, 0]; the limit is {MAX_TESTS}",
                tests.len()
            ));
        }
        Ok(Self(tests))
    }
}

impl TryFrom<BTreeMap<String, Tests>> for KickTable {
    type Error = Error;

    fn try_from(mut given: BTreeMap<String, Tests>) -> Result<Self> {
        let has_halves =
            Self::turns().any(|(key, _, turn)| turn == Turn::Half && given.contains_key(&key));
        let mut table = Self::default();
        for (key, from, turn) in
            Self::turns().filter(|&(.., turn)| turn != Turn::Half || has_halves)
        {
            let Some(Tests(tests)) = given.remove(&key) else {
                return refuse(format!(
                    "the turn {key} is missing; a table has all eight quarter turns, \
                     and all four 180° turns or none"
                ));
            };
            table.0[from][turn as usize] = tests;
        }
        Ok(table)
    }
}

impl Serialize for KickTable {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let entries = Self::turns().map(|(key, from, turn)| (key, &self.0[from][turn as usize]));
        serializer.collect_map(entries.filter(|(_, tests)| !tests.is_empty()))
    }
}
