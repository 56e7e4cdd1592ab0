"""A request that makes something can be sent again, and makes nothing new."""

import hmac
import re
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from parlour.storage.receipts import MOST_A_DECK
from tests.support.decks import WORDS, add_deck, as_player
from tests.support.server import (
    FROZEN,
    UNLIMITED,
    Server,
    Table,
    database,
    on_disk,
    parlour,
)

KINDS = ["player", "table", "seat", "sheet", "saved sheet", "deck"]
COPIES = 8


def new_id():
    return uuid.uuid4().hex


def sender(server, kind, player=None):
    """Return a function that sends one request of a kind, given its id."""
    if kind == "saved sheet":
        content = (FROZEN / "sheet-1.json").read_bytes()
        return lambda id: as_player(
            server, player, f"sheets/file?request_id={id}", content=content
        )
    owner, body = None, {"name": "Ann", "player": player}
    if kind == "player":
        path, body = "players", {"name": "Ann"}
    elif kind == "table":
        path = "tables"
        body |= {"game": "pairs", "seats": ["human", "human"]}
    elif kind == "seat":
        path = f"tables/{server.table(guests=[]).code}/seats"
    elif kind == "sheet":
        path, body = "sheets", {"names": ["Ann", "Ben"], "player": player}
    else:
        path, body = "decks", {"title": "Week 3", "pairs": WORDS}
        owner = player or server.player("Ann")
    return lambda id: as_player(server, owner, path, body | {"request_id": id})


def answered(response):
    assert response.status_code == 200, response.text
    return response.json()


def refusal(response):
    return response.status_code, response.json()["code"]


def counts(server):
    """Count the stored players, journals, seatings and decks."""
    places = ("players", "tables", "changes WHERE data NOT LIKE '%step%'")
    with database(server.folder) as store:
        return [
            store.execute(f"SELECT count(*) FROM {place}").fetchone()[0]
            for place in (*places, "decks")
        ]


def works(server, kind, answer):
    """Say whether the token in an answer does what it is for."""
    if kind == "player":
        return server.me(answer["token"]).is_success
    folder = "sheets" if "sheet" in kind else "tables"
    found = as_player(server, answer["token"], f"{folder}/{answer['code']}")
    if folder == "sheets":
        return found.json()["keeper"]
    return found.is_success and found.json()["seat"] == answer["seat"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A server at which nothing else is being stored."""
    with Server(tmp_path_factory.mktemp("tables"), *UNLIMITED) as running:
        yield running


@pytest.mark.parametrize("as_a_player", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_copies_that_race_get_one_answer(server, kind, as_a_player):
    send = sender(server, kind, server.player("Ann") if as_a_player else None)
    request_id, before = str(uuid.uuid4()), counts(server)
    with ThreadPoolExecutor(COPIES) as pool:
        first, *rest = map(answered, pool.map(send, [request_id] * COPIES))
    assert rest == [first] * (COPIES - 1)
    assert max(a - b for a, b in zip(counts(server), before, strict=True)) == 1
    assert kind == "deck" or works(server, kind, first)


def test_a_repeat_is_answered_after_a_kill_by_a_server_that_is_full(tmp_path):
    flags = ["--max-share=100", "--max-tables=4", "--max-players=2"]
    with Server(tmp_path, *flags) as server:
        sends = [(sender(server, kind), new_id()) for kind in KINDS]
        firsts = [answered(send(id)) for send, id in sends]
        server.kill()
        server.start()
        before = counts(server)
        assert [answered(send(id)) for send, id in sends] == firsts
        others = [send(new_id()).status_code for send, _ in sends[:-1]]
        assert others == [429, 429, 409, 429, 429]
        assert counts(server) == before


@pytest.mark.parametrize("kind", KINDS[:-1])
def test_the_store_gives_no_token_away(server, kind):
    request_id = new_id()
    token = answered(sender(server, kind)(request_id))["token"]
    assert not on_disk(server.folder, request_id, token, bytes.fromhex(token))
    with database(server.folder) as store:
        for key, salt in store.execute("SELECT key, salt FROM receipts"):
            for secret in (key.encode(), bytes.fromhex(key)):
                guess = hmac.digest(secret, salt.encode(), "sha256").hex()
                assert not guess.startswith(token)


def test_an_id_of_64_random_bits_will_do(server):
    assert sender(server, KINDS[0])("9f3a61c07be2d845").status_code == 200


@pytest.mark.parametrize("kind", KINDS)
def test_an_id_that_could_be_guessed_is_refused(server, kind):
    send, before = sender(server, kind), counts(server)
    nanoseconds, padded = "1798750163123456789", str(uuid.UUID(int=1))
    for weak in ("", "1", nanoseconds, "a" * 32, padded, new_id() * 3):
        response = send(weak)
        assert refusal(response) == (422, "bad_input")
        assert "from 16 to 64. A UUID will do." in response.json()["error"]
    assert counts(server) == before


@pytest.mark.parametrize("kind", KINDS[1:])
def test_another_player_s_request_is_no_repeat(server, kind):
    request_id = new_id()
    one, other = (
        answered(sender(server, kind, server.player("Ann"))(request_id))
        for _ in range(2)
    )
    secret = "id" if kind == "deck" else "token"
    assert one[secret] != other[secret]


def test_another_body_is_no_repeat(server):
    table, request_id = server.table(guests=[], seats=["human"] * 3), new_id()
    seats = [table.join(name, request_id=request_id) for name in "BC"]
    assert [seat["seat"] for seat in seats] == [1, 2]
    for name in "BC":
        body = {"name": name, "request_id": request_id}
        token = answered(as_player(server, None, "players", body))["token"]
        assert server.me(token).json()["name"] == name


def test_a_refusal_does_not_use_up_an_id(server):
    table, request_id = server.table(guests=[], seats=["human"] * 2), new_id()
    body = {"name": "B", "request_id": request_id}
    with database(server.folder) as store:
        store.execute(
            "CREATE TRIGGER fault BEFORE INSERT ON receipts "
            "BEGIN SELECT raise(ABORT, 'fault'); END"
        )
        status = table.call("/seats", body=body).status_code
        store.execute("DROP TRIGGER fault")
    assert (status, table.look()["status"]) == (503, "waiting")
    assert works(server, "seat", answered(table.call("/seats", body=body)))


def test_a_repeat_gets_its_seat_s_present_number(server):
    table = server.table(guests=["B"], seats=["human"] * 4)
    first = table.join("C", request_id=(request_id := new_id()))
    assert table.call("/leave", 1, {}).is_success
    assert table.call("/start", 0, {}).is_success
    assert table.join("C", request_id=request_id) == first | {"seat": 1}


@pytest.mark.parametrize("how", ["link", "bot", "free"])
def test_a_seat_s_voided_token_stays_void(server, how):
    table = server.table(guests=[], seats=["human"] * 3)
    body = {"name": "B", "request_id": new_id()}
    token = answered(table.call("/seats", body=body))["token"]
    state = answered(table.call(f"/seats/1/{how}", 0, {"level": "1"}))
    assert state["code"] == table.code
    assert refusal(table.call("/seats", body=body)) == (409, "spent")
    assert table.call("", token).status_code == 401
    assert table.look()["players"][2]["name"] is None


def test_a_forgotten_player_s_token_stays_void(server):
    send, request_id = sender(server, "player"), new_id()
    token = answered(send(request_id))["token"]
    open_table = sender(server, "table", token)
    answered(open_table(request_id))
    assert server.me(token, "/forget", {}).is_success
    assert answered(send(request_id))["token"] != token
    assert server.me(token).status_code == 401
    assert refusal(open_table(request_id)) == (401, "bad_token")


def test_what_the_operator_voids_or_prunes_stays_void(tmp_path):
    with Server(tmp_path) as server:
        add, open_table = sender(server, "player"), sender(server, "table")
        request_id = new_id()
        token = answered(add(request_id))["token"]
        first = answered(open_table(request_id))
        done = parlour("players", "--link", "1", "--data-dir", tmp_path)
        assert re.search("player/", done.stdout), done
        assert refusal(add(request_id)) == (409, "spent")
        assert server.me(token).status_code == 401
        parlour("prune", "--days=0", "--waiting", "--data-dir", tmp_path)
        second = Table(server, answered(open_table(request_id))["code"])
        assert second.code != first["code"]
        assert second.call("", first["token"]).status_code == 401


def test_a_table_is_found_again_though_its_deck_has_gone(server):
    ann = server.player("Ann")
    fields = {"deck": add_deck(server, ann), "request_id": new_id()}
    first = answered(server.create(player=ann, **fields))
    as_player(server, ann, f"decks/{fields['deck']}/delete", {})
    assert answered(server.create(player=ann, **fields)) == first


@pytest.mark.parametrize("had_a_twin", [False, True])
def test_a_draft_that_has_changed_gets_its_deck_as_stored(server, had_a_twin):
    ann, draft = server.player("Ann"), new_id()
    if had_a_twin:
        add_deck(server, ann)
    deck = add_deck(server, ann, request_id=draft)
    changed = {"title": "Week 4", "pairs": WORDS[:2]}
    body = changed | {"request_id": draft}
    found = answered(as_player(server, ann, "decks", body))
    assert (found["id"], found["pairs"], found["version"]) == (deck, WORDS, 1)
    answered(as_player(server, ann, f"decks/{deck}", changed | {"version": 1}))
    found = answered(as_player(server, ann, "decks", body))
    assert (found["title"], found["version"]) == ("Week 4", 2)
    assert len(as_player(server, ann, "decks").json()["own"]) == 1
    as_player(server, ann, f"decks/{deck}/delete", {})
    assert add_deck(server, ann, request_id=draft) != deck


def test_a_deck_keeps_only_so_many_receipts(server):
    ann, first = server.player("Ann"), new_id()
    deck = add_deck(server, ann, request_id=first)
    for _ in range(MOST_A_DECK + 2):
        add_deck(server, ann, request_id=new_id())
    with database(server.folder) as store:
        query = "SELECT count(*) FROM receipts WHERE deck = ?"
        assert store.execute(query, [deck]).fetchone() == (MOST_A_DECK,)
    assert add_deck(server, ann, WORDS[:2], request_id=first) == deck
