"""A game's spec: all that shared layers know about one game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from parlour.core.errors import BadInput
from parlour.core.protocols import Bot, Game, Json, View

LEVELS = ("easy", "medium", "hard", "expert")
MAX_THINK_MS = 600_000
MAX_ROLLOUTS = 10_000_000


def check_budget(think_ms: float | None, rollouts: int | None) -> None:
    """Raise BadInput unless a built-in bot can think to these budgets."""
    if think_ms is not None and not 0 < think_ms <= MAX_THINK_MS:
        raise BadInput(
            f"The time to think must be above 0 and up to {MAX_THINK_MS:,} ms."
        )
    if rollouts is not None and not 1 <= rollouts <= MAX_ROLLOUTS:
        raise BadInput(f"The rollouts must be from 1 to {MAX_ROLLOUTS:,}.")


class BotMaker(Protocol):
    """Builds a built-in bot; an unknown level raises BadInput."""

    def __call__(
        self,
        level: str,
        *,
        seed: int | None = None,
        think_ms: float | None = None,
        rollouts: int | None = None,
    ) -> Bot:
        """Return the bot. Without `think_ms`, a seed makes it repeatable."""


class Batch(NamedTuple):
    """The results of games that were played inside an engine."""

    # One row for each seed, one column for each seat.
    scores: Sequence[Sequence[int]]
    # The first few, replayed through the Python rules and so checked.
    games: list[Game]


class BatchPlayer(Protocol):
    """Plays whole games between built-in bots inside an engine."""

    def __call__(
        self,
        levels: Sequence[str],
        rules: str,
        seeds: range,
        *,
        replayed: int = 0,
        think_ms: float | None = None,
        rollouts: int | None = None,
    ) -> Batch:
        """Seat `levels` in order and play one game for each 63-bit seed.

        The deal depends on the seed alone. An empty range only warms up.
        """


@dataclass(frozen=True, kw_only=True)
class GameSpec:
    """One game, as the arena, the table and the record format see it."""

    name: str
    title: str
    # The library's default comes first.
    rule_sets: tuple[str, ...]
    seats: range
    # The keywords that `new_game` takes besides names, `rules` and `seed`.
    options: tuple[str, ...]
    new_game: Callable[..., Game]
    bot: BotMaker
    read_view: Callable[[Json], View]
    # What a screen that knows no rules needs, to offer a seat its moves.
    guide: Callable[[Any], Json]
    # A game's starting position to JSON, and (names, rules, JSON) back.
    dump_start: Callable[[Any], Json]
    load_start: Callable[[Sequence[str], str, Json], Game]
    # Plays (game, notation, recorded shuffle).
    replay: Callable[[Any, str, Sequence[str] | None], Game]
    batch: BatchPlayer | None = None
