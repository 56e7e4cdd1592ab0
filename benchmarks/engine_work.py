"""Work for the engine that must come out the same on either back end.

This imports only Parlour, so Pyodide can run its source as it is.
"""

import time
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from parlour import qwirkle
from parlour.core.words import ENGLISH
from parlour.qwirkle.game import Game, View
from parlour.review import assembly
from parlour.review.wording import worded_report

POSITIONS = 200
_POSITIONS_A_GAME = 10
_RULES = ("official", "base")
_NAMES = ("A", "B", "C", "D")
# One is greedy and one is not, so the expert uses both models of an opponent.
_LEVELS = ("medium", "8")
_TIMED_ROLLOUTS = 4000


def whole_game(number: int) -> list[Game]:
    """Return each position of a seeded game; game 0 is an official duel."""
    names = _NAMES[: 2 + number % 3]
    games = [qwirkle.new_game(names, _RULES[number % 2], seed=number)]
    while not (game := games[-1]).is_over:
        bot = qwirkle.bot(_LEVELS[game.turn % 2], seed=number)
        games.append(game.play(bot.choose(game.view(game.turn))))
    return games


def positions(step: int = 1) -> Iterator[View]:
    """Yield every `step`th of 200 views, from first moves to last."""
    wanted = range(0, POSITIONS, step)
    for number in sorted({index // _POSITIONS_A_GAME for index in wanted}):
        games = whole_game(number)[:-2]
        for place in range(_POSITIONS_A_GAME):
            if number * _POSITIONS_A_GAME + place in wanted:
                share = place / (_POSITIONS_A_GAME - 1)
                game = games[round(share * (len(games) - 1))]
                yield game.view(game.turn)


def moves(
    level: str = "expert", step: int = 1, rollouts: int | None = None
) -> list[str]:
    """Return the move of `level` in each of `positions(step)`."""
    bot = qwirkle.bot(level, seed=0, rollouts=rollouts)
    return [str(bot.choose(view)) for view in positions(step)]


def rollouts_a_second() -> float:
    """Return the expert's pace through one duel, by the clock on the wall."""
    bot = qwirkle.bot("expert", seed=0, rollouts=_TIMED_ROLLOUTS)
    views = [game.view(game.turn) for game in whole_game(0)[1:-1:3]]
    # The first ranking loads the engine, and an ending has no rollouts.
    first, *timed = (view for view in views if not view.is_open_ending)
    bot.rank(first)
    started = time.perf_counter()
    for view in timed:
        bot.choose(view)
    return len(timed) * _TIMED_ROLLOUTS / (time.perf_counter() - started)


def review(game: Game) -> dict[str, Any]:
    """Return the review of `game`, worked out with no threads."""
    parts = [task() for task in assembly.tasks(game)]
    return asdict(worded_report(assembly.assemble(game, parts), game, ENGLISH))
