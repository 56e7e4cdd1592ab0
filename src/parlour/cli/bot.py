"""The `parlour bot` command."""

import contextlib
import os
import sys
from typing import Annotated

from typer import Argument, Option

from parlour import catalog
from parlour.arena.entrants import Level, enter, move_timeout
from parlour.arena.protocol import answers
from parlour.arena.trials import started
from parlour.cli.signals import ending_cleanly
from parlour.core.errors import BadInput
from parlour.core.protocols import Bot
from parlour.core.spec import check_budget
from parlour.core.words import Listed

GameName = Annotated[
    str, Argument(metavar="GAME", help=f"{Listed(catalog.GAMES, 'or')}.")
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
Timeout = Annotated[
    float | None,
    Option(
        metavar="SECONDS",
        help="How long a program or a Python bot may take over a move; "
        "else 5 s more than --think-ms.",
    ),
]


def bot(
    game: GameName,
    name: Annotated[
        str,
        Argument(
            metavar="BOT",
            help="1 to 12, easy, medium, hard or expert, with any options; "
            "py:FILE:NAME; or cmd:COMMAND.",
        ),
    ],
    think_ms: ThinkMs = None,
    rollouts: Rollouts = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="Fixes a built-in bot's choices.")
    ] = None,
    network: Annotated[
        str | None,
        Option(metavar="FILE", help="Play by this file of `parlour train`."),
    ] = None,
    timeout: Timeout = None,
) -> None:
    """Read one view a line on standard input, and answer one move a line."""
    spec = catalog.spec(game)
    check_budget(think_ms, rollouts)
    timeout = move_timeout(timeout, think_ms)
    entrant = enter(spec, name, think_ms, rollouts)
    if network is not None:
        if "network" not in spec.bot_options:
            raise BadInput(f"The bots of {spec.title} use no network.")
        if not isinstance(entrant, Level):
            raise BadInput("Only a built-in bot takes --network.")
        # A command that the arena starts has no shell to do this.
        path = os.path.expanduser(network)  # noqa: PTH111
        entrant.settings.setdefault("network", path)
    with contextlib.ExitStack() as stack:
        player: Bot
        if isinstance(entrant, Level):
            player = entrant.make(spec, seed)
        else:
            stack.enter_context(ending_cleanly())
            player = stack.enter_context(started(entrant, timeout))
        for move in answers(spec, player, sys.stdin.buffer):
            print(move, flush=True)
