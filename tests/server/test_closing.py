"""A host can close a table that is still waiting, and its guests are told."""

import pytest

from tests.support.decks import add_deck, rematch
from tests.support.people import table_for
from tests.support.server import Server, parlour, receive

ROOM = {"seats": ["human"] * 3}


def close(table, who=0):
    response = table.call("/close", who, {})
    assert response.status_code == 200, response.text
    return response.json()


def outcome(state):
    return state["status"], state["ending"], state["winners"], state["counts"]


def listed(server, player):
    return [outcome(row) for row in server.me(player).json()["tables"]]


CLOSED = "over", "closed", [], False


@pytest.mark.parametrize("game", ["pairs", "qwirkle"])
def test_the_guests_are_told_and_it_counts_for_nothing(server, game):
    ann, ben = server.player("Ann"), server.player("Ben")
    table = table_for(server, ann, ben, game=game, **ROOM)
    records = server.me(ben, "/records").json()
    with table.socket(ben) as socket:
        version = receive(socket)["version"]
        state = close(table, ann)
        told = receive(socket)
    for each in (state, told, table.look()):
        assert (outcome(each), each["view"]) == (CLOSED, None)
    assert close(table, ann) == state
    assert table.call("/pulse", ben).json()["version"] == version + 1
    assert listed(server, ann) == listed(server, ben) == [CLOSED]
    assert server.me(ben, "/records").json() == records
    assert server.me(ben, "/puzzles").is_success


@pytest.mark.parametrize("name", ["Ann", None], ids=["seated", "a screen"])
def test_a_host_who_was_alone_has_nothing_listed(server, name):
    ann = server.player("Ann")
    seats = ["human", "easy", "human"]
    deck = add_deck(server, ann)
    close(
        server.table(guests=[], name=name, player=ann, seats=seats, deck=deck)
    )
    assert listed(server, ann) == []


def test_only_the_host_closes_and_only_before_the_start(server):
    table = server.table(**ROOM)
    refused = [
        table.call("/close", who, {}).json()["code"] for who in (None, 1)
    ]
    assert refused == ["bad_token", "not_host"]
    table.join("C")
    assert table.call("/close", 0, {}).json()["code"] == "started"
    assert table.look()["status"] == "playing"


def test_nothing_more_can_be_done_there(server):
    ben = server.player("Ben")
    table = server.table(hints=True, **ROOM)
    state = close(table)
    move = {"move": "flip 0", "version": state["version"], "request_id": "1"}
    bodies = {
        "/seats": {"name": "C"},
        "/claim": {"player": ben},
        "/seats/2/bot": {"level": "1"},
        "/moves": move,
        "/check": {"move": "flip 0"},
        "/take-back": {"take_backs": 0},
        "/record": None,
        "/guide": None,
    }
    bare = "start leave review rematch resign hint seats/1/free seats/1/link"
    for path, body in (bodies | {f"/{p}": {} for p in bare.split()}).items():
        response = table.call(path, 0, body)
        assert response.status_code == 409, path
        assert response.json()["code"] == "closed", path
    assert table.look(0) == state


def test_a_rematch_that_waits_can_be_closed(server):
    table = server.table()
    table.call("/resign", 0, {})
    assert outcome(close(rematch(table, 1), 1)) == CLOSED


def test_it_stays_closed_through_a_restart_until_it_is_pruned(tmp_path):
    with Server(tmp_path) as server:
        ann, ben = server.player("Ann"), server.player("Ben")
        table = table_for(server, ann, ben, **ROOM)
        state = close(table)
        server.kill()
        parlour("prune", "--days=1", "--data-dir", tmp_path)
        server.start()
        assert table.look(0) == state
        server.kill()
        parlour("prune", "--days=0", "--data-dir", tmp_path)
        server.start()
        assert table.call().status_code == 404
        (row,) = server.me(ben).json()["tables"]
        assert (outcome(row), row["kept"]) == (CLOSED, False)
