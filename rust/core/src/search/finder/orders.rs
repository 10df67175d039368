//! The orders in which the parts of one build can be played.

use rustc_hash::FxHashMap;

use super::collections::{Collection, Collections};
use super::frame::{Cells, Frame, Part, Stage};
use super::queues::{Block, NONE, Queues, either};
use super::refusal;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::geometry::{bits, low_bits};
use crate::named::named;
use crate::rules::{KindId, Spin};

/// The most sets of played pieces that one build may have, and the most moves that are remembered.
const MAX_STEPS: usize = 200_000;
const MAX_KNOWN: usize = 7 << 15;

named! {
    /// What must happen while a build is played.
    Mode, "mode" {
        /// Any order of play will do.
        Normal = "normal",
        /// Some piece clears four rows.
        Quad = "quad",
        /// The last piece clears four rows.
        QuadEnd = "quad-end",
        /// A T clears a row with a spin, which may be a mini.
        Tsm = "tsm",
        /// A T clears at least one row with a full spin.
        Tss = "tss",
        /// A T clears at least two rows with a full spin.
        Tsd = "tsd",
        /// A T clears at least three rows with a full spin.
        Tst = "tst",
        /// Every clear is of four rows or a spin.
        B2b = "b2b",
        /// Every clear is of at least one row, which any is.
        OneLine = "1l",
        /// Every clear is of at least two rows.
        TwoLines = "2l",
        /// Every clear is of at least three rows.
        ThreeLines = "3l",
        /// Every clear is of at least four rows.
        FourLines = "4l",
        /// Every clear is of at least two rows, or leaves the board empty.
        TwoLinesOrEmpty = "2l-or-pc",
        /// Every clear is of at least three rows, or leaves the board empty.
        ThreeLinesOrEmpty = "3l-or-pc",
        /// Every clear is of at least four rows, or leaves the board empty.
        FourLinesOrEmpty = "4l-or-pc",
    }
}

/// A spin that is wanted.
#[derive(Clone, Copy, Debug)]
pub struct WantedSpin {
    /// The fewest rows that it may clear.
    pub lines: u32,
    /// The least that it may be: a mini, or a full spin.
    pub least: Spin,
    /// The kinds that may make it, with one bit for each.
    pub kinds: u32,
}

impl WantedSpin {
    pub(super) fn allows(self, kind: KindId) -> bool {
        self.kinds >> kind.index() & 1 == 1
    }
}

/// What must happen while a build is played.
#[derive(Clone, Copy, Debug)]
pub enum Demand {
    /// What the mode says.
    Mode(Mode),
    /// What the mode says, while every piece of the spin's kinds makes that spin.
    AlwaysSpins(Mode, WantedSpin),
    /// The last piece makes this spin.
    EndsInSpin(WantedSpin),
}

/// Some of the build's parts, played.
#[derive(Clone, Copy)]
struct Step {
    stage: Stage,
    /// The indices in the build of the parts that have been played, as bits.
    played: u64,
    collection: Collection,
    /// Whether the demand would be met if nothing else were to be played.
    is_met: bool,
    /// Whether the build can be finished from here.
    is_live: bool,
}

/// The playing of the part with this `index` in the build.
#[derive(Clone, Copy)]
struct Move {
    from: u32,
    to: u32,
    index: u8,
}

/// The orders of the last build that it was given, and what it has learnt of moves.
pub(super) struct Orders<'a> {
    frame: &'a Frame,
    parts: &'a [Part],
    collections: &'a Collections,
    demand: Demand,
    t: Option<KindId>,
    /// The steps, each after all that lead to it. The last has the whole build, if there is an
    /// order.
    steps: Vec<Step>,
    moves: Vec<Move>,
    step_numbers: FxHashMap<u64, u32>,
    known: FxHashMap<(Cells, u32), Option<Spin>>,
    /// For each step, the queues of one block that reach it.
    reaching: Vec<Block>,
}

impl<'a> Orders<'a> {
    pub fn new(
        frame: &'a Frame,
        parts: &'a [Part],
        collections: &'a Collections,
        demand: Demand,
    ) -> Self {
        let (steps, moves, step_numbers, known, reaching) = Default::default();
        let t = frame.rules.kind_named("T").ok();
        Self { frame, parts, collections, demand, t, steps, moves, step_numbers, known, reaching }
    }

    /// Whether the part with this `number` can be played at a `stage` that it does not overlap.
    #[inline]
    pub fn can_play(&mut self, stage: Stage, number: u32) -> bool {
        let (frame, part) = (self.frame, &self.parts[number as usize]);
        frame.is_at_rest(stage, part)
            && (frame.is_open_drop(stage, part) || self.spin(stage, number).is_some())
    }

    /// [`Frame::best_spin`], remembered.
    pub fn spin(&mut self, stage: Stage, number: u32) -> Option<Spin> {
        if self.known.len() >= MAX_KNOWN {
            self.known.clear();
        }
        let (frame, part) = (self.frame, &self.parts[number as usize]);
        *self.known.entry((stage.cells, number)).or_insert_with(|| frame.best_spin(stage, part))
    }

    /// Finds the orders of the parts with the numbers in `build`, in which each collection on the way
    /// is one that `allows` accepts. Returns whether there is one.
    pub fn find(
        &mut self,
        build: &[u32],
        mut allows: impl FnMut(Collection) -> bool,
        cancel: &mut Cancel<'_>,
    ) -> Result<bool> {
        let all = low_bits(build.len() as u32);
        let is_met = match self.demand {
            Demand::Mode(mode) | Demand::AlwaysSpins(mode, _) => !matches!(
                mode,
                Mode::Quad | Mode::QuadEnd | Mode::Tsm | Mode::Tss | Mode::Tsd | Mode::Tst
            ),
            Demand::EndsInSpin(_) => false,
        };
        self.steps.clear();
        self.moves.clear();
        self.step_numbers.clear();
        self.steps.push(Step {
            stage: self.frame.start(),
            played: 0,
            collection: 0,
            is_met,
            is_live: false,
        });
        let mut from = 0;
        while let Some(&step) = self.steps.get(from) {
            for index in bits(all & !step.played) {
                let (number, played) = (build[index as usize], step.played | 1 << index);
                let part = &self.parts[number as usize];
                if part.skipped & !step.stage.full != 0 {
                    continue;
                }
                let Some(collection) = self.collections.with(step.collection, part.kind) else {
                    continue;
                };
                if !allows(collection) || !self.can_play(step.stage, number) {
                    continue;
                }
                let Some(is_met) =
                    self.judge(step, number).filter(|&is_met| is_met || played != all)
                else {
                    continue;
                };
                let next = self.steps.len() as u32;
                let to = *self.step_numbers.entry(played << 1 | u64::from(is_met)).or_insert(next);
                if to == next {
                    let stage = self.frame.after(step.stage, part);
                    self.steps.push(Step { stage, played, collection, is_met, is_live: false });
                }
                self.moves.push(Move { from: from as u32, to, index: index as u8 });
            }
            from += 1;
            if from % 64 == 1 {
                cancel.tick()?;
            }
            if self.steps.len() > MAX_STEPS {
                let count = build.len();
                return Err(refusal(format!(
                    "a build of {count} pieces can be played in too many orders; split it up"
                )));
            }
        }
        let last = self.steps.last_mut().expect("there is a first");
        last.is_live = last.played == all && last.is_met;
        if !last.is_live {
            return Ok(false);
        }
        for &Move { from, to, .. } in self.moves.iter().rev() {
            self.steps[from as usize].is_live |= self.steps[to as usize].is_live;
        }
        self.moves.retain(|step| self.steps[step.to as usize].is_live);
        Ok(true)
    }

    /// Whether the demand is met once a part follows `step`; `None` if it never can be.
    #[inline]
    fn judge(&mut self, step: Step, number: u32) -> Option<bool> {
        if matches!(self.demand, Demand::Mode(Mode::Normal)) {
            return Some(true);
        }
        let (part, demand) = (&self.parts[number as usize], self.demand);
        let after = self.frame.after(step.stage, part);
        let (lines, frame) = ((after.full & !step.stage.full).count_ones(), self.frame);
        let is_t = Some(part.kind) == self.t;
        let mut spins = |least| self.spin(step.stage, number) >= Some(least);
        let mut makes = |wanted: WantedSpin| lines >= wanted.lines && spins(wanted.least);
        let mode = match demand {
            Demand::EndsInSpin(wanted) => return Some(wanted.allows(part.kind) && makes(wanted)),
            Demand::AlwaysSpins(_, wanted) if wanted.allows(part.kind) && !makes(wanted) => {
                return None;
            }
            Demand::Mode(mode) | Demand::AlwaysSpins(mode, _) => mode,
        };
        let is_not_under = |least| !(1..least).contains(&lines);
        let or_empties = |least| (is_not_under(least) || frame.is_empty(after)).then_some(true);
        match mode {
            Mode::Normal | Mode::OneLine => Some(true),
            Mode::Quad => Some(step.is_met || lines >= 4),
            Mode::QuadEnd => Some(lines >= 4),
            Mode::Tsm => Some(step.is_met || is_t && lines >= 1 && spins(Spin::Mini)),
            Mode::Tss => Some(step.is_met || is_t && lines >= 1 && spins(Spin::Full)),
            Mode::Tsd => Some(step.is_met || is_t && lines >= 2 && spins(Spin::Full)),
            Mode::Tst => Some(step.is_met || is_t && lines >= 3 && spins(Spin::Full)),
            Mode::B2b => (is_not_under(4) || spins(Spin::Mini)).then_some(true),
            Mode::TwoLines => is_not_under(2).then_some(true),
            Mode::ThreeLines => is_not_under(3).then_some(true),
            Mode::FourLines => is_not_under(4).then_some(true),
            Mode::TwoLinesOrEmpty => or_empties(2),
            Mode::ThreeLinesOrEmpty => or_empties(3),
            Mode::FourLinesOrEmpty => or_empties(4),
        }
    }

    /// After a search that found no order: each stage that it reached, with the parts played by then.
    pub fn stages(&self) -> Vec<(Stage, u64)> {
        self.steps.iter().map(|step| (step.stage, step.played)).collect()
    }

    /// After a search that found an order: the parts of its `build` in one. The earlier of two is preferred.
    pub fn one_order(&self, build: &[u32]) -> Vec<u32> {
        let mut at = 0;
        let on_the_way = self.moves.iter().filter(|step| {
            let is_next = step.from == at;
            at = if is_next { step.to } else { at };
            is_next
        });
        on_the_way.map(|step| build[usize::from(step.index)]).collect()
    }

    /// After a search that found an order: the number of orders.
    pub fn count(&self) -> u64 {
        let mut ways = vec![0_u64; self.steps.len()];
        ways[0] = 1;
        for &Move { from, to, .. } in &self.moves {
            ways[to as usize] = ways[to as usize].saturating_add(ways[from as usize]);
        }
        ways[self.steps.len() - 1]
    }

    /// After a search that found an order: gives `take` each different order of the kinds of `build`
    /// that goes on from the `kinds` so far, which have led to some `steps`.
    pub fn list(
        &self,
        build: &[u32],
        (kinds, steps): (&mut Vec<KindId>, &[u32]),
        take: &mut impl FnMut(&[KindId]) -> Result<()>,
    ) -> Result<()> {
        if kinds.len() == build.len() {
            return take(kinds);
        }
        let from = |&step: &u32| {
            let start = self.moves.partition_point(|own| own.from < step);
            self.moves[start..].iter().take_while(move |own| own.from == step)
        };
        let kind = |own: &Move| self.parts[build[usize::from(own.index)] as usize].kind;
        let mut next: Vec<_> = steps.iter().flat_map(from).map(|own| (kind(own), own.to)).collect();
        next.sort_unstable();
        next.dedup();
        for group in next.chunk_by(|a, b| a.0 == b.0) {
            kinds.push(group[0].0);
            self.list(build, (kinds, &group.iter().map(|own| own.1).collect::<Vec<_>>()), take)?;
            kinds.pop();
        }
        Ok(())
    }

    /// After a search that found an order: the collection of the whole build.
    pub fn collection(&self) -> Collection {
        self.steps.last().map_or(0, |step| step.collection)
    }

    /// After a search that found an order: which of `some` queues of the block with this `index`
    /// can play one of the orders.
    pub fn covered(&mut self, queues: &Queues<'_>, index: usize, some: Block) -> Block {
        let some = queues.allowing(index, some, self.collection());
        if some == NONE {
            return NONE;
        }
        self.reaching.clear();
        self.reaching.resize(self.steps.len(), NONE);
        let (mut at, mut there) = (0, some);
        self.reaching[0] = some;
        for &Move { from, to, .. } in &self.moves {
            if from != at {
                let collection = self.steps[from as usize].collection;
                (at, there) =
                    (from, queues.allowing(index, self.reaching[from as usize], collection));
            }
            self.reaching[to as usize] = either(self.reaching[to as usize], there);
        }
        self.reaching[self.steps.len() - 1]
    }
}
