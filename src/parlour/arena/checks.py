"""Refusing a match that cannot be played, before any of it is."""

import pickle
from collections.abc import Sequence
from numbers import Real
from typing import Any

from parlour.arena.entrants import Command, Contender, Entrant, check_timeout
from parlour.arena.importer import describe
from parlour.arena.trials import find_program
from parlour.core.errors import BadInput
from parlour.core.spec import GameSpec
from parlour.core.text import quote

MAX_BOTS = 100
MAX_GAMES = 10**12


def check_terms(
    spec: GameSpec,
    bots: Sequence[Contender],
    seats: int,
    games: int,
    timeout: float,
    options: dict[str, Any],
) -> None:
    """Raise BadInput unless the game can be played on these terms."""
    if isinstance(bots, str) or not 2 <= len(bots) <= MAX_BOTS:
        raise BadInput(f"A match takes 2 to {MAX_BOTS} bots.")
    if seats < 2 or seats not in spec.seats:
        raise BadInput(
            f"A match of {spec.title} has 2 to {spec.seats[-1]} seats."
        )
    if not (isinstance(games, Real) and 1 <= games <= MAX_GAMES):
        raise BadInput(f"The number of games must be from 1 to {MAX_GAMES:,}.")
    check_timeout(timeout)
    for option in options:
        if option not in spec.options:
            raise BadInput(f"{spec.title} has no option {quote(option)}.")


def check_locally(entrants: Sequence[Entrant], jobs: int) -> None:
    """Raise BadInput unless each entrant can play on this machine."""
    for entrant in entrants:
        if isinstance(entrant, Command):
            find_program(entrant)
        if jobs > 1:
            try:
                pickle.dumps(entrant)
            except (pickle.PickleError, AttributeError, TypeError) as error:
                raise BadInput(
                    f"The bot {quote(entrant.name)} cannot be sent to other "
                    f"processes, so use one job: {describe(error)}"
                ) from None
