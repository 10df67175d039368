"""Gamepad input, reported as keys whose names start with "PAD_"."""

import contextlib
from collections.abc import Callable
from typing import Any

import pyglet

from minokit.demo._keys import PAD

# A stick or trigger counts as pressed above _DOWN and as released below _UP. The gap between the
# two keeps it from flickering.
_DOWN, _UP = 0.6, 0.4


class Gamepads:
    """Reports each change of a button, the pad, the left stick or a trigger to `on_key`."""

    def __init__(self, on_key: Callable[[str, bool], None]) -> None:
        self._on_key = on_key
        # Each entry is a gamepad, one of its controls, and the key that the control holds down.
        self._held: set[tuple[object, str, str]] = set()

    def watch(self) -> None:
        """Open the connected gamepads, and any that are plugged in later.

        On a machine with no gamepad support, this does nothing.
        """
        # pyglet's failures here differ by platform, and have no common base.
        with contextlib.suppress(Exception):
            self._manager = pyglet.input.ControllerManager()
            self._manager.push_handlers(self)
            for controller in self._manager.get_controllers():
                self.on_connect(controller)

    def on_connect(self, controller: Any) -> None:
        with contextlib.suppress(Exception):
            controller.open()
            controller.push_handlers(self)

    def on_disconnect(self, controller: object) -> None:
        for owner, control, name in list(self._held):
            if owner is controller:
                self._set(controller, control, name, 0)

    def on_button_press(self, controller: object, button: str) -> None:
        self._set(controller, "button", button.upper(), 1)

    def on_button_release(self, controller: object, button: str) -> None:
        self._set(controller, "button", button.upper(), 0)

    def on_trigger_motion(self, controller: object, trigger: str, value: float) -> None:
        self._set(controller, "trigger", trigger.upper(), value)

    def on_dpad_motion(self, controller: object, vector: tuple[float, float]) -> None:
        self._point(controller, "pad", *vector)

    def on_stick_motion(self, controller: object, stick: str, vector: tuple[float, float]) -> None:
        if stick == "leftstick":
            x, y = vector
            # Up is a hard drop, so ignore it when the stick is pushed mostly sideways.
            self._point(controller, "stick", x, y if y < 0 or y > 2 * abs(x) else 0)

    def _point(self, controller: object, control: str, x: float, y: float) -> None:
        for name, value in [("LEFT", -x), ("RIGHT", x), ("DOWN", -y), ("UP", y)]:
            self._set(controller, control, name, value)

    def _set(self, controller: object, control: str, name: str, value: float) -> None:
        was_down = self._is_down(name)
        if value > _DOWN:
            self._held.add((controller, control, name))
        elif value < _UP:
            self._held.discard((controller, control, name))
        if self._is_down(name) != was_down:
            self._on_key(PAD + name, not was_down)

    def _is_down(self, name: str) -> bool:
        return any(held_name == name for _, _, held_name in self._held)
