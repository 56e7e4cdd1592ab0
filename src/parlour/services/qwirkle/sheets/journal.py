"""A score sheet as a kind of journal, and as its players' lists show it."""

from parlour.core.words import Message
from parlour.services.errors import BadToken
from parlour.services.journals.journal import Caller, Journal
from parlour.services.journals.snapshot import Answered, replaying
from parlour.services.players.summary import Standing, Summary
from parlour.services.qwirkle.sheets import events
from parlour.services.qwirkle.sheets.events import Edited, Opened, Stepped
from parlour.services.qwirkle.sheets.scorepad import Scorepad
from parlour.storage import history
from parlour.storage.history import Listing
from parlour.storage.store import StoredJournal, Write


class SheetJournal(Journal[Scorepad]):
    """A sheet in use. Its keeper writes, and any player may claim a seat."""

    kind = "sheet"
    missing = Message("No score sheet has that code.")
    stale = Message("The sheet was changed on another screen.")

    @staticmethod
    def replay(stored: StoredJournal) -> tuple[Scorepad, Answered]:
        """Return the sheet that some events lead to, and their requests."""
        answered: Answered = {}
        with replaying(stored.code):
            first, *rest = map(events.decode, stored.changes)
            assert isinstance(first, Opened)
            pad = Scorepad.opened(stored.code, first)
            for event in rest:
                pad = pad.after(event)
                if isinstance(event, Edited | Stepped):
                    answered[None, event.request_id] = pad.version
            return pad.scored(), answered

    @property
    def revision(self) -> int:
        """Claims are not counted, so a claim makes no keeper's turn stale."""
        return self.latest.revision

    def seat_of(self, caller: Caller) -> int | None:
        """Return the seat that the caller's player has claimed, if any."""
        return self.latest.seat_of(caller.player)

    def check_reader(self, caller: Caller) -> None:
        """Refuse a token that is neither the keeper's nor a player's."""
        if caller.player is None and not self.latest.knows(caller.token_hash):
            raise BadToken(
                "bad_token", "That is no keeper's or player's token."
            )

    def check_writer(self, caller: Caller) -> None:
        """Refuse anyone but the keeper, who writes as no seat."""
        if caller == Caller():
            raise BadToken(
                "bad_token", "That needs the token of the sheet's keeper."
            )
        self.latest.check_keeper(caller)


def list_sheet(_: Scorepad | None, pad: Scorepad) -> Write:
    """Listen to sheets: list each, unrated, for its keeper and its players."""
    sheet = pad.sheet
    summary = Summary(
        game=sheet.name,
        rules=sheet.rules,
        seats=[
            Standing(name=name, bot=None, player=player, score=score)
            for name, player, score in zip(
                sheet.names, pad.claims, sheet.scores, strict=True
            )
        ],
        turn=None,
        winners=list(sheet.winners),
        ending=sheet.ending,
        resigned=[],
        counts=False,
        sheet=True,
    )
    players = pad.keeper, *pad.claims
    seats = {each: pad.seat_of(each) for each in players if each is not None}
    text = summary.model_dump_json()
    listing = Listing(pad.code, sheet.name, pad.status, seats, pad.keeper, text)
    return Write(lambda db: history.write(db, listing))
