//! Where the search has been, and with how much time in hand.

use rustc_hash::FxHashMap;

use crate::board::Piece;
use crate::game::clock::{KeySet, Timers};

/// A difference of fewer frames than this is a rounding error.
const NOISE: f64 = 0.01;

/// Beyond this many visits to a place, one with more time is better whatever its fraction of a frame.
/// Twice as many are never kept.
const MANY_VISITS: usize = 12;

/// One way of being somewhere, ready to tap.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub piece: Piece,
    /// The rows of garbage that have risen.
    pub risen: i8,
    pub timers: Timers,
    /// The part of a frame by which the pattern of taps is late, from −½ to ½.
    pub lag: f32,
    /// The keys pressed so far.
    pub presses: u32,
}

impl Visit {
    fn place(&self) -> Place {
        (self.piece, self.risen, self.timers.owes_drop, self.timers.stale_keys)
    }

    /// Whether a player can do from here all that can be done from `other`, at the same place. If
    /// fractions of a frame count, it must be possible to wait until the timers are just as they are there.
    fn is_as_good_as(&self, other: &Self, minds_fractions: bool) -> bool {
        let (ours, theirs) = (&self.timers, &other.timers);
        let lead = ours.until_fall - theirs.until_fall + NOISE;
        lead >= 0.0
            && (!minds_fractions || lead - (lead as u32 as f64) < 2.0 * NOISE)
            && (lead >= 1.0 || self.lag <= other.lag + NOISE as f32)
            && ours.rested <= theirs.rested + NOISE as f32
            && ours.resets <= theirs.resets
            && ours.lowest >= theirs.lowest
    }
}

type Place = (Piece, i8, bool, KeySet);

struct Entry {
    visit: Visit,
    /// The visit before this one at the same place.
    earlier: Option<u32>,
    is_outdone: bool,
}

pub(super) struct Visits {
    entries: Vec<Entry>,
    last_at: FxHashMap<Place, u32>,
    minds_fractions: bool,
}

impl Visits {
    pub fn new(minds_fractions: bool) -> Self {
        let last_at = FxHashMap::with_capacity_and_hasher(512, Default::default());
        Self { entries: Vec::with_capacity(512), last_at, minds_fractions }
    }

    /// The visit with this number, unless a better one has come since.
    pub fn get(&self, number: usize) -> Option<Visit> {
        Some(&self.entries[number]).filter(|entry| !entry.is_outdone).map(|entry| entry.visit)
    }

    /// Whether `visit` would add nothing.
    pub fn has_better(&self, visit: &Visit) -> bool {
        let (mut next, mut count) = (self.last_at.get(&visit.place()).copied(), 0);
        while let Some(Entry { visit: old, earlier, .. }) = next.map(|n| &self.entries[n as usize])
        {
            (next, count) = (*earlier, count + 1);
            let minds_fractions = self.minds_fractions && count < MANY_VISITS;
            let is_outdone =
                old.presses > visit.presses && visit.is_as_good_as(old, minds_fractions);
            if count >= 2 * MANY_VISITS || old.is_as_good_as(visit, minds_fractions) && !is_outdone
            {
                return true;
            }
        }
        false
    }

    /// Adds `visit` under the next number.
    pub fn add(&mut self, visit: Visit) {
        let earlier = self.last_at.insert(visit.place(), self.entries.len() as u32);
        let mut next = earlier;
        while let Some(old) = next.map(|number| &mut self.entries[number as usize]) {
            old.is_outdone |= visit.is_as_good_as(&old.visit, self.minds_fractions);
            next = old.earlier;
        }
        self.entries.push(Entry { visit, earlier, is_outdone: false });
    }
}
