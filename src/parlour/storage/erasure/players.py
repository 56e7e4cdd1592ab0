"""Taking forgotten players out of the tables and sheets that they were at."""

import contextlib
import json
import sqlite3
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from parlour.core.protocols import Json
from parlour.core.seats import distinct_name
from parlour.storage.erasure import copies

FORMER_PLAYER = "Former player"
# The name of each forgotten player, by id; None if it is known no longer.
Forgotten = Mapping[int, str | None]
# A sheet that was corrected can have had several reviews.
_SHEET_REVIEWS = copies.Place(
    "reviews",
    "source",
    "id IN (SELECT review FROM sheet_reviews WHERE code = ?)",
)


def erase_one(
    db: sqlite3.Connection,
    code: str,
    player: int,
    name: str | None,
    summary: str | None,
) -> None:
    """Erase one player, given the summary that their own list had, if any."""
    own = []
    with contextlib.suppress(*copies.DAMAGE):
        own.append(dict(json.loads(summary or "")))
    erase(db, code, {player: name}, own)


def erase(
    db: sqlite3.Connection,
    code: str,
    gone: Forgotten,
    deleted_summaries: Sequence[Json] = (),
) -> None:
    """Rename forgotten players' seats, or delete a table that only they used.

    The table may have been pruned, and have left only results and puzzles.
    """
    events = copies.events(db, code)
    summaries = [data for _, data in copies.read(db, copies.SUMMARIES, code)]
    summaries += deleted_summaries
    is_sheet = any(summary.get("sheet") for summary in summaries) or any(
        "sheet" in event for event in events
    )
    listed = db.execute(
        "SELECT player FROM player_tables WHERE code = ?", [code]
    )
    is_shared = any(player not in gone for (player,) in listed.fetchall())
    with contextlib.suppress(*copies.DAMAGE):
        if not events:
            names = _names_in_result(summaries, gone)
        elif is_sheet:
            names = _names_on_sheet(events, summaries, gone)
            is_shared = is_shared or events[0]["keeper"] not in gone
        else:
            events = [event for event in events if "seats" in event]
            names = _names_at_table(events, gone)
            is_shared = is_shared or _has_others(events[-1], names, gone)
            _delete_messages(db, code, events, gone)
        erasure = _Erasure(gone, _new_names(names, [*events, *summaries]))
        # This comes first, since deleting a table unlists its players.
        copies.rewrite_puzzles(db, code, erasure.subject, is_sheet)
        reviews = _SHEET_REVIEWS if is_sheet else copies.REVIEWS
        copies.rewrite_reviews(db, reviews, erasure.subject, code)
        copies.rewrite(db, copies.SUMMARIES, erasure.summary, code)
        if not is_shared:
            db.execute("DELETE FROM tables WHERE code = ?", [code])
        elif is_sheet:
            _rewrite_sheet(db, code, erasure)
        else:
            copies.rewrite_seatings(db, code, erasure.seating)


def players_in(data: Json) -> set[int]:
    """Return the ids of the players that an event or a summary names."""
    ids = [data.get(field) for field in ("host_player", "keeper", "player")]
    ids += data.get("claims", [])
    ids += [seat.get("player") for seat in data.get("seats", [])]
    return {player for player in ids if player is not None}


@dataclass(frozen=True)
class _Erasure:
    """The edits that take some players out of each kind of stored JSON."""

    gone: Forgotten
    # What stands in for each of their names.
    new_names: Mapping[str, str]

    def seating(self, event: Json) -> None:
        for seat in event["seats"]:
            if seat.get("player") in self.gone:
                seat.update(player=None, forgotten=True)
            if _is_kept_for(seat, self.gone):
                seat["invitee"] = None
        self._rename([*event["seats"], *event["notices"]])
        self._rename(event.get("takeovers", []))
        if event.get("host_player") in self.gone:
            event.update(host_player=None, host_forgotten=True)
        if "unseated" in event:
            event["unseated"] = self._others(event["unseated"])
        if event["record"] is not None:
            self._rename(event["record"]["players"])

    def sheet_event(self, event: Json) -> None:
        self._unlink(event, "keeper")
        self._unlink(event, "player")
        if "sheet" in event:
            self._rename(event["sheet"]["players"])
            event["claims"] = [
                None if player in self.gone else player
                for player in event["claims"]
            ]
        if event.get("names"):
            event["names"] = [self.new_names.get(n, n) for n in event["names"]]

    def summary(self, summary: Json) -> None:
        self._rename(summary["seats"])
        for seat in summary["seats"]:
            self._unlink(seat, "player")

    def subject(self, subject: Json) -> None:
        self._rename(subject["record"]["players"])
        self._rename(subject["record"].get("takeovers", []))

    def _rename(self, named: Iterable[Json]) -> None:
        for each in named:
            each["name"] = self.new_names.get(each["name"], each["name"])

    def _unlink(self, data: Json, field: str) -> None:
        if data.get(field) in self.gone:
            data[field] = None

    def _others(self, players: Iterable[int]) -> list[int]:
        return [player for player in players if player not in self.gone]


def _names_at_table(seatings: Sequence[Json], gone: Forgotten) -> set[str]:
    """Return forgotten players' names at a table, less any a newcomer has."""
    names: set[str] = set()
    # The names of their seats that are still taken, if only by a bot or a link.
    held: set[str] = set()
    for event in seatings:
        held &= {seat["name"] for seat in event["seats"]}
        for seat in event["seats"]:
            if seat.get("player") in gone:
                held.add(seat["name"])
            if _is_kept_for(seat, gone):
                names.add(seat["invitee"]["name"])
        names |= held
    present = {seat["name"] for seat in seatings[-1]["seats"]}
    return names - (present - held)


def _is_kept_for(seat: Json, gone: Forgotten) -> bool:
    return bool(seat.get("invitee")) and seat["invitee"]["player"] in gone


def _delete_messages(
    db: sqlite3.Connection, code: str, seatings: Sequence[Json], gone: Forgotten
) -> None:
    seats = (seat for event in seatings for seat in event["seats"])
    keys = {seat["key"] for seat in seats if seat.get("player") in gone}
    db.executemany(
        "DELETE FROM messages WHERE code = ? AND token_hash = ?",
        [(code, key) for key in keys],
    )


def _has_others(seating: Json, names: Collection[str], gone: Forgotten) -> bool:
    """Say whether anyone who is not forgotten sits at a table, or hosts it."""
    keys = set()
    for seat in seating["seats"]:
        if seat.get("player") in gone or seat.get("forgotten"):
            keys.add(seat["key"])
        elif seat["name"] and not seat["bot"] and seat["name"] not in names:
            return True
    return not (
        seating.get("host_player") in gone
        or seating.get("host_forgotten")
        or seating["host_key"] in keys
    )


def _names_in_result(summaries: Sequence[Json], gone: Forgotten) -> set[str]:
    """Return forgotten players' seats' names, and their unclaimed own names."""
    seats = [seat for summary in summaries for seat in summary["seats"]]
    theirs = {seat["name"] for seat in seats if seat["player"] in gone}
    claimed = {seat["name"] for seat in seats if seat["player"] is not None}
    return theirs | {n for n in gone.values() if n and n not in claimed}


def _names_on_sheet(
    events: Sequence[Json], summaries: Sequence[Json], gone: Forgotten
) -> set[str]:
    """Return each name that the keeper gave to a forgotten player's seat."""
    claims = _claims(events)
    namings = [[each["name"] for each in events[0]["sheet"]["players"]]]
    namings += [event["names"] for event in events if event.get("names")]
    names = _names_in_result(summaries, gone)
    others = set()
    for naming in namings:
        for name, player in zip(naming, claims, strict=False):
            if player in gone:
                names.add(name)
            elif player is not None and naming is namings[-1]:
                others.add(name)
    return names - others


def _claims(events: Sequence[Json]) -> list[int | None]:
    claims = list(events[0]["claims"])
    for event in events:
        if event["event"] == "claimed":
            claims[event["seat"]] = event["player"]
    return claims


def _rewrite_sheet(
    db: sqlite3.Connection, code: str, erasure: _Erasure
) -> None:
    if copies.rewrite(db, copies.EVENTS, erasure.sheet_event, code):
        # Stating a claim again changes nothing but the version.
        player = _claims(copies.events(db, code))[0]
        claim = {"v": 1, "event": "claimed", "seat": 0, "player": player}
        copies.add_version(db, code, claim)


def _new_names(names: Iterable[str], stored: Iterable[Json]) -> dict[str, str]:
    seats = (seat for data in stored for seat in data.get("seats", []))
    taken = {seat["name"] for seat in seats if seat["name"]}
    new_names = {}
    for name in sorted(names):
        new_names[name] = distinct_name(FORMER_PLAYER, taken)
        taken.add(new_names[name])
    return new_names
