"""Showing a game of Qwirkle: the news, each turn, answers and the result."""

from collections.abc import Sequence

from parlour.console.qwirkle import advice, layout
from parlour.console.qwirkle.labels import Labels
from parlour.console.session import Session
from parlour.core.protocols import Step
from parlour.core.words import Plural
from parlour.qwirkle import Game
from parlour.qwirkle.notation import Place, Replace

# The record's place, the goodbye and a shell's prompt follow the result.
_PARTING_LINES = 5


class Display:
    """Prints line after line, or whole pages if it must fit a terminal.

    A page is drawn again for each answer, so that none pushes the board away.
    """

    def __init__(self, session: Session[Game]) -> None:
        self._session = session
        self._screen = session.context.screen
        self._extras = session.context.extras
        self.has_pages = self._extras.fit and self._screen.size() is not None
        self._has_shown_turn = False
        # How many of the game's moves are no longer news.
        self._told = len(session.game.log)
        # What the pages of this turn say has happened.
        self._news: list[str] = []
        # The labels that each seat saw last.
        self._labels = [Labels.of(session.game)] * len(session.game.names)

    def tell_news(self) -> None:
        """Tell the moves since the last screen, in the labels now in use."""
        game, people = self._session.game, self._session.people
        marks = self._extras.marks
        turns, _ = game.log.split(len(game.log) - self._told)
        self._told = len(game.log)
        news = []
        for turn in reversed(turns):
            if marks or turn.step.seat not in people:
                news.append(_describe(game, turn.step))
            news += ["QWIRKLE!!!"] * turn.qwirkles
        if self.has_pages and people:
            self._news += news
            return
        gap = [] if marks and self._screen.size() else [""]
        for line in news:
            self._screen.say(*gap, line)

    def tell_undo(self) -> None:
        """Say that a move was taken back; the moves after it are no news."""
        self._told = len(self._session.game.log)
        if self.has_pages:
            self._news = ["Move taken back."]
        else:
            self._screen.say("Move taken back.")

    def end_turn(self) -> None:
        """Let go of the news that the player who has moved was shown."""
        self._news = []

    def show_handover(self) -> None:
        """Say what has happened and who is next, and show no hand."""
        game = self._session.game
        handover = f"Pass the keyboard to {game.names[game.turn]}."
        self._screen.say(*self._news, "", handover)

    def show_turn(self, answer: Sequence[str] = ()) -> None:
        """Show the board and the hand, with the news or else an `answer`."""
        game, screen = self._session.game, self._screen
        notes = self._note_shift()
        if self._extras.tips and screen.size():
            notes += advice.nudge(game)
        # The first screen leaves the welcome and any warnings in sight.
        if self.has_pages and self._has_shown_turn:
            screen.new_page()
        self._has_shown_turn = True
        size = screen.size() if self.has_pages else None
        news = [] if answer else self._news
        notes += answer
        screen.say(*layout.turn_screen(game, self._extras, size, news, notes))

    def answer(self, *lines: str) -> None:
        """Reply to a command that leaves it the same player's turn."""
        if self.has_pages:
            self.show_turn([line for line in lines if line])
        else:
            self._screen.say(*lines)

    def show_result(self) -> None:
        """Show how the game ended, and have the session wind it up."""
        game, screen = self._session.game, self._screen
        winner, *others = (game.names[seat] for seat in game.winners)
        verdict = "It's a draw!" if others else f"Player {winner} won!"
        result = ["Game over", *layout.scores(game), verdict]
        if self.has_pages:
            self._show_last_page(result)
            return
        if self._extras.fit:
            screen.say(*layout.last_screen(game, self._extras, None, result))
        else:
            screen.say("", *result)
        self._session.finish()

    def _show_last_page(self, result: Sequence[str]) -> None:
        session, screen, size = self._session, self._screen, self._screen.size()
        if self._news:
            screen.new_page()
            # Beside the result, the last moves stay in sight however it ends.
            result = [*self._news, "", *result]
        result = [*result, *session.enter_scores()]
        whereabouts = session.put_away()
        if size and not session.offers_review:
            size = size[0], size[1] - _PARTING_LINES
        screen.say(
            *layout.last_screen(session.game, self._extras, size, result)
        )
        session.offer_review()
        screen.say(*whereabouts)

    def _note_shift(self) -> list[str]:
        game = self._session.game
        new = Labels.of(game)
        old, self._labels[game.turn] = self._labels[game.turn], new
        if old == new:
            return []
        cell = max(game.position.board, default=game.rule_set.opening_cell)
        was, now = old.name(cell), new.name(cell)
        return [f"The labels have shifted: what was {was} is now {now}."]


def _describe(game: Game, step: Step) -> str:
    """Tell a move as everyone may hear it."""
    seat, move, points, _ = step
    name = game.names[seat]
    if isinstance(move, Place):
        told = Plural(
            "{name} placed {tiles} for {count:,} point.",
            "{name} placed {tiles} for {count:,} points.",
            count=points,
            name=name,
            tiles=Labels.of(game).placed(move),
        )
    elif isinstance(move, Replace):
        told = Plural(
            "{name} replaced {count:,} tile.",
            "{name} replaced {count:,} tiles.",
            count=len(move.tiles),
            name=name,
        )
    else:
        return f"{name} passed."
    return str(told)
