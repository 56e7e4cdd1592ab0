"""The step to version 9 that leaves each table only its own game's choices.

Until then every setup had the fields of both games, and a table of Pairs could
have `words` to show in place of its faces. Those words become a deck.
"""

import sqlite3
from collections.abc import Sequence

from parlour.core.chance import make_shuffle_key
from parlour.core.errors import BadInput
from parlour.core.protocols import Json
from parlour.core.text import letters
from parlour.pairs.cards import Card
from parlour.pairs.decks.dealt_deck import lay
from parlour.pairs.decks.deck import check_text, from_json
from parlour.storage.erasure import copies

_SEATINGS = copies.Place(
    "changes", "data", """data LIKE '{"event":"seated"%'"""
)
# These are as version 8 had them.
_DEFAULT_CARDS = 24
_DEFAULT_THEME = "standard"
# A deck must have a title, although no screen shows it during a game.
_TITLE = "Words"


def reshape_setups(db: sqlite3.Connection) -> set[str]:
    """Rewrite each setup, and its copies in reviews and puzzles.

    Return the codes of the reviewed tables whose words became a deck.
    """
    codes: set[str] = set()

    def reshape_subject(subject: Json) -> None:
        if not (table := subject["table"]):
            return
        words, record = table.pop("words"), subject["record"]
        if record["game"] != "pairs":
            table["theme"] = _DEFAULT_THEME
        elif words and "deck" not in record["start"]:
            _lay_words(words, record["start"])
            codes.add(table["code"])

    copies.rewrite(db, _SEATINGS, _reshape_seating)
    copies.rewrite(db, copies.EVERY_REVIEW, reshape_subject)
    copies.rewrite(db, copies.EVERY_PUZZLE, copies.in_puzzle(reshape_subject))
    return codes


def _reshape_seating(event: Json) -> None:
    setup = event["setup"]
    words, deck = setup.pop("words"), setup.pop("deck", None)
    if setup["game"] != "pairs":
        del setup["theme"]
        return
    setup.pop("show_unseen", None)
    setup.pop("position", None)
    if deck:
        setup["deck"] = deck["link"] or deck["id"]
        setup["drawn"] = {"id": deck["id"], "data": deck["data"]}
    elif words:
        cards = setup["options"].get("cards", _DEFAULT_CARDS)
        setup["drawn"] = {"id": None, "data": _as_deck(words, cards)}
        if event["record"] is not None:
            _lay_words(words, event["record"]["start"])


def _lay_words(words: Sequence[str], start: Json) -> None:
    """Give a record's start the deck that shows each word on its old cards."""
    cards = [Card(face) for face in start["cards"].split()]
    deck = _as_deck(words, len(cards))
    # Sides in order would tell a program on which side a card's partner lies.
    sides = lay(from_json(deck), cards, make_shuffle_key(None)).sides
    start.update(sides=" ".join(map(str, sides)), deck=deck)


def _as_deck(words: Sequence[str], cards: int) -> Json:
    texts = [_text_of_face(words, face) for face in range(int(cards) // 2)]
    pairs = [[text, text] for text in texts]
    return {"title": _TITLE, "languages": ["", ""], "pairs": pairs}


def _text_of_face(words: Sequence[str], face: int) -> str:
    """Return a face's word, or its letter if it has none that can be shown."""
    try:
        return check_text(words[face])
    except (IndexError, BadInput):
        return letters(face)
