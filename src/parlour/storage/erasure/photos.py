"""Taking a removed photo's description out of what a deck's games left."""

import sqlite3
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cache

from parlour.core.protocols import Json
from parlour.storage.erasure import copies

# It takes the pair's number, so that two such pairs can be told apart.
_IN_A_GAME = "Removed photo {}"
_IN_A_RESULT = "Removed photo"
# The page draws such a picture itself, so there is no photo to remove.
_DRAWING = "drawing:"
_KEPT = """
    SELECT picture FROM picture_uses WHERE code = :code UNION ALL
    SELECT picture FROM picture_uses INDEXED BY uses_by_deck WHERE code IS NULL
    AND deck IN (SELECT deck FROM deck_tables WHERE code = :code)
"""
_DECK = copies.Place("decks", "data", "id = ?")
_RESULTS = copies.Place("deck_results", "data", "deck = ? AND player = ?")
# A finished game holds a picture only for as long as its deck does.
_RELEASE = """
    DELETE FROM picture_uses WHERE code = :code AND 'over' = (
        SELECT status FROM changes WHERE code = :code
        ORDER BY version DESC LIMIT 1
    ) AND NOT EXISTS (
        SELECT * FROM picture_uses AS own INDEXED BY uses_by_picture
        WHERE own.picture = picture_uses.picture AND own.code IS NULL
        AND own.deck = picture_uses.deck
    )
"""


def release(db: sqlite3.Connection, code: str) -> None:
    """Let a finished table drop the photos that its deck has no longer."""
    if db.execute(_RELEASE, {"code": code}).rowcount:
        query = "SELECT player FROM visits WHERE code = ?"
        erase(db, code, [player for (player,) in db.execute(query, [code])])


def erase(db: sqlite3.Connection, code: str, players: Collection[int]) -> None:
    """Drop lost photos' descriptions from a table, and from some results."""
    query = "SELECT deck FROM deck_tables WHERE code = ?"
    if not (decks := db.execute(query, [code]).fetchall()):
        return
    kept = {picture for (picture,) in db.execute(_KEPT, {"code": code})}
    erasure = _Erasure(kept)
    copies.rewrite_seatings(db, code, erasure.event)
    copies.rewrite_reviews(db, copies.REVIEWS, erasure.subject, code)
    copies.rewrite_puzzles(db, code, erasure.subject)
    for (deck,) in decks:
        erase_from_results(db, deck, erasure.dropped, players)


def described(db: sqlite3.Connection, deck: str) -> dict[str, set[str]]:
    """Return the descriptions of each of a deck's pictures, by its id."""
    found: dict[str, set[str]] = {}
    for side in _sides(db, deck):
        if isinstance(side, dict):
            found.setdefault(side["picture"], set()).add(side["description"])
    return found


def erase_from_results(
    db: sqlite3.Connection,
    deck: str,
    descriptions: Collection[str],
    players: Iterable[int],
) -> None:
    """Drop descriptions from players' results, unless a card still has them."""
    if not descriptions:
        return

    # A long deck is slow to read, and few of its results hold any one photo.
    @cache
    def on_cards() -> set[str]:
        return {
            side["description"] if isinstance(side, dict) else side
            for side in _sides(db, deck)
        }

    def kept(text: str) -> str:
        is_gone = text in descriptions and text not in on_cards()
        return _IN_A_RESULT if is_gone else text

    def edit(result: Json) -> None:
        for pair in result["pairs"]:
            pair[:2] = map(kept, pair[:2])

    for player in players:
        copies.rewrite(db, _RESULTS, edit, deck, player)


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
