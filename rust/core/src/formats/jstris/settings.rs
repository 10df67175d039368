//! A game's settings, as minokit's rules and handling.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::{damaged, not_modelled};
use crate::error::{Result, quoted};
use crate::formats::recording::Mode;
use crate::game::dealer::Dealer;
use crate::game::{Handling, Origin, Seed, Setup, Stream};
use crate::rules::{Count, Gravity, Int, KindId, Millis, Rules, SoftDrop, Span, Steps};

const VERSIONS: [f64; 4] = [3.0, 3.1, 3.2, 3.3];

/// The settings that must be absent or 0, with what each chooses.
const OFF: [(&str, &str); 4] =
    [("r", "rule set"), ("rnd", "randomizer"), ("bbs", "piece set"), ("map", "map")];

/// The names of the rule sets, from 1.
const RULE_SETS: [&str; 3] = ["big pieces", "pentominoes", "MPH"];

/// The other settings that are read, and those of looks and sounds.
const KNOWN: &str = "v seed m softDropId das arr gameStart gameEnd bs se bp mClr";

/// For each speed of soft drop, the rows of one fall and the milliseconds between falls. A fall
/// comes once a frame at most.
const SOFT_DROPS: [(u32, f64); 5] = [(1, 50.0), (1, FRAME), (2, FRAME), (3, FRAME), (21, FRAME)];
const FRAME: f64 = 1000.0 / 60.0;

/// The milliseconds for a row of gravity in the mode of perfect clears.
const PERFECT_CLEAR_GRAVITY: f64 = 448.0;

/// The rows of garbage that a cheese race keeps on the board after a clear.
const CHEESE_AFTER_CLEAR: i64 = 3;

/// The number of the mode of free play.
const FREE_PLAY: u32 = 2;

pub(super) struct Settings {
    pub mode: Option<Mode>,
    pub rules: Arc<Rules>,
    /// The most rows of a fall while soft drop is down.
    pub soft_rows: u32,
    /// The milliseconds that the game lasted, if the file has its dates.
    pub length: Option<f64>,
    seed: String,
    handling: Handling,
    /// Whether an opening of S and then Z, or of Z and then S, is changed in a game that is no sprint.
    spares_overhang: bool,
}

impl Settings {
    /// Refuses a version, a mode or a rule set that is not modelled.
    pub fn read(given: &Map<String, Value>) -> Result<Self> {
        let get = |name: &str| given.get(name).filter(|value| !value.is_null());
        let invalid = |name: &str| match get(name) {
            Some(value) => damaged(format!("its setting {name} is {}", shown(value))),
            None => damaged(format!("it has no setting {name}")),
        };
        let number = |name| get(name).map(|value| value.as_f64().ok_or_else(|| invalid(name)));
        let whole = |name| {
            let number = number(name).unwrap_or_else(|| Err(invalid(name)))?;
            Some(number as u32)
                .filter(|&whole| f64::from(whole) == number)
                .ok_or_else(|| invalid(name))
        };
        let millis = |name| {
            let millis = |number| Millis::new(number).map_err(|_| invalid(name));
            number(name).map(|number| number.and_then(millis)).transpose()
        };

        let version = number("v").unwrap_or_else(|| Err(invalid("v")))?;
        if !VERSIONS.contains(&version) {
            return Err(not_modelled(&format!(
                "version {version} of Jstris's replays, only 3 to 3.3"
            )));
        }
        let (number_of_mode, variant) =
            whole("m").map(|both| ((both >> 16).max(1), both & 0xffff))?;
        let (mode, rules) = mode_and_rules(number_of_mode, variant)?;
        for (name, what) in OFF {
            if let Some(value) = get(name).filter(|value| value.as_f64() != Some(0.0)) {
                let set = (1..).zip(RULE_SETS).find(|&(number, _)| name == "r" && *value == number);
                let set = set.map_or(String::new(), |(_, set)| format!(" ({set})"));
                return Err(not_modelled(&format!("the {what} {name} = {}{set}", shown(value))));
            }
        }
        let speed = whole("softDropId")?;
        let Some(&(soft_rows, interval)) = SOFT_DROPS.get(speed as usize) else {
            return Err(not_modelled(&format!("the soft drop softDropId = {speed}")));
        };
        let dates = number("gameStart").transpose()?.zip(number("gameEnd").transpose()?);
        Ok(Self {
            mode,
            rules,
            soft_rows,
            length: dates.map(|(start, end)| end - start),
            seed: get("seed").and_then(Value::as_str).ok_or_else(|| invalid("seed"))?.into(),
            handling: Handling {
                das: millis("das")?,
                arr: Some(millis("arr")?.unwrap_or_default()),
                soft_drop: Some(SoftDrop::Interval(Millis::clamped(
                    interval / f64::from(soft_rows),
                ))),
                ..Handling::default()
            },
            spares_overhang: version < 3.3 && number_of_mode != FREE_PLAY,
        })
    }

    /// The start of a game that takes at most so many `pieces` from the queue. If the seed alone would
    /// not deal them, they are all given.
    pub fn setup(&self, pieces: usize) -> Setup {
        let (rules, seed) = (&self.rules, Seed::of_text(&self.seed));
        let mut dealer = Dealer::drawing_from(rules, Stream::alea(&self.seed));
        let shown = rules.options().previews.get() as usize;
        let mut dealt: Vec<_> = (0..=pieces + shown).map(|_| dealer.deal(rules)).collect();
        let opener = self.opener(&dealt);
        dealt.swap(0, opener);
        let mut setup = Setup::new(rules.clone(), seed.unwrap_or_default());
        if let Origin::Board { queue, .. } = &mut setup.origin
            && (opener > 0 || seed.is_none())
        {
            *queue = dealt.into();
        }
        Setup { handling: self.handling.under(rules), is_scripted: true, ..setup }
    }

    /// The index of the piece that changes places with the first of those that are `dealt`.
    fn opener(&self, dealt: &[KindId]) -> usize {
        let overhangs =
            |kind: &&KindId| ["S", "Z"].contains(&self.rules.definition(**kind).kind.as_str());
        match dealt.iter().take_while(overhangs).count() {
            count if self.mode == Some(Mode::Sprint) => count,
            2 if self.spares_overhang => 2,
            _ => 0,
        }
    }
}

/// What the mode with this `number` and `variant` is played for, and its rules.
fn mode_and_rules(number: u32, variant: u32) -> Result<(Option<Mode>, Arc<Rules>)> {
    let preset = Rules::preset("jstris")?;
    let mut options = preset.options().clone();
    let goal = |name: &str, goals: &[i64]| {
        let goal = goals.get((variant as usize).wrapping_sub(1)).copied();
        let refusal = || not_modelled(&format!("the variant {variant} of Jstris's {name} mode"));
        goal.map(Count::clamped).ok_or_else(refusal)
    };
    let mode = match number {
        1 => {
            options.levels.line_goal = goal("sprint", &[40, 20, 100, 1000])?;
            Some(Mode::Sprint)
        }
        3 => {
            options.garbage.cheese = goal("cheese", &[10, 18, 100])?;
            options.garbage.cheese_after_clear = Int::clamped(CHEESE_AFTER_CLEAR);
            Some(Mode::Cheese)
        }
        5 => goal("Ultra", &[120]).map(|_| Some(Mode::Score))?,
        8 => {
            let row = Span::Millis(Millis::clamped(PERFECT_CLEAR_GRAVITY));
            options.timing.gravity = Steps::constant(Gravity::Row(row));
            Some(Mode::PerfectClears)
        }
        // Free play, survival and twenty T-spin doubles differ only in what ends them.
        FREE_PLAY | 4 | 7 => None,
        6 => return Err(not_modelled("Jstris's map mode (mode 6)")),
        9 => return Err(not_modelled("Jstris's user modes (mode 9)")),
        _ => return Err(not_modelled(&format!("Jstris's mode {number}"))),
    };
    Ok((
        mode,
        if options == *preset.options() { preset.clone() } else { Rules::new(options)?.into() },
    ))
}

/// The name of the first setting that is not known.
pub(super) fn first_unknown(given: &Map<String, Value>) -> Option<&str> {
    let known = || KNOWN.split(' ').chain(OFF.map(|(name, _)| name));
    given.keys().map(String::as_str).find(|&name| known().all(|known| known != name))
}

/// A setting's `value`, cut to a length that suits a message.
fn shown(value: &Value) -> String {
    match value {
        Value::String(text) => quoted(text),
        Value::Array(_) => "a list".into(),
        Value::Object(_) => "an object".into(),
        _ => value.to_string(),
    }
}
