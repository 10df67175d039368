//! Telling which of many positions are equal.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};

use super::Positions;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::memory::check_room;
use crate::position::Position;

impl Positions {
    /// Writes a number for each position. Equal positions have the same, and others hardly ever.
    pub fn write_hashes(&self, hashes: &mut [u64], cancel: &mut Cancel<'_>) -> Result<()> {
        // A hash is a sum over the columns, so a piece changes only a few of its terms.
        self.write(hashes, cancel, |part, hashes| {
            let of_stems: Vec<_> = part.stems.iter().map(|stem| hash_of(&stem.position)).collect();
            for (index, hash) in hashes.iter_mut().enumerate() {
                let (stem, piece) = part.get(index);
                *hash = of_stems[part.stem_of[index] as usize];
                let Some(cells) = stem.left_out(piece) else { continue };
                let shape = cells.shape(&self.rules);
                for place in 0..shape.width as usize {
                    let x = (cells.x + shape.left) as usize + place;
                    let before = stem.position.grid.column(x);
                    let after = before | shape.column(place) << (cells.y + shape.bottom);
                    *hash = hash.wrapping_add(term(x, after).wrapping_sub(term(x, before)));
                }
            }
        })
    }

    /// The index of each position that equals no earlier one, in order.
    pub fn unique(&self, cancel: &mut Cancel<'_>) -> Result<Vec<i64>> {
        check_room(self.len(), 64, "hashes")?;
        let (mut hashes, mut firsts) = (vec![0; self.len()], Vec::with_capacity(self.len()));
        self.write_hashes(&mut hashes, cancel)?;
        let mut seen = FxHashMap::with_capacity_and_hasher(self.len(), FxBuildHasher);
        for (index, mut key) in hashes.into_iter().enumerate() {
            cancel.tick()?;
            // Where different positions have one hash, the later takes the next key that is free.
            let first = loop {
                match *seen.entry(key).or_insert(index) {
                    first if first == index || self.are_equal(first, index) => break first,
                    _ => key = key.wrapping_add(1),
                }
            };
            firsts.extend((first == index).then_some(index as i64));
        }
        Ok(firsts)
    }

    fn are_equal(&self, first: usize, second: usize) -> bool {
        let ((one, own), (other, theirs)) = (self.locate(first), self.locate(second));
        one.cells(own) == other.cells(theirs) && one.position.is_alike(&other.position)
    }
}

fn hash_of(position: &Position) -> u64 {
    let (mut hasher, upcoming) = (FxHasher::default(), position.upcoming());
    (position.essentials(), position.grid.unknown_rows(), upcoming.queue).hash(&mut hasher);
    hasher.write_u64(upcoming.multiplier.to_bits());
    upcoming.attacks().for_each(|one| (one.attack, one.delay.to_bits()).hash(&mut hasher));
    let width = position.rules().width();
    let columns = (0..width).map(|x| term(x, position.grid.column(x)));
    let bag = position.bag().unwrap_or_default().iter().map(|kind| term(width, kind.0.into()));
    columns.chain(bag).fold(term(width + 1, hasher.finish()), u64::wrapping_add)
}

/// A well-mixed number for a `word` in some `place`.
#[inline(always)]
fn term(place: usize, word: u64) -> u64 {
    let folded = |word: u64| {
        let product = u128::from(word) * 0xd1b5_4a32_d192_ed03;
        product as u64 ^ (product >> 64) as u64
    };
    folded(folded(word ^ (place as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15)))
}
