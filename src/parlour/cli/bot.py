"""The `parlour bot` command."""

import io
import sys
from typing import Annotated

from typer import Argument, Option

from parlour import catalog
from parlour.arena.protocol import answers
from parlour.core.spec import check_budget
from parlour.core.text import listed

GameName = Annotated[
    str, Argument(metavar="GAME", help=f"{listed(catalog.GAMES, 'or')}.")
]
ThinkMs = Annotated[
    float | None,
    Option(metavar="N", help="Milliseconds a move for a built-in bot."),
]
Rollouts = Annotated[
    int | None,
    Option(
        metavar="N",
        help="Simulations a move for a built-in bot: a budget that repeats "
        "exactly.",
    ),
]


def bot(
    game: GameName,
    level: Annotated[
        str,
        Argument(
            metavar="LEVEL", help="1 to 12, easy, medium, hard or expert."
        ),
    ],
    think_ms: ThinkMs = None,
    rollouts: Rollouts = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="Fixes the bot's choices.")
    ] = None,
) -> None:
    """Read one view a line on standard input, and answer one move a line."""
    spec = catalog.spec(game)
    check_budget(think_ms, rollouts)
    player = spec.bot(level, seed=seed, think_ms=think_ms, rollouts=rollouts)
    # A closed standard input has no bytes underneath.
    views = getattr(sys.stdin, "buffer", io.BytesIO())
    for move in answers(spec, player, views):
        print(move, flush=True)
