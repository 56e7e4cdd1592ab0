"""The Qwirkle dialogue from the first turn to the result."""

from typing import Any

from parlour import catalog
from parlour.console.qwirkle import advice, commands, layout
from parlour.console.qwirkle.labels import Labels
from parlour.console.sitting import Sitting
from parlour.console.words import expand_home
from parlour.core import files
from parlour.core.errors import BadInput, IllegalMove
from parlour.core.text import counted, quote
from parlour.qwirkle import Game, savefile
from parlour.qwirkle.notation import Move, Place, Replace
from parlour.qwirkle.tiles import parse_tile

PROMPT = "> "
INVALID = "Invalid Input"


class Turns:
    """One game of Qwirkle at the console."""

    def __init__(self, sitting: Sitting[Game]) -> None:
        self._sitting = sitting
        self._screen = sitting.context.screen
        self._extras = sitting.context.extras
        self._hides = self._extras.pass_and_play and len(sitting.people) > 1

    @property
    def _game(self) -> Game:
        return self._sitting.game

    def play(self) -> None:
        """Play to the end; EOFError is raised if the players leave."""
        while not self._game.is_over:
            if move := self._sitting.computer_move():
                self._move(move)
            else:
                self._take_turn()
        self._show_result()
        self._sitting.finish()

    def _take_turn(self) -> None:
        game, screen = self._game, self._screen
        if self._hides:
            screen.say("", f"Pass the keyboard to {game.names[game.turn]}.")
            screen.wait("to see your hand")
        self._show_turn()
        while self._game is game:
            screen.insist(
                PROMPT,
                self._obey,
                INVALID,
                lambda typed: commands.complete(typed, game, self._extras),
            )

    def _show_turn(self) -> None:
        game, extras, size = self._game, self._extras, self._screen.size()
        # Only a terminal gets the nudge: scripts have no use for it.
        nudge = advice.nudge(game) if extras.tips and size else None
        if size and nudge:
            size = size[0], size[1] - 1
        self._screen.say(*layout.turn_screen(game, extras, size))
        if nudge:
            self._screen.say(nudge)

    def _obey(self, line: str) -> None:
        game, extras, screen = self._game, self._extras, self._screen
        command, rest = commands.split(line)
        if extra := commands.COMMANDS.get(command):
            extras.require(extra, command)
        match command, rest:
            case "quit", "":
                raise EOFError
            case "save", _:
                self._save(rest)
            case "help", _:
                screen.say(*advice.usage(game, extras))
            case "hint", _:
                screen.say(*self._hint(rest))
            case "tiles", "":
                screen.say(*advice.unseen(game.view(game.turn), extras))
            case "undo", "":
                self._sitting.undo()
                self._turn_page()
                screen.say("", "Move taken back.")
                self._note_shift(game)
            case "", "" if extras.tips and screen.size():
                self._show_turn()
            case _:
                self._try(self._read_move(line))

    def _read_move(self, line: str) -> Move:
        try:
            return commands.read_move(*commands.split(line), self._game)
        except BadInput as error:
            if not self._extras.tips:
                raise
            meant = commands.suggestion(line, self._game, self._extras)
            if meant:
                raise BadInput(f"Did you mean '{meant}'?") from None
            raise BadInput(f"{error} Type 'help' for more.") from None

    def _try(self, move: Move) -> None:
        try:
            self._move(move)
        except IllegalMove as error:
            if not isinstance(error.cell, tuple):
                raise
            label = Labels.of(self._game).name(error.cell)
            raise BadInput(f"{label}: {error}") from None

    def _move(self, move: Any) -> None:
        before, screen = self._game, self._screen
        self._sitting.play(move)
        by_person = before.turn in self._sitting.people
        if by_person:
            self._turn_page()
        self._note_shift(before)
        if self._extras.marks or not by_person:
            # One round's moves stand together, under one empty line.
            follows = self._extras.marks and not by_person and before.log
            screen.say(*[""] * (not follows), _news(self._game))
        for _ in range(self._game.log.first.qwirkles):
            screen.say(*[""] * (not self._extras.marks), "QWIRKLE!!!")

    def _turn_page(self) -> None:
        if self._hides:
            self._screen.clear()

    def _note_shift(self, before: Game) -> None:
        old, new = Labels.of(before), Labels.of(self._game)
        if old != new:
            cell = before.rule_set.opening_cell
            self._screen.say(
                f"The labels have shifted: {old.name(cell)} is now "
                f"{new.name(cell)}."
            )

    def _hint(self, about: str) -> list[str]:
        game = self._game
        view, labels = game.view(game.turn), Labels.of(game)
        if about:
            return advice.places_for(view, parse_tile(about), labels)
        expert: Any = self._sitting.bot("expert", game.turn)
        return advice.best_moves(view, expert.rank(view), labels)

    def _save(self, name: str) -> None:
        if not name:
            raise BadInput("Say which file, as in 'save game.save'.")
        record, path = self._sitting.record, expand_home(name)
        try:
            if savefile.can_hold(record):
                files.write_text(path, savefile.to_text(self._game))
            else:
                catalog.write(record, path)
        except OSError as error:
            self._screen.say("", "Game could not be saved")
            self._screen.explain(f"{quote(name)}: {error.strerror}.")
            self._screen.say("")
        else:
            self._screen.say("", "Game successfully saved", "")

    def _show_result(self) -> None:
        game, screen = self._game, self._screen
        if self._extras.fit:
            screen.say(*layout.last_board(game, self._extras, screen.size()))
        winner, *others = (game.names[seat] for seat in game.winners)
        verdict = "It's a draw!" if others else f"Player {winner} won!"
        screen.say("", "Game over", *layout.scores(game), verdict)


def _news(game: Game) -> str:
    """Tell the latest move as everyone may hear it."""
    seat, move, points, _ = game.log.first.step
    if isinstance(move, Place):
        placed = Labels.of(game).placed(move)
        deed = f"placed {placed} for {counted(points, 'point')}"
    elif isinstance(move, Replace):
        deed = f"replaced {counted(len(move.tiles), 'tile')}"
    else:
        deed = "passed"
    return f"{game.names[seat]} {deed}."
