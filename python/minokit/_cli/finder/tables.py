"""solution-finder's tables and pages of links. Scripts read them, so their columns are its own."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, combinations, permutations, product
from operator import itemgetter

import minokit as mk
from minokit import _native
from minokit._cli.output import fumen_of
from minokit.draw._page import safe
from minokit.finder import Build, Paths
from minokit.finder._arguments import ANY_ORDER, Demand
from minokit.finder._queues import Draws, count_of, cut
from minokit.finder._sets import members
from minokit.finder._share import rounded
from minokit.fumen import Page

LINK = "http://fumen.zui.jp/?"
KINDS = "TILJSZO"
_RANKS = str.maketrans(KINDS, "0123456")
_MOST_ROWS, _MOST_REORDERINGS = 10_000_000, 100_000_000
_STATES = ("Spawn", "Right", "Reverse", "Left")
_MARKS = str.maketrans("01", "XO")


def in_order(queues: Iterable[str]) -> list[str]:
    return sorted(queues, key=lambda queue: queue.translate(_RANKS))


def fumen(build: Build, is_glued: bool) -> str:
    """Return a page for each piece, or else one picture whose comment is an order of play."""
    return build.to_fumen() if is_glued else _picture(build, _order(build))


def by_pattern(paths: Paths, is_glued: bool) -> Iterator[str]:
    """Yield a row for each queue as it is written, so that one which is cut may have several."""
    queues = paths._queues
    written = _written(_native._draws(queues.pattern, queues.rules), queues.length)
    fumens: list[list[str]] = [[] for _ in paths._names]
    using = defaultdict[str, int](int)
    for build, covered in zip(paths.solutions, paths._sets(), strict=True):
        text = fumen(build, is_glued)
        using[_kinds(_order(build))] |= covered
        for number in members(covered):
            fumens[number].append(text)
    uses: list[list[str]] = [[] for _ in paths._names]
    for kinds, covered in using.items():
        for number in members(covered):
            uses[number].append(kinds)
    yield "ツモ,対応地形数,使用ミノ,未使用ミノ,テト譜"
    for queue, own, used in zip(paths._names, fumens, uses, strict=True):
        unused = ";".join([_left_over(queue, kinds) for kinds in used])
        yield from [f"{queue},{len(own)},{';'.join(used)},{unused},{';'.join(own)}"] * written[
            queue
        ]


def by_solution(paths: Paths, is_glued: bool, demand: Demand) -> Iterator[str]:
    yield (
        "テト譜,使用ミノ,対応ツモ数 (対地形&パターン),対応ツモ数 (対地形),対応ツモ数 (対パターン),"
        "ツモ (対地形&パターン),ツモ (対地形),ツモ (対パターン)"
    )
    for build, lists in zip(paths.solutions, _orders_and_queues(paths, demand), strict=True):
        counts, texts = (str(len(own)) for own in lists), (";".join(own) for own in lists)
        yield ",".join([LINK + fumen(build, is_glued), _kinds(_order(build)), *counts, *texts])


def by_use(paths: Paths, is_glued: bool, demand: Demand) -> Iterator[str]:
    """Yield a row for each way to choose a solution's pieces from those of the pattern."""
    fumens, queues = defaultdict[str, list[str]](list), defaultdict[str, set[str]](set)
    for build, (*_, own) in zip(paths.solutions, _orders_and_queues(paths, demand), strict=True):
        fumens[kinds := _kinds(_order(build))].append(fumen(build, is_glued))
        queues[kinds].update(own)
    alternatives, size = _native._draws(paths._pattern, paths._board.rules), _pieces(paths)
    _check_rows(
        math.prod(math.comb(len(kinds), count) for kinds, count in draws)
        * math.comb(sum(count for _, count in draws), size)
        for draws in alternatives
    )
    chosen = Counter(
        _kinds(kinds)
        for draws in alternatives
        for parts in product(*(combinations(kinds, count) for kinds, count in draws))
        for kinds in combinations(chain(*parts), size)
    )
    yield "使用ミノ,対応地形数,対応ツモ数 (対パターン),テト譜,ツモ (対パターン)"
    for kinds, times in chosen.items():
        lists = fumens[kinds], in_order(queues[kinds])
        row = [kinds, *(str(len(own)) for own in lists), *(";".join(own) for own in lists)]
        yield from [",".join(row)] * times


def operations(builds: Sequence[Build]) -> Iterator[str]:
    """Yield each build's moves, each as a kind, a state, and the x and y of its pivot."""
    for build in builds:
        moves = (
            (piece.kind, "0R2L"[piece.rotation], *_pivot(piece)) for piece in build.placements()
        )
        yield ";".join(",".join(map(str, move)) for move in moves)


def of_cover(labels: Sequence[str], sets: Sequence[int], queues: Sequence[str]) -> Iterator[str]:
    yield ",".join(["sequence", *labels])
    columns = [f"{own:0{len(queues)}b}"[::-1].translate(_MARKS) for own in sets]
    yield from in_order(map(",".join, zip(queues, *columns, strict=True)))


def of_setup(builds: Sequence[Build], is_glued: bool) -> Iterator[str]:
    yield "テト譜,使用ミノ,手順数"
    for build, (count, _) in zip(builds, _orders(builds, ANY_ORDER, False), strict=True):
        yield f"{LINK}{fumen(build, is_glued)},{_order(build)},{count}"


def links(
    title: str, builds: Sequence[Build], covered: Sequence[int], total: int, is_glued: bool
) -> Iterator[str]:
    """Yield a page whose first link has every build. `covered` is empty if that is not known."""
    shares = [f"{rounded(count, total, 1)} %" for count in covered] or [""] * len(builds)
    inputs = f" <span style='color: #999'>[{total} input sequences]</span>" * bool(total)
    yield f'<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><title>{safe(title)}</title>'
    yield f"</head><body><header><div>{len(builds)} solutions{inputs}</div>"
    pages = [
        Page(build.picture, None, f"{share} : " * bool(share) + _order(build), lock=False)
        for build, share in zip(builds, shares, strict=True)
    ]
    if pages and (everything := fumen_of(pages)):
        yield f"<div><a href='{LINK}{everything}'>All solutions</a></div>"
    yield "</header>"
    sections = {"notdeletedline": list[str](), "deletedline": list[str]()}
    for index, build in enumerate(builds):
        words = " ".join(f"{own.kind}-{_STATES[own.rotation]}" for own in build.placements())
        line = f"<div><a href='{LINK}{fumen(build, is_glued)}'>{words}</a>"
        if covered:
            line += f" / {shares[index]} <span style='color: #999'>[{covered[index]}]</span>"
        sections["deletedline" if _is_split(build) else "notdeletedline"].append(line + "</div>")
    headings = ["No piece is split by a line clear", "A line clear splits a piece"]
    for (name, lines), heading in zip(sections.items(), headings, strict=True):
        yield from [f"<section id='{name}'><h2>{heading}</h2>", *lines, "</section>"] * bool(lines)
    yield "</body></html>"


def _picture(build: Build, comment: str) -> str:
    return mk.fumen.encode(Page(build.picture, None, comment))


def _order(build: Build) -> str:
    return "".join([kind for kind, _ in build.pieces])


def _kinds(kinds: Iterable[str]) -> str:
    return "".join(sorted(kinds, key=KINDS.index))


def _left_over(queue: str, used: str) -> str:
    for kind in used:
        queue = queue.replace(kind, "", 1)
    return queue


def _is_split(build: Build) -> bool:
    rows = ({y for _, y in cells} for _, cells in build.pieces)
    return any(max(own) - min(own) >= len(own) for own in rows)


def _pivot(piece: mk.Piece) -> tuple[int, int]:
    """Return the cell about which solution-finder turns `piece`. The I and the O have one too."""
    if piece.kind not in "IO":
        return piece.x, piece.y
    steps = {"I": [(1, 0), (0, 2), (2, 0), (0, 1)], "O": [(0, 0), (0, 1), (1, 1), (1, 0)]}
    (left, bottom), (across, up) = piece.cells[0], steps[piece.kind][piece.rotation]
    return left + across, bottom + up


def _pieces(paths: Paths) -> int:
    return (10 * paths._lines - sum(row.bit_count() for row in paths._board.rows)) // 4


def _check_rows(counts: Iterable[int]) -> None:
    if (rows := sum(counts)) > _MOST_ROWS:
        raise ValueError(f"the table would have {rows:,} rows, and the limit is {_MOST_ROWS:,}")


def _queues(draws: Draws) -> Iterator[str]:
    parts = [list(map("".join, permutations(kinds, count))) for kinds, count in draws]
    return map("".join, product(*parts))


def _written(alternatives: list[Draws], length: int | None) -> Counter[str]:
    """Return how many of the queues that are written each queue of that `length` begins."""
    _check_rows(map(count_of, alternatives))
    counts = Counter[str]()
    for draws in alternatives:
        start = cut(draws, length)
        counts.update(dict.fromkeys(_queues(start), count_of(draws) // count_of(start)))
    return counts


def _orders(builds: Sequence[Build], demand: Demand, wants_kinds: bool) -> list[tuple[int, str]]:
    pairs = [(build.board, build.pieces) for build in builds]
    return _native._orders(pairs, demand, wants_kinds) if pairs else []


def _reorderings(count: int, length: int, hold: bool) -> Callable[[str], set[str]]:
    """Return a function that gives each order in which a queue can play `count` of its pieces."""
    ways: list[tuple[tuple[int, ...], int]] = [((), 0)]
    for following in range(1, count + 1):
        held = [((*order, following), own) for order, own in ways] * (hold and following < length)
        ways = [((*order, own), following) for order, own in ways] + held
    getters = [itemgetter(*order) for order, _ in ways]
    return lambda queue: {"".join(getter(queue)) for getter in getters}


def _orders_and_queues(paths: Paths, demand: Demand) -> Iterator[tuple[list[str], ...]]:
    """Yield three lists for each solution: the orders of its kinds that the pattern can play, all
    the orders of its kinds, and the queues that can play one of the first.

    Those queues are not only the pattern's, but all that the hold can turn the pattern's into.
    """
    queues, size = paths._queues, _pieces(paths)
    hold, length = queues.hold and queues.rules.hold, len(paths._names[0])
    longer = queues._replace(length=length + hold).names()
    _check_work(len(longer), length, hold)
    stretch, play = _reorderings(length, len(longer[0]), hold), _reorderings(size, length, hold)
    extended = {queue for own in longer for queue in stretch(own)}
    _check_work(len(extended), size, hold)
    playable = {order for own in paths._names for order in play(own)}
    orders = [text.split() for _, text in _orders(paths.solutions, demand, True)]
    playing = {order: list[str]() for order in playable.intersection(chain(*orders))}
    for queue in extended:
        for order in play(queue) & playing.keys():
            playing[order].append(queue)
    for own in orders:
        valid = [order for order in own if order in playing]
        yield valid, own, sorted({*chain(*(playing[order] for order in valid))})


def _check_work(queues: int, pieces: int, hold: bool) -> None:
    if queues << (pieces * hold) > _MOST_REORDERINGS:
        raise ValueError(
            "the hold makes too many orders of these queues for that table; use -k pattern"
        )
