//! A position as a caller gives it, before it is checked.

use std::fmt::Display;

use super::supply::IncomingAttack;
use super::{Phase, Position, Tally};
use crate::board::{Board, Piece};
use crate::error::{Error, ErrorKind, Result};
use crate::named::Named;
use crate::rules::{KindId, Rules};
use crate::time::Time;

/// All that a [`PlayerView`](super::PlayerView) is made of. Kinds are those of the board's rules.
#[derive(Clone, Debug, PartialEq)]
pub struct PositionParts {
    /// The cells and the rules. Colours matter only in telling which rows hold garbage.
    pub board: Board,
    /// The known pieces, starting with the one in play.
    pub queue: Vec<KindId>,
    /// The kind in hold.
    pub held: Option<KindId>,
    /// False if this turn has used the hold.
    pub can_hold: bool,
    /// Clears in a row.
    pub combo: u32,
    /// Difficult clears in a row.
    pub back_to_back: u32,
    /// The attacks that wait, oldest first.
    pub incoming: Vec<IncomingAttack>,
    /// The kinds left in the bag after the queue, if they are known.
    pub bag: Option<Vec<KindId>>,
    /// Where the piece in play stands, if not where it spawns.
    pub piece: Option<Piece>,
    /// The pieces locked so far, which say whether the opener has ended.
    pub pieces: u64,
    /// The rows sent so far, which the opener compares with those that wait.
    pub sent: u64,
    /// The rows cleared so far.
    pub lines: u64,
    /// The level; by default, the one that the rules give for `lines`.
    pub level: Option<u32>,
    /// The rows that this combo has cleared beyond one for each clear, which TGM's score counts.
    pub combo_surplus: u32,
    /// The time played, for rules whose attacks grow with it.
    pub time: Time,
    /// See [`Grid::unknown_rows`](crate::Grid::unknown_rows).
    pub unknown_rows: u32,
    /// Whether the game has ended. It also has if the piece in play cannot spawn.
    pub is_over: bool,
}

impl PositionParts {
    /// The start of a game on `board`, in which only `queue` is known.
    pub fn new(board: Board, queue: Vec<KindId>) -> Self {
        Self {
            board,
            queue,
            held: None,
            can_hold: true,
            combo: 0,
            back_to_back: 0,
            incoming: Vec::new(),
            bag: None,
            piece: None,
            pieces: 0,
            sent: 0,
            lines: 0,
            level: None,
            combo_surplus: 0,
            time: Time::ZERO,
            unknown_rows: 0,
            is_over: false,
        }
    }

    /// The position that the parts describe. An error names the part at fault.
    pub(super) fn position(&self) -> Result<Position> {
        let rules = &**self.board.rules();
        self.check(rules)?;
        let mut position = Position::on_board(&self.board, self.held);
        position.grid = position.grid.with_unknown_rows(self.unknown_rows);
        let player = &mut position.player;
        player.hold.is_ready = self.can_hold;
        player.incoming = self.incoming.iter().map(|attack| u64::from(attack.rows)).sum();
        player.sent = self.sent;
        let Self { combo, back_to_back, combo_surplus, pieces, lines, .. } = *self;
        player.tally = Tally { combo, back_to_back, combo_surplus, pieces, lines, ..player.tally };
        player.tally.level = self.level.unwrap_or(player.tally.level_after(rules.options(), 0));
        match (self.piece, self.queue.first()) {
            _ if self.is_over => player.phase = Phase::Over,
            (Some(piece), _) => player.phase = Phase::Falling(piece),
            (None, Some(&kind)) => _ = position.spawn(rules, kind, None),
            (None, None) => {}
        }
        Ok(position)
    }

    fn check(&self, rules: &Rules) -> Result<()> {
        let bag = self.bag.as_deref().unwrap_or_default();
        for (name, kinds) in
            [("queue", &self.queue[..]), ("held", self.held.as_slice()), ("bag", bag)]
        {
            if let Some(kind) = kinds.iter().find(|&&kind| !rules.has(kind)) {
                return Err(fault(name, format!("the rules have no kind {}", kind.index())));
            }
        }
        if let Some(piece) = self.piece {
            self.board.field().check_fit(piece).map_err(|error| error.under("piece"))?;
            if self.queue.first() != Some(&piece.kind) {
                let kind = rules.definition(piece.kind).kind;
                return Err(fault("piece", format!("the queue must start with its kind, {kind}")));
            }
        }
        let stack = self.board.grid().stack_height();
        if self.unknown_rows > stack {
            let message = format!("must be at most the stack's {stack}, not {}", self.unknown_rows);
            return Err(fault("unknown_rows", message));
        }
        if !(Time::ZERO..=Time::MAX).contains(&self.time) {
            return Err(fault("time", format!("must be from 0 to 1e18 ms, not {}", self.time)));
        }
        for (index, attack) in self.incoming.iter().enumerate() {
            attack.check(rules).map_err(|error| error.under(format_args!("incoming[{index}]")))?;
        }
        self.bag.as_deref().map_or(Ok(()), |bag| check_bag(rules, bag))
    }
}

fn fault(name: &str, message: impl Display) -> Error {
    ErrorKind::Invalid.because(message.to_string()).under(name)
}

fn check_bag(rules: &Rules, bag: &[KindId]) -> Result<()> {
    let randomizer = rules.options().randomizer;
    if !randomizer.has_bags() {
        return Err(fault("bag", format!("the {} randomizer deals no bags", randomizer.name())));
    }
    let count = |kinds: &[KindId], kind| kinds.iter().filter(|&&other| other == kind).count();
    for (kind, definition) in rules.kinds() {
        let (given, most, name) = (count(bag, kind), count(rules.dealt(), kind), definition.kind);
        if given > most {
            return Err(fault(
                "bag",
                format!("it has {given} of {name}, and a full bag has {most}"),
            ));
        }
    }
    Ok(())
}
