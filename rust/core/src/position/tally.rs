//! Lines, level, combo and back-to-back, and the points that a lock earns.

use crate::rules::{Amounts, Attack, LevelSystem, Levels, Options, Rules, ScoreSystem, Spin};

/// What one lock did to the board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clear {
    pub lines: u32,
    pub spin: Spin,
    pub perfect: bool,
    /// Whether a cleared row held garbage.
    pub garbage: bool,
}

impl Clear {
    pub fn is_difficult(&self) -> bool {
        self.lines >= 4 || (self.lines > 0 && self.spin != Spin::None)
    }

    /// What the clear adds to the back-to-back count. A clear that adds nothing ends the chain.
    fn links(&self, attack: &Attack) -> u32 {
        let own = u32::from(self.is_difficult());
        match if self.perfect { attack.perfect_clear_chain.get() } else { 0 } {
            perfect if attack.perfect_clear_chain_stacks => own + perfect,
            perfect => own.max(perfect),
        }
    }

    /// The clear's entry in the table for its spin. The tables are for no spin, a mini and a full
    /// spin.
    pub fn look_up(&self, tables: [&Amounts; 3]) -> u64 {
        tables[self.spin as usize].continued(self.lines)
    }
}

/// A game's running counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Tally {
    pub lines: u64,
    pub level: u32,
    /// Pieces locked.
    pub pieces: u64,
    /// Clears in a row.
    pub combo: u32,
    /// Difficult clears in a row.
    pub back_to_back: u32,
    /// The rows that this combo has cleared beyond one for each clear.
    pub combo_surplus: u32,
}

impl Tally {
    pub fn new(options: &Options) -> Self {
        Self { level: options.levels.start.get(), ..Self::default() }
    }

    /// Counts the start of a turn. Under TGM's levels, each piece after the first raises the level.
    #[inline]
    pub fn count_entry(&mut self, options: &Options) {
        if options.levels.system != LevelSystem::Tgm || self.pieces == 0 {
            return;
        }
        let is_stop =
            self.level % 100 == 99 || Some(self.level) == options.levels.goal.get().checked_sub(1);
        self.level = self.level.saturating_add(u32::from(!is_stop));
    }

    /// Whether the next piece to lock is part of the opener.
    pub fn is_opener(&self, options: &Options) -> bool {
        self.pieces < options.garbage.opener.get().into()
    }

    /// These counts, without the ones that can change nothing but points.
    pub fn essentials(self, options: &Options) -> Self {
        let has_goal = options.levels.goal.get() > 0;
        let counts_lines = matches!(options.levels.system, LevelSystem::Lines | LevelSystem::Nes);
        Self {
            pieces: self.pieces.min(options.garbage.opener.get().into()),
            lines: if (has_goal && counts_lines) || options.levels.line_goal.get() > 0 {
                self.lines
            } else {
                0
            },
            level: if has_goal { self.level } else { 0 },
            combo_surplus: 0,
            ..self
        }
    }

    #[inline]
    pub fn has_reached_goal(&self, options: &Options) -> bool {
        (1..=self.level).contains(&options.levels.goal.get())
            || (1..=self.lines).contains(&options.levels.line_goal.get().into())
    }

    /// Whether a `clear` that has been counted earns the back-to-back bonus.
    pub(super) fn earns_bonus(&self, attack: &Attack, clear: Clear) -> bool {
        let is_withheld = clear.perfect
            && !attack.perfect_clear_bonus
            && clear.links(attack) == attack.perfect_clear_chain.get();
        clear.lines > 0 && self.back_to_back > 1 && !is_withheld
    }

    /// Counts a lock.
    #[inline(always)]
    pub(super) fn count_lock(&mut self, options: &Options, clear: Clear) {
        self.pieces = self.pieces.saturating_add(1);
        match clear.lines {
            0 => (self.combo, self.combo_surplus) = (0, 0),
            _ => self.count_clear(options, clear),
        }
    }

    fn count_clear(&mut self, options: &Options, clear: Clear) {
        self.lines = self.lines.saturating_add(clear.lines.into());
        self.level = self.level_after(options, clear.lines);
        self.combo = self.combo.saturating_add(1);
        self.combo_surplus = self.combo_surplus.saturating_add(clear.lines - 1);
        self.back_to_back = match clear.links(&options.attack) {
            0 => 0,
            links => self.back_to_back.saturating_add(links),
        };
    }

    /// The points for a `clear` that has been counted, with `soft_rows` of soft drop that have not
    /// scored yet.
    pub(super) fn points(
        &self,
        options: &Options,
        clear: Clear,
        level_before: u32,
        soft_rows: u32,
    ) -> u64 {
        let (lines, soft_rows) = (u128::from(clear.lines), u128::from(soft_rows));
        let points = match options.score.system {
            ScoreSystem::Guideline => self.table_points(options, clear) * u128::from(level_before),
            ScoreSystem::Tetrio => self.table_points(options, clear) * u128::from(self.level),
            ScoreSystem::Nes => {
                self.table_points(options, clear) * (u128::from(self.level) + 1)
                    + soft_rows * u128::from(options.score.soft_drop.get())
            }
            ScoreSystem::Tgm => {
                let base = (u128::from(level_before) + lines).div_ceil(4) + soft_rows;
                base * lines
                    * (2 * u128::from(self.combo_surplus) + 1)
                    * if clear.perfect { 4 } else { 1 }
            }
        };
        points.try_into().unwrap_or(u64::MAX)
    }

    /// The points for clearing so many `lines` now, with no spin, combo or chain.
    pub(super) fn points_for(&self, rules: &Rules, lines: u32) -> u64 {
        let tally = Self { level: self.level, ..Self::new(rules.options()) };
        let clear = Clear { lines, spin: Spin::None, perfect: false, garbage: false };
        tally.points(rules.options(), clear, tally.level, 0)
    }

    /// The points of a counted `clear` before the level multiplies them.
    fn table_points(&self, options: &Options, clear: Clear) -> u128 {
        let score = &options.score;
        if clear.lines == 0 && !options.spin.needs_turn() {
            return score.clears.continued(0).into();
        }
        let mut points = u128::from(clear.look_up([&score.clears, &score.minis, &score.spins]));
        if self.earns_bonus(&options.attack, clear) {
            points = (points as f64 * score.back_to_back.get()) as u128;
        }
        if clear.perfect {
            points += u128::from(score.perfect_clears.continued(clear.lines));
        }
        points + u128::from(score.combo.get()) * u128::from(self.combo.saturating_sub(1))
    }

    /// The level once `cleared` more lines have been counted.
    pub(super) fn level_after(&self, options: &Options, cleared: u32) -> u32 {
        let levels = &options.levels;
        let start = u64::from(levels.start.get());
        let level = match levels.system {
            LevelSystem::None => start,
            LevelSystem::Lines => level_from(levels, start, self.lines),
            LevelSystem::Nes => {
                let step = u64::from(levels.lines.at(levels.start.get()).get());
                let first = match step * (start + 1).min(start.saturating_sub(5).max(10)) {
                    first if levels.first_limit.get() == 0 => first,
                    first => first.min(levels.first_limit.get().into()),
                };
                let more = self.lines.checked_sub(first);
                more.map_or(start, |more| level_from(levels, start + 1, more))
            }
            LevelSystem::Tgm => u64::from(self.level) + u64::from(cleared),
        };
        let goal = Some(options.levels.goal.get()).filter(|&goal| goal > 0).unwrap_or(u32::MAX);
        level.min(goal.into()) as u32
    }
}

/// The level that `lines` lead to from the start of `level`.
fn level_from(levels: &Levels, mut level: u64, mut lines: u64) -> u64 {
    let steps = levels.lines.as_slice();
    for (&(_, needed), &(next, _)) in steps.iter().zip(&steps[1..]) {
        let (needed, ahead) =
            (u64::from(needed.get()), u64::from(next.get()).saturating_sub(level));
        if lines < ahead * needed {
            return level + lines / needed;
        }
        (level, lines) = (level + ahead, lines - ahead * needed);
    }
    level.saturating_add(lines / u64::from(steps[steps.len() - 1].1.get()))
}
