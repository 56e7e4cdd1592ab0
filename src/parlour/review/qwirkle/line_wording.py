"""The messages about a line of play: each move in it, and where it leads."""

from collections.abc import Iterator

from parlour.core.words import Message, Plural, Sentences
from parlour.qwirkle.board import Board
from parlour.qwirkle.notation import Place, parse_move, tiles_of
from parlour.qwirkle.preview import scored_lines
from parlour.qwirkle.tile_names import named
from parlour.review.findings import Average, Fact, Shown
from parlour.review.qwirkle.outcome import Outcome


def captions(fact: Fact, played: Outcome) -> list[Message]:
    """Return what to say at each move that a fact shows."""
    if fact.kind not in ("ending", "costs_later", "pays_later"):
        return list(_alternatives(fact, played))
    line = list(_line(fact, played.view.board))
    if fact.kind == "ending":
        scores, seat = played.view.scores, played.view.turn
        own, others = _totals(fact)
        # Translators: final scores. "They" is the one opponent.
        finish = Message(
            "You finish on {ours}, and they on {theirs}.",
            ours=scores[seat] + own,
            theirs=scores[1 - seat] + others,
        )
        line[-1] = Sentences(line[-1], finish)
    return line


def ending(fact: Fact, played: Outcome) -> Iterator[Message]:
    """Say how the game ends after the move played, or the better one."""
    lead = fact.points or 0
    is_played = parse_move(fact.shows[0].move) == played.move
    if not lead and is_played:
        yield Message(
            "With this move, and the expert playing on for both sides, you "
            "finish level."
        )
    elif not lead:
        yield Message(
            "With the better move, and the expert playing on for both sides, "
            "you finish level."
        )
    elif lead > 0 and is_played:
        yield Plural(
            "With this move, and the expert playing on for both sides, you "
            "finish {count} point ahead.",
            "With this move, and the expert playing on for both sides, you "
            "finish {count} points ahead.",
            count=lead,
        )
    elif lead > 0:
        yield Plural(
            "With the better move, and the expert playing on for both sides, "
            "you finish {count} point ahead.",
            "With the better move, and the expert playing on for both sides, "
            "you finish {count} points ahead.",
            count=lead,
        )
    elif is_played:
        yield Plural(
            "With this move, and the expert playing on for both sides, you "
            "finish {count} point behind.",
            "With this move, and the expert playing on for both sides, you "
            "finish {count} points behind.",
            count=-lead,
        )
    else:
        yield Plural(
            "With the better move, and the expert playing on for both sides, "
            "you finish {count} point behind.",
            "With the better move, and the expert playing on for both sides, "
            "you finish {count} points behind.",
            count=-lead,
        )


def costs_later(fact: Fact, played: Outcome) -> Iterator[Message]:
    """Say who gains from the move played, on average and in one example."""
    is_duel = len(played.view.scores) == 2
    if fact.average and (fact.average.forgone or fact.average.given):
        yield from _average(fact.average, is_duel)
    else:
        # Translators: the move loses its points in later turns.
        yield Message("The cost comes later.")
    own, others = _totals(fact)
    if is_duel:
        # Translators: "they" is the one opponent; the numbers are points.
        yield Message(
            "In one example, from this move on, you score {own} and they score "
            "{others}.",
            own=own,
            others=others,
        )
    else:
        yield Message(
            "In one example, from this move on, you score {own} and they score "
            "{others} between them.",
            own=own,
            others=others,
        )


def pays_later(fact: Fact, played: Outcome) -> Iterator[Message]:
    """Say how the same example goes after the better move."""
    own, others = _totals(fact)
    if len(played.view.scores) == 2:
        # Translators: "they" is the one opponent; the numbers are points.
        yield Message(
            "With the better move instead, you score {own} and they score "
            "{others}.",
            own=own,
            others=others,
        )
    else:
        yield Message(
            "With the better move instead, you score {own} and they score "
            "{others} between them.",
            own=own,
            others=others,
        )


def _average(average: Average, is_duel: bool) -> Iterator[Message]:
    if average.gained_now > 0:
        yield Message(
            "This scores {points} more now, but that does not last.",
            points=average.gained_now,
        )
    if average.forgone:
        yield _forgone(average)
    if average.given and not average.forgone:
        yield _given(average, is_duel)
    elif average.given and is_duel:
        yield Plural(
            "Your opponent scores about {count} point more.",
            "Your opponent scores about {count} points more.",
            count=average.given,
        )
    elif average.given:
        yield Plural(
            "Each opponent scores about {count} point more.",
            "Each opponent scores about {count} points more.",
            count=average.given,
        )


def _forgone(average: Average) -> Message:
    if average.is_to_the_end:
        return Plural(
            "In the turns that are left you score about {count} point less "
            "than after the better move.",
            "In the turns that are left you score about {count} points less "
            "than after the better move.",
            count=average.forgone,
        )
    return Plural(
        "In the next two rounds you score about {count} point less than after "
        "the better move.",
        "In the next two rounds you score about {count} points less than after "
        "the better move.",
        count=average.forgone,
    )


def _given(average: Average, is_duel: bool) -> Message:
    if average.is_to_the_end and is_duel:
        return Plural(
            "In the turns that are left your opponent scores about {count} "
            "point more than after the better move.",
            "In the turns that are left your opponent scores about {count} "
            "points more than after the better move.",
            count=average.given,
        )
    if average.is_to_the_end:
        return Plural(
            "In the turns that are left each opponent scores about {count} "
            "point more than after the better move.",
            "In the turns that are left each opponent scores about {count} "
            "points more than after the better move.",
            count=average.given,
        )
    if is_duel:
        return Plural(
            "In the next two rounds your opponent scores about {count} point "
            "more than after the better move.",
            "In the next two rounds your opponent scores about {count} points "
            "more than after the better move.",
            count=average.given,
        )
    return Plural(
        "In the next two rounds each opponent scores about {count} point more "
        "than after the better move.",
        "In the next two rounds each opponent scores about {count} points more "
        "than after the better move.",
        count=average.given,
    )


def _totals(fact: Fact) -> tuple[int, int]:
    """Return what the mover scores in a line, and all the others together."""
    own = sum(shown.points for shown in fact.shows if shown.own)
    return own, sum(shown.points for shown in fact.shows) - own


def _alternatives(fact: Fact, played: Outcome) -> Iterator[Message]:
    """Caption the move played or the better one, and one that can follow."""
    for index, shown in enumerate(fact.shows):
        move = parse_move(shown.move)
        tiles = tiles_of(move)
        names, points = named(tiles), shown.points
        if index and shown.own:
            yield Message(
                "Next turn, you play the {tiles} for {points}.",
                tiles=names,
                points=points,
            )
        elif index:
            # Translators: "they" is one opponent; the number is a score.
            yield Message(
                "Then they can play the {tiles} for {points}.",
                tiles=names,
                points=points,
            )
        elif move == played.move:
            yield _move(shown, bonus=0)
        elif isinstance(move, Place):
            yield Message(
                "Instead, you play the {tiles} for {points}.",
                tiles=names,
                points=points,
            )
        elif tiles:
            yield Plural(
                "Instead, you swap {count} tile.",
                "Instead, you swap {count} tiles.",
                count=len(tiles),
            )
        else:
            yield Message("Instead, you pass.")


def _line(fact: Fact, board: Board) -> Iterator[Message]:
    for shown in fact.shows:
        move, bonus = parse_move(shown.move), 0
        if isinstance(move, Place):
            board = board.adding(move.tiles)
            scored = scored_lines(board, [cell for cell, _ in move.tiles])
            bonus = shown.points - sum(line.points for line in scored)
        yield _move(shown, bonus)


def _move(shown: Shown, bonus: int) -> Message:
    move = parse_move(shown.move)
    tiles = tiles_of(move)
    if not tiles:
        # Translators: "they" is one opponent.
        theirs = Message("They pass.")
        return Message("You pass.") if shown.own else theirs
    if not isinstance(move, Place):
        count = len(tiles)
        if shown.own:
            return Plural(
                "You swap {count} tile.", "You swap {count} tiles.", count=count
            )
        # Translators: "they" is one opponent.
        return Plural(
            "They swap {count} tile.", "They swap {count} tiles.", count=count
        )
    names, points = named(tiles), shown.points - bonus
    if bonus and shown.own:
        return Message(
            "You play the {tiles} for {points}, and go out for a bonus of "
            "{bonus}.",
            bonus=bonus,
            tiles=names,
            points=points,
        )
    if bonus:
        # Translators: "they" is one opponent, who uses up their tiles.
        return Message(
            "They play the {tiles} for {points}, and go out for a bonus of "
            "{bonus}.",
            bonus=bonus,
            tiles=names,
            points=points,
        )
    if shown.own:
        return Message(
            "You play the {tiles} for {points}.", tiles=names, points=points
        )
    # Translators: "they" is one opponent; the number is a score.
    return Message(
        "They play the {tiles} for {points}.", tiles=names, points=points
    )
