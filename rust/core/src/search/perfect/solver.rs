//! The search for a clear of some number of rows, for many queues at once.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::area::{Area, Cells, Tiling};
use crate::board::{Grid, lock_on};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::movement::Field;
use crate::piece::Piece;
use crate::rules::{KindId, MAX_KINDS, Rules};

/// One bit for each of the queues that are searched together.
pub(super) type Queues = u128;

/// Up to 128 queues of one length.
pub(super) struct Bundle {
    /// For each place, the kinds that are there, and in which queues.
    places: Vec<Vec<(KindId, Queues)>>,
    holds: bool,
}

impl Bundle {
    pub fn new(queues: impl Iterator<Item = Vec<KindId>>, holds: bool) -> Self {
        let mut places = Vec::new();
        for (number, queue) in queues.enumerate() {
            places.resize(queue.len(), [0; MAX_KINDS]);
            places
                .iter_mut()
                .zip(queue)
                .for_each(|(place, kind)| place[kind.index()] |= 1 << number);
        }
        let listed = |place: [Queues; MAX_KINDS]| {
            (0..).map(KindId).take(MAX_KINDS).zip(place).filter(|own| own.1 != 0).collect()
        };
        Self { places: places.into_iter().map(listed).collect(), holds }
    }
}

/// Where a search stands: the cells, the place in the queues, and the piece in reserve.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Spot {
    cells: Cells,
    place: u8,
    reserve: Option<KindId>,
}

/// What is wanted of a search.
pub(super) enum Goal<'a> {
    /// Which queues have a solution.
    Solvable,
    /// The solutions of one queue, until there are this many.
    List(&'a mut Vec<Vec<Piece>>, usize),
}

/// It keeps what it learns of boards from one bundle to the next. Each table is emptied when it is
/// full, which costs time and never changes an answer.
pub(super) struct Solver<'a> {
    rules: &'a Rules,
    area: Area,
    /// The first board, which alone may have full rows that are not yet cleared.
    start: Grid,
    first: Cells,
    tiling: Option<Tiling>,
    /// Where in `moves` those of a kind from some cells are.
    known: FxHashMap<(Cells, KindId), Range<u32>>,
    moves: Vec<(Cells, Piece)>,
    /// The queues that are known to lead nowhere new from a spot.
    failed: FxHashMap<Spot, Queues>,
    room: usize,
    /// The moves being tried at each depth, and those that have been made.
    pending: Vec<(Cells, Piece)>,
    path: Vec<Piece>,
    unsolved: Queues,
}

impl<'a> Solver<'a> {
    /// One for `rows` rows of `start`, and queues of `kinds`. Each table has up to `room` entries.
    pub fn new(rules: &'a Rules, start: Grid, rows: usize, kinds: &[KindId], room: usize) -> Self {
        let area = Area::new(start.width(), rows);
        Self {
            rules,
            area,
            start,
            first: area.cells(&start, 0),
            tiling: Tiling::new(rules, area, kinds, room),
            known: FxHashMap::default(),
            moves: Vec::new(),
            failed: FxHashMap::default(),
            room,
            pending: Vec::new(),
            path: Vec::new(),
            unsolved: 0,
        }
    }

    /// Searches the `wanted` queues of `bundle`, and returns those that it has not finished with.
    pub fn solve(
        &mut self,
        bundle: &Bundle,
        wanted: Queues,
        goal: &mut Goal<'_>,
        cancel: &mut Cancel<'_>,
    ) -> Result<Queues> {
        self.failed.clear();
        self.unsolved = wanted;
        self.visit(
            bundle,
            Spot { cells: self.first, place: 0, reserve: None },
            wanted,
            goal,
            cancel,
        )?;
        Ok(self.unsolved)
    }

    /// Returns whether it found a solution.
    fn visit(
        &mut self,
        bundle: &Bundle,
        spot: Spot,
        queues: Queues,
        goal: &mut Goal<'_>,
        cancel: &mut Cancel<'_>,
    ) -> Result<bool> {
        let queues = queues & self.unsolved & !self.failed.get(&spot).unwrap_or(&0);
        if queues == 0 {
            return Ok(false);
        }
        cancel.tick()?;
        let mut has_found = false;
        let later = |reserve| Spot { place: spot.place + 1, reserve, ..spot };
        match (bundle.places.get(usize::from(spot.place)), spot.reserve) {
            (None, Some(kind)) => {
                has_found = self.play(bundle, kind, later(None), queues, goal, cancel)?
            }
            (None, None) => {}
            (Some(place), reserve) => {
                for &(kind, own) in place.iter().filter(|(_, own)| own & queues != 0) {
                    let own = own & queues;
                    if bundle.holds && reserve.is_none() {
                        has_found |= self.visit(bundle, later(Some(kind)), own, goal, cancel)?;
                        continue;
                    }
                    if let Some(held) = reserve.filter(|&held| held != kind) {
                        has_found |=
                            self.play(bundle, held, later(Some(kind)), own, goal, cancel)?;
                    }
                    has_found |= self.play(bundle, kind, later(reserve), own, goal, cancel)?;
                }
            }
        }
        // A list needs every way to a spot from which there is a solution.
        if !has_found || matches!(goal, Goal::Solvable) {
            if self.failed.len() >= self.room {
                self.failed.clear();
            }
            *self.failed.entry(spot).or_default() |= queues;
        }
        Ok(has_found)
    }

    /// Tries each move of `kind` on the cells of `after`, which is where the search then stands.
    fn play(
        &mut self,
        bundle: &Bundle,
        kind: KindId,
        after: Spot,
        queues: Queues,
        goal: &mut Goal<'_>,
        cancel: &mut Cancel<'_>,
    ) -> Result<bool> {
        if queues & self.unsolved == 0 {
            return Ok(false);
        }
        let (start, mut has_found) = (self.pending.len(), false);
        let moves = self.moves_of(after.cells, kind, cancel)?;
        self.pending.extend(&self.moves[moves.start as usize..moves.end as usize]);
        for index in start..self.pending.len() {
            if queues & self.unsolved == 0 {
                break;
            }
            let (cells, piece) = self.pending[index];
            self.path.push(piece);
            if cells == self.area.all {
                has_found = true;
                if let Goal::List(list, _) = goal {
                    list.push(self.path.clone());
                }
                if !matches!(goal, Goal::List(list, most) if list.len() < *most) {
                    self.unsolved &= !queues;
                }
            } else {
                has_found |= self.visit(bundle, Spot { cells, ..after }, queues, goal, cancel)?;
            }
            self.path.pop();
        }
        self.pending.truncate(start);
        Ok(has_found)
    }

    /// The moves that stay in the area and leave cells that could be filled.
    fn moves_of(
        &mut self,
        cells: Cells,
        kind: KindId,
        cancel: &mut Cancel<'_>,
    ) -> Result<Range<u32>> {
        if let Some(known) = self.known.get(&(cells, kind)) {
            return Ok(known.clone());
        }
        if self.known.len().max(self.moves.len()) >= self.room {
            self.known.clear();
            self.moves.clear();
        }
        let (rules, area, start) = (self.rules, self.area, self.moves.len());
        let cleared = if cells == self.first { 0 } else { area.full_rows(cells).count_ones() };
        let grid = area.grid(self.start, cells, cleared);
        // Spins come last, and of two moves with one result the one that spins more is kept.
        let placements = Field { rules, grid: &grid }.placements(kind);
        for &piece in placements.iter().rev() {
            let shape = piece.shape(rules);
            let (left, bottom) = (
                (piece.x + shape.left) as usize,
                (piece.y + shape.bottom) as usize + cleared as usize,
            );
            if bottom + shape.height as usize > area.rows {
                continue;
            }
            let mut after = cells | area.stamp(shape) << (left * area.rows + bottom);
            if area.full_rows(after).count_ones() > cleared {
                let mut grid = grid;
                let gone = cleared + lock_on(rules, &mut grid, piece);
                after = area.cells(&grid, gone);
                // An empty board ends a solution, which a search of fewer rows finds.
                if grid.stack_height() == 0 && after != area.all {
                    continue;
                }
            }
            let is_same = |&(own, other): &(Cells, Piece)| {
                own == after && Piece { spin: piece.spin, ..other } == piece
            };
            if !self.moves[start..].iter().any(is_same)
                && self.tiling.as_mut().map_or(Ok(true), |own| own.can_fill(after, cancel))?
            {
                self.moves.push((after, piece));
            }
        }
        // Low moves first: they lead to a solution more often.
        self.moves[start..].sort_by_key(|(_, piece)| {
            2 * (piece.y + piece.shape(rules).bottom) + piece.shape(rules).height
        });
        let range = start as u32..self.moves.len() as u32;
        self.known.insert((cells, kind), range.clone());
        Ok(range)
    }
}
