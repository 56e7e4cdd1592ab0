"""A table as its players' lists keep it. Released stores hold this for good.

A field can be added if it has a default; any other change needs a new `v`.
"""

from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from parlour.core.seats import best_turn
from parlour.services.tables.table import Table
from parlour.storage.errors import StoreError


class Standing(BaseModel):
    """How one seat stands."""

    model_config = ConfigDict(frozen=True, strict=True)

    name: str | None
    bot: str | None
    player: int | None
    score: int = 0
    # Once the game is over: how many were ahead, and the most in one turn.
    place: int = 0
    best_turn: int = 0


class KeptSeat(BaseModel):
    """A free seat that is kept for a player who has been asked to the table."""

    model_config = ConfigDict(frozen=True, strict=True)

    seat: int
    id: int
    name: str


class Summary(BaseModel):
    """All that a list or a record needs to know of a table."""

    model_config = ConfigDict(frozen=True, strict=True)

    v: Literal[1] = 1
    game: str
    rules: str
    seats: list[Standing]
    # The seat to move, while the game is in play.
    turn: int | None
    winners: list[int]
    ending: str | None
    resigned: list[int]
    counts: bool
    # Whether it is the score sheet of a game that was played from the box.
    sheet: bool = False
    # The seats that resigned before every person had moved.
    declined: list[int] = []
    invited: list[KeptSeat] = []


def summarise(table: Table) -> Summary:
    """Return the summary of a table."""
    return Summary(
        game=table.setup.game,
        rules=table.setup.rules,
        seats=[_standing(table, seat) for seat in range(len(table.seats))],
        turn=table.started().turn if table.status == "playing" else None,
        winners=list(table.winners),
        ending=table.ending,
        resigned=list(table.resigned),
        counts=table.counts,
        declined=list(table.declined),
        invited=kept_seats(table),
    )


def kept_seats(table: Table) -> list[KeptSeat]:
    """Return the seats of a waiting table that are kept for players."""
    return [
        KeptSeat(seat=seat, id=player, name=name)
        for seat, (player, name) in table.invitees.items()
    ]


def read_summary(text: str) -> Summary:
    """Return the summary that the store kept."""
    try:
        return Summary.model_validate_json(text)
    except ValidationError:
        raise StoreError(
            "A player's history is damaged in the store; restore it from a "
            "backup."
        ) from None


def _standing(table: Table, seat: int) -> Standing:
    is_over = table.status == "over" and not table.closed
    score, own = 0, []
    if game := table.game:
        score, own = game.scores[seat], list(game.history)
    # What a bot scored after a resignation is not the player's.
    if seat in table.resigned:
        after = table.resigned_after[table.resigned.index(seat)]
        score -= sum(step.points for step in own[after:] if step.seat == seat)
        del own[after:]
    scored = ((step.seat, step.points) for step in own)
    return Standing(
        name=table.names[seat],
        bot=table.seats[seat].bot,
        player=table.seats[seat].player,
        score=score,
        place=table.places[seat] if is_over else 0,
        best_turn=best_turn(scored, seat) if is_over else 0,
    )
