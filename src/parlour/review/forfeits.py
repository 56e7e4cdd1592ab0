"""What a record's forfeits change in the review of its game."""

from parlour.core.protocols import Json
from parlour.core.record import ForfeitMark, Record
from parlour.core.spec import STAND_IN
from parlour.core.text import listed, printable
from parlour.review.running import player_until


def settled(record: Record, report: Json) -> Json:
    """Return a completed report that credits no bot with a stand-in's play."""
    if not record.forfeit:
        return report
    game, players = record.game, list(report["players"])
    others = set(range(len(players)))
    for mark in _marks(record):
        for seat in _seats(record, mark):
            others.discard(seat)
            if mark.after is not None:
                players[seat] = player_until(game, report, seat, mark.after)
    report = report | {"players": players}
    if game.is_over or any(mark.after is None for mark in _marks(record)):
        best = max((game.scores[seat] for seat in others), default=None)
        winners = [seat for seat in others if game.scores[seat] == best]
        report |= {"winners": sorted(winners), "position": None}
    return report


def notes(record: Record, report: Json) -> list[str]:
    """Say of each forfeit whose it was, when and why, and what followed."""
    return [_note(record, report, mark) for mark in _marks(record)]


def _marks(record: Record) -> tuple[ForfeitMark, ...]:
    return (record.forfeit, *record.later_forfeits) if record.forfeit else ()


def _seats(record: Record, mark: ForfeitMark) -> list[int]:
    """Return the seats of the bot that forfeited, which loses them all."""
    if not (record.bots and (failed := record.bots[mark.seat])):
        return [mark.seat]
    return [seat for seat, bot in enumerate(record.bots) if bot == failed]


def _note(record: Record, report: Json, mark: ForfeitMark) -> str:
    game = record.game
    moves = len(game.history) if mark.after is None else mark.after
    number = 1 + sum(turn["end"] <= moves for turn in report["turns"])
    reason = printable(mark.reason).removesuffix(".")
    fault = f"{game.names[mark.seat]} forfeited in turn {number}: it {reason}."
    if mark.after is None:
        return f"{fault} The game ended there."
    names = listed(game.names[seat] for seat in _seats(record, mark))
    return (
        f"{fault} From there the level '{STAND_IN}' played on as {names}, and "
        "its turns count for nobody's score or figures."
    )
