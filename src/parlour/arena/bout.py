"""One game of a match, played a move at a time, with its faults."""

import time
from collections.abc import Callable, Sequence

from parlour.arena.entrants import Entrant, Level, PythonObject
from parlour.arena.outside_bot import OutsideBot
from parlour.arena.protocol import Forfeit
from parlour.arena.turns import ask, play_answer
from parlour.core.protocols import Bot, Game, Move
from parlour.core.spec import STAND_IN, Clock

# A game is stopped once nobody has scored for this many moves, and for some
# more for each choice that it opens with, since a big game is slow to score.
_IDLE_MOVES = 500
_IDLE_MOVES_A_CHOICE = 4
_STAND_IN = Level.plain(STAND_IN)


class Bout:
    """Asks each seat's bot in turn, and goes on without one that fails."""

    def __init__(
        self,
        game: Game,
        entrants: Sequence[Entrant],
        make_bot: Callable[[Entrant, int], Bot],
        clocks: Sequence[Clock],
    ) -> None:
        """Seat `entrants`. `make_bot` takes one of them and its seat."""
        self.game, self._make_bot, self._clocks = game, make_bot, clocks
        self._entrants = list(entrants)
        self._bots: dict[int, Bot] = {}
        # The score of each seat whose bot has failed, as that bot left it.
        self._left_at: dict[int, int] = {}
        self._idle, self._patience = 0, None
        if not all(isinstance(each, Level) for each in entrants):
            choices = len(game.legal_moves())
            self._patience = _IDLE_MOVES + _IDLE_MOVES_A_CHOICE * choices

    @property
    def scores(self) -> list[int]:
        """The points that each seat's own bot made."""
        scores = enumerate(self.game.scores)
        return [self._left_at.get(seat, score) for seat, score in scores]

    @property
    def has_stalled(self) -> bool:
        """Whether the game was stopped because nobody scored any more."""
        return self._idle == self._patience and not self.game.is_over

    def play(self) -> Forfeit | None:
        """Play until the game ends or stalls, or return a bot's fault."""
        while not self.game.is_over and self._idle != self._patience:
            try:
                after = self._turn()
            except Forfeit as fault:
                return fault
            scored = after.scores != self.game.scores
            self._idle = 0 if scored else self._idle + 1
            self.game = after
        return None

    def replace_bot(self) -> Bot | None:
        """Give a stand-in each seat of the bot to move; return that bot."""
        failed = self._entrants[self.game.turn]
        bot = self._bots.get(self.game.turn)
        for seat, entrant in enumerate(self._entrants):
            if entrant is failed:
                self._entrants[seat] = _STAND_IN
                self._left_at[seat] = self.game.scores[seat]
                self._bots.pop(seat, None)
        return bot

    def _turn(self) -> Game:
        game, seat = self.game, self.game.turn
        entrant, view = self._entrants[seat], game.view(seat)
        if seat not in self._bots:
            self._bots[seat] = self._make_bot(entrant, seat)
        bot = self._bots[seat]
        is_starting = isinstance(bot, OutsideBot) and not bot.startup
        move: Move | str
        asked = time.perf_counter()
        if isinstance(entrant, PythonObject):
            move = ask(bot, view)
        else:
            move = bot.choose(view)
        if not (is_starting or entrant is _STAND_IN):
            self._clocks[seat].add(time.perf_counter() - asked)
        # A fault in a built-in bot is ours, and must not pass for a lost game.
        if isinstance(entrant, Level):
            return game.play(move)
        return play_answer(game, str(move))
