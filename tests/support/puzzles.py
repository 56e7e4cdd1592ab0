"""A player whose reviewed game has a mistake in it."""

from parlour.core.record import Record
from parlour.services.puzzles.mistakes import Mistake
from parlour.services.reviews.subject import Subject
from tests.support.reviews import awaited, table_of
from tests.support.server import database, until


def player_who_erred(server, game, seat):
    """Return the token of a player in that seat, and their puzzle's id."""
    player = server.player(game.names[seat])
    table = table_of(server, game, claims={seat: player})
    awaited(server, table.call("/review", body={}))
    until(lambda: server.me(player, "/puzzles").json()["own_due"])
    return player, server.me(player, "/puzzles").json()["next"]


def player_with_puzzle(server, game, answer):
    """Return the same, for a puzzle at a game's start with a given answer."""
    player, subject = server.player("A"), Subject(Record(game)).to_text()
    own = Mistake(subject=subject, number=1, start=0, better=[answer])
    with database(server.folder) as store:
        store.execute(
            "INSERT INTO player_puzzles (player, id, misses, solved, due, own) "
            "SELECT max(id), 'own1', 0, 0, 0, ? FROM players",
            [own.model_dump_json()],
        )
    return player, "own1"
