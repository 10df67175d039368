//! Rules as TOML: the built-in presets, users' files, and changes to either.

use std::sync::{Arc, LazyLock};

use toml::de::{DeTable, DeValue};

use super::settings::{Table, Value};
use super::text::clean;
use crate::error::{Error, ErrorKind, Result, unknown};
use crate::memory::check_room;
use crate::rules::{ClockSystem, Int, Options, Rules};

/// The newest version of the rules format.
const VERSION: i64 = 2;

/// The most marks that a file may have. The largest rules, with every kick table that there may be,
/// have about four fifths of this.
const MAX_MARKS: usize = 1_000_000;

/// The default preset comes first. Each may start from one above it.
const PRESET_FILES: [(&str, &str); 8] = [
    ("guideline", include_str!("../../presets/guideline.toml")),
    ("jstris", include_str!("../../presets/jstris.toml")),
    ("tetrio", include_str!("../../presets/tetrio.toml")),
    ("tetrio-s1", include_str!("../../presets/tetrio-s1.toml")),
    ("ultrastack", include_str!("../../presets/ultrastack.toml")),
    ("nes", include_str!("../../presets/nes.toml")),
    ("tgm", include_str!("../../presets/tgm.toml")),
    ("simplified", include_str!("../../presets/simplified.toml")),
];

type Preset = (&'static str, Arc<Rules>);

static PRESETS: LazyLock<Vec<Preset>> = LazyLock::new(|| {
    let mut presets = Vec::new();
    for (name, text) in PRESET_FILES {
        let rules = read(text, &presets).unwrap_or_else(|error| panic!("preset {name}: {error}"));
        presets.push((name, Arc::new(rules)));
    }
    presets
});

impl Rules {
    /// The built-in rules by name, the default first.
    pub fn presets() -> &'static [(&'static str, Arc<Self>)] {
        &PRESETS
    }

    /// The preset called `name`, in either letter case. The error lists the presets.
    pub fn preset(name: &str) -> Result<&'static Arc<Self>> {
        find(name, &PRESETS)
    }

    /// Reads a rules file. An error names the line and the key.
    pub fn from_toml(text: &str) -> Result<Self> {
        read(text, &PRESETS)
    }

    /// A file that gives every option, so that it depends on no preset.
    pub fn to_toml(&self) -> String {
        let mut table = self.to_table();
        table.retain(|_, value| value.as_table().is_none_or(|entries| !entries.is_empty()));
        format!("version = {VERSION}\n{table}")
    }

    /// Every option as a plain value.
    pub fn to_table(&self) -> Table {
        self.options().to_table()
    }

    /// These rules with the options of `changes` read over them.
    pub fn replace(&self, changes: Table) -> Result<Self> {
        change(self.options(), changes)
    }

    /// The preset nearest to these rules, and the changes that make it into them.
    pub fn nearest_preset(&self) -> (&'static str, Table) {
        let table = self.to_table();
        let changes = PRESETS.iter().map(|(name, preset)| {
            let mut changes = difference(&preset.to_table(), &table);
            // Rows that would follow another change have to be pinned.
            if preset.replace(changes.clone()).ok().as_ref() != Some(self) {
                changes.extend(
                    ["height", "spawn_row", "visible_rows"]
                        .map(|key| (key.into(), table[key].clone())),
                );
            }
            (*name, changes)
        });
        // Another preset than the default is named only if it accounts for much of the difference.
        let cost = |(name, changes): &(&str, Table)| {
            changes.to_string().len() * if *name == PRESETS[0].0 { 2 } else { 3 }
        };
        changes.min_by_key(cost).expect("there are presets")
    }
}

fn find<'a>(name: &str, presets: &'a [Preset]) -> Result<&'a Arc<Rules>> {
    let preset = presets.iter().find(|(preset, _)| preset.eq_ignore_ascii_case(name));
    preset.map(|(_, rules)| rules).ok_or_else(|| {
        ErrorKind::Rules.because(unknown("preset", name, presets.iter().map(|preset| preset.0)))
    })
}

fn change(base: &Options, changes: Table) -> Result<Rules> {
    let is_given = |path: &[&str]| has_key(&changes, path);
    let (has_spawn_row, has_visible_rows) = (is_given(&["spawn_row"]), is_given(&["visible_rows"]));
    let has_height = is_given(&["height"]);
    let [has_clock, has_lock, has_style] =
        [["timing", "clock"], ["timing", "lock"], ["controls", "style"]]
            .map(|path| is_given(&path));
    let mut options = base.with_changes(changes)?;

    // A game's clock has one way of locking and one style of keys. Whichever was not given follows.
    let Options { timing, controls, .. } = &mut options;
    match timing.clock.manner() {
        Some((lock, style)) if has_clock => {
            timing.lock = if has_lock { timing.lock } else { lock };
            controls.style = if has_style { controls.style } else { style };
        }
        Some(manner) if manner != (timing.lock, controls.style) => {
            timing.clock = ClockSystem::Continuous;
        }
        _ => {}
    }

    // Rows that were not given follow those that were, so that a new height alone makes sense.
    if base.top.partial_lock_out && !has_spawn_row && !has_height {
        let moved = i64::from(options.visible_rows.get()) - i64::from(base.visible_rows.get());
        options.spawn_row = Int::clamped(i64::from(base.spawn_row.get()) + moved);
        options.height = Int::clamped(i64::from(base.height.get()) + moved);
    }
    let height = i64::from(options.height.get());
    if !has_spawn_row && options.height < base.height {
        options.spawn_row = options.spawn_row.min(Int::clamped(height - 2));
    }
    if !has_visible_rows {
        let (row, visible) =
            (i64::from(options.spawn_row.get()), i64::from(base.visible_rows.get()));
        let moved = row - i64::from(base.spawn_row.get());
        let follows = (row - visible).abs() > 2;
        options.visible_rows =
            Int::clamped(height.min(if follows { visible + moved } else { visible }));
    }
    Rules::new(options)
}

/// Whether `table` has a value at `path`, in either letter case.
fn has_key(table: &Table, path: &[&str]) -> bool {
    let Some((name, rest)) = path.split_first() else { return true };
    let mut values = table.iter().filter(|(key, _)| key.eq_ignore_ascii_case(name));
    values.any(|(_, value)| rest.is_empty() || value.as_table().is_some_and(|t| has_key(t, rest)))
}

fn read(text: &str, presets: &[Preset]) -> Result<Rules> {
    let text = clean(text).map_err(|error| error.recast(ErrorKind::Rules))?;
    // TOML has no line that ends in a bare CR, but old editors write them.
    let text = &text.replace("\r\n", "\n").replace('\r', "\n");
    let refuse = |error: Error, offset: Option<usize>| match offset {
        Some(offset) => {
            let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
            error.at(format_args!("line {line}")).recast(ErrorKind::Rules)
        }
        None => error.recast(ErrorKind::Rules),
    };
    check_size(text)?;
    let table = text.parse::<Table>().map_err(|error| {
        let message = format!("not valid TOML: {}", error.message());
        refuse(ErrorKind::Rules.because(message), error.span().map(|span| span.start))
    })?;
    compile(table, presets).map_err(|error| {
        let offset =
            DeTable::parse(text).ok().and_then(|table| locate(table.get_ref(), error.key()));
        refuse(error, offset)
    })
}

/// Refuses text that would cost the parser far more than any rules can. It takes up to 100 bytes
/// for each character outside comments, and up to a kilobyte for each table.
fn check_size(text: &str) -> Result<()> {
    let code =
        || text.lines().filter(|line| !line.trim_start().starts_with('#')).flat_map(str::bytes);
    let marks = code().filter(|byte| b"[]{},=.".contains(byte)).count();
    if marks > MAX_MARKS {
        let message = format!(
            "the file has over {MAX_MARKS} brackets and separators, more than any rules can"
        );
        return Err(ErrorKind::Rules.because(message));
    }
    check_room(
        marks + (code().count() + 2 * text.lines().count()) / 10,
        1024,
        "kilobytes for the rules",
    )
}

fn compile(mut table: Table, presets: &[Preset]) -> Result<Rules> {
    let refuse = |key: &str, message: String| ErrorKind::Rules.because(message).under(key);
    // A misspelling of the two keys that only files have would otherwise get a misleading hint.
    for word in ["version", "preset"] {
        let is_near =
            |key: &&String| (1..=2).contains(&strsim::osa_distance(&key.to_lowercase(), word));
        if let Some(key) = table.keys().filter(|key| key.len() < 16).find(is_near) {
            return Err(refuse(key, format!("unknown option {key:?} (did you mean {word:?}?)")));
        }
    }
    let mut take = |name: &str| {
        let key = table.keys().find(|key| key.eq_ignore_ascii_case(name))?.clone();
        table.remove(&key)
    };
    let version = match take("version") {
        None => VERSION,
        Some(Value::Integer(known @ 1..=VERSION)) => known,
        Some(Value::Integer(newer)) if newer > VERSION => {
            let message = format!(
                "{newer} is newer than {VERSION}, the last that this minokit reads; upgrade it"
            );
            return Err(refuse("version", message));
        }
        Some(_) => return Err(refuse("version", format!("must be the number {VERSION}"))),
    };
    let blank = Options::default();
    let base = match take("preset") {
        None => presets.first().map_or(&blank, |(_, rules)| rules.options()),
        Some(Value::String(name)) => find(&name, presets).map_err(|e| e.under("preset"))?.options(),
        Some(_) => return Err(refuse("preset", "expected the name of a preset".into())),
    };
    let needs_generator = version == 1 && !has_key(&table, &["garbage", "generator"]);
    let rules = change(base, table)?;
    if needs_generator { super::stored::with_first_generator(rules) } else { Ok(rules) }
}

/// Where in the text the deepest part of `path` that it has is written.
fn locate(table: &DeTable<'_>, path: &[String]) -> Option<usize> {
    let (name, rest) = path.split_first()?;
    let exact = table.iter().find(|(key, _)| key.get_ref() == name);
    let (key, value) =
        exact.or(table.iter().find(|(key, _)| key.get_ref().eq_ignore_ascii_case(name)))?;
    let deeper = match value.get_ref() {
        DeValue::Table(inner) => locate(inner, rest),
        _ => None,
    };
    deeper.or(Some(key.span().start))
}

/// The entries of `table` that `base` lacks or has otherwise.
fn difference(base: &Table, table: &Table) -> Table {
    let changed = table.iter().filter(|&(key, value)| base.get(key) != Some(value));
    let change = |(key, value): (&String, &Value)| match (base.get(key), value) {
        (Some(Value::Table(base)), Value::Table(table)) => {
            (key.clone(), difference(base, table).into())
        }
        _ => (key.clone(), value.clone()),
    };
    changed.map(change).collect()
}
