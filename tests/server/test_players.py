"""A player's token: where it works, what it lists, and how it is voided."""

import re

import pytest
from websockets.exceptions import ConnectionClosed

from parlour.services.players.service import TABLES_A_PAGE
from tests.support.decks import as_player
from tests.support.server import Server, database, parlour, receive
from tests.support.sheets import Sheet


def listed(server, token):
    tables = server.me(token).json()["tables"]
    return [(table["code"], table["status"], table["seat"]) for table in tables]


def link_token(response):
    return response.json()["link"].rpartition("/")[2]


def test_a_players_token_works_at_each_of_their_seats_and_no_other(server):
    ann, ben = server.player("Ann"), server.player("Ben")
    hosted = server.table(guests=[], player=ann, options={"cards": 2})
    joined, other = server.table("qwirkle", []), server.table()
    assert joined.join(None, player=ann)["name"] == "Ann"
    assert listed(server, ann) == [
        (joined.code, "playing", 1),
        (hosted.code, "waiting", 0),
    ]
    assert joined.look(ann) == joined.look(1)
    hosted.join("Benny", player=ben)
    assert hosted.look(ann)["host"]
    assert hosted.move(ben, "flip 0").json()["code"] == "not_your_turn"
    assert hosted.move(ann, "flip 0").is_success
    with hosted.socket(ben) as socket:
        assert receive(socket) == hosted.look(1)
    assert listed(server, ben) == [(hosted.code, "playing", 1)]
    assert server.me(ben).json()["name"] == "Ben"
    assert other.call("", ann).status_code == 401


def test_a_wrong_player_is_refused_and_takes_no_seat(server):
    table = server.table(guests=[])
    for wrong in ("", "x", table.tokens[0]):
        assert server.create(player=wrong).status_code == 401
        body = {"name": "B", "player": wrong}
        assert table.call("/seats", body=body).status_code == 401
    assert server.me(table.tokens[0]).status_code == 401
    assert server.http.get("/api/me").status_code == 401
    assert table.look()["version"] == 1


def test_a_player_holds_one_seat_however_often_they_join(server):
    ann, ben = server.player("Ann"), server.player("Ben")
    table = server.table(guests=[], name=None, player=ann)
    assert listed(server, ann) == [(table.code, "waiting", None)]
    for who, seat in ((ben, 0), (ben, 0), (ann, 1), (ann, 1), (ben, 0)):
        ticket = table.join(None, player=who)
        assert ticket["seat"] == table.look(ticket["token"])["seat"] == seat
        assert ticket["token"] != who
    assert (table.look(ann)["host"], table.look(ben)["host"]) == (True, False)
    # The screen that opened the table still has no seat, and so sees no hand.
    assert (table.look(0)["host"], table.look(0)["seat"]) == (True, None)
    assert table.call("/seats/1/link", ann, {}).json()["code"] == "not_lost"


def test_a_seat_with_no_player_can_be_claimed_by_one(server):
    ann, ben = server.player("Ann"), server.player("Ben")
    table = server.table()

    def claim(who, player):
        return table.call("/claim", who, {"player": player}).status_code

    assert table.look(0)["can_claim"]
    assert [claim(0, ann), claim(0, ann), claim(None, ben)] == [204, 204, 401]
    assert [claim(0, ben), claim(1, ann), claim(1, "x")] == [409, 409, 401]
    assert table.look(ann) == table.look(0)
    assert (table.look(ann)["host"], table.look(0)["can_claim"]) == (
        True,
        False,
    )
    assert listed(server, ann) == [(table.code, "playing", 0)]


def test_a_seats_link_opens_that_seat_alone(server):
    ann = server.player("Ann")
    one, two = (server.table(player=ann) for _ in range(2))
    token = link_token(one.call("/link", ann))
    assert token != ann
    assert one.look(token) == one.look(0)
    assert two.call("", token).status_code == 401
    assert server.me(token).status_code == 401
    assert link_token(one.call("/link", token)) == token
    assert link_token(server.me(ann, "/link")) == ann


@pytest.mark.parametrize("how", ["link", "bot"])
def test_a_seat_that_the_host_gives_away_is_parted_from_its_player(server, how):
    ben, table = server.player("Ben"), server.table(guests=[])
    table.join("Ben", player=ben)
    old_link = link_token(table.call("/link", ben))
    assert table.call(f"/seats/1/{how}", 0, {"level": "3"}).is_success
    assert table.call("", ben).status_code == 401
    assert table.call("", old_link).status_code == 401
    assert listed(server, ben) == [(table.code, "playing", None)]


def test_a_rematch_follows_its_players_and_the_start_passes_round(server):
    ben = server.player("Ben")
    table = server.table(guests=[], options={"cards": 2})
    table.join("Ben", player=ben)
    starts = []
    for _ in range(4):
        starts.append(table.look()["view"]["turn"])
        table.play()
        previous = table.code
        table.code = table.call("/rematch", 0, {}).json()["code"]
        assert table.look(ben)["seat"] == 1
        assert table.look()["previous"] == previous
        assert listed(server, ben)[:2] == [
            (table.code, "playing", 1),
            (previous, "over", 1),
        ]
    assert starts == [0, 1, 0, 1]


def test_a_player_can_be_renamed_and_forgotten(server):
    ann = server.player("Ann")
    table = server.table(player=ann)
    link = link_token(table.call("/link", ann))
    assert server.me(ann, "/name", {"name": " Anna  K "}).is_success
    assert server.me(ann).json()["name"] == "Anna K"
    room = server.table(guests=[], seats=["human"] * 3)
    room.join(None, player=ann)
    with table.socket(ann) as socket:
        receive(socket)
        assert server.me(ann, "/forget", {}).is_success
        with pytest.raises(ConnectionClosed, match="4401"):
            [receive(socket) for _ in range(2)]
    assert server.me(ann).status_code == 401
    assert table.call("", link).status_code == 401
    assert (table.look()["ending"], table.look()["winners"]) == (
        "resigned",
        [1],
    )
    assert room.look()["players"][1]["name"] is None
    assert table.call("", server.player("Next")).status_code == 401


@pytest.mark.parametrize("name", ["\u200b", "\u3164", "\u2800 \ufe0f"])
def test_a_name_that_cannot_be_seen_is_refused(server, name):
    body = {"name": name}
    for refused in (
        server.http.post("/api/players", json=body),
        server.table(guests=[]).call("/seats", body=body),
        server.create(name=name),
    ):
        assert refused.status_code == 422
        assert "can be seen" in refused.json()["error"]


@pytest.mark.parametrize("name", ["A\u200b", "\u0410"])
def test_a_look_alike_is_numbered(server, name):
    assert server.table(guests=[]).join(name)["name"] == f"{name} 2"


def test_the_cookie_restores_tokens_and_opens_nothing(server):
    ann, ben = server.player("Ann"), server.player("Ben")
    body = {"tokens": [ben, "gone;\n", ann, ben]}
    kept = server.http.post("/api/device/remember", json=body)
    try:
        cookie = kept.headers["set-cookie"]
        assert "HttpOnly" in cookie
        assert "SameSite=strict" in cookie
        restored = server.http.get("/api/device/restore").json()
        assert restored == kept.json()
        assert [p["token"] for p in restored["players"]] == [ben, ann]
        ids = [server.me(token).json()["id"] for token in (ben, ann)]
        assert [p["id"] for p in restored["players"]] == ids
        assert ids[0] != ids[1]
        elsewhere = {"Cookie": cookie.partition(";")[0]}
        assert server.http.get("/api/me", headers=elsewhere).status_code == 401
    finally:
        server.http.post("/api/device/remember", json={"tokens": []})
    assert server.http.get("/api/device/restore").json() == {"players": []}


def test_the_operator_lists_players_and_replaces_a_lost_link(tmp_path):
    def players(*flags):
        return parlour("players", *flags, "--data-dir", tmp_path)

    with Server(tmp_path, "--max-players", "12") as server:
        old, _, _ = map(server.player, ["Ann", "Ben", "ben"])
        refused = server.http.post("/api/players", json={"name": "More"})
        assert refused.json()["code"] == "too_many_players"
        table = server.table(player=old)
        link = link_token(table.call("/link", old))
        assert re.search(r"^ +1 +1 .* Ann$", players().stdout, re.MULTILINE)
        assert "give an id: 2 or 3" in players("--link", "Ben").stderr
        with database(tmp_path) as db:
            db.execute(
                "INSERT INTO subscriptions SELECT NULL, id, 'endpoint', 'key', "
                "'secret', 'service', 'en' FROM players WHERE id < 3"
            )
        with table.socket(old) as socket:
            receive(socket)
            said = players("--link", "ann").stdout
            with pytest.raises(ConnectionClosed, match="4401"):
                receive(socket)
        with database(tmp_path) as db:
            alerted = db.execute("SELECT player FROM subscriptions").fetchall()
        assert alerted == [(2,)]
        new = re.search(rf"{server.url}/#player/(\w+)", said)[1]
        assert table.look(new) == table.look(0)
        assert listed(server, new) == [(table.code, "playing", 0)]
        for void in (old, link):
            assert table.call("", void).status_code == 401
        parlour("prune", "--players", "--days=0", "--data-dir", tmp_path)
        assert server.me(new).is_success
        assert server.player("More")
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert not any(token.encode() in stored for token in (old, new, link))


@pytest.mark.parametrize("seats", [2, 3], ids=["playing", "waiting"])
def test_a_player_claims_back_the_seat_that_was_reissued(server, seats):
    ben = server.player("Ben")
    table = server.table(guests=[], seats=["human"] * seats)
    table.join(None, player=ben)
    link = table.call("/seats/1/link", 0, {}).json()["token"]
    assert table.call("/claim", link, {"player": ben}).status_code == 204
    assert table.look(ben) == table.look(link)
    assert listed(server, ben) == [(table.code, table.look()["status"], 1)]
    assert table.call("", 1).status_code == 401


def test_finished_tables_never_push_an_unfinished_one_off_the_list(server):
    ann = server.player("Ann")

    def opened(seats):
        return server.table(guests=[], player=ann, seats=["human"] * seats)

    unfinished = [opened(2).code, opened(1).code]
    finished = []
    for _ in range(TABLES_A_PAGE + 1):
        table = opened(1)
        assert table.call("/resign", ann, {}).is_success
        finished.append(table.code)
    pages = [server.me(ann, f"?skip={n}").json() for n in (0, TABLES_A_PAGE)]
    assert [page["more"] for page in pages] == [True, False]
    codes = [row["code"] for page in pages for row in page["tables"]]
    newest, room = finished[::-1], TABLES_A_PAGE - len(unfinished)
    assert codes == newest[:room] + unfinished[::-1] + newest[room:]
    for skip in (1, TABLES_A_PAGE - 1, TABLES_A_PAGE + 1):
        rows = server.me(ann, f"?skip={skip}").json()["tables"]
        assert [row["code"] for row in rows] == codes[skip:][:TABLES_A_PAGE]


def test_the_list_says_who_hosts(server):
    ann, ben = server.player("Ann"), server.player("Ben")
    table = server.table(guests=[], seats=["human"] * 3)
    table.join(None, player=ben)
    assert table.call("/claim", 0, {"player": ann}).is_success
    sheet = Sheet(server, player=ben)
    assert sheet.call("/seats/0/claim", ann, {}).is_success
    hosts = [
        [row["host"] for row in server.me(player).json()["tables"]]
        for player in (ann, ben)
    ]
    assert hosts == [[False, True], [True, False]]


@pytest.mark.parametrize(
    ("body", "bots"),
    [
        (b"", {"Level 2 bot": "2", "Level 3 bot": "3"}),
        (b"{}", {"Level 2 bot": "2", "Level 3 bot": "3"}),
        (b'{"level": "3"}', {"Level 3 bot": "3", "Level 3 bot 2": "3"}),
    ],
)
def test_a_rematch_can_change_the_level_of_every_bot(server, body, bots):
    table = server.table(
        guests=[], seats=["human", "2", "3"], options={"cards": 2}
    )
    table.play()
    path = f"tables/{table.code}/rematch"
    refused = table.call("/rematch", 0, {"level": "99"})
    assert "no level called" in refused.json()["error"]
    answer = as_player(server, table.tokens[0], path, content=body).json()
    assert table.call("/rematch", 0, {"level": "1"}).json() == answer
    table.code = answer["code"]
    seats = [(each["name"], each["bot"]) for each in table.look()["players"]]
    assert seats == [("A", None), *bots.items()]
