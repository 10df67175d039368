//! Placements on many boards at once, one board to a lane.

mod boards;
mod judging;
mod kernel;
mod turns;

pub(super) use boards::Boards;
pub(super) use kernel::Kernel;

use super::Collector;
use crate::board::Grid;
use crate::geometry::{Rotation, bits};
use crate::movement::Field;
use crate::named::Named;
use crate::piece::Piece;
use crate::rules::{Definition, KindId, Rules, Spin};
use crate::vector::{Backend, BatchJob, Lanes};

/// Receives what the batch kernel finds, in the order of placements.
pub(super) trait Sink<L> {
    /// Takes the rows at which a piece rests with its corner in column `x`.
    fn add(&mut self, spin: Spin, state: usize, x: usize, rows: L);
}

/// The number of placements in each lane.
pub(super) struct Counts<L>(pub L);

impl<L: Lanes> Sink<L> for Counts<L> {
    #[inline(always)]
    fn add(&mut self, _: Spin, _: usize, _: usize, rows: L) {
        self.0 = self.0.add(rows.counts());
    }
}

/// The placements with one spin and state in one column.
pub(super) struct Found<L> {
    pub spin: Spin,
    pub state: usize,
    pub x: usize,
    pub rows: L,
}

impl<L: Lanes> Sink<L> for Vec<Found<L>> {
    #[inline(always)]
    fn add(&mut self, spin: Spin, state: usize, x: usize, rows: L) {
        if !rows.is_empty() {
            self.push(Found { spin, state, x, rows });
        }
    }
}

/// Many boards under borrowed rules. Each method answers for a new piece of each of `kinds` on each
/// board, as [`Field`] would one by one: first all the kinds on the first board, and so on.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    /// The rules.
    pub rules: &'a Rules,
    /// The filled cells of each board, on grids of the rules' size.
    pub grids: &'a [Grid],
}

impl Batch<'_> {
    /// The placements.
    pub fn placements(self, backend: Backend, kinds: &[KindId]) -> Vec<Vec<Piece>> {
        backend.run_batch(Request { batch: self, backend, kinds, answers: Vec::new() })
    }

    /// Their number.
    pub fn count_placements(self, backend: Backend, kinds: &[KindId]) -> Vec<u64> {
        backend.run_batch(Request { batch: self, backend, kinds, answers: Vec::new() })
    }
}

/// What a batch gives for one kind on one board.
trait Answer: Collector + Default + Clone {
    type Sink<L: Lanes>: Sink<L>;

    fn sink<L: Lanes>(token: L::Token) -> Self::Sink<L>;
    fn read<L: Lanes>(
        sink: &Self::Sink<L>,
        lane: usize,
        definition: &Definition,
        kind: KindId,
    ) -> Self;
}

impl Answer for u64 {
    type Sink<L: Lanes> = Counts<L>;

    #[inline(always)]
    fn sink<L: Lanes>(token: L::Token) -> Counts<L> {
        Counts(L::repeat(token, 0))
    }

    #[inline(always)]
    fn read<L: Lanes>(sink: &Counts<L>, lane: usize, _: &Definition, _: KindId) -> Self {
        sink.0.lane(lane).into()
    }
}

impl Answer for Vec<Piece> {
    type Sink<L: Lanes> = Vec<Found<L>>;

    #[inline(always)]
    fn sink<L: Lanes>(_: L::Token) -> Vec<Found<L>> {
        Vec::with_capacity(64)
    }

    #[inline(always)]
    fn read<L: Lanes>(
        sink: &Vec<Found<L>>,
        lane: usize,
        definition: &Definition,
        kind: KindId,
    ) -> Self {
        let mut pieces = Vec::with_capacity(sink.len());
        for &Found { spin, state, x, ref rows } in sink {
            let (rotation, shape) = (Rotation::ALL[state], definition.shapes[state]);
            for bottom in bits((rows.lane(lane).reverse_bits() >> (32 - L::ROWS)).into()) {
                let (x, y) = (x as i8 - shape.left, bottom as i8 - shape.bottom);
                pieces.push(Piece { kind, spin, rotation, x, y });
            }
        }
        pieces
    }
}

struct Request<'a, A> {
    batch: Batch<'a>,
    backend: Backend,
    kinds: &'a [KindId],
    answers: Vec<A>,
}

impl<A: Answer> BatchJob for Request<'_, A> {
    type Output = Vec<A>;

    fn run<Short: Lanes, Tall: Lanes<Token = Short::Token>>(
        mut self,
        token: Short::Token,
    ) -> Vec<A> {
        let Batch { rules, grids } = self.batch;
        self.answers = vec![A::default(); grids.len() * self.kinds.len()];
        let tables = || self.kinds.iter().filter_map(|&kind| rules.tables(kind));
        let lift = tables().filter_map(|own| Some(own.arrivals.as_ref()?.lift)).max();
        let (mut short, mut tall) = (Vec::new(), Vec::new());
        for (index, grid) in grids.iter().enumerate() {
            match (lift.filter(|_| self.backend != Backend::Plain), grid.stack_height()) {
                (Some(lift), rows) if rows + lift.max(2) <= Short::ROWS => short.push(index),
                (Some(_), rows) if rows <= Tall::ROWS => tall.push(index),
                _ => self.answer_alone(index, 0..self.kinds.len()),
            }
        }
        Short::enter(
            token,
            #[inline(always)]
            || {
                self.answer_in_lanes::<Short>(token, &short);
                self.answer_in_lanes::<Tall>(token, &tall);
            },
        );
        self.answers
    }
}

impl<A: Answer> Request<'_, A> {
    #[inline(always)]
    fn answer_in_lanes<L: Lanes>(&mut self, token: L::Token, indices: &[usize]) {
        let Batch { rules, grids } = self.batch;
        let Some(&first) = indices.first() else { return };
        let (mut kernel, mut boards) = (Kernel::new(token), Boards::<L>::new(token, grids[first]));
        for indices in indices.chunks(L::COUNT) {
            boards.load(indices.iter().map(|&index| &grids[index]));
            for (number, &kind) in self.kinds.iter().enumerate() {
                let (sink, declined) = kernel.search(rules, kind, &boards, 0, A::sink(token));
                for (lane, &index) in indices.iter().enumerate() {
                    self.answers[index * self.kinds.len() + number] =
                        A::read(&sink, lane, rules.definition(kind), kind);
                }
                for lane in bits(declined.into()) {
                    self.answer_alone(indices[lane as usize], number..number + 1);
                }
            }
        }
    }

    /// Answers for one board and the kinds with some `numbers`, by the one-board kernel.
    #[inline(never)]
    fn answer_alone(&mut self, index: usize, numbers: std::ops::Range<usize>) {
        let field = Field { rules: self.batch.rules, grid: &self.batch.grids[index] };
        for number in numbers {
            if let Some(start) = field.spawn(self.kinds[number]) {
                field.generate(
                    self.backend,
                    start,
                    &mut self.answers[index * self.kinds.len() + number],
                );
            }
        }
    }
}
