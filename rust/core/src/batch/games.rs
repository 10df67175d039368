//! Games under one set of rules that step together.

use std::sync::Arc;

use super::layout::{Layout, STATE, Views, take};
use super::masks::write_masks;
use super::slot::{Move, Outcome, Schedule, Slot};
use super::table::Afterstates;
use crate::board::Action;
use crate::cancel::Cancel;
use crate::error::{ErrorKind, Result, counted};
use crate::game::{Game, Origin, Seed, Setup};
use crate::geometry::bits;
use crate::memory::check_room;
use crate::named::Named;
use crate::pool::{cores, share};
use crate::position::{self, IncomingAttack, Position, Positions, Stem};
use crate::rules::Rules;
use crate::search::Bot;
use crate::time::Time;
use crate::vector::Backend;

/// The key action that makes no input.
pub const WAIT: usize = Action::ALL.len();

/// The placement that leaves a game as it is, and does not count as its step.
pub(super) const PASS: u32 = u32::MAX;

/// The games that a thread takes at a time: enough to fill the lanes for each kind.
const PART: usize = 256;

/// The games that take a key or a drop together: few enough to stay in the fastest cache until they are observed.
const KEY_PART: usize = u64::BITS as usize;

/// What the actions of a step stand for.
#[derive(Clone, Copy, Debug)]
pub enum Moves {
    /// An [`Action`] or [`WAIT`], after which this much time passes.
    Keys(Time),
    /// A placement, as [`Layout::action`] numbers it. One that is not possible does nothing.
    Placements,
    /// An index into the game's [`Layout::placements`], below this number. One past the end of that
    /// list does nothing.
    Listed(u32),
}

/// A batch. Each game goes as it would alone.
///
/// ```
/// use minokit::batch::{Games, Moves, Views};
/// use minokit::{Cancel, Rules};
///
/// let rules = Rules::preset("guideline")?.clone();
/// let mut games = Games::new(rules, 8, |index| (index as u64).into(), &mut Cancel::never())?;
/// let size = games.layout().action_count();
/// let mut masks = vec![0; 8 * size];
/// games.observe(Views { mask: &mut masks, ..Views::default() });
///
/// let first_legal = |mask: &[u8]| mask.iter().position(|&is_legal| is_legal == 1).unwrap() as u32;
/// let actions: Vec<_> = masks.chunks(size).map(first_legal).collect();
/// games.step(Moves::Placements, &actions, Views::default())?;
/// assert!(games.outcomes().iter().all(|outcome| outcome.moved));
/// # Ok::<(), minokit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Games {
    rules: Arc<Rules>,
    pub(crate) layout: Layout,
    pub(crate) slots: Vec<Slot>,
    outcomes: Vec<Outcome>,
    /// The locked cells and the pieces of each game's observation. Most keys change neither, so
    /// they are kept, and observing copies them in one pass.
    stacks: Vec<u8>,
    pieces: Vec<u8>,
    /// The limit of steps, the random garbage and the opponents' bot, which make the games into
    /// episodes.
    pub schedule: Schedule,
    /// The most threads that a call uses.
    pub threads: usize,
}

impl Games {
    /// Refuses `count` games that have so many `extra` bytes in all, if memory could not hold them
    /// once their boards are full, with the copy that a [`Journal`](super::Journal) keeps.
    fn check_room(rules: &Rules, count: usize, extra: usize) -> Result<()> {
        let cells = 3 * rules.width() * rules.options().height.get() as usize;
        check_room(
            count,
            2 * (size_of::<(Slot, Outcome)>() + cells + extra / count.max(1)),
            "games",
        )
    }

    /// `count` new games, with the seeds that `seed` gives for their indices.
    pub fn new(
        rules: Arc<Rules>,
        count: usize,
        mut seed: impl FnMut(usize) -> Seed,
        cancel: &mut Cancel<'_>,
    ) -> Result<Self> {
        Self::check_room(&rules, count, 0)?;
        let (setup, mut slots) = (Setup::new(rules, Seed::default()), Vec::with_capacity(count));
        for index in 0..count {
            cancel.tick()?;
            slots.push(Slot::new(Game::new(Setup { seed: seed(index), ..setup.clone() })));
        }
        Self::of_slots(slots)
    }

    /// A batch of copies of `games`. Refused if there are none, or their rules differ.
    pub fn of(games: &[&Game]) -> Result<Self> {
        let extra = games.iter().map(|game| game.extra_bytes()).sum();
        games.first().map_or(Ok(()), |game| Self::check_room(game.rules(), games.len(), extra))?;
        Self::of_slots(games.iter().map(|&game| Slot::new(game.clone())).collect())
    }

    pub(crate) fn of_slots(slots: Vec<Slot>) -> Result<Self> {
        let first = slots
            .first()
            .ok_or_else(|| ErrorKind::Invalid.because("a batch needs at least one game"))?;
        let rules = first.game.rules().clone();
        if let Some(index) = slots.iter().position(|slot| *slot.game.rules() != rules) {
            return Err(
                ErrorKind::Rules.because(format!("games[{index}] has other rules than games[0]"))
            );
        }
        let outcomes = slots.iter().map(Slot::unchanged).collect();
        let layout = Layout::of(&rules);
        let [mut stacks, mut pieces] =
            [layout.cells(), layout.pieces].map(|size| vec![0; slots.len() * size]);
        for (index, slot) in slots.iter().enumerate() {
            layout.write_turn(&slot.game, index, &mut stacks, &mut pieces);
        }
        Ok(Self {
            layout,
            rules,
            slots,
            outcomes,
            stacks,
            pieces,
            schedule: Schedule::default(),
            threads: 1,
        })
    }

    /// Puts each game back as it is in `slots`.
    pub(super) fn restore(&mut self, slots: &[Slot]) {
        self.slots.clone_from_slice(slots);
        (0..slots.len()).for_each(|index| self.refresh(index));
    }

    /// The sizes of the arrays that describe these games.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The game at `index`.
    pub fn get(&self, index: usize) -> Option<&Game> {
        self.slots.get(index).map(|slot| &slot.game)
    }

    /// What the last step or restart did to each game.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// The index of the first game whose episode has ended.
    pub fn first_ended(&self) -> Option<usize> {
        self.slots.iter().position(|slot| slot.episode.has_ended)
    }

    /// Starts the game at `index` again, on an empty board or at a `position` under the same rules. With
    /// no `seed`, the next one follows from the last.
    pub fn restart(&mut self, index: usize, seed: Option<Seed>, position: Option<&Position>) {
        let slot = &mut self.slots[index];
        slot.restart(seed);
        if let Some(position) = position {
            slot.game = Game::new(Setup::at(Origin::Position(position.clone()), slot.game.seed()));
        }
        self.refresh(index);
    }

    /// Puts `game` at `index`. Refused if it has other rules.
    pub fn set(&mut self, index: usize, game: Game) -> Result<()> {
        self.check_rules("the game", game.rules())?;
        self.slots[index] = Slot::new(game);
        self.refresh(index);
        Ok(())
    }

    /// Refuses the `rules` of something with this `name` if they are not the batch's.
    pub fn check_rules(&self, name: &str, rules: &Arc<Rules>) -> Result<()> {
        if *rules == self.rules {
            return Ok(());
        }
        Err(ErrorKind::Rules.because(format!("{name} has other rules than the batch")))
    }

    /// A batch of copies of the games at `indices`, of which there must be one. If `seed` gives one for
    /// a copy's index, what is hidden in that copy is drawn anew.
    pub fn take(
        &self,
        indices: &[usize],
        seed: impl Fn(usize) -> Option<Seed>,
        cancel: &mut Cancel<'_>,
    ) -> Result<Self> {
        let extra = indices.iter().map(|&index| self.slots[index].game.extra_bytes()).sum();
        Self::check_room(&self.rules, indices.len(), extra)?;
        let (layout, count) = (self.layout, indices.len());
        let (mut slots, mut outcomes) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let [mut stacks, mut pieces] =
            [layout.cells(), layout.pieces].map(|size| Vec::with_capacity(count * size));
        for (place, &index) in indices.iter().enumerate() {
            cancel.tick()?;
            let slot = &self.slots[index];
            slots.push(seed(place).map_or_else(|| slot.clone(), |seed| slot.reseeded(seed)));
            outcomes.push(slot.unchanged());
            stacks.extend_from_slice(&self.stacks[index * layout.cells()..][..layout.cells()]);
            pieces.extend_from_slice(&self.pieces[index * layout.pieces..][..layout.pieces]);
        }
        Ok(Self { rules: self.rules.clone(), slots, outcomes, stacks, pieces, ..*self })
    }

    /// Gives each game the one with the same index among `opponents`, which `bot` plays.
    pub fn set_opponents(&mut self, opponents: &Self, bot: Bot<'static>) -> Result<()> {
        self.check_rules("the opponents' batch", &opponents.rules)?;
        self.schedule.bot = Some(bot);
        for (slot, other) in self.slots.iter_mut().zip(&opponents.slots) {
            slot.opponent = Some(other.game.clone().into());
        }
        Ok(())
    }

    /// A batch of copies of the opponents. Refused if there are none.
    pub fn opponents(&self) -> Result<Self> {
        Self::of(&self.slots.iter().filter_map(|slot| slot.opponent.as_deref()).collect::<Vec<_>>())
    }

    /// Gives up the game at `index`.
    pub fn forfeit(&mut self, index: usize) {
        self.slots[index].game.forfeit();
        self.refresh(index);
    }

    /// Brings what is kept of the game at `index` up to date.
    fn refresh(&mut self, index: usize) {
        let slot = &self.slots[index];
        self.outcomes[index] = slot.unchanged();
        self.layout.write_turn(&slot.game, index, &mut self.stacks, &mut self.pieces);
    }

    /// Queues an attack on each game. If one of `rows` is out of range, none is queued.
    pub fn receive(&mut self, rows: &[u32]) -> Result<()> {
        self.check("rows", rows, IncomingAttack::MAX_ROWS, false)?;
        self.slots.iter_mut().zip(rows).try_for_each(|(slot, &rows)| slot.game.receive(rows, None))
    }

    /// The highest action that stands for one of `moves`.
    pub fn last_action(&self, moves: Moves) -> u32 {
        match moves {
            Moves::Keys(_) => WAIT as u32,
            Moves::Placements => self.layout.action_count() as u32 - 1,
            Moves::Listed(count) => count.saturating_sub(1),
        }
    }

    /// Makes one of `actions` in each game, and observes it. If one is out of range, none is made.
    pub fn step(&mut self, moves: Moves, actions: &[u32], views: Views<'_>) -> Result<()> {
        self.check(
            "actions",
            actions,
            self.last_action(moves),
            matches!(moves, Moves::Placements),
        )?;
        self.run(Some((moves, actions)), views);
        Ok(())
    }

    /// Writes what a player sees of each game.
    pub fn observe(&mut self, views: Views<'_>) {
        self.run(None, views);
    }

    /// The [`Game::known_position`] of each game.
    pub fn positions(&self, cancel: &mut Cancel<'_>) -> Result<Positions> {
        let extra: usize = self.slots.iter().map(|slot| slot.game.attacks().len()).sum();
        check_room(self.slots.len(), 1024 + 32 * extra / self.slots.len(), "positions")?;
        let mut model = Positions::new(self.rules.clone());
        model.threads = self.threads;
        model.made(self.slots.chunks(PART).enumerate(), cancel, |(number, slots)| {
            let mut part = position::Part::default();
            part.stems.reserve_exact(slots.len());
            for (Slot { game, .. }, index) in slots.iter().zip(number * PART..) {
                part.push(Stem::root(index, game.known_position(), game.last_lock()));
            }
            Ok(part)
        })
    }

    /// The placements of each game.
    pub fn afterstates(&self, cancel: &mut Cancel<'_>) -> Result<Afterstates> {
        let found = Afterstates::new(&self.positions(cancel)?, cancel)?;
        Ok(found.in_games(|index| &self.slots[index].game))
    }

    pub(super) fn check(
        &self,
        name: &str,
        values: &[u32],
        most: u32,
        may_pass: bool,
    ) -> Result<()> {
        let is_wrong = |&value: &u32| value > most && !(may_pass && value == PASS);
        let message = if values.len() != self.slots.len() {
            format!("{name} must have {}, not {}", counted(self.slots.len(), "item"), values.len())
        } else if values.iter().fold(0, |highest, &value| value.max(highest)) > most
            && let Some(index) = values.iter().position(is_wrong)
        {
            format!("{name}[{index}] must be from 0 to {most}, not {}", values[index])
        } else {
            return Ok(());
        };
        Err(ErrorKind::Invalid.because(message))
    }

    fn run(&mut self, step: Option<(Moves, &[u32])>, mut views: Views<'_>) {
        let (layout, schedule) = (&self.layout, &self.schedule);
        let mut outcomes = &mut self.outcomes[..];
        let (mut stacks, mut pieces) = (&mut self.stacks[..], &mut self.pieces[..]);
        if !views.mask.is_empty() {
            // One long fill need not read the memory first, so it is faster than one for each game.
            let size = views.mask.len().div_ceil(self.threads.clamp(1, cores()));
            share(self.threads, views.mask.chunks_mut(size), |masks| masks.fill(0));
        }
        let is_light = layout.is_of_drops() || matches!(step, Some((Moves::Keys(_), _)));
        let size = if is_light { KEY_PART } else { PART };
        let parts = self.slots.chunks_mut(size).zip((0..).step_by(size)).map(|(slots, start)| {
            let count = slots.len();
            let outcomes = take(&mut outcomes, count);
            let stacks = take(&mut stacks, count * layout.cells());
            let pieces = take(&mut pieces, count * layout.pieces);
            let part = Part { layout, schedule, slots, outcomes, stacks, pieces };
            (part, start, views.take(layout, count))
        });
        share(self.threads, parts, |(mut part, start, views)| {
            let step = step.map(|(moves, actions)| (moves, &actions[start..][..part.slots.len()]));
            Backend::current().tuned(
                #[inline(always)]
                || {
                    match step {
                        Some((Moves::Keys(time), actions)) => part.press_keys(actions, time),
                        Some((moves, actions)) => part.place(moves, actions),
                        None => {}
                    }
                    part.observe(views);
                },
            );
        });
    }
}

/// The games that one thread has in hand.
struct Part<'a> {
    layout: &'a Layout,
    schedule: &'a Schedule,
    slots: &'a mut [Slot],
    outcomes: &'a mut [Outcome],
    stacks: &'a mut [u8],
    pieces: &'a mut [u8],
}

impl Part<'_> {
    #[inline(always)]
    fn place(&mut self, moves: Moves, actions: &[u32]) {
        for (index, &action) in actions.iter().enumerate() {
            if let Some(later) = self.slots.get(index + 2) {
                later.prefetch(2);
                later.prefetch_turn();
            }
            let next = if let Moves::Listed(_) = moves {
                Move::Choose(action as usize)
            } else {
                Move::Place(action as usize)
            };
            match action {
                PASS => self.outcomes[index] = self.slots[index].unchanged(),
                _ => self.step(index, next),
            }
        }
    }

    #[inline(always)]
    fn press_keys(&mut self, actions: &[u32], time: Time) {
        // Games with the same key go one after another, so that the CPU can foresee their branches.
        let mut groups = [0_u64; WAIT + 1];
        for (index, &action) in actions.iter().enumerate() {
            groups[action as usize] |= 1 << index;
        }
        let new_pieces = groups[Action::HardDrop as usize] | groups[Action::Hold as usize];
        bits(new_pieces).for_each(|index| self.slots[index as usize].prefetch_turn());
        for (action, group) in groups.into_iter().enumerate() {
            let key = Move::Key(Action::ALL.get(action).copied(), time);
            for index in bits(group).map(|index| index as usize) {
                self.slots[index].prefetch(KEY_PART);
                self.step(index, key);
            }
        }
    }

    #[inline(always)]
    fn step(&mut self, index: usize, next: Move) {
        let slot = &mut self.slots[index];
        if slot.step(next, self.layout, self.schedule, &mut self.outcomes[index]) {
            self.layout.write_turn(&slot.game, index, self.stacks, self.pieces);
        }
    }

    #[inline(always)]
    fn observe(&self, views: Views<'_>) {
        let layout = self.layout;
        if !views.board.is_empty() {
            views.board.copy_from_slice(self.stacks);
            views.pieces.copy_from_slice(self.pieces);
            let boards = views.board.chunks_exact_mut(layout.cells());
            let states = views.state.as_chunks_mut::<{ STATE.len() }>().0;
            let rules = &**self.slots[0].game.rules();
            for ((slot, board), state) in self.slots.iter().zip(boards).zip(states) {
                *state = Layout::state(rules, slot.game.bare_position());
                Layout::paint_piece(rules, &slot.game, board);
            }
        }
        if !views.mask.is_empty() {
            write_masks(layout, self.slots, views.mask);
        }
    }
}
