"""The `qwirkle` command."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from parlour.cli import terminal
from parlour.console.context import Context
from parlour.console.qwirkle import credits, dialogue
from parlour.console.qwirkle.board import SYMBOLS
from parlour.console.roster import check_fit
from parlour.qwirkle.rules import RULE_SETS, SEATS


def qwirkle(arguments: Sequence[str], program: str) -> None:
    """Play Qwirkle in this terminal."""
    flags = _parser(program).parse_args(arguments)
    flags.symbols &= _can_show(SYMBOLS)
    players = _seats(flags.players, len(flags.bot))
    options = dialogue.Options(
        rules=flags.rules,
        players=players,
        most_players=flags.players or SEATS[-1],
        new=flags.new,
        seed=flags.seed,
        finish_bonus=not flags.no_finish_bonus,
        credits=credits.read(flags.credits) if flags.credits else credits.OWN,
    )
    with terminal.wire("qwirkle", flags) as context:
        if context.screen.is_interactive:
            _prepare_engine(context)
        dialogue.run(context, options)


def _prepare_engine(context: Context) -> None:
    """Have the engine compile while the players type, if they may need it."""
    # Imported late, since a piped game starts sooner without it.
    from parlour.arena.entrants import Level
    from parlour.qwirkle.bots import preparation

    players = [computer.player for computer in context.bots]
    levels = [each.level for each in players if isinstance(each, Level)]
    on_offer = context.extras.hints or context.extras.review
    if on_offer or any(map(preparation.needs_engine, levels)):
        preparation.prepare_in_background()


def _parser(program: str) -> ArgumentParser:
    switches = {
        "fit": "fit the board to its tiles and to the window",
        "marks": "show the latest moves and the bag count",
    }
    parser = terminal.new_parser(
        program, "Play Qwirkle in this terminal.", switches
    )
    add = parser.add_argument
    add(
        "--rules",
        choices=sorted(RULE_SETS),
        default="base",
        help="one tile a turn (the default), or the boxed game",
    )
    add(
        "--players",
        type=int,
        choices=SEATS,
        metavar="N",
        help="2 to 4 seats, computers included",
    )
    add("--seed", type=int, metavar="N", help="fix the deal")
    add("--no-finish-bonus", action="store_true", help="no 6 for going out")
    add("--credits", type=Path, metavar="FILE", help="people to credit (TOML)")
    add("--symbols", action="store_true", help="draw shapes as symbols")
    add("--pass-and-play", action="store_true", help="hide hands between turns")
    return parser


def _seats(players: int | None, computers: int) -> int:
    if players is None:
        players = max(SEATS[0], min(computers + 1, SEATS[-1]))
    check_fit(computers, players)
    return players


def _can_show(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True
