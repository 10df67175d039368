//! The arrays that describe placements. They are a view of the children of some [`Positions`].

use super::layout::{Layout, take};
use super::observation::write_boards;
use crate::board::{Cell, Field};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::features::Feature;
use crate::game::Game;
use crate::pool::share_until;
use crate::position::{Lock, Part, Positions, Stem};
use crate::time::Time;

/// The placements that have an action, in each of some positions.
pub struct Afterstates {
    /// Their boards are those before any garbage enters, and their scores are those of the games.
    children: Positions,
}

/// Arrays with one entry for each placement. `outcomes` must start as zeros.
pub struct Table<'a> {
    /// The index of the position that it is played in.
    pub parents: &'a mut [i64],
    /// The kind's number, x, y, rotation, spin, rows cleared, 1 if it ends the game, and 0.
    pub moves: &'a mut [[i8; 8]],
    /// The action of each placement, as [`Layout::action`] numbers it.
    pub actions: &'a mut [i64],
    /// The attack, rows sent, points, combo, back-to-back count, and rows of garbage that enter.
    pub outcomes: &'a mut [[i64; 6]],
    /// The lowest `rows` rows of the board afterwards, before any garbage: 1 for a filled cell.
    pub boards: &'a mut [u8],
    /// The number of rows in each of `boards`.
    pub rows: usize,
    /// The height of each column of the board afterwards.
    pub heights: &'a mut [u8],
    /// The `wanted` features of the board afterwards.
    pub features: &'a mut [f32],
    /// The features that each entry has.
    pub wanted: &'a [Feature],
}

impl Afterstates {
    /// The placements in each of `parents`, played at once.
    pub fn new(parents: &Positions, cancel: &mut Cancel<'_>) -> Result<Self> {
        let (rules, layout) = (&**parents.rules(), Layout::of(parents.rules()));
        let mut children = parents.children_by(
            Some(Time::ZERO),
            cancel,
            #[inline(always)]
            |position, next, list| {
                for start in position.playable(rules, next).into_iter().flatten() {
                    layout.list(Field { rules, grid: position.grid() }, start, list);
                }
            },
        )?;
        for stem in children.parts.iter_mut().flat_map(|part| &mut part.stems) {
            if let (Some(descent), Some(lock)) = (&stem.descent, stem.lock)
                && descent.entered > 0
            {
                let mut grid = *parents.get(descent.parent).0.bare().grid();
                if !stem.is_open {
                    grid.lock(rules, lock.piece, 0);
                }
                stem.keep_garbage_out(&grid);
            }
        }
        Ok(Self { children })
    }

    /// Makes the points those of the games whose positions the parents are. A game also has a score,
    /// which may be near its limit, and may have a soft drop that scores at the lock.
    pub(super) fn in_games<'a>(mut self, game: impl Fn(usize) -> &'a Game) -> Self {
        for part in &mut self.children.parts {
            let game_of = |stem: &Stem| game(stem.history.root);
            for stem in &mut part.stems {
                let game = game_of(stem);
                let points = |lock: Lock| match game.state.soft_rows {
                    0 => game.state.within_limit(lock.score),
                    _ => game.clone().place_unchecked(lock.piece).score,
                };
                stem.lock = stem.lock.map(|lock| Lock { score: points(lock), ..lock });
            }
        }
        self
    }

    /// The number of placements in all.
    pub fn count(&self) -> usize {
        self.children.len()
    }

    /// Fills `table`, which must have an entry for each.
    pub fn write(&self, mut table: Table<'_>, cancel: &mut Cancel<'_>) -> Result<()> {
        let (children, rules) = (&self.children, &**self.children.rules());
        let shares =
            children.parts.iter().map(|part| (part, table.take(part.len(), rules.width())));
        share_until(children.threads, shares, cancel, |(part, mut table)| {
            table.write_moves(part);
            Layout::of(rules).write_actions(rules, part, table.actions);
            children.measure(part, table.wanted, table.features, table.heights);
            write_boards(rules, part, table.boards);
        })
    }
}

impl Table<'_> {
    /// Takes the first `count` entries off each array, and returns them as a table.
    fn take(&mut self, count: usize, width: usize) -> Self {
        Self {
            parents: take(&mut self.parents, count),
            moves: take(&mut self.moves, count),
            actions: take(&mut self.actions, count),
            outcomes: take(&mut self.outcomes, count),
            boards: take(&mut self.boards, count * self.rows * width),
            heights: take(&mut self.heights, count * width),
            features: take(&mut self.features, count * self.wanted.len()),
            ..*self
        }
    }

    /// Writes the `parents`, the `moves` and the `outcomes`.
    fn write_moves(&mut self, part: &Part) {
        let (mut of_stems, mut outcomes) = (Vec::with_capacity(part.stems.len()), Vec::new());
        for stem in &part.stems {
            let (lock, descent) = stem.lock.zip(stem.descent).expect("a move led to it");
            let Lock { attack, sent, score, combo, back_to_back, lines, piece, .. } = lock;
            let counts =
                [attack, sent, score, combo.into(), back_to_back.into(), descent.entered.into()];
            // Most outcomes are all zeros, and memory that is never written costs nothing.
            let outcome = counts.iter().any(|&count| count > 0).then(|| {
                outcomes.push(counts.map(|count| count.min(i64::MAX as u64) as i64));
                outcomes.len() as u32 - 1
            });
            let entry = [
                Cell::mino(piece.kind).number(),
                0,
                0,
                0,
                0,
                lines as u8,
                stem.position.is_over().into(),
                0,
            ];
            of_stems.push((descent.parent as i64, u64::from_le_bytes(entry), outcome));
        }
        let rows = self.parents.iter_mut().zip(&mut *self.moves).zip(&mut *self.outcomes);
        for (((parent, entry), counts), (&stem, piece)) in
            rows.zip(part.stem_of.iter().zip(&part.pieces))
        {
            let (index, shared, outcome) = of_stems[stem as usize];
            let own =
                [0, piece.x as u8, piece.y as u8, piece.rotation as u8, piece.spin as u8, 0, 0, 0];
            (*parent, *entry) =
                (index, (shared | u64::from_le_bytes(own)).to_le_bytes().map(u8::cast_signed));
            if let Some(outcome) = outcome {
                *counts = outcomes[outcome as usize];
            }
        }
    }
}
