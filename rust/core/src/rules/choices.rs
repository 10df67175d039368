//! The options that are a choice among names.

use crate::named::named;

named! {
    /// The pieces' shapes and the tests of their quarter turns.
    RotationSystem, "rotation system" {
        /// The Super Rotation System.
        Srs = "srs",
        /// SRS with symmetric tests for I.
        SrsPlus = "srs+",
        /// Nintendo's right-handed system, with no kicks.
        Nes = "nes",
        /// Nintendo's left-handed system, with no kicks.
        GameBoy = "gameboy",
        /// Arika's system, with the centre-column rule.
        Ars = "ars",
        /// DTET's system.
        Dtet = "dtet",
        /// SimpleTetris's system, which keeps a piece against the edges it touches.
        Simple = "simple",
    }
}

named! {
    /// The tests of a 180° turn.
    HalfTurn, "180° rule" {
        /// The turn always fails.
        None = "none",
        /// In place only.
        NoKick = "no-kick",
        /// Two tests.
        Jstris = "jstris",
        /// Six tests; two for I and I3.
        Tetrio = "tetrio",
        /// DTET's counter-clockwise tests.
        Dtet = "dtet",
    }
}

named! {
    /// What counts as a spin.
    SpinRule, "spin rule" {
        /// Nothing.
        None = "none",
        /// Any immobile piece, turned or not.
        Immobile = "immobile",
        /// An immobile T, turned or not.
        ImmobileT = "immobile-t",
        /// A turned T with three corners.
        ThreeCorner = "3-corner",
        /// As `ThreeCorner`, with walls and floor counted as empty.
        ThreeCornerNoWall = "3-corner-no-wall",
        /// As `ThreeCorner`, but only if the turn needed no kick.
        ThreeCornerNoKick = "3-corner-no-kick",
        /// As `ThreeCorner`, unless the T clears three rows.
        Zone = "zone",
        /// Three corners; a mini without both front corners or a quarter turn's fifth test.
        Guideline = "guideline",
        /// As `Guideline`, but only the kicks (±1, −2) upgrade a mini.
        TSpins = "t-spins",
        /// As `TSpins`; failing that, a turned immobile T is a mini.
        TSpinsPlus = "t-spins+",
        /// As `TSpins`; other turned immobile pieces are full.
        All = "all",
        /// As `TSpinsPlus`; other turned immobile pieces are full.
        AllPlus = "all+",
        /// As `TSpins`; other turned immobile pieces are minis.
        AllMini = "all-mini",
        /// As `TSpinsPlus`; other turned immobile pieces are minis.
        AllMiniPlus = "all-mini+",
        /// As `AllPlus` with no upgrade by kick; pieces of under four minos are minis.
        UltraStack = "ultrastack",
    }
}

named! {
    /// The moves that lead to a placement.
    MoveSet, "set of moves" {
        /// Shifts, turns and drops, in any order.
        All = "all",
        /// Shifts and turns, with no drop but the last.
        HardDrop = "hard-drop",
        /// The piece falls to the ground at its spawn, and after every shift or turn.
        TwentyG = "20g",
    }
}

named! {
    /// How pieces are dealt.
    Randomizer, "randomizer" {
        /// Shuffled bags.
        Bag = "bag",
        /// Shuffled bags from TETR.IO's generator.
        Tetrio = "tetrio",
        /// As `Tetrio`, but S, Z and O at the start of the first bag go to its end.
        TetrioNoSzo = "tetrio-no-szo",
        /// One more draw after a repeat or a blank.
        Nes = "nes",
        /// Up to four draws to avoid the last four pieces.
        Tgm = "tgm",
        /// Independent draws.
        Uniform = "uniform",
        /// Shuffled bags, which are Jstris's if the seed is [text](crate::Seed::of_text).
        Jstris = "jstris",
    }
}

named! {
    /// A generator of random numbers.
    Generator, "generator" {
        /// SplitMix64.
        SplitMix = "splitmix",
        /// Park and Miller's, started as TETR.IO starts it.
        Tetrio = "tetrio",
    }
}

named! {
    /// When a piece on the ground locks.
    LockMode, "lock mode" {
        /// After the lock delay, which a limited number of moves restart.
        Extended = "extended",
        /// After the lock delay, which every move restarts.
        Infinite = "infinite",
        /// After the lock delay, which only a new lowest row restarts.
        Classic = "classic",
        /// When a step of gravity or soft drop is blocked.
        Gravity = "gravity",
        /// After the lock delay, which starts when a fall is blocked, and which moves restart.
        Jstris = "jstris",
    }
}

named! {
    /// How held keys work together.
    KeyStyle, "key style" {
        /// Each direction has its own charge, which builds between pieces too.
        Modern = "modern",
        /// One charge, frozen between pieces; shifting and soft drop exclude each other.
        Nes = "nes",
        /// As `Modern`, but soft drop only changes the speed, and a swap with the hold gains no time.
        Jstris = "jstris",
        /// As `Modern`, but the keys of one frame turn the piece and then shift it, before it falls.
        Tgm = "tgm",
    }
}

named! {
    /// How the level rises.
    LevelSystem, "level system" {
        /// The level never rises.
        None = "none",
        /// By lines.
        Lines = "lines",
        /// By lines, with a first step that depends on the starting level.
        Nes = "nes",
        /// By pieces and lines.
        Tgm = "tgm",
    }
}

named! {
    /// How points are counted.
    ScoreSystem, "score system" {
        /// The tables times the level before the clear.
        Guideline = "guideline",
        /// The tables times the level after the clear.
        Tetrio = "tetrio",
        /// The tables times one more than the level after the clear.
        Nes = "nes",
        /// The formula of the first Grand Master game.
        Tgm = "tgm",
    }
}

named! {
    /// How garbage comes in after a lock in real-time play.
    GarbageEntry, "garbage entry" {
        /// All at once.
        Instant = "instant",
        /// One row at a time, while the next piece is in play.
        Continuous = "continuous",
    }
}

impl LockMode {
    /// Whether a piece on the ground goes on towards its next fall, which is then blocked.
    #[inline]
    pub(crate) fn falls_on_the_ground(self) -> bool {
        matches!(self, Self::Gravity | Self::Jstris)
    }
}

impl ScoreSystem {
    /// Whether a soft drop scores row by row, and not when the piece locks.
    pub(crate) fn scores_drops_at_once(self) -> bool {
        matches!(self, Self::Guideline | Self::Tetrio)
    }
}

impl Randomizer {
    /// The generator that the randomizer draws from.
    pub(crate) fn generator(self) -> Generator {
        match self {
            Self::Tetrio | Self::TetrioNoSzo => Generator::Tetrio,
            _ => Generator::SplitMix,
        }
    }

    /// Whether the randomizer deals whole bags, so that a player can count what is left of one.
    pub fn has_bags(self) -> bool {
        matches!(self, Self::Bag | Self::Tetrio | Self::TetrioNoSzo | Self::Jstris)
    }
}
