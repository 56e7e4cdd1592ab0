"""The `parlour arena` command."""

import contextlib
import json
import signal
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from rich.console import Console
from typer import Argument, Option

from parlour.arena.match import DEFAULT_GAMES, play_match
from parlour.arena.report import report
from parlour.cli.bot import GameName, Rollouts, ThinkMs
from parlour.cli.progress import progress_bar


def arena(
    game: GameName,
    bots: Annotated[
        list[str],
        Argument(
            metavar="BOT BOT...",
            help="Each is a level (1 to 12, easy, medium, hard, expert), a "
            "program (cmd:COMMAND) or a Python bot (py:FILE:NAME).",
        ),
    ],
    rules: Annotated[
        str | None,
        Option(metavar="R", help="The rule set; else official or classic."),
    ] = None,
    seats: Annotated[int, Option(metavar="N", help="Players a game.")] = 2,
    cards: Annotated[
        int | None, Option(metavar="N", help="The cards in a game of Pairs.")
    ] = None,
    games: Annotated[
        int,
        Option(metavar="N", help="Games to play, rounded up to whole deals."),
    ] = DEFAULT_GAMES,
    seed: Annotated[
        int | None, Option(metavar="N", help="Fixes the deals and the bots.")
    ] = None,
    think_ms: ThinkMs = None,
    rollouts: Rollouts = None,
    timeout: Annotated[
        float | None,
        Option(
            metavar="SECONDS",
            help="How long a program may take over a move; else 5 s more "
            "than --think-ms.",
        ),
    ] = None,
    jobs: Annotated[
        int | None,
        Option(metavar="N", help="Processes to play in; else one a core."),
    ] = None,
    scheduler: Annotated[
        str | None,
        Option(metavar="ADDRESS", help="Play on this Dask cluster instead."),
    ] = None,
    records: Annotated[
        Path | None,
        Option(metavar="DIR", help="Write each game to this folder."),
    ] = None,
    as_json: Annotated[
        bool, Option("--json", help="Print the result as JSON.")
    ] = False,
) -> None:
    """Play bots against each other, each deal from every seat."""
    options: dict[str, Any] = {} if cards is None else {"cards": cards}
    with _ending_cleanly(), progress_bar("Playing") as progress:
        result = play_match(
            game,
            bots,
            rules=rules,
            seats=seats,
            games=games,
            seed=seed,
            think_ms=think_ms,
            rollouts=rollouts,
            timeout=timeout,
            jobs=jobs,
            scheduler=scheduler,
            records=records,
            progress=progress,
            **options,
        )
    if as_json:
        print(json.dumps(result.to_json(), indent=2))
        return
    console = Console(highlight=False)
    for part in report(result):
        console.print(part)


@contextlib.contextmanager
def _ending_cleanly() -> Iterator[None]:
    """Treat being told to stop like Ctrl-C, which ends the outside bots."""
    with contextlib.ExitStack() as stack:
        for name in ("SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            # One that is ignored, as under nohup, stays so.
            if number and signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, signal.default_int_handler)
                stack.callback(signal.signal, number, signal.SIG_DFL)
        yield
