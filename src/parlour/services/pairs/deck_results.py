"""The results of games with a deck: storing them, and summing them up."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, Self, cast

from parlour.core.names import numbered
from parlour.core.schema import Model
from parlour.core.text import letters
from parlour.pairs import Game
from parlour.pairs.decks.deck import Pair, from_json
from parlour.pairs.decks.shipped import SHIPPED
from parlour.pairs.rules import RULE_SETS
from parlour.pairs.schema import DrawnPairs, PairsSetup
from parlour.services.limits import MAX_NAME
from parlour.services.tables.table import Table
from parlour.storage import assignments, deck_results, decks
from parlour.storage.deck_results import ResultRow, Source
from parlour.storage.erasure import photos
from parlour.storage.store import Write

# A pair by its two texts, so that it is known again after a deck is changed.
Texts = tuple[str, str]
_MOST_MISSED_SHOWN = 20


class Result(Model):
    """One player's game, as the store keeps it. Only ever add fields."""

    v: Literal[1] = 1
    name: str
    turns: int
    found: int
    seats: int
    # Each pair of the game, and how often the player missed it.
    pairs: list[tuple[str, str, int]]
    # How many pairs they found without a miss; None in an older result.
    right: int | None = None

    @classmethod
    def of(cls, row: ResultRow) -> Self:
        """Return the result in a row of the store."""
        return cls.model_validate_json(row.data)

    @property
    def missed(self) -> list[Texts]:
        """The pairs that were missed at least once."""
        return [(one, other) for one, other, misses in self.pairs if misses]


class Finisher(Model):
    """Someone who finished a game by a class's link, and their latest game."""

    name: str
    games: int
    turns: int
    """Their own turns."""
    found: int
    """The pairs that they took."""
    pairs: int
    """The pairs that the game had."""
    alone: bool
    at: float
    missed: list[Texts]
    """The pairs that they missed in that game."""


class MissedPair(Model):
    """A pair whose card was turned, and its known partner passed over."""

    pair: Texts
    misses: int
    players: int


class ClassResults(Model):
    """How the games that were opened by a deck's link went."""

    finishers: list[Finisher]
    """The latest first."""
    missed: list[MissedPair]
    """The most missed first."""


@dataclass
class Effort:
    """How one seat played."""

    turns: int = 0
    # By face.
    misses: Counter[str] = field(default_factory=Counter)
    # How many pairs it took that it had never missed.
    right: int = 0


def texts_of(pair: Pair) -> Texts:
    """Return the two texts that stand for a pair in results."""
    return str(pair[0]), str(pair[1])


def note_deck_use(before: Table | None, after: Table) -> Write | None:
    """Listen to tables, and store what each means for its deck.

    A new table keeps the deck's photos that it shows. A finished one leaves
    its players' results, and lets go of the photos that the deck has lost.
    """
    setup = after.setup
    if not (isinstance(setup, PairsSetup) and setup.drawn and setup.drawn.id):
        return None
    drawn, deck, code = setup.drawn, setup.drawn.id, after.code

    def begin(db: sqlite3.Connection) -> None:
        if deck not in SHIPPED:
            decks.add_table(db, deck, code, from_json(drawn.data).pictures)
        if drawn.assignment:
            assignments.add_start(db, drawn.assignment, after.host_player, code)

    if before is None:
        return Write(begin)
    if after.status != "over":
        return None
    has_result = before.status != "over" and _has_result(after, drawn)
    results = _results(after, drawn) if has_result else {}
    by_link = setup.is_reported and not drawn.assignment

    def finish(db: sqlite3.Connection) -> None:
        if results and deck not in SHIPPED:
            decks.check_exists(db, deck)
        deck_results.add(db, Source(deck, by_link, drawn.assignment), results)
        photos.release(db, code)

    # A photo's description goes from the table's events with the photo.
    return Write(finish, may_erase=True)


def _has_result(table: Table, drawn: DrawnPairs) -> bool:
    if table.closed:
        return False
    # Set work counts once a card is turned, or a bad game could be given up.
    return table.started().is_over or bool(drawn.assignment and table.moves)


def _results(table: Table, drawn: DrawnPairs) -> dict[int, str]:
    game = cast(Game, table.game)
    assert game.dealt is not None
    pairs = list(enumerate(map(texts_of, game.dealt.deck.pairs)))
    results = {}
    for number, effort in enumerate(efforts(game)):
        player = table.seats[number].player
        counts = drawn.assignment or number not in table.resigned
        if player is not None and counts:
            results[player] = Result(
                # A class shows a pupil's present name, so no old one is kept.
                name="" if drawn.assignment else str(table.seats[number].name),
                turns=effort.turns,
                found=game.scores[number],
                seats=len(table.seats),
                pairs=[(*p, effort.misses[letters(n)]) for n, p in pairs],
                right=effort.right,
            ).model_dump_json()
    return results


def efforts(game: Game) -> list[Effort]:
    """Count turns and misses. Turning a card blindly is luck, and no miss.

    :param game: the game.
    :return: for each seat, its turns, and how often it turned a card whose
        partner had been shown and then chose another.
    """
    found = [Effort() for _ in game.players]
    one_at_a_time = RULE_SETS[game.rules].cards_a_move == 1
    turned = [(s.seat, c) for s in reversed(game.log) for c in s.move.cards]
    shown: set[int] = set()
    for (seat, first), (_, second) in zip(
        turned[::2], turned[1::2], strict=False
    ):
        found[seat].turns += 1
        # The cards whose faces the player could know when choosing a partner.
        known = {first} if one_at_a_time else {first, second} & shown
        if game.cards[first] == game.cards[second]:
            found[seat].right += not found[seat].misses[game.cards[first].face]
        else:
            found[seat].misses.update(
                game.cards[card].face
                for card in known
                if game.cards[card] in (game.cards[c] for c in shown - {card})
            )
        shown |= {first, second}
    return found


def still_missed(results: Iterable[str]) -> set[Texts]:
    """Return the pairs that a player missed the last time they came up."""
    latest = {
        (first, second): misses
        for result in map(Result.model_validate_json, results)
        for first, second, misses in result.pairs
    }
    return {pair for pair, misses in latest.items() if misses}


def most_missed(rows: Iterable[ResultRow]) -> list[MissedPair]:
    """Return the pairs that some results missed most often, the worst first."""
    misses = Counter[Texts]()
    missers: set[tuple[Texts, int]] = set()
    for row in rows:
        for first, second, count in Result.of(row).pairs:
            if count:
                misses[first, second] += count
                missers.add(((first, second), row.player))
    players = Counter(pair for pair, _ in missers)
    return [
        MissedPair(pair=pair, misses=count, players=players[pair])
        for pair, count in misses.most_common(_MOST_MISSED_SHOWN)
    ]


def report(rows: Sequence[ResultRow]) -> ClassResults:
    """Sum up the results that a deck's link brought, the newest first."""
    finishers: dict[int, Finisher] = {}
    for row in rows:
        if row.player not in finishers:
            result = Result.of(row)
            finishers[row.player] = Finisher(
                name=result.name,
                games=row.number,
                turns=result.turns,
                found=result.found,
                pairs=len(result.pairs),
                alone=result.seats == 1,
                at=row.at,
                missed=result.missed,
            )
    # Equal names are numbered by the players' ids, so a number never changes.
    ids = sorted(finishers)
    names = numbered([finishers[player].name for player in ids], MAX_NAME)
    for player, name in zip(ids, names, strict=True):
        finishers[player] = finishers[player].model_copy(update={"name": name})
    return ClassResults(
        finishers=list(finishers.values()), missed=most_missed(rows)
    )
