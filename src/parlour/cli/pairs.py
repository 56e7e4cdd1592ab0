"""The `pairs` command."""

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
            deck = _open_deck(context.screen, flags.deck)
        dialogue.run(context, flags.rules, flags.deal, deck, flags.new)


def _open_deck(screen: Screen, name: str) -> Deck:
    """Read a deck, and say which of its lines are skipped.

    :param screen: where to say so.
    :param name: a file, or else one of Parlour's own decks.
    :return: the deck; BadFile is raised if there is none.
    """
    if name in SHIPPED and not Path(name).is_file():
        return SHIPPED[name]
    # Imported late, so that a plain game starts sooner.
    from parlour.pairs.decks.reader import read_file

    try:
        reading = read_file(name)
    except BadFile as error:
        raise BadFile(f"{printable(name)}: {error}") from None
    for note in reading.notes:
        screen.explain(str(note))
    return reading.deck
