//! Placements on many boards at once, one board to a lane.

mod boards;
mod flood;
mod kernel;
mod outcome;

pub(super) use boards::Boards;
pub(super) use kernel::Kernel;
pub(super) use outcome::Found;

use crate::board::{Field, Grid};
use crate::geometry::bits;
use crate::rules::{KindId, Rules};
use crate::vector::{Backend, Lanes, LanesJob};

/// Many boards under borrowed rules. Each method answers as [`Field`] would one by one.
///
/// ```
/// use minokit::{Backend, Fields, Grid, Rules};
///
/// let rules = Rules::preset("guideline")?;
/// let (grids, kinds) = ([Grid::new(rules); 2], rules.parse_queue("OT")?);
/// let counts = Fields { rules, grids: &grids }.count_placements(Backend::current(), &kinds);
/// assert_eq!(counts, [9, 34, 9, 34]);
/// # Ok::<(), minokit::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    /// The rules.
    pub rules: &'a Rules,
    /// The filled cells of each board, on grids of the rules' size.
    pub grids: &'a [Grid],
}

impl Fields<'_> {
    /// The number of placements of a new piece of each of `kinds` on the first board, and so on.
    pub fn count_placements(self, backend: Backend, kinds: &[KindId]) -> Vec<u32> {
        let mut counts = vec![0; self.grids.len() * kinds.len()];
        backend.run_in_lanes(Request {
            fields: self,
            backend,
            kinds,
            answers: Answers::Counts(&mut counts),
        });
        counts
    }

    /// Sets the byte of each placement of a new piece of `kind` to 1. A board's mask begins in `masks`
    /// at the offset with its index, and goes by spin, rotation, left column and bottom row.
    pub fn expand(self, backend: Backend, kind: KindId, offsets: &[usize], masks: &mut [u8]) {
        let answers = Answers::Masks { offsets, masks };
        backend.run_in_lanes(Request { fields: self, backend, kinds: &[kind], answers });
    }
}

/// Fewer boards than this are searched faster one by one than in lanes.
const FEWEST_BOARDS: usize = 4;

enum Answers<'a> {
    Counts(&'a mut [u32]),
    Masks { offsets: &'a [usize], masks: &'a mut [u8] },
}

struct Request<'a> {
    fields: Fields<'a>,
    backend: Backend,
    kinds: &'a [KindId],
    answers: Answers<'a>,
}

impl LanesJob for Request<'_> {
    type Output = ();

    fn run<Short: Lanes, Tall: Lanes<Token = Short::Token>>(mut self, token: Short::Token) {
        let Fields { rules, grids } = self.fields;
        // Boards that need the same work share their lanes. Those that a kind cannot start above are
        // slower, and come last.
        let tables = || self.kinds.iter().map(|&kind| rules.tables(kind));
        let open = tables().map(|tables| tables.open_sky).min().flatten();
        let look_up = tables().map(|tables| tables.look_up).max().unwrap_or(0);
        let plunge = tables().map(|tables| tables.plunge).max().unwrap_or(0);
        let has_lanes = self.backend != Backend::Plain;
        let is_short = rules.options().height.get() <= Short::ROWS;
        let [mut short, mut raised, mut tall, mut crowded] = [const { Vec::new() }; 4];
        for (index, grid) in grids.iter().enumerate() {
            // A short lane moves up to the top of the stack, if no column is open far under that.
            let (rows, is_open) = (grid.stack_height(), Some(grid.stack_height()) <= open);
            let base = (rows + look_up).saturating_sub(Short::ROWS);
            let is_shallow =
                || grid.columns().iter().all(|word| word.unbounded_shr(base + plunge) != 0);
            match () {
                () if !has_lanes || rows > Tall::ROWS => {
                    self.answer_alone(index, 0..self.kinds.len())
                }
                () if is_short || is_open && base == 0 => short.push((index, 0)),
                () if is_open && is_shallow() => raised.push((index, base)),
                () if is_open => tall.push((index, 0)),
                () => crowded.push((index, 0)),
            }
        }
        short.append(&mut raised);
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
    fn answer_in_lanes<L: Lanes>(&mut self, token: L::Token, chosen: &[(usize, u32)]) {
        let (Fields { rules, grids }, kinds) = (self.fields, self.kinds);
        let rest =
            Some(chosen.len() % L::COUNT).filter(|&rest| rest < FEWEST_BOARDS.max(L::COUNT / 4));
        let (chosen, alone) = chosen.split_at(chosen.len() - rest.unwrap_or(0));
        for &(index, _) in alone {
            self.answer_alone(index, 0..kinds.len());
        }
        let Some(&(first, _)) = chosen.first() else { return };
        let (mut kernel, mut boards) = (Kernel::new(token), Boards::<L>::new(token, grids[first]));
        let (mut found, mut results) = (Vec::new(), Vec::with_capacity(kinds.len()));
        for chosen in chosen.chunks(L::COUNT) {
            boards.load(grids, chosen);
            for &kind in kinds {
                let list = (!matches!(self.answers, Answers::Counts(_))).then_some(&mut found);
                let (counts, declined) = kernel.search(rules, kind, &boards, 0, list);
                if let Answers::Masks { offsets, masks } = &mut self.answers {
                    let mut starts = [0; 32];
                    for (start, &(index, base)) in starts.iter_mut().zip(chosen) {
                        *start = offsets[index] + base as usize;
                    }
                    expand_lanes(token, &grids[first], &found, &starts[..chosen.len()], masks);
                }
                results.push((counts, declined));
            }
            if let Answers::Counts(all) = &mut self.answers {
                for (lane, &(index, _)) in chosen.iter().enumerate() {
                    for (count, (counts, _)) in all[index * kinds.len()..].iter_mut().zip(&results)
                    {
                        *count = counts.lane(lane);
                    }
                }
            }
            for (number, (_, declined)) in results.drain(..).enumerate() {
                for lane in bits(declined.into()) {
                    self.answer_alone(chosen[lane as usize].0, number..number + 1);
                }
            }
        }
    }

    /// Answers for one board and the kinds with some `numbers`, by the one-board kernel.
    #[inline(never)]
    fn answer_alone(&mut self, index: usize, numbers: std::ops::Range<usize>) {
        let field = Field { rules: self.fields.rules, grid: &self.fields.grids[index] };
        for number in numbers {
            let (kind, place) = (self.kinds[number], index * self.kinds.len() + number);
            match &mut self.answers {
                Answers::Counts(all) => {
                    all[place] = field.count_placements_on(self.backend, kind) as u32
                }
                Answers::Masks { offsets, masks } => {
                    let size = (field.grid.width(), field.grid.height());
                    field
                        .placements_on(self.backend, kind)
                        .expand(size, &mut masks[offsets[place]..]);
                }
            }
        }
    }
}

/// Sets the bytes of the placements that were `found`, in the mask of each lane. Those begin in
/// `masks` at `starts`, and are for boards of the size of `model`.
#[inline(always)]
fn expand_lanes<L: Lanes>(
    token: L::Token,
    model: &Grid,
    found: &[Found<L>],
    starts: &[usize],
    masks: &mut [u8],
) {
    for &Found { spin, state, x, rows } in found {
        let column = ((4 * spin as usize + state) * model.width() + x) * model.height();
        // Nearly every lane has one placement here or none, which is written with no branch.
        let rows = rows.flip();
        for (lane, start) in starts.iter().enumerate() {
            let word = rows.lane(lane);
            masks[start + column + (word.trailing_zeros() % u32::BITS) as usize] |=
                u8::from(word != 0);
        }
        let others = rows & rows.add(L::repeat(token, u64::MAX));
        for lane in bits(others.occupied().into()).map(|lane| lane as usize) {
            for bottom in bits(others.lane(lane).into()) {
                masks[starts[lane] + column + bottom as usize] = 1;
            }
        }
    }
}
