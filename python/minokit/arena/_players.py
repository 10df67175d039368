"""The ways in which a player is run, so that one that fails or hangs loses only its game."""

import base64
import ctypes
import functools
import io
import os
import pickle
import queue
import sys
import threading
import traceback
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple, Protocol

import cloudpickle

from minokit import search, tbp
from minokit._native import IllegalMoveError, Piece, Position
from minokit.tbp._child import Child, FaultError
from minokit.tbp._server import Player

# A function, or the words of a command.
Entrant = Player | list[str]

# A function's module may take long to import, as one that loads a network does.
_SECONDS_TO_LOAD = 600
_STAY = "to play in this one, pass executor=ThreadPoolExecutor(1)"
_START_HOST = "import sys; sys.path[:] = sys.argv[1:]; import minokit.arena._host as h; h.main()"
_kept = threading.local()


class Seat(Protocol):
    """A running player. Its `move` is legal, or else it raises `FaultError` with the cause."""

    def move(self, position: Position, opponent: Position | None) -> Piece: ...
    def rest(self) -> None: ...
    def close(self) -> None: ...


def legal_move(player: Player, position: Position, opponent: Position | None) -> Piece:
    """Ask `player` for a move. Raise `FaultError` if it raises, or if its answer is not legal."""
    try:
        piece: object = player(position, opponent)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise FaultError(f"it raised {described(error)}") from None
    if not isinstance(piece, Piece):
        raise FaultError(f"it returned a {type(piece).__name__:.80}, not a Piece")
    try:
        position.play(piece)
    except IllegalMoveError as error:
        raise FaultError(f"its move is illegal: {error}") from None
    return piece


def described(error: BaseException) -> str:
    """Return an exception's type and message, and the line that raised it."""
    words = " ".join("".join(traceback.format_exception_only(error)).split())
    *ours, place = traceback.extract_tb(error.__traceback__)
    if not ours:
        hint = "; a player is called with its position and its opponent's"
        return f"{words:.200}" + hint * isinstance(error, TypeError)
    # A function that was sent from another process has lost the name of its file.
    file = "" if place.filename.startswith("<") else f" of {os.path.basename(place.filename)}"
    return f"{words:.200} (in {place.name}, line {place.lineno}{file})"


def packed(value: object) -> str:
    return base64.b64encode(pickle.dumps(value)).decode()


def unpacked(text: str) -> Any:
    return pickle.loads(base64.b64decode(text))


class _InThread:
    """A function that is called in this process, on a thread that can be left behind."""

    def __init__(self, player: Player, timeout: float) -> None:
        self._timeout = timeout
        self._questions = queue.SimpleQueue[tuple[Position, Position | None] | None]()
        self._answers = queue.SimpleQueue[Piece | BaseException]()
        self._thread = threading.Thread(target=self._serve, args=[player], daemon=True)
        self._thread.start()

    def move(self, position: Position, opponent: Position | None) -> Piece:
        self._questions.put((position, opponent))
        try:
            answer = self._answers.get(timeout=self._timeout)
        except queue.Empty:
            # This ends a loop in Python, which would otherwise slow every later game.
            thread, stop = ctypes.c_ulong(self._thread.ident or 0), ctypes.py_object(SystemExit)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, stop)
            raise FaultError(f"it sent no move within {self._timeout:g} s") from None
        if isinstance(answer, BaseException):
            raise answer
        return answer

    def rest(self) -> None:
        pass

    def close(self) -> None:
        self._questions.put(None)
        self._answers.put(FaultError("it was stopped"))

    def _serve(self, player: Player) -> None:
        while question := self._questions.get():
            try:
                self._answers.put(legal_move(player, *question))
            except BaseException as error:
                self._answers.put(error)


class _InProcess:
    """A function that is called in a Python of its own, which is killed if it hangs."""

    def __init__(self, name: str, player: str, timeout: float) -> None:
        self._name, self._timeout, self._is_loaded = name, timeout, False
        self._child = Child([sys.executable, "-c", _START_HOST, *map(str, sys.path)], echoes=True)
        self._child.send("load", player=player, timeout=timeout)

    def move(self, position: Position, opponent: Position | None) -> Piece:
        if not self._is_loaded:
            self._wait_for_load()
        self._child.send("choose", positions=packed((position, opponent)))
        answer = self._child.receive(["move", "fault", "interrupt"], self._timeout)
        if answer["type"] != "move":
            raise FaultError(answer["cause"]) if "cause" in answer else KeyboardInterrupt
        piece: Piece = unpacked(answer["piece"])
        return piece

    def rest(self) -> None:
        pass

    def close(self) -> None:
        self._child.close()

    def _wait_for_load(self) -> None:
        try:
            cause = self._child.receive(["ready", "fault"], _SECONDS_TO_LOAD).get("cause")
        except FaultError as error:
            cause = str(error)
        if cause:
            raise ValueError(f"the player {self._name} cannot start in a process: {cause}; {_STAY}")
        self._is_loaded = True


class _Program:
    """A program that speaks the protocol, and thinks for `ms` about each move."""

    def __init__(self, words: list[str], timeout: float, ms: float) -> None:
        with _as_fault():
            self._bot, self._ms = tbp.Bot(words, timeout=timeout), ms

    def move(self, position: Position, opponent: Position | None) -> Piece:
        with _as_fault():
            piece = self._bot.suggest(position, ms=self._ms, opponent=opponent)
        assert piece
        return piece

    def rest(self) -> None:
        self._bot.stop()

    def close(self) -> None:
        self._bot.close()


@contextmanager
def _as_fault() -> Iterator[None]:
    try:
        yield
    except tbp.ForfeitError as error:
        raise FaultError(str(error.__cause__)) from None


def _is_native(player: Player) -> bool:
    """Return whether `player` runs none of the user's code."""
    return type(player) is search.Bot and player.evaluate is None


class Bench:
    """The players of a tournament. It starts as many of each as play at once, and reuses them.

    With `isolates`, each function but the built-in bot runs in processes of its own. A pickle of
    it gives a `SentBench`.
    """

    def __init__(
        self, entrants: Mapping[str, Entrant], timeout: float, ms: float, *, isolates: bool
    ) -> None:
        self._entrants, self._timeout, self._ms = entrants, timeout, ms
        self._idle, self._seats = defaultdict[str, list[Seat]](list), set[Seat]()
        self._lock, self.is_closed, self._identity = threading.Lock(), False, uuid.uuid4().hex
        self._isolated = {
            name: _portable(name, entrant)
            for name, entrant in entrants.items()
            if isolates and callable(entrant) and not _is_native(entrant)
        }

    def take(self, name: str) -> Seat:
        with self._lock:
            if self._idle[name]:
                return self._idle[name].pop()
        seat: Seat
        if isinstance(entrant := self._entrants[name], list):
            seat = _Program(entrant, self._timeout, self._ms)
        elif name in self._isolated:
            seat = _InProcess(name, self._isolated[name], self._timeout)
        else:
            seat = _InThread(entrant, self._timeout)
        with self._lock:
            self._seats.add(seat)
        # The tournament may have ended while the player was starting.
        if self.is_closed:
            seat.close()
        return seat

    def give_back(self, name: str, seat: Seat, *, is_sound: bool) -> None:
        """Keep `seat` for another game, unless it has failed or the tournament has ended."""
        with self._lock:
            if is_sound and not self.is_closed:
                seat.rest()
                return self._idle[name].append(seat)
            self._seats.discard(seat)
        seat.close()

    def close(self) -> None:
        with self._lock:
            self.is_closed, seats, self._seats = True, self._seats, set()
            self._idle.clear()
        for seat in seats:
            seat.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return SentBench, (self._identity, self._packed, self._timeout, self._ms)

    @cached_property
    def _packed(self) -> dict[str, str]:
        return {name: _portable(name, entrant) for name, entrant in self._entrants.items()}


class SentBench(NamedTuple):
    """The players of a tournament, as an executor's process gets them with each game."""

    identity: str
    entrants: Mapping[str, str]
    timeout: float
    ms: float

    def open(self) -> Bench:
        """Return a bench for one game. A thread keeps its functions, with what they have learnt."""
        if getattr(_kept, "identity", None) != self.identity:
            _kept.players = {name: unpacked(text) for name, text in self.entrants.items()}
            _kept.identity = self.identity
        return Bench(_kept.players, self.timeout, self.ms, isolates=False)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        # A cached function is pickled by its name, which another process cannot find in a script.
        if isinstance(value, functools._lru_cache_wrapper) and value.__module__ == "__main__":
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _cached(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    return functools.lru_cache(**parameters)(function)


def _portable(name: str, entrant: Entrant) -> str:
    """Return `entrant` as text. Unlike `pickle`, this takes a lambda or a notebook's function."""
    try:
        _Pickler(file := io.BytesIO()).dump(entrant)
    except Exception as error:
        words = f"the player {name} cannot be sent to another process ({error}); {_STAY}"
        raise TypeError(words) from None
    return base64.b64encode(file.getvalue()).decode()
