"""The native module. This file is also the one source of its docstrings."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import (
    Any,
    Literal,
    Self,
    TypeAlias,
    TypedDict,
    Unpack,
    final,
    overload,
    type_check_only,
)

from numpy.typing import NDArray

from minokit import types
from minokit._enums import Action, Rotation, Spin
from minokit._moves import Move
from minokit.finder._arguments import Demand as _Demand
from minokit.finder._arguments import WantedSpin as _WantedSpin
from minokit.search._bot import Settings as _Settings

__all__ = [
    "_ATTACKS",
    "_DOCSTRINGS",
    "_MAX_REPLAY",
    "_MAX_TETRIO",
    "_MAX_TEXT",
    "_VERSION",
    "Board",
    "Event",
    "Explanation",
    "Game",
    "Handling",
    "IllegalMoveError",
    "Lock",
    "Match",
    "Page",
    "ParseError",
    "Piece",
    "Position",
    "Replay",
    "Rules",
    "RulesError",
    "_Games",
    "_Positions",
    "_afterstates",
    "_analyse",
    "_backend",
    "_backends",
    "_board_of",
    "_boards",
    "_build_of_moves",
    "_build_pages",
    "_check_room",
    "_checked_build",
    "_choices",
    "_cover",
    "_cut_length",
    "_cuts",
    "_decode",
    "_draws",
    "_encode",
    "_goal",
    "_is_fumen",
    "_judge",
    "_layout",
    "_load_numpy",
    "_mirrored_build",
    "_network",
    "_numbers_of",
    "_obstacle",
    "_orders",
    "_overlay",
    "_page_of",
    "_pages_of_moves",
    "_pages_of_replay",
    "_path",
    "_percent",
    "_perfect_clear_rate",
    "_perfect_clears",
    "_queue",
    "_queues",
    "_recordings",
    "_ren",
    "_seed_of_text",
    "_seeds",
    "_set_backend",
    "_setup",
    "_spin",
    "_study",
    "_suggest",
    "_unpickle",
    "_use_enums",
    "_weights",
]

_Array: TypeAlias = NDArray[Any]
_Path: TypeAlias = str | os.PathLike[str]
_Cells: TypeAlias = tuple[tuple[int, int], ...]
_Attacks: TypeAlias = int | Iterable[int | tuple[int, int | None] | tuple[int, int | None, float]]
_Pace: TypeAlias = float | Literal["keys"]
_Paces: TypeAlias = _Pace | Sequence[_Pace] | None
_Pieces: TypeAlias = tuple[tuple[str, _Cells], ...]
_Asked: TypeAlias = tuple[Board, str, bool]
_Running: TypeAlias = tuple[int, Callable[[float], object] | None]
_Rate: TypeAlias = tuple[int, int, str | None]
_EventType: TypeAlias = Literal["spawn", "move", "rotate", "hold", "lock", "garbage", "over"]

_VERSION: str
_ATTACKS: int
_DOCSTRINGS: list[str]
_MAX_TEXT: int
_MAX_REPLAY: int
_MAX_TETRIO: int

def _afterstates(
    boards: Any, kinds: Any, rules: Rules, rows: int, names: Sequence[str], threads: int
) -> list[Any]: ...
def _boards(boards: Any, rules: Rules) -> _Positions: ...
def _board_of(numbers: bytes, rules: Rules) -> Board: ...
def _check_room(count: int, size: int, what: str) -> None: ...
def _layout(rules: Rules) -> tuple[int, int, list[int], list[str], list[str], list[str]]: ...
def _numbers_of(board: Board) -> bytes: ...
def _load_numpy() -> None: ...
def _obstacle(
    board: Board, pieces: str, is_pattern: bool, lines: int, hold: bool
) -> str | None: ...
def _perfect_clear_rate(
    board: Board, pattern: str, lines: int, hold: bool, threads: int, progress: Any
) -> tuple[int, int]: ...
def _perfect_clears(
    board: Board, queue: str | Iterable[str], lines: int, hold: bool, most: int, tick: Any
) -> list[list[Piece]]: ...
def _queues(pattern: str, rules: Rules, length: int | None) -> tuple[str | None, int]: ...
def _percent(asked: _Asked, lines: int, running: _Running) -> _Rate: ...
def _path(
    asked: _Asked, lines: int, running: _Running
) -> tuple[_Rate, list[_Pieces], list[int], list[tuple[str, int]]]: ...
def _cut_length(asked: _Asked, lines: int) -> int: ...
def _draws(pattern: str, rules: Rules) -> list[list[tuple[list[str], int]]]: ...
def _choices(sets: list[bytes], wants_problem: bool) -> tuple[list[int], list[int], str]: ...
def _cover(
    builds: list[tuple[Board, _Pieces]],
    queues: tuple[str, int | None, bool],
    asked: _Demand,
    wants_sets: bool,
    running: _Running,
) -> tuple[tuple[int, list[int], int, int], list[bytes]]: ...
def _orders(
    builds: list[tuple[Board, _Pieces]], asked: _Demand, wants_kinds: bool
) -> list[tuple[int, str]]: ...
def _setup(
    asked: _Asked,
    fill: Board,
    margin: Board,
    filling: tuple[bool, int | None, bool],
    running: _Running,
) -> list[_Pieces]: ...
def _spin(
    asked: _Asked, spin: _WantedSpin, rows: tuple[int, int], running: _Running
) -> list[_Pieces]: ...
def _ren(
    board: Board, queue: str | Iterable[str], hold: bool, running: _Running
) -> tuple[Board, list[Piece]]: ...
def _checked_build(board: Board, pieces: object) -> _Pieces: ...
def _mirrored_build(board: Board, pieces: _Pieces) -> _Pieces: ...
def _build_of_moves(board: Board, moves: list[Piece]) -> _Pieces: ...
def _build_pages(board: Board, pieces: _Pieces) -> tuple[list[Page], bool]: ...
def _cuts(picture: Board) -> tuple[Board, list[_Pieces]]: ...
def _suggest(
    position: Position,
    settings: _Settings,
    limit: tuple[Game, float] | None,
) -> list[Piece]: ...
def _study(
    game: Game, settings: _Settings, taps: float | None
) -> tuple[bytes, list[Piece], float, float]: ...
def _network(goal: types.Goal) -> tuple[int, int, bytes | None]: ...
def _analyse(
    position: Position, settings: _Settings, limit: tuple[Game, float] | None, is_in_match: bool
) -> list[tuple[float, tuple[Piece, ...], int]]: ...
def _seeds(seed: Any, count: int) -> list[int]: ...
def _use_enums(action: type[Action], rotation: type[Rotation], spin: type[Spin]) -> None: ...
def _goal(rules: Rules) -> types.Goal: ...
def _judge(
    rules: Rules, moves: Sequence[tuple[Position, Piece]], settings: _Settings
) -> list[tuple[tuple[Piece, ...], tuple[Piece, ...], float]]: ...
def _recordings(
    text: str, source: Literal["tetrio", "jstris", "minokit"]
) -> list[tuple[tuple[int, int, str, Replay, str | None], list[str], str, Any, str | None]]: ...
def _seed_of_text(text: str) -> int: ...
def _weights() -> list[tuple[types.WeightName, str, list[float]]]: ...
def _overlay(board: Board, placements: Iterable[Piece]) -> tuple[Board, list[str]]: ...
def _backend() -> str: ...
def _backends() -> list[str]: ...
def _decode(text: str, rules: Rules | str) -> list[Page]: ...
def _encode(pages: Page | Board | Iterable[Page | Board]) -> str: ...
def _is_fumen(text: str, rules: Rules) -> bool: ...
def _page_of(text: str, rules: Rules) -> Page: ...
def _pages_of_moves(board: Board, placements: Iterable[Piece]) -> list[Page]: ...
def _pages_of_replay(replay: Replay) -> list[Page]: ...
def _queue(queue: str | Iterable[str], rules: Rules) -> list[str]: ...
def _set_backend(name: str) -> None: ...
def _unpickle(tag: str, payload: bytes, rules: Rules | None) -> object: ...

class RulesError(ValueError):
    """Raised when rules have an unknown name, a value out of range or options that conflict."""

class ParseError(ValueError):
    """Raised when text or stored data, such as a board, a fumen or a replay, cannot be read."""

class IllegalMoveError(ValueError):
    """Raised when a piece does not fit on the board, or cannot reach the place asked for."""

@final
class Rules:
    """The rules of a game: a preset, which is a named set of rules, with any options changed.

    The options have the same names as the keys of a rules file, and you can read each one back as
    an attribute. For an option that is a group of settings, such as `timing`, give a mapping with
    only the entries that you want to change. An unknown name or a value out of range raises
    `RulesError`.

    >>> rules = Rules("tetrio", spin="all", timing={"lock_delay": 250})
    >>> rules.rotation, rules.spin, rules.timing["lock_delay"]
    ('srs+', 'all', 250)
    """

    def __new__(
        cls, preset: str | Rules = "guideline", **options: Unpack[types.Options]
    ) -> Self: ...
    def replace(self, **options: Unpack[types.Options]) -> Rules:
        """Return a copy of these rules with the given options changed."""

    @overload
    @staticmethod
    def choices(option: Literal["rotation"]) -> tuple[types.RotationName, ...]:
        """Return every name that one of these three options can have, as a menu would list them.

        >>> Rules.choices("half_turn")
        ('none', 'no-kick', 'jstris', 'tetrio', 'dtet')
        """

    @overload
    @staticmethod
    def choices(option: Literal["half_turn"]) -> tuple[types.HalfTurnName, ...]: ...
    @overload
    @staticmethod
    def choices(option: Literal["spin"]) -> tuple[types.SpinName, ...]: ...
    @staticmethod
    def presets() -> tuple[str, ...]:
        """Return the names of all the presets, starting with the default one."""

    @staticmethod
    def load(path: _Path) -> Rules:
        """Read rules from a TOML file, which may be in UTF-8 or UTF-16.

        A mistake in the file raises a `RulesError` that names the file, the line and the key. A
        file whose name ends in `.properties` is read as a kick table in the format of the program
        solution-finder.
        """

    @staticmethod
    def from_toml(text: str) -> Rules:
        """Read rules from a string that holds the text of a rules file.

        A mistake in the text raises a `RulesError` that names the line and the key.

        >>> Rules.from_toml("width = 12") == Rules(width=12)
        True
        """

    def to_toml(self) -> str:
        """Return the text of a rules file that lists every option, and so needs no preset."""

    def shape(self, kind: str, rotation: Rotation | int = 0) -> _Cells:
        """Return the cells that a kind of piece covers in one of its rotation states.

        The cells are sorted, and each is an offset (dx, dy) from the piece's `x` and `y`.

        >>> Rules().shape("T")
        ((-1, 0), (0, 0), (0, 1), (1, 0))
        """

    @property
    def rotation(self) -> types.RotationName:
        """The rotation system, which decides how pieces turn and kick.

        A kick is a small shift that lets a piece turn where it would not otherwise fit. The systems
        are srs, srs+, nes, gameboy, ars, dtet and simple.
        """

    @property
    def half_turn(self) -> types.HalfTurnName:
        """The kicks that a 180° turn tries: none, no-kick, jstris, tetrio or dtet.

        With "none" there is no 180° turn at all. With "no-kick" the piece can only turn in place.
        """

    @property
    def floor_retry(self) -> Literal["all"] | tuple[str, ...]:
        """The kinds of piece that try again one row higher when a turn on the floor fails.

        Only the `simple` rotation system uses this option.
        """

    @property
    def moves(self) -> types.MovesName:
        """The moves that a piece may use to reach a placement: "all", "hard-drop" or "20g".

        With "all" it can shift, turn and drop in any order. With "hard-drop" it shifts and turns,
        and then drops straight down. With "20g" it falls to the ground when it appears and after
        every move, as it does under the fastest gravity.
        """

    @property
    def spin(self) -> types.SpinName:
        """The rule that decides what counts as a spin, which is a piece locked in a tight spot.

        It is one of none, immobile, immobile-t, 3-corner, 3-corner-no-wall, 3-corner-no-kick, zone,
        guideline, t-spins, t-spins+, all, all+, all-mini, all-mini+ and ultrastack.
        """

    @property
    def kick_upgrades(self) -> bool:
        """Whether a kick can make a mini a full spin, under a spin rule that has such kicks."""

    @property
    def avalanche(self) -> bool:
        """Whether the cells below the rows that a spin clears fall down to fill their columns."""

    @property
    def width(self) -> int:
        """The number of columns on the board, from 4 to 32."""

    @property
    def height(self) -> int:
        """The number of rows on the board, from 4 to 64, including the hidden ones at the top."""

    @property
    def spawn_row(self) -> int:
        """The row in which a new piece appears, counted from 0 at the bottom.

        Under srs, srs+ and simple, the piece's lowest cells are in this row. Under the other
        rotation systems, its highest cells are in the row above this one.
        """

    @property
    def visible_rows(self) -> int:
        """The number of rows that the player sees. `lock_out` applies to the rows above them."""

    @property
    def pieces(self) -> tuple[str, ...]:
        """The kinds of piece that the game deals, such as "T" and "I"."""

    @property
    def randomizer(self) -> types.RandomizerName:
        """The method that chooses the order of the pieces, such as bag, tetrio or uniform."""

    @property
    def previews(self) -> int:
        """The number of upcoming pieces that the player sees. It is the length of `Game.queue`."""

    @property
    def hold(self) -> bool:
        """Whether the player may hold a piece, which sets it aside to be played later."""

    @property
    def lock_out(self) -> bool:
        """Whether the game ends when a piece locks wholly above the visible rows.

        A piece that clears a row does not end the game in this way.
        """

    @property
    def clutch(self) -> bool:
        """Whether a line clear saves the next piece if the place where it appears is blocked.

        The piece then appears at the first height above that place where it fits.
        """

    @property
    def top(self) -> MappingProxyType[types.TopKey, Any]:
        """The settings for what else happens when the stack reaches the top of the board."""

    @property
    def timing(self) -> MappingProxyType[types.TimingKey, Any]:
        """The settings for gravity and for the game's delays, such as the lock delay."""

    @property
    def controls(self) -> MappingProxyType[types.ControlsKey, Any]:
        """The settings for what the keys do in real-time play, and the default `Handling`."""

    @property
    def levels(self) -> MappingProxyType[types.LevelsKey, Any]:
        """The settings for how the level rises."""

    @property
    def score(self) -> MappingProxyType[types.ScoreKey, Any]:
        """The settings for how many points each clear and drop earns."""

    @property
    def attack(self) -> MappingProxyType[types.AttackKey, Any]:
        """The settings for how many rows of garbage each clear sends to an opponent."""

    @property
    def garbage(self) -> MappingProxyType[types.GarbageKey, Any]:
        """The settings for how garbage, the rows that an opponent sends, enters the board."""

    @property
    def kinds(self) -> Mapping[str, Mapping[types.KindKey, Any]]:
        """The definitions of your own kinds of piece, keyed by the name of the kind."""

    @property
    def kicks(self) -> Mapping[str, Mapping[str, Any]]:
        """Your own kick tables, keyed by name. A table lists the shifts that each turn tries."""

    def _corrected(self) -> Rules: ...
    @staticmethod
    def _from_kick_file(text: str) -> Rules: ...
    def _tests(self, kind: str) -> list[list[list[tuple[int, int]]]]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...

@final
class Handling:
    """A player's settings for how held keys repeat and how drops behave.

    All times are in milliseconds. DAS (delayed auto-shift) is how long left or right must be held
    before it starts to repeat. ARR (auto-repeat rate) is the time between the repeats.

    A setting that you leave out is `None`, and each game takes it from its own rules.
    `game.handling` has every setting.

    Give either `soft_drop_factor` or `soft_drop_interval`, but not both. An interval of 0 makes
    soft drop instant.

    >>> Handling(das=100, arr=0, soft_drop_interval=0)
    Handling(das=100, arr=0, soft_drop_interval=0)
    """

    def __new__(
        cls,
        *,
        das: float | None = None,
        arr: float | None = None,
        soft_drop_factor: float | None = None,
        soft_drop_interval: float | None = None,
        das_cut: float | None = None,
        das_cancel: bool | None = None,
        drop_first: bool | None = None,
        safe_lock: bool | None = None,
    ) -> Self: ...
    def replace(
        self,
        *,
        das: float | None = None,
        arr: float | None = None,
        soft_drop_factor: float | None = None,
        soft_drop_interval: float | None = None,
        das_cut: float | None = None,
        das_cancel: bool | None = None,
        drop_first: bool | None = None,
        safe_lock: bool | None = None,
    ) -> Handling:
        """Return a copy of these settings with the given ones changed."""

    @property
    def das(self) -> float | None:
        """Delayed auto-shift: the milliseconds from pressing left or right to its first repeat."""

    @property
    def arr(self) -> float | None:
        """Auto-repeat rate: the milliseconds between repeats while left or right is held.

        With 0, the piece goes as far as it can at once.
        """

    @property
    def soft_drop_factor(self) -> float | None:
        """How many times faster than gravity a piece falls while soft drop is held.

        It is `None` if the speed is given by `soft_drop_interval` instead.
        """

    @property
    def soft_drop_interval(self) -> float | None:
        """The milliseconds that a piece takes to fall one row while soft drop is held.

        It is `None` if the speed is given by `soft_drop_factor` instead.
        """

    @property
    def das_cut(self) -> float | None:
        """The milliseconds for which a blocked repeat pauses after a turn or a new piece.

        It applies when left or right is being held against a wall or the stack.
        """

    @property
    def das_cancel(self) -> bool | None:
        """Whether, with left and right both held, releasing one restarts the other's DAS delay."""

    @property
    def drop_first(self) -> bool | None:
        """Whether a piece that falls instantly drops into a gap instead of sliding over it.

        The fall then happens after each column that the piece moves sideways. TETR.IO calls this
        "prefer soft drop over movement".
        """

    @property
    def safe_lock(self) -> bool | None:
        """Whether a hard drop is ignored for seven frames after a piece has locked by itself.

        This stops a late press from dropping the next piece by accident.
        """

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Piece:
    """A piece of one kind, at one position and in one rotation state.

    You get pieces from the methods of `Board` and `Game`. Two pieces are equal if they have the
    same kind, cells, rotation and spin. A piece is not tied to the board that made it, so you can
    use it on any board where it fits.
    """

    @property
    def kind(self) -> str:
        """The name of the piece's shape, such as "T" or "I3"."""

    @property
    def x(self) -> int:
        """The column of the centre of the square box in which the piece turns, rounded down."""

    @property
    def y(self) -> int:
        """The row of the centre of the square box in which the piece turns, rounded down."""

    @property
    def rotation(self) -> Rotation:
        """The rotation state, which says how far the piece is turned from the way it spawns."""

    @property
    def cells(self) -> _Cells:
        """The cells that the piece covers, as sorted (x, y) pairs. (0, 0) is the bottom left."""

    @property
    def spin(self) -> Spin:
        """Whether locking here would count as a full spin, a mini spin or no spin.

        This is decided when the piece is made, and does not change if you use it on another board.
        """

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Board:
    """A grid of cells, together with the rules that it is played under. `Board()` is empty.

    A board never changes: methods such as `place` return a new one. Two boards are equal if their
    rules, `unknown_rows` and `solid_rows` are equal, and each cell has the same colour in both.

    `board[x, y]` is the cell in column x and row y, counted from (0, 0) at the bottom left. It is
    `None` if the cell is empty, "X" if it is garbage (a grey cell), and otherwise the kind of the
    piece that filled it. A cell off the board raises `IndexError`. Any method that takes a piece
    raises `IllegalMoveError` if the piece does not fit on the board.

    >>> board = Board()
    >>> print(board.place(board.piece("T", 1, 0)))
    .T........
    TTT.......
    """

    def __new__(cls, rules: Rules | str = "guideline") -> Self: ...
    @staticmethod
    def from_text(text: str, rules: Rules | str = "guideline") -> Board:
        """Read a board from text, with the top row first and a new line or "/" between rows.

        "." is an empty cell and "X" is garbage. A cell of a piece is the letter of its kind, except
        that I3 is written "3" and L3 is written "C". Full rows stay on the board until the next
        piece locks.

        The text from `str(board)` reads back as an equal board. The forms used in chats and wikis
        are understood too: other marks for cells, spaces, walls, a floor, a title, a code fence and
        square emoji. Text that cannot be read raises a `ParseError` that names the line and the
        row.

        >>> Board.from_text("T........./XXXX.XXXXX")[0, 1]
        'T'
        """

    @staticmethod
    def from_fumen(text: str, rules: Rules | str = "guideline") -> Board:
        """Return the board on the first page of a fumen, without that page's piece.

        A fumen is a string such as "v115@...", in which players share one or more diagrams, called
        pages. See `fumen.decode` for the details.

        >>> print(Board.from_fumen("https://fumen.zui.jp/?v115@bhI8KeAgH"))
        XXXXXXXXX.
        """

    @staticmethod
    def from_rows(rows: Iterable[int], rules: Rules | str = "guideline") -> Board:
        """Return a board from one integer for each row, starting with the bottom row.

        Bit x of an integer is set if column x is filled. The filled cells are all garbage.

        >>> print(Board.from_rows([0b111, 0b10]))
        .X........
        XXX.......
        """

    def to_fumen(self) -> str:
        """Return the board as a fumen of one page, the string in which players share diagrams.

        See `fumen.encode` for the boards that a fumen can hold.
        """

    @property
    def rules(self) -> Rules:
        """The rules that this board is played under."""

    @property
    def key(self) -> bytes:
        """Bytes that identify the board's size and which cells are filled, ignoring colours.

        Use it as a dictionary key, to notice when a search reaches the same board twice. Boards
        that differ in their `unknown_rows` or `solid_rows` have different keys.
        """

    @property
    def unknown_rows(self) -> int:
        """The number of rows, from the floor, that never clear.

        Beyond any `solid_rows`, there are such rows only if the board comes from a `Position` in
        which garbage with an unknown hole has entered. A game that starts on such a board draws
        those holes from its seed.
        """

    @property
    def solid_rows(self) -> int:
        """The number of full rows on the floor that stay for the rest of the game, as in Jstris.

        Garbage enters above them, and a clear that leaves only them is a perfect clear.
        """

    @property
    def rows(self) -> tuple[int, ...]:
        """One integer for each row, from the bottom row up to the highest row that has a cell.

        Bit x of an integer is set if column x is filled.
        """

    @property
    def heights(self) -> tuple[int, ...]:
        """The height of each column: the number of rows up to and including its highest cell."""

    @property
    def holes(self) -> int:
        """The number of empty cells that have a filled cell somewhere above them."""

    def mirror(self) -> Board:
        """Return the board flipped from left to right. J and L swap colours, as do S and Z.

        >>> print(Board.from_text("JJJ.SS...X").mirror())
        X...ZZ.LLL
        """

    def replace(
        self,
        cells: Mapping[tuple[int, int], str | None] | None = None,
        *,
        rules: Rules | str | None = None,
        unknown_rows: int | None = None,
        solid_rows: int | None = None,
    ) -> Board:
        """Return a copy of the board with some cells changed, or with other rules.

        `cells` maps (x, y) to a kind, to "X" for garbage or to `None` for an empty cell. Full rows
        are not cleared. If the new rules cannot hold one of the board's existing cells, this raises
        `RulesError`. Emptying a cell of the highest unknown row makes that row known.

        >>> print(Board().replace({(0, 0): "X", (2, 0): "L"}))
        X.L.......
        """

    def spawn(self, kind: str) -> Piece | None:
        """Return a new piece in its starting place at the top, or `None` if that is blocked."""

    def piece(
        self,
        kind: str,
        x: int,
        y: int,
        rotation: Rotation | int = 0,
        *,
        spin: Spin | int | None = None,
    ) -> Piece:
        """Return a piece of the given kind and rotation, with its centre at (x, y).

        Its spin is judged as if its last move had not been a turn. Give `spin` to set it yourself.
        """

    def piece_on(
        self, kind: str, cells: Iterable[Sequence[int]], *, spin: Spin | int | None = None
    ) -> Piece:
        """Return the piece of the given kind that covers exactly `cells`.

        If several rotation states cover those cells, the piece is in the first of them. Its spin is
        decided as in `piece`. Raises `IllegalMoveError` if the cells are not a shape of `kind`.

        >>> Board().piece_on("T", [(0, 0), (0, 1), (0, 2), (1, 1)])
        <Piece T x=0 y=1 rotation=RIGHT spin=NONE>
        """

    def move(self, piece: Piece, action: Action | int) -> Piece | None:
        """Return `piece` after one input, such as a shift or a turn, or `None` if it is blocked.

        The actions `HOLD` and `HARD_DROP` need a `Game`, so they raise `ValueError` here.

        >>> board = Board()
        >>> board.move(board.piece("T", 4, 0), Action.ROTATE_CW)
        <Piece T x=3 y=1 rotation=RIGHT spin=NONE>
        """

    def explain(self, piece: Piece, action: Action | int) -> Explanation:
        """Return an `Explanation` of a turn: the kicks that it tries, and whether it is a spin.

        An action that is not a turn raises `ValueError`.

        >>> board = Board()
        >>> turn = board.explain(board.piece("T", 4, 0), Action.ROTATE_CW)
        >>> turn.kicks[turn.fitted], turn.spins["guideline"].name
        ((-1, 1), 'NONE')
        """

    def placements(self, kind_or_piece: str | Piece) -> list[Piece]:
        """Return every placement of a piece: each way in which it can come to rest on this board.

        Give a kind to start from a newly spawned piece, or a `Piece` to start from where that piece
        is. It moves by the shifts, soft drops and turns that the rules' `moves` option allows, with
        no time limit.

        Two placements count as different if they differ in their cells or in their spin. Each is
        given in the first rotation state that can cover its cells. The list is sorted by spin,
        rotation, x and y. It is empty if the place where the piece would spawn is blocked.

        >>> Board().placements("O")[0]
        <Piece O x=0 y=0 rotation=SPAWN spin=NONE>
        """

    def count_placements(self, kind: str | Piece) -> int:
        """Return the length of the list that `placements` would give, without building it."""

    def path(
        self,
        placement: Piece,
        *,
        start: Piece | None = None,
        actions: Iterable[Action | int] | None = None,
    ) -> list[Action]:
        """Return the shortest list of inputs that takes a piece to `placement` and locks it.

        The piece ends on the same cells and with the same spin as `placement`, though it may be in
        another rotation state. The list always ends with `HARD_DROP`.

        The piece begins at `start`, or by default where it spawns. Only the inputs in `actions` are
        used, which by default is all of them, and their order decides between paths of equal
        length. The path obeys the rules' `moves` option, so under "20g" each fall is listed as an
        input. Raises `IllegalMoveError` if there is no path.

        >>> board = Board()
        >>> [action.name for action in board.path(board.piece("O", 0, 0))]
        ['DAS_LEFT', 'HARD_DROP']
        """

    def finesse(self, placement: Piece) -> int | None:
        """Return the fewest key presses that take a new piece to `placement`.

        Players call it finesse to use no more presses than this, and a finesse fault to use more. A
        press is a tap of left or right, holding one of them down, or a quarter turn. The final hard
        drop is not counted. The result is `None` if the piece cannot be dropped straight into
        place, because it has to slide or turn under other cells.

        >>> board = Board()
        >>> board.finesse(board.piece("O", 1, 0))
        2
        """

    def _finesse_keys(self, placement: Piece) -> list[Action]: ...
    def lines_cleared(self, piece: Piece) -> int:
        """Return the number of rows that would clear if `piece` were placed where it is."""

    def place(self, piece: Piece) -> Board:
        """Return the board after `piece` has locked and any full rows have cleared.

        The piece locks exactly where it is. It is not dropped first, and nothing checks that a
        player could get it there. The rules of the top of the board apply, as in a game.
        """

    def perft(self, queue: str | Iterable[str], threads: int = 1) -> int:
        """Count the different sequences of placements with which `queue` can be played.

        This count, called perft as in chess programming, is used to test and time move generators.
        The queue may have up to 64 pieces. Full rows clear as usual, and hold is not used.

        Other Python threads can run during the count, and Ctrl-C stops it.

        >>> Board().perft("IOL")
        5266
        """

    def _repr_svg_(self) -> str: ...
    def __getitem__(self, cell: tuple[int, int], /) -> str | None: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...

@final
class Explanation:
    """The details of one turn, from `Board.explain`: what it tried, and whether it is a spin.

    A turn tries a list of small shifts, called kick tests, and takes the first one at which the
    piece fits. If none fits, `fitted` and `piece` are `None`, and every other attribute except
    `kicks` and `tests` is empty.
    """

    @property
    def kicks(self) -> _Cells:
        """The shift (dx, dy) of every test in order, including those after the one that fitted."""

    @property
    def tests(self) -> tuple[_Cells, ...]:
        """For each test, the sorted cells that the piece would cover.

        Some of these cells may be filled or off the board.
        """

    @property
    def fitted(self) -> int | None:
        """The index in `kicks` of the first test at which the piece fits, or `None`."""

    @property
    def piece(self) -> Piece | None:
        """The piece after the turn, the same as `Board.move` returns."""

    @property
    def corners(self) -> _Cells:
        """The four cells diagonally next to the middle of a T. It is empty for other kinds.

        The two front corners, on the side to which the T points, come first.
        """

    @property
    def filled_corners(self) -> _Cells:
        """The `corners` that are filled or off the board. Most T-spin rules ask for three."""

    @property
    def blocked(self) -> _Cells:
        """The directions in which the turned piece cannot move.

        The three that are checked are left (-1, 0), right (1, 0) and up (0, 1).
        """

    @property
    def spins(self) -> dict[types.SpinName, Spin]:
        """For the name of each spin rule, how it would judge the piece if it locked there."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Lock:
    """The result of one piece locking, which is the moment when it becomes part of the board."""

    @property
    def piece(self) -> Piece:
        """The piece, in the place where it locked.

        If two rotation states cover the same cells, as for an S, a piece that was steered by
        keys is given in the one that `placements` lists, however it was turned.
        """

    @property
    def lines(self) -> int:
        """The number of rows that it cleared."""

    @property
    def spin(self) -> Spin:
        """Whether it counted as a full spin, a mini spin or no spin."""

    @property
    def score(self) -> int:
        """The points for this lock, not counting those earned for each row of a drop."""

    @property
    def attack(self) -> int:
        """The rows of garbage that this lock earned, before any were used to cancel.

        It includes any bonus for a perfect clear, and any surge (see `Game.surge`).
        """

    @property
    def sent(self) -> int:
        """The rows of `attack` that were left for the opponent after cancelling waiting garbage."""

    @property
    def attacks(self) -> tuple[int, ...]:
        """The rows of each separate attack that the opponent receives. They add up to `sent`.

        A surge is up to three attacks, and the bonus for a perfect clear is one of its own. Each
        attack gets its own hole.
        """

    @property
    def combo(self) -> int:
        """The number of pieces in a row that have cleared rows, including this one.

        It is 0 if this piece cleared nothing.
        """

    @property
    def back_to_back(self) -> int:
        """The length of the back-to-back chain after this lock, or 0 if there is no chain.

        The chain counts difficult clears, such as four rows at once or a spin, that have no
        ordinary clear between them.
        """

    @property
    def perfect_clear(self) -> bool:
        """Whether the rows that it cleared left the board completely empty."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Event:
    """Something that happened during real-time play or in a replay, such as a move or a lock."""

    @property
    def type(self) -> _EventType:
        """What happened: "spawn", "move", "rotate", "hold", "lock", "garbage" or "over".

        Later releases may add more types.
        """

    @property
    def time(self) -> float:
        """When it happened, in milliseconds on the game's clock."""

    @property
    def piece(self) -> Piece | None:
        """The piece just after it spawned, moved, turned or locked.

        For a "hold" event, it is the piece that went into hold.
        """

    @property
    def lock(self) -> Lock | None:
        """The result of the lock for a "lock" event, and otherwise `None`."""

    @property
    def rows(self) -> int | None:
        """The number of rows that entered the board for a "garbage" event, and otherwise `None`."""

    @property
    def finesse_fault(self) -> bool:
        """Whether this is the lock of a piece that took more presses than `Board.finesse` gives.

        The presses are those of the shifts and turns, made while the piece was in play.
        """

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

# Every event is an `Event`. These let a type checker tell from its `type` what else it has.
@type_check_only
class _PieceEvent(Event):  # type: ignore[misc]
    @property
    def type(self) -> Literal["spawn", "move", "rotate", "hold"]: ...
    @property
    def piece(self) -> Piece: ...

@type_check_only
class _LockEvent(Event):  # type: ignore[misc]
    @property
    def type(self) -> Literal["lock"]: ...
    @property
    def piece(self) -> Piece: ...
    @property
    def lock(self) -> Lock: ...

@type_check_only
class _GarbageEvent(Event):  # type: ignore[misc]
    @property
    def type(self) -> Literal["garbage"]: ...
    @property
    def rows(self) -> int: ...

@type_check_only
class _OverEvent(Event):  # type: ignore[misc]
    @property
    def type(self) -> Literal["over"]: ...

_AnyEvent: TypeAlias = _PieceEvent | _LockEvent | _GarbageEvent | _OverEvent

@type_check_only
class _PositionFields(TypedDict, total=False):
    board: Board
    queue: str | Iterable[str]
    held: str | None
    can_hold: bool
    combo: int
    back_to_back: int
    incoming: _Attacks
    bag: str | Iterable[str] | None
    piece: Piece | None
    pieces: int
    sent: int
    lines: int
    level: int | None
    combo_surplus: int
    time: float
    unknown_rows: int
    over: bool

@final
class Position:
    """Everything that a player can know about a game as a piece spawns, and nothing hidden.

    A position never changes: playing a move returns a new one. `queue` starts with the piece in
    play, and when it runs out there are no more moves. `incoming` is the garbage that is waiting to
    enter the board. Give it as a number of rows, or as a list of attacks, each of which is `rows`,
    `(rows, hole)` or `(rows, hole, delay)`. Every argument can be read back as the attribute of the
    same name, where its meaning is described.

    Two positions are equal if every sequence of moves has the same results in both, apart from the
    points scored. A `dict` or a `set` therefore notices when different orders of moves lead to the
    same position.

    >>> board = Board.from_text("XX......../X...XXXXXX/XX.XXXXXXX")
    >>> position = Position(board, "TIOSZ", back_to_back=1, incoming=3)
    >>> best = max(position.children(), key=lambda child: child.last_lock.attack)
    >>> best.last_lock.attack, best.last_lock.sent, best.incoming, best.queue
    (5, 2, 0, ('I', 'O', 'S', 'Z'))
    """

    def __new__(
        cls,
        board: Board,
        queue: str | Iterable[str],
        *,
        held: str | None = None,
        can_hold: bool = True,
        combo: int = 0,
        back_to_back: int = 0,
        incoming: _Attacks = 0,
        bag: str | Iterable[str] | None = None,
        piece: Piece | None = None,
        pieces: int | None = None,
        sent: int = 0,
        lines: int = 0,
        level: int | None = None,
        combo_surplus: int = 0,
        time: float = 0,
        unknown_rows: int | None = None,
        over: bool = False,
    ) -> Self: ...
    def replace(self, **changes: Unpack[_PositionFields]) -> Position:
        """Return a copy with some of the constructor's arguments changed, and no `last_lock`."""

    def placements(self) -> list[Piece]:
        """Return the possible moves: every place where a piece can come to rest on this turn.

        The placements of the piece in play come first. Those of the piece that holding would bring
        follow, if that piece is known and is of another kind. The list is empty when the queue has
        run out or the game is over.
        """

    def play(self, piece: Piece, *, ms: float | None = None) -> Position:
        """Return the position after playing `piece`, which must be one of the `placements`.

        It uses hold first if the move needs that, and then does everything that `Game.place` does.
        Any other piece raises `IllegalMoveError`.

        With `ms`, the move takes that many milliseconds, and only the attacks whose `delays` are
        over by then can enter. Without it, no time passes and every confirmed attack can enter.

        >>> position = Position(Board(), "OT", incoming=[(4, 0, 300)])
        >>> piece = position.placements()[0]
        >>> position.play(piece, ms=250).delays, position.play(piece, ms=300).delays
        ((50.0,), ())
        """

    def play_unchecked(self, piece: Piece) -> Position:
        """Return the position after playing `piece`, without checking that it can get there.

        Use this for a move that another engine has already judged. The piece's own `spin` is
        trusted. It raises `IllegalMoveError` only if the piece does not fit, or if its kind cannot
        be played now.
        """

    def children(self, *, ms: float | None = None) -> list[Position]:
        """Return what `play` gives for each of the `placements`, in the same order."""

    @property
    def rules(self) -> Rules:
        """The rules of the position, which are those of its board."""

    @property
    def board(self) -> Board:
        """The board. A position keeps no colours, so every filled cell reads as garbage, "X".

        The exception is under rules that reward clearing garbage. There, the cells of a row that
        has no garbage in it read as "I".
        """

    @property
    def queue(self) -> tuple[str, ...]:
        """The kinds of the known pieces in order, starting with the piece in play."""

    @property
    def held(self) -> str | None:
        """The kind of the piece in hold, or `None` if the hold is empty."""

    @property
    def can_hold(self) -> bool:
        """False if hold has already been used on this turn.

        Under rules that have no hold, holding is impossible whatever this says.
        """

    @property
    def combo(self) -> int:
        """The number of pieces in a row that have cleared rows, or 0 if the last one did not."""

    @property
    def back_to_back(self) -> int:
        """The number of difficult clears in a row, or 0 for none. See `Lock.back_to_back`."""

    @property
    def incoming(self) -> int:
        """The total number of rows of garbage that are waiting to enter the board."""

    @property
    def attacks(self) -> tuple[tuple[int, int | None], ...]:
        """The attacks that are waiting to enter the board, oldest first, as `(rows, hole)`.

        `hole` is the column of the gap in those rows, or `None` if it is not known.
        """

    @property
    def delays(self) -> tuple[float, ...]:
        """For each of `attacks`, the milliseconds until it may enter.

        It is 0 for an attack that is ready, and infinity for one that has not been confirmed.
        """

    @property
    def bag(self) -> tuple[str, ...] | None:
        """The kinds still to be dealt from the bag after the queue, or `None` if not known.

        A bag is one of each kind of piece, dealt in a random order.
        """

    @property
    def piece(self) -> Piece | None:
        """The piece in play, if it has moved so that its placements differ from a new piece's.

        Otherwise it is `None`.
        """

    @property
    def pieces(self) -> int:
        """The number of pieces locked so far.

        It decides whether the game is still in its opener, the first pieces of a game, during which
        some rules let an attack cancel twice as much garbage. If you leave it out, only an empty
        board is taken to be at the start of its game.
        """

    @property
    def surge(self) -> int:
        """The rows that the back-to-back chain has charged, as in `Game.surge`."""

    @property
    def heights(self) -> tuple[int, ...]:
        """The height of each column, as in `Board.heights`."""

    @property
    def holes(self) -> int:
        """The number of holes, as in `Board.holes`."""

    def _quad_points(self) -> int: ...
    def mirror(self) -> Position:
        """Return the position flipped from left to right, with no `last_lock`.

        J and L swap everywhere, as do S and Z, and the holes of the waiting attacks flip too.
        Raises `ValueError` if the rules have no kind that is the mirror image of one of its pieces.

        >>> Position(Board.from_text("XX........"), "JST").mirror()
        Position(Board.from_text('........XX', 'guideline'), 'LZT')
        """

    @property
    def sent(self) -> int:
        """The number of rows of garbage sent so far.

        During the opener (see `pieces`), it decides whether an attack cancels twice as much.
        """

    @property
    def lines(self) -> int:
        """The number of rows cleared so far."""

    @property
    def level(self) -> int:
        """The current level. By default it is the level that the rules give for `lines`."""

    @property
    def combo_surplus(self) -> int:
        """The rows cleared in the current combo, not counting the first row of each clear.

        Only the scoring of the `tgm` preset uses this number.
        """

    @property
    def time(self) -> float:
        """The milliseconds played so far, which matter under rules whose attacks grow with time.

        A move adds to it only if it is played with `ms`.
        """

    @property
    def unknown_rows(self) -> int:
        """The number of rows from the floor up to the highest garbage whose hole is not known.

        A position never guesses where a hole is. Garbage with an unknown hole enters as completely
        filled rows, and none of the rows counted here can be cleared. The default is the board's.
        """

    @property
    def over(self) -> bool:
        """Whether the game has ended. Running out of queue does not count as the end."""

    @property
    def last_lock(self) -> Lock | None:
        """The result of the move that led to this position, or `None` if there was none.

        Its `score` takes no account of soft drops, or of any limit that the rules put on the score.
        """

    def _repr_svg_(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...

@final
class Game:
    """One player's game: a board, the piece in play, the next pieces, the hold and the score.

    Play it turn by turn with `apply` and `place`, or in real time with `press`, `release` and
    `advance`. Once the game is over, inputs and time have no effect.

    The rules default to those of `board`, or to `guideline` if there is no board. Giving rules that
    conflict with the board's raises `RulesError`. The pieces in `queue` are dealt first, and random
    ones follow. `seed` is any 64-bit integer, signed or unsigned, and is random by default. The
    same seed gives the same game on every platform and in every release. With `record=True`, the
    game keeps a `replay` of itself.

    >>> game = Game(seed=1, queue="I")
    >>> game.place(game.placements()[0]).lines
    0
    >>> print(game.board)
    IIII......
    """

    def __new__(
        cls,
        rules: Rules | str | None = None,
        *,
        seed: int | None = None,
        handling: Handling | None = None,
        board: Board | None = None,
        queue: str | Iterable[str] | None = None,
        held: str | None = None,
        record: bool = False,
    ) -> Self: ...
    @staticmethod
    def from_position(
        position: Position,
        *,
        seed: int | None = None,
        handling: Handling | None = None,
        record: bool = False,
    ) -> Game:
        """Return a game that starts from `position`, with a score of 0.

        `seed` decides everything that the position does not know: the order of the pieces left in
        the bag, the pieces after those, and where the holes in garbage are. Attacks that are not
        confirmed get the tickets 1, 2 and so on.

        >>> game = Game.from_position(Position(Board(), "TIOSZJ", bag="L"), seed=7)
        >>> _ = game.apply(Action.HARD_DROP)
        >>> game.queue
        ('O', 'S', 'Z', 'J', 'L')
        """

    def paint(self, board: Board) -> None:
        """Give the filled cells the colours that they have in `board`, as a position has none.

        `board` must have the game's rules and the same cells filled. Only the look of the game
        changes, and its replay does not record that.
        """

    def apply(self, action: Action | int) -> bool:
        """Make one input without letting any time pass, and return whether it had an effect.

        After a hard drop, the next piece appears at once, in the place that `Board.spawn` gives.
        """

    def placements(self, hold: bool = True, *, taps: float | None = None) -> list[Piece]:
        """Return every place where the piece in play can come to rest, from where it is now.

        If `hold` is true, the list goes on with the placements of the piece that holding would
        bring, unless that piece is of the same kind or no preview shows it. The list is empty
        between pieces and once the game is over.

        By default the player has unlimited time. With `taps`, the list has only the placements that
        a player who makes that many shifts a second can reach from this moment, under the game's
        gravity and locking rules. `taps` must be above 0 and no more than the frame rate.
        """

    def schedule(self, piece: Piece, *, taps: float) -> list[tuple[float, str, tuple[Any, ...]]]:
        """Return the timed key presses and releases that lock `piece` in real-time play.

        Each item is a time, the name of a method of `Game` and its arguments, as in
        `Replay.inputs`. Once the last of these calls has been made, the piece has locked. Raises
        `IllegalMoveError` unless `piece` is one of `placements(taps=taps)`.

        >>> game = Game(queue="O")
        >>> calls = game.schedule(game.placements()[2], taps=10)
        >>> [(time, action.name) for time, method, (action,) in calls if method == "press"]
        [(0.0, 'LEFT'), (100.0, 'LEFT'), (200.0, 'HARD_DROP')]
        """

    def place(self, placement: Piece) -> Lock:
        """Play a whole move at once: lock `placement`, and return the result.

        If the placement is not of the kind in play, hold is used first. All delays are skipped, and
        no points are earned for dropping. Raises `IllegalMoveError` if the piece cannot reach that
        place with that spin.

        Only the garbage that is ready enters: see `delays`.
        """

    def press(self, action: Action | int) -> list[_AnyEvent]:
        """Press the key for `action`, and return the events that this caused.

        The key stays down until you `release` it.
        """

    def charge(self, action: Action | int) -> list[_AnyEvent]:
        """Treat a key as having been held for a long time, and return the events that this caused.

        Use it for a key that the player held during a countdown. Left or right starts repeating at
        once, without waiting for DAS, and soft drop carries on. No other key acts.
        """

    def release(self, action: Action | int) -> list[_AnyEvent]:
        """Release the key for `action`, and return the events that this caused."""

    def advance(self, ms: float) -> list[_AnyEvent]:
        """Let `ms` milliseconds pass, and return the events that happened in that time.

        The game plays out the same whether you advance it in one long call or in many short ones. A
        call that would cause more than a million events raises `ValueError`.

        >>> [(event.type, event.time) for event in Game().advance(1500)]
        [('move', 0.0), ('move', 1000.0)]
        """

    def add_garbage(self, rows: int, hole: int) -> None:
        """Push `rows` rows of garbage in under the stack at once, with a gap in column `hole`.

        The piece in play is lifted if it would otherwise overlap the stack.
        """

    def add_solid_rows(self, rows: int) -> None:
        """Do what `add_garbage` does, but with full rows that never clear, as Jstris has them.

        `Board.solid_rows` counts them. Garbage that comes later enters above them.
        """

    def receive(self, rows: int, hole: int | None = None) -> None:
        """Receive an attack: `rows` rows of garbage that wait to enter the board.

        While they wait, the player's own attacks can cancel them, unless the rules have cheese.
        Their gap is in column `hole`, which by default is chosen at random when they enter.
        Receiving an attack never changes which pieces are dealt.
        """

    def announce(self, rows: int, hole: int | None = None, seen: int | None = None) -> int:
        """Receive an attack that cannot enter yet, and return a ticket to pass to `confirm`.

        This is `receive` split into two steps, for play over a network. `seen` is the number of
        rows sent by this game that had reached the opponent when it attacked. If the rules have
        `cancels_in_flight`, the sent rows that had not yet arrived cancel this attack on its way.

        >>> game = Game("tetrio")
        >>> game.confirm(game.announce(4, hole=0))
        >>> game.attacks
        ((4, 0),)
        """

    def confirm(self, ticket: int) -> None:
        """Confirm an attack from `announce`, which starts the delay after which it can enter.

        Nothing happens if the attack has already been cancelled.
        """

    def copy(self, seed: int | None = None) -> Game:
        """Return an independent copy of the game, which by default has the same pieces to come.

        With a `seed`, everything that the player can see stays the same, but the hidden future
        changes. The pieces after the previews, and the holes of garbage that has not entered, are
        drawn again in a way that the rules allow. A copy made with a seed does not record a replay.
        """

    @property
    def rules(self) -> Rules:
        """The rules of the game."""

    @property
    def seed(self) -> int:
        """The number that decides the order of the pieces and where the holes in garbage are."""

    @property
    def handling(self) -> Handling:
        """The player's settings for held keys and drops. The rules supply the defaults."""

    @property
    def board(self) -> Board:
        """The board as it is now, without the piece in play."""

    @property
    def position(self) -> Position | None:
        """The game as a `Position`, which has only what the player can know.

        It is `None` between pieces and once the game is over.
        """

    @property
    def piece(self) -> Piece | None:
        """The piece in play, or `None` between pieces and once the game is over."""

    @property
    def ghost(self) -> Piece | None:
        """The piece in play, moved down to where a hard drop would lock it."""

    @property
    def lock_progress(self) -> float:
        """How much of its lock delay the piece has used, from 0 to 1.

        The lock delay is the time for which a piece may rest on the ground before it locks.
        """

    @property
    def held(self) -> str | None:
        """The kind of the piece in hold, or `None` if the hold is empty."""

    @property
    def queue(self) -> tuple[str, ...]:
        """The kinds of the upcoming pieces that the player can see, starting with the next one."""

    @property
    def score(self) -> int:
        """The points scored so far."""

    @property
    def lines(self) -> int:
        """The number of rows cleared so far."""

    @property
    def level(self) -> int:
        """The current level."""

    @property
    def over(self) -> bool:
        """Whether the game has ended."""

    @property
    def reason(self) -> Literal["goal", "block-out", "lock-out", "garbage", "forfeit"] | None:
        """Why the game ended, or `None` while it goes on.

        With "goal", it reached the level or the lines that its rules ask for. With "block-out", a
        new piece had no room to spawn. With "lock-out", a piece locked above the visible rows. With
        "garbage", the stack or the piece was pushed through the ceiling. With "forfeit", the
        player gave up a match.
        """

    @property
    def finesse_fault(self) -> bool:
        """Whether a hard drop now would be a finesse fault, as `Event.finesse_fault` defines it."""

    @property
    def pieces(self) -> int:
        """The number of pieces locked so far."""

    @property
    def attack(self) -> int:
        """The rows of garbage earned so far, before any were used to cancel.

        In a game that starts from a position, it starts at the position's `sent`.
        """

    @property
    def sent(self) -> int:
        """The rows of garbage sent so far, after cancelling."""

    @property
    def can_hold(self) -> bool:
        """Whether the player could use hold at this moment."""

    @property
    def combo(self) -> int:
        """The number of pieces in a row that have cleared rows, or 0 if the last one did not."""

    @property
    def back_to_back(self) -> int:
        """The number of difficult clears in a row, or 0 for none. See `Lock.back_to_back`."""

    @property
    def surge(self) -> int:
        """The rows of attack that the back-to-back chain has saved up, to send when it breaks.

        It is 0 until the chain is long enough, and is always 0 under rules that have no surge.
        """

    @property
    def incoming(self) -> int:
        """The total number of rows of garbage that are waiting to enter the board."""

    @property
    def attacks(self) -> tuple[tuple[int, int | None], ...]:
        """The attacks that are waiting to enter the board, oldest first, as `(rows, hole)`.

        `hole` is the column of the gap in those rows, or `None` if it is not known.
        """

    @property
    def delays(self) -> tuple[float, ...]:
        """For each of `attacks`, the milliseconds until it may enter.

        It is 0 for an attack that is ready, and infinity for one that has not been confirmed. Until
        the game's first call in real time, every confirmed attack is ready.
        """

    @property
    def time(self) -> float:
        """The milliseconds played so far. The clock stops when the game ends."""

    @property
    def last_lock(self) -> Lock | None:
        """The result of the most recent lock, or `None` if no piece has locked yet."""

    @property
    def replay(self) -> Replay | None:
        """A recording of the game so far, or `None` unless it was made with `record=True`."""

    def _step_to(self, subframe: float) -> list[_AnyEvent]: ...
    def _set_clock(self, mode: str) -> None: ...
    def _drift(self, action: Action) -> bool: ...
    def _forfeit(self) -> None: ...
    def _repr_svg_(self) -> str: ...
    def __copy__(self) -> Game: ...
    def __deepcopy__(self, memo: object, /) -> Game: ...

@final
class Match:
    """Two games that attack each other. The players are numbered 0 and 1.

    `pps` says how the players move. With `None`, both place a piece at the same moment, turn by
    turn, and no time passes. A number is a pace in pieces a second, from 0.001 to 1000: the player
    places its first piece at once, and gravity does not move its pieces. "keys" stands for a player
    who presses keys in real time. Give one value for both players, or a pair.

    Each player is dealt pieces of its own, which follow from `seed`. With `record=True` the match
    can be saved. It ends when either game does.

    >>> match = Match("tetrio", seed=1, pps=(1, 2.5))
    >>> while not match.over:
    ...     _ = match.place([match.position(player).placements()[0] for player in match.due])
    >>> match.winner
    0
    """

    def __new__(
        cls,
        rules: Rules | str | None = "guideline",
        *,
        seed: int | None = None,
        pps: _Paces = None,
        record: bool = False,
    ) -> Self: ...
    @staticmethod
    def from_games(first: Game, second: Game, *, pps: _Paces = None) -> Match:
        """Return a match between copies of two games, which go on from where they stand.

        Their rules may differ, as for a handicap. The match can be saved if both games record.
        Under a clock, the game that has been played for less time first waits for the other.
        """

    def place(self, pieces: Iterable[Piece]) -> list[Lock]:
        """Play one piece for each player in `due`, at the same moment, and return their locks.

        If both players have a pace, the clock then runs on to the next move. If either piece is not
        one of its player's placements, `IllegalMoveError` is raised and neither is played.
        """

    def press(self, player: int, action: Action | int) -> list[_AnyEvent]:
        """Press a key for a player who has keys, as `Game.press` does, and return its events."""

    def charge(self, player: int, action: Action | int) -> list[_AnyEvent]:
        """Treat a player's key as having been held for a long time, as `Game.charge` does."""

    def release(self, player: int, action: Action | int) -> list[_AnyEvent]:
        """Release a player's key, as `Game.release` does, and return its events."""

    def advance(self, ms: float) -> tuple[list[_AnyEvent], list[_AnyEvent]]:
        """Let `ms` milliseconds pass, and return the events of each player's game.

        It stops early when a player with a pace falls due, or when the match ends; `time` says how
        far it went. The match plays out the same however its time is cut into calls.
        """

    def forfeit(self, *players: int) -> None:
        """Give up the match for a player. If you name both, it is a draw."""

    def position(self, player: int) -> Position | None:
        """Return a player's position, or `None` between its pieces and once its game is over."""

    def copy(self, seed: int | None = None) -> Match:
        """Return an independent copy. A `seed` draws what is hidden anew, as in `Game.copy`."""

    def save(self, path: _Path, *, names: Sequence[str] = ("", "")) -> None:
        """Write both games to a file that `minokit.load` reads, with the players' `names`.

        If that fails, any file already at `path` is unchanged.
        """

    @property
    def due(self) -> tuple[int, ...]:
        """The players who must place a piece now. It is empty once the match is over."""

    @property
    def games(self) -> tuple[Game, Game]:
        """Copies of the two games. Time never moves the piece of a player who has a pace."""

    @property
    def time(self) -> float:
        """The milliseconds played so far. The clock stops when the match ends."""

    @property
    def over(self) -> bool:
        """Whether the match has ended."""

    @property
    def winner(self) -> int | None:
        """The player who reached the rules' goal, or whose opponent topped out or forfeited.

        It is `None` while the match goes on, and if both games end alike at the same moment.
        """

    def _to_json(self, names: Sequence[str]) -> str: ...
    def __copy__(self) -> Match: ...
    def __deepcopy__(self, memo: object, /) -> Match: ...

@final
class Replay:
    """A recorded game, which can be saved, loaded and played again exactly.

    It holds the complete rules, the seed, the handling, the starting position and every input with
    its time.

    >>> game = Game(record=True)
    >>> _ = game.press(Action.HARD_DROP)
    >>> game.replay.play().board == game.board
    True
    """

    @staticmethod
    def load(path: _Path) -> Replay:
        """Read a replay from a file. A file that is cut short or damaged raises `ParseError`."""

    def save(self, path: _Path) -> None:
        """Write the replay to a file. If that fails, any file already at `path` is unchanged."""

    @staticmethod
    def from_json(text: str) -> Replay:
        """Read a replay from a string that holds the JSON text of a replay file."""

    def to_json(self) -> str:
        """Return the JSON text of a replay file. Raises `ValueError` if it is over 512 MiB."""

    def play(self, *, until: float | None = None) -> Game:
        """Play the recording, and return the game as it is at the end.

        With `until`, stop after that many milliseconds instead. You can go on playing the returned
        game, and it goes on recording.
        """

    def start(self) -> Game:
        """Return the game as it was before the first input. That game does not record."""

    def inputs(self) -> list[tuple[float, str, tuple[Any, ...]]]:
        """Return the calls that were made on the game, each as `(time, method, arguments)`.

        `time` is the game's time, and `method` is the name of a method of `Game`. Calls of
        `advance` are left out, because the times imply them. The exception is `advance(0)`, which
        is listed because it fires any timers that are due. Later releases may list more methods.

        >>> game = Game(record=True)
        >>> _ = game.advance(250), game.press(Action.LEFT)
        >>> game.replay.inputs()
        [(250.0, 'press', (<Action.LEFT: 0>,))]
        """

    def moves(self) -> list[Move]:
        """Return a `Move` for each piece that locks, with the position in which it was played.

        >>> game = Game(queue="S", record=True)
        >>> for action in (Action.ROTATE_CCW, Action.HARD_DROP):
        ...     _ = game.apply(action)
        >>> (move,) = game.replay.moves()
        >>> move.piece in move.position.placements(), move.finesse_fault
        (True, False)
        """

    def _positions_before(self, times: Sequence[float]) -> list[Position]: ...
    def _moves(
        self,
    ) -> list[tuple[Position, Board, Lock, float, bool, tuple[Action, ...] | None]]: ...
    def events(self) -> list[_AnyEvent]:
        """Return every event of the game, from just after the first piece has spawned.

        This includes the events caused by turn-based calls, such as `apply` and `place`.

        >>> game = Game(record=True)
        >>> _ = game.apply(Action.HARD_DROP)
        >>> [event.type for event in game.replay.events()]
        ['lock', 'spawn']
        """

    @property
    def rules(self) -> Rules:
        """The rules, exactly as they were when the game was recorded."""

    @property
    def seed(self) -> int:
        """The seed of the recorded game."""

    @property
    def handling(self) -> Handling:
        """The player's settings for held keys and drops in the recorded game."""

    @property
    def duration(self) -> float:
        """The length of the recording, in milliseconds on the game's clock."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...

@type_check_only
class _PageFields(TypedDict, total=False):
    board: Board
    piece: Piece | None
    comment: str
    garbage_row: str
    lock: bool
    rise: bool
    mirror: bool
    colour: bool

@final
class Page:
    """One page of a fumen: a board, with an optional piece and comment.

    A fumen is a string such as "v115@...", in which players share a series of diagrams. Two pages
    are equal if everything matches except the spin of their piece, which a fumen cannot store.

    You can make a page from any board and piece, but `fumen.encode` refuses those that the format
    cannot store.
    """

    def __new__(
        cls,
        board: Board,
        piece: Piece | None = None,
        comment: str = "",
        *,
        garbage_row: str = "",
        lock: bool = True,
        rise: bool = False,
        mirror: bool = False,
        colour: bool = True,
    ) -> Self: ...
    def replace(self, **changes: Unpack[_PageFields]) -> Page:
        """Return a copy of this page with some of the constructor's arguments changed."""

    @property
    def board(self) -> Board:
        """The board on this page, before the page's piece locks."""

    @property
    def piece(self) -> Piece | None:
        """The piece on this page, or `None`. It may overlap filled cells.

        If it was read from a fumen, its spin is judged as if its last move had not been a turn.
        """

    @property
    def comment(self) -> str:
        """The page's comment, as a fumen editor shows it.

        A comment such as `#Q=[T](I)OS` is called a quiz. It lists the piece in hold (T), the
        current piece (I) and the next pieces (O and S). On later pages, the quiz leaves out the
        pieces that have already locked.
        """

    @property
    def queue(self) -> tuple[str, ...]:
        """The pieces to play, starting with the current one, if the `comment` is a quiz."""

    @property
    def held(self) -> str | None:
        """The kind of the piece in hold, if the `comment` is a quiz that has one."""

    @property
    def garbage_row(self) -> str:
        """The extra row that a fumen keeps under the floor, written as in `Board.from_text`."""

    @property
    def lock(self) -> bool:
        """Whether the piece locks and full rows clear before the next page."""

    @property
    def rise(self) -> bool:
        """Whether `garbage_row` rises into the board after the piece locks."""

    @property
    def mirror(self) -> bool:
        """Whether the board is flipped from left to right after the piece locks."""

    @property
    def colour(self) -> bool:
        """Whether fumen editors draw the pieces in the modern (Guideline) colours.

        The value on the first page applies to every page.
        """

    def _repr_svg_(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class _Games:
    def __new__(cls, count: int, rules: Rules | str, seed: Any) -> Self: ...
    @staticmethod
    def of(games: list[Game]) -> _Games: ...
    @property
    def rules(self) -> Rules: ...
    def set_threads(self, threads: int) -> None: ...
    def set_schedule(self, garbage: float, limit: int, restarts: bool) -> None: ...
    def mark(self) -> int: ...
    def rewind(self, mark: int) -> None: ...
    def game(self, index: int) -> Game: ...
    def set_game(self, index: int, game: Game) -> None: ...
    def take(self, indices: Any, seed: Any) -> _Games: ...
    def set_opponents(self, opponents: _Games, settings: _Settings) -> None: ...
    def opponents(self) -> _Games: ...
    def action_of(self, index: int, piece: Piece) -> int: ...
    def piece_of(self, index: int, action: int) -> Piece: ...
    def legal_actions(self) -> list[_Array]: ...
    def positions(self) -> _Positions: ...
    def attacks(self) -> Any: ...
    def first_ended(self) -> int | None: ...
    def restart(
        self, seed: Any, chosen: Any, positions: Sequence[Position | None] | None = None
    ) -> None: ...
    def receive(self, rows: Any) -> None: ...
    def step(self, actions: Any, ms: float | None) -> list[Any]: ...
    def play_against(self, other: _Games, actions: Sequence[Any]) -> list[list[Any]]: ...
    def results_against(self, other: _Games) -> list[Any]: ...
    def forfeit(self, index: int) -> None: ...
    def step_observing(
        self, actions: Any, ms: float | None, reward: str, listed: int | None, out: Sequence[Any]
    ) -> list[Any]: ...
    def observe(self, out: Sequence[Any]) -> None: ...
    def info(self) -> list[Any]: ...
    def step_one(
        self, action: int | None, ms: float | None, reward: str, listed: int | None = None
    ) -> tuple[dict[str, Any], float, bool, bool, dict[str, Any]]: ...
    def afterstates(self, rows: int, names: Sequence[str]) -> list[Any]: ...
    def __len__(self) -> int: ...

@final
class _Positions:
    def __new__(cls, items: Sequence[object], threads: int) -> Self: ...
    @property
    def rules(self) -> Rules: ...
    def position(self, index: int) -> Position: ...
    def take(self, indices: Any) -> _Positions: ...
    def children(self, ms: float | None) -> _Positions: ...
    def mirror(self) -> _Positions: ...
    def counts(self, name: str) -> _Array: ...
    def actions(self) -> _Array: ...
    def hashes(self) -> _Array: ...
    def heights(self) -> _Array: ...
    def features(self, names: Sequence[str]) -> _Array: ...
    def unique(self) -> _Array: ...
    def observe(self) -> list[_Array]: ...
    def actions_of(self, pieces: Sequence[Piece], mirrors: bool) -> list[int]: ...
    def opinions(self, settings: _Settings) -> list[_Array]: ...
    def __len__(self) -> int: ...
