"""The real window, under Xvfb, driven by real key events."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from PIL import Image, ImageChops, ImageGrab

import minokit as mk
from helpers import ROOT, python
from minokit.demo import _colours
from minokit.draw._figure import BACKGROUND
from player import OPENER
from scenes import SCENES

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="it needs Xvfb and xdotool"
)

# With no gravity, lock delay or repeats, a test does not depend on the machine's speed.
CALM = mk.Rules(
    half_turn="tetrio",
    timing={"gravity": "never", "lock_delay": "never"},
    controls={"soft_drop": 0, "das": 60_000},
)
# `.ci/wine` names Windows's command here, for the tests that are marked `real_keys`.
MINOKIT = (
    ["wine", os.environ["MINOKIT_EXE"]]
    if "MINOKIT_EXE" in os.environ
    else [sys.executable, "-m", "minokit"]
)
FIELD = (446, 120, 726, 682)
RESULT = (446, 160, 726, 200)


@pytest.fixture(scope="module")
def display():
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1400x900x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def has_colour(picture, colour):
    return colour in {shown for _, shown in picture.getcolors(2**24)}


class Desktop:
    def __init__(self, display, home):
        self.display, self.home = display, home
        folders = dict.fromkeys(["XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(home))
        # Under Wine, the path counts only if it has a drive.
        folders["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = f"Z:{home}"
        self.environment = os.environ | {"DISPLAY": display} | folders
        (home / "minokit").mkdir()
        self.settings = home / "minokit" / "settings.json"
        fields = {"format": "minokit-settings", "version": 1, "countdown": False}
        self.settings.write_text(json.dumps(fields))

    def xdotool(self, line):
        command = ["xdotool", *line.split()]
        return subprocess.check_output(command, env=self.environment, text=True, timeout=60)

    def keys(self, keys):
        names = [
            key.lower() if len(key) == 1 or key == "SPACE" else key.title() for key in keys.split()
        ]
        self.xdotool(f"key --delay 30 {' '.join(names)}")

    def wait_until(self, is_right):
        """Return the first screenshot for which `is_right` is true."""
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            if is_right(picture := ImageGrab.grab(xdisplay=self.display)):
                return picture
            time.sleep(0.05)
        picture.save(self.home / "last.png")
        pytest.fail(f"it was never drawn; see {self.home / 'last.png'}")

    def wait_for(self, colour):
        return self.wait_until(lambda picture: has_colour(picture, colour))

    @contextmanager
    def running(self, *arguments):
        """Open the window. The caller must make it quit, and `output` then has what it printed."""
        command = [*MINOKIT, *map(str, arguments)]
        self.xdotool("mousemove 1399 899")
        self.wait_until(lambda picture: not picture.getbbox())
        with subprocess.Popen(
            command, env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        ) as game:
            try:
                self.wait_for(_colours.BACKGROUND)
                self.window = self.xdotool("search --onlyvisible --name ^minokit$").split()[0]
                self.xdotool(f"windowmove {self.window} 0 0")
                self.xdotool(f"windowfocus --sync {self.window}")
                yield
                self.output, errors = game.communicate(timeout=60)
                assert (game.returncode, "Traceback" in errors) == (0, False), errors
            finally:
                game.kill()

    @contextmanager
    def playing(self, *arguments, rules=CALM):
        """Play a marathon, and end it afterwards. Its replay is then in `replay`."""
        (self.home / "own.toml").write_text(rules.to_toml())
        with self.running("play", "--rules", self.home / "own.toml", *arguments):
            yield
            self.save_replay_and_quit()
        [self.replay_path] = (self.home / "minokit" / "replays").iterdir()
        self.game = mk.Replay.load(self.replay_path).play()

    def save_replay_and_quit(self):
        self.keys("ESCAPE DOWN DOWN RETURN")
        # For half a second after the results appear, they ignore the game's keys.
        self.wait_until(lambda picture: has_colour(picture.crop(RESULT), _colours.CALL_OUT))
        time.sleep(0.6)
        self.keys("DOWN DOWN RETURN ESCAPE ESCAPE")


@pytest.fixture
def desktop(display, tmp_path):
    return Desktop(display, tmp_path)


@pytest.mark.real_keys
@pytest.mark.slow
def test_a_t_spin_double_and_its_replay_which_ends_on_the_same_board(desktop):
    def is_same(picture):
        return not ImageChops.difference(picture.crop(FIELD), played.crop(FIELD)).getbbox()

    def has_call_out(picture):
        left_of_field = picture.crop((0, 0, FIELD[0], picture.height))
        return has_colour(left_of_field, _colours.CALL_OUT)

    with desktop.playing("--seed", 29):
        desktop.keys(f"{OPENER} LEFT Z DOWN Z SPACE LEFT")
        desktop.wait_until(has_call_out).save(desktop.home / "t-spin-double.png")
        # The call-out outlasts the effects, so wait for it to go.
        played = desktop.wait_until(lambda picture: not has_call_out(picture))
    lock, summary = desktop.game.last_lock, desktop.output
    assert (lock.piece.kind, lock.spin, lock.lines) == ("T", mk.Spin.FULL, 2)
    assert summary == f"lines 2, score {desktop.game.score}, seed 29\n"
    with desktop.running("replay", desktop.replay_path):
        desktop.keys("END")
        desktop.wait_until(is_same)
        desktop.keys("ESCAPE")
    assert desktop.output == summary


@pytest.mark.real_keys
def test_a_half_turn(desktop):
    with desktop.playing("--queue", "T"):
        desktop.keys("A SPACE")
    assert str(desktop.game.board) == "...TTT....\n....T....."


@pytest.mark.real_keys
@pytest.mark.slow
def test_dtet_with_zone_is_chosen_in_the_menu_and_played(desktop):
    with desktop.running("play"):
        desktop.keys("UP UP UP UP RETURN LEFT LEFT DOWN DOWN LEFT ESCAPE DOWN DOWN DOWN DOWN")
        desktop.keys("RETURN X SPACE Z SPACE")
        desktop.wait_for(_colours.WELL)
        desktop.save_replay_and_quit()
    [path] = (desktop.home / "minokit" / "replays").iterdir()
    replay = mk.Replay.load(path)
    assert replay.rules == mk.Rules(rotation="dtet", spin="zone")
    turned = [event.piece.rotation.name for event in replay.events() if event.type == "rotate"]
    assert len(replay.moves()) == 2
    assert turned == ["RIGHT", "LEFT"]


@pytest.mark.slow
def test_the_mouse_paints_in_a_tall_window(desktop):
    with desktop.running("play", "--mode", "sandbox", "--queue", "I", "--seed", 1):
        desktop.xdotool(f"windowsize --sync {desktop.window} 600 880")
        picture = desktop.wait_until(lambda picture: picture.getbbox()[2:] == (600, 880))
        y = max(y for y in range(880) if picture.getpixel((215, y)) == _colours.WELL) - 5
        xs = [x for x in range(600) if picture.getpixel((x, y)) == _colours.WELL]
        assert xs[-1] - xs[0] > 180
        desktop.xdotool(f"mousemove {xs[0] + 5} {y} mousedown 1")
        desktop.xdotool(f"mousemove {xs[0] + (xs[-1] - xs[0]) * 11 // 20} {y} mouseup 1")
        desktop.xdotool("mousemove 1399 899")
        desktop.keys("RIGHT RIGHT RIGHT SPACE ESCAPE UP RETURN")
    assert desktop.output.startswith("lines 1,")


@pytest.mark.real_keys
@pytest.mark.slow
def test_a_rebinding_survives_a_restart(desktop):
    with desktop.running("play"):
        desktop.keys("UP UP RETURN DOWN DOWN DOWN DOWN DOWN RETURN RETURN J ESCAPE ESCAPE ESCAPE")
    assert desktop.output == ""
    with desktop.playing("--queue", "O"):
        desktop.keys("J J LEFT SPACE")
    assert str(desktop.game.board) == "..OO......\n..OO......"


@pytest.mark.slow
def test_losing_the_focus_pauses_and_releases_a_held_key(desktop):
    with desktop.playing("--queue", "O"):
        desktop.xdotool("keydown Left")
        root = desktop.xdotool("search --maxdepth 0 --name .*").split()[0]
        desktop.xdotool(f"windowfocus {root}")
        desktop.wait_for(_colours.SELECTED)
        desktop.xdotool(f"keyup Left windowfocus --sync {desktop.window}")
        desktop.keys("RETURN LEFT SPACE")
    calls = [f"{method} {action}" for _, method, (action,) in desktop.game.replay.inputs()]
    assert calls[:4] == ["press LEFT", "release LEFT"] * 2
    assert str(desktop.game.board) == "..OO......\n..OO......"


@pytest.mark.slow
def test_shift_and_caps_lock_change_no_other_key(desktop):
    keys = {"keys": {"left": ["_1", "", ""], "right": ["COMMA", "", ""]}}
    desktop.settings.write_text(json.dumps(json.loads(desktop.settings.read_text()) | keys))
    with desktop.playing("--queue", "T"):
        desktop.xdotool("keydown 1 keydown Shift_L keyup 1 key comma x keyup Shift_L")
        desktop.xdotool("key Caps_Lock z 1 Caps_Lock")
    calls = [f"{method} {action}" for _, method, (action,) in desktop.game.replay.inputs()]
    actions = ["LEFT", "RIGHT", "ROTATE_CW", "ROTATE_CCW", "LEFT"]
    assert calls == [f"{method} {action}" for action in actions for method in ["press", "release"]]


@pytest.mark.real_keys
@pytest.mark.slow
def test_the_mouse_paints_in_a_resized_window(desktop):
    with desktop.running("play", "--mode", "sandbox", "--queue", "I", "--seed", 1):
        desktop.xdotool(f"windowsize --sync {desktop.window} 900 540")
        desktop.wait_until(lambda picture: picture.getpixel((340, 500)) == _colours.WELL)
        desktop.xdotool(
            "mousemove 345 500 mousedown 1 mousemove 450 500 mouseup 1 mousemove 1399 899"
        )
        desktop.keys("RIGHT RIGHT RIGHT SPACE ESCAPE UP RETURN")
    assert re.fullmatch(r"lines 1, score \d+, seed 1\n", desktop.output)


@pytest.mark.slow
def test_every_screen_is_drawn(desktop):
    environment = desktop.environment | {"PYTHONPATH": str(ROOT / "tests")}
    result = python(ROOT / "tests" / "demo" / "scenes.py", desktop.home, 800, 480, env=environment)
    assert result.returncode == 0, result.stderr
    pictures = [Image.open(desktop.home / f"{name}.png").convert("RGB") for name in SCENES]
    assert len({picture.tobytes() for picture in pictures}) == len(SCENES)
    assert all(len(picture.getcolors(2**24)) > 100 for picture in pictures)


@pytest.mark.parametrize("scene", ["full-board", "play"])
@pytest.mark.slow
def test_the_frame_benchmark_runs(scene, desktop):
    result = python(
        ROOT / "benchmarks" / "frames.py", scene, "--seconds", 2, env=desktop.environment
    )
    assert re.search(r"MiB\n\d+ frames, without the draw calls: median", result.stdout), (
        result.stderr
    )


def test_no_opengl_is_one_line_of_advice(desktop):
    old = {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLSL_VERSION_OVERRIDE": "120"}
    result = python("-m", "minokit", "play", env=desktop.environment | old)
    assert result.returncode == 1
    assert re.fullmatch(r"Error: cannot open a window \(.*\); .* install Mesa .*\n", result.stderr)


@pytest.mark.skipif(not shutil.which("xclip"), reason="it needs xclip")
@pytest.mark.slow
def test_the_sandbox_trades_fumens_with_another_program(desktop):
    xclip = ["xclip", "-selection", "clipboard"]
    start, pasted = mk.Board.from_text("XX........"), mk.Board.from_text("SSSSSSSSS.")
    with desktop.running("play", start.to_fumen(), "--queue", "O"):
        subprocess.run(
            xclip, input=pasted.to_fumen(), text=True, env=desktop.environment, check=True
        )
        desktop.xdotool("key --delay 30 ctrl+v ctrl+c")
        desktop.wait_for(_colours.SELECTED)
        text = subprocess.check_output(
            [*xclip, "-o"], text=True, env=desktop.environment, timeout=60
        )
        desktop.keys("ESCAPE UP RETURN")
    (page,) = mk.fumen.decode(text)
    assert (page.board, page.queue[0]) == (pasted, "O")


def test_an_environment_shows_a_human_its_game(desktop):
    code = """
import gymnasium, minokit.gym, select, sys
env = gymnasium.make("minokit/Keys-v0", rules=minokit.Rules(pieces="T"), render_mode="human")
env.reset()
while not select.select([sys.stdin], [], [], 0)[0]:
    env.step(minokit.batch.WAIT)
env.close()
"""
    desktop.wait_until(lambda picture: not picture.getbbox())
    with subprocess.Popen(
        [sys.executable, "-c", code], env=desktop.environment, stdin=subprocess.PIPE
    ) as process:
        desktop.wait_for(mk.draw.palette()["T"])
    assert process.returncode == 0


def test_an_environment_fills_a_dense_window_and_leaves_ctrl_c_to_the_user(desktop):
    # On macOS a window has twice the pixels that it asks for, and takes over the signals.
    code = """
import gymnasium, minokit.gym, pyglet, signal
class Dense(pyglet.window.Window):
    def __init__(self, width, height, caption):
        super().__init__(2 * width, 2 * height, caption)
        signal.signal(signal.SIGINT, lambda *_: None)
    def flip(self):
        data = pyglet.image.get_buffer_manager().get_color_buffer().get_image_data()
        pixels = data.get_data("RGB", 3 * data.width)
        print(tuple(pixels[:3]), tuple(pixels[-3:]))
pyglet.window.Window = Dense
signal.signal(signal.SIGINT, signal.default_int_handler)
gymnasium.make("minokit/Keys-v0", render_mode="human").reset()
print(signal.getsignal(signal.SIGINT) is signal.default_int_handler)
"""
    result = python("-c", code, env=desktop.environment)
    assert result.stdout == f"{BACKGROUND} {BACKGROUND}\nTrue\n", result.stderr
