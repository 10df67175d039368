"""What keys can do, and what they are called.

A key is a string: pyglet's name for it, such as "SPACE", or "PAD_" and a gamepad's button.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from minokit import Action

PAD = "PAD_"
CMD = ("LCOMMAND", "RCOMMAND")
CTRL, SHIFT = ("LCTRL", "RCTRL"), ("LSHIFT", "RSHIFT")
MODIFIERS = (*CMD, *CTRL, *SHIFT, "LOPTION", "ROPTION")


class Command(NamedTuple):
    """A command that can be bound to keys.

    Its defaults are two keyboard keys and a gamepad button, where "" means unbound.
    """

    title: str
    defaults: tuple[str, str, str]
    action: Action | None = None


COMMANDS = {
    "left": Command("Left", ("LEFT", "", "PAD_LEFT"), Action.LEFT),
    "right": Command("Right", ("RIGHT", "", "PAD_RIGHT"), Action.RIGHT),
    "soft_drop": Command("Soft drop", ("DOWN", "", "PAD_DOWN"), Action.SOFT_DROP),
    "hard_drop": Command("Hard drop", ("SPACE", "", "PAD_UP"), Action.HARD_DROP),
    "rotate_cw": Command("Turn right", ("X", "UP", "PAD_B"), Action.ROTATE_CW),
    "rotate_ccw": Command("Turn left", ("Z", "", "PAD_A"), Action.ROTATE_CCW),
    "rotate_180": Command("Turn 180°", ("A", "", "PAD_Y"), Action.ROTATE_180),
    "hold": Command("Hold", ("C", "", "PAD_LEFTSHOULDER"), Action.HOLD),
    "lens": Command("Spin lens", ("L", "", "PAD_X")),
    "pause": Command("Pause", ("P", "", "PAD_START")),
    "restart": Command("Restart", ("R", "", "PAD_BACK")),
    "mute": Command("Mute", ("M", "", "")),
    "hint": Command("Hint", ("H", "", "PAD_RIGHTSHOULDER")),
    "undo": Command("Undo", ("U", "", "PAD_LEFTTRIGGER")),
    "redo": Command("Redo", ("Y", "", "PAD_RIGHTTRIGGER")),
    "queue": Command("Set queue", ("Q", "", "")),
    "set_hold": Command("Set hold", ("E", "", "")),
    "garbage": Command("Take garbage", ("G", "", "")),
    "mirror": Command("Mirror", ("F", "", "")),
    "solve": Command("Perfect clear", ("S", "", "")),
    "key_list": Command("List of keys", ("F1", "", "")),
}

# Menus have fixed keys, so that no binding can shut a player out of the settings.
MENU = {
    **{pad + key: key.lower() for pad in ["", PAD] for key in ["UP", "DOWN", "LEFT", "RIGHT"]},
    **dict.fromkeys(["ENTER", "RETURN", "NUM_ENTER", "PAD_A"], "choose"),
    **dict.fromkeys(["ESCAPE", "PAD_B"], "back"),
    **dict.fromkeys(["BACKSPACE", "DELETE", "PAD_X"], "clear"),
}
PAGE_STEPS = {"PAGEUP": -1, "PAGEDOWN": 1}

_TITLES = {
    "LEFT": "←",
    "RIGHT": "→",
    "UP": "↑",
    "DOWN": "↓",
    "RETURN": "Enter",
    "LEFTSHOULDER": "LB",
    "RIGHTSHOULDER": "RB",
    "LEFTTRIGGER": "LT",
    "RIGHTTRIGGER": "RT",
    **{
        side[0] + key.upper(): f"{side} {key}"
        for side in ["Left", "Right"]
        for key in ["Shift", "Ctrl", "Alt"]
    },
}


def title(key: str) -> str:
    """Return a key's name as a player would write it."""
    key = key.removeprefix(PAD)
    return _TITLES.get(key, key.replace("_", " ").strip().capitalize())


def commands_of(bindings: Mapping[str, Sequence[str]], key: str) -> list[str]:
    """Return the commands that `key` is bound to. Only the first is carried out."""
    return [command for command in COMMANDS if key in bindings[command]]


def bind(bindings: Mapping[str, list[str]], command: str, column: int, key: str) -> str:
    """Put `key` in a column of `command`, and return what that did to any other command.

    A command that loses the key gets the one that it replaces. If that would leave the command with
    no key, nothing changes.
    """
    old, words, is_button = bindings[command][column], "", key.startswith(PAD)
    for other in commands_of(bindings, key) if key else ():
        keys, name = bindings[other], COMMANDS[other].title
        is_only = {bound for bound in keys if bound and bound.startswith(PAD) == is_button} == {key}
        if other != command and is_only and old in ("", key):
            return f"{title(key)} is the only key for {name}. Give that another key first."
        keys[:] = [("" if old == key else old) if bound == key else bound for bound in keys]
        if other != command:
            words = f"{name} has {title(old)} in its place." if old not in ("", key) else ""
            words = f"{title(key)} was a key for {name}. {words}".strip()
    bindings[command][column] = key
    return words


def clashes(bindings: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """Return a warning for each key that is bound to more than one command."""
    warnings = {}
    for key in (key for keys in bindings.values() for key in keys if key):
        first, *others = (COMMANDS[command].title for command in commands_of(bindings, key))
        if others:
            warnings[key] = f"{title(key)} is bound twice: it does {first}, and not {others[0]}."
    return warnings
