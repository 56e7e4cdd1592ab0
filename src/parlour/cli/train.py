"""`parlour train`: learn the weights that `hard` and `expert` play by."""

import tempfile
from itertools import accumulate
from pathlib import Path
from typing import Annotated

import typer

from parlour.cli.progress import progress_bar
from parlour.core.text import lookup, printable
from parlour.qwirkle.rules import RULE_SETS, SEATS

DEFAULT_GAMES = 200_000


def train(
    folder: Annotated[
        Path, typer.Argument(help="Where to write the network's file.")
    ],
    rules: Annotated[str, typer.Option(help="official or base.")] = "official",
    seats: Annotated[
        int,
        typer.Option(
            min=SEATS[0],
            max=SEATS[-1],
            help="Three and four seats share one network.",
        ),
    ] = SEATS[0],
    games: Annotated[
        int, typer.Option(min=1, help="Games of self-play.")
    ] = DEFAULT_GAMES,
    seed: Annotated[int, typer.Option(help="Fixes the result.")] = 0,
    jobs: Annotated[
        int | None, typer.Option(help="Processes; one a core by default.")
    ] = None,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Play on this Dask cluster."),
    ] = None,
) -> None:
    """Learn the Qwirkle bots' weights by self-play."""
    from parlour.arena.workers import mapper
    from parlour.qwirkle.bots import training
    from parlour.qwirkle.engine.evaluation.weights import network_path

    lookup(RULE_SETS, rules, "rule set")
    path = network_path(rules, seats, folder)
    # Finding out now beats finding out after the training.
    folder.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryFile(dir=folder),
        mapper(jobs, scheduler) as run,
        progress_bar("Training") as progress,
    ):
        rounds = training.train(rules, seats, games, seed, path, run)
        for played in accumulate(rounds, initial=0):
            progress(min(played, games), games)
    print(f"Wrote {printable(str(path))}")
