//! The ways in which parts can fill a whole frame, whether or not they could be played.
//!
//! The next part always covers the first empty cell, so different beginnings soon lead to the same
//! cells. Those form a small graph, which is made once and has no dead ends.

use std::ops::Range;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use super::collections::{Collection, Collections};
use super::frame::{Cells, Frame, MAX_CELLS, Part, is_circular};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::rules::KindId;

/// The most sets of cells and the most edges of the graph, and the most bytes that remember where a
/// collection leads.
const MAX_NODES: usize = 7 << 18;
const MAX_EDGES: usize = 1 << 23;
const MAX_MEMORY: usize = 1 << 26;

/// The node of the full frame.
const FULL: u32 = 0;

#[derive(Clone, Copy)]
struct Edge {
    part: u32,
    to: u32,
    kind: KindId,
    is_split: bool,
}

pub(super) struct Tilings {
    pub frame: Frame,
    pub parts: Vec<Part>,
    pub collections: Collections,
    /// The edges of each node.
    nodes: Vec<Range<u32>>,
    edges: Vec<Edge>,
    /// Beginnings from which threads go on, each with its node and collection. Every tiling has one.
    tasks: Vec<(Vec<u32>, u32, Collection)>,
}

/// What a search remembers of each node and collection: whether the frame can be filled from there.
pub(super) struct Prospects(Vec<AtomicU8>);

const UNKNOWN: u8 = 0;
const HOPEFUL: u8 = 1;
const HOPELESS: u8 = 2;

/// Who is told of tilings.
pub(super) trait Visitor {
    /// Whether tilings that have this `collection` are of interest. Once they are not, they never are again.
    fn wants(&mut self, collection: Collection) -> bool;
    fn visit(&mut self, tiling: &[u32], cancel: &mut Cancel<'_>) -> Result<()>;
}

struct Builder<'a> {
    all: Cells,
    /// For each cell, the parts that have it as their first.
    starting: Vec<Vec<(Cells, Edge)>>,
    /// The node of each set of cells; `None` for cells that cannot be completed.
    numbers: FxHashMap<Cells, Option<u32>>,
    pending: Vec<Edge>,
    nodes: &'a mut Vec<Range<u32>>,
    edges: &'a mut Vec<Edge>,
}

impl Builder<'_> {
    fn is_too_large(&self) -> bool {
        self.numbers.len() >= MAX_NODES || self.edges.len() >= MAX_EDGES
    }

    fn node(&mut self, cells: Cells, cancel: &mut Cancel<'_>) -> Result<Option<u32>> {
        if cells == self.all {
            return Ok(Some(FULL));
        }
        if let Some(&known) = self.numbers.get(&cells) {
            return Ok(known);
        }
        cancel.tick()?;
        let (first, start) = (cells.trailing_ones() as usize, self.pending.len());
        for index in 0..self.starting[first].len() {
            let (part, edge) = self.starting[first][index];
            if part & cells == 0
                && let Some(to) = self.node(cells | part, cancel)?
            {
                self.pending.push(Edge { to, ..edge });
            }
            if part & cells == 0 && self.is_too_large() {
                return Ok(None);
            }
        }
        let number = (self.pending.len() > start).then(|| {
            let begin = self.edges.len() as u32;
            self.edges.extend(self.pending.drain(start..));
            self.nodes.push(begin..self.edges.len() as u32);
            self.nodes.len() as u32 - 1
        });
        self.numbers.insert(cells, number);
        Ok(number)
    }
}

impl Tilings {
    /// The tilings of `frame` by the pieces of `collections`; `None` if the graph would be too
    /// large.
    pub fn new(
        frame: Frame,
        collections: Collections,
        cancel: &mut Cancel<'_>,
    ) -> Result<Option<Self>> {
        const LEAST_TASKS: usize = 500;
        let parts = frame.parts(&collections.kinds)?;
        let (mut nodes, mut edges, mut starting) =
            (vec![Range::default()], Vec::new(), vec![Vec::new(); MAX_CELLS]);
        for (part, Part { cells, kind, skipped, .. }) in (0..).zip(&parts) {
            let edge = Edge { part, to: FULL, kind: *kind, is_split: *skipped != 0 };
            starting[cells.trailing_zeros() as usize].push((*cells, edge));
        }
        let (all, numbers, pending) = (frame.all(), FxHashMap::default(), Vec::new());
        let mut builder =
            Builder { all, starting, numbers, pending, nodes: &mut nodes, edges: &mut edges };
        let root = builder.node(0, cancel)?;
        if builder.is_too_large() {
            return Ok(None);
        }
        let mut tilings = Self { frame, parts, collections, nodes, edges, tasks: Vec::new() };
        let mut tasks: Vec<_> = root.into_iter().map(|root| (Vec::new(), root, 0)).collect();
        while tasks.len() < LEAST_TASKS
            && tasks.iter().all(|task| task.1 != FULL)
            && !tasks.is_empty()
        {
            let mut longer = Vec::new();
            for (parts, node, collection) in &tasks {
                for edge in tilings.edges(*node) {
                    let next = tilings.collections.with(*collection, edge.kind);
                    longer.extend(
                        next.map(|next| ([&parts[..], &[edge.part]].concat(), edge.to, next)),
                    );
                }
            }
            tasks = longer;
        }
        // Neighbours begin alike, and so tend to serve the same queues.
        let mut mixed: Vec<_> = tasks.into_iter().enumerate().collect();
        mixed.sort_by_key(|(index, _)| index.reverse_bits());
        tilings.tasks = mixed.into_iter().map(|(_, task)| task).collect();
        Ok(Some(tilings))
    }

    pub fn tasks(&self) -> usize {
        self.tasks.len()
    }

    /// A blank memory, for the visitors of one set of queues.
    pub fn prospects(&self) -> Prospects {
        let size =
            Some(self.nodes.len() * self.collections.len()).filter(|&size| size <= MAX_MEMORY);
        Prospects((0..size.unwrap_or(0)).map(|_| AtomicU8::new(UNKNOWN)).collect())
    }

    /// Shows `visitor` the tilings of one `task` whose number of split parts is among `splits`.
    pub fn walk(
        &self,
        task: usize,
        splits: Range<usize>,
        prospects: &Prospects,
        visitor: &mut impl Visitor,
        cancel: &mut Cancel<'_>,
    ) -> Result<()> {
        let (tiling, node, collection) = self.tasks[task].clone();
        let split: Vec<_> = tiling
            .iter()
            .map(|&n| &self.parts[n as usize])
            .filter(|part| part.skipped != 0)
            .collect();
        let mut walk = Walk { tilings: self, prospects, visitor, splits, tiling, split };
        match walk.split.len() < walk.splits.end && walk.can_finish(node, collection, cancel)? {
            true => walk.go_on(node, collection, cancel),
            false => Ok(()),
        }
    }

    #[inline]
    fn edges(&self, node: u32) -> &[Edge] {
        let Range { start, end } = self.nodes[node as usize];
        &self.edges[start as usize..end as usize]
    }
}

struct Walk<'a, V> {
    tilings: &'a Tilings,
    prospects: &'a Prospects,
    visitor: &'a mut V,
    splits: Range<usize>,
    /// The numbers of the parts so far, and those of them that are split.
    tiling: Vec<u32>,
    split: Vec<&'a Part>,
}

impl<'a, V: Visitor> Walk<'a, V> {
    #[inline]
    fn prospect(&self, node: u32, collection: Collection) -> Option<&'a AtomicU8> {
        self.prospects.0.get(node as usize * self.tilings.collections.len() + collection as usize)
    }

    /// Whether the frame might be filled from `node`, by pieces that the visitor wants.
    #[inline]
    fn can_finish(
        &mut self,
        node: u32,
        collection: Collection,
        cancel: &mut Cancel<'_>,
    ) -> Result<bool> {
        if !self.visitor.wants(collection) {
            return Ok(false);
        }
        match self
            .prospect(node, collection)
            .filter(|_| node != FULL)
            .map_or(HOPEFUL, |known| known.load(Relaxed))
        {
            UNKNOWN => self.find_prospect(node, collection, cancel),
            known => Ok(known == HOPEFUL),
        }
    }

    fn find_prospect(
        &mut self,
        node: u32,
        collection: Collection,
        cancel: &mut Cancel<'_>,
    ) -> Result<bool> {
        cancel.tick()?;
        let mut found = HOPELESS;
        for edge in self.tilings.edges(node) {
            if let Some(next) = self.tilings.collections.with(collection, edge.kind)
                && self.can_finish(edge.to, next, cancel)?
            {
                found = HOPEFUL;
                break;
            }
        }
        self.prospect(node, collection).inspect(|known| known.store(found, Relaxed));
        Ok(found == HOPEFUL)
    }

    fn go_on(&mut self, node: u32, collection: Collection, cancel: &mut Cancel<'_>) -> Result<()> {
        if node == FULL {
            return if self.splits.contains(&self.split.len()) {
                self.visitor.visit(&self.tiling, cancel)
            } else {
                Ok(())
            };
        }
        cancel.tick()?;
        let (tilings, mut has_hope) = (self.tilings, false);
        for edge in tilings.edges(node) {
            let Some(next) = tilings.collections.with(collection, edge.kind) else { continue };
            let part = &tilings.parts[edge.part as usize];
            if edge.is_split
                && (self.split.len() + 1 >= self.splits.end
                    || is_circular(part, self.split.iter().copied()))
            {
                has_hope = has_hope || self.can_finish(edge.to, next, cancel)?;
            } else if self.can_finish(edge.to, next, cancel)? {
                let count = self.split.len();
                self.split.extend(edge.is_split.then_some(part));
                self.tiling.push(edge.part);
                self.go_on(edge.to, next, cancel)?;
                self.tiling.pop();
                self.split.truncate(count);
                has_hope = has_hope || self.can_finish(edge.to, next, cancel)?;
            }
        }
        // The visitor may have come to want less since this was found hopeful.
        if !has_hope {
            self.prospect(node, collection).inspect(|known| known.store(HOPELESS, Relaxed));
        }
        Ok(())
    }
}
