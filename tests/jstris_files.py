"""Writes Jstris's replays, of games that the reference model plays by Jstris's own pieces."""

import base64
import json
import random
from itertools import islice

import minokit as mk
from reference import chance
from reference.game import Game

SPRINT, FREE, CHEESE, SURVIVAL, ULTRA, PERFECT_CLEARS = (n << 16 | 1 for n in (1, 2, 3, 4, 5, 8))
CODES = [
    *("LEFT", "RIGHT", "DAS_LEFT", "DAS_RIGHT", "ROTATE_CCW", "ROTATE_CW", "ROTATE_180"),
    *("HARD_DROP", "soft", "fall", "HOLD", "garbage", "solid", "waiting", "repeat", "extra"),
]
WIDTHS = {"garbage": [5, 4], "waiting": [5], "repeat": [1], "extra": [4, 16]}
ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-"


def stream(actions, end="1" * 12):
    """Return the base64 of `actions`, each of which is a time, a name and its fields."""
    bits = "".join(
        f"{number:0{width}b}"
        for time, name, *fields in actions
        for number, width in zip(
            [time % 4094, CODES.index(name), *fields], [12, 4, *WIDTHS.get(name, [])], strict=False
        )
    )
    bits += end + "0" * (-len(bits + end) % 8)
    return base64.b64encode(int(bits or "0", 2).to_bytes(len(bits) // 8)).decode()


def timed(*actions):
    """Return `actions`, which are names or tuples of a name and its fields, 100 ms apart."""
    return [
        (100 * number, *([action] if isinstance(action, str) else action))
        for number, action in enumerate(actions, 1)
    ]


def replay(actions, **settings):
    """Return a replay of free play. With its seed, the pieces are J, I, O, T, S, L and Z."""
    dates = {"gameStart": 1_700_000_000_000}
    dates["gameEnd"] = dates["gameStart"] + (actions[-1][0] if actions else 0)
    usual = {"v": 3.3, "softDropId": 4, **dates, "seed": "rbvykr", "m": FREE, "das": 100, "r": 0}
    return {"c": usual | settings, "d": stream(actions)}


def as_text(codes):
    """Return the packed text of `codes`, each of which is a number and its width."""
    bits = "".join(f"{number:0{width}b}"[::-1] for number, width in codes)
    bits += "0" * (6 - len(bits) % 6)
    return "".join(ALPHABET[int(bits[at : at + 6], 2)] for at in range(0, len(bits), 6))


def packed(file):
    """Return `file` in lz-string's form for a URL."""
    text = json.dumps(file, separators=(",", ":"), ensure_ascii=False)
    words, codes, size, last, start = {}, [], 3, "", 0
    while start < len(text):
        end = start + 1
        while end < len(text) and text[start : end + 1] in words:
            end += 1
        if (word := text[start:end]) in words:
            codes.append((words[word], size.bit_length()))
        else:
            is_wide = ord(word) > 255
            codes += [(is_wide, size.bit_length()), (ord(word), 8 << is_wide)]
            words[word], size = size, size + 1
        if last:
            words[last + word[0]], size = size, size + 1
        last, start = word, end
    return as_text([*codes, (2, size.bit_length())])


def played(seed, mode=SPRINT, lines=40, cheese=0):
    """Return a replay that the bot plays to its goal, and the reference model at its end."""
    rules, rng = mk.Rules("jstris"), random.Random(seed)
    queue = islice(chance.deal_as_jstris(seed), 1000)
    model, actions, waiting = Game("jstris", rules, None, 0, queue=queue), [], cheese

    def add(*action):
        actions.append((rng.randrange(120) + (actions[-1][0] if actions else 0), *action))

    def garbage_rows():
        return len({y for (_, y), kind in model.board.cells.items() if kind == "X"})

    while waiting + garbage_rows() if cheese else model.tally.lines < lines:
        while waiting and garbage_rows() < 5:
            add("garbage", 1, hole := rng.randrange(10))
            model.add_garbage(1, hole)
            waiting -= 1
        board = mk.Board(rules).replace(model.board.cells)
        position = mk.Position(board, [model.piece.kind, *model.upcoming[:5]], held=model.held)
        best = mk.search.suggest(position, nodes=300, goal="dig" if cheese else "versus")[0]
        for key in ["HOLD"] * (best.kind != model.piece.kind) + [k.name for k in board.path(best)]:
            # A fall of one row is by gravity, and one to the ground is by soft drop.
            if key == "SOFT_DROP":
                add("fall")
                model.fall(key, is_soft=False)
                continue
            for name in ["soft", "fall", "soft"] if key == "SONIC_DROP" else [key]:
                add(name)
            model.apply(key)
    return replay(actions, seed=seed, m=mode), model
