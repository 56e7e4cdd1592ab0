"""The routes that programs are written against."""

import json

import pytest

from parlour import catalog
from tests.support.server import good_move, receive, until

RULES = [(g.name, r) for g in catalog.GAMES.values() for r in g.rule_sets]
STEPS_CHECKED = 4


@pytest.mark.parametrize(("game", "rules"), RULES)
def test_a_whole_game_ends_in_a_record_that_loads(server, game, rules):
    table = server.table(game, rules=rules)
    assert table.call("/record").status_code == 409
    played = table.play()
    state = table.look(0)
    assert state["status"] == "over"
    assert state["view"] == played.view(0, recall=False).to_json()
    assert state["winners"] == list(played.winners)
    saved = catalog.parse(table.call("/record").content).game
    assert saved.history == played.history
    assert table.move(0, "pass").json()["code"] == "game_over"


@pytest.mark.parametrize(("game", "rules"), RULES)
def test_states_and_guides_are_just_what_their_models_say(server, game, rules):
    table = server.table(game, rules=rules)
    for _ in range(STEPS_CHECKED):
        for seat in (0, 1):
            state, guide = table.look(seat), table.call("/guide", seat).json()
            for model, sent in (
                (catalog.schemas(game).view, state["view"]),
                (catalog.schemas(game).guide, guide["guide"]),
            ):
                read = model.model_validate(sent, strict=True)
                assert read.model_dump() == sent
        table.play(1)


def test_play_starts_when_the_last_seat_fills(server):
    assert server.http.get("/healthz").status_code == 200
    ticket = server.create().json()
    assert ticket["seat"] == 0
    table = server.table(guests=[], seats=["human"] * 3)
    with table.socket() as socket:
        assert receive(socket) == table.look()
        assert table.move(0, "flip 0").json()["code"] == "not_started"
        assert table.join("B")["seat"] == 1
        assert receive(socket)["status"] == "waiting"
        assert table.join("C")["seat"] == 2
        assert receive(socket)["status"] == "playing"
    assert table.call("/seats", body={"name": "D"}).status_code == 409


def test_a_host_who_does_not_play_can_start_with_whoever_came(server):
    seats = ["human", "human", "human", "human"]
    table = server.table("qwirkle", ["B"], name=None, seats=seats)
    assert table.look(0)["seat"] is None
    assert "2 to 4 players" in table.call("/start", 0, {}).json()["error"]
    table.join("C")
    assert table.call("/start", 1, {}).status_code == 403
    state = table.call("/start", 0, {}).json()
    assert [player["name"] for player in state["players"]] == ["B", "C"]
    assert state["view"]["hand"] == []
    assert table.move(0, "pass").status_code == 422


def test_each_kind_of_bad_move_has_its_status(server):
    table = server.table()
    assert table.move(None, "flip 0").status_code == 401
    assert table.move(0, "flip 0", version=1).status_code == 409
    assert table.move(1, "flip 0").json()["code"] == "not_your_turn"
    assert table.move(1, "flip 0").status_code == 422
    refused = table.move(0, "flip 99")
    assert refused.status_code == 422
    assert refused.json() == {
        "error": "That card is off the board.",
        "code": "off_board",
        "cell": 99,
    }
    assert table.look()["view"]["history"] == []


def test_a_socket_gets_each_version_as_its_seat_sees_it(server):
    table = server.table("qwirkle")
    with table.socket(1) as socket:
        first = receive(socket)["version"]
        table.play(5)
        states = [receive(socket) for _ in range(5)]
    assert [state["version"] - first for state in states] == [1, 2, 3, 4, 5]
    assert states[-1] == table.look(1)


def test_a_pulse_says_who_is_connected(server):
    table = server.table()
    with table.socket(greeting={"pulse": True}) as watching:
        receive(watching)
        assert receive(watching)["connected"] == []
        with table.socket(1):
            until(lambda: receive(watching)["connected"] == [1])
        until(lambda: receive(watching)["connected"] == [])
        assert table.call("/pulse", 0).json() == {
            "version": 2,
            "connected": [0],
        }


def test_a_rematch_keeps_the_seats_and_happens_once(server):
    table = server.table(options={"cards": 4})
    assert table.call("/rematch", 0, {}).status_code == 409
    table.play()
    assert table.call("/rematch", None, {}).status_code == 401
    code = table.call("/rematch", 1, {}).json()["code"]
    assert table.call("/rematch", 0, {}).json()["code"] == code
    assert table.look()["rematch"] == code
    table.code = code
    assert [table.look(seat)["seat"] for seat in (0, 1)] == [0, 1]
    assert table.look()["view"]["cards"] == ["#"] * 4


def test_twins_get_distinct_names(server):
    table = server.table("qwirkle", [" a "])
    assert [p["name"] for p in table.look()["players"]] == ["A", "a 2"]


def test_hints_need_the_hosts_leave_and_the_turn(server):
    assert server.table().call("/hint", 0, {}).status_code == 403
    table = server.table(hints=True)
    assert table.call("/hint", 1, {}).status_code == 422
    move = table.call("/hint", 0, {}).json()["move"]
    assert table.move(0, move).status_code == 200


def test_the_guide_and_the_check_agree_with_the_rules(server):
    table = server.table("qwirkle")
    game = table.play(6)
    guide = table.call("/guide", game.turn).json()["guide"]
    assert guide == catalog.spec("qwirkle").guide(game.view(game.turn))
    before = table.look()
    for move, status in ((good_move(game), 204), ("pass", 422)):
        response = table.call("/check", game.turn, {"move": move})
        assert response.status_code == status
    assert table.look() == before


ODD = [None, True, -1, 2**70, 1.5, "", "\ud800", "\0", [], [[]], {}, {"a": []}]


def test_no_field_of_any_type_brings_a_server_error(server):
    table = server.table(guests=[], seats=["human"] * 8)
    playing = server.table()
    move = {"move": "flip 99", "version": 2, "request_id": "r"}
    made = {"game": "pairs", "name": "A", "seats": ["human"] * 2}
    extras = ["rules", "options", "hints", "pause_ms", "theme", "words"]
    for odd in ODD:
        bodies = [made | {name: odd} for name in [*made, *extras]]
        bodies += [made | {"options": {"cards": odd}}, made | {"position": odd}]
        bodies += [made | {"seats": [odd]}, made | {"options": {str(odd): 1}}]
        for body in [*bodies, odd]:
            response = server.http.post("/api/tables", content=json.dumps(body))
            assert response.status_code in (200, 400, 422), body
        for name in move:
            response = playing.call("/moves", 0, move | {name: odd})
            assert response.status_code in (409, 422), (name, odd)
        assert table.call("/seats", body={"name": odd}).status_code == 422
        assert table.call("/seats/1/bot", 0, {"level": odd}).status_code == 422
    assert table.call("/seats/7x/link", 0, {}).status_code == 422
    for content in (b"\xff", b"{", b"[" * 9000):
        assert (
            server.http.post("/api/tables", content=content).status_code == 400
        )


@pytest.mark.parametrize(
    "label", [None, "text/plain", "application/x-www-form-urlencoded"]
)
def test_a_body_is_json_whatever_its_content_type(server, label):
    body = json.dumps({"game": "pairs", "name": "A", "seats": ["human"]})
    headers = {"Content-Type": label} if label else {}
    response = server.http.post("/api/tables", content=body, headers=headers)
    assert response.json()["seat"] == 0


def test_head_answers_as_get_does_with_no_body(server):
    response = server.http.head(f"/api/tables/{server.table().code}")
    assert (response.status_code, response.content) == (200, b"")
