"""The `parlour arena` command."""

import contextlib
import json
from pathlib import Path
from typing import Annotated, Any

from rich.console import Console
from rich.text import Text
from typer import Argument, Option

from parlour.arena import MatchInterrupted, Result, Sprt, play_match
from parlour.arena.report import report, running_score
from parlour.cli.bot import GameName, Rollouts, ThinkMs, Timeout
from parlour.cli.progress import progress_bar
from parlour.cli.signals import ending_cleanly
from parlour.core.errors import BadInput
from parlour.core.text import quote


def arena(
    game: GameName,
    bots: Annotated[
        list[str],
        Argument(
            metavar="BOT BOT...",
            help="Each is a level (1 to 12, easy, medium, hard, expert), a "
            "program (cmd:COMMAND) or a Python bot (py:FILE:NAME). A level "
            "takes options, as in expert:rollouts=500,name=new: think-ms, "
            "rollouts, network and name. Name the others in front, as in "
            "name=new,cmd:COMMAND.",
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
        int | None,
        Option(
            metavar="N",
            help="Games to play, rounded up to whole deals; else 100. With "
            "--sprt, the most to play.",
        ),
    ] = None,
    sprt: Annotated[
        bool,
        Option(
            "--sprt",
            help="Stop once it is settled whether the first of two bots is "
            "the stronger.",
        ),
    ] = False,
    sprt_elo: Annotated[
        str | None,
        Option(
            metavar="ELO0,ELO1",
            help="Test with a lead that should fail and one that should pass; "
            "else 0,20.",
        ),
    ] = None,
    sprt_errors: Annotated[
        str | None,
        Option(
            metavar="ALPHA,BETA",
            help="Test with these chances of a wrong pass and a wrong fail; "
            "else 0.05,0.05.",
        ),
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="Fixes the deals and the bots.")
    ] = None,
    think_ms: ThinkMs = None,
    rollouts: Rollouts = None,
    timeout: Timeout = None,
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
    log: Annotated[
        Path | None,
        Option(
            metavar="DIR",
            help="Keep each program's dialogue and standard error, and Python "
            "bots' tracebacks, in this folder.",
        ),
    ] = None,
    replay: Annotated[
        int | None,
        Option(metavar="N", help="Play only the deal of game N of --seed."),
    ] = None,
    as_json: Annotated[
        bool, Option("--json", help="Print the result as JSON.")
    ] = False,
) -> None:
    """Play bots against each other, each deal from every seat."""
    options: dict[str, Any] = {} if cards is None else {"cards": cards}
    terms = _two_numbers(sprt_elo, "--sprt-elo", "elo0", "elo1")
    terms |= _two_numbers(sprt_errors, "--sprt-errors", "alpha", "beta")
    test = Sprt(**terms) if sprt or terms else False
    # A test that is given no limit has no end to count down to.
    is_open = bool(test) and games is None
    try:
        with ending_cleanly(), progress_bar("Playing") as bar:

            def progress(played: int, planned: int) -> None:
                bar(played, None if is_open else planned)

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
                sprt=test,
                log=log,
                replay=replay,
                progress=progress,
                watch=lambda so_far: bar.note(running_score(so_far)),
                **options,
            )
    except MatchInterrupted as interruption:
        # A terminal that has hung up cannot be told.
        with contextlib.suppress(OSError):
            _show(interruption.result, as_json)
        raise
    _show(result, as_json)


def _two_numbers(text: str | None, flag: str, *names: str) -> dict[str, float]:
    if text is None:
        return {}
    try:
        return dict(zip(names, map(float, text.split(",")), strict=True))
    except ValueError:
        form = ",".join(names).upper()
        raise BadInput(
            f"{flag} takes two numbers, as {form}, not {quote(text)}."
        ) from None


def _show(result: Result, as_json: bool) -> None:
    if as_json:
        print(json.dumps(result.to_json(), indent=2))
        return
    console = Console(highlight=False)
    for part in report(result):
        # Breaking lines of text would spoil paths and flags for copying.
        console.print(part, soft_wrap=isinstance(part, Text))
