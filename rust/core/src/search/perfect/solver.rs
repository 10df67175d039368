//! The search for a clear of some number of rows, for many queues at once.

use rustc_hash::FxHashMap;

use super::Target;
use super::moves::{MoveTable, Stack};
use crate::board::{Field, Piece};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::position::Hold;
use crate::rules::{KindId, MAX_KINDS, Rules};

/// One bit for each of the queues that are searched together.
pub(super) type Queues = u128;

/// Up to 128 queues of one length.
pub(super) struct QueueGroup {
    /// For each place in the queues, the kinds that are there, and in which queues.
    places: Vec<Vec<(KindId, Queues)>>,
}

impl QueueGroup {
    pub fn new(queues: impl Iterator<Item = Vec<KindId>>) -> Self {
        let mut places = Vec::new();
        for (number, queue) in queues.enumerate() {
            places.resize(queue.len(), [0; MAX_KINDS]);
            places
                .iter_mut()
                .zip(queue)
                .for_each(|(place, kind)| place[kind.index()] |= 1 << number);
        }
        let listed = |place: [Queues; MAX_KINDS]| {
            (0..)
                .map(KindId)
                .take(MAX_KINDS)
                .zip(place)
                .filter(|(_, queues)| *queues != 0)
                .collect()
        };
        Self { places: places.into_iter().map(listed).collect() }
    }

    /// Each kind that some of `queues` have at `place`, with the queues that have it there.
    #[inline]
    fn kinds_at(&self, place: u8, queues: Queues) -> impl Iterator<Item = (KindId, Queues)> {
        let kinds = self.places.get(usize::from(place)).map_or(&[][..], Vec::as_slice);
        kinds.iter().map(move |&(kind, all)| (kind, all & queues)).filter(|(_, some)| *some != 0)
    }
}

/// Where a search stands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    stack: Stack,
    /// The index in the queues of the piece in play.
    place: u8,
    held: Option<KindId>,
}

/// What is wanted of a search.
pub(super) enum Goal<'a> {
    /// Which queues have a solution.
    Solvable,
    /// The solutions of one queue, until there are this many.
    List(&'a mut Vec<Vec<Piece>>, usize),
}

/// The search itself. It keeps what it learns of boards from one group of queues to the next.
pub(super) struct Solver<'a> {
    rules: &'a Rules,
    may_hold: bool,
    pub moves: MoveTable<'a>,
    /// The queues that are known to lead nowhere new from a node. It is emptied when it is full,
    /// which costs time and never changes an answer.
    failed: FxHashMap<Node, Queues>,
    capacity: usize,
    /// The moves being tried at each depth, and those that have been made.
    pending: Vec<(Stack, Piece)>,
    path: Vec<Piece>,
    unsolved: Queues,
}

impl<'a> Solver<'a> {
    /// A solver for a `target` on `field`, and queues of `kinds`. Each table has up to `capacity` entries.
    pub fn new(
        (field, target): (Field<'a>, Target),
        may_hold: bool,
        kinds: &[KindId],
        capacity: usize,
    ) -> Self {
        Self {
            rules: field.rules,
            may_hold,
            moves: MoveTable::new(field.rules, *field.grid, target, kinds, capacity),
            failed: FxHashMap::default(),
            capacity,
            pending: Vec::new(),
            path: Vec::new(),
            unsolved: 0,
        }
    }

    /// Searches the `wanted` queues of `group`, and returns those that it has not finished with.
    pub fn solve(
        &mut self,
        group: &QueueGroup,
        wanted: Queues,
        goal: &mut Goal<'_>,
        cancel: &mut Cancel<'_>,
    ) -> Result<Queues> {
        self.failed.clear();
        self.unsolved = wanted;
        let root = Node { stack: self.moves.first, place: 0, held: None };
        if self.may_hold && !self.moves.reaches_spawn {
            // Where no piece can be blocked, having the first one in hold leaves the same choices as
            // an empty hold. Starting so saves finding each node once with either.
            for (first, queues) in group.kinds_at(0, wanted) {
                self.visit(
                    group,
                    Node { place: 1, held: Some(first), ..root },
                    queues,
                    goal,
                    cancel,
                )?;
            }
        } else {
            self.visit(group, root, wanted, goal, cancel)?;
        }
        Ok(self.unsolved)
    }

    /// Searches from `node` for some `queues`, and returns whether it found a solution.
    fn visit(
        &mut self,
        group: &QueueGroup,
        node: Node,
        queues: Queues,
        goal: &mut Goal<'_>,
        cancel: &mut Cancel<'_>,
    ) -> Result<bool> {
        let queues = queues & self.unsolved & !self.failed.get(&node).unwrap_or(&0);
        if queues == 0 {
            return Ok(false);
        }
        cancel.tick()?;
        let (rules, Node { stack, place, held }) = (self.rules, node);
        let (hold, mut has_found) = (Hold { held, is_ready: self.may_hold }, false);
        let mut play = |solver: &mut Self, kind, place, held, queues| {
            let found = solver.play(group, kind, Node { stack, place, held }, queues, goal, cancel);
            found.map(|found| has_found |= found)
        };
        // Whatever follows the queue could be swapped for the last piece.
        if let Some(kind) = held.filter(|_| usize::from(place) == group.places.len()) {
            play(self, kind, place, None, queues)?;
        }
        for (in_play, queues) in group.kinds_at(place, queues) {
            if self.moves.is_blocked(stack, in_play) {
                continue;
            }
            // The kind that holding brings and the hold afterwards, given the `next` of the queue.
            let swap = |next: Option<KindId>| {
                let mut hold = hold;
                let kind = hold.swap(rules, in_play, || next).filter(|&kind| kind != in_play)?;
                Some((kind, hold.held))
            };
            if let Some((kind, held)) = swap(None) {
                play(self, kind, place + 1, held, queues)?;
            }
            play(self, in_play, place + 1, held, queues)?;
            for (next, queues) in group.kinds_at(place + 1, if held.is_none() { queues } else { 0 })
            {
                if let Some((kind, held)) = swap(Some(next)) {
                    play(self, kind, place + 2, held, queues)?;
                }
            }
        }
        // A list needs every way to a node from which there is a solution.
        if !has_found || matches!(goal, Goal::Solvable) {
            if self.failed.len() >= self.capacity {
                self.failed.clear();
            }
            *self.failed.entry(node).or_default() |= queues;
        }
        Ok(has_found)
    }

    /// Tries each move of `kind` on the stack of `after`, which is where the search then stands.
    fn play(
        &mut self,
        group: &QueueGroup,
        kind: KindId,
        after: Node,
        queues: Queues,
        goal: &mut Goal<'_>,
        cancel: &mut Cancel<'_>,
    ) -> Result<bool> {
        if queues & self.unsolved == 0 {
            return Ok(false);
        }
        let (start, mut has_found) = (self.pending.len(), false);
        self.pending.extend(self.moves.get(after.stack, kind, cancel)?);
        for index in start..self.pending.len() {
            if queues & self.unsolved == 0 {
                break;
            }
            let (stack, piece) = self.pending[index];
            self.path.push(piece);
            if self.moves.is_solved(stack) {
                has_found = true;
                if let Goal::List(list, _) = goal {
                    list.push(self.path.clone());
                }
                if !matches!(goal, Goal::List(list, most) if list.len() < *most) {
                    self.unsolved &= !queues;
                }
            } else {
                has_found |= self.visit(group, Node { stack, ..after }, queues, goal, cancel)?;
            }
            self.path.pop();
        }
        self.pending.truncate(start);
        Ok(has_found)
    }
}
