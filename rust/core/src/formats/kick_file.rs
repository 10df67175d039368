//! solution-finder's kick files, with entries such as `T.NE=(0,0)(-1,0)(@-1,-2)` and `J.NE=&L.NE`.

use std::collections::BTreeMap;
use std::fmt;

use super::text::{as_typed, at_line, is_blank, lines};
use crate::error::{ErrorKind, Result, quoted};
use crate::geometry::{Offset, Rotation, Turn};
use crate::named::Named;
use crate::rules::{Grade, HalfTurn, KickTable, Options, Rules, SpinRule, Tests};

const KINDS: [&str; 7] = ["I", "J", "L", "O", "S", "T", "Z"];
const STATES: [char; 4] = ['N', 'E', 'S', 'W'];

/// A kind's place in [`KINDS`], and the states before and after a turn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    kind: usize,
    from: usize,
    to: usize,
}

impl Key {
    fn new(kind: usize, from: Rotation, turn: Turn) -> Self {
        Self { kind, from: from as usize, to: from.turned(turn) as usize }
    }

    fn read(text: &str) -> Option<Self> {
        let (name, states) = text.split_once('.')?;
        let mut states =
            states.chars().map(|letter| STATES.iter().position(|&state| state == letter));
        let (kind, from, to) =
            (KINDS.iter().position(|&kind| kind == name)?, states.next()??, states.next()??);
        (from != to && states.next().is_none()).then_some(Self { kind, from, to })
    }

    /// A test of the file, in which pieces turn about a cell, as one in which they turn in their box.
    fn in_its_box(self, (x, y): Offset) -> Offset {
        // Where that cell is in each state.
        let pivots = match KINDS[self.kind] {
            "I" => [(0, 0), (1, 0), (1, -1), (0, -1)],
            "O" => [(0, 0), (0, 1), (1, 1), (1, 0)],
            _ => [(0, 0); 4],
        };
        let (from, to) = (pivots[self.from], pivots[self.to]);
        (x.saturating_sub(to.0 - from.0), y.saturating_sub(to.1 - from.1))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}{}", KINDS[self.kind], STATES[self.from], STATES[self.to])
    }
}

enum Entry {
    /// The tests, each with whether it is marked as upgrading a mini.
    Tests(Vec<(Offset, bool)>),
    SameAs(Key),
}

impl Entry {
    fn read(text: &str) -> Option<Self> {
        if let Some(key) = text.strip_prefix('&') {
            return Key::read(key).map(Self::SameAs);
        }
        let test = |text: &str| {
            let (x, y) = text.strip_prefix('@').unwrap_or(text).split_once(',')?;
            Some(((x.parse().ok()?, y.parse().ok()?), text.starts_with('@')))
        };
        let tests = text.strip_prefix('(')?.strip_suffix(')')?.split(")(");
        tests.map(test).collect::<Option<_>>().map(Self::Tests)
    }
}

/// The entries, each with the number of its line.
struct KickFile(BTreeMap<Key, (usize, Entry)>);

impl KickFile {
    fn read(text: &str) -> Result<Self> {
        let mut entries = BTreeMap::new();
        for (line, number) in lines(&as_typed(text)?).zip(1..) {
            let code = line.split('#').next().unwrap_or_default().trim_matches(is_blank);
            if code.is_empty() || code.starts_with('!') {
                continue;
            }
            let refuse =
                |text, wanted| at_line(number, format!("{} is not {wanted}", quoted(text)));
            // A blank may stand anywhere but within a number.
            let bare = |text: &str| {
                let words = text.split(is_blank).filter(|word| !word.is_empty());
                words.fold(String::new(), |all, word| {
                    let is_digit = |c: char| c.is_ascii_digit();
                    let gap = if all.ends_with(is_digit) && word.starts_with(is_digit) {
                        " "
                    } else {
                        ""
                    };
                    all + gap + &word.to_ascii_uppercase().replace('−', "-")
                })
            };
            let (key, value) = code
                .split_once(['=', ':'])
                .ok_or_else(|| refuse(code, "an entry such as T.NE=(0,0)(-1,0)"))?;
            let key = Key::read(&bare(key))
                .ok_or_else(|| refuse(key, "a kind, a dot and two of N, E, S and W, as in T.NE"))?;
            let entry = Entry::read(&bare(value)).ok_or_else(|| {
                refuse(value, "tests such as (0,0)(@-1,-2), or a reference such as &L.NE")
            })?;
            if let Some((first, _)) = entries.insert(key, (number, entry)) {
                return Err(at_line(number, format!("{key} was given on line {first} already")));
            }
        }
        Ok(Self(entries))
    }

    fn has_half_turns(&self) -> bool {
        self.0.keys().any(|key| key.from.abs_diff(key.to) == 2)
    }

    /// The tests of one turn, as the engine has them.
    fn tests(&self, key: Key) -> Result<Tests> {
        let Some(&(line, _)) = self.0.get(&key) else {
            let wanted = "all 56 quarter turns, and all 28 180° turns or none";
            return Err(
                ErrorKind::Rules.because(format!("{key} is missing; a kick file has {wanted}"))
            );
        };
        let (mut at, mut entry) = (line, &self.0[&key].1);
        for _ in 0..self.0.len() {
            let Entry::SameAs(other) = entry else { break };
            let found = self
                .0
                .get(other)
                .ok_or_else(|| at_line(at, format!("there is no entry {other}")))?;
            (at, entry) = (found.0, &found.1);
        }
        let Entry::Tests(written) = entry else {
            return Err(at_line(line, format!("the references from {key} go round in a loop")));
        };
        let kicks = written.iter().map(|&(kick, _)| key.in_its_box(kick)).collect();
        let mut tests =
            Tests::new(kicks).map_err(|error| at_line(line, format!("{key}: {error}")))?;
        if KINDS[key.kind] == "O" {
            if tests.kicks[0] != (0, 0) {
                let (x, y) = key.in_its_box((0, 0));
                return Err(at_line(
                    line,
                    format!("a turn cannot move the O, so {key} must begin with ({},{})", -x, -y),
                ));
            }
            tests.kicks.truncate(1);
        }
        tests.upgrades = Some(
            written
                .iter()
                .rev()
                .fold(0, |marks, &(_, is_marked)| marks << 1 | u16::from(is_marked)),
        );
        Ok(tests)
    }
}

impl Rules {
    /// The default rules, with the kicks of a file of solution-finder's and its T-spins. An error names
    /// the line.
    pub fn from_kick_file(text: &str) -> Result<Self> {
        let read = || {
            let file = KickFile::read(text)?;
            let half_turns: &[_] = match file.has_half_turns() {
                true => &[HalfTurn::NoKick, HalfTurn::Jstris, HalfTurn::Tetrio],
                false => &[HalfTurn::None],
            };
            let all = half_turns.iter().map(|&half_turn| options_of(&file, half_turn));
            let all = all.collect::<Result<Vec<_>>>()?;
            Self::new(
                all.into_iter().min_by_key(|options| options.kicks.len()).expect("there is one"),
            )
        };
        read().map_err(|error| error.recast(ErrorKind::Rules))
    }
}

/// Options with `half_turn`, and a table for each kind whose tests in `file` are not what that gives it.
fn options_of(file: &KickFile, half_turn: HalfTurn) -> Result<Options> {
    let mut options =
        Options { half_turn, spin: SpinRule::TSpins, ..Rules::presets()[0].1.options().clone() };
    let usual = Rules::new(options.clone())?;
    for (kind, name) in KINDS.into_iter().enumerate() {
        let (definition, mut table, mut is_usual) =
            (usual.definition(usual.kind_named(name)?), KickTable::default(), true);
        for &from in Rotation::ALL {
            for turn in Turn::ALL
                .into_iter()
                .filter(|&turn| turn != Turn::Half || half_turn != HalfTurn::None)
            {
                let mut tests = file.tests(Key::new(kind, from, turn))?;
                let upgrades = |(index, &kick): (usize, &Offset)| {
                    u16::from(definition.spins.grade(turn, index, kick, None) == Grade::Upgrade)
                        << index
                };
                let by_the_rule: u16 = tests.kicks.iter().enumerate().map(upgrades).sum();
                tests.upgrades = tests
                    .upgrades
                    .filter(|&marks| definition.spins.can_spin() && marks != by_the_rule);
                is_usual &= tests.upgrades.is_none() && tests.kicks == definition.tests(from, turn);
                table.0[from as usize][turn as usize] = tests;
            }
        }
        if !is_usual {
            options.kinds.entry(definition.kind).or_default().kicks =
                Some(name.to_ascii_lowercase());
            options.kicks.insert(name.to_ascii_lowercase(), table);
        }
    }
    Ok(options)
}
