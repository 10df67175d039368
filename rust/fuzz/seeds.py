"""Write the starting inputs of each fuzz target into corpus/.

For most targets, the first byte of an input chooses the rules.
"""

import base64
import importlib
import itertools
import json
import random
from pathlib import Path
from typing import Any
from urllib.parse import quote

import minokit as mk
from minokit import Action

HERE = Path(__file__).parent
FIRST_REPLAY = HERE.parents[1] / "tests" / "data" / "version-1" / "replay.json"
TSD = "XX......../X...XXXXXX/XX.XXXXXXX"
QUESTIONS = [
    "*p4\nXXXXXIIIIX/XXXXXXZZLX/XXXXXXXZZX/XXXXXXLLLX",
    "TLJ[SZ]!\nv115@vhFRQJUGJKJJvMJTNJGBJ",
    "IIIO;LLLL\nIIII/IIII/IIII",
    "T,L3,I3,O\nXXCCXXXXXX/XXCTTTXXXX/XXXXTXXXXX",
    f"TIL\n{TSD}",
]


def played(rules: str) -> mk.Game:
    board = mk.Board.from_text(TSD, rules)
    game = mk.Game(board=board, seed=1, queue="TI", held="O", record=True)
    game.place(game.placements()[0])
    game.receive(3)
    game.confirm(game.announce(2, 1, 0))
    game.add_garbage(1, 2)
    game.charge(Action.LEFT)
    for action in (Action.ROTATE_CW, Action.SOFT_DROP, Action.HOLD):
        game.press(action)
        game.advance(20.5)
        game.apply(action)
    game.release(Action.HOLD)
    return game


def payload(value: Any) -> str:
    """Return the version byte and the JSON in the pickle of `value`."""
    return str(value.__reduce__()[1][1][:-4].decode())


def texts(rules: str) -> dict[str, list[str]]:
    game = played(rules)
    assert game.replay
    assert game.piece
    assert game.position
    rebuilt = mk.Game.from_position(game.position.children()[0], seed=1, record=True)
    first, *rest = mk.fumen.from_game(game)
    page = first.replace(
        comment="#Q=[O](T)IS;é あ", garbage_row="XXXX.XXXXX", rise=True, mirror=True
    )
    fumen, rows = mk.fumen.encode([page, page, *rest]), TSD.replace("/", "|\n|")
    values: list[object] = [
        game,
        game.position,
        game.board,
        game.piece,
        game.last_lock,
        game.handling,
        page,
        *game.copy().advance(2000)[:2],
    ]
    values += [
        game.board.explain(game.piece, Action.ROTATE_CW),
        mk.batch.Games.from_games([game])._core,
        match := mk.Match.from_games(rebuilt, game, pps=(2.5, "keys")),
        game.position.replace(incoming=[(2, 0, 1500), (1, None, float("inf")), 3]),
    ]
    paced = match.games[0].replay
    assert paced
    return {
        "board": [
            TSD,
            f"Title:\n```\n|{rows}|\n+----------+\n```",
            "🟦🟦🟦🟦⬜⬛⬛⬛:red_square:🟪",
            "> - - - - 1 1 0 0 # g",
            "# v115@vhAAgH\n4 # lines\n#XXXX______\nXXX   XXXX # a comment\n………X",
            "|X| | | | | | | | |X|\n|-|-|-|-|-|-|-|-|-|-|\n|X|X|.|.|.|.|.|.|.|X|",
            "<playfield>\nGG..TT.... GGGG.GGGGG\n</playfield>",
            "{{pfstart}}\n{{pfrowblank}}{{pfrow|G| | | |g|G|G|G|G|G|}}\n{{pfend}}",
            "_" * 390 + "##@#_zzi##?TIO?s",
        ],
        "queue": [
            "TIL3O",
            "next: ['t', 'i']\n🟪 → S",
            "T,[SZ],[^T],*p4",
            "[IJL]!,*",
            "'O,*';I,*#a\n#Q=[S](Z)",
            "TI (first bag)\n```js\nSZ\n```",
        ],
        "fumen": [
            fumen,
            f"See <https://fumen.zui.jp/?{quote(fumen)}> now",
            "v110@7eAA4G\nThanks",
            f"# {fumen}\nv115@bhI8LeAgH",
        ],
        "replay": [
            json.dumps(json.loads(text)["game"], separators=(",", ":"))
            for text in (game.replay.to_json(), paced.to_json(), FIRST_REPLAY.read_text())
        ],
        "pickle": list(map(payload, values)),
    }


def tetrio_files(seed: int) -> list[object]:
    """Return a short game of random keys in each layout, alone and as a match."""
    rng, events = random.Random(seed), list[dict[str, object]]()
    keys = "moveLeft moveRight softDrop hardDrop hardDrop rotateCW rotate180 hold undo"
    for frame in sorted(rng.choices(range(200), k=20)):
        attack = {"type": "garbage", "amt": 3, "cid": 1, "ackiid": 0, "column": seed % 10}
        kind, data = rng.choice(
            [
                (kind, {"key": rng.choice(keys.split()), "subframe": 0.3})
                for kind in ("keydown", "keydown", "keyup")
            ]
            + [
                (
                    "ige",
                    {"type": rng.choice(["interaction", "interaction_confirm"]), "data": attack},
                )
            ]
        )
        events.append({"frame": frame, "type": kind, "data": data})
    handling = {"das": 5.5, "arr": 0.2, "dcd": 1, "sdf": 41, "safelock": True, "irs": "hold"}
    extras = {
        "g": 0.2,
        "levels": True,
        "boardheight": 4,
        "garbageentry": "continuous",
        "locktime": 1,
    }
    extras |= {"messiness_inner": 0.5, "lockresets": 1, "hasgarbage": True, "garbagespeed": 0}
    options = {"version": rng.choice([15, 18, 19]), "seed": seed, "handling": handling}
    options |= dict(rng.sample([*extras.items()], 3))
    result = {"stats": {"score": 5}, "gameoverreason": "topout", "game": {"board": [[None, "t"]]}}
    current = {"frames": 200, "events": events, "options": options, "results": result}
    first = {"frame": 0, "type": "full", "data": {"options": options}}
    older = {"events": [first, *events, {"frame": 200, "type": "end", "data": {"export": result}}]}
    return [
        {"ts": "2025-01-01", "users": [{"username": "a"}], "replay": current},
        {"replay": {"rounds": [[{"replay": current}]]}},
        {"user": {"username": "a"}, "data": older},
        {"data": [{"replays": [older]}]},
    ]


def jstris_files(seed: int) -> list[bytes]:
    """Return a game as JSON, as packed text, and as the bare actions that the target also takes."""
    # The tests' writer has no types, so it is imported where mypy does not follow.
    writer, rng = importlib.import_module("jstris_files"), random.Random(seed)
    names = [*writer.CODES[:11], ("garbage", 2, seed % 10), "solid", ("repeat", 1), ("extra", 0, 9)]
    file = writer.replay(writer.timed(*rng.choices(names, k=5 * seed)), m=seed % 9 << 16 | 1)
    bare = bytes([seed]) + base64.b64decode(file["d"])
    return [json.dumps(file).encode(), writer.packed(file).encode(), bare]


def kick_file(seed: int) -> str:
    rng, lines = random.Random(seed), []
    pivots = {"N": (0, 0), "E": (0, 1), "S": (1, 1), "W": (1, 0)}
    for kind, start, end in itertools.product("IJLOSTZ", pivots, pivots):
        if start != end and (seed % 2 or start + end not in ("NS", "SN", "EW", "WE")):
            (x0, y0), (x1, y1) = pivots[start], pivots[end]
            own = f"({x1 - x0},{y1 - y0})(@{rng.randint(-2, 2)},{rng.randint(-2, 2):+})"
            lines.append(f"{kind}.{start}{end}={own if kind in 'OT' else f'&T.{start}{end}'}")
    return "\n".join(lines)


def main() -> None:
    seeds = {
        "rules": [
            path.read_bytes()
            for pattern in ("rust/core/presets/*.toml", "examples/*.toml")
            for path in HERE.parents[1].glob(pattern)
        ],
        "tetrio": [json.dumps(file).encode() for seed in range(20) for file in tetrio_files(seed)],
        "jstris": [text for seed in range(40) for text in jstris_files(seed)],
        "kicks": [kick_file(seed).encode() for seed in range(6)],
        "finder": [bytes([rules]) + text.encode() for rules in range(10) for text in QUESTIONS],
        "play": [random.Random(seed).randbytes(160) for seed in range(100)],
    }
    for number, rules in enumerate(mk.Rules.presets()):
        for target, samples in texts(rules).items():
            seeds.setdefault(target, []).extend(bytes([number]) + text.encode() for text in samples)
    for target, inputs in seeds.items():
        (folder := HERE / "corpus" / target).mkdir(parents=True, exist_ok=True)
        for number, content in enumerate(inputs):
            (folder / f"seed-{number}").write_bytes(content)


if __name__ == "__main__":
    main()
