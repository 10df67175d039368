//! Builds that cover some cells, and may cover some others.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use super::build::Build;
use super::collections::{Collection, Collections};
use super::completions::Completer;
use super::frame::{Area, Cells, Frame, MAX_CELLS, Part, Stage, is_circular, numbers};
use super::orders::{Demand, Mode, Orders};
use super::queues::{Block, NONE, Queues, chunks, either, without};
use super::{MAX_BUILDS, Question, cells_of, refusal, too_many_builds};
use crate::board::{Grid, MAX_WIDTH};
use crate::cancel::Cancel;
use crate::error::{Result, counted};
use crate::rules::KindId;
use crate::search::{Effort, Stretch};

/// The most blocks of queues that are remembered for one core.
const MAX_SEEN: usize = 1 << 20;

/// How the pieces of a setup are used.
#[derive(Clone, Copy, Debug, Default)]
pub struct Filling {
    /// Whether some queue need only have a build's kinds, in any order.
    pub combination: bool,
    /// The number of pieces to play, unless the queues or the area end first.
    pub pieces: Option<usize>,
    /// Whether to list every build with its pieces in the margin, and not the cores.
    pub in_full: bool,
}

impl Question<'_> {
    /// The *cores* that can be played: builds that cover all of `fill`, keep within that and `margin`,
    /// and have a cell of `fill` in each piece. There is one for each coloured picture.
    ///
    /// As a `combination`, some queue need only have a core's kinds. Otherwise some queue must be able
    /// to play it, with pieces in the margin, until it has used up its pieces or the area.
    /// A number of `pieces` stops that sooner, and a combination must then have as many.
    pub fn setup(
        self,
        [fill, margin]: [&Grid; 2],
        Filling { combination, pieces: most, in_full }: Filling,
        effort: &mut Effort<'_, '_>,
    ) -> Result<Vec<Build>> {
        let (rules, grid) = (self.board.rules(), self.board.grid());
        let [fill, margin] = [area_of("fill", fill, grid)?, area_of("margin", margin, grid)?];
        let frame = &Frame::new(rules, grid, std::array::from_fn(|x| fill[x] | margin[x]))?;
        let (fill, cells) = (frame.cells_in(&fill), frame.all().count_ones() as usize);
        let size =
            self.pattern.kinds().into_iter().map(|kind| cells_of(rules, kind)).max().unwrap_or(1);
        let pieces =
            self.pattern.length().min(cells.div_ceil(size)).min(most.unwrap_or(usize::MAX));
        let pattern = self.pattern.cut(if combination {
            usize::MAX
        } else {
            pieces + usize::from(self.holds())
        });
        if fill == 0 {
            return Err(refusal("fill has no cells".into()));
        }
        let collections = &Collections::of_pattern(rules, &pattern, cells, effort.cancel)?;
        if fill.count_ones() as usize > collections.get(0).room {
            let (cells, room) = (fill.count_ones(), collections.get(0).room);
            return Err(refusal(format!(
                "fill has {}, and the pieces have only {room}",
                counted(cells, "cell")
            )));
        }
        let parts = &frame.parts(&collections.kinds)?;
        let area = Setup { frame, parts, collections, fill };
        let stretch = |index| Stretch::WHOLE.part(index, if combination { 1 } else { 2 });
        let mut cores = area.cores(stretch(0), effort)?;

        if in_full || combination && most.is_some() {
            let pattern = (!combination).then(|| pattern.queues(effort.cancel)).transpose()?;
            let queues = pattern.as_ref().map(|own| {
                Queues::new((own, pieces + 1, self.holds()), 0..own.total(), collections)
            });
            let (mut completer, mut kept) =
                (Completer::new(area, queues.as_ref(), in_full), Vec::new());
            for core in cores {
                let pieces = if combination && most.is_none() { core.len() } else { pieces };
                if completer.complete(&core, pieces, effort.cancel)? {
                    kept.push(core);
                }
            }
            if in_full {
                let builds = completer.found.iter().map(|all| Build::of_parts(frame, parts, all));
                return Ok(builds.collect());
            }
            cores = kept;
        } else if !combination {
            let (pattern, mut accepted) = (&pattern.queues(effort.cancel)?, Vec::new());
            let chunks = chunks(pattern, pieces + 1, collections);
            for (index, numbers) in chunks.iter().enumerate() {
                let queues =
                    &Queues::new((pattern, pieces + 1, self.holds()), numbers.clone(), collections);
                let player = || Player {
                    area,
                    queues,
                    pieces,
                    orders: area.orders(),
                    seen: FxHashMap::default(),
                    played: Vec::new(),
                };
                let players = effort.share(
                    (cores.len(), stretch(1).part(index, chunks.len())),
                    player,
                    |player, number, cancel| player.try_core(number, &cores[number], cancel),
                )?;
                let mut played: Vec<_> =
                    players.into_iter().flat_map(|player| player.played).collect();
                played.sort_unstable();
                accepted.extend(played.into_iter().rev().map(|number| cores.swap_remove(number)));
            }
            cores = accepted;
        }

        cores.sort_unstable();
        let mut by_picture = BTreeMap::new();
        for core in cores {
            let mut picture = BTreeMap::<KindId, Cells>::new();
            core.iter()
                .map(|&n| &parts[n as usize])
                .for_each(|part| *picture.entry(part.kind).or_default() |= part.cells);
            by_picture.entry((core.len(), picture)).or_insert(core);
            effort.cancel.tick()?;
        }
        Ok(by_picture.into_values().map(|core| Build::of_parts(frame, parts, &core)).collect())
    }
}

/// The filled cells of `marks`, which must be empty on `board`.
fn area_of(name: &str, marks: &Grid, board: &Grid) -> Result<Area> {
    if marks.width() != board.width() || marks.stack_height() as usize > board.height() {
        return Err(refusal(format!(
            "{name} must fit the board, which is {} by {}",
            board.width(),
            board.height()
        )));
    }
    let mut area = [0; MAX_WIDTH];
    for (x, (&marked, &filled)) in marks.columns().iter().zip(board.columns()).enumerate() {
        if marked & filled != 0 {
            let y = (marked & filled).trailing_zeros();
            return Err(refusal(format!(
                "{name} has the cell ({x}, {y}), which the board has filled"
            )));
        }
        area[x] = marked;
    }
    Ok(area)
}

#[derive(Clone, Copy)]
pub(super) struct Setup<'a> {
    frame: &'a Frame,
    pub parts: &'a [Part],
    pub collections: &'a Collections,
    fill: Cells,
}

impl<'a> Setup<'a> {
    pub fn orders(self) -> Orders<'a> {
        Orders::new(self.frame, self.parts, self.collections, Demand::Mode(Mode::Normal))
    }

    /// The cores whose kinds are among the collections, each in an order in which it can be played alone.
    fn cores(self, stretch: Stretch, effort: &mut Effort<'_, '_>) -> Result<Vec<Vec<u32>>> {
        let mut covering = vec![Vec::new(); MAX_CELLS];
        for (number, part) in (0..).zip(self.parts) {
            numbers(part.cells & self.fill)
                .next()
                .inspect(|&first| covering[first].push((part.cells, number)));
        }
        let mut reach = vec![0; MAX_CELLS + 1];
        for cell in (0..MAX_CELLS).rev() {
            reach[cell] =
                covering[cell].iter().fold(reach[cell + 1], |all, (cells, _)| all | cells);
        }
        let (covering, reach, total) = (&covering[..], &reach[..], &AtomicUsize::new(0));
        let firsts = &covering[self.fill.trailing_zeros() as usize];
        let tiler = || Tiler {
            area: self,
            covering,
            reach,
            total,
            orders: self.orders(),
            core: Vec::new(),
            found: Vec::new(),
        };
        let tilers = effort.share((firsts.len(), stretch), tiler, |tiler, task, cancel| {
            tiler.add(firsts[task].1, (0, self.fill), 0, cancel)
        })?;
        Ok(tilers.into_iter().flat_map(|tiler| tiler.found).collect())
    }
}

/// Finds cores. The next part always covers the first cell of the fill that is still empty.
struct Tiler<'a> {
    area: Setup<'a>,
    /// For each cell, the cells and the number of each part that has it as its first of the fill.
    covering: &'a [Vec<(Cells, u32)>],
    /// For each cell, all the cells that could be covered by its parts in `covering`, and by those
    /// of the later cells.
    reach: &'a [Cells],
    /// The number of cores that all threads have found.
    total: &'a AtomicUsize,
    orders: Orders<'a>,
    core: Vec<u32>,
    found: Vec<Vec<u32>>,
}

impl Tiler<'_> {
    /// Adds a part to the core, which has some `cells` and `needs` some, and finds all ways to go on.
    fn add(
        &mut self,
        number: u32,
        (cells, needs): (Cells, Cells),
        collection: Collection,
        cancel: &mut Cancel<'_>,
    ) -> Result<()> {
        let Setup { parts, collections, fill, .. } = self.area;
        let part = &parts[number as usize];
        let Some(collection) = collections.with(collection, part.kind) else { return Ok(()) };
        let (cells, needs) = (cells | part.cells, needs | part.needs);
        if (needs & !cells).count_ones() as usize > collections.get(collection).room
            || needs & !cells & !self.reach[(fill & !cells).trailing_zeros() as usize] != 0
            || part.skipped != 0
                && is_circular(part, self.core.iter().map(|&number| &parts[number as usize]))
        {
            return Ok(());
        }
        cancel.tick()?;
        self.core.push(number);
        if fill & !cells != 0 {
            for &(other, number) in &self.covering[(fill & !cells).trailing_zeros() as usize] {
                if other & cells == 0 {
                    self.add(number, (cells, needs), collection, cancel)?;
                }
            }
        } else if self.orders.find(&self.core, |_| true, cancel)? {
            self.found.push(self.orders.one_order(&self.core));
            if self.total.fetch_add(1, Relaxed) >= MAX_BUILDS {
                return Err(too_many_builds("make the margin smaller, or give fewer pieces"));
            }
        }
        self.core.pop();
        Ok(())
    }
}

/// Finds out which cores some queue can play, with other parts in the margin.
struct Player<'a> {
    area: Setup<'a>,
    queues: &'a Queues<'a>,
    /// How many pieces are to be played.
    pieces: usize,
    orders: Orders<'a>,
    /// The queues that have been at some cells with a collection.
    seen: FxHashMap<(Cells, Collection), Vec<Block>>,
    /// The numbers of the cores that some queue could play.
    played: Vec<usize>,
}

impl Player<'_> {
    fn try_core(&mut self, number: usize, core: &[u32], cancel: &mut Cancel<'_>) -> Result<()> {
        let Setup { frame, parts, .. } = self.area;
        let cells = core.iter().fold(0, |cells, &number| cells | parts[number as usize].cells);
        let others =
            (0..).zip(parts).filter(|(_, part)| part.cells & cells == 0).map(|(number, _)| number);
        let choices: Vec<u32> = core.iter().copied().chain(others).collect();
        self.seen.clear();
        if core.len() <= self.pieces
            && self.play(
                &choices,
                (core.len(), core.len()),
                (frame.start(), 0),
                self.queues.all(),
                cancel,
            )?
        {
            self.played.push(number);
        }
        Ok(())
    }

    /// Whether any of `some` queues can finish from a stage and a collection. The first `core` of the
    /// `choices` must all be played, and so many of them are `left`.
    fn play(
        &mut self,
        choices: &[u32],
        (core, left): (usize, usize),
        (stage, collection): (Stage, Collection),
        mut some: Vec<Block>,
        cancel: &mut Cancel<'_>,
    ) -> Result<bool> {
        let Setup { frame, parts, collections, .. } = self.area;
        if self.seen.len() * (some.len() + 2) > MAX_SEEN {
            self.seen.clear();
        }
        let seen =
            self.seen.entry((stage.cells, collection)).or_insert_with(|| vec![NONE; some.len()]);
        for (index, (some, seen)) in some.iter_mut().zip(seen).enumerate() {
            *some = self.queues.allowing(index, without(*some, *seen), collection);
            *seen = either(*seen, *some);
        }
        let turns = self.pieces - collections.get(collection).pieces;
        if turns == 0 || some.iter().all(|&block| block == NONE) {
            return Ok(some.iter().any(|&block| block != NONE));
        }
        cancel.tick()?;
        for (index, &number) in
            choices.iter().enumerate().take(if turns > left { usize::MAX } else { core })
        {
            let part = &parts[number as usize];
            if part.cells & stage.cells == 0
                && let Some(next) = collections.with(collection, part.kind)
                && self.orders.can_play(stage, number)
                && self.play(
                    choices,
                    (core, left - usize::from(index < core)),
                    (frame.after(stage, part), next),
                    some.clone(),
                    cancel,
                )?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
