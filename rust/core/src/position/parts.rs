//! A position as a caller gives it, before it is checked.

use std::fmt::Display;

use super::{BarePosition, Phase, Tally, WaitingAttack};
use crate::board::{Board, DetachedPiece, Piece};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Rotation;
use crate::named::Named;
use crate::rules::{KindId, Rules};
use crate::time::Time;

/// All that a [`Position`](super::Position) is made of. Kinds are those of the board's rules.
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
    pub incoming: Vec<WaitingAttack>,
    /// The kinds left in the bag after the queue, if they are known.
    pub bag: Option<Vec<KindId>>,
    /// Where the piece in play stands, if not where it spawns.
    pub piece: Option<Piece>,
    /// The pieces locked so far, which say whether the opener has ended. By default, an empty board is
    /// at the start of its game, and any other is just past the rules that apply only there.
    pub pieces: Option<u64>,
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
            pieces: None,
            sent: 0,
            lines: 0,
            level: None,
            combo_surplus: 0,
            time: Time::ZERO,
            is_over: false,
        }
    }

    /// These parts with left and right exchanged. Refused if a kind has no mirror image.
    pub(super) fn mirror(self) -> Result<Self> {
        let (board, rules) = (self.board.mirror(), self.board.rules());
        let last = rules.width() as i32 - 1;
        let kinds = |kinds: &[KindId]| kinds.iter().map(|&kind| rules.mirrored(kind)).collect();
        let attack = |&(mut waiting): &WaitingAttack| {
            waiting.attack.hole = waiting.attack.hole.map(|hole| last as u8 - hole);
            waiting
        };
        let piece = |piece: Piece| {
            let cells = piece.detach(rules).cells().map(|(x, y)| (last - i32::from(x), y.into()));
            let (kind, cells) = (rules.mirrored(piece.kind)?, cells.collect::<Vec<_>>());
            let first = board.field().piece_on(kind, &cells, Some(piece.spin))?;
            // Two states may cover those cells, and the one that faces the other way kicks alike.
            let rotation = Rotation::ALL[(4 - piece.rotation as usize) % 4];
            let turned = DetachedPiece { rotation, ..first.detach(rules) };
            turned.attach(rules)
        };
        Ok(Self {
            queue: kinds(&self.queue)?,
            held: self.held.map(|kind| rules.mirrored(kind)).transpose()?,
            incoming: self.incoming.iter().map(attack).collect(),
            bag: self.bag.as_deref().map(kinds).transpose()?,
            piece: self.piece.map(piece).transpose()?,
            board,
            ..self
        })
    }

    /// The position that the parts describe. An error names the part at fault.
    pub(super) fn position(&self) -> Result<BarePosition> {
        let rules = &**self.board.rules();
        self.check(rules)?;
        let mut position = BarePosition::on_board(&self.board, self.held);
        let status = &mut position.status;
        status.hold.is_ready = self.can_hold;
        status.incoming = self.incoming.iter().map(|waiting| u64::from(waiting.attack.rows)).sum();
        status.sent = self.sent;
        let Self { combo, back_to_back, combo_surplus, lines, .. } = *self;
        let start =
            rules.options().garbage.opener.get().max((rules.frame_timings().first_fall > 0).into());
        let is_new = self.board.grid().stack_height() == 0;
        let pieces = self.pieces.unwrap_or(if is_new { 0 } else { start.into() });
        status.tally = Tally { combo, back_to_back, combo_surplus, pieces, lines, ..status.tally };
        status.tally.level = self.level.unwrap_or(status.tally.level_after(rules.options(), 0));
        match (self.piece, self.queue.first()) {
            _ if self.is_over => status.phase = Phase::Over(None),
            (Some(piece), _) => status.phase = Phase::Falling(piece),
            (None, Some(&kind)) => position.spawn(rules, kind),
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
