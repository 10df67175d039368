//! What the engine was when older values were stored.

use std::sync::{Arc, LazyLock};

use crate::error::Result;
use crate::formats::settings::Table;
use crate::game::Edition;
use crate::rules::Rules;

/// The edition of a game that was recorded in this `version` of the replay format.
pub(super) fn edition_of(version: u8) -> Edition {
    let is_old = version < 3;
    Edition {
        places_hidden_piece: is_old,
        garbage_by_colour: is_old,
        reports_turned_piece: is_old,
        ignores_delays: is_old,
    }
}

/// The last version of the replay format whose games have this `edition`.
pub(super) fn version_of(edition: Edition) -> u8 {
    (2..=super::VERSION)
        .rfind(|&version| edition_of(version) == edition)
        .expect("a loader chose it")
}

/// `rules` from a file of version 1, in which the holes of garbage had the randomizer's generator.
pub(in crate::formats) fn with_first_generator(rules: Rules) -> Result<Rules> {
    let mut options = rules.options().clone();
    options.garbage.generator = options.randomizer.generator();
    if options == *rules.options() { Ok(rules) } else { Rules::new(options) }
}

/// Each form that a preset had before it was corrected, as changes to that preset.
const EARLIER_FILES: [&str; 7] = [
    include_str!("../../../presets/earlier/jstris-1.toml"),
    include_str!("../../../presets/earlier/jstris-2.toml"),
    include_str!("../../../presets/earlier/nes-1.toml"),
    include_str!("../../../presets/earlier/nes-2.toml"),
    include_str!("../../../presets/earlier/tetrio-1.toml"),
    include_str!("../../../presets/earlier/tetrio-s1-1.toml"),
    include_str!("../../../presets/earlier/tgm-1.toml"),
];

static EARLIER_FORMS: LazyLock<Vec<(Arc<Rules>, Rules)>> = LazyLock::new(|| {
    let form = |text: &str| {
        let name = text.parse::<Table>().ok()?.remove("preset")?;
        Some((Rules::preset(name.as_str()?).ok()?.clone(), Rules::from_toml(text).ok()?))
    };
    EARLIER_FILES.map(|text| form(text).expect("an earlier form is valid")).into()
});

impl Rules {
    /// The preset that these rules are an earlier form of, or else these rules. A board that was
    /// stored before its preset was corrected may still be used with that preset.
    pub fn corrected(self: &Arc<Self>) -> &Arc<Self> {
        let preset = EARLIER_FORMS.iter().find(|(_, earlier)| earlier == &**self);
        preset.map_or(self, |(preset, _)| preset)
    }
}
