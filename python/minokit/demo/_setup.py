"""The options that a game starts with, and the rules that the player can choose from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import minokit as mk

# The options that can be mixed into any rules, and the type of each one's value.
MIXABLE = {"rotation": str, "half_turn": str, "spin": str, "pieces": str, "level": int}
# The moves of a replay whose pieces a game deals again.
_MOST_DEALT = 1000


@dataclass(frozen=True)
class Setup:
    """The options of a game. With no `seed`, each game gets a new one.

    `base` is the preset or the rules file called `name`, and `mix` has the options of `MIXABLE`
    that replace its own. The game starts on `pages[page]`, if there are any. If those are
    of a replay, it starts from the whole position of `moves[page]`.
    """

    name: str
    base: mk.Rules
    seed: int | None = None
    queue: str | None = None
    pages: Sequence[mk.fumen.Page] = ()
    page: int = 0
    mix: Mapping[str, Any] = field(default_factory=dict)
    moves: Sequence[mk.Move] = ()

    @cached_property
    def rules(self) -> mk.Rules:
        options = dict(self.mix)
        if "level" in options:
            levels = self.base.levels
            if levels["system"] == "none":
                raise ValueError(f"{self.name} has no levels, so it cannot start at one")
            if 0 < levels["goal"] <= options["level"]:
                raise ValueError(f"{self.name} ends at level {levels['goal']}")
            options["levels"] = {"start": options.pop("level")}
        return self.base.replace(**options)

    @property
    def title(self) -> str:
        """The name of the rules, followed by what has been mixed into them."""
        forms = {"half_turn": "{} 180°", "level": "level {}"}
        parts = (forms.get(name, "{}").format(value) for name, value in self.mix.items())
        return ", ".join([self.name, *parts])

    @property
    def can_set_record(self) -> bool:
        """Whether a result may be a record, which needs an empty board and unknown pieces."""
        return self.seed is None and not self.queue and not self.pages

    def mixed(self, mix: Mapping[str, Any]) -> "Setup":
        """Return this setup with another mix. A `ValueError` says why it cannot be played."""
        setup = replace(self, mix=mix)
        setup.game(setup.rules, mk.Handling())
        return setup

    def starting_from(
        self, pages: Sequence[mk.fumen.Page], page: int = 0, replay: mk.Replay | None = None
    ) -> "Setup":
        """Return this setup with the board of that page, and its pieces unless `queue` is set."""
        setup = replace(self, pages=pages, page=page, moves=replay.moves() if replay else ())
        if (rules := pages[page].board.rules) == self.base:
            return setup
        # The board already has its cheese, and a new game would deal more.
        return replace(setup, name="the replay's rules", base=rules.replace(garbage={"cheese": 0}))

    def game(self, rules: mk.Rules, handling: mk.Handling, *, record: bool = False) -> mk.Game:
        """Start a game under `rules`, which are this setup's rules as adapted by a mode."""
        if self.moves:
            return self._retry(rules, handling, record)
        page = self.pages[self.page] if self.pages else mk.fumen.Page(mk.Board(rules))
        return mk.Game(
            seed=self.seed,
            handling=handling,
            board=page.board.replace(rules=rules),
            queue=self.queue or pieces_of(page),
            held=page.held,
            record=record,
        )

    def _retry(self, rules: mk.Rules, handling: mk.Handling, record: bool) -> mk.Game:
        """Start at the move's position, with the pieces that really followed."""
        move, *later = self.moves[self.page : self.page + _MOST_DEALT]
        start, board = move.position, move.board.replace(rules=rules)
        queue, bag = list(start.queue), start.bag
        for count, following in enumerate((own.position for own in later), 1):
            # The first hold uses up one more piece.
            queue[count + bool(following.held) - bool(start.held) :] = following.queue
            bag = following.bag
        is_as_dealt = not self.queue and rules.pieces == start.rules.pieces
        position = mk.Position(
            board,
            self.queue or queue,
            held=start.held,
            can_hold=start.can_hold,
            combo=start.combo,
            back_to_back=start.back_to_back,
            incoming=() if start.rules.garbage["cheese"] else start.attacks,
            bag=bag if is_as_dealt else None,
            piece=None if self.queue or self.mix else start.piece,
            pieces=start.pieces,
            sent=start.sent,
        )
        game = mk.Game.from_position(position, seed=self.seed, handling=handling, record=record)
        game.paint(board)
        return game


def pieces_of(page: mk.fumen.Page) -> tuple[str, ...]:
    """Return the kinds that `page` gives to play: those of its quiz if it has one, or its piece."""
    return page.queue or ((page.piece.kind,) if page.piece else ())


def rules_choices(folder: Path, warn: Callable[[str], None]) -> dict[str, mk.Rules]:
    """Return the presets, and the rules files in `folder`, by name."""
    choices = {name: mk.Rules(name) for name in mk.Rules.presets()}
    for path in files_in(folder, ".toml"):
        try:
            choices[path.name] = mk.Rules.load(path)
        except OSError as error:
            warn(f"Cannot read {path} ({error.strerror}).")
        except ValueError as error:
            warn(f"{error}.")
    return choices


def files_in(folder: Path, suffix: str) -> list[Path]:
    """Return the visible files of one type, sorted. A folder that cannot be listed has none."""
    try:
        paths = [path for path in folder.iterdir() if path.suffix.lower() == suffix]
        return sorted(path for path in paths if path.is_file() and not path.name.startswith("."))
    except OSError:
        return []
