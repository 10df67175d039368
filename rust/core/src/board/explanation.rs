//! Why a turn ends where it does, and what each spin rule makes of that.

use super::movement::Field;
use super::piece::Piece;
use super::spins::{ESCAPES, judge_by};
use crate::geometry::{Offset, Turn};
use crate::named::Named;
use crate::rules::{Spin, SpinRule, SpinTests};

/// One turn, taken apart. If no test fits, all that follows `tests` is empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Explanation<P = Piece> {
    /// The move that each test makes, in order.
    pub kicks: Vec<Offset>,
    /// The cells that each test would cover, sorted. They may be off the board.
    pub tests: Vec<Vec<Offset>>,
    /// The index of the first test that fits, and the piece after it.
    pub fitted: Option<(usize, P)>,
    /// The cells diagonal to a T's middle, the front two first.
    pub corners: Vec<Offset>,
    /// The corners that are filled or off the board.
    pub filled_corners: Vec<Offset>,
    /// The directions, of left, right and up, in which the piece cannot move.
    pub blocked: Vec<Offset>,
    /// How each rule would judge the piece if it locked there.
    pub spins: Vec<(SpinRule, Spin)>,
}

impl<P> Explanation<P> {
    /// This explanation, with its piece converted to another form.
    pub fn map<Q>(self, convert: impl FnOnce(P) -> Q) -> Explanation<Q> {
        let Self { kicks, tests, fitted, corners, filled_corners, blocked, spins } = self;
        let fitted = fitted.map(|(index, piece)| (index, convert(piece)));
        Explanation { kicks, tests, fitted, corners, filled_corners, blocked, spins }
    }
}

impl Field<'_> {
    /// What a `turn` of `piece`, which must fit, tries and finds.
    pub fn explain(self, piece: Piece, turn: Turn) -> Explanation {
        let definition = self.rules.definition(piece.kind);
        let shape = definition.shape(piece.rotation.turned(turn));
        let kicks = self.kicks(piece, turn, &mut Default::default()).to_vec();
        let cells = |&(dx, dy): &Offset| {
            shape.cells().map(|(x, y)| (piece.x + dx + x, piece.y + dy + y)).collect()
        };
        let mut explanation = Explanation {
            tests: kicks.iter().map(cells).collect(),
            kicks,
            fitted: None,
            corners: Vec::new(),
            filled_corners: Vec::new(),
            blocked: Vec::new(),
            spins: Vec::new(),
        };
        let Some(end) = self.turn(piece, turn).map(|moved| moved.piece) else { return explanation };

        let kick = (end.x - piece.x, end.y - piece.y);
        let index =
            explanation.kicks.iter().position(|&tried| tried == kick).expect("a test fitted");
        let (upgrades, name) = (self.rules.options().kick_upgrades, definition.kind.as_str());
        let tests_of = |rule| SpinTests::compile(rule, upgrades, name, &definition.shapes);
        let verdict = |&rule: &SpinRule| {
            let tests = tests_of(rule);
            let grade = tests.grade(turn, index, kick, definition.upgrades(piece.rotation, turn));
            (rule, judge_by(&tests, shape, self.grid, end, Some(grade)))
        };
        let is_solid = |&(x, y): &Offset| self.grid.get(x.into(), y.into()).unwrap_or(true);
        let is_blocked = |&(dx, dy): &Offset| !self.grid.fits(shape, end.x + dx, end.y + dy);
        if let Some(corners) = tests_of(SpinRule::ThreeCorner).corners {
            let corners = corners.cells[end.rotation as usize].map(|(x, y)| (end.x + x, end.y + y));
            explanation.corners = corners.into();
            explanation.filled_corners = corners.into_iter().filter(is_solid).collect();
        }
        explanation.fitted = Some((index, end));
        explanation.blocked = ESCAPES.into_iter().filter(is_blocked).collect();
        explanation.spins = SpinRule::ALL.iter().map(verdict).collect();
        explanation
    }
}
