"""Players who know each other, and games that have lain for a while."""

from tests.support.people import table_for
from tests.support.server import Table, database, mismatch

DAY = 24 * 60 * 60


def between(server, *players, **fields):
    """Return a table of some players, whose own tokens hold their seats."""
    table = table_for(server, *players, **fields)
    table.tokens = list(players)
    return table


def friends(server, names=("Ann", "Ben")):
    """Return the tokens of new players who have sat at one table."""
    players = [server.player(name) for name in names]
    between(server, *players)
    return players


def id_of(server, player):
    return server.me(player).json()["id"]


def ask(server, host, *players, **fields):
    """Ask some players to a new table, and return the response."""
    return server.create(
        name=server.me(host).json()["name"],
        player=host,
        invited=[id_of(server, player) for player in players],
        **{"seats": ["human"] * (len(players) + 1)} | fields,
    )


def asked(server, host, *players, **fields):
    """Return a table to which some players have been asked."""
    response = ask(server, host, *players, **fields)
    assert response.status_code == 200, response.text
    return Table(server, response.json()["code"], [host, *players])


def miss(table):
    """End a turn of Pairs, and return the two cards."""
    game = table.truth()
    cards = mismatch(game)
    for card in cards:
        assert table.move(game.turn, f"flip {card}").is_success
    return cards


def age(server, table, seconds):
    """Make a table's changes older. A server must read it anew to know."""
    with database(server.folder) as db:
        query = "UPDATE changes SET at = at - ? WHERE code = ?"
        db.execute(query, [seconds, table.code])
