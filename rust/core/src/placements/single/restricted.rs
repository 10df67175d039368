//! The search on one board for a piece that cannot stop part of the way down: it either keeps its
//! height until a hard drop, or is always on the ground.

use super::flood::Flood;
use crate::placements::turns::Around;
use crate::rules::MoveSet;
use crate::rules::pruning::Purpose;
use crate::vector::Plane;

impl<P: Plane> Flood<'_, P> {
    /// Reaches all from which a piece can make a move, once it has `arrived` at some places. Returns
    /// where it has been or could be after falling by at least a row.
    #[inline(always)]
    pub fn spread_restricted(&mut self, mut arrived: [P; 4]) -> [P; 4] {
        while self.shift_to_the_end(&mut arrived) {
            let turned = self.by_tables(Purpose::Exact, true);
            for state in 0..4 {
                arrived[state] = arrived[state] | turned[state][0] | turned[state][1];
            }
        }
        for (places, free) in arrived.iter_mut().zip(self.free) {
            *places = ((*places & free).down(1) & free).fall(free);
        }
        arrived
    }

    /// Reaches the places at which the piece has `arrived`, or under 20G the ground beneath them, and
    /// all to which it can shift from there. Returns whether any was new.
    #[inline(always)]
    fn shift_to_the_end(&mut self, arrived: &mut [P; 4]) -> bool {
        let (falls, mut has_grown) = (self.definition.moves == MoveSet::TwentyG, false);
        loop {
            let mut new = self.nothing();
            for (state, arrived) in arrived.iter_mut().enumerate() {
                let free = self.free[state];
                let ends = *arrived & free;
                let reached = if falls { ends.fall(free) & self.resting(state) } else { ends };
                new = new | reached & !self.reached[state];
                self.reached[state] = reached;
                *arrived = ends | reached.peek(-1) | reached.peek(1);
            }
            // A shift that adds no resting place leads to nothing further.
            if new.is_empty() {
                return has_grown;
            }
            has_grown = true;
        }
    }
}
