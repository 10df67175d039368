"""The sandbox: a board with no gravity, on which the player can paint, play and undo."""

import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

import minokit as mk
from minokit import Action, _pasted
from minokit.demo import _colours as colours
from minokit.demo._app import App
from minokit.demo._brush import Brush
from minokit.demo._canvas import Canvas, Layer
from minokit.demo._hint import PageMove, PerfectClear
from minokit.demo._keys import CMD, CTRL, PAGE_STEPS, SHIFT
from minokit.demo._lens import verdict_at
from minokit.demo._menu import Item, cycled
from minokit.demo._modes import untimed
from minokit.demo._playfield import Playfield
from minokit.demo._screens.playing import Playing
from minokit.demo._screens.prompt import Prompt
from minokit.demo._session import Session
from minokit.demo._setup import Setup, pieces_of
from minokit.demo._sides import Rows
from minokit.demo._sketch import History, kinds_of, mirrored, repeat_turn
from minokit.demo._words import shortened

_GARBAGE_ROWS = 2
_CHORD = "Cmd" if sys.platform == "darwin" else "Ctrl"
_CHORDS = {"C": "copy", "V": "paste", "Z": "undo", "Y": "redo"}


class Sandbox(Playing):
    heading, notes_bottom = "Sandbox", 300
    commands = ("hint", "solve", "undo", "redo", "queue", "set_hold", "garbage", "mirror")
    handling_applies = "A change applies when you go back, and starts the score afresh."

    def __init__(self, app: App, setup: Setup) -> None:
        super().__init__(app)
        self._setup = setup
        # An edit starts a new game. The long preview lets that game keep the upcoming pieces.
        # Cheese would be dealt again each time.
        self._rules = untimed(setup.rules).replace(previews=64, garbage={"cheese": 0})
        self.field = Playfield(self._rules)
        self._brush, self._history = Brush(self._rules, self.field), History()
        # The history's entry for the stroke that is being painted. A whole stroke is one undo.
        self._stroke: Session | None = None
        self.restart()

    def begin(self) -> None:
        self._switch_to(Session(self._setup.game(self._rules, self._handling())))
        self._history.add(self.session)
        self._pages, self._page = self._setup.pages, self._setup.page
        self._show_the_pages_move()

    def resume(self) -> None:
        if self.session.game.handling != self._handling():
            self._switch_to(self.session)
        super().resume()

    def call(self, method: str, action: Action) -> None:
        if (method, action) == ("press", Action.HARD_DROP):
            # Save the state with the next piece at its spawn, before any held key moves it.
            twin = self.session.at_rest()
            twin.call("press", action)
            self._history.add(twin)
        super().call(method, action)

    def keys(self) -> Rows:
        return [*super().keys(), ("Copy, paste", f"{_CHORD} C, V")]

    def pause_items(self) -> list[Item]:
        def next_spin(step: int) -> None:
            self._use_spin_rule(cycled(mk.Rules.choices("spin"), self._rules.spin, step))

        return [
            Item("Copy as a fumen", partial(self._resume_and, self.copy)),
            Item("Paste a position", partial(self._resume_and, self.paste)),
            Item("Spin rule", None, self._rules.spin, adjust=next_spin),
        ]

    def press(self, key: str) -> None:
        # Many players turn with Ctrl and hold with C, so a bound Ctrl key makes no shortcut. Those
        # players can copy and paste from the pause menu.
        free = {held for held in self.app.down if not self.app.command(held)}
        if free & {*CTRL, *CMD} and key in _CHORDS:
            self.run_command("redo" if key == "Z" and free & {*SHIFT} else _CHORDS[key])
        elif key in PAGE_STEPS and not self.app.command(key):
            self._turn_to(self._pages, self._page + PAGE_STEPS[key])
        else:
            super().press(key)

    def run_command(self, command: str | None) -> None:
        game = self.session.game
        if command in ("undo", "redo"):
            if session := self._history.step(1 if command == "redo" else -1):
                self._switch_to(session)
            else:
                self.app.tell(f"There is nothing to {command}.")
        elif command in ("copy", "paste"):
            self.copy() if command == "copy" else self.paste()
        elif command == "queue":
            example = "".join(list(dict.fromkeys(game.rules.pieces))[-3:])
            words = f"Type the pieces in order, such as {example}."
            self.app.open(Prompt(self, "Queue", words, self._set_queue))
        elif command == "set_hold" and not game.rules.hold:
            self.app.tell("These rules have no hold.")
        elif command == "set_hold":
            words = "Type the piece to hold, or nothing to empty the hold."
            self.app.open(Prompt(self, "Hold", words, self._set_hold))
        elif command == "mirror":
            held = mirrored([game.held], game.rules)[0] if game.held else None
            self._edit(game.board.mirror(), mirrored(kinds_of(game), game.rules), held)
        elif command == "solve" and self.is_live:
            if game.rules.hold and not game.can_hold:
                # The solution may need the hold, which has been used for this piece.
                self._edit(game.board, kinds_of(game), game.held)
            self.hint = PerfectClear(self.session.game)
        elif command == "garbage" and self.is_live:
            self.session.call("receive", _GARBAGE_ROWS)
            self._history.add(self.session)
        else:
            super().run_command(command)

    def copy(self) -> None:
        """Copy the board as a fumen, with the pieces as a quiz if they are all tetrominoes."""
        game = self.session.game
        kinds = kinds_of(game)[: self._setup.rules.previews + 1]
        quiz = mk.fumen.quiz(kinds, game.held)
        try:
            fumen = mk.fumen.encode(mk.fumen.Page(game.board, None, quiz))
        except ValueError as error:
            return self.app.tell(f"Cannot copy: {error}.")
        self.app.clipboard.set_clipboard_text(fumen)
        self.app.tell("Copied as a fumen." if quiz else "Copied as a fumen, without the pieces.")

    def paste(self) -> None:
        """Take a fumen, or a typed board, from the clipboard."""
        try:
            if not (text := self.app.clipboard.get_clipboard_text()).strip():
                return self.app.tell("There is nothing to paste.")
            self._turn_to(_pasted.pages_of(text, self._rules), 0)
        except ValueError as error:
            self.app.tell(f"Cannot paste: {error}.")

    def click(self, x: float, y: float, is_left: bool) -> None:
        self._stroke = None
        self._brush.press(x, y, is_left, self.session.game.board)
        if self.shows_lens and (rule := verdict_at(self.session, x, y)):
            self._use_spin_rule(rule)
        self.drag(x, y)

    def drag(self, x: float, y: float) -> None:
        game = self.session.game
        if (board := game.board.replace(self._brush.stroke_to(x, y))) == game.board:
            return
        edited = self._edited(board, kinds_of(game), game.held)
        if edited.is_over and not game.over:
            return self.app.tell("That would block the spawn.")
        self._switch_to(edited)
        self._stroke = self._history.add(edited, replacing=self._stroke)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.shows_lens and (turn := self.session.turn) and turn.explanation.piece:
            canvas.text("Click to switch", 1170, 414, 12, colours.CALL_OUT, align="right")

    def draw_game(self, canvas: Canvas) -> None:
        super().draw_game(canvas)
        canvas.layer = Layer.BACK
        y = self._brush.draw(canvas) + 16
        if len(self._pages) > 1:
            words = f"Page {self._page + 1} of {len(self._pages)}"
            width = canvas.text(words, 28, y, 14, colours.CALL_OUT, bold=True)
            canvas.text("Page ↑  ↓", 40 + width, y, 14, colours.FAINT)
            y += 22
        if self._pages:
            canvas.paragraph(shortened(self._pages[self._page].comment, 90), 28, y, 240, 14)
        if self.session.is_over:
            undo, restart = self.app.key_of("undo"), self.app.key_of("restart")
            self.field.banner(canvas, "No room", f"{undo}: undo    {restart}: restart")

    def _turn_to(self, pages: Sequence[mk.fumen.Page], index: int) -> None:
        if not 0 <= index < len(pages):
            return self.app.tell("There is no page that way." if pages else "Paste a fumen first.")
        game, page = self.session.game, pages[index]
        held = page.held if page.queue else game.held
        try:
            if self._setup.moves and pages is self._setup.pages:
                retry = replace(self._setup, page=index).game(self._rules, self._handling())
                self._switch_to(Session(retry))
                self._history.add(self.session)
            else:
                self._edit(page.board, pieces_of(page) or kinds_of(game), held)
        except ValueError as error:
            return self.app.tell(f"Cannot open page {index + 1}: {error}.")
        self._pages, self._page = pages, index
        self._show_the_pages_move()

    def _show_the_pages_move(self) -> None:
        if self._pages and (piece := self._pages[self._page].piece):
            self.hint = PageMove(self.session.game, piece)

    def _set_queue(self, queue: str) -> None:
        if queue:
            self._edit(self.session.game.board, queue, self.session.game.held)

    def _set_hold(self, kind: str) -> None:
        self._edit(self.session.game.board, kinds_of(self.session.game), kind or None)

    def _use_spin_rule(self, rule: mk.types.SpinName) -> None:
        """Judge spins by `rule` from now on. The piece and the lens stay as they were."""
        game, turn = self.session.game, self.session.turn
        self._rules = self._rules.replace(spin=rule)
        self._edit(game.board, kinds_of(game), game.held)
        if turn and (turn.board, turn.explanation.piece) == (game.board, game.piece):
            repeat_turn(self.session, turn)
        self.session.turn = self.session.turn or turn

    def _resume_and(self, act: Callable[[], None]) -> None:
        self.app.close()
        act()

    def _handling(self) -> mk.Handling:
        return self.app.settings.untimed_handling(self._rules)

    def _edit(self, board: mk.Board, queue: str | Iterable[str], held: str | None) -> None:
        self._switch_to(self._edited(board, queue, held))
        self._history.add(self.session)

    def _edited(self, board: mk.Board, queue: str | Iterable[str], held: str | None) -> Session:
        board, seed = board.replace(rules=self._rules), self.session.game.seed
        game = mk.Game(seed=seed, handling=self._handling(), board=board, queue=queue, held=held)
        return Session(game)

    def _switch_to(self, session: Session) -> None:
        """Play on in `session`, under its spin rule and with the player's present handling."""
        self.key_input.release_all()
        game = session.game
        self.session, self.hint, self._rules = session, None, game.rules
        if game.handling != self._handling():
            self.session = self._edited(game.board, kinds_of(game), game.held)
        mix = {**self._setup.mix, "spin": game.rules.spin}
        if game.rules.spin == self._setup.base.spin:
            del mix["spin"]
        self.subheading = replace(self._setup, mix=mix).title
