"""Turning cards: the Pairs dialogue from the first board to the result."""

import string
from collections.abc import Sequence

from parlour.console import saves, typing_aids
from parlour.console.pairs import board
from parlour.console.pairs.coordinates import name_cards, read_flip
from parlour.console.screen import PlayerLeft
from parlour.console.session import Session
from parlour.core.errors import BadInput, IllegalMove
from parlour.core.text import quote
from parlour.pairs import Game
from parlour.pairs.notation import Flip, parse_move
from parlour.pairs.rules import RULE_SETS

_COMMANDS = ("help", "hint", "undo")
_EXAMPLE = "1 1 2 1"
_READING_SECONDS = 1.0


class Turns:
    """One game of Pairs at the console."""

    def __init__(self, session: Session[Game]) -> None:
        """Get ready to play.

        :param session: the game, and who plays it.
        :return: nothing.
        """
        self._session = session
        self._screen = session.context.screen
        self._extras = session.context.extras
        self._commands = list(_COMMANDS)
        if self._extras.save:
            self._commands.append("save")
        self._wanted = RULE_SETS[session.game.rules].cards_a_move

    def play(self) -> None:
        """Play to the end.

        :return: nothing; PlayerLeft is raised if the players give up.
        """
        session = self._session
        if session.game.history and self._screen.is_interactive:
            self._screen.say(*_scores(session.game))
        self._show(session.game)
        while not session.game.is_over:
            if session.game.turn not in session.people:
                self._let_computer_move()
            else:
                self._screen.insist(
                    self._prompt(),
                    self._obey,
                    "Invalid card.",
                    self._complete,
                )
        self._screen.say("Game over!", _result(session.game))
        # A move that was begun during a pause is no answer about a review.
        self._screen.forget()
        session.finish()

    def _let_computer_move(self) -> None:
        """Play the move of the computer whose turn it is.

        :return: nothing.
        """
        session, game = self._session, self._session.game
        # The built-in levels answer at once.
        if session.awaits_own_bot and game.up is None:
            session.context.tip(f"{game.names[game.turn]} is thinking...")
        self._turn_over(parse_move(session.computer_move()))

    def _prompt(self) -> str:
        """Word the question for the player to move.

        :return: the prompt.
        """
        game = self._session.game
        if self._wanted == 2:
            cards = "two cards (x1, y1, x2, y2)"
        else:
            cards = f"{'a' if game.up is None else 'the second'} card (x, y)"
        return f"{game.names[game.turn]}: Enter {cards}, or q to quit: "

    def _complete(self, typed: str) -> list[str]:
        """List what Tab offers.

        :param typed: the line so far.
        :return: the commands or file names that it could be the start of.
        """
        if self._extras.save and typed.lstrip().lower().startswith("save "):
            return typing_aids.complete_file(typed)
        return typing_aids.completions("", typed, self._commands)

    def _obey(self, line: str) -> None:
        """Act on one line.

        :param line: what was typed.
        :return: nothing; BadInput is raised if it changed nothing.
        """
        parts, tips = line.replace(",", " ").split(), self._extras.tips
        command = line.lower()
        first, rest = typing_aids.split(line)
        if parts[:1] == ["q"] or (tips and command in ("q", "quit")):
            raise PlayerLeft
        if command == "help":
            self._extras.require("tips", "help")
            self._screen.say(*self._help())
        elif command == "hint":
            self._hint()
        elif command == "undo":
            self._session.undo()
            if self._extras.clear:
                self._screen.clear()
            self._screen.say("Move taken back.", *_scores(self._session.game))
            self._show(self._session.game)
        elif first == "save" and self._extras.save:
            self._save(rest)
        elif tips and (
            meant := typing_aids.nearest(line, (*self._commands, "quit"))
        ):
            raise BadInput(f"Did you mean '{meant}'?")
        else:
            count = len(self._session.game.cards)
            self._turn_over(read_flip(parts, self._wanted, count))

    def _turn_over(self, flip: Flip) -> None:
        """Make a move, and show what it turned up.

        :param flip: the move.
        :return: nothing; BadInput is raised if the rules refuse it.
        """
        session, before = self._session, self._session.game
        count, seat = len(before.cards), before.turn
        try:
            session.play(flip)
        except IllegalMove as error:
            at = [error.cell] if isinstance(error.cell, int) else flip.cards
            raise BadInput(f"{name_cards(at, count)}: {error}") from None
        by_computer = seat not in session.people
        if session.game.up is not None:
            if not by_computer:
                self._show(session.game)
            return
        shown = flip.cards if before.up is None else (before.up, *flip.cards)
        if by_computer:
            cards = name_cards(shown, count)
            self._screen.say(f"{before.names[seat]} turns {cards}.")
        self._show(before, shown)
        self._end_turn(session.game.scores != before.scores, by_computer)

    def _end_turn(self, found: bool, by_computer: bool) -> None:
        """Give the verdict, and hide the cards again.

        :param found: whether they were a pair.
        :param by_computer: whether a computer turned them.
        :return: nothing.
        """
        screen, game = self._screen, self._session.game
        screen.say("Pairs found." if found else "Pairs not found.")
        if self._extras.clear and not found:
            starts = [*string.digits, *self._commands, "q"]
            screen.wait("to turn the cards back", starts)
            screen.clear()
        elif self._extras.clear and by_computer:
            screen.linger(_READING_SECONDS)
        screen.say(*_scores(game))
        # The empty board would only push the last move out of a window.
        if not (game.is_over and self._extras.clear and screen.is_interactive):
            self._show(game)

    def _show(self, game: Game, shown: Sequence[int] = ()) -> None:
        """Print a board.

        :param game: the game.
        :param shown: the cards to show face up.
        :return: nothing.
        """
        self._screen.say(*board.draw(game, shown, self._extras.colour))

    def _hint(self) -> None:
        """Say what the expert would turn, knowing only what was shown.

        :return: nothing; BadInput is raised if hints are off.
        """
        self._extras.require("hints", "hint")
        game = self._session.game
        flip = parse_move(self._session.expert().choose(game.view(game.turn)))
        cards = name_cards(flip.cards, len(game.cards))
        self._session.note_hint()
        self._screen.say(f"The expert would turn {cards}.")

    def _save(self, name: str) -> None:
        """Write the game's record, but over nothing except a game of Pairs.

        :param name: the file's name, as typed.
        :return: nothing; BadInput is raised if there is no name.
        """
        cause: str | None
        path = typing_aids.expand_home(name)
        if saves.would_lose(path, Game.name):
            cause = (
                f"{quote(name)} is no saved game of Pairs; choose another name."
            )
        else:
            cause = self._session.save_as(name)
        if cause:
            self._screen.say("Game could not be saved.")
            self._screen.explain(cause)
        else:
            command = self._session.command(saves.file_argument(path))
            self._screen.say(f"Game saved: {command} carries on from here.")

    def _help(self) -> list[str]:
        """Explain the game.

        :return: the lines, without commands that are switched off.
        """
        example = _EXAMPLE if self._wanted == 2 else "2 1"
        hint = "ask the expert, which forgets nothing"
        if self._extras.high_scores:
            hint += " (no high score then)"
        commands = {example: "x is the column and y the row"}
        if self._extras.hints:
            commands["hint"] = hint
        if self._extras.undo:
            commands["undo"] = "take a move back (no high score then)"
        if self._extras.save:
            commands["save FILE"] = "write the game to a file"
        commands["q"] = "stop playing"
        column = max(len(_EXAMPLE), *map(len, commands))
        return [
            "Turn two cards. A pair scores 1, and you go again.",
            *(f"  {key:<{column}}  {text}" for key, text in commands.items()),
        ]


def _scores(game: Game) -> list[str]:
    """List the scores.

    :param game: the game.
    :return: a line for each player.
    """
    return [f"*** {name} has {pairs} pair(s)." for name, pairs in game.players]


def _result(game: Game) -> str:
    """Say who won.

    :param game: a game that is over.
    :return: the sentence.
    """
    name, pairs = game.players[game.winners[0]]
    if len(game.winners) == 1:
        return f"{name} has won with {pairs} pairs."
    return f"Tie of {len(game.winners)} players with {pairs} pairs."
