//! Many boards side by side, in words that are as short as their stacks allow.

use std::ops::Range;

use super::word::{LANES, Lanes, Word};
use crate::board::{PackedGrid, Piece};
use crate::geometry::{MAX_BOX, Shape, low_bits};

const BOX: u32 = MAX_BOX as u32;

/// The columns of wall on each side.
pub(super) const WALL: usize = 2;

/// Up to [`LANES`] boards, each of which is a grid and perhaps one more piece.
pub(crate) struct Block<'a> {
    /// Each grid after its first lane, and whether it is in all the later lanes too.
    grids: Vec<(usize, &'a PackedGrid, bool)>,
    /// The last grid that is in all the later lanes.
    spread: Option<&'a PackedGrid>,
    /// The [`Shape::outline`] of each lane's piece, and the corner of its cells.
    cells: Lanes<u32>,
    left: Lanes<u8>,
    bottom: Lanes<u8>,
    /// The rows of garbage that wait for each board.
    incoming: Lanes<u8>,
    /// The height of the highest board.
    pub(super) top: u32,
}

impl<'a> Block<'a> {
    pub fn new() -> Self {
        let (grids, none) = (Vec::with_capacity(LANES), [0; LANES]);
        Self {
            grids,
            spread: None,
            cells: [0; LANES],
            left: none,
            bottom: none,
            incoming: none,
            top: 0,
        }
    }

    pub fn clear(&mut self) {
        self.grids.clear();
        (self.spread, self.cells, self.incoming, self.top) = (None, [0; LANES], [0; LANES], 0);
    }

    /// Puts `grid` in some `lanes`, which must follow those that have one.
    #[inline(always)]
    pub fn put(&mut self, lanes: Range<usize>, grid: &'a PackedGrid, incoming: u8) {
        if incoming > 0 {
            self.incoming[lanes.clone()].fill(incoming);
        }
        self.top = self.top.max(grid.stack_height());
        if self.spread.is_some_and(|spread| std::ptr::eq(spread, grid)) {
            return;
        }
        // Writing one lane costs about a third of writing them all.
        if lanes.len() < 3 {
            return self.grids.extend(lanes.map(|lane| (lane, grid, false)));
        }
        self.grids.push((lanes.start, grid, true));
        self.spread = Some(grid);
    }

    /// Adds `pieces` to the boards from the `first` lane on, so many rows higher than they stand. They
    /// are of one kind, which has these `shapes`.
    #[inline(always)]
    pub fn add(&mut self, first: usize, pieces: &[Piece], shapes: &[Shape; 4], lift: i8) {
        let lanes = self.cells[first..].iter_mut().zip(&mut self.left[first..]);
        let mut top = 0;
        for (((cells, left), bottom), piece) in lanes.zip(&mut self.bottom[first..]).zip(pieces) {
            let shape = &shapes[piece.rotation as usize];
            let y = piece.y + shape.bottom + lift;
            (*cells, *left, *bottom) = (shape.outline(), (piece.x + shape.left) as u8, y as u8);
            top = top.max(y + shape.height);
        }
        self.top = self.top.max(top as u32);
    }
}

/// One board in each lane. Unless a word has 64 bits, no stack may reach its top bit.
pub(super) struct Stacks<W> {
    /// The columns, between walls that fill their words.
    pub columns: Vec<Lanes<W>>,
    /// For each of `columns`, the cells up to its highest.
    pub spans: Vec<Lanes<W>>,
    /// The height of each column, without the walls.
    pub heights: Vec<Lanes<W>>,
    /// The rows up to the highest of the whole stack.
    pub stack: Lanes<W>,
    pub incoming: Lanes<u8>,
    /// As many full words as there are lanes, and then as many empty ones.
    ramp: [W; 2 * LANES],
    /// Once they are asked for: the rows with more than one, two and three empty cells.
    pub gaps: Option<[Lanes<W>; 3]>,
    /// Once they are asked for: the slots for T-spin doubles and for triples, each as the rows in
    /// which a T's middle would be.
    pub slots: Option<[Lanes<W>; 2]>,
}

impl<W: Word> Stacks<W> {
    pub fn new(width: usize) -> Box<Self> {
        let walls = vec![[!W::ZERO; LANES]; width + 2 * WALL];
        Box::new(Self {
            spans: walls.clone(),
            columns: walls,
            heights: vec![[W::ZERO; LANES]; width],
            stack: [W::ZERO; LANES],
            incoming: [0; LANES],
            ramp: std::array::from_fn(|n| if n < LANES { !W::ZERO } else { W::ZERO }),
            gaps: None,
            slots: None,
        })
    }

    /// Takes the boards of `block`. What the other lanes then hold has no meaning.
    #[inline(always)]
    pub fn load(&mut self, block: &Block<'_>) {
        let width = self.heights.len();
        let columns = &mut self.columns[WALL..][..width];
        for &(first, grid, spreads) in &block.grids {
            if spreads {
                let kept: Lanes<W> =
                    *self.ramp[LANES - first % LANES..].first_chunk().expect("it has room");
                for (x, column) in columns.iter_mut().enumerate() {
                    let word = W::of(grid.column(x));
                    each!(column[n] = kept[n].pick(column[n], word));
                }
            } else {
                for (x, column) in columns.iter_mut().enumerate() {
                    column[first % LANES] = W::of(grid.column(x));
                }
            }
        }
        let mut stack = [W::ZERO; LANES];
        for ((x, column), (span, height)) in
            (0_u8..).zip(columns).zip(self.spans[WALL..].iter_mut().zip(&mut self.heights))
        {
            let (mut words, mut under) = (*column, [W::ZERO; LANES]);
            each!(words[n] = words[n] | piece_column(block, n, x));
            each!(under[n] = words[n].filled_down());
            each!(stack[n] = stack[n] | under[n]);
            (*column, *span) = (words, under);
            each!(height[n] = under[n].ones());
        }
        (self.stack, self.incoming, self.gaps, self.slots) = (stack, block.incoming, None, None);
    }

    /// The columns, without the walls.
    #[inline(always)]
    pub fn inside(&self) -> &[Lanes<W>] {
        &self.columns[WALL..][..self.heights.len()]
    }

    /// Each column and its span, both with two neighbours on each side.
    #[inline(always)]
    pub fn with_neighbours(&self) -> impl Iterator<Item = (&[Lanes<W>], &[Lanes<W>])> {
        self.columns.windows(2 * WALL + 1).zip(self.spans.windows(2 * WALL + 1))
    }

    /// Works out `gaps`, unless they are known.
    #[inline(always)]
    pub fn find_gaps(&mut self) {
        if self.gaps.is_some() {
            return;
        }
        let [mut any, mut two, mut three, mut four] = [[W::ZERO; LANES]; 4];
        for column in self.inside() {
            each!(four[n] = four[n] | three[n] & !column[n]);
            each!(three[n] = three[n] | two[n] & !column[n]);
            each!(two[n] = two[n] | any[n] & !column[n]);
            each!(any[n] = any[n] | !column[n]);
        }
        self.gaps = Some([two, three, four]);
    }
}

/// The cells that the piece in one `lane` has in column `x`.
#[inline(always)]
fn piece_column<W: Word>(block: &Block<'_>, lane: usize, x: u8) -> W {
    let place = u32::from(x.wrapping_sub(block.left[lane]).min(BOX as u8));
    let cells = block.cells[lane] >> (BOX * place) & low_bits(BOX) as u32;
    W::of(cells.into()) << (u32::from(block.bottom[lane]) % (8 * size_of::<W>() as u32))
}
