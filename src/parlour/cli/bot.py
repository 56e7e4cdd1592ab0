"""The `parlour bot` command."""

import io
import os
import sys
from typing import Annotated, Any

from typer import Argument, Option

from parlour import catalog
from parlour.arena.protocol import answers
from parlour.core.errors import BadInput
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
    network: Annotated[
        str | None,
        Option(metavar="FILE", help="Play by this file of `parlour train`."),
    ] = None,
) -> None:
    """Read one view a line on standard input, and answer one move a line."""
    spec = catalog.spec(game)
    check_budget(think_ms, rollouts)
    own: dict[str, Any] = {}
    if network is not None:
        if "network" not in spec.bot_options:
            raise BadInput(f"The bots of {spec.title} use no network.")
        # A command that the arena starts has no shell to do this.
        own["network"] = os.path.expanduser(network)  # noqa: PTH111
    player = spec.bot(
        level, seed=seed, think_ms=think_ms, rollouts=rollouts, **own
    )
    # A closed standard input has no bytes underneath.
    views = getattr(sys.stdin, "buffer", io.BytesIO())
    for move in answers(spec, player, views):
        print(move, flush=True)
