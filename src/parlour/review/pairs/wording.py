"""The messages of a Pairs review: its facts, costs and figures."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from parlour.core.protocols import Game as AnyGame
from parlour.core.words import Message, Plural
from parlour.pairs.game import Game
from parlour.pairs.notation import parse_move
from parlour.pairs.rules import RULE_SETS
from parlour.review.findings import ERRORS, Fact, Finding, Wording
from parlour.review.pairs.facts import MISSED_PAIR, TURNED_AGAIN, WON_BACK


def _method(game: AnyGame) -> Iterator[Message]:
    if len(game.names) == 1:
        yield Message(
            "A pair is missed if both its cards had been seen, and a turn "
            "showed just one of them."
        )
    else:
        yield Message(
            "A pair is missed if both its cards had been seen, and the go "
            "passed without it."
        )
    yield Message(
        "A player's total counts each pair once. A turn that wins a pair is "
        "never an error. Cards are numbered from 1, row by row."
    )


def _figures(
    points_lost: float, luck: float | None, counts: Mapping[str, int]
) -> Iterator[tuple[Message, str]]:
    labels = {
        MISSED_PAIR: Message("Pairs missed"),
        # Translators: labels how many missed pairs the player later took.
        WON_BACK: Message("Won back"),
    }
    return ((labels[kind], str(count)) for kind, count in counts.items())


def _cost(
    finding: Finding, before: Game, moves: Sequence[str], end: Game
) -> Iterator[Message]:
    if missed := round(finding.points_lost):
        yield Plural(
            "Missed {count} pair.", "Missed {count} pairs.", count=missed
        )
        if len(end.names) > 1:
            yield from _takers(finding.facts, end)
    elif finding.verdict in ERRORS:
        # Translators: the cost of a mistake that missed no pair.
        yield Message("A small slip.")


def _takers(missed: Sequence[Fact], end: Game) -> Iterator[Message]:
    """Say who took the pairs that a turn missed."""
    seats = {seen.faces[0]: seen.seat for seen in end.log if seen.points}
    faces = (end.cards[fact.cards[0]].face for fact in missed)
    shares = Counter(seats[face] for face in faces if face in seats)
    for place, (seat, count) in enumerate(shares.most_common()):
        name = end.names[seat]
        if count == len(missed):
            # Translators: follows "Missed 1 pair." "It" is that pair.
            yield Plural(
                "Later {name} took it.",
                "Later {name} took them.",
                count=count,
                name=name,
            )
        elif place:
            # Translators: follows "Later Ann took 1 pair."
            yield Plural(
                "{name} took {count} pair.",
                "{name} took {count} pairs.",
                name=name,
                count=count,
            )
        else:
            yield Plural(
                "Later {name} took {count} pair.",
                "Later {name} took {count} pairs.",
                name=name,
                count=count,
            )


def _fact(
    fact: Fact, before: Game, moves: Sequence[str]
) -> tuple[Message, list[Message]]:
    first = parse_move(moves[0]).cards[0]
    # Whether the second card was chosen with the fact's first card in sight.
    is_opening = (
        RULE_SETS[before.rules].cards_a_move == 1 and first in fact.cards
    )
    numbers = [card + 1 for card in fact.cards]
    if fact.kind == TURNED_AGAIN:
        return _turned_again(numbers, is_opening), []
    one, other = numbers
    if fact.kind != MISSED_PAIR:
        return _showed_new(one, other, len(before.names) == 1), []
    if is_opening and all(first not in seen.move.cards for seen in before.log):
        text = Message(
            "Missed a pair: card {card} matches card {match}, which had been "
            "shown.",
            card=first + 1,
            match=other if one == first + 1 else one,
        )
    else:
        text = Message(
            "Missed a pair: cards {one} and {other} had both been shown.",
            one=one,
            other=other,
        )
    return text, []


def _turned_again(numbers: Sequence[int], is_opening: bool) -> Message:
    if len(numbers) > 1:
        return Message(
            "Turned cards {one} and {other} again for nothing: both had been "
            "shown.",
            one=numbers[0],
            other=numbers[1],
        )
    if is_opening:
        return Message(
            "Started with card {card}, which had been shown. Start with a new "
            "card: you may have seen its match.",
            card=numbers[0],
        )
    return Message(
        "A tip: card {card} had been shown, and here a new card was the better "
        "bet.",
        card=numbers[0],
    )


def _showed_new(one: int, other: int, is_alone: bool) -> Message:
    if is_alone:
        return Message(
            "A tip: cards {one} and {other} were both new. A new card and one "
            "that had been shown were the better bet.",
            one=one,
            other=other,
        )
    return Message(
        "A tip: cards {one} and {other} were both new. Each new card can help "
        "the other player, so here it was safer to turn one new card and one "
        "that had been shown.",
        one=one,
        other=other,
    )


WORDING = Wording(_method, _figures, _cost, _fact)
