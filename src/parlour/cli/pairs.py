"""The `pairs` command."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from parlour.cli import terminal
from parlour.console.pairs import dialogue
from parlour.console.screen import Screen
from parlour.core.errors import BadFile, BadInput
from parlour.core.text import printable
from parlour.core.words import Listed
from parlour.pairs.cards import SEATS
from parlour.pairs.deal import DEALS
from parlour.pairs.decks.deck import Deck
from parlour.pairs.decks.shipped import SHIPPED
from parlour.pairs.rules import RULE_SETS

_CHOICES = (
    "sheet",
    "encoding",
    "separator",
    "lines",
    "columns",
    "rows",
    "header",
)


def pairs(arguments: Sequence[str], program: str) -> None:
    """Play Pairs in this terminal.

    :param arguments: the command line, without the program.
    :param program: what to call the program in messages.
    :return: nothing.
    """
    parser = terminal.new_parser(
        program,
        "Play Pairs, the memory game, in this terminal.",
        {
            "clear": "wipe a failed guess after a key press",
            "save": "allow 'save FILE'",
        },
    )
    parser.add_argument(
        "--rules",
        choices=sorted(RULE_SETS),
        default="base",
        help="name both cards at once (the default), or see one and then pick",
    )
    parser.add_argument(
        "--deal",
        choices=sorted(DEALS),
        default="course",
        help="deal as the course's program does (the default), or fairly",
    )
    parser.add_argument(
        "--deck",
        metavar="FILE",
        help="play with a list of your own, as text, CSV, JSON, xlsx or "
        "Anki's notes; or with "
        f"{Listed(SHIPPED, 'or')}",
    )
    _add_list_flags(parser)
    flags = parser.parse_args(arguments)
    if len(flags.bot) >= SEATS[-1]:
        raise BadInput(f"Pairs seats at most {SEATS[-1] - 1} computers.")
    if flags.deck is not None and (flags.resume or flags.file is not None):
        raise BadInput("A saved game has its cards already; leave --deck out.")
    chosen = [name for name in _CHOICES if getattr(flags, name) is not None]
    if chosen and (flags.deck is None or _is_shipped(flags.deck)):
        raise BadInput(f"--{chosen[0]} is for a list given with --deck FILE.")
    with terminal.wire("pairs", flags) as context:
        deck = None
        if flags.deck is not None:
            deck = _open_deck(context.screen, flags)
        dialogue.run(context, flags.rules, flags.deal, deck, flags.new)


def _add_list_flags(parser: argparse.ArgumentParser) -> None:
    """Add the choices of how a list is read.

    :param parser: the command's.
    :return: nothing.
    """
    group = parser.add_argument_group(
        "reading the list of --deck", "Whatever you leave out is guessed."
    )
    group.add_argument("--sheet", metavar="NAME", help="its name or number")
    group.add_argument("--encoding", metavar="NAME", help="such as cp1251")
    group.add_argument(
        "--separator", metavar="NAME", help="such as tab, comma, dash or none"
    )
    group.add_argument(
        "--lines", metavar="N", type=int, help="how many lines make a pair"
    )
    group.add_argument(
        "--columns", metavar="A,B", help="counted from 1, such as 1,3"
    )
    group.add_argument(
        "--rows", metavar="LIST", help="counted from 1, such as 2-40,45"
    )
    group.add_argument(
        "--header",
        action=argparse.BooleanOptionalAction,
        help="whether the first row is a header",
    )


def _is_shipped(name: str) -> bool:
    """Tell one of Parlour's own decks from a file.

    :param name: the value of --deck.
    :return: whether it names such a deck, and no file.
    """
    return name in SHIPPED and not Path(name).is_file()


def _open_deck(screen: Screen, flags: argparse.Namespace) -> Deck:
    """Read a deck, and say what was guessed or skipped.

    :param screen: where to say so.
    :param flags: the deck, and the choices of how to read it.
    :return: the deck; BadFile is raised if there is none.
    """
    if _is_shipped(flags.deck):
        return SHIPPED[flags.deck]
    # Imported late, so that a plain game starts sooner.
    from parlour.pairs.decks.choices import Choices, parse_columns, parse_rows
    from parlour.pairs.decks.reader import read_file

    given = {name: getattr(flags, name) for name in _CHOICES}
    given["columns"] = parse_columns(flags.columns)
    given["rows"] = parse_rows(flags.rows)
    choices = Choices(**given)
    try:
        reading = read_file(flags.deck, choices)
    except BadFile as error:
        raise BadFile(f"{printable(flags.deck)}: {error}") from None
    for note in reading.notes:
        screen.explain(str(note))
    return reading.deck
