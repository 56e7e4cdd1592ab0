"""Opening the deck that a player names."""

from pathlib import Path

from parlour.console.screen import Screen
from parlour.core.errors import BadFile
from parlour.core.text import printable
from parlour.pairs.decks.deck import Deck
from parlour.pairs.decks.shipped import SHIPPED


def open_deck(screen: Screen, name: str) -> Deck:
    """Read a deck, and say which of its lines are skipped.

    :param screen: where to say so.
    :param name: a file, or else one of Parlour's own decks.
    :return: the deck; BadFile is raised if there is none.
    """
    if name in SHIPPED and not Path(name).is_file():
        return SHIPPED[name]
    # Imported late, so that a plain game starts sooner.
    from parlour.pairs.decks.reading import read_file

    try:
        reading = read_file(name)
    except BadFile as error:
        raise BadFile(f"{printable(name)}: {error}") from None
    for note in reading.notes:
        screen.explain(str(note))
    return reading.deck
