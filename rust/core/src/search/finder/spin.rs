//! Builds that end in a spin.
//!
//! The search begins with the last piece and the rows that it is to clear. While the build does not
//! work it names a reason, and tries each way to remove that: a part that covers one of some cells, or
//! one more row that is to be full. A way that has been tried is barred from the later ones.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::build::Build;
use super::collections::{Collection, Collections};
use super::frame::{Cells, Frame, MAX_CELLS, Part, Stage, is_circular, numbers};
use super::orders::{Demand, Mode, Orders};
use super::{MAX_BUILDS, Question, helpers, refusal, too_many_builds};
use crate::board::Field;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::geometry::{Offset, bits};
use crate::rules::{KindId, Spin};
use crate::search::{Effort, Stretch};

impl Question<'_> {
    /// The builds within `height` rows whose last piece spins and clears at least `lines`, and from which
    /// no one piece could be left out. They have some of the pieces of any one queue, in any order.
    pub fn spin(
        self,
        lines: u32,
        height: usize,
        effort: &mut Effort<'_, '_>,
    ) -> Result<Vec<Build>> {
        let (rules, grid) = (self.board.rules(), self.board.grid());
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
        let can_spin = |kind| rules.definition(kind).spins.can_spin();
        if !collections.kinds.iter().any(|&kind| can_spin(kind)) {
            return Err(refusal("none of the pieces can spin under these rules".into()));
        }
        let parts = &frame.parts(&collections.kinds)?;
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
                can_spin(part.kind) && rows.count_ones() == lines && rows & !frame.clearable == 0
            });
            tasks.extend(to_clear.map(|rows| (number, rows)));
        }
        let covering: Vec<Vec<_>> =
            covering.into_iter().map(|groups| groups.into_values().collect()).collect();
        let total = &AtomicUsize::new(0);
        let search = || Search {
            frame,
            parts,
            collections,
            covering: &covering,
            total,
            orders: Orders::new(frame, parts, collections, Demand::Mode(Mode::Normal)),
            endings: Orders::new(frame, parts, collections, Demand::EndsInSpin(lines)),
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
                    Draft { stage, cells: part.cells, needs, barred_rows: part.rows, collection },
                    cancel,
                )
            })?;
        let found: BTreeMap<_, _> = searches.into_iter().flat_map(|search| search.found).collect();
        Ok(found.into_values().map(|order| Build::of_parts(frame, parts, &order)).collect())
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
    /// The rows that may not be added to the ones that the draft must fill.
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
    covering: &'a [Vec<Group>],
    /// The number of builds that all threads have found.
    total: &'a AtomicUsize,
    orders: Orders<'a>,
    endings: Orders<'a>,
    /// The numbers of the draft's parts. The first is the last piece.
    build: Vec<u32>,
    is_barred: Vec<bool>,
    /// For the size and the sorted parts of each solution, the same parts in an order of play.
    found: BTreeMap<(usize, Vec<u32>), Vec<u32>>,
}

impl Search<'_> {
    fn grow(&mut self, draft: Draft, cancel: &mut Cancel<'_>) -> Result<()> {
        let (missing, room) =
            (draft.needs & !draft.cells, self.collections.get(draft.collection).room);
        if missing.count_ones() as usize > room {
            return Ok(());
        }
        cancel.tick()?;
        if missing != 0 {
            return self.try_each(
                draft,
                (missing & missing.wrapping_neg(), 0),
                (|_, _| true, |_, _| true),
                cancel,
            );
        }
        if let Some(remedy) = self.fault(draft, room > 0, cancel)? {
            return self.try_each(draft, remedy, (|_, _| true, |_, _| true), cancel);
        }
        self.keep(cancel)?;
        // A larger build may need each of its pieces too, if one of them shuts this way in.
        let shuts =
            |search: &mut Self, part: &Part| !search.spins(search.frame.after(draft.stage, part));
        let remedy = (if room > 0 { self.frame.all() } else { 0 }, u64::MAX);
        self.try_each(
            draft,
            remedy,
            (|part, room| room > 0 && part.skipped & !draft.stage.full == 0, shuts),
            cancel,
        )
    }

    /// Whether the last piece can spin in at a `stage`.
    fn spins(&mut self, stage: Stage) -> bool {
        self.frame.is_at_rest(stage, &self.parts[self.build[0] as usize])
            && self.orders.spin(stage, self.build[0]) > Some(Spin::None)
    }

    /// The remedy for a fault of `draft`, whose rows are full; `None` if it works. It is worked out
    /// only if there `are_pieces_left`.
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
        if let Some(cells) = helpers::for_a_spin(field, piece) {
            let (under, over) = (
                !stage.full & !(u64::MAX << last.rows.trailing_zeros()),
                !stage.full >> last.rows.ilog2() >> 1,
            );
            let beside = under.checked_ilog2().map_or(0, |row| 1 << row)
                | (over & over.wrapping_neg()) << last.rows.ilog2() << 1;
            return Ok(Some((self.cells_at(stage, Some(cells)), beside)));
        }
        if frame.is_at_rest(stage, last) && !self.spins(stage) {
            return Ok(Some((
                self.cells_at(stage, helpers::for_a_route(field, piece, true)),
                u64::MAX,
            )));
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
    fn cells_at(&self, stage: Stage, places: Option<Vec<Offset>>) -> Cells {
        let Some(mut places) = places else { return self.frame.all() };
        places.sort_unstable();
        places.dedup();
        places.into_iter().fold(0, |cells, place| cells | self.frame.cell_at(stage, place))
    }

    /// Grows `draft` by each way of a remedy. It takes only parts that `accepts` does, from groups that
    /// `admits` does, given one of the parts and the cells that further pieces could add.
    fn try_each(
        &mut self,
        mut draft: Draft,
        (cells, rows): Remedy,
        (admits, accepts): (impl Fn(&Part, usize) -> bool, impl Fn(&mut Self, &Part) -> bool),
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
        let (mut barred, mut taken) = (Vec::new(), draft.cells);
        // With one cell to cover, the ways exclude each other by themselves.
        let must_bar = (cells & !draft.cells).count_ones() > 1;
        for cell in numbers(cells & !draft.cells) {
            for group in &covering[cell] {
                let first = &parts[group[0].1 as usize];
                let Some(collection) = self.collections.with(draft.collection, first.kind) else {
                    continue;
                };
                let (needs, room) =
                    (draft.needs | first.needs, self.collections.get(collection).room);
                let missing = needs & !draft.cells;
                let lacking = missing.count_ones() as usize;
                if lacking > self.collections.get(draft.collection).room
                    || first.skipped & parts[self.build[0] as usize].rows != 0
                    || !admits(first, room)
                {
                    continue;
                }
                for &(cells, number) in group.iter().filter(move |(cells, _)| cells & taken == 0) {
                    let part = &parts[number as usize];
                    if lacking > room && (missing & !cells).count_ones() as usize > room
                        || self.is_barred[number as usize]
                        || part.skipped != 0
                            && is_circular(part, self.build.iter().map(|&n| &parts[n as usize]))
                        || !accepts(self, part)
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
