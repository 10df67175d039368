//! Rules as plain data: one field for each key of a rules file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::choices::*;
use super::clocks::ClockSystem;
use super::kick_table::KickTable;
use super::kind::Kind;
use super::values::*;
use super::written;
use crate::error::Result;
use crate::geometry::Offset;

/// Everything that defines a game. [`Rules::new`](super::Rules::new) checks and compiles it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    /// Shapes and quarter-turn tests.
    pub rotation: RotationSystem,
    /// Tests of a 180° turn.
    pub half_turn: HalfTurn,
    /// The kinds that may retry one row higher under `simple`; `None` for all.
    #[serde(with = "written::kinds_or_all")]
    pub floor_retry: Option<Vec<Kind>>,
    /// The moves that lead to a placement.
    pub moves: MoveSet,
    /// What counts as a spin.
    pub spin: SpinRule,
    /// Whether a kick may make a mini a full spin, under a spin rule that has such kicks.
    pub kick_upgrades: bool,
    /// Whether the cells under a spin's clear fall.
    pub avalanche: bool,
    /// Columns.
    pub width: Int<4, 32>,
    /// Rows, hidden ones included.
    pub height: Int<4, 64>,
    /// Where pieces appear.
    pub spawn_row: Int<0, 63>,
    /// Rows shown; lock out happens above them.
    pub visible_rows: Int<1, 64>,
    /// The kinds dealt.
    #[serde(deserialize_with = "written::kinds")]
    pub pieces: Vec<Kind>,
    /// How they are dealt.
    pub randomizer: Randomizer,
    /// Pieces shown ahead.
    pub previews: Int<0, 64>,
    /// Whether a piece may be held.
    pub hold: bool,
    /// Whether locking wholly above the visible rows, with no clear, ends the game.
    pub lock_out: bool,
    /// Whether a blocked piece spawns higher after a clear.
    pub clutch: bool,
    /// What else happens at the top of the board.
    pub top: Top,
    /// Gravity and delays.
    pub timing: Timing,
    /// What keys do.
    pub controls: Controls,
    /// How the level rises.
    pub levels: Levels,
    /// Points.
    pub score: Score,
    /// Lines sent.
    pub attack: Attack,
    /// Lines received.
    pub garbage: Garbage,
    /// The user's own kinds, and changes to the built-in ones.
    pub kinds: BTreeMap<Kind, CustomKind>,
    /// The user's own kick tables, by name.
    pub kicks: BTreeMap<String, KickTable>,
}

/// What happens at the top of the board.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Top {
    /// The most rows by which a new piece rises if its place is blocked.
    pub spawn_lift: Int<0, 63>,
    /// Whether garbage that pushes a cell through the ceiling ends the game.
    pub push_out: bool,
    /// Whether a piece that clears rows can lock out too.
    pub lock_out_on_clear: bool,
    /// Whether a piece with any cell above the visible rows ends the game, and clears nothing.
    pub partial_lock_out: bool,
    /// Whether garbage still enters after a piece that locks out.
    pub garbage_before_lock_out: bool,
    /// Whether cells that lock above the visible rows and the spawn stay there.
    pub keeps_cells: bool,
    /// Whether cells that garbage pushes above those rows stay there.
    pub keeps_pushed_cells: bool,
    /// Whether the cells above those rows take no part in a clear, and so never come down.
    pub fixed_cells: bool,
    /// Whether clearing the highest row that keeps its cells also takes the bottom row, as on the
    /// NES.
    pub clear_fault: bool,
}

/// Gravity and delays.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    /// How time is kept.
    pub clock: ClockSystem,
    /// Frames a second, for durations given in frames.
    pub frame_rate: Real<1, 1000>,
    /// The speed of falling, by level.
    pub gravity: Steps<Gravity>,
    /// Rows a frame that gravity gains each second.
    pub ramp: Real<0, 1000>,
    /// The time from which gravity ramps up.
    pub ramp_after: Span,
    /// The least time before the first piece falls.
    pub first_fall: Span,
    /// Whether a new piece drops a row at once in real-time play.
    pub spawn_drop: bool,
    /// When a piece on the ground locks.
    pub lock: LockMode,
    /// Time on the ground before it does; `None` for never.
    #[serde(with = "written::span_or_never")]
    pub lock_delay: Option<Span>,
    /// How often moves may restart the lock delay under [`LockMode::Extended`].
    pub lock_resets: Int<1, 1_000_000>,
    /// Under [`LockMode::Jstris`], how long shifts may put off the lock; `None` for ever.
    #[serde(with = "written::span_or_never")]
    pub stall_limit: Option<Span>,
    /// Under [`LockMode::Jstris`], how long a piece may stay in play; `None` for ever.
    #[serde(with = "written::span_or_never")]
    pub piece_limit: Option<Span>,
    /// Time between pieces, by the row in which the last one locked.
    pub entry_delay: Steps<Span>,
    /// Time added by a clear.
    pub clear_delay: Span,
    /// If not zero, a clear ends on a multiple of this time.
    pub clear_align: Span,
    /// Under TETR.IO's clock, whether gravity that crosses the board in a frame acts after each shift.
    pub gravity_first: bool,
    /// Under TETR.IO's clock, whether height is rounded to six decimals, as since its version 19.
    pub round_height: bool,
}

/// The speed of a held soft drop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SoftDrop<T> {
    /// A multiple of gravity.
    Factor(Factor),
    /// Time for each row; zero is instant.
    Interval(T),
}

impl<T: Default> SoftDrop<T> {
    /// `factor` times gravity, which is instant if that is infinite. Refuses one out of range.
    pub fn times_gravity(factor: f64) -> Result<Self> {
        if factor == f64::INFINITY {
            return Ok(Self::Interval(T::default()));
        }
        Factor::new(factor).map(Self::Factor)
    }
}

impl<T> Default for SoftDrop<T> {
    fn default() -> Self {
        Self::Factor(Factor::default())
    }
}

/// What keys do in real-time play.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// The default delay before a held direction repeats.
    pub das: Span,
    /// The default time between repeats.
    pub arr: Span,
    /// The default soft-drop speed.
    pub soft_drop: SoftDrop<Span>,
    /// The default of [`FullHandling::drop_first`](crate::FullHandling::drop_first).
    pub drop_first: bool,
    /// The default of [`FullHandling::safe_lock`](crate::FullHandling::safe_lock).
    pub safe_lock: bool,
    /// How held keys work together.
    pub style: KeyStyle,
    /// Whether the hard-drop and sonic-drop keys work.
    pub hard_drop: bool,
    /// Whether a held soft drop locks a piece on the ground at once.
    pub soft_drop_locks: bool,
    /// Whether a held turn key turns a piece as it spawns.
    pub initial_turn: bool,
    /// Whether a held hold key holds a piece as it spawns.
    pub initial_hold: bool,
}

/// How the level rises.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Levels {
    /// What makes the level rise.
    pub system: LevelSystem,
    /// The first level.
    pub start: Int<0, 1_000_000>,
    /// The lines that each level needs, by level.
    pub lines: Steps<Int<1, 1_000_000>>,
    /// Under [`LevelSystem::Nes`], the most lines that the first level needs; 0 for no limit.
    pub first_limit: Count,
    /// The level that ends the game; 0 for none.
    pub goal: Count,
    /// The lines that end the game; 0 for none.
    pub line_goal: Count,
}

/// Points. The tables go by lines cleared, from 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// The formula that points are counted by.
    pub system: ScoreSystem,
    /// The points for a clear with no spin.
    pub clears: Amounts,
    /// The points for a mini.
    pub minis: Amounts,
    /// The points for a full spin.
    pub spins: Amounts,
    /// The points added for a perfect clear.
    pub perfect_clears: Amounts,
    /// The factor for a back-to-back clear.
    pub back_to_back: Real<0, 1000>,
    /// The points added for each step of a combo.
    pub combo: Count,
    /// The points for each row of soft drop.
    pub soft_drop: Count,
    /// The points for each row of hard drop.
    pub hard_drop: Count,
    /// Under [`ScoreSystem::Nes`], whether soft-drop points are added to decimal digits as if those
    /// were binary.
    pub decimal_fault: bool,
    /// The highest score; 0 for no limit.
    pub limit: Count,
}

/// What a combo does to an attack.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum ComboAttack {
    /// TETR.IO's multiplier.
    #[default]
    Multiplier,
    /// Lines added, by the number of clears before this one.
    Table(Amounts),
}

/// Lines sent. The tables go by lines cleared, from 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Attack {
    /// The lines sent by a clear with no spin.
    pub clears: Amounts,
    /// The lines sent by a mini.
    pub minis: Amounts,
    /// The lines sent by a full spin.
    pub spins: Amounts,
    /// What a combo does.
    pub combo: ComboAttack,
    /// The lines added for a back-to-back clear.
    pub back_to_back: Count,
    /// Whether a mini that clears one row earns the back-to-back bonus.
    pub mini_single_bonus: bool,
    /// Whether the back-to-back bonus grows with the chain.
    pub chaining: bool,
    /// The back-to-back bonuses in a row that charge a surge; 0 for no surge.
    pub surge_at: Count,
    /// Lines added to a surge.
    pub surge_base: Count,
    /// The lines sent for a perfect clear.
    pub perfect_clear: Count,
    /// Whether `perfect_clear` takes the place of the clear's own lines and its back-to-back bonus.
    pub perfect_clear_replaces: bool,
    /// Whether `perfect_clear` is rounded down once it has been multiplied, and not to the nearest
    /// line.
    pub perfect_clear_rounds_down: bool,
    /// If not zero, what any perfect clear adds to the back-to-back count.
    pub perfect_clear_chain: Count,
    /// Whether a difficult perfect clear adds its usual 1 to the count as well.
    pub perfect_clear_chain_stacks: bool,
    /// Whether a perfect clear that adds no more than `perfect_clear_chain` earns the back-to-back bonus.
    pub perfect_clear_bonus: bool,
    /// The lines added when a difficult clear removes garbage.
    pub garbage_bonus: Count,
    /// What attacks are multiplied by at first.
    pub multiplier: Real<0, 1000>,
    /// What the multiplier gains each second.
    pub ramp: Real<0, 1000>,
    /// The time from which the multiplier grows.
    pub ramp_after: Span,
    /// Whether the multiplier grows by one addition after each frame, and not smoothly.
    pub ramp_by_frames: bool,
}

/// Lines received.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Garbage {
    /// Time before an attack may enter.
    pub delay: Span,
    /// The most rows that enter after one piece; 0 for no limit.
    pub cap: Count,
    /// For this many pieces, attacks may cancel double.
    pub opener: Count,
    /// Whether attacks that cross on their way cancel each other.
    pub cancels_in_flight: bool,
    /// The generator that draws the holes.
    pub generator: Generator,
    /// The chance that the hole is drawn anew after an attack.
    pub messiness: Real<0, 1>,
    /// The chance that the hole is drawn anew between two rows of one attack.
    pub messiness_within: Real<0, 1>,
    /// Whether the hole may also be drawn anew after an attack that was cancelled.
    pub redraw_on_cancel: bool,
    /// How rows come in.
    pub entry: GarbageEntry,
    /// Under [`GarbageEntry::Continuous`], the time before each row.
    pub row_delay: Span,
    /// Under [`GarbageEntry::Continuous`], how long a clear holds the rows back.
    pub clear_pause: Span,
    /// The rows of cheese that a game must dig through; 0 for none.
    pub cheese: Count,
    /// The rows of garbage that cheese tops the board up to, after a piece that clears nothing.
    pub cheese_height: Int<1, 64>,
    /// The same after a piece that clears.
    pub cheese_after_clear: Int<0, 64>,
}

impl Garbage {
    /// How many of an attack's `rows` enter together: one, if the hole may change after each.
    pub(crate) fn rows_at_once(&self, rows: u32) -> u32 {
        if self.is_tidy() { rows } else { rows.min(1) }
    }

    /// Whether all the rows of an attack have one hole.
    pub(crate) fn is_tidy(&self) -> bool {
        self.messiness_within.get() == 0.0 && self.cheese.get() == 0
    }
}

/// A kind of the user's own. For a built-in kind, what is left out stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CustomKind {
    /// The side of its box.
    pub size: Option<Int<1, 5>>,
    /// Its cells in state 0, from the box's bottom-left corner.
    #[serde(default, deserialize_with = "written::offsets")]
    pub cells: Option<Vec<Offset>>,
    /// Its character in board text.
    #[serde(default, deserialize_with = "written::symbol")]
    pub symbol: Option<char>,
    /// A table of [`Options::kicks`], or a built-in kind whose tests it borrows.
    #[serde(default, deserialize_with = "written::name")]
    pub kicks: Option<String>,
    /// The moves that this kind may make, in place of [`Options::moves`].
    pub moves: Option<MoveSet>,
}
