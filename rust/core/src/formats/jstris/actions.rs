//! The actions of a game: a stream of bits, in base64.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::{damaged, not_modelled};
use crate::board::Action;
use crate::error::Result;

/// A time is kept modulo this many milliseconds.
const PERIOD: u64 = 4094;

/// The time that ends the stream.
const END: u32 = 4095;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// What the actions of code 15 do, from their kind 1 on. Only items, maps and custom rooms have them.
const EXTRAS: [&str; 5] = [
    "a change of the piece set",
    "a piece that jumps to another place",
    "a change of the randomizer",
    "a change of the board",
    "garbage with a wide hole",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Happening {
    /// A key is pressed. A piece that locks by itself is written as a hard drop too.
    Press(Action),
    /// A held key shifts the piece, or slides it to the wall.
    Repeat(Action),
    /// The soft drop key goes down or comes up.
    SoftDropKey,
    Fall,
    /// Garbage rises, with its rows and its hole.
    Garbage(u32, u8),
    SolidRow,
    /// Only time passes.
    Nothing,
}

struct Bits {
    bytes: Vec<u8>,
    place: usize,
}

impl Bits {
    /// The next number of `width` bits, highest first, if there are so many left.
    fn take(&mut self, width: usize) -> Option<u32> {
        let places = self.place..self.place + width;
        self.place += width;
        places.into_iter().try_fold(0, |number, place| {
            Some(number << 1 | u32::from(self.bytes.get(place / 8)? >> (7 - place % 8) & 1))
        })
    }
}

/// Each action in `data`, after its time in milliseconds.
pub(super) fn decode(data: &str) -> Result<Vec<(u64, Happening)>> {
    use Action::*;
    use Happening::*;

    // A URL turns each `+` into a space.
    let bytes = BASE64.decode(data.replace(' ', "+"));
    let bytes = bytes.map_err(|error| damaged(format!("its actions are not base64: {error}")))?;
    let (mut bits, mut actions, mut now) = (Bits { bytes, place: 0 }, Vec::new(), 0);
    // Fewer bits than a time and a code are padding.
    while let (Some(time @ ..END), Some(code)) = (bits.take(12), bits.take(4)) {
        now += (u64::from(time) + PERIOD - now % PERIOD) % PERIOD;
        let mut field =
            |width| bits.take(width).ok_or_else(|| damaged("its last action is cut short"));
        let happening = match code {
            0 => Press(Left),
            1 => Press(Right),
            2 => Repeat(DasLeft),
            3 => Repeat(DasRight),
            4 => Press(RotateCcw),
            5 => Press(RotateCw),
            6 => Press(Rotate180),
            7 => Press(HardDrop),
            8 => SoftDropKey,
            9 => Fall,
            10 => Press(Hold),
            11 => Garbage(field(5)?, field(4)? as u8),
            12 => SolidRow,
            // The garbage that waits is only for show: what enters has its own action.
            13 => field(5).map(|_| Nothing)?,
            14 => Repeat(if field(1)? == 0 { Left } else { Right }),
            _ => match field(4)? as usize {
                0 => {
                    now += u64::from(field(16)?);
                    Nothing
                }
                kind => {
                    let unknown = format!("the extra action {kind}");
                    let what = EXTRAS.get(kind - 1).copied().unwrap_or(&unknown);
                    return Err(not_modelled(&format!("{what}, which comes at {now} ms")));
                }
            },
        };
        actions.push((now, happening));
    }
    Ok(actions)
}
