"""The contents of a picture, shared by the SVG, GIF and terminal output."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby, islice
from typing import TypeVar

from minokit._enums import Action, Spin
from minokit._native import Board, Game, IllegalMoveError, Page, Piece, Position, Replay
from minokit._plurals import counted

Cell = tuple[int, int]
_T = TypeVar("_T")

MOST_ITEMS = 2000
_MOST_PREVIEWS = 6
_TURNS = (Action.ROTATE_CW, Action.ROTATE_CCW, Action.ROTATE_180)
# Characters to escape: two ranges that reorder the text around them, and two that XML forbids.
_UNSAFE = {*range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xFFFE, 0xFFFF}


@dataclass(frozen=True)
class Scene:
    """A board, with a solid `piece` and a hollow `ghost`."""

    board: Board
    piece: Piece | None = None
    ghost: Piece | None = None
    held: str | None = None
    queue: tuple[str, ...] = ()
    garbage_row: str = ""
    caption: str = ""
    least_rows: int = 4
    # The kind and the cells of each piece that is drawn on the board as one shape.
    groups: tuple[tuple[str, tuple[Cell, ...]], ...] = ()

    @property
    def rows(self) -> int:
        """The number of rows that it takes to show everything, with one to spare."""
        tops = [y + 1 for piece in (self.piece, self.ghost) if piece for _, y in piece.cells]
        top = max([len(self.board.rows), 1, *tops]) + 1
        return min(max(top, self.least_rows), self.board.rules.height)

    def cells(self) -> dict[Cell, str]:
        """Return the filled cells of the board, with the garbage row's at y = −1."""
        board, columns = self.board, range(self.board.rules.width)
        under = Board.from_text(self.garbage_row, board.rules)
        cells = {(x, y): board[x, y] for y in range(len(board.rows)) for x in columns}
        cells |= {(x, -1): under[x, 0] for x in columns}
        return {cell: kind for cell, kind in cells.items() if kind}

    def numbers(self) -> dict[Cell, int]:
        """Return a number from 1 for each cell of `groups`, to tell pieces of a kind apart."""
        kinds = [kind for kind, _ in self.groups]
        return {
            cell: kinds[: index + 1].count(kind)
            for index, (kind, cells) in enumerate(self.groups)
            for cell in cells
        }


class Drawable:
    """The base of values that make their own scene, such as `finder.Build`."""

    def _scene(self) -> Scene:
        raise NotImplementedError

    def _repr_svg_(self) -> str:
        from minokit.draw._svg import svg

        return str(svg(self))


def scene_of(subject: Board | Position | Game | Page | Drawable) -> Scene:
    if isinstance(subject, Drawable):
        return subject._scene()
    if isinstance(subject, Board):
        return Scene(subject)
    if isinstance(subject, Page):
        row = subject.garbage_row if subject.garbage_row.strip(".") else ""
        return Scene(subject.board, subject.piece, garbage_row=row, caption=subject.comment)
    if isinstance(subject, Position):
        queue = subject.queue[: _MOST_PREVIEWS + 1]
        rows = 3 * len(queue) // 2 + 4
        return Scene(subject.board, held=subject.held, queue=queue, least_rows=rows)
    if not isinstance(subject, Game):
        wanted = "a Position, a Board, a Game, a Page or a Build"
        raise TypeError(f"subject must be {wanted}, not {type(subject).__name__}")
    return Scene(
        subject.board,
        subject.piece,
        ghost=subject.ghost,
        held=subject.held,
        queue=subject.queue[:_MOST_PREVIEWS],
        caption=f"lines {subject.lines}, score {subject.score}" + ", game over" * subject.over,
        least_rows=subject.rules.visible_rows,
    )


def scenes_of_path(
    scene: Scene, start: Piece | None, path: Iterable[Action | int] | None
) -> list[Scene]:
    """Return a scene for `start`, and one for each input that takes it to the piece of `scene`.

    The inputs are `path`, or the shortest path if that is `None`. Repeats of a shift or a drop
    share a scene. Turns do not, since each may kick.
    """
    board, goal = scene.board, scene.piece
    if goal is None:
        raise ValueError("a path needs a piece")
    actions = board.path(goal, start=start) if path is None else bounded_list("path", path)
    if not (piece := start or board.spawn(goal.kind)):
        raise IllegalMoveError(f"the spawn of {goal.kind} is blocked")
    scenes = [first := Scene(board, piece, garbage_row=scene.garbage_row, caption="start")]
    runs: list[list[Action | int]] = []
    for action, group in groupby(actions):
        repeats = list(group)
        runs += [[turn] for turn in repeats] if action in _TURNS else [repeats]
    for number, run in enumerate(runs, 1):
        before, count = piece, len(run)
        for action in run:
            move = Action.SONIC_DROP if action == Action.HARD_DROP else action
            piece = board.move(piece, move) or piece
        caption = f"{number}. {Action(action).name}" + f" ×{count}" * (count > 1)
        scenes.append(replace(first, piece=piece, ghost=before, caption=caption))
    if piece.cells != goal.cells:
        raise IllegalMoveError(f"the path ends on {piece.cells}, not on {goal.cells}")
    return scenes


def scenes_of_moves(replay: Replay) -> Iterator[Scene]:
    """Yield what the player saw as each piece of `replay` locked."""
    moves, rules = replay.moves(), replay.rules
    for number, move in enumerate(moves, 1):
        after = move.position.play_unchecked(move.piece)
        held, queue = after.held, after.queue
        if number < len(moves):
            # If the next position is from before its own hold, it says what this turn's hold left.
            if (following := moves[number].position).can_hold or not rules.hold:
                held, queue = following.held, following.queue
        else:
            end = replay.play()
            # The first hold also uncovers one more piece, which only the end of the game can name.
            shown = (end.piece.kind, *end.queue) if end.piece else end.queue
            queue = shown if shown[: len(queue)] == queue else queue
        yield Scene(
            move.board,
            move.piece,
            held=held,
            queue=queue[: min(rules.previews, _MOST_PREVIEWS)],
            caption=f"piece {number}, lines {move.position.lines}",
            least_rows=rules.visible_rows,
        )


def bounded_list(name: str, items: Iterable[_T]) -> list[_T]:
    """Return `items` as a list. Raise if there are too many to draw, as in an endless iterable."""
    if not isinstance(items, Iterable):
        raise TypeError(f"{name} must be an iterable, not {type(items).__name__}")
    if len(found := list(islice(items, MOST_ITEMS + 1))) > MOST_ITEMS:
        raise ValueError(f"{name}: at most {MOST_ITEMS} can be drawn; give a slice")
    return found


def outcome(board: Board, piece: Piece) -> str:
    """Return the spin and the lines of a placement as text, such as "full spin, 2 lines"."""
    lines = board.lines_cleared(piece)
    spin = "" if piece.spin == Spin.NONE else f"{piece.spin.name.lower()} spin"
    return ", ".join(filter(None, [spin, counted(lines, "line") if lines else ""]))


def inert(text: str) -> str:
    """Return `text` with control characters escaped, so that it is safe to print or put in SVG."""
    return "".join(
        ascii(char)[1:-1]
        if ord(char) in _UNSAFE or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
        else char
        for char in text
    )
