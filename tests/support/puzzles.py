"""A player whose reviewed game has a mistake in it."""

from tests.support.reviews import awaited, table_of
from tests.support.server import until


def player_who_erred(server, game, seat):
    """Return the token of a player in that seat, and their puzzle's id."""
    player = server.player(game.names[seat])
    table = table_of(server, game, claims={seat: player})
    awaited(server, table.call("/review", body={}))
    until(lambda: server.me(player, "/puzzles").json()["own_due"])
    return player, server.me(player, "/puzzles").json()["next"]
