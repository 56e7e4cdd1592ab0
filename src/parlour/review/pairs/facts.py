"""What went wrong in a turn of Pairs that won no pair, as facts."""

from collections.abc import Sequence
from typing import Any

from parlour.core.words import Language, Message
from parlour.pairs.bots.memory import Memory, remember
from parlour.pairs.game import Game
from parlour.pairs.rules import RULE_SETS
from parlour.review.findings import Fact, Finding

MISSED_PAIR = "missed_pair"
TURNED_AGAIN = "turned_again"
# A player's counts are of MISSED_PAIR, and of those pairs that they won back.
WON_BACK = "won_back"
_PAIR_WAS_KNOWN = Message("You had seen enough to take a pair for certain.")


def missed_pairs(
    game: Game, memory: Memory, first: int, second: int
) -> list[Fact]:
    """Return the pairs that the player knew and left, the best one first."""
    waiting = sorted(
        map(sorted, memory.waiting), key=lambda pair: (first not in pair, pair)
    )
    if len(game.players) == 1:
        # The go never passes, so a known pair can wait at no cost. It is
        # missed only by a turn that is spent on one of its cards.
        waiting = [pair for pair in waiting if {first, second} & {*pair}]
    match = memory.singles.get(game.cards[first].face, first)
    if RULE_SETS[game.rules].cards_a_move == 1 and match != first:
        # The coach advises a pair that was waiting, if there was one.
        waiting.insert(1, sorted([first, match]))
    return [Fact(kind=MISSED_PAIR, cards=pair) for pair in waiting]


def needless_repeat(
    game: Game, memory: Memory, first: int, second: int
) -> Fact | None:
    """Say why a card should not have been turned again, whatever the odds."""
    if first in memory.unseen:
        return None
    if second not in memory.unseen:
        return Fact(kind=TURNED_AGAIN, cards=[first, second])
    if RULE_SETS[game.rules].cards_a_move == 1:
        return Fact(kind=TURNED_AGAIN, cards=[first])
    return None


def poor_odds(memory: Memory, first: int, second: int) -> Fact:
    """Say why a turn with no plain fault had worse odds than another."""
    if known := [card for card in (first, second) if card not in memory.unseen]:
        return Fact(kind=TURNED_AGAIN, cards=known)
    return Fact(kind="showed_new", cards=[first, second])


def totals(
    game: Game, turns: Sequence[Finding]
) -> tuple[float, dict[str, int]]:
    """Count a player's missed pairs, each once, and those they won back."""
    missed = {
        game.cards[fact.cards[0]].face
        for turn in turns
        for fact in turn.facts
        if fact.kind == MISSED_PAIR
    }
    counts = {MISSED_PAIR: len(missed)}
    if missed:
        log = list(game.log)[::-1]
        last_moves = (log[turn.end - 1] for turn in turns)
        won = {seen.faces[0] for seen in last_moves if seen.points}
        counts[WON_BACK] = len(missed & won)
    return float(len(missed)), counts


def without_answer(
    game: object, finding: Finding, language: Language
) -> list[Fact]:
    """Say what is wrong with a turn, and name no card of a missed pair."""
    if any(fact.kind == MISSED_PAIR for fact in finding.facts):
        return [Fact(kind=MISSED_PAIR, text=_PAIR_WAS_KNOWN.say(language))]
    return finding.facts


def left_unsolved(positions: Sequence[Any], language: Language) -> list[Fact]:
    """Ask a puzzle's solver for a known pair, which a lone player may leave."""
    before, after = positions[0], positions[-1]
    if before.scores == after.scores and remember(before.view(None)).waiting:
        return [Fact(kind=MISSED_PAIR, text=_PAIR_WAS_KNOWN.say(language))]
    return []
