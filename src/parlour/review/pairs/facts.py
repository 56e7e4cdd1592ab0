"""What went wrong in a turn of Pairs that won no pair, as facts."""

from collections.abc import Iterator, Sequence
from typing import Any

from parlour.pairs.bots.memory import Memory, remember
from parlour.pairs.game import Game
from parlour.pairs.rules import RULE_SETS
from parlour.review.findings import Fact, Finding

MISSED_PAIR = "missed_pair"
_PAIR_WAS_KNOWN = "You had seen enough to take a pair for certain."


def missed_pairs(
    game: Game, memory: Memory, first: int, second: int
) -> Iterator[Fact]:
    """Yield each pair that the player knew and left, the one to take first."""
    waiting = sorted(
        map(sorted, memory.waiting), key=lambda pair: (first not in pair, pair)
    )
    if len(game.players) == 1:
        # The go never passes, so a known pair can wait at no cost. It is
        # missed only by a turn that is spent on one of its cards.
        waiting = [pair for pair in waiting if {first, second} & {*pair}]
    # First the pair that the coach advises, then the slip that was in sight.
    yield from map(_both_shown, waiting[:1])
    match = memory.singles.get(game.cards[first].face, first)
    if RULE_SETS[game.rules].cards_a_move == 1 and match != first:
        text = (
            f"Missed a pair: card {first + 1} matches card {match + 1}, which "
            "had been shown."
        )
        yield Fact(kind=MISSED_PAIR, text=text, cards=sorted([first, match]))
    yield from map(_both_shown, waiting[1:])


def _both_shown(pair: list[int]) -> Fact:
    one, other = pair
    text = (
        f"Missed a pair: cards {one + 1} and {other + 1} had both been shown."
    )
    return Fact(kind=MISSED_PAIR, text=text, cards=pair)


def needless_repeat(
    game: Game, memory: Memory, first: int, second: int
) -> Fact | None:
    """Say why a card should not have been turned again, whatever the odds."""
    if first in memory.unseen:
        return None
    if second not in memory.unseen:
        text = (
            f"Turned cards {first + 1} and {second + 1} again for nothing: "
            "both had been shown."
        )
        return Fact(kind="turned_again", text=text, cards=[first, second])
    if RULE_SETS[game.rules].cards_a_move == 1:
        text = (
            f"Started with card {first + 1}, which had been shown. Start with "
            "a new card: you may have seen its match."
        )
        return Fact(kind="turned_again", text=text, cards=[first])
    return None


def poor_odds(game: Game, memory: Memory, first: int, second: int) -> Fact:
    """Say why a turn with no plain fault had worse odds than another."""
    known = [card for card in (first, second) if card not in memory.unseen]
    if known:
        text = (
            f"A tip: card {known[0] + 1} had been shown, and here a new card "
            "was the better bet."
        )
        return Fact(kind="turned_again", text=text, cards=known)
    text = f"A tip: cards {first + 1} and {second + 1} were both new. "
    if len(game.players) == 1:
        text += "A new card and one that had been shown were the better bet."
    else:
        text += (
            "Each new card can help the other player, so here it was safer "
            "to turn one new card and one that had been shown."
        )
    return Fact(kind="showed_new", text=text, cards=[first, second])


def without_answer(game: object, finding: Finding) -> list[Fact]:
    """Say what is wrong with a turn, and name no card of a missed pair."""
    if any(fact.kind == MISSED_PAIR for fact in finding.facts):
        return [Fact(kind=MISSED_PAIR, text=_PAIR_WAS_KNOWN)]
    return finding.facts


def left_unsolved(positions: Sequence[Any]) -> list[Fact]:
    """Ask a puzzle's solver for a known pair, which a lone player may leave."""
    before, after = positions[0], positions[-1]
    if before.scores == after.scores and remember(before.view(None)).waiting:
        return [Fact(kind=MISSED_PAIR, text=_PAIR_WAS_KNOWN)]
    return []
