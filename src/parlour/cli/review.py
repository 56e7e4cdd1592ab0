"""`parlour review`: go over a saved game with the expert."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from parlour import catalog
from parlour import review as coach
from parlour.cli.progress import progress_bar
from parlour.console.review import lay_out
from parlour.core import files
from parlour.core.errors import BadInput
from parlour.core.protocols import Game, Json
from parlour.core.text import printable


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
) -> None:
    """Go over a saved game with the expert."""
    saved = catalog.read(file)
    for warning in saved.warnings:
        print(warning, file=sys.stderr)
    if html and html.exists() and html.samefile(file):
        raise BadInput("The page would overwrite the game; name another file.")
    report = _analyse(saved.game)
    if as_json:
        print(json.dumps(report, indent=2))
    elif not html:
        _print(saved.game, report)
    if html:
        from parlour.services.reviews.standalone import standalone_page

        files.write_text(html, standalone_page(saved, report))
        print(f"Wrote {printable(str(html))}", file=sys.stderr)


def show_review(game: Game) -> None:
    """Review `game` and print the result."""
    _print(game, _analyse(game))


def _analyse(game: Game) -> Json:
    with progress_bar("Reviewing") as progress:
        return coach.review(game, progress)


def _print(game: Game, report: Json) -> None:
    console = Console(highlight=False)
    for part in lay_out(report, list(catalog.replay(game))):
        console.print(part)
