"""Refusing a match that cannot be played, before any of it is."""

import pickle
import shutil
from collections.abc import Sequence
from numbers import Real
from pathlib import Path
from typing import Any

from parlour.arena.entrants import Command, Contender, Entrant
from parlour.arena.loading import describe
from parlour.core.errors import BadInput
from parlour.core.spec import GameSpec
from parlour.core.text import printable, quote

MAX_BOTS = 100
MAX_GAMES = 10**12
MAX_TIMEOUT = 86_400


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
    if not 0 < timeout <= MAX_TIMEOUT:
        raise BadInput(
            f"The timeout must be above 0 and up to {MAX_TIMEOUT:,} seconds."
        )
    for option in options:
        if option not in spec.options:
            raise BadInput(f"{spec.title} has no option {quote(option)}.")


def check_locally(entrants: Sequence[Entrant], jobs: int) -> None:
    """Raise BadInput unless each entrant can play on this machine."""
    for entrant in entrants:
        if isinstance(entrant, Command) and not shutil.which(entrant.words[0]):
            raise BadInput(_not_runnable(entrant.words[0]))
        if jobs > 1:
            try:
                pickle.dumps(entrant)
            except (pickle.PickleError, AttributeError, TypeError) as error:
                raise BadInput(
                    f"The bot {quote(entrant.name)} cannot be sent to other "
                    f"processes, so use one job: {describe(error)}"
                ) from None


def _not_runnable(program: str) -> str:
    missing = f"There is no program '{printable(program)}' to run."
    if Path(program).is_file():
        return (
            f"{missing} That file needs a path, as in ./bot, and the right to "
            "be executed; or name its interpreter first."
        )
    return missing
