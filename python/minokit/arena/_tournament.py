"""Running a round robin."""

import os
import queue
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import combinations, count, islice
from pathlib import Path
from typing import Any

from minokit import _files, _native, _progress
from minokit._checks import function, instance, integer, number
from minokit._native import Rules
from minokit._plurals import counted
from minokit.arena import _host
from minokit.arena._game import Fixture, play_game
from minokit.arena._players import Bench, Entrant
from minokit.arena._ratings import Sample
from minokit.arena._standings import Interrupted, Result, Standings
from minokit.search._bot import MOST_MS, Bot
from minokit.tbp._messages import check_rules
from minokit.tbp._process import Command, words_of
from minokit.tbp._server import Player

Pair = tuple[str, str]
Played = tuple[Result, str | None]

MOST_GAMES, MOST_PLAYERS = 10_000_000, 100
# The most games that an executor is given at a time.
_AHEAD = 256


def play(
    players: Mapping[str, Player | Command],
    rules: Rules | str = "guideline",
    *,
    games: int,
    pps: float | Mapping[str, float] | None = None,
    seed: int = 0,
    sprt: tuple[float, float] | None = None,
    save: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
    pieces: int = 2000,
    timeout: float = 10,
    ms: float = 20,
    workers: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Standings:
    """Play `games` between each two of `players`, and return the `Standings`.

    `players` maps a name to a function `(position, opponent) -> Piece`, or to the command of a
    program that speaks the Tetris Bot Protocol. A program thinks for `ms` about each move. A player
    that raises, offers an illegal move or takes over `timeout` seconds forfeits that game. If
    both do so at once, it is a draw.

    Each game is a `Match`, and each seed is played from both sides. `pps` is the pace of every
    player, or a mapping with each one's. A game is a draw once a player has placed `pieces`.

    With `sprt=(0, 20)`, a pair stops as soon as its games show whether the player that was entered
    first leads by 0 Elo or by 20. `save` names a folder, in which each game is saved as it ends,
    and no file is replaced. Ctrl-C raises `Interrupted`, which has the standings so far.

    By default `workers` games are played at once, one for each core, and each function runs in
    processes of its own. With an `executor`, the games and the functions run wherever that puts
    them. `progress` is called with the games played and the most that there will be, in place of
    the bar that a terminal shows.
    """
    if _host.is_loading:
        raise RuntimeError('a player\'s module must call play under if __name__ == "__main__"')
    rules, games = Rules(rules), integer("games", games, 1, MOST_GAMES)
    entrants = _entrants(players, rules)
    paces, seeds = _paces(pps, list(entrants)), _native._seeds(seed, -(-games // 2))
    pieces, hypotheses = integer("pieces", pieces, 1, 2**62), _hypotheses(sprt)
    limits = number("timeout", timeout, 0.001, 86_400), number("ms", ms, 0, MOST_MS)
    for name, entrant in entrants.items():
        if isinstance(entrant, Bot) and (entrant.ms or 0) >= 1000 * limits[0]:
            raise ValueError(f"{name} thinks for {entrant.ms:g} ms, so timeout must be longer")
    if progress is not None:
        function("progress", progress)
    bench, pool = Bench(entrants, *limits, isolates=executor is None), _pool(executor, workers)
    book = _Book(list(entrants), games, hypotheses, None if save is None else _Folder(save))

    def fixtures() -> Iterator[Fixture]:
        numbers = count(1)
        for index in range(games):
            for pair in (undecided := book.undecided()):
                a, b = names = pair[::-1] if index % 2 else pair
                own = None if paces is None else (paces[a], paces[b])
                book.expect(pair, at := next(numbers))
                yield Fixture(at, names, seeds[index // 2], rules, own, pieces, save is not None)
            if not undecided:
                return

    try:
        with ExitStack() as stack:
            if executor is None:
                stack.callback(pool.shutdown, wait=False, cancel_futures=True)
            stack.callback(bench.close)
            report = progress or _bar(stack, book)
            _run(pool, bench, fixtures(), book, report)
    except KeyboardInterrupt:
        raise Interrupted(book.standings()) from None
    return book.standings()


class _Folder:
    """Where games are saved. Their numbers go on from those of the files that are there."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(os.fsdecode(path))
        self._path.mkdir(parents=True, exist_ok=True)
        numbers = (re.match(r"\d{1,18}(?=-)", name) for name in os.listdir(self._path))
        self._last = max((int(found[0]) for found in numbers if found), default=0)

    def save(self, game_number: int, names: Pair, text: str) -> None:
        first, second = (re.sub(r"\W+", "-", name)[:24].strip("-") for name in names)
        stem = f"{self._last + game_number:04}-{first}-vs-{second}"
        # Another run may be saving in the same folder.
        paths = (self._path / f"{stem}{f'-{copy}' * (copy > 1)}.json" for copy in count(1))
        _files.write(next(path for path in paths if not os.path.lexists(path)), text.encode())


class _Book:
    """The games that count. A sequential test takes a pair's games in the order of their seeds.

    Otherwise short games would count sooner, and the verdict would depend on the machine.
    """

    def __init__(
        self, names: list[str], games: int, sprt: tuple[float, float] | None, folder: _Folder | None
    ) -> None:
        self._names, self._games, self._sprt, self._folder = names, games, sprt, folder
        self._counted = {pair: dict[int, Result]() for pair in combinations(names, 2)}
        # For each pair, the numbers of the games that do not count yet, and those that are played.
        self._awaited = defaultdict[Pair, dict[int, Played | None]](dict)
        self._samples, self._verdicts = defaultdict[Pair, Sample](Sample), dict[Pair, float]()
        self.played = self.forfeits = 0
        self.total = games * len(self._counted)

    def undecided(self) -> list[Pair]:
        return [pair for pair in self._counted if pair not in self._verdicts]

    def is_wanted(self, fixture: Fixture) -> bool:
        return self._pair(fixture.names) not in self._verdicts

    def expect(self, pair: Pair, game_number: int) -> None:
        self._awaited[pair][game_number] = None

    def add(self, fixture: Fixture, played: Played) -> None:
        pair = self._pair(fixture.names)
        if fixture.number in (awaited := self._awaited[pair]):
            awaited[fixture.number] = played
        for game_number in list(awaited) if self._sprt else [fixture.number]:
            if not awaited.get(game_number) or pair in self._verdicts:
                break
            self._count(pair, game_number)
            self._test(pair)

    def count_all_played(self) -> None:
        """Count the games that are waiting for earlier ones, which will now never be played."""
        for pair in self.undecided():
            for game_number in [at for at, played in self._awaited[pair].items() if played]:
                self._count(pair, game_number)

    def standings(self) -> Standings:
        games = sorted(item for own in self._counted.values() for item in own.items())
        return Standings(self._names, [game for _, game in games], self._sprt, self._verdicts)

    def _pair(self, names: Pair) -> Pair:
        return names if names in self._counted else (names[1], names[0])

    def _count(self, pair: Pair, game_number: int) -> None:
        played = self._awaited[pair][game_number]
        assert played
        result, text = played
        if self._folder and text:
            self._folder.save(game_number, result.names, text)
        self._counted[pair][game_number] = result
        del self._awaited[pair][game_number]
        self.played, self.forfeits = self.played + 1, self.forfeits + any(result.causes)

    def _test(self, pair: Pair) -> None:
        results = self._counted[pair]
        if self._sprt and len(results) % 2 == 0:
            last_two = islice(reversed(results.values()), 2)
            self._samples[pair].add(sum(result.points(pair[0]) for result in last_two), 2)
            if (verdict := self._samples[pair].verdict(self._sprt)) is not None:
                self._verdicts[pair] = verdict
                self.total -= self._games - len(results)


def _run(
    pool: Executor,
    bench: Bench,
    fixtures: Iterator[Fixture],
    book: _Book,
    report: Callable[[int, int], object],
) -> None:
    running = dict[Future[Played | None], Fixture]()
    ended = queue.SimpleQueue[Future[Played | None]]()
    try:
        while book.played < book.total:
            for fixture in islice(fixtures, _AHEAD - len(running)):
                running[future := pool.submit(play_game, bench, fixture)] = fixture
                future.add_done_callback(ended.put)
            # On Windows, Ctrl-C does not end a wait.
            with suppress(queue.Empty):
                future, before = ended.get(timeout=0.2), (book.played, book.total)
                if book.is_wanted(running[future]) and (played := future.result()):
                    book.add(running[future], played)
                del running[future]
                if book.total != before[1]:
                    _cancel([other for other in running if not book.is_wanted(running[other])])
                if (book.played, book.total) != before:
                    report(book.played, book.total)
    except BaseException:
        _cancel(list(running))
        for future, fixture in running.items():
            has_result = future.done() and not future.cancelled() and not future.exception()
            if has_result and (played := future.result()):
                book.add(fixture, played)
        book.count_all_played()
        raise


def _cancel(futures: Sequence[Future[Any]]) -> None:
    for future in futures:
        future.cancel()


def _bar(stack: ExitStack, book: _Book) -> Callable[[int, int], object]:
    bar = stack.enter_context(_progress.progress("Playing", book.total))

    def show(played: int, total: int) -> None:
        bar.total, bar.postfix = total, counted(book.forfeits, "forfeit") if book.forfeits else None
        bar.update(played - bar.n)

    return show


def _pool(executor: Executor | None, workers: int | None) -> Executor:
    if executor is not None:
        if workers is not None:
            raise ValueError("give executor or workers, not both")
        if hasattr(executor, "get_executor"):
            raise TypeError("executor must be an Executor; for Dask, pass client.get_executor()")
        return instance("executor", executor, Executor)
    if workers is None:
        allowed = getattr(os, "sched_getaffinity", None)
        workers = len(allowed(0)) if allowed else os.cpu_count() or 1
    return ThreadPoolExecutor(min(integer("workers", workers, 1, 2**31), _AHEAD), "minokit-arena")


def _entrants(players: object, rules: Rules) -> dict[str, Entrant]:
    if not isinstance(players, Mapping):
        raise TypeError(
            f"players must be a dict of names and players, not {type(players).__name__}"
        )
    integer("the number of players", len(players), 2, MOST_PLAYERS)
    entrants = dict[str, Entrant]()
    for name, player in players.items():
        instance("each name of players", name, str)
        if callable(player):
            entrants[name] = player
        elif isinstance(player, str | os.PathLike | list | tuple):
            check_rules(rules)
            entrants[name] = words_of(player)
        else:
            kind = type(player).__name__
            raise TypeError(f"the player {name:.40} must be a function or a command, not {kind}")
    return entrants


def _paces(pps: Any, names: list[str]) -> dict[str, float] | None:
    if pps is None:
        return None
    if isinstance(pps, Mapping) and pps.keys() != set(names):
        raise ValueError(f"pps must have a pace for each of {', '.join(names)}, and no other")
    paces = {name: pps[name] if isinstance(pps, Mapping) else pps for name in names}
    if not all(hasattr(pace, "__float__") for pace in paces.values()):
        raise TypeError("pps must be a number of pieces a second, or a dict with one for each name")
    return {name: number("pps", pace, 0.001, 1000) for name, pace in paces.items()}


def _hypotheses(sprt: Any) -> tuple[float, float] | None:
    if sprt is None:
        return None
    if not isinstance(sprt, tuple | list) or len(sprt) != 2:
        raise TypeError("sprt must be a pair of Elo differences, such as (0, 20)")
    low, high = (number("each of sprt", elo, -1000, 1000) for elo in sprt)
    if low >= high:
        raise ValueError(f"sprt must have the lower difference first, not ({low:g}, {high:g})")
    return low, high
