"""Turning key presses into the inputs of a game."""

from collections.abc import Callable

from minokit import Action
from minokit.demo._app import App
from minokit.demo._keys import COMMANDS


class KeyInput:
    """Tells a game, through `call`, which actions are down. An action may have several keys."""

    def __init__(self, app: App, call: Callable[[str, Action], None]) -> None:
        self._app, self._call = app, call
        self._down: dict[str, Action] = {}

    def action(self, key: str) -> Action | None:
        command = self._app.command(key)
        return COMMANDS[command].action if command else None

    def press(self, key: str) -> None:
        if (action := self.action(key)) is None:
            return
        if action in self._down.values():
            self._call("release", action)
        self._down[key] = action
        self._call("press", action)

    def release(self, key: str) -> None:
        action = self._down.pop(key, None)
        if action is not None and action not in self._down.values():
            self._call("release", action)

    def release_all(self) -> None:
        """Release every key, because the game will get no key events for a while."""
        for key in list(self._down):
            self.release(key)

    def charge_held_keys(self) -> None:
        """Charge the keys that went down while the game was not listening."""
        self._down = {
            key: action for key in self._app.down if (action := self.action(key)) is not None
        }
        for action in self._down.values():
            self._call("charge", action)
