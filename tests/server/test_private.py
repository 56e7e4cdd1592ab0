"""A private server: its invitations, its guests, and what strangers get."""

import contextlib
import os
import re
import shutil
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.client import HTTPConnection

import httpx
import pytest
from anyio.from_thread import start_blocking_portal

from parlour.server.api import gate
from parlour.server.app import build_app, openapi
from parlour.server.guard import Guard
from parlour.services import limits
from parlour.services.jobs.lanes import ProcessLane
from parlour.services.jobs.tasks import Tasks
from parlour.services.players.membership import new_invitation
from parlour.storage import players
from parlour.storage.database import FILE_NAME, Database
from parlour.storage.folder import claim
from tests.support import decks
from tests.support.classes import Class, finish, start
from tests.support.decks import WORDS, as_player
from tests.support.inline_host import SITE, InlineHost
from tests.support.server import (
    FROZEN,
    Server,
    Table,
    database,
    mismatch,
    on_disk,
    parlour,
    receive,
    until,
)
from tests.support.sheets import EXAMPLE, Sheet
from tests.support.tables import NO_LIMITS, services_in

PRIVATE = replace(NO_LIMITS, is_private=True)
SMALL = {"cards": 4}
# All that someone with no token is answered. Anything else must be refused.
READS = """
    GET /healthz
    GET /api/levels
    GET /api/push
    GET /api/device/restore
    POST /api/device/remember
    GET /api/lessons/{game}
    POST /api/lessons/{game}/steps/{number}/try
    GET /api/tables/{code}
    GET /api/tables/{code}/pulse
    GET /api/tables/{code}/invite
    GET /api/tables/{code}/record
    GET /api/tables/{code}/pictures
    GET /api/sheets/{code}
    GET /api/sheets/{code}/pulse
    GET /api/sheets/{code}/invite
    GET /api/sheets/{code}/file
    GET /api/reviews/{id}
    GET /api/decks
    GET /api/decks/{id}
    GET /api/decks/{link}/copy
    GET /api/classes/{id}/title
    POST /api/pupil/sign-in
"""
# These seat whoever has the link of a table with a free seat.
WAYS_IN = """
    POST /api/tables/{code}/seats
    POST /api/tables/{code}/guests
"""
# A guest or a pupil may also read these.
OWN_READS = """
    GET /api/me
    GET /api/me/records
    GET /api/me/link
    GET /api/me/opponents
    GET /api/classes
    GET /api/pupil
    POST /api/tables/{code}/decline
"""
# These change a guest's or a pupil's own rows, whose number is bounded.
OWN_CHANGES = """
    POST /api/me/name
    POST /api/me/forget
    POST /api/me/push
    POST /api/me/push/stop
    POST /api/me/opponents/{id}/block
    POST /api/me/opponents/{id}/unblock
    POST /api/sheets/{code}/seats/{number}/claim
    POST /api/sheets/{code}/seats/{number}/free
    POST /api/pupil/assignments/{assignment}/play
"""


def names(text):
    return {line.strip() for line in text.strip().splitlines()}


class InProcess(Server):
    """A private server in this process, so that its work can be counted."""

    def __init__(self, folder, http):
        self.folder, self.http = folder, http

    def invitation(self):
        with contextlib.closing(Database(self.folder)) as store:
            return new_invitation(store, None)

    def player(self, name):
        return accept(self, self.invitation(), name).json()["token"]


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private")
    with (
        services_in(folder, PRIVATE, InlineHost()) as (services, _),
        start_blocking_portal() as loop,
        loop.wrap_async_context_manager(services.running()),
    ):
        app = httpx.ASGITransport(build_app(services, Guard(SITE, PRIVATE)))

        async def answer(request):
            response = await app.handle_async_request(request)
            content = await response.aread()
            return httpx.Response(response.status_code, content=content)

        transport = httpx.MockTransport(lambda sent: loop.call(answer, sent))
        with httpx.Client(transport=transport, base_url=SITE.own_url) as http:
            yield InProcess(folder, http)


def accept(server, invitation, name="New", **more):
    body = {"name": name, "invitation": invitation, **more}
    return as_player(server, None, "players", body)


def invite(server, member):
    answer = server.me(member, "/invitations", {})
    assert answer.is_success, answer.text
    return answer.json()["link"].rpartition("/")[2]


def guest_at(table, who=None, **more):
    return table.call("/guests", who, {"name": "Guest", **more})


def is_refused(answer):
    return answer.status_code == 403 and answer.json()["code"] == "invite_only"


def reviewed(server, table, who):
    """Have a game reviewed, and wait for that with the review's id alone."""
    review = table.call("/review", who, {}).json()["id"]
    until(lambda: as_player(server, None, f"reviews/{review}").json()["review"])
    return review


def rows(server):
    with database(server.folder) as db:
        return list(db.iterdump())


def furnish(server, member):
    """Return real values for paths, by their first part, and for bodies."""
    waiting = server.table(guests=[], player=member)
    playing = server.table(player=member, hints=True)
    over, unreviewed = (
        server.table(player=member, options=SMALL) for _ in range(2)
    )
    over.play(), unreviewed.play()
    review = reviewed(server, over, member)
    sheet, ended = (Sheet(server, player=member) for _ in range(2))
    ended.write("place R1@0:0", "end")
    deck = decks.add_deck(server, member)
    link = decks.allow_copying(server, member, deck)
    taught = Class(server, member)
    card = taught.cards()["Ann"]
    work = taught.set("letters", cards=4)
    of_class = {"id": taught.id, "pupil": card["id"], "assignment": work}
    tables = waiting, playing, over, unreviewed
    parts = {
        "tables": [{"code": table.code} for table in tables],
        "sheets": [{"code": sheet.code}, {"code": ended.code}],
        "reviews": [{"id": review}],
        "decks": [
            {"id": deck, "link": link},
            {"id": decks.share(server, member, deck), "link": link},
        ],
        "pictures": [{"id": decks.add_photo(server, member)}],
        "classes": [of_class],
        "pupil": [of_class],
        "puzzles": [{"id": "today"}],
        "me": [{"id": server.me(member).json()["id"]}],
    }
    fields = {
        "name": "Eve",
        "names": ["Eve", "Fay"],
        "move": "flip 0",
        "moves": ["flip 0"],
        "version": playing.look()["version"],
        "request_id": uuid.uuid4().hex,
        "level": "easy",
        "tokens": [],
        "tiles": ["R1@0:0"],
        "hand": ["R1", "R2", "R3", "G1", "G2", "G3"],
        "text": EXAMPLE,
        "title": "Pets",
        "pairs": WORDS,
        "deck": "letters",
        "code": card["code"],
        "open": False,
        "invitation": "0" * 32,
        "endpoint": "https://push.invalid/1",
        "keys": {"p256dh": "A" * 87, "auth": "A" * 22},
    } | dict.fromkeys(["revision", "index", "first", "take_backs"], 0)
    files = {
        "/api/reviews": (FROZEN / "record-1-pairs.json").read_bytes(),
        "/api/sheets/file": (FROZEN / "sheet-1.json").read_bytes(),
        "/api/lists": b"cat,kissa\ndog,koira\n",
        "/api/pictures": decks.photo(size=(40, 30)),
    }
    return parts, fields, files


def requests(parts, fields, files):
    """Yield each route's name, with each address and body to send it."""
    document = openapi()
    for path, operations in document["paths"].items():
        kind = path.removeprefix("/api").split("/")[1]
        for method, operation in operations.items():
            content = operation.get("requestBody", {}).get("content", {})
            sent = {}
            if "application/json" in content:
                schema = content["application/json"]["schema"]
                sent = {"json": body_for(document, schema, fields)}
            elif content:
                sent = {"content": files[path]}
            for real in parts.get(kind, [{}]):
                address = path.format(game="qwirkle", number=1, seat=1, **real)
                yield f"{method.upper()} {path}", method, address, sent


def body_for(document, schema, fields):
    model = document["components"]["schemas"][schema["$ref"].split("/")[-1]]
    if "oneOf" in model:
        return {"game": "pairs", "name": "Eve", "seats": ["human", "easy"]}
    wanted = {*model.get("required", ()), "name"} & {*model["properties"]}
    return {name: fields[name] for name in wanted}


def test_no_route_stores_or_computes_for_the_uninvited(private, monkeypatch):
    member = private.player("Ann")
    parts, fields, files = furnish(private, member)
    guest = guest_at(private.table(guests=[], player=member)).json()["token"]
    pupil = Class(private, member).tokens()["Ann"]
    work = []

    def count(kind, name):
        real = getattr(kind, name)

        def counted(*arguments, **options):
            work.append(name)
            return real(*arguments, **options)

        monkeypatch.setattr(kind, name, counted)

    # The review's puzzles are gathered after it, and this waits for them.
    assert private.me(member, "/puzzles").is_success
    count(ProcessLane, "run"), count(ProcessLane, "warm_up")
    count(Tasks, "start")
    before = rows(private)
    for token in None, "f" * 32, guest, pupil:
        is_player = token in (guest, pupil)
        reads = names(READS) | (names(OWN_READS) if is_player else set())
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        usual = fields | {"player": token or ""}
        for name, method, address, sent in requests(parts, usual, files):
            has_free_seat = parts["tables"][0]["code"] in address
            if (name in names(WAYS_IN) and has_free_seat) or (
                name in names(OWN_CHANGES) and is_player
            ):
                continue
            answer = private.http.request(
                method, address, headers=headers, **sent
            )
            if name == "GET /healthz":
                # All callers share its tasks, which check the store at a pace
                # of their own. It may use no worker.
                work[:] = [each for each in work if each != "start"]
            assert not work, name
            if name in names(WAYS_IN):
                assert answer.status_code in (401, 409), (name, answer.text)
            elif name not in reads:
                assert answer.status_code in (401, 403), (name, answer.text)
            else:
                assert not is_refused(answer), name
        assert rows(private) == before
    # The count is real: the same calls set a member's work going.
    as_player(private, member, "lists", content=files["/api/lists"])
    assert work == ["run"]


def test_a_route_that_the_gate_does_not_list_is_closed(private, monkeypatch):
    monkeypatch.setattr(gate, "OPEN", gate.OPEN - {"GET levels"})
    assert is_refused(as_player(private, None, "levels"))
    assert as_player(private, private.player("Ann"), "levels").is_success
    assert as_player(private, None, "nothing").status_code == 404
    assert private.http.get("/").is_success


def test_a_member_makes_things_by_either_token_and_what_follows(private):
    ann = private.player("Ann")
    wanted = {"game": "pairs", "name": "A", "seats": ["human"]}
    wanted["options"] = SMALL
    assert is_refused(private.create(player="f" * 32))
    assert private.create(player=ann).is_success
    ticket = as_player(private, ann, "tables", wanted).json()
    table = Table(private, ticket["code"], [ticket["token"]])
    table.play()
    assert table.call("/rematch", 0, {}).is_success
    assert as_player(private, ann, "sheets", {"names": ["A", "B"]}).is_success
    sheet = Sheet(private, player=ann)
    assert sheet.call("/preview", body={"tiles": ["R1@0:0"]}).is_success
    sheet.write("place R1@0:0", "end")
    assert sheet.call("/next", body={}).is_success
    assert private.me(ann, "/forget", {}).is_success
    assert is_refused(private.create(player=ann))


def test_a_guest_plays_and_is_reviewed_but_opens_no_rematch(private):
    ann = private.player("Ann")
    table = private.table(player=ann, hints=True, options=SMALL)
    for card in mismatch(table.truth()):
        table.move(0, f"flip {card}")
    assert table.call("/hint", 1, {}).is_success
    table.play()
    review = reviewed(private, table, 1)
    watcher = private.player("Cy")
    assert table.call("/review", watcher, {}).json()["id"] == review
    guide = f"reviews/{review}/turns/1/guide"
    assert as_player(private, table.tokens[1], guide).is_success
    assert is_refused(table.call("/rematch", 1, {}))
    code = table.call("/rematch", 0, {}).json()["code"]
    assert table.call("/rematch", 1, {}).json()["code"] == code
    assert Table(private, code).look(table.tokens[1])["seat"] == 1


def test_a_stranger_is_shown_no_name_that_was_erased_from_a_review(private):
    ann, ben = private.player("Ann"), private.player("Benedict")
    table = private.table(guests=[], player=ann, options=SMALL)
    table.join(None, player=ben)
    table.play()
    path = f"reviews/{reviewed(private, table, 0)}"
    assert "Benedict" in as_player(private, None, path).text
    private.me(ben, "/forget", {})
    assert is_refused(as_player(private, None, path))
    until(lambda: as_player(private, ann, path).json()["review"])
    shown = as_player(private, None, path)
    assert shown.is_success
    assert "Benedict" not in shown.text


def test_a_seat_makes_one_guest_who_can_become_a_member(private):
    ann = private.player("Ann")
    table = private.table(player=ann, seats=["human"] * 3)
    once = {"request_id": uuid.uuid4().hex}
    guest = guest_at(table, **once).json()["token"]
    before = rows(private)
    assert guest_at(table, **once).json()["token"] == guest
    assert guest_at(table).json()["code"] == "full"
    assert guest_at(table, guest).json()["code"] == "has_player"
    assert rows(private) == before
    assert table.look(guest)["seat"] == 2
    other = guest_at(table, 1).json()["token"]
    assert guest_at(table, 1).json()["code"] == "has_player"
    assert table.call("/claim", 1, {"player": other}).is_success

    assert is_refused(private.create(player=guest))
    assert is_refused(private.me(guest, "/invitations", {}))
    body = {"invitation": invite(private, ann)}
    for _ in range(2):
        assert private.me(guest, "/membership", body).is_success
    assert is_refused(private.me(other, "/membership", body))
    assert private.me(guest).json()["tables"][0]["code"] == table.code
    assert private.create(player=guest).is_success


def test_guests_cannot_come_and_go_without_end(private, monkeypatch):
    monkeypatch.setattr(limits, "MAX_GUEST_VERSIONS", 3)
    member = private.player("Ann")
    table = private.table(guests=[], player=member, seats=["human"] * 3)
    private.me(guest_at(table).json()["token"], "/forget", {})
    assert guest_at(table).json()["code"] == "full"


def test_a_pupil_plays_what_is_set_and_plays_it_again(private):
    taught = Class(private, private.player("Ann"))
    pupil = taught.tokens()["Ben"]
    table = start(private, pupil, taught.set("letters", cards=4))
    finish(table)
    assert table.call("/rematch", 0, {}).is_success
    assert is_refused(private.create(player=pupil))


def test_an_invitation_works_once_and_expires(private):
    invitation = private.invitation()
    ids = [uuid.uuid4().hex for _ in range(6)]

    def race(request_id):
        return accept(private, invitation, request_id=request_id)

    with ThreadPoolExecutor(len(ids)) as pool:
        answers = list(pool.map(race, ids))
    (won,) = (n for n, answer in enumerate(answers) if not is_refused(answer))
    again = accept(private, invitation, request_id=ids[won])
    assert private.me(again.json()["token"]).is_success
    assert again.json() == answers[won].json()

    old = private.invitation()
    assert not on_disk(private.folder, invitation, old)
    with database(private.folder) as db:
        db.execute("UPDATE invitations SET expires = expires - 7 * 86400")
    for wrong in invitation, old, "", "x":
        refusal = accept(private, wrong)
        assert is_refused(refusal)
        assert "has been used, has expired" in refusal.json()["error"]


def test_a_members_invitations_are_few_and_end_with_them(private, monkeypatch):
    monkeypatch.setattr(limits, "MAX_OPEN_INVITATIONS", 2)
    ann = private.player("Ann")
    used, withdrawn = invite(private, ann), invite(private, ann)
    refusal = private.me(ann, "/invitations", {})
    assert refusal.json()["code"] == "too_many_invitations"
    ben = accept(private, used).json()["token"]
    private.me(ann, "/invitations/withdraw", {})
    assert is_refused(accept(private, withdrawn))
    orphan = invite(private, ann)
    private.me(ann, "/forget", {})
    assert is_refused(accept(private, orphan))
    assert private.create(player=ben).is_success


def test_the_owner_invites_before_the_start_and_while_it_runs(tmp_path):
    def link(folder):
        said = parlour("invite", "--data-dir", folder)
        return re.fullmatch(r"(\S+)/#invitation/(\w+)\n", said.stdout)

    assert link(tmp_path / "new")
    shutil.copy(FROZEN / "table-10-link.db", tmp_path / FILE_NAME)
    with database(tmp_path) as db:
        (old,) = db.execute("SELECT min(id) FROM players").fetchone()
    with claim(tmp_path):
        refused = parlour("invite", "--data-dir", tmp_path)
    assert "Start the server with this release" in refused.stderr
    early = link(tmp_path)
    with contextlib.closing(Database(tmp_path)) as store:
        assert players.is_member(store, old)
    with Server(tmp_path, "--private") as server:
        late = link(tmp_path)
        assert late[1] == server.url
        assert is_refused(as_player(server, None, "players", {"name": "A"}))
        assert accept(server, early[2]).is_success
        ann = accept(server, late[2]).json()["token"]
        with server.table(player=ann).socket(1) as socket:
            assert receive(socket)["seat"] == 1
        # Only the head is sent, so the refusal has waited for no body.
        with contextlib.closing(
            HTTPConnection("127.0.0.1", server.port)
        ) as connection:
            headers = {"Content-Length": "20000000"}
            connection.request("POST", "/api/decks", headers=headers)
            assert connection.getresponse().status == 403
        until(lambda: server.said("Refused POST /api/decks: 403 invite_only"))


def test_a_private_store_stays_private_until_it_is_opened(tmp_path):
    for flags, status in (
        (["--private"], 403),
        ([], 403),
        (["--no-private"], 200),
    ):
        with Server(tmp_path, *flags) as server:
            assert server.create().status_code == status
        assert server.said("This server is private") == (status == 403)


def test_inviting_makes_no_store_in_a_folder_that_nobody_named(tmp_path):
    done = parlour("invite", env=os.environ | {"XDG_DATA_HOME": str(tmp_path)})
    assert "--data-dir" in done.stderr
    assert not list(tmp_path.rglob(FILE_NAME))
