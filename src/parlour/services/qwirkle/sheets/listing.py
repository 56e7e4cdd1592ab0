"""A sheet as the lists of its keeper and its players show it: unrated."""

from parlour.services.players.summary import Standing, Summary
from parlour.services.qwirkle.sheets.scorepad import Scorepad
from parlour.storage import history
from parlour.storage.history import Listing, Member
from parlour.storage.store import Write


def listing(pad: Scorepad) -> Write:
    """Return what lists this version for its keeper and its players."""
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
    players = dict.fromkeys([pad.keeper, *pad.claims])
    members = (Member(p, pad.seat_of(p)) for p in players if p is not None)
    listed = Listing(sheet.name, tuple(members), summary.model_dump_json())
    return Write(lambda db: history.write(db, pad.code, pad.status, listed))
