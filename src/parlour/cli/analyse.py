"""`parlour analyse`: the best moves in a position of Qwirkle."""

import json
import sys
from pathlib import Path
from typing import Annotated

from rich.console import Console
from typer import Argument, Option

from parlour import catalog, qwirkle
from parlour.cli.bot import Rollouts, ThinkMs
from parlour.console.qwirkle.analysis import lay_out
from parlour.console.qwirkle.labels import Labels
from parlour.core import files, record_json
from parlour.core.errors import BadFile
from parlour.qwirkle import savefile
from parlour.qwirkle.analysis import USUAL_SEED, choice_to_json
from parlour.qwirkle.positions.parser import read_draft
from parlour.qwirkle.positions.verification import oddities, view_of


def analyse(
    file: Annotated[
        Path,
        Argument(help="A typed position or a saved game; - reads the input."),
    ],
    think_ms: ThinkMs = None,
    rollouts: Rollouts = None,
    seed: Annotated[
        int, Option(metavar="N", help="Fixes the expert's guesses.")
    ] = USUAL_SEED,
    as_json: Annotated[
        bool, Option("--json", help="Print JSON instead of boards.")
    ] = False,
) -> None:
    """Show the best moves in a position of Qwirkle.

    Type a position like this, with a dot in each empty cell:

    \b
      hand: R3 G4 B2 B2 P6 Y1
      scores: 12 9
      R1 R2 .
      .  G2 G5

    A tile is its colour (R, O, Y, G, B or P) and its shape: 1 circle,
    2 4-star, 3 diamond, 4 square, 5 6-star or 6 clover.
    """
    view, warnings, labels = _read(file)
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)
    choices = qwirkle.analyse(
        view, think_ms=think_ms, rollouts=rollouts, seed=seed
    )
    if as_json:
        found = {"choices": [*map(choice_to_json, choices)]}
        print(json.dumps(found | {"warnings": warnings}, indent=2))
        return
    console = Console(highlight=False, soft_wrap=True)
    for line in lay_out(view, choices, labels):
        console.print(line)


def _read(file: Path) -> tuple[qwirkle.View, list[str], Labels | None]:
    if str(file) == "-":
        content = sys.stdin.buffer.read(catalog.MAX_RECORD_BYTES + 1)
    else:
        content = files.read_bytes(file, catalog.MAX_RECORD_BYTES)
    files.check_size(len(content), catalog.MAX_RECORD_BYTES)
    text = files.decode(content)
    if not _is_saved_game(text):
        view = view_of(read_draft(text))
        return view, [*map(str, oddities(view))], None
    saved = catalog.parse(content)
    game = saved.game
    if isinstance(game, qwirkle.ScoreSheet):
        raise BadFile("A score sheet has no hand to move with; try 'review'.")
    if not isinstance(game, qwirkle.Game):
        raise BadFile("Only Qwirkle can be analysed; try 'parlour review'.")
    if game.is_over:
        raise BadFile("That game is over; 'parlour review' goes through it.")
    return game.view(game.turn), [*map(str, saved.warnings)], Labels.of(game)


def _is_saved_game(text: str) -> bool:
    return record_json.resembles(text) or savefile.begins_as_one(text)
