//! Builds that end in a spin.
//!
//! The search begins with the last piece and the rows that it is to clear. While the build does not
//! work it names a reason, and tries each way to remove that: a part that covers one of some cells, or
//! one more row that is to be full. A way that has been tried is barred from the later ones.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::build::Build;
use super::collections::{Collection, Collections};
use super::frame::{Area, Cells, Frame, MAX_CELLS, Part, Stage, is_circular, numbers};
use super::orders::{Demand, Mode, Orders, WantedSpin};
use super::{MAX_BUILDS, Question, helpers, refusal, too_many_builds};
use crate::board::Field;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::geometry::bits;
use crate::rules::{KindId, Spin};
use crate::search::{Effort, Stretch};
use crate::vector::Backend;

impl Question<'_> {
    /// The builds within `height` rows whose last piece makes the `wanted` spin, and from which no
    /// pieces could be left out. They have some of the pieces of any one queue, in any order.
    /// They fill only rows that are among the bits of `to_fill`.
    pub fn spin(
        self,
        wanted: WantedSpin,
        (height, to_fill): (usize, u64),
        effort: &mut Effort<'_, '_>,
    ) -> Result<Vec<Build>> {
        let (rules, grid, lines) = (self.board.rules(), self.board.grid(), wanted.lines);
        if height < lines.max(1) as usize || height > grid.height() {
            let (least, most) = (lines.max(1), grid.height());
            return Err(refusal(format!("height must be from {least} to {most}, not {height}")));
        }
        let frame = &Frame::of_rows(rules, grid, height)?;
        let collections = &Collections::of_pattern(
            rules,
            self.pattern,
            frame.all().count_ones() as usize,
            effort.cancel,
        )?;
        let can_spin = |kind| wanted.allows(kind) && rules.definition(kind).spins.can_spin();
        if !collections.kinds.iter().any(|&kind| can_spin(kind)) {
            return Err(refusal("none of the pieces can spin under these rules".into()));
        }
        let (mut parts, to_fill) = (frame.parts(&collections.kinds)?, to_fill & frame.clearable);
        let never_full = !to_fill & !frame.start().full;
        parts.retain(|part| part.skipped & never_full == 0);
        let parts = &parts;
        let (mut covering, mut tasks) = (vec![Groups::new(); MAX_CELLS], Vec::new());
        for (number, part) in (0..).zip(parts) {
            numbers(part.cells).for_each(|cell| {
                covering[cell]
                    .entry((part.kind, part.skipped))
                    .or_default()
                    .push((part.cells, number))
            });
            let subsets = std::iter::successors(Some(part.rows), |&rows| {
                rows.checked_sub(1).map(|less| less & part.rows)
            });
            let to_clear = subsets.filter(|rows| {
                can_spin(part.kind) && rows.count_ones() == lines && rows & !to_fill == 0
            });
            tasks.extend(to_clear.map(|rows| (number, rows)));
        }
        let covering: Vec<Vec<_>> = covering.into_iter().map(Vec::from_iter).collect();
        let total = &AtomicUsize::new(0);
        let search = || Search {
            frame,
            parts,
            collections,
            covering: &covering,
            total,
            orders: Orders::new(frame, parts, collections, Demand::Mode(Mode::Normal)),
            endings: Orders::new(frame, parts, collections, Demand::EndsInSpin(wanted)),
            least: wanted.least,
            never_full,
            build: Vec::new(),
            is_barred: vec![false; parts.len()],
            found: BTreeMap::new(),
        };
        let searches =
            effort.share((tasks.len(), Stretch::WHOLE), search, |search, task, cancel| {
                let (last, rows) = tasks[task];
                let (part, stage) = (&parts[last as usize], frame.start());
                search.build = vec![last];
                let collection = collections.with(0, part.kind).expect("its kind is among them");
                let needs = part.needs | frame.cells_of_rows(rows);
                search.grow(
                    Draft {
                        stage,
                        cells: part.cells,
                        needs,
                        barred_rows: part.rows | never_full,
                        collection,
                    },
                    cancel,
                )
            })?;
        let found: BTreeMap<_, _> = searches.into_iter().flat_map(|search| search.found).collect();
        // The smaller builds come first. Each that is kept is listed under its first part.
        let (mut kept, mut builds) = (vec![Vec::<Vec<u32>>::new(); parts.len()], Vec::new());
        for ((_, sorted), order) in found {
            effort.cancel.tick()?;
            let is_within = |other: &Vec<u32>| other.iter().all(|part| sorted.contains(part));
            if !sorted.iter().any(|&part| kept[part as usize].iter().any(is_within)) {
                builds.push(Build::of_parts(frame, parts, &order));
                kept[sorted[0] as usize].push(sorted);
            }
        }
        Ok(builds)
    }
}

/// The cells and the numbers of some parts that have the same kind, and are split by the same rows.
type Group = Vec<(Cells, u32)>;
type Groups = BTreeMap<(KindId, u64), Group>;

/// A build on its way.
#[derive(Clone, Copy)]
struct Draft {
    /// What all its parts but the last piece make.
    stage: Stage,
    /// The draft's cells, and the cells that it must come to have.
    cells: Cells,
    needs: Cells,
    /// The rows that may not be filled before the last piece.
    barred_rows: u64,
    collection: Collection,
}

/// What could remove a fault of a draft: a part on any of some cells, or the clearing of any of some rows.
type Remedy = (Cells, u64);

struct Search<'a> {
    frame: &'a Frame,
    parts: &'a [Part],
    collections: &'a Collections,
    /// For each cell, the parts that cover it.
    covering: &'a [Vec<((KindId, u64), Group)>],
    /// The number of builds that all threads have found.
    total: &'a AtomicUsize,
    orders: Orders<'a>,
    endings: Orders<'a>,
    least: Spin,
    never_full: u64,
    /// The numbers of the draft's parts. The first is the last piece.
    build: Vec<u32>,
    is_barred: Vec<bool>,
    /// For the size and the sorted parts of each solution, the same parts in an order of play.
    found: BTreeMap<(usize, Vec<u32>), Vec<u32>>,
}

impl Search<'_> {
    /// It counts cells all the time, so it runs with the CPU's own instruction for that.
    fn grow(&mut self, draft: Draft, cancel: &mut Cancel<'_>) -> Result<()> {
        Backend::current().tuned(
            #[inline(always)]
            || match self.remedy(draft, cancel)? {
                Some(remedy) => self.try_each(draft, remedy, cancel),
                None => Ok(()),
            },
        )
    }

    /// What `draft` needs next, if it can be mended. If it works, it is kept.
    #[inline(always)]
    fn remedy(&mut self, draft: Draft, cancel: &mut Cancel<'_>) -> Result<Option<Remedy>> {
        let (missing, room) =
            (draft.needs & !draft.cells, self.collections.get(draft.collection).room);
        if missing.count_ones() as usize > room || draft.stage.full & draft.barred_rows != 0 {
            return Ok(None);
        }
        cancel.tick()?;
        if missing != 0 {
            return Ok(Some((missing & missing.wrapping_neg(), 0)));
        }
        match self.fault(draft, room > 0, cancel)? {
            None if self.fills_a_barred_row(draft) => Ok(None),
            None => self.keep(cancel).map(|()| None),
            remedy => Ok(remedy.filter(|&remedy| remedy != (0, 0))),
        }
    }

    fn fills_a_barred_row(&self, draft: Draft) -> bool {
        let last = &self.parts[self.build[0] as usize];
        self.frame.after(draft.stage, last).full & self.never_full != 0
    }

    /// Whether the last piece can spin in at a `stage`.
    fn spins(&mut self, stage: Stage) -> bool {
        self.frame.is_at_rest(stage, &self.parts[self.build[0] as usize])
            && self.orders.spin(stage, self.build[0]) >= Some(self.least)
    }

    /// The remedy for a fault of `draft`, whose rows are full; `None` if it works. It is worked out
    /// only if there `are_pieces_left`.
    #[inline(always)]
    fn fault(
        &mut self,
        draft: Draft,
        are_pieces_left: bool,
        cancel: &mut Cancel<'_>,
    ) -> Result<Option<Remedy>> {
        let (frame, parts, stage) = (self.frame, self.parts, draft.stage);
        let last = &parts[self.build[0] as usize];
        let floats = |(index, &number): (usize, &u32)| {
            let (cells, row) = frame.supports(&parts[number as usize], stage.full)?;
            // A piece may also have rested on a row that has cleared since.
            let may_have_rested =
                index > 0 && row + 1 < parts[number as usize].rows.trailing_zeros();
            (cells & stage.cells == 0 && !may_have_rested).then_some((cells, 1 << row))
        };
        let floating = self.build.iter().enumerate().find_map(floats);
        if !are_pieces_left {
            let works = floating.is_none()
                && self.spins(stage)
                && self.orders.find(&self.build[1..], |_| true, cancel)?;
            return Ok((!works).then_some((0, 0)));
        }

        let (grid, piece) = (&frame.grid(stage), frame.piece(stage, last));
        let field = Field { rules: &frame.rules, grid };
        if let Some(cells) = helpers::for_a_spin(field, piece, Spin::Mini) {
            let (under, over) = (
                !stage.full & !(u64::MAX << last.rows.trailing_zeros()),
                !stage.full >> last.rows.ilog2() >> 1,
            );
            let beside = under.checked_ilog2().map_or(0, |row| 1 << row)
                | (over & over.wrapping_neg()) << last.rows.ilog2() << 1;
            return Ok(Some((self.cells_at(stage, Some(cells)), beside)));
        }
        if frame.is_at_rest(stage, last) && !self.spins(stage) {
            // A mini becomes a full spin by another kick, or by one more corner.
            let corners = helpers::for_a_spin(field, piece, self.least).unwrap_or([0; _]);
            let route = self.cells_at(stage, helpers::for_a_route(field, piece, true));
            return Ok(Some((route | self.cells_at(stage, Some(corners)), u64::MAX)));
        }
        if floating.is_some() || self.orders.find(&self.build[1..], |_| true, cancel)? {
            return Ok(floating);
        }

        // Some move that fails at one of the stages that can be reached has to be mended.
        let mut cells = 0;
        for (stage, played) in self.orders.stages() {
            let waiting =
                self.build[1..].iter().zip(0..).filter(|(_, index)| played >> index & 1 == 0);
            for &number in waiting.map(|(number, _)| number) {
                let part = &parts[number as usize];
                if part.skipped & !stage.full != 0 || self.orders.can_play(stage, number) {
                    continue;
                }
                cells |= match frame
                    .supports(part, stage.full)
                    .filter(|(cells, _)| cells & stage.cells == 0)
                {
                    Some((supports, _)) => supports,
                    None => {
                        let field = Field { rules: &frame.rules, grid: &frame.grid(stage) };
                        self.cells_at(
                            stage,
                            helpers::for_a_route(field, frame.piece(stage, part), false),
                        )
                    }
                };
            }
        }
        Ok(Some((cells, u64::MAX)))
    }

    /// The open cells at some `places` of the board as it stands at a `stage`; `None` stands for all.
    #[inline(always)]
    fn cells_at(&self, stage: Stage, places: Option<Area>) -> Cells {
        places.map_or(self.frame.all(), |area| self.frame.cells_at(stage, &area))
    }

    /// Grows `draft` by each way of a remedy.
    #[inline(always)]
    fn try_each(
        &mut self,
        mut draft: Draft,
        (cells, rows): Remedy,
        cancel: &mut Cancel<'_>,
    ) -> Result<()> {
        let (frame, parts, covering) = (self.frame, self.parts, self.covering);
        for row in bits(rows & frame.clearable & !draft.stage.full & !draft.barred_rows) {
            self.grow(
                Draft { needs: draft.needs | frame.row_cells[row as usize], ..draft },
                cancel,
            )?;
            draft.barred_rows |= 1 << row;
        }
        // The rows that cannot split a part, since they are barred or the pieces are too few.
        let (room_now, mut unfillable) =
            (self.collections.get(draft.collection).room, draft.barred_rows);
        for row in bits(frame.clearable & !draft.stage.full & !draft.barred_rows) {
            let missing = (draft.needs | frame.row_cells[row as usize]) & !draft.cells;
            unfillable |= u64::from(missing.count_ones() as usize > room_now) << row;
        }
        let (mut barred, mut taken) = (Vec::new(), draft.cells);
        // With one cell to cover, the ways exclude each other by themselves.
        let must_bar = (cells & !draft.cells).count_ones() > 1;
        for cell in numbers(cells & !draft.cells) {
            for &((kind, skipped), ref group) in &covering[cell] {
                if skipped & unfillable != 0 {
                    continue;
                }
                let Some(collection) = self.collections.with(draft.collection, kind) else {
                    continue;
                };
                let (needs, room) = (
                    draft.needs | parts[group[0].1 as usize].needs,
                    self.collections.get(collection).room,
                );
                let missing = needs & !draft.cells;
                let lacking = missing.count_ones() as usize;
                if lacking > room_now {
                    continue;
                }
                for &(cells, number) in group.iter().filter(move |(cells, _)| cells & taken == 0) {
                    let part = &parts[number as usize];
                    if lacking > room && (missing & !cells).count_ones() as usize > room
                        || self.is_barred[number as usize]
                        || part.skipped != 0
                            && is_circular(part, self.build.iter().map(|&n| &parts[n as usize]))
                    {
                        continue;
                    }
                    self.build.push(number);
                    let (stage, cells) = (frame.after(draft.stage, part), draft.cells | cells);
                    self.grow(Draft { stage, cells, needs, collection, ..draft }, cancel)?;
                    self.build.pop();
                    if must_bar {
                        self.is_barred[number as usize] = true;
                        barred.push(number);
                    }
                }
            }
            taken |= 1 << cell;
        }
        barred.into_iter().for_each(|number| self.is_barred[number as usize] = false);
        Ok(())
    }

    /// Keeps the build, which works, unless it would with one piece fewer.
    fn keep(&mut self, cancel: &mut Cancel<'_>) -> Result<()> {
        let mut sorted = self.build.clone();
        sorted.sort_unstable();
        for index in 0..sorted.len() {
            if self.endings.find(
                &[&sorted[..index], &sorted[index + 1..]].concat(),
                |_| true,
                cancel,
            )? {
                return Ok(());
            }
        }
        if self.endings.find(&sorted, |_| true, cancel)?
            && self
                .found
                .insert((sorted.len(), sorted.clone()), self.endings.one_order(&sorted))
                .is_none()
            && self.total.fetch_add(1, Relaxed) >= MAX_BUILDS
        {
            return Err(too_many_builds("give fewer pieces, or a lower height"));
        }
        Ok(())
    }
}
