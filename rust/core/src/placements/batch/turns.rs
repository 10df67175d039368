//! Which turns arrive in a column, for the batch kernel.
//!
//! A turn arrives at a position by its third test if the position that the test comes from has been
//! reached, and its first and second tests from there do not fit. So each way to arrive is a few
//! reads at fixed distances from the position, and nothing is written.

use super::kernel::Flood;
use crate::geometry::Offset;
use crate::rules::Grade;
use crate::rules::arrivals::{COMMON_HALVES, COMMON_QUARTERS, LANE_WIDTH, lift};
use crate::vector::Lanes;

impl<L: Lanes> Flood<'_, L> {
    /// The rows of one column at which a turn from a reached position would end, if the piece fits.
    #[inline(always)]
    pub(super) fn turned(&self, state: usize, x: usize) -> L {
        let mut rows = match state {
            0 => self.turned_by_common::<0>(x),
            1 => self.turned_by_common::<1>(x),
            2 => self.turned_by_common::<2>(x),
            _ => self.turned_by_common::<3>(x),
        };
        if self.has_other_turns {
            for entry in &self.arrivals.entries[state] {
                if !entry.is_common {
                    rows = rows | self.arrive(entry.from, state, &entry.steps, x);
                }
            }
        }
        rows
    }

    /// The same rows, by the grade of the turn.
    #[inline(always)]
    pub(super) fn turned_by_grade(&self, state: usize, x: usize) -> [L; 3] {
        let [mut plain, mut upgraded, mut barred] = [L::repeat(self.token, 0); 3];
        for entry in &self.arrivals.entries[state] {
            let lift = lift(&entry.steps);
            for (index, test) in entry.tests.iter().enumerate() {
                let rows = self
                    .arrive_by_last(entry.from, state, &entry.steps[..=index], lift, x)
                    .down(lift as u32);
                match test.grade {
                    Grade::Plain => plain = plain | rows,
                    Grade::Upgrade => upgraded = upgraded | rows,
                    Grade::Barred => barred = barred | rows,
                }
            }
        }
        [plain, upgraded, barred]
    }

    #[inline(always)]
    fn turned_by_common<const TO: usize>(&self, x: usize) -> L {
        let quarters = match self.arrivals.quarters {
            Some(0) => self.arrive_by_quarters(TO, const { COMMON_QUARTERS[0][TO] }, x),
            Some(1) => self.arrive_by_quarters(TO, const { COMMON_QUARTERS[1][TO] }, x),
            Some(_) => self.arrive_by_quarters(TO, const { COMMON_QUARTERS[2][TO] }, x),
            None => L::repeat(self.token, 0),
        };
        match self.arrivals.halves {
            true => quarters | self.arrive_unrolled(TO ^ 2, TO, const { COMMON_HALVES[TO] }, x),
            false => quarters,
        }
    }

    #[inline(always)]
    fn arrive_by_quarters(&self, to: usize, [clockwise, counter]: [[Offset; 5]; 2], x: usize) -> L {
        self.arrive_unrolled((to + 3) % 4, to, clockwise, x)
            | self.arrive_unrolled((to + 1) % 4, to, counter, x)
    }

    /// [`Self::arrive`] for five or six `steps` that are constants, with no loop left.
    #[inline(always)]
    fn arrive_unrolled<const N: usize>(
        &self,
        from: usize,
        to: usize,
        steps: [Offset; N],
        x: usize,
    ) -> L {
        let lift = lift(&steps);
        let rows = self.arrive_by_last(from, to, &steps[..1], lift, x)
            | self.arrive_by_last(from, to, &steps[..2], lift, x)
            | self.arrive_by_last(from, to, &steps[..3], lift, x)
            | self.arrive_by_last(from, to, &steps[..4], lift, x)
            | self.arrive_by_last(from, to, &steps[..5], lift, x)
            | self.arrive_by_last(from, to, &steps, lift, x);
        rows.down(lift as u32)
    }

    /// The rows at which one turn arrives, by any of its `steps`.
    #[inline(always)]
    fn arrive(&self, from: usize, to: usize, steps: &[Offset], x: usize) -> L {
        let (lift, mut rows) = (lift(steps), L::repeat(self.token, 0));
        for count in 1..=steps.len() {
            rows = rows | self.arrive_by_last(from, to, &steps[..count], lift, x);
        }
        rows.down(lift as u32)
    }

    /// The rows at which one turn arrives by the last of `steps`. They are `lift` rows too high, so
    /// that every read, above or below, takes one shift in one direction.
    #[inline(always)]
    fn arrive_by_last(&self, from: usize, to: usize, steps: &[Offset], lift: i8, x: usize) -> L {
        const WALL: i8 = LANE_WIDTH as i8;
        let Some((&(right, rise), earlier)) = steps.split_last() else {
            return L::repeat(self.token, 0);
        };
        let mut rows = self.reached_beside(from, x, -right).up((lift + rise) as u32);
        for &(earlier_right, earlier_rise) in earlier {
            let fits = self.free_beside(to, x, (earlier_right - right).clamp(-WALL, WALL));
            rows = rows & !fits.up((lift + rise - earlier_rise) as u32);
        }
        rows
    }
}
