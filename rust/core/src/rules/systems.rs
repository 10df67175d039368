//! The built-in pieces, and what each rotation system makes of them.

use super::choices::{HalfTurn, RotationSystem as System};
use crate::geometry::{Offset, Rotation, Turn};
use crate::named::Named;

/// The one shape from which a built-in piece's states are generated.
pub(super) struct Base {
    pub name: &'static str,
    pub symbol: char,
    pub size: i8,
    pub cells: &'static [Offset],
}

pub(super) const BASES: [Base; 9] = [
    Base { name: "I", symbol: 'I', size: 4, cells: &[(0, 2), (1, 2), (2, 2), (3, 2)] },
    Base { name: "J", symbol: 'J', size: 3, cells: &[(0, 1), (1, 1), (2, 1), (0, 2)] },
    Base { name: "L", symbol: 'L', size: 3, cells: &[(0, 1), (1, 1), (2, 1), (2, 2)] },
    Base { name: "O", symbol: 'O', size: 2, cells: &[(0, 0), (0, 1), (1, 0), (1, 1)] },
    Base { name: "S", symbol: 'S', size: 3, cells: &[(0, 1), (1, 1), (1, 2), (2, 2)] },
    Base { name: "T", symbol: 'T', size: 3, cells: &[(0, 1), (1, 1), (2, 1), (1, 2)] },
    Base { name: "Z", symbol: 'Z', size: 3, cells: &[(1, 1), (2, 1), (0, 2), (1, 2)] },
    Base { name: "I3", symbol: '3', size: 3, cells: &[(0, 1), (1, 1), (2, 1)] },
    Base { name: "L3", symbol: 'C', size: 3, cells: &[(1, 1), (2, 1), (1, 2)] },
];

/// If `name` is a piece of other systems but not of `system`, a message that says so.
pub(super) fn why_absent(name: &str, system: System) -> Option<String> {
    let mut absent = BASES[bases(system).len()..].iter();
    let Base { name, .. } = absent.find(|base| base.name.eq_ignore_ascii_case(name))?;
    Some(format!(
        "unknown kind \"{name}\": only srs and srs+ rotation have three-mino pieces, and these \
         rules have {} rotation",
        system.name()
    ))
}

/// The pieces that exist under `system`.
pub(super) fn bases(system: System) -> &'static [Base] {
    match system {
        System::Srs | System::SrsPlus => &BASES,
        _ => &BASES[..7],
    }
}

/// For states 0, R, 2 and L: the clockwise turns of the base shape, and its lift inside the box.
pub(super) type States = [(u8, i8); 4];

/// Each state is the one before, turned about the centre of the box.
pub(super) const TRUE_TURNS: States = [(0, 0), (1, 0), (2, 0), (3, 0)];

/// How `system` makes the states of the built-in piece `name`.
pub(super) fn states(system: System, name: &str) -> States {
    let unlifted = |turns: [u8; 4]| turns.map(|turns| (turns, 0));
    match (system, name) {
        (System::Srs | System::SrsPlus | System::Simple, _) | (_, "O") => TRUE_TURNS,
        (System::Nes | System::GameBoy, "J" | "L" | "T") => unlifted([2, 3, 0, 1]),
        (System::Ars | System::Dtet, "J" | "L" | "T") => [(2, 0), (3, 0), (0, -1), (1, 0)],
        (System::Ars, "I") => unlifted([0, 1, 0, 1]),
        (System::GameBoy, _) | (System::Ars, "S") => unlifted([2, 3, 2, 3]),
        (System::Nes | System::Ars, _) => unlifted([2, 1, 2, 1]),
        (System::Dtet, _) => unlifted([2, 1, 2, 3]),
    }
}

/// The tests after (0, 0), from states 0, R, 2 and L: clockwise, then counter-clockwise.
pub(super) type QuarterKicks = [[[Offset; 4]; 2]; 4];

pub(super) const SRS: QuarterKicks = [
    [[(-1, 0), (-1, 1), (0, -2), (-1, -2)], [(1, 0), (1, 1), (0, -2), (1, -2)]],
    [[(1, 0), (1, -1), (0, 2), (1, 2)], [(1, 0), (1, -1), (0, 2), (1, 2)]],
    [[(1, 0), (1, 1), (0, -2), (1, -2)], [(-1, 0), (-1, 1), (0, -2), (-1, -2)]],
    [[(-1, 0), (-1, -1), (0, 2), (-1, 2)], [(-1, 0), (-1, -1), (0, 2), (-1, 2)]],
];

pub(super) const SRS_I: QuarterKicks = [
    [[(-2, 0), (1, 0), (-2, -1), (1, 2)], [(-1, 0), (2, 0), (-1, 2), (2, -1)]],
    [[(-1, 0), (2, 0), (-1, 2), (2, -1)], [(2, 0), (-1, 0), (2, 1), (-1, -2)]],
    [[(2, 0), (-1, 0), (2, 1), (-1, -2)], [(1, 0), (-2, 0), (1, -2), (-2, 1)]],
    [[(1, 0), (-2, 0), (1, -2), (-2, 1)], [(-2, 0), (1, 0), (-2, -1), (1, 2)]],
];

pub(super) const SRS_PLUS_I: QuarterKicks = [
    [[(1, 0), (-2, 0), (-2, -1), (1, 2)], [(-1, 0), (2, 0), (2, -1), (-1, 2)]],
    [[(-1, 0), (2, 0), (-1, 2), (2, -1)], [(-1, 0), (2, 0), (-1, -2), (2, 1)]],
    [[(2, 0), (-1, 0), (2, 1), (-1, -2)], [(-2, 0), (1, 0), (-2, 1), (1, -2)]],
    [[(1, 0), (-2, 0), (1, -2), (-2, 1)], [(1, 0), (-2, 0), (1, 2), (-2, -1)]],
];

const L3: QuarterKicks = [
    [[(-1, 0), (0, 1), (-1, -1), (1, 1)], [(1, 0), (0, 1), (1, -1), (-1, 1)]],
    [[(1, 0), (0, -1), (1, 1), (-1, -1)], [(1, 0), (0, -1), (1, 1), (-1, -1)]],
    [[(1, 0), (0, 1), (1, -1), (-1, 1)], [(-1, 0), (0, 1), (-1, -1), (1, 1)]],
    [[(-1, 0), (0, -1), (-1, 1), (1, -1)], [(-1, 0), (0, -1), (-1, 1), (1, -1)]],
];

const ARS: [Offset; 2] = [(1, 0), (-1, 0)];

/// DTET's tests after (0, 0): clockwise, then counter-clockwise, from any state.
const DTET: [[Offset; 5]; 2] =
    [[(1, 0), (-1, 0), (0, -1), (1, -1), (-1, -1)], [(-1, 0), (1, 0), (0, -1), (-1, -1), (1, -1)]];

/// The 180° tests after (0, 0), from states 0, R, 2 and L. The two-test tables take the first.
pub(super) const TETRIO_HALF: [[Offset; 5]; 4] = [
    [(0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    [(1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    [(0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    [(-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
];

/// The tests of one turn for the piece `name`, in order. A name that is not built in gets those
/// of J, L, S, T and Z.
pub(super) fn tests(
    (system, half_turn): (System, HalfTurn),
    name: &str,
    from: Rotation,
    turn: Turn,
) -> Vec<Offset> {
    let (from, way) = (from as usize, usize::from(turn == Turn::CounterClockwise));
    let kicks: &[Offset] = if turn == Turn::Half {
        match (half_turn, name) {
            (HalfTurn::None, _) => return Vec::new(),
            (HalfTurn::NoKick, _) | (_, "O") => &[],
            (HalfTurn::Jstris, _) | (HalfTurn::Tetrio, "I" | "I3") => &TETRIO_HALF[from][..1],
            (HalfTurn::Tetrio, _) => &TETRIO_HALF[from],
            (HalfTurn::Dtet, _) => &DTET[1],
        }
    } else {
        match (system, name) {
            (System::Nes | System::GameBoy | System::Simple, _) | (System::Ars, "I") | (_, "O") => {
                &[]
            }
            (System::Srs, "I") => &SRS_I[from][way],
            (System::SrsPlus, "I") => &SRS_PLUS_I[from][way],
            (System::Srs | System::SrsPlus, "L3") => &L3[from][way],
            (System::Srs | System::SrsPlus, _) => &SRS[from][way],
            (System::Ars, _) => &ARS,
            (System::Dtet, _) => &DTET[way],
        }
    };
    [&[(0, 0)], kicks].concat()
}
