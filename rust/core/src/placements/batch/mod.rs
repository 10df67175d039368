//! Placements on many boards at once, one board to a lane.

mod boards;
mod judging;
mod kernel;

pub(super) use boards::Boards;
pub(super) use kernel::{Found, Kernel};

use super::Start;
use crate::board::Grid;
use crate::geometry::{Rotation, bits};
use crate::movement::Field;
use crate::named::Named;
use crate::piece::Piece;
use crate::rules::tables::LANE_WIDTH;
use crate::rules::{KindId, Rules};
use crate::vector::{Backend, BatchJob, Lanes};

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
        let mut lists = vec![Vec::new(); self.grids.len() * kinds.len()];
        backend.run_batch(Request {
            batch: self,
            backend,
            kinds,
            answers: Answers::Lists(&mut lists),
        });
        lists
    }

    /// Their number.
    pub fn count_placements(self, backend: Backend, kinds: &[KindId]) -> Vec<u32> {
        let mut counts = vec![0; self.grids.len() * kinds.len()];
        backend.run_batch(Request {
            batch: self,
            backend,
            kinds,
            answers: Answers::Counts(&mut counts),
        });
        counts
    }
}

/// Gives `take` the owner and the placements of each of `searches`, in their order. Those for new
/// pieces of one kind share the lanes, if there are enough to be worth it.
pub(crate) fn list_each(
    rules: &Rules,
    searches: &[(usize, &Grid, Start)],
    mut take: impl FnMut(usize, Vec<Piece>),
) {
    const FEWEST: usize = 6;
    let mut lists = vec![None; searches.len()];
    for (kind, _) in rules.kinds().filter(|_| searches.len() >= FEWEST) {
        let is_new = |&index: &usize| match searches[index].2 {
            Start::New(own) => own == kind,
            Start::At(piece) => piece.kind == kind && piece.is_at_spawn(rules),
        };
        let indices: Vec<usize> = (0..searches.len()).filter(is_new).collect();
        if indices.len() >= FEWEST {
            let grids: Vec<Grid> = indices.iter().map(|&index| *searches[index].1).collect();
            let found = Batch { rules, grids: &grids }.placements(Backend::current(), &[kind]);
            indices.into_iter().zip(found).for_each(|(index, list)| lists[index] = Some(list));
        }
    }
    for (&(owner, grid, start), list) in searches.iter().zip(lists) {
        take(owner, list.unwrap_or_else(|| Field { rules, grid }.placements(start)));
    }
}

enum Answers<'a> {
    Counts(&'a mut [u32]),
    Lists(&'a mut [Vec<Piece>]),
}

struct Request<'a> {
    batch: Batch<'a>,
    backend: Backend,
    kinds: &'a [KindId],
    answers: Answers<'a>,
}

impl BatchJob for Request<'_> {
    type Output = ();

    fn run<Short: Lanes, Tall: Lanes<Token = Short::Token>>(mut self, token: Short::Token) {
        let Batch { rules, grids } = self.batch;
        // Boards that need the same work share their lanes. Those that a kind cannot start above are
        // slower, and come last.
        let tables = || self.kinds.iter().filter_map(|&kind| rules.tables(kind));
        let open = tables().map(|own| own.open_sky).min().flatten();
        let low =
            tables().map(|own| Short::ROWS.checked_sub(own.look_up)).min().flatten().min(open);
        let has_lanes =
            self.backend != Backend::Plain && rules.options().width.get() as usize <= LANE_WIDTH;
        let is_short = rules.options().height.get() <= Short::ROWS;
        let [mut short, mut tall, mut crowded] = [const { Vec::new() }; 3];
        for (index, grid) in grids.iter().enumerate() {
            match grid.stack_height() {
                rows if !has_lanes || rows > Tall::ROWS => {
                    self.answer_alone(index, 0..self.kinds.len())
                }
                rows if is_short || Some(rows) <= low => short.push(index),
                rows if Some(rows) <= open => tall.push(index),
                _ => crowded.push(index),
            }
        }
        tall.append(&mut crowded);
        Short::enter(
            token,
            #[inline(always)]
            || {
                self.answer_in_lanes::<Short>(token, &short);
                self.answer_in_lanes::<Tall>(token, &tall);
            },
        );
    }
}

impl Request<'_> {
    #[inline(always)]
    fn answer_in_lanes<L: Lanes>(&mut self, token: L::Token, indices: &[usize]) {
        let (Batch { rules, grids }, kinds) = (self.batch, self.kinds);
        let Some(&first) = indices.first() else { return };
        let (mut kernel, mut boards) = (Kernel::new(token), Boards::<L>::new(token, grids[first]));
        let mut found = Vec::new();
        for indices in indices.chunks(L::COUNT) {
            boards.load(grids, indices);
            for (number, &kind) in kinds.iter().enumerate() {
                let list = matches!(self.answers, Answers::Lists(_)).then_some(&mut found);
                let (counts, declined) = kernel.search(rules, kind, &boards, 0, list);
                match &mut self.answers {
                    Answers::Counts(all) => {
                        let all = &mut all[number..];
                        for (lane, &index) in indices.iter().enumerate() {
                            all[index * kinds.len()] = counts.lane(lane);
                        }
                    }
                    Answers::Lists(all) => {
                        for (lane, &index) in indices.iter().enumerate() {
                            let list = &mut all[index * kinds.len() + number];
                            list.reserve(counts.lane(lane) as usize);
                            list_lane(rules, kind, &found, lane, list);
                        }
                    }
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
            let (start, place) = (self.kinds[number].into(), index * self.kinds.len() + number);
            match &mut self.answers {
                Answers::Counts(all) => {
                    all[place] = field.generate(self.backend, start, None) as u32
                }
                Answers::Lists(all) => {
                    _ = field.generate(self.backend, start, Some(&mut all[place]))
                }
            }
        }
    }
}

/// Adds the placements that were `found` in one lane to `list`.
#[inline(always)]
fn list_lane<L: Lanes>(
    rules: &Rules,
    kind: KindId,
    found: &[Found<L>],
    lane: usize,
    list: &mut Vec<Piece>,
) {
    for &Found { spin, state, x, rows } in found {
        let (rotation, shape) = (Rotation::ALL[state], rules.definition(kind).shapes[state]);
        for bottom in bits(rows.flip().lane(lane).into()) {
            let (x, y) = (x as i8 - shape.left, bottom as i8 - shape.bottom);
            list.push(Piece { kind, spin, rotation, x, y });
        }
    }
}
