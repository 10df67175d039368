//! A quick guess at how far a player can tap a later piece, whose timers are not known yet.

use std::ops::RangeInclusive;

use crate::board::{Field, Piece};
use crate::features::Clearances;
use crate::game::{Game, TapRate};
use crate::geometry::Rotation;
use crate::named::Named;
use crate::rules::{KindId, LockMode, Rules};

/// A rate of tapping beside the gravity of one level.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    /// The rows that a piece falls from one tap to the next.
    pub rows: f64,
    /// Whether a piece that has landed lasts until the next tap.
    pub can_slide: bool,
}

impl Pace {
    /// The pace of tapping at `rate` in `game` now; `None` if gravity is too slow to matter.
    pub fn of(game: &Game, rate: TapRate) -> Option<Self> {
        let (rules, level, time) = (game.rules(), game.bare_position().level(), game.time());
        let (timings, interval) = (rules.frame_timings(), rate.interval(rules));
        let rows = timings.gravity(level, time.whole(rules.frame()))? * interval;
        let can_slide = rules.options().timing.lock != LockMode::Gravity
            && timings.lock_delay.is_none_or(|delay| delay >= interval);
        (rows * rules.width() as f64 > 2.0).then_some(Self { rows: rows.min(64.0), can_slide })
    }

    /// For each column, the greatest height over which an upright piece can pass.
    pub fn clearances(self, rules: &Rules) -> Clearances {
        let (width, top) = (rules.width(), rules.options().spawn_row.get() as i32 - 1);
        std::array::from_fn(|x| {
            // The piece must last until the next tap, except at a wall.
            let taps = x.clamp(1, width - 2).abs_diff(width / 2);
            (top - (taps as f64 * self.rows) as i32).max(0) as u8
        })
    }

    /// Removes from `placements`, from the `first` on, those of new pieces that lie beyond the reach of their shifts.
    pub fn keep_reachable(self, field: Field<'_>, placements: &mut Vec<Piece>, first: usize) {
        let mut known: Option<(KindId, [RangeInclusive<i8>; 4])> = None;
        let beyond_reach = placements.extract_if(first.., |piece| {
            if known.as_ref().is_none_or(|known| known.0 != piece.kind) {
                let reach = |state: usize| self.reach(field, piece.kind, Rotation::ALL[state]);
                known = Some((piece.kind, std::array::from_fn(reach)));
            }
            known.as_ref().is_none_or(|known| !known.1[piece.rotation as usize].contains(&piece.x))
        });
        beyond_reach.for_each(drop);
    }

    /// The columns to which a new piece can be shifted, if it is turned at once.
    fn reach(self, field: Field<'_>, kind: KindId, rotation: Rotation) -> RangeInclusive<i8> {
        let (x, _) = field.rules.definition(kind).spawn;
        let Some(start) = field.appear(kind, rotation, 0) else { return x..=x };
        let end = |way: i8| {
            let (mut piece, mut taps) = (start, 0.0);
            while field.fits(Piece { x: piece.x + way, ..piece }) {
                (piece.x, taps) = (piece.x + way, taps + 1.0);
                let rows = (taps * self.rows) as i32 - i32::from(start.y - piece.y);
                let room = field.room_below(piece) as i32;
                if rows > room && !self.can_slide {
                    break;
                }
                piece.y -= rows.min(room) as i8;
            }
            piece.x
        };
        end(-1)..=end(1)
    }
}
