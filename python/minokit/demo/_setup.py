"""The options that a game starts with, and the rules that the player can choose from."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import minokit as mk


@dataclass(frozen=True)
class Setup:
    """The options of a game. `name` names the rules. With no `seed`, each game gets a new one."""

    name: str
    rules: mk.Rules
    seed: int | None = None
    queue: str | None = None
    board: mk.Board | None = None
    held: str | None = None

    @property
    def can_set_record(self) -> bool:
        """Whether a result may be a record, which needs an empty board and unknown pieces."""
        return self.seed is None and not self.queue and not self.board

    def starting_from(self, page: mk.fumen.Page) -> "Setup":
        """Return this setup with the board of `page`, and its pieces unless `queue` is set."""
        queue = self.queue or "".join(pieces_of(page))
        rules = page.board.rules
        name = self.name if rules == self.rules else "the replay's rules"
        return replace(self, name=name, rules=rules, board=page.board, queue=queue, held=page.held)

    def game(self, rules: mk.Rules, handling: mk.Handling, *, record: bool = False) -> mk.Game:
        """Start a game under `rules`, which are this setup's rules as adapted by a mode."""
        board = self.board and self.board.replace(rules=rules)
        return mk.Game(
            rules,
            seed=self.seed,
            handling=handling,
            board=board,
            queue=self.queue,
            held=self.held,
            record=record,
        )


def pieces_of(page: mk.fumen.Page) -> tuple[str, ...]:
    """Return the kinds that `page` gives to play: its quiz, or else its piece."""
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
