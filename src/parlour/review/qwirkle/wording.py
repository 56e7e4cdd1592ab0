"""The messages of a Qwirkle review: its facts, costs and figures."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from parlour.core.protocols import Game as AnyGame
from parlour.core.words import Message, Plural, Sentences
from parlour.qwirkle.notation import Place, parse_move
from parlour.qwirkle.sheets.sheet import ScoreSheet
from parlour.qwirkle.tile_names import named
from parlour.qwirkle.tiles import FULL_LINE, parse_tile
from parlour.review.findings import ERRORS, Fact, Finding, Wording
from parlour.review.qwirkle import line_wording
from parlour.review.qwirkle.outcome import Outcome
from parlour.review.qwirkle.replies import chance_held, other_hands

_SHOWN_AS_ZERO = 0.005
# An uncertain chance is never shown as 0% or 100%.
_ONE_PERCENT = 0.01
_CERTAIN = 1 - 1e-9


def _method(game: AnyGame) -> Iterator[Message]:
    yield Message(
        "Each move is set against the expert's, knowing only what its player "
        "could know. Points given up are how much a move lowers the player's "
        "expected final lead. Chances of winning assume equal players."
    )
    if isinstance(game, ScoreSheet):
        yield Message(
            "Only turns whose hand and tiles were entered are judged; the rest "
            "are not judged."
        )


def _figures(
    points_lost: float, luck: float | None, counts: Mapping[str, int]
) -> Iterator[tuple[Message, str]]:
    yield Message("Points given up"), f"{points_lost:.0f}"
    if luck is not None:
        # Translators: labels the points that the draws gave a player.
        yield Message("Luck"), f"{round(luck):+}"


def _cost(
    finding: Finding, before: AnyGame, moves: Sequence[str], end: AnyGame
) -> Iterator[Message]:
    if finding.verdict in ERRORS and (made := _played(before, moves).qwirkles):
        yield Plural(
            "Made a Qwirkle, but another move was better.",
            "Made {count} Qwirkles, but another move was better.",
            count=len(made),
        )
    if not finding.points_lost:
        return
    points = max(1, round(finding.points_lost))
    if finding.chance_lost and finding.chance_lost > _SHOWN_AS_ZERO:
        yield Plural(
            "By the end of the game, this costs about {count} point and "
            "{chance:.0%} of the chance to win.",
            "By the end of the game, this costs about {count} points and "
            "{chance:.0%} of the chance to win.",
            count=points,
            chance=finding.chance_lost,
        )
    else:
        yield Plural(
            "By the end of the game, this costs about {count} point.",
            "By the end of the game, this costs about {count} points.",
            count=points,
        )


def _fact(
    fact: Fact, before: AnyGame, moves: Sequence[str]
) -> tuple[Message, list[Message]]:
    played = _played(before, moves)
    text = Sentences(*_sentences(fact, played))
    return text, line_wording.captions(fact, played)


def _played(before: AnyGame, moves: Sequence[str]) -> Outcome:
    view: Any = before.view(before.turn)
    return Outcome(view, parse_move(moves[0]))


def _qwirkles(fact: Fact) -> int:
    return sum(len(line) == FULL_LINE for line in fact.lines)


def _sentences(fact: Fact, played: Outcome) -> Iterator[Message]:
    match fact.kind:
        case "made_qwirkle":
            yield Plural(
                "Made a Qwirkle.",
                "Made {count} Qwirkles.",
                count=_qwirkles(fact),
            )
        case "missed_qwirkle":
            yield Plural(
                "Missed a Qwirkle: the {tiles} would have scored {points}.",
                "Missed {count} Qwirkles: the {tiles} would have scored "
                "{points}.",
                count=_qwirkles(fact) - len(played.qwirkles),
                tiles=named(fact.tiles),
                points=fact.points,
            )
        case "missed_going_out":
            yield Plural(
                "Could have gone out, for {count} point.",
                "Could have gone out, for {count} points.",
                count=fact.points or 0,
            )
        case "broke_set":
            yield Message(
                "Broke up a set: the {tiles} can share a line, and the better "
                "move keeps them together.",
                tiles=named(fact.tiles),
            )
        case "kept_duplicates":
            yield Message(
                "Kept more than one {tile}. They can never go in one line, so "
                "the spare one crowds your hand.",
                tile=named(fact.tiles[:1]),
            )
        case "stuck_tiles":
            yield Message(
                "Left no place on the board for your {tiles}, with the bag "
                "empty.",
                tiles=named(fact.tiles),
            )
        case "scored_less":
            yield from _scored_less(fact, played)
        case "lost_next_turn":
            yield from _lost_next_turn(fact, played)
        case "opened_qwirkle" | "opened_spot":
            yield from _opened(fact, played)
        case "ending":
            yield from line_wording.ending(fact, played)
        case "costs_later":
            yield from line_wording.costs_later(fact, played)
        case "pays_later":
            yield from line_wording.pays_later(fact, played)
        case _:
            raise KeyError(fact.kind)


def _scored_less(fact: Fact, played: Outcome) -> Iterator[Message]:
    better = Outcome(played.view, parse_move(fact.shows[0].move))
    if played.kept == better.kept and isinstance(played.move, Place):
        yield Message(
            "Scored {ours}, when the {tiles} would have scored {points} placed "
            "differently.",
            points=fact.points,
            ours=played.points,
            tiles=named(fact.tiles),
        )
    else:
        yield Message(
            "Scored {ours}, when the {tiles} would have scored {points}.",
            points=fact.points,
            ours=played.points,
            tiles=named(fact.tiles),
        )


def _lost_next_turn(fact: Fact, played: Outcome) -> Iterator[Message]:
    better = Outcome(played.view, parse_move(fact.shows[0].move))
    tiles, points = named(fact.tiles), fact.points or 0
    if qwirkles := _qwirkles(fact):
        yield Plural(
            "The better move sets up your {tiles} for a Qwirkle next turn, "
            "scoring {points}, if the spot stays free.",
            "The better move sets up your {tiles} for {count} Qwirkles next "
            "turn, scoring {points}, if the spot stays free.",
            count=qwirkles,
            tiles=tiles,
            points=points,
        )
    elif len(fact.tiles) == len(better.kept) and not played.view.bag_size:
        yield Plural(
            "The better move sets up your {tiles} for {count} point, going "
            "out next turn, if the spot stays free.",
            "The better move sets up your {tiles} for {count} points, going "
            "out next turn, if the spot stays free.",
            tiles=tiles,
            count=points,
        )
    else:
        yield Plural(
            "The better move sets up your {tiles} for {count} point next "
            "turn, if the spot stays free.",
            "The better move sets up your {tiles} for {count} points next "
            "turn, if the spot stays free.",
            tiles=tiles,
            count=points,
        )
    if not played.kept:
        yield Message("You kept no tile.")
    elif ours := played.next_turn:
        # Translators: "yours" is your move; the number is a score.
        yield Message(
            "After yours, your tiles can make only {points}.",
            points=ours.points,
        )
    else:
        # Translators: "yours" is your move.
        yield Message("After yours, your tiles fit nowhere.")


def _opened(fact: Fact, played: Outcome) -> Iterator[Message]:
    tiles, points = named(fact.tiles), fact.points
    # An opponent's last tiles would earn the bonus too.
    may_go_out = len(fact.tiles) in other_hands(played.view)
    if fact.kind == "opened_qwirkle" and may_go_out:
        yield Message(
            "Left a Qwirkle open: an opponent holding the {tiles} scores at "
            "least {points} here.",
            tiles=tiles,
            points=points,
        )
    elif fact.kind == "opened_qwirkle":
        yield Message(
            "Left a Qwirkle open: an opponent holding the {tiles} scores "
            "{points} here.",
            tiles=tiles,
            points=points,
        )
    elif may_go_out:
        yield Message(
            "Left a good spot open: an opponent holding the {tiles} scores at "
            "least {points} here.",
            tiles=tiles,
            points=points,
        )
    else:
        yield Message(
            "Left a good spot open: an opponent holding the {tiles} scores "
            "{points} here.",
            tiles=tiles,
            points=points,
        )
    yield _odds(fact, played)


def _odds(fact: Fact, played: Outcome) -> Message:
    view = played.view
    # The fact's own chance is rounded, and so may only seem certain.
    chance = chance_held(view, frozenset(map(parse_tile, fact.tiles)))
    if chance >= _CERTAIN and view.bag_size:
        # Translators: "this" is that an opponent holds those tiles.
        return Message("So few tiles are left that this is certain.")
    if chance >= _CERTAIN:
        # Translators: "that" is that an opponent holds those tiles.
        return Message("With the bag empty, that is certain.")
    chance = min(max(chance, _ONE_PERCENT), 1 - _ONE_PERCENT)
    if len(other_hands(view)) == 1:
        # Translators: that the one opponent holds those tiles.
        return Message(
            "The chance that they do is {chance:.0%}.", chance=chance
        )
    # Translators: that one of the opponents holds those tiles.
    return Message("The chance that one does is {chance:.0%}.", chance=chance)


WORDING = Wording(_method, _figures, _cost, _fact)
