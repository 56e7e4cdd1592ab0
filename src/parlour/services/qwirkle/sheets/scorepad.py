"""A scorepad: a score sheet with its keeper, its claims and its undo."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from parlour.core.errors import BadInput
from parlour.core.seats import check_seat, next_seat
from parlour.core.words import Plural
from parlour.qwirkle.sheets import sheet_json
from parlour.qwirkle.sheets.entries import Entry
from parlour.qwirkle.sheets.sheet import ScoreSheet
from parlour.services import limits
from parlour.services.errors import Conflict, Forbidden
from parlour.services.journals.journal import Caller
from parlour.services.journals.snapshot import Status
from parlour.services.qwirkle.sheets.events import (
    Claimed,
    Continued,
    Edited,
    Event,
    Mode,
    Opened,
)


class Writing(NamedTuple):
    """The part of a sheet that an edit, an undo or a redo changes."""

    names: tuple[str, ...]
    first: int
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Scorepad:
    """One version of a sheet. Each event leads to the next version."""

    code: str
    mode: Mode
    keeper_hash: str
    # The id of the keeper's player, and of each seat's.
    keeper: int | None
    claims: tuple[int | None, ...]
    # The writing after each edit that stands. The last is the present one.
    done: tuple[Writing, ...]
    # The writing after each edit that was undone. A redo takes the last.
    undone: tuple[Writing, ...] = ()
    version: int = 1
    # How many edits, undos and redos there have been.
    revision: int = 0
    # The code of the next game's sheet.
    next: str | None = None

    @staticmethod
    def opened(code: str, event: Opened) -> Scorepad:
        """Return a sheet's first version."""
        sheet = sheet_json.from_json(event.sheet).game
        assert isinstance(sheet, ScoreSheet)
        # Each turn of a saved sheet counts as an edit, so it can be undone.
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

    @cached_property
    def texts(self) -> dict[Hashable, str]:
        """A place to keep messages about this version, once written."""
        return {}

    @property
    def status(self) -> Status:
        """Whether the game has begun, and whether it has ended."""
        if not self.sheet.rows:
            return "waiting"
        return "over" if self.sheet.is_over else "playing"

    def scored(self) -> Scorepad:
        """Return this version with `sheet` worked out, ahead of its use."""
        _ = self.sheet
        return self

    def knows(self, token_hash: str | None) -> bool:
        """Say whether a token is the keeper's."""
        return token_hash == self.keeper_hash

    def token_hash_of(self, player: int) -> str | None:
        """Return the hash of the keeper's token, if a player is the keeper."""
        return self.keeper_hash if player == self.keeper else None

    def check_keeper(self, caller: Caller) -> None:
        """Refuse anyone but the keeper."""
        if not self.knows(caller.token_hash):
            raise Forbidden(
                "not_keeper", "Only the sheet's keeper can do that."
            )

    def check_over(self) -> None:
        """Refuse what has to wait for the end of the game."""
        if not self.sheet.is_over:
            raise Conflict("not_over", "The game is not over yet.")

    def seat_of(self, player: int | None) -> int | None:
        """Return the seat that a player has claimed, if any."""
        is_seated = player is not None and player in self.claims
        return self.claims.index(player) if is_seated else None

    def before(self, index: int | None) -> ScoreSheet:
        """Return the sheet before the turn `index`, or else as it is now."""
        if index is None:
            return self.sheet
        if index >= len(self.sheet.rows):
            raise BadInput(
                "This sheet has no turn at index {index}.", index=index
            )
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
        """Return the event that gives a seat to a player."""
        check_seat(seat, len(self.claims))
        if self.claims[seat] not in (None, player):
            raise Conflict("no_claim", "Someone else has claimed that seat.")
        if self.seat_of(player) not in (None, seat):
            raise Conflict("no_claim", "That player has another seat here.")
        return Claimed(seat=seat, player=player)

    def free(self, seat: int, caller: Caller) -> Claimed:
        """Return the event that frees a seat, for its player or the keeper."""
        check_seat(seat, len(self.claims))
        if self.seat_of(caller.player) != seat:
            self.check_keeper(caller)
        return Claimed(seat=seat, player=None)

    def again(self) -> Opened:
        """Return the event that opens the same players' next sheet."""
        names = self.sheet.names
        empty = ScoreSheet(names, next_seat(self.sheet.first, len(names)))
        return Opened(
            sheet=sheet_json.to_json(empty),
            mode=self.mode,
            keeper_key=self.keeper_hash,
            keeper=self.keeper,
            claims=list(self.claims),
        )

    def after(self, event: Event) -> Scorepad:
        """Return the next version."""
        assert not isinstance(event, Opened)
        if isinstance(event, Continued):
            return replace(self, next=event.code, version=self.version + 1)
        if isinstance(event, Claimed):
            claims = list(self.claims)
            claims[event.seat] = event.player
            return replace(self, claims=tuple(claims), version=self.version + 1)
        done, undone = self.done, self.undone
        if isinstance(event, Edited):
            done, undone = (*done, self._edited(event)), ()
        elif event.event == "undone":
            if len(done) == 1:
                raise Conflict("no_step", "Nothing is left to be undone.")
            done, undone = done[:-1], (*undone, done[-1])
        elif undone:
            done, undone = (*done, undone[-1]), undone[:-1]
        else:
            raise Conflict("no_step", "Nothing is left to be redone.")
        return replace(
            self,
            done=done,
            undone=undone,
            version=self.version + 1,
            revision=self.revision + 1,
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
            Plural(
                "The limit on a sheet is {count} turn.",
                "The limit on a sheet is {count} turns.",
                count=limits.MAX_SHEET_TURNS,
            )
        )
