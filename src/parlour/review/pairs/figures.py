"""The figures of a Pairs review: counts that a child can check at the table."""

from collections import Counter
from collections.abc import Sequence

from parlour.core.protocols import Json
from parlour.core.text import counted, listed
from parlour.pairs.notation import parse_move
from parlour.review.findings import ERRORS
from parlour.review.pairs.facts import MISSED_PAIR


def cost(points_lost: float, chance_lost: float | None, seats: int) -> str:
    """Say how many pairs a turn missed."""
    count = round(points_lost)
    return f"Missed {counted(count, 'pair')}." if count else ""


def who_took(missed: int, takers: Sequence[int], names: Sequence[str]) -> str:
    """Say who took missed pairs later; `takers` has a seat for each taken."""
    counts = Counter(takers).most_common()
    seat, most = counts[0]
    if most == missed:
        return f"Later {names[seat]} took {'it' if missed == 1 else 'them'}."
    shares = listed(f"{names[seat]} took {count}" for seat, count in counts)
    return f"Later {shares}."


def total_missed(turns: Sequence[Json]) -> float:
    """Count a player's missed pairs. One that was missed twice counts once."""
    return float(len(_missed(turns)))


def figures(player: Json, turns: Sequence[Json]) -> dict[str, str]:
    """Label a player's figures."""
    sound = sum(turn["verdict"] not in ERRORS for turn in turns)
    found = {"Good turns": f"{sound} of {len(turns)}"}
    missed = _missed(turns)
    # A stored report may be older than facts.
    if sound == len(turns) or any(turn["facts"] for turn in turns):
        found["Pairs missed"] = str(len(missed))
    if missed:
        won = {_cards(turn) for turn in turns if turn["points"]}
        found["Won back"] = str(len(missed & won))
    return found


def _missed(turns: Sequence[Json]) -> set[frozenset[int]]:
    return {
        frozenset(fact["cards"])
        for turn in turns
        for fact in turn["facts"]
        if fact["kind"] == MISSED_PAIR
    }


def _cards(turn: Json) -> frozenset[int]:
    moves = map(parse_move, turn["moves"])
    return frozenset(card for move in moves for card in move.cards)
