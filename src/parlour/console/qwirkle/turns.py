"""The Qwirkle dialogue from the first turn to the result."""

from functools import partial
from typing import cast

from parlour.console import saves, typing_aids
from parlour.console.qwirkle import advice, commands
from parlour.console.qwirkle.display import Display
from parlour.console.qwirkle.labels import Labels
from parlour.console.screen import PlayerLeft
from parlour.console.session import Session
from parlour.core.errors import BadInput, IllegalMove
from parlour.core.text import quote
from parlour.qwirkle import Game, savefile
from parlour.qwirkle.bots import Bot
from parlour.qwirkle.notation import Move
from parlour.qwirkle.tiles import parse_tile

PROMPT = "> "
INVALID = "Invalid Input"
_REPLACE_HELP = (
    "Type y to write the game over that file, and lose what it holds now.",
    "Enter alone keeps the file; then save under another name.",
)


class Turns:
    """One game of Qwirkle at the console."""

    def __init__(self, session: Session[Game]) -> None:
        self._session = session
        self._screen = session.context.screen
        self._extras = session.context.extras
        self._hides = self._extras.pass_and_play and len(session.people) > 1
        self._display = Display(session)

    @property
    def _game(self) -> Game:
        return self._session.game

    def play(self) -> None:
        """Play to the end; PlayerLeft is raised if the players leave."""
        while not self._game.is_over:
            if self._game.turn in self._session.people:
                self._take_turn()
            else:
                self._let_computer_move()
        self._display.tell_news()
        self._display.show_result()

    def _let_computer_move(self) -> None:
        game = self._game
        if not self._session.people:
            self._display.tell_news()
        elif self._extras.marks and self._screen.size():
            self._screen.say(f"{game.names[game.turn]} is thinking...")
        self._session.play(self._session.computer_move())

    def _take_turn(self) -> None:
        game, screen, display = self._game, self._screen, self._display
        display.tell_news()
        if self._hides:
            display.show_handover()
            screen.wait("to see your hand", commands.COMMANDS)
        display.show_turn()
        completer = partial(commands.complete, game=game, extras=self._extras)
        while self._game is game:
            line = ""
            try:
                line = screen.ask(PROMPT, completer)
                self._obey(line)
            except BadInput as error:
                self._refuse(line, str(error))

    def _refuse(self, line: str, cause: str) -> None:
        self._screen.say(INVALID)
        self._screen.explain(cause)
        if self._display.has_pages:
            self._display.answer(f"{INVALID}: {quote(line)}", cause)

    def _obey(self, line: str) -> None:
        game, extras, screen = self._game, self._extras, self._screen
        command, rest = typing_aids.split(line)
        if extra := commands.COMMANDS.get(command):
            extras.require(extra, command)
        match command, rest:
            case "quit", "":
                raise PlayerLeft
            case "save", _:
                self._save(rest)
            case "help", _:
                screen.say(*advice.usage(game, extras))
            case "hint", _:
                hint = self._hint(rest)
                self._session.note_hint()
                self._display.answer(*hint)
            case "tiles", "":
                view = game.view(game.turn)
                self._display.answer(*advice.unseen(view, extras))
            case "undo", "":
                self._undo()
            case "", "" if extras.tips and screen.size():
                self._display.show_turn()
            case _:
                self._move(self._read_move(line))

    def _read_move(self, line: str) -> Move:
        try:
            return commands.read_move(*typing_aids.split(line), self._game)
        except BadInput as error:
            if not self._extras.tips:
                raise
            meant = commands.suggestion(line, self._game, self._extras)
            if meant:
                raise BadInput(f"Did you mean '{meant}'?") from None
            raise BadInput(f"{error} Type 'help' for more.") from None

    def _move(self, move: Move) -> None:
        try:
            self._session.play(move)
        except IllegalMove as error:
            if not isinstance(error.cell, tuple):
                raise
            label = Labels.of(self._game).name(error.cell)
            raise BadInput(f"{label}: {error}") from None
        self._display.end_turn()
        self._hide_hand()

    def _undo(self) -> None:
        self._session.undo()
        self._hide_hand()
        self._display.tell_undo()

    def _hide_hand(self) -> None:
        if self._hides:
            self._screen.clear()
            self._screen.forget()

    def _hint(self, about: str) -> list[str]:
        game = self._game
        view, labels = game.view(game.turn), Labels.of(game)
        if about:
            return advice.places_for(view, parse_tile(about), labels)
        expert = cast(Bot, self._session.expert())
        if self._screen.is_interactive:
            return advice.best_chances(view, expert, labels)
        return advice.best_moves(view, expert, labels)

    def _may_write(self, name: str) -> bool:
        # The course has a piped game write over any file.
        screen, path = self._screen, typing_aids.expand_home(name)
        if not (screen.is_interactive and saves.would_lose(path, Game.name)):
            return True
        question = f"{quote(name)} is no saved game of Qwirkle. Replace it?"
        return screen.confirm(question, _REPLACE_HELP)

    def _save(self, name: str) -> None:
        if not self._may_write(name):
            self._display.answer("", "Game not saved; the file is kept", "")
            return
        record, text = self._session.record, None
        # A line save would lose the mark that keeps a game off the scores.
        marked = record.practice and self._screen.is_interactive
        if savefile.can_hold(record) and not marked:
            text = savefile.to_text(self._game)
        if cause := self._session.save_as(name, text):
            self._screen.say("", "Game could not be saved")
            self._screen.explain(cause)
            self._screen.say("")
            if self._display.has_pages:
                self._display.answer("Game could not be saved", cause)
        else:
            self._display.answer("", "Game successfully saved", "")
