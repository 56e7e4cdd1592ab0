"""A scorepad: a score sheet with its keeper, its claims and its undo."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from parlour.core.errors import BadInput
from parlour.core.seats import check_seat
from parlour.qwirkle.sheets import sheet_json
from parlour.qwirkle.sheets.entries import Entry
from parlour.qwirkle.sheets.sheet import ScoreSheet
from parlour.services import limits
from parlour.services.errors import Conflict, Forbidden
from parlour.services.qwirkle.sheets import events
from parlour.services.qwirkle.sheets.events import (
    Claimed,
    Edited,
    Event,
    Mode,
    Opened,
)
from parlour.services.tables.table import Status
from parlour.storage.errors import damaged_table


class Writing(NamedTuple):
    """All that undo and redo change."""

    names: tuple[str, ...]
    first: int
    entries: tuple[Entry, ...]


class Caller(NamedTuple):
    """Whose token a request has; both are None for a watcher with none."""

    token_hash: str | None = None
    player: int | None = None


@dataclass(frozen=True)
class Scorepad:
    """One version of a sheet."""

    code: str
    mode: Mode
    keeper_hash: str
    keeper: int | None
    claims: tuple[int | None, ...]
    # What was written after each edit that stands, the present last; and
    # after each that was undone, the next to redo last.
    done: tuple[Writing, ...]
    undone: tuple[Writing, ...] = ()
    version: int = 1
    # The id of each edit, undo and redo. Their number is the revision.
    requests: tuple[str, ...] = ()

    @staticmethod
    def opened(code: str, event: Opened) -> Scorepad:
        """Return a sheet's first version."""
        sheet = sheet_json.from_json(event.sheet).game
        assert isinstance(sheet, ScoreSheet)
        # A sheet from a file can be undone turn by turn, as before its saving.
        done = tuple(
            Writing(sheet.names, sheet.first, sheet.entries[:count])
            for count in range(len(sheet.rows) + 1)
        )
        return Scorepad(
            code=code,
            mode=event.mode,
            keeper_hash=event.keeper_key,
            keeper=event.keeper,
            claims=tuple(event.claims),
            done=done,
        )

    @cached_property
    def sheet(self) -> ScoreSheet:
        """The turns, scored. The first look can take some milliseconds."""
        names, first, entries = self.done[-1]
        return ScoreSheet(names, first).extended(entries)

    @property
    def status(self) -> Status:
        """Whether the game has begun, and whether it has ended."""
        if not self.sheet.rows:
            return "waiting"
        return "over" if self.sheet.is_over else "playing"

    def is_kept_by(self, caller: Caller) -> bool:
        """Say whether a caller is the keeper."""
        is_player = caller.player is not None and caller.player == self.keeper
        return is_player or caller.token_hash == self.keeper_hash

    def check_keeper(self, caller: Caller) -> None:
        """Refuse anyone but the keeper."""
        if not self.is_kept_by(caller):
            raise Forbidden(
                "not_keeper", "Only the sheet's keeper can do that."
            )

    def seat_of(self, player: int | None) -> int | None:
        """Return the seat that a player has claimed, if any."""
        is_seated = player is not None and player in self.claims
        return self.claims.index(player) if is_seated else None

    def before(self, index: int | None) -> ScoreSheet:
        """Return the sheet before the turn `index`, or else as it is now."""
        if index is None:
            return self.sheet
        if index >= len(self.sheet.rows):
            raise BadInput(f"This sheet has no turn at index {index}.")
        return self.sheet.before(index)

    def edit(self, after: ScoreSheet, request_id: str) -> Edited:
        """Return the event that turns the sheet into `after`."""
        check_length(after)
        old = self.done[-1].entries
        changed = {
            str(index): sheet_json.entry_to_json(entry)
            for index, entry in enumerate(after.entries)
            if old[index : index + 1] != (entry,)
        }
        return Edited(
            request_id=request_id,
            first=after.first,
            entries=changed,
            length=len(after.rows) if len(after.rows) < len(old) else None,
            names=None if after.names == self.sheet.names else [*after.names],
        )

    def claim(self, seat: int, player: int) -> Claimed:
        """Return the event that lists the sheet under a player's own games."""
        check_seat(seat, len(self.claims))
        if self.claims[seat] not in (None, player):
            raise Conflict("no_claim", "Someone else has claimed that seat.")
        if self.seat_of(player) not in (None, seat):
            raise Conflict("no_claim", "That player has another seat here.")
        return Claimed(seat=seat, player=player)

    def free(self, seat: int, caller: Caller) -> Claimed:
        """Return the event that ends a claim: one's own; a keeper ends any."""
        check_seat(seat, len(self.claims))
        if self.seat_of(caller.player) != seat:
            self.check_keeper(caller)
        return Claimed(seat=seat, player=None)

    def after(self, event: Event) -> Scorepad:
        """Return the next version."""
        assert not isinstance(event, Opened)
        if isinstance(event, Claimed):
            claims = list(self.claims)
            claims[event.seat] = event.player
            return replace(self, claims=tuple(claims), version=self.version + 1)
        done, undone = self.done, self.undone
        if isinstance(event, Edited):
            done, undone = (*done, self._edited(event)), ()
        elif event.event == "undone" and len(done) > 1:
            done, undone = done[:-1], (*undone, done[-1])
        elif event.event == "redone" and undone:
            done, undone = (*done, undone[-1]), undone[:-1]
        else:
            raise Conflict("no_step", f"Nothing is left to be {event.event}.")
        return replace(
            self,
            done=done,
            undone=undone,
            version=self.version + 1,
            requests=(*self.requests, event.request_id),
        )

    def _edited(self, event: Edited) -> Writing:
        entries = dict(enumerate(self.done[-1].entries))
        for index, data in event.entries.items():
            entries[int(index)] = sheet_json.entry_from_json(data)
        names = tuple(event.names or self.done[-1].names)
        return Writing(names, event.first, (*entries.values(),)[: event.length])


def check_length(sheet: ScoreSheet) -> None:
    """Raise BadInput if a sheet is too long for a server."""
    if len(sheet.rows) > limits.MAX_SHEET_TURNS:
        raise BadInput(
            f"The limit on a sheet is {limits.MAX_SHEET_TURNS} turns."
        )


def rebuild(code: str, changes: Sequence[str]) -> Scorepad:
    """Return the sheet that some stored changes lead to, scored."""
    try:
        first, *rest = map(events.decode, changes)
        assert isinstance(first, Opened)
        pad = Scorepad.opened(code, first)
        for event in rest:
            pad = pad.after(event)
        return scored(pad)
    except (ValueError, LookupError, AssertionError, Conflict):
        # The cause could quote a hand, so it goes no further.
        raise damaged_table(code) from None


def scored(pad: Scorepad) -> Scorepad:
    """Return `pad` once its turns are scored, which suits a thread."""
    _ = pad.sheet
    return pad
