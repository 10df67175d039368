//! Seeds and random streams. They are written out here, not taken from a library, because a seed
//! must give the same game on every platform and in every release.

use serde::{Deserialize, Serialize};

use crate::error::{Error, ErrorKind, Result};

/// Any integer of 64 bits, signed or not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "i128", try_from = "i128")]
pub struct Seed(i128);

impl TryFrom<i128> for Seed {
    type Error = Error;

    fn try_from(seed: i128) -> Result<Self> {
        if !(i64::MIN.into()..=u64::MAX.into()).contains(&seed) {
            let message = format!("a seed must be from -2**63 to 2**64 - 1, not {seed}");
            return Err(ErrorKind::Value.because(message));
        }
        Ok(Self(seed))
    }
}

impl From<Seed> for i128 {
    fn from(seed: Seed) -> Self {
        seed.0
    }
}

impl Seed {
    /// A seed that depends only on this one and `salt`, and looks unrelated to both.
    pub(crate) fn following(self, salt: u64) -> Self {
        let mut stream = Stream::split_mix(self, salt);
        Self((stream.below(1 << 31) as i128) << 31 | stream.below(1 << 31) as i128)
    }
}

const MODULUS: u64 = 2_147_483_647;

/// A stream of random numbers.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stream {
    /// Steele, Lea and Flood's SplitMix64.
    SplitMix(u64),
    /// Park and Miller's generator, as TETR.IO uses it.
    ParkMiller(u32),
}

impl Stream {
    /// Streams with one seed and different `salt`s are unrelated.
    pub fn split_mix(seed: Seed, salt: u64) -> Self {
        Self::SplitMix(seed.0 as u64 ^ salt)
    }

    pub fn park_miller(seed: Seed) -> Self {
        let remainder = seed.0 % i128::from(MODULUS);
        let state = if remainder > 0 { remainder } else { remainder + i128::from(MODULUS) - 1 };
        // The generator would stay at zero for ever.
        Self::ParkMiller(state.max(1) as u32)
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
            Self::ParkMiller(state) => {
                *state = (u64::from(*state) * 16807 % MODULUS) as u32;
                ((f64::from(*state) - 1.0) / (MODULUS - 1) as f64 * bound as f64) as usize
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
