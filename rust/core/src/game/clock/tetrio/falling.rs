//! The height and the timers of the piece in play.

use crate::board::Piece;
use crate::rules::Rules;

/// The depth of a new piece, which is 0.04 short of its next row.
const SPAWN_DEPTH: f64 = 17.96;

/// How many turns more than `lock_resets` a piece may make before stalling is made harder.
const FREE_TURNS: u32 = 15;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Falling {
    /// The piece's depth, which grows downward. The piece moves a row when this passes a whole
    /// number. The whole part is the same as in TETR.IO, since it decides how sums are rounded.
    pub depth: f64,
    /// The frames on the ground since the lock delay last restarted.
    pub timer: f64,
    /// The first frame in which gravity acts on the piece.
    pub first_frame: u64,
    /// The greatest depth that the piece has had, rounded up.
    pub lowest: i32,
    /// The piece's shifts and turns since it reached `lowest`.
    pub resets: u32,
    /// The piece's turns since it spawned.
    pub turns: u32,
    /// Its turns since it reached `lowest`, up to 63.
    pub recent_turns: u8,
    /// Whether the drops that come with a spawn are still to be made.
    pub owes_drop: bool,
}

/// The row of a piece at `depth`, which is that depth rounded up.
#[inline]
fn row_of(depth: f64) -> i32 {
    -floor(-depth) as i32
}

/// `number`, which must be under 2⁵¹, rounded down. The standard function is a slow call on the
/// baseline CPU.
#[inline]
fn floor(number: f64) -> f64 {
    // A sum that is this large has no room for a fraction.
    const LARGE: f64 = (3_u64 << 51) as f64;
    let nearest = number + LARGE - LARGE;
    if nearest > number { nearest - 1.0 } else { nearest }
}

impl Falling {
    #[inline(always)]
    pub fn new(rules: &Rules, piece: Piece) -> Self {
        let lift = i32::from(piece.y - rules.definition(piece.kind).spawn.1);
        let (depth, lowest) = (SPAWN_DEPTH - f64::from(lift), 18 - lift);
        Self { depth, lowest, owes_drop: true, ..Self::default() }
    }

    /// Sinks by `distance`, at most a row at a time, with `room` rows free below the piece. Returns
    /// the rows that it passed, and whether the ground stopped it. A piece on the ground keeps its
    /// fraction.
    #[inline]
    pub fn sink(&mut self, rules: &Rules, mut distance: f64, room: u32) -> (u32, bool) {
        let (first, mut is_stopped) = (row_of(self.depth), false);
        while distance > 0.0 && !is_stopped {
            let part = distance.min(1.0);
            let (mut next, mut below, nudge) = self.deeper(rules, part);
            if next == floor(next) {
                next += nudge;
            }
            if below == floor(below) {
                below -= 2.0 * nudge;
            }
            is_stopped = row_of(next.max(below)) - first > room as i32;
            if !is_stopped {
                self.reach(next);
            }
            distance -= part;
        }
        ((row_of(self.depth) - first).max(0) as u32, is_stopped)
    }

    /// Sinks a piece that is in the air by `distance`, if that keeps it in its row, and returns
    /// whether it did. This is most of what [`Falling::sink`] is asked to do, at far less cost.
    #[inline(always)]
    pub fn drift(&mut self, rules: &Rules, distance: f64) -> bool {
        let (row, (next, ..)) = (-floor(-self.depth), self.deeper(rules, distance.min(1.0)));
        let stays = distance > 0.0 && row - 1.0 < next && next < row;
        if stays {
            self.reach(next);
        }
        stays
    }

    /// The two depths at which the piece must fit to sink by `part` of a row, and the nudge that
    /// the game gives either if it is whole.
    #[inline(always)]
    fn deeper(&self, rules: &Rules, part: f64) -> (f64, f64, f64) {
        if rules.options().timing.round_height {
            (floor((self.depth + part) * 1e6 + 0.5) / 1e6, self.depth + 1.0, 1e-6)
        } else {
            let cut = floor(self.depth * 1e13) / 1e13;
            (cut + part, cut + 1.0, 1e-5)
        }
    }

    /// The distance to the piece's next row.
    pub fn left_of_row(&self) -> f64 {
        f64::from(row_of(self.depth)) - self.depth
    }

    /// Moves down to `depth`. A new lowest row starts the counts again, but not the timer.
    #[inline]
    pub fn reach(&mut self, depth: f64) {
        self.depth = depth;
        if depth > f64::from(self.lowest) {
            (self.lowest, self.resets, self.recent_turns) = (row_of(depth), 0, 0);
        }
    }

    /// Follows a turn from `before` to `after`. A kick leaves 0.9 of a row to fall.
    pub fn turn(&mut self, rules: &Rules, before: Piece, after: Piece) {
        if (before.x, before.y) != (after.x, after.y) {
            let is_stalling = self.turns > most_resets(rules) + FREE_TURNS;
            let from = if is_stalling { self.depth } else { floor(self.depth) + 0.1 };
            self.depth = from - f64::from(after.y - before.y);
        }
        self.count_move();
        self.turns = self.turns.saturating_add(1);
        self.recent_turns = self.recent_turns.min(62) + 1;
    }

    #[inline]
    pub fn count_move(&mut self) {
        self.resets = self.resets.saturating_add(1);
    }

    /// Restarts the lock delay after a move, if the resets are not spent.
    #[inline]
    pub fn restart_timer(&mut self, rules: &Rules) {
        if !self.is_spent(rules) {
            self.timer = 0.0;
        }
    }

    /// Whether the piece has used all its resets, and so locks as soon as it rests.
    #[inline]
    pub fn is_spent(&self, rules: &Rules) -> bool {
        self.resets >= most_resets(rules)
    }

    /// How many turns too many the piece has made at this height. Each adds to its gravity.
    #[inline]
    pub fn excess_turns(&self, rules: &Rules) -> u32 {
        u32::from(self.recent_turns).saturating_sub(most_resets(rules) + FREE_TURNS)
    }
}

#[inline]
fn most_resets(rules: &Rules) -> u32 {
    rules.options().timing.lock_resets.get()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_is_that_of_the_standard_functions() {
        for whole in [-64.0_f64, -1.0, 0.0, 1.0, 2.0, 17.0, 18e6, 82e13] {
            for number in [whole.next_down(), whole, whole.next_up(), whole + 0.5, whole + 0.96] {
                assert_eq!(floor(number), number.floor(), "{number}");
                assert_eq!(row_of(number), number.ceil() as i32, "{number}");
            }
        }
    }
}
