"""The part of the step to version 8 that finds when seats were left.

Older releases kept that only in the order of a table's events, so results and
reviews credited people with what a bot played in their seats.
"""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from parlour.core import record, record_json
from parlour.core.protocols import Json
from parlour.core.record import Takeover
from parlour.core.seats import best_turn, bot_title, distinct_name
from parlour.storage.erasure import copies

_UNTIL_THE_END = copies.Place(
    "changes",
    "data",
    "code = ? AND version <= coalesce((SELECT min(version) FROM changes "
    "WHERE code = ? AND status = 'over'), version)",
)


@dataclass
class _Course:
    """What a table's events say of its seats, up to the end of its game."""

    steps: list[Json] = field(default_factory=list)
    seats: Sequence[Json] = ()
    # The seats that gave up, each with the number of moves made by then.
    left: dict[int, int] = field(default_factory=dict)
    declined: list[int] = field(default_factory=list)
    takeovers: tuple[Takeover, ...] = ()

    def follow(self, event: Json) -> None:
        if "step" in event:
            self.steps.append(event["step"])
        elif "moves" in event:
            del self.steps[event["moves"] :]
            self.takeovers = record.no_later_than(
                self.takeovers, event["moves"]
            )
        elif event.get("record"):
            self._reseat(event["seats"])
            for seat in event.get("resigned", []):
                if seat not in self.left:
                    self._resign(seat)

    def _reseat(self, seats: Sequence[Json]) -> None:
        names = _names(seats)
        for seat, name in enumerate(_names(self.seats)):
            is_new = seats[seat]["bot"] != self.seats[seat]["bot"]
            if is_new and name != names[seat]:
                self.takeovers += (Takeover(seat, name, len(self.steps)),)
        self.seats = seats

    def _resign(self, seat: int) -> None:
        self.left[seat] = len(self.steps)
        moved = {step["seat"] for step in self.steps}
        people = {n for n, each in enumerate(self.seats) if not each["bot"]}
        if len(self.seats) > 1 and people - moved:
            self.declined.append(seat)


def mend(db: sqlite3.Connection, code: str, is_over: bool) -> Json:
    """Mend a table's results and review; return what its last seating lacks."""
    course = _Course()
    for _, event in copies.read(db, _UNTIL_THE_END, code, code):
        course.follow(event)
    if not (course.left or course.takeovers):
        return {}
    # A finished game's result stands, so a resignation stays one.
    declined = [] if is_over else course.declined
    copies.rewrite(db, copies.SUMMARIES, partial(_cut, course), code)
    copies.rewrite_reviews(db, copies.REVIEWS, partial(_mark, course), code)
    return {
        "resigned_after": list(course.left.values()),
        "declined": declined,
        "takeovers": [takeover._asdict() for takeover in course.takeovers],
    }


def _names(seats: Sequence[Json]) -> list[str]:
    names = [seat["name"] for seat in seats]
    for number, seat in enumerate(seats):
        if seat["bot"] and not seat["name"].startswith(bot_title(seat["bot"])):
            names[number] = distinct_name(bot_title(seat["bot"]), names)
    return names


def _cut(course: _Course, summary: Json) -> None:
    """Take out of a result what a bot scored for those who resigned."""
    scored = [(step["seat"], step["points"]) for step in course.steps]
    for seat, after in course.left.items():
        standing = summary["seats"][seat]
        standing["score"] -= sum(p for by, p in scored[after:] if by == seat)
        if standing["best_turn"]:
            standing["best_turn"] = best_turn(scored[:after], seat)


def _mark(course: _Course, subject: Json) -> None:
    game, names = subject["record"], _names(course.seats)
    marks = record.resignations(course.left, (), len(names))
    game.update(record_json.marks_to_json(marks, course.takeovers))
    for takeover in course.takeovers:
        game["players"][takeover.seat]["name"] = names[takeover.seat]
