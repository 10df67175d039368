//! The user's own kick tables.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::{Error, ErrorKind, Result};
use crate::geometry::{Offset, Rotation, Turn, bits};
use crate::named::Named;

/// The most tests that one turn may have.
pub const MAX_TESTS: usize = 16;

/// The farthest that a test may move a piece along either axis.
pub const MAX_KICK: i8 = 10;

/// Tests by starting state and [`Turn`]. An empty list of 180° tests leaves that turn to
/// [`Options::half_turn`](super::Options::half_turn).
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "BTreeMap<String, Tests>")]
pub struct KickTable(pub [[Tests; 3]; 4]);

/// The tests of one turn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tests {
    /// How far each test moves the piece.
    pub kicks: Vec<Offset>,
    /// The tests that upgrade a mini, as bits, if that is not left to the spin rule.
    pub upgrades: Option<u16>,
}

/// Tests that are taken exactly as they are written. Their `upgrades` are counted from 1.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct ExactTests {
    #[serde(deserialize_with = "super::written::offsets")]
    tests: Vec<Offset>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    upgrades: Option<Vec<i64>>,
}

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
        let value = toml::Value::deserialize(deserializer)?;
        let tests = match value.is_table() {
            true => ExactTests::deserialize(value).map(Self::exact),
            false => super::written::offsets(value).map(Self::listed),
        };
        let tests = tests.map_err(|error| serde::de::Error::custom(error.message()))?;
        tests.map_err(serde::de::Error::custom)
    }
}

impl Serialize for Tests {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        if Self::listed(self.kicks.clone()).as_ref() == Ok(self) {
            return self.kicks.serialize(serializer);
        }
        let numbers = |marks: u16| bits(marks.into()).map(|index| i64::from(index) + 1).collect();
        ExactTests { tests: self.kicks.clone(), upgrades: self.upgrades.map(numbers) }
            .serialize(serializer)
    }
}

impl Tests {
    /// Published tables often leave out the first test, so it is supplied.
    fn listed(mut kicks: Vec<Offset>) -> Result<Self> {
        if kicks.first() != Some(&(0, 0)) {
            kicks.insert(0, (0, 0));
        }
        if kicks[1..].contains(&(0, 0)) {
            return refuse("[0, 0] can only be the first test");
        }
        Self::new(kicks)
    }

    fn exact(ExactTests { tests, upgrades }: ExactTests) -> Result<Self> {
        let count = tests.len() as i64;
        let tests = Self::new(tests)?;
        let add = |marks: u16, number: i64| match (1..=count).contains(&number) {
            true => Ok(marks | 1 << (number - 1)),
            false => {
                refuse(format!("upgrades are numbers of tests, from 1 to {count}, not {number}"))
            }
        };
        let upgrades = upgrades.map(|numbers| numbers.into_iter().try_fold(0, add)).transpose()?;
        Ok(Self { upgrades, ..tests })
    }

    /// Exactly these `kicks`.
    pub(crate) fn new(kicks: Vec<Offset>) -> Result<Self> {
        let reach = -MAX_KICK..=MAX_KICK;
        if let Some((x, y)) = kicks.iter().find(|(x, y)| !reach.contains(x) || !reach.contains(y)) {
            return refuse(format!("[{x}, {y}] moves a piece by more than {MAX_KICK} cells"));
        }
        match kicks.len() {
            0 => refuse("needs at least one test"),
            1..=MAX_TESTS => Ok(Self { kicks, upgrades: None }),
            count => {
                let first = if kicks[0] == (0, 0) { " with [0, 0]" } else { "" };
                refuse(format!("has {count} tests{first}; the limit is {MAX_TESTS}"))
            }
        }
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
            let Some(tests) = given.remove(&key) else {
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
        serializer.collect_map(entries.filter(|(_, tests)| !tests.kicks.is_empty()))
    }
}
