"""A seat belongs to its token, and one tap counts once."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.server import receive, until

RACERS = 8


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        receive(socket)
    return closed.value.rcvd.code


def test_a_token_has_128_bits_and_is_never_stored(server):
    table = server.table()
    stored = b"".join(p.read_bytes() for p in server.folder.glob("tables.db*"))
    assert table.code.encode() in stored
    for token in table.tokens:
        assert len(bytes.fromhex(token)) == 16
        assert token.encode() not in stored


def test_a_wrong_token_receives_nothing(server):
    table = server.table()
    for token in ("wrong", server.table().tokens[0]):
        for path in ("", "/guide", "/pulse", "/invite"):
            response = table.call(path, token)
            assert response.status_code == 401
            assert set(response.json()) == {"error", "code"}
        assert table.move(token, "flip 0").status_code == 401
        with table.socket(token) as socket:
            assert closing_code(socket) == 4401


def test_a_token_in_a_query_string_counts_for_nothing(server):
    table = server.table()
    assert table.call(f"?token={table.tokens[0]}").json()["seat"] is None


def test_a_new_link_voids_the_old_token_and_everyone_is_told(server):
    table = server.table("qwirkle")
    hand = table.look(1)["view"]["hand"]
    assert table.call("/seats/0/link", 1, {}).status_code == 403
    assert table.call("/seats/0/link", 0, {}).status_code == 409
    with table.socket(1) as old, table.socket() as spectator:
        receive(old), receive(spectator)
        issued = table.call("/seats/1/link", 0, {}).json()
        assert closing_code(old) == 4401
        assert receive(spectator)["notices"] == [{"name": "B", "what": "link"}]
    assert table.call("", 1).status_code == 401
    assert table.look(issued["token"])["view"]["hand"] == hand
    assert issued["link"].endswith(f"#{table.code}/{issued['token']}")


def test_a_token_gets_its_own_link_and_nothing_changes(server):
    table = server.table()
    before = table.look(0)
    for token in table.tokens:
        link = table.call("/link", token).json()["link"]
        assert link.endswith(f"#{table.code}/{token}")
    assert table.call("/link").status_code == 401
    assert table.call("/link", "wrong").status_code == 401
    assert table.look(0) == before


def test_the_host_can_hand_a_seat_to_a_bot_and_take_it_back(server):
    table = server.table()
    assert table.call("/seats/0/bot", 1, {"level": "easy"}).status_code == 403
    table.call("/seats/0/bot", 0, {"level": "easy"})
    until(lambda: table.look()["view"]["history"])
    assert table.look(0)["seat"] is None
    token = table.call("/seats/0/link", 0, {}).json()["token"]
    assert table.look(token)["players"][0] == {"name": "A", "bot": None}


def race(attempt):
    with ThreadPoolExecutor(RACERS) as pool:
        return list(pool.map(attempt, range(RACERS)))


def test_racing_copies_of_one_request_count_once(server):
    table = server.table()
    answers = race(lambda _: table.move(0, "flip 0", 2, "tap"))
    assert [answer.json() for answer in answers] == [table.look(0)] * RACERS
    assert len(table.truth().history) == 1


def test_of_racing_moves_against_one_version_one_wins(server):
    table = server.table()
    answers = race(lambda n: table.move(0, f"flip {n}", 2, f"tap {n}"))
    statuses = sorted(answer.status_code for answer in answers)
    assert statuses == [200] + [409] * (RACERS - 1)


def test_racing_guests_cannot_share_a_seat(server):
    table = server.table(guests=[], seats=["human"] * 3)
    answers = race(lambda n: table.call("/seats", body={"name": f"G{n}"}))
    assert sorted(a.json()["seat"] for a in answers if a.is_success) == [1, 2]


def test_a_late_repeat_gets_its_first_answer_and_is_the_seats_own(server):
    table = server.table("qwirkle")
    game = table.play(1)
    odd_id = "\ud800'" + "x" * 62
    move = f"replace {game.view(game.turn).hand[0]}"
    first = table.move(game.turn, move, 3, odd_id).json()
    later = table.play(3)
    assert table.move(game.turn, "pass", 99, odd_id).json() == first
    assert table.move(1 - game.turn, "pass", 3, odd_id).status_code == 409
    assert table.truth().history == later.history
