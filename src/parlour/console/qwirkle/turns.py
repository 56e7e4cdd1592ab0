"""The Qwirkle dialogue from the first turn to the result."""

from typing import cast

from parlour.console import words
from parlour.console.qwirkle import advice, commands, layout
from parlour.console.qwirkle.completion import complete
from parlour.console.qwirkle.labels import Labels
from parlour.console.qwirkle.suggestions import suggestion
from parlour.console.screen import PlayerLeft
from parlour.console.session import Session
from parlour.core.errors import BadInput, IllegalMove
from parlour.core.protocols import Step
from parlour.core.text import counted
from parlour.qwirkle import Game, savefile
from parlour.qwirkle.bots import Bot
from parlour.qwirkle.notation import Move, Place, Replace
from parlour.qwirkle.tiles import parse_tile

PROMPT = "> "
INVALID = "Invalid Input"
_CHEER_SECONDS = 0.7


class Turns:
    """One game of Qwirkle at the console."""

    def __init__(self, session: Session[Game]) -> None:
        self._session = session
        self._screen = session.context.screen
        self._extras = session.context.extras
        self._hides = self._extras.pass_and_play and len(session.people) > 1
        # How many of the game's moves are no longer news.
        self._told = len(session.game.log)
        # The labels that each seat saw last.
        self._labels = [Labels.of(session.game)] * len(session.game.names)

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
        self._tell_news()
        self._show_result()
        self._session.finish()

    def _let_computer_move(self) -> None:
        game = self._game
        if not self._session.people:
            self._tell_news()
        elif self._extras.marks and self._screen.size():
            self._screen.say(f"{game.names[game.turn]} is thinking...")
        self._session.play(self._session.computer_move())

    def _take_turn(self) -> None:
        game, screen = self._game, self._screen
        self._tell_news()
        if self._hides:
            screen.say("", f"Pass the keyboard to {game.names[game.turn]}.")
            screen.wait("to see your hand", commands.COMMANDS)
        self._show_turn()
        while self._game is game:
            screen.insist(
                PROMPT,
                self._obey,
                INVALID,
                lambda typed: complete(typed, game, self._extras),
            )

    def _show_turn(self) -> None:
        game, extras, size = self._game, self._extras, self._screen.size()
        # Notes come last, where a tall board cannot push them out of sight.
        notes = self._note_shift()
        if extras.tips and size:
            notes += advice.nudge(game)
        size = size and (size[0], size[1] - len(notes))
        self._screen.say(*layout.turn_screen(game, extras, size), *notes)

    def _obey(self, line: str) -> None:
        game, extras, screen = self._game, self._extras, self._screen
        command, rest = words.split(line)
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
                screen.say(*hint)
            case "tiles", "":
                screen.say(*advice.unseen(game.view(game.turn), extras))
            case "undo", "":
                self._undo()
            case "", "" if extras.tips and screen.size():
                self._new_page()
                self._show_turn()
            case _:
                self._move(self._read_move(line))

    def _read_move(self, line: str) -> Move:
        try:
            return commands.read_move(*words.split(line), self._game)
        except BadInput as error:
            if not self._extras.tips:
                raise
            meant = suggestion(line, self._game, self._extras)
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
        self._hide_hand()

    def _undo(self) -> None:
        self._session.undo()
        self._told = len(self._game.log)
        self._hide_hand()
        self._new_page()
        self._screen.say("Move taken back.")

    def _hide_hand(self) -> None:
        if self._hides:
            self._screen.clear()
            self._screen.forget()

    def _new_page(self) -> None:
        if self._extras.fit:
            self._screen.new_page()

    def _tell_news(self) -> None:
        """Tell the moves since the last screen, in the labels now in use."""
        game, screen, marks = self._game, self._screen, self._extras.marks
        turns, _ = game.log.split(len(game.log) - self._told)
        self._told = len(game.log)
        if turns and self._session.people:
            self._new_page()
        gap = [] if marks and screen.size() else [""]
        for turn in reversed(turns):
            if marks or turn.step.seat not in self._session.people:
                screen.say(*gap, _news(game, turn.step))
            for _ in range(turn.qwirkles):
                screen.say(*gap, "QWIRKLE!!!")
                if self._extras.fit:
                    screen.linger(_CHEER_SECONDS)

    def _note_shift(self) -> list[str]:
        game, new = self._game, Labels.of(self._game)
        old, self._labels[game.turn] = self._labels[game.turn], new
        if old == new:
            return []
        cell = max(game.position.board, default=game.rule_set.opening_cell)
        was, now = old.name(cell), new.name(cell)
        return [f"The labels have shifted: what was {was} is now {now}."]

    def _hint(self, about: str) -> list[str]:
        game = self._game
        view, labels = game.view(game.turn), Labels.of(game)
        if about:
            return advice.places_for(view, parse_tile(about), labels)
        expert = cast(Bot, self._session.bot("expert", game.turn))
        return advice.best_moves(view, expert, labels)

    def _save(self, name: str) -> None:
        record, text = self._session.record, None
        # A line save would lose the mark that keeps a game off the scores.
        marked = record.practice and self._screen.is_interactive
        if savefile.can_hold(record) and not marked:
            text = savefile.to_text(self._game)
        if cause := self._session.save_as(name, text):
            self._screen.say("", "Game could not be saved")
            self._screen.explain(cause)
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


def _news(game: Game, step: Step) -> str:
    """Tell a move as everyone may hear it."""
    seat, move, points, _ = step
    if isinstance(move, Place):
        placed = Labels.of(game).placed(move)
        deed = f"placed {placed} for {counted(points, 'point')}"
    elif isinstance(move, Replace):
        deed = f"replaced {counted(len(move.tiles), 'tile')}"
    else:
        deed = "passed"
    return f"{game.names[seat]} {deed}."
