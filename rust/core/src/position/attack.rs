//! The lines that a clear sends.

use super::tally::{Clear, Tally};
use crate::rules::{Attack, ComboAttack, Rules, Spin};
use crate::time::Time;

/// What attacks are multiplied by after `time` has been played.
pub(crate) fn attack_multiplier(rules: &Rules, time: Time) -> f64 {
    let attack = &rules.options().attack;
    let (first, ramp) = (attack.multiplier.get(), attack.ramp.get());
    if ramp == 0.0 {
        first
    } else if attack.ramp_by_frames {
        rules.frame_timings().attack_ramp.grown(first, time.whole(rules.frame()))
    } else {
        first + ramp * (time - rules.time(attack.ramp_after)).max(Time::ZERO).millis() / 1000.0
    }
}

/// The separate attacks of a lock, in the order in which they are sent: three parts of a `surge`, the
/// clear's `own`, and a `perfect` clear's.
#[inline]
pub(super) fn in_order(surge: u64, own: u64, perfect: u64) -> [u64; 5] {
    let third = surge.saturating_add(1) / 3;
    [third, third, surge - 2 * third, own, perfect]
}

/// The rows of a `clear`'s surge, of its own attack and of its perfect clear's. `tally` has already
/// counted the clear, and `chain_before` is the back-to-back count before it.
#[inline]
pub(super) fn attacks(
    rules: &Rules,
    multiplier: f64,
    clear: Clear,
    tally: &Tally,
    chain_before: u32,
) -> [u64; 3] {
    let attack = &rules.options().attack;
    let mut lines = clear.look_up([&attack.clears, &attack.minis, &attack.spins]) as f64;
    if clear.lines == 0 && lines == 0.0 {
        return [0; 3];
    }
    if clear.lines > 0 {
        if tally.earns_bonus(attack, clear)
            && (attack.mini_single_bonus || (clear.lines, clear.spin) != (1, Spin::Mini))
        {
            lines += back_to_back_bonus(attack, tally.back_to_back - 1);
        }
        if clear.perfect && attack.perfect_clear_replaces {
            lines = 0.0;
        }
        lines = with_combo(attack, lines, tally.combo - 1);
    }
    let mut lines = (lines * multiplier) as u64;
    if clear.garbage && clear.is_difficult() {
        lines = lines.saturating_add(attack.garbage_bonus.get().into());
    }

    let surge = if tally.back_to_back == 0 { surge(rules, multiplier, chain_before) } else { 0 };
    let perfect =
        if clear.perfect { f64::from(attack.perfect_clear.get()) * multiplier } else { 0.0 };
    let perfect = if attack.perfect_clear_rounds_down { perfect } else { perfect.round() };
    [surge, lines, perfect as u64]
}

/// The rows that a back-to-back chain of `length` clears sends when it is broken.
#[inline]
pub(crate) fn surge(rules: &Rules, multiplier: f64, length: u32) -> u64 {
    let (attack, bonuses) = (&rules.options().attack, length.saturating_sub(1));
    match attack.surge_at.get() {
        at @ 1.. if bonuses >= at => {
            ((f64::from(bonuses - at + 1) + f64::from(attack.surge_base.get())) * multiplier) as u64
        }
        _ => 0,
    }
}

/// The bonus for a clear that follows `earlier` difficult ones in a row.
fn back_to_back_bonus(attack: &Attack, earlier: u32) -> f64 {
    let bonus = match earlier {
        0 => 0.0,
        2.. if attack.chaining => {
            // The platform's logarithm could differ in its last bit, and so change a game.
            let growth = libm::log(1.0 + 0.8 * f64::from(earlier));
            (1.0 + growth).floor() + (1.0 + growth.fract()) / 3.0
        }
        _ => 1.0,
    };
    bonus * f64::from(attack.back_to_back.get())
}

/// `lines`, for a clear that follows `earlier` ones in a row.
fn with_combo(attack: &Attack, lines: f64, earlier: u32) -> f64 {
    let count = f64::from(earlier);
    match &attack.combo {
        ComboAttack::Table(amounts) => lines + amounts.held(earlier) as f64,
        ComboAttack::Multiplier => {
            let least = if earlier >= 2 { libm::log(1.0 + 1.25 * count) } else { 0.0 };
            least.max(lines * (1.0 + 0.25 * count))
        }
    }
}
