"""Taking a removed photo's description out of what a deck's games left."""

import sqlite3
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from parlour.core.protocols import Json
from parlour.storage.erasure import copies

# It takes the pair's number, so that two such pairs can be told apart.
_IN_A_GAME = "Removed photo {}"
_IN_A_RESULT = "Removed photo"
# The page draws such a picture itself, so there is no photo to remove.
_DRAWING = "drawing:"
_KEPT = """
    SELECT picture FROM picture_uses WHERE code = :code OR code IS NULL
    AND deck IN (SELECT deck FROM deck_tables WHERE code = :code)
"""
_DECK = copies.Place("decks", "data", "id = ?")
_RESULTS = copies.Place("deck_results", "data", "deck = ?")


def erase(db: sqlite3.Connection, code: str) -> set[str]:
    """Drop the descriptions of a table's lost photos, and return them."""
    kept = {picture for (picture,) in db.execute(_KEPT, {"code": code})}
    erasure = _Erasure(kept)
    copies.rewrite_seatings(db, code, erasure.event)
    copies.rewrite_reviews(db, copies.REVIEWS, erasure.subject, code)
    copies.rewrite_puzzles(db, code, erasure.subject)
    return erasure.dropped


def erase_with_results(db: sqlite3.Connection, code: str) -> None:
    """Do the same, and drop them from the results of the table's deck too."""
    query = "SELECT deck FROM deck_tables WHERE code = ?"
    if found := db.execute(query, [code]).fetchall():
        dropped = erase(db, code)
        for (deck,) in found:
            erase_from_results(db, deck, dropped)


def described(db: sqlite3.Connection, deck: str) -> dict[str, set[str]]:
    """Return the descriptions of each of a deck's pictures, by its id."""
    found: dict[str, set[str]] = {}
    for side in _sides(db, deck):
        if isinstance(side, dict):
            found.setdefault(side["picture"], set()).add(side["description"])
    return found


def erase_from_results(
    db: sqlite3.Connection, deck: str, descriptions: Collection[str]
) -> None:
    """Drop descriptions from a deck's results, unless a card still has them."""
    if not descriptions:
        return
    gone = set(descriptions) - {
        side["description"] if isinstance(side, dict) else side
        for side in _sides(db, deck)
    }

    def edit(result: Json) -> None:
        for pair in result["pairs"]:
            pair[:2] = [_IN_A_RESULT if t in gone else t for t in pair[:2]]

    copies.rewrite(db, _RESULTS, edit, deck)


def _sides(db: sqlite3.Connection, deck: str) -> Iterable[Json | str]:
    for _, data in copies.read(db, _DECK, deck):
        for pair in data.get("pairs", []):
            yield from pair


@dataclass(frozen=True)
class _Erasure:
    """The edits that rename the photos which are not `kept`."""

    kept: Collection[str]
    dropped: set[str] = field(default_factory=set)

    def event(self, event: Json) -> None:
        self._deck(event["setup"]["drawn"]["data"])
        if event["record"] is not None:
            self.subject(event)

    def subject(self, subject: Json) -> None:
        self._deck(subject["record"]["start"]["deck"])

    def _deck(self, deck: Json) -> None:
        for number, pair in enumerate(deck["pairs"], 1):
            for side in pair:
                if isinstance(side, dict) and self._is_lost(side["picture"]):
                    self.dropped.add(side["description"])
                    side["description"] = _IN_A_GAME.format(number)

    def _is_lost(self, picture: str) -> bool:
        return picture not in self.kept and not picture.startswith(_DRAWING)
