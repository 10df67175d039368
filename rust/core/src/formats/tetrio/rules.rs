//! A game's options as minokit's rules and handling. The defaults here are those of TETR.IO's files,
//! and what no option sets is as in the `tetrio` preset.

use super::not_modelled;
use super::options::GameOptions;
use crate::error::Result;
use crate::formats::recording::Mode;
use crate::game::FullHandling;
use crate::rules::{
    Attack, Count, Factor, Garbage, GarbageEntry, Gravity, HalfTurn, Int, LevelSystem, Millis,
    Options, Randomizer, Real, Rules, SoftDrop, Span, SpinRule, Steps,
};

/// The values of `spinbonuses` that the engine has, with the default first.
const SPIN_RULES: [(&str, SpinRule); 7] = [
    ("T-spins", SpinRule::TSpins),
    ("T-spins+", SpinRule::TSpinsPlus),
    ("all", SpinRule::All),
    ("all+", SpinRule::AllPlus),
    ("all-mini", SpinRule::AllMini),
    ("all-mini+", SpinRule::AllMiniPlus),
    ("none", SpinRule::None),
];

/// The rows above those that are shown, and the most rows that a board of minokit's has.
const HIDDEN_ROWS: u32 = 20;
const MOST_ROWS: u32 = 64;

/// The soft drop factor that stands for an instant drop.
const INSTANT_SOFT_DROP: f64 = 41.0;

/// The number of levels that get a speed and a length of their own. Those of Blitz take 17,000 rows.
const LEVELS: u32 = 128;

/// When the game changed two rules without a new version. Dates of this form sort as text.
const OPENER_GREW: &str = "2025-02-16";
const CANCELLING_DRAWS: &str = "2025-05-06T19:00";

/// The options of the rules of a game that was played on `date`.
pub(super) fn options(given: &mut GameOptions<'_>, date: Option<&str>) -> Result<Options> {
    let version: f64 = given.required("version")?;
    if ![15.0, 18.0, 19.0].contains(&version) {
        return Err(given.refusal("version"));
    }
    let mut options = Rules::preset("tetrio")?.options().clone();
    set_board(given, version, &mut options)?;
    set_falling(given, version, &mut options)?;
    set_levels(given, &mut options)?;
    set_attack(given, &mut options.attack)?;
    set_garbage(given, date, &mut options.garbage)?;
    Ok(options)
}

/// What a game for one player is played for.
pub(super) fn mode(given: &mut GameOptions<'_>) -> Result<Option<Mode>> {
    let modes = [
        ("none", None),
        ("lines", Some(Mode::Sprint)),
        ("timed", Some(Mode::Score)),
        ("garbage", Some(Mode::Cheese)),
    ];
    given.choice("objective_type", &modes)
}

/// The player's settings.
pub(super) fn handling(given: &mut GameOptions<'_>, rules: &Rules) -> Result<FullHandling> {
    let mut millis = |name| {
        let frames: f64 = given.required(name)?;
        Millis::new(frames * rules.frame().exact_millis()).map_err(|_| given.refusal(name))
    };
    Ok(FullHandling {
        das: millis("handling.das")?,
        arr: millis("handling.arr")?,
        das_cut: millis("handling.dcd")?,
        soft_drop: match given.required("handling.sdf")? {
            INSTANT_SOFT_DROP => SoftDrop::Interval(Millis::default()),
            factor => {
                SoftDrop::Factor(Factor::new(factor).map_err(|_| given.refusal("handling.sdf"))?)
            }
        },
        das_cancel: given.flag("handling.cancel", false)?,
        drop_first: given.flag("handling.may20g", true)?
            && given.required::<f64>("version")? > 15.0,
        safe_lock: given.required("handling.safelock")?,
    })
}

fn set_board(given: &mut GameOptions<'_>, version: f64, options: &mut Options) -> Result<()> {
    let rows = given.whole::<1, 1_000_000>("boardheight", 20)?.get();
    if rows + HIDDEN_ROWS > MOST_ROWS {
        return Err(not_modelled(&format!(
            "the option boardheight = {rows}: with the {HIDDEN_ROWS} rows above, \
             that is over the limit of {MOST_ROWS}"
        )));
    }
    options.height = Int::clamped((rows + HIDDEN_ROWS).into());
    (options.visible_rows, options.spawn_row) =
        (Int::clamped(rows.into()), Int::clamped((rows + 1).into()));
    options.previews = given.whole("nextcount", 5)?;
    options.spin = given.choice("spinbonuses", &SPIN_RULES)?;
    if !given.flag("allow180", false)? {
        options.half_turn = HalfTurn::None;
    }
    if given.flag("no_szo", false)? {
        options.randomizer = Randomizer::TetrioNoSzo;
    }
    let clutch = given.flag("clutch", true)?;
    options.clutch = clutch && version >= 19.0;
    options.lock_out = !given.flag("nolockout", false)?;
    options.top.lock_out_on_clear = options.lock_out && !clutch;
    // With no delay between pieces, there is no time in which to tap.
    let at_spawn = [("tap", false), ("off", false), ("hold", true)];
    options.controls.initial_turn = given.choice("handling.irs", &at_spawn)?;
    options.controls.initial_hold = given.choice("handling.ihs", &at_spawn)?;
    Ok(())
}

fn set_falling(given: &mut GameOptions<'_>, version: f64, options: &mut Options) -> Result<()> {
    let (timing, gravity) = (&mut options.timing, given.real("g", 0.02)?);
    // The preset has this same speed, in frames.
    if gravity.get() != 0.02 {
        timing.gravity = Steps::constant(Gravity::Speed(gravity));
    }
    timing.ramp = given.real("gincrease", 0.0)?;
    timing.ramp_after = given.frames("gmargin", 0)?;
    timing.gravity_first = given.flag("gravitymay20g", true)? && version > 15.0;
    timing.round_height = version >= 19.0;
    let lock_delay = given.frames("locktime", 30)?;
    // The preset has this same lock delay, in milliseconds.
    if !matches!(lock_delay, Span::Frames(frames, _) if frames.get() == 30) {
        timing.lock_delay = Some(lock_delay);
    }
    timing.lock_resets = given.whole("lockresets", 15)?;
    Ok(())
}

fn set_levels(given: &mut GameOptions<'_>, options: &mut Options) -> Result<()> {
    if mode(given)? == Some(Mode::Sprint) {
        let lines = given.whole::<1, 1_000_000_000>("objective_count", 0)?;
        options.levels.line_goal = Count::clamped(lines.get().into());
    }
    given.number("objective_count", 0.0)?;

    let (base, slope) = (given.number("levelgbase", 0.8)?, given.number("levelgspeed", 0.007)?);
    let (first, speed) = (given.number("startinglevel", 1.0)?, given.number("levelspeed", 1.0)?);
    let (is_static, static_lines) =
        (given.flag("levelstatic", false)?, given.number("levelstaticspeed", 10.0)?);
    if !given.flag("levels", false)? {
        return Ok(());
    }
    let faults = [
        ("gincrease", options.timing.ramp.get() > 0.0),
        ("startinglevel", first < 1.0),
        ("levelstaticspeed", is_static && static_lines <= 0.0),
        ("levelspeed", !is_static && speed <= 0.0),
    ];
    if let Some((name, _)) = faults.into_iter().find(|fault| fault.1) {
        return Err(given.refusal(name).at("with levels"));
    }
    options.levels.system = LevelSystem::Lines;
    options.levels.start = given.whole("startinglevel", 1)?;
    options.timing.gravity = by_level(first as u32, |level| {
        let seconds = libm::pow((base - (level - 1.0) * slope).max(1e-9), level - 1.0);
        Gravity::Speed(Real::clamped(1.0 / 60.0 / seconds))
    })?;
    options.levels.lines = by_level(first as u32, |level| {
        Int::clamped(if is_static { static_lines } else { level * speed * 5.0 }.ceil() as i64)
    })?;
    Ok(())
}

/// The steps that `value` gives for the levels from the `first`.
fn by_level<T: Copy + PartialEq>(first: u32, value: impl Fn(f64) -> T) -> Result<Steps<T>> {
    let step = |level: u32| (Count::clamped(level.into()), value(level.into()));
    let mut steps: Vec<_> = (first..first + LEVELS).map(step).collect();
    steps.dedup_by_key(|step| step.1);
    Steps::new(steps)
}

fn set_attack(given: &mut GameOptions<'_>, attack: &mut Attack) -> Result<()> {
    attack.chaining = given.flag("b2bchaining", false)?;
    (attack.surge_at, attack.surge_base) =
        (given.whole("b2bcharge_at", 4)?, given.whole("b2bcharge_base", 0)?);
    if !given.flag("b2bcharging", false)? {
        (attack.surge_at, attack.surge_base) = Default::default();
    } else if attack.surge_at.get() == 0 {
        return Err(given.refusal("b2bcharge_at"));
    }

    attack.perfect_clear = given.whole("allclear_garbage", 10)?;
    attack.perfect_clear_chain = given.whole("allclear_b2b", 0)?;
    let adds_to_chain = attack.perfect_clear_chain.get() > 0;
    attack.perfect_clear_chain_stacks = given.flag("allclear_b2b_dupes", true)? && adds_to_chain;
    attack.perfect_clear_bonus = given.flag("allclear_b2b_sends", false)? || !adds_to_chain;

    attack.garbage_bonus = Count::clamped(given.flag("garbagespecialbonus", false)?.into());
    attack.multiplier = given.real("garbagemultiplier", 1.0)?;
    attack.ramp = given.real("garbageincrease", 0.0)?;
    attack.ramp_after = given.frames("garbagemargin", 0)?;
    if !given.flag("hasgarbage", false)? {
        (attack.multiplier, attack.ramp, attack.garbage_bonus) = Default::default();
    }
    Ok(())
}

fn set_garbage(
    given: &mut GameOptions<'_>,
    date: Option<&str>,
    garbage: &mut Garbage,
) -> Result<()> {
    let is_before = |change| date.is_some_and(|date| date < change);
    let mut cap = |name, default| given.real::<1, 1_000_000_000>(name, default).map(Real::get);
    let cap = cap("garbagecap", 8.0)?.min(cap("garbagecapmax", 40.0)?);
    let opener = given.whole::<0, 1_000_000_000>("openerphase", 0)?.get();
    *garbage = Garbage {
        generator: garbage.generator,
        delay: given.frames("garbagespeed", 20)?,
        cap: Count::clamped(cap as i64),
        opener: Count::clamped(i64::from(opener) - i64::from(is_before(OPENER_GREW))),
        cancels_in_flight: match given.get("passthrough") {
            Ok(Some(false)) => false,
            _ => given.choice("passthrough", &[("zero", true)])?,
        },
        messiness: given.real("messiness_change", 1.0)?,
        messiness_within: given.real("messiness_inner", 0.0)?,
        redraw_on_cancel: !is_before(CANCELLING_DRAWS),
        entry: given.choice(
            "garbageentry",
            &[("instant", GarbageEntry::Instant), ("continuous", GarbageEntry::Continuous)],
        )?,
        row_delay: given.frames("garbageare", 5)?,
        clear_pause: given.frames("garbagearebump", 12)?,
        ..garbage.clone()
    };
    Ok(())
}
