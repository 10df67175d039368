"""Every screen of the demo. As a program, it draws them: scenes.py FOLDER WIDTH HEIGHT."""

import sys
import tempfile
from pathlib import Path

import minokit as mk
import tetrio_files
from minokit.demo._drills import DRILLS
from player import OPENER, Player

PENTOMINO = Path(__file__).parents[2] / "examples" / "pentomino.toml"
TALL_TETRIO = mk.Rules("tetrio", spawn_row=24, visible_rows=24)
PAGES = [
    mk.fumen.Page(board := mk.Board.from_text(rows), board.piece(*piece), comment)
    for rows, piece, comment in [
        ("X........./X.........", ("I", 4, 0), ""),
        ("X........./X..IIII...", ("O", 8, 0), "The O goes in the corner."),
        ("X.......OO/X..IIII.OO", ("T", 4, 1), ""),
    ]
]


def spin(player, rules="guideline"):
    player.start("marathon", rules, seed=29).tap("L").tap(OPENER, 90).tap("LEFT Z", 90)
    return player.hold("DOWN", 1000).tap("Z", 90)


def sprint(player):
    return player.start("sprint", seed=5).stack(400).wait(600)


def countdown(player):
    player.app.settings.countdown = True
    player.start("ultra", "tetrio").wait(600)


def sandbox(player):
    player.start("sandbox", "ultrastack", seed=3).paint((0, 0), (8, 0), (8, 2)).tap("C SPACE G G")
    return player.wait(500)


def wide(player):
    rules = mk.Rules(width=32, height=64, spawn_row=60, rotation="dtet", half_turn="dtet")
    player.start("dig", rules, seed=1, queue="IT").tap("L SPACE A", 300)


def chain(player):
    board = mk.Board.from_text("XXXXXXXXX./" * 16 + "XXXXXXXXX./" * 4 + "XXXX.XXXXX", TALL_TETRIO)
    player.start("sandbox", page=mk.fumen.Page(board), queue="IIIIIT", seed=1)
    for _ in range(5):
        player.tap("X").hold("RIGHT", 600).tap("SPACE", 60)


def danger(player):
    player.start("sprint", "tetrio", seed=3).tap("SPACE " * 7, 200)
    for rows in (1, 4, 2):
        player.session.call("receive", rows)


def perfect_clear(player):
    page = mk.fumen.Page(mk.Board.from_text("XXXX....XX/XXXX...XXX/XXXX..XXXX/XXXX...XXX"))
    return player.start("sandbox", page=page, queue="ITSZ", seed=1).tap("S").watch(20)


# Each scene's steps, and some words that it shows.
SCENES = {
    "title": (lambda p: p.tap("RIGHT RIGHT"), "SRS+ rotation"),
    "countdown": (countdown, "TIME LEFT"),
    "lens": (spin, "Front corners: 2"),
    "call-out": (lambda p: spin(p).tap("SPACE", 90), "T-SPIN DOUBLE"),
    "pause": (lambda p: p.start("dig", seed=1).stack(6).tap("P"), "Paused"),
    "dig": (lambda p: p.start("dig", seed=1).stack(3), "GARBAGE LEFT"),
    "results": (lambda p: sprint(p).choose("Save the replay"), "Finished"),
    "replay": (lambda p: sprint(p).choose("Watch the replay").wait(9000).tap("L RIGHT"), "Paused"),
    "match": (lambda p: p.watch_match(tetrio_files.match()).wait(5000), "Round 1 of 2"),
    "replays": (
        lambda p: sprint(p).choose("Save the replay").choose("Main menu").choose("Replays"),
        "-sprint",
    ),
    "sandbox": (sandbox, "Left button: paint"),
    "queue": (lambda p: sandbox(p).tap("Q").type("tw").tap("ENTER"), "W"),
    "drills": (lambda p: p.choose("Drills").tap("DOWN DOWN"), "Clear three rows"),
    "hint": (lambda p: p.start("drills", drill="tst").tap("H").wait(2700), "5: −1,−2 fits"),
    "solved": (
        lambda p: p.start("drills", drill="180").follow(DRILLS["180"].solution()).wait(400),
        "Solved",
    ),
    "missed": (lambda p: p.start("drills", drill="floor").tap("SPACE", 400), "Not yet"),
    "settings": (lambda p: p.choose("Settings").type("100"), "100 ms"),
    "trial": (
        lambda p: p.choose("Settings").choose("Try them").tap("SPACE LEFT", 400),
        "Play with",
    ),
    "keys": (
        lambda p: p.choose("Settings").choose("Keys").tap("ENTER X DOWN ENTER"),
        "X was a key for Turn right",
    ),
    "colour-blind": (
        lambda p: (
            p.choose("Settings")
            .choose("Colour-blind palette")
            .start("sprint", "ultrastack", seed=2)
            .stack(8)
        ),
        "Sprint",
    ),
    "nes": (lambda p: p.start("marathon", "nes", seed=1).hold("DOWN", 1500).tap("L X"), "LEVEL"),
    "pentomino": (
        lambda p: p.start("sandbox", mk.Rules.load(PENTOMINO), seed=1).stack(7).tap("C L X"),
        "own.toml",
    ),
    "bot": (lambda p: p.choose("The bot"), "1 piece a second"),
    "versus": (
        lambda p: p.start("versus", seed=2).stack(5).watch(9000).tap("H").watch(20),
        "Hint: ",
    ),
    "watch": (
        lambda p: p.start("watch", "tetrio", seed=2).tap("UP UP UP L G").watch(6000),
        "SPEED",
    ),
    "mix": (lambda p: p.choose("Rules").tap("LEFT LEFT DOWN DOWN LEFT"), "DTET rotation"),
    "bad-mix": (
        lambda p: p.choose("Rules").tap("LEFT DOWN DOWN DOWN RIGHT"),
        "only srs and srs+",
    ),
    "chain": (chain, "SURGE 4"),
    "danger": (danger, "DANGER"),
    "pages": (lambda p: p.start("sandbox", page=PAGES).tap("PAGEDOWN"), "Page 2 of 3"),
    "perfect-clear": (perfect_clear, "Perfect clear:"),
    "sandbox-pause": (lambda p: sandbox(p).tap("P"), "Spin rule"),
    "message": (lambda p: p.start("sprint", seed=1).stack(9).tap("M"), "Sound is off."),
    "no-keys": (lambda p: p.start("sprint", seed=2).stack(12).tap("F1"), "Show the keys"),
    "wide": (wide, "turned 180°"),
}


def main(folder, width, height):
    folder.mkdir(parents=True, exist_ok=True)
    import pyglet
    from PIL import Image
    from pyglet import gl

    from minokit.demo._canvas import Canvas

    window = pyglet.window.Window(width, height)
    # One canvas draws them all, so that anything left over from one scene shows in the next.
    canvas = Canvas(width, height)
    for name, (steps, _) in SCENES.items():
        with tempfile.TemporaryDirectory() as home:
            steps(player := Player(Path(home)))
            window.dispatch_events()
            player.app.draw(canvas)
            canvas.show()
        pixels = (gl.GLubyte * (4 * width * height))()
        gl.glReadPixels(0, 0, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        picture = Image.frombytes("RGBA", (width, height), bytes(pixels), "raw", "RGBA", 0, -1)
        picture.convert("RGB").save(folder / f"{name}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
