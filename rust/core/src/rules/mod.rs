//! Rules are data: [`Options`] are checked once and compiled into [`Rules`].

pub(crate) mod arrivals;
mod choices;
pub(crate) mod clocks;
pub(crate) mod common;
mod definition;
mod frames;
pub(crate) mod gates;
mod kick_table;
mod kind;
mod options;
pub(crate) mod pruning;
mod spin;
mod systems;
pub(crate) mod tables;
pub(crate) mod turning;
mod values;
mod written;

use std::hash::{Hash, Hasher};

pub use choices::*;
pub use clocks::ClockSystem;
pub use definition::Definition;
pub(crate) use frames::FrameTimings;
pub use kick_table::{KickTable, MAX_KICK, MAX_TESTS, Tests};
pub use kind::{Kind, KindId, split_queue};
pub use options::*;
pub use spin::Spin;
pub(crate) use spin::{Corners, Grade, SpinTests};
use tables::Tables;
pub use values::*;
pub(crate) use written::MAX_ENTRIES;

use crate::error::{ErrorKind, Result, unknown};
use crate::geometry::Shape;
use crate::named::Named;
use crate::time::Time;

/// The most kinds that one set of rules may have, built-in ones included.
pub const MAX_KINDS: usize = 32;

/// The characters that a kind may have in board text. The other letters and digits are the usual
/// ways to write garbage and empty cells.
const SYMBOLS: &str = "ABCDEFHIJKLMNOPQRSTUVWYZ23456789@$%&";

/// Checked rules, with the tables that the engine runs on. They compare by their options.
///
/// ```
/// use minokit::Rules;
/// use minokit::rules::SpinRule;
///
/// let mut options = Rules::preset("tetrio")?.options().clone();
/// options.spin = SpinRule::All;
/// assert_eq!(Rules::new(options)?, Rules::from_toml("preset = 'tetrio'\nspin = 'all'")?);
/// # Ok::<(), minokit::Error>(())
/// ```
#[derive(Debug)]
pub struct Rules {
    options: Options,
    definitions: Vec<Definition>,
    tables: Vec<Tables>,
    dealt: Vec<KindId>,
    /// For each letter, modulo 32, the first kind whose name begins with it, or else any kind.
    by_letter: [KindId; 32],
    frame: Time,
    frame_timings: FrameTimings,
    spawn_floor: u32,
    ordinary_rows: u32,
    clearing_rows: u32,
    /// The [`Rules::fall`] of each of the first levels.
    falls: Vec<Option<(Time, bool)>>,
    mirror_images: Vec<Option<KindId>>,
    rewards_every_lock: bool,
}

impl Rules {
    /// Compiles `options`. The error names the option at fault.
    pub fn new(options: Options) -> Result<Self> {
        let definitions = define_kinds(&options).map_err(|error| error.under("kinds"))?;
        let size = (options.width.get() as i8, options.height.get() as i8);
        let frame = Time::SECOND.divided(options.timing.frame_rate.get());
        let mut rules = Self {
            falls: (0..32).map(|level| fall(&options, frame, level)).collect(),
            ordinary_rows: ordinary_rows(&options),
            clearing_rows: if options.top.fixed_cells { top_row(&options) + 1 } else { u32::MAX },
            mirror_images: (0..definitions.len())
                .map(|id| mirror_image(&definitions, id))
                .collect(),
            frame_timings: FrameTimings::new(&options, frame),
            tables: definitions
                .iter()
                .map(|definition| Tables::compile(definition, size))
                .collect(),
            spawn_floor: definitions.iter().map(Definition::spawn_row).min().unwrap_or(0),
            rewards_every_lock: [&options.score.clears, &options.attack.clears]
                .iter()
                .any(|table| table.continued(0) > 0),
            by_letter: std::array::from_fn(|letter| {
                let has_it = |own: &Definition| own.kind.letter() as usize % 32 == letter;
                KindId(definitions.iter().position(has_it).unwrap_or(0) as u8)
            }),
            definitions,
            dealt: Vec::new(),
            frame,
            options,
        };
        rules.dealt = rules.ids(&rules.options.pieces, "pieces")?;
        rules.ids(rules.options.floor_retry.as_deref().unwrap_or_default(), "floor_retry")?;
        rules.check_room()?;
        rules.check_clock()?;
        rules.check_cheese()?;
        Ok(rules)
    }

    /// Whether a game is a race to dig through rows of garbage that rise as it clears them.
    #[inline]
    pub fn has_cheese(&self) -> bool {
        self.options.garbage.cheese.get() > 0
    }

    /// The options that these rules were compiled from.
    #[inline]
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.options.width.get() as usize
    }

    /// The lowest row that any new piece covers. A stack that is no higher blocks no spawn.
    #[inline]
    pub(crate) fn spawn_floor(&self) -> u32 {
        self.spawn_floor
    }

    /// Whether every kind can only be dropped straight down.
    #[inline]
    pub(crate) fn only_drops(&self) -> bool {
        self.definitions.iter().all(|kind| kind.moves == MoveSet::HardDrop)
    }

    /// The number of rows from the floor in which no option of [`Top`] changes what a lock clears
    /// or leaves.
    #[inline]
    pub(crate) fn ordinary_rows(&self) -> u32 {
        self.ordinary_rows
    }

    /// The number of rows from the floor that can clear, and that a clear moves.
    #[inline]
    pub(crate) fn clearing_rows(&self) -> u32 {
        self.clearing_rows
    }

    /// The highest row that is visible, or that a new piece of two rows covers.
    pub(crate) fn top_row(&self) -> u32 {
        top_row(&self.options)
    }

    /// Whether a lock that is no spin and clears nothing can still score or attack.
    #[inline]
    pub(crate) fn rewards_every_lock(&self) -> bool {
        self.rewards_every_lock
    }

    /// Whether a piece of `kind` can start an avalanche.
    pub(crate) fn can_avalanche(&self, kind: KindId) -> bool {
        self.options.avalanche && self.definition(kind).spins.can_spin()
    }

    /// The kind whose shape is the mirror image of that of `kind`, as L is of J, and T of itself.
    /// Refused if these rules have none.
    pub fn mirrored(&self, kind: KindId) -> Result<KindId> {
        self.mirror_images[kind.index()].ok_or_else(|| {
            let name = self.definition(kind).kind;
            ErrorKind::Invalid.because(format!("no kind is the mirror image of the {name}"))
        })
    }

    /// Every kind that exists under these rules, dealt or not.
    #[inline]
    pub fn kinds(&self) -> impl Iterator<Item = (KindId, &Definition)> {
        self.definitions.iter().enumerate().map(|(id, definition)| (KindId(id as u8), definition))
    }

    /// The kind numbered `id`, which must come from these rules.
    #[inline]
    pub fn definition(&self, id: KindId) -> &Definition {
        &self.definitions[id.index()]
    }

    /// The number of `kind`, if it exists under these rules.
    #[inline(always)]
    pub fn find(&self, kind: Kind) -> Option<KindId> {
        let likely = self.by_letter[kind.letter() as usize % self.by_letter.len()];
        if self.definition(likely).kind == kind {
            return Some(likely);
        }
        self.kinds().find(|(_, definition)| definition.kind == kind).map(|(id, _)| id)
    }

    /// The number of the kind called `name`. The error lists the kinds that exist.
    pub fn kind_named(&self, name: &str) -> Result<KindId> {
        Kind::from_name(name).ok().and_then(|kind| self.find(kind)).ok_or_else(|| {
            let valid = self.definitions.iter().map(|definition| definition.kind);
            ErrorKind::Invalid.because(
                systems::why_absent(name, self.options.rotation)
                    .unwrap_or_else(|| unknown("kind", name, valid)),
            )
        })
    }

    /// The kinds dealt, in the order of [`Options::pieces`].
    pub fn dealt(&self) -> &[KindId] {
        &self.dealt
    }

    /// The length of a frame.
    pub fn frame(&self) -> Time {
        self.frame
    }

    #[inline]
    pub(crate) fn frame_timings(&self) -> &FrameTimings {
        &self.frame_timings
    }

    /// The length of `span` at these rules' frame rate.
    pub fn time(&self, span: Span) -> Time {
        span.time(self.frame)
    }

    /// The time that gravity takes for one row at `level`, and whether a piece then falls only on whole
    /// frames; `None` if it does not fall.
    #[inline(always)]
    pub(crate) fn fall(&self, level: u32) -> Option<(Time, bool)> {
        self.falls
            .get(level as usize)
            .copied()
            .unwrap_or_else(|| fall(&self.options, self.frame, level))
    }

    /// Whether a number read from outside is one of these rules' kinds.
    pub fn has(&self, id: KindId) -> bool {
        id.index() < self.definitions.len()
    }

    #[inline]
    pub(crate) fn tables(&self, id: KindId) -> &Tables {
        &self.tables[id.index()]
    }

    fn ids(&self, kinds: &[Kind], key: &str) -> Result<Vec<KindId>> {
        let ids = kinds.iter().map(|kind| self.kind_named(kind.as_str()));
        ids.collect::<Result<_>>().map_err(|error| error.recast(ErrorKind::Rules).under(key))
    }

    /// Checks that the clock has the way of locking, the keys and the garbage that are asked for.
    fn check_clock(&self) -> Result<()> {
        let Options { timing, controls, garbage, .. } = &self.options;
        let clock = timing.clock.name();
        let needs = match timing.clock.manner() {
            Some((lock, _)) if lock != timing.lock => format!("timing.lock = {:?}", lock.name()),
            Some((_, style)) if style != controls.style => {
                format!("controls.style = {:?}", style.name())
            }
            _ if garbage.entry != GarbageEntry::Instant && !timing.clock.has_rising_garbage() => {
                "garbage.entry = \"instant\"".into()
            }
            _ => return Ok(()),
        };
        let message = format!("the {clock} clock works only with {needs}");
        Err(ErrorKind::Rules.because(message).under("clock").under("timing"))
    }

    fn check_cheese(&self) -> Result<()> {
        let (garbage, floor) = (&self.options.garbage, self.spawn_floor());
        let (rows, after_clear) = (garbage.cheese_height.get(), garbage.cheese_after_clear.get());
        let (key, message) = match self.has_cheese() {
            true if rows > floor => (
                "cheese_height",
                format!("must be at most {floor} to fit under the spawn, not {rows}"),
            ),
            true if after_clear > rows => (
                "cheese_after_clear",
                format!("must be at most cheese_height, {rows}, not {after_clear}"),
            ),
            _ => return Ok(()),
        };
        Err(ErrorKind::Rules.because(message).under(key).under("garbage"))
    }

    /// Checks that there is something to deal, and that it can spawn on an empty board.
    fn check_room(&self) -> Result<()> {
        let refuse = |key: &str, message: String| Err(ErrorKind::Rules.because(message).under(key));
        let Options { width, height, spawn_row, visible_rows, .. } = self.options;
        let (width, height) = (width.get() as i32, height.get() as i32);
        if self.dealt.is_empty() {
            return refuse("pieces", "needs at least one kind".into());
        }
        for definition in self.dealt.iter().map(|&id| self.definition(id)) {
            let (kind, shape) = (definition.kind, definition.shapes[0]);
            let left = i32::from(definition.spawn.0 + shape.left);
            if left < 0 || left + i32::from(shape.width) > width {
                return refuse(
                    "width",
                    format!("{width} columns leave no room for {kind} to spawn"),
                );
            }
            let (row, bottom) =
                (spawn_row.get() as i32, i32::from(definition.spawn.1 + shape.bottom));
            let (low, high) = (row - bottom, row - bottom + height - i32::from(shape.height));
            if !(low..=high).contains(&row) {
                let message = format!(
                    "{kind} cannot spawn at {row} on a board of {height} rows; it needs {} to {high}",
                    low.max(0)
                );
                return refuse("spawn_row", message);
            }
        }
        if visible_rows.get() as i32 > height {
            let message =
                format!("must be at most the height, {height}, not {}", visible_rows.get());
            return refuse("visible_rows", message);
        }
        Ok(())
    }
}

#[inline(never)]
fn fall(options: &Options, frame: Time, level: u32) -> Option<(Time, bool)> {
    let gravity = options.timing.gravity.at(level);
    let on_frames = matches!(gravity, Gravity::Speed(_) | Gravity::Row(Span::Frames(..)));
    Some((gravity.interval(frame)?, on_frames))
}

fn ordinary_rows(options: &Options) -> u32 {
    let Top { partial_lock_out, keeps_cells, fixed_cells, clear_fault, .. } = options.top;
    let is_special = !keeps_cells || fixed_cells || clear_fault;
    let under_the_top = if is_special { top_row(options) } else { u32::MAX };
    under_the_top.min(if partial_lock_out { options.visible_rows.get() } else { u32::MAX })
}

/// The kind that has the shape of kind number `id` reflected. A kind that is its own image comes first.
fn mirror_image(definitions: &[Definition], id: usize) -> Option<KindId> {
    let cells: Vec<_> = definitions[id].shapes[0].cells().map(|(x, y)| (-x, y)).collect();
    let image = Shape::from_cells(&cells)?.outline();
    let has_it =
        |&other: &usize| definitions[other].shapes.iter().any(|shape| shape.outline() == image);
    std::iter::once(id).chain(0..definitions.len()).find(has_it).map(|other| KindId(other as u8))
}

fn top_row(options: &Options) -> u32 {
    (options.visible_rows.get() - 1).max(options.spawn_row.get() + 1)
}

fn define_kinds(options: &Options) -> Result<Vec<Definition>> {
    let refuse = |message: String| ErrorKind::Rules.because(message);
    let mut sources = Vec::new();
    for base in systems::bases(options.rotation) {
        sources.push((Kind::from_name(base.name)?, Some(base)));
    }
    for &kind in options.kinds.keys() {
        if kind == Kind::GARBAGE {
            return Err(refuse("plain X is garbage; add digits, as in X5".into()).under(kind));
        }
        if sources.iter().all(|source| source.0 != kind) {
            sources.push((kind, None));
        }
        if sources.len() > MAX_KINDS {
            return Err(refuse(format!("the limit is {MAX_KINDS} kinds, built-in ones included")));
        }
    }
    let compile =
        |(kind, base)| Definition::compile(options, kind, base).map_err(|e| e.under(kind));
    let mut definitions = sources.into_iter().map(compile).collect::<Result<Vec<_>>>()?;
    assign_symbols(options, &mut definitions)?;
    Ok(definitions)
}

/// Checks the symbols that the user chose. A kind with none gets its letter, or the first free one.
fn assign_symbols(options: &Options, definitions: &mut [Definition]) -> Result<()> {
    for (&kind, custom) in &options.kinds {
        let Some(symbol) = custom.symbol else { continue };
        let rival = definitions.iter().find(|other| other.symbol == symbol && other.kind != kind);
        let message = match rival {
            _ if !SYMBOLS.contains(symbol) => format!("{symbol:?} is not one of {SYMBOLS}"),
            Some(rival) => format!("{symbol:?} is already the symbol of {}", rival.kind),
            None => continue,
        };
        return Err(ErrorKind::Rules.because(message).under("symbol").under(kind));
    }
    for wants_its_letter in [true, false] {
        for index in 0..definitions.len() {
            let Definition { kind, symbol, .. } = definitions[index];
            let free = SYMBOLS.chars().find(|&candidate| {
                (!wants_its_letter || candidate == kind.letter())
                    && definitions.iter().all(|other| other.symbol != candidate)
            });
            if let (' ', Some(free)) = (symbol, free) {
                definitions[index].symbol = free;
            }
        }
    }
    Ok(())
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.options == other.options
    }
}

/// No option can hold a NaN, so equality is total.
impl Eq for Rules {}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Options { rotation, half_turn, spin, width, height, spawn_row, .. } = self.options;
        (rotation, half_turn, spin, width, height, spawn_row).hash(state);
    }
}
