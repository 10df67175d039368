//! Measuring one block of boards after another, with the CPU's vector instructions.

use super::Feature;
use super::stacks::{Block, Stacks};
use super::word::{LANES, Lanes, Word};
use crate::board::MAX_WIDTH;
use crate::geometry::low_bits;
use crate::rules::Rules;
use crate::vector::Backend;

/// For each column, the greatest height over which a tapped piece can pass.
pub(crate) type Clearances = [u8; MAX_WIDTH];

/// The heights that a stack is measured against.
pub(super) struct Scale {
    /// All the rows of a board, as bits.
    pub rows: u64,
    pub visible_rows: u64,
    pub spawn_row: u64,
    pub clearances: Option<Clearances>,
}

/// The memory in which boards are measured. That for each length of word is made at its first use.
pub(crate) struct Meter {
    scale: Scale,
    width: usize,
    /// The height of the highest board that is loaded.
    top: u32,
    short: Option<Box<Stacks<u16>>>,
    tall: Option<Box<Stacks<u32>>>,
    highest: Option<Box<Stacks<u64>>>,
}

/// Runs `$work` on the `$stacks` whose words are the shortest that hold the boards of `$meter`.
macro_rules! on_stacks {
    ($meter:ident, |$stacks:ident| $work:expr) => {
        match $meter.top {
            ..16 => on_stacks!($meter.short, $stacks, $work),
            16..32 => on_stacks!($meter.tall, $stacks, $work),
            _ => on_stacks!($meter.highest, $stacks, $work),
        }
    };
    ($meter:ident.$field:ident, $stacks:ident, $work:expr) => {{
        let $stacks = &mut **$meter.$field.get_or_insert_with(|| Stacks::new($meter.width));
        Backend::current().widest(
            #[inline(always)]
            || $work,
        )
    }};
}

impl Meter {
    pub fn new(rules: &Rules, clearances: Option<Clearances>) -> Self {
        let options = rules.options();
        let scale = Scale {
            rows: low_bits(options.height.get()),
            visible_rows: options.visible_rows.get().into(),
            spawn_row: options.spawn_row.get().into(),
            clearances,
        };
        Self { scale, width: rules.width(), top: 0, short: None, tall: None, highest: None }
    }

    /// Takes the boards that the next calls will measure.
    #[inline(never)]
    pub fn load(&mut self, block: &Block<'_>) {
        self.top = block.top;
        on_stacks!(self, |stacks| stacks.load(block));
    }

    /// Adds to `sums` each of some `features` of the shape, times its weight.
    #[inline(never)]
    pub fn add(&mut self, features: &[(Feature, f32)], sums: &mut Lanes<f32>) {
        on_stacks!(self, |stacks| {
            for &(feature, weight) in features {
                let counts = stacks.count(feature, &self.scale);
                each!(sums[n] = sums[n] + weight * counts[n].get() as i32 as f32);
            }
        });
    }

    /// Writes the heights of the first boards into `table`, which has a row for each.
    #[inline(never)]
    pub fn write_heights(&mut self, table: &mut [u8]) {
        on_stacks!(self, |stacks| {
            // Four heights are stored at once. The last four may overlap those before.
            for x in (0..self.width).step_by(4).map(|x| x.min(self.width - 4)) {
                let mut words = [0_u32; LANES];
                for (place, heights) in stacks.heights[x..x + 4].iter().enumerate() {
                    each!(words[n] = words[n] | (heights[n].get() as u32) << (8 * place));
                }
                for (row, word) in table.chunks_exact_mut(self.width).zip(words) {
                    row[x..x + 4].copy_from_slice(&word.to_le_bytes());
                }
            }
        });
    }
}
