"""`parlour review`: go over a saved game with the expert."""

import contextlib
import json
import sys
from collections.abc import Collection, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from parlour import catalog
from parlour.cli.progress import progress_bar
from parlour.console.reviews.dialogue import step_through
from parlour.console.reviews.pages import Page, Pages
from parlour.core import files
from parlour.core.errors import BadInput
from parlour.core.protocols import Game
from parlour.core.text import printable, quote
from parlour.core.words import ENGLISH, Listed
from parlour.review import forfeits
from parlour.review.library import report_on
from parlour.review.report import Report
from parlour.review.wording import worded_report


def review(
    file: Annotated[
        Path, typer.Argument(help="A record, a line save or a score sheet.")
    ],
    html: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write one self-contained page."),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print JSON instead of a table.")
    ] = False,
    player: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Show one player's turns alone; a seat from 1 will do.",
        ),
    ] = None,
) -> None:
    """Go over a saved game with the expert."""
    saved = catalog.read(file)
    for warning in saved.warnings:
        print(warning, file=sys.stderr)
    if html and html.exists() and html.samefile(file):
        raise BadInput("The page would overwrite the game; name another file.")
    if html:
        _check_replaceable(html)
    if player is not None and (html or as_json):
        raise BadInput("--html and --json hold every player; drop --player.")
    seats = _seats(saved.game, player)
    report = forfeits.settled(saved, _analyse(saved.game))
    notes = [str(note) for note in forfeits.notes(saved, report)]
    if as_json or html:
        for note in notes:
            print(note, file=sys.stderr)
    else:
        _show(saved.game, report, seats, notes)
    if as_json:
        worded = worded_report(report, saved.game, ENGLISH)
        print(json.dumps(asdict(worded), indent=2))
    if html:
        from parlour.services.reviews.standalone_page import standalone_page

        files.write_text(html, standalone_page(saved, report, ENGLISH))
        print(f"Wrote {printable(str(html))}", file=sys.stderr)


def show_review(game: Game) -> None:
    """Review `game` and show the result."""
    _show(game, _analyse(game), _seats(game, None))


def _check_replaceable(page: Path) -> None:
    from parlour.services.reviews.standalone_page import is_standalone_page

    if page.is_file() and page.stat().st_size and not is_standalone_page(page):
        raise BadInput(
            f"'{printable(str(page))}' is no review page, so it is not "
            "replaced; name another file."
        )


def _seats(game: Game, player: str | None) -> Collection[int]:
    seats = range(len(game.names))
    if player is None:
        return seats
    wanted = player.strip().casefold()
    named = [seat for seat in seats if game.names[seat].casefold() == wanted]
    if found := named or [seat for seat in seats if str(seat + 1) == wanted]:
        return found
    raise BadInput(
        f"Nobody in this game is called {quote(player)}; choose "
        f"{Listed(map(quote, game.names), 'or')}."
    )


def _analyse(game: Game) -> Report:
    with progress_bar("Reviewing") as progress:
        return report_on(game, progress)


def _show(
    game: Game,
    report: Report,
    seats: Collection[int],
    notes: Sequence[str] = (),
) -> None:
    console = Console(highlight=False, markup=False)
    worded = worded_report(report, game, ENGLISH)
    pages = Pages(worded, list(catalog.replay(game)), seats, notes)

    def show(page: Page) -> None:
        for part in page:
            console.print(part)

    if sys.stdin.isatty() and sys.stdout.isatty():
        with contextlib.suppress(EOFError):
            step_through(pages, show, input)
    else:
        show(pages.whole())
