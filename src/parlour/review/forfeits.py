"""What a record's forfeits and takeovers change in the review of its game."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from parlour import catalog
from parlour.core.record import DECLINED, ForfeitMark, Record, Takeover
from parlour.core.spec import STAND_IN
from parlour.core.text import printable
from parlour.core.words import Listed, Message, Sentences
from parlour.review.assembly import player_of
from parlour.review.report import Report

Ending = Literal["declined", "resigned", "forfeited"]


def settled(record: Record, report: Report) -> Report:
    """Return the report, with nobody credited for what another played."""
    game, left = record.game, _leavers(record)
    players = list(report.players)
    for seat in {*left, *(takeover.seat for takeover in record.takeovers)}:
        moves = left.get(seat, len(game.history))
        turns = [
            turn
            for turn in report.turns
            if turn.end <= moves
            and _holder(record, seat, turn.start) == game.names[seat]
            and _holder(record, seat, turn.end - 1) == game.names[seat]
        ]
        then = catalog.replay_to(game, moves)
        # Luck is known only for a whole game.
        players[seat] = player_of(then, seat, turns, luck=None)
    how = ending(record)
    if how is None:
        return replace(report, players=players)
    others = set(range(len(players))) - _losers(record)
    best = max((game.scores[seat] for seat in others), default=None)
    winners = sorted(seat for seat in others if game.scores[seat] == best)
    return replace(
        report,
        players=players,
        winners=[] if how == "declined" else winners,
        # A person who gave up may still want to see what could be played.
        position=None if how == "forfeited" else report.position,
    )


def ending(record: Record) -> Ending | None:
    """Say what kind of forfeit decided who won, if any did."""
    marks = record.forfeits
    is_cut_short = any(mark.after is None for mark in marks)
    if not (marks and (is_cut_short or record.game.is_over)):
        return None
    if any(mark.is_fault for mark in marks):
        return "forfeited"
    if is_cut_short and all(mark.reason == DECLINED for mark in marks):
        return "declined"
    return "resigned"


def notes(record: Record, report: Report) -> list[Message]:
    """Say who left a seat, when and why, and what followed."""
    found = [
        *(_takeover(record, report, each) for each in record.takeovers),
        *(_forfeit(record, report, mark) for mark in record.forfeits),
    ]
    return [Sentences(*note) for note in found]


def _losers(record: Record) -> set[int]:
    return {seat for mark in record.forfeits for seat in _seats(record, mark)}


def _leavers(record: Record) -> dict[int, int]:
    """Return the seats at which a stand-in played on, and after what move."""
    return {
        seat: mark.after
        for mark in record.forfeits
        if mark.after is not None
        for seat in _seats(record, mark)
    }


def _seats(record: Record, mark: ForfeitMark) -> list[int]:
    """Return the seats that a forfeit loses: a bot loses all of its own."""
    failed = mark.is_fault and record.bots and record.bots[mark.seat]
    if not failed:
        return [mark.seat]
    return [seat for seat, bot in enumerate(record.bots) if bot == failed]


def _holder(record: Record, seat: int, move: int) -> str:
    """Return the name of whoever had a seat at a move, counted from 0."""
    later = (t for t in record.takeovers if t.seat == seat and move < t.after)
    return next((each.name for each in later), record.game.names[seat])


def _turn_number(report: Report, moves: int) -> int:
    return 1 + sum(turn.end <= moves for turn in report.turns)


def _takeover(
    record: Record, report: Report, takeover: Takeover
) -> Iterator[Message]:
    seat, name, after = takeover
    later = record.takeovers[record.takeovers.index(takeover) + 1 :]
    last = record.game.names[seat]
    yield Message(
        "{taker} took the seat of {name} in turn {turn}.",
        taker=next((each.name for each in later if each.seat == seat), last),
        name=name,
        turn=_turn_number(report, after),
    )
    if name != last and after:
        yield Message(
            "What {name} played counts for nobody's figures.", name=name
        )


def _forfeit(
    record: Record, report: Report, mark: ForfeitMark
) -> Iterator[Message]:
    game = record.game
    moves = len(game.history) if mark.after is None else mark.after
    name, turn = game.names[mark.seat], _turn_number(report, moves)
    if mark.is_fault:
        # Translators: the reason is quoted from the record, in English.
        yield Message(
            "{name} forfeited in turn {turn}. The record gives the reason: "
            '"{reason}".',
            reason=printable(mark.reason).removesuffix("."),
            name=name,
            turn=turn,
        )
    elif mark.reason == DECLINED:
        # Translators: the player refused to play the game.
        yield Message("{name} declined in turn {turn}.", name=name, turn=turn)
    else:
        yield Message("{name} resigned in turn {turn}.", name=name, turn=turn)
    if mark.after is None:
        yield Message("The game ended there.")
    else:
        yield Message(
            "From there the level '{level}' played on as {names}, and its "
            "turns count for nobody's score or figures.",
            level=STAND_IN,
            names=Listed(game.names[seat] for seat in _seats(record, mark)),
        )
