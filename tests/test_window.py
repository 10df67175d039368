"""The real window, under Xvfb, driven by real key events."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from PIL import ImageGrab

import minokit as mk
from helpers import ROOT
from minokit.demo import _colours

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="it needs Xvfb and xdotool"
)

# With seed 29 these pieces, L O I J Z S, build a slot for the T that follows them.
OPENER = (
    "Left Left Left x Left space  Right Right Right Right space  space  "
    "Right Right x x space  x space  Left Left Left z space"
)


@pytest.fixture(scope="module")
def display():
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1280x800x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


class Screen:
    def __init__(self, display):
        self.display, self.environment = display, os.environ | {"DISPLAY": display}

    def xdotool(self, line):
        subprocess.run(["xdotool", *line.split()], env=self.environment, check=True, timeout=60)

    def wait_for(self, colour):
        """Return the first screenshot that has `colour` in it."""
        for _ in range(600):
            picture = ImageGrab.grab(xdisplay=self.display)
            if colour in {own for _, own in picture.getcolors(2**24)}:
                return picture
            time.sleep(0.05)
        pytest.fail(f"{colour} was never drawn")

    @contextmanager
    def playing(self, *arguments):
        """Open the game, and close it afterwards. What it printed is then in `output`."""
        command = [sys.executable, "-m", "minokit", "play", *map(str, arguments)]
        with subprocess.Popen(
            command, env=self.environment, stdout=subprocess.PIPE, text=True
        ) as game:
            try:
                self.wait_for(_colours.EMPTY)
                self.xdotool("search --onlyvisible --name ^minokit$ windowfocus --sync")
                yield
                self.xdotool("key Escape")
                self.output = game.communicate(timeout=60)[0]
                assert game.returncode == 0
            finally:
                game.kill()


def test_real_keys_play_a_t_spin_double(display, tmp_path):
    # With no lock delay and an instant soft drop, the test does not depend on the machine's speed.
    rules = mk.Rules(timing={"lock_delay": "never"}, controls={"soft_drop": 0, "das": 60_000})
    (tmp_path / "calm.toml").write_text(rules.to_toml())
    screen = Screen(display)
    with screen.playing("--rules", tmp_path / "calm.toml", "--seed", 29):
        screen.xdotool(f"key --delay 40 {OPENER} Left z Down z space")
        screen.wait_for(_colours.CALL_OUT).save(tmp_path / "t-spin-double.png")
    lines, score = map(int, re.match(r"lines (\d+), score (\d+), seed 29", screen.output).groups())
    assert lines == 2
    assert 1200 < score < 1500


@pytest.mark.parametrize(
    "rules",
    ["ultrastack", "nes", ROOT / "examples" / "pentomino.toml"],
    ids=["three-mino", "classic", "file"],
)
def test_other_rules_draw_their_pieces(display, rules, tmp_path):
    game = mk.Game(rules if isinstance(rules, str) else mk.Rules.load(rules), seed=4)
    screen = Screen(display)
    with screen.playing("--rules", rules, "--seed", 4):
        screen.xdotool("key --delay 40 c a space r")
        for kind in [game.piece.kind, *game.queue]:
            picture = screen.wait_for(_colours.palette(game.rules)[kind])
        picture.save(tmp_path / "window.png")
    assert screen.output == "lines 0, score 0, seed 4\n"
