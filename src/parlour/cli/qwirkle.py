"""The `qwirkle` command."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from parlour.cli import terminal
from parlour.console.qwirkle import credits, dialogue
from parlour.console.qwirkle.board import SYMBOLS
from parlour.core.errors import BadInput
from parlour.core.text import choose
from parlour.qwirkle.rules import RULE_SETS, SEATS


def qwirkle(
    rules: Annotated[
        str,
        typer.Option(
            metavar="base|official",
            help="One tile a turn, or the boxed game.",
        ),
    ] = "base",
    players: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help="2 to 4 seats, computers included. The default is 2, or one "
            "more than the computers.",
        ),
    ] = None,
    bots: terminal.Bots = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Fix the deal.")
    ] = None,
    no_finish_bonus: Annotated[
        bool,
        typer.Option("--no-finish-bonus", help="No 6 points for going out."),
    ] = False,
    credits_file: Annotated[
        Path | None,
        typer.Option(
            "--credits", metavar="FILE", help="A TOML file of people to credit."
        ),
    ] = None,
    symbols: Annotated[
        bool, typer.Option("--symbols", help="Draw shapes as symbols.")
    ] = False,
    pass_and_play: Annotated[
        bool, typer.Option("--pass-and-play", help="Hide hands between turns.")
    ] = False,
    resume: terminal.Resume = False,
    plain: terminal.Plain = False,
    colour: terminal.Colour = None,
    fit: Annotated[
        bool | None,
        terminal.switch("fit", "Fit the board to its tiles and the window."),
    ] = None,
    marks: Annotated[
        bool | None,
        terminal.switch("marks", "Show the latest moves and the bag count."),
    ] = None,
    editing: terminal.Editing = None,
    tips: terminal.Tips = None,
    hints: terminal.Hints = None,
    undo: terminal.Undo = None,
    autosave: terminal.Autosave = None,
    high_scores: terminal.HighScores = None,
    review: terminal.Review = None,
) -> None:
    """Play Qwirkle in this terminal."""
    choose(RULE_SETS, rules, "rule set")
    options = dialogue.Options(
        rules=rules,
        players=_seats(players, len(bots or ())),
        seed=seed,
        finish_bonus=not no_finish_bonus,
        credits=credits.read(credits_file) if credits_file else credits.OWN,
        resume=resume,
    )
    context = terminal.wire(
        "qwirkle",
        bots or (),
        specified=rules == "base" and not bots,
        plain=plain,
        resume=resume,
        symbols=symbols and _can_show(SYMBOLS),
        pass_and_play=pass_and_play,
        colour=colour,
        fit=fit,
        marks=marks,
        editing=editing,
        tips=tips,
        hints=hints,
        undo=undo,
        autosave=autosave,
        high_scores=high_scores,
        review=review,
    )
    dialogue.run(context, options)


def _seats(players: int | None, computers: int) -> int:
    if players is None:
        players = max(SEATS[0], min(computers + 1, SEATS[-1]))
    if players not in SEATS:
        raise BadInput(f"Qwirkle takes {SEATS[0]} to {SEATS[-1]} players.")
    if computers > players:
        raise BadInput(f"{computers} computers do not fit {players} seats.")
    return players


def _can_show(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True
