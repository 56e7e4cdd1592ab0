"""What went wrong in a turn of Pairs, as facts, and figures for a child."""

from collections.abc import Collection, Iterator, Sequence

from parlour.core.protocols import Json
from parlour.core.text import counted
from parlour.pairs.bots.memory import Memory
from parlour.pairs.game import Game
from parlour.pairs.rules import RULE_SETS
from parlour.review.findings import ERRORS, Fact, Finding

MISSED_PAIR = "missed_pair"


def faults(
    game: Game, memory: Memory, first: int, second: int
) -> Iterator[Fact]:
    """Yield what is wrong with turning these cards, whatever the odds."""
    face = game.cards[first].face
    if game.cards[second].face == face:
        return
    one_at_a_time = RULE_SETS[game.rules].cards_a_move == 1
    # First the pair that the coach advises, then the slip that was in sight.
    waiting = sorted(_waiting(memory), key=lambda fact: first not in fact.cards)
    yield from waiting[:1]
    if one_at_a_time and (match := memory.singles.get(face, first)) != first:
        text = (
            f"Missed a pair: card {first + 1} matches card {match + 1}, which "
            "had been shown."
        )
        yield Fact(kind=MISSED_PAIR, text=text, cards=sorted([first, match]))
    yield from waiting[1:]
    if waiting:
        return
    if first not in memory.unseen and second not in memory.unseen:
        text = (
            f"Turned cards {first + 1} and {second + 1} again for nothing: "
            "both had been shown."
        )
        yield Fact(kind="turned_again", text=text, cards=[first, second])
    elif one_at_a_time and first not in memory.unseen:
        text = (
            f"Turned card {first + 1} again for nothing. Start with a new one."
        )
        yield Fact(kind="turned_again", text=text, cards=[first])


def poor_odds(
    game: Game, memory: Memory, first: int, second: int
) -> Iterator[Fact]:
    """Yield why a turn with no plain fault had worse odds than another."""
    if memory.waiting:
        yield from _waiting(memory, taken={first, second})
    elif first in memory.unseen and second in memory.unseen:
        text = (
            f"Cards {first + 1} and {second + 1} were both new. Each new card "
            "can show the next player a pair, so here it was safer to turn "
            "one that had been shown."
        )
        if game.cards[first] == game.cards[second]:
            text = f"Found a pair, by luck! {text}"
        yield Fact(kind="showed_new", text=text, cards=[first, second])
    else:
        known = [card for card in (first, second) if card not in memory.unseen]
        text = (
            f"Turned card {known[0] + 1} again, when a new card was the "
            "better bet."
        )
        yield Fact(kind="turned_again", text=text, cards=known)


def _waiting(memory: Memory, taken: Collection[int] = ()) -> Iterator[Fact]:
    for one, other in sorted(map(sorted, memory.waiting)):
        if one not in taken or other not in taken:
            text = (
                f"Missed a pair: cards {one + 1} and {other + 1} had both "
                "been shown."
            )
            yield Fact(kind=MISSED_PAIR, text=text, cards=[one, other])


def cost(points_lost: float, chance_lost: float | None, seats: int) -> str:
    """Say what a turn gave up, in whole turns or pairs."""
    if not points_lost:
        return ""
    # A pair that goes to the other player takes two off a lead.
    count = round(points_lost if seats == 1 else points_lost / 2)
    if not count:
        return "A small slip."
    if seats == 1:
        return f"Wasted about {counted(count, 'turn')}."
    return f"A slip like this costs about {counted(count, 'pair')}."


def figures(player: Json, turns: Sequence[Json]) -> dict[str, str]:
    """Label a player's figures. A pair that was missed twice counts once."""
    sound = sum(turn["verdict"] not in ERRORS for turn in turns)
    found = {"Good turns": f"{sound} of {len(turns)}"}
    missed = {
        tuple(fact["cards"])
        for turn in turns
        for fact in turn["facts"]
        if fact["kind"] == MISSED_PAIR
    }
    # A stored report may be older than facts.
    if sound == len(turns) or any(turn["facts"] for turn in turns):
        found["Pairs missed"] = str(len(missed))
    return found


def without_answer(game: object, finding: Finding) -> list[Fact]:
    """Say what is wrong with a turn, and name no card of a missed pair."""
    if any(fact.kind == MISSED_PAIR for fact in finding.facts):
        text = "You had seen enough to take a pair for certain."
        return [Fact(kind=MISSED_PAIR, text=text)]
    return finding.facts
