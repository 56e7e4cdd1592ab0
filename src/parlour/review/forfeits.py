"""What a record's forfeits and takeovers change in the review of its game."""

from typing import Literal

from parlour.core.protocols import Json
from parlour.core.record import DECLINED, ForfeitMark, Record, Takeover
from parlour.core.spec import STAND_IN
from parlour.core.text import listed, printable
from parlour.review.assembly import player_of

Ending = Literal["declined", "resigned", "forfeited"]


def settled(record: Record, report: Json) -> Json:
    """Return a completed report that credits nobody with another's play."""
    game, left = record.game, _leavers(record)
    players = list(report["players"])
    for seat in {*left, *(takeover.seat for takeover in record.takeovers)}:
        moves = left.get(seat, len(game.history))
        turns = [
            turn
            for turn in report["turns"]
            if turn["end"] <= moves
            and _holder(record, seat, turn["start"]) == game.names[seat]
            and _holder(record, seat, turn["end"] - 1) == game.names[seat]
        ]
        players[seat] = player_of(game, seat, turns, moves)
    report = report | {"players": players}
    if how := ending(record):
        others = set(range(len(players))) - _losers(record)
        best = max((game.scores[seat] for seat in others), default=None)
        winners = [seat for seat in others if game.scores[seat] == best]
        report["winners"] = [] if how == "declined" else sorted(winners)
        # A person who gave up may still want to see what could be played.
        if how == "forfeited":
            report["position"] = None
    return report


def ending(record: Record) -> Ending | None:
    """Say what kind of forfeit decided who won, if any did."""
    marks = _marks(record)
    is_cut_short = any(mark.after is None for mark in marks)
    if not (marks and (is_cut_short or record.game.is_over)):
        return None
    if any(mark.is_fault for mark in marks):
        return "forfeited"
    if is_cut_short and all(mark.reason == DECLINED for mark in marks):
        return "declined"
    return "resigned"


def notes(record: Record, report: Json) -> list[str]:
    """Say who left a seat, when and why, and what followed."""
    return [
        *(_takeover(record, report, each) for each in record.takeovers),
        *(_note(record, report, mark) for mark in _marks(record)),
    ]


def _marks(record: Record) -> tuple[ForfeitMark, ...]:
    return (record.forfeit, *record.later_forfeits) if record.forfeit else ()


def _losers(record: Record) -> set[int]:
    return {seat for mark in _marks(record) for seat in _seats(record, mark)}


def _leavers(record: Record) -> dict[int, int]:
    """Return the seats at which a stand-in played on, and after what move."""
    return {
        seat: mark.after
        for mark in _marks(record)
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


def _turn_number(report: Json, moves: int) -> int:
    return 1 + sum(1 for turn in report["turns"] if turn["end"] <= moves)


def _takeover(record: Record, report: Json, takeover: Takeover) -> str:
    seat, name, after = takeover
    later = record.takeovers[record.takeovers.index(takeover) + 1 :]
    last = record.game.names[seat]
    taker = next((each.name for each in later if each.seat == seat), last)
    number = _turn_number(report, after)
    note = f"{taker} took the seat of {name} in turn {number}."
    if name == last or not after:
        return note
    return f"{note} What {name} played counts for nobody's figures."


def _note(record: Record, report: Json, mark: ForfeitMark) -> str:
    game = record.game
    moves = len(game.history) if mark.after is None else mark.after
    name, number = game.names[mark.seat], _turn_number(report, moves)
    if mark.is_fault:
        reason = printable(mark.reason).removesuffix(".")
        note = f"{name} forfeited in turn {number}: it {reason}."
    else:
        note = f"{name} {mark.reason} in turn {number}."
    if mark.after is None:
        return f"{note} The game ended there."
    names = listed(game.names[seat] for seat in _seats(record, mark))
    return (
        f"{note} From there the level '{STAND_IN}' played on as {names}, and "
        "its turns count for nobody's score or figures."
    )
