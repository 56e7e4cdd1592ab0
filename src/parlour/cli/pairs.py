"""The `pairs` command."""

from collections.abc import Sequence

from parlour.cli import terminal
from parlour.console.pairs import dialogue
from parlour.console.pairs.decks import open_deck
from parlour.core.errors import BadInput
from parlour.core.words import Listed
from parlour.pairs.cards import SEATS
from parlour.pairs.deal import DEALS
from parlour.pairs.decks.shipped import SHIPPED
from parlour.pairs.rules import RULE_SETS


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
        help="play with a list of your own, as text, CSV or xlsx; or with "
        f"{Listed(SHIPPED, 'or')}",
    )
    flags = parser.parse_args(arguments)
    if len(flags.bot) >= SEATS[-1]:
        raise BadInput(f"Pairs seats at most {SEATS[-1] - 1} computers.")
    if flags.deck is not None and (flags.resume or flags.file is not None):
        raise BadInput("A saved game has its cards already; leave --deck out.")
    with terminal.wire("pairs", flags) as context:
        deck = None
        if flags.deck is not None:
            deck = open_deck(context.screen, flags.deck)
        dialogue.run(
            context,
            flags.rules,
            flags.deal,
            flags.resume,
            flags.file,
            deck,
            flags.new,
        )
