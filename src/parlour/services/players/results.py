"""What a change to a table means for its players' lists and ratings."""

from parlour.services.players import rating as ratings
from parlour.services.players.rating import Rating
from parlour.services.players.summary import summarise
from parlour.services.tables.table import Seat, Table
from parlour.storage import history
from parlour.storage.history import HistoryRow, Listing, Member
from parlour.storage.writer import Writer


async def listing(
    writer: Writer, before: Table | None, after: Table
) -> Listing | None:
    """Return how `after` is to be listed, or None if no list changes."""
    seats = _seats_by_player(after)
    had_players = before is not None and bool(_seats_by_player(before))
    # A result is written once, whatever becomes of the seats afterwards.
    was_over = before is not None and before.status == "over"
    if was_over or not (seats or had_players):
        return None
    rated: dict[int | None, Rating] = {}
    if after.status == "over" and after.counts:
        game = after.setup.game
        old = [await _rating_at(writer, game, seat) for seat in after.seats]
        rated.update(enumerate(ratings.after_game(old, after.places)))
    members = (
        Member(who, seat, rated.get(seat)) for who, seat in seats.items()
    )
    summary = summarise(after).model_dump_json()
    return Listing(after.setup.game, tuple(members), summary)


async def present_rating(writer: Writer, game: str, player: int) -> Rating:
    """Return a player's rating at a game."""
    latest = await writer.call(history.counted, player, game, 1)
    return rating_after(latest[0]) if latest else ratings.NEWCOMER


def rating_after(row: HistoryRow) -> Rating:
    """Return the rating that a result which counts led to."""
    assert row.mu is not None
    assert row.sigma is not None
    return Rating(row.mu, row.sigma)


async def _rating_at(writer: Writer, game: str, seat: Seat) -> Rating:
    if seat.bot:
        return ratings.of_level(game, seat.bot)
    if seat.player is None:
        return ratings.NEWCOMER
    return await present_rating(writer, game, seat.player)


def _seats_by_player(table: Table) -> dict[int, int | None]:
    seats: dict[int, int | None] = {}
    if table.host_player is not None:
        seats[table.host_player] = None
    for number, seat in enumerate(table.seats):
        if seat.player is not None:
            seats[seat.player] = number
    return seats
