//! Many positions in one value, for searches that work on arrays.
//!
//! A child costs twelve bytes: its piece, and the number of a [`Stem`] that it shares with most of
//! its siblings. Its board is put together only when something asks for it.

mod counts;
mod history;
mod home;
mod measures;
mod part;
mod stem;
mod transpositions;

use std::borrow::Cow;
use std::sync::Arc;

pub use counts::Count;
pub(crate) use history::{DISCOUNT, History};
pub(crate) use home::Home;
pub(crate) use part::Part;
use rustc_hash::FxHashMap;
pub(crate) use stem::{Descent, Stem};

use super::{BarePosition, Lock, Position};
use crate::board::{Grid, Piece};
use crate::cancel::Cancel;
use crate::error::{ErrorKind, Result};
use crate::features::Clearances;
use crate::memory::check_room;
use crate::pool::share_until;
use crate::rules::{KindId, Rules};
use crate::time::Time;
use crate::vector::Backend;

/// The positions that a thread takes at a time, and the number of those if it makes their children.
const PART: usize = 2048;
pub(crate) const PARENTS: usize = 128;

/// The memory of a child, and of a position that has a stem of its own on the widest board.
const CHILD_BYTES: usize = size_of::<Piece>() + size_of::<u32>();
const STEM_BYTES: usize = CHILD_BYTES + size_of::<Stem>() + size_of::<Grid>() / 2;

/// The memory of each of `count` positions, which have so many `stems` in all.
fn bytes_each(count: usize, stems: usize) -> usize {
    CHILD_BYTES + stems.saturating_mul(STEM_BYTES).div_ceil(count.max(1))
}

/// Positions under one set of rules, each with the moves that led to it from the first of its search.
///
/// ```
/// use minokit::{Board, Cancel, Count, Position, Positions, Rules};
///
/// let rules = Rules::preset("guideline")?;
/// let board = Board::from_text("XXXXXX..../XXXXXX....", rules.clone())?;
/// let mut start = Positions::new(rules.clone());
/// start.push(Position::new(board, rules.parse_queue("OO")?)?, None)?;
///
/// let cancel = &mut Cancel::never();
/// let leaves = start.children(None, cancel)?.children(None, cancel)?;
/// let mut attacks = vec![0; leaves.len()];
/// leaves.write_counts(Count::TotalAttack, &mut attacks, cancel)?;
/// assert_eq!((leaves.len(), attacks.iter().max()), (82, Some(&11)));
/// # Ok::<(), minokit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Positions {
    rules: Arc<Rules>,
    pub(crate) parts: Vec<Part>,
    /// The index at which each part starts, and then the number of all positions.
    pub(crate) starts: Vec<usize>,
    /// In a search in which time is short, the heights that pieces can pass.
    pub(crate) clearances: Option<Clearances>,
    /// The most threads that a call uses.
    pub threads: usize,
}

impl Positions {
    /// No positions yet.
    pub fn new(rules: Arc<Rules>) -> Self {
        Self { rules, parts: Vec::new(), starts: vec![0], clearances: None, threads: 1 }
    }

    /// The starts of games on `grids`. Each has only the piece with its index in `kinds`, or none.
    pub fn on_grids(rules: Arc<Rules>, grids: &[Grid], kinds: &[KindId]) -> Result<Self> {
        check_room(grids.len(), STEM_BYTES, "boards")?;
        let (blank, mut all) = (Position::blank(rules.clone()), Self::new(rules));
        for (index, grid) in grids.iter().enumerate() {
            all.push_stem(Stem::root(index, blank.on_grid(grid, kinds.get(index).copied()), None));
        }
        Ok(all)
    }

    /// Adds the first position of a search, with the `lock` that led to it if there was one.
    /// Refused if it has other rules.
    pub fn push(&mut self, position: Position, lock: Option<Lock>) -> Result<()> {
        self.check_more(position.rules(), 1, 1)?;
        self.push_stem(Stem::root(self.len(), position, lock));
        Ok(())
    }

    /// Adds the positions of `other`, as they are. Refused if they have other rules.
    pub fn extend(&mut self, other: &Self) -> Result<()> {
        self.check_more(&other.rules, other.len(), other.stems())?;
        self.clearances = self.clearances.or(other.clearances);
        for part in &other.parts {
            match part.len() {
                ..PARENTS => part.closed().stems.into_iter().for_each(|stem| self.push_stem(stem)),
                _ => self.push_part(part.clone()),
            }
        }
        Ok(())
    }

    /// The rules.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// The number of positions.
    pub fn len(&self) -> usize {
        self.starts[self.parts.len()]
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The position at `index`, which must be in range, and what its last piece did.
    pub fn get(&self, index: usize) -> (Position, Option<Lock>) {
        let (stem, piece) = self.locate(index);
        let Stem { position, lock, .. } = stem.closed(piece);
        (position, lock)
    }

    /// The positions at `indices`, which must be in range.
    pub fn take(&self, indices: &[usize], cancel: &mut Cancel<'_>) -> Result<Self> {
        if check_room(indices.len(), STEM_BYTES, "positions").is_err() {
            // Neighbours often share a stem, but it takes time to count how many do.
            let share_a_stem =
                |&one: &_, &next: &_| std::ptr::eq(self.locate(one).0, self.locate(next).0);
            let stems = indices.chunk_by(share_a_stem).count() + indices.len() / PART;
            check_room(indices.len(), bytes_each(indices.len(), stems), "positions")?;
        }
        self.made(indices.chunks(PART), cancel, |indices| {
            let (mut part, mut numbers) = (Part::default(), FxHashMap::default());
            part.stems.reserve_exact(indices.len());
            for &index in indices {
                let (stem, piece) = self.locate(index);
                part.stem_of.push(*numbers.entry(std::ptr::from_ref(stem)).or_insert_with(|| {
                    part.stems.push(stem.clone());
                    part.stems.len() as u32 - 1
                }));
                part.pieces.push(piece);
            }
            part.stems.shrink_to_fit();
            Ok(part)
        })
    }

    /// What [`Position::children`] gives for each position in turn. Refused at once if memory is
    /// unlikely to hold them.
    pub fn children(&self, time: Option<Time>, cancel: &mut Cancel<'_>) -> Result<Self> {
        let rules = &*self.rules;
        self.children_by(
            time,
            cancel,
            #[inline(always)]
            |position, next, list| {
                position.list_placements(rules, next, list);
            },
        )
    }

    /// [`Positions::children`] by the moves that `list` gives, as for [`Part::push_children`].
    #[inline(always)]
    pub(crate) fn children_by(
        &self,
        time: Option<Time>,
        cancel: &mut Cancel<'_>,
        list: impl Sync + Fn(&BarePosition, Option<KindId>, &mut Vec<Piece>),
    ) -> Result<Self> {
        let width = self.rules.width();
        self.check_room_for_children()?;
        let tasks = (0..self.len()).step_by(PARENTS);
        self.made(tasks, cancel, |start| {
            let indices = start..self.len().min(start + PARENTS);
            if self.len() > PART {
                // Some boards have far more placements than the estimate for them all allows.
                check_room(indices.len(), 32 * width * STEM_BYTES, "positions' children")?;
            }
            let (mut part, mut home) =
                (Part::for_children(indices.len(), width), Home::new(self.threads));
            Backend::current().tuned(
                #[inline(always)]
                || {
                    for index in indices {
                        let (stem, piece) = self.locate(index);
                        let mut parent = home.adopt(stem);
                        if stem.is_open {
                            parent = Cow::Owned(parent.closed(piece));
                        }
                        if let Some(time) = time.filter(|&time| stem.position.changes_in(time)) {
                            parent.to_mut().position = parent.position.after(time)?;
                        }
                        part.push_children(
                            (index, &parent),
                            time.is_some(),
                            #[inline(always)]
                            |position, next, pieces| list(position, next, pieces),
                        );
                    }
                    Ok(())
                },
            )?;
            Ok(part)
        })
    }

    /// The positions with left and right exchanged, and their last pieces too. Refused if a kind has
    /// no mirror image.
    pub fn mirror(&self, cancel: &mut Cancel<'_>) -> Result<Self> {
        check_room(self.len(), bytes_each(self.len(), self.stems()), "mirror images")?;
        self.made(self.parts.iter(), cancel, Part::mirror)
    }

    /// Positions like these, with a part for each of `tasks`.
    pub(crate) fn made<T>(
        &self,
        tasks: impl Send + ExactSizeIterator<Item = T>,
        cancel: &mut Cancel<'_>,
        make: impl Sync + Fn(T) -> Result<Part>,
    ) -> Result<Self> {
        let mut parts = vec![Ok(Part::default()); tasks.len()];
        share_until(self.threads, parts.iter_mut().zip(tasks), cancel, |(part, task)| {
            *part = make(task);
        })?;
        let (clearances, threads) = (self.clearances, self.threads);
        let mut all = Self { clearances, threads, ..Self::new(self.rules.clone()) };
        for part in parts {
            all.push_part(part?);
        }
        Ok(all)
    }

    /// Has `work` fill each part's share of `out`, which has as many items for each position.
    pub(crate) fn write<T: Send>(
        &self,
        mut out: &mut [T],
        cancel: &mut Cancel<'_>,
        work: impl Sync + Fn(&Part, &mut [T]),
    ) -> Result<()> {
        let size = out.len().checked_div(self.len()).unwrap_or(0);
        let shares = self.parts.iter().map(|part| (part, out.split_off_mut(..size * part.len())));
        share_until(self.threads, shares, cancel, |(part, out)| {
            work(part, out.expect("each has its share"));
        })
    }

    /// Adds the position of a `stem` that is not open.
    pub(crate) fn push_stem(&mut self, stem: Stem) {
        if self.parts.last().is_none_or(|part| part.len() >= PART) {
            self.push_part(Part::default());
        }
        self.parts.last_mut().expect("there is one").push(stem);
        self.starts[self.parts.len()] += 1;
    }

    fn push_part(&mut self, part: Part) {
        self.starts.push(self.len() + part.len());
        self.parts.push(part);
    }

    /// The stem and the last piece of the position at `index`.
    #[inline]
    pub(crate) fn locate(&self, index: usize) -> (&Stem, Piece) {
        let number = self.starts.partition_point(|&start| start <= index) - 1;
        self.parts[number].get(index - self.starts[number])
    }

    fn stems(&self) -> usize {
        self.parts.iter().map(|part| part.stems.len()).sum()
    }

    /// Refuses `count` more positions with so many `stems` if their `rules` differ, or memory could not
    /// hold them.
    fn check_more(&self, rules: &Arc<Rules>, count: usize, stems: usize) -> Result<()> {
        if *rules != self.rules {
            return Err(ErrorKind::Rules.because("it has other rules than the first"));
        }
        if self.len() / PART == (self.len() + count) / PART {
            return Ok(());
        }
        // There must be room for the next few too, and the whole must fit in the machine.
        let (count, stems) = (self.len() + count, self.stems() + stems + PART);
        check_room(count, bytes_each(count, stems), "positions")
    }

    /// Refuses to make children that are likely to need more memory than there is.
    fn check_room_for_children(&self) -> Result<()> {
        if self.len() <= PARENTS {
            return Ok(());
        }
        let moves = 6 * self.rules.width();
        // Near the top, each child has a stem of its own.
        let stems =
            |stem: &Stem| if stem.position.bare().quiet_rows(&self.rules) > 0 { 4 } else { moves };
        let of_part = |part: &Part| {
            let each: Vec<_> = part.stems.iter().map(stems).collect();
            part.stem_of.iter().map(|&stem| each[stem as usize]).sum::<usize>()
        };
        let stems = self.parts.iter().map(of_part).sum::<usize>().div_ceil(self.len());
        check_room(self.len(), moves * CHILD_BYTES + stems * STEM_BYTES, "positions' children")
    }
}
