"""Asking an earlier opponent to a table, declining, and blocking."""

from parlour.services import limits
from tests.support.server import Server, on_disk, until
from tests.support.slow_games import ask, asked, between, friends, id_of


def opponents(server, player, which="opponents"):
    found = server.me(player, "/opponents").json()[which]
    return [each["name"] for each in found]


def listed(server, player, table):
    tables = server.me(player).json()["tables"]
    return next((each for each in tables if each["code"] == table.code), None)


def refusal(response):
    return response.status_code, response.json()["code"]


def test_opponents_are_those_sat_with_and_the_latest_come_first(server):
    ann, ben = friends(server)
    cy = server.player("Cy")
    between(server, cy, ann)
    assert server.me(ann, "/opponents").json()["opponents"] == [
        {"id": id_of(server, cy), "name": "Cy"},
        {"id": id_of(server, ben), "name": "Ben"},
    ]
    assert opponents(server, ben) == ["Ann"]


def test_an_asked_player_finds_the_table_and_has_a_seat_kept(server):
    ann, ben = friends(server)
    table = asked(server, ann, ben, seats=["human"] * 3)
    kept = [{"seat": 1, "id": id_of(server, ben), "name": "Ben"}]
    row = listed(server, ben, table)
    assert (row["seat"], row["invited"]) == (None, kept)
    assert table.join("Cy")["seat"] == 2
    late = table.call("/seats", body={"name": "Di"})
    assert refusal(late) == (409, "full")
    assert "kept for Ben" in late.json()["error"]
    assert table.call("/seats", body={"player": ben}).json()["seat"] == 1
    state = table.look(ben)
    assert (state["status"], state["invited"]) == ("playing", [])


def test_declining_frees_the_seat_and_tells_the_host(server):
    ann, ben = friends(server)
    table = asked(server, ann, ben)
    assert refusal(table.call("/decline", ann, {})) == (409, "not_invited")
    assert table.call("/decline", ben, {}).status_code == 204
    assert listed(server, ben, table) is None
    assert table.look()["notices"] == [{"name": "Ben", "what": "declined"}]
    assert table.join("Cy")["seat"] == 1


def test_an_invitation_lapses_with_its_seat(server):
    ann, ben = friends(server)
    for path, body in [
        ("/close", {}),
        ("/start", {}),
        ("/seats/1/free", {}),
        ("/seats/1/bot", {"level": "1"}),
    ]:
        table = asked(server, ann, ben)
        assert table.call(path, ann, body).json()["invited"] == []
        assert listed(server, ben, table) is None


def test_only_an_opponent_can_be_asked_to_a_free_seat(server):
    ann, ben = friends(server)
    stranger = server.player("Cy")
    assert refusal(ask(server, stranger, ben)) == (403, "not_opponent")
    assert refusal(ask(server, ann, ann)) == (403, "not_opponent")
    assert ask(server, ann, ben, ben).status_code == 422
    assert ask(server, ann, ben, seats=["human", "easy"]).status_code == 422
    assert server.create(invited=[id_of(server, ben)]).status_code == 401
    for _ in range(limits.MAX_UNANSWERED_ASKINGS):
        asked(server, ann, ben)
    assert refusal(ask(server, ann, ben)) == (429, "too_many_asked")


def test_a_block_stops_invitations_and_rematches_until_undone(server):
    ann, ben = friends(server)
    played = between(server, ann, ben, options={"cards": 4})
    played.play()
    first, second = asked(server, ann, ben), asked(server, ann, ben)
    assert first.call("/decline", ben, {"block": True}).status_code == 204
    assert listed(server, ben, first) is listed(server, ben, second) is None
    assert refusal(ask(server, ann, ben)) == (403, "not_opponent")
    assert opponents(server, ben, "blocked") == ["Ann"]
    assert opponents(server, ann) == opponents(server, ann, "blocked") == []
    played.code = played.call("/rematch", ann, {}).json()["code"]
    assert [each["name"] for each in played.look()["players"]] == ["Ann", None]
    server.me(ben, f"/opponents/{id_of(server, ann)}/unblock", {})
    assert ask(server, ann, ben).is_success


def test_blocking_tells_nothing_of_a_stranger(server):
    ann, ben = server.player("Ann"), server.player("Ben")
    response = server.me(ann, f"/opponents/{id_of(server, ben)}/block", {})
    assert refusal(response) == (404, "no_opponent")


def test_an_invitation_outlives_a_restart_but_not_its_player(tmp_path):
    with Server(tmp_path) as server:
        ann, ben = friends(server, ("Ann", "Zebedee"))
        waiting, declined, closed = (asked(server, ann, ben) for _ in "123")
        declined.call("/decline", ben, {})
        closed.call("/close", ann, {})
        server.kill()
        server.start()
        assert waiting.look()["invited"][0]["name"] == "Zebedee"
        server.me(ben, "/forget", {})
        assert waiting.look()["invited"] == []
        assert declined.look()["notices"][0]["name"] == "Former player"
        until(lambda: not on_disk(tmp_path, "Zebedee"))
        assert waiting.join("Cy")["seat"] == 1
