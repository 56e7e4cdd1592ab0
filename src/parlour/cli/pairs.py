"""The `pairs` command."""

from typing import Annotated

import typer

from parlour.cli import terminal
from parlour.console.pairs import dialogue
from parlour.core.errors import BadInput
from parlour.core.text import choose
from parlour.pairs.cards import SEATS
from parlour.pairs.deal import DEALS
from parlour.pairs.rules import RULE_SETS


def pairs(
    rules: Annotated[
        str,
        typer.Option(
            metavar="base|classic",
            help="Name both cards at once, or see one and then pick.",
        ),
    ] = "base",
    deal: Annotated[
        str,
        typer.Option(
            metavar="course|fair",
            help="Deal as the course's program does, or shuffle fairly.",
        ),
    ] = "course",
    bots: terminal.Bots = None,
    resume: terminal.Resume = False,
    plain: terminal.Plain = False,
    colour: terminal.Colour = None,
    clear: Annotated[
        bool | None,
        terminal.switch("clear", "Wipe a failed guess after a key press."),
    ] = None,
    editing: terminal.Editing = None,
    tips: terminal.Tips = None,
    hints: terminal.Hints = None,
    undo: terminal.Undo = None,
    autosave: terminal.Autosave = None,
    high_scores: terminal.HighScores = None,
    review: terminal.Review = None,
) -> None:
    """Play Pairs, the memory game, in this terminal."""
    choose(RULE_SETS, rules, "rule set")
    choose(DEALS, deal, "deal")
    if len(bots or ()) >= SEATS[-1]:
        raise BadInput(f"Pairs seats at most {SEATS[-1] - 1} computers.")
    context = terminal.wire(
        "pairs",
        bots or (),
        specified=rules == "base" and not bots,
        plain=plain,
        resume=resume,
        colour=colour,
        clear=clear,
        editing=editing,
        tips=tips,
        hints=hints,
        undo=undo,
        autosave=autosave,
        high_scores=high_scores,
        review=review,
    )
    dialogue.run(context, rules, deal, resume)
