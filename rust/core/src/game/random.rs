//! Seeds and random streams. They are written out here, not taken from a library, because a seed
//! must give the same game on every platform and in every release.

use crate::rules::Generator;

/// Any integer of 64 bits, signed or not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seed(i128);

impl From<u64> for Seed {
    fn from(seed: u64) -> Self {
        Self(seed.into())
    }
}

impl From<i64> for Seed {
    fn from(seed: i64) -> Self {
        Self(seed.into())
    }
}

impl From<Seed> for i128 {
    fn from(seed: Seed) -> Self {
        seed.0
    }
}

impl Seed {
    /// `number` as a seed, if it fits an `i64` or a `u64`.
    pub fn new(number: i128) -> Option<Self> {
        (i64::MIN.into()..=u64::MAX.into()).contains(&number).then_some(Self(number))
    }

    /// The seed from which a game in mid-play draws what is hidden. It is mixed first, because
    /// TETR.IO's generator begins alike for all small seeds.
    pub(crate) fn redrawn(self) -> Self {
        self.following(u64::from_be_bytes(*b"redrawn!"))
    }

    /// The seed of the game numbered `index` among many that this one seed stands for. Near seeds
    /// and near indices give unrelated results.
    pub fn of_game(self, index: u64) -> Self {
        self.following(u64::from_be_bytes(*b"ofgames!")).following(index)
    }

    /// A seed that depends only on this one and `salt`, and looks unrelated to both.
    pub(crate) fn following(self, salt: u64) -> Self {
        let mut stream = Stream::split_mix(self, salt);
        Self((stream.below(1 << 31) as i128) << 31 | stream.below(1 << 31) as i128)
    }
}

const MODULUS: u64 = 2_147_483_647;

/// A stream of random numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stream {
    /// Steele, Lea and Flood's SplitMix64.
    SplitMix(u64),
    /// Park and Miller's generator, as TETR.IO uses it.
    ParkMiller(u32),
}

impl Stream {
    /// A stream of `generator`. TETR.IO starts all of its own alike, with no `salt`.
    #[inline]
    pub fn of(generator: Generator, seed: Seed, salt: u64) -> Self {
        match generator {
            Generator::Tetrio => Self::park_miller(seed),
            Generator::SplitMix => Self::split_mix(seed, salt),
        }
    }

    /// Streams with one seed and different `salt`s are unrelated.
    pub fn split_mix(seed: Seed, salt: u64) -> Self {
        Self::SplitMix(seed.0 as u64 ^ salt)
    }

    fn park_miller(seed: Seed) -> Self {
        let remainder = seed.0 % i128::from(MODULUS);
        let state = if remainder > 0 { remainder } else { remainder + i128::from(MODULUS) - 1 };
        // The generator would stay at zero for ever.
        Self::ParkMiller(state.max(1) as u32)
    }

    /// Puts `items` in a random order, by Fisher–Yates from the last place down.
    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in (1..items.len()).rev() {
            items.swap(index, self.below(index + 1));
        }
    }

    /// The next number from 0 to `bound - 1`.
    pub fn below(&mut self, bound: usize) -> usize {
        match self {
            Self::SplitMix(state) => {
                *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
                let mixed = (*state ^ *state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
                let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
                ((u128::from(mixed ^ mixed >> 31) * bound as u128) >> 64) as usize
            }
            Self::ParkMiller(_) => (self.fraction() * bound as f64) as usize,
        }
    }

    /// The next number from 0 up to 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        match self {
            Self::SplitMix(_) => self.below(1 << 31) as f64 / f64::from(1_u32 << 31),
            Self::ParkMiller(state) => {
                *state = (u64::from(*state) * 16807 % MODULUS) as u32;
                (f64::from(*state) - 1.0) / (MODULUS - 1) as f64
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn split_mix_gives_its_published_output() {
        let mut stream = Stream::split_mix(Seed(1_234_567), 0);
        for output in [6_457_827_717_110_365_317_u64, 3_203_168_211_198_807_973] {
            assert_eq!(stream.below(1 << 31), (output >> 33) as usize);
        }
    }
}
