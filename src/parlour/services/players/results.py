"""What a change to a table means for its players' lists and ratings."""

from functools import partial

from parlour.services.players import rating as ratings
from parlour.services.players.rating import Rating
from parlour.services.players.summary import summarise
from parlour.services.tables.table import Seat, Table
from parlour.storage import history
from parlour.storage.history import HistoryRow, Listing, Ratings
from parlour.storage.store import Write


def list_table(before: Table | None, after: Table) -> Write | None:
    """Listen to tables: list each for its players, and rate its result."""
    seats = _seats_by_player(after)
    had_players = before is not None and bool(_seats_by_player(before))
    # A result is written once, whatever becomes of the seats afterwards.
    was_over = before is not None and before.status == "over"
    if was_over or not (seats or had_players):
        return None
    summary = summarise(after).model_dump_json()
    is_rated = after.status == "over" and after.counts
    rate = partial(_new_ratings, after) if is_rated else None
    game = after.setup.game
    listing = Listing(
        after.code, game, after.status, seats, after.host_player, summary, rate
    )
    return Write(lambda db: history.write(db, listing))


def rating_after(row: HistoryRow) -> Rating:
    """Return the rating that a result which counts led to."""
    assert row.mu is not None
    assert row.sigma is not None
    return Rating(row.mu, row.sigma)


def _new_ratings(table: Table, present: Ratings) -> Ratings:
    old = [_rating_at(table.setup.game, seat, present) for seat in table.seats]
    new = zip(table.seats, ratings.after_game(old, table.places), strict=True)
    return {seat.player: each for seat, each in new if seat.player is not None}


def _rating_at(game: str, seat: Seat, present: Ratings) -> Rating:
    if seat.bot:
        return ratings.of_level(game, seat.bot)
    if seat.player is None or seat.player not in present:
        return ratings.NEWCOMER
    return Rating(*present[seat.player])


def _seats_by_player(table: Table) -> dict[int, int | None]:
    if table.closed and not table.has_guest:
        return {}
    seats: dict[int, int | None] = dict.fromkeys(table.unseated)
    for invitee in table.invitees.values():
        seats[invitee.player] = None
    if table.host_player is not None:
        seats[table.host_player] = None
    for number, seat in enumerate(table.seats):
        if seat.player is not None:
            seats[seat.player] = number
    return seats
