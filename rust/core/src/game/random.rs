//! Seeds and random streams. They are written out here, not taken from a library, because a seed
//! must give the same game on every platform and in every release.

use crate::rules::Generator;

/// Any integer of 64 bits, signed or not, or the number that stands for a short text.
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
    /// The most characters of a seed that is text.
    pub const MAX_TEXT: usize = 15;

    /// `number` as a seed, if it fits an `i64` or a `u64`, or stands for a text.
    pub fn new(number: i128) -> Option<Self> {
        let fits = (i64::MIN.into()..=u64::MAX.into()).contains(&number);
        Some(Self(number)).filter(|seed| fits || seed.text().is_some())
    }

    /// The seed that stands for `text`, as Jstris's seeds are: a byte of 1, and then fifteen that end
    /// with the text's. `None` unless it has from 1 to [`Seed::MAX_TEXT`] visible ASCII characters.
    pub fn of_text(text: &str) -> Option<Self> {
        let is_valid = (1..=Self::MAX_TEXT).contains(&text.len())
            && text.bytes().all(|byte| byte.is_ascii_graphic());
        let bytes = || text.bytes().fold(0, |number, byte| number << 8 | i128::from(byte));
        is_valid.then(|| Self(1 << (8 * Self::MAX_TEXT) | bytes()))
    }

    /// The text that it stands for, if any.
    #[inline]
    pub(crate) fn text(self) -> Option<String> {
        let [1, bytes @ ..] = self.0.to_be_bytes() else { return None };
        let text: String =
            bytes.into_iter().skip_while(|&byte| byte == 0).map(char::from).collect();
        Self::of_text(&text).map(|_| text)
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
    /// Baagøe's Alea, as Jstris uses it: the bytes of its carry, and its three fractions of 2³².
    Alea([u8; 3], [u32; 3]),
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

    /// The stream that Alea gives for a `seed` of any text. The hash's rounding errors are part of it.
    pub fn alea(seed: &str) -> Self {
        const SCALE: f64 = (1_u64 << 32) as f64;
        let mut state = f64::from(0xefc8_249d_u32);
        let mut hash = |text: &str| {
            for code in text.encode_utf16() {
                let first = 0.025_196_032_824_169_38 * (state + f64::from(code));
                let second = first.fract() * first.floor();
                state = second.floor() + second.fract() * SCALE;
            }
            state as u64 as u32
        };
        Self::Alea([1, 0, 0], [" "; 3].map(&mut hash).map(|start| start.wrapping_sub(hash(seed))))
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

    /// Puts `items` in a random order by drawing each place's from those that are left, which keep
    /// their order. The last place takes a draw too.
    pub fn draw_in_turn<T>(&mut self, items: &mut [T]) {
        for place in 0..items.len() {
            let drawn = self.below(items.len() - place);
            items[place..=place + drawn].rotate_right(1);
        }
    }

    /// The next number from 0 to `bound - 1`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        match self {
            Self::SplitMix(state) => {
                *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
                let mixed = (*state ^ *state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
                let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
                ((u128::from(mixed ^ mixed >> 31) * bound as u128) >> 64) as usize
            }
            Self::ParkMiller(_) | Self::Alea(..) => (self.fraction() * bound as f64) as usize,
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
            Self::Alea(carry, state) => alea_fraction(carry, state),
        }
    }
}

/// The next number of [`Stream::Alea`]. It is kept apart so that the other streams stay small enough
/// to inline.
#[cold]
#[inline(never)]
fn alea_fraction(carry: &mut [u8; 3], state: &mut [u32; 3]) -> f64 {
    let [low, middle, high] = *carry;
    let sum =
        2_091_639 * u64::from(state[0]) + u64::from(u32::from_le_bytes([low, middle, high, 0]));
    let [.., low, middle, high, _] = sum.to_le_bytes();
    (*carry, *state) = ([low, middle, high], [state[1], state[2], sum as u32]);
    f64::from(sum as u32) / (1_u64 << 32) as f64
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
