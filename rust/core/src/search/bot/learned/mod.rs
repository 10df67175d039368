//! The bot's learned value: for each goal, a network that says what is still to be earned from a
//! position. `training/train.py` trains them.

mod facts;
mod network;

use facts::Setting;
pub use facts::{FACTS, MOST_FACTS};
use network::{BYTES, Network, Sums};

use super::pace::Pace;
use super::{Bot, Budget, Goal};
use crate::board::PackedGrid;
use crate::features::Feature;
use crate::geometry::STANDARD_WIDTH;
use crate::position::{Position, Stem};
use crate::rules::{Kind, MoveSet, Rules};

/// A network's file. Each fact's weights are then one line of the CPU's cache.
#[repr(C, align(64))]
struct File([u8; BYTES]);

static VERSUS: File = File(*include_bytes!("../../../../networks/versus.bin"));
static DIG: File = File(*include_bytes!("../../../../networks/dig.bin"));
static SCORE: File = File(*include_bytes!("../../../../networks/score.bin"));

impl Goal {
    /// The file of the network that was trained for it, if one was.
    pub fn network(self) -> Option<&'static [u8]> {
        match self {
            Self::Versus => Some(&VERSUS.0),
            Self::Dig => Some(&DIG.0),
            Self::Score => Some(&SCORE.0),
            Self::Survive => None,
        }
    }

    /// The share of the weights' value that is added to its network's. A network has seen few ruined
    /// stacks, and the weights know to mend those. On a small `budget` it also sets up spins that the
    /// search is too short to finish, and would top out without their help.
    fn share_of_weights(self, budget: Budget) -> f32 {
        match self {
            _ if budget.is_small() => 0.4,
            Self::Versus => 0.08,
            Self::Dig => 0.0,
            Self::Score | Self::Survive => 0.3,
        }
    }

    /// Whether a game under `rules` at this `pace` is like those that its network was trained on.
    fn was_trained_for(self, rules: &Rules, pace: Option<Pace>) -> bool {
        let options = rules.options();
        let mut kinds: Vec<_> = rules.dealt().iter().map(|&id| rules.definition(id).kind).collect();
        kinds.sort_unstable();
        let is_standard = rules.width() == STANDARD_WIDTH
            && (18..=22).contains(&options.spawn_row.get())
            && kinds.iter().map(Kind::as_str).eq(["I", "J", "L", "O", "S", "T", "Z"])
            && options.kinds.is_empty()
            && options.moves == MoveSet::All
            && !options.avalanche;
        let t_spins = rules.kinds().any(|(_, own)| own.kind == Kind::T && own.spins.can_spin());
        let (attack, points) = (&options.attack, &options.score.clears);
        let is_modern = options.hold && options.previews.get() > 1 && pace.is_none();
        is_standard
            && match self {
                Self::Versus => {
                    let sent = [attack.clears.continued(2), attack.clears.continued(4)];
                    let rewards = (sent, attack.spins.continued(2));
                    is_modern && t_spins && !rules.has_cheese() && rewards == ([1, 4], 4)
                }
                Self::Dig => is_modern && rules.has_cheese(),
                Self::Score => {
                    !(options.hold || t_spins || rules.has_cheese())
                        && points.continued(4) >= points.continued(1).saturating_mul(16)
                        && pace.is_some_and(|pace| !pace.can_slide && pace.rows < 4.0)
                }
                Self::Survive => false,
            }
    }
}

/// A network, in one search.
pub(super) struct Learned<'a> {
    network: Network<'a>,
    setting: Setting,
    /// The sums of the facts that hold throughout.
    start: Sums,
    /// What the goal is measured in.
    reward: Feature,
    share_of_weights: f32,
    /// How many of each position's moves the weights pass on to it, since it is slower than they are.
    pub shortlist: usize,
}

impl<'a> Learned<'a> {
    /// The network of `bot`, if it has one that suits `rules` and `pace`.
    pub fn new(bot: &Bot<'a>, rules: &Rules, pace: Option<Pace>) -> Option<Self> {
        let file = bot.network.filter(|_| bot.goal.was_trained_for(rules, pace))?;
        let (network, setting) =
            (Network::new(file)?, Setting::new(rules, pace.map(|own| own.rows)));
        let mut start = [0; _];
        setting.facts.iter().for_each(|&fact| network.add(fact, &mut start));
        let (reward, share_of_weights) = (reward(bot.goal), bot.goal.share_of_weights(bot.budget));
        let shortlist = if bot.goal == Goal::Dig { 10 } else { 8 };
        Some(Self { network, setting, start, reward, share_of_weights, shortlist })
    }

    /// What the line that led to `stem` has earned, and what is still to be earned with these `cells`.
    /// The weights have given it the value `weighed`.
    #[inline(always)]
    pub fn value_of_line(&self, stem: &Stem, cells: &PackedGrid, weighed: f32) -> f32 {
        stem.history.earned(self.reward).unwrap_or(0.0)
            + stem.history.discount * self.value(&stem.position, cells)
            + self.share_of_weights * weighed
    }

    #[inline(always)]
    fn value(&self, position: &Position, cells: &PackedGrid) -> f32 {
        // The facts are listed first, so that the sums can stay in registers.
        let (mut facts, mut count) = ([0_u16; 128], 0);
        self.setting.describe(
            position,
            cells,
            #[inline(always)]
            |fact| (facts[count % 128], count) = (fact as u16, count + 1),
        );
        let mut sums = self.start;
        for &fact in &facts[..count] {
            self.network.add(fact.into(), &mut sums);
        }
        self.network.value(&sums)
    }
}

/// What `goal` is measured in.
pub(super) fn reward(goal: Goal) -> Feature {
    match goal {
        Goal::Dig => Feature::Dug,
        Goal::Score => Feature::Points,
        Goal::Versus | Goal::Survive => Feature::Attack,
    }
}

/// The facts that a network would be told of `position`, after enough that mean nothing to fill the list.
pub(super) fn facts_of(position: &Position, pace: Option<Pace>) -> [u16; MOST_FACTS] {
    let setting = Setting::new(position.rules(), pace.map(|pace| pace.rows));
    let mut facts = setting.facts.to_vec();
    setting.describe(position, position.cells(), |fact| facts.push(fact));
    let padding = MOST_FACTS - facts.len();
    std::array::from_fn(|index| index.checked_sub(padding).map_or(0, |index| facts[index] as u16))
}
